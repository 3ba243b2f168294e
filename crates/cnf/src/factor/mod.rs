//! The lossless operators: S, W, V where it loses nothing, and resolve.
//!
//! They shorten a set of clauses without changing its models over the original variables. The same code
//! finishes a lossy theory, does all of lossless learning, and compresses formulas.

mod alternatives;
mod fold;
mod invent;
mod itemsets;
mod prices;
mod resolve;
mod store;
mod subsume;

use inducta_base::Control;
use rustc_hash::FxHashSet;

use self::invent::Inventor;
pub(crate) use self::prices::Measure;
use self::store::Store;
use crate::Lists;
use crate::length::NOISE;
use crate::lists::clash;

/// Clauses that say the same of the first `variables` as `clauses` do, in less.
///
/// Invented variables are numbered from `variables`. W needs `min_support` clauses.
pub(crate) fn factor(
    variables: usize,
    clauses: &Lists,
    measure: Measure,
    min_support: usize,
    control: &Control,
) -> Lists {
    let mut store = Store::new(variables);
    let mut seen = FxHashSet::default();
    for clause in clauses.iter().filter(|&clause| clash(clause).is_none() && seen.insert(clause)) {
        store.add(clause, None);
    }
    subsume::subsume(&mut store, control);
    let mut inventor = Inventor::default();
    let mut size = measure.of(&store);
    while !control.should_stop() {
        inventor.run(&mut store, measure, min_support.max(2), control);
        resolve::resolve(&mut store, measure);
        fold::fold(&mut store);
        let before = std::mem::replace(&mut size, measure.of(&store));
        if size > before - NOISE {
            break;
        }
    }
    store.clauses()
}

/// Clauses with fewer literals and the same models over the first `variables`.
///
/// Invented variables are numbered from `variables`, which must be above every variable in `clauses`.
/// Returns `None` if there are no numbers left for them.
pub fn compress(variables: usize, clauses: &Lists, control: &Control) -> Option<Lists> {
    // Work on the variables that occur, since a header may declare billions.
    let mut used: Vec<usize> = clauses.literals().iter().map(|lit| lit.var()).collect();
    used.sort_unstable();
    used.dedup();
    let variables = variables.max(clauses.variables());
    let dense = clauses.renamed(|var| used.partition_point(|&other| other < var));
    let short = factor(used.len(), &dense, Measure::Literals, 2, control);
    let invented = short.variables().saturating_sub(used.len());
    let name = |var: usize| used.get(var).copied().unwrap_or_else(|| variables + var - used.len());
    (variables + invented <= crate::Lit::VARIABLES).then(|| short.renamed(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lists::lists;

    /// What `operator` makes of clauses over five original variables and an invented sixth.
    fn after(operator: fn(&mut Store), clauses: &[&[i64]]) -> Lists {
        let mut store = Store::new(5);
        store.invent();
        for clause in lists(clauses).iter() {
            store.add(clause, None);
        }
        operator(&mut store);
        store.clauses()
    }

    #[test]
    fn resolve_undoes_only_a_w_that_no_longer_pays() {
        let resolve = |store: &mut Store| resolve::resolve(store, Measure::Literals);
        assert_eq!(
            after(resolve, &[&[6, 1, 2], &[-6, 3], &[-6, 4]]),
            lists(&[&[1, 2, 3], &[1, 2, 4]])
        );
        let paying: &[&[i64]] = &[&[6, 1, 2, 5], &[-6, 3], &[-6, 4], &[-6, -3, -4]];
        assert_eq!(after(resolve, paying), lists(paying));
    }

    #[test]
    fn v_uses_a_definition_only_if_it_is_the_one_definition() {
        assert_eq!(after(fold::fold, &[&[6, 1, 2], &[1, 2, 3]]), lists(&[&[6, 1, 2], &[-6, 3]]));
        let lossy: &[&[i64]] = &[&[6, 1, 2], &[6, 4], &[1, 2, 3]];
        assert_eq!(after(fold::fold, lossy), lists(lossy));
    }
}
