//! What is known of the predicates that goals call.
//!
//! A predicate is *settled* if a call to it only unifies and always ends: it is made of facts, `=`
//! and other settled predicates, with no recursion. Goals of such predicates give the same set of
//! answers in any order. Nothing is assumed of any other.

use inducta_prolog::{Definition, Functor, Program, Term, Terms, atom};
use rustc_hash::{FxHashMap, FxHashSet};

/// The program that the rules call, with the modes of its predicates.
pub struct Background<'p> {
    pub(crate) terms: &'p Terms,
    settled: FxHashSet<Functor>,
    inputs: FxHashMap<Functor, Inputs>,
}

/// How a predicate may be called.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    pub settled: bool,
    pub inputs: Inputs,
}

/// The arguments that are to be bound before a call. Those past the 64th always are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs(u64);

impl Inputs {
    pub fn add(&mut self, place: usize) {
        self.0 |= 1_u64.checked_shl(place as u32).unwrap_or(0);
    }

    /// The variables in those arguments of `literal`.
    pub fn vars(self, literal: &Term) -> impl Iterator<Item = u32> {
        let args = if let Term::Compound(_, args) = literal { &args[..] } else { &[] };
        let is_input = move |place: u32| self.0.checked_shr(place).is_none_or(|rest| rest & 1 == 1);
        (0..).zip(args).filter(move |(place, _)| is_input(*place)).flat_map(|(_, arg)| arg.vars())
    }
}

impl<'p> Background<'p> {
    /// A predicate for which `is_open` holds may have clauses that `program` lacks.
    pub fn new(program: &'p Program, is_open: impl Fn(Functor) -> bool) -> Self {
        let terms = program.terms();
        let mut callers: FxHashMap<Functor, Vec<Functor>> = FxHashMap::default();
        let mut unsettled_goals: FxHashMap<Functor, usize> = FxHashMap::default();
        let mut pending = vec![Functor::new(atom::EQUALS, 2)];
        for (own, ..) in program.predicates().filter(|(own, ..)| !is_open(*own)) {
            if let Definition::Rules(rules) = program.definition(own) {
                for goal in rules.clauses().iter().flat_map(|clause| &clause.body) {
                    let callee = goal.functor(terms).unwrap_or(Functor::new(atom::CALL, 1));
                    callers.entry(callee).or_default().push(own);
                    *unsettled_goals.entry(own).or_default() += 1;
                }
            }
            pending.extend((!unsettled_goals.contains_key(&own)).then_some(own));
        }
        let mut settled = FxHashSet::default();
        while let Some(callee) = pending.pop() {
            settled.insert(callee);
            for caller in callers.remove(&callee).unwrap_or_default() {
                let left = unsettled_goals.entry(caller).or_default();
                *left -= 1;
                pending.extend((*left == 0).then_some(caller));
            }
        }
        Self { terms, settled, inputs: FxHashMap::default() }
    }

    /// Adds a mode of `predicate`: the places of its inputs.
    ///
    /// With no mode, every argument is taken for an input, so a goal stays after the one that first
    /// names each of its variables.
    pub fn add_mode(&mut self, predicate: Functor, inputs: impl IntoIterator<Item = usize>) {
        let known = self.inputs.entry(predicate).or_default();
        inputs.into_iter().for_each(|place| known.add(place));
    }

    pub(crate) fn manner(&self, predicate: Functor) -> Manner {
        let inputs = self.inputs.get(&predicate).copied().unwrap_or(Inputs(u64::MAX));
        Manner { settled: self.settled.contains(&predicate), inputs }
    }
}
