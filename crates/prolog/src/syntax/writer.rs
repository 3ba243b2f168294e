//! Terms into text that reads back as the same term, spelled as SWI-Prolog's `writeq/1` spells it.
//!
//! What is still to be written waits on a stack, so a term of any depth takes constant call stack.

use std::borrow::Cow;
use std::fmt::Write;

use super::Operators;
use super::chars::{ESCAPES, is_symbol, is_word, starts_name};
use super::operators::Operator;
use crate::{Functor, Ground, Term, Terms, Value, atom};

const ARGUMENT_PRIORITY: u16 = 999;

/// Writes terms. By default it quotes, uses the standard operators, and names variables `_0`, `_1`.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    terms: &'a Terms,
    operators: &'a Operators,
    names: &'a [String],
    comma: &'static str,
    quoted: bool,
    max_length: usize,
}

enum Pending {
    /// A term in a place where an atom that is an operator needs no brackets.
    Argument(Term, u16),
    Operand(Term, u16),
    Infix(Ground),
    ListTail(Term),
    Text(&'static str),
}

#[derive(Default)]
struct Output {
    text: String,
    pending: Vec<Pending>,
    /// The prefix operator that the text ends with, if any.
    after_prefix: Option<Ground>,
}

impl Output {
    /// Adds a token, after a space if it would otherwise join the last one. Says if there was one.
    fn token(&mut self, token: &str) -> bool {
        let prefix = self.after_prefix.take();
        let ends = self.text.chars().next_back().zip(token.chars().next());
        let joins = ends.is_some_and(|(last, first)| {
            is_word(last) && is_word(first)
                || is_symbol(last) && is_symbol(first)
                || first == '\'' && (last == '\'' || last.is_ascii_digit())
                || first == '"' && last == '"'
                || matches!(first, '(' | '{') && prefix.is_some()
                || first.is_ascii_digit() && prefix == Some(atom::MINUS)
        });
        self.text.extend(joins.then_some(' '));
        self.text.push_str(token);
        joins
    }

    fn enclose(&mut self, open: &str, close: &'static str) {
        self.token(open);
        self.pending.push(Pending::Text(close));
    }
}

impl<'a> Writer<'a> {
    /// A writer of the terms of this store.
    pub fn new(terms: &'a Terms) -> Self {
        let operators = Operators::shared_standard();
        Self { terms, operators, names: &[], comma: ",", quoted: true, max_length: usize::MAX }
    }

    /// The same, with these operators.
    #[must_use]
    pub fn operators(self, operators: &'a Operators) -> Self {
        Self { operators, ..self }
    }

    /// The same, with these names for the variables, by number.
    #[must_use]
    pub fn names(self, names: &'a [String]) -> Self {
        Self { names, ..self }
    }

    /// The same, with a space after each comma.
    #[must_use]
    pub fn spaced(self) -> Self {
        Self { comma: ", ", ..self }
    }

    /// The same, with no quotes, as `write/1` has it.
    #[must_use]
    pub fn unquoted(self) -> Self {
        Self { quoted: false, ..self }
    }

    /// The same, but ending with `...` once the text is longer than `max_length` bytes. A term
    /// whose parts are shared can be far longer as text than it is in memory.
    #[must_use]
    pub fn abridged(self, max_length: usize) -> Self {
        Self { max_length, ..self }
    }

    /// A whole term.
    pub fn term(&self, term: &Term) -> String {
        self.write(Pending::Argument(term.clone(), 1200))
    }

    /// A term that is to stand between commas, as a goal in a body does.
    pub fn goal(&self, term: &Term) -> String {
        self.write(Pending::Operand(term.clone(), ARGUMENT_PRIORITY))
    }

    /// A whole ground term.
    pub fn ground(&self, id: Ground) -> String {
        self.term(&id.into())
    }

    /// `name/arity`, with brackets round a name that would not read back without them.
    pub fn functor(&self, Functor { name, arity }: Functor) -> String {
        let text = self.ground(name);
        let runs_into_slash = !text.ends_with(|c: char| c.is_alphanumeric() || "_']}".contains(c));
        match runs_into_slash || self.is_operator(&name.into()) {
            true => format!("({text})/{arity}"),
            false => format!("{text}/{arity}"),
        }
    }

    fn write(&self, whole: Pending) -> String {
        let mut out = Output { pending: vec![whole], ..Output::default() };
        while let Some(next) = out.pending.pop() {
            if out.text.len() > self.max_length {
                return out.text + "...";
            }
            match next {
                Pending::Operand(term, _) if self.is_operator(&term) => {
                    out.enclose("(", ")");
                    self.start(&mut out, &term, 0);
                }
                Pending::Argument(term, max) | Pending::Operand(term, max) => {
                    self.start(&mut out, &term, max);
                }
                Pending::Infix(atom::COMMA) => out.text.push_str(self.comma),
                Pending::Infix(atom::BAR) => out.text.push('|'),
                Pending::Infix(name) => {
                    let spaced = out.token(&self.atom(name));
                    out.text.extend(spaced.then_some(' '));
                }
                Pending::ListTail(tail) => self.list_tail(&mut out, tail),
                Pending::Text(text) => out.text.push_str(text),
            }
        }
        out.text
    }

    fn is_operator(&self, term: &Term) -> bool {
        let name = term.ground().and_then(|id| self.terms.text(id));
        name.is_some_and(|name| name == "." || self.operators.roles(name).any())
    }

