//! Dropping the rules and literals that do not shorten the description enough.
//!
//! Where the classes are evenly mixed, chance moves the count of errors so far that a test can seem
//! to pay. So each rule and literal must also save a share of its own bits: either in the code for
//! the labels, or by being right so much more often than wrong, on the rows whose prediction it
//! changes, that coin flips are a poor code for that. The share grows with the table, since in a
//! small one even sound rules cannot save it all.

use inducta_base::{BitSet, Control, bits, code};

use crate::code::{label_bits, rule_bits};
use crate::data::Data;
use crate::literal::{Draft, Literal};
use crate::menu::Menu;

/// From this many rows of evidence, a test must save all of its bits.
const STRICT_ROWS: f64 = 10_000.0;

/// A rule, or the default, and its rows.
struct Leaf {
    class: usize,
    cover: BitSet,
    /// The rows that it is the first to cover.
    decided: BitSet,
    /// The bits for their labels.
    bits: f64,
}

/// Prunes `draft`; less so, the more `detail` is above 1.
pub fn prune(data: &Data, menu: &Menu, draft: &mut Draft, detail: f64, control: &Control) {
    if control.should_stop() {
        return;
    }
    let evidence = data.totals.iter().sum::<f64>() / data.unit;
    let share = (evidence / STRICT_ROWS).sqrt().min(1.0) / detail.max(1.0);
    let cover = |literals: &[Literal]| data.passing(&data.counted, literals);
    let rules = draft.rules.iter().map(|rule| (rule.class, cover(&rule.literals)));
    let rules = rules.chain([(draft.default, cover(&[]))]);
    let leaves = rules.zip(data.decided(draft)).map(|((class, cover), decided)| Leaf {
        class,
        bits: label_bits(data, &data.counts(&decided)),
        cover,
        decided,
    });
    let mut leaves: Vec<Leaf> = leaves.collect();

    // A rule that grows wider may leave another with nothing to say, so go round again.
    let mut widened = true;
    while std::mem::take(&mut widened) {
        for place in (0..draft.rules.len()).rev().take_while(|_| !control.should_stop()) {
            let literals = &mut draft.rules[place].literals;
            let nothing = BitSet::with_capacity(data.labels.len());
            if try_cover(data, &mut leaves[place..], nothing, share * rule_bits(menu, literals)) {
                draft.rules.remove(place);
                leaves.remove(place);
                continue;
            }
            for index in (0..literals.len()).rev() {
                let shorter = [&literals[..index], &literals[index + 1..]].concat();
                let refund = share * (rule_bits(menu, literals) - rule_bits(menu, &shorter));
                if !shorter.is_empty()
                    && try_cover(data, &mut leaves[place..], cover(&shorter), refund)
                {
                    (*literals, widened) = (shorter, true);
                }
            }
        }
    }
}

/// Gives the first of `leaves` a new `cover`, if that loses fewer than `refund` bits by both
/// measures. Says whether it did.
fn try_cover(data: &Data, leaves: &mut [Leaf], cover: BitSet, refund: f64) -> bool {
    let meet = |a: &BitSet, b: &BitSet| bits::count_and(a.as_slice(), b.as_slice()) > 0;
    let mut own = &leaves[0].decided & &cover;
    let mut released = &leaves[0].decided ^ &own;
    let (mut mended, mut broken) = (0.0, 0.0);
    let mut changes = Vec::new();
    for (index, leaf) in leaves.iter().enumerate().skip(1) {
        if meet(&leaf.decided, &cover) || meet(&leaf.cover, &released) {
            let (lost, gained) = (&leaf.decided & &cover, &leaf.cover & &released);
            if leaf.class != leaves[0].class {
                let (lost, gained) = (data.counts(&lost), data.counts(&gained));
                mended += (lost[leaves[0].class] + gained[leaf.class]) / data.unit;
                broken += (lost[leaf.class] + gained[leaves[0].class]) / data.unit;
            }
            own.union_with(&lost);
            released.difference_with(&gained);
            changes.push((index, &(&leaf.decided ^ &lost) | &gained));
        }
    }
    if broken > mended && mended + broken - code::labels(&[mended, broken]) >= refund {
        return false;
    }
    changes.push((0, own));
    let bits: Vec<f64> = changes.iter().map(|it| label_bits(data, &data.counts(&it.1))).collect();
    let before: f64 = changes.iter().map(|change| leaves[change.0].bits).sum();
    let accepted = bits.iter().sum::<f64>() - before < refund;
    if accepted {
        leaves[0].cover = cover;
        for ((index, decided), bits) in changes.into_iter().zip(bits) {
            (leaves[index].decided, leaves[index].bits) = (decided, bits);
        }
    }
    accepted
}
