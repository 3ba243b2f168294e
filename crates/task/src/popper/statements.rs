//! A bias file, cut into statements that Prolog's reader can take.
//!
//! The file is answer set programming, whose facts and plain rules differ from Prolog's in little:
//! `(a,)` is a tuple of one, `!=` is inequality, and `%* *%` is a comment. A statement that uses more
//! of that language is kept as text, so that it can be recognised or named.

use std::path::Path;

use inducta_base::{InputError, Place};

pub(super) struct Statement {
    /// With no comments, no full stop, and single spaces.
    pub text: String,
    pub place: Place,
}

impl Statement {
    pub fn is_constraint(&self) -> bool {
        self.text.starts_with(":-") || self.text.starts_with(":~")
    }

    /// The statement in Prolog's syntax, unless it uses what Prolog lacks.
    pub fn as_prolog(&self) -> Option<String> {
        let mut prolog = String::new();
        for (index, piece) in self.text.split('\'').enumerate() {
            if index % 2 == 1 {
                prolog += &format!("'{piece}'");
            } else if piece.contains(['#', '{', '@', ';', '|']) || piece.contains("..") {
                return None;
            } else {
                let piece = piece.replace(", )", ")").replace(",)", ")");
                prolog += &piece.replace("!=", " \\= ").replace("<=", " =< ");
            }
        }
        Some(prolog)
    }

    /// `T`, if this is `:- clause(C), #count{V : var_type(C,V,T)} != 1`.
    pub fn single_type(&self) -> Option<String> {
        let text = self.text.replace(' ', "");
        let (clause, rest) = text.strip_prefix(":-clause(")?.split_once("),#count{")?;
        let (var, rest) = rest.strip_suffix("}!=1")?.split_once(':')?;
        let rest = rest.replace(&format!("clause_var({clause},{var}),"), "");
        let name = rest.strip_prefix(&format!("var_type({clause},{var},"))?.strip_suffix(')')?;
        let is_name = name.starts_with(char::is_lowercase)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name.then(|| name.to_owned())
    }

    /// The start of the statement, for a message.
    pub fn quoted(&self) -> String {
        const SHOWN: usize = 90;
        let start: String = self.text.chars().take(SHOWN).collect();
        format!("`{start}{}`", if start.len() < self.text.len() { " ..." } else { "" })
    }
}

pub(super) fn split(text: &str, path: &Path) -> Result<Vec<Statement>, InputError> {
    let (mut statements, mut current) = (Vec::new(), String::new());
    let (mut rest, mut line, mut start) = (text, 1, 1);
    while let Some(next) = rest.chars().next() {
        if current.is_empty() {
            start = line;
        }
        let through = |end: &str, what: &str| {
            let found = rest[1..].find(end).map(|at| 1 + at + end.len());
            found.ok_or_else(|| Place::line(path, line).error(format!("this {what} has no end")))
        };
        let line_end = || rest.find(['\n', '\r']).unwrap_or(rest.len());
        let (length, kept) = match next {
            '%' if rest.starts_with("%*") => (through("*%", "comment")?, " "),
            '%' => (line_end(), " "),
            '#' if rest.starts_with("#script") => (through("#end", "script")?, "#script"),
            '"' | '\'' if !current.ends_with(char::is_alphanumeric) => {
                let length = through(&rest[..1], "quoted text")?;
                (length, &rest[..length])
            }
            '.' if rest.starts_with("..") => (2, ".."),
            '.' => (1, ""),
            _ if next.is_whitespace() => (next.len_utf8(), " "),
            _ => (next.len_utf8(), &rest[..next.len_utf8()]),
        };
        if kept.is_empty() {
            let text = std::mem::take(&mut current).trim_end().to_owned();
            statements.push(Statement { text, place: Place::line(path, start) });
        } else if kept != " " || !current.is_empty() && !current.ends_with(' ') {
            current += kept;
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    if !current.is_empty() {
        return Err(Place::line(path, start).error("this statement has no full stop"));
    }
    statements.retain(|statement| !statement.text.is_empty());
    Ok(statements)
}
