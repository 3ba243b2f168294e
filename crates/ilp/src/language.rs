//! The task's modes in the form that the searches use, and the price of a literal in bits.
//!
//! A literal is a mode's number and one argument for each marked place (a slot) of that mode. The
//! structures, operators and negations around the slots appear only when a clause leaves the crate.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use inducta_entail::Literal;
use inducta_prolog::{Definition, Facts, Ground, Index, Term, Terms, atom};
use inducta_task::{Mode, Pattern, Role, Task, TypeId};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::effort::USUAL_STEPS;

/// What fills a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Var(u32),
    Const(Ground),
}

impl Arg {
    #[inline]
    pub fn var(self) -> Option<u32> {
        if let Self::Var(var) = self { Some(var) } else { None }
    }

    #[inline]
    pub fn constant(self) -> Option<Ground> {
        if let Self::Const(value) = self { Some(value) } else { None }
    }
}

/// An instance of a mode.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lit {
    pub mode: usize,
    pub args: SmallVec<[Arg; 5]>,
}

impl Lit {
    #[inline]
    pub fn vars(&self) -> impl Iterator<Item = u32> {
        self.args.iter().filter_map(|arg| arg.var())
    }

    pub fn renamed(&self, mut rename: impl FnMut(u32) -> u32) -> Self {
        let args = self.args.iter().map(|arg| arg.var().map_or(*arg, |var| Arg::Var(rename(var))));
        Self { mode: self.mode, args: args.collect() }
    }
}

/// The bits for a constant that a rule computes, whose alternatives cannot be counted.
const COMPUTED_CONSTANT_BITS: f64 = 5.0;

/// The extra bits for an output that is a variable already in the clause.
pub const REUSE_BITS: f64 = 3.0;

/// A mode, analysed.
pub struct Shape<'t> {
    pub mode: &'t Mode,
    /// The outputs of a negated mode are not slots: nothing outside the negation can see them.
    pub slots: Vec<(Role, TypeId)>,
    /// The literal without any negation. Slot `k` is variable `k`; hidden outputs come after.
    pub positive: Literal,
    /// The predicate's facts, if its slots are simply their columns.
    pub facts: Option<&'t Facts>,
    /// The modes that may follow this one, if it is a head.
    pub body: Vec<usize>,
    /// The budget of a call.
    pub steps: u64,
    /// Whether it is left out, because its calls do not end.
    pub endless: bool,
    /// Whether any call has run out of budget.
    pub cut_short: AtomicBool,
    /// Whether the limit on depth has made any call fail.
    pub too_deep: AtomicBool,
    choices: usize,
    index: OnceLock<&'t Index>,
    bits: OnceLock<f64>,
}

impl<'t> Shape<'t> {
    fn new(task: &'t Task, mode: &'t Mode, choices: usize) -> Self {
        let visible = |role| !(mode.negated && role == Role::Output);
        let slots: Vec<_> = mode.slots().filter(|slot| visible(slot.0)).collect();
        let (mut shown, mut hidden) = (0.., slots.len() as u32..);
        let mut numbers = mode
            .slots()
            .filter_map(|(role, _)| if visible(role) { shown.next() } else { hidden.next() });
        let terms = task.program.terms();
        let args = mode.args.iter().map(|arg| template(terms, arg, &mut numbers)).collect();
        let marked = |arg: &Pattern| !matches!(arg, Pattern::Ground(_) | Pattern::Compound(..));
        let flat = !mode.negated && (1..=64).contains(&slots.len()) && mode.args.iter().all(marked);
        let facts = match task.program.definition(mode.predicate()) {
            Definition::Facts(facts) if flat => Some(facts),
            _ => None,
        };
        let positive = Literal { name: mode.name, args };
        let (body, endless, cut_short, too_deep, index, bits) = Default::default();
        let steps = USUAL_STEPS;
        Self {
            mode,
            slots,
            positive,
            facts,
            body,
            steps,
            endless,
            cut_short,
            too_deep,
            choices,
            index,
            bits,
        }
    }

    /// The slots in one role.
    #[inline]
    pub fn places(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        (0..self.slots.len()).filter(move |&slot| self.slots[slot].0 == role)
    }

