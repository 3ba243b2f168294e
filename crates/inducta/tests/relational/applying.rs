//! Predicting, explaining and evaluating with theories that are written out here.

use inducta::{Evaluation, Predictions, Result};

use super::*;

const BACKGROUND: &str = "
    holds(box1, 'a jar'). holds(box2, brick). holds(box3, vase).
    made_of('a jar', glass). made_of(brick, clay). made_of(vase, clay). walls(vase, 2). walls(brick, 50).
    thin(Thing) :- walls(Thing, Millimetres), Millimetres < 5.
    endless(X) :- endless(X).
    too_heavy(X) :- X > 5.
";

fn boxes() -> Folder {
    Folder::with(&[
        ("t.b", BACKGROUND),
        ("t.f", "fragile(box1). fragile(box2)."),
        ("t.n", "fragile(box3)."),
    ])
}

fn fragile() -> Model {
    let clauses = [
        "fragile(Box) :- holds(Box, Thing), made_of(Thing, glass)",
        "fragile(Box) :- holds(Box, Thing), thin(Thing)",
    ];
    model_of("fragile/1", &clauses)
}

fn atoms(file: PathBuf) -> ReadOptions {
    ReadOptions { atoms: Some(file), ..ReadOptions::default() }
}

fn predict(model: &Model, folder: &Folder, read: &ReadOptions) -> Result<Predictions> {
    model.predict(folder.path("t.b"), read, &Options::default())
}

fn evaluate(folder: &Folder, read: &ReadOptions) -> Result<Evaluation> {
    fragile().evaluate(folder.path("t.b"), read, &Options::default())
}

fn classes(predictions: &Predictions) -> Vec<&str> {
    (0..predictions.decisions.len()).map(|row| predictions.class_of(row)).collect()
}

#[test]
fn an_explanation_gives_the_clause_and_the_facts() {
    let predictions = fragile()
        .explain(boxes().path("t.b"), &ReadOptions::default(), &Options::default())
        .unwrap();
    let mut csv = Vec::new();
    predictions.write_csv(&mut csv).unwrap();
    let expected = r#"atom,prediction,probability,rule,reason
fragile(box1),pos,0.8,"fragile(Box) :- holds(Box, Thing), made_of(Thing, glass).","holds(box1, 'a jar'), made_of('a jar', glass)"
fragile(box2),neg,0.8,otherwise,"clause 1 fails at made_of(Thing, glass); clause 2 fails at thin(Thing)"
fragile(box3),pos,0.8,"fragile(Box) :- holds(Box, Thing), thin(Thing).","holds(box3, vase), thin(vase) [walls(vase, 2)]"
"#;
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
    assert_eq!(predictions.warnings, [""; 0]);
}

#[test]
fn atoms_come_from_a_file_of_their_own() {
    let folder = boxes();
    let read = atoms(
        folder.write("new.pl", "fragile(box3).\nfragile(box9).\nexample(fragile(box1), -1)."),
    );
    let predictions = predict(&fragile(), &folder, &read).unwrap();
    assert_eq!(classes(&predictions), ["pos", "neg", "pos"]);
    assert_has(
        &predictions.warnings[0],
        "new.pl:2: `fragile(box9)` names something that the background never mentions",
    );
    assert_has(
        evaluate(&folder, &read).unwrap_err(),
        "new.pl:1: evaluation needs each atom's class",
    );
}

#[test]
fn evaluation_takes_classes_from_the_files() {
    let folder = boxes();
    let own = evaluate(&folder, &ReadOptions::default()).unwrap();
    assert_eq!(
        (own.confusion["pos"]["pos"], own.confusion["pos"]["neg"], own.confusion["neg"]["pos"]),
        (1, 1, 1)
    );
    assert_eq!(
        own.per_rule.iter().map(|rule| (rule.right, rule.covered)).collect::<Vec<_>>(),
        [(1, 1), (0, 1), (0, 1)]
    );

    folder.write("test.n", "fragile(box2).");
    let pair = evaluate(&folder, &atoms(folder.write("test.f", "fragile(box3)."))).unwrap();
    assert_eq!((pair.examples, pair.accuracy), (2, 1.0));
    let wrapped = evaluate(
        &folder,
        &atoms(folder.write("test.pl", "pos(fragile(box3)). neg(fragile(box1)).")),
    )
    .unwrap();
    assert_eq!((wrapped.examples, wrapped.accuracy), (2, 0.5));
}

