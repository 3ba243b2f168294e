//! The atoms that clauses are tested on, and their arguments under each head mode.
//!
//! They are the task's examples and then, for a target with no negatives, stand-ins.

use indexmap::IndexSet;
use inducta_base::{BitSet, bits};
use inducta_prolog::{Ground, Term, Terms};
use inducta_task::{Role, Task, TypeId};
use rustc_hash::FxBuildHasher;

use crate::background::Background;
use crate::language::{Arg, Language, Lit, Shape};
use crate::stand_ins;

pub type Ordered<T> = IndexSet<T, FxBuildHasher>;

/// A value for each instance, where it has one.
pub type Column = Vec<Option<Ground>>;

/// The instances under one head mode.
pub struct Frame {
    pub matched: BitSet,
    /// A column for each slot.
    pub columns: Vec<Column>,
}

pub struct Instances {
    pub atoms: Vec<Ground>,
    /// A frame for each head.
    pub frames: Vec<Frame>,
}

impl Instances {
    pub fn new(task: &Task, language: &Language, mut background: Background, seed: u64) -> Self {
        let mut atoms: Vec<Ground> = task.examples.iter().map(|example| example.atom).collect();
        let mut stand_ins = Ordered::default();
        for head in language.heads() {
            let target = language.targets[head];
            if task.examples.iter().all(|example| example.positive || example.target != target) {
                let frame = Frame::new(language.terms, &language.shapes[head], &atoms);
                stand_ins.extend(stand_ins::draw(language, &mut background, head, &frame, seed));
            }
        }
        atoms.extend(stand_ins);
        let frame = |head: usize| Frame::new(language.terms, &language.shapes[head], &atoms);
        Self { frames: language.heads().map(frame).collect(), atoms }
    }

    pub fn len(&self) -> usize {
        self.atoms.len()
    }

    /// The members of `among` that unify with `head`.
    pub fn matching(&self, head: &Lit, among: &BitSet) -> BitSet {
        let Frame { matched, columns } = &self.frames[head.mode];
        let mut matching = matched & among;
        for (slot, arg) in head.args.iter().enumerate() {
            let first = head.args.iter().position(|other| other == arg).unwrap_or(slot);
            if arg.constant().is_some() || first != slot {
                let wanted = |instance: usize| arg.constant().or(columns[first][instance]);
                let equal = matching.ones().filter(|&i| columns[slot][i] == wanted(i));
                matching = bits::from_members(self.len(), equal);
            }
        }
        matching
    }

    /// The most general head that an instance allows: its constants, and variable `k` in slot `k`.
    pub fn head_of(&self, language: &Language, head: usize, instance: usize) -> Option<Lit> {
        let frame = &self.frames[head];
        let arg = |(slot, &(role, _)): (usize, &(Role, TypeId))| match frame.columns[slot][instance]
        {
            Some(value) if role == Role::Constant => Arg::Const(value),
            _ => Arg::Var(slot as u32),
        };
        let args = language.shapes[head].slots.iter().enumerate().map(arg).collect();
        frame.matched.contains(instance).then_some(Lit { mode: head, args })
    }
}

impl Frame {
    fn new(terms: &Terms, head: &Shape, atoms: &[Ground]) -> Self {
        let matched = bits::from_values(atoms, |atom| head.mode.fits(terms, atom));
        let mut columns = vec![vec![None; atoms.len()]; head.slots.len()];
        let mut pending = Vec::new();
        for instance in matched.ones() {
            pending.extend(head.positive.args.iter().zip(terms.args(atoms[instance])));
            while let Some((pattern, &value)) = pending.pop() {
                match pattern {
                    Term::Var(slot) => columns[*slot as usize][instance] = Some(value),
                    Term::Compound(_, args) => pending.extend(args.iter().zip(terms.args(value))),
                    Term::Ground(_) => {}
                }
            }
        }
        Self { matched, columns }
    }
}
