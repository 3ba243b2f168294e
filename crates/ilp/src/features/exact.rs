//! An exhaustive search for one clause that covers every positive and no negative.
//!
//! In the phase transition (Botta, Giordana, Saitta and Sebag, 2003) every part of the hidden clause
//! covers nearly all examples of both classes, so no score points the way. But the clause has few
//! variables. So this search fixes a *skeleton*, the literals that bring in the variables, and gives
//! each test on them a bit set over an example's bindings. A set of tests holds if their AND is not
//! empty, which takes nanoseconds, and a set that misses a positive is not extended. On ordinary
//! data little covers every positive, and the search ends at once.
//!
//! Clauses that use each predicate once are far fewer, so they are tried first.

use inducta_base::bits::{self, Word};
use inducta_prolog::Functor;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Expansion, Feature, Lattice};
use crate::fold::{Candidate, Fold};
use crate::language::Lit;
use crate::shared::Worker;
use crate::table::Table;

const MAX_SKELETON: usize = 3;

/// The bindings of one example beyond which a skeleton is given up.
const MAX_BINDINGS: usize = 50_000;

/// The examples of each class that get bit sets. A clause that passes them goes to the engine.
const SAMPLE: usize = 16;

/// The skeletons searched at once.
const BATCH: usize = 8;

/// The work of filling one bit, where reading a word is 1.
const LOOK_UP: usize = 8;

struct Problem<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    lattice: &'s Lattice,
    head: &'s Lit,
    /// Some positives and some negatives.
    sample: [Vec<usize>; 2],
    /// Whether no predicate may be used twice.
    each_once: bool,
}

/// The clause with this `head` that fits the training examples exactly, if `work` finds one.
pub fn exact_clause(
    fold: &Fold,
    lattice: &Lattice,
    head: &Lit,
    mut work: usize,
) -> Option<Candidate> {
    let among = fold.shared.instances.matching(head, &fold.all);
    let sample = [&fold.positives, &fold.negatives].map(|class| {
        let members = class.members.intersection(&among).collect_vec();
        members.iter().copied().step_by(members.len().div_ceil(SAMPLE).max(1)).collect_vec()
    });
    [true, false].into_iter().find_map(|each_once| {
        Problem { fold, lattice, head, sample: sample.clone(), each_once }.solve(&mut work)
    })
}

impl Problem<'_, '_, '_> {
    fn solve(&self, work: &mut usize) -> Option<Candidate> {
        let first = self.fold.shared.with_worker(|worker| self.refine(worker, &self.lattice.root));
        let (mut level, mut seen) = (first.children, FxHashSet::default());
        for size in 1..=MAX_SKELETON {
            level.retain(|skeleton| {
                let mut predicates = skeleton.own.iter().map(|lit| self.predicate(lit));
                skeleton.open
                    && (!self.each_once || predicates.all_unique())
                    && seen.insert(skeleton.signature())
            });
            for batch in std::mem::take(&mut level).chunks(BATCH) {
                if *work == 0 || self.fold.control.should_stop() {
                    return None;
                }
                let search = |skeleton| {
                    let mut search = Search {
                        problem: self,
                        skeleton,
                        tests: Vec::new(),
                        holds: Default::default(),
                        work: 0,
                        limit: *work / BATCH,
                    };
                    (self.fold.shared.with_worker(|worker| search.run(worker)), search.work)
                };
                for ((found, longer), spent) in batch.par_iter().map(search).collect::<Vec<_>>() {
                    if found.is_some() {
                        return found;
                    }
                    *work = work.saturating_sub(spent);
                    level.extend(longer.into_iter().filter(|_| size < MAX_SKELETON));
                }
            }
        }
        None
    }

    /// The literals that can follow a skeleton in the first positive, as they must in all.
    fn refine(&self, worker: &mut Worker, skeleton: &Feature) -> Expansion {
        let seed = bits::from_members(self.fold.all.len(), self.sample[0].first().copied());
        self.lattice.refine(self.fold.shared, &mut worker.background, skeleton, &seed, 1)
    }

    fn predicate(&self, lit: &Lit) -> Functor {
        self.fold.shared.language.shapes[lit.mode].mode.predicate()
    }
}

