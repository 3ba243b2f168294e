//! The loop that carries out instructions.

use inducta_base::Exhausted;

use super::extra::Layers;
use super::state::Alternative;
use super::{State, Stop};
use crate::code::{Address, Instruction, Operand};
use crate::memory::Cell;

impl<'p> State<'p> {
    /// Goes on from `next` until there is a solution (true) or there are no more (false).
    #[inline]
    pub(super) fn run(
        &mut self,
        layers: &Layers<'p, '_>,
        mut next: Result<Address, Stop>,
    ) -> Result<bool, Exhausted> {
        loop {
            let (stop, at) = match next {
                Ok(Address::YIELD) => return Ok(true),
                Ok(Address::FAIL) if self.choices.is_empty() => return Ok(false),
                Ok(start) => match self.execute(layers, start) {
                    Ok(found) => return Ok(found),
                    Err(raised) => raised,
                },
                Err(stop) => (stop, Address::PROCEED),
            };
            self.handle(stop, at)?;
            next = Ok(Address::FAIL);
        }
    }

    /// The same, but ending at an exception too, with the instruction that raised it.
    fn execute(
        &mut self,
        layers: &Layers<'p, '_>,
        mut at: Address,
    ) -> Result<bool, (Stop, Address)> {
        let exhausted = |Exhausted| (Stop::Exhausted, Address::FAIL);
        let may_recur = self.depth_limit == u32::MAX && !layers.has_extra_clauses();
        'jumps: loop {
            for instruction in &layers.segments[at.segment()][at.offset()..] {
                let here = |stop| (stop, at);
                // Each instruction says whether to go on to the next, and where to go if not.
                let (goes_on, target) = match instruction {
                    &Instruction::SplitPair { slot, header, first, second } => {
                        let args = [Operand::Fresh(first), Operand::Fresh(second)];
                        (self.match_pair(slot, header, &args).map_err(exhausted)?, Address::FAIL)
                    }
                    &Instruction::ExtendPair { slot, header, first, second } => {
                        let args = [Operand::Slot(first), Operand::Fresh(second)];
                        (self.match_pair(slot, header, &args).map_err(exhausted)?, Address::FAIL)
                    }
                    Instruction::MatchPair { slot, header, args } => {
                        (self.match_pair(*slot, *header, args).map_err(exhausted)?, Address::FAIL)
                    }
                    Instruction::Match { slot, header, args } => (
                        self.match_compound(*slot, *header, args).map_err(exhausted)?,
                        Address::FAIL,
                    ),
                    Instruction::Build { slot, header, args } => {
                        let compound = self.build(*header, args);
                        self.set(*slot, compound);
                        NEXT
                    }
                    Instruction::Set { slot, value } => {
                        let value = self.load(*value);
                        self.set(*slot, value);
                        NEXT
                    }
                    Instruction::Unify(a, b) => {
                        let (a, b) = (self.load(*a), self.load(*b));
                        (self.heap.unify(a, b).map_err(exhausted)?, Address::FAIL)
                    }
                    Instruction::Evaluate { result, expression } => {
                        let value = self.value_of(expression).map_err(here)?;
                        (self.match_operand(*result, value).map_err(exhausted)?, Address::FAIL)
                    }
                    Instruction::Compare { accepts, sides, otherwise } => {
                        (accepts[self.compare(sides).map_err(here)?], *otherwise)
                    }
                    Instruction::Builtin { run, args, otherwise } => {
                        let cells = self.builtin_args(args);
                        (run(self, &cells).map_err(here)?, *otherwise)
                    }
                    Instruction::Recur { predicate, changes } => {
                        if may_recur && self.frame >= self.protected {
                            (false, self.recur(layers, *predicate, changes).map_err(exhausted)?)
                        } else {
                            NEXT
                        }
                    }
                    Instruction::Call { callee, args, is_last } => {
                        let depth = self.push_frame(args, *is_last, at);
                        let start = self.call(layers, *callee, depth);
                        (false, start.map_err(|stop| (stop, Address::PROCEED))?)
                    }
                    Instruction::Branch(other) => {
                        self.push_choice(Alternative::Branch(*other));
                        NEXT
                    }
                    Instruction::Jump(target) => (false, *target),
                    Instruction::Mark(slot) => {
                        self.set(*slot, Cell::small(self.choices.len() as i64));
                        NEXT
                    }
                    Instruction::Cut => {
                        self.cut_to(self.barrier());
                        NEXT
                    }
                    Instruction::CutTo(slot) => {
                        self.cut_to(self.get(*slot).as_int() as usize);
                        NEXT
                    }
                    Instruction::SoftCut(slot) => {
                        self.soft_cut(self.get(*slot).as_int() as usize);
                        NEXT
                    }
                    Instruction::Proceed => {
                        // Backtracking can return through the same frames again and again, so
                        // returning is paid for. The next call or retry sees an empty budget.
                        self.heap.steps = self.heap.steps.saturating_sub(1);
                        (false, self.proceed())
                    }
                    Instruction::Fail if self.choices.is_empty() => return Ok(false),
                    Instruction::Fail => (false, self.backtrack(layers).map_err(exhausted)?),
                    Instruction::Yield => return Ok(true),
                };
                if !goes_on {
                    at = target;
                    continue 'jumps;
                }
                at = at.next();
            }
        }
    }
}

const NEXT: (bool, Address) = (true, Address::FAIL);
