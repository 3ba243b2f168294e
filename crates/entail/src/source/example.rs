//! A ground clause as a small store of facts.
//!
//! Compiling is on the clock, and most tests fail at once, so only the sorting of literals by
//! predicate is done up front. A column is indexed when a goal first has a value for it. The index
//! is a counting sort by hash with no keys kept: matching weeds out the rows that collide.

use std::cell::OnceCell;

use inducta_prolog::{Functor, Ground, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Answers, Ending, Rows, Source};
use crate::catalogue::number;
use crate::clause::Literal;
use crate::goal::{Call, Step, agree, match_terms, unbound};
use crate::plan::Schema;

/// Looking for a better key costs more than trying this many rows.
const FEW_ROWS: usize = 2;

/// The predicates that the hypotheses use.
#[derive(Default)]
pub struct Predicates(FxHashMap<Functor, u32>);

impl Schema for Predicates {
    const CLOSED: bool = true;

    fn relation(&mut self, predicate: Functor) -> Option<u32> {
        Some(number(&mut self.0, predicate))
    }
}

struct Index {
    shift: u32,
    /// First a position in this array for each bucket and one more, then the buckets' row numbers.
    entries: Box<[u32]>,
}

impl Index {
    #[inline(never)]
    fn new(relation: &Relation, column: usize) -> Self {
        let buckets = (3 * relation.count).next_power_of_two();
        let shift = u64::BITS - buckets.ilog2();
        let bucket_of = |row: usize| bucket(relation.cells[row * relation.width + column], shift);
        let mut entries = vec![0; buckets + 1 + relation.count].into_boxed_slice();
        (0..relation.count).for_each(|row| entries[bucket_of(row)] += 1);
        let mut total = buckets as u32 + 1;
        for end in &mut entries[..=buckets] {
            total += *end;
            *end = total;
        }
        for row in (0..relation.count).rev() {
            let bucket = bucket_of(row);
            entries[bucket] -= 1;
            entries[entries[bucket] as usize] = row as u32;
        }
        Self { shift, entries }
    }

    #[inline(always)]
    fn rows(&self, value: Ground) -> &[u32] {
        let bucket = bucket(value, self.shift);
        &self.entries[self.entries[bucket] as usize..self.entries[bucket + 1] as usize]
    }
}

#[inline(always)]
fn bucket(value: Ground, shift: u32) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    ((value.index() as u64).wrapping_mul(GOLDEN_RATIO) >> shift) as usize
}

#[derive(Default)]
struct Relation {
    cells: Vec<Ground>,
    width: usize,
    count: usize,
    indexes: SmallVec<[OnceCell<Index>; 2]>,
}

impl Relation {
    fn add(&mut self, terms: &Terms, facts: &[Ground]) {
        (self.width, self.count) = (terms.args(facts[0]).len(), self.count + facts.len());
        self.cells.reserve(self.width * facts.len());
        for &fact in facts {
            terms.args(fact).iter().for_each(|&arg| self.cells.push(arg));
        }
        self.indexes.resize_with(self.width, OnceCell::new);
    }

    #[inline(always)]
    fn all(&self) -> Rows<'_> {
        Rows::all(&self.cells, self.width, self.count)
    }

    #[inline(always)]
    fn index(&self, column: usize) -> &Index {
        self.indexes[column].get_or_init(|| Index::new(self, column))
    }
}

/// The body of a ground clause, less the predicates that no hypothesis uses.
pub struct Saturated<'t> {
    terms: &'t Terms,
    predicates: &'t Predicates,
    relations: Vec<Relation>,
}

impl<'t> Saturated<'t> {
    pub fn new(terms: &'t Terms, predicates: &'t Predicates, body: &[Ground]) -> Self {
        let mut relations = Vec::new();
        relations.resize_with(predicates.0.len(), Relation::default);
        let mut rest = body;
        // Literals of one predicate mostly come together.
        while let Some(&first) = rest.first() {
            let predicate = terms.functor(first);
            let run = rest.iter().take_while(|&&fact| terms.functor(fact) == predicate).count();
            if let Some(&relation) = predicate.and_then(|predicate| predicates.0.get(&predicate)) {
                relations[relation as usize].add(terms, &rest[..run]);
            }
            rest = &rest[run..];
        }
        Self { terms, predicates, relations }
    }

    /// Shows `visit` each extension of `bindings` that makes `literal` a fact, until it says stop.
    pub fn each_match(
        &self,
        literal: &Literal,
        bindings: &[Ground],
        mut visit: impl FnMut(&[Ground]) -> bool,
    ) {
        let mut rows = self.relations[self.predicates.0[&literal.functor()] as usize].all();
        let mut extended = bindings.to_vec();
        while let Some(row) = rows.next(&[]) {
            extended.copy_from_slice(bindings);
            if match_terms(self.terms, &literal.args, row, &mut extended) && !visit(&extended) {
                return;
            }
        }
    }
}

impl<'a> Source<'a> for &'a Saturated<'a> {
    const CLOSED: bool = true;

    fn terms(&self) -> &'a Terms {
        self.terms
    }

    #[inline(always)]
    fn facts(&self, relation: u32, step: &Step, bindings: &[Ground]) -> Rows<'a> {
        let relation = &self.relations[relation as usize];
        let mut best = relation.all();
        for key in step.keys() {
            if best.len() <= FEW_ROWS {
                break;
            }
            let listed = relation.index(key.column as usize).rows(bindings[key.slot as usize]);
            if listed.len() < best.len() {
                best = Rows::listed(&relation.cells, relation.width, listed);
            }
        }
        best
    }

    #[inline(always)]
    fn finds_at_once(&self, relation: u32, step: &Step, bindings: &[Ground]) -> bool {
        let (relation, keys) = (&self.relations[relation as usize], step.keys());
        let Some(key) = keys.first().filter(|_| relation.count > 0) else { return false };
        let listed = relation.index(key.column as usize).rows(bindings[key.slot as usize]);
        let fits =
            |&row: &u32| agree(keys, &relation.cells[row as usize * relation.width..], bindings);
        listed.iter().take(FEW_ROWS).any(fits)
    }

    /// The only calls here are literals with function symbols, which have no inputs.
    fn call(&mut self, call: &Call, _: &[Ground], cells: &mut Vec<Ground>) -> Answers {
        let variables = call.literal.variables().max().map_or(0, |last| last as usize + 1);
        let mut count = 0;
        self.each_match(&call.literal, &vec![unbound(); variables], |bindings| {
            cells.extend_from_slice(&bindings[..call.outputs]);
            count += 1;
            call.outputs > 0
        });
        Answers { count, cost: 0, ending: Ending::Complete }
    }
}