#[test]
fn the_wrong_input_is_refused() {
    let (folder, plain) = (boxes(), ReadOptions::default());
    let other = atoms(folder.write("new.pl", "fragile(box1).\nsturdy(box1)."));
    assert_has(
        predict(&fragile(), &folder, &other).unwrap_err(),
        "new.pl:2: the theory is about fragile/1, so it cannot decide `sturdy(box1)`",
    );
    let unknown = model_of("fragile/1", &["fragile(Box) :- \\+ padded(Box)"]);
    assert_has(
        predict(&unknown, &folder, &plain).unwrap_err(),
        "this background does not define padded/1",
    );
    let table = folder.write("t.csv", "a,b\n1,2\n");
    assert_has(
        fragile().predict(table, &plain, &Options::default()).unwrap_err(),
        "this model is relational",
    );
}

#[test]
fn a_proof_that_never_ends_is_undecided_unless_another_clause_decides() {
    let model = model_of(
        "fragile/1",
        &["fragile(Box) :- endless(Box)", "fragile(Box) :- holds(Box, vase)"],
    );
    let predictions = predict(&model, &boxes(), &ReadOptions::default()).unwrap();
    assert_eq!(classes(&predictions), ["?", "?", "pos"]);
    assert_has(predictions.warnings.join("\n"), "2 of the atoms ran out of budget");
}

#[test]
fn the_depth_of_the_search_ends_such_a_proof_and_no_other() {
    let clauses =
        ["fragile(Box) :- endless(Box)", "fragile(Box) :- holds(Box, Thing), thin(Thing)"];
    let mut file = model_file("fragile/1", &clauses);
    file["theory"]["relation"]["depth"] = json!(1);
    let model = Model::from_json(&file.to_string()).unwrap();
    assert_eq!(
        classes(&predict(&model, &boxes(), &ReadOptions::default()).unwrap()),
        ["neg", "neg", "pos"]
    );
}

#[test]
fn an_error_in_the_background_is_reported_once() {
    let model = model_of("fragile/1", &["fragile(Box) :- too_heavy(Box)"]);
    let predictions = predict(&model, &boxes(), &ReadOptions::default()).unwrap();
    assert_eq!(classes(&predictions), ["neg"; 3]);
    assert_eq!(predictions.warnings.len(), 1, "{:?}", predictions.warnings);
    assert_has(&predictions.warnings[0], "t.b:6");
}

#[test]
fn a_damaged_theory_is_refused() {
    let damaged = [
        ("p/1", "p(X) :- q(X", "in `p(X) :- q(X`"),
        ("p/1", "p(X) :- q(X). :- halt", "in `p(X) :- q(X). :- halt`"),
        ("p/1", ":- halt", "is not a clause of a target"),
        ("p/1", "p(X) :- 3", "cannot be a head or a goal"),
        ("p/1", "p(X) :- X", "a variable for a goal"),
        ("p", "p", "is not a name and an arity"),
    ];
    for (target, clause, expected) in damaged {
        assert_has(
            Model::from_json(&model_file(target, &[clause]).to_string()).unwrap_err(),
            expected,
        );
    }
}

#[test]
fn text_in_a_model_stays_inside_its_comment() {
    let mut file = model_file("p/1", &["p(X) :- q(X)"]);
    file["theory"]["relation"]["settings"]["not_applied"] = json!(["a\n:- halt."]);
    let printed = prolog(&Model::from_json(&file.to_string()).unwrap());
    assert!(!printed.lines().any(|line| line.starts_with(":-")), "{printed}");
}
