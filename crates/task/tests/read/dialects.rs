//! Settings mean what they mean in their own dialect.

use inducta_task::{Dialect, Score, Settings, UNLIMITED};

use super::*;

fn gilps(settings: &str) -> Result<Task, InputError> {
    Task::from_text(&format!(
        "{settings}\n:- modeh(p(+t)). :- modeb(*, q(+t)). q(a). example(p(a), 1). example(p(b), -1)."
    ))
}

fn with_options(
    background: &str,
    set: &[(&str, &str)],
    ignore_settings: bool,
) -> Result<Task, InputError> {
    let set = set.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let options = ReadOptions { set, ignore_settings, ..ReadOptions::default() };
    read_with(
        &[("k.b", &format!("{KITES}{background}")), ("k.f", FLYING), ("k.n", GROUNDED)],
        &options,
    )
}

#[test]
fn the_same_names_differ_between_dialects() {
    let aleph = kites(&format!(
        "{KITES}:- set(i, 2), set(noise, 1), set(minacc, 0.6), set(evalfn, accuracy)."
    ))
    .unwrap();
    let expected = Settings {
        layers: Some(2),
        max_negatives: Some(1.0),
        min_precision: Some(0.6),
        score: Some(Score::Accuracy),
        ..Settings::default()
    };
    assert_eq!(aleph.settings, expected);
    assert_eq!(aleph.targets[0].body[0].recall, 100);

    let gilps =
        gilps(":- set(i, 2), set(noise, 0.25), set(minacc, 0.6), set(evalfn, accuracy).").unwrap();
    let expected = Settings {
        layers: Some(3),
        min_precision: Some(0.75),
        min_accuracy: Some(0.6),
        score: Some(Score::Coverage),
        ..Settings::default()
    };
    assert_eq!(gilps.settings, expected);
    assert_eq!(gilps.targets[0].body[0].recall, 10);
}

#[test]
fn printed_settings_read_back_as_themselves() {
    let stated = ":- set(i, 1), set(clause_length, inf), set(nodes, 7), set(maxneg, 2), set(minprec, 0.9), set(minpos, 3),
        set(mincov, 0.1), set(minscore, -2), set(evalfn, laplace), set(m, 2.5), set(depth, 30), set(max_clauses_per_theory, 4),
        set(newvars, 0), set(language, 2), set(maximum_singletons_in_clause, 1), set(progolem_beam_width, 2),
        set(progolem_iteration_sample_size, 5), set(theory_construction, incremental).";
    let settings = gilps(stated).unwrap().settings;
    let text = |dialect| {
        settings
            .entries(dialect)
            .iter()
            .map(|(name, value)| format!(":- set({name}, {value}).\n"))
            .collect::<String>()
    };
    assert_eq!(settings.entries(Dialect::Gilps).len(), 18);
    assert_eq!(gilps(&text(Dialect::Gilps)).unwrap().settings, settings);
    assert_eq!(kites(&format!("{KITES}{}", text(Dialect::Aleph))).unwrap().settings, settings);
}

#[test]
fn values_are_evaluated_and_the_last_counts() {
    let task = kites(&format!("{KITES}:- set(clause_length, 9), aleph_set(clauselength, 3+1), set(nodes, +inf), set(i, 5), noset(i).")).unwrap();
    assert_eq!(
        task.settings,
        Settings { clause_length: Some(4), nodes: Some(UNLIMITED), ..Settings::default() }
    );
    assert_eq!(gilps(":- set(star_default_recall, 5).").unwrap().targets[0].body[0].recall, 5);
}

#[test]
fn options_override_or_drop_the_settings_of_the_file() {
    let file = ":- set(noise, 3), set(i, 4), set(evalfn, nonsense).";
    let task = with_options(file, &[("noise", "1"), ("evalfn", "laplace")], false).unwrap();
    let expected = Settings {
        layers: Some(4),
        max_negatives: Some(1.0),
        score: Some(Score::Laplace),
        ..Settings::default()
    };
    assert_eq!(task.settings, expected);

    let task = with_options(file, &[("noise", "1")], true).unwrap();
    assert_eq!(task.settings, Settings { max_negatives: Some(1.0), ..Settings::default() });
    assert_eq!(task.not_applied, ["i = 4", "evalfn = nonsense"]);
}

#[test]
fn a_setting_that_is_not_applied_is_named() {
    let task = with_options(
        ":- set(clauselenght, 2), set(search, rls), set(verbosity, 0), set(evalfn, entropy).",
        &[],
        false,
    )
    .unwrap();
    assert_eq!(task.settings, Settings::default());
    assert_eq!(
        task.not_applied,
        ["clauselenght = 2", "search = rls", "verbosity = 0", "evalfn = entropy"]
    );
    assert_eq!(task.warnings.len(), 4);
    assert_says(
        &task,
        "k.b:8: the setting `clauselenght = 2` is not applied: there is no such setting; did you mean `clauselength`?",
    );
}

#[test]
fn a_senseless_value_stops_the_run() {
    assert_refused(
        with_options(":- set(evalfn, compresion).", &[], false),
        "did you mean `compression`?",
    );
    assert_refused(
        with_options(":- set(noise, 0.1).", &[], false),
        "k.b:8: the setting `noise = 0.1` is wrong",
    );
    assert_refused(with_options(":- set(i, 0).", &[], false), "a whole number, 1 or more");
    assert_refused(
        with_options("", &[("minacc", "70")], false),
        "--set minacc=70: it must be a fraction",
    );
    assert_refused(with_options("", &[("nodse", "5")], false), "did you mean `nodes`?");
    assert_refused(gilps(":- set(noise, 10)."), "a fraction from 0 to 1");
}
