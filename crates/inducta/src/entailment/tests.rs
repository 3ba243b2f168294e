//! The public calls, on small files.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Answers, Subsumption, cover, subsume, subsumes};
use crate::{DEFAULT_BUDGET, Engine, Options, ReadOptions, Result};

fn write(folder: &TempDir, name: &str, text: &str) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path
}

fn subsume_texts(hypotheses: &str, examples: &str, budget: u64) -> Result<Answers> {
    let folder = TempDir::new().unwrap();
    let paths = [write(&folder, "h.pl", hypotheses), write(&folder, "e.pl", examples)];
    subsume(&paths[0], &paths[1], budget, &Options::default())
}

const HYPOTHESES: &str = "p(X) :- e(X,Y), e(Y,X).\np(_).\np(X) :- e(X,f(Y)), Y > 1.\n";
const EXAMPLES: &str = "p(a) :- e(a,b), e(b,a).\np(a) :- e(a,f(0)), 0 > 1.\nq(a).\n";

#[test]
fn a_line_for_each_hypothesis_however_the_files_were_saved() {
    let untidy =
        |text: &str| format!("\u{feff}% note\r\n\r\n{}", text.trim().replace('\n', "\r\n"));
    for (hypotheses, examples) in
        [(HYPOTHESES.into(), EXAMPLES.into()), (untidy(HYPOTHESES), untidy(EXAMPLES))]
    {
        let answers = subsume_texts(&hypotheses, &examples, DEFAULT_BUDGET).unwrap();
        assert_eq!(answers.to_string(), "100\n110\n010\n");
        assert_eq!((answers.undecided, answers.warnings), (0, vec![]));
    }
}

#[test]
fn an_exhausted_budget_is_counted_and_explained() {
    let answers = subsume_texts(HYPOTHESES, "p(a) :- e(a,b), e(b,a).", 0).unwrap();
    assert_eq!((answers.to_string().as_str(), answers.undecided), ("?\n1\n0\n", 1));
    assert!(answers.warnings[0].starts_with("1 pair left undecided (?): the budget ran out"));
}

#[test]
fn bad_input_names_its_place() {
    let cases = [
        (EXAMPLES, HYPOTHESES, "e.pl:1: an example must be ground, but this has the variable X"),
        ("p(X).\np(X) :- 3.", EXAMPLES, "h.pl:2: `3` cannot be a head or a goal"),
        (HYPOTHESES, "p(a).\n\np(a) :- e(a,.", "e.pl:3: "),
        ("% nothing\n", EXAMPLES, "h.pl: this file holds no clause"),
    ];
    for (hypotheses, examples, expected) in cases {
        let error = subsume_texts(hypotheses, examples, DEFAULT_BUDGET).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn one_pair_gives_its_named_variables() {
    let test = |example| subsumes("p(X) :- e(X,_,[Y|T]).", example, Engine::Auto, DEFAULT_BUDGET);
    let values =
        [("X", "'A b'"), ("Y", "1"), ("T", "[2]")].map(|(name, value)| (name.into(), value.into()));
    assert_eq!(test("p('A b') :- e('A b',c,[1,2])").unwrap(), Subsumption::Yes(values.into()));
    assert_eq!(test("p(a) :- e(a,c,[])").unwrap(), Subsumption::No);
    assert!(test("p(a").unwrap_err().to_string().starts_with("in the example: "));
}

const BACKGROUND: &str = "
logp(mol1, 3.14). logp(mol2, 2.5). logp(mol3, 3.05). logp(mol3, 1.0).
part(mol1, ring(6)). part(mol2, ring(5)). part(mol2, ring(6)). part(mol3, chain([c, c, o])).
gteq(X, X) :- !.
gteq(X, Y) :- X >= Y.
";

const CLAUSES: &str = "
active(X) :- logp(X, Y), gteq(Y, 3.05).
active(X) :- logp(X, Y), !, Y < 3.
active(X) :- \\+ part(X, ring(_)).
active(X) :- \\+ part(Y, ring(5)), logp(Y, _), X = Y.
active(X) :- part(X, ring(N)), M is N + 1, part(X, ring(M)).
active(X) :- part(X, chain(Atoms)), member(o, Atoms).
active(X) :- gteq(Y, 2.5), logp(X, Y).
";

fn cover_text(clauses: &str, engine: Engine) -> Answers {
    let folder = TempDir::new().unwrap();
    let modes =
        ":- modeh(1, active(+m)).\n:- modeb(*, logp(+m, -r)).\n:- determination(active/1, logp/2).";
    let task = write(&folder, "t.b", &format!("{modes}\n{BACKGROUND}"));
    write(&folder, "t.f", "active(mol1).\nactive(mol2).\n");
    write(&folder, "t.n", "active(mol3).\n");
    let (clauses, options) =
        (write(&folder, "c.pl", clauses), Options { engine, ..Options::default() });
    cover(&task, &clauses, &ReadOptions::default(), DEFAULT_BUDGET, &options).unwrap()
}

const COVERED: &str = "101\n010\n001\n000\n010\n001\n010\n";

#[test]
fn every_engine_covers_the_same_with_impure_literals() {
    for engine in Engine::ALL {
        let answers = cover_text(CLAUSES, engine);
        assert_eq!((answers.to_string().as_str(), answers.warnings), (COVERED, vec![]), "{engine}");
    }
}

#[test]
fn swi_prolog_covers_the_same() {
    let folder = TempDir::new().unwrap();
    let numbered = CLAUSES.trim().lines().enumerate();
    let clauses: String =
        numbered.map(|(n, line)| line.replace("active(", &format!("c({n}, ")) + "\n").collect();
    let program = write(&folder, "p.pl", &format!("{BACKGROUND}{clauses}"));
    let goal = "forall(between(0, 6, N), \
                (forall(member(M, [mol1, mol2, mol3]), (c(N, M) -> write(1) ; write(0))), nl))";
    match Command::new("swipl").args(["-q", "-g", goal, "-t", "halt"]).arg(program).output() {
        Ok(output) => assert_eq!(String::from_utf8_lossy(&output.stdout), COVERED),
        Err(_) if std::env::var_os("CI").is_none() => eprintln!("skipped: swipl is not installed"),
        Err(error) => panic!("cannot run swipl: {error}"),
    }
}

#[test]
fn a_clause_that_cannot_mean_what_it_says_gets_a_warning() {
    let clauses =
        ":- dynamic a/1.\nactiv(X) :- logp(X, _).\nactive(X) :- lgop(X, _).\nactive(X) :- X > 1.";
    let Answers { answers, warnings, .. } = cover_text(clauses, Engine::Auto);
    assert_eq!(answers, ["000"; 3]);
    let expected = [
        "c.pl:1: this directive is not run",
        "c.pl:2: no example is of activ/1",
        "c.pl:3: the background does not define lgop/2",
        "mol1",
    ];
    for expected in expected {
        assert!(
            warnings.iter().any(|warning| warning.contains(expected)),
            "{expected}: {warnings:?}"
        );
    }
}
