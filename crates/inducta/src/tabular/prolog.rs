//! A theory about a table as a Prolog program that decides exactly as `predict` does.
//!
//! The user's names and values appear only as data, never as predicates, so none can clash
//! with a built-in or be run.

use inducta_prolog::{Ground, Terms, Writer};
use inducta_table::{Kind, Test};
use itertools::Itertools;

use super::compiled::Compiled;
use super::saved::{List, Outcome, SavedColumn, TableTheory, Term};
use super::variables::Variable;
use crate::text::one_line;

const USAGE: &str = "\
:- encoding(utf8).

% prediction(+Row, -Class). Row is a list of Column = Value pairs that leaves out the blanks.
% A category is an atom, even '1'. A date is an atom such as '2020-03-04' or '2020-03-04 17:30'.
";

const TESTS: &str = "\
holds(Row, Test) :- memberchk(assumed(Test), Row).
holds(Row, one_of(Column, Values)) :- memberchk(Column = Value, Row), memberchk(Value, Values).
holds(Row, none_of(Column, Values)) :- memberchk(Column = Value, Row), \\+ memberchk(Value, Values).
holds(Row, at_most(Column, Limit)) :- memberchk(Column = Value, Row), \\+ beyond(Value, Limit).
holds(Row, above(Column, Limit)) :- memberchk(Column = Value, Row), beyond(Value, Limit).
holds(Row, missing(Column)) :- \\+ memberchk(Column = _, Row).
holds(Row, present(Column)) :- memberchk(Column = _, Row).

beyond(Value, Limit) :- ( number(Limit) -> Value > Limit ; Value @> Limit ).
";

const VOTE: &str = "\
% The first class with the highest sum of probabilities wins.
vote(Votes, Classes, Class) :-
    findall(Against-Candidate,
            ( nth1(Index, Classes, Candidate),
              findall(Share, ( member(Vote, Votes), nth1(Index, Vote, Share) ), Shares),
              sum_list(Shares, Sum), Against is -Sum ),
            Totals),
    keysort(Totals, [_-Class|_]).
";

const BY_CASES: &str = "\
% Some rule holds, whichever of each pair of opposite tests the blanks would pass.
forced(Row, _) :- rule(Row), !.
forced(Row, [Test-Opposite|Pairs]) :-
    (   ( holds(Row, Test) ; holds(Row, Opposite) )
    ->  forced(Row, Pairs)
    ;   forced([assumed(Test)|Row], Pairs), forced([assumed(Opposite)|Row], Pairs)
    ).
";

pub(super) fn program(theory: &TableTheory) -> String {
    let program = Program { theory, terms: Terms::new() };
    let compiled = Compiled::of(theory);
    let two_sided = compiled.formula.iter().flat_map(|formula| formula.two_sided()).collect_vec();
    let decision = match theory.voters() {
        [list] if two_sided.is_empty() => {
            program.first_match(list, "prediction(Row, Class)", |outcome| program.answer(outcome))
        }
        [list] => program.by_cases(list, &two_sided),
        lists => program.committee(lists),
    };
    let definitions = theory.invented.iter().flat_map(|invented| {
        let head = program.holds(program.terms.atom(&invented.name));
        let bodies = invented.alternatives.iter().map(|terms| program.goals(terms));
        bodies.map(move |goals| clause(&head, goals))
    });
    let target = one_line(&theory.target);
    format!("{USAGE}% The class is `{target}`.\n\n{decision}\n{}{TESTS}", definitions.format(""))
}

struct Program<'a> {
    theory: &'a TableTheory,
    terms: Terms,
}

