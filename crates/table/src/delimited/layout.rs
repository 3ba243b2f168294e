//! Finding the separator of a delimited file, from its first lines.

use csv::{ByteRecord, ReaderBuilder};
use itertools::Itertools;

use crate::typing::reads_somehow;
use crate::{Kind, TextOptions};

/// On a tie the first wins: a comma is often inside a cell, and a tab hardly ever.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLED_RECORDS: usize = 100;

fn records(sample: &[u8], separator: u8) -> Vec<ByteRecord> {
    let mut builder = ReaderBuilder::new();
    let parser = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(sample);
    parser.into_byte_records().map_while(Result::ok).take(SAMPLED_RECORDS).collect()
}

/// The separator that splits most lines into the same number of cells.
pub fn separator(sample: &[u8]) -> u8 {
    let agreement = |&separator: &u8| {
        let records = records(sample, separator);
        let widths = records.iter().map(ByteRecord::len).filter(|&width| width > 1).counts();
        let lone = records.iter().filter(|record| record.len() == 1).count();
        let agreeing = widths.into_values().max().unwrap_or(0);
        // A table of one column may have a separator in a few of its cells.
        if agreeing * 4 < lone { 0 } else { agreeing }
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(agreement);
    let best = best.filter(|best| agreement(best) > 0).unwrap_or(b',');
    if best == b',' && is_one_column_of_numbers(sample) { b';' } else { best }
}

/// Whether a lone name stands above numbers, some with commas of their own.
fn is_one_column_of_numbers(sample: &[u8]) -> bool {
    let text = String::from_utf8_lossy(sample);
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(|name| !name.contains(','))
        && text.contains(',')
        && lines
            .all(|line| reads_somehow(Kind::Number, line) || TextOptions::default().is_blank(line))
}
