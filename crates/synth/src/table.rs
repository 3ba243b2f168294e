//! Every way in which a body holds of each example, as rows of values for its variables.
//!
//! One table answers for all the literals that could come next, each with a lookup for each row.
//! What a recursive call returns is not known yet, so that call, and whatever uses its results, is
//! taken to succeed: the table then bounds what the clause can cover.

use inducta_prolog::{Ground, atom};
use smallvec::SmallVec;

use crate::body::{Body, Literal};
use crate::calls::{Answers, CallId, Calls};
use crate::language::{Vars, destructure, first, has};
use crate::sample::{Cover, Sample, insert};

/// A body with more rows than this is not refined.
pub(crate) const MOST_ROWS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Table {
    width: usize,
    cells: Vec<Ground>,
    /// Each example that has rows: its place in a set, and where its rows end.
    examples: Vec<(usize, usize)>,
    /// The variables that depend on a recursive call.
    unknown: Vars,
}

/// What one more literal would do.
pub(crate) struct Effect {
    pub cover: Cover,
    /// An estimate of the rows.
    pub rows: usize,
    /// Whether it is a test that always holds, or only renames a variable.
    pub is_idle: bool,
}

/// How a literal is called from a row.
struct Step {
    id: CallId,
    keys: SmallVec<[u8; 8]>,
    fresh: usize,
    /// Whether an error only makes the literal fail. Otherwise the call was a wrong guess.
    is_declared: bool,
}

impl Step {
    #[inline(always)]
    fn answers(&self, calls: &mut Calls, row: &[Ground]) -> Option<Answers> {
        let answers = calls.answers(self.id, &self.keys, row);
        let is_void =
            answers == Answers::UNUSABLE || answers == Answers::RAISED && !self.is_declared;
        (!is_void).then_some(answers)
    }
}

impl Table {
    /// The table of a head alone.
    pub fn of_head(calls: &Calls, head: usize, sample: &Sample) -> Self {
        let (terms, head) = (calls.language.terms(), &calls.language.heads[head]);
        let mut table = Self { width: head.types.len(), ..Self::default() };
        let mut row = vec![atom::NIL; table.width];
        for (place, atom) in sample.places() {
            let mut take = |slot: usize, value| {
                row[slot] = value;
                true
            };
            if destructure(terms, &head.term, atom, &mut take) {
                table.cells.extend_from_slice(&row);
                table.examples.push((place, table.examples.len() + 1));
            }
        }
        table
    }

    /// This table of a head, taken through `body`, unless it grows too large or a call is unusable.
    pub fn through(&self, calls: &mut Calls, body: &Body) -> Option<Self> {
        let copy = || Self { cells: self.cells.clone(), examples: self.examples.clone(), ..*self };
        let Some((&start, others)) = body.literals.split_first() else { return Some(copy()) };
        let start = self.join(calls, start)?;
        others.iter().try_fold(start, |table, &literal| table.join(calls, literal))
    }

    pub fn rows(&self) -> usize {
        self.examples.last().map_or(0, |example| example.1)
    }

    /// The examples that have rows.
    pub fn cover(&self, sample: &Sample) -> Cover {
        let mut cover = sample.none();
        self.examples.iter().for_each(|&(place, _)| insert(&mut cover, place));
        cover
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Ground] {
        &self.cells[row * self.width..][..self.width]
    }

    fn step(&self, calls: &mut Calls, literal: Literal) -> Option<Step> {
        let template = &calls.language.body[literal.template()];
        if template.recursive || literal.vars() & self.unknown != 0 {
            return None;
        }
        let old = first(self.width);
        Some(Step {
            id: calls.id(literal.template(), literal.slots_of(old)),
            keys: literal.args().filter(|&var| has(old, var)).map(|var| var as u8).collect(),
            fresh: (literal.vars() & !old).count_ones() as usize,
            is_declared: !template.inferred,
        })
    }

    fn join(&self, calls: &mut Calls, literal: Literal) -> Option<Self> {
        let step = self.step(calls, literal);
        let fresh = literal.vars() & !first(self.width);
        let mut joined = Self {
            width: self.width + fresh.count_ones() as usize,
            cells: Vec::with_capacity(2 * self.cells.len()),
            examples: Vec::with_capacity(self.examples.len()),
            unknown: self.unknown | if step.is_none() { fresh } else { 0 },
        };
        let (mut start, mut rows) = (0, 0);
        for &(place, end) in &self.examples {
            for row in (start..end).map(|row| self.row(row)) {
                let Some(step) = &step else {
                    rows += 1;
                    joined.cells.extend_from_slice(row);
                    joined.cells.resize(rows * joined.width, atom::NIL);
                    continue;
                };
                let answers = step.answers(calls, row)?;
                rows += answers.count as usize;
                if rows > MOST_ROWS {
                    calls.work += rows as u64;
                    return None;
                }
                for index in 0..answers.count {
                    joined.cells.extend(row.iter().chain(calls.answer(answers, index, step.fresh)));
                }
            }
            if rows > joined.rows() {
                joined.examples.push((place, rows));
            }
            start = end;
        }
        calls.work += 20 + 2 * rows as u64;
        Some(joined)
    }

    /// What `literal` would do, unless it leaves no positive or cannot be called so.
    pub fn probe(&self, calls: &mut Calls, literal: Literal, sample: &Sample) -> Option<Effect> {
        calls.work += 20;
        let Some(step) = self.step(calls, literal) else {
            return Some(Effect { cover: self.cover(sample), rows: self.rows(), is_idle: false });
        };
        let (mut cover, first_negative) = (sample.none(), sample.first_negative());
        let mut always_holds = step.fresh == 0;
        let mut twins = if step.fresh == 1 { first(self.width) & !self.unknown } else { 0 };
        let (mut start, mut tried, mut found) = (0, 0, 0);
        for &(place, end) in &self.examples {
            if place >= first_negative && found == 0 {
                return None;
            }
            for row in (start..end).map(|row| self.row(row)) {
                let answers = step.answers(calls, row)?;
                (tried, found) = (tried + 1, found + answers.count as usize);
                if answers.count == 0 {
                    always_holds = false;
                    continue;
                }
                insert(&mut cover, place);
                if twins != 0 {
                    let value = calls.answer(answers, 0, 1)[0];
                    let equal = (0..).zip(row).filter(|&(_, &own)| own == value);
                    let equal = equal.fold(0, |set, (var, _)| set | 1 << var);
                    twins &= if answers.count == 1 { equal } else { 0 };
                } else if !always_holds {
                    break;
                }
            }
            start = end;
        }
        calls.work += self.examples.len() as u64;
        let is_idle = always_holds || twins != 0;
        (found > 0).then(|| Effect { cover, rows: self.rows() * found / tried, is_idle })
    }
}
