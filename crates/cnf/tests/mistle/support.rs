//! Random inputs, and slow, obvious answers to compare with.

use inducta_base::{Control, Rng};
use inducta_cnf::{Learned, Lists, Lit, Settings, learn};
use rand::RngExt;

/// Sets written as in `"1 -2, 3"`. A set may be empty, as the last is in `"1,"`.
pub fn lists(text: &str) -> Lists {
    let literal = |word: &str| Lit::from_dimacs(word.parse().unwrap()).unwrap();
    text.split(',').map(|set| set.split_whitespace().map(literal)).collect()
}

/// The sets in order, for comparing without regard to it.
pub fn sorted(sets: &Lists) -> Vec<&[Lit]> {
    let mut sets: Vec<_> = sets.iter().collect();
    sets.sort();
    sets
}

pub fn learned(variables: usize, classes: &[Lists; 2], settings: &Settings) -> Learned {
    learn(variables, [&classes[0], &classes[1]], settings, &Control::default()).unwrap()
}

/// A set in which each variable has probability `known` of occurring.
pub fn random_set(rng: &mut Rng, variables: usize, known: f64) -> Vec<Lit> {
    let literal = |var| rng.random_bool(known).then(|| Lit::new(var, rng.random()));
    (0..variables).filter_map(literal).collect()
}

pub fn random_sets(rng: &mut Rng, count: usize, variables: usize, known: f64) -> Lists {
    (0..count).map(|_| random_set(rng, variables, known)).collect()
}

/// Unions of a few parts with a few remainders, which is what W looks for, and some noise.
pub fn structured_sets(rng: &mut Rng, variables: usize) -> Lists {
    let mut sets = Lists::new();
    for _ in 0..rng.random_range(1..4) {
        let middle = rng.random_range(2..variables - 2);
        let left: Vec<_> =
            (0..rng.random_range(1..5)).map(|_| random_set(rng, middle, 0.7)).collect();
        for _ in 0..rng.random_range(2..9) {
            let mut right = random_set(rng, variables, 0.7);
            right.retain(|lit| lit.var() >= middle);
            for part in left.iter().filter(|_| rng.random_bool(0.95)) {
                sets.push(part.iter().chain(&right).copied());
            }
        }
    }
    sets.push(random_set(rng, variables, 0.6));
    sets
}

/// Every complete interpretation.
pub fn worlds(variables: usize) -> Lists {
    let world = |bits: usize| (0..variables).map(move |var| Lit::new(var, bits >> var & 1 == 1));
    (0..1 << variables).map(world).collect()
}

/// Whether `clauses` have a model that extends `row`, by plain backtracking.
pub fn satisfiable(clauses: &Lists, row: &[Lit]) -> bool {
    let open = clauses.iter().filter(|clause| !clause.iter().any(|lit| row.contains(lit)));
    let free = |clause: &[Lit]| {
        clause.iter().copied().filter(|&lit| !row.contains(&!lit)).collect::<Vec<_>>()
    };
    let Some(choices) = open.map(free).min_by_key(Vec::len) else { return true };
    choices.into_iter().any(|lit| satisfiable(clauses, &[row, &[lit]].concat()))
}

/// Whether both have the same models over the first `variables`.
pub fn same_models(variables: usize, a: &Lists, b: &Lists) -> bool {
    worlds(variables).iter().all(|world| satisfiable(a, world) == satisfiable(b, world))
}

/// The `rows` that `target` covers, and then those that it rejects.
pub fn labelled(target: &Lists, rows: &Lists) -> [Lists; 2] {
    [true, false].map(|covered| {
        let class = rows.iter().filter(|row| satisfiable(target, row) == covered);
        class.map(|row| row.iter().copied()).collect()
    })
}
