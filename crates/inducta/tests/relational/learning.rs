//! Learning and cross-validating, on the example task and on changed copies of it.

use inducta::{Fold, Folds};

use super::*;

#[test]
fn every_method_finds_the_three_causes_of_delay() {
    let exact = Folder::with_delays(":- set(noise, 0).");
    for method in METHODS {
        let task = if method == Method::Auto { delays("delays.b") } else { exact.path("delays.b") };
        let Learned { model, report } = learn(&task, method);
        let printed = prolog(&model);
        assert_eq!(
            (report.size.rules, report.training.train_accuracy),
            (3, 1.0),
            "{method}:\n{printed}"
        );
        for expected in [
            "late(Shipment) :-",
            "congested(Hub)",
            "hazardous(Goods)",
            "at_most(Hours, 2)",
            "% covers 27 positives and 0 negatives",
        ] {
            assert_has(&printed, expected);
        }
        assert_eq!(report.warnings, [""; 0]);
    }
}

#[test]
fn a_saved_model_gives_the_training_figures() {
    let folder = Folder::with_delays(":- set(clauselength, 3), set(noise, 20).");
    let Learned { model, report } = learn(&folder.path("delays.b"), Method::Auto);
    model.save(folder.path("model.json")).unwrap();
    let opened = Model::open(folder.path("model.json")).unwrap();
    let evaluation = opened
        .evaluate(folder.path("delays.b"), &ReadOptions::default(), &Options::default())
        .unwrap();
    assert!(report.training.train_accuracy < 1.0 && report.size.rules > 0);
    assert_eq!(evaluation.accuracy, report.training.train_accuracy);
    assert_eq!(prolog(&opened), prolog(&model));
}

#[test]
fn threads_make_no_difference() {
    let folder = Folder::with_delays(":- set(clauselength, 4), set(noise, 10).");
    for method in METHODS {
        let run = |threads| {
            let (data, options) = (
                load(&folder.path("delays.b")),
                Options { method, threads: Some(threads), ..Options::default() },
            );
            let folds =
                data.cross_validate(&Folds { count: Some(3), only: None }, &options).unwrap().folds;
            let figures: Vec<_> =
                folds.iter().map(|fold| (fold.figures.accuracy, fold.figures.conditions)).collect();
            (data.learn(&options).unwrap().model.to_json(), figures)
        };
        assert_eq!(run(1), run(2), "{method}");
    }
}

/// Fold 2 of three, in a GILPS copy of the example, with that fold's weights multiplied by `sign`.
fn second_fold(method: Method, sign: i32) -> Fold {
    let folder = Folder::with_delays("");
    let read = |file| std::fs::read_to_string(folder.path(file)).unwrap();
    let mut text = read("delays.b");
    for (file, weight) in [("delays.f", 1), ("delays.n", -1)] {
        for (line, fold) in read(file).lines().zip([1, 2, 2, 3].into_iter().cycle()) {
            let weight = if fold == 2 { sign * weight } else { weight };
            text += &format!("example({}, {weight}, {fold}).\n", line.trim_end_matches('.'));
        }
    }
    let options = Options { method, ..Options::default() };
    load(&folder.write("gilps.pl", &text))
        .cross_validate(&Folds::default(), &options)
        .unwrap()
        .folds
        .remove(1)
}

