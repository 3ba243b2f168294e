//! A theory about a table as one SELECT that decides exactly as `predict` does.
//!
//! The rules come first, for a person to read. Below them, subqueries add the columns that they use:
//! each value as it is read, the invented predicates, and a committee's votes. Those come before the
//! table's own columns, as does `prediction`, since of two columns with one name the first is taken.

use inducta_base::free_name;
use inducta_table::{Kind, Test};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cases::further_rules;
use super::cells::Cell;
use super::saved::{Invented, List, Outcome, SavedColumn, TableTheory, Term};
use super::unit::Unit;
use crate::export::sql::{Sql, case, indented};
use crate::{Dialect, Error, Result, SqlOptions};

const DEFAULT_TABLE: &str = "data";
/// SQLite takes 1,000 operands in a row, and PostgreSQL 1,664 columns with the table's own.
const MOST_PARTS: usize = 900;
/// Each class of a committee is compared with each other.
const MOST_VOTED_CLASSES: usize = 200;
/// The most rules for blanks that are worth running.
const MOST_FURTHER_RULES: usize = 5000;
/// SQLite and PostgreSQL copy a subquery's expression to each use. Past so many uses, they are told not to.
const MOST_COPIES: usize = 200;
/// A conjunction longer than this gets a line for each test.
const LINE_WIDTH: usize = 80;

/// Where a query's rows come from. Their alias is `t`.
pub(super) struct Rows<'a> {
    /// The table's quoted name.
    pub table: String,
    pub test: Option<WriteTest<'a>>,
}

/// Writes a test, in place of one that reads the column of that name.
type WriteTest<'a> = &'a dyn Fn(&SavedColumn, &Test) -> String;

/// The query over one table, with a comment on what it expects.
pub(super) fn query(theory: &TableTheory, options: &SqlOptions) -> Result<String> {
    let sql = Sql(options.dialect);
    let names = theory.columns.iter().map(|column| column.name.to_ascii_lowercase());
    if let Some(name) = names.duplicates().next().filter(|_| sql.0 != Some(Dialect::Postgresql)) {
        return Err(Error::usage(format!(
            "two columns are called `{name}` but for letter case, which only --dialect postgresql tells apart"
        )));
    }
    let table = sql.table(options.table.as_deref().unwrap_or(DEFAULT_TABLE));
    let header = header(theory, sql, &table);
    sql.finish(header + &select(theory, sql, &Rows { table, test: None })?)
}

fn header(theory: &TableTheory, sql: Sql, table: &str) -> String {
    let has = |kind| theory.columns.iter().any(|column| column.kind == kind);
    let is_code = |name: &String| name.parse::<f64>().is_ok_and(|it| it.to_string() != *name);
    let has_codes = theory.columns.iter().flat_map(|column| &column.categories).any(is_code);
    let has_percent = theory.columns.iter().any(|it| matches!(it.unit, Some(Unit::Percent { .. })));
    let commas = has(Kind::Number) && theory.spelling.decimal_commas;
    let lines = [
        (true, &*sql.headline(&theory.target, table)),
        (true, "The result is `prediction`, the values that the rules read, and then the row."),
        (true, "A column may be typed or text. NULL, '' and the model's blank words are blanks."),
        (has(Kind::Number), "A number stored as text must be plain: 1200.5, not $1,200.50."),
        (has_percent, "A percentage must be a fraction: 0.12 for 12%."),
        (has(Kind::Date), "A date stored as text must be ISO, and a time zone must be UTC."),
        (has(Kind::Number) || has(Kind::Date), "Otherwise a row raises an error or gets NULL."),
        (commas, "A number may have a decimal comma. With none, a point is decimal: 1.200 is 1.2."),
        (has_codes, "Load codes as text: 007 as a number would become 7."),
    ];
    lines.iter().filter(|(applies, _)| *applies).map(|(_, line)| sql.comment(line) + "\n").collect()
}

