//! The search of Progol and Aleph: breadth first, through the short sub-clauses of a bottom clause.
//!
//! A refinement adds a later literal whose inputs are known. It changes only one connected part of
//! the clause, so only that part is looked up, and only on what the parent covers. The negatives are
//! not tested at all if the positives show that neither it nor its refinements can win.

use inducta_base::BitSet;
use inducta_task::Role;
use smallvec::SmallVec;

use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::shared::Worker;
use crate::subset::Subset;

type Places = SmallVec<[usize; 6]>;

struct Node {
    places: Places,
    positives: BitSet,
    negatives: BitSet,
    positive: f64,
    score: f64,
}

struct Search<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    bottom: &'s Hypothesis,
    open: &'s Subset<'a>,
    max_body: usize,
    nodes_left: usize,
    to_beat: f64,
    /// Each clause that was the best when it was found.
    found: Vec<Candidate>,
}

/// Ever better sub-clauses of `bottom` for the `open` positives: the best is the last.
pub fn search<'a>(
    fold: &Fold<'a, '_>,
    worker: &mut Worker,
    bottom: &Hypothesis,
    open: &Subset<'a>,
    max_body: usize,
) -> Vec<Candidate> {
    let nodes_left = fold.settings.nodes.unwrap_or(1000);
    let to_beat = fold.least_score();
    let mut search =
        Search { fold, bottom, open, max_body, nodes_left, to_beat, found: Vec::new() };
    let matching = |subset: &Subset| fold.shared.instances.matching(&bottom.head, &subset.members);
    let (positives, negatives) = (matching(open), matching(&fold.negatives));
    let mut level: Vec<Node> =
        search.judge(worker, Places::new(), &positives, &negatives).into_iter().collect();
    while !level.is_empty() && search.nodes_left > 0 {
        level.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut next = Vec::new();
        for node in level.iter().take_while(|_| !fold.control.should_stop()) {
            search.refine(worker, node, &mut next);
        }
        level = next;
    }
    search.found
}

impl Search<'_, '_, '_> {
    fn may_win(&self, positive: f64, body: usize) -> bool {
        positive >= self.fold.min_positives() && self.fold.score(positive, 0.0, body) > self.to_beat
    }

    fn refine(&mut self, worker: &mut Worker, parent: &Node, next: &mut Vec<Node>) {
        let (fold, Hypothesis { head, body }) = (self.fold, self.bottom);
        let language = &fold.shared.language;
        let mut known: SmallVec<[u32; 32]> = language.vars(head, Role::Input).collect();
        known.extend(parent.places.iter().flat_map(|&place| body[place].vars()));
        let (mut positives, mut negatives) = (BitSet::new(), BitSet::new());
        for place in parent.places.last().map_or(0, |last| last + 1)..body.len() {
            if self.nodes_left == 0 || !self.may_win(parent.positive, parent.places.len() + 1) {
                return;
            }
            if !language.vars(&body[place], Role::Input).all(|var| known.contains(&var)) {
                continue;
            }
            let mut places = parent.places.clone();
            places.push(place);
            if fold.shared.task.has_hooks()
                && fold.prunes(worker, &self.bottom.select(places.clone()))
            {
                continue;
            }
            self.nodes_left -= 1;
            let connected = self.connected_to_last(&places);
            let lits = connected.iter().map(|&place| &body[place]);
            let part = fold.shared.coverage.part(head, lits, fold.all.len());
            positives.clone_from(&parent.positives);
            fold.narrow(worker, &part, &mut positives);
            if self.may_win(self.open.weigh(&positives), places.len()) {
                negatives.clone_from(&parent.negatives);
                fold.narrow(worker, &part, &mut negatives);
                next.extend(self.judge(worker, places, &positives, &negatives));
            }
        }
    }

    /// Those of `places` that variables outside the head link to the last.
    fn connected_to_last(&self, places: &[usize]) -> Places {
        let Hypothesis { head, body } = self.bottom;
        let linked = |a: usize, b: usize| {
            body[a]
                .vars()
                .any(|var| body[b].vars().any(|v| v == var) && head.vars().all(|v| v != var))
        };
        let mut connected = Places::from_slice(&places[places.len() - 1..]);
        let mut done = 0;
        while let Some(&reached) = connected.get(done) {
            for &place in places {
                if !connected.contains(&place) && linked(place, reached) {
                    connected.push(place);
                }
            }
            done += 1;
        }
        connected.sort_unstable();
        connected
    }

    /// Keeps a clause if it is the best yet, and returns its node if it is worth refining.
    fn judge(
        &mut self,
        worker: &mut Worker,
        places: Places,
        positives: &BitSet,
        negatives: &BitSet,
    ) -> Option<Node> {
        let fold = self.fold;
        let positive = self.open.weigh(positives);
        let score = fold.score(positive, fold.negatives.weigh(negatives), places.len());
        if score > self.to_beat && fold.tolerates(positive, fold.counterexamples.weigh(negatives)) {
            let candidate = fold.candidate(worker, self.bottom.select(places.clone()));
            if fold.allows(worker, &candidate) {
                self.to_beat = score;
                self.found.push(candidate);
            }
        }
        let refinable = places.len() < self.max_body && self.nodes_left > 0;
        (refinable && self.may_win(positive, places.len() + 1)).then(|| Node {
            places,
            positives: positives.clone(),
            negatives: negatives.clone(),
            positive,
            score,
        })
    }
}
