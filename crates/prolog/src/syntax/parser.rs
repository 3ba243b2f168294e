//! Tokens into a term, by operator precedence.
//!
//! What a recursive parser would keep on the call stack is kept in `frames`, so a body of any
//! length reads in constant stack. Ground parts are interned as soon as they are complete.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lexer::{Cause, Lexer, Token};
use super::operators::{DoubleQuotes, Operator, Operators};
use crate::{Ground, Term, Terms, Value, atom};

/// How deeply terms may nest. The length of a list, or of a chain such as `a, b, c`, is not depth.
pub const MAX_NESTING: usize = 2_000;

/// How many names, numbers, variables and opening brackets one clause may have.
pub(super) const MAX_PARTS: usize = 2_000_000;

/// Shared or exclusive access to the term store.
pub(crate) trait Interner {
    fn add(&mut self, value: Value<'_>) -> Ground;

    fn add_all(&mut self, values: &[Value<'_>], ids: &mut Vec<Ground>) {
        ids.extend(values.iter().map(|&value| self.add(value)));
    }
}

impl Interner for &Terms {
    #[inline]
    fn add(&mut self, value: Value<'_>) -> Ground {
        self.intern(value)
    }
}

impl Interner for &mut Terms {
    #[inline]
    fn add(&mut self, value: Value<'_>) -> Ground {
        self.intern_mut(value)
    }

    fn add_all(&mut self, values: &[Value<'_>], ids: &mut Vec<Ground>) {
        self.intern_all(values, ids);
    }
}

/// A whole sentence.
pub(crate) enum Parsed {
    Term(Term),
    /// A ground `name(args)`, not interned: a fact becomes a row, and needs no id of its own.
    Row(Ground, SmallVec<[Ground; 8]>),
}

/// What the term being read is a part of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Sentence,
    /// The last operand of an operator with this name, priority and arity.
    Operator(Ground, u16, usize),
    Parentheses,
    Braces,
    /// The arguments of this name, which start at this height of the operand stack.
    Arguments(Ground, usize),
    List(usize),
    ListTail(usize),
}

#[derive(Clone, Copy)]
struct Frame {
    within: Within,
    /// The highest priority that the term may have.
    max: u16,
    /// Whether a comma ends the term, as it does among arguments.
    comma_separates: bool,
}

/// What the parser has just done. It fills a word, since the processor stalls on reading a word of
/// which it has just written a part, and this is read for every token.
#[repr(usize)]
enum State {
    NeedsOperand,
    HasOperand,
    Done,
}

/// Buffers that outlive one sentence.
#[derive(Default)]
pub(crate) struct Stacks {
    frames: Vec<Frame>,
    operands: Vec<Term>,
    depths: Vec<usize>,
}

pub(crate) struct Parser<'a, I> {
    pub lexer: Lexer<'a>,
    /// The next token, not yet used.
    pub token: Token<'a>,
    pub names: Vec<String>,
    numbers: FxHashMap<&'a str, u32>,
    terms: I,
    operators: &'a Operators,
    stacks: &'a mut Stacks,
    frame: Frame,
    /// The priority of the operand just read.
    priority: u16,
    parts: usize,
}

impl<'a, I: Interner> Parser<'a, I> {
    pub fn new(lexer: Lexer<'a>, terms: I, ops: &'a Operators, stacks: &'a mut Stacks) -> Self {
        stacks.frames.clear();
        stacks.operands.clear();
        stacks.depths.clear();
        let frame = Frame { within: Within::Sentence, max: 1200, comma_separates: false };
        let (names, numbers) = Default::default();
        Self {
            lexer,
            token: Token::Int(0),
            names,
            numbers,
            terms,
            operators: ops,
            stacks,
            frame,
            priority: 0,
            parts: 0,
        }
    }

