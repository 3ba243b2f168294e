//! Calls to the background, one mode at a time.
//!
//! Facts are read straight from their index. A rule runs once for each pattern of bound slots, and
//! its answers are remembered. The pattern matters, since `gteq(2.0, Y)` need not list every `Y`
//! for which `gteq(2.0, Y)` holds.

use std::ops::Range;
use std::sync::atomic::Ordering;

use inducta_base::{Budget, Control};
use inducta_entail::DEFAULT_BUDGET;
use inducta_prolog::{Ground, Machine, Term};
use inducta_task::{Role, Task};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::instances::Ordered;
use crate::language::{Arg, Language, Shape};

/// A value for each slot of a mode that is bound.
pub type Bound = SmallVec<[Option<Ground>; 6]>;

/// A rule may have endless answers.
const MAX_ANSWERS: usize = 2000;

/// The constants tried in a negated mode, which cannot produce its own.
const MAX_NEGATED_CONSTANTS: usize = 32;

/// The calls and the values that are remembered before all are forgotten.
const MEMORY: usize = 1 << 21;

pub struct Background<'t> {
    pub machine: Machine<'t>,
    /// In a trial of the modes, the most steps that a call to each has taken.
    pub longest_calls: Option<Vec<u64>>,
    control: Control,
    goals: Vec<Term>,
    /// For each mode, the number of answers to a call and where they lie in `values`.
    calls: Vec<FxHashMap<Bound, (usize, Range<usize>)>>,
    values: Vec<Ground>,
    remembered: usize,
}

impl<'t> Background<'t> {
    pub fn new(task: &'t Task, language: &Language, depth: Option<u32>, control: &Control) -> Self {
        let mut machine = Machine::new(&task.program);
        machine.set_depth_limit(depth);
        machine.set_control(control.clone());
        let goal = |shape: &Shape| {
            let slots = shape.slots.len() as u32;
            let args: Vec<Arg> = (0..slots).map(Arg::Var).collect();
            shape.literal(language.terms, &args, &mut { slots }).to_term(language.terms)
        };
        let goals: Vec<Term> = language.shapes.iter().map(goal).collect();
        let calls = vec![FxHashMap::default(); goals.len()];
        Self {
            machine,
            longest_calls: None,
            control: control.clone(),
            goals,
            calls,
            values: Vec::new(),
            remembered: 0,
        }
    }

    /// Visits the slots of each answer to a call, until `visit` says no. The inputs must be bound.
    ///
    /// Returns whether it was stopped.
    #[inline]
    pub fn answers(
        &mut self,
        language: &Language,
        mode: usize,
        bound: &[Option<Ground>],
        mut visit: impl FnMut(&[Ground]) -> bool,
    ) -> bool {
        let shape = &language.shapes[mode];
        let Some(facts) = shape.facts else {
            let (count, cells) = self.recall(language, mode, bound);
            let (cells, width) = (&self.values[cells], bound.len());
            return (0..count).any(|answer| !visit(&cells[answer * width..][..width]));
        };
        let mut stops = |row: &[Ground]| {
            row.iter()
                .zip(bound)
                .all(|(value, wanted)| wanted.is_none_or(|wanted| wanted == *value))
                && !visit(row)
        };
        let Some(index) = shape.index() else { return facts.rows().any(stops) };
        let mut key = SmallVec::<[Ground; 4]>::new();
        for (slot, value) in shape.slots.iter().zip(bound) {
            if let (Role::Input, Some(value)) = (slot.0, value) {
                key.push(*value);
            }
        }
        index.rows(&key).iter().any(|&row| stops(facts.row(row)))
    }

    #[inline]
    pub fn holds(&mut self, language: &Language, mode: usize, bound: &[Option<Ground>]) -> bool {
        self.answers(language, mode, bound, |_| false)
    }

    fn recall(
        &mut self,
        language: &Language,
        mode: usize,
        bound: &[Option<Ground>],
    ) -> (usize, Range<usize>) {
        if let Some(known) = self.calls[mode].get(bound) {
            return known.clone();
        }
        if self.remembered + self.values.len() > MEMORY {
            self.calls.iter_mut().for_each(FxHashMap::clear);
            self.values.clear();
            self.remembered = 0;
        }
        let start = self.values.len();
        let shape = &language.shapes[mode];
        let mut count = self.run(shape, mode, bound);
        if count == 0 && bound.contains(&None) {
            let guesses = self.guess_constants(language, shape, bound);
            count = guesses.iter().map(|guess| self.run(shape, mode, guess)).sum();
        }
        self.remembered += 1;
        self.calls[mode].entry(bound.into()).or_insert((count, start..self.values.len())).clone()
    }

    /// Runs a call, adds its ground answers to `values`, and counts them.
    fn run(&mut self, shape: &Shape, mode: usize, bound: &[Option<Ground>]) -> usize {
        let longest = self.longest_calls.as_mut().map(|longest| &mut longest[mode]);
        if self.control.should_stop() || longest.as_deref() == Some(&DEFAULT_BUDGET) {
            return 0;
        }
        let most = if bound.contains(&None) { MAX_ANSWERS } else { 1 };
        // A trial runs a call to its end, unless it lists constants: a clause would supply those.
        let as_in_a_clause = shape.places(Role::Constant).all(|slot| bound[slot].is_some());
        let to_the_end = longest.is_some() && as_in_a_clause && most > 1;
        let steps = if longest.is_some() { DEFAULT_BUDGET } else { shape.steps };
        let (values, mut count) = (&mut self.values, 0);
        // The answers before the budget ends only propose literals. The engine has the last word.
        let budget = &mut Budget::new(steps);
        let ended = self.machine.solve(&self.goals[mode], bound, budget, |solution| {
            if count == most {
                return true;
            }
            let slots = (0..).zip(bound).map(|(var, value)| value.or_else(|| solution.ground(var)));
            if let Some(answer) = slots.collect::<Option<SmallVec<[Ground; 6]>>>() {
                values.extend(answer);
                count += 1;
            }
            to_the_end || count < most
        });
        if count == 0 && self.machine.reached_depth_limit() {
            shape.too_deep.store(true, Ordering::Relaxed);
        }
        match (longest, ended) {
            (_, Err(_)) if self.control.should_stop() => {}
            (Some(longest), Ok(_)) => *longest = (steps - budget.left()).clamp(*longest, steps - 1),
            (Some(longest), Err(_)) if as_in_a_clause || count == 0 => *longest = steps,
            (None, Err(_)) => shape.cut_short.store(true, Ordering::Relaxed),
            _ => {}
        }
        count
    }

    /// Calls with every slot bound, for a mode that can test its constants but not produce them.
    fn guess_constants(
        &mut self,
        language: &Language,
        shape: &Shape,
        bound: &[Option<Ground>],
    ) -> Ordered<Bound> {
        let mut guesses = Ordered::default();
        let input = bound.iter().flatten().copied().next();
        if shape.may_compare() && input.is_some_and(|input| language.terms.number(input).is_some())
        {
            guesses.insert(Bound::from_elem(input, 2));
        } else if shape.mode.negated {
            let goal = shape.positive.to_term(language.terms);
            let _ = self.machine.solve(&goal, &[], &mut Budget::new(shape.steps), |solution| {
                let slots =
                    (0..).zip(bound).map(|(var, value)| value.or_else(|| solution.ground(var)));
                guesses
                    .extend(Some(slots.collect()).filter(|guess: &Bound| !guess.contains(&None)));
                guesses.len() < MAX_NEGATED_CONSTANTS
            });
        }
        guesses
    }
}
