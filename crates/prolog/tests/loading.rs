//! Files, directives and the caller's hook.

use inducta_prolog::{Definition, Loader, Program, Writer};

/// Loads the first of `files`. Returns its facts and messages, or its error, without the folder.
fn load_with(mut loader: Loader, files: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let lines = match loader.consult(&folder.path().join(files[0].0)) {
        Ok(()) => describe(&loader.finish()),
        Err(error) => vec![error.to_string()],
    };
    let prefix = format!("{}/", folder.path().display());
    lines.iter().map(|line| line.replace(&prefix, "")).collect()
}

fn describe(program: &Program) -> Vec<String> {
    let (terms, mut lines) = (program.terms(), Vec::new());
    for (functor, ..) in program.predicates() {
        if let Definition::Facts(facts) = program.definition(functor) {
            let show = |row| Writer::new(terms).ground(terms.compound(functor.name, row));
            lines.extend(facts.rows().map(show));
        }
    }
    lines.extend(program.warnings().iter().chain(program.skipped()).map(ToString::to_string));
    lines
}

fn load(files: &[(&str, &str)]) -> Vec<String> {
    load_with(Loader::new(), files)
}

#[test]
fn files_are_found_beside_the_file_that_names_them() {
    let loaded = load(&[
        (
            "a.pl",
            ":- multifile p/1. p(1). :- [sub/b, 'sub/b.pl'], use_module(library(lists)). q(1). p(4).",
        ),
        ("sub/b.pl", "p(2). :- include(c), include(\"c\"), ensure_loaded('../a')."),
        ("sub/c", "p(3)."),
    ]);
    assert_eq!(loaded, ["p(1)", "p(2)", "p(3)", "p(3)", "p(4)", "q(1)"]);
}

#[test]
fn a_missing_file_and_a_cycle_name_the_directive() {
    assert_eq!(load(&[("a.pl", "\n:- [b].")]), ["a.pl:2: cannot load `b`: there is no b.pl or b"]);
    assert_eq!(
        load(&[("a.pl", ":- consult(b)."), ("b.pl", "\n\n:- include(a).")]),
        ["b.pl:3: a.pl is already being loaded: the files form a cycle"]
    );
}

#[test]
fn directives_shape_the_program() {
    let text = r#"
        :- module(m, [p/1, op(700, xfx, likes)]).
        :- op(200, fy, [very]), dynamic(d/1), discontiguous p/1, q/1.
        ann likes very bob.
        :- if(current_predicate(use_rendering/1)). p(swish. :- if(true). p(inner). :- endif.
        :- elif(\+ current_predicate(d/1)). p(second).
        :- else. user:p(third).
        :- endif.
        :- set_prolog_flag(double_quotes, codes), assertz(p("s")).
        p("a").
        end_of_file.
        p(after)."#;
    assert_eq!(
        load(&[("a.pl", text)]),
        ["likes(ann,very(bob))", "p(third)", "p(\"s\")", "p([97])"]
    );
    assert_eq!(load(&[("a.pl", "\n:- if(true).")]), ["a.pl:2: this `if` has no `endif`"]);
    assert_eq!(load(&[("a.pl", ":- else.")]), ["a.pl:1: this `else` has no `if`"]);
}

#[test]
fn no_other_directive_is_run_and_each_is_named() {
    assert_eq!(
        load(&[("a.pl", ":- initialization(main).\n:- write(hi), pick(X), assertz(p(X)).")]),
        [
            "a.pl:1: the directive `initialization main` is not run",
            "a.pl:2: the directive `pick(X)` is not run",
            "a.pl:2: the directive `assertz(p(X))` is not run",
        ]
    );
}

#[test]
fn a_faulty_clause_stops_loading_unless_it_is_to_be_skipped() {
    let files = [("a.pl", "p(1).\np(2), p(3).\np(4)).\n7.\np(5).")];
    let comma = "a.pl:2: a clause cannot define `,`: is a comma there for a full stop?";
    assert_eq!(load(&files), [comma]);
    let mut loader = Loader::new();
    loader.skip_syntax_errors();
    assert_eq!(
        load_with(loader, &files),
        [
            "p(1)",
            "p(5)",
            comma,
            "a.pl:3: syntax error: expected an operator or a full stop, but found `)`",
            "a.pl:4: `7` cannot be a head or a goal",
        ]
    );
}

#[test]
fn the_hook_sees_each_clause_and_goal_and_may_take_it() {
    let (mut loader, mut seen) = (Loader::new(), Vec::new());
    let outcome = loader.consult_text("p(1).\n:- set(i, 2), go(X).\np(2).", "t", &mut |item| {
        let text = Writer::new(item.terms).names(item.names).term(&item.term());
        seen.push(format!("{} {} {text}", item.place(), item.is_directive));
        Ok(item.line < 3)
    });
    assert_eq!(outcome, Ok(()));
    assert_eq!(seen, ["t:1 false p(1)", "t:2 true set(i,2)", "t:2 true go(X)", "t:3 false p(2)"]);
    assert_eq!(describe(&loader.finish()), ["p(2)"]);
}

#[test]
fn lines_are_still_right_after_text_is_freed() {
    let text = format!("{}p(.", "p('é', 1).\n".repeat(300_000));
    assert_eq!(
        load(&[("a.pl", &text)]),
        ["a.pl:300001: syntax error: expected a term, but found the full stop"]
    );
}
