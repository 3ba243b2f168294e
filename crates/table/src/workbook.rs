//! The reader for spreadsheets. A number or a date is taken as it is stored, whatever its format shows.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use calamine::{
    CellErrorType, DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx,
};
use inducta_base::{InputError, Place, did_you_mean};
use itertools::Itertools;
use jiff::civil::DateTime;

use crate::dates::since_epoch;
use crate::header::{column_name, name_columns, refuse_row_as_header, refuse_too_wide};
use crate::raw::MOST_CELLS;
use crate::title::{self, Line};
use crate::totals::drop_totals;
use crate::{Cell, ColumnBuilder, RawTable, TextOptions};

const SECONDS_A_DAY: f64 = 86_400.0;

/// A row that shows something: its number from 1, and its filled cells, each with its column from 0.
struct Row<'a> {
    number: u32,
    cells: Vec<(usize, DataRef<'a>)>,
}

/// Reads one sheet of an `.xlsx` workbook.
pub fn read_workbook(file: &Path, options: &TextOptions) -> Result<RawTable, InputError> {
    let opened = File::open(file).map_err(|error| Place::file(file).unreadable(error))?;
    let mut book = Xlsx::new(BufReader::new(opened)).map_err(|error| damaged(file, error))?;
    let names = candidate_sheets(&book, file, options)?;
    // A sheet of notes often stands before the table, so two rows of two cells are looked for first.
    for (least, name) in [2, 1].into_iter().cartesian_product(&names) {
        let several = names.len() > 1;
        let place =
            if several { format!("{}[{name}]", file.display()).into() } else { file.to_owned() };
        let merges =
            book.merge_cells_by_sheet_name(name).map_err(|error| damaged(&place, error))?;
        let mut rows = read_rows(&mut book, name, &place)?;
        if rows.iter().filter(|row| row.cells.len() >= least).count() >= least {
            merges.iter().for_each(|merge| fill_down(&mut rows, merge));
            let mut table = to_table(&rows, &place, options)?;
            if several {
                table.notes.insert(0, format!("read the sheet `{name}`; --sheet names another"));
                table.has_other_sheets = true;
            }
            return Ok(table);
        }
    }
    Err(Place::file(file).error("the sheet is empty"))
}

fn damaged(file: &Path, error: impl Display) -> InputError {
    Place::file(file).error(format!("this is not an .xlsx workbook that can be read: {error}"))
}

/// The sheet that the user named, or else those that are not hidden.
fn candidate_sheets(
    book: &Xlsx<BufReader<File>>,
    file: &Path,
    options: &TextOptions,
) -> Result<Vec<String>, InputError> {
    let sheets = || book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = &options.sheet else {
        let shown = sheets().filter(|sheet| sheet.visible == SheetVisible::Visible);
        return Ok(shown.map(|sheet| sheet.name.clone()).collect());
    };
    let names = || sheets().map(|sheet| &sheet.name);
    // A workbook's own sheets never differ just in letter case.
    let found = names().find(|name| name.to_lowercase() == wanted.to_lowercase());
    found.map(|name| vec![name.clone()]).ok_or_else(|| {
        let (all, hint) =
            (names().map(|name| format!("`{name}`")).join(", "), did_you_mean(wanted, names()));
        Place::file(file).error(format!("there is no sheet `{wanted}` among {all}{hint}"))
    })
}

/// Only filled cells are kept, since one stray cell can stretch a sheet to billions.
fn read_rows<'a>(
    book: &'a mut Xlsx<BufReader<File>>,
    sheet: &str,
    file: &Path,
) -> Result<Vec<Row<'a>>, InputError> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(|error| damaged(file, error))?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell_with_formula().map_err(|error| damaged(file, error))? {
        let (number, column) = (cell.pos.0.saturating_add(1), cell.pos.1 as usize);
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            return Err(Place::line(file, number as usize).error(format!(
                "the formula in column {} has no stored value; open the workbook in a spreadsheet and save it",
                column + 1
            )));
        }
        if is_empty(&cell.value) {
            continue;
        }
        match rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push((column, cell.value)),
            None => rows.push(Row { number, cells: vec![(column, cell.value)] }),
        }
    }
    Ok(rows)
}

/// A cell merged with those below it shows its value in each of their rows, but stores it only in the first.
fn fill_down(rows: &mut [Row], merge: &Dimensions) {
    let (top, column) = (merge.start.0, merge.start.1 as usize);
    let first = rows.partition_point(|row| row.number <= top);
    let mut covered = rows[first..].iter_mut().take_while(|row| row.number - 1 <= merge.end.0);
    let place = |row: &Row| row.cells.binary_search_by_key(&column, |(column, _)| *column);
    let Some(cell) = covered.next().and_then(|row| Some(row.cells[place(row).ok()?].clone()))
    else {
        return;
    };
    for row in covered {
        if let Err(at) = place(row) {
            row.cells.insert(at, cell.clone());
        }
    }
}