impl Program<'_> {
    fn first_match(&self, list: &List, head: &str, answer: impl Fn(&Outcome) -> String) -> String {
        let rules = list.rules.iter().map(|rule| {
            let mut goals = self.goals(&rule.terms);
            goals.push(format!("!, {}", answer(&rule.outcome)));
            evidence(&rule.outcome) + &clause(head, goals)
        });
        let default = evidence(&list.otherwise) + &clause(head, vec![answer(&list.otherwise)]);
        rules.chain([default]).collect()
    }

    fn committee(&self, lists: &[List]) -> String {
        let goals = vec![
            format!(
                "findall(Vote, ( between(1, {}, List), list(List, Row, Vote) ), Votes)",
                lists.len()
            ),
            format!("vote(Votes, {}, Class)", self.write(self.atoms(&self.theory.classes))),
        ];
        let answer = |outcome: &Outcome| {
            let shares =
                outcome.probabilities.iter().map(|&share| self.terms.float(share)).collect_vec();
            format!("Vote = {}", self.write(self.terms.list(&shares)))
        };
        let head = |number: usize| format!("list({number}, Row, Vote)");
        let lists =
            (1..).zip(lists).map(|(number, list)| self.first_match(list, &head(number), answer));
        format!("{}\n{}\n{VOTE}", clause("prediction(Row, Class)", goals), lists.format("\n"))
    }

    fn by_cases(&self, list: &List, variables: &[&Variable]) -> String {
        let pair = |variable: &&Variable| {
            let tests = variable
                .tests
                .iter()
                .flat_map(|test| self.tests(&self.theory.columns[variable.column], test));
            self.terms.compound(self.terms.atom("-"), &tests.collect_vec())
        };
        let pairs = self.write(self.terms.list(&variables.iter().map(pair).collect_vec()));
        let (rejected, covered) = (self.answer(list.outcome(0)), self.answer(&list.otherwise));
        let goal =
            format!("(   forced(Row, {pairs})\n    ->  {rejected}\n    ;   {covered}\n    )");
        let rules = list
            .rules
            .iter()
            .map(|rule| evidence(&rule.outcome) + &clause("rule(Row)", self.goals(&rule.terms)));
        format!(
            "{}\n{}\n{BY_CASES}",
            clause("prediction(Row, Class)", vec![goal]),
            rules.format("")
        )
    }

    fn goals(&self, terms: &[Term]) -> Vec<String> {
        let asked = terms.iter().flat_map(|term| match term {
            Term::Test { column, test } => self.tests(self.theory.column(column), test),
            Term::Invented { invented } => vec![self.terms.atom(invented)],
        });
        asked.map(|asked| self.holds(asked)).collect()
    }

    /// A test as terms: two for an interval, and else one.
    fn tests(&self, column: &SavedColumn, test: &Test) -> Vec<Ground> {
        let terms = &self.terms;
        let limit = |value| {
            if column.kind == Kind::Date {
                terms.atom(&Kind::Date.format(value))
            } else {
                terms.float(value)
            }
        };
        let parts = match *test {
            Test::Between { above, at_most } => {
                vec![("above", Some(limit(above))), ("at_most", Some(limit(at_most)))]
            }
            Test::AtMost(value) => vec![("at_most", Some(limit(value)))],
            Test::Above(value) => vec![("above", Some(limit(value)))],
            Test::OneOf(ref names) => vec![("one_of", Some(self.atoms(names)))],
            Test::NoneOf(ref names) => vec![("none_of", Some(self.atoms(names)))],
            Test::Missing => vec![("missing", None)],
            Test::Present => vec![("present", None)],
        };
        let term = |(name, operand)| {
            terms.compound(
                terms.atom(name),
                &[terms.atom(&column.name)].into_iter().chain(operand).collect_vec(),
            )
        };
        parts.into_iter().map(term).collect()
    }

    fn holds(&self, test: Ground) -> String {
        format!("holds(Row, {})", self.write(test))
    }

    fn answer(&self, outcome: &Outcome) -> String {
        format!(
            "Class = {}",
            self.write(self.terms.atom(&self.theory.classes[outcome.class as usize]))
        )
    }

    fn atoms(&self, names: &[String]) -> Ground {
        self.terms.list(&names.iter().map(|name| self.terms.atom(name)).collect_vec())
    }

    /// A term that can stand anywhere: a lone atom is quoted, in case it is an operator such as `-`.
    fn write(&self, term: Ground) -> String {
        let text = Writer::new(&self.terms).spaced().ground(term);
        let bare = self.terms.text(term).is_some() && !text.starts_with('\'');
        if bare { format!("'{}'", text.replace('\\', "\\\\")) } else { text }
    }
}

fn evidence(outcome: &Outcome) -> String {
    format!("% right on {} of {}\n", outcome.right, outcome.covered)
}

fn clause(head: &str, goals: Vec<String>) -> String {
    // A variable that stands only once draws a warning.
    let binds_only =
        |goal: &String| ["!", "Class", "Vote"].iter().any(|start| goal.starts_with(start));
    let head =
        if goals.iter().all(binds_only) { head.replacen("Row", "_", 1) } else { head.into() };
    if goals.is_empty() {
        format!("{head}.\n")
    } else {
        format!("{head} :-\n    {}.\n", goals.join(",\n    "))
    }
}
