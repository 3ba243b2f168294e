//! The parts of which bodies are made: groups of literals that are linked by local variables.
//!
//! Parts that share only the head's variables hold or fail independently, so a body covers the
//! intersection of what its parts cover. Only parts are ever run against the background, and there
//! are far fewer of them than clauses. They grow a literal at a time, the most promising first.

use inducta_base::Control;
use inducta_base::bits::{self, Word};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::promise;
use crate::body::{Body, Literal};
use crate::calls::Calls;
use crate::language::{Language, Vars, first};
use crate::sample::{Cover, Sample};
use crate::table::{Effect, MOST_ROWS, Table};

/// No more parts than this wait to be refined, at each length.
const MOST_WAITING: usize = 100_000;

/// The shortest part known to cover some examples.
pub(super) struct Part {
    pub body: Body,
    pub cover: Cover,
    /// The variables of the head that it accounts for.
    pub gives: Vars,
    pub locals: usize,
    singletons: usize,
}

struct Waiting {
    body: Body,
    positives: Cover,
    negatives: usize,
    rows: usize,
}

/// Some positives, and what it would be worth to cover them all with another clause.
pub(super) struct Prize {
    pub positives: Cover,
    pub worth: f32,
}

pub(super) struct Parts<'s> {
    sample: &'s Sample,
    root: Table,
    pub found: Vec<Part>,
    numbers: FxHashMap<(Cover, Vars, usize), usize>,
    seen: FxHashSet<u64>,
    /// By number of literals.
    waiting: Vec<Vec<Waiting>>,
    /// Whether a part was dropped for want of room.
    is_partial: bool,
}

impl<'s> Parts<'s> {
    pub fn new(calls: &Calls, sample: &'s Sample) -> Self {
        let root = Table::of_head(calls, 0, sample);
        let (body, positives) = (Body::empty(calls.language, 0), sample.all());
        let start = Waiting { body, positives, negatives: sample.negatives.len(), rows: 0 };
        let (found, numbers, seen) = Default::default();
        Self { sample, root, found, numbers, seen, waiting: vec![vec![start]], is_partial: false }
    }

    /// Whether no part of up to `length` literals is still to be found.
    pub fn are_exhausted(&self, length: usize) -> bool {
        !self.is_partial && self.waiting.iter().take(length).all(Vec::is_empty)
    }

    /// Spends about `quota` on finding parts of each length up to `length`.
    pub fn grow(
        &mut self,
        calls: &mut Calls,
        prizes: &[Prize],
        length: usize,
        quota: u64,
        control: &Control,
    ) {
        let mut literals = Vec::new();
        for level in 0..length {
            let Some(waiting) = self.waiting.get_mut(level).map(std::mem::take) else { break };
            let (order, end) = (self.order(calls, &waiting, prizes), calls.work + quota);
            let mut waiting = waiting.into_iter().map(Some).collect_vec();
            for index in order {
                if calls.work > end || control.should_stop() {
                    break;
                }
                if let Some(parent) = waiting[index].take() {
                    self.refine(calls, &parent.body, &mut literals);
                }
            }
            self.waiting[level] = waiting.into_iter().flatten().collect();
        }
    }

    /// The most promising first, by each measure in turn.
    fn order(&self, calls: &mut Calls, waiting: &[Waiting], prizes: &[Prize]) -> Vec<usize> {
        let total: f32 = prizes.iter().map(|prize| prize.worth).sum();
        let split = self.sample.split();
        let rate = |prize: &Prize| prize.worth / total / bits::count(&prize.positives) as f32;
        let rates = prizes.iter().map(rate).collect_vec();
        let score = |own: &Waiting| {
            let won = |(prize, rate): (&Prize, &f32)| {
                rate * bits::count_and(&prize.positives[..split], &own.positives[..split]) as f32
            };
            let bulk = (2.0 + own.rows as f32 / self.sample.len() as f32).powf(-0.08);
            let negatives = own.negatives as f32 / self.sample.negatives.len().max(1) as f32;
            promise(prizes.iter().zip(&rates).map(won).sum(), negatives).map(|own| own * bulk)
        };
        let scores = waiting.iter().map(score).collect_vec();
        calls.work += (waiting.len() * (30 + prizes.len())) as u64;
        let by = |measure: usize| {
            (0..waiting.len()).sorted_by(|&a, &b| scores[b][measure].total_cmp(&scores[a][measure]))
        };
        by(0).interleave(by(1)).collect()
    }

