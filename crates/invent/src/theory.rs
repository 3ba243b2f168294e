//! The theory under change: its rules, the clauses of its definitions, and the work left.
//!
//! An edit never alters a rule. It empties slots and adds new ones, so a plan that names an empty
//! slot is seen to be out of date, and a copy of the theory for a trial is cheap.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use indexmap::IndexMap;
use inducta_base::{BitSet, Budget, Control};
use inducta_prolog::{Clause, Functor, Ground, Term, Terms};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::background::{Inputs, Manner};
use crate::order::MAX_GOALS;
use crate::rule::{Size, ends_in_repeat, predicate};
use crate::{Background, Rule};

/// What the training examples, and the limits on a clause, say of a change.
pub trait Evidence {
    /// The examples that a clause with no invented goal covers, unless it breaks a limit.
    fn cover(&self, clause: &Clause) -> Option<BitSet>;

    /// Whether the limits allow one rule to cover these examples.
    fn tolerates(&self, cover: &BitSet) -> bool;

    /// Whether a theory that covers `after` fits at least as well as one that covers `before`.
    fn is_no_worse(&self, before: &BitSet, after: &BitSet) -> bool;
}

/// What every copy of a theory shares.
pub struct Context<'a> {
    pub background: &'a Background<'a>,
    pub evidence: Option<&'a dyn Evidence>,
    pub control: &'a Control,
    pub budget: RefCell<Budget>,
}

/// A rule in its slot.
pub struct Entry {
    pub rule: Rule,
    pub head: Functor,
    /// A bit for each predicate in the body, by a hash of its name.
    pub signature: u64,
    size: Size,
}

/// Some slots to empty, and the rules that take their place.
#[derive(Default)]
pub struct Edit {
    pub removed: Vec<usize>,
    pub added: Vec<Rule>,
}

#[derive(Clone)]
pub struct Theory<'a> {
    pub terms: &'a Terms,
    context: &'a Context<'a>,
    slots: Vec<Option<Rc<Entry>>>,
    invented: FxHashMap<Functor, Manner>,
}

impl<'a> Theory<'a> {
    pub fn new(context: &'a Context<'a>, rules: Vec<Rule>) -> Self {
        let terms = context.background.terms;
        let mut theory = Self { terms, context, slots: Vec::new(), invented: FxHashMap::default() };
        theory.apply(Edit { removed: Vec::new(), added: rules });
        theory
    }

    /// Pays for some work. False once the budget has run out.
    pub fn spend(&self, steps: usize) -> bool {
        self.context.budget.borrow_mut().spend(steps as u64).is_ok()
    }

    /// Whether another piece of work may begin.
    pub fn may_go_on(&self) -> bool {
        self.spend(1) && !self.is_stopped()
    }

    pub fn is_stopped(&self) -> bool {
        self.context.control.should_stop()
    }

