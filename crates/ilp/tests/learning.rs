//! Learning planted theories through the public API.

use std::fmt::Write;

use inducta_base::{BitSet, Control, bits, seeded};
use inducta_entail::{Engine, Prover};
use inducta_ilp::{Learner, Method, ModeFault, Options, Theory};
use inducta_prolog::Writer;
use inducta_task::Task;
use rand::RngExt;

const METHODS: [Method; 3] = [Method::Auto, Method::ProGolem, Method::TopDown];

/// Parcels are urgent if they hold something red and fragile, or weigh at least 70.
fn parcels(extra: &str, wrong_labels: f64) -> Task {
    let mut text = format!(
        ":- modeh(1, urgent(+parcel)).
        :- modeb(*, holds(+parcel, -item)).
        :- modeb(1, colour(+item, #colour)).
        :- modeb(1, fragile(+item)).
        :- modeb(1, weight(+parcel, -kilos)).
        :- modeb(1, +kilos >= #kilos).
        {extra}\n"
    );
    let mut rng = seeded(5, 0);
    for parcel in 0..150 {
        let weight = rng.random_range(0..45) * 2;
        let mut urgent = weight >= 70;
        for item in 0..3 {
            let (colour, fragile) =
                (["red", "blue", "grey"][rng.random_range(0..3)], rng.random_bool(0.3));
            let item = format!("i{parcel}_{item}");
            writeln!(text, "holds(p{parcel}, {item}). colour({item}, {colour}).").unwrap();
            if fragile {
                writeln!(text, "fragile({item}).").unwrap();
            }
            urgent |= fragile && colour == "red";
        }
        let label = if urgent != rng.random_bool(wrong_labels) { 1 } else { -1 };
        writeln!(text, "weight(p{parcel}, {weight}). example(urgent(p{parcel}), {label}).")
            .unwrap();
    }
    Task::from_text(&text).unwrap()
}

fn everything(task: &Task) -> BitSet {
    bits::full(task.examples.len())
}

fn learn_with(task: &Task, options: Options) -> Theory {
    Learner::new(task, options).learn(&everything(task), &Control::default())
}

fn learn(task: &Task, method: Method) -> Theory {
    learn_with(task, Options { method, ..Options::default() })
}

fn text(task: &Task, theory: &Theory) -> Vec<String> {
    let terms = task.program.terms();
    theory.rules.iter().map(|rule| Writer::new(terms).term(&rule.clause.to_term(terms))).collect()
}

fn conditions(theory: &Theory) -> usize {
    theory.rules.iter().map(|rule| rule.clause.body.len()).sum()
}

/// The training errors by plain resolution, which must agree with each rule's own record.
fn errors(task: &Task, theory: &Theory) -> usize {
    let mut prover = Prover::new(&task.program, Engine::LeftToRight);
    let atoms: Vec<_> = task.examples.iter().map(|example| example.atom).collect();
    for rule in &theory.rules {
        assert_eq!(prover.cover(&rule.clause, &atoms, &everything(task)).covered, rule.covered);
        assert_eq!(rule.types.len(), rule.clause.variable_count());
    }
    let predicted = |example| theory.rules.iter().any(|rule| rule.covered.contains(example));
    (0..atoms.len())
        .filter(|&example| predicted(example) != task.examples[example].positive)
        .count()
}

#[test]
fn every_method_recovers_a_planted_theory_and_its_threshold() {
    let task = parcels(":- set(maxneg, 0).", 0.0);
    for method in METHODS {
        let theory = learn(&task, method);
        let found = text(&task, &theory);
        assert_eq!((errors(&task, &theory), conditions(&theory)), (0, 5), "{method:?}: {found:?}");
    }
}

#[test]
fn wrong_labels_are_left_as_errors_and_explained() {
    let task = parcels("", 0.08);
    let learner = Learner::new(&task, Options::default());
    let theory = learner.learn(&everything(&task), &Control::default());
    assert_eq!(conditions(&theory), 5, "{:?}", text(&task, &theory));
    let missed = |&example: &usize| {
        task.examples[example].positive
            && theory.rules.iter().all(|rule| !rule.covered.contains(example))
    };
    let mut explained: Vec<usize> = learner
        .uncovered(&theory, &everything(&task))
        .into_iter()
        .flat_map(|group| group.examples)
        .collect();
    explained.sort_unstable();
    assert!(!explained.is_empty());
    assert_eq!(explained, (0..task.examples.len()).filter(missed).collect::<Vec<_>>());
}

#[test]
fn the_theory_depends_on_neither_engine_nor_threads() {
    let task = parcels("", 0.15);
    for method in METHODS {
        let expected = learn(&task, method);
        assert_eq!(expected.undecided, 0);
        for (engine, threads) in Engine::ALL.into_iter().zip([1, 3].into_iter().cycle()) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let options = Options { method, engine, ..Options::default() };
            assert_eq!(
                pool.install(|| learn_with(&task, options)),
                expected,
                "{method:?} {engine}"
            );
        }
    }
}

#[test]
fn a_fold_sees_neither_test_labels_nor_what_other_folds_did() {
    let (task, mut flipped) = (parcels("", 0.15), parcels("", 0.15));
    let train = bits::from_members(150, (0..150).filter(|example| example % 3 != 0));
    flipped.examples.iter_mut().step_by(3).for_each(|example| example.positive ^= true);
    for method in METHODS {
        let options = Options { method, ..Options::default() };
        let fresh = Learner::new(&task, options.clone()).learn(&train, &Control::default());
        let used = Learner::new(&flipped, options);
        used.learn(&everything(&flipped), &Control::default());
        assert_eq!(text(&flipped, &used.learn(&train, &Control::default())), text(&task, &fresh));
    }
}

#[test]
fn stated_limits_hold_for_the_final_theory() {
    let task = parcels(":- set(clause_length, 3). :- set(maxneg, 2). :- set(minpos, 8).", 0.15);
    for method in METHODS {
        let theory = learn(&task, method);
        assert!(!theory.rules.is_empty(), "{method:?}");
        for rule in &theory.rules {
            let positives =
                rule.covered.ones().filter(|&example| task.examples[example].positive).count();
            let negatives = rule.covered.count_ones(..) - positives;
            assert!(rule.clause.body.len() <= 2 && positives >= 8 && negatives <= 2, "{method:?}");
        }
    }
}

#[test]
fn limits_on_the_whole_theory_hold_and_are_named() {
    let task = parcels(":- set(maxneg, 0).", 0.0);
    for method in METHODS {
        let one_rule = Options { method, max_rules: Some(1), ..Options::default() };
        let three_conditions = Options { method, max_conditions: Some(3), ..Options::default() };
        for (options, limit) in
            [(one_rule, "limit of 1 rule"), (three_conditions, "limit of 3 conditions")]
        {
            let learner = Learner::new(&task, options);
            let theory = learner.learn(&everything(&task), &Control::default());
            assert!(theory.rules.len() == 1 && conditions(&theory) <= 3, "{method:?}");
            let reasons = learner.uncovered(&theory, &everything(&task));
            assert!(reasons[0].reason.contains(limit), "{method:?}: {reasons:?}");
        }
    }
}

#[test]
fn a_clause_length_that_keeps_positives_out_is_named() {
    let task = parcels(":- set(clause_length, 3). :- set(maxneg, 0).", 0.0);
    let learner = Learner::new(&task, Options::default());
    let theory = learner.learn(&everything(&task), &Control::default());
    let reasons = learner.uncovered(&theory, &everything(&task));
    assert_eq!(reasons[0].reason, "their clause is too long (`clause_length` 3)");
}

#[test]
fn constraints_and_pruning_keep_a_predicate_out() {
    let mentions = "has((A, B), G) :- !, (has(A, G) ; has(B, G)). has(A, G) :- \\+ A \\= G.";
    for hook in [
        "prune((_ :- Body)) :- has(Body, fragile(_)).",
        "false :- hypothesis(_, Body, _), has(Body, fragile(_)).",
    ] {
        let task = parcels(&format!("{mentions} {hook}"), 0.0);
        for method in METHODS {
            let found = text(&task, &learn(&task, method)).concat();
            assert!(found.contains("weight") && !found.contains("fragile"), "{method:?}: {found}");
        }
    }
}

#[test]
fn a_stopped_search_returns_at_once() {
    let (task, control) = (parcels("", 0.1), Control::default());
    control.stop();
    for method in METHODS {
        let learner = Learner::new(&task, Options { method, ..Options::default() });
        assert_eq!(conditions(&learner.learn(&everything(&task), &control)), 0);
    }
}

/// A binary tree of people, numbered from its root.
fn family(declarations: &str) -> Task {
    let parents: String =
        (2..32).map(|child| format!("parent(p{}, p{child}).\n", child / 2)).collect();
    Task::from_text(&format!(":- modeb(*, parent(+person, -person)).\n{declarations}\n{parents}"))
        .unwrap()
}

fn grandparents() -> String {
    (4..32).map(|child| format!("example(grand(p{}, p{child}), 1).\n", child / 4)).collect()
}

#[test]
fn positives_alone_give_no_empty_body_with_inputs_or_with_outputs() {
    for head in ["grand(+person, +person)", "grand(+person, -person)"] {
        let task = family(&format!(":- modeh(*, {head}).\n{}", grandparents()));
        for method in METHODS {
            let theory = learn(&task, method);
            assert_eq!((errors(&task, &theory), conditions(&theory)), (0, 2), "{head} {method:?}");
        }
    }
}

#[test]
fn each_target_and_each_constant_in_a_head_gets_its_clauses() {
    let mut text = format!(
        ":- modeh(*, grand(+person, +person)). :- modeh(1, role(+person, #role)).
        :- modeb(1, \\+ parent(+person, -person)).\n{}",
        grandparents()
    );
    for person in 1..32 {
        let sign = if person < 16 { 1 } else { -1 };
        writeln!(
            text,
            "example(role(p{person}, adult), {sign}). example(role(p{person}, child), {}).",
            -sign
        )
        .unwrap();
        writeln!(text, "example(grand(p{person}, p{}), -1).", person * 2 % 32 + 1).unwrap();
        writeln!(text, "example(grand(p{}, p{}), -1).", person % 7 + 1, person % 3 + 1).unwrap();
    }
    let task = family(&text);
    for method in METHODS {
        let theory = learn(&task, method);
        assert_eq!((errors(&task, &theory), theory.rules.len()), (0, 3), "{method:?}");
    }
}

#[test]
fn weights_decide_between_conflicting_examples() {
    for (weight, rules) in [(1, 0), (9, 1)] {
        let examples: String = (1..32)
            .map(|person| match person {
                1..4 => format!("example(busy(p{person}), {weight}).\n"),
                _ => format!("example(busy(p{person}), -1).\n"),
            })
            .collect();
        let task = family(&format!(
            ":- modeh(1, busy(+person)). :- set(clause_length, 2). :- set(minprec, 0.5).\n{examples}"
        ));
        for method in METHODS {
            assert_eq!(learn(&task, method).rules.len(), rules, "{method:?}");
        }
    }
}

#[test]
fn examples_that_nothing_tells_apart_are_not_memorised() {
    let examples: String = (16..32)
        .map(|person| format!("example(odd(p{person}), {}).\n", person % 2 * 2 - 1))
        .collect();
    let task =
        family(&format!(":- modeh(1, odd(+person)). :- modeb(1, +person = #person).\n{examples}"));
    for method in METHODS {
        let learner = Learner::new(&task, Options { method, ..Options::default() });
        assert_eq!(learner.learn(&everything(&task), &Control::default()).rules, []);
        assert!(matches!(learner.faulty_modes()[..], [(0, _, ModeFault::Idle)]));
    }
}