/// The SELECT, which is yet to pass [`Sql::finish`].
pub(super) fn select(theory: &TableTheory, sql: Sql, rows: &Rows) -> Result<String> {
    let further = further_rules(theory).filter(|rules| rules.len() <= MOST_FURTHER_RULES);
    let further = further.ok_or_else(|| {
        Error::usage(
            "this Mistle theory decides a row with blanks by trying every way to fill them, which \
             would take thousands of further rules in SQL; use --as python, or learn with \
             --max-rules or --method rules",
        )
    })?;
    let invented = theory.deciding_predicates();
    refuse_if_too_large(theory, &invented)?;
    let taken = theory.columns.iter().map(|column| column.name.to_lowercase()).collect();
    let names = FxHashMap::default();
    let mut query = Query {
        theory,
        sql,
        rows,
        taken,
        values: names.clone(),
        invented: names,
        layers: Vec::new(),
    };
    let (mut arms, mut order) = (Vec::new(), String::new());
    // DuckDB runs a long IN or an EXISTS as a join, which shuffles the rows.
    if matches!(sql.0, None | Some(Dialect::Duckdb)) {
        order = format!("ORDER BY t.{}\n", query.add(0, "row", "ROW_NUMBER() OVER ()"));
    }
    if rows.test.is_none() {
        arms.extend(query.read_values().map(|flag| format!("WHEN {flag} IS NOT NULL THEN NULL")));
    }
    query.define(&invented);
    let otherwise = match theory.voters() {
        [list] => {
            arms.extend(query.rules(list, |_, outcome| query.class(outcome.class)));
            if !further.is_empty() {
                arms.push(sql.comment("With blanks, some rule holds however they are filled:"));
                let class = query.class(list.outcome(0).class);
                arms.extend(further.iter().map(|terms| query.arm(terms, &class)));
            }
            query.class(list.otherwise.class)
        }
        lists => query.vote(lists, &mut arms),
    };
    let uses = theory.deciding_bodies().chain(&further).map(Vec::len).sum::<usize>();
    let from = query.source(theory.voters().len() > 1 || uses > MOST_COPIES);
    let prediction = indented(&case("", arms, Some(&otherwise)));
    Ok(format!("SELECT\n{prediction} AS prediction,\n  t.*\nFROM {from} AS t\n{order}"))
}

fn refuse_if_too_large(theory: &TableTheory, invented: &[&Invented]) -> Result<()> {
    let voters = theory.voters().len();
    let classes = if voters > 1 { theory.classes.len() } else { 0 };
    let added = theory.columns.len() + invented.len() + voters + classes;
    let alternatives = invented.iter().map(|invented| invented.alternatives.len());
    let longest = theory.deciding_bodies().map(Vec::len).chain(alternatives).max().unwrap_or(0);
    let limits = [
        (added, MOST_PARTS, "columns, invented predicates and votes"),
        (longest, MOST_PARTS / 2, "parts in one rule or definition"),
        (classes, MOST_VOTED_CLASSES, "classes to vote on"),
    ];
    match limits.into_iter().find(|(count, most, _)| count > most) {
        Some((count, most, what)) => Err(Error::usage(format!(
            "the theory has {count} {what}, and SQL takes at most {most}; use --as python"
        ))),
        None => Ok(()),
    }
}

struct Query<'a> {
    theory: &'a TableTheory,
    sql: Sql,
    rows: &'a Rows<'a>,
    /// The names in use, in lower case.
    taken: FxHashSet<String>,
    /// The added column for each of the table's columns, and for each invented predicate.
    values: FxHashMap<&'a str, String>,
    invented: FxHashMap<&'a str, String>,
    /// The columns that each subquery adds, which use only those of earlier ones.
    layers: Vec<Vec<String>>,
}

impl<'a> Query<'a> {
    /// Adds a column to a layer, and gives its name: a free one, made from `stem`.
    fn add(&mut self, layer: usize, stem: &str, expression: &str) -> String {
        /// PostgreSQL cuts a name at 63 bytes.
        const LONGEST_STEM: usize = 52;
        let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = format!("_{}", words.format("_")).to_lowercase();
        while stem.len() > LONGEST_STEM {
            stem.pop();
        }
        let name = free_name(&stem, "_", |name| self.taken.insert(name.into()));
        let name = if name.is_ascii() { name } else { self.sql.name(&name) };
        self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
        self.layers[layer].push(format!("{expression} AS {name}"));
        name
    }

    /// Adds each column's value, and gives the column that names one which could not be read.
    fn read_values(&mut self) -> Option<String> {
        let (theory, mut misread) = (self.theory, Vec::new());
        let mut tests = theory.deciding_tests().into_group_map();
        for column in &theory.columns {
            let Some(tests) = tests.remove(&column.name) else { continue };
            let cell = Cell::new(self.sql, theory, column, tests);
            let value = self.add(0, &column.name, &cell.value());
            let name = self.sql.text(&column.name);
            misread.extend(cell.is_misread(&value).map(|when| format!("WHEN {when} THEN {name}")));
            self.values.insert(&column.name, value);
        }
        (!misread.is_empty()).then(|| self.add(1, "unreadable", &case("", misread, None)))
    }

