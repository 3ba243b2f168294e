//! Coverage of a task's examples by a file of clauses, against the task's background.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use inducta_base::bits;
use inducta_entail::{Clause, Prover};
use inducta_prolog::{Definition, Ground, Sentence, Terms};
use inducta_task::Task;
use itertools::Itertools;
use rayon::prelude::*;

use super::{Answers, read};
use crate::relational::read_task;
use crate::{Options, Place, ReadOptions, Result, Source, Verdict};

/// Enough for the threads to finish together.
const BATCHES_PER_THREAD: usize = 8;

/// Which clauses of the file `clauses` cover which of the examples of `task`.
///
/// Each clause is tested alone, with the answers of Prolog's own resolution whatever the engine.
/// `budget` and `options` are as for [`subsume`](crate::subsume).
pub fn cover(
    task: &Path,
    clauses: &Path,
    read: &ReadOptions,
    budget: u64,
    options: &Options,
) -> Result<Answers> {
    options.on_threads(|| {
        let task = read_task(&Source::from(task), read)?;
        if task.examples.is_empty() {
            return Err(Place::file(&task.path).error("this task has no examples").into());
        }
        let (terms, operators) = (task.program.terms(), task.program.operators());
        let mut warnings = task.left_out.iter().map(ToString::to_string).collect();
        let sentences = read::sentences(clauses, &mut |reader| reader.read(terms, operators))?;
        let mut doubts = Vec::new();
        let convert = |terms: &Terms, sentence: &Sentence| {
            let clause = read::hypothesis(terms, sentence)?;
            let place = Place::line(clauses, sentence.line);
            doubts.extend(doubts_about(&task, &clause).map(|doubt| place.error(doubt).to_string()));
            Ok(clause)
        };
        let clauses = read::clauses(terms, clauses, &sentences, &mut warnings, convert)?;
        warnings.append(&mut doubts);
        let options = &Options { control: options.control.after_reading(), ..options.clone() };
        let mut answers =
            Answers::timed(warnings, &options.control, || table(&task, &clauses, budget, options));
        answers.warnings.extend(task.program.faults().iter().map(ToString::to_string));
        Ok(answers)
    })
}

/// The threads share out the examples, so that each example is compiled once.
fn table(task: &Task, clauses: &[Clause], budget: u64, options: &Options) -> Vec<Vec<Verdict>> {
    let control = &options.control;
    let examples = task.examples.iter().map(|example| example.atom).collect_vec();
    let batch = examples.len().div_ceil(BATCHES_PER_THREAD * rayon::current_num_threads());
    let done = AtomicUsize::new(0);
    let start =
        || Prover::new(&task.program, options.engine).with_budget(budget).with_control(control);
    let decide = |prover: &mut Prover<'_>, batch: &[Ground]| {
        let row = |clause| {
            let mut row = vec![Verdict::Undecided; batch.len()];
            if !control.should_stop() {
                prover.cover_while(clause, batch, &bits::full(batch.len()), |index, verdict| {
                    row[index] = verdict;
                    !control.should_stop()
                });
            }
            let done = done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len();
            control.report("pairs", done, clauses.len() * examples.len());
            row
        };
        clauses.iter().map(row).collect_vec()
    };
    let batches: Vec<_> = examples.par_chunks(batch).map_init(start, decide).collect();
    let row = |clause: usize| batches.iter().flat_map(|rows| &rows[clause]).copied().collect();
    (0..clauses.len()).map(row).collect()
}

/// The reasons why `clause` would cover nothing, whatever its writer meant.
fn doubts_about(task: &Task, clause: &Clause) -> impl Iterator<Item = String> {
    let head = clause.head.functor();
    let is_target = task.targets.iter().any(|target| target.predicate() == head);
    let stray_head = (!is_target).then(|| format!("no example is of {}", task.indicator(head)));
    let body = clause.body.iter().map(|literal| literal.functor()).unique();
    let undefined =
        body.filter(|&called| matches!(task.program.definition(called), Definition::Undefined));
    stray_head.into_iter().chain(undefined.map(move |called| {
        let alone = if called == head { " (each clause is tested alone)" } else { "" };
        format!("the background does not define {}, so it fails{alone}", task.indicator(called))
    }))
}