    fn refine(&mut self, calls: &mut Calls, parent: &Body, literals: &mut Vec<Literal>) {
        let language = calls.language;
        let Some(table) = self.root.through(calls, parent) else { return };
        let (shared, is_directed) = (parent.head_vars(language), language.is_directed());
        let groups = groups(parent, shared);
        parent.candidates(language, !0, literals);
        calls.work += 4 * literals.len() as u64;
        for &literal in literals.iter() {
            let (vars, template) = (literal.vars(), &language.body[literal.template()]);
            let apart = groups.iter().filter(|&&group| group & vars == 0).count();
            // A second group may start, if the next literals then join the two.
            let is_linked = match groups.len() {
                0 => true,
                1 => vars & !shared != 0,
                _ => apart == 0 || is_directed && apart == 1,
            };
            let is_anchored = vars & first(parent.types.len()) != 0 || is_directed;
            if template.recursive || !is_linked || !is_anchored {
                continue;
            }
            calls.work += 20;
            if !self.seen.insert(parent.fingerprint(language, literal)) {
                continue;
            }
            let Some(effect) = table.probe(calls, literal, self.sample) else { continue };
            let known = Body::mentions(parent.literals.iter().copied()).0;
            let binds_head = vars & shared & (!known | !language.heads[0].inputs) != 0;
            if !effect.is_idle || binds_head {
                calls.work += 60;
                self.add(language, parent.with(language, literal), effect, apart == 0);
            }
        }
    }

    fn add(&mut self, language: &Language, body: Body, effect: Effect, is_whole: bool) {
        let Effect { cover, rows, .. } = effect;
        let locals = body.types.len() - language.heads[0].types.len();
        let (gives, [_, negatives]) = (self.gives(language, &body), self.sample.count(&cover));
        let is_finished = negatives == 0 && language.required(0) & !gives == 0;
        if locals > 0 && !is_finished && rows <= MOST_ROWS {
            let length = body.literals.len();
            self.waiting.resize_with(self.waiting.len().max(length + 1), Vec::new);
            if self.waiting[length].len() < MOST_WAITING {
                let positives: &[Word] = &cover[..self.sample.split()];
                let (body, positives) = (body.clone(), positives.into());
                self.waiting[length].push(Waiting { body, positives, negatives, rows });
            } else {
                self.is_partial = true;
            }
        }
        if is_whole {
            let next = self.found.len();
            let number = *self.numbers.entry((cover.clone(), gives, locals)).or_insert(next);
            let part = Part { singletons: body.singletons(language), body, cover, gives, locals };
            let rank = |part: &Part| (part.body.size(), part.singletons);
            match self.found.get_mut(number) {
                Some(old) if rank(&part) < rank(old) => *old = part,
                Some(_) => {}
                None => self.found.push(part),
            }
        }
    }

    /// The head's inputs that `body` mentions, and the outputs that it binds. With no negatives to
    /// expose a guess, an output must also be linked to an input.
    fn gives(&self, language: &Language, body: &Body) -> Vars {
        let inputs = language.heads[0].inputs;
        let mentioned = Body::mentions(body.literals.iter().copied()).0 & inputs;
        let outputs = |own: &Literal| own.vars_in(!language.body[own.template()].inputs);
        let bound = body.literals.iter().fold(0, |set, literal| set | outputs(literal));
        let is_guess = self.sample.negatives.is_empty() && inputs != 0 && mentioned == 0;
        mentioned | if is_guess { 0 } else { bound & body.head_vars(language) }
    }
}

/// The sets of locals that the literals link.
fn groups(body: &Body, shared: Vars) -> SmallVec<[Vars; 2]> {
    let mut groups = SmallVec::<[Vars; 2]>::new();
    for locals in body.literals.iter().map(|literal| literal.vars() & !shared) {
        let linked = groups.iter().filter(|&&group| group & locals != 0);
        let merged = linked.fold(locals, |merged, group| merged | group);
        groups.retain(|group| *group & locals == 0);
        groups.push(merged);
    }
    groups
}
