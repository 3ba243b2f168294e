//! Running recursive clauses with many base clauses at once.
//!
//! Each answer carries the set of base clauses under which it holds, a bit for each, so one run
//! scores up to 128 programs. Calls go forwards, from inputs to outputs, and are remembered. A call
//! that meets itself, goes too deep or raises an error would not end well in Prolog, and spoils the
//! programs that make it.

use inducta_prolog::{Ground, Term, atom};
use rustc_hash::FxHashMap;

use super::bank::{Bank, Bases, Compiled, Found, Given, MOST_ANSWERS, Tuple};
use super::score::parts;
use crate::calls::{Answers, Calls};
use crate::language::{Language, MAX_VARS, construct, destructure, has};

type Values = [Ground; MAX_VARS];

/// The goals that one example may run, for each level of depth that it is allowed.
const FUEL_PER_LEVEL: usize = 150;

/// Where the answers of a finished call are.
#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    end: usize,
    spoiled: Bases,
}

const ENDLESS: Entry = Entry { start: 0, end: 0, spoiled: !0 };

/// Room that runs reuse.
#[derive(Default)]
pub(super) struct Scratch {
    entries: FxHashMap<Tuple, Entry>,
    answers: Vec<(Tuple, Bases)>,
}

/// Recursive clauses, run with each base clause of a bank.
pub(super) struct Run<'r, 'l> {
    calls: &'r mut Calls<'l>,
    given: Option<&'r mut Given<'l>>,
    bases: &'r [Compiled],
    known: &'r mut FxHashMap<Tuple, Found>,
    steps: &'r [&'r Compiled],
    scratch: &'r mut Scratch,
    /// The base clauses that are still of interest.
    pub alive: Bases,
    /// Those that have spoiled a call by themselves, through no fault of the recursive clauses.
    faulty: Bases,
    all: Bases,
    depth: usize,
    most_parts: usize,
    fuel: usize,
}

