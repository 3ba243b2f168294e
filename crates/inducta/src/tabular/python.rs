//! A theory about a table as a Python function that decides exactly as `predict` does.
//!
//! The user's names and values appear only as string literals, and in comments of one line. A blank
//! number or date is NaN, which fails every comparison, and a blank category is `None`.

use askama::Template;
use inducta_table::{
    CLEAR_DATES, DateOrder, Kind, MONTHS, Test, same_currency, truth_of, truth_words,
};
use itertools::Itertools;

use super::compiled::Compiled;
use super::satisfiability::Formula;
use super::saved::{List, Outcome, SavedColumn, TableTheory, Term};
use super::unit::Unit;
use crate::text::one_line;

/// A conjunction longer than this gets a line for each test.
const LINE_WIDTH: usize = 72;

#[derive(Template)]
#[template(path = "predict.py.txt")]
struct Module<'a> {
    theory: &'a TableTheory,
    columns: Vec<&'a SavedColumn>,
    /// The clauses, where a blank can make them reject a row that no rule catches.
    formula: Option<Formula>,
}

pub(super) fn module(theory: &TableTheory) -> String {
    let tested = theory.deciding_tests().into_group_map();
    let formula = Compiled::of(theory).formula.filter(|it| it.two_sided().next().is_some());
    let is_read = |column: &&SavedColumn| formula.is_some() || tested.contains_key(&column.name);
    let columns = theory.columns.iter().filter(is_read).collect();
    Module { theory, columns, formula }.to_string() + "\n"
}

impl Module<'_> {
    fn has(&self, kind: Kind) -> bool {
        self.columns.iter().any(|column| column.kind == kind)
    }

    fn blanks(&self, kind: Kind) -> String {
        tuple(self.theory.blank_words(kind).iter().map(|word| text(word)))
    }

    /// Two digits of a year stand where they stood in training.
    fn layouts(&self, order: DateOrder) -> String {
        let year_first = self.theory.spelling.year_first.then_some(DateOrder::YearFirst);
        let long = order.layouts().iter().filter(|layout| !layout.contains("%y"));
        let short = year_first.unwrap_or(order).layouts().iter().filter(|it| it.contains("%y"));
        tuple(long.chain(short).map(|layout| text(layout)))
    }

    fn class(&self, outcome: &Outcome) -> String {
        text(&self.theory.classes[outcome.class as usize])
    }

    /// The statements that return the `answer` of the first rule that holds.
    fn rules(&self, list: &List, answer: impl Fn(&Outcome) -> String) -> String {
        let rules = (1..).zip(&list.rules).map(|(number, rule)| {
            let Outcome { right, covered, .. } = rule.outcome;
            format!(
                "    # rule {number}: right on {right} of {covered}\n    if {}:\n        return {}\n",
                joined(self.terms(&rule.terms), "and"),
                answer(&rule.outcome)
            )
        });
        rules.collect()
    }

    fn deciding_rules(&self, list: &List) -> String {
        self.rules(list, |outcome| self.class(outcome))
    }

    fn voting_rules(&self, list: &List) -> String {
        let shares =
            |outcome: &Outcome| tuple(outcome.probabilities.iter().map(|it| format!("{it:?}")));
        format!("{}    return {}", self.rules(list, shares), shares(&list.otherwise))
    }

    fn definition(&self, alternatives: &[Vec<Term>]) -> String {
        match alternatives {
            [only] => joined(self.terms(only), "and"),
            _ => joined(alternatives.iter().map(|it| self.terms(it).join(" and ")).collect(), "or"),
        }
    }

    fn terms(&self, terms: &[Term]) -> Vec<String> {
        let term = |term: &Term| match term {
            Term::Test { column, test: asked } => test(self.theory.column(column), asked),
            Term::Invented { invented } => format!("holds[{}]", text(invented)),
        };
        if terms.is_empty() { vec!["True".into()] } else { terms.iter().map(term).collect() }
    }
}

fn clear_layouts() -> String {
    CLEAR_DATES.iter().chain(&MONTHS).join("|")
}

/// The arguments that hold a column's reader to its unit.
fn unit(column: &SavedColumn) -> String {
    match &column.unit {
        Some(Unit::Percent { bare_up_to }) => {
            format!(", bare_up_to={}", Kind::Number.format(*bare_up_to))
        }
        Some(Unit::Currency(sign)) => {
            format!(", percent=False, currencies={}", tuple(same_currency(sign).map(text)))
        }
        Some(Unit::Plain) => ", percent=False".into(),
        Some(Unit::Day) => ", dated=True".into(),
        Some(Unit::TimeOfDay) => ", dated=False".into(),
        None => String::new(),
    }
}

fn test(column: &SavedColumn, test: &Test) -> String {
    let value = format!("value[{}]", text(&column.name));
    let limit = |limit: &f64| match column.kind {
        Kind::Date => format!("_seconds({})", text(&Kind::Date.format(limit.floor()))),
        _ => Kind::Number.format(*limit),
    };
    match (test, column.kind) {
        (Test::AtMost(at_most), _) => format!("{value} <= {}", limit(at_most)),
        (Test::Above(above), _) => format!("{value} > {}", limit(above)),
        (Test::Between { above, at_most }, _) => {
            format!("{} < {value} <= {}", limit(above), limit(at_most))
        }
        (Test::OneOf(names), _) if names.len() == 1 => format!("{value} == {}", text(&names[0])),
        (Test::OneOf(names), _) => format!("{value} in {}", texts(names)),
        (Test::NoneOf(names), _) => {
            format!("{value} not in (None, {})", names.iter().map(|name| text(name)).format(", "))
        }
        (Test::Missing, Kind::Category) => format!("{value} is None"),
        (Test::Present, Kind::Category) => format!("{value} is not None"),
        (Test::Missing, _) => format!("math.isnan({value})"),
        (Test::Present, _) => format!("not math.isnan({value})"),
    }
}

/// The words for true or false that mean each of a column's categories, if it is one of booleans.
fn synonyms(column: &SavedColumn) -> String {
    let truths: Option<Vec<bool>> = column.categories.iter().map(|name| truth_of(name)).collect();
    let truths = truths.filter(|truths| truths.len() == 2 && truths[0] != truths[1]);
    let pairs = truths.into_iter().flatten().zip(&column.categories).flat_map(|(truth, name)| {
        truth_words(truth).map(|word| format!("{}: {}", text(word), text(name)))
    });
    format!("{{{}}}", pairs.format(", "))
}

/// Every escape that JSON writes means the same in Python.
fn text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn texts(all: &[String]) -> String {
    tuple(all.iter().map(|own| text(own)))
}

fn tuple(members: impl Iterator<Item = String>) -> String {
    let members = members.collect_vec();
    format!("({}{})", members.join(", "), if members.len() == 1 { "," } else { "" })
}

fn clause(literals: &[inducta_cnf::Lit]) -> String {
    tuple(literals.iter().map(|literal| literal.dimacs().to_string()))
}

fn joined(parts: Vec<String>, link: &str) -> String {
    let line = parts.join(&format!(" {link} "));
    if line.chars().count() <= LINE_WIDTH || parts.len() == 1 {
        return line;
    }
    format!("(\n        {}\n    )", parts.join(&format!("\n        {link} ")))
}

fn comment(text: &str) -> String {
    format!("# {}", one_line(text))
}
