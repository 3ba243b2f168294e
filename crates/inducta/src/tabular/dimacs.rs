//! A Mistle theory as a DIMACS formula, with the meaning of each variable in a comment.

use super::compiled::Compiled;
use super::{TableTheory, text};
use crate::{Error, Result};

pub(super) fn formula(theory: &TableTheory) -> Result<String> {
    let refusal = "only a theory learned with --method mistle is a CNF formula; this one is an ordered list of rules";
    let formula = Compiled::of(theory).formula.ok_or_else(|| Error::usage(refusal))?;
    let covered = &theory.classes[theory.lists[0].otherwise.class as usize];
    let tests = formula
        .variables
        .iter()
        .map(|variable| text::test(&theory.columns[variable.column], &variable.tests[1]));
    let invented = theory.invented[..formula.cnf.invented()]
        .iter()
        .map(|invented| format!("{} (invented)", invented.name));
    let names: Vec<String> = tests.chain(invented).collect();
    let mut comments = vec![format!(
        "{} = {covered} where a row's known values, as unit clauses, leave this satisfiable",
        theory.target
    )];
    comments.extend((1..).zip(&names).map(|(number, name)| format!("{number} {name}")));
    Ok(inducta_cnf::dimacs::write(&comments, names.len(), formula.cnf.clauses()))
}
