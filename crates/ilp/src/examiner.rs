//! Judging clauses that were made outside the searches, by the searches' own limits.

use inducta_base::BitSet;
use inducta_entail::{Clause, Literal};
use inducta_prolog::{Term, atom};
use inducta_task::{Role, TOLERANCE};

use crate::fold::Fold;
use crate::hypothesis::Hypothesis;
use crate::language::{Arg, Lit};
use crate::pool::label_bits;

/// The labels and limits of one run of learning.
pub struct Examiner<'a, 't>(pub(crate) Fold<'a, 't>);

impl Examiner<'_, '_> {
    /// The training examples that a clause covers, if it keeps to the modes and to every limit.
    ///
    /// With no negative examples, nothing speaks against a clause, so none is passed.
    pub fn cover(&self, clause: &Clause) -> Option<BitSet> {
        let (fold, shared) = (&self.0, self.0.shared);
        if fold.all.len() > shared.task.examples.len() || fold.counterexamples.total == 0.0 {
            return None;
        }
        shared.language.heads().find_map(|mode| {
            let head = self.instance(mode, &clause.head)?;
            let modes = &shared.language.shapes[mode].body;
            let lit = |goal| modes.iter().find_map(|&mode| self.instance(mode, goal));
            let body = clause.body.iter().map(lit).collect::<Option<_>>()?;
            let (clause, undecided) = (Hypothesis { head, body }.renumbered(), fold.undecided());
            fold.is_well_formed(&clause).then_some(())?;
            shared.with_worker(|worker| {
                let candidate = fold.candidate(worker, clause);
                let is_sound = fold.undecided() == undecided && fold.allows(worker, &candidate);
                is_sound.then_some(candidate.cover)
            })
        })
    }

    /// Whether the limits allow one clause to cover these examples.
    ///
    /// A task's hooks judge a clause by its goals, so with hooks a cover alone is never enough.
    pub fn tolerates(&self, cover: &BitSet) -> bool {
        let (fold, cover) = (&self.0, self.padded(cover));
        !fold.shared.task.has_hooks()
            && fold.tolerates(fold.positives.weigh(&cover), fold.counterexamples.weigh(&cover))
    }

    /// The bits for the labels, given what a theory covers.
    pub fn label_bits(&self, covered: &BitSet) -> f64 {
        label_bits(&self.0, &self.padded(covered))
    }

    /// Whether covering `after` in place of `before` adds neither errors nor bits for the labels.
    pub fn is_no_worse(&self, before: &BitSet, after: &BitSet) -> bool {
        let gain = |[positive, negative]: [f64; 2]| positive - negative;
        gain(self.weights(after)) + TOLERANCE >= gain(self.weights(before))
            && self.label_bits(after) <= self.label_bits(before) + TOLERANCE
    }

    fn weights(&self, covered: &BitSet) -> [f64; 2] {
        let covered = self.padded(covered);
        [self.0.positives.weigh(&covered), self.0.negatives.weigh(&covered)]
    }

    /// A set of examples as a set of instances.
    fn padded(&self, examples: &BitSet) -> BitSet {
        let mut instances = examples.clone();
        instances.grow(self.0.all.len());
        instances
    }

    /// `literal` as an instance of a mode, if it is one.
    fn instance(&self, mode: usize, literal: &Literal) -> Option<Lit> {
        let language = &self.0.shared.language;
        let (terms, shape) = (language.terms, &language.shapes[mode]);
        let mut given = literal.to_term(terms);
        if shape.mode.negated {
            [given] = given.args_of(terms, atom::NOT_PROVABLE)?;
        }
        let mut args = vec![None; shape.slots.len()];
        let mut pending = vec![(shape.positive.to_term(terms), given)];
        while let Some((own, given)) = pending.pop() {
            match (&own, &given) {
                (&Term::Var(slot), _) => {
                    let role = shape.slots.get(slot as usize).map(|slot| slot.0);
                    match (role, given) {
                        (Some(Role::Constant), Term::Ground(value)) => {
                            args[slot as usize] = Some(Arg::Const(value));
                        }
                        (Some(Role::Input | Role::Output), Term::Var(var)) => {
                            args[slot as usize] = Some(Arg::Var(var));
                        }
                        (None, Term::Var(_)) => {}
                        _ => return None,
                    }
                }
                (Term::Compound(..), _) if own.functor(terms) == given.functor(terms) => {
                    pending.extend(own.args(terms).into_iter().zip(given.args(terms)));
                }
                _ if own == given => {}
                _ => return None,
            }
        }
        Some(Lit { mode, args: args.into_iter().collect::<Option<_>>()? })
    }
}
