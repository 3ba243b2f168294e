//! Random programs keep their answers, and planted concepts are found.

use inducta_base::{Budget, Rng, seeded};
use inducta_prolog::{Machine, parse_term};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;

/// `gteq` and `unset` depend on how far their arguments are bound, and `first` on the order of `p`.
const CHECKS: &str = "gteq(X, Y) :- number(X), number(Y), X >= Y.
    unset(X, _) :- var(X).
    twin(X, Y) :- X = Y.
    first(X, Y) :- p(X, Y), !.\n";

/// Rules for `p`, `q` and `r` that are built from a few shared pieces.
fn random_program(rng: &mut Rng, names: &[&str], watched: bool) -> String {
    let mut text = CHECKS.lines().take(3 + usize::from(watched)).collect::<Vec<_>>().join("\n");
    for name in ["a", "b", "c"] {
        for _ in 0..4 {
            text += &format!("\n{name}({}, {}).", rng.random_range(0..3), rng.random_range(0..3));
        }
    }
    let goal = |rng: &mut Rng| {
        (*names.choose(rng).unwrap(), rng.random_range(0..6), rng.random_range(0..6))
    };
    let piece = |rng: &mut Rng| (0..rng.random_range(1..4)).map(|_| goal(rng)).collect::<Vec<_>>();
    let pieces: Vec<_> = (0..3).map(|_| piece(rng)).collect();
    for head in ["p", "q", "r"] {
        for _ in 0..rng.random_range(1..6) {
            let mut args = ["X", "Y", "Z", "W", "V", *["0", "1", "f(X)"].choose(rng).unwrap()];
            args[..if rng.random_bool(0.3) { 5 } else { 0 }].shuffle(rng);
            let mut goals = pieces.choose(rng).unwrap().clone();
            goals.extend(if rng.random() { pieces.choose(rng).unwrap().clone() } else { vec![] });
            for _ in 0..rng.random_range(0..3) {
                let extra = goal(rng);
                goals.insert(rng.random_range(0..=goals.len()), extra);
            }
            let show = |&(name, x, y): &(&str, usize, usize)| {
                // With `f(X)`, `twin` could build a cyclic term.
                let last = if name == "twin" { 4 } else { 5 };
                format!("{name}({}, {})", args[x.min(last)], args[y.min(last)])
            };
            let body: Vec<_> = goals.iter().map(show).collect();
            text += &format!("\n{head}(X, Y) :- {}.", body.join(", "));
        }
    }
    text
}

/// The answers to a query, in order, with any unbound variable as `_`.
fn answers(program: &Program, query: &str) -> Vec<String> {
    let (terms, mut found) = (program.terms(), Vec::new());
    let goal = parse_term(query, terms, program.operators()).unwrap().term;
    let ended = Machine::new(program).solve(&goal, &[], &mut Budget::new(1 << 26), |solution| {
        let answer = solution.instance(&goal).substitute(terms, |_| terms.atom("_").into());
        found.push(Writer::new(terms).term(&answer));
        true
    });
    assert!(ended.is_ok());
    found
}

/// Compares `observe` before and after on many programs, most of which must have got shorter.
fn holds(names: &[&str], watched: bool, observe: impl Fn(&Program) -> Vec<Vec<String>>) {
    let mut shorter = 0;
    for seed in 0..200 {
        let before = random_program(&mut seeded(seed, 0), names, watched);
        let outcome = shortened(&before, None);
        let after = outcome.kept + &outcome.clauses.join("\n");
        let [old, new] = [&before, &after].map(|text| observe(&Program::from_text(text).unwrap()));
        assert!(old == new, "seed {seed}:\n{before}\n\nbecame\n\n{after}");
        shorter += usize::from(outcome.saved_literals > 0);
    }
    assert!(shorter > 100, "only {shorter} got shorter");
}

fn sets_of_answers(program: &Program, arguments: &[String]) -> Vec<Vec<String>> {
    let queries =
        ["p", "q", "r"].iter().flat_map(|p| arguments.iter().map(move |a| format!("{p}{a}")));
    let set = |query: String| {
        answers(program, &query).into_iter().collect::<std::collections::BTreeSet<_>>()
    };
    queries.map(|query| set(query).into_iter().collect()).collect()
}

#[test]
fn pure_programs_keep_their_sets_of_answers() {
    let ground: Vec<_> = (0..9).map(|n| format!("({}, {})", n / 3, n % 3)).collect();
    holds(&["a", "b", "c", "a", "twin"], false, |program| sets_of_answers(program, &ground));
}

#[test]
fn checks_see_their_arguments_bound_as_before() {
    let ground: Vec<_> = (0..9).map(|n| format!("({}, {})", n / 3, n % 3)).collect();
    holds(&["a", "b", "c", "a", "b", "gteq", "unset"], false, |p| sets_of_answers(p, &ground));
}

#[test]
fn a_predicate_under_a_cut_keeps_the_order_and_repeats_of_its_answers() {
    let queries = ["p(X, Y)", "p(X, X)", "p(1, Y)", "first(X, Y)"];
    holds(&["a", "b", "c", "gteq"], true, |p| queries.map(|query| answers(p, query)).to_vec());
}

#[test]
fn a_planted_concept_is_found_among_shuffled_goals() {
    let recovered = (0..50).filter(|&seed| {
        let rng = &mut seeded(seed, 1);
        let mut names: Vec<_> = (0..12).map(|n| format!("e{n}")).collect();
        let mut text: String = names.iter().map(|name| format!("{name}(a, b).\n")).collect();
        names.shuffle(rng);
        for rule in 0..8 {
            let mut goals: Vec<_> =
                (0..3).map(|n| format!("{}(C{n}, C{})", names[n], n + 1)).collect();
            goals.truncate(if rule < 5 { 3 } else { 0 });
            for other in 0..3 {
                let goal = format!("{}(C0, D{other})", names.choose(rng).unwrap());
                goals.insert(rng.random_range(0..=goals.len()), goal);
            }
            text += &format!("t{rule}(C0, D0, D1, D2) :- {}.\n", goals.join(", "));
        }
        shortened(&text, None).conjunctions.contains(&names[..3].to_vec())
    });
    assert!(recovered.count() >= 49);
}
