//! How much work each mode's calls take, measured on a few examples before any search.
//!
//! A search makes millions of calls, so it cannot afford a mode whose calls run to the end of their
//! budget, as left recursion and endless generators do. Nor would Prolog finish a theory that used
//! one. Such a mode is left out. A mode that is merely slow gets a larger budget. No label is read.

use std::sync::atomic::Ordering;

use inducta_entail::DEFAULT_BUDGET;

use crate::bottom::saturate;
use crate::shared::Shared;

/// The examples that are saturated under each head.
const PROBED_EXAMPLES: usize = 3;

/// The budget of a call, unless its mode has proved slow.
pub const USUAL_STEPS: u64 = 200_000;

/// What is wrong with a body mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ModeFault {
    /// A call did not end in the first trial, so the mode is not used.
    Endless,
    /// Some later calls ran out of budget, so answers may be missing.
    CutShort,
    /// Some calls failed at the limit on depth.
    TooDeep,
    /// It gives no literal for any example.
    Idle,
}

/// Sets the budget of each mode, and takes the endless ones out of the language.
pub fn calibrate(shared: &mut Shared) {
    let Shared { language, instances, .. } = &*shared;
    if language.shapes[language.heads().end..].iter().all(|shape| shape.facts.is_some()) {
        return;
    }
    let mut background = shared.background();
    background.longest_calls = Some(vec![0; language.shapes.len()]);
    for head in language.heads() {
        let matched = &instances.frames[head].matched;
        let step = matched.count_ones(..).div_ceil(PROBED_EXAMPLES).max(1);
        for instance in matched.ones().step_by(step) {
            saturate(shared, &mut background, head, instance, shared.layers);
        }
    }
    let longest = background.longest_calls.take().unwrap_or_default();
    for (shape, &steps) in shared.language.shapes.iter_mut().zip(&longest) {
        shape.endless = steps >= DEFAULT_BUDGET;
        shape.steps = if steps > USUAL_STEPS / 4 { DEFAULT_BUDGET } else { USUAL_STEPS };
        shape.body.retain(|&mode| longest[mode] < DEFAULT_BUDGET);
    }
}

/// The fault of a mode whose calls have not all ended.
pub fn fault(shared: &Shared, mode: usize) -> Option<ModeFault> {
    let shape = &shared.language.shapes[mode];
    let cut_short = shape.cut_short.load(Ordering::Relaxed).then_some(ModeFault::CutShort);
    let too_deep = shape.too_deep.load(Ordering::Relaxed).then_some(ModeFault::TooDeep);
    shape.endless.then_some(ModeFault::Endless).or(cut_short).or(too_deep)
}
