//! The order in which the operators are tried.
//!
//! S and T go first, since a clause that goes needs no definition. Then each round mines the theory
//! and makes the edits that save most. Editing only rules that the round has not touched lets one
//! mining serve many edits, and ending the round early keeps the choice close to greedy.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inducta_base::{Budget, Control};
use itertools::Itertools;

use crate::absorb::absorb;
use crate::mine::{Pattern, mine};
use crate::rule::Size;
use crate::subsume::drop_redundant;
use crate::theory::{Context, Edit, Theory};
use crate::truncate::truncate;
use crate::undo::undo;
use crate::{Background, Evidence, Rule, alternate, conjoin, naming};

/// The steps of work for any theory, and for each of its goals.
const WORK: (usize, usize) = (4_000_000, 20_000);

/// A shorter theory.
#[derive(Clone, Debug)]
pub struct Shortened {
    /// The clauses of the predicates that were given, in the order of their origins.
    pub rules: Vec<Rule>,
    /// The clauses of each invented predicate, after the place in `rules` of the first rule that
    /// leads to it. They come in the order in which a reader meets them.
    pub definitions: Vec<(usize, Vec<Rule>)>,
}

impl Shortened {
    /// The clauses of the invented predicates.
    pub fn defining_rules(&self) -> impl Iterator<Item = &Rule> {
        self.definitions.iter().flat_map(|(_, clauses)| clauses)
    }

    /// The rules, and then the clauses of the invented predicates.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().chain(self.defining_rules())
    }
}

/// Shortens `rules`. With no `evidence`, each predicate keeps its answers, and one whose rules are
/// not free keeps their order and repeats too.
///
/// No invented predicate gets a name that `is_taken`. If `control` stops the work, or it runs out of
/// budget, the result is longer but just as right.
pub fn shorten(
    background: &Background<'_>,
    rules: Vec<Rule>,
    evidence: Option<&dyn Evidence>,
    is_taken: impl Fn(&str) -> bool,
    control: &Control,
) -> Shortened {
    let goals: usize = rules.iter().map(|rule| rule.clause.body.len()).sum();
    let budget = RefCell::new(Budget::new((WORK.0 + WORK.1 * goals) as u64));
    let context = Context { background, evidence, control, budget };
    let mut theory = Theory::new(&context, rules);
    drop_redundant(&mut theory);
    truncate(&mut theory);
    while !theory.is_stopped() && invent(&mut theory) {
        absorb(&mut theory, false);
        undo(&mut theory);
    }
    if absorb(&mut theory, evidence.is_some()) {
        drop_redundant(&mut theory);
        undo(&mut theory);
    }
    naming::finish(&theory, is_taken)
}

/// One round. True if it saved anything.
fn invent(theory: &mut Theory) -> bool {
    let before = theory.size();
    let mut patterns = mine(theory, true);
    alternate::define_choices(theory, &patterns);
    if theory.size() != before {
        return true;
    }
    patterns.extend(mine(theory, false).into_iter().filter(|pattern| pattern.goals.len() > 1));
    let rate = |(place, pattern)| Some((propose(theory, pattern)?.0, Reverse(place)));
    let mut queue = BinaryHeap::from(patterns.iter().enumerate().filter_map(rate).collect_vec());
    let least = queue.peek().map_or(0, |(best, _)| best.length * 2 / 3);
    while let Some((expected, Reverse(place))) = queue.pop().filter(|top| top.0.length >= least) {
        match propose(theory, &patterns[place]) {
            Some((saving, edit)) if saving >= expected => theory.apply(edit),
            Some((saving, _)) => queue.push((saving, Reverse(place))),
            None => {}
        }
    }
    theory.size() != before
}

/// The edit for a pattern and what it saves, if it pays.
fn propose(theory: &mut Theory, pattern: &Pattern) -> Option<(Size, Edit)> {
    if theory.is_stopped() {
        return None;
    }
    theory.spend(8 * pattern.uses.len() * pattern.goals.len());
    let edit = match pattern.with_head {
        true => alternate::propose(theory, pattern, usize::MAX),
        false => conjoin::propose(theory, pattern),
    }?;
    let saving = theory.saving(&edit);
    // A concept must not stay buried in a longer one that only some of its users share.
    let digs_out = !pattern.with_head && saving.literals == 0 && theory.any_defines(&edit.removed);
    (saving.pays() || digs_out && saving.length > 0).then_some((saving, edit))
}
