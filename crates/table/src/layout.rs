//! Finding the separator and the header of a delimited file, from its first lines.

use csv::{ByteRecord, ReaderBuilder};
use itertools::Itertools;

/// On a tie the first wins: a comma is often inside a cell, and a tab hardly ever.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLED_RECORDS: usize = 100;

/// The parser's settings. Rows may differ in length here, so that the reader can say why they must not.
pub fn parser(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(1 << 16);
    builder
}

fn records(sample: &[u8], separator: u8) -> Vec<ByteRecord> {
    let parser = parser(separator).from_reader(sample);
    parser.into_byte_records().map_while(Result::ok).take(SAMPLED_RECORDS).collect()
}

fn filled(record: &ByteRecord) -> impl Iterator<Item = usize> {
    record.iter().positions(|cell| !cell.trim_ascii().is_empty())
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
    best.filter(|best| agreement(best) > 0).unwrap_or(b',')
}

/// How many records stand above the header: those that fill at most half of the columns in use,
/// and not the last of them.
pub fn title_records(sample: &[u8], separator: u8) -> usize {
    let records = records(sample, separator);
    let widest = records.iter().max_by_key(|record| filled(record).count());
    let used = widest.map_or_else(Vec::new, |record| filled(record).collect());
    let is_title = |record: &&ByteRecord| {
        filled(record).count() * 2 <= used.len() && filled(record).last() < used.last().copied()
    };
    records.iter().take_while(is_title).count()
}
