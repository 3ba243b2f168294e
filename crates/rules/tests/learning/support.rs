//! Generated tables, and a plain evaluator of theories that shares nothing with the search.

use inducta_base::{Control, Rng, seeded};
use inducta_rules::{Examples, Outcome, RuleList, Settings, Theory, learn};
use inducta_table::{BLANK, Categories, Column, Condition, Values};
use rand::RngExt;

pub struct Problem {
    pub columns: Vec<Column>,
    pub labels: Vec<u32>,
    pub weights: Option<Vec<f64>>,
    pub rng: Rng,
}

impl Problem {
    /// A table of `rows` with no columns yet.
    pub fn new(rows: usize, seed: u64) -> Self {
        Self { columns: Vec::new(), labels: vec![0; rows], weights: None, rng: seeded(seed, 0) }
    }

    pub fn rows(&self) -> usize {
        self.labels.len()
    }

    pub fn add(&mut self, values: Values) {
        self.columns.push(Column { name: format!("x{}", self.columns.len()), values });
    }

    /// Adds `count` columns of numbers from 0 to 1, with three decimals.
    pub fn numbers(mut self, count: usize) -> Self {
        for _ in 0..count {
            let values = (0..self.rows()).map(|_| f64::from(self.rng.random_range(0..1000)) / 1e3);
            let values = Values::Numbers(values.collect());
            self.add(values);
        }
        self
    }

    /// Adds `count` columns, each with the categories `v0` and so on up to `kinds`.
    pub fn categories(mut self, count: usize, kinds: u32) -> Self {
        for _ in 0..count {
            let codes = (0..self.rows()).map(|_| self.rng.random_range(0..kinds)).collect();
            self.add(categories(codes, kinds));
        }
        self
    }

    /// Blanks each cell with this `chance`.
    pub fn blanks(mut self, chance: f64) -> Self {
        for column in &mut self.columns {
            for row in (0..self.labels.len()).filter(|_| self.rng.random_bool(chance)) {
                match &mut column.values {
                    Values::Numbers(values) | Values::Dates(values) => values[row] = f64::NAN,
                    Values::Categories(categories) => categories.codes[row] = BLANK,
                }
            }
        }
        self
    }

    /// Labels each row by its cells, where a category is its code and a blank is NaN.
    pub fn concept<C: Into<u32>>(mut self, class: impl Fn(&[f64]) -> C) -> Self {
        for row in 0..self.rows() {
            let cell = |column: &Column| match &column.values {
                values if values.is_blank(row) => f64::NAN,
                Values::Numbers(values) | Values::Dates(values) => values[row],
                Values::Categories(categories) => categories.codes[row].into(),
            };
            self.labels[row] = class(&self.columns.iter().map(cell).collect::<Vec<_>>()).into();
        }
        self
    }

    /// Gives each row, with this `chance`, a random one of `classes`.
    pub fn noise(mut self, chance: f64, classes: u32) -> Self {
        for label in &mut self.labels {
            if self.rng.random_bool(chance) {
                *label = self.rng.random_range(0..classes);
            }
        }
        self
    }

    pub fn learn(&self) -> Theory {
        self.learn_with(Settings::default(), &Control::default())
    }

    pub fn learn_with(&self, settings: Settings, control: &Control) -> Theory {
        let examples = Examples {
            column_bits: &[],
            columns: &self.columns.iter().collect::<Vec<_>>(),
            labels: &self.labels,
            classes: self.labels.iter().max().map_or(0, |&last| last as usize + 1),
            weights: self.weights.as_deref(),
        };
        learn(&examples, &settings, control)
    }

    /// The place in `list` of the rule that decides `row`: after the last, for the default.
    pub fn deciding(&self, theory: &Theory, list: &RuleList, row: usize) -> usize {
        let holds = |Condition { column, test }: &Condition| match &self.columns[*column].values {
            Values::Numbers(values) | Values::Dates(values) => test.holds_on_number(values[row]),
            values => test.holds_on_category(values.text(row).as_deref()),
        };
        let place = list.rules.iter().position(|rule| {
            let called = rule.invented.iter().flat_map(|&index| &theory.invented[index]);
            rule.conditions.iter().chain(called).all(holds)
        });
        place.unwrap_or(list.rules.len())
    }

    pub fn errors(&self, theory: &Theory) -> usize {
        let is_wrong = |&row: &usize| {
            let mut votes = vec![0.0; theory.lists[0].default.counts.len()];
            for list in &theory.lists {
                let outcome = outcomes(list)[self.deciding(theory, list, row)];
                votes.iter_mut().zip(&outcome.probabilities).for_each(|(sum, vote)| *sum += vote);
            }
            votes.iter().any(|&other| other > votes[self.labels[row] as usize])
        };
        (0..self.rows()).filter(is_wrong).count()
    }
}

pub fn categories(codes: Vec<u32>, kinds: u32) -> Values {
    let names = (0..kinds).map(|code| format!("v{code}")).collect();
    Values::Categories(Categories { codes, names })
}

/// The outcomes of the rules, and then the default.
pub fn outcomes(list: &RuleList) -> Vec<&Outcome> {
    list.rules.iter().map(|rule| &rule.outcome).chain([&list.default]).collect()
}
