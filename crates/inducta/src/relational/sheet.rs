//! A relational theory, laid out for the page as Prolog.

use inducta_prolog::{Term, Terms, Writer};

use super::theory::{Counts, Parsed, RelationTheory};
use crate::export::sheet::{Clause, Entry, Notation, Part, Predicate, RuleList, Sheet};

const GUIDE: &str = "An example is positive if any clause proves it. Beside each clause are the \
    positive training examples that it proves, out of all that it proves, whether or not another does.";
const RECURSIVE_GUIDE: &str = "An example is positive if the clauses prove it. Beside each clause \
    are the positive training examples whose proof it starts, out of all whose proof it starts.";

pub(super) fn sheet(theory: &RelationTheory) -> Sheet {
    let terms = Terms::new();
    let (rules, definitions) = (theory.parse(&terms).1, theory.definitions(&terms));
    let invented = theory.invented_predicates(&terms);
    let place = |goal: &Term| invented.iter().position(|&own| goal.functor(&terms) == Some(own));
    let clause = |Parsed { clause, names }: &Parsed| {
        let writer = Writer::new(&terms).names(names).spaced();
        let part = |goal: &Term| Part { text: writer.goal(goal), calls: place(goal) };
        Clause { head: writer.goal(&clause.head), body: clause.body.iter().map(part).collect() }
    };
    let remark = |head: &str| Clause { head: head.into(), body: Vec::new() };

    let mut entries = Vec::new();
    if theory.background != Counts::default() {
        entries.push(entry(None, remark("positive by the background alone"), theory.background));
    }
    let numbered = (1..).zip(&rules).zip(&theory.clauses);
    entries.extend(numbered.map(|((at, rule), saved)| entry(Some(at), clause(rule), saved.covers)));
    let Counts { pos, neg } = theory.otherwise;
    entries.push(entry(None, remark("otherwise negative"), Counts { pos: neg, neg: pos }));

    let predicate = |(index, &name)| Predicate {
        name: Writer::new(&terms).functor(name),
        clauses: (definitions.iter().filter(|own| place(&own.clause.head) == Some(index)))
            .map(clause)
            .collect(),
    };
    Sheet {
        target: theory.targets.join(", "),
        guide: if theory.is_recursive() { RECURSIVE_GUIDE } else { GUIDE },
        notation: Notation::Prolog,
        lists: vec![RuleList { name: None, entries }],
        invented: invented.iter().enumerate().map(predicate).collect(),
    }
}

/// An entry that is right about the positives of `counts`.
fn entry(number: Option<usize>, clause: Clause, counts: Counts) -> Entry {
    let (right, wrong) = (counts.pos as usize, counts.neg as usize);
    Entry {
        number,
        clause,
        right,
        covered: right + wrong,
        probability: counts.chance_of_positive(),
    }
}
