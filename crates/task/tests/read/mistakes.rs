//! No mistake looks like success.

use super::*;

/// The kites, with one slip in the background.
fn slip(right: &str, wrong: &str) -> Result<Task, InputError> {
    assert!(KITES.contains(right));
    kites(&KITES.replacen(right, wrong, 1))
}

fn with_examples(positives: &str, negatives: &str) -> Result<Task, InputError> {
    read(&[("k.b", KITES), ("k.f", positives), ("k.n", negatives)])
}

#[test]
fn slips_in_the_declarations_are_named_with_their_cure() {
    let slips = [
        (
            ":- determination(flies/1, light/1).",
            "",
            "k.b:3: the mode `light(+sail)` is not used: it needs `:- determination(flies/1, light/1).`",
        ),
        (
            "flies/1, light/1",
            "flies/1, lihgt/1",
            "k.b:5: `lihgt/1` has a determination but no `modeb`; did you mean `light/1`?",
        ),
        (
            "flies/1, light/1",
            "flies/1, light/2",
            "k.b:5: `light/2` has a determination but no `modeb`; did you mean `light/1`?",
        ),
        (
            "flies/1, light/1",
            "fliez/1, light/1",
            "k.b:5: determinations for `fliez/1` have no effect: it has no examples; did you mean `flies/1`?",
        ),
        (
            "light(s1). light(s2).",
            "lihgt(s1).",
            "k.b:3: the mode `light(+sail)` is not used: the background does not define `light/1`; did you mean `lihgt/1`?",
        ),
        ("light(s1). light(s2).", ":- dynamic light/1.", "`light/1` has no clauses"),
        (
            "light(+sail)",
            "light(+sial)",
            "k.b:3: the mode `light(+sial)` can never be used: no head or usable mode supplies the type `sial`; did you mean `sail`?",
        ),
        (
            ":- modeb(1, light",
            "modeb(1, light",
            "k.b:3: `modeb(1,light(+sail))` has no `:-` before it",
        ),
        ("light(s1).", "light(S) :- has_sail(K, S), flies(K).", "it calls the target `flies/1`"),
    ];
    for (right, wrong, expected) in slips {
        let task = slip(right, wrong).unwrap();
        assert_says(&task, expected);
        assert_eq!(body_modes(&task, 0), ["has_sail(+kite,-sail)"], "{wrong}");
    }
}

#[test]
fn doubtful_declarations_are_kept_and_named() {
    let task = slip("light(s1).", "light(S) :- has_sial(_, S).").unwrap();
    assert_says(&task, "can call `has_sial/2`, which is not defined; did you mean `has_sail/2`?");
    let task = kites(&format!("{KITES}:- modeb(1, has_sail(+kite, -sial)).")).unwrap();
    assert_says(
        &task,
        "k.b:8: no other mode has the type `sial` of `has_sail(+kite,-sial)`; did you mean `sail`?",
    );
    let task = kites(&KITES.replace(":- determination", "% ")).unwrap();
    assert_says(&task, "`flies/1` has no determinations, so it may use every `modeb`");
    assert_eq!(body_modes(&task, 0).len(), 2);
}

#[test]
fn a_broken_chain_of_types_is_blamed_on_its_first_link() {
    let task = slip("flies(+kite)", "flies(+kyte)").unwrap();
    let expected = [
        "k.b:0: no `modeb` can be used, so there is nothing to build a clause from",
        "k.b:2: the mode `has_sail(+kite,-sail)` can never be used: no head or usable mode supplies the type `kite`; did you mean `kyte`?",
        "k.b:3: the mode `light(+sail)` can never be used: the inputs come only from unusable modes",
    ];
    assert_eq!(messages(&task), expected);
}

#[test]
fn a_script_for_aleph_points_to_its_task() {
    assert_refused(
        Task::from_text(":- [aleph].\n:- read_all(kites).\n:- induce."),
        ":2: this is a script that starts Aleph; name the task itself, kites.b",
    );
}

#[test]
fn a_low_depth_names_the_modes_that_it_hides() {
    let task = kites(KITES).unwrap();
    assert_eq!(task.warn_of_depth(2), []);
    assert_eq!(
        brief(&task.warn_of_depth(1)[0]),
        "k.b:3: the mode `light(+sail)` cannot be reached at `i` = 1; `--set i=2` reaches every mode"
    );
}

