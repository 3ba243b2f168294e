//! Whether a blank matters: whether filling it changes the class, for some filling of the others.
//!
//! This is a satisfiability question, but over votes with real weights and columns of many values, so
//! it has a search of its own and not a SAT solver's. The search holds two copies of the row, one with
//! the blank and one with a value in its place, and fills the other blanks in both. Tests on a column
//! that is not yet filled are unknown, and three-valued logic tells when to stop. A blank may also stay
//! blank, so that "some blank matters" is the same as "filling blanks could change the answer".

use inducta_base::{Budget, Exhausted, Verdict};
use inducta_table::{Kind, Test, Values};
use itertools::Itertools;

use super::compiled::{Atom, Compiled, vote};
use super::saved::Outcome;

/// Atoms evaluated for one blank of one row.
const STEPS: u64 = 20_000_000;

/// The truth of each test and invented predicate on one row; `None` is unknown.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub compiled: &'a Compiled<'a>,
    tests: Vec<Option<bool>>,
    invented: Vec<Option<bool>>,
    blank_columns: Vec<usize>,
}

/// The truth of each of a column's tests on one value.
type Filling = Vec<bool>;

impl<'a> Row<'a> {
    pub fn new(compiled: &'a Compiled<'a>, values: &[&Values], row: usize) -> Self {
        let tests = compiled
            .tests
            .iter()
            .map(|condition| Some(condition.test.holds_at(values[condition.column], row)));
        let blank_columns =
            (0..values.len()).filter(|&column| values[column].is_blank(row)).collect();
        let mut row =
            Self { compiled, tests: tests.collect(), invented: Vec::new(), blank_columns };
        row.derive();
        row
    }

    pub fn atom(&self, atom: Atom) -> Option<bool> {
        match atom {
            Atom::Test(index) => self.tests[index],
            Atom::Invented(index) => self.invented[index],
        }
    }

    pub fn conjunction(&self, atoms: &[Atom]) -> Option<bool> {
        kleene(atoms.iter().map(|&atom| self.atom(atom)), false)
    }

    /// Works out the invented predicates from the tests.
    fn derive(&mut self) {
        self.invented.clear();
        for alternatives in &self.compiled.definitions {
            self.invented
                .push(kleene(alternatives.iter().map(|body| self.conjunction(body)), true));
        }
    }

    fn fill(&mut self, column: usize, filling: Option<&Filling>) {
        for (position, &test) in self.compiled.tests_of_column[column].iter().enumerate() {
            self.tests[test] = filling.map(|filling| filling[position]);
        }
    }

    /// The column of an unknown test on which an unknown conjunction depends.
    fn unknown_column(&self, mut atoms: &'a [Atom]) -> Option<usize> {
        loop {
            match *atoms.iter().find(|&&atom| self.atom(atom).is_none())? {
                Atom::Test(index) => return Some(self.compiled.tests[index].column),
                Atom::Invented(index) => {
                    atoms = self.compiled.definitions[index]
                        .iter()
                        .find(|body| self.conjunction(body).is_none())?
                }
            }
        }
    }

    /// For each list that votes, the rules that may yet fire, the default rule among them.
    fn live_rules(&self) -> Vec<Vec<usize>> {
        let live = |rules: &'a Vec<Vec<Atom>>| {
            let truths =
                rules.iter().map(|rule| self.conjunction(rule)).chain([Some(true)]).enumerate();
            let reached = truths.take_while_inclusive(|(_, truth)| *truth != Some(true));
            reached.filter(|(_, truth)| *truth != Some(false)).map(|(rule, _)| rule).collect()
        };
        self.compiled.lists[..self.compiled.theory.voters().len()].iter().map(live).collect()
    }
}

