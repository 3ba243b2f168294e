//! Learn small logical theories, which a person can read and check, from tables with blanks and from
//! relational (Prolog) data.

mod compress;
mod cross_validation;
mod data;
mod entailment;
mod error;
mod evaluation;
mod examples;
mod learning;
mod model;
mod options;
mod output;
mod prediction;
mod query;
mod relational;
mod tabular;
mod text;
mod theory;
mod tradeoff;

pub use compress::{Compressed, Savings, compress};
pub use cross_validation::{CrossValidation, Fold, FoldFigures, Folds};
pub use data::{Check, Data, Source};
pub use entailment::{Answers, Subsumption, cover, subsume, subsumes};
pub use error::{Error, Result};
pub use evaluation::{Evaluation, RuleFigures};
pub use inducta_base::{Control, InputError, Place, Progress, Verdict};
pub use inducta_entail::{DEFAULT_BUDGET, Engine};
pub use inducta_table::{DateOrder, DecimalMark, LetterCase, TextOptions};
pub use learning::{Learned, Report};
pub use model::{Bits, Model, Training};
pub use options::{ClassWeights, Method, Options, ReadOptions};
pub use output::Output;
pub use prediction::{Decision, Explanation, Predictions};
pub use query::{Answered, QUERY_BUDGET, query};
pub use theory::{Format, Size};
pub use tradeoff::{Tradeoff, TradeoffPoint};