    /// Writes the start of `term`, and leaves the rest pending.
    fn start(&self, out: &mut Output, term: &Term, max: u16) {
        let token = match *term {
            Term::Var(var) => match self.names.get(var as usize) {
                Some(name) => name.into(),
                None => format!("_{var}").into(),
            },
            Term::Compound(name, _) => return self.compound(out, name, term, max),
            Term::Ground(id) => match self.terms.value(id) {
                Value::Compound(name, _) => return self.compound(out, name, term, max),
                Value::Atom(_) => self.atom(id),
                Value::Int(int) => int.to_string().into(),
                Value::BigInt(digits) => digits.into(),
                Value::Float(float) => float_text(float).into(),
                Value::Str(text) if self.quoted => quote(text, '"').into(),
                Value::Str(text) => text.into(),
            },
        };
        out.token(&token);
    }

    fn compound(&self, out: &mut Output, name: Ground, term: &Term, max: u16) {
        let roles = self.operators.roles(self.terms.text(name).unwrap_or_default());
        let bracket = |out: &mut Output, operator: Operator| {
            if operator.priority > max {
                out.enclose("(", ")");
            }
        };
        let operand = |term: &Term, max| Pending::Operand(term.clone(), max);
        let argument = |term: &Term| Pending::Argument(term.clone(), ARGUMENT_PRIORITY);
        match (&term.args(self.terms)[..], roles.prefix, roles.infix, roles.postfix) {
            ([item, tail], ..) if name == atom::CONS => {
                out.enclose("[", "]");
                out.pending.extend([Pending::ListTail(tail.clone()), argument(item)]);
            }
            ([inner], ..) if name == atom::CURLY => {
                out.enclose("{", "}");
                out.pending.push(Pending::Argument(inner.clone(), 1200));
            }
            ([left, right], _, Some(infix), _) => {
                bracket(out, infix);
                let (left, right) =
                    (operand(left, infix.left), operand(right, self.right_max(infix, right)));
                out.pending.extend([right, Pending::Infix(name), left]);
            }
            ([only], Some(prefix), ..) => {
                bracket(out, prefix);
                out.token(&self.atom(name));
                out.after_prefix = Some(name);
                out.pending.push(operand(only, self.right_max(prefix, only)));
            }
            ([only], _, _, Some(postfix)) => {
                bracket(out, postfix);
                let name = Pending::Argument(name.into(), 0);
                out.pending.extend([name, operand(only, postfix.left)]);
            }
            (args, ..) => {
                out.token(&self.atom(name));
                out.text.push('(');
                for (position, arg) in args.iter().rev().enumerate() {
                    let after = if position == 0 { ")" } else { self.comma };
                    out.pending.extend([Pending::Text(after), argument(arg)]);
                }
            }
        }
    }

    /// The highest priority for the last operand. If the operand's own operator could take the
    /// outer one on its left, the reader would let it, so the operand needs brackets.
    fn right_max(&self, outer: Operator, operand: &Term) -> u16 {
        let inner = operand.parts(self.terms).and_then(|(name, args)| match args.len() {
            1 => self.operators.roles(name).postfix,
            2 => self.operators.roles(name).infix,
            _ => None,
        });
        if inner.is_some_and(|inner| inner.left == outer.priority) {
            outer.priority - 1
        } else {
            outer.right
        }
    }

    fn list_tail(&self, out: &mut Output, tail: Term) {
        if let Some([item, rest]) = tail.args_of(self.terms, atom::CONS) {
            out.text.push_str(self.comma);
            let item = Pending::Argument(item, ARGUMENT_PRIORITY);
            out.pending.extend([Pending::ListTail(rest), item]);
        } else if tail != atom::NIL.into() {
            out.text.push('|');
            out.pending.push(Pending::Argument(tail, ARGUMENT_PRIORITY));
        }
    }

    fn atom(&self, id: Ground) -> Cow<'a, str> {
        let name = self.terms.text(id).unwrap_or_default();
        if self.quoted && needs_quotes(name) { quote(name, '\'').into() } else { name.into() }
    }
}

fn needs_quotes(name: &str) -> bool {
    let is_word = name.starts_with(starts_name) && name.chars().all(is_word);
    let is_symbols = name.chars().all(is_symbol) && !name.starts_with("/*");
    matches!(name, "" | ".") || !(is_word || is_symbols || matches!(name, "[]" | "{}" | "!" | ";"))
}

fn quote(text: &str, quote: char) -> String {
    let mut quoted = String::from(quote);
    for c in text.chars() {
        if c == quote || c == '\\' {
            quoted.extend(['\\', c]);
        } else if let Some(&(letter, _)) = ESCAPES.iter().find(|escape| escape.1 == c) {
            quoted.extend(['\\', letter]);
        } else if c.is_control() || c.is_whitespace() && c != ' ' {
            _ = write!(quoted, "\\x{:X}\\", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    quoted.push(quote);
    quoted
}

/// The shortest text that reads back as `float`, always with a point.
pub(crate) fn float_text(float: f64) -> String {
    if float.is_nan() {
        return "1.5NaN".into();
    }
    if float.is_infinite() {
        return format!("{}.0Inf", float.signum());
    }
    let point = |digits: &str| if digits.contains('.') { "" } else { ".0" };
    let size = float.abs();
    if float == 0.0 || (1e-4..1e15).contains(&size) || size >= 1.0 && float.fract() != 0.0 {
        let digits = float.to_string();
        return format!("{digits}{}", point(&digits));
    }
    let scientific = format!("{float:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let sign = if size < 1.0 { "" } else { "+" };
    format!("{digits}{}e{sign}{exponent}", point(digits))
}
