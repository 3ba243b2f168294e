//! The short way to read the bulk of any large file: facts whose arguments are plain constants.
//!
//! Such a fact needs no operators and no stack, so a run of them can be lexed ahead. Their
//! constants are then looked up together, which lets the waits for memory overlap.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::parser::{Interner, Parsed};
use super::reader::{Cursor, RawSentence};
use crate::{Ground, Value};

/// About how many constants are looked up together.
const BATCH: usize = 256;

/// Facts that have been read and not yet handed out.
#[derive(Default)]
pub(super) struct Rows {
    ids: Vec<Ground>,
    /// Where each fact's name and arguments are in `ids`, where its text is, and its line.
    facts: VecDeque<(Range<usize>, Range<usize>, usize)>,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    /// The next sentence, if it is such a fact.
    #[inline]
    pub fn next(
        &mut self,
        text: &str,
        cursor: &mut Cursor,
        terms: &mut impl Interner,
    ) -> Option<RawSentence> {
        if self.is_empty() {
            self.read_batch(text, cursor, terms);
        }
        let (range, span, line) = self.facts.pop_front()?;
        let (&name, args) = self.ids[range].split_first()?;
        Some(RawSentence { parsed: Parsed::Row(name, args.into()), names: Vec::new(), line, span })
    }

    fn read_batch(&mut self, text: &str, cursor: &mut Cursor, terms: &mut impl Interner) {
        let (mut lexer, mut values) =
            (Lexer::new(text, cursor.position), Vec::with_capacity(2 * BATCH));
        let (mut count, mut end) = (0, cursor.position);
        while count < BATCH
            && let Some(start) = flat_fact(&mut lexer, &mut values)
        {
            *cursor = cursor.moved_to(start, text);
            self.facts.push_back((count..values.len(), start..lexer.end, cursor.line));
            (count, end) = (values.len(), lexer.end);
        }
        *cursor = cursor.moved_to(end, text);
        self.ids.clear();
        terms.add_all(&values[..count], &mut self.ids);
    }
}

/// Adds the name and the arguments of the next fact to `values`, and says where it starts.
#[inline]
fn flat_fact<'a>(lexer: &mut Lexer<'a>, values: &mut Vec<Value<'a>>) -> Option<usize> {
    values.push(constant(lexer).filter(|name| matches!(name, Value::Atom(_)))?);
    let start = lexer.start;
    let mut mark = lexer.punctuation().filter(|&mark| mark == b'(')?;
    while mark != b')' {
        values.push(constant(lexer)?);
        mark = lexer.punctuation().filter(|mark| matches!(mark, b',' | b')'))?;
    }
    matches!(lexer.next(), Ok(Token::FullStop)).then_some(start)
}

#[inline(always)]
fn constant<'a>(lexer: &mut Lexer<'a>) -> Option<Value<'a>> {
    let mut token = lexer.next();
    if matches!(token, Ok(Token::Name("-"))) && lexer.byte(0).is_ascii_digit() {
        token = lexer.number();
    }
    match token {
        Ok(Token::Name(name) | Token::Quoted('\'', Cow::Borrowed(name))) => Some(Value::Atom(name)),
        Ok(Token::Int(int)) => Some(Value::Int(int)),
        Ok(Token::Float(float)) => Some(Value::Float(float)),
        _ => None,
    }
}