fn to_table(rows: &[Row], file: &Path, options: &TextOptions) -> Result<RawTable, InputError> {
    let mut table = RawTable {
        file: file.into(),
        separator: b',',
        mixes_numbers_with_text: true,
        ..RawTable::default()
    };
    let (header, mut body) = split_at_header(rows, &mut table, options)?;
    if let Some(header) = header {
        let repeats = body.extract_if(.., |row| row.cells == header.cells);
        table.notes.extend(
            repeats.map(|row| format!("skipped line {}, which repeats the header", row.number)),
        );
    }
    let positions =
        header.iter().chain(&body).flat_map(|row| &row.cells).map(|(column, _)| *column);
    let width = positions.max().map_or(0, |last| last + 1);
    refuse_too_wide(&Place::file(file), width)?;
    if width * body.len() > MOST_CELLS {
        let cause =
            format!("{} rows by {width} columns pass the limit of {MOST_CELLS} cells", body.len());
        return Err(Place::file(file).error(cause));
    }

    let mut names = vec![String::new(); width];
    for (column, value) in header.iter().flat_map(|row| &row.cells) {
        names[*column] = column_name(&mut table, &spelled(value));
    }
    let mut cells = vec![Vec::new(); width];
    for (index, row) in body.iter().enumerate() {
        row.cells.iter().for_each(|(column, value)| cells[*column].push((index, value)));
    }
    let notes = &mut table.notes;
    let column = |(name, cells): (String, Vec<(usize, &DataRef)>)| {
        let is_word =
            |value: &DataRef| text_of(value).is_some_and(|text| options.is_no_number(text.trim()));
        let ordered = |value: &DataRef| text_of(value).is_none();
        let skip_words = cells.iter().any(|(_, value)| ordered(value))
            && cells.iter().all(|(_, value)| ordered(value) || is_word(value));
        // Among numbers an error stops the reading as any stray word does. Among text it would be a category.
        let is_error =
            |value: &DataRef| matches!(value, DataRef::Error(error) if *error != CellErrorType::NA);
        let skip_errors = !cells.iter().any(|(_, value)| ordered(value));
        if let Some((row, error)) = cells.iter().find(|(_, value)| skip_errors && is_error(value)) {
            let (error, line) = (text_of(error).unwrap_or_default(), body[*row].number);
            notes.push(format!(
                "in `{name}`, read `{error}` on line {line}, and any other error, as a blank"
            ));
        }
        let (mut column, mut source) = (ColumnBuilder::new(name), vec![usize::MAX; body.len()]);
        let kept = cells
            .into_iter()
            .filter(|(_, value)| !(skip_words && is_word(value) || skip_errors && is_error(value)));
        for (index, (row, value)) in kept.enumerate() {
            push(&mut column, value);
            source[row] = index;
        }
        column.finish_as_typed_in().spread_to(source)
    };
    table.columns = names.into_iter().zip(cells).map(column).collect();
    table.lines = body.iter().map(|row| row.number).collect();
    drop_totals(&mut table);
    refuse_row_as_header(&table, options)?;
    name_columns(&mut table)?;
    Ok(table)
}

fn split_at_header<'r, 'a>(
    rows: &'r [Row<'a>],
    table: &mut RawTable,
    options: &TextOptions,
) -> Result<(Option<&'r Row<'a>>, Vec<&'r Row<'a>>), InputError> {
    let as_line = |row: &Row| Line {
        number: row.number as usize,
        breaks: 0,
        cells: row.cells.iter().map(|(column, it)| (*column, spelled(it).trim().into())).collect(),
    };
    let first_lines = || rows.iter().take(title::SAMPLED_LINES).map(as_line).collect_vec();
    let line = match options.header_line {
        Some(0) => return Ok((None, rows.iter().collect())),
        Some(line) => line,
        None => title::header_line(&first_lines(), &table.file)?,
    };
    let above = rows.iter().take_while(|row| (row.number as usize) < line).count();
    let Some((header, body)) = rows[above..].split_first() else {
        return Err(Place::file(&table.file).error("the sheet ends before its header"));
    };
    if above > 0 && options.header_line.is_none() {
        table.notes.push(format!("took line {} as the header, below a title", header.number));
    }
    table.header_line = Some(header.number as usize);
    Ok((Some(header), body.iter().collect()))
}

fn is_empty(value: &DataRef) -> bool {
    *value == DataRef::Empty || text_of(value).is_some_and(|text| text.trim().is_empty())
}

/// What a cell shows, unless it holds a number or a date.
fn text_of<'v>(value: &'v DataRef) -> Option<Cow<'v, str>> {
    match value {
        DataRef::SharedString(text) => Some((*text).into()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            Some(text.into())
        }
        DataRef::Bool(truth) => Some(truth.to_string().into()),
        DataRef::Error(error) => Some(error.to_string().into()),
        DataRef::Int(_) | DataRef::Float(_) | DataRef::DateTime(_) | DataRef::Empty => None,
    }
}

fn spelled(value: &DataRef) -> String {
    let mut column = ColumnBuilder::new("");
    push(&mut column, value);
    column.finish().cell(0).into()
}

fn push(column: &mut ColumnBuilder, value: &DataRef) {
    match value {
        DataRef::Int(whole) => column.push(Cell::Whole((*whole).into())),
        DataRef::Float(number) => column.push(Cell::Number(*number)),
        DataRef::DateTime(moment) => column.push(moment_of(moment)),
        other => column.push(text_of(other).as_deref().map_or(Cell::Blank, Cell::Text)),
    }
}

/// A duration counts in seconds, and a fraction of the first day is a time of day.
fn moment_of(moment: &ExcelDateTime) -> Cell<'static> {
    let seconds = (moment.as_f64() * SECONDS_A_DAY).round();
    if moment.is_duration() {
        return Cell::Number(seconds);
    }
    if (0.0..SECONDS_A_DAY).contains(&seconds) {
        return Cell::Time(seconds);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let [month, day, hour, minute, second] =
        [month, day, hour, minute, second].map(|part| part as i8);
    // Spreadsheets have a 29 February 1900, and nothing that is a date before that year.
    match DateTime::new(year as i16, month, day, hour, minute, second, 0) {
        Ok(moment) if seconds > 0.0 => Cell::Date(since_epoch(moment)),
        _ => Cell::Text("#DATE!"),
    }
}
