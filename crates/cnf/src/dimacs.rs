//! The DIMACS CNF format.
//!
//! A `c` starts a comment, at the start of a line or as a word of its own.
//! One header, `p cnf VARIABLES CLAUSES`, comes before the
//! clauses. A clause is its literals and then 0, and may span lines or share one. SATLIB's files end
//! with `%` and a spare `0`. A header that disagrees with the clauses is an error: the usual cause is a
//! file cut short, and that is a different formula.

use std::fmt::Write;
use std::path::Path;

use inducta_base::{InputError, Place, lines};

use crate::{Lists, Lit};

/// The contents of a DIMACS file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    /// The number of variables in the header. Not all need occur.
    pub variables: usize,
    /// The clauses.
    pub clauses: Lists,
    /// The comment lines, without their `c` and the space after it.
    pub comments: Vec<String>,
}

/// The text of a DIMACS file. A comment with line breaks becomes several comment lines.
pub fn write(comments: &[String], variables: usize, clauses: &Lists) -> String {
    let mut text = String::new();
    let is_break = |c: char| c != '\t' && c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    for line in comments.iter().flat_map(|comment| comment.split(is_break)) {
        text.extend(["c", if line.is_empty() { "" } else { " " }, line, "\n"]);
    }
    // Writing to a string cannot fail.
    let _ = writeln!(text, "p cnf {variables} {}", clauses.len());
    for clause in clauses.iter() {
        for lit in clause {
            let _ = write!(text, "{} ", lit.dimacs());
        }
        text.push_str("0\n");
    }
    text
}

/// Reads `text`, which came from `path`.
pub fn read(text: &str, path: &Path) -> Result<Formula, InputError> {
    let mut reader = Reader::default();
    for (line, number) in lines(text).zip(1..) {
        reader.line(line.trim(), number).map_err(|cause| Place::line(path, number).error(cause))?;
    }
    let Some(header) = reader.header else {
        return Err(Place::file(path).error("it has no header line, `p cnf VARIABLES CLAUSES`"));
    };
    if !reader.clause.is_empty() {
        let cause = "the last clause does not end with 0; is the file cut short?";
        return Err(Place::line(path, reader.last_line).error(cause));
    }
    let (promised, found) = (header.clauses, reader.formula.clauses.len());
    if promised != found {
        let cause = format!(
            "the header gives {promised} as the number of clauses, but the file has {found}"
        );
        return Err(Place::line(path, header.line).error(cause));
    }
    Ok(reader.formula)
}

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    clauses: usize,
}

#[derive(Default)]
struct Reader {
    formula: Formula,
    header: Option<Header>,
    clause: Vec<Lit>,
    /// The last line with a literal.
    last_line: usize,
    ended: bool,
}

impl Reader {
    fn line(&mut self, line: &str, number: usize) -> Result<(), String> {
        let is_spaced = |beside: Option<char>| beside.is_none_or(char::is_whitespace);
        let starts_comment = |&at: &usize| {
            at == 0
                || is_spaced(line[..at].chars().next_back())
                    && is_spaced(line[at + 1..].chars().next())
        };
        let start = line.match_indices('c').map(|(at, _)| at).find(starts_comment);
        if let Some(comment) = start.map(|at| &line[at + 1..]) {
            self.formula.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned());
        }
        let line = start.map_or(line, |at| line[..at].trim_end());
        if line.is_empty() || self.ended && line == "0" {
        } else if self.ended {
            return Err("there is more text after the `%` that ends the formula".into());
        } else if line == "%" {
            self.ended = true;
        } else if line.starts_with('p') {
            self.read_header(line, number)?;
        } else {
            let header = self
                .header
                .ok_or("expected the header, `p cnf VARIABLES CLAUSES`, before any clause")?;
            self.last_line = number;
            line.split_whitespace().try_for_each(|token| self.token(token, header))?;
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str, line: usize) -> Result<(), String> {
        if let Some(first) = self.header {
            return Err(format!("this is a second header; the first is on line {}", first.line));
        }
        let wrong =
            || "the header should be `p cnf VARIABLES CLAUSES`, with two whole numbers".to_owned();
        let ["p", "cnf", variables, clauses] = text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(wrong());
        };
        self.formula.variables = variables.parse().map_err(|_| wrong())?;
        if self.formula.variables > Lit::VARIABLES {
            return Err(format!("there can be at most {} variables", Lit::VARIABLES));
        }
        self.header = Some(Header { line, clauses: clauses.parse().map_err(|_| wrong())? });
        Ok(())
    }

    fn token(&mut self, token: &str, header: Header) -> Result<(), String> {
        let Ok(number) = token.parse::<i64>() else {
            let shown: String = token.chars().take(40).flat_map(char::escape_debug).collect();
            return Err(format!("`{shown}` is not a literal: expected a whole number"));
        };
        if number == 0 {
            self.formula.clauses.push(self.clause.drain(..));
            return Ok(());
        }
        let variables = self.formula.variables;
        let lit = Lit::from_dimacs(number).filter(|lit| lit.var() < variables).ok_or_else(|| {
            let (variable, line) = (number.unsigned_abs(), header.line);
            format!("variable {variable} is above the {variables} that the header on line {line} declares")
        })?;
        self.clause.push(lit);
        Ok(())
    }
}
