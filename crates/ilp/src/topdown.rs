//! The search of Progol and Aleph: breadth first, through the short sub-clauses of a bottom clause.
//!
//! A refinement adds a later literal whose inputs are known. It changes only one connected part of
//! the clause, so only that part is looked up, and only on what the parent covers. Negatives are
//! tested as late as can be: not at all if the positives show that the clause cannot win, and only a
//! few if those rule it out. The rest wait for the next level, which most searches never reach.

use std::sync::Arc;

use inducta_base::{BitSet, bits};
use inducta_task::Role;
use smallvec::SmallVec;

use crate::coverage::Part;
use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::shared::Worker;
use crate::subset::Subset;

/// One negative in this many is tested first.
const SCOUTS: usize = 4;

type Places = SmallVec<[usize; 6]>;

struct Node {
    places: Places,
    positives: BitSet,
    negatives: BitSet,
    positive: f64,
    score: f64,
}

/// A refinement that has not met all its parent's negatives.
struct Child<'n> {
    parent: &'n Node,
    places: Places,
    part: Arc<Part>,
    positives: BitSet,
    positive: f64,
}

struct Search<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    bottom: &'s Hypothesis,
    open: &'s Subset<'a>,
    scouts: BitSet,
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
    let matching = |subset: &Subset| fold.shared.instances.matching(&bottom.head, &subset.members);
    let (positives, negatives) = (matching(open), matching(&fold.negatives));
    let mut search = Search {
        fold,
        bottom,
        open,
        scouts: bits::from_members(negatives.len(), negatives.ones().step_by(SCOUTS)),
        max_body,
        nodes_left: fold.settings.nodes.unwrap_or(1000),
        to_beat: fold.least_score(),
        found: Vec::new(),
    };
    let positive = open.weigh(&positives);
    search.offer(worker, &[], positive, &negatives);
    let mut level =
        vec![Node { places: Places::new(), positives, negatives, positive, score: 0.0 }];
    while !level.is_empty() && max_body > 0 {
        let mut children = Vec::new();
        for node in level.iter().take_while(|_| !fold.control.should_stop()) {
            search.refine(worker, node, &mut children);
        }
        children.retain(|child| {
            search.nodes_left > 0 && search.may_win(child.positive, child.places.len() + 1)
        });
        level = children.into_iter().map(|child| search.complete(worker, child)).collect();
        level.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    search.found
}

impl Search<'_, '_, '_> {
    fn may_win(&self, positive: f64, body: usize) -> bool {
        positive >= self.fold.min_positives() && self.fold.score(positive, 0.0, body) > self.to_beat
    }

    /// Whether a clause that covers just these negatives is the best so far, within the limits.
    fn wins(&self, positive: f64, negatives: &BitSet, body: usize) -> bool {
        let fold = self.fold;
        fold.score(positive, fold.negatives.weigh(negatives), body) > self.to_beat
            && fold.tolerates(positive, fold.counterexamples.weigh(negatives))
    }

    fn refine<'n>(&mut self, worker: &mut Worker, parent: &'n Node, children: &mut Vec<Child<'n>>) {
        let (fold, Hypothesis { head, body }) = (self.fold, self.bottom);
        let language = &fold.shared.language;
        let mut known: SmallVec<[u32; 32]> = language.vars(head, Role::Input).collect();
        known.extend(parent.places.iter().flat_map(|&place| body[place].vars()));
        let (mut positives, mut negatives) = (BitSet::new(), BitSet::new());
        let (scouts, length) = (&parent.negatives & &self.scouts, parent.places.len() + 1);
        for place in parent.places.last().map_or(0, |last| last + 1)..body.len() {
            if !language.vars(&body[place], Role::Input).all(|var| known.contains(&var)) {
                continue;
            }
            if self.nodes_left == 0 || !self.may_win(parent.positive, length) {
                return;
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
            let positive = self.open.weigh(&positives);
            if !self.may_win(positive, length) {
                continue;
            }
            negatives.clone_from(&scouts);
            fold.narrow(worker, &part, &mut negatives);
            if self.wins(positive, &negatives, length) {
                negatives.clone_from(&parent.negatives);
                fold.narrow(worker, &part, &mut negatives);
                self.offer(worker, &places, positive, &negatives);
            }
            if length < self.max_body {
                children.push(Child {
                    parent,
                    places,
                    part,
                    positives: positives.clone(),
                    positive,
                });
            }
        }
    }

    fn complete(&self, worker: &mut Worker, child: Child) -> Node {
        let Child { parent, places, part, positives, positive } = child;
        let mut negatives = parent.negatives.clone();
        self.fold.narrow(worker, &part, &mut negatives);
        let score = self.fold.score(positive, self.fold.negatives.weigh(&negatives), places.len());
        Node { places, positives, negatives, positive, score }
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

    /// Keeps a clause if it is allowed and the best yet.
    fn offer(&mut self, worker: &mut Worker, places: &[usize], positive: f64, negatives: &BitSet) {
        let fold = self.fold;
        if self.wins(positive, negatives, places.len()) {
            let candidate = fold.candidate(worker, self.bottom.select(places.iter().copied()));
            if fold.allows(worker, &candidate) {
                self.to_beat = fold.score(positive, fold.negatives.weigh(negatives), places.len());
                self.found.push(candidate);
            }
        }
    }
}
