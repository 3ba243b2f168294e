//! Choosing the columns that the rule learner sees, in rounds.
//!
//! The first rules use only the summaries. Each later round adds what the relational search finds in a
//! sample, and opens each threshold and count of the best rules so far to be chosen afresh. The second
//! sample is rich in the rows that those rules get wrong. Only training labels steer any of this.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use inducta_base::seeded;
use inducta_database::{Condition, Measure};
use inducta_table::{Column, Values};
use itertools::Itertools;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{DatabaseTheory, Linked};
use crate::examples::{Examples, Fitted};
use crate::theory::Theory;
use crate::{Options, Result};

/// The rounds after the first, and how many of them may search.
const ROUNDS: (usize, usize) = (4, 2);

/// The conditions of the best rules that are merged in pairs: the first so many.
const MERGED: usize = 8;

/// The target rows that the relational search sees.
const SAMPLE: usize = 1000;

/// The most classes that it tries to describe: the commonest in the sample.
const SOUGHT: usize = 8;

/// The bits for each link and test of a measure beyond its first. A summary is one of a list fixed
/// beforehand, and pays only so that the simpler of two wins. The others were picked by the labels.
const BITS: (f64, f64) = (5.0, 10.0);

/// With more cells than this, later rounds drop the summaries that no rule has used.
const FEW_CELLS: usize = 2_000_000;

/// A measure, with its values on the training rows.
struct Candidate<'a> {
    measure: Measure,
    /// Its name is a number that no other candidate has.
    column: Cow<'a, Column>,
    bits: f64,
    /// Whether it stays even if the table is large.
    stays: bool,
}

struct Search<'a> {
    linked: &'a Linked,
    training: &'a [usize],
    options: &'a Options,
    candidates: Vec<Candidate<'a>>,
    /// The measures that have been offered, and the fingerprints of the candidates.
    offered: Vec<Measure>,
    seen: FxHashSet<u64>,
    /// How many candidates have been dropped.
    dropped: usize,
}

pub(super) fn fit(
    linked: &Linked,
    training: &[usize],
    options: &Options,
) -> Result<Fitted<DatabaseTheory>> {
    let quiet = Options { control: options.control.clone().silent(), ..options.clone() };
    let mut search = Search::new(linked, training, &quiet);
    options.control.report("rounds", 0, ROUNDS.0 + 1);
    let mut best = search.learn()?;
    for round in (0..ROUNDS.0).take_while(|_| !options.control.should_stop()) {
        options.control.report("rounds", round + 1, ROUNDS.0 + 1);
        let searches = round == 0 || round < ROUNDS.1 && training.len() > SAMPLE;
        let mut conditions = best.theory.conditions.values().cloned().collect_vec();
        // Rules that count two kinds of row may be after the rows that are of both.
        let pairs = conditions.iter().take(MERGED).array_combinations();
        conditions.extend(pairs.filter_map(|[a, b]| a.merged(b)).collect_vec());
        conditions.extend(if searches { search.mine(&best.theory, round)? } else { Vec::new() });
        search.thin();
        if search.offer(conditions.iter().flat_map(Measure::around)) {
            let next = search.learn()?;
            best = if cost(&next) < cost(&best) { next } else { best };
        }
    }
    options.control.report("rounds", ROUNDS.0 + 1, ROUNDS.0 + 1);
    Ok(best)
}

/// Many theories fit about alike, so naming one overstates what was chosen.
fn cost(fitted: &Fitted<DatabaseTheory>) -> f64 {
    fitted.bits.errors + fitted.bits.theory / 2.0
}

impl<'a> Search<'a> {
    /// A search that has the summaries, or as many as there was time for.
    fn new(linked: &'a Linked, training: &'a [usize], options: &'a Options) -> Self {
        let (candidates, offered, seen) = Default::default();
        let mut search = Self { linked, training, options, candidates, offered, seen, dropped: 0 };
        let unmeasured = |measure| (measure, OnceLock::new());
        let summaries = linked
            .summaries
            .get_or_init(|| linked.atlas.summaries().into_iter().map(unmeasured).collect());
        let measured = summaries.par_iter().enumerate().map(|(number, (measure, column))| {
            let measure_all = || search.measure(measure, number, &linked.rows);
            let column =
                (!options.control.should_stop()).then(|| column.get_or_init(measure_all))?;
            let is_whole = training.len() == linked.rows.len();
            Some(if is_whole { Cow::Borrowed(column) } else { Cow::Owned(column.take(training)) })
        });
        let measured: Vec<_> = measured.map(|column| column.map(with_fingerprint)).collect();
        for ((measure, _), column) in summaries.iter().zip(measured) {
            search.add(measure.clone(), column, BITS.0, measure.is_value());
        }
        search
    }

    fn measure(&self, measure: &Measure, number: usize, rows: &[usize]) -> Column {
        let atlas = &self.linked.atlas;
        let column = Column {
            name: number.to_string(),
            values: measure.values(&atlas.database, &atlas.table),
        };
        if rows.len() == column.values.rows() { column } else { column.take(rows) }
    }

