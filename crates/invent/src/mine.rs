//! Finding the sequences of goals that clauses share, up to renaming.
//!
//! A pattern grows by one goal at a time, and carries the list of its uses, so nothing is matched
//! twice. Each new goal is tried as it is, and with variables for its constants. Only the most
//! promising patterns of each length grow further: clauses share too many parts to list them all.

use std::cmp::Reverse;

use indexmap::IndexMap;
use inducta_base::position_or_push;
use inducta_prolog::{Term, Terms, atom};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::order::{Order, set_of};
use crate::rule::{Size, predicate};
use crate::theory::Theory;

/// The patterns of each length that are kept, besides one for every other rule.
const BEAM: usize = 32;
/// A clause with many like goals holds a pattern in very many ways. This many are kept.
const USES_PER_RULE: usize = 6;
/// A set of a pattern's variables is a word.
const MAX_VARIABLES: usize = 64;

/// Where a pattern occurs.
#[derive(Clone)]
pub struct Use {
    pub slot: usize,
    /// The place of each of the pattern's goals.
    pub places: SmallVec<[u8; 8]>,
    /// What each of the pattern's variables stands for: a variable of its own, or a constant.
    pub values: SmallVec<[Term; 8]>,
}

/// Goals that can be brought together, in one order, at each of their uses.
pub struct Pattern {
    /// The uses, by slot.
    pub uses: Vec<Use>,
    /// Whether the head is shared too. All constants then are.
    pub with_head: bool,
    pub goals: Vec<Term>,
}

impl Pattern {
    /// The uses whose rules are still there, less any that overlaps an earlier one.
    pub fn disjoint_uses<'p>(&'p self, theory: &'p Theory) -> impl Iterator<Item = &'p Use> {
        let (mut slot, mut taken) = (usize::MAX, 0);
        self.uses.iter().filter(move |found| {
            if std::mem::replace(&mut slot, found.slot) != slot {
                taken = 0;
            }
            let wanted = if self.with_head { u64::MAX } else { set_of(&found.places) };
            let is_new = taken & wanted == 0;
            taken |= if is_new { wanted } else { 0 };
            is_new && theory.get(slot).is_some()
        })
    }

    /// Roughly what it would save, if each of its variables cost an argument.
    fn promise(&self, theory: &Theory) -> i64 {
        let each = Size::of(theory.terms, &self.goals).length - self.uses[0].values.len() as i64;
        each * (self.disjoint_uses(theory).count() as i64 - 1)
    }
}

/// The patterns with two or more uses: of goals alone, or of a free rule's head and goals.
pub fn mine(theory: &Theory, with_head: bool) -> Vec<Pattern> {
    let mut orders = FxHashMap::default();
    let mut roots: IndexMap<Option<Term>, Vec<Use>, FxBuildHasher> = IndexMap::default();
    for (slot, entry) in theory.editable().filter(|(_, entry)| entry.rule.free || !with_head) {
        let mut found = Use { slot, places: SmallVec::new(), values: SmallVec::new() };
        let head = with_head.then(|| found.add(theory.terms, &entry.rule.clause.head, false));
        roots.entry(head).or_default().push(found);
        orders.insert(slot, Order::new(theory, &entry.rule));
    }
    let root = |uses| Pattern { uses, with_head, goals: Vec::new() };
    let (mut level, mut all) = (roots.into_values().map(root).collect_vec(), Vec::new());
    while !level.is_empty() {
        let alive = level.iter().take_while(|_| theory.may_go_on());
        let grown = alive.flat_map(|pattern| grow(theory, pattern)).collect();
        let done = std::mem::replace(&mut level, select(theory, grown, &orders));
        all.extend(done.into_iter().filter(|pattern| !pattern.goals.is_empty()));
    }
    all
}

/// The patterns with one more goal.
fn grow(theory: &Theory, pattern: &Pattern) -> Vec<Pattern> {
    let terms = theory.terms;
    let mut groups: IndexMap<Term, Vec<Use>, FxBuildHasher> = IndexMap::default();
    for found in &pattern.uses {
        let goals = (0..).zip(&theory.rule(found.slot).clause.body);
        for (place, goal) in goals.filter(|(place, _)| !found.places.contains(place)) {
            theory.spend(8 + found.values.len());
            let may_open = !pattern.with_head
                && predicate(terms, goal).name != atom::NOT_PROVABLE
                && goal.args(terms).iter().any(|arg| is_constant(terms, arg));
            for open in [false].into_iter().chain(may_open.then_some(true)) {
                let mut longer = found.clone();
                longer.places.push(place);
                let uses = groups.entry(longer.add(terms, goal, open)).or_default();
                let own = uses.iter().rev().take_while(|other| other.slot == found.slot);
                if own.count() < USES_PER_RULE && longer.values.len() <= MAX_VARIABLES {
                    uses.push(longer);
                }
            }
        }
    }
    let longer = |(goal, uses)| {
        let goals = pattern.goals.iter().cloned().chain([goal]).collect();
        Pattern { uses, with_head: pattern.with_head, goals }
    };
    groups.into_iter().filter(|(_, uses)| uses.len() > 1).map(longer).collect()
}

/// The most promising patterns, with the uses that can be gathered, and each in one order only.
fn select(
    theory: &Theory,
    mut patterns: Vec<Pattern>,
    orders: &FxHashMap<usize, Order>,
) -> Vec<Pattern> {
    patterns.sort_by_cached_key(|pattern| Reverse(pattern.promise(theory)));
    let mut seen = FxHashSet::default();
    let confirm = |mut pattern: Pattern| {
        theory.spend(pattern.uses.len() * pattern.goals.len());
        pattern.uses.retain(|found| orders[&found.slot].gather(&found.places).is_some());
        let covered = pattern.uses.iter().map(|found| (found.slot, set_of(&found.places)));
        let is_shared = pattern.disjoint_uses(theory).nth(1).is_some();
        (is_shared && seen.insert(covered.sorted_unstable().collect_vec())).then_some(pattern)
    };
    patterns.into_iter().filter_map(confirm).take(BEAM + orders.len() / 2).collect()
}

fn is_constant(terms: &Terms, arg: &Term) -> bool {
    arg.ground().is_some_and(|id| terms.args(id).is_empty())
}

impl Use {
    /// `literal` in the pattern's variables. If `open`, each constant argument gets one too.
    fn add(&mut self, terms: &Terms, literal: &Term, open: bool) -> Term {
        let values = &mut self.values;
        let args = literal.args(terms).into_iter().map(|arg| {
            if open && is_constant(terms, &arg) {
                values.push(arg);
                return Term::Var(values.len() as u32 - 1);
            }
            arg.substitute(terms, |var| Term::Var(position_or_push(values, Term::Var(var)) as u32))
        });
        Term::compound(terms, predicate(terms, literal).name, args)
    }

    /// The set of the pattern's variables whose values pass a test.
    pub fn variables(&self, test: impl Fn(usize, &Term) -> bool) -> u64 {
        let passed = self.values.iter().enumerate().filter(|(var, value)| test(*var, value));
        passed.map(|(var, _)| 1 << var).sum()
    }

    /// The values of a set of the pattern's variables.
    pub fn values_of(&self, set: u64) -> impl Iterator<Item = Term> {
        let members = self.values.iter().enumerate().filter(move |(var, _)| set >> var & 1 == 1);
        members.map(|(_, value)| value.clone())
    }
}
