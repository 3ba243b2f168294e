//! Shortening a formula, an item list or a Prolog program, with no loss.

mod items;
mod program;

use std::fmt;
use std::path::{Path, PathBuf};

use cpu_time::ProcessTime;
use inducta_base::{Control, Place, read_text};
use inducta_cnf::dimacs;
use inducta_table::ItemLists;
use serde::Serialize;

use crate::Result;
use crate::text::{counted, percent};

/// A shorter formula with the same models over the input's variables, or a shorter program with
/// the same answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compressed {
    /// The program, or the formula in DIMACS form. Invented variables are numbered after the input's.
    pub text: String,
    /// How much shorter it is.
    pub figures: Savings,
    /// The files that were read: the input, and any that it loads.
    pub files: Vec<PathBuf>,
}

/// How much compression saved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Savings {
    /// Literals in the input.
    pub literals_before: usize,
    /// Literals in the output.
    pub literals_after: usize,
    /// Clauses, or rows, in the input.
    pub clauses_before: usize,
    /// Clauses in the output.
    pub clauses_after: usize,
    /// Variables or predicates added.
    pub invented: usize,
    /// The fraction of the literals that was removed.
    pub compression: f64,
    /// CPU time from the parsed input to the finished formula.
    pub fit_cpu_seconds: f64,
    /// Which rules of a program were left alone, and why.
    pub warnings: Vec<String>,
    #[serde(skip)]
    invention: &'static str,
}

/// The search's part of the time limit. Its indexes grow as it runs, and so does the time to free them.
fn for_searching(control: &Control) -> Control {
    let control = control.after_reading();
    control.keep_back(control.time_left().unwrap_or_default() / 6);
    control
}

fn fraction_saved(before: usize, after: usize) -> f64 {
    (before as f64 - after as f64) / before.max(1) as f64
}

impl fmt::Display for Savings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} became {} ({} fewer), in {} with {}",
            counted(self.literals_before, "literal"),
            self.literals_after,
            percent(self.compression),
            counted(self.clauses_after, "clause"),
            counted(self.invented, self.invention),
        )
    }
}

/// Compresses a Prolog program (`.pl`, `.pro` or `.prolog`), item lists (`.dat`) or,
/// under any other name, a DIMACS formula.
///
/// If `control` stops it early, the result is longer but just as exact.
pub fn compress(path: impl AsRef<Path>, control: &Control) -> Result<Compressed> {
    let path = path.as_ref();
    let is = |own: &str| inducta_task::has_extension(path, own);
    if is("pl") || is("pro") || is("prolog") {
        return Ok(program::compress(path, control)?);
    }
    let mut input = if is("dat") {
        items::formula(&ItemLists::read(path)?)
    } else {
        dimacs::read(&read_text(path)?, path)?
    };
    let (start, control) = (ProcessTime::now(), &for_searching(control));
    let clauses =
        inducta_cnf::compress(input.variables, &input.clauses, control).ok_or_else(|| {
            Place::file(path)
                .error("it has so many variables that no numbers are left for invented ones")
        })?;
    let fit_cpu_seconds = start.elapsed().as_secs_f64();

    let (original, variables) = (input.variables, input.variables.max(clauses.variables()));
    if variables > original {
        input.comments.push(format!("variables above {original} are invented"));
    }
    let (before, after) = (input.clauses.literals().len(), clauses.literals().len());
    let figures = Savings {
        literals_before: before,
        literals_after: after,
        clauses_before: input.clauses.len(),
        clauses_after: clauses.len(),
        invented: variables - original,
        compression: fraction_saved(before, after),
        fit_cpu_seconds,
        warnings: Vec::new(),
        invention: "invented variable",
    };
    let text = dimacs::write(&input.comments, variables, &clauses);
    Ok(Compressed { text, figures, files: vec![path.into()] })
}