    /// Makes a measure a candidate, unless one has its values or it cannot fit the limit.
    fn add(
        &mut self,
        measure: Measure,
        column: Option<(Cow<'a, Column>, u64)>,
        each: f64,
        stays: bool,
    ) {
        let size = measure.size();
        let fits = self.options.max_conditions.is_none_or(|most| size <= most.max(1));
        let bits = each * (measure.parts() - 1) as f64;
        self.offered.push(measure.clone());
        if let Some((column, _)) = column.filter(|&(_, print)| fits && self.seen.insert(print)) {
            self.candidates.push(Candidate { measure, column, bits, stays });
        }
    }

    /// Adds measures that the labels have suggested. True if any is new.
    fn offer(&mut self, measures: impl Iterator<Item = Measure>) -> bool {
        let mut new: Vec<Measure> = Vec::new();
        for measure in measures.sorted_by_cached_key(Measure::parts) {
            new.extend(
                (!self.offered.contains(&measure) && !new.contains(&measure)).then_some(measure),
            );
        }
        let rows = self.training.iter().map(|&example| self.linked.rows[example]).collect_vec();
        let measured = new.par_iter().enumerate().map(|(place, measure)| {
            let column = || Cow::Owned(self.measure(measure, self.offered.len() + place, &rows));
            (!self.options.control.should_stop()).then(column).map(with_fingerprint)
        });
        let (measured, before): (Vec<_>, _) = (measured.collect(), self.candidates.len());
        new.into_iter()
            .zip(measured)
            .for_each(|(measure, column)| self.add(measure, column, BITS.1, true));
        self.candidates.len() > before
    }

    fn thin(&mut self) {
        if self.candidates.len() * self.training.len() > FEW_CELLS {
            self.dropped += self.candidates.extract_if(.., |candidate| !candidate.stays).count();
        }
    }

    /// Rules over the candidates. A test of one may stand for several conditions, so a limit on them is
    /// lowered until it holds for what is printed.
    fn learn(&mut self) -> Result<Fitted<DatabaseTheory>> {
        let mut options = self.options.clone();
        loop {
            let (fitted, tests) = self.learn_within(&options)?;
            let size = fitted.theory.size().conditions;
            match self.options.max_conditions.filter(|&most| size > most) {
                Some(most) => {
                    options.max_conditions = Some((tests * most).div_ceil(size).min(tests - 1))
                }
                None => return Ok(fitted),
            }
        }
    }

    /// The theory, and the conditions that the rule learner took it to have.
    fn learn_within(&mut self, options: &Options) -> Result<(Fitted<DatabaseTheory>, usize)> {
        // Those that were dropped were among the choices too.
        let rivals = (1.0 + self.dropped as f64 / self.candidates.len() as f64).log2();
        let columns: (Vec<_>, _) =
            self.candidates.iter().map(|it| (&*it.column, it.bits + rivals)).unzip();
        let fitted =
            self.linked.labels.fit_derived(self.training, (&columns.0, columns.1), options)?;
        let tests = fitted.theory.size().conditions;
        let restate = |name: &str, test: &_| {
            let used = self.candidates.iter_mut().find(|candidate| candidate.column.name == name);
            let used = used.expect("a rule tests a candidate");
            used.stays = true;
            used.measure.conditions(test)
        };
        let linked = self.linked;
        Ok((fitted.map(|rules| DatabaseTheory::new(linked, rules, restate)), tests))
    }

    /// What the relational search finds in a sample with as many rows of each class or, after the
    /// first round, of each cell of the confusion matrix.
    fn mine(&self, theory: &DatabaseTheory, round: usize) -> Result<Vec<Condition>> {
        let (linked, labels) = (self.linked, &self.linked.outline().labels);
        let decisions = linked.decide(theory, self.training, self.options)?;
        let judged = self.training.iter().copied().zip(decisions);
        let judged = judged.map(|(example, decision)| (example, decision.class)).collect_vec();
        if round > 0 && judged.iter().all(|&(example, class)| labels[example] == class) {
            return Ok(Vec::new());
        }
        let keyed =
            judged.into_iter().map(|(it, class)| ((labels[it], (round > 0).then_some(class)), it));
        let cells =
            keyed.into_group_map().into_iter().sorted_by_key(|(key, rows)| (rows.len(), *key));
        let (mut sample, count) = (Vec::new(), cells.len());
        let rng = &mut seeded(self.options.seed, u64::MAX - 1 - round as u64);
        for (done, (_, mut examples)) in cells.enumerate() {
            examples.shuffle(rng);
            examples.truncate((SAMPLE - sample.len()) / (count - done));
            sample.extend(examples);
        }
        sample.sort_by_key(|&example| (labels[example], example));
        let classes = sample.iter().map(|&example| labels[example]).collect_vec();
        let sizes = classes.iter().copied().dedup_with_count().sorted_by_key(|it| Reverse(it.0));
        let sought = sizes.map(|(_, class)| class).take(SOUGHT).collect_vec();
        let rows = sample.iter().map(|&example| linked.rows[example]).collect_vec();
        Ok(linked.atlas.mine(&rows, &classes, &sought, self.options.seed, &self.options.control))
    }
}

/// A column, with a hash of its values.
fn with_fingerprint(column: Cow<'_, Column>) -> (Cow<'_, Column>, u64) {
    let mut hasher = DefaultHasher::new();
    match &column.values {
        Values::Categories(categories) => categories.codes.hash(&mut hasher),
        Values::Numbers(values) | Values::Dates(values) => {
            values.iter().map(|value| value.to_bits()).collect_vec().hash(&mut hasher);
        }
    }
    (column, hasher.finish())
}
