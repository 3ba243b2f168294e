//! Theories with invented predicates: learning, applying and renaming them.

use super::swi_prolog::assert_agrees;
use super::*;

/// A thing is good if it has a red, heavy part, and one of three marks.
fn task(more: &str) -> Folder {
    let mut background = format!(
        ":- modeh(1, good(+thing)). :- modeb(*, part(+thing, -part)). :- modeb(1, red(+part)).
        :- modeb(1, mass(+part, -mass)). :- modeb(1, heavy(+mass)).
        :- modeb(*, mark(+thing, #mark)). heavy(Mass) :- Mass >= 5.\n{more}\n"
    );
    let (mut good, mut bad) = (String::new(), String::new());
    for n in 0..480 {
        let (red, heavy, mark) = (n % 4 != 0, n / 4 % 4 != 0, n / 16 % 6);
        let mass = if heavy { 7 } else { 2 };
        background += &format!("part(t{n}, p{n}). mass(p{n}, {mass}). mark(t{n}, m{mark}).\n");
        background += &if red { format!("red(p{n}).\n") } else { String::new() };
        *if red && heavy && mark < 3 { &mut good } else { &mut bad } += &format!("good(t{n}).\n");
    }
    Folder::with(&[("t.b", &background), ("t.f", &good), ("t.n", &bad)])
}

#[test]
fn a_shared_concept_is_defined_once_and_survives_saving_and_renaming() {
    let folder = task("");
    let (path, read, options) = (folder.path("t.b"), ReadOptions::default(), Options::default());
    let Learned { model, report } = learn(&path, Method::Auto);
    assert_eq!(
        (report.training.train_accuracy, report.size.invented),
        (1.0, 1),
        "{}",
        prolog(&model)
    );
    assert!(report.size.literals < 18);
    assert_agrees(&model, &path);

    let text = prolog(&model);
    let definition = text.lines().skip_while(|line| !line.starts_with("% invented")).nth(1);
    let name = definition.unwrap().split('(').next().unwrap();
    let mut model = Model::from_json(&model.to_json()).unwrap();
    for (new, why) in [("Big", "small letter"), ("length", "SWI-Prolog"), ("red", "`red/1`")] {
        assert_has(model.rename(name, new).unwrap_err(), why);
    }
    model.rename(name, "fine").unwrap();
    assert_eq!(prolog(&model), text.replace(&format!("{name}("), "fine("));
    assert_agrees(&model, &path);
    let explanations = model.explain(&*path, &read, &options).unwrap().explanations.unwrap();
    assert_has(&explanations[0].reason, "red(p5)");

    let clash = task("fine(t1).");
    assert_has(model.predict(&*clash.path("t.b"), &read, &options).unwrap_err(), "defines fine/1");
}

#[test]
fn a_saved_definition_that_cannot_be_run_is_refused() {
    for (definition, why) in [
        ("z(X) :- z(X)", "recursive"),
        ("z(X) :- p(X)", "calls a target"),
        ("atom(X) :- q(X)", "can be invented"),
        (":- halt", "can be invented"),
    ] {
        let mut file = model_file("p/1", &["p(X) :- z(X)"]);
        file["theory"]["relation"]["invented"] = json!([definition]);
        assert_has(Model::from_json(&file.to_string()).unwrap_err(), why);
    }
}
