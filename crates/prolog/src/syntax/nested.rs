//! Ground compound terms and lists, for the short way of reading.
//!
//! A term's id needs those of its arguments, so the terms of a batch are looked up a level at a time,
//! from the leaves. Anything with an operator or a variable is left to the parser.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::lexer::{Lexer, Token};
use super::parser::Interner;
use crate::{Ground, Value, atom};

/// Each level is a pass over the batch, so a deeper term or a longer list is left to the parser.
const MAX_HEIGHT: usize = 16;

/// An argument: a constant, or one of the batch's compound terms, by number.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Constant(Value<'a>),
    Compound(usize),
}

/// A part of a compound term: by its number in the batch, or by its id.
#[derive(Clone, Copy)]
enum Link {
    Constant(u32),
    Compound(u32),
    Known(Ground),
}

/// Compound terms that have been lexed, and have no ids yet.
#[derive(Default)]
pub(super) struct Nested<'a> {
    constants: Vec<Value<'a>>,
    /// The name and then the arguments of each compound term.
    parts: Vec<Link>,
    /// Where each is in `parts`, and its height.
    compounds: Vec<(Range<usize>, usize)>,
}

impl<'a> Nested<'a> {
    /// The names and arguments so far.
    pub fn size(&self) -> usize {
        self.parts.len()
    }

    /// The next term, if it is plain and ground.
    #[inline(always)]
    pub fn term(&mut self, lexer: &mut Lexer<'a>, depth: usize) -> Option<Part<'a>> {
        match constant(lexer) {
            Some(value) if lexer.byte(0) != b'(' => Some(Part::Constant(value)),
            first => self.rest_of_term(first, lexer, depth),
        }
    }

    /// The compound term or the list that starts with the last token, whose [`constant`] is `first`.
    #[inline(never)]
    pub fn rest_of_term(
        &mut self,
        first: Option<Value<'a>>,
        lexer: &mut Lexer<'a>,
        depth: usize,
    ) -> Option<Part<'a>> {
        match first {
            Some(name @ Value::Atom(_)) => self.compound(lexer, name, depth),
            None if lexer.lexeme() == "[" => self.list(lexer, depth),
            _ => None,
        }
    }

    fn compound(
        &mut self,
        lexer: &mut Lexer<'a>,
        name: Value<'a>,
        depth: usize,
    ) -> Option<Part<'a>> {
        let mut parts = smallvec![self.link(Part::Constant(name))];
        lexer.punctuation();
        self.items(lexer, b')', depth, &mut parts)?;
        self.add(&parts).map(Part::Compound)
    }

    fn list(&mut self, lexer: &mut Lexer<'a>, depth: usize) -> Option<Part<'a>> {
        let mut items = SmallVec::new();
        match lexer.byte(0) {
            b']' => _ = lexer.punctuation(),
            _ => self.items(lexer, b']', depth, &mut items)?,
        }
        let mut list = None;
        for item in items.into_iter().rev() {
            let tail = list.map_or(Link::Known(atom::NIL), |tail| Link::Compound(tail as u32));
            list = Some(self.add(&[Link::Known(atom::CONS), item, tail])?);
        }
        Some(list.map_or(Part::Constant(Value::Atom("[]")), Part::Compound))
    }

    #[inline]
    fn link(&mut self, part: Part<'a>) -> Link {
        match part {
            Part::Constant(value) => {
                self.constants.push(value);
                Link::Constant(self.constants.len() as u32 - 1)
            }
            Part::Compound(number) => Link::Compound(number as u32),
        }
    }

    /// Adds to `items` the terms up to `close`.
    #[inline]
    fn items(
        &mut self,
        lexer: &mut Lexer<'a>,
        close: u8,
        depth: usize,
        items: &mut SmallVec<[Link; 8]>,
    ) -> Option<()> {
        while depth < MAX_HEIGHT && items.len() <= MAX_HEIGHT {
            let item = self.term(lexer, depth + 1)?;
            items.push(self.link(item));
            match lexer.punctuation()? {
                b',' => {}
                mark => return (mark == close).then_some(()),
            }
        }
        None
    }

    #[inline]
    fn add(&mut self, parts: &[Link]) -> Option<usize> {
        let height = |part: &Link| match *part {
            Link::Compound(number) => 1 + self.compounds[number as usize].1,
            _ => 1,
        };
        let height = parts.iter().map(height).max().filter(|&height| height <= MAX_HEIGHT)?;
        self.compounds.push((self.parts.len()..self.parts.len() + parts.len(), height));
        self.parts.extend_from_slice(parts);
        Some(self.compounds.len() - 1)
    }

    /// The id of each compound term.
    pub fn intern(&self, terms: &mut impl Interner) -> Vec<Ground> {
        let (mut constants, mut found) = (Vec::new(), Vec::new());
        terms.add_all(&self.constants, &mut constants);
        let mut parts = vec![atom::NIL; self.parts.len()];
        let mut ids = vec![atom::NIL; self.compounds.len()];
        for height in 1..=self.compounds.iter().map(|own| own.1).max().unwrap_or(0) {
            let level = || self.compounds.iter().enumerate().filter(|(_, own)| own.1 == height);
            level().flat_map(|(_, own)| own.0.clone()).for_each(|place| {
                parts[place] = match self.parts[place] {
                    Link::Constant(number) => constants[number as usize],
                    Link::Compound(number) => ids[number as usize],
                    Link::Known(id) => id,
                };
            });
            let value =
                |Range { start, end }| Value::Compound(parts[start], &parts[start + 1..end]);
            let mut values = Vec::with_capacity(self.compounds.len());
            values.extend(level().map(|(_, own)| value(own.0.clone())));
            terms.add_all(&values, &mut found);
            level().zip(found.drain(..)).for_each(|((number, _), id)| ids[number] = id);
        }
        ids
    }
}

/// Stands among the constants for a compound term. Every store has it.
pub(super) const PLACEHOLDER: Value<'static> = Value::Atom("[]");

/// Reads the next token, with a negative number as one, and gives its value if it is a constant.
#[inline(always)]
pub(super) fn constant<'a>(lexer: &mut Lexer<'a>) -> Option<Value<'a>> {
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
