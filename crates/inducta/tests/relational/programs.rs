//! Popper folders and recursive theories, from learning to SWI-Prolog.

use inducta::Folds;

use super::swi_prolog::assert_agrees;
use super::*;

fn recalls() -> PathBuf {
    delays("../recalls")
}

#[test]
fn a_saved_recursive_program_decides_as_swi_prolog_does() {
    let learned = learn(&recalls(), Method::Auto);
    assert_eq!((learned.report.size.literals, learned.report.training.train_accuracy), (7, 1.0));
    assert_eq!(learned.report.warnings, [""; 0]);
    assert_agrees(&Model::from_json(&learned.model.to_json()).unwrap(), &recalls());
}

#[test]
fn a_helper_is_printed_and_counted() {
    let folder = Folder::with(&[
        (
            "bias.pl",
            "enable_pi. max_vars(3). head_pred(two,2). body_pred(bus,2). body_pred(tram,2).",
        ),
        ("bk.pl", "bus(a,b). bus(b,c). bus(e,f). tram(c,d). tram(d,e)."),
        (
            "exs.pl",
            "pos(two(a,c)). pos(two(b,d)). pos(two(c,e)). pos(two(d,f)).
            neg(two(A,B)) :- member(A,[a,b,c,d]), member(B,[a,b,c,d,e,f]), \\+ pos(two(A,B)).",
        ),
    ]);
    let learned = learn(&folder.path(""), Method::Auto);
    assert_eq!((learned.report.size.literals, learned.report.size.invented), (7, 1));
    assert_agrees(&learned.model, &folder.path(""));
}

#[test]
fn a_contradictory_example_is_listed_and_the_program_stays() {
    let folder = Folder::with(&[]);
    for file in ["bias.pl", "bk.pl", "exs.pl"] {
        let text = std::fs::read_to_string(recalls().join(file)).unwrap();
        let more = "neg(recall(fork)). pos(recall(crown)). pos(recall(hitch)).";
        folder.write(file, &(text + if file == "exs.pl" { more } else { "" }));
    }
    let learned = learn(&folder.path(""), Method::Auto);
    assert_has(learned.report.warnings.join("\n"), "1 negative covered, as noise: recall(fork)");
    assert_agrees(&learned.model, &folder.path(""));
}

#[test]
fn a_recursive_mode_extends_the_background_s_base_case() {
    let folder = Folder::with(&[
        (
            "t.b",
            ":- modeh(1, last(+list,-item)). :- modeb(1, last(+list,-item)).
            :- modeb(1, +list = [-item|-list]).\nlast([X], X).\n",
        ),
        ("t.f", "last([a,b],b). last([c,d,e,f],f). last([g,h,i],i)."),
        ("t.n", "last([a,b],a). last([c,d,e,f],e)."),
    ]);
    let model = learn(&folder.path("t.b"), Method::Auto).model;
    assert_has(prolog(&model), "    last(List2, Item).");
    assert_agrees(&model, &folder.path("t.b"));
    let warnings = learn(&folder.path("t.b"), Method::TopDown).report.warnings;
    assert_has(warnings.join("\n"), "only --method auto learns recursion");
}

#[test]
fn a_proof_that_does_not_end_is_undecided() {
    let model = model_of("recall/1", &["recall(A) :- welded(A)", "recall(A) :- recall(A)"]);
    let folder = Folder::with(&[("new.pl", "recall(crown). recall(bell).")]);
    let read = ReadOptions { atoms: Some(folder.path("new.pl")), ..ReadOptions::default() };
    let decisions = model.predict(recalls(), &read, &Options::default()).unwrap().decisions;
    assert_eq!([decisions[0].undecided, decisions[1].undecided], [false, true]);
}

#[test]
fn a_folder_can_be_checked_and_cross_validated() {
    let data = load(&recalls());
    assert_has(data.check(), "in Popper's dialect");
    assert_eq!(data.check().warnings, [""; 0]);
    assert!(data.cross_validate(&Folds::default(), &Options::default()).unwrap().folds.len() > 1);
}

#[test]
fn clauses_stay_in_the_order_that_meets_no_error() {
    let folder = Folder::with(&[
        (
            "bias.pl",
            "head_pred(t,1). body_pred(big,1). body_pred(at,1).
            direction(t,(in,)). direction(big,(in,)). direction(at,(in,)).",
        ),
        ("bk.pl", "at(a). at(b). at(c). big(X) :- X > 5."),
        ("exs.pl", "pos(t(X)) :- member(X,[6,7,8,9,a,b,c]). neg(t(1)). neg(t(2))."),
    ]);
    assert_agrees(&learn(&folder.path(""), Method::Auto).model, &folder.path(""));
}

#[test]
fn a_recursive_program_may_use_every_condition_allowed() {
    let folder = Folder::with(&[
        ("bias.pl", "enable_recursion. max_vars(3). head_pred(above,2). body_pred(on,2)."),
        ("bk.pl", "on(a,b). on(b,c). on(c,d). on(d,e). on(e,f)."),
        (
            "exs.pl",
            "block(X) :- member(X,[a,b,c,d,e,f]).
            pos(above(A,B)) :- block(A), block(B), A @< B.
            neg(above(A,B)) :- block(A), block(B), A @>= B.",
        ),
    ]);
    let options = Options { max_conditions: Some(3), ..Options::default() };
    let data = Data::load(folder.path(""), &ReadOptions::default(), &options).unwrap();
    let report = data.learn(&options).unwrap().report;
    assert_eq!((report.size.conditions, report.training.train_accuracy), (3, 1.0));
}

#[test]
fn max_clauses_holds_over_all_targets() {
    let folder = Folder::with(&[
        ("bias.pl", "max_clauses(1). head_pred(s,1). head_pred(t,1). body_pred(p,1)."),
        ("bk.pl", "p(1). p(2). p(3). p(4)."),
        (
            "exs.pl",
            "pos(s(X)) :- between(1,4,X). pos(t(X)) :- between(1,4,X). neg(s(9)). neg(t(9)).",
        ),
    ]);
    assert_eq!(learn(&folder.path(""), Method::Auto).report.size.rules, 1);
}
