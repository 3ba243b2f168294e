//! Subsumption of ground clauses.

use std::collections::{HashMap, HashSet};

use inducta_base::{Control, Exhausted, Rng, Verdict, seeded};
use inducta_entail::{Clause, DEFAULT_BUDGET, Engine, GroundClause, Hypotheses, Literal};
use inducta_prolog::{Ground, Term, Terms};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{clause, clause_text};

fn example(terms: &Terms, text: &str) -> GroundClause {
    let Clause { head, body } = clause(terms, text);
    let ground = |literal: &Literal| literal.to_term(terms).ground().unwrap();
    GroundClause { head: ground(&head), body: body.iter().map(ground).collect() }
}

/// Whether `values` really map `hypothesis` into `example`. It does not search.
fn is_witness(
    terms: &Terms,
    hypothesis: &Clause,
    example: &GroundClause,
    values: &[Option<Ground>],
) -> bool {
    let image = |literal: &Literal| {
        let instance = literal.substitute(terms, |v| values[v as usize].unwrap().into());
        instance.to_term(terms).ground().unwrap()
    };
    let facts: HashSet<Ground> = example.body.iter().copied().collect();
    image(&hypothesis.head) == example.head
        && hypothesis.body.iter().all(|literal| facts.contains(&image(literal)))
}

type Values = HashMap<u32, Ground>;

fn unify(terms: &Terms, pattern: &Term, value: Ground, values: &mut Values) -> bool {
    match pattern {
        Term::Var(variable) => *values.entry(*variable).or_insert(value) == value,
        Term::Ground(constant) => *constant == value,
        Term::Compound(_, args) => {
            pattern.functor(terms) == terms.functor(value)
                && args.iter().zip(terms.args(value)).all(|(a, &b)| unify(terms, a, b, values))
        }
    }
}

/// Tries every way to map each literal to one of the example's.
fn brute_force(terms: &Terms, hypothesis: &Clause, example: &GroundClause) -> bool {
    fn extend(terms: &Terms, body: &[Term], facts: &[Ground], values: &Values) -> bool {
        let [first, rest @ ..] = body else { return true };
        facts.iter().filter(|&&fact| terms.functor(fact) == first.functor(terms)).any(|&fact| {
            let mut values = values.clone();
            unify(terms, first, fact, &mut values) && extend(terms, rest, facts, &values)
        })
    }
    let body: Vec<Term> = hypothesis.body.iter().map(|literal| literal.to_term(terms)).collect();
    let mut values = Values::new();
    unify(terms, &hypothesis.head.to_term(terms), example.head, &mut values)
        && extend(terms, &body, &example.body, &values)
}

/// The verdict, having checked that a "yes" comes with a true substitution.
fn checked(
    terms: &Terms,
    hypothesis: &str,
    example_text: &str,
    engine: Engine,
    steps: u64,
) -> Verdict {
    let (hypothesis, example) = ([clause(terms, hypothesis)], example(terms, example_text));
    let found = Hypotheses::new(terms, &hypothesis).substitution(0, &example, engine, steps);
    if let Ok(Some(values)) = &found {
        assert!(is_witness(terms, &hypothesis[0], &example, values), "{engine}");
    }
    found.map(|values| values.is_some()).into()
}

