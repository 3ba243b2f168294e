//! Moving each threshold from the menu's coarse cuts to its best place among all the rows.
//!
//! Only the rows at stake in a rule bear on its thresholds. They leave wider gaps than the whole
//! column does, so the cut that is taken from a gap needs fewer digits.

use inducta_base::{BitSet, Control};
use inducta_table::readable_cut;

use crate::data::Data;
use crate::literal::{Check, Draft, Literal};
use crate::menu::Menu;

/// A threshold moves past rows only to mend more errors than this.
const INERTIA: f64 = 1.5;

/// Tunes every threshold of `draft`.
pub fn tune(data: &Data, menu: &Menu, draft: &mut Draft, control: &Control) {
    let has_cut = |literals: &[Literal]| literals.iter().any(|it| it.check.cut().is_some());
    if control.should_stop() || !draft.rules.iter().any(|rule| has_cut(&rule.literals)) {
        return;
    }
    // From the last rule up, since a rule's stake depends on what those below it get right.
    let mut decided = data.decided(draft);
    let mut reach = decided.pop().unwrap_or_default();
    let mut right = data.of_class(draft.default);
    for (rule, decided) in draft.rules.iter_mut().zip(decided).rev() {
        if control.should_stop() {
            return;
        }
        reach.union_with(&decided);
        let own = data.of_class(rule.class);
        let stake = &(&own ^ &right) & &reach;
        for index in 0..rule.literals.len() {
            if has_cut(&rule.literals[index..=index]) {
                let mut others = rule.literals.clone();
                let literal = others.remove(index);
                let rows = data.passing(&stake, &others);
                rule.literals[index].check = best_cut(data, menu, literal, &rows, &own);
            }
        }
        let cover = data.passing(&data.counted, &rule.literals);
        right.difference_with(&cover);
        right.union_with(&(&cover & &own));
    }
}

/// `literal` with the cut, between its neighbours on the menu, that best keeps the `own` rows
/// among `rows` and leaves out the rest.
fn best_cut(data: &Data, menu: &Menu, literal: Literal, rows: &BitSet, own: &BitSet) -> Check {
    let Some(cut) = literal.check.cut() else { return literal.check };
    let keeps_low = matches!(literal.check, Check::AtMost(_));
    let (low, high) = menu.feature(literal.column).neighbours(cut);
    let cells = rows.ones().zip(data.cells(literal.column, rows));
    let mut steps: Vec<(f64, f64)> = cells
        .filter(|&(_, cell)| low < cell && cell <= high)
        .map(|(row, cell)| {
            (cell, if own[row] == keeps_low { data.weight(row) } else { -data.weight(row) })
        })
        .collect();
    steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let (mut start, mut gain) = (low, 0.0);
    let mut best = (f64::MIN, cut, cut);
    for (end, step) in steps.into_iter().chain([(high, 0.0)]) {
        let score = gain + if (start..end).contains(&cut) { INERTIA } else { 0.0 };
        if start < end && score > best.0 {
            best = (score, start, end);
        }
        (start, gain) = (end, gain + step);
    }
    let cut = readable_cut(&data.columns[literal.column].values, best.1, best.2);
    if keeps_low { Check::AtMost(cut) } else { Check::Above(cut) }
}
