//! Predicate invention for first-order theories: Mistle's operators, lifted to clauses with variables.
//!
//! [`shorten`] rewrites some [`Rule`]s so that what they share is said once. Without [`Evidence`] it
//! changes no answer. [`Survey`] finds which clauses of a program may be rewritten, and [`unfold`]
//! puts definitions back in the place of their calls.

mod absorb;
mod alternate;
mod background;
mod conjoin;
mod matching;
mod mine;
mod naming;
mod order;
mod rule;
mod search;
mod subsume;
mod survey;
mod theory;
mod truncate;
mod undo;
mod unfold;

pub use background::Background;
pub use naming::{is_plain_name, is_reserved, renamed};
pub use rule::{Rule, length};
pub use search::{Shortened, shorten};
pub use survey::{Licence, Survey};
pub use theory::Evidence;
pub use unfold::unfold;

/// The most arguments of an invented predicate.
pub const MAX_ARITY: usize = 4;
