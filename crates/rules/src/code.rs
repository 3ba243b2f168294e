//! The description length of the labels, given a list.
//!
//! A list is sent rule by rule, with a bit before each rule and after each literal that says
//! whether more follow. A literal names its column, then one of that column's tests. The labels of
//! the rows that each rule decides are then sent in an adaptive code of their own.
//!
//! No code can shorten random labels by `k` bits with a probability above `2^-k`, however hard
//! the search, so this is also the test that keeps noise from getting rules.

use inducta_base::Bits;
use inducta_base::code::log2_gamma;

use crate::FEWEST_ROWS_TO_TEST;
use crate::data::Data;
use crate::literal::{Draft, DraftRule, Literal};
use crate::menu::Menu;
use crate::sample::Row;

/// The bits for the labels with no rules, for `draft`, and for the labels given `draft`.
pub fn bits(data: &Data, menu: &Menu, draft: &Draft) -> Bits {
    Bits {
        data: label_bits(data, &data.totals),
        theory: draft.rules.iter().map(|rule| rule_bits(menu, &rule.literals)).sum(),
        errors: data.decided(draft).iter().map(|rows| label_bits(data, &data.counts(rows))).sum(),
    }
}

/// As [`bits`], for none of the rules of `draft`, for its first, for its first two, and so on.
pub fn bits_by_rule(data: &Data, menu: &Menu, draft: &Draft) -> Vec<Bits> {
    let counts: Vec<_> = data.decided(draft).iter().map(|rows| data.counts(rows)).collect();
    let mut rest = vec![0.0; data.classes];
    let mut undecided = vec![0.0; counts.len()];
    for (own, bits) in counts.iter().zip(&mut undecided).rev() {
        rest.iter_mut().zip(own).for_each(|(sum, count)| *sum += count);
        *bits = label_bits(data, &rest);
    }
    let mut sent = Bits { data: label_bits(data, &data.totals), ..Bits::default() };
    let step = |(place, undecided): (usize, f64)| {
        let bits = Bits { errors: sent.errors + undecided, ..sent };
        if let Some(rule) = draft.rules.get(place) {
            sent.theory += rule_bits(menu, &rule.literals);
            sent.errors += label_bits(data, &counts[place]);
        }
        bits
    };
    undecided.into_iter().enumerate().map(step).collect()
}

/// Whether the columns demonstrably bear on the class: whether any of `drafts`, any one of their
/// rules, or the strongest literal on `rows`, saves more bits than it costs. A `detail` above 1
/// divides that cost.
pub fn beats_chance(data: &Data, menu: &Menu, rows: &[Row], drafts: &[Draft], detail: f64) -> bool {
    let saves = |rules: &[DraftRule]| {
        let bits = bits(data, menu, &Draft { rules: rules.to_vec(), default: 0 });
        bits.theory / detail.max(1.0) + bits.errors < bits.data
    };
    // An exact list needs no code for the labels, only each rule's class.
    let fits_exactly = |draft: &Draft| {
        let bits = bits(data, menu, draft);
        let classes = draft.rules.len() as f64 * (data.classes as f64 - 1.0).log2();
        let is_short = data.rows() < FEWEST_ROWS_TO_TEST || bits.theory + classes < bits.data;
        is_short && data.wrong(draft).is_clear()
    };
    let alone = |literal: &Literal| saves(&[DraftRule { class: 0, literals: vec![*literal] }]);
    drafts.iter().any(|it| saves(&it.rules) || fits_exactly(it) || it.rules.chunks(1).any(saves))
        || menu.strongest(data, rows).first().is_some_and(alone)
}

/// The bits for labels with these `counts`, each predicted from those before it and from one
/// imaginary row that is spread over the classes. For two classes this is the Krichevsky-Trofimov
/// code; for hundreds, that one would need hundreds of rows to notice that a rule is pure.
pub fn label_bits(data: &Data, counts: &[f64]) -> f64 {
    let prior = 1.0 / data.totals.iter().filter(|&&total| total > 0.0).count() as f64;
    let counts = counts.iter().filter(|&&count| count > 0.0).map(|count| count / data.unit);
    let foreseen = counts.clone().map(|count| log2_gamma(count + prior) - log2_gamma(prior));
    (log2_gamma(counts.sum::<f64>() + 1.0) - foreseen.sum::<f64>()).max(0.0)
}

/// The bits for a rule. Its literals could be sent in any order, which gives some back.
pub fn rule_bits(menu: &Menu, literals: &[Literal]) -> f64 {
    let choices = |literal: &Literal| menu.testable * menu.feature(literal.column).choices;
    let named: f64 = literals.iter().map(|literal| 1.0 + (choices(literal) as f64).log2()).sum();
    let stated: f64 = literals.iter().map(|literal| menu.feature(literal.column).bits).sum();
    1.0 + named + stated - log2_gamma(literals.len() as f64 + 1.0)
}
