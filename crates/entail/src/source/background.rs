//! A task's background: its facts are read in place, and the Prolog machine runs all the rest.

use inducta_base::Budget;
use inducta_prolog::{Definition, Facts, Functor, Ground, Machine, Program, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Answers, Ending, Rows, Source};
use crate::goal::{Call, Cell, Step};
use crate::plan::Schema;

/// A test is charged one step for this many of the machine's, since most calls are remembered.
const MACHINE_STEPS_PER_STEP: u64 = 16;

/// A program, and a machine to run it.
pub struct Background<'p> {
    program: &'p Program,
    pub machine: Machine<'p>,
    /// The budget of each call. It is apart from the test's, so that its result can be remembered.
    pub call_steps: u64,
    numbers: FxHashMap<Functor, Option<u32>>,
    relations: Vec<&'p Facts>,
}

impl<'p> Background<'p> {
    pub fn new(program: &'p Program, call_steps: u64) -> Self {
        let machine = Machine::new(program);
        Self { program, machine, call_steps, numbers: FxHashMap::default(), relations: Vec::new() }
    }
}

impl Schema for Background<'_> {
    const CLOSED: bool = false;

    fn relation(&mut self, predicate: Functor) -> Option<u32> {
        *self.numbers.entry(predicate).or_insert_with(|| {
            let Definition::Facts(facts) = self.program.definition(predicate) else { return None };
            self.relations.push(facts);
            Some(self.relations.len() as u32 - 1)
        })
    }
}

impl<'p> Source<'p> for Background<'p> {
    const CLOSED: bool = false;

    fn terms(&self) -> &'p Terms {
        self.program.terms()
    }

    #[inline(always)]
    fn facts(&self, relation: u32, step: &Step, bindings: &[Ground]) -> Rows<'p> {
        let facts = self.relations[relation as usize];
        if step.key_columns == 0 {
            return Rows::all(facts.cells(), facts.arity(), facts.len());
        }
        let index = facts.index(step.key_columns);
        let value = |key: &Cell| bindings[key.slot as usize];
        // A key of known length is hashed and compared with no loop.
        let listed = match &step.keys()[..step.key_columns.count_ones() as usize] {
            [a] => index.rows(&[a].map(value)),
            [a, b] => index.rows(&[a, b].map(value)),
            [a, b, c] => index.rows(&[a, b, c].map(value)),
            keys => index.rows(&keys.iter().map(value).collect::<SmallVec<[_; 8]>>()),
        };
        Rows::listed(facts.cells(), facts.arity(), listed)
    }

    fn call(&mut self, call: &Call, inputs: &[Ground], cells: &mut Vec<Ground>) -> Answers {
        let bound: SmallVec<[_; 8]> = inputs.iter().copied().map(Some).collect();
        let mut budget = Budget::new(self.call_steps);
        let (mut count, mut ending) = (0, Ending::Complete);
        let ended = self.machine.solve(&call.term, &bound, &mut budget, |solution| {
            for output in call.inputs..call.inputs + call.outputs {
                let Some(value) = solution.ground(output as u32) else {
                    ending = Ending::NotGround;
                    return false;
                };
                cells.push(value);
            }
            count += 1;
            call.outputs > 0
        });
        let cost = (self.call_steps - budget.left()) / MACHINE_STEPS_PER_STEP;
        Answers {
            count,
            cost: cost.try_into().unwrap_or(u32::MAX),
            ending: if ended.is_err() { Ending::CutShort } else { ending },
        }
    }
}
