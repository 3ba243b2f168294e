//! The short way to read the bulk of any large file: ground facts with no operators.
//!
//! Such a fact needs no parser, so a run of them can be lexed ahead. Their
//! constants are then looked up together, which lets the waits for memory overlap.

use std::collections::VecDeque;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::nested::{Nested, PLACEHOLDER, Part, constant};
use super::parser::{Interner, MAX_PARTS, Parsed};
use super::reader::{Cursor, RawSentence};
use crate::{Ground, Value};

/// About how many constants are looked up together.
const BATCH: usize = 256;
/// The same for the parts of compound terms, which are spread over several levels.
const NESTED_BATCH: usize = 4 * BATCH;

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
        let mut lexer = Lexer::new(text, cursor.position);
        let mut batch = Batch { values: Vec::with_capacity(2 * BATCH), ..Batch::default() };
        let (mut count, mut end) = (0, cursor.position);
        while count < BATCH
            && batch.nested.size() < NESTED_BATCH
            && let Some(start) = batch.fact(&mut lexer)
        {
            *cursor = cursor.moved_to(start, text);
            self.facts.push_back((count..batch.values.len(), start..lexer.end, cursor.line));
            (count, end) = (batch.values.len(), lexer.end);
        }
        *cursor = cursor.moved_to(end, text);
        self.ids.clear();
        terms.add_all(&batch.values[..count], &mut self.ids);
        batch.holes.retain(|hole| hole.0 < count);
        if !batch.holes.is_empty() {
            let compounds = batch.nested.intern(terms);
            batch.holes.into_iter().for_each(|(place, own)| self.ids[place] = compounds[own]);
        }
    }
}

/// Facts that have been lexed.
#[derive(Default)]
struct Batch<'a> {
    /// The name and the arguments of each.
    values: Vec<Value<'a>>,
    /// The places in `values` that stand for compound terms, with their numbers in `nested`.
    holes: Vec<(usize, usize)>,
    nested: Nested<'a>,
}

impl<'a> Batch<'a> {
    /// Adds the next fact, and says where it starts.
    #[inline]
    fn fact(&mut self, lexer: &mut Lexer<'a>) -> Option<usize> {
        self.values.push(constant(lexer).filter(|name| matches!(name, Value::Atom(_)))?);
        let start = lexer.start;
        let mut mark = lexer.punctuation().filter(|&mark| mark == b'(')?;
        while mark != b')' {
            match constant(lexer) {
                Some(value) if lexer.byte(0) != b'(' => self.values.push(value),
                first => self.nested_argument(first, lexer)?,
            }
            let fits = self.values.len() <= MAX_PARTS;
            mark = lexer.punctuation().filter(|mark| fits && matches!(mark, b',' | b')'))?;
        }
        matches!(lexer.next(), Ok(Token::FullStop)).then_some(start)
    }

    #[inline(never)]
    fn nested_argument(&mut self, first: Option<Value<'a>>, lexer: &mut Lexer<'a>) -> Option<()> {
        let value = match self.nested.rest_of_term(first, lexer, 0)? {
            Part::Constant(value) => value,
            Part::Compound(number) => {
                self.holes.push((self.values.len(), number));
                PLACEHOLDER
            }
        };
        self.values.push(value);
        (self.values.len() + self.nested.size() <= MAX_PARTS).then_some(())
    }
}

/// The head and then the goals of the next sentence, if it is a rule of plain ground compound terms.
pub(super) fn ground_rule(lexer: &mut Lexer<'_>, terms: &mut impl Interner) -> Option<Vec<Ground>> {
    let (mut literals, mut numbers, mut nested) = (Vec::new(), Vec::new(), Nested::default());
    let mut size = 0;
    loop {
        let Part::Compound(number) = nested.term(lexer, 0)? else { return None };
        numbers.push(number);
        let is_head = literals.len() + numbers.len() == 1;
        let is_last = match lexer.next().ok()? {
            Token::Name(":-") if is_head => false,
            Token::Punct(b',') if !is_head => false,
            Token::FullStop if !is_head => true,
            _ => return None,
        };
        if is_last || nested.size() >= NESTED_BATCH {
            size = Some(size + nested.size()).filter(|&size| size <= MAX_PARTS)?;
            let ids = std::mem::take(&mut nested).intern(terms);
            literals.extend(numbers.drain(..).map(|number| ids[number]));
        }
        if is_last {
            return Some(literals);
        }
    }
}
