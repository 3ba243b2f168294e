//! A text as a sequence of sentences, each with its line.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use inducta_base::{InputError, Place};

use super::Operators;
use super::lexer::{Lexer, Token};
use super::parser::{Interner, Parsed, Parser, Stacks};
use super::rows::{Rows, ground_rule};
use crate::{Functor, Ground, Term, Terms, Value, atom};

const CLAUSE_STARTS: &str = " (in the clause that starts on line";

/// A term that a full stop ends: a clause or a directive.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// The term. Its variables are numbered in order of appearance.
    pub term: Term,
    /// The name of each variable, by number; `_` for an anonymous one.
    pub names: Vec<String>,
    /// The line that it starts on, counted from 1.
    pub line: usize,
}

/// A [`Sentence`] before its top is interned.
pub(crate) struct RawSentence {
    pub parsed: Parsed,
    pub names: Vec<String>,
    pub line: usize,
    /// Where it is in the text that has not been freed.
    pub span: Range<usize>,
}

impl RawSentence {
    fn finish(self, mut terms: impl Interner) -> Sentence {
        let term = match self.parsed {
            Parsed::Term(term) => term,
            Parsed::Row(name, args) => terms.add(Value::Compound(name, &args)).into(),
        };
        Sentence { term, names: self.names, line: self.line }
    }
}

/// A place in a text, and its line.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub position: usize,
    pub line: usize,
}

impl Cursor {
    #[inline]
    pub fn moved_to(self, position: usize, text: &str) -> Self {
        let passed = &text.as_bytes()[self.position..position];
        Self { position, line: self.line + memchr::memchr_iter(b'\n', passed).count() }
    }
}

/// Reads sentences one at a time, so that the operators may change between them.
pub struct Reader<'a> {
    text: Cow<'a, str>,
    file: PathBuf,
    cursor: Cursor,
    /// How much of the text has been freed.
    freed: usize,
    span: Range<usize>,
    rows: Rows,
    stacks: Stacks,
}

impl<'a> Reader<'a> {
    /// A reader of `text`, whose errors name `file`. An owned text is freed as it is read.
    pub fn new(text: impl Into<Cow<'a, str>>, file: impl Into<PathBuf>) -> Self {
        let (cursor, (rows, stacks)) = (Cursor { position: 0, line: 1 }, Default::default());
        Self { text: text.into(), file: file.into(), cursor, freed: 0, span: 0..0, rows, stacks }
    }

    /// The next sentence. After a syntax error, the next call resumes past the next full stop.
    pub fn read(&mut self, terms: &Terms, ops: &Operators) -> Option<Result<Sentence, InputError>> {
        Some(self.read_raw(terms, ops)?.map(|raw| raw.finish(terms)))
    }

    /// The same as [`Reader::read`], but quicker and in less memory.
    pub fn read_mut(
        &mut self,
        terms: &mut Terms,
        ops: &Operators,
    ) -> Option<Result<Sentence, InputError>> {
        Some(self.read_raw(&mut *terms, ops)?.map(|raw| raw.finish(terms)))
    }

    /// The head and then the goals of the next sentence, if it is a ground rule with no operators but
    /// its own. Otherwise nothing is read. This saves interning the conjunction.
    pub fn read_ground_rule(&mut self, terms: &mut Terms) -> Option<Vec<Ground>> {
        self.free_what_is_read();
        let mut lexer = Lexer::new(&self.text, self.cursor.position);
        let literals =
            self.rows.is_empty().then(|| ground_rule(&mut lexer, &mut &mut *terms))??;
        let is_goal =
            |&literal: &Ground| terms.functor(literal) != Some(Functor::new(atom::COMMA, 2));
        literals.iter().all(is_goal).then(|| {
            self.cursor = self.cursor.moved_to(lexer.end, &self.text);
            literals
        })
    }

    /// The bytes of the last sentence that was read, from its first token to its full stop.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    #[inline]
    pub(crate) fn read_raw(
        &mut self,
        mut terms: impl Interner,
        ops: &Operators,
    ) -> Option<Result<RawSentence, InputError>> {
        self.free_what_is_read();
        let read = match self.rows.next(&self.text, &mut self.cursor, &mut terms) {
            Some(row) => Ok(row),
            None => self.parse(terms, ops)?,
        };
        if let Ok(RawSentence { span, .. }) = &read {
            self.span = self.freed + span.start..self.freed + span.end;
        }
        Some(read)
    }

    fn parse(
        &mut self,
        terms: impl Interner,
        ops: &Operators,
    ) -> Option<Result<RawSentence, InputError>> {
        let (text, cursor) = (&*self.text, self.cursor);
        let line_at = |position| cursor.moved_to(position, text).line;
        let mut parser =
            Parser::new(Lexer::new(text, cursor.position), terms, ops, &mut self.stacks);
        let first = parser.advance();
        if parser.token == Token::EndOfText {
            return None;
        }
        let (start, line) = (parser.lexer.start, line_at(parser.lexer.start));
        let outcome = match first.and_then(|_| parser.sentence()) {
            Ok(parsed) => {
                Ok(RawSentence { parsed, names: parser.names, line, span: start..parser.lexer.end })
            }
            Err(cause) => {
                let at_end = parser.token == Token::EndOfText;
                let at = if at_end { line } else { line_at(parser.lexer.start) };
                let start = format!("{CLAUSE_STARTS} {line})");
                let start = if at == line { "" } else { &start };
                while !matches!(parser.token, Token::FullStop | Token::EndOfText) {
                    _ = parser.advance();
                }
                Err(Place::line(&self.file, at).error(format!("syntax error: {cause}{start}")))
            }
        };
        self.cursor = cursor.moved_to(parser.lexer.end, text);
        Some(outcome)
    }

    /// Keeps a large file and the facts read from it from both being whole in memory.
    #[inline]
    fn free_what_is_read(&mut self) {
        if let Cow::Owned(text) = &mut self.text
            && self.cursor.position > (text.len() / 4).max(1 << 20)
            && self.rows.is_empty()
        {
            self.freed += self.cursor.position;
            text.drain(..std::mem::take(&mut self.cursor.position));
            text.shrink_to_fit();
        }
    }
}

/// The one term in `text`, with or without a full stop. An error has no place.
pub fn parse_term(text: &str, terms: &Terms, ops: &Operators) -> Result<Sentence, InputError> {
    let unplaced = |error: InputError| {
        Place::default().error(error.cause.split(CLAUSE_STARTS).next().unwrap_or_default())
    };
    let mut reader = Reader::new(format!("{text}\n."), "");
    let sentence = reader.read(terms, ops).expect("there is a full stop").map_err(unplaced)?;
    let mut rest = Lexer::new(&reader.text, reader.cursor.position);
    match rest.next() {
        Ok(Token::FullStop | Token::EndOfText)
            if rest.rest().is_empty() && reader.rows.is_empty() =>
        {
            Ok(sentence)
        }
        _ => Err(Place::default().error("syntax error: there is more after the full stop")),
    }
}
