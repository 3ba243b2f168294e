//! Calling a predicate, and going back to its next clause or fact.

use inducta_base::Exhausted;

use super::extra::Layers;
use super::matching::load;
use super::state::{Alternative, Frame};
use super::{State, Stop};
use crate::code::{Address, Callee, Operand, Segment, Selector, Slot, Start};
use crate::library::MAX_ARITY;
use crate::memory::Cell;
use crate::program::Procedure;
use crate::{Functor, atom};

impl<'p> State<'p> {
    /// Makes the frame for the call at `at`, with `args` in its first slots, the current one.
    /// Returns its depth.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, args: &[Operand], is_last: bool, at: Address) -> u32 {
        let own = &mut self.frames[self.frame];
        let (site, depth) = match at.is_in(Segment::Library) {
            true => (own.site, own.depth),
            false => (at, own.depth.saturating_add(1)),
        };
        if is_last && self.frame >= self.protected {
            (own.site, own.depth, own.end) = (site, depth, (self.base + args.len()) as u32);
            // A cut in a goal built at run time may have gone below the old barrier.
            own.cut = self.choices.len() as u32;
            self.put_args(args, 0);
            return depth;
        }
        let (parent, resume) =
            if is_last { (own.parent, own.resume) } else { (self.frame as u32, at.next()) };
        let top = self.frame_count();
        let (base, cut) = (self.frames[top - 1].end, self.choices.len() as u32);
        self.make_slots(base as usize + args.len());
        self.put_args(args, base as usize - self.base);
        let frame = Frame { base, end: base + args.len() as u32, parent, resume, cut, depth, site };
        match self.frames.get_mut(top) {
            Some(dead) => *dead = frame,
            None => self.frames.push(frame),
        }
        (self.frame, self.base) = (top, base as usize);
        depth
    }

    /// Puts `args` this many slots above the current frame's first.
    #[inline(always)]
    fn put_args(&mut self, args: &[Operand], offset: usize) {
        let slots = &mut self.slots[self.base..];
        for (slot, &arg) in (offset..).zip(args) {
            slots[slot] = load(arg, slots, &mut self.heap);
        }
    }

    /// Starts the current frame's predicate again, with some arguments changed.
    #[inline(always)]
    pub(super) fn recur(
        &mut self,
        layers: &Layers<'p, '_>,
        predicate: u32,
        changes: &[(Slot, Operand)],
    ) -> Result<Address, Exhausted> {
        let slots = &mut self.slots[self.base..];
        for &(slot, value) in changes {
            slots[slot as usize] = load(value, slots, &mut self.heap);
        }
        self.frames[self.frame].cut = self.choices.len() as u32;
        self.step()?;
        let selector = selector_of(layers, predicate).expect("it has clauses");
        Ok(self.start_clause(selector.first(&self.slots[self.base..], &self.heap), predicate))
    }

    /// Calls the caller's goal, whose arguments are in the first frame.
    pub(super) fn call_goal(
        &mut self,
        layers: &Layers<'p, '_>,
        functor: Functor,
    ) -> Result<Address, Stop> {
        self.step()?;
        self.call_other(layers, layers.named(functor))
    }

    /// Starts a predicate in the current frame, and says where to go on.
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        layers: &Layers<'p, '_>,
        callee: Callee,
        depth: u32,
    ) -> Result<Address, Stop> {
        self.step()?;
        let predicate = layers.resolve(callee);
        if let Ok(number) = predicate
            && depth <= self.depth_limit
            && let Some(selector) = selector_of(layers, number)
        {
            return Ok(self.first_clause(selector, number));
        }
        self.call_other(layers, predicate)
    }

    #[inline(never)]
    fn call_other(
        &mut self,
        layers: &Layers<'p, '_>,
        mut predicate: Result<u32, Functor>,
    ) -> Result<Address, Stop> {
        let program = self.program;
        loop {
            let Frame { site, depth, .. } = self.frames[self.frame];
            let number = match predicate {
                Ok(number) => number,
                Err(undefined) => {
                    program.count_undefined(undefined, site);
                    return Ok(Address::FAIL);
                }
            };
            if depth > self.depth_limit && program.is_own(number) {
                self.reached_depth_limit = true;
                return Ok(Address::FAIL);
            }
            match program.predicates.get(number as usize).map(|found| &found.procedure) {
                Some(Procedure::Facts(facts)) => return Ok(self.call_facts(facts)?),
                Some(Procedure::Rules(rules)) => {
                    return Ok(self.first_clause(&rules.selector, number));
                }
                None => return Ok(self.first_clause(layers.extra_selector(number), number)),
                Some(Procedure::Builtin(run, _)) => {
                    let mut cells = [Cell::small(0); MAX_ARITY];
                    let args = &self.slots[self.base..self.frames[self.frame].end as usize];
                    cells.iter_mut().zip(args).for_each(|(to, &arg)| *to = self.heap.deref(arg));
                    return Ok(if run(self, &cells)? { self.proceed() } else { Address::FAIL });
                }
                Some(Procedure::Call) => predicate = layers.named(self.spread_goal()?),
                Some(Procedure::Refused(_)) => return Err(Stop::Refused(number)),
            }
        }
    }

    /// Turns the arguments of `call/N` into those of the goal that it calls.
    fn spread_goal(&mut self) -> Result<Functor, Stop> {
        let (mut goal, end) = (self.heap.deref(self.get(0)), self.frames[self.frame].end as usize);
        self.heap.spend(1)?;
        while self.heap.functor(goal) == Some(Functor::new(atom::COLON, 2)) {
            self.heap.spend(1)?;
            goal = self.heap.arg(goal, 1);
        }
        let own = self.heap.functor(goal).ok_or_else(|| self.heap.type_error("callable", goal))?;
        let (base, count) = (self.base, own.arity as usize);
        self.make_slots(end + count);
        self.slots.copy_within(base + 1..end, base + count);
        for position in 0..count {
            self.slots[base + position] = self.heap.arg(goal, position);
        }
        self.frames[self.frame].end = (end - 1 + count) as u32;
        Ok(Functor::new(own.name, end - 1 + count - base))
    }

    #[inline(always)]
    fn first_clause(&mut self, selector: &Selector, predicate: u32) -> Address {
        let end = self.base + selector.frame_size as usize;
        self.frames[self.frame].end = end as u32;
        self.make_slots(end);
        self.start_clause(selector.first(&self.slots[self.base..], &self.heap), predicate)
    }

    #[inline(always)]
    fn start_clause(&mut self, Start { address, next }: Start, predicate: u32) -> Address {
        if let Some(next) = next {
            self.push_choice(Alternative::Clauses { predicate, next: next.get() });
        }
        address
    }

    /// Goes back to the newest choice point, and says where to go on.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, layers: &Layers<'p, '_>) -> Result<Address, Exhausted> {
        let newest = self.choices.len() - 1;
        let choice = self.choices[newest];
        self.heap.undo(choice.heap as usize, choice.trail as usize);
        self.enter_frame(choice.frame as usize);
        self.cut_to(newest);
        self.step()?;
        match choice.alternative {
            Alternative::Branch(address) => Ok(address),
            Alternative::Rows(facts, rows) => self.try_rows(facts, rows),
            Alternative::Clauses { predicate, next } => {
                let selector = selector_of(layers, predicate).expect("it has clauses");
                let start = selector.resume(next as usize, &self.slots[self.base..], &self.heap);
                Ok(self.start_clause(start, predicate))
            }
        }
    }
}

#[inline(always)]
fn selector_of<'p: 'a, 'a>(layers: &Layers<'p, 'a>, number: u32) -> Option<&'a Selector> {
    match layers.program.predicates.get(number as usize).map(|found| &found.procedure) {
        Some(Procedure::Rules(rules)) => Some(&rules.selector),
        Some(_) => None,
        None => Some(layers.extra_selector(number)),
    }
}
