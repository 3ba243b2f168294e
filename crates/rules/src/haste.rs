//! Leaving time, under a limit, to finish a list.
//!
//! The search works on a sample, but its list is then confirmed and scored on all the rows. For a long
//! list and a large table that takes longer than the search did.

use std::time::{Duration, Instant};

use inducta_base::Control;

use crate::data::Data;
use crate::literal::{Check, Literal};

/// The passes over its column that a condition costs once the search has stopped.
const PASSES: u32 = 8;

/// The columns that are timed.
const TIMED: usize = 4;

/// The time that each condition of a list takes to finish. With no time limit, none is measured.
pub fn time_per_condition(data: &Data, control: &Control) -> Duration {
    let time = |column: usize| {
        let start = Instant::now();
        data.passing(&data.counted, &[Literal { column, check: Check::Present }]);
        start.elapsed()
    };
    let timed = control.time_left().map_or(0, |_| data.columns.len().min(TIMED));
    let mut times: Vec<Duration> = (0..timed).map(time).collect();
    times.sort_unstable();
    times.get(timed / 2).map_or(Duration::ZERO, |&median| PASSES * median)
}
