//! Generated tasks for tests, and the checks of each fast path against the engine alone.

use std::fmt::Write;

use inducta_base::{BitSet, Control, bits, seeded};
use inducta_entail::{Engine, Prover};
use inducta_task::Task;
use itertools::Itertools;
use rand::RngExt;

use crate::bottom::bottom_clause;
use crate::fold::{Fold, training_weights};
use crate::hypothesis::Hypothesis;
use crate::options::Options;
use crate::shared::Shared;
use crate::topdown;

/// Pairs of small random graphs with random labels, under modes of every kind.
pub fn graphs(seed: u64, settings: &str) -> Task {
    let mut text = format!(
        "{settings}
        :- modeh(1, beats(+graph, +graph)).
        :- modeb(*, node(+graph, -node, #colour)).
        :- modeb(*, edge(+node, -node)).
        :- modeb(1, \\+ edge(+node, -node)).
        :- modeb(1, mass(+node, -number)).
        :- modeb(1, size(+graph, -number)).
        :- modeb(1, +number >= #number).
        :- modeb(1, +number < +number).
        :- modeb(1, band(+number, #band)).
        band(X, low) :- X < 4, !.
        band(_, high).\n"
    );
    let mut rng = seeded(seed, 0);
    for graph in 0..8 {
        writeln!(text, "size(g{graph}, {}).", rng.random_range(0..9)).unwrap();
        for node in 0..3 {
            let (colour, mass) = (rng.random_range(0..2), rng.random_range(0..9));
            writeln!(
                text,
                "node(g{graph}, n{graph}{node}, c{colour}). mass(n{graph}{node}, {mass})."
            )
            .unwrap();
            for other in (0..3).filter(|_| rng.random_bool(0.3)) {
                writeln!(text, "edge(n{graph}{node}, n{graph}{other}).").unwrap();
            }
        }
        for other in 0..8 {
            let weight = [-2, -1, 1, 3][rng.random_range(0..4)];
            writeln!(text, "example(beats(g{graph}, g{other}), {weight}).").unwrap();
        }
    }
    Task::from_text(&text).unwrap()
}

/// Runs `check` on a fold of all the examples.
pub fn with_fold(task: &Task, check: impl FnOnce(&Fold)) {
    let shared = Shared::new(task, Options::default());
    let weights = training_weights(&shared, &bits::full(task.examples.len()));
    check(&Fold::new(&shared, &weights, &Control::default()));
}

/// What a whole clause covers by plain resolution, with no parts, tables or bit sets.
pub fn resolved(fold: &Fold, clause: &Hypothesis) -> BitSet {
    let mut prover = Prover::new(&fold.shared.task.program, Engine::LeftToRight);
    let found = prover.cover(
        &clause.to_clause(&fold.shared.language),
        &fold.shared.instances.atoms,
        &fold.all,
    );
    assert!(found.undecided.is_clear());
    found.covered
}

fn bottom(fold: &Fold, seed: usize, layers: usize) -> Hypothesis {
    fold.shared
        .with_worker(|worker| bottom_clause(fold.shared, &mut worker.background, 0, seed, layers))
        .unwrap()
}

#[test]
fn remembered_parts_give_the_cover_of_the_whole_clause() {
    with_fold(&graphs(1, ""), |fold| {
        let mut rng = seeded(2, 0);
        for seed in fold.all.ones() {
            let mut clause = bottom(fold, seed, 3);
            while clause.body.len() > 2 {
                clause =
                    clause.without(&fold.shared.language, rng.random_range(0..clause.body.len()));
                if clause.body.len() < 8 {
                    let among = bits::from_members(
                        fold.all.len(),
                        fold.all.ones().filter(|_| rng.random()),
                    );
                    let cover =
                        fold.shared.with_worker(|worker| fold.cover(worker, &clause, &among));
                    let expected = resolved(fold, &clause);
                    assert!(expected.contains(seed));
                    assert_eq!(cover, &expected & &among);
                }
            }
        }
    });
}

#[test]
fn top_down_search_finds_the_best_sub_clause_of_all() {
    let settings = ":- set(clause_length, 4). :- set(nodes, 100000). :- set(evalfn, coverage).";
    for task in 0..4 {
        with_fold(&graphs(task, settings), |fold| {
            let bottom = bottom(fold, fold.positives.members.minimum().unwrap(), 2);
            let score = |cover: &BitSet| fold.positives.weigh(cover) - fold.negatives.weigh(cover);
            let subsets = (0..=3).flat_map(|size| (0..bottom.body.len()).combinations(size));
            let clauses = subsets
                .map(|places| bottom.select(places))
                .filter(|clause| fold.is_well_formed(clause));
            let best =
                clauses.map(|clause| score(&resolved(fold, &clause))).fold(f64::MIN, f64::max);
            let found = fold
                .shared
                .with_worker(|worker| topdown::search(fold, worker, &bottom, &fold.positives, 3));
            assert_eq!(score(&found.last().unwrap().cover), best);
        });
    }
}