    /// Moves to the next token, and returns the one that it leaves.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<Token<'a>, Cause> {
        if let Some(mark) = self.lexer.punctuation() {
            return Ok(std::mem::replace(&mut self.token, Token::Punct(mark)));
        }
        let next = self.lexer.next()?;
        Ok(std::mem::replace(&mut self.token, next))
    }

    /// Reads from the current token up to the full stop.
    pub fn sentence(&mut self) -> Result<Parsed, Cause> {
        let mut state = State::NeedsOperand;
        loop {
            state = match state {
                State::NeedsOperand => self.count(1).and_then(|()| self.operand())?,
                State::HasOperand => self.after_operand()?,
                State::Done => return Ok(self.whole()),
            };
        }
    }

    #[inline]
    fn count(&mut self, parts: usize) -> Result<(), Cause> {
        self.parts += parts;
        if self.parts > MAX_PARTS {
            return Err(format!("a clause may have at most {MAX_PARTS} parts").into());
        }
        Ok(())
    }

    fn whole(&mut self) -> Parsed {
        let operands = &mut self.stacks.operands;
        match self.frame.within {
            Within::Arguments(name, _) => {
                Parsed::Row(name, operands.iter().filter_map(Term::ground).collect())
            }
            _ => Parsed::Term(operands.swap_remove(0)),
        }
    }

    fn operand(&mut self) -> Result<State, Cause> {
        if self.token == Token::Name("-") && self.lexer.byte(0).is_ascii_digit() {
            self.token = self.lexer.number()?;
        }
        if !self.starts_term() {
            return Err(self.unexpected("a term"));
        }
        let has_arguments = self.lexer.byte(0) == b'(';
        let height = self.stacks.operands.len();
        let id = match self.advance()? {
            Token::Name(name) if !has_arguments => return Ok(self.atom_or_prefix_operator(name)),
            Token::Name(name) => return self.atom_or_compound(name, true),
            Token::Quoted('\'', name) => return self.atom_or_compound(&name, has_arguments),
            Token::Quoted('"', text) => self.text(&text, self.operators.double_quotes)?,
            Token::Quoted(_, text) => self.text(&text, DoubleQuotes::Codes)?,
            Token::Var(name) if has_arguments => {
                return Err(format!("`{name}` is a variable, so it cannot have arguments").into());
            }
            Token::Var(name) => return Ok(self.variable(name)),
            Token::Int(int) => self.terms.add(Value::Int(int)),
            Token::BigInt(digits) => self.terms.add(Value::BigInt(&digits)),
            Token::Float(float) => self.terms.add(Value::Float(float)),
            Token::Punct(b'[') => return self.bracket(b']', "[]", Within::List(height)),
            Token::Punct(b'{') => return self.bracket(b'}', "{}", Within::Braces),
            _ => return Ok(self.open(Within::Parentheses)),
        };
        Ok(self.push(id.into(), 0))
    }

    #[inline]
    fn starts_term(&self) -> bool {
        !matches!(
            self.token,
            Token::FullStop | Token::EndOfText | Token::Punct(b')' | b']' | b'}' | b',' | b'|')
        )
    }

    fn bracket(&mut self, close: u8, empty: &str, within: Within) -> Result<State, Cause> {
        if self.token != Token::Punct(close) {
            return Ok(self.open(within));
        }
        let has_arguments = self.lexer.byte(0) == b'(';
        self.advance()?;
        self.atom_or_compound(empty, has_arguments)
    }

    fn atom_or_compound(&mut self, name: &str, has_arguments: bool) -> Result<State, Cause> {
        let name = self.terms.add(Value::Atom(name));
        if !has_arguments {
            return Ok(self.push(name.into(), 0));
        }
        self.advance()?;
        Ok(self.open(Within::Arguments(name, self.stacks.operands.len())))
    }

    fn atom_or_prefix_operator(&mut self, name: &str) -> State {
        let id = self.terms.add(Value::Atom(name));
        if self.starts_term()
            && let Some(operator) = self.operators.roles(name).prefix
            && !self.at_infix_only()
        {
            return self.open_operator(id, operator, 1);
        }
        self.push(id.into(), 0)
    }

