//! Text into tokens.
//!
//! Two of Prolog's rules depend on what touches a token (`f(` against `f (`, `-1` against `- 1`),
//! so the parser may look at the very next byte, and ask for a negative number.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::chars::{ESCAPES, is_symbol, is_word, starts_name};

/// More line breaks than this between quotes mean that the closing quote is missing.
const MAX_QUOTED_LINE_BREAKS: usize = 5;

/// Converting digits takes quadratic time.
pub(crate) const MAX_DIGITS: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    /// An atom without quotes, which may be an operator.
    Name(&'a str),
    /// The opening quote, and the text between the quotes.
    Quoted(char, Cow<'a, str>),
    Var(&'a str),
    Int(i64),
    BigInt(String),
    Float(f64),
    /// One of `( ) [ ] { } , |`.
    Punct(u8),
    FullStop,
    EndOfText,
}

/// A syntax error's cause. Its place is [`Lexer::start`].
pub(crate) type Cause = Cow<'static, str>;

pub(crate) struct Lexer<'a> {
    text: &'a str,
    /// Where the last token started.
    pub start: usize,
    /// Where the last token ended.
    pub end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, position: usize) -> Self {
        Self { text, start: position, end: position }
    }

    /// The text of the last token.
    pub fn lexeme(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// The text after the last token.
    pub fn rest(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// The byte `ahead` places after the last token; 0 at the end.
    #[inline]
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.end + ahead).copied().unwrap_or(0)
    }

    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.end)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.text[self.end..].chars().next(),
        }
    }

    fn take(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.end += c.len_utf8())
    }

    #[inline]
    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        self.end += length;
        &rest[..length]
    }

    /// The next token, if it is a [`Token::Punct`] with no layout before it, as half of all are.
    #[inline(always)]
    pub fn punctuation(&mut self) -> Option<u8> {
        let mark = self.byte(0);
        let is_mark = matches!(mark, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b'|');
        (self.start, self.end) = (self.end, self.end + usize::from(is_mark));
        is_mark.then_some(mark)
    }

    /// The next token. An error also moves on, so calling again makes progress.
    #[inline]
    pub fn next(&mut self) -> Result<Token<'a>, Cause> {
        loop {
            if let Some(mark) = self.punctuation() {
                return Ok(Token::Punct(mark));
            }
            let Some(first) = self.peek() else { return Ok(Token::EndOfText) };
            match first {
                ' ' | '\n' => self.end += 1,
                '0'..='9' => return self.number(),
                '%' => _ = self.take_while(|c| c != '\n' && c != '\r'),
                '/' if self.byte(1) == b'*' => self.block_comment()?,
                '\'' | '"' | '`' => return self.quoted(first),
                _ if starts_name(first) => return Ok(Token::Name(self.take_while(is_word))),
                // Files that were joined may have a byte order mark in the middle.
                _ if first.is_whitespace() || first == '\u{feff}' => self.end += first.len_utf8(),
                _ if first == '_' || first.is_alphabetic() => {
                    return Ok(Token::Var(self.take_while(is_word)));
                }
                _ => return self.symbol(first),
            }
        }
    }

    fn symbol(&mut self, first: char) -> Result<Token<'a>, Cause> {
        self.end += first.len_utf8();
        match first {
            '.' if self.peek().is_none_or(|c| c.is_whitespace() || c == '%') => Ok(Token::FullStop),
            '!' | ';' => Ok(Token::Name(self.lexeme())),
            _ if is_symbol(first) => {
                self.take_while(is_symbol);
                Ok(Token::Name(self.lexeme()))
            }
            _ => Err(format!("the character {first:?} is only allowed between quotes").into()),
        }
    }

    fn block_comment(&mut self) -> Result<(), Cause> {
        let length = self.text[self.end + 2..].find("*/");
        self.end = length.map_or(self.text.len(), |length| self.end + length + 4);
        length.map(|_| ()).ok_or("this `/*` has no `*/`".into())
    }

    /// The number that follows the last token, which is its sign if it is not empty.
    pub fn number(&mut self) -> Result<Token<'a>, Cause> {
        let negative = self.start < self.end;
        let whole = self.digits(10);
        let radix = match (whole, self.byte(0)) {
            ("0", b'\'') => {
                let code = i64::from(u32::from(self.character()?));
                return Ok(Token::Int(if negative { -code } else { code }));
            }
            ("0", b'x') => 16,
            ("0", b'o') => 8,
            ("0", b'b') => 2,
            (_, b'\'') => whole.parse().unwrap_or(0),
            _ => 0,
        };
        if (2..=36).contains(&radix) && char::from(self.byte(1)).is_digit(radix) {
            self.end += 1;
            return integer(self.digits(radix), radix, negative);
        }
        let whole_end = self.end;
        if self.byte(0) == b'.' && self.byte(1).is_ascii_digit() {
            self.end += 1;
            self.take_while(|c| c.is_ascii_digit());
            for (suffix, value) in [("Inf", f64::INFINITY), ("NaN", f64::NAN)] {
                if self.text[self.end..].starts_with(suffix) {
                    self.end += suffix.len();
                    // A NaN is written with no sign, so it must be read with none.
                    let is_signed = negative && !value.is_nan();
                    return Ok(Token::Float(if is_signed { -value } else { value }));
                }
            }
        }
        let sign = usize::from(matches!(self.byte(1), b'+' | b'-'));
        if matches!(self.byte(0), b'e' | b'E') && self.byte(1 + sign).is_ascii_digit() {
            self.end += 1 + sign;
            self.take_while(|c| c.is_ascii_digit());
        }
        if self.end == whole_end {
            return integer(whole, 10, negative);
        }
        let float = self.lexeme().parse().ok().filter(|float: &f64| float.is_finite());
        float.map(Token::Float).ok_or("this number is not a float that fits in 64 bits".into())
    }

    /// Digits, which may be in groups as in `1_000`.
    #[inline]
    fn digits(&mut self, radix: u32) -> &'a str {
        let from = self.end;
        let is_digit = |byte: u8| char::from(byte).is_digit(radix);
        while is_digit(self.byte(0)) || self.byte(0) == b'_' && is_digit(self.byte(1)) {
            self.end += 1;
        }
        &self.text[from..self.end]
    }

    /// The character of `0'c`.
    fn character(&mut self) -> Result<char, Cause> {
        self.end += 1;
        let character = match self.take() {
            Some('\\') => self.escape()?,
            Some('\'') if self.byte(0) == b'\'' => self.take(),
            other => other,
        };
        character.ok_or("a character is missing after `0'`".into())
    }

    fn quoted(&mut self, quote: char) -> Result<Token<'a>, Cause> {
        self.end += 1;
        let is_plain = |c| c != quote && !matches!(c, '\\' | '\n' | '\r');
        let mut text = Cow::Borrowed(self.take_while(is_plain));
        let (first_stop, mut line_breaks, mut fault) = (self.end, 0, None);
        loop {
            match self.take() {
                Some(c) if c == quote && self.peek() != Some(quote) => {
                    return fault.map_or(Ok(Token::Quoted(quote, text)), Err);
                }
                Some(c) if c == quote => text.to_mut().extend(self.take()),
                Some('\\') => match self.escape() {
                    Ok(escaped) => text.to_mut().extend(escaped),
                    Err(cause) => fault = fault.or(Some(cause)),
                },
                Some('\r') if self.byte(0) == b'\n' => {}
                Some(c) if line_breaks < MAX_QUOTED_LINE_BREAKS => {
                    line_breaks += 1;
                    text.to_mut().push(c);
                }
                _ => {
                    // Resume inside the quotes, so as to find this clause's own full stop.
                    let line = &self.text[self.start + 1..first_stop];
                    self.end = self.start + 1 + line.trim_end().trim_end_matches('.').len();
                    return Err(format!("this {quote} is never closed").into());
                }
            }
            let plain = self.take_while(is_plain);
            text.to_mut().push_str(plain);
        }
    }

    /// What follows a backslash; nothing if it only continues the line.
    fn escape(&mut self) -> Result<Option<char>, Cause> {
        let from = self.end;
        let code = match self.take().ok_or("the text ends after a backslash")? {
            '\n' | '\r' | 'c' => {
                self.take_while(char::is_whitespace);
                return Ok(None);
            }
            c @ ('\\' | '\'' | '"' | '`') => Some(c.into()),
            'e' => Some(0x1b),
            's' => Some(0x20),
            'x' => self.code_until_backslash(16),
            '0'..='7' => {
                self.end = from;
                self.code_until_backslash(8)
            }
            c @ ('u' | 'U') => {
                let length = if c == 'u' { 4 } else { 8 };
                let digits = self.text.get(self.end..self.end + length).unwrap_or_default();
                u32::from_str_radix(digits, 16).ok().inspect(|_| self.end += length)
            }
            letter => ESCAPES.iter().find(|pair| pair.0 == letter).map(|pair| pair.1.into()),
        };
        let written = &self.text[from..self.end];
        let unknown = || format!("`\\{written}` is no escape; write `\\\\` for a backslash").into();
        code.and_then(char::from_u32).map(Some).ok_or_else(unknown)
    }

    fn code_until_backslash(&mut self, radix: u32) -> Option<u32> {
        let digits = self.take_while(|c| c.is_digit(radix));
        self.end += usize::from(self.byte(0) == b'\\');
        u32::from_str_radix(digits, radix).ok()
    }
}

#[inline]
fn integer(digits: &str, radix: u32, negative: bool) -> Result<Token<'static>, Cause> {
    if let Ok(int) = i64::from_str_radix(digits, radix) {
        return Ok(Token::Int(if negative { -int } else { int }));
    }
    let big = (digits.len() <= MAX_DIGITS).then(|| BigInt::parse_bytes(digits.as_bytes(), radix));
    let big = big.flatten().ok_or(format!("an integer may have at most {MAX_DIGITS} digits"))?;
    let big = if negative { -big } else { big };
    Ok(i64::try_from(&big).map_or_else(|_| Token::BigInt(big.to_string()), Token::Int))
}
