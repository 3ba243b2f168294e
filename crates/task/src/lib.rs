//! Aleph and GILPS files read into one task type.
