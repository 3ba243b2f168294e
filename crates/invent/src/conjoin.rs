//! The W operator: goals that several clauses share become one call.
//!
//! The arguments are the variables that some use shares with the rest of its clause, and the
//! constants on which the uses differ. A use that would make the call too wide is left out.

use inducta_prolog::{Clause, Ground, Term};
use itertools::Itertools;

use crate::mine::{Pattern, Use};
use crate::order::Order;
use crate::rule::Size;
use crate::theory::{Edit, Theory};
use crate::{MAX_ARITY, Rule};

/// The different sets of arguments, among those that uses need, that are tried alone and in pairs.
const SETS_TRIED: usize = 6;

/// The edit that defines a pattern and calls it, if enough of its uses can share a definition.
pub fn propose(theory: &mut Theory, pattern: &Pattern) -> Option<Edit> {
    let uses = choose(theory, pattern)?;
    let arguments = needs(theory, &uses).into_iter().fold(0, |all, own| all | own);
    let name = theory.fresh_name();
    let mut edit = Edit::default();
    edit.added.push(define(theory, pattern, &uses, name, arguments));
    theory.declare(&edit.added);
    for own in uses.chunk_by(|a, b| a.slot == b.slot) {
        edit.removed.push(own[0].slot);
        edit.added.push(fold(theory, own, name, arguments));
    }
    theory.is_portable(&edit).then_some(edit)
}

/// For each use, the set of the pattern's variables that it needs to be arguments.
fn needs(theory: &Theory, uses: &[Use]) -> Vec<u64> {
    let needs = |found: &Use| {
        let outside = theory.rule(found.slot).vars_outside(&found.places);
        found.variables(|var, value| match value {
            Term::Var(own) => outside.contains(own),
            _ => uses.iter().any(|other| other.values[var] != *value),
        })
    };
    uses.iter().map(needs).collect()
}

/// The uses that save most with a call that is narrow enough.
fn choose(theory: &Theory, pattern: &Pattern) -> Option<Vec<Use>> {
    let uses = pattern.disjoint_uses(theory).cloned().collect_vec();
    let (needs, size) = (needs(theory, &uses), Size::of(theory.terms, &pattern.goals));
    let is_narrow = |set: &u64| set.count_ones() as usize <= MAX_ARITY;
    let sets = needs.iter().copied().filter(is_narrow).unique().take(SETS_TRIED).collect_vec();
    let unions = sets.iter().cartesian_product(&sets).map(|(a, b)| a | b);
    let served = |set: u64| needs.iter().positions(move |own| own & !set == 0);
    let saving = |&set: &u64| {
        let (calls, width) = (served(set).count() as i64, i64::from(set.count_ones()));
        (calls - 1) * size.length - (calls + 1) * Size::of_flat_literal(width).length
    };
    let all = needs.iter().fold(0, |all, own| all | own);
    let best = unions.chain([all]).filter(is_narrow).max_by_key(saving)?;
    let chosen = served(best).map(|place| uses[place].clone()).collect_vec();
    // Each call saves all the goals but one, and the definition costs them all and a head.
    (chosen.len() as i64 * (size.literals - 1) > size.literals).then_some(chosen)
}

fn define(theory: &Theory, pattern: &Pattern, uses: &[Use], name: Ground, arguments: u64) -> Rule {
    let (terms, first) = (theory.terms, &uses[0]);
    let is_argument = |var: u32| arguments >> var & 1 == 1;
    let value = |var: u32| match &first.values[var as usize] {
        constant @ Term::Ground(_) if !is_argument(var) => constant.clone(),
        _ => Term::Var(var),
    };
    let label = |var: usize| {
        let named = uses.iter().find_map(|found| match found.values[var] {
            Term::Var(own) => Some(theory.rule(found.slot).labels[own as usize].clone()),
            _ => None,
        });
        named.unwrap_or_else(|| "value".into())
    };
    let vars = 0..first.values.len() as u32;
    let head = Term::compound(terms, name, vars.filter(|&var| is_argument(var)).map(Term::Var));
    let body = pattern.goals.iter().map(|goal| goal.substitute(terms, value)).collect();
    Rule {
        clause: Clause { head, body },
        labels: (0..first.values.len()).map(label).collect(),
        origin: theory.rule(first.slot).origin,
        free: uses.iter().all(|found| theory.rule(found.slot).free),
        cover: Default::default(),
    }
}

/// One rule with a call for each of its uses, short of any that an earlier call now keeps apart.
fn fold(theory: &Theory, uses: &[Use], name: Ground, arguments: u64) -> Rule {
    let (mut rule, mut pending) = (theory.rule(uses[0].slot).clone(), uses.to_vec());
    while let Some(found) = pending.pop() {
        let Some(position) = Order::new(theory, &rule).gather(&found.places) else { continue };
        let call = Term::compound(theory.terms, name, found.values_of(arguments));
        rule = rule.folded(&found.places, position, call);
        for place in pending.iter_mut().flat_map(|other| &mut other.places) {
            *place -= found.places.iter().filter(|&&gone| gone < *place).count() as u8;
            *place += u8::from(usize::from(*place) >= position);
        }
    }
    rule
}
