//! Mapping one clause's goals onto another's, by backtracking.
//!
//! The entailment engines match against ground clauses and give one answer. Here the target has
//! variables of its own, which are never bound, and the caller may refuse an answer and ask for more.

use inducta_prolog::{Term, Terms};
use smallvec::{SmallVec, smallvec};

use crate::Rule;
use crate::theory::Theory;

/// The pairs of goals that one search may try. Giving up only leaves a theory longer.
const STEPS: usize = 5000;

/// A substitution for the variables of a rule, and where it sends that rule's goals.
pub struct Matcher<'a> {
    theory: &'a Theory<'a>,
    from: &'a Rule,
    onto: &'a Rule,
    pub values: Vec<Option<Term>>,
    pub places: SmallVec<[u8; 8]>,
    trail: SmallVec<[u32; 16]>,
    steps: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(theory: &'a Theory<'a>, from: &'a Rule, onto: &'a Rule) -> Self {
        let values = vec![None; from.labels.len()];
        Self { theory, from, onto, values, places: smallvec![], trail: smallvec![], steps: 0 }
    }

    /// Maps one head onto the other, if it can.
    pub fn heads(&mut self) -> bool {
        self.bind(self.theory.terms, &self.from.clause.head, &self.onto.clause.head)
    }

    /// Maps the goals, avoiding the set `barred`, until `accept` takes a mapping. True if it does.
    pub fn goals(&mut self, barred: u64, accept: &mut impl FnMut(&Self) -> bool) -> bool {
        let Some(goal) = self.from.clause.body.get(self.places.len()) else { return accept(self) };
        for (place, target) in (0..).zip(&self.onto.clause.body) {
            self.steps += 1;
            if self.steps > STEPS || !self.theory.spend(1) {
                return false;
            }
            let mark = self.trail.len();
            if barred >> place & 1 == 0 && self.bind(self.theory.terms, goal, target) {
                self.places.push(place);
                if self.goals(barred, accept) {
                    return true;
                }
                self.places.pop();
            }
            self.trail.drain(mark..).for_each(|var| self.values[var as usize] = None);
        }
        false
    }

    fn bind(&mut self, terms: &Terms, pattern: &Term, target: &Term) -> bool {
        let mut targets: SmallVec<[Term; 8]> = smallvec![target.clone()];
        pattern.subterms().all(|part| {
            let target = targets.pop().expect("both walks have the same shape");
            match part {
                Term::Var(var) => {
                    let value = &mut self.values[*var as usize];
                    self.trail.extend(value.is_none().then_some(*var));
                    *value.get_or_insert_with(|| target.clone()) == target
                }
                Term::Ground(_) => *part == target,
                Term::Compound(..) => {
                    let alike = part.functor(terms) == target.functor(terms);
                    if alike {
                        targets.extend(target.args(terms).into_iter().rev());
                    }
                    alike
                }
            }
        })
    }
}