fn random_literals(rng: &mut Rng, count: usize, leaf: &impl Fn(&mut Rng) -> String) -> Vec<String> {
    let literal = |rng: &mut Rng| {
        let &(name, arity) = [("z", 0), ("p", 1), ("p", 2), ("q", 2), ("q", 2), ("r", 3), ("s", 4)]
            .choose(rng)
            .unwrap();
        let args: Vec<String> = (0..arity)
            .map(|_| match rng.random_range(0..16) {
                0 => format!("f({})", leaf(rng)),
                1 => format!("[{}|{}]", leaf(rng), leaf(rng)),
                _ => leaf(rng),
            })
            .collect();
        if arity == 0 { name.to_owned() } else { format!("{name}({})", args.join(",")) }
    };
    (0..count).map(|_| literal(rng)).collect()
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let mut seen = HashMap::new();
    for seed in 0..24 {
        let (terms, rng) = (&Terms::new(), &mut seeded(seed, 0));
        // These cross every width of domain.
        let constants = [2, 4, 9, 24, 60, 400][seed as usize % 6];
        let constant = |rng: &mut Rng| format!("c{}", rng.random_range(0..constants));
        let leaf = |rng: &mut Rng| match rng.random_range(0..12) {
            0 => format!("c{}", rng.random_range(0..2)),
            _ => format!("X{}", rng.random_range(0..7)),
        };
        let examples: Vec<_> = (0..5)
            .map(|_| {
                let head = format!("h({},{})", constant(rng), ["c0", "f(c1)"].choose(rng).unwrap());
                let length = rng.random_range(0..40 + constants);
                example(terms, &clause_text(&head, &random_literals(rng, length, &constant)))
            })
            .collect();
        let clauses: Vec<_> = (0..30)
            .map(|_| {
                let heads = ["h(_,_)", "h(_,_)", "h(X0,_)", "h(X0,X1)", "h(X0,X0)", "h(_,f(X2))"];
                let (head, length) = (heads.choose(rng).unwrap(), rng.random_range(0..7));
                clause(
                    terms,
                    &clause_text(
                        head,
                        &random_literals(rng, length.min(2 + 40 / constants), &leaf),
                    ),
                )
            })
            .collect();
        let hypotheses = Hypotheses::new(terms, &clauses);
        let tables = Engine::ALL.map(|engine| {
            hypotheses.subsume(&examples, engine, DEFAULT_BUDGET, &Control::default())
        });
        for (h, hypothesis) in clauses.iter().enumerate() {
            for (e, example) in examples.iter().enumerate() {
                let expected = brute_force(terms, hypothesis, example);
                *seen.entry(expected).or_insert(0) += 1;
                for (engine, table) in Engine::ALL.into_iter().zip(&tables) {
                    assert_eq!(table[h][e], expected.into(), "{engine}, seed {seed}, pair {h} {e}");
                    let found =
                        hypotheses.substitution(h, example, engine, DEFAULT_BUDGET).unwrap();
                    let valid = found.map(|values| is_witness(terms, hypothesis, example, &values));
                    assert_eq!(
                        valid,
                        expected.then_some(true),
                        "{engine}, seed {seed}, pair {h} {e}"
                    );
                }
            }
        }
    }
    assert!(seen[&true] > 600 && seen[&false] > 600, "{seen:?}");
}

/// Random binary relations, and `parts` separate hard patterns that are each planted in them.
fn planted(rng: &mut Rng, parts: usize, constants: usize) -> (String, String) {
    const VARIABLES: usize = 45;
    let mut facts: Vec<String> = (0..20 * constants * constants)
        .filter(|cell| cell % constants != cell / constants % constants && rng.random_bool(0.37))
        .map(|cell| (cell / constants / constants, cell / constants % constants, cell % constants))
        .map(|(relation, a, b)| format!("r{relation}({a},{b})"))
        .collect();
    let mut body = Vec::new();
    for part in 0..parts {
        let values: Vec<usize> = (0..VARIABLES).map(|_| rng.random_range(0..constants)).collect();
        while body.len() < (part + 1) * VARIABLES * 14 / 5 {
            let [x, y, relation] = [VARIABLES, VARIABLES, 20].map(|end| rng.random_range(0..end));
            if values[x] != values[y] {
                body.push(format!("r{relation}(X{part}_{x},X{part}_{y})"));
                facts.push(format!("r{relation}({},{})", values[x], values[y]));
            }
        }
    }
    body.shuffle(rng);
    (clause_text("h", &body), clause_text("h", &facts))
}

/// A search that loses values when it restarts says "no" to these.
#[test]
fn a_planted_solution_survives_restarts_and_splitting() {
    let mut long_searches = 0;
    for seed in 0..36 {
        let terms = &Terms::new();
        let (hypothesis, example) =
            planted(&mut seeded(seed, 1), 1 + seed as usize % 3, 16 + seed as usize % 4);
        for engine in [Engine::Auto, Engine::Subsumer] {
            assert_eq!(
                checked(terms, &hypothesis, &example, engine, 10 * DEFAULT_BUDGET),
                Verdict::Yes
            );
        }
        let hurried = checked(terms, &hypothesis, &example, Engine::Auto, 15_000);
        assert_ne!(hurried, Verdict::No);
        long_searches += usize::from(hurried == Verdict::Undecided);
    }
    assert!(long_searches >= 5, "only {long_searches} searches were long enough to restart");
}

fn clique(size: usize, name: &str) -> Vec<String> {
    let pairs = (0..size * size).map(|cell| (cell / size, cell % size)).filter(|(a, b)| a != b);
    pairs.map(|(a, b)| format!("e({name}{a},{name}{b})")).collect()
}

