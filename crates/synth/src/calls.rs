//! The background's answers, by the values of a template's bound slots.
//!
//! The searches make the same few calls millions of times, so each runs on the machine once. Most
//! have one bound slot, and are then found by indexing an array. Work is counted here too.

use inducta_base::{Budget, Control};
use inducta_prolog::{Ground, Machine, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::language::{Language, MAX_SLOTS, Vars, has};

/// The steps that one call may take.
const STEPS: u64 = 200_000;
/// The work of a step of the machine. The unit is the lookup of one known call.
pub(crate) const STEP_WORK: u64 = 6;
const CALL_WORK: u64 = 40;
/// A way of calling that has run out of steps this often, and more often than not, is given up.
const MOST_EXHAUSTED: u32 = 3;

/// Where a call's answers are, or why it has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Answers {
    start: u32,
    pub count: u32,
}

impl Answers {
    const UNKNOWN: Self = Self { start: u32::MAX, count: 0 };
    /// The call raised an error.
    pub const RAISED: Self = Self { start: u32::MAX - 1, count: 0 };
    /// The call did not end, or left a slot unbound.
    pub const UNUSABLE: Self = Self { start: u32::MAX - 2, count: 0 };
}

/// A template with some of its slots bound.
#[derive(Clone, Copy)]
pub(crate) struct CallId(u32);

#[derive(Default)]
struct Memo {
    template: usize,
    bound: Vars,
    tried: u32,
    exhausted: u32,
    by_one: Vec<Answers>,
    by_two: FxHashMap<(Ground, Ground), Answers>,
    by_many: FxHashMap<SmallVec<[Ground; 4]>, Answers>,
}

pub(crate) struct Calls<'l> {
    pub language: &'l Language<'l>,
    /// Once this stops, every new call is unusable.
    pub control: Control,
    machine: Machine<'l>,
    numbers: FxHashMap<(usize, Vars), CallId>,
    memos: Vec<Memo>,
    cells: Vec<Ground>,
    pub work: u64,
}

impl<'l> Calls<'l> {
    pub fn new(language: &'l Language<'l>, control: &Control) -> Self {
        let mut machine = Machine::new(&language.task.program);
        machine.set_extra_clauses(
            &language.helper.iter().map(|rule| rule.clause.clone()).collect_vec(),
        );
        machine.set_control(control.clone());
        let (numbers, memos, cells) = Default::default();
        Self { language, control: control.clone(), machine, numbers, memos, cells, work: 0 }
    }

    pub fn id(&mut self, template: usize, bound: Vars) -> CallId {
        *self.numbers.entry((template, bound)).or_insert_with(|| {
            self.memos.push(Memo { template, bound, ..Memo::default() });
            CallId(self.memos.len() as u32 - 1)
        })
    }

    /// The answers of a call whose bound slots hold the `keys` of `row`.
    #[inline(always)]
    pub fn answers(&mut self, id: CallId, keys: &[u8], row: &[Ground]) -> Answers {
        let memo = &self.memos[id.0 as usize];
        let key = || keys.iter().map(|&var| row[var as usize]).collect::<SmallVec<[_; 4]>>();
        let known = match *keys {
            [only] => memo.by_one.get(row[only as usize].index()),
            [a, b] => memo.by_two.get(&(row[a as usize], row[b as usize])),
            _ => memo.by_many.get(&key()),
        };
        self.work += keys.len() as u64;
        match known {
            Some(&answers) if answers != Answers::UNKNOWN => answers,
            _ => self.remember(id, key()),
        }
    }

    /// The values of the `width` unbound slots in one answer.
    #[inline(always)]
    pub fn answer(&self, answers: Answers, index: u32, width: usize) -> &[Ground] {
        &self.cells[answers.start as usize + index as usize * width..][..width]
    }

    #[inline(never)]
    fn remember(&mut self, id: CallId, key: SmallVec<[Ground; 4]>) -> Answers {
        let answers = self.solve(id, &key);
        let memo = &mut self.memos[id.0 as usize];
        match *key {
            [only] => {
                memo.by_one.resize(memo.by_one.len().max(only.index() + 1), Answers::UNKNOWN);
                memo.by_one[only.index()] = answers;
            }
            [a, b] => _ = memo.by_two.insert((a, b), answers),
            _ => _ = memo.by_many.insert(key, answers),
        }
        answers
    }

    fn solve(&mut self, id: CallId, key: &[Ground]) -> Answers {
        let memo = &mut self.memos[id.0 as usize];
        let is_given_up = memo.exhausted >= MOST_EXHAUSTED && 2 * memo.exhausted > memo.tried;
        if is_given_up || self.control.should_stop() {
            return Answers::UNUSABLE;
        }
        let template = &self.language.body[memo.template];
        let (mut bound, mut key) = ([None; MAX_SLOTS], key.iter().copied());
        for slot in (0..template.types.len()).filter(|&slot| has(memo.bound, slot)) {
            bound[slot] = key.next();
        }
        let open: SmallVec<[u32; 4]> =
            (0..template.types.len() as u32).filter(|&slot| !has(memo.bound, slot as _)).collect();
        let (start, mut budget, mut is_ground) = (self.cells.len(), Budget::new(STEPS), true);
        let goal: &Term = &template.term;
        let outcome = self.machine.solve(goal, &bound, &mut budget, |solution| {
            for &slot in &open {
                let value = solution.ground(slot);
                is_ground &= value.is_some();
                self.cells.extend(value);
            }
            is_ground && !open.is_empty()
        });
        self.work += CALL_WORK + STEP_WORK * (STEPS - budget.left());
        memo.tried += 1;
        memo.exhausted += u32::from(outcome.is_err());
        let failure = match outcome {
            Ok(_) if self.machine.ended_in_error() => Answers::RAISED,
            Ok(found) if open.is_empty() => return Answers { start: 0, count: found.into() },
            Ok(_) if is_ground => return self.keep_distinct(start, open.len()),
            _ => Answers::UNUSABLE,
        };
        self.cells.truncate(start);
        failure
    }

    fn keep_distinct(&mut self, start: usize, width: usize) -> Answers {
        if self.cells.len() > start + width {
            let found = self.cells.split_off(start);
            self.cells.extend(found.chunks(width).unique().flatten());
        }
        Answers { start: start as u32, count: ((self.cells.len() - start) / width) as u32 }
    }
}