    /// Whether the next token can only go on from a term, as the `=` of `- = x` does.
    fn at_infix_only(&self) -> bool {
        let Token::Name(name) = self.token else { return false };
        let roles = self.operators.roles(name);
        let mut ahead = Lexer::new(self.lexer.rest(), 0);
        let is_last = matches!(
            ahead.next(),
            Ok(Token::FullStop | Token::Punct(b')' | b']' | b'}' | b',' | b'|'))
        );
        let goes_on = roles.postfix.is_some() || roles.infix.is_some() && !is_last;
        goes_on && roles.prefix.is_none() && self.lexer.byte(0) != b'('
    }

    fn variable(&mut self, name: &'a str) -> State {
        let fresh = self.names.len() as u32;
        let number = if name == "_" { fresh } else { *self.numbers.entry(name).or_insert(fresh) };
        if number == fresh {
            self.names.push(name.into());
        }
        self.push(Term::Var(number), 0)
    }

    fn text(&mut self, text: &str, meaning: DoubleQuotes) -> Result<Ground, Cause> {
        Ok(match meaning {
            DoubleQuotes::String => self.terms.add(Value::Str(text)),
            DoubleQuotes::Atom => self.terms.add(Value::Atom(text)),
            DoubleQuotes::Codes | DoubleQuotes::Chars => {
                self.count(text.chars().count())?;
                text.chars().rfold(atom::NIL, |tail, c| {
                    let item = match meaning {
                        DoubleQuotes::Codes => self.terms.add(Value::Int(u32::from(c).into())),
                        _ => self.terms.add(Value::Atom(c.encode_utf8(&mut [0; 4]))),
                    };
                    self.terms.add(Value::Compound(atom::CONS, &[item, tail]))
                })
            }
        })
    }

    #[inline]
    fn push(&mut self, term: Term, depth: usize) -> State {
        self.stacks.operands.push(term);
        self.stacks.depths.push(depth);
        self.has_operand(0)
    }

    fn open(&mut self, within: Within) -> State {
        let comma_separates = !matches!(within, Within::Parentheses | Within::Braces);
        self.enter(Frame { within, max: 1200, comma_separates })
    }

    /// A prefix operator above the priority allowed here, as in `X = \+ a`, is lowered to it.
    fn open_operator(&mut self, name: Ground, operator: Operator, arity: usize) -> State {
        let Frame { max, comma_separates, .. } = self.frame;
        let within = Within::Operator(name, operator.priority.min(max), arity);
        self.enter(Frame { within, max: operator.right.min(max), comma_separates })
    }

    #[inline]
    fn enter(&mut self, frame: Frame) -> State {
        self.stacks.frames.push(std::mem::replace(&mut self.frame, frame));
        State::NeedsOperand
    }

    #[inline]
    fn leave(&mut self, priority: u16) -> State {
        self.frame = self.stacks.frames.pop().unwrap_or(self.frame);
        self.has_operand(priority)
    }

    #[inline]
    fn has_operand(&mut self, priority: u16) -> State {
        self.priority = priority;
        State::HasOperand
    }

    /// Goes on with an infix or postfix operator if one fits, and otherwise ends the term.
    fn after_operand(&mut self) -> Result<State, Cause> {
        let name = match self.token {
            Token::Name(name) => name,
            Token::Punct(b',' | b'|') if !self.frame.comma_separates => self.lexer.lexeme(),
            _ => return self.close(),
        };
        let roles = self.operators.roles(name);
        let max = self.frame.max;
        // Where either of two operators could take the other as its operand, the first is inside.
        let enclosing =
            if let Within::Operator(_, own, _) = self.frame.within { own } else { u16::MAX };
        let fits = |operator: &Operator| {
            operator.priority <= max && (self.priority..enclosing).contains(&operator.left)
        };
        let (infix, postfix) = (roles.infix.filter(fits), roles.postfix.filter(fits));
        let Some(operator) = infix.or(postfix) else { return self.close() };
        let name = self.terms.add(Value::Atom(name));
        self.advance()?;
        if let Some(postfix) = postfix.filter(|_| infix.is_none() || !self.starts_term()) {
            self.build(name, 1, false)?;
            return Ok(self.has_operand(postfix.priority));
        }
        Ok(self.open_operator(name, operator, 2))
    }

