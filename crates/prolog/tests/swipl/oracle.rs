//! Runs one text in SWI-Prolog and here, and compares what each says of its `case/1` facts.

use std::process::Command;

use inducta_base::Budget;
use inducta_prolog::{Machine, Program, Term, Writer, parse_term};

/// Prints each answer of `answer/2` on a line, with its variables named `_0`, `_1` and so on.
const PRINTER: &str = "
print_answers :- forall(( case(Case), answer(Case, Answer) ), print_answer(Answer)).
print_answer(Answer) :-
    term_variables(Answer, Vars), foldl(name_variable, Vars, Names, 0, _),
    write_term(Answer, [quoted(true), variable_names(Names)]), nl.
name_variable(Var, Name = Var, N, M) :- atom_concat('_', N, Name), M is N + 1.
";

/// The lines that SWI-Prolog prints for `text`, if it is installed.
fn their_answers(text: &str) -> Option<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cases.pl");
    let header = ":- encoding(utf8).\n:- style_check(-singleton), style_check(-no_effect).\n";
    std::fs::write(&file, [header, text, PRINTER].concat()).unwrap();
    let mut swipl = Command::new("swipl");
    swipl.env("LC_ALL", "C.UTF-8").args(["-q", "-f", "none", "-g", "print_answers", "-t", "halt"]);
    let Ok(output) = swipl.arg(file).output() else {
        assert!(std::env::var_os("CI").is_none(), "swipl is not installed");
        eprintln!("skipped: swipl is not installed");
        return None;
    };
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("ERROR"), "{complaints}");
    Some(String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect())
}

/// Each case and its answer.
fn our_answers(text: &str) -> Vec<(String, String)> {
    let program = Program::from_text(text).unwrap();
    let (terms, operators) = (program.terms(), program.operators());
    let shown = |term: Term| {
        let mut order = Vec::new();
        let renumbered = term.substitute(terms, |var| {
            order.extend((!order.contains(&var)).then_some(var));
            Term::Var(order.iter().position(|&seen| seen == var).unwrap() as u32)
        });
        Writer::new(terms).operators(operators).term(&renumbered)
    };
    let goal = parse_term("case(Case), answer(Case, Answer)", terms, operators).unwrap().term;
    let (mut answers, mut machine) = (Vec::new(), Machine::new(&program));
    let outcome = machine.solve(&goal, &[], &mut Budget::new(1 << 30), |solution| {
        answers.push((shown(solution.term(0)), shown(solution.term(1))));
        true
    });
    assert_eq!((outcome, program.faults()), (Ok(true), vec![]), "after {:?}", answers.last());
    answers
}

/// `text` defines `case/1` and `answer/2`.
pub fn assert_same_answers(text: &str) {
    let ours = our_answers(text);
    let Some(theirs) = their_answers(text) else { return };
    let different = ours.iter().zip(&theirs).filter(|((_, ours), theirs)| ours != *theirs);
    let report =
        different.map(|((case, ours), theirs)| format!("{case}\n ours {ours}\n  SWI {theirs}\n"));
    let report: Vec<String> = report.collect();
    assert!(
        report.is_empty(),
        "{} differ:\n{}",
        report.len(),
        report.iter().step_by(1 + report.len() / 20).cloned().collect::<String>()
    );
    assert_eq!(ours.len(), theirs.len());
}