#[test]
fn a_clique_does_not_fit_into_a_smaller_one() {
    let terms = &Terms::new();
    let example = clause_text("h", &clique(6, "c"));
    for engine in Engine::ALL {
        let verdict = |size, steps| {
            checked(terms, &clause_text("h", &clique(size, "X")), &example, engine, steps)
        };
        assert_eq!(verdict(6, DEFAULT_BUDGET), Verdict::Yes, "{engine}");
        assert_eq!(verdict(7, DEFAULT_BUDGET), Verdict::No, "{engine}");
        assert_eq!(verdict(7, 300), Verdict::Undecided, "{engine}");
    }
}

#[test]
fn a_failing_component_does_not_retry_the_others() {
    let terms = &Terms::new();
    let mut body: Vec<String> = (0..30).flat_map(|part| clique(3, &format!("X{part}_"))).collect();
    body.extend(clique(5, "Y"));
    for engine in [Engine::Auto, Engine::Subsumer] {
        let example = clause_text("h", &clique(4, "c"));
        assert_eq!(
            checked(terms, &clause_text("h", &body), &example, engine, 200_000),
            Verdict::No
        );
    }
}

#[test]
fn neither_terms_nor_variables_are_limited() {
    let cycle = |length: usize, name: &str| {
        let edges: Vec<_> =
            (0..length).map(|a| format!("e({name}{a},{name}{})", (a + 1) % length)).collect();
        clause_text("h", &edges)
    };
    let terms = &Terms::new();
    for engine in Engine::ALL {
        let verdict = |variables, constants| {
            checked(
                terms,
                &cycle(variables, "X"),
                &cycle(constants, "c"),
                engine,
                10 * DEFAULT_BUDGET,
            )
        };
        assert_eq!(verdict(600, 600), Verdict::Yes, "{engine}");
        assert_eq!(verdict(5, 3000), Verdict::No, "{engine}");
        assert_eq!(verdict(300, 5), Verdict::Yes, "{engine}");
        assert_eq!(verdict(131, 5), Verdict::No, "{engine}");
    }
}

#[test]
fn the_papers_first_example() {
    let hypothesis = "h(X0) :- l1(X0,X1), l1(X0,X2), l1(X0,X3), l2(X1,X2), l2(X1,X3)";
    let terms = &Terms::new();
    let example = example(terms, "h(c0) :- l1(c0,c1), l1(c0,c2), l2(c1,c2)");
    let clauses = [clause(terms, hypothesis)];
    let expected = ["c0", "c1", "c2", "c2"].map(|name| Some(terms.atom(name))).to_vec();
    for engine in Engine::ALL {
        let find =
            |steps| Hypotheses::new(terms, &clauses).substitution(0, &example, engine, steps);
        assert_eq!(find(DEFAULT_BUDGET), Ok(Some(expected.clone())), "{engine}");
        assert_eq!(find(0), Err(Exhausted), "{engine}");
    }
}

#[test]
fn threads_change_nothing_even_where_the_budget_runs_out() {
    let terms = &Terms::new();
    let (clauses, examples): (Vec<_>, Vec<_>) = (0..7)
        .map(|seed| planted(&mut seeded(seed, 2), 1, 16))
        .map(|(hypothesis, facts)| (clause(terms, &hypothesis), example(terms, &facts)))
        .unzip();
    let run = |threads, steps| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let hypotheses = Hypotheses::new(terms, &clauses);
        pool.install(|| hypotheses.subsume(&examples, Engine::Auto, steps, &Control::default()))
    };
    for steps in [2_000, 6_000, 18_000] {
        assert_eq!(run(1, steps), run(3, steps));
    }
    let verdicts: HashSet<Verdict> = run(1, 6_000).into_iter().flatten().collect();
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn a_stop_leaves_the_rest_undecided() {
    let (terms, control) = (&Terms::new(), Control::default());
    control.stop();
    let (clauses, examples) = ([clause(terms, "h(X)")], [example(terms, "h(a)")]);
    let table = Hypotheses::new(terms, &clauses).subsume(&examples, Engine::Auto, 9, &control);
    assert_eq!(table, [[Verdict::Undecided]]);
}

#[test]
fn an_engine_is_read_as_it_prints() {
    for engine in Engine::ALL {
        assert_eq!(engine.to_string().parse(), Ok(engine));
    }
    assert!("subsume".parse::<Engine>().unwrap_err().ends_with("did you mean `subsumer`?"));
}
