//! DIMACS formulas. What is read is written, read again and compressed.

#![no_main]

use std::path::Path;

use inducta_base::Control;
use inducta_cnf::dimacs;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(formula) = dimacs::read(text, Path::new("")) else { return };
    let written = dimacs::write(&formula.comments, formula.variables, &formula.clauses);
    let again = dimacs::read(&written, Path::new("")).unwrap();
    assert_eq!((again.variables, &again.clauses), (formula.variables, &formula.clauses));
    let short = inducta_cnf::compress(formula.variables, &formula.clauses, &Control::default());
    assert!(short.is_none_or(|short| short.literals().len() <= formula.clauses.literals().len()));
});