impl<'r, 'l> Run<'r, 'l> {
    pub fn new(
        calls: &'r mut Calls<'l>,
        given: Option<&'r mut Given<'l>>,
        bank: &'r mut Bank,
        steps: &'r [&'r Compiled],
        scratch: &'r mut Scratch,
    ) -> Self {
        scratch.entries.clear();
        scratch.entries.shrink_to(256);
        scratch.answers.clear();
        let (alive, Bank { bases, known }) = (bank.all(), bank);
        let (all, faulty, depth, most_parts, fuel) = (alive, 0, 0, 0, 0);
        Self {
            calls,
            given,
            bases,
            known,
            steps,
            scratch,
            alive,
            faulty,
            all,
            depth,
            most_parts,
            fuel,
        }
    }

    /// Whether some base clause has spoiled no call by itself.
    pub fn has_sound_base(&self) -> bool {
        self.all & !self.faulty != 0
    }

    /// The base clauses with which `atom` is proved, within `depth` calls, and those with which its
    /// inputs give another output. The spoiled ones die.
    pub fn prove(&mut self, atom: Ground, depth: usize) -> (Bases, Bases) {
        let language = self.calls.language;
        let args = |outputs: bool| -> Tuple {
            let args = language.terms().args(atom).iter().enumerate();
            args.filter(|own| has(language.output_args, own.0) == outputs)
                .map(|own| *own.1)
                .collect()
        };
        (self.depth, self.most_parts, self.fuel) = (depth, 2 * depth, depth * FUEL_PER_LEVEL);
        let (entry, wanted) = (self.call(args(false)), args(true));
        self.alive &= if self.fuel == 0 { 0 } else { !entry.spoiled };
        let answers = &self.scratch.answers[entry.start..entry.end];
        let under = |is_wanted: bool| {
            let answers = answers.iter().filter(|answer| (answer.0 == wanted) == is_wanted);
            answers.fold(0, |set, answer| set | answer.1 & self.alive)
        };
        (under(true), under(false))
    }

    fn call(&mut self, inputs: Tuple) -> Entry {
        let terms = self.calls.language.terms();
        if let Some(&entry) = self.scratch.entries.get(&inputs) {
            return entry;
        }
        // Inputs that double at each call would outgrow memory long before the depth ran out.
        let is_swollen = |&input: &Ground| parts(terms, input, self.most_parts) == self.most_parts;
        if self.depth == 0 || self.depth.is_multiple_of(4) && inputs.iter().any(is_swollen) {
            return ENDLESS;
        }
        self.scratch.entries.insert(inputs.clone(), ENDLESS);
        self.calls.work += 25;
        self.depth -= 1;
        // The recursion goes first, so that one that never ends costs no base clause a run.
        let mut found = Found::default();
        let is_closed = self.given.is_some() && self.ends(&inputs).is_closed;
        for step in self.steps.iter().filter(|_| !is_closed) {
            self.enter(step, &inputs, self.alive, &mut found);
        }
        self.depth += 1;
        let alive = self.alive;
        if alive & !found.spoiled != 0 && self.fuel > 0 {
            let ends = self.ends(&inputs);
            found.spoiled |= ends.spoiled;
            for (outputs, under) in ends.answers.iter().filter(|own| own.1 & alive != 0) {
                found.add(outputs.clone(), under & alive);
            }
            self.faulty |= ends.spoiled;
        }
        self.calls.work += (found.answers.len() * (3 + found.answers.len() / 2)) as u64;
        let start = self.scratch.answers.len();
        self.scratch.answers.extend(found.answers);
        let entry = Entry { start, end: self.scratch.answers.len(), spoiled: found.spoiled };
        self.scratch.entries.insert(inputs, entry);
        entry
    }

    /// What the background and the base clauses say.
    fn ends(&mut self, inputs: &Tuple) -> &Found {
        if !self.known.contains_key(inputs) {
            let language = self.calls.language;
            let given = self.given.as_mut().map(|given| given.call(language, inputs));
            let (mut found, fuel) = (given.unwrap_or_default(), self.fuel);
            self.calls.work += 300;
            for (number, base) in self.bases.iter().enumerate() {
                self.fuel = if found.is_closed { break } else { 10 * MOST_ANSWERS };
                self.enter(base, inputs, 1 << number, &mut found);
            }
            self.fuel = fuel;
            self.known.insert(inputs.clone(), found);
        }
        &self.known[inputs]
    }

    fn enter(&mut self, clause: &Compiled, inputs: &[Ground], under: Bases, found: &mut Found) {
        let language = self.calls.language;
        let mut values = [atom::NIL; MAX_VARS];
        let mut take = |slot: usize, value| {
            values[slot] = value;
            true
        };
        let mut args = side(language, &language.heads[clause.body.head].args, false).zip(inputs);
        if args.all(|(arg, &value)| destructure(language.terms(), arg, value, &mut take)) {
            self.solve(clause, 0, &mut values, under, found);
        }
    }

    fn solve(
        &mut self,
        clause: &Compiled,
        at: usize,
        values: &mut Values,
        under: Bases,
        found: &mut Found,
    ) {
        let (language, under) = (self.calls.language, under & !found.spoiled);
        if under == 0 || self.fuel == 0 {
            found.spoiled |= under;
            return;
        }
        self.fuel -= 1;
        self.calls.work += 3;
        let terms = language.terms();
        let Some(goal) = clause.goals.get(at) else {
            let outputs = side(language, &language.heads[clause.body.head].args, true);
            return found
                .add(outputs.map(|arg| construct(terms, arg, |own| values[own])).collect(), under);
        };
        if let Some(id) = goal.id {
            let answers = self.calls.answers(id, &goal.keys, values);
            if answers == Answers::RAISED || answers == Answers::UNUSABLE {
                found.spoiled |= under;
            }
            for index in 0..answers.count {
                let answer = self.calls.answer(answers, index, goal.outputs.len());
                goal.outputs.iter().zip(answer).for_each(|(&var, &own)| values[var as usize] = own);
                self.solve(clause, at + 1, values, under, found);
            }
            return;
        }
        let args = &language.body[goal.literal.template()].args;
        let input = |arg| construct(terms, arg, |slot| values[goal.literal.arg(slot)]);
        let entry = self.call(side(language, args, false).map(input).collect());
        found.spoiled |= entry.spoiled & under;
        self.calls.work += (entry.end - entry.start) as u64;
        for index in entry.start..entry.end {
            let (outputs, holds) = &self.scratch.answers[index];
            let mut take = |slot: usize, value| {
                let var = goal.literal.arg(slot);
                if !has(goal.bound, var) {
                    values[var] = value;
                }
                values[var] == value
            };
            let mut pairs = side(language, args, true).zip(outputs);
            if under & holds != 0
                && pairs.all(|(arg, &own)| destructure(terms, arg, own, &mut take))
            {
                self.solve(clause, at + 1, values, under & holds, found);
            }
        }
    }
}

/// The output arguments of a literal of the target, or its input arguments.
fn side<'a>(
    language: &Language,
    args: &'a [Term],
    outputs: bool,
) -> impl Iterator<Item = &'a Term> + use<'a> {
    let set = language.output_args;
    args.iter().enumerate().filter(move |own| has(set, own.0) == outputs).map(|own| own.1)
}
