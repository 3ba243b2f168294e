//! Calling a predicate, and going back to its next clause or fact.

use inducta_base::Exhausted;

use super::extra::Layers;
use super::state::{Alternative, Frame, Rows};
use super::{State, Stop};
use crate::code::{Address, Operand, Position, Segment, Selector};
use crate::library::MAX_ARITY;
use crate::memory::{Cell, Key, Stored};
use crate::program::Procedure;
use crate::{Facts, Functor, atom};

/// A call looks facts up by at most this many arguments, which bounds the number of indexes.
const MAX_KEY_WIDTH: usize = 4;

impl<'p> State<'p> {
    /// Makes the frame for the call at `at`, with `args` in its first slots, the current one.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, args: &[Operand], position: Position, at: Address) {
        let mut frame = self.frames[self.frame];
        if !at.is_in(Segment::Library) {
            (frame.site, frame.depth) = (at, frame.depth.saturating_add(1));
        }
        let takes_over = position != Position::Inner && self.frame >= self.protected;
        let top = self.protected.max(self.frame + 1);
        let in_place = takes_over && position == Position::LastInPlace;
        let start = if in_place { self.base } else { self.frames[top - 1].end as usize };
        self.make_slots(start + args.len());
        for (slot, &arg) in (start..).zip(args) {
            self.slots[slot] = self.load(arg);
        }
        if position == Position::Inner {
            (frame.parent, frame.resume) = (self.frame as u32, at.next());
        }
        if !takes_over {
            (self.frame, self.base) = (top, start);
        } else if !in_place {
            self.slots.copy_within(start..start + args.len(), self.base);
        }
        (frame.base, frame.end) = (self.base as u32, (self.base + args.len()) as u32);
        frame.cut = self.choices.len() as u32;
        self.frames.truncate(self.frame);
        self.frames.push(frame);
    }

    /// Calls the caller's goal, whose arguments are in the first frame.
    pub(super) fn call_goal(
        &mut self,
        layers: &Layers<'p, '_>,
        functor: Functor,
    ) -> Result<Address, Stop> {
        self.pinned = self.heap.cells.len();
        self.call(layers, layers.named(functor))
    }

    /// Starts a predicate in the current frame, and says where to go on.
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        layers: &Layers<'p, '_>,
        predicate: Result<u32, Functor>,
    ) -> Result<Address, Stop> {
        self.step()?;
        if let Ok(number) = predicate
            && self.frames[self.frame].depth <= self.depth_limit
            && let Some(selector) = selector_of(layers, number)
        {
            return Ok(self.try_clauses(selector, number, 0));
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
                    return Ok(self.try_clauses(&rules.selector, number, 0));
                }
                None => return Ok(self.try_clauses(layers.extra_selector(number), number, 0)),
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

    /// Starts the first clause from `from` on that fits the arguments.
    #[inline(always)]
    fn try_clauses(&mut self, selector: &Selector, predicate: u32, from: usize) -> Address {
        let (mut first, mut next) = (from, from + 1);
        for column in selector.columns() {
            let key = self.heap.key(self.heap.deref(self.slots[self.base + column.position]));
            if key != Key::ANY {
                (first, next) = column.first_two(key, from);
                break;
            }
        }
        if next < selector.starts.len() {
            self.push_choice(Alternative::Clauses { predicate, next: next as u32 });
        }
        let end = self.base + selector.frame_size as usize;
        self.frames[self.frame].end = end as u32;
        self.make_slots(end);
        selector.starts.get(first).copied().unwrap_or(Address::FAIL)
    }

    fn call_facts(&mut self, facts: &'p Facts) -> Result<Address, Exhausted> {
        let (mut columns, mut key, mut width) = (0, [atom::NIL; MAX_KEY_WIDTH], 0);
        for (column, &arg) in self.slots[self.base..][..facts.arity().min(64)].iter().enumerate() {
            match self.heap.stored_id(self.heap.deref(arg)) {
                Stored::As(id) if width < MAX_KEY_WIDTH => {
                    (columns, key[width]) = (columns | 1 << column, id);
                    width += 1;
                }
                Stored::Never => return Ok(Address::FAIL),
                _ => {}
            }
        }
        let rows = match width {
            0 => Rows::From(0),
            _ => Rows::Listed(facts.index(columns).rows(&key[..width])),
        };
        self.try_rows(facts, rows)
    }

    /// Unifies the arguments with the first of `rows`, and leaves a choice point for the rest.
    #[inline]
    fn try_rows(&mut self, facts: &'p Facts, rows: Rows<'p>) -> Result<Address, Exhausted> {
        let (row, rest) = match rows {
            Rows::Listed([row]) => (*row, None),
            Rows::Listed([row, rest @ ..]) => (*row, Some(Rows::Listed(rest))),
            Rows::From(row) if (row as usize) < facts.len() => {
                (row, (row as usize + 1 < facts.len()).then_some(Rows::From(row + 1)))
            }
            _ => return Ok(Address::FAIL),
        };
        if let Some(rest) = rest {
            self.push_choice(Alternative::Rows(facts, rest));
        }
        for (slot, &id) in (self.base..).zip(facts.row(row)) {
            if !self.heap.unify(self.slots[slot], Cell::ground(id))? {
                return Ok(Address::FAIL);
            }
        }
        Ok(self.proceed())
    }

    /// Goes back to the newest choice point, and says where to go on.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, layers: &Layers<'p, '_>) -> Result<Address, Exhausted> {
        let newest = self.choices.len() - 1;
        let choice = self.choices[newest];
        self.heap.undo(choice.heap as usize, choice.trail as usize);
        self.frames.truncate(choice.protected as usize);
        self.enter_frame(choice.frame as usize);
        self.cut_to(newest);
        self.step()?;
        match choice.alternative {
            Alternative::Branch(address) => Ok(address),
            Alternative::Rows(facts, rows) => self.try_rows(facts, rows),
            Alternative::Clauses { predicate, next } => {
                let selector = selector_of(layers, predicate).expect("it has clauses");
                Ok(self.try_clauses(selector, predicate, next as usize))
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
