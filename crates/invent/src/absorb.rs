//! The V operator: goals that match a clause of a definition become a call to it.
//!
//! That loses nothing if the theory has the same clause for each of the definition's alternatives.
//! If some are missing, the call covers more than the goals did, and the examples must agree.

use indexmap::IndexMap;
use inducta_base::BitSet;
use inducta_prolog::{Clause, Term};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::matching::Matcher;
use crate::order::Order;
use crate::rule::{canonical, predicate};
use crate::theory::{Edit, Theory};
use crate::{Rule, unfold};

/// The most clauses that a rule may unfold to, if the examples are to be asked about it.
const MOST_UNFOLDED: usize = 64;

/// A rule with a call, and the rules that it would replace, each with the alternative that it holds.
struct Fold {
    rule: Rule,
    sources: Vec<(usize, usize)>,
}

/// Uses every definition wherever that pays. True if anything changed.
pub fn absorb(theory: &mut Theory, generalise: bool) -> bool {
    let mut changed = false;
    for slots in theory.definitions().values() {
        // A definition that has just been edited waits for the next round.
        if slots.iter().all(|&slot| theory.get(slot).is_some()) {
            while absorb_into(theory, slots, generalise) {
                changed = true;
            }
        }
    }
    changed
}

/// One pass for the definition whose clauses are in `alternatives`. True if anything changed.
pub fn absorb_into(theory: &mut Theory, alternatives: &[usize], generalise: bool) -> bool {
    let mut changed = false;
    for Fold { rule, mut sources } in find_folds(theory, alternatives) {
        sources.retain(|&(slot, _)| theory.get(slot).is_some());
        let is_exact = sources.iter().unique_by(|source| source.1).count() == alternatives.len();
        let removed = sources.iter().map(|source| source.0).unique().collect_vec();
        let Some(&first) = removed.first() else { continue };
        let rule = Rule { origin: theory.rule(first).origin, ..rule };
        let rule = rule.standing_for(removed.iter().map(|&slot| theory.rule(slot)));
        let mut edit = Edit { removed, added: vec![rule] };
        if !theory.saving(&edit).pays() || !theory.is_portable(&edit) {
            continue;
        }
        if !is_exact {
            let Some(cover) = generalise.then(|| wider_cover(theory, &edit.added[0])).flatten()
            else {
                continue;
            };
            edit.added[0].cover = cover;
        }
        if theory.tolerates(&edit.added[0]) {
            theory.apply(edit);
            changed = true;
        }
    }
    changed
}

fn find_folds(theory: &Theory, alternatives: &[usize]) -> Vec<Fold> {
    let mut folds: IndexMap<(Clause, Option<usize>), Fold, FxBuildHasher> = IndexMap::default();
    for (number, &own) in alternatives.iter().enumerate().take_while(|_| theory.may_go_on()) {
        let definition = theory.get(own).expect("the definition is up to date");
        let is_exact = alternatives.len() == 1 && !definition.rule.free;
        let holders = theory.editable().filter(|(_, entry)| {
            definition.signature & !entry.signature == 0
                && entry.head != definition.head
                && (entry.rule.free || is_exact)
        });
        for (slot, entry) in holders {
            Matcher::new(theory, &definition.rule, &entry.rule).goals(0, &mut |matcher| {
                if let Some(rule) = fold(theory, &definition.rule, &entry.rule, matcher) {
                    // Two like rules of a predicate that is not free give each answer twice.
                    let key = (canonical(theory.terms, &rule.clause), (!rule.free).then_some(slot));
                    let fold = folds.entry(key).or_insert(Fold { rule, sources: Vec::new() });
                    fold.sources.push((slot, number));
                }
                false
            });
        }
    }
    folds.into_values().collect()
}

/// `rule` with a call for the matched goals, unless it shares what the definition keeps to itself.
fn fold(theory: &Theory, definition: &Rule, rule: &Rule, matcher: &Matcher) -> Option<Rule> {
    let (head, places) = (&definition.clause.head, &matcher.places);
    let value = |var: u32| matcher.values[var as usize].clone();
    let args: Vec<Term> = head.vars().map(value).collect::<Option<_>>()?;
    let mut taken = rule.vars_outside(places);
    taken.extend(args.iter().flat_map(Term::vars));
    let locals = definition.clause.body.iter().flat_map(Term::vars).unique();
    for local in locals.filter(|&var| head.vars().all(|argument| argument != var)) {
        match value(local)? {
            Term::Var(own) if !taken.contains(&own) => taken.push(own),
            _ => return None,
        }
    }
    let position =
        places.iter().all_unique().then(|| Order::new(theory, rule).gather(places))??;
    let call = Term::compound(theory.terms, predicate(theory.terms, head).name, args);
    Some(rule.folded(places, position, call))
}

/// What a generalised rule covers, if the limits allow it and the examples are fitted no worse.
fn wider_cover(theory: &Theory, rule: &Rule) -> Option<BitSet> {
    let is_target = !theory.is_invented(predicate(theory.terms, &rule.clause.head));
    let evidence = theory.evidence().filter(|_| is_target)?;
    let definitions = theory.definitions().into_values().flatten();
    let definitions = definitions.map(|slot| theory.rule(slot).clause.clone()).collect_vec();
    let mut cover = rule.cover.clone();
    for clause in unfold(theory.terms, &rule.clause, &definitions, MOST_UNFOLDED)? {
        cover.union_with(&evidence.cover(&clause)?);
    }
    theory.may_also_cover(&cover).then_some(cover)
}