#[test]
fn no_test_label_reaches_training() {
    for method in METHODS {
        let (true_labels, flipped) = (second_fold(method, 1), second_fold(method, -1));
        assert_eq!((&*true_labels.fold, true_labels.test_examples), ("2", 60));
        assert!(true_labels.figures.accuracy > 0.8, "{method}: {true_labels:?}");
        assert_eq!(true_labels.figures.conditions, flipped.figures.conditions);
        assert!((true_labels.figures.accuracy + flipped.figures.accuracy - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_test_example_that_is_listed_again_is_not_trained_on() {
    let mut text = ":- modeh(p(+thing)). :- modeb(q(+thing)).\n".to_owned();
    for n in 0..20 {
        text += &format!(
            "q(a{n}). r(b{n}). example(p(a{n}), 1, 1). example(p(a{n}), 1, 2). example(p(b{n}), -1, 2).\n"
        );
    }
    let folder = Folder::with(&[("t.pl", &text)]);
    let folds = load(&folder.path("t.pl"))
        .cross_validate(&Folds::default(), &Options::default())
        .unwrap()
        .folds;
    assert_eq!([folds[0].figures.rules, folds[1].figures.rules], [0.0, 0.0]);
}

#[test]
fn the_test_files_are_scored_and_not_learned_from() {
    let folder = Folder::with_delays(":- set(test_pos, 'test.f'), set(test_neg, 'test.n').");
    let read = ReadOptions { atoms: Some(delays("new.pl")), ..ReadOptions::default() };
    let plain = learn(&delays("delays.b"), Method::Auto).model;
    let new = plain.predict(delays("delays.b"), &read, &Options::default()).unwrap();
    for (file, class) in [("test.f", "neg"), ("test.n", "pos")] {
        let atoms =
            new.atoms.iter().flatten().enumerate().filter(|&(row, _)| new.class_of(row) == class);
        folder.write(file, &atoms.map(|(_, atom)| format!("{atom}.\n")).collect::<String>());
    }
    let Learned { model, report } = learn(&folder.path("delays.b"), Method::Auto);
    let test = report.test.unwrap();
    assert_eq!((test.examples, test.accuracy), (12, 0.0));
    assert_eq!(prolog(&model), prolog(&plain));
}

#[test]
fn hooks_hold_for_the_final_theory() {
    let has = "has(Goal, Goal). has(Goal, (First, Rest)) :- has(Goal, First) ; has(Goal, Rest).";
    for hook in [
        "prune((_ :- Body)) :- has(congested(_), Body).",
        "false :- hypothesis(_, Body, _), has(congested(_), Body).",
    ] {
        let folder = Folder::with_delays(&format!("{has}\n{hook}"));
        for method in METHODS {
            let printed = prolog(&learn(&folder.path("delays.b"), method).model);
            assert!(
                !printed.contains("congested") && printed.contains("hazardous"),
                "{method}:\n{printed}"
            );
        }
    }
}

#[test]
fn uncovered_positives_are_explained_and_never_memorised() {
    let folder = Folder::with_delays(":- set(clauselength, 2), set(noise, 0).");
    for method in METHODS {
        let Learned { model, report } = learn(&folder.path("delays.b"), method);
        assert_eq!(report.size.rules, 0);
        assert_has(prolog(&model), "% not covered: 58 positives and 62 negatives");
        assert_has(report.warnings.join("\n"), "uncovered");
    }
}

#[test]
fn a_setting_of_another_search_is_named() {
    let folder = Folder::with_delays(":- set(nodes, 500).");
    let Learned { model, report } = learn(&folder.path("delays.b"), Method::ProGolem);
    assert_has(prolog(&model), "% not applied: nodes = 500");
    assert_has(&report.warnings[0], "`nodes = 500` is not applied");
}

#[test]
fn a_mode_that_its_facts_cannot_serve_is_named() {
    let folder = Folder::with_delays(":- modeb(1, leg(+leg, -shipment)).");
    let (data, expected) =
        (load(&folder.path("delays.b")), "the mode `leg(+leg,-shipment)` never succeeded");
    assert_has(data.check().warnings.join("\n"), expected);
    assert_has(data.learn(&Options::default()).unwrap().report.warnings.join("\n"), expected);
}

#[test]
fn depth_ends_a_background_that_loops() {
    let mut text = ":- modeh(p(+t)). :- modeb(near_hub(+t)). :- set(depth, 6).
        near_hub(X) :- near(X, hub). near(X, Y) :- road(X, Y). near(X, Y) :- near(Y, X).\n"
        .to_owned();
    for n in 0..20 {
        text += &format!(
            "road(hub, a{n}). road(b{n}, far). example(p(a{n}), 1). example(p(b{n}), -1).\n"
        );
    }
    let folder = Folder::with(&[("t.pl", &text)]);
    let Learned { model, report } = learn(&folder.path("t.pl"), Method::Auto);
    let evaluation =
        model.evaluate(folder.path("t.pl"), &ReadOptions::default(), &Options::default()).unwrap();
    assert_eq!((report.size.conditions, evaluation.accuracy, evaluation.undecided), (1, 1.0, 0));
}

#[test]
fn check_says_what_was_read() {
    let check = load(&Folder::with_delays(":- set(search, df).").path("delays.b")).check();
    assert_eq!((check.classes["pos"], check.classes["neg"]), (58, 62));
    for expected in [
        "late/1: 58 positives and 62 negatives; 1 head mode, 10 usable body modes",
        "i = 3, clauselength = 5",
        "search = df",
    ] {
        assert_has(&check, expected);
    }
    assert_eq!(check.warnings.len(), 1);
}

#[test]
fn what_stops_learning_comes_with_its_likely_cause() {
    let folder = Folder::with(&[
        ("t.b", ":- modeh(1, p(+thing)).\n:- modeb(1, shiny(+thnig)).\nshiny(a)."),
        ("t.f", "p(a)."),
    ]);
    let error =
        Data::load(folder.path("t.b"), &ReadOptions::default(), &Options::default()).err().unwrap();
    assert_has(&error, "no `modeb` can be used");
    assert_has(&error, "t.b:2: the mode `shiny(+thnig)` can never be used");
}
