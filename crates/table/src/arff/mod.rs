//! The reader for Weka's ARFF files: dense or sparse rows, with or without weights.

mod attribute;
mod tokens;

use std::path::Path;

use inducta_base::{InputError, Place, decode, lines, read_bytes};

use self::attribute::Attribute;
use self::tokens::{Token, Tokens};
use crate::header::refuse_too_wide;
use crate::raw::MOST_CELLS;
use crate::{RawColumn, RawTable, TextOptions};

/// What the column of the rows' own weights is called.
const WEIGHTS: &str = "{weight}";

/// Reads an ARFF file.
pub fn read_arff(file: &Path, options: &TextOptions) -> Result<RawTable, InputError> {
    let bytes = read_bytes(file)?;
    let text = decode(&bytes, options.chosen_encoding()?, file).map_err(|error| {
        error.place.error(format!("{}: give the file's encoding with --encoding", error.cause))
    })?;
    let mut lines = (1..).zip(lines(&text));
    let mut attributes = read_header(&mut lines, file)?;
    let (mut numbers, mut weights) = (Vec::new(), Vec::new());
    for (number, line) in lines {
        let here = |cause| Place::line(file, number).error(cause);
        if let Some(weight) = read_row(Tokens::new(line), &mut attributes).map_err(here)? {
            numbers.push(number as u32);
            weights.push(weight);
        }
        // Sparse rows take far more room here than in the file.
        if numbers.len() * attributes.len() > MOST_CELLS.max(text.len()) {
            return Err(here(format!("the rows so far pass the limit of {MOST_CELLS} cells")));
        }
    }
    let mut columns: Vec<RawColumn> = attributes.into_iter().map(Attribute::finish).collect();
    let weighted = weights.iter().any(|&weight| weight != 1.0).then_some(columns.len());
    columns.extend(weighted.map(|_| RawColumn::numbers(WEIGHTS, weights)));
    let table = RawTable::of_columns(file.into(), columns, numbers.len())?;
    Ok(RawTable { lines: numbers, lineless: false, weights: weighted, ..table })
}

fn read_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    file: &Path,
) -> Result<Vec<Attribute>, InputError> {
    let mut attributes = Vec::new();
    for (number, line) in lines {
        let (place, mut tokens) = (Place::line(file, number), Tokens::new(line));
        let keyword = match tokens.next().map_err(|cause| place.error(cause))? {
            Token::End => continue,
            token => token.to_string(),
        };
        match &*keyword.to_lowercase() {
            "@relation" => {}
            "@attribute" => {
                attributes.push(Attribute::read(tokens).map_err(|cause| place.error(cause))?)
            }
            "@data" if attributes.is_empty() => {
                return Err(place.error("no @attribute comes before @data"));
            }
            "@data" => return Ok(attributes),
            _ => {
                return Err(place
                    .error(format!("expected @relation, @attribute or @data, not `{keyword}`")));
            }
        }
        refuse_too_wide(&place, attributes.len())?;
    }
    Err(Place::file(file).error("the file ends before its @data line"))
}

/// Adds the line's row, if it has one, and gives its weight.
fn read_row(mut tokens: Tokens, attributes: &mut [Attribute]) -> Result<Option<f64>, String> {
    match tokens.next()? {
        Token::End => return Ok(None),
        Token::Open => read_sparse(&mut tokens, attributes)?,
        first => read_dense(first, &mut tokens, attributes)?,
    }
    let weight = match tokens.next()? {
        Token::End => return Ok(Some(1.0)),
        Token::Open => tokens.next()?.to_string(),
        _ => {
            return Err(format!(
                "this row has more values than the {} attributes",
                attributes.len()
            ));
        }
    };
    match (weight.parse(), tokens.next()?, tokens.next()?) {
        (Ok(weight), Token::Close, Token::End) => Ok(Some(weight)),
        _ => {
            Err("a row's weight is one number in braces, such as {2}, at the end of its line"
                .into())
        }
    }
}

fn read_dense<'a>(
    first: Token<'a>,
    tokens: &mut Tokens<'a>,
    attributes: &mut [Attribute],
) -> Result<(), String> {
    let (wanted, mut first) = (attributes.len(), Some(first));
    for (read, attribute) in attributes.iter_mut().enumerate() {
        match first.take().map_or_else(|| tokens.next(), Ok)? {
            Token::Word(word) => attribute.push(Some(&word))?,
            Token::Missing => attribute.push(None)?,
            _ => {
                return Err(format!(
                    "this row has {read} values, but there are {wanted} attributes; a blank is written ?"
                ));
            }
        }
    }
    Ok(())
}

/// Pairs of an attribute's number, from 0 and ascending, and its value.
fn read_sparse(tokens: &mut Tokens, attributes: &mut [Attribute]) -> Result<(), String> {
    let mut next = 0;
    loop {
        let index = match tokens.next()? {
            Token::Close => {
                return attributes[next..].iter_mut().try_for_each(Attribute::push_omitted);
            }
            Token::End => return Err("this sparse row has no closing brace".into()),
            token => token.to_string(),
        };
        let Some(index) =
            index.parse().ok().filter(|index| (next..attributes.len()).contains(index))
        else {
            return Err(format!(
                "`{index}` is not the number of a later attribute, counting from 0 to {}",
                attributes.len() - 1
            ));
        };
        attributes[next..index].iter_mut().try_for_each(Attribute::push_omitted)?;
        match tokens.next()? {
            Token::Word(word) => attributes[index].push(Some(&word))?,
            Token::Missing => attributes[index].push(None)?,
            _ => return Err(format!("attribute {index} has no value in this sparse row")),
        }
        next = index + 1;
    }
}
