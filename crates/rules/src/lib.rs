//! The default learner for tables.
