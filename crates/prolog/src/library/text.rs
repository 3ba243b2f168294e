//! The primitives under the predicates on atoms and strings; see `atomic.pl`.

use std::borrow::Cow;

use inducta_base::Exhausted;

use super::{Arguments, Outcome};
use crate::machine::{State, Stop};
use crate::memory::{Cell, Heap, View};
use crate::syntax::{Lexer, Token};
use crate::{Value, Writer, atom, parse_term};

impl<'p> Heap<'p> {
    /// The text of an atom, a string or a number.
    fn text(&mut self, cell: Cell) -> Result<Cow<'p, str>, Stop> {
        let text: Cow<'p, str> = match self.view(cell) {
            View::Atomic(Value::Atom(text) | Value::Str(text) | Value::BigInt(text)) => text.into(),
            View::Atomic(Value::Int(int)) => int.to_string().into(),
            View::Atomic(Value::Float(float)) => crate::syntax::float_text(float).into(),
            _ => return Err(self.type_error("atom", cell)),
        };
        self.spend(text.len() / size_of::<Cell>())?;
        Ok(text)
    }

    /// The same, or the text that a list of codes or characters spells.
    fn spelling(&mut self, cell: Cell) -> Result<Cow<'p, str>, Stop> {
        if !matches!(self.view(cell), View::Compound(_)) && cell != Cell::ground(atom::NIL) {
            return self.text(cell);
        }
        let items = self.items(cell)?.into_iter().map(|item| {
            let character = match self.view(item) {
                View::Atomic(Value::Int(code)) => code.try_into().ok().and_then(char::from_u32),
                View::Atomic(Value::Atom(text)) => text.parse().ok(),
                _ => None,
            };
            character.ok_or_else(|| self.type_error("character_code", item))
        });
        items.collect::<Result<String, Stop>>().map(Into::into)
    }

    /// `text` as the `kind` of term that `'$text'/3` names; nothing if it is not a number.
    fn text_as(&mut self, kind: &str, text: &str) -> Result<Option<Cell>, Stop> {
        let cell = match kind {
            "codes" | "chars" => {
                self.spend(text.len())?;
                self.has_room(4 * text.len())?;
                let items = text.chars().map(|c| match kind {
                    "codes" => Ok(Cell::small(u32::from(c).into())),
                    _ => self.new_atomic(Value::Atom(c.encode_utf8(&mut [0; 4]))),
                });
                let items = items.collect::<Result<Vec<Cell>, Exhausted>>()?;
                self.new_list(&items)
            }
            "number" => return Ok(self.number(text)?),
            "term" => return self.read(text).map(Some),
            "upper" => self.new_atomic(Value::Atom(&text.to_uppercase())),
            "lower" => self.new_atomic(Value::Atom(&text.to_lowercase())),
            "string" => self.new_atomic(Value::Str(text)),
            _ => self.new_atomic(Value::Atom(text)),
        };
        Ok(Some(cell?))
    }

    fn number(&mut self, text: &str) -> Result<Option<Cell>, Exhausted> {
        let text = text.strip_prefix('+').filter(|rest| !rest.starts_with('-')).unwrap_or(text);
        let mut lexer = Lexer::new(text, 0);
        lexer.end = usize::from(text.starts_with('-'));
        let token = lexer.byte(0).is_ascii_digit().then(|| lexer.number());
        match token.filter(|_| lexer.rest().is_empty()) {
            Some(Ok(Token::Int(int))) => self.new_atomic(Value::Int(int)).map(Some),
            Some(Ok(Token::Float(float))) => self.new_atomic(Value::Float(float)).map(Some),
            Some(Ok(Token::BigInt(digits))) => self.new_atomic(Value::BigInt(&digits)).map(Some),
            _ => Ok(None),
        }
    }

    fn read(&mut self, text: &str) -> Result<Cell, Stop> {
        self.spend(text.len())?;
        self.has_room(16 * text.len())?;
        self.may_store()?;
        let Ok(read) = parse_term(text, self.terms, crate::Operators::shared_standard()) else {
            return Err(self.error("syntax_error", Some("cannot_read_term"), None));
        };
        let vars: Vec<Cell> = read.names.iter().map(|_| self.new_var()).collect();
        Ok(self.import(&read.term, |var| vars[var as usize]))
    }

    fn written(&mut self, cell: Cell) -> Result<Cow<'p, str>, Stop> {
        let term = self.export(cell, |address| address as u32)?;
        let longest = self.limit.min(self.steps as usize);
        let text = Writer::new(self.terms).abridged(longest).term(&term);
        self.spend(text.len())?;
        if text.len() > longest { Err(Stop::Exhausted) } else { Ok(text.into()) }
    }

    fn unify_text(&mut self, cell: Cell, kind: &str, text: &str) -> Outcome {
        let Some(made) = self.text_as(kind, text)? else { return Ok(false) };
        Ok(self.unify(cell, made)?)
    }
}

/// `'$text'(From-To, In, Out)`. `From` is `atomic`, `spelling` or `term`; for `To`, see `text_as`.
pub(super) fn convert(state: &mut State<'_>, &[kinds, from, to, _]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    if heap.functor(kinds).is_none_or(|functor| functor.arity != 2) {
        return Ok(false);
    }
    let text = match &*heap.text(heap.arg(kinds, 0))? {
        "spelling" => heap.spelling(from)?,
        "term" => heap.written(from)?,
        _ => heap.text(from)?,
    };
    let kind = heap.text(heap.arg(kinds, 1))?;
    heap.unify_text(to, &kind, &text)
}

/// `'$join'(Kind, Parts, Separator, Whole)`.
pub(super) fn join(state: &mut State<'_>, &[kind, parts, separator, whole]: &Arguments) -> Outcome {
    let (heap, mut joined) = (&mut state.heap, String::new());
    for (position, part) in heap.items(parts)?.into_iter().enumerate() {
        if position > 0 {
            joined += &heap.text(separator)?;
        }
        joined += &heap.text(part)?;
        heap.has_room(joined.len())?;
    }
    let kind = heap.text(kind)?;
    heap.unify_text(whole, &kind, &joined)
}

pub(super) fn length(state: &mut State<'_>, &[text, length, ..]: &Arguments) -> Outcome {
    let count = state.heap.text(text)?.chars().count();
    Ok(state.heap.unify(length, Cell::small(count as i64))?)
}

/// `'$slice'(Text, Before, Length, Atom)`, counting characters.
pub(super) fn slice(state: &mut State<'_>, &[text, before, length, part]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    let (before, length) = (heap.integer(before)? as usize, heap.integer(length)? as usize);
    let slice: String = heap.text(text)?.chars().skip(before).take(length).collect();
    heap.unify_text(part, "atom", &slice)
}

/// `'$find'(Text, Part, Starts)`: every place where `Part` starts, overlapping or not.
pub(super) fn find(state: &mut State<'_>, &[text, part, starts, _]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    let (text, part) = (heap.text(text)?, heap.text(part)?);
    heap.spend(text.len().saturating_mul(1 + part.len() / 64))?;
    let offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    let found = (0..).zip(offsets).filter(|&(_, offset)| text[offset..].starts_with(&*part));
    let found: Vec<Cell> = found.map(|(position, _)| Cell::small(position)).collect();
    heap.unify_list(starts, &found)
}
