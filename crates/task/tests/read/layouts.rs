//! Where examples, folds and modes come from.

use inducta_base::{Budget, Verdict};
use inducta_prolog::{Machine, parse_term};
use inducta_task::{Dialect, Pattern, Role};

use super::*;

const EXAMPLES: [&str; 4] = ["flies(k1) 1", "flies(k2) 1", "flies(k3) -1", "flies(k4) -1"];

fn one_file() -> String {
    format!(
        ":- use_module(library(aleph)).\n:- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).\n:- endif.\n\
         :- aleph.\n:- begin_bg.\n{KITES}:- end_bg.\n\
         :- begin_in_pos.\n{FLYING}:- end_in_pos.\n:- begin_in_neg.\n{GROUNDED}:- end_in_neg.\n:- aleph_read_all.\n"
    )
}

fn gilps() -> String {
    let modes: Vec<&str> = KITES.lines().filter(|line| !line.contains("determination")).collect();
    modes.join("\n")
        + "\nexample(flies(k1), 1). example(flies(k2), 1). example(flies(k3), -1). example(flies(k4), -1)."
}

fn proves(task: &Task, goal: &str) -> bool {
    let goal = parse_term(goal, task.program.terms(), task.program.operators()).unwrap().term;
    Machine::new(&task.program).holds(&goal, &[], &mut Budget::new(1000)) == Verdict::Yes
}

#[test]
fn every_layout_gives_the_same_task_and_hides_its_examples() {
    let tasks = [
        (kites(KITES), Dialect::Aleph),
        (read(&[("k.pl", KITES), ("k.f", FLYING), ("k.n", GROUNDED)]), Dialect::Aleph),
        (Task::from_text(&one_file()), Dialect::Aleph),
        (Task::from_text(&gilps()), Dialect::Gilps),
        (read(&[("k.pl", ":- [parts]."), ("parts.pl", &gilps())]), Dialect::Gilps),
    ];
    for (task, dialect) in tasks {
        let task = task.unwrap();
        assert_eq!(task.dialect, dialect);
        assert_eq!(listed(&task, &task.examples), EXAMPLES);
        assert_eq!(body_modes(&task, 0), ["has_sail(+kite,-sail)", "light(+sail)"]);
        assert_eq!(messages(&task), [""; 0]);
        assert!(
            proves(&task, "light(s1)")
                && !proves(&task, "flies(_)")
                && !proves(&task, "example(_, _)")
        );
    }
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let saved =
        |text: &str| format!("\u{feff}% a note\r\n\r\n{}", text.trim_end().replace('\n', "\r\n"));
    let task = read(&[("k.b", &saved(KITES)), ("k.f", &saved(FLYING)), ("k.n", &saved(GROUNDED))])
        .unwrap();
    assert_eq!(listed(&task, &task.examples), EXAMPLES);
    assert_eq!(task.examples[3].place.line, Some(4));
    assert_eq!(messages(&task), [""; 0]);
}

#[test]
fn an_example_that_the_background_repeats_cannot_be_called() {
    for (extra, base_case_stays) in [
        (":- ['k.f'].", false),
        ("flies(k1). flies(k0).", true),
        ("flies(k1). flies(X) :- X = k0.", true),
    ] {
        let task = kites(&format!("{KITES}{extra}")).unwrap();
        assert!(!proves(&task, "flies(k1)") && !proves(&task, "flies(k2)"));
        assert_eq!(proves(&task, "flies(k0)"), base_case_stays);
        assert_eq!(listed(&task, &task.examples), EXAMPLES);
        assert_says(&task, "k.f:1: `flies(k1)` is a fact of the background too");
    }
}

#[test]
fn a_background_may_use_the_names_of_declarations() {
    let task = kites(&format!("{KITES}set(k1, red). mode(k1, fast). example(k1, 3).")).unwrap();
    assert!(proves(&task, "set(k1, red), mode(k1, fast), example(k1, 3)"));
    assert_eq!(messages(&task), [""; 0]);
}