#[test]
fn malformed_declarations_stop_the_run() {
    assert_refused(slip("+sail", "+Sail"), "k.b:3: a mode cannot hold a variable");
    assert_refused(slip("+sail", "+"), "k.b:3: each `+`, `-` and `#` needs a type");
    assert_refused(slip("modeb(1,", "modeb(0,"), "k.b:3: a mode's recall must be");
    assert_refused(
        slip("modeb(1,", "modb(1,"),
        "k.b:3: there is no directive `modb/2`; did you mean `modeb`?",
    );
    assert_refused(slip("light/1", "light"), "k.b:5: `light` should be a name and an arity");
    assert_refused(
        Task::from_text("p(a).\n:- end_in_neg."),
        ":2: `end_in_neg` has no `:- begin_in_neg.` before it",
    );
}

#[test]
fn what_would_stop_learning_is_an_obstacle() {
    let obstacle = |task: Result<Task, InputError>| brief(&task.unwrap().obstacles[0]);
    assert!(obstacle(read(&[("k.b", KITES), ("k.n", GROUNDED)])).ends_with("k.f, is missing"));
    assert_eq!(
        obstacle(with_examples("% none yet\n", GROUNDED)),
        "k.f:0: there are no positive examples in it"
    );
    assert_eq!(
        obstacle(with_examples("flies(k1).\nfiles(k2).", GROUNDED)),
        "k.f:2: this is an example of `files/1`, which has no `modeh`; did you mean `flies/1`?"
    );
    assert!(obstacle(Task::from_text("")).contains("there are no positive examples"));
}

#[test]
fn missing_negatives_are_reported_unless_they_are_meant() {
    assert_says(
        &read(&[("k.b", KITES), ("k.f", FLYING)]).unwrap(),
        "k.n is missing, so learning is from positives alone",
    );
    let meant =
        read(&[("k.b", &format!("{KITES}:- set(evalfn, posonly).")), ("k.f", FLYING)]).unwrap();
    assert_eq!(messages(&meant), [""; 0]);
}

#[test]
fn doubtful_examples_are_named_once() {
    let task =
        with_examples("flies(k1).\nflies(k2).\nflies(k2).", "flies(k33).\nflies(k1).\nflies(k2).")
            .unwrap();
    let expected = [
        "k.f:3: `flies(k2)` is listed again, and counts each time",
        "k.n:1: `flies(k33)` names something that the background never mentions",
        "k.n:2: `flies(k1)` is both a positive and a negative example (and 1 more example)",
    ];
    assert_eq!(messages(&task), expected);
}

#[test]
fn a_name_that_only_an_example_has_is_noticed_in_one_file_too() {
    let task = Task::from_text(
        ":- modeh(p(+t, #class)). :- modeb(q(+t)). q(a). q(X) :- member(X, [f(b)]).
         example(p(a, big), 1). example(p(b, big), -1). example(p(c, big), -1).",
    );
    assert_eq!(
        messages(&task.unwrap()),
        [":2: `p(c,big)` names something that the background never mentions"]
    );
}

#[test]
fn what_only_aleph_does_is_named() {
    let task =
        kites(&format!("{KITES}:- lazy_evaluate(light/1). :- abducible(light/1). cost(_, _, 1)."));
    assert_eq!(
        messages(&task.unwrap())
            .iter()
            .filter(|message| message.contains("is not applied"))
            .count(),
        3
    );
}

#[test]
fn malformed_examples_stop_the_run() {
    assert_refused(
        with_examples("flies(k1).\nflies(K2).", ""),
        "k.f:2: an example cannot hold a variable",
    );
    assert_refused(
        with_examples("flies(k1),\nflies(k2).", ""),
        "k.f:1: an example must end in a full stop",
    );
    assert_refused(with_examples(FLYING, ":- flies(k3)."), "k.n:1: an example must be a fact");
    assert_refused(Task::from_text("example(p(a), 0)."), "an example's weight must be a number");
    assert_refused(
        Task::from_text("example(p(a), 1, first)."),
        "an example's fold must be a whole number",
    );
    assert_refused(Task::from_text("example(p(X), 1) :- q(X)."), "examples must be facts");
}

#[test]
fn a_syntax_error_stops_the_run_unless_it_is_to_be_skipped() {
    let files = [
        ("k.b", &*format!("{KITES}light(s3.\n")),
        ("k.f", "flies(k1)\nflies(k5).\nflies(k2)."),
        ("k.n", GROUNDED),
    ];
    assert_refused(read(&files), "k.b:8: ");
    assert_refused(with_examples(files[1].1, GROUNDED), "k.f:");
    let task =
        read_with(&files, &ReadOptions { skip_syntax_errors: true, ..ReadOptions::default() })
            .unwrap();
    assert_eq!(task.class_counts(), [1, 2]);
    assert_eq!(task.left_out.len(), 2);
    assert_says(&task, "k.b:8: skipped");
}
