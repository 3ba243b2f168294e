//! Numeric thresholds, chosen from all the examples and not from the seed's own value.
//!
//! Users write their comparisons as rules, under any name. Such a mode is recognised by how it
//! behaves on a few values. An instance then passes a threshold exactly when its most extreme value
//! does, so one sorted sweep scores every threshold. The engine confirms the one that is chosen.

use inducta_prolog::{Ground, Terms, Value};
use inducta_task::{Role, TOLERANCE};
use itertools::Itertools;

use crate::background::Background;
use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::instances::Ordered;
use crate::language::{Arg, Language, Lit};
use crate::shared::Worker;
use crate::subset::Subset;
use crate::table::{LOCAL, Table};

/// The distinct values on which a mode is tried.
const PROBES: usize = 6;

/// What a mode of an input and a constant does with numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// 1 if the input must be the greater, and -1 if the constant must.
    sign: f64,
    strict: bool,
}

/// A number, signed so that greater ones pass more thresholds.
#[derive(Clone, Copy)]
pub struct Level {
    pub height: f64,
    pub value: Ground,
}

impl Comparison {
    /// The comparison that `mode` makes on the values of `var`, if it makes one.
    pub fn of(
        language: &Language,
        background: &mut Background,
        mode: usize,
        table: &Table,
        var: u32,
    ) -> Option<Self> {
        let mut values = Ordered::default();
        // Every comparison fails on NaN, so it tells none from another.
        let telling = |&value: &Ground| !language.terms.number(value).is_some_and(f64::is_nan);
        for value in (0..table.len()).filter_map(|row| table.value(row, var)).filter(telling) {
            if values.insert(value) && values.len() == PROBES {
                break;
            }
        }
        let number = |value: Ground| language.terms.number(value);
        let constants: Vec<Ground> =
            values.iter().copied().filter(|&v| number(v).is_some()).collect();
        if constants.len() < 2 {
            return None;
        }
        let input_first = language.shapes[mode].slots[0].0 == Role::Input;
        let trials = values.iter().cartesian_product(&constants).map(|(&input, &constant)| {
            let call = if input_first { [input, constant] } else { [constant, input] };
            (number(input).zip(number(constant)), background.holds(language, mode, &call.map(Some)))
        });
        let trials: Vec<_> = trials.collect();
        let kinds = [1.0, -1.0].into_iter().cartesian_product([false, true]);
        kinds.map(|(sign, strict)| Self { sign, strict }).find(|kind| {
            let predicts = |(x, y): (f64, f64)| kind.passes(kind.sign * x, kind.sign * y);
            trials.iter().all(|&(pair, held)| pair.is_some_and(predicts) == held)
        })
    }

    #[inline]
    pub fn passes(self, height: f64, threshold: f64) -> bool {
        height > threshold || (!self.strict && height == threshold)
    }

    /// The instance and the level of each row in which `var` is a number.
    pub fn levels(self, terms: &Terms, table: &Table, var: u32) -> Vec<(usize, Level)> {
        let level = |row: usize| {
            let value = table.value(row, var)?;
            let height = self.sign * terms.number(value).filter(|number| !number.is_nan())? + 0.0;
            Some((table.instances[row] as usize, Level { height, value }))
        };
        (0..table.len()).filter_map(level).collect()
    }

    /// A round threshold that `inside` passes and `outside` fails, as far from both as may be.
    fn between(self, terms: &Terms, inside: Level, outside: Level) -> Ground {
        let (middle, gap) =
            (inside.height.midpoint(outside.height), inside.height - outside.height);
        let whole =
            [inside, outside].iter().all(|level| matches!(terms.value(level.value), Value::Int(_)));
        let mut rounded = (-15..=if whole { 0 } else { 15 }).map(|digits: i32| {
            let scale = 10_f64.powi(digits.abs());
            if digits < 0 {
                (middle / scale).round() * scale
            } else {
                (middle * scale).round() / scale
            }
        });
        let central = |&height: &f64| {
            (height - middle).abs() <= gap / 4.0
                && self.passes(inside.height, height)
                && !self.passes(outside.height, height)
        };
        match rounded.find(central).map(|height| self.sign * height + 0.0) {
            Some(number) if whole => terms.int(number as i64),
            Some(number) => terms.float(number),
            None if self.strict => outside.value,
            None => inside.value,
        }
    }
}

