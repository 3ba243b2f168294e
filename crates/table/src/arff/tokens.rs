//! The words of one line of ARFF. Commas and spaces part them alike, and `%` starts a comment.

use std::borrow::Cow;
use std::fmt;

pub enum Token<'a> {
    /// A name or a value, less its quotes.
    Word(Cow<'a, str>),
    /// A question mark with no quotes.
    Missing,
    Open,
    Close,
    End,
}

pub struct Tokens<'a> {
    rest: &'a str,
}

fn parts_words(byte: u8) -> bool {
    byte <= b' ' || byte == b','
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    pub fn next(&mut self) -> Result<Token<'a>, String> {
        self.take(self.rest.bytes().take_while(|&byte| parts_words(byte)).count());
        Ok(match self.rest.as_bytes().first() {
            None | Some(b'%') => Token::End,
            Some(b'{' | b'}') => {
                if self.take(1) == "{" {
                    Token::Open
                } else {
                    Token::Close
                }
            }
            Some(&quote @ (b'\'' | b'"')) => Token::Word(self.quoted(quote.into())?.into()),
            Some(_) => {
                let in_word =
                    |&byte: &u8| !parts_words(byte) && !matches!(byte, b'{' | b'}' | b'%');
                match self.take(self.rest.bytes().take_while(in_word).count()) {
                    "?" => Token::Missing,
                    word => Token::Word(word.into()),
                }
            }
        })
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn quoted(&mut self, quote: char) -> Result<String, String> {
        let (mut text, mut chars) = (String::new(), self.rest[1..].chars());
        while let Some(next) = chars.next() {
            if next == quote {
                self.rest = chars.as_str();
                return Ok(text);
            }
            text.extend(match (next == '\\').then(|| chars.next()) {
                None => Some(next),
                Some(Some('n')) => Some('\n'),
                Some(Some('r')) => Some('\r'),
                Some(Some('t')) => Some('\t'),
                Some(escaped) => escaped,
            });
        }
        Err("a quote opens on this line and never closes".into())
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Word(word) => word,
            Self::Missing => "?",
            Self::Open => "{",
            Self::Close => "}",
            Self::End => "",
        })
    }
}
