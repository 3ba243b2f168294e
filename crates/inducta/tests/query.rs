//! `query`, as a user of the library sees it.

use std::ops::ControlFlow;

use inducta::{Verdict, query};

const PROGRAM: &str = "\
:- modeb(*, size(+thing, #int)).
size(box, 2). size('Big box', 9).
ratio(X, R) :- size(X, S), R is 1 / (S - 9).
nat(0). nat(s(N)) :- nat(N).
odd(X) :- sizes(X, 9).
";

/// The lines, and then the verdict and the warnings or else the error.
fn ask(goal: &str, wanted: usize) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut lines) = (folder.path().join("p.pl"), Vec::new());
    std::fs::write(&file, PROGRAM).unwrap();
    let outcome = query(&file, goal, 100_000, |line| {
        lines.push(line.to_owned());
        if lines.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match outcome {
        Ok(answered) => {
            lines.push(Verdict::symbol(answered.verdict).into());
            lines.extend(answered.warnings);
        }
        Err(error) => lines.push(error.to_string()),
    }
    lines.iter().map(|line| line.replace(file.to_str().unwrap(), "p.pl")).collect()
}

#[test]
fn each_solution_is_the_goal_as_writeq_prints_it() {
    assert_eq!(ask("size(X, N), N > 1.", 9), ["size(box,2),2>1", "size('Big box',9),9>1", "1"]);
    assert_eq!(ask("nat(X)", 2), ["nat(0)", "nat(s(0))", "1"]);
    assert_eq!(ask("size(_, 3)", 9), ["0"]);
}

#[test]
fn what_has_no_end_is_undecided() {
    assert_eq!(ask("nat(X)", usize::MAX).last().unwrap(), "?");
    assert_eq!(ask("nat(_), fail", 9), ["?"]);
    assert_eq!(ask("X = f(X)", 9), ["?"]);
}

#[test]
fn faults_have_their_place() {
    assert_eq!(ask("ratio(X, _), fail", 9), ["p.pl:3: in ratio/2: arithmetic error: zero divisor"]);
    assert_eq!(
        ask("odd(X)", 9),
        [
            "0",
            "p.pl:5: in odd/1: sizes/2 has no clauses, so calls to it fail; did you mean `size/2`?"
        ]
    );
    assert_eq!(
        ask("size(X", 9),
        ["in the goal: syntax error: expected `,` or `)`, but found the full stop"]
    );
}
