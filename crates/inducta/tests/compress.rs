//! Compressing files.

use std::fs;

use inducta::{Compressed, Control, compress};

fn compressed(name: &str, contents: &str) -> Result<Compressed, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    compress(&path, &Control::default()).map_err(|error| error.to_string())
}

#[test]
fn a_formula_keeps_its_comments_and_its_unused_variables() {
    let input = "\u{feff}c 1 rain\r\np cnf 9 3\r\n1 2 3 4 5 0\r\n1 2 3 4 6 0\r\n1 2 3 4 7 0";
    let Compressed { text, figures, .. } = compressed("f.cnf", input).unwrap();
    let clauses = "5 -10 0\n6 -10 0\n7 -10 0\n1 2 3 4 10 0\n";
    assert_eq!(text, format!("c 1 rain\nc variables above 9 are invented\np cnf 10 4\n{clauses}"));
    assert_eq!((figures.literals_before, figures.literals_after, figures.invented), (15, 11, 1));
    assert_eq!(figures.compression, 4.0 / 15.0);
}

#[test]
fn items_keep_their_numbers_unless_dimacs_cannot() {
    let text = |rows| compressed("rows.dat", rows).unwrap().text;
    assert!(
        text("7 2\n2 7 9\n4\n").ends_with("c variable N is item N\np cnf 9 2\n-2 -7 0\n-4 0\n")
    );
    assert!(
        text("0 50\n7\n")
            .ends_with("c 1 item 0\nc 2 item 7\nc 3 item 50\np cnf 3 2\n-1 -3 0\n-2 0\n")
    );
}

#[test]
fn a_formula_with_no_clauses_saves_nothing() {
    let Compressed { text, figures, .. } = compressed("f.cnf", "p cnf 0 0\n").unwrap();
    assert_eq!((text.as_str(), figures.compression), ("p cnf 0 0\n", 0.0));
}

#[test]
fn a_stray_token_gets_its_file_and_line() {
    let message = compressed("f.cnf", "p cnf 2 2\n1 2 0\n1 two 0\n").unwrap_err();
    assert!(
        message.ends_with("f.cnf:3: `two` is not a literal: expected a whole number"),
        "{message}"
    );
}

/// Four rules that share two goals, each written by `rule` from its name and its body.
fn sharing(rule: impl Fn(&str, &str) -> String) -> String {
    ["p", "q", "r", "s"].map(|name| rule(name, "a(X, Y), b(Y, _)")).concat()
}

#[test]
fn a_program_keeps_its_comments_its_line_ends_and_its_other_clauses() {
    let rules = sharing(|name, body| format!("% on {name}\n{name}(X) :- {body}. % after\n"));
    let input = format!("\u{feff}/* top */\na(1,2).   b(2,0x10).\n{rules}t(X):-a(X,_),!.");
    let Compressed { text, figures, .. } =
        compressed("p.pl", &input.replace('\n', "\r\n")).unwrap();
    let definition = "\n% invented\na_and_b(X) :-\n    a(X, Y),\n    b(Y, _).\n% on q";
    let expected = input.replace("a(X, Y), b(Y, _)", "a_and_b(X)").replace("% on q", definition);
    assert_eq!(text, expected.replace('\n', "\r\n"));
    assert_eq!((figures.literals_before, figures.literals_after, figures.invented), (17, 16, 1));
    assert!(figures.warnings[0].starts_with("left 1 rule alone, from line 11 on"));
}

#[test]
fn what_cannot_be_proved_safe_stays_as_it_is() {
    let plain = sharing(|name, body| format!("{name}(X) :- {body}.\n"));
    let with = |goal: &str| sharing(|name, body| format!("{name}(X) :- {body}, {goal}.\n"));
    let mut programs =
        ["!", "\\+ c(X)", "X > 1", "var(X)", "write(X)", "X", "(c ; d)", "/* why */ c"]
            .map(with)
            .to_vec();
    programs.extend([
        format!(":- dynamic p/1.\n{plain}"),
        format!(":- multifile [q/1].\n{plain}"),
        format!(":- if(true).\n{plain}:- endif.\n"),
        format!("{plain}:- op(700, xfx, is_in).\n"),
        format!("{plain}body(B) :- clause(p(_), B).\n"),
        "a(1). b(1). p(X) :- a(X). p(X) :- a(X), b(X). n(L) :- findall(X, p(X), L).".into(),
        "p(X) :- elsewhere(X). p(X) :- elsewhere(X), b(X).".into(),
    ]);
    assert_eq!(compressed("p.pl", &plain).unwrap().figures.invented, 1);
    for program in programs {
        assert_eq!(compressed("p.pl", &program).unwrap().text, program);
    }
}

#[test]
fn a_subsumed_clause_goes_with_its_line_but_not_its_comment() {
    let input = "a(1). b(1).\n% both\n  p(X) :- a(X), b(X).\np(X) :- a(X).\n";
    assert_eq!(compressed("p.pl", input).unwrap().text, "a(1). b(1).\n% both\np(X) :- a(X).\n");
}
