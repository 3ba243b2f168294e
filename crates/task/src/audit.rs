//! Mistakes in the examples. Each kind gives one warning, which shows its first case and counts
//! the others.

use inducta_base::{BitSet, Place, counted};
use inducta_prolog::{Clause, Definition, Ground, Program, Term, Value, Writer, atom};
use rustc_hash::FxHashMap;

use crate::{Case, Example, Pattern, Task, Warning};

/// "`atom` FAULT (and N more)", at the place of the first case.
pub(crate) fn summarise<'a>(
    mut cases: impl Iterator<Item = (Ground, &'a Place)>,
    fault: &str,
    writer: &Writer<'_>,
) -> Option<Warning> {
    let (atom, place) = cases.next()?;
    let more = match cases.count() {
        0 => String::new(),
        more => format!(" (and {})", counted(more, "more example")),
    };
    Some(place.error(format!("`{}` {fault}{more}", writer.ground(atom))))
}

pub(crate) fn check_examples(task: &Task) -> Vec<Warning> {
    let (terms, examples) = (task.program.terms(), &task.examples);
    let writer = Writer::new(terms);
    let warn = |examples: &[Example], fault: &str, is_case: &dyn Fn(&Example) -> bool| {
        let cases = examples.iter().filter(|example| is_case(example));
        summarise(cases.map(|example| (example.atom, &example.place)), fault, &writer)
    };
    let mut first: FxHashMap<(Ground, bool), &Example> = FxHashMap::default();
    for example in examples {
        first.entry((example.atom, example.positive)).or_insert(example);
    }
    let has = |atom, positive| first.contains_key(&(atom, positive));
    let has_folds = examples.iter().any(|example| example.fold.is_some());
    let warnings = [
        warn(examples, "is both a positive and a negative example", &|example| {
            !example.positive && has(example.atom, true)
        }),
        warn(examples, "is listed again, and counts each time", &|example| {
            !std::ptr::eq(first[&(example.atom, example.positive)], example)
        }),
        warn(examples, "has the shape of no `modeh`, so no clause can cover it", &|example| {
            let heads = &task.targets[example.target].heads;
            !heads.is_empty() && !heads.iter().any(|head| head.fits(terms, example.atom))
        }),
        warn(examples, "is in no fold, so cross-validation never tests it", &|example| {
            has_folds && example.fold.is_none()
        }),
        warn(examples, STRANGER, &|example| task.names_a_stranger(example.atom)),
        warn(&task.test_examples, STRANGER, &|example| task.names_a_stranger(example.atom)),
        warn(
            &task.test_examples,
            "is a training example too, which flatters the test",
            &|example| has(example.atom, true) || has(example.atom, false),
        ),
    ];
    warnings.into_iter().flatten().collect()
}

const STRANGER: &str = "names something that the background never mentions";

/// The ground terms that occur in the program's clauses, at any depth.
pub(crate) fn mentioned_terms(program: &Program) -> BitSet {
    let terms = program.terms();
    let (mut mentioned, mut pending) = (BitSet::with_capacity(terms.count()), Vec::new());
    let mut mention = |term: Ground| {
        pending.push(term);
        while let Some(term) = pending.pop() {
            if !mentioned.put(term.index()) {
                pending.extend(terms.args(term));
            }
        }
    };
    for (predicate, ..) in program.predicates() {
        match program.definition(predicate) {
            Definition::Facts(facts) => facts.cells().iter().copied().for_each(&mut mention),
            Definition::Rules(rules) => {
                let goals = rules.clauses().iter().flat_map(Clause::literals);
                goals.flat_map(Term::subterms).filter_map(Term::ground).for_each(&mut mention);
            }
            Definition::Undefined | Definition::BuiltIn => {}
        }
    }
    mentioned
}

impl Task {
    /// The warning for those of `cases` that are about something unknown to the background.
    pub fn warn_of_strangers(&self, cases: &[Case]) -> Option<Warning> {
        let cases = cases
            .iter()
            .filter(|case| self.names_a_stranger(case.atom))
            .map(|case| (case.atom, &case.place));
        summarise(cases, STRANGER, &Writer::new(self.program.terms()))
    }

    /// Whether an input argument is a name that the background lacks.
    fn names_a_stranger(&self, atom: Ground) -> bool {
        let terms = self.program.terms();
        let heads = self
            .targets
            .iter()
            .flat_map(|target| &target.heads)
            .filter(|head| head.fits(terms, atom));
        terms.args(atom).iter().enumerate().any(|(position, &arg)| {
            !self.mentioned.contains(arg.index())
                && matches!(terms.value(arg), Value::Atom(_) | Value::Str(_))
                && arg != atom::NIL
                && heads.clone().all(|head| matches!(head.args[position], Pattern::Input(_)))
        })
    }
}
