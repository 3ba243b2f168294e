//! Item lists as a formula: a clause for each row, which forbids its items together.
//!
//! A set of items falsifies the formula exactly when it holds some whole row. A row's last item is
//! treated like the others, so the lists need have no class.

use inducta_cnf::Lit;
use inducta_cnf::dimacs::Formula;
use inducta_table::ItemLists;
use itertools::Itertools;

/// Larger items would leave too few numbers for invented variables.
const LARGEST_OWN_NUMBER: u64 = Lit::VARIABLES as u64 / 2;

/// Item N is variable N where DIMACS allows that. Otherwise comments give each variable's item.
pub(super) fn formula(lists: &ItemLists) -> Formula {
    let sorted = lists.items.iter().copied().sorted_unstable().collect_vec();
    let own_numbers = sorted.iter().all(|item| (1..=LARGEST_OWN_NUMBER).contains(item));
    let variable = |item: u64| {
        if own_numbers { item as usize - 1 } else { sorted.partition_point(|&other| other < item) }
    };
    let absent = lists.items.iter().map(|&item| Lit::new(variable(item), false)).collect_vec();
    let clauses =
        lists.rows.iter().map(|row| row.iter().map(|&item| absent[item as usize])).collect();

    let mut comments = vec!["the models are the sets of items that hold no whole row".to_owned()];
    if own_numbers {
        comments.push("variable N is item N".into());
    } else {
        comments.extend((1..).zip(&sorted).map(|(number, item)| format!("{number} item {item}")));
    }
    Formula { variables: sorted.last().map_or(0, |&item| variable(item) + 1), clauses, comments }
}
