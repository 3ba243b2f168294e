//! Backgrounds that are slow or never end, and tasks on which a search is easily misled.

use inducta::{Learned, Method, Options, ReadOptions};

use crate::{Folder, METHODS, assert_has, delays, learn, load, prolog};

/// Left recursion, a plain loop, and endless answers.
const ENDLESS: [&str; 3] = [
    "far(S, N) :- far(S, M), N is M + 1. far(_, 0).",
    "far(S, N) :- far(S, N).",
    "far(_, N) :- between(1, inf, N).",
];

/// A task in which `t/1` holds of the even numbers below 30.
fn evens(background: &str) -> Folder {
    let examples = (0..30).map(|n| format!("example(t({n}), {}).\n", 1 - n % 2 * 2));
    let text = format!(
        ":- modeh(1, t(+n)). :- modeb(1, even(+n)).
        spin(0) :- !. spin(N) :- M is N - 1, spin(M).
        {background}\n{}",
        examples.collect::<String>()
    );
    Folder::with(&[("t.pl", &text)])
}

#[test]
fn a_mode_that_never_ends_is_named_and_the_rest_is_learned() {
    for (rules, method) in ENDLESS.into_iter().zip(METHODS) {
        let folder = Folder::with_delays(&format!(
            ":- modeb(*, far(+shipment, -hours)). :- determination(late/1, far/2). {rules}"
        ));
        let report = learn(&folder.path("delays.b"), method).report;
        assert_eq!((report.training.train_accuracy, report.training.undecided), (1.0, 0));
        let [warning] = &report.warnings[..] else { panic!("{:?}", report.warnings) };
        assert_has(warning, "learning goes without the mode `far(+shipment,-hours)`");
    }
}

#[test]
fn a_slow_mode_is_used() {
    let folder = evens("even(N) :- N mod 2 =:= 0, spin(300000).");
    let learned = learn(&folder.path("t.pl"), Method::TopDown);
    assert_has(prolog(&learned.model), "even(N).");
    assert_eq!(learned.report.warnings, [""; 0]);
}

#[test]
fn a_mode_that_loops_on_one_example_is_reported() {
    let folder = evens("even(N) :- N mod 2 =:= 0. :- modeb(1, rare(+n)). rare(7) :- rare(7).");
    let warnings = learn(&folder.path("t.pl"), Method::Auto).report.warnings.join("\n");
    assert_has(warnings, "some calls to the mode `rare(+n)` ran out of budget");
}

#[test]
fn a_mode_that_fails_for_lack_of_depth_says_so() {
    let folder = evens("even(N) :- N mod 2 =:= 0, spin(30). :- set(depth, 10).");
    let warnings = learn(&folder.path("t.pl"), Method::TopDown).report.warnings.join("\n");
    assert_has(warnings, "some calls to the mode `even(+n)` failed at `depth` = 10");
}

#[test]
fn a_looping_clause_for_the_target_is_reported() {
    let folder = evens("even(N) :- N mod 2 =:= 0. t(N) :- t(N), N > 1.");
    let warnings = learn(&folder.path("t.pl"), Method::Auto).report.warnings.join("\n");
    assert_has(warnings, "own clauses do not end on 15 positives and 15 negatives");
}

#[test]
fn a_stopped_learner_calls_no_more_rules() {
    let folder = evens("even(N) :- N > foo.");
    let options = Options::default();
    options.control.stop();
    let warnings = load(&folder.path("t.pl")).learn(&options).unwrap().report.warnings;
    assert_eq!(warnings, ["learning was stopped early, with the best theory found by then"]);
}

#[test]
fn every_method_fits_the_example_task() {
    for method in METHODS {
        let report = learn(&delays("delays.b"), method).report;
        assert_eq!((report.training.train_accuracy, report.size.rules), (1.0, 3), "{method}");
    }
}

#[test]
fn the_least_score_holds_in_every_method() {
    for (least, rules) in [(14, 1), (15, 0)] {
        let folder = evens(&format!(
            "even(N) :- N mod 2 =:= 0. :- set(evalfn, compression). :- set(minscore, {least})."
        ));
        for method in METHODS {
            assert_eq!(learn(&folder.path("t.pl"), method).report.size.rules, rules, "{method}");
        }
    }
}

#[test]
fn a_small_clean_task_is_fitted_even_where_a_class_has_one_example() {
    let folder = Folder::with(&[
        (
            "a.b",
            ":- modeh(1, class(+animal, #class)). :- modeb(1, has(+animal, #part)).
            has(dog, hair). has(bat, hair). has(eel, gills). has(cod, gills). has(owl, feathers).",
        ),
        (
            "a.f",
            "class(dog, mammal). class(bat, mammal). class(eel, fish). class(cod, fish). class(owl, bird).",
        ),
        ("a.n", "class(dog, fish). class(owl, mammal). class(bat, bird). class(cod, bird)."),
    ]);
    let learned = learn(&folder.path("a.b"), Method::Auto);
    assert_has(prolog(&learned.model), "class(Animal, bird) :-\n    has(Animal, feathers).");
    assert_eq!(learned.report.training.train_accuracy, 1.0);
}

#[test]
fn extensions_may_be_in_upper_case() {
    let folder = Folder::with_delays("");
    for extension in ["b", "f", "n"] {
        let file = folder.path("delays").with_extension(extension);
        std::fs::rename(&file, file.with_extension(extension.to_uppercase())).unwrap();
    }
    let expected = prolog(&learn(&delays("delays.b"), Method::TopDown).model);
    for name in ["delays.B", "delays.F", "delays", ""] {
        assert_eq!(prolog(&learn(&folder.path(name), Method::TopDown).model), expected);
    }
}

#[test]
fn with_no_time_left_to_score_a_theory_the_figures_are_the_searchs_own() {
    let (task, limit) = (delays("delays.b"), std::time::Duration::from_secs(2));
    // Progress is first reported once there is a clause. Waiting then uses up all the time.
    let control = inducta::Control::default().with_time_limit(limit);
    let finishing = control.for_finishing();
    let control =
        control.with_listener(move |_| std::thread::sleep(finishing.time_left().unwrap()));
    let options = Options { method: Method::TopDown, control, ..Options::default() };
    let Learned { model, report } = load(&task).learn(&options).unwrap();
    assert_has(report.warnings.join("\n"), "the figures are the search's own");
    let scored = model.evaluate(&task, &ReadOptions::default(), &Options::default()).unwrap();
    assert!(
        report.size.rules == 1 && (scored.accuracy - report.training.train_accuracy).abs() < 1e-9
    );
}