/// The highest level of each instance, from the highest down.
pub fn peaks(levels: &[(usize, Level)]) -> Vec<(usize, Level)> {
    let highest = |rows: &[(usize, Level)]| {
        rows.iter().copied().max_by(|a, b| a.1.height.total_cmp(&b.1.height))
    };
    let peaks = levels.chunk_by(|a, b| a.0 == b.0).filter_map(highest);
    peaks.sorted_by(|a, b| b.1.height.total_cmp(&a.1.height)).collect()
}

/// Moves each threshold of a clause to where `merit` of the two classes' weights is greatest.
pub fn tune(
    fold: &Fold,
    worker: &mut Worker,
    mut best: Candidate,
    classes: [&Subset; 2],
    merit: impl Fn(f64, f64) -> f64,
) -> Candidate {
    let value = |candidate: &Candidate| {
        merit(classes[0].weigh(&candidate.cover), classes[1].weigh(&candidate.cover))
    };
    for place in 0..best.clause.body.len() {
        if let Some(lit) = best_threshold(fold, worker, &best.clause, place, classes, &merit) {
            let mut clause = best.clause.clone();
            clause.body[place] = lit;
            let tuned = fold.candidate(worker, clause);
            if value(&tuned) + TOLERANCE >= value(&best) && fold.allows(worker, &tuned) {
                best = tuned;
            }
        }
    }
    best
}

fn best_threshold(
    fold: &Fold,
    worker: &mut Worker,
    clause: &Hypothesis,
    place: usize,
    classes: [&Subset; 2],
    merit: impl Fn(f64, f64) -> f64,
) -> Option<Lit> {
    let (language, lit) = (&fold.shared.language, &clause.body[place]);
    if !language.shapes[lit.mode].may_compare() {
        return None;
    }
    let others = |&other: &usize| other != place;
    let among =
        fold.cover(worker, &clause.select((0..clause.body.len()).filter(others)), &fold.all);
    let mut own = Ordered::default();
    let mut rename = |var| match clause.head.args.iter().position(|&arg| arg == Arg::Var(var)) {
        Some(slot) => slot as u32,
        None => LOCAL + own.insert_full(var).0 as u32,
    };
    let part = clause.components().into_iter().find(|part| part.contains(&place))?;
    let lits = part.into_iter().filter(others).map(|other| clause.body[other].renamed(&mut rename));
    let lits: Vec<Lit> = lits.collect();
    let var = rename(lit.vars().next()?);
    let columns = &fold.shared.instances.frames[clause.head.mode].columns;
    let table = Table::new(language, &mut worker.background, columns, &lits, among.ones())?;
    let comparison = Comparison::of(language, &mut worker.background, lit.mode, &table, var)?;

    let peaks = peaks(&comparison.levels(language.terms, &table, var));
    let (mut sums, mut best) = ([0.0; 4], None::<(f64, Level, Level)>);
    let subsets = [classes[0], classes[1], &fold.positives, &fold.counterexamples];
    for (&(instance, inside), &(_, outside)) in peaks.iter().tuple_windows() {
        for (sum, subset) in sums.iter_mut().zip(subsets) {
            *sum += if subset.members.contains(instance) { fold.weights[instance] } else { 0.0 };
        }
        if inside.height > outside.height && fold.tolerates(sums[2], sums[3]) {
            let value = merit(sums[0], sums[1]);
            if best.is_none_or(|best| value > best.0) {
                best = Some((value, inside, outside));
            }
        }
    }
    let (_, inside, outside) = best?;
    let constant = Arg::Const(comparison.between(language.terms, inside, outside));
    let args = lit.args.iter().map(|&arg| if arg.var().is_some() { arg } else { constant });
    Some(Lit { mode: lit.mode, args: args.collect() })
}
