//! Learn small logical theories, which a person can read and check, from tables with blanks and from
//! relational data, in SQLite or in Prolog.
//!
//! [`Data::load`] reads a table, a database or a task, [`Data::learn`] gives a [`Model`], and a model
//! predicts, explains, and is saved and shown. Each option has the name that the `inducta` command
//! gives it.
//!
//! ```
//! use inducta::{Data, Format, Options, ReadOptions, Source};
//!
//! let (read, options) = (ReadOptions::default(), Options::default());
//! let data = Data::load("../../examples/loans.csv", &read, &options)?;
//! let model = data.learn(&options)?.model;
//! assert!(model.show(Format::Text)?.contains("income is missing"));
//!
//! let row = "job,income,amount,guarantor\nstudent,15000,9000,no\n";
//! let predictions = model.predict(Source::csv("new", row.as_bytes()), &read, &options)?;
//! assert_eq!(predictions.class_of(0), "refuse");
//! # Ok::<(), inducta::Error>(())
//! ```

pub mod cnf;
mod compress;
mod cross_validation;
mod data;
mod database;
mod entailment;
mod error;
mod evaluation;
mod examples;
mod export;
mod frame;
mod learning;
mod model;
mod options;
mod output;
mod pace;
mod prediction;
mod query;
mod relational;
mod tabular;
mod text;
mod theory;
mod threads;
mod trace;
mod tradeoff;

pub use compress::{Compressed, Savings, compress};
pub use cross_validation::{CrossValidation, Fold, FoldFigures, Folds};
pub use data::{Check, Data, Source};
pub use entailment::{Answers, Subsumption, cover, subsume, subsumes};
pub use error::{Error, Result};
pub use evaluation::{Evaluation, RuleFigures};
pub use export::{Dialect, SqlOptions};
pub use frame::Column;
pub use inducta_base::{Control, InputError, Place, Progress, Verdict};
pub use inducta_entail::{DEFAULT_BUDGET, Engine};
pub use inducta_table::{Cell, DateOrder, DecimalMark, LetterCase, TextOptions};
pub use inducta_task::{Constant, Given, Relation};
pub use learning::{Learned, Report};
pub use model::{Bits, Model, Training};
pub use options::{ClassWeights, Method, Options, ReadOptions};
pub use output::Output;
#[doc(hidden)]
pub use prediction::Cell as PredictionCell;
pub use prediction::{Decision, Explanation, Predictions};
pub use query::{Answered, QUERY_BUDGET, query};
pub use theory::{Format, Size};
pub use trace::{Step, Trace, Traced};
pub use tradeoff::{Tradeoff, TradeoffPoint};