#[test]
fn fold_files_number_the_examples() {
    let task = read(&[
        ("k.b", KITES),
        ("k.f", FLYING),
        ("k.n", GROUNDED),
        ("folds/k1.f", "flies(k2)."),
        ("folds/k1.n", "flies(k3)."),
        ("folds/k10.f", "flies(k1). flies(k2). flies(k4)."),
        ("folds/kite2.n", "flies(k4)."),
    ])
    .unwrap();
    assert_eq!(
        listed(&task, &task.examples),
        ["flies(k1) 1 in 10", "flies(k2) 1 in 1", "flies(k3) -1 in 1", "flies(k4) -1"]
    );
    assert_says(&task, "k10.f:1: `flies(k2)` is in an earlier fold too");
    assert_says(&task, "k10.f:1: `flies(k4)` is left out");
    assert_says(&task, "k.n:2: `flies(k4)` is in no fold");
}

#[test]
fn gilps_examples_have_weights_and_folds() {
    let text = ":- set(example_inflation, 2). :- set(negative_example_inflation, 3). :- set(cross_validation_folds, 5).
        example(p(a), 1.5, 2). example(p(b), -10, 1).";
    let task = Task::from_text(text).unwrap();
    assert_eq!(listed(&task, &task.examples), ["p(a) 3 in 2", "p(b) -60 in 1"]);
    assert_eq!(task.fold_count, Some(5));
}

#[test]
fn settings_name_the_training_and_test_files() {
    let background = format!(
        "{KITES}:- set(train_pos, ['a.txt']). :- set(test_pos, 'b.txt'). :- set(test_neg, \"c.txt\")."
    );
    let files = [
        ("k.b", &*background),
        ("k.f", FLYING),
        ("k.n", "flies(k3)."),
        ("a.txt", "flies(k1)."),
        ("b.txt", "flies(k2)."),
        ("c.txt", GROUNDED),
    ];
    let task = read(&files).unwrap();
    assert_eq!(listed(&task, &task.examples), ["flies(k1) 1", "flies(k3) -1"]);
    assert_eq!(listed(&task, &task.test_examples), ["flies(k2) 1", "flies(k3) -1", "flies(k4) -1"]);
    assert_says(&task, "c.txt:1: `flies(k3)` is a training example too");
    assert_refused(read(&files[..5]), "k.b:8: `test_neg` names the file");
}

#[test]
fn modes_take_every_form() {
    let task = Task::from_text(
        ":- modeh(p([+item|+list], -list, #size)).
         :- modeb(3, +list = [-item|-list]).
         :- modeb(*, not(odd(+item))).
         :- modeb(1, \\+ odd(+item)).
         :- modeb(1, sum(+item, +item, f(0), -item), commutative).
         odd(1). sum(1, 1, f(0), 2).
         example(p([1], [], 1), 1). example(p([2], [], 1), -1).",
    )
    .unwrap();
    assert_eq!(messages(&task), [""; 0]);
    let target = &task.targets[0];
    let slots: Vec<_> =
        target.heads[0].slots().map(|(role, id)| (role, task.type_name(id))).collect();
    assert_eq!(
        slots,
        [
            (Role::Input, "item"),
            (Role::Input, "list"),
            (Role::Output, "list"),
            (Role::Constant, "size")
        ]
    );
    let flags: Vec<_> =
        target.body.iter().map(|mode| (mode.recall, mode.negated, mode.commutative)).collect();
    assert_eq!(flags, [(3, false, false), (10, true, false), (1, false, true)]);
    assert!(matches!(target.body[0].args[1], Pattern::Compound(..)));
    assert!(matches!(target.body[2].args[2], Pattern::Ground(_)));
}

#[test]
fn each_target_has_its_own_determinations() {
    let background =
        format!("{KITES}:- mode(1, sturdy(+kite)).\n:- determination(sturdy/1, has_sail/2).");
    let task = read(&[("k.b", &background), ("k.f", "flies(k1). sturdy(k2)."), ("k.n", GROUNDED)])
        .unwrap();
    assert_eq!(body_modes(&task, 0), ["has_sail(+kite,-sail)", "light(+sail)"]);
    assert_eq!(body_modes(&task, 1), ["has_sail(+kite,-sail)"]);
    assert_eq!(task.examples[1].target, 1);
    assert_eq!(messages(&task), [""; 0]);
}
