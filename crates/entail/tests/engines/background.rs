//! Coverage against a background, held to the Prolog machine running the whole clause.

use std::fmt::Write;

use inducta_base::{Budget, Rng, Verdict, bits, seeded};
use inducta_entail::{Clause, Engine, Generalised, Literal, Prover, Reach};
use inducta_prolog::{Ground, Machine, Program, Term, atom};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{clause, clause_text, term};

const EXAMPLES: usize = 6;

const RULES: &str = "
    near(X, Y) :- edge(X, Y).
    near(X, Y) :- edge(Y, X).
    first(E, X) :- has(E, X), !.
    gteq(X, X) :- !.
    gteq(X, Y) :- X >= Y.
    fresh(X) :- var(X).
    loose(_).
    two(E, X, Y) :- link(E, X, Z), link(E, Z, Y).
";

/// `#` stands for a variable or a number. `E` is the example.
const LITERALS: [&str; 26] = [
    "has(E,#)",
    "has(E,#)",
    "has(E,#)",
    "link(E,#,#)",
    "link(E,#,#)",
    "link(E,#,#)",
    "link(E,#,#)",
    "edge(#,#)",
    "edge(#,#)",
    "triple(#,#,#)",
    "boxed(E,box(#,#))",
    "near(#,#)",
    "near(#,#)",
    "first(E,#)",
    "gteq(#,#)",
    "two(E,#,#)",
    "# < #",
    "# is # + 1",
    "# = #",
    "# \\== #",
    "\\+ edge(#,#)",
    "fresh(#)",
    "loose(#)",
    "(edge(#,#) -> has(E,#) ; true)",
    "between(1,3,#)",
    "!",
];

fn program(text: &str) -> Program {
    Program::from_text(text).unwrap()
}

fn fill(pattern: &str, mut hole: impl FnMut() -> String) -> String {
    pattern.chars().map(|c| if c == '#' { hole() } else { c.into() }).collect()
}

fn random_task(rng: &mut Rng, constants: usize) -> (Program, Vec<Ground>) {
    let mut text = RULES.to_owned();
    let mut add = |pattern: &str, count: usize| {
        for _ in 0..count {
            writeln!(text, "{}.", fill(pattern, || rng.random_range(0..constants).to_string()))
                .unwrap();
        }
    };
    add("edge(#,#)", 2 * constants);
    add("triple(#,#,#)", 3 * constants);
    for example in 0..EXAMPLES {
        add(&format!("has(e{example},#)"), 1 + constants / 2);
        add(&format!("link(e{example},#,#)"), 2 * constants);
        add(&format!("boxed(e{example},box(#,#))"), constants);
    }
    let program = program(&text);
    let atom = |index| term(program.terms(), &format!("t(e{index})")).ground().unwrap();
    let examples = (0..EXAMPLES).map(atom).collect();
    (program, examples)
}

/// A clause over the first `kinds` of [`LITERALS`].
fn random_clause(
    rng: &mut Rng,
    program: &Program,
    length: usize,
    kinds: usize,
) -> (String, Clause) {
    let variables = rng.random_range(2..=2 + length.min(10) / 2);
    let body: Vec<String> = (0..length)
        .map(|_| {
            fill(LITERALS[..kinds].choose(rng).unwrap(), || match rng.random_range(0..10) {
                0 => rng.random_range(0..3).to_string(),
                _ => format!("X{}", rng.random_range(0..variables)),
            })
        })
        .collect();
    let text = clause_text("t(E)", &body);
    let clause = clause(program.terms(), &text);
    (text, clause)
}

/// Runs `body` as Prolog, with an error making its own literal fail. Each variable must end up as
/// `wanted` says, where that is ground.
fn holds(
    machine: &mut Machine<'_>,
    program: &Program,
    body: &[&Literal],
    example: Ground,
    wanted: &[Term],
) -> bool {
    let terms = program.terms();
    let guard = |literal: &&Literal| match literal.to_term(terms) {
        cut if literal.name == atom::CUT => cut,
        goal => {
            Term::compound(terms, terms.atom("catch"), [goal, Term::Var(40), atom::FAIL.into()])
        }
    };
    let goal = Term::conjunction(terms, body.iter().map(guard));
    let mut found = false;
    let bound = [Some(terms.args(example)[0])];
    let ended = machine.solve(&goal, &bound, &mut Budget::new(u64::MAX), |solution| {
        found = wanted.iter().zip(0..).all(|(value, v)| solution.ground(v) == value.ground());
        !found
    });
    ended.unwrap();
    found
}

