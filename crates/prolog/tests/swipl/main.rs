//! The reader, the writer and the machine against SWI-Prolog.

mod arithmetic;
mod goals;
mod oracle;
mod programs;
mod terms;

use inducta_base::Rng;
use rand::seq::IndexedRandom;

/// One of the space-separated `options`.
fn pick<'a>(rng: &mut Rng, options: &'a str) -> &'a str {
    options.split_whitespace().collect::<Vec<_>>().choose(rng).unwrap()
}
