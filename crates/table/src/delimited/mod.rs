//! The reader for CSV and its relatives, as people save them.

mod batch;
mod layout;
mod plain;
mod records;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use csv::StringRecord;
use inducta_base::{InputError, Place, counted};

use self::batch::Batch;
use self::plain::{PlainRows, letters};
use self::records::{Records, decoded, records};
use crate::header::{column_name, name_columns, refuse_row_as_header, refuse_too_wide};
use crate::misreading::row_with_stray_quote;
use crate::title::{self, Line};
use crate::totals::drop_totals;
use crate::{RawColumn, RawTable, TextOptions};

const SAMPLED_LINES: usize = 200;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Some old programs end a file with this.
const CONTROL_Z: &str = "\x1a";

/// Reads delimited text. `file` names it in messages.
pub fn read_delimited(
    source: impl Read,
    file: &Path,
    options: &TextOptions,
) -> Result<RawTable, InputError> {
    let unreadable = |error: io::Error| Place::file(file).unreadable(error);
    let mut text = BufReader::new(decoded(source, options)?);
    let mut sample = Vec::new();
    for _ in 0..SAMPLED_LINES {
        text.read_until(b'\n', &mut sample).map_err(unreadable)?;
    }
    if sample.contains(&0) {
        let cause = "this is not text: save it as CSV, or give its encoding with --encoding";
        return Err(Place::file(file).error(cause));
    }
    let separator = options.separator.unwrap_or_else(|| layout::separator(&sample));
    let header_line = match options.header_line {
        Some(line) => line,
        None => title::header_line(&first_lines(records(&sample[..], separator, file)), file)?,
    };
    let mut records = records(sample.as_slice().chain(text), separator, file);
    let mut table = RawTable { file: file.into(), separator, ..RawTable::default() };
    let header = read_header(&mut records, &mut table, header_line, options.header_line.is_none())?;
    read_rows(&mut records, &mut table, &header)?;
    drop_totals(&mut table);
    refuse_row_as_header(&table, options)?;
    if let Some(row) = row_with_stray_quote(&table) {
        let cause =
            "a stray quote in this row takes the rows below it into one cell, up to the next quote";
        return Err(table.row_error(row, cause.into()));
    }
    name_columns(&mut table)?;
    Ok(table)
}

/// The first records that show something. A fault among them is met again, and reported, with the rest.
fn first_lines(mut records: Records<impl Read>) -> Vec<Line> {
    let mut lines = Vec::new();
    while lines.len() < title::SAMPLED_LINES && records.advance() == Ok(true) {
        let cells =
            records.record.iter().map(|cell| cell.trim_start_matches(BYTE_ORDER_MARK).trim());
        let filled = cells.enumerate().filter(|(_, cell)| !cell.is_empty());
        let cells: Vec<_> = filled.map(|(column, cell)| (column, cell.into())).collect();
        let breaks = records.record.as_slice().matches('\n').count();
        lines.extend((!cells.is_empty()).then_some(Line { number: records.line, breaks, cells }));
    }
    lines
}

/// Makes a column for each cell of the header, and returns that record. With no header, the first
/// row is read in its place.
fn read_header<R: Read>(
    records: &mut Records<R>,
    table: &mut RawTable,
    header_line: usize,
    is_guess: bool,
) -> Result<StringRecord, InputError> {
    let mut titled = false;
    loop {
        if !records.advance()? {
            let cause =
                if titled { "the file ends before its header" } else { "the file is empty" };
            return Err(Place::file(&table.file).error(cause));
        }
        let empty = records.record.as_slice().trim().is_empty();
        if !empty && records.line >= header_line {
            break;
        }
        titled |= !empty;
    }
    refuse_too_wide(&Place::line(records.file, records.line), records.record.len())?;
    if header_line == 0 {
        table.columns = vec![RawColumn::default(); records.record.len()];
        table.columns.iter_mut().zip(&records.record).for_each(|(column, cell)| column.push(cell));
        table.lines.push(records.line as u32);
        return Ok(StringRecord::new());
    }
    if titled && is_guess {
        table.notes.push(format!("took line {} as the header, below a title", records.line));
    }
    table.columns =
        records.record.iter().map(|cell| RawColumn::new(column_name(table, cell))).collect();
    table.header_line = Some(records.line);
    Ok(records.record.clone())
}

