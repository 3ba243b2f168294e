//! The W operator the other way round: clauses that share a head and some goals become one clause,
//! and what sets them apart becomes the alternatives of a new predicate.
//!
//! This is Duce's intra-construction (Muggleton, 1987). It changes the order of the answers, so only
//! free rules take part.

use inducta_prolog::{Clause, Term};
use itertools::Itertools;

use crate::absorb::absorb_into;
use crate::mine::{Pattern, Use};
use crate::order::Order;
use crate::theory::{Edit, Theory};
use crate::{MAX_ARITY, Rule};

/// The choices that are tried in one round. Each costs a pass over the theory.
const TRIALS: usize = 24;

/// The edit that merges a pattern's clauses: those with at most `longest` other goals.
///
/// The new call comes last if it can, and otherwise first.
pub fn propose(theory: &mut Theory, pattern: &Pattern, longest: usize) -> Option<Edit> {
    let [early, late] =
        [false, true].map(|call_first| choose(theory, pattern, longest, call_first));
    let call_first = late.0.len() > early.0.len();
    let (uses, arguments) = if call_first { late } else { early };
    let [first, _, ..] = &uses[..] else { return None };

    let (terms, name, rule) = (theory.terms, theory.fresh_name(), theory.rule(first.slot));
    let own = rule.goals_outside(&first.places).flat_map(Term::vars).map(Term::Var).collect_vec();
    let as_they_occur = |&var: &usize| own.iter().take_while(|&v| *v != first.values[var]).count();
    let vars = (0..first.values.len()).filter(|var| arguments >> var & 1 == 1);
    let vars = vars.sorted_by_key(as_they_occur).collect_vec();
    let call =
        |found: &Use| Term::compound(terms, name, vars.iter().map(|&v| found.values[v].clone()));
    let alternative = |found: &Use| {
        let rule = theory.rule(found.slot);
        let body = rule.goals_outside(&found.places).cloned().collect();
        Rule {
            clause: Clause { head: call(found), body },
            cover: Default::default(),
            ..rule.clone()
        }
    };
    let mut body = rule.goals_at(&first.places);
    body.insert(if call_first { 0 } else { body.len() }, call(first));
    let merged =
        rule.with_body(body).standing_for(uses.iter().map(|found| theory.rule(found.slot)));
    let mut added = uses.iter().map(alternative).collect_vec();
    theory.declare(&added);
    added.push(merged);
    let edit = Edit { removed: uses.iter().map(|found| found.slot).collect(), added };
    theory.is_portable(&edit).then_some(edit)
}

/// The uses that can be merged, narrowest first while the call stays narrow and the limits hold, and
/// the set of the pattern's variables that are its arguments.
fn choose(theory: &Theory, pattern: &Pattern, longest: usize, call_first: bool) -> (Vec<Use>, u64) {
    let with_needs = |found: &Use| {
        let rule = theory.rule(found.slot);
        let others = rule.clause.body.len() - found.places.len();
        let fits = (1..=longest).contains(&others)
            && Order::new(theory, rule).allows(&found.places, if call_first { others } else { 0 });
        fits.then(|| {
            let own = rule.goals_outside(&found.places).flat_map(Term::vars).map(Term::Var);
            let own = own.collect_vec();
            (found.clone(), found.variables(|_, value| own.contains(value)))
        })
    };
    let uses = pattern.disjoint_uses(theory).filter_map(with_needs);
    let (mut chosen, mut arguments, mut merged) = (Vec::new(), 0_u64, None::<Rule>);
    for (found, needs) in uses.sorted_by_key(|(_, needs)| needs.count_ones()) {
        let wider = theory.rule(found.slot).clone().standing_for(&merged);
        if (arguments | needs).count_ones() as usize <= MAX_ARITY && theory.tolerates(&wider) {
            (arguments, merged) = (arguments | needs, Some(wider));
            chosen.push(found);
        }
    }
    (chosen, arguments)
}

/// Defines choices between single goals, such as `mother` or `father`, that pay only once they are
/// used in several places. Each is tried on a copy, and folded in wherever it fits.
pub fn define_choices(theory: &mut Theory, patterns: &[Pattern]) {
    let choice = |pattern: &Pattern| {
        let rest = |found: &Use| {
            let rule = theory.rule(found.slot);
            rule.goals_outside(&found.places).exactly_one().ok()?.functor(theory.terms)
        };
        let names = pattern.disjoint_uses(theory).filter_map(rest).map(|own| own.name.index());
        Some(names.sorted_unstable().collect_vec()).filter(|names| names.len() > 1)
    };
    let choices = patterns.iter().map(choice).collect_vec();
    let counts = choices.iter().flatten().counts();
    let recurs = |choice: &Option<Vec<usize>>| choice.as_ref().is_some_and(|own| counts[own] > 1);
    for place in choices.iter().positions(recurs).take(TRIALS) {
        let mut trial = theory.clone();
        let Some(edit) = propose(&mut trial, &patterns[place], 1) else { continue };
        trial.apply(edit);
        let newest = trial.definitions().pop().expect("there is a definition").1;
        while absorb_into(&mut trial, &newest, false) {}
        if (theory.size() - trial.size()).pays() {
            *theory = trial;
        }
    }
}
