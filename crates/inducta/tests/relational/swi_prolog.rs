//! SWI-Prolog loads a printed theory after its background, without a warning, and proves exactly
//! the atoms that `predict` calls positive.

use std::process::Command;

use super::*;

/// Makes the declarations of a task harmless.
const PRELUDE: &str = ":- op(500, fy, #). modeh(_, _). modeb(_, _). determination(_, _). set(_, _).
    decide(File) :- read_file_to_terms(File, Atoms, [encoding(utf8)]),
        forall(member(Atom, Atoms), (call(Atom) -> writeln(pos) ; writeln(neg))).";

pub(super) fn assert_agrees(model: &Model, task: &Path) {
    let predictions = model.predict(task, &ReadOptions::default(), &Options::default()).unwrap();
    let atoms: String =
        predictions.atoms.iter().flatten().map(|atom| format!("{atom}.\n")).collect();
    let folder = Folder::with(&[
        ("prelude.pl", PRELUDE),
        ("theory.pl", &prolog(model)),
        ("atoms.pl", &atoms),
    ]);
    let task = if task.is_dir() { task.join("bk.pl") } else { task.to_owned() };
    let goal = format!(
        "consult(prelude), style_check(-discontiguous), load_files({task:?}, [encoding(utf8)]),
        style_check(+discontiguous), consult(theory), decide('atoms.pl')"
    );
    let run = Command::new("swipl")
        .current_dir(folder.path(""))
        .args(["-q", "-f", "none", "-g", &goal, "-t", "halt"])
        .output();
    let Ok(output) = run else {
        assert!(std::env::var_os("CI").is_none(), "CI needs swipl");
        return eprintln!("skipped: swipl is not installed");
    };
    let ours: Vec<&str> =
        (0..predictions.decisions.len()).map(|row| predictions.class_of(row)).collect();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{}", prolog(model));
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>(),
        ours,
        "{}",
        prolog(model)
    );
}

/// Learns from a task in which thing N has `facts(N)`, and is positive if `positive(N)`.
fn learn_and_agree(
    modes: &str,
    facts: impl Fn(u32) -> String,
    positive: impl Fn(u32) -> bool,
) -> String {
    let examples = |class| {
        (0..60)
            .filter(|&n| positive(n) == class)
            .map(|n| format!("'Is good'(t{n}).\n"))
            .collect::<String>()
    };
    let background = format!(
        ":- modeh(1, 'Is good'(+'the thing')).\n{modes}\n{}",
        (0..60).map(facts).collect::<String>()
    );
    let folder =
        Folder::with(&[("t.b", &background), ("t.f", &examples(true)), ("t.n", &examples(false))]);
    let model = learn(&folder.path("t.b"), Method::Auto).model;
    assert_agrees(&model, &folder.path("t.b"));
    prolog(&model)
}

#[test]
fn on_the_example_with_and_without_errors() {
    for more in ["", ":- set(clauselength, 3), set(noise, 20)."] {
        let folder = Folder::with_delays(more);
        for method in METHODS {
            assert_agrees(&learn(&folder.path("delays.b"), method).model, &folder.path("delays.b"));
        }
    }
}

#[test]
fn on_constants_that_need_care() {
    let values = [
        "'it''s\\n'",
        "\"text\"",
        "-1.5",
        "- 1",
        "[a,'B']",
        "(a:-b)",
        "'größe'",
        "#",
        "'%'",
        "plain",
    ];
    let printed = learn_and_agree(
        ":- modeb(1, tag(+'the thing', -größe)). :- modeb(1, (+größe) = (#größe)).",
        |n| format!("tag(t{n}, {}).\n", if n < 54 { values[n as usize % 9] } else { values[9] }),
        |n| n < 54 && n % 9 != 4,
    );
    assert_has(printed, "'Is good'(TheThing) :-");
    for value in values {
        let folder = Folder::with(&[
            ("t.b", &format!("tag(a, {value}). tag(b, other).")),
            ("t.f", "p(a). p(b)."),
        ]);
        assert_agrees(
            &model_of("p/1", &[&format!("p(Größe) :- tag(Größe, X), X = ({value})")]),
            &folder.path("t.b"),
        );
    }
}

#[test]
fn on_a_negated_literal() {
    let facts = |n| {
        format!(
            "thing(t{n}). {}\n",
            if n % 3 == 0 { format!("cracked(t{n}).") } else { String::new() }
        )
    };
    let printed =
        learn_and_agree(":- modeb(1, not(cracked(+'the thing'))).", facts, |n| n % 3 != 0);
    assert_has(printed, "\\+cracked(TheThing).");
}

#[test]
fn on_an_empty_theory() {
    let printed = learn_and_agree(
        ":- modeb(1, thing(+'the thing')).",
        |n| format!("thing(t{n}).\n"),
        |n| n % 3 == 0,
    );
    assert_has(printed, ":- dynamic 'Is good'/1.");
}

#[test]
fn on_a_target_that_the_background_partly_defines() {
    let modes =
        ":- modeb(1, colour(+'the thing', #colour)). 'Is good'(Thing) :- colour(Thing, c0).";
    let printed = learn_and_agree(modes, |n| format!("colour(t{n}, c{}).\n", n % 3), |n| n % 3 < 2);
    assert_has(&printed, "% the background's own clauses cover 20 positives and 0 negatives");
    assert_has(&printed, "colour(TheThing, c1).");
}

#[test]
fn on_two_targets_with_outputs_and_constants_in_the_head() {
    let mut background = ":- modeh(1, next(+n, -n)). :- modeh(1, kind(+n, #kind)). :- modeb(1, succ(+n, -n)). :- modeb(1, even(+n)).
        even(N) :- 0 is N mod 2.".to_owned();
    background.push('\n');
    let positives: String =
        (0..30).map(|n| format!("next({n}, {}). kind({}, round).\n", n + 2, 2 * n)).collect();
    let negatives: String =
        (0..30).map(|n| format!("next({n}, {}). kind({}, round).\n", n + 1, 2 * n + 1)).collect();
    let folder = Folder::with(&[("t.b", &background), ("t.f", &positives), ("t.n", &negatives)]);
    let Learned { model, report } = learn(&folder.path("t.b"), Method::Auto);
    assert_eq!((report.size.rules, report.training.train_accuracy), (2, 1.0), "{}", prolog(&model));
    assert_agrees(&model, &folder.path("t.b"));
}
