//! What every learner and engine shares: bit-set kernels, code lengths, budgets, input errors and
//! the phrases of messages.

pub mod bits;
mod budget;
pub mod code;
mod control;
mod input;
mod random;
mod search;
mod time_limit;
mod words;

pub use bits::BitSet;
pub use budget::{Budget, Exhausted, Verdict};
pub use code::Bits;
pub use control::{Control, Progress};
pub use input::{InputError, Place, decode, lines, read_bytes, read_text};
pub use random::{Rng, seeded};
pub use search::{first_largest, position_or_push};
pub use words::{counted, did_you_mean, free_name, some_of};