    pub fn evidence(&self) -> Option<&'a dyn Evidence> {
        self.context.evidence
    }

    pub fn get(&self, slot: usize) -> Option<&Entry> {
        self.slots[slot].as_deref()
    }

    /// The rule in a slot that is known to be full.
    pub fn rule(&self, slot: usize) -> &Rule {
        &self.get(slot).expect("the slot is full").rule
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.slots.iter().enumerate().filter_map(|(slot, entry)| Some((slot, entry.as_deref()?)))
    }

    /// The entries that are short enough to edit.
    pub fn editable(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries().filter(|(_, entry)| entry.rule.clause.body.len() <= MAX_GOALS)
    }

    pub fn is_invented(&self, predicate: Functor) -> bool {
        self.invented.contains_key(&predicate)
    }

    /// Whether any of these slots holds a clause of an invented predicate.
    pub fn any_defines(&self, slots: &[usize]) -> bool {
        slots.iter().filter_map(|&slot| self.get(slot)).any(|entry| self.is_invented(entry.head))
    }

    /// The slots of each invented predicate's clauses.
    pub fn definitions(&self) -> IndexMap<Functor, Vec<usize>, FxBuildHasher> {
        let mut definitions: IndexMap<_, Vec<_>, _> = IndexMap::default();
        for (slot, entry) in self.entries().filter(|(_, entry)| self.is_invented(entry.head)) {
            definitions.entry(entry.head).or_default().push(slot);
        }
        definitions
    }

    pub fn manner(&self, literal: &Term) -> Manner {
        let predicate = predicate(self.terms, literal);
        let invented = self.invented.get(&predicate).copied();
        invented.unwrap_or_else(|| self.context.background.manner(predicate))
    }

    /// A provisional name, which stays unused until the next edit.
    pub fn fresh_name(&self) -> Ground {
        self.terms.atom(&format!("$invented {}", self.slots.len()))
    }

    /// Works out how the predicate with these clauses may be called. Each head has only variables.
    pub fn declare(&mut self, clauses: &[Rule]) {
        let mut manner = Manner { settled: true, inputs: Inputs::default() };
        for Rule { clause, .. } in clauses {
            manner.settled &= clause.body.iter().all(|goal| self.manner(goal).settled);
            for (place, var) in clause.head.vars().enumerate() {
                let first = clause.body.iter().find(|goal| goal.vars().any(|own| own == var));
                if first.is_none_or(|goal| self.manner(goal).inputs.vars(goal).any(|v| v == var)) {
                    manner.inputs.add(place);
                }
            }
        }
        self.invented.insert(predicate(self.terms, &clauses[0].clause.head), manner);
    }

    pub fn size(&self) -> Size {
        self.entries().map(|(_, entry)| entry.size).sum()
    }

    pub fn saving(&self, edit: &Edit) -> Size {
        let removed = edit.removed.iter().filter_map(|&slot| self.get(slot));
        let added = edit.added.iter().flat_map(|rule| rule.clause.literals());
        removed.map(|entry| entry.size).sum::<Size>() - Size::of(self.terms, added)
    }

    /// Whether each new clause that [`ends_in_repeat`] replaces one with the same head and last goal.
    pub fn is_portable(&self, edit: &Edit) -> bool {
        let mut new = edit.added.iter().map(|rule| &rule.clause);
        let old = edit.removed.iter().filter_map(|&slot| Some(&self.get(slot)?.rule.clause));
        new.all(|new| {
            !ends_in_repeat(new)
                || old.clone().any(|old| old.head == new.head && old.body.last() == new.body.last())
        })
    }

    /// Whether the limits allow `rule` its cover. They say nothing of a definition's clauses.
    pub fn tolerates(&self, rule: &Rule) -> bool {
        self.is_invented(predicate(self.terms, &rule.clause.head))
            || self.evidence().is_none_or(|evidence| evidence.tolerates(&rule.cover))
    }

    /// Whether the examples are fitted no worse if some rule comes to cover `more` as well.
    pub fn may_also_cover(&self, more: &BitSet) -> bool {
        let mut before = BitSet::with_capacity(more.len());
        self.entries().for_each(|(_, entry)| before.union_with(&entry.rule.cover));
        self.evidence().is_some_and(|evidence| evidence.is_no_worse(&before, &(&before | more)))
    }

    pub fn apply(&mut self, Edit { removed, added }: Edit) {
        removed.into_iter().for_each(|slot| self.slots[slot] = None);
        let terms = self.terms;
        let bit = |goal: &Term| {
            1 << (FxBuildHasher.hash_one(terms.text(predicate(terms, goal).name)) % 64)
        };
        for rule in added {
            self.slots.push(Some(Rc::new(Entry {
                head: predicate(terms, &rule.clause.head),
                signature: rule.clause.body.iter().fold(0, |bits, goal| bits | bit(goal)),
                size: Size::of(terms, rule.clause.literals()),
                rule,
            })));
        }
    }
}
