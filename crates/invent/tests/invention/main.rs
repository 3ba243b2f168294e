//! Invention, through the public API.

mod hazards;
mod lossless;
mod operators;

use inducta_base::{BitSet, Control};
use inducta_invent::{Evidence, Licence, MAX_ARITY, Rule, Shortened, Survey, shorten};
use inducta_prolog::{Clause, Program, Reader, Term, Value, Writer};

/// A program after invention.
struct Outcome {
    /// The sentences that were not handed over.
    kept: String,
    /// The rules, and then the definitions.
    clauses: Vec<String>,
    /// The goals' names in each definition of one clause.
    conjunctions: Vec<Vec<String>>,
    saved_literals: usize,
}

fn shortened(text: &str, evidence: Option<&dyn Evidence>) -> Outcome {
    let program = Program::from_text(text).unwrap();
    let (terms, mut reader) = (program.terms(), Reader::new(text, ""));
    let read = || Some((reader.read(terms, program.operators())?.unwrap(), &text[reader.span()]));
    let (sentences, texts): (Vec<_>, Vec<_>) = std::iter::from_fn(read).unzip();
    let all: Vec<Term> = sentences.iter().map(|sentence| sentence.term.clone()).collect();
    let survey = Survey::new(&program, &all, &texts);
    let show = |term: &Term| {
        let names = ('A'..='Z').map(String::from).chain((0..999).map(|n| format!("V{n}")));
        Writer::new(terms).names(&names.collect::<Vec<_>>()).term(term) + "."
    };
    let (mut rules, mut kept) = (Vec::new(), String::new());
    for (origin, (sentence, licence)) in sentences.iter().zip(&survey.licences).enumerate() {
        if !matches!(licence, Licence::Exact | Licence::Free) {
            kept += &(show(&sentence.term) + "\n");
            continue;
        }
        let clause = Clause::from_term(terms, &sentence.term).unwrap();
        let (labels, free) = (sentence.names[..].into(), *licence == Licence::Free);
        rules.push(Rule { clause, labels, origin, free, cover: BitSet::new() });
    }
    let literals = |rules: &[Rule]| rules.iter().map(|r| r.clause.body.len() + 1).sum::<usize>();
    let before = literals(&rules);
    let is_taken = |name: &str| terms.find(Value::Atom(name)).is_some();
    let Shortened { mut rules, definitions } =
        shorten(&survey.background, rules, evidence, is_taken, &Control::default());
    let mut conjunctions = Vec::new();
    for (_, clauses) in definitions {
        assert!(clauses[0].clause.head.args(terms).len() <= MAX_ARITY);
        for Rule { clause, .. } in &clauses {
            let uses = |var| clause.body.last().unwrap().vars().filter(|&own| own == var).count();
            assert!(
                clause.head.vars().all(|var| uses(var) < 2),
                "a repeat ends a definition: {text}"
            );
        }
        if let [only] = &clauses[..] {
            let name = |goal: &Term| goal.parts(terms).unwrap().0.to_owned();
            conjunctions.push(only.clause.body.iter().map(name).collect());
        }
        rules.extend(clauses);
    }
    let clauses = rules.iter().map(|rule| show(&rule.clause.to_term(terms))).collect();
    let saved_literals = before.checked_sub(literals(&rules)).expect("a theory never grows");
    Outcome { kept, clauses, conjunctions, saved_literals }
}
