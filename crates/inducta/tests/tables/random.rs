//! Random models that no learner would be likely to give, and rows that sit on their thresholds.

use inducta::Model;
use inducta_base::{Rng, seeded};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value, json};

use crate::support::Cells;

pub const CLASSES: [&str; 3] = ["it's \\", "-- \"no\"\n*/ ${x}", "<script>да</script>"];

struct Column {
    name: &'static str,
    kind: &'static str,
    categories: &'static [&'static str],
    limits: &'static [f64],
    cells: &'static [&'static str],
}

const NOON: f64 = 43_200.0;
const MARCH_4_2020: f64 = 1_583_280_000.0;
const YEAR_1: f64 = -62_135_596_800.0;

const fn ordered(
    name: &'static str,
    kind: &'static str,
    limits: &'static [f64],
    cells: &'static [&'static str],
) -> Column {
    Column { name, kind, categories: &[], limits, cells }
}

const fn category(
    name: &'static str,
    categories: &'static [&'static str],
    cells: &'static [&'static str],
) -> Column {
    Column { name, kind: "category", categories, limits: &[], cells }
}

#[rustfmt::skip]
const COLUMNS: [Column; 8] = [
    ordered("a \"b\" -- c", "number", &[-2.5, 0.0, 0.3, 9.0, 1e20],
        &["-3", "-2.5", "0", "0.3", "0.30000000000000004", "9", "010", "1e20", "2E20", "None", "-"]),
    ordered("prediction", "number", &[1e-9, 0.123_456_789_012_345_67],
        &["0", "1e-9", "0.12345678901234566", "0.12345678901234568", " 5 "]),
    ordered("_step_1", "date", &[MARCH_4_2020, MARCH_4_2020 + NOON],
        &["2020-03", "2020-03-04", "2020-03-04T00:00:00Z", "2020-03-04 00:00:01", "2020-03-04 12:00",
          "2020-03-04 12:00:00.5", "2020-03-04T12:00:01+00:00", "2021-01-01", "NaT"]),
    ordered("时间", "date", &[YEAR_1, YEAR_1 + NOON], &["00:00", "11:59:59", "12:00", "12:00:01"]),
    category("it's\nbroken", &["Élan", "a'); DROP TABLE t; --", "two\n  lines", "back\\", "Na"],
        &["Élan", "élan", "ÉLAN", "a'); DROP TABLE t; --", "two\n  lines", "back\\", "Na", "new"]),
    category("code", &["1", "2", "Aa", "aa", "red wine"],
        &["1", "1.0", "2", "01", "Aa", "aa", "AA", "Red  Wine.", "none"]),
    category("select", &["no", "yes"], &["no", "yes", "TRUE", "f", "1", "0.0", "maybe"]),
    category("Select!", &["left", "right"], &["left", "right", "Right", "up"]),
];

/// A header, and rows in which a quarter of the cells are blank in one way or another.
pub fn rows(count: usize, seed: u64) -> Cells {
    let mut rng = seeded(seed, 1);
    let mut cell = |column: &Column| {
        let cells = if rng.random_bool(0.25) { &["", "", "NA", "?"] } else { column.cells };
        cells.choose(&mut rng).unwrap().to_string()
    };
    let header = COLUMNS.iter().map(|column| column.name.into()).collect();
    [header]
        .into_iter()
        .chain((0..count).map(|_| COLUMNS.iter().map(&mut cell).collect()))
        .collect()
}

pub fn is_number(column: usize) -> bool {
    COLUMNS[column].kind == "number"
}

/// By its seed: one list, a committee with many ties, or a theory decided by satisfiability.
pub fn model(seed: u64) -> Model {
    let mut maker = Maker { rng: seeded(seed, 0), by_cases: seed % 3 == 2, invented: 0 };
    let mut invented = Vec::new();
    for index in 0..maker.rng.random_range(0..4) {
        let alternatives = (0..maker.rng.random_range(1..4)).map(|_| maker.body()).collect_vec();
        invented.push(json!({ "name": predicate(index), "alternatives": alternatives }));
        maker.invented += 1;
    }
    let lists = (0..if seed % 3 == 1 { 5 } else { 1 }).map(|_| maker.list()).collect_vec();
    let columns = COLUMNS
        .each_ref()
        .map(|it| json!({ "name": it.name, "type": it.kind, "categories": it.categories }));
    let theory = json!({
        "target": "coding: x \\",
        "classes": CLASSES,
        "spelling": { "blanks": null, "decimal_commas": false },
        "columns": columns,
        "decide_by": if maker.by_cases { "satisfiability" } else { "first_match" },
        "invented": invented,
        "lists": lists,
    });
    let bits = json!({ "data": 1, "theory": 1, "errors": 0 });
    let training = json!({
        "method": "rules", "classes": {}, "train_accuracy": 1, "bits": bits, "undecided": 0,
    });
    let file = json!({
        "format": "inducta-model", "version": 1, "training": training, "theory": { "table": theory },
    });
    Model::from_json(&file.to_string()).unwrap()
}

fn predicate(index: usize) -> String {
    format!("code{}", "'".repeat(index + 1))
}

struct Maker {
    rng: Rng,
    by_cases: bool,
    /// How many predicates are defined so far.
    invented: usize,
}

impl Maker {
    fn list(&mut self) -> Value {
        let rules = (0..self.rng.random_range(0..9)).map(|_| {
            let class = if self.by_cases { 0 } else { self.rng.random_range(0..3) };
            json!({ "if": self.body(), "then": self.outcome(class) })
        });
        json!({ "rules": rules.collect_vec(), "otherwise": self.outcome(1) })
    }

    /// Sums of these tie, or miss a tie by a rounding that depends on their order.
    fn outcome(&mut self, class: u32) -> Value {
        let shares = [[0.1, 0.2, 0.7], [0.3, 0.3, 0.4], [1.0 / 3.0, 1.0 / 6.0, 0.5]];
        let mut shares = *shares.choose(&mut self.rng).unwrap();
        shares.shuffle(&mut self.rng);
        json!({ "class": class, "probabilities": shares, "right": 1, "covered": 2 })
    }

    fn body(&mut self) -> Vec<Value> {
        let mut columns = COLUMNS.iter().collect_vec();
        columns.shuffle(&mut self.rng);
        let mut terms = Vec::new();
        for column in &columns[..self.rng.random_range(1..4)] {
            terms.push(json!({ "column": column.name, "test": self.test(column) }));
        }
        if self.invented > 0 && self.rng.random_bool(0.4) {
            terms[0] = json!({ "invented": predicate(self.rng.random_range(0..self.invented)) });
        }
        terms
    }

    fn test(&mut self, column: &Column) -> Value {
        let choice = self.rng.random_range(0..if self.by_cases { 4 } else { 7 });
        let limit = column.limits.choose(&mut self.rng);
        let count = if self.by_cases { 1 } else { self.rng.random_range(1..3) };
        let names = column.categories.sample(&mut self.rng, count).collect_vec();
        match (choice, limit) {
            (5, _) => json!("missing"),
            (6, _) => json!("present"),
            (4, Some(limit)) => {
                json!({ "between": { "above": column.limits[0], "at_most": limit } })
            }
            (0 | 1, Some(limit)) => json!({ "above": limit }),
            (_, Some(limit)) => json!({ "at_most": limit }),
            (0 | 1, None) if column.categories.len() > 2 || !self.by_cases => {
                json!({ "none_of": names })
            }
            (_, None) => json!({ "one_of": names }),
        }
    }
}