    fn close(&mut self) -> Result<State, Cause> {
        let height = self.stacks.operands.len();
        match (self.frame.within, &self.token) {
            (Within::Operator(name, priority, arity), _) => {
                self.build(name, arity, arity == 2)?;
                return Ok(self.leave(priority));
            }
            (Within::Sentence, Token::FullStop) => return Ok(State::Done),
            (Within::Arguments(..) | Within::List(_), Token::Punct(b',')) => {
                return self.advance().map(|_| State::NeedsOperand);
            }
            (Within::List(start), Token::Punct(b'|')) => {
                self.frame.within = Within::ListTail(start);
                return self.advance().map(|_| State::NeedsOperand);
            }
            (Within::Arguments(name, start), Token::Punct(b')')) => {
                self.advance()?;
                let is_whole = self.stacks.frames.len() == 1 && self.token == Token::FullStop;
                if is_whole && self.names.is_empty() {
                    return Ok(State::Done);
                }
                self.build(name, height - start, false)?;
                return Ok(self.leave(0));
            }
            (Within::List(start), Token::Punct(b']')) => {
                self.push(atom::NIL.into(), 0);
                (start..height).try_for_each(|_| self.build(atom::CONS, 2, true))?;
            }
            (Within::ListTail(start), Token::Punct(b']')) => {
                (start + 1..height).try_for_each(|_| self.build(atom::CONS, 2, true))?;
            }
            (Within::Braces, Token::Punct(b'}')) => self.build(atom::CURLY, 1, false)?,
            (Within::Parentheses, Token::Punct(b')')) => {}
            (Within::Sentence, _) => return Err(self.unexpected("an operator or a full stop")),
            (Within::Arguments(..), _) => return Err(self.unexpected("`,` or `)`")),
            (Within::List(_), _) => return Err(self.unexpected("`,`, `|` or `]`")),
            (Within::ListTail(_), _) => return Err(self.unexpected("`]`")),
            (Within::Braces, _) => return Err(self.unexpected("`}`")),
            (Within::Parentheses, _) => return Err(self.unexpected("an operator or `)`")),
        }
        self.advance()?;
        Ok(self.leave(0))
    }

    /// Replaces the top `arity` operands by a compound. In a chain, the last one is no deeper.
    fn build(&mut self, name: Ground, arity: usize, is_chain: bool) -> Result<(), Cause> {
        let Stacks { operands, depths, .. } = &mut *self.stacks;
        let start = operands.len() - arity;
        let last = depths.pop().unwrap_or(0) + usize::from(!is_chain);
        let depth = depths.drain(start..).fold(last, |deepest, depth| deepest.max(depth + 1));
        if depth > MAX_NESTING {
            return Err(format!("terms may nest at most {MAX_NESTING} deep").into());
        }
        let intern = |ids: &[Ground]| self.terms.add(Value::Compound(name, ids));
        let term = Term::build(name, &operands[start..], intern);
        operands.truncate(start);
        self.push(term, depth);
        Ok(())
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Cause {
        let lexeme: String = self.lexer.lexeme().chars().take(40).collect();
        let found = match self.token {
            Token::EndOfText => "the end of the text".into(),
            Token::FullStop => "the full stop".into(),
            Token::Name(name) if self.operators.roles(name).infix.is_some() => {
                format!("`{lexeme}`, whose priority needs brackets here")
            }
            _ => format!("`{lexeme}`"),
        };
        format!("expected {expected}, but found {found}").into()
    }
}