    /// The facts by their inputs, if there are facts and inputs.
    #[inline]
    pub fn index(&self) -> Option<&'t Index> {
        let facts = self.facts?;
        self.places(Role::Input).next()?;
        let columns = || self.places(Role::Input).map(|slot| 1 << slot).sum();
        Some(self.index.get_or_init(|| facts.index(columns())))
    }

    /// Whether the slots are an input and a constant that a rule relates, as in `gteq(+x, #y)`.
    pub fn may_compare(&self) -> bool {
        self.facts.is_none()
            && self.slots.len() == 2
            && [Role::Input, Role::Constant].iter().all(|&role| self.places(role).count() == 1)
    }

    /// The bits that name a literal of this mode: the mode, its variables and its constants.
    pub fn bits(&self) -> f64 {
        *self.bits.get_or_init(|| {
            let constants = self.places(Role::Constant);
            let count = constants.clone().count();
            let values = match self.facts {
                Some(facts) if count > 0 => {
                    let of = |row: &[Ground]| constants.clone().map(|slot| row[slot]).collect();
                    let distinct: FxHashSet<SmallVec<[Ground; 4]>> = facts.rows().map(of).collect();
                    (distinct.len().max(1) as f64).log2()
                }
                _ => count as f64 * COMPUTED_CONSTANT_BITS,
            };
            let variables = (self.slots.len() - count).min(3) as f64;
            (self.choices as f64 + 1.0).log2() + variables + values
        })
    }

    /// The literal with `args` in its slots. Hidden outputs take new numbers from `unused`.
    pub fn literal(&self, terms: &Terms, args: &[Arg], unused: &mut u32) -> Literal {
        let positive = self.positive.substitute(terms, |var| match args.get(var as usize) {
            Some(&Arg::Var(var)) => Term::Var(var),
            Some(&Arg::Const(value)) => value.into(),
            None => Term::Var(std::mem::replace(unused, *unused + 1)),
        });
        if self.mode.negated {
            Literal { name: atom::NOT_PROVABLE, args: vec![positive.to_term(terms)] }
        } else {
            positive
        }
    }
}

fn template(terms: &Terms, pattern: &Pattern, numbers: &mut impl Iterator<Item = u32>) -> Term {
    match pattern {
        Pattern::Ground(fixed) => (*fixed).into(),
        Pattern::Compound(name, args) => {
            let args: Vec<Term> = args.iter().map(|arg| template(terms, arg, numbers)).collect();
            Term::compound(terms, *name, args)
        }
        _ => Term::Var(numbers.next().expect("a number for each marked argument")),
    }
}

/// Every mode of a task. The heads come first.
pub struct Language<'t> {
    pub terms: &'t Terms,
    pub shapes: Vec<Shape<'t>>,
    /// The target of each head.
    pub targets: Vec<usize>,
    /// The body modes of each target.
    pub modes: Vec<Range<usize>>,
}

impl<'t> Language<'t> {
    pub fn new(task: &'t Task) -> Self {
        let (mut shapes, mut targets, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for (number, target) in task.targets.iter().enumerate() {
            shapes.extend(target.heads.iter().map(|mode| Shape::new(task, mode, 1)));
            targets.resize(shapes.len(), number);
        }
        for (number, target) in task.targets.iter().enumerate() {
            let first = shapes.len();
            let modes = target.body.iter().filter(|mode| !target.is_recursive(mode));
            shapes.extend(modes.map(|mode| Shape::new(task, mode, target.body.len())));
            ranges.push(first..shapes.len());
            for head in (0..targets.len()).filter(|&head| targets[head] == number) {
                shapes[head].body = (first..shapes.len()).collect();
            }
        }
        Self { terms: task.program.terms(), shapes, targets, modes: ranges }
    }

    pub fn heads(&self) -> Range<usize> {
        0..self.targets.len()
    }

    /// The variables that `lit` holds in one role.
    #[inline]
    pub fn vars<'a>(&'a self, lit: &'a Lit, role: Role) -> impl Iterator<Item = u32> {
        let slots = lit.args.iter().zip(&self.shapes[lit.mode].slots);
        slots.filter(move |(_, slot)| slot.0 == role).filter_map(|(arg, _)| arg.var())
    }
}
