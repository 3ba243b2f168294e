//! Prolog programs: each is loaded, and its predicates are called.

#![no_main]

use inducta_base::Budget;
use inducta_prolog::{Loader, Machine, Program, Term, Writer};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut loader = Loader::new();
    loader.skip_syntax_errors();
    // A directive may stop the loading. The operators and clauses before it still count.
    _ = loader.consult_text(text, inducta_fuzz::folder().join("program.pl"), &mut |_| Ok(false));
    let program = loader.finish();
    call_each_predicate(&program);
});

fn call_each_predicate(program: &Program) {
    let (terms, mut machine) = (program.terms(), Machine::new(program));
    for (predicate, ..) in program.predicates().take(8) {
        let goal = Term::compound(terms, predicate.name, (0..predicate.arity).map(Term::Var));
        _ = machine.solve(&goal, &[], &mut Budget::new(2000), |solution| {
            !Writer::new(terms).abridged(200).term(&solution.instance(&goal)).is_empty()
        });
    }
    _ = program.faults();
}
