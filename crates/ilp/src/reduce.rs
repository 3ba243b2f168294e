//! Shortening a clause: ProGolem's reduction against the negatives, then literal by literal.

use inducta_base::BitSet;
use inducta_task::Role;

use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::language::Language;
use crate::progolem::{Sample, merit};
use crate::shared::Worker;

/// Reduction ends here even if the front of the clause is still growing.
const MAX_ROUNDS: usize = 24;

/// Dropping literals one by one is quadratic, so it starts from no more than this many.
const MAX_PRUNED: usize = 40;

/// Cuts a clause at its best prefix and moves that prefix's last literal to the front, repeatedly.
///
/// That literal is the one which earned its place. With those that supply its inputs it joins a
/// settled front, and the reduction ends when the best prefix lies within the front.
pub fn reduce(fold: &Fold, worker: &mut Worker, clause: Hypothesis, sample: &Sample) -> Hypothesis {
    let language = &fold.shared.language;
    let outputs: Vec<u32> = language.vars(&clause.head, Role::Output).collect();
    let (mut clause, required) = bring_forward(language, &clause, 0, None, outputs);
    let mut front = required;
    for _ in (0..MAX_ROUNDS).take_while(|_| !fold.control.should_stop()) {
        let length = best_prefix(fold, worker, &clause, sample, required);
        clause.body.truncate(length);
        if length <= front {
            break;
        }
        let inputs = language.vars(&clause.body[length - 1], Role::Input).collect();
        (clause, front) = bring_forward(language, &clause, front, Some(length - 1), inputs);
    }
    clause.body.truncate(front.max(MAX_PRUNED));
    clause
}

/// The length of the shortest prefix with the best score, from one pass over each example.
fn best_prefix(
    fold: &Fold,
    worker: &mut Worker,
    clause: &Hypothesis,
    sample: &Sample,
    least: usize,
) -> usize {
    let mut ending = vec![Vec::new(); clause.body.len() + 1];
    let whole = clause.to_clause(&fold.shared.language);
    for (instance, reach) in
        worker.prover.reaches(&whole, &fold.shared.instances.atoms, &sample.all)
    {
        fold.count_undecided(worker, reach.undecided.into());
        ending[reach.proved].push(instance);
    }
    let mut cover = BitSet::with_capacity(sample.all.len());
    let mut best = ((false, f64::NEG_INFINITY), clause.body.len());
    for length in (least..ending.len()).rev() {
        cover.extend(ending[length].iter().copied());
        let value = merit(fold, sample.weigh(&cover), 0);
        if value >= best.0 {
            best = (value, length);
        }
    }
    best.1
}

/// Moves `moved` and the first suppliers of the `wanted` variables to just after the `front`.
///
/// Returns the new clause and the length of its front.
fn bring_forward(
    language: &Language,
    clause: &Hypothesis,
    front: usize,
    moved: Option<usize>,
    mut wanted: Vec<u32>,
) -> (Hypothesis, usize) {
    let supplied = clause.supplied(language);
    let mut early: Vec<bool> =
        (0..clause.body.len()).map(|place| place < front || moved == Some(place)).collect();
    while let Some(var) = wanted.pop() {
        let supplier = clause.body.iter().position(|lit| lit.vars().any(|other| other == var));
        if let Some(place) = supplier.filter(|&place| !supplied[var as usize] && !early[place]) {
            early[place] = true;
            wanted.extend(language.vars(&clause.body[place], Role::Input));
        }
    }
    let (first, rest): (Vec<usize>, Vec<usize>) = (0..early.len()).partition(|&place| early[place]);
    let front = first.len();
    (clause.select(first.into_iter().chain(rest)), front)
}

/// Drops the least useful literal for as long as that is no loss, or the body is too long.
pub fn prune(
    fold: &Fold,
    worker: &mut Worker,
    mut clause: Hypothesis,
    sample: &Sample,
    max_body: usize,
) -> Hypothesis {
    let language = &fold.shared.language;
    let mut cover = fold.cover(worker, &clause, &sample.all);
    while !fold.control.should_stop() {
        let untested = &sample.all ^ &cover;
        let shorter = (0..clause.body.len()).rev().map(|place| clause.without(language, place));
        let tried = shorter.filter(|shorter| shorter.binds_outputs(language)).map(|clause| {
            let cover = &fold.cover(worker, &clause, &untested) | &cover;
            (merit(fold, sample.weigh(&cover), clause.body.len()), clause, cover)
        });
        let current = merit(fold, sample.weigh(&cover), clause.body.len());
        match tried.reduce(|best, other| if other.0 > best.0 { other } else { best }) {
            Some(best) if best.0 >= current || clause.body.len() > max_body => {
                (_, clause, cover) = best
            }
            _ => break,
        }
    }
    clause
}

/// The allowed clauses that have one literal less, with its dependants, from the last to the first.
pub fn generalisations(fold: &Fold, worker: &mut Worker, candidate: &Candidate) -> Vec<Candidate> {
    let untested = &fold.all ^ &candidate.cover;
    let shorter = (0..candidate.clause.body.len()).rev().filter_map(|place| {
        let clause = candidate.clause.without(&fold.shared.language, place);
        let shorter =
            Candidate { cover: &fold.cover(worker, &clause, &untested) | &candidate.cover, clause };
        fold.allows(worker, &shorter).then_some(shorter)
    });
    shorter.collect()
}
