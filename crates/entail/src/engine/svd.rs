//! Smallest variable domain: at every step, bind the variable that has the fewest values.
//!
//! A variable's domain is the values that every literal holding it can give it under the bindings
//! so far. They come from resolving those literals, so rules serve as well as facts. After a
//! binding, only the literals that it touches are resolved again.

use std::rc::Rc;

use inducta_prolog::Ground;
use rustc_hash::FxHashSet;

use super::{Entail, bound_by_head, readiness};
use crate::goal::{Goal, Slot};
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::Source;

/// The engine.
pub struct Svd;

/// What is known at one node of the search.
#[derive(Clone)]
struct State {
    bound: Vec<bool>,
    /// By slot; `None` until a goal that holds it has been resolved.
    domains: Vec<Option<Rc<[Ground]>>>,
    resolved: Vec<bool>,
}

/// A variable that is being tried with each of its values.
struct Choice {
    state: State,
    slot: Slot,
    values: Rc<[Ground]>,
    tried: usize,
}

impl State {
    /// Resolves the goals that are newly ready or that hold `last`. False if a domain empties.
    fn update<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        pair: &mut Pair<S>,
        last: Option<Slot>,
    ) -> Result<bool, Stop> {
        let ready: Vec<bool> = readiness(&plan.goals, &self.bound).collect();
        for (index, goal) in plan.goals.iter().enumerate() {
            let keyed = goal.scope[..goal.demanded].iter().all(|&slot| self.bound[slot as usize]);
            let touched = last.is_some_and(|slot| goal.scope.contains(&slot));
            if ready[index] && keyed && (touched || !self.resolved[index]) {
                self.resolved[index] = true;
                if !self.narrow(goal, pair)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn narrow<'a, S: Source<'a>>(&mut self, goal: &Goal, pair: &mut Pair<S>) -> Result<bool, Stop> {
        pair.budget.spend(1)?;
        let step = goal.step_given(|slot| self.bound[slot as usize]);
        let mut rows = pair.open(goal, &step)?;
        let (mut holds, mut solutions) = (false, Vec::new());
        while pair.advance(&step, &mut rows)? {
            holds = true;
            solutions.extend(step.binds().iter().map(|cell| pair.bindings[cell.slot as usize]));
        }
        for (place, cell) in step.binds().iter().enumerate().take_while(|_| holds) {
            let column: Vec<_> = solutions[place..].iter().step_by(step.binds().len()).collect();
            let mut allowed: FxHashSet<_> = column.iter().copied().collect();
            let domain = &mut self.domains[cell.slot as usize];
            let earlier = domain.as_ref().map_or(column, |values| values.iter().collect());
            let values: Rc<[_]> =
                earlier.into_iter().filter(|value| allowed.remove(value)).copied().collect();
            if domain.insert(values).is_empty() {
                return Ok(false);
            }
        }
        Ok(holds)
    }

    /// The unbound variable with the smallest domain.
    fn into_choice(self) -> Option<Choice> {
        let open = self.domains.iter().zip(0..).filter(|&(_, slot)| !self.bound[slot as usize]);
        let known = open.filter_map(|(domain, slot)| Some((slot, domain.as_ref()?)));
        let (slot, values) = known.min_by_key(|(_, values)| values.len())?;
        Some(Choice { slot, values: Rc::clone(values), tried: 0, state: self })
    }
}

impl<'a> Entail<'a> for Svd {
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop> {
        let mut state = State {
            bound: bound_by_head(plan),
            domains: vec![None; plan.roles.len()],
            resolved: vec![false; plan.goals.len()],
        };
        let mut choices: Vec<Choice> = Vec::new();
        loop {
            if state.update(plan, pair, choices.last().map(|choice| choice.slot))? {
                let Some(choice) = state.into_choice() else { return Ok(true) };
                choices.push(choice);
            }
            while choices.pop_if(|choice| choice.tried == choice.values.len()).is_some() {}
            let Some(choice) = choices.last_mut() else { return pair.refuted() };
            pair.budget.spend(plan.roles.len() as u64)?;
            pair.bindings[choice.slot as usize] = choice.values[choice.tried];
            choice.tried += 1;
            state = choice.state.clone();
            state.bound[choice.slot as usize] = true;
        }
    }
}
