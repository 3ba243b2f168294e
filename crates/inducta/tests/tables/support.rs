//! Generated tables, and short ways to learn from text.

use inducta::{Data, Format, Learned, Method, Model, Options, Predictions, ReadOptions, Source};
use itertools::Itertools;
use rand::RngExt;

/// A header and rows of cells.
pub type Cells = Vec<Vec<String>>;

pub fn csv(cells: &Cells, separator: &str) -> String {
    let quoted = |cell: &String| {
        let special = cell.contains(separator) || cell.contains(['"', '\n']);
        if special { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() }
    };
    cells.iter().map(|row| row.iter().map(quoted).join(separator) + "\n").collect()
}

pub fn source(text: &(impl AsRef<[u8]> + ?Sized)) -> Source<'_> {
    Source::csv("t.csv", text.as_ref())
}

pub fn load(text: &(impl AsRef<[u8]> + ?Sized), read: &ReadOptions) -> inducta::Result<Data> {
    Data::load(source(text), read, &Options::default())
}

pub fn learn(text: &str, options: &Options) -> Learned {
    load(text, &ReadOptions::default()).unwrap().learn(options).unwrap()
}

pub fn shown(model: &Model) -> String {
    model.show(Format::Text).unwrap()
}

pub fn predict(model: &Model, text: &str) -> Predictions {
    model.predict(source(text), &ReadOptions::default(), &Options::default()).unwrap()
}

pub fn classes(predictions: &Predictions) -> Vec<&str> {
    (0..predictions.decisions.len()).map(|row| predictions.class_of(row)).collect()
}

pub fn mistle() -> Options {
    Options { method: Method::Mistle, ..Options::default() }
}

/// One set of options for each kind of theory.
pub fn every_learner() -> [Options; 4] {
    let committee = Options { committee: Some(3), ..Options::default() };
    [Options::default(), committee, mistle(), Options { lossless: true, ..mistle() }]
}

/// Orders with a price, a region, a day and a flag, some blank. The class needs all four.
pub fn orders(rows: usize, seed: u64) -> Cells {
    let mut rng = inducta_base::seeded(seed, 0);
    let mut cells =
        vec![["price", "region", "sent", "urgent", "outcome"].map(String::from).to_vec()];
    for _ in 0..rows {
        let cents: u32 = rng.random_range(50..300_000);
        let region = ["north", "south", "east", "west"][rng.random_range(0..4)];
        let (month, day): (u32, u32) = (rng.random_range(1..=12), rng.random_range(1..=28));
        let urgent = rng.random_bool(0.5);
        let late = cents > 150_000 && region == "north" || month > 8 && urgent;
        let mut row = vec![
            format!("{}.{:02}", cents / 100, cents % 100),
            region.into(),
            format!("2021-{month:02}-{day:02}"),
            if urgent { "yes" } else { "no" }.into(),
            if late { "late" } else { "timely" }.into(),
        ];
        if rng.random_bool(0.15) {
            row[rng.random_range(0..4)].clear();
        }
        cells.push(row);
    }
    cells
}