/// The search for tests on one skeleton.
struct Search<'s, 'a, 't> {
    problem: &'s Problem<'s, 'a, 't>,
    skeleton: &'s Feature,
    tests: Vec<(Lit, Functor)>,
    /// For the sampled examples reached so far, and each word of bindings, a word for each test.
    holds: [Vec<Vec<Word>>; 2],
    work: usize,
    limit: usize,
}

/// Why a clause that fits the sample is not the answer.
enum Miss {
    /// It misses a positive, as all its extensions will.
    Positive,
    Other,
}

impl<'s> Search<'s, '_, '_> {
    /// The clause, if this skeleton has it, and the skeletons that are one literal longer.
    fn run(&mut self, worker: &mut Worker) -> (Option<Candidate>, Vec<Feature>) {
        let (problem, skeleton) = (self.problem, self.skeleton);
        let covered =
            |&positive: &usize| self.table(worker, positive).is_some_and(|table| table.len() > 0);
        if skeleton.len() >= problem.fold.max_body() || !problem.sample[0].iter().all(covered) {
            return (None, Vec::new());
        }
        let expansion = problem.refine(worker, skeleton);
        self.work += LOOK_UP * expansion.work;
        let (tests, longer): (Vec<_>, Vec<_>) = expansion
            .children
            .into_iter()
            .partition(|child| child.locals.len() == skeleton.locals.len());
        let tests = tests
            .into_iter()
            .filter_map(|mut test| test.own.pop())
            .map(|lit| (problem.predicate(&lit), lit));
        let used = |name: Functor| {
            problem.each_once && skeleton.own.iter().any(|lit| problem.predicate(lit) == name)
        };
        self.tests = tests.filter(|test| !used(test.0)).map(|(name, lit)| (lit, name)).collect();
        let options = (0..self.tests.len()).collect_vec();
        (self.descend(worker, &mut Vec::new(), &options), longer)
    }

