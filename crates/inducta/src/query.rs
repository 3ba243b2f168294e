//! Asking a Prolog file a question, with the machine that the learners use.

use std::ops::ControlFlow;
use std::path::Path;

use inducta_base::{Budget, Place, Verdict};
use inducta_prolog::{Fixity, Loader, Machine, Program, Writer, parse_term};

use crate::Result;

/// The steps that a query may take unless it is told otherwise: a few seconds of work.
pub const QUERY_BUDGET: u64 = 500_000_000;

const MEMORY_LIMIT: usize = 512 << 20;

/// What the printing of solutions is charged, so that an endless generator ends in good time.
const STEPS_PER_BYTE: u64 = 4;

/// Each ground part of a solution stays in the term store. Besides one for each clause, this many
/// may, which is about as much memory again.
const MAX_NEW_TERMS: usize = 3_000_000;

/// What a task file says to a learner. It is no part of the program.
const DECLARATIONS: [&str; 5] = ["mode", "modeh", "modeb", "determination", "set"];

/// How a query ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answered {
    /// Whether there was a solution; undecided if the budget ran out before the last was found.
    pub verdict: Verdict,
    /// Directives that were not run, and predicates that were called and have no clauses.
    pub warnings: Vec<String>,
}

/// Shows `visit` each solution of `goal` in `file` as it is found, until `visit` breaks: the goal
/// with its variables' values, as `writeq/1` prints it.
///
/// The search may take `budget` steps, and so may the printing. An error that the program does not
/// catch ends the search, and is returned with its file and line.
pub fn query(
    file: impl AsRef<Path>,
    goal: &str,
    budget: u64,
    mut visit: impl FnMut(&str) -> ControlFlow<()>,
) -> Result<Answered> {
    let program = load(file.as_ref())?;
    let (terms, mut operators) = (program.terms(), program.operators().clone());
    let read = parse_term(goal, terms, &operators)
        .map_err(|error| Place::default().error(format!("in the goal: {}", error.cause)))?;
    operators.add(0, Fixity::Fy, "#");
    let clauses: usize = program.predicates().map(|(_, count, _)| count).sum();
    let max_terms = terms.count() + clauses + MAX_NEW_TERMS;
    let mut machine = Machine::new(&program);
    machine.set_memory_limit(MEMORY_LIMIT);
    let (mut printing, mut is_cut_short) = (Budget::new(budget), false);
    let outcome = machine.solve(&read.term, &[], &mut Budget::new(budget), |solution| {
        let instance = solution.instance(&read.term);
        let room = MEMORY_LIMIT.min((printing.left() / STEPS_PER_BYTE) as usize);
        let line = Writer::new(terms).operators(&operators).abridged(room).term(&instance);
        let is_paid = printing.spend(STEPS_PER_BYTE * line.len() as u64).is_ok();
        let fits = line.len() <= room && terms.count() <= max_terms;
        is_cut_short = !(is_paid && fits && solution.is_whole());
        !is_cut_short && visit(&line).is_continue()
    });
    let faults = program.faults();
    if let Some(error) = faults.iter().find(|fault| fault.is_error) {
        return Err(error.place.error(&error.message).into());
    }
    let of_loading = program.warnings().iter().map(ToString::to_string);
    Ok(Answered {
        verdict: if is_cut_short { Verdict::Undecided } else { outcome.into() },
        warnings: of_loading.chain(faults.iter().map(ToString::to_string)).collect(),
    })
}

/// The file as a program. It may be a task's, whose modes use `#`.
fn load(file: &Path) -> Result<Program> {
    let mut loader = Loader::new();
    loader.operators_mut().add(500, Fixity::Fy, "#");
    loader.consult_with(file, &mut |item| {
        let name = || item.terms.text(item.functor?.name);
        Ok(item.is_directive && name().is_some_and(|name| DECLARATIONS.contains(&name)))
    })?;
    Ok(loader.finish())
}
