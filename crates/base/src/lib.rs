//! What every learner and engine shares: bit-set kernels, code lengths, budgets and input errors.

pub mod bits;
mod budget;
pub mod code;
mod control;
mod input;
mod random;
mod time_limit;

pub use bits::BitSet;
pub use budget::{Budget, Exhausted, Verdict};
pub use code::Bits;
pub use control::{Control, Progress};
pub use input::{InputError, Place, decode, did_you_mean, read_bytes, read_text};
pub use random::{Rng, seeded};
