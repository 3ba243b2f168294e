//! The classes of characters, which the lexer and the writer must agree on.

/// Whether `c` may follow the first character of a name or a variable.
#[inline]
pub(crate) fn is_word(c: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && (c.is_alphanumeric() || is_accent)
}

/// Whether `c` starts an atom that needs no quotes.
#[inline]
pub(crate) fn starts_name(c: char) -> bool {
    c.is_alphabetic() && !c.is_uppercase()
}

/// Whether `c` belongs in an atom such as `=..`. Beyond ASCII, arrows and mathematical signs do.
#[inline]
pub(crate) fn is_symbol(c: char) -> bool {
    matches!(c, '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<'..='@' | '\\' | '^' | '~')
        || matches!(c, '¬' | '±' | '×' | '÷' | '\u{2190}'..='\u{22ff}')
}

/// The escapes that are a backslash and one letter.
pub(crate) const ESCAPES: [(char, char); 7] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('r', '\r'),
];
