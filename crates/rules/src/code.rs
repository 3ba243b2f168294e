//! The description length of the labels, given a list.
//!
//! A list is sent rule by rule, with a bit before each rule and after each literal that says
//! whether more follow. A literal names its column, then one of that column's tests. The labels of
//! the rows that each rule decides are then sent in a Krichevsky-Trofimov code of their own.
//!
//! No code can shorten random labels by `k` bits with a probability above `2^-k`, however hard
//! the search, so this is also the test that keeps noise from getting rules.

use inducta_base::{Bits, code};

use crate::data::Data;
use crate::literal::{Draft, DraftRule, Literal};
use crate::menu::Menu;

/// The bits for the labels with no rules, for `draft`, and for the labels given `draft`.
pub fn bits(data: &Data, menu: &Menu, draft: &Draft) -> Bits {
    let all = data.counts(&data.counted);
    let errors =
        data.decided(draft).into_iter().map(|rows| labels(data, &all, &data.counts(&rows)));
    Bits {
        data: labels(data, &all, &all),
        theory: draft.rules.iter().map(|rule| rule_bits(menu, &rule.literals)).sum(),
        errors: errors.sum(),
    }
}

/// Whether `draft`, or any rule or literal of it alone, saves more bits than it costs once the
/// cost is divided by `detail`.
pub fn compresses(data: &Data, menu: &Menu, draft: &Draft, detail: f64) -> bool {
    let saves = |rules: Vec<DraftRule>| {
        let bits = bits(data, menu, &Draft { rules, default: 0 });
        bits.theory / detail.max(1.0) + bits.errors < bits.data
    };
    let terms = draft.rules.iter().flat_map(|rule| rule.literals.chunk_by(Literal::shares_set));
    saves(draft.rules.clone())
        || draft.rules.iter().any(|rule| saves(vec![rule.clone()]))
        || terms
            .into_iter()
            .any(|term| saves(vec![DraftRule { class: 0, literals: term.to_vec() }]))
}

fn labels(data: &Data, all: &[f64], counts: &[f64]) -> f64 {
    let present = counts.iter().zip(all).filter(|(_, all)| **all > 0.0);
    let counts: Vec<f64> = present.map(|(count, _)| count / data.unit).collect();
    if counts.len() < 2 { 0.0 } else { code::labels(&counts) }
}

fn rule_bits(menu: &Menu, literals: &[Literal]) -> f64 {
    let literal = |literal: &Literal| 1.0 + menu.choices(literal.column).log2();
    let orders = code::log2_gamma(literals.len() as f64 + 1.0);
    1.0 + literals.iter().map(literal).sum::<f64>() - orders
}
