//! The parts that clauses have in common: heads, calls, and the shapes of goals.
//!
//! A learner tests thousands of clauses made of the same few literals. Calls are remembered, and
//! tables built, under the numbers given here, so they serve whichever clause comes next.

use std::hash::Hash;
use std::sync::Arc;

use inducta_prolog::{Ground, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::clause::Literal;
use crate::goal::{Call, Slot};

/// One column of a goal, in terms that do not depend on the clause around it.
#[derive(PartialEq, Eq, Hash)]
pub enum Place {
    Constant(Ground),
    Head(Slot),
    Scope(usize),
}

/// Where the rows of a shape come from.
#[derive(PartialEq, Eq, Hash)]
pub enum RowSource {
    /// All the facts of a relation.
    Facts(u32),
    /// Its facts for given values of the variable at this place in the scope.
    FactsBy(u32, usize),
    Call(u32),
}

/// Goals of one shape have the same table in any one example.
#[derive(PartialEq, Eq, Hash)]
pub struct Shape {
    pub head: u32,
    pub rows: RowSource,
    /// A call's inputs and then the cells, each with its column.
    pub places: SmallVec<[(u32, Place); 5]>,
}

/// Numbers for heads, calls and shapes.
#[derive(Default)]
pub struct Catalogue {
    heads: FxHashMap<Literal, u32>,
    calls: FxHashMap<(Literal, usize, usize), Arc<Call>>,
    shapes: FxHashMap<Shape, u32>,
}

impl Catalogue {
    pub fn len(&self) -> usize {
        self.calls.len() + self.shapes.len()
    }

    pub fn head(&mut self, head: &Literal) -> u32 {
        number(&mut self.heads, head.clone())
    }

    pub fn shape(&mut self, shape: Shape) -> u32 {
        number(&mut self.shapes, shape)
    }

    pub fn call(
        &mut self,
        terms: &Terms,
        literal: Literal,
        inputs: usize,
        outputs: usize,
    ) -> Arc<Call> {
        let id = self.calls.len() as u32;
        let call =
            self.calls.entry((literal, inputs, outputs)).or_insert_with_key(|(literal, ..)| {
                let (literal, term) = (literal.clone(), literal.to_term(terms));
                Arc::new(Call { id, literal, term, inputs, outputs })
            });
        Arc::clone(call)
    }
}

/// The number of `key` among the keys of `numbers`, in order of arrival.
pub fn number<K: Hash + Eq>(numbers: &mut FxHashMap<K, u32>, key: K) -> u32 {
    let next = numbers.len() as u32;
    *numbers.entry(key).or_insert(next)
}
