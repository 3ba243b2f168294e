//! One attribute of an ARFF file: its declaration, and its values as they come.

use indexmap::IndexSet;
use itertools::Itertools;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use rustc_hash::FxBuildHasher;

use super::tokens::{Token, Tokens};
use crate::dates::since_epoch;
use crate::{Cell, ColumnBuilder, RawColumn};

const USUAL_DATES: &str = "yyyy-MM-dd'T'HH:mm:ss";

pub struct Attribute {
    name: String,
    kind: Type,
    column: ColumnBuilder,
}

enum Type {
    Numeric,
    Nominal(IndexSet<String, FxBuildHasher>),
    Text,
    /// With the pattern that the file gives, and the same for `strptime`.
    Date {
        pattern: String,
        format: String,
    },
}

impl Attribute {
    /// Reads what follows `@attribute`.
    pub fn read(mut tokens: Tokens) -> Result<Self, String> {
        let Token::Word(name) = tokens.next()? else {
            return Err("this attribute has no name".into());
        };
        let kind = match &*tokens.next()?.to_string().to_lowercase() {
            "numeric" | "real" | "integer" => Type::Numeric,
            "string" => Type::Text,
            "{" => Type::Nominal(nominal_values(&mut tokens)?),
            "date" => {
                let pattern = match tokens.next()? {
                    Token::Word(pattern) => pattern.into(),
                    _ => USUAL_DATES.to_owned(),
                };
                Type::Date { format: strptime_format(&pattern)?, pattern }
            }
            "relational" => {
                return Err(format!(
                    "`{name}` holds a table in each row, which is not read; write the data as a database or a task"
                ));
            }
            other => {
                return Err(format!(
                    "the type of `{name}` must be numeric, string, date or a list in braces, not `{other}`"
                ));
            }
        };
        Ok(Self { column: ColumnBuilder::new(&*name), name: name.into(), kind })
    }

    /// Adds a value, or a blank.
    pub fn push(&mut self, value: Option<&str>) -> Result<(), String> {
        let Some(text) = value else {
            self.column.push(Cell::Blank);
            return Ok(());
        };
        let cell = match &self.kind {
            Type::Numeric => {
                fast_float2::parse(text).map(Cell::Number).map_err(|_| "a number".into())
            }
            Type::Nominal(values) if !values.contains(text) => {
                Err("one of its declared values".into())
            }
            Type::Nominal(_) | Type::Text => Ok(Cell::Text(text)),
            Type::Date { pattern, format } => {
                moment(text, format).ok_or_else(|| format!("a date written {pattern}"))
            }
        };
        let cell = cell.map_err(|wanted: String| {
            format!("`{text}` in column `{}` is not {wanted}", self.name)
        })?;
        self.column.push(cell);
        Ok(())
    }

    /// Adds what a sparse row means by leaving the attribute out: zero, or the first declared value.
    pub fn push_omitted(&mut self) -> Result<(), String> {
        self.column.push(match &self.kind {
            Type::Numeric => Cell::Number(0.0),
            Type::Date { .. } => Cell::Date(0.0),
            Type::Nominal(values) => values.first().map_or(Cell::Blank, |first| Cell::Text(first)),
            Type::Text => {
                return Err(format!(
                    "a sparse row cannot leave out `{}`, which is a string",
                    self.name
                ));
            }
        });
        Ok(())
    }

    pub fn finish(self) -> RawColumn {
        let column = self.column.finish();
        if matches!(self.kind, Type::Nominal(_)) { column.into_categories() } else { column }
    }
}

fn nominal_values(tokens: &mut Tokens) -> Result<IndexSet<String, FxBuildHasher>, String> {
    let mut values = IndexSet::default();
    loop {
        match tokens.next()? {
            Token::Close => return Ok(values),
            Token::End | Token::Open => {
                return Err("this list of values has no closing brace".into());
            }
            value => values.insert(value.to_string()),
        };
    }
}

/// Translates a pattern of Java's `SimpleDateFormat`.
fn strptime_format(pattern: &str) -> Result<String, String> {
    let mut format = String::new();
    for (index, part) in pattern.split('\'').enumerate() {
        let quoted = index % 2 == 1;
        for (count, letter) in part.chars().dedup_with_count() {
            if quoted || !letter.is_ascii_alphabetic() {
                format += &letter.to_string().replace('%', "%%").repeat(count);
                continue;
            }
            format += match (letter, count) {
                ('y', 2) => "%y",
                ('y', _) => "%Y",
                ('M', ..=2) => "%m",
                ('M', 3) => "%b",
                ('M', _) => "%B",
                ('d', _) => "%d",
                ('E', ..=3) => "%a",
                ('E', _) => "%A",
                ('H', _) => "%H",
                ('h', _) => "%I",
                ('a', _) => "%p",
                ('m', _) => "%M",
                ('s', _) => "%S",
                ('S', _) => "%f",
                ('Z', _) | ('X', 2) => "%z",
                ('X', 3) => "%:z",
                _ => {
                    return Err(format!(
                        "the letter `{letter}` of the date pattern `{pattern}` is not read"
                    ));
                }
            };
        }
    }
    Ok(format)
}

/// As in Java, whatever the pattern leaves out is that of midnight on 1 January 1970.
fn moment(text: &str, format: &str) -> Option<Cell<'static>> {
    let fields = BrokenDownTime::parse(format, text).ok()?;
    let time = fields.to_time().unwrap_or(Time::midnight());
    let (year, month, day) = (fields.year(), fields.month(), fields.day());
    if (year, month, day) == (None, None, None) {
        return Some(Cell::Time(time.duration_since(Time::midnight()).as_secs_f64()));
    }
    let date = Date::new(year.unwrap_or(1970), month.unwrap_or(1), day.unwrap_or(1)).ok()?;
    let offset = fields.offset().map_or(0, |offset| offset.seconds());
    Some(Cell::Date(since_epoch(date.to_datetime(time)) - f64::from(offset)))
}
