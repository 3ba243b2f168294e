//! Base clauses and recursive clauses, listed by size.
//!
//! A body grows from the head's inputs, as Prolog would run it. A recursive clause must hold of some
//! positive example, whatever its recursive calls return. Nothing of the kind can be asked of a base
//! clause, which may apply only at the end of a recursion.

use std::cmp::Reverse;

use inducta_base::Control;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::body::{Body, Literal};
use crate::calls::Calls;
use crate::language::{Language, Vars};
use crate::sample::{Cover, Sample};
use crate::table::Table;

/// The most clauses of one size, finished or not.
const MOST_CLAUSES: usize = 300_000;
const MOST_RECURSIVE_CALLS: usize = 2;

pub(super) struct Listed {
    pub body: Body,
    /// For a recursive clause, the examples that it may cover.
    pub reach: Cover,
}

pub(super) struct Lister<'a> {
    sample: &'a Sample,
    control: &'a Control,
    recursive: bool,
    /// The table of each head.
    roots: Vec<Table>,
    /// Bodies that may be extended, all of one size.
    stems: Vec<Listed>,
    /// The size that [`Lister::next_size`] will list.
    size: usize,
    /// Whether a clause was dropped for want of room or work.
    pub is_partial: bool,
}

impl<'a> Lister<'a> {
    pub fn new(calls: &Calls, sample: &'a Sample, control: &'a Control, recursive: bool) -> Self {
        let heads = 0..calls.language.heads.len();
        let roots = heads.clone().map(|head| Table::of_head(calls, head, sample)).collect();
        let stem = |head| Listed { body: Body::empty(calls.language, head), reach: sample.all() };
        let stems = heads.map(stem).collect();
        Self { sample, control, recursive, roots, stems, size: 1, is_partial: false }
    }

    /// The finished clauses of size 1, then of size 2, and so on. Gives up when work reaches `end`.
    pub fn next_size(&mut self, calls: &mut Calls, end: u64) -> Vec<Listed> {
        let (language, size) = (calls.language, self.size);
        self.size += 1;
        if size == 1 {
            let facts = self.stems.iter().filter(|own| language.required(own.body.head) == 0);
            let copy = |own: &Listed| Listed { body: own.body.clone(), reach: own.reach.clone() };
            return facts.filter(|_| !self.recursive).map(copy).collect();
        }
        if size > language.max_body + 1 {
            return Vec::new();
        }
        if size > 2 {
            self.stems = self.extend(calls, false, end);
            if self.recursive {
                self.stems.sort_by_cached_key(|own| Reverse(self.sample.count(&own.reach)[0]));
            }
        }
        self.extend(calls, true, end)
    }

    /// The share of the sample's negatives that a base clause covers by itself.
    pub fn admits(&self, calls: &mut Calls, base: &Body) -> f32 {
        let table = self.roots[base.head].through(calls, base);
        let admitted = table.map_or(0, |table| self.sample.count(&table.cover(self.sample))[1]);
        admitted as f32 / self.sample.negatives.len().max(1) as f32
    }

    fn extend(&mut self, calls: &mut Calls, finish: bool, end: u64) -> Vec<Listed> {
        let language = calls.language;
        let is_directed = language.is_directed();
        let (mut found, mut seen, mut literals) = (Vec::new(), FxHashSet::default(), Vec::new());
        for Listed { body: stem, .. } in &self.stems {
            if found.len() >= MOST_CLAUSES || calls.work >= end || self.control.should_stop() {
                self.is_partial = true;
                break;
            }
            let mentioned = Body::mentions(stem.literals.iter().copied()).0;
            let bound = mentioned | language.heads[stem.head].inputs;
            stem.candidates(language, bound, &mut literals);
            calls.work += 8 * literals.len() as u64;
            literals.retain(|&literal| {
                (is_directed || literal.vars() & bound != 0)
                    && self.may_follow(language, stem, literal, finish)
                    && seen.insert(stem.fingerprint(language, literal))
            });
            calls.work += 60 * literals.len() as u64;
            if !self.recursive {
                let listed =
                    |&own| Listed { body: stem.with(language, own), reach: Cover::default() };
                found.extend(literals.iter().map(listed));
            } else if !literals.is_empty()
                && let Some(table) = self.roots[stem.head].through(calls, stem)
            {
                let lacking = language.required(stem.head) & !mentioned;
                for &literal in &literals {
                    let effect = table.probe(calls, literal, self.sample);
                    let effect = effect.filter(|own| !own.is_idle || literal.vars() & lacking != 0);
                    let body = || stem.with(language, literal);
                    found.extend(effect.map(|own| Listed { body: body(), reach: own.cover }));
                }
            }
        }
        if finish {
            found.retain(|own| own.body.has_single_types(language));
            if self.sample.negatives.is_empty() {
                found.retain(|own| !guesses(calls, &own.body));
            }
            found.iter_mut().for_each(|own| put_guards_first(language, &mut own.body));
        }
        found
    }

    fn may_follow(&self, language: &Language, stem: &Body, last: Literal, finish: bool) -> bool {
        let literals = || stem.literals.iter().copied().chain([last]);
        let template = |literal: &Literal| &language.body[literal.template()];
        let calls = literals().filter(|own| template(own).recursive).count();
        if template(&last).recursive {
            let head = &language.heads[stem.head];
            let mut inputs = last.args().enumerate().filter(|own| head.inputs >> own.0 & 1 == 1);
            let repeats_head =
                template(&last).args == head.args && inputs.all(|own| own.0 == own.1);
            if !self.recursive || calls > MOST_RECURSIVE_CALLS || repeats_head {
                return false;
            }
        }
        if !finish {
            return true;
        }
        let (mentioned, once) = Body::mentions(literals());
        let unused = once & !stem.head_vars(language);
        let is_wasted = |literal: Literal| {
            let outputs = literal.vars_in(!template(&literal).inputs);
            outputs != 0 && outputs & !unused == 0
        };
        (calls > 0) == self.recursive
            && language.required(stem.head) & !mentioned == 0
            && !literals().any(is_wasted)
    }
}

/// Whether the clause picks an output from many, with no regard to its inputs. With no negatives
/// nothing would expose that. A constant, as in `zero(Length)`, is no guess.
fn guesses(calls: &mut Calls, body: &Body) -> bool {
    let (language, unlinked) = (calls.language, body.unlinked(calls.language));
    let (mentioned, _) = Body::mentions(unlinked.literals.iter().copied());
    let sources = unlinked.literals.iter().map(|own| own.template());
    let mut sources = sources.filter(|&own| language.body[own].inputs == 0);
    mentioned & body.head_vars(language) != 0
        && sources.any(|template| {
            let id = calls.id(template, 0);
            calls.answers(id, &[], &[]).count != 1
        })
}

/// Moves the literals that need no recursive call's results before the calls, where they can stop
/// the recursion.
fn put_guards_first(language: &Language, body: &mut Body) {
    let (mut bound, mut late): (Vars, Vars) = (language.heads[body.head].inputs, 0);
    let is_late = |literal: &Literal| {
        let is_late = language.body[literal.template()].recursive || literal.vars() & late != 0;
        late |= if is_late { literal.vars() & !bound } else { 0 };
        bound |= literal.vars();
        is_late
    };
    let marks = body.literals.iter().map(is_late).collect_vec();
    let marked = marks.into_iter().zip(std::mem::take(&mut body.literals));
    body.literals = marked.sorted_by_key(|own| own.0).map(|own| own.1).collect();
}