/// One thread both splits a batch of rows and stores it: handing it to another costs more than splitting.
fn read_rows<R: Read>(
    records: &mut Records<R>,
    table: &mut RawTable,
    header: &StringRecord,
) -> Result<(), InputError> {
    let mut columns = std::mem::take(&mut table.columns);
    let last_named = columns.iter().rposition(|column| !column.name.is_empty());
    let widths = last_named.map_or(columns.len(), |last| last + 1)..=columns.len();
    let plain = PlainRows::new(table.separator, columns.len(), header);
    let (mut batch, mut more) = (Batch::new(columns.len()), true);
    while more {
        more = parse_batch(records, table, header, &widths, plain.as_ref(), &mut batch)?;
        batch.store(&mut columns);
    }
    table.columns = columns;
    Ok(())
}

/// Fills `batch` with rows that have one of the `widths`, and tells whether more may follow.
fn parse_batch<R: Read>(
    records: &mut Records<R>,
    table: &mut RawTable,
    header: &StringRecord,
    widths: &RangeInclusive<usize>,
    plain: Option<&PlainRows>,
    batch: &mut Batch,
) -> Result<bool, InputError> {
    let (needed, width) = (*widths.start(), *widths.end());
    batch.clear();
    while !batch.is_full() {
        if let Some(plain) = plain {
            table.lines.extend(records.take_lines(|text| batch.add_plain(plain, text)));
        }
        if !records.advance()? {
            return Ok(false);
        }
        let record = &records.record;
        // With one column, an empty line between rows is how a blank is written.
        for line in (records.line - records.empty_before..records.line).filter(|_| width == 1) {
            batch.add(&StringRecord::new());
            table.lines.push(line as u32);
        }
        if width > 1 && repeats_header(record, header) {
            table.notes.push(format!("skipped line {}, which repeats the header", records.line));
        } else if record.len() >= needed
            && (width..record.len()).all(|extra| record[extra].trim().is_empty())
        {
            batch.add(record);
            table.lines.push(records.line as u32);
        } else if !["", CONTROL_Z].contains(&record.as_slice().trim()) {
            let model = table.header_line.map_or_else(
                || "the first row".into(),
                |line| format!("the header on line {line}"),
            );
            let hint = match table.rows() {
                0 if record.len() == width + 1 && table.header_line.is_some() => {
                    "; if each row starts with its name, as R writes them, start the header with a \
                     separator; or else --header-line or --separator may settle it"
                }
                0 => "; --header-line or --separator may settle it",
                _ => "",
            };
            let cells = counted(record.len(), "cell");
            let error =
                records.error(format!("this row has {cells}, but {model} has {needed}{hint}"));
            let (line, is_apart) = (records.line, records.empty_before > 0);
            if table.rows() == 0 || !is_remark(record, is_apart) || !only_remarks_follow(records) {
                return Err(error);
            }
            table.notes.push(format!("the rows end before line {line}, which holds a remark"));
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether a record is a line of words with a gap above it, or with a mark that a row cut short would lack.
fn is_remark(record: &StringRecord, is_apart: bool) -> bool {
    let text = record.as_slice().trim();
    let is_marked = text.starts_with(['(', '#', '*']) || text.contains(": ");
    record.len() == 1 && text.contains(' ') && (is_apart || is_marked)
}

fn only_remarks_follow<R: Read>(records: &mut Records<R>) -> bool {
    loop {
        match records.advance() {
            Ok(true) if records.record.as_slice().trim().is_empty() => {}
            Ok(true) if is_remark(&records.record, true) => {}
            outcome => return outcome == Ok(false),
        }
    }
}

/// Files that were joined end to end each bring their header, and perhaps a byte order mark.
fn repeats_header(record: &StringRecord, header: &StringRecord) -> bool {
    let marked = usize::from(record.as_slice().starts_with(BYTE_ORDER_MARK));
    let alike = |(cell, name): (&str, &str)| letters(cell.as_bytes()).eq(letters(name.as_bytes()));
    record.len() == header.len() && record.iter().zip(header).skip(marked).all(alike)
}
