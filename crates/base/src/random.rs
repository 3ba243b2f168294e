//! Random numbers that are the same on every platform and for any number of threads.

use rand::SeedableRng;

/// The one generator in use: unlike `StdRng`, its output is fixed across versions and platforms.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one `stream` of work under the user's `seed`.
///
/// Number the streams by the piece of work (a fold, a start, a seed example), never by the thread.
pub fn seeded(seed: u64, stream: u64) -> Rng {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    Rng::seed_from_u64(seed.wrapping_mul(GOLDEN_RATIO).rotate_left(32) ^ stream)
}
