//! Saturation and the searches for relational theories.
