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

fn filled(record: &ByteRecord) -> Vec<usize> {
    record.iter().positions(|cell| !cell.trim_ascii().is_empty()).collect()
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

/// How many records stand above the header.
pub fn title_records(sample: &[u8], separator: u8) -> usize {
    crate::header::title_records(&records(sample, separator).iter().map(filled).collect_vec())
}