/// A disjunction (`decisive` true) or conjunction (false) of truths that may be unknown.
fn kleene(truths: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut result = Some(!decisive);
    for truth in truths {
        match truth {
            Some(truth) if truth == decisive => return Some(decisive),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}

/// Whether the blank of `row` in `column` matters.
pub(super) fn matters(row: &Row, column: usize) -> Verdict {
    let mut blank = row.clone();
    row.blank_columns
        .iter()
        .filter(|&&other| other != column)
        .for_each(|&other| blank.fill(other, None));
    let compiled = row.compiled;
    let step = compiled
        .lists
        .iter()
        .chain(&compiled.definitions)
        .flatten()
        .map(|atoms| atoms.len() as u64)
        .sum();
    let mut search = Search { rows: [blank.clone(), blank], step, budget: Budget::new(STEPS) };
    for filling in &fillings(compiled, column)[1..] {
        search.rows[1].fill(column, Some(filling));
        match search.can_differ() {
            Ok(false) => {}
            outcome => return outcome.into(),
        }
    }
    Verdict::No
}

/// One filling for each kind of value that the column's tests tell apart, the blank first.
fn fillings(compiled: &Compiled, column: usize) -> Vec<Filling> {
    let saved = &compiled.theory.columns[column];
    let tests = || compiled.tests_of_column[column].iter().map(|&test| &compiled.tests[test].test);
    if saved.kind == Kind::Category {
        let values = [None].into_iter().chain(saved.categories.iter().map(|name| Some(&**name)));
        return values
            .map(|value| tests().map(|test| test.holds_on_category(value)).collect())
            .unique()
            .collect();
    }
    let limits = tests().flat_map(|test| match *test {
        Test::AtMost(limit) | Test::Above(limit) => vec![limit],
        Test::Between { above, at_most } => vec![above, at_most],
        _ => vec![],
    });
    let values = [f64::NAN, f64::MAX].into_iter().chain(limits);
    values.map(|value| tests().map(|test| test.holds_on_number(value)).collect()).unique().collect()
}

struct Search<'a> {
    rows: [Row<'a>; 2],
    /// What evaluating the theory once costs.
    step: u64,
    budget: Budget,
}

impl Search<'_> {
    /// Whether some filling of the unknown columns gives the two rows different classes.
    fn can_differ(&mut self) -> Result<bool, Exhausted> {
        self.budget.spend(self.step)?;
        self.rows.iter_mut().for_each(Row::derive);
        let compiled = self.rows[0].compiled;
        let live = self.rows.each_ref().map(Row::live_rules);
        if let [Some(blank), Some(filled)] =
            live.each_ref().map(|live| certain_class(compiled, live))
        {
            // Under satisfiability, the row with the blank may be rejected although no rule holds.
            let holding = || self.rows[0].tests.iter().positions(|&truth| truth == Some(true));
            return Ok(
                blank != filled && compiled.formula.iter().all(|formula| formula.covers(holding()))
            );
        }
        let Some(column) = self.next_column(&live) else { return Ok(false) };
        let mut found = false;
        for filling in fillings(compiled, column) {
            self.rows.iter_mut().for_each(|row| row.fill(column, Some(&filling)));
            found = self.can_differ()?;
            if found {
                break;
            }
        }
        self.rows.iter_mut().for_each(|row| row.fill(column, None));
        Ok(found)
    }

    /// The column to fill next: of a live rule that tells the rows apart, or else of the first unknown
    /// live rule. `None` if no live rule tells them apart, so that their classes must be the same.
    fn next_column(&self, live: &[Vec<Vec<usize>>; 2]) -> Option<usize> {
        let [blank, filled] = &self.rows;
        let compiled = blank.compiled;
        let mut invented_differs = Vec::new();
        let differs = |atoms: &[Atom], invented_differs: &[bool]| {
            let part_differs = |&atom: &Atom| match atom {
                Atom::Test(_) => blank.atom(atom) != filled.atom(atom),
                Atom::Invented(index) => invented_differs[index],
            };
            atoms.iter().any(part_differs)
                && self.rows.iter().any(|row| row.conjunction(atoms) != Some(false))
        };
        for alternatives in &compiled.definitions {
            invented_differs.push(alternatives.iter().any(|body| differs(body, &invented_differs)));
        }
        let live_rules = || {
            self.rows.iter().zip(live).flat_map(|(row, live)| {
                let lists = live.iter().zip(&compiled.lists);
                lists.flat_map(move |(live, rules)| {
                    live.iter().filter_map(move |&rule| Some((row, rules.get(rule)?)))
                })
            })
        };
        let mut telling =
            live_rules().filter(|(_, rule)| differs(rule, &invented_differs)).peekable();
        telling.peek()?;
        let unknown =
            telling.chain(live_rules()).filter(|(row, rule)| row.conjunction(rule).is_none());
        unknown.filter_map(|(row, rule)| row.unknown_column(rule)).next()
    }
}

/// The class that wins whichever of the `live` rules fire, if one does.
fn certain_class(compiled: &Compiled, live: &[Vec<usize>]) -> Option<u32> {
    let lists = || compiled.theory.lists.iter().zip(live);
    let (class, _) = vote(lists().map(|(list, live)| list.outcome(live[0])));
    let least_lead = |rival: usize| -> f64 {
        let lead = |outcome: &Outcome| {
            outcome.probabilities[class as usize] - outcome.probabilities[rival]
        };
        lists()
            .map(|(list, live)| {
                live.iter().map(|&rule| lead(list.outcome(rule))).fold(f64::MAX, f64::min)
            })
            .sum()
    };
    let certain = match live {
        [rules] => rules.iter().all(|&rule| compiled.theory.lists[0].outcome(rule).class == class),
        _ if live.iter().all(|rules| rules.len() == 1) => true,
        _ => (0..compiled.theory.classes.len())
            .all(|rival| rival == class as usize || least_lead(rival) > 1e-9),
    };
    certain.then_some(class)
}