#[test]
fn every_engine_gives_prologs_answers_and_a_real_proof() {
    let mut counts = [0; 2];
    for seed in 0..20 {
        let rng = &mut seeded(seed, 0);
        let (program, examples) = random_task(rng, [3, 5, 8, 20, 45][seed as usize % 5]);
        let mut machine = Machine::new(&program);
        let mut provers = Engine::ALL.map(|engine| Prover::new(&program, engine));
        for _ in 0..60 {
            let length = rng.random_range(0..7);
            let (text, clause) = random_clause(rng, &program, length, LITERALS.len());
            let body: Vec<_> = clause.body.iter().collect();
            let covered =
                (0..EXAMPLES).filter(|&e| holds(&mut machine, &program, &body, examples[e], &[]));
            let expected = bits::from_members(EXAMPLES, covered);
            counts[usize::from(expected[0])] += 1;
            for (prover, engine) in provers.iter_mut().zip(Engine::ALL) {
                let coverage = prover.cover(&clause, &examples, &bits::full(EXAMPLES));
                assert!(coverage.undecided.is_clear(), "{engine}, seed {seed}: {text}");
                assert_eq!(coverage.covered, expected, "{engine}, seed {seed}: {text}");
                let witness = prover.witness(&clause, examples[0]).unwrap();
                let valid = witness
                    .map(|values| holds(&mut machine, &program, &body, examples[0], &values));
                assert_eq!(valid, expected[0].then_some(true), "{engine}, seed {seed}: {text}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
fn walks_agree_with_testing_each_longer_clause() {
    let admit = |index: usize, kept: &[usize]| (index + kept.len()) % 7 != 6;
    for seed in 0..30 {
        let rng = &mut seeded(seed, 1);
        let (program, examples) = random_task(rng, [4, 7, 12, 20, 24][seed as usize % 5]);
        let mut machine = Machine::new(&program);
        let mut provers = Engine::ALL.map(|engine| Prover::new(&program, engine));
        for &example in &examples {
            let kinds = *[9, 16, LITERALS.len()].choose(rng).unwrap();
            let (text, clause) = random_clause(rng, &program, 24, kinds);
            let mut covers = |positions: &[usize]| {
                let body: Vec<_> = positions.iter().map(|&index| &clause.body[index]).collect();
                holds(&mut machine, &program, &body, example, &[])
            };
            let mut kept = Vec::new();
            for index in 0..clause.body.len() {
                if admit(index, &kept) && covers(&[&kept[..], &[index]].concat()) {
                    kept.push(index);
                }
            }
            let proved = (0..24).take_while(|&last| covers(&Vec::from_iter(0..=last))).count();
            for (prover, engine) in provers.iter_mut().zip(Engine::ALL) {
                let expected = Generalised { kept: kept.clone(), undecided: 0 };
                assert_eq!(
                    prover.generalise(&clause, example, admit),
                    Some(expected),
                    "{engine}, seed {seed}: {text}"
                );
                let expected = Reach { head: true, proved, undecided: false };
                assert_eq!(
                    prover.reach(&clause, example),
                    expected,
                    "{engine}, seed {seed}: {text}"
                );
            }
        }
    }
}

/// Threads meet clauses in different orders, so this is what makes results independent of them.
#[test]
fn what_a_prover_remembers_changes_no_result() {
    let mut undecided = 0;
    for seed in 0..12 {
        let rng = &mut seeded(seed, 2);
        let (program, examples) = random_task(rng, [6, 14, 30, 70][seed as usize % 4]);
        let start = || Prover::new(&program, Engine::Auto).with_budget(20 + 10 * seed);
        let mut used = start();
        for _ in 0..30 {
            let length = rng.random_range(3..14);
            let (text, clause) = random_clause(rng, &program, length, 11 + seed as usize % 3 * 4);
            let results = |prover: &mut Prover<'_>| {
                let all = bits::full(EXAMPLES);
                let generalised = prover.generalise(&clause, examples[1], |_, _| true);
                let witness = prover.witness(&clause, examples[0]);
                (
                    prover.cover(&clause, &examples, &all),
                    prover.reaches(&clause, &examples, &all),
                    generalised,
                    witness,
                )
            };
            let fresh = results(&mut start());
            assert_eq!(results(&mut used), fresh, "seed {seed}: {text}");
            undecided += fresh.0.undecided.count_ones(..);
        }
    }
    assert!(undecided > 10, "{undecided}");
}

fn assert_verdict(background: &str, clause_text: &str, example: &str, expected: Verdict) {
    let program = program(background);
    let terms = program.terms();
    for engine in Engine::ALL {
        let mut prover = Prover::new(&program, engine).with_budget(20_000);
        let verdict =
            prover.test(&clause(terms, clause_text), term(terms, example).ground().unwrap());
        assert_eq!(verdict, expected, "{engine}: {clause_text}");
    }
}

#[test]
fn a_stopped_prover_decides_only_easy_tests() {
    let program = program("spin(0) :- !. spin(N) :- M is N - 1, spin(M).");
    let (terms, control) = (program.terms(), inducta_base::Control::default());
    let mut prover = Prover::new(&program, Engine::Auto).with_control(&control);
    let spin = clause(terms, "t(N) :- spin(N)");
    let mut test = |example| prover.test(&spin, term(terms, example).ground().unwrap());
    assert_eq!(test("t(9000)"), Verdict::Yes);
    control.stop();
    assert_eq!([test("t(9001)"), test("t(9)")], [Verdict::Undecided, Verdict::Yes]);
}

#[test]
fn the_papers_first_figure() {
    let background = "logp(mol1, 3.14). gteq(X, X) :- !. gteq(X, Y) :- X >= Y.";
    assert_verdict(
        background,
        "active(X) :- logp(X,Y), gteq(Y,3.05)",
        "active(mol1)",
        Verdict::Yes,
    );
    assert_verdict(background, "active(X) :- logp(X,Y), gteq(Y,3.15)", "active(mol1)", Verdict::No);
}

#[test]
fn a_check_sees_the_bindings_of_its_own_place() {
    let background = "p(a, 1). p(a, 2). q(2).";
    assert_verdict(background, "t(X) :- var(Y), p(X,Y)", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- \\+ q(Y), p(X,Y)", "t(a)", Verdict::No);
    assert_verdict(background, "t(X) :- p(X,Y), \\+ q(Y)", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- p(X,Y), !, q(Y)", "t(a)", Verdict::No);
    assert_verdict(background, "t(X) :- p(X,Y), (Y > 0 -> ! ; true), q(Y)", "t(a)", Verdict::No);
    assert_verdict(
        background,
        "t(X) :- p(X,Y), Z = f(Y,W), q(W), Z == f(2,2)",
        "t(a)",
        Verdict::Yes,
    );
}

#[test]
fn an_error_fails_only_its_own_literal() {
    let background = "p(a, unknown). p(a, 2).";
    assert_verdict(background, "t(X) :- p(X,Y), Y > 1", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- p(X,Y), Y > 1, !", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- Z = Y, p(X,Y), Z > 1", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- p(X,Y), Y > 2", "t(a)", Verdict::No);
}

#[test]
fn an_endless_call_is_undecided_unless_an_early_answer_serves() {
    let background = "loop(X) :- loop(X). nat(0). nat(N) :- nat(M), N is M + 1. p(a, 7). p(b, -1).";
    assert_verdict(background, "t(X) :- loop(X)", "t(a)", Verdict::Undecided);
    assert_verdict(background, "t(X) :- nat(N), p(X,N)", "t(a)", Verdict::Yes);
    assert_verdict(background, "t(X) :- nat(N), p(X,N)", "t(b)", Verdict::Undecided);
}