    fn table(&mut self, worker: &mut Worker, instance: usize) -> Option<Table<'s>> {
        let (language, columns) =
            (&self.problem.fold.shared.language, &self.problem.lattice.spine.columns);
        let table = Table::new(
            language,
            &mut worker.background,
            columns,
            &self.skeleton.own,
            [instance].into_iter(),
        )?;
        self.work += LOOK_UP * (table.len() + 20);
        (table.len() <= MAX_BINDINGS).then_some(table)
    }

    /// Whether the `chosen` tests hold together in a sampled example.
    #[inline]
    fn holds(&mut self, worker: &mut Worker, class: usize, rank: usize, chosen: &[usize]) -> bool {
        if rank == self.holds[class].len() {
            let words = self.fill(worker, self.problem.sample[class][rank]);
            self.holds[class].push(words);
        }
        let (words, mut read) = (&self.holds[class][rank], 0);
        let found = words.chunks_exact(self.tests.len()).any(|words| {
            read += 1;
            chosen.iter().fold(Word::MAX, |all, &test| all & words[test]) != 0
        });
        self.work += 4 + read;
        found
    }

    fn fill(&mut self, worker: &mut Worker, instance: usize) -> Vec<Word> {
        let (count, bits) = (self.tests.len(), Word::BITS as usize);
        let Some(table) = self.table(worker, instance) else { return vec![Word::MAX; count] };
        let mut words = vec![0; table.len().div_ceil(bits) * count];
        for (test, (lit, _)) in self.tests.iter().enumerate() {
            table.select(&self.problem.fold.shared.language, &mut worker.background, lit, |row| {
                words[row / bits * count + test] |= 1 << (row % bits);
                true
            });
        }
        self.work += LOOK_UP * table.len() * count;
        words
    }

    /// Extends the `chosen` tests, which cover the positives, with some of the `options`.
    fn descend(
        &mut self,
        worker: &mut Worker,
        chosen: &mut Vec<usize>,
        options: &[usize],
    ) -> Option<Candidate> {
        let Problem { fold, sample, each_once, .. } = self.problem;
        if self.skeleton.len() + chosen.len() >= fold.max_body() {
            return None;
        }
        let mut survivors = Vec::new();
        for &test in options {
            if *each_once && chosen.iter().any(|&other| self.tests[other].1 == self.tests[test].1) {
                continue;
            }
            chosen.push(test);
            if (0..sample[0].len()).all(|rank| self.holds(worker, 0, rank, chosen)) {
                survivors.push(test);
            }
            chosen.pop();
        }
        // If a negative passes all the tests at once, no choice among them excludes it.
        let every = [&chosen[..], &survivors].concat();
        if survivors.is_empty()
            || (0..sample[1].len().min(3)).any(|rank| self.holds(worker, 1, rank, &every))
        {
            return None;
        }
        for (next, &test) in (1..).zip(&survivors) {
            chosen.push(test);
            let excludes = !(0..sample[1].len()).any(|rank| self.holds(worker, 1, rank, chosen));
            let found = match excludes.then(|| self.confirm(worker, chosen)) {
                Some(Ok(found)) => Some(found),
                Some(Err(Miss::Positive)) => None,
                _ => self.descend(worker, chosen, &survivors[next..]),
            };
            chosen.pop();
            if found.is_some() || self.work > self.limit || fold.control.should_stop() {
                return found;
            }
        }
        None
    }

    /// Tries the `chosen` tests on all the training examples.
    fn confirm(&mut self, worker: &mut Worker, chosen: &[usize]) -> Result<Candidate, Miss> {
        let Problem { fold, lattice, head, .. } = *self.problem;
        let tests = chosen.iter().map(|&test| &self.tests[test].0);
        let whole = Feature {
            support: tests.clone().fold(self.skeleton.support.clone(), |support, lit| {
                lattice.spine.support(&support, lit)
            }),
            own: self.skeleton.own.iter().chain(tests).cloned().collect(),
            ..Feature::default()
        };
        let candidate = fold.candidate(worker, lattice.clause(head, [&whole]));
        self.work += 1000 * fold.all.len();
        if !fold
            .shared
            .instances
            .matching(head, &fold.positives.members)
            .is_subset(&candidate.cover)
        {
            return Err(Miss::Positive);
        }
        let exact =
            fold.negatives.members.is_disjoint(&candidate.cover) && fold.allows(worker, &candidate);
        if exact { Ok(candidate) } else { Err(Miss::Other) }
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use inducta_base::seeded;
    use inducta_task::Task;
    use rand::RngExt;

    use super::*;
    use crate::planted::{resolved, with_fold};

    /// Random graphs of four relations, positive if they hold one cycle through all four.
    fn cycles() -> Task {
        let mut text = ":- modeh(1, p(+id)). :- modeb(*, r0(+id, -obj, -obj)).\n".to_owned();
        (1..4).for_each(|r| writeln!(text, ":- modeb(*, r{r}(+id, +obj, -obj)).").unwrap());
        let mut rng = seeded(4, 0);
        for id in 0..80 {
            let edges = (0..4).cartesian_product((0..8).cartesian_product(0..8));
            let edges: FxHashSet<_> = edges.filter(|_| rng.random_bool(0.2)).collect();
            for (r, (a, b)) in edges.iter().sorted() {
                writeln!(text, "r{r}(d{id}, o{a}, o{b}).").unwrap();
            }
            let holds = (0..3).map(|_| 0..8).multi_cartesian_product().any(|v| {
                let cycle = [(v[0], v[1]), (v[1], v[2]), (v[0], v[2]), (v[2], v[1])];
                (0..).zip(cycle).all(|edge| edges.contains(&edge))
            });
            writeln!(text, "example(p(d{id}), {}).", if holds { 1 } else { -1 }).unwrap();
        }
        Task::from_text(&text).unwrap()
    }

    #[test]
    fn a_hidden_cycle_is_found_unless_there_is_no_work_to_spend() {
        with_fold(&cycles(), |fold| {
            let head = fold.shared.instances.head_of(&fold.shared.language, 0, 0).unwrap();
            let search = |work| exact_clause(fold, fold.shared.lattice(0), &head, work);
            assert!(fold.positives.total > 10.0 && fold.negatives.total > 10.0);
            let found = search(usize::MAX).unwrap();
            assert_eq!(resolved(fold, &found.clause), fold.positives.members);
            assert!(search(0).is_none());
        });
    }
}
