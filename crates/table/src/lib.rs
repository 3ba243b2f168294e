//! Table readers, typed columns and tests on them.
