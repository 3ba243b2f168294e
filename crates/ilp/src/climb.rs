//! A local search for the shortest description, over a pool that grows as it goes.
//!
//! It grows a clause for what the theory misses, regrows each clause given the others, refines the
//! features that proved useful, and repeats while the description gets shorter.

use indexmap::IndexMap;
use inducta_base::BitSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::features::{Goal, Library, Parts, exact_clause, grow};
use crate::fold::{Candidate, Fold};
use crate::language::Lit;
use crate::pool::{Objective, Pool, description};
use crate::reduce::generalisations;
use crate::subset::Subset;
use crate::threshold::tune;

/// Where a climb begins decides where it ends. Each start first climbs with the price multiplied and
/// with some caution: plainly, in favour of a few broad clauses, and in favour of pure ones.
const STARTS: [(f64, f64); 3] = [(1.0, 0.0), (3.0, 0.0), (1.0, 3.0)];

/// The most rounds of refining features, and the most in a row that may gain nothing.
const ROUNDS: (usize, usize) = (12, 2);

/// The most clauses grown.
const MAX_GROWTHS: usize = 1500;

/// The work of the exhaustive search when the others have found nothing, and when they have.
const EXACT_WORK: (usize, usize) = (20_000_000_000, 20_000_000);

/// A head with its constants, and the training instances that it matches.
struct Group {
    head: Lit,
    among: BitSet,
}

pub struct Climber<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    pool: Pool<'s, 'a, 't>,
    groups: Vec<Group>,
    /// A library for each head mode.
    libraries: Vec<Library<'s>>,
    /// The features of the pool's clauses that were grown from them.
    parts: FxHashMap<usize, Parts>,
    /// How useful each feature of each library has been since the last refinement.
    favour: Vec<IndexMap<usize, f64, FxBuildHasher>>,
    /// The growths since the last refinement: the group, what was covered, and the clause replaced.
    grown: FxHashSet<(usize, BitSet, Option<usize>)>,
    growths: usize,
    objective: Objective,
    best: Vec<usize>,
}

impl<'s, 'a, 't> Climber<'s, 'a, 't> {
    /// A search with no theory yet. `price` gives that of a bit, from the number of features.
    pub fn new(fold: &'s Fold<'a, 't>, price: impl FnOnce(usize) -> f64) -> Self {
        let (shared, heads) = (fold.shared, fold.shared.language.heads());
        let seeds = heads.clone().cartesian_product(fold.positives.members.ones().collect_vec());
        let distinct = seeds
            .filter_map(|(head, seed)| shared.instances.head_of(&shared.language, head, seed))
            .unique();
        let groups =
            distinct.map(|head| Group { among: shared.instances.matching(&head, &fold.all), head });
        let libraries =
            heads.clone().map(|head| Library::new(fold, shared.lattice(head))).collect_vec();
        let price = price(libraries.iter().map(Library::len).sum());
        Self {
            fold,
            pool: Pool::new(fold),
            groups: groups.collect(),
            favour: vec![IndexMap::default(); heads.len()],
            libraries,
            parts: FxHashMap::default(),
            grown: FxHashSet::default(),
            growths: 0,
            objective: Objective { price, caution: 0.0 },
            best: Vec::new(),
        }
    }

    /// Adds allowed clauses to the pool.
    pub fn offer(&mut self, known: Vec<Candidate>) {
        known.into_iter().for_each(|candidate| _ = self.pool.add(candidate));
    }

    /// The heads, with their constants, that the positives need.
    pub fn head_count(&self) -> usize {
        self.groups.len()
    }

    /// Multiplies the price, up to 1, and chooses again.
    pub fn reprice(&mut self, factor: f64) {
        self.objective.price = (factor * self.objective.price).min(1.0);
        self.grown.clear();
        self.climb_from(self.best.clone(), STARTS[0]);
        self.climb_from(Vec::new(), STARTS[0]);
    }

    pub fn theory(&self) -> Vec<Candidate> {
        self.best.iter().map(|&entry| self.pool.get(entry).clone()).collect()
    }

    pub fn fits_exactly(&self) -> bool {
        let covered = self.pool.covered(&self.best);
        self.fold.positives.members.is_subset(&covered)
            && self.fold.counterexamples.members.is_disjoint(&covered)
    }

    pub fn search_features(&mut self) {
        self.search_features_for(ROUNDS.0);
    }

