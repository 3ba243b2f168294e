//! ARFF files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inducta_fuzz::read_table("table.arff", bytes));