    fn define(&mut self, predicates: &[&'a Invented]) {
        let mut layers: FxHashMap<&str, usize> = FxHashMap::default();
        for Invented { name, alternatives } in predicates {
            let below = alternatives.iter().flatten().map(|term| match term {
                Term::Invented { invented } => layers[&**invented] + 1,
                Term::Test { .. } => 1,
            });
            let layer = below.max().unwrap_or(1);
            let body = alternatives.iter().map(|terms| self.all(terms)).join("\n  OR ");
            let column = self.add(layer, name, &format!("({body})"));
            self.invented.insert(name, column);
            layers.insert(name, layer);
        }
    }

    /// Adds the rule that fires in each list and each class's votes. The class with most goes to
    /// `arms`, but for the last, which is returned.
    fn vote(&mut self, lists: &[List], arms: &mut Vec<String>) -> String {
        let layer = self.layers.len();
        let mut fired = Vec::new();
        for (number, list) in (1..).zip(lists) {
            let rule = case("", self.rules(list, |number, _| number.to_string()), Some("0"));
            fired.push(self.add(layer, &format!("rule of list {number}"), &rule));
        }
        let mut votes = Vec::new();
        for (class, name) in self.theory.classes.iter().enumerate() {
            let share = |outcome: &Outcome| exact(outcome.probabilities[class]);
            let vote = |(list, fired): (&List, &String)| {
                let numbered = (1..).zip(&list.rules);
                let arms =
                    numbered.map(|(at, rule)| format!("WHEN {at} THEN {}", share(&rule.outcome)));
                let lines = arms.chunks(3).into_iter().map(|mut line| line.join(" ")).collect_vec();
                self.sql.as_double(&case(fired, lines, Some(&share(&list.otherwise))))
            };
            let sum = lists.iter().zip(&fired).map(vote).join("\n+ ");
            votes.push(self.add(layer + 1, &format!("votes for {name}"), &sum));
        }
        let last = votes.len() - 1;
        let rule = "The first class with the highest sum of probabilities wins.";
        arms.extend((last > 0).then(|| self.sql.comment(rule)));
        for (class, own) in (0..).zip(&votes[..last]) {
            let rivals =
                votes[class as usize + 1..].iter().map(|rival| format!("{own} >= {rival}"));
            arms.push(format!("WHEN {} THEN {}", and(rivals.collect()), self.class(class)));
        }
        self.class(last as u32)
    }

    fn rules(&self, list: &List, answer: impl Fn(usize, &Outcome) -> String) -> Vec<String> {
        let arms = (1..).zip(&list.rules).map(|(number, rule)| {
            let Outcome { right, covered, .. } = rule.outcome;
            let evidence =
                self.sql.comment(&format!("rule {number}: right on {right} of {covered}"));
            format!("{evidence}\n{}", self.arm(&rule.terms, &answer(number, &rule.outcome)))
        });
        arms.collect()
    }

    fn arm(&self, terms: &[Term], answer: &str) -> String {
        format!("WHEN {} THEN {answer}", self.all(terms))
    }

    fn all(&self, terms: &[Term]) -> String {
        let term = |term: &Term| match term {
            Term::Invented { invented } => self.invented[&**invented].clone(),
            Term::Test { column: name, test } => {
                let column = self.theory.column(name);
                match self.rows.test {
                    Some(write) => write(column, test),
                    None => self.sql.test(&self.values[&**name], column.kind, test),
                }
            }
        };
        and(terms.iter().map(term).collect())
    }

    fn class(&self, class: u32) -> String {
        self.sql.text(&self.theory.classes[class as usize])
    }

    /// What the rules select from. SQLite cannot nest deeply, so the layers are a chain of names.
    fn source(&self, is_large: bool) -> String {
        let copies = matches!(self.sql.0, None | Some(Dialect::Sqlite | Dialect::Postgresql));
        let keep = if is_large && copies { "MATERIALIZED " } else { "" };
        let stem =
            if self.rows.table.to_lowercase().contains("_step") { "_stage" } else { "_step" };
        let layers = self.layers.iter().filter(|layer| !layer.is_empty()).collect_vec();
        let (mut from, mut named) = (self.rows.table.clone(), Vec::new());
        for (number, layer) in (1..).zip(&layers) {
            let columns = indented(&layer.iter().map(|it| format!("{it},\n")).join(""));
            let select = format!("SELECT\n{columns}\n  t.*\nFROM {from} AS t");
            if number == layers.len() && keep.is_empty() {
                return with(&named, &select);
            }
            from = format!("{stem}_{number}");
            named.push(format!("{from} AS {keep}(\n{}\n)", indented(&select)));
        }
        if named.is_empty() { from } else { with(&named, &format!("SELECT * FROM {from}")) }
    }
}

fn with(named: &[String], select: &str) -> String {
    let with =
        if named.is_empty() { String::new() } else { format!("WITH {}\n", named.join(", ")) };
    format!("(\n{}\n)", indented(&(with + select)))
}

fn and(parts: Vec<String>) -> String {
    let width: usize = parts.iter().map(|part| part.chars().count() + " AND ".len()).sum();
    match width {
        0 => "1 = 1".into(),
        1..LINE_WIDTH => parts.join(" AND "),
        _ => parts.join("\n  AND "),
    }
}

/// A probability with all 17 digits: SQLite may read the shortest form as the neighbouring double.
fn exact(probability: f64) -> String {
    let short = format!("{probability:e}");
    if short.len() <= "1.25e-1".len() { short } else { format!("{probability:.16e}") }
}
