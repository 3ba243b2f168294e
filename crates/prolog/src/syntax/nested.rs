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

/// Compound terms that have been lexed, and have no ids yet.
#[derive(Default)]
pub(super) struct Nested<'a> {
    /// The name and then the arguments of each.
    parts: Vec<Part<'a>>,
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
        match token(lexer)? {
            Token::Punct(b'[') => self.list(lexer, depth),
            other => match constant(other)? {
                name @ Value::Atom(_) if lexer.byte(0) == b'(' => self.compound(lexer, name, depth),
                value => Some(Part::Constant(value)),
            },
        }
    }

    fn compound(
        &mut self,
        lexer: &mut Lexer<'a>,
        name: Value<'a>,
        depth: usize,
    ) -> Option<Part<'a>> {
        let mut parts = smallvec![Part::Constant(name)];
        lexer.punctuation();
        self.items(lexer, b')', depth, &mut parts)?;
        self.add(&parts)
    }

    fn list(&mut self, lexer: &mut Lexer<'a>, depth: usize) -> Option<Part<'a>> {
        let [nil, cons] = ["[]", "[|]"].map(|name| Part::Constant(Value::Atom(name)));
        let mut items = SmallVec::new();
        match lexer.byte(0) {
            b']' => _ = lexer.punctuation(),
            _ => self.items(lexer, b']', depth, &mut items)?,
        }
        items.into_iter().try_rfold(nil, |tail, item| self.add(&[cons, item, tail]))
    }

    /// Adds to `items` the terms up to `close`.
    #[inline]
    fn items(
        &mut self,
        lexer: &mut Lexer<'a>,
        close: u8,
        depth: usize,
        items: &mut SmallVec<[Part<'a>; 8]>,
    ) -> Option<()> {
        while depth < MAX_HEIGHT && items.len() <= MAX_HEIGHT {
            items.push(self.term(lexer, depth + 1)?);
            match lexer.punctuation()? {
                b',' => {}
                mark => return (mark == close).then_some(()),
            }
        }
        None
    }

    #[inline]
    fn add(&mut self, parts: &[Part<'a>]) -> Option<Part<'a>> {
        let height = |part: &Part<'_>| match *part {
            Part::Constant(_) => 1,
            Part::Compound(number) => 1 + self.compounds[number].1,
        };
        let height = parts.iter().map(height).max().filter(|&height| height <= MAX_HEIGHT)?;
        self.compounds.push((self.parts.len()..self.parts.len() + parts.len(), height));
        self.parts.extend_from_slice(parts);
        Some(Part::Compound(self.compounds.len() - 1))
    }

    /// The id of each compound term.
    pub fn intern(&self, terms: &mut impl Interner) -> Vec<Ground> {
        let as_value = |part: &Part<'a>| match *part {
            Part::Constant(value) => value,
            Part::Compound(_) => PLACEHOLDER,
        };
        let (mut parts, mut ids) = (Vec::new(), vec![atom::NIL; self.compounds.len()]);
        terms.add_all(&self.parts.iter().map(as_value).collect::<Vec<_>>(), &mut parts);
        for height in 1..=self.compounds.iter().map(|own| own.1).max().unwrap_or(0) {
            let level = || self.compounds.iter().enumerate().filter(|(_, own)| own.1 == height);
            for place in level().flat_map(|(_, own)| own.0.clone()) {
                if let Part::Compound(number) = self.parts[place] {
                    parts[place] = ids[number];
                }
            }
            let value =
                |Range { start, end }| Value::Compound(parts[start], &parts[start + 1..end]);
            let values: Vec<Value<'_>> = level().map(|(_, own)| value(own.0.clone())).collect();
            let mut found = Vec::with_capacity(values.len());
            terms.add_all(&values, &mut found);
            level().zip(found).for_each(|((number, _), id)| ids[number] = id);
        }
        ids
    }
}

/// Stands among the constants for a compound term. Every store has it.
pub(super) const PLACEHOLDER: Value<'static> = Value::Atom("[]");

/// The next token, with a negative number as one.
#[inline(always)]
pub(super) fn token<'a>(lexer: &mut Lexer<'a>) -> Option<Token<'a>> {
    match lexer.next().ok()? {
        Token::Name("-") if lexer.byte(0).is_ascii_digit() => lexer.number().ok(),
        token => Some(token),
    }
}

#[inline(always)]
pub(super) fn constant(token: Token<'_>) -> Option<Value<'_>> {
    match token {
        Token::Name(name) | Token::Quoted('\'', Cow::Borrowed(name)) => Some(Value::Atom(name)),
        Token::Int(int) => Some(Value::Int(int)),
        Token::Float(float) => Some(Value::Float(float)),
        _ => None,
    }
}
