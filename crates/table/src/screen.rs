//! Spotting columns that would mislead a learner: identifiers, free text, and the target in disguise.

use itertools::Itertools;

use crate::{BLANK, Categories, Column, Values};

/// With fewer rows than this, all values may differ by chance.
const FEWEST_ROWS: usize = 8;
/// With fewer lone values than this, a column is still a fair set of categories.
const FEWEST_LONE_VALUES: usize = 20;
const FREE_TEXT_WORDS: usize = 4;
const IDENTIFIER_WORDS: [&str; 12] =
    ["id", "uid", "key", "index", "idx", "row", "rowid", "no", "nr", "number", "serial", "unnamed"];

/// Why `column` says nothing about new rows, if that is so. `leads` tells that it is the first of
/// several, where a row number would stand. No label is consulted.
pub fn why_not_a_feature(column: &Column, leads: bool) -> Option<&'static str> {
    match &column.values {
        Values::Categories(categories) if categories.names.len() >= FEWEST_ROWS => {
            lone_values(categories)
        }
        Values::Numbers(numbers) if numbers.len() >= FEWEST_ROWS => {
            let named = named_like_an_identifier(&column.name);
            let counts_rows = numbers.iter().tuple_windows().all(|(a, b)| b - a == 1.0);
            let suspect = named || leads && counts_rows;
            let distinct = || numbers.iter().map(|number| number.to_bits()).all_unique();
            (suspect && numbers.iter().all(|number| number.fract() == 0.0) && distinct())
                .then_some("it looks like an identifier")
        }
        _ => None,
    }
}

fn lone_values(categories: &Categories) -> Option<&'static str> {
    let counts = categories.counts();
    let lone = counts.iter().filter(|&&count| count == 1).count();
    let all_differ = lone == categories.codes.len() && lone >= FEWEST_ROWS;
    let most_differ = lone * 2 > counts.iter().sum() && lone >= FEWEST_LONE_VALUES;
    (all_differ || most_differ).then(|| {
        let words: usize =
            categories.names.iter().map(|name| name.split_whitespace().count()).sum();
        if words >= FREE_TEXT_WORDS * counts.len() {
            "it looks like free text"
        } else {
            "it looks like an identifier"
        }
    })
}

/// Whether the name starts or ends with a word such as `id`: `customer_id`, `PassengerId`, `Row No.`.
fn named_like_an_identifier(name: &str) -> bool {
    let lower = name.to_lowercase();
    let last = lower.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
    last.is_some_and(|word| IDENTIFIER_WORDS.contains(&word))
        || lower.starts_with("id_")
        || ["Id", "ID", "#"].iter().any(|end| name.ends_with(end))
}

/// Whether `values` and the `labels` of the rows determine each other, blanks counting as a value.
pub fn restates(values: &Values, labels: &[u32], classes: usize) -> bool {
    let key = |row: usize| match values {
        Values::Numbers(numbers) | Values::Dates(numbers) => numbers[row].to_bits(),
        Values::Categories(categories) => u64::from(categories.codes[row]),
    };
    let mut key_of_class = vec![None; classes];
    let mut labelled = labels.iter().enumerate().filter(|(_, label)| **label != BLANK);
    labels.len() >= FEWEST_ROWS
        && labelled
            .all(|(row, &label)| *key_of_class[label as usize].get_or_insert(key(row)) == key(row))
        && key_of_class.iter().flatten().all_unique()
}
