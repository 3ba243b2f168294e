//! From parts to clauses: a beam search over intersections of bit sets, shortest bodies first.
//!
//! Each search has a focus, the examples that the rest of a program leaves open, and adds to the
//! pool the clauses of each length that serve it best, with and without covering negatives.

use inducta_base::bits::{Word, vectorised};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::parts::Part;
use super::promise;
use super::select::{Pool, Prices};
use crate::body::Body;
use crate::calls::Calls;
use crate::language::{Language, Vars};
use crate::sample::{Cover, Sample, combine, count_both};

/// The conjunctions of each length that are extended, for each measure of promise.
const BEAM: usize = 12;
/// The parts of each length that extend them, for each measure.
const JOINERS: usize = 100;
/// The clauses of each length that enter the pool, for each way of pricing errors.
const POOLED: usize = 4;

struct Conjunction {
    parts: SmallVec<[usize; 4]>,
    cover: Cover,
    /// The part of `cover` that is in focus.
    focused: Cover,
    negatives: usize,
    gives: Vars,
    locals: usize,
}

/// A conjunction with one more part.
#[derive(Clone, Copy)]
struct Trial {
    stem: usize,
    part: usize,
    counts: [usize; 2],
    is_complete: bool,
}

pub(super) struct Conjoiner<'a> {
    pub language: &'a Language<'a>,
    pub sample: &'a Sample,
    pub parts: &'a [Part],
    pub prices: Prices,
    pub max_length: usize,
}

impl Conjoiner<'_> {
    pub fn search(&self, calls: &mut Calls, focus: &[Word], pool: &mut Pool) {
        let totals = self.sample.count(focus);
        if totals[0] == 0 {
            return;
        }
        let promise = |trial: &Trial| {
            let [p, n] =
                [0, 1].map(|class| trial.counts[class] as f32 / totals[class].max(1) as f32);
            promise(p, n)
        };
        let (parts, cover, focused) = (SmallVec::new(), self.sample.all(), focus.into());
        let root =
            Conjunction { parts, cover, focused, negatives: usize::MAX, gives: 0, locals: 0 };
        let (mut stems, mut stem_lengths) = (vec![root], vec![0]);
        let mut by_length = vec![Vec::new(); self.max_length + 1];
        for (number, part) in self.parts.iter().enumerate() {
            if let Some(own) = by_length.get_mut(part.body.literals.len()) {
                own.push(number);
            }
        }
        let (mut trials, mut seen) = (Vec::new(), FxHashSet::default());
        for length in 1..=self.max_length {
            trials.clear();
            self.try_all(calls, &stems, 0, &by_length[length], &mut trials);
            let joiners = [0, 1].map(|by| best(&trials, JOINERS, |own| Some(promise(own)[by])));
            by_length[length] = joiners.iter().flatten().map(|own| own.part).unique().collect();
            for (stem, own) in stem_lengths.iter().enumerate().skip(1) {
                self.try_all(calls, &stems, stem, &by_length[length - own], &mut trials);
            }
            calls.work += 4 * trials.len() as u64 + 4000;
            self.fill_pool(&stems, &trials, pool);
            for by in [0, 1] {
                let is_open = |trial: &Trial| trial.counts[1] > 0 || !trial.is_complete;
                let open = best(&trials, 4 * BEAM, |own| is_open(own).then(|| promise(own)[by]));
                let joined = open.iter().map(|trial| self.join(&stems, trial));
                let new = joined.filter(|own| seen.insert((own.cover.clone(), own.gives)));
                let new = new.take(BEAM).collect_vec();
                stem_lengths.extend(new.iter().map(|_| length));
                stems.extend(new);
            }
        }
    }

    fn try_all(
        &self,
        calls: &mut Calls,
        stems: &[Conjunction],
        stem: usize,
        parts: &[usize],
        trials: &mut Vec<Trial>,
    ) {
        let (own, split, required) = (&stems[stem], self.sample.split(), self.language.required(0));
        let used = self.language.heads[0].types.len() + own.locals;
        calls.work += (parts.len() * (2 + own.cover.len() / 4)) as u64;
        vectorised(
            #[inline(always)]
            || {
                for &number in parts {
                    let part = &self.parts[number];
                    if used + part.locals > self.language.max_vars {
                        continue;
                    }
                    let counts = count_both(&own.focused, &part.cover, split);
                    let helps =
                        counts[1] < own.negatives || part.gives & required & !own.gives != 0;
                    if counts[0] > 0 && helps {
                        let is_complete = required & !(own.gives | part.gives) == 0;
                        trials.push(Trial { stem, part: number, counts, is_complete });
                    }
                }
            },
        );
    }

    fn join(&self, stems: &[Conjunction], trial: &Trial) -> Conjunction {
        let (stem, part) = (&stems[trial.stem], &self.parts[trial.part]);
        Conjunction {
            parts: stem.parts.iter().copied().chain([trial.part]).collect(),
            cover: combine(&stem.cover, &part.cover, |a, b| a & b),
            focused: combine(&stem.focused, &part.cover, |a, b| a & b),
            negatives: trial.counts[1],
            gives: stem.gives | part.gives,
            locals: stem.locals + part.locals,
        }
    }

    fn fill_pool(&self, stems: &[Conjunction], trials: &[Trial], pool: &mut Pool) {
        let clean =
            |own: &Trial| (own.is_complete && own.counts[1] == 0).then_some(own.counts[0] as f32);
        let noisy = |own: &Trial| {
            Some(self.prices.gain(own.counts) as f32).filter(|&gain| own.is_complete && gain > 0.0)
        };
        for chosen in [best(trials, 4 * POOLED, clean), best(trials, 4 * POOLED, noisy)] {
            let joined = chosen.iter().map(|trial| self.join(stems, trial));
            let clauses = joined.filter_map(|own| Some((self.body(&own.parts)?, own.cover)));
            for (body, cover) in clauses.unique_by(|own| own.1.clone()).take(POOLED) {
                pool.add(self.language, self.sample, body, cover);
            }
        }
    }

    /// The parts as one body, in an order that binds every input in time, if there is one.
    fn body(&self, parts: &[usize]) -> Option<Body> {
        let language = self.language;
        let mut body = Body::empty(language, 0);
        let parts = parts.iter().map(|&part| &self.parts[part].body);
        parts.sorted_by_key(|part| part.size()).for_each(|part| body.append(language, part));
        let (mut waiting, mut bound) =
            (std::mem::take(&mut body.literals), language.heads[0].inputs);
        while !waiting.is_empty() {
            let ready = waiting
                .iter()
                .position(|own| own.vars_in(language.body[own.template()].inputs) & !bound == 0)?;
            bound |= waiting[ready].vars();
            body.literals.push(waiting.remove(ready));
        }
        body.has_single_types(language).then_some(body)
    }
}

/// The `count` trials with the highest scores, best first, and earliest first among equals.
fn best(trials: &[Trial], count: usize, score: impl Fn(&Trial) -> Option<f32>) -> Vec<Trial> {
    let scored = trials.iter().enumerate().filter_map(|(index, own)| Some((score(own)?, index)));
    let best = scored.k_smallest_relaxed_by(count, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    best.map(|(_, index)| trials[index]).collect()
}