    /// The same, for at most so many rounds.
    pub fn search_features_for(&mut self, rounds: usize) {
        let mut stale = 0;
        for round in 0..rounds {
            self.fold.control.report("rounds", round, rounds);
            let mut gained = round > 0 && self.climb_from(self.best.clone(), STARTS[0]);
            for start in STARTS.into_iter().skip(usize::from(round > 0)) {
                gained |= self.climb_from(Vec::new(), start);
            }
            stale = if gained { 0 } else { stale + 1 };
            if stale == ROUNDS.1 || self.fold.control.should_stop() || !self.deepen() {
                break;
            }
        }
    }

    /// Refines the features that have been useful. True if that found new ones.
    fn deepen(&mut self) -> bool {
        for &entry in &self.best {
            let favour = &mut self.favour[self.pool.get(entry).clause.head.mode];
            self.parts
                .get(&entry)
                .into_iter()
                .flatten()
                .for_each(|&part| _ = favour.insert(part, f64::INFINITY));
        }
        let mut found = false;
        for (library, favour) in self.libraries.iter_mut().zip(&mut self.favour) {
            let favoured =
                favour.drain(..).sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|(part, _)| part);
            let before = library.len();
            library.deepen(self.fold, &favoured.collect_vec());
            found |= library.len() > before;
        }
        self.grown.clear();
        found
    }

    /// Improves a theory, at first as one of the [`STARTS`] says, and keeps it if it is the best yet.
    fn climb_from(&mut self, mut chosen: Vec<usize>, (factor, caution): (f64, f64)) -> bool {
        let objective = self.objective;
        self.climb(Objective { price: factor * objective.price, caution }, &mut chosen);
        self.climb(objective, &mut chosen);
        self.polish(&mut chosen);
        let gain = self.pool.cost(objective, &self.best) - self.pool.cost(objective, &chosen);
        if gain >= 0.0 {
            self.best = chosen;
        }
        gain > 1e-6
    }

    fn climb(&mut self, objective: Objective, chosen: &mut Vec<usize>) {
        let mut gained = true;
        while gained {
            gained = self.pool.improve(objective, chosen, 0);
            while self.regrow(objective, chosen, None) {
                gained = true;
            }
            for entry in chosen.clone() {
                gained |= chosen.contains(&entry) && self.regrow(objective, chosen, Some(entry));
            }
        }
    }

    /// Grows clauses to add to the theory, or to replace one. True if the theory gains.
    fn regrow(
        &mut self,
        objective: Objective,
        chosen: &mut Vec<usize>,
        replaced: Option<usize>,
    ) -> bool {
        let (fold, first) = (self.fold, self.pool.len());
        let others = chosen.iter().copied().filter(|&entry| Some(entry) != replaced).collect_vec();
        if others.len() >= fold.max_rules()
            || self.growths >= MAX_GROWTHS
            || fold.control.should_stop()
        {
            return false;
        }
        self.growths += 1;
        let covered = self.pool.covered(&others);
        let mut starts = vec![Parts::new()];
        if let Some(parts) = replaced.and_then(|entry| self.parts.get(&entry)) {
            let shorter = parts.iter().copied().combinations(parts.len().saturating_sub(1));
            starts.extend(
                shorter
                    .filter(|parts| !parts.is_empty())
                    .map(Parts::from_vec)
                    .chain([parts.clone()]),
            );
        }
        for number in 0..self.groups.len() {
            let Group { head, among } = &self.groups[number];
            let positives = fold.positives.within(among).outside(&covered);
            let elsewhere = replaced.is_some_and(|entry| {
                let old = self.pool.get(entry);
                old.clause.head.mode != head.mode || old.cover.is_disjoint(among)
            });
            if positives.total == 0.0
                || elsewhere
                || !self.grown.insert((number, &covered & among, replaced))
            {
                continue;
            }
            // A limit on negatives counts those that other clauses cover too.
            let mut negatives = &(&fold.negatives.members | &fold.counterexamples.members) & among;
            if fold.settings.max_negatives.is_none() {
                negatives.difference_with(&covered);
            }
            let negatives = Subset::new(negatives, fold.weights);
            self.grow_for(number, &Goal { positives, negatives, price: objective.price }, &starts);
        }
        self.pool.len() > first && self.pool.improve(objective, chosen, first)
    }

    fn grow_for(&mut self, group: usize, goal: &Goal<'a>, starts: &[Parts]) {
        let (fold, Group { head, among }) = (self.fold, &self.groups[group]);
        let library = &self.libraries[head.mode];
        let bodies = grow(fold, library, goal, among, starts);
        fold.shared.with_worker(|worker| {
            for body in bodies {
                let share = goal.positives.weigh(&body.cover) / body.parts.len() as f64;
                body.parts
                    .iter()
                    .for_each(|&part| *self.favour[head.mode].entry(part).or_default() += share);
                let (positive, negative) =
                    (fold.positives.weigh(&body.cover), fold.counterexamples.weigh(&body.cover));
                if fold.tolerates(positive, negative) {
                    let candidate =
                        Candidate { clause: library.clause(head, &body.parts), cover: body.cover };
                    let added = fold.allows(worker, &candidate).then(|| self.pool.add(candidate));
                    self.parts.extend(added.flatten().map(|entry| (entry, body.parts)));
                }
            }
        });
    }

    /// Has the engine confirm each clause, tunes its thresholds, and drops literals that do not pay.
    fn polish(&mut self, chosen: &mut Vec<usize>) {
        let (fold, objective) = (self.fold, self.objective);
        fold.shared.with_worker(|worker| {
            loop {
                self.pool.confirm(worker, objective, chosen);
                let first = self.pool.len();
                for &entry in chosen.iter().take_while(|_| !fold.control.should_stop()) {
                    let others =
                        chosen.iter().copied().filter(|&other| other != entry).collect_vec();
                    let (covered, old) = (self.pool.covered(&others), self.pool.get(entry).clone());
                    let open =
                        [&fold.positives, &fold.negatives].map(|class| class.outside(&covered));
                    let before = (
                        fold.positives.total - open[0].total,
                        fold.negatives.total - open[1].total,
                    );
                    let merit = |positive, negative| {
                        -objective.labels(fold, before.0 + positive, before.1 + negative)
                    };
                    let tuned = tune(fold, worker, old.clone(), [&open[0], &open[1]], merit);
                    if tuned.cover == old.cover {
                        self.pool.restate(entry, tuned);
                    } else if let Some((new, parts)) =
                        self.pool.add(tuned).zip(self.parts.get(&entry).cloned())
                    {
                        self.parts.insert(new, parts);
                    }
                    generalisations(fold, worker, &old)
                        .into_iter()
                        .for_each(|shorter| _ = self.pool.add(shorter));
                }
                if !self.pool.improve(objective, chosen, first) {
                    break;
                }
            }
        });
    }

    /// Looks for one exact clause for each head, and hard if nothing else has been found.
    pub fn search_exactly(&mut self) {
        let fold = self.fold;
        if self.fits_exactly() && self.best.len() <= self.groups.len() {
            return;
        }
        let work = exact_work(fold, &self.theory()) / self.groups.len().max(1);
        let search = |Group { head, .. }: &Group| {
            exact_clause(fold, fold.shared.lattice(head.mode), head, work)
        };
        let first = self.pool.len();
        self.groups.iter().filter_map(search).for_each(|found| _ = self.pool.add(found));
        if self.pool.len() > first {
            self.climb_from(Vec::new(), STARTS[0]);
        }
    }
}

/// The work of the exhaustive search, after the others have found `theory`.
fn exact_work(fold: &Fold, theory: &[Candidate]) -> usize {
    let bits = description(fold, theory);
    let lost = bits.compression() < 0.1 && fold.counterexamples.total > 0.0;
    // Among more clauses than there are labellings, one fits by chance.
    let telling = (bits.data.exp2() as usize).clamp(EXACT_WORK.1, EXACT_WORK.0);
    if lost { telling } else { EXACT_WORK.1 }
}

#[cfg(test)]
mod tests {
    use inducta_task::Task;

    use super::*;
    use crate::planted::with_fold;

    #[test]
    fn few_examples_do_not_get_the_long_exhaustive_search() {
        for (count, work) in [(8, EXACT_WORK.1), (80, EXACT_WORK.0)] {
            let examples = (0..count).map(|id| format!("example(p({id}), {}).", id % 2 * 2 - 1));
            let text =
                format!(":- modeh(1, p(+n)). :- modeb(1, q(+n)). q(0). {}", examples.format(" "));
            with_fold(&Task::from_text(&text).unwrap(), |fold| {
                assert_eq!(exact_work(fold, &[]), work)
            });
        }
    }
}
