//! Times every engine on each pair, for the entailment benchmark.
//!
//! `pair_times HYPOTHESES EXAMPLES` prints a line `engine literals verdict microseconds` for each
//! engine, hypothesis and example, in that order. Compiling the hypotheses is not timed.
//! Sorting the examples falls to the first pair, and each index or table to the first that needs it.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use inducta_base::{Verdict, read_text};
use inducta_entail::{Clause, DEFAULT_BUDGET, Engine, GroundClause, Hypotheses, Literal};
use inducta_prolog::{Operators, Reader, Terms};

/// An engine is run again, and each pair keeps its least time, until it has had this long.
const PATIENCE: Duration = Duration::from_millis(100);

fn read(terms: &mut Terms, path: &Path) -> Result<Vec<Clause>, Box<dyn Error>> {
    let (mut reader, operators) = (Reader::new(read_text(path)?, path), Operators::standard());
    let mut clauses = Vec::new();
    while let Some(sentence) = reader.read_mut(terms, &operators) {
        clauses.push(Clause::from_term(terms, &sentence?.term).ok_or("a term is not a clause")?);
    }
    Ok(clauses)
}

fn ground(terms: &Terms, clause: &Clause) -> Option<GroundClause> {
    let atom = |literal: &Literal| literal.to_term(terms).ground();
    Some(GroundClause {
        head: atom(&clause.head)?,
        body: clause.body.iter().map(atom).collect::<Option<_>>()?,
    })
}

fn time_pairs(
    hypotheses: &Hypotheses<'_>,
    examples: &[GroundClause],
    engine: Engine,
) -> Vec<(Verdict, Duration)> {
    let (mut times, mut last) = (Vec::new(), Instant::now());
    hypotheses.each_verdict(examples, engine, DEFAULT_BUDGET, |verdict| {
        let start = std::mem::replace(&mut last, Instant::now());
        times.push((verdict, last - start));
    });
    times
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, hypotheses, examples] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: pair_times HYPOTHESES EXAMPLES".into());
    };
    let mut terms = Terms::new();
    let (clauses, examples) =
        (read(&mut terms, hypotheses.as_ref())?, read(&mut terms, examples.as_ref())?);
    let examples: Option<Vec<_>> = examples.iter().map(|example| ground(&terms, example)).collect();
    let examples = examples.ok_or("an example is not ground")?;
    let hypotheses = Hypotheses::new(&terms, &clauses);
    for engine in Engine::ALL {
        let start = Instant::now();
        let mut least = time_pairs(&hypotheses, &examples, engine);
        while start.elapsed() < PATIENCE {
            let again = time_pairs(&hypotheses, &examples, engine);
            least.iter_mut().zip(again).for_each(|(least, again)| least.1 = least.1.min(again.1));
        }
        for (pair, (verdict, time)) in least.into_iter().enumerate() {
            let literals = clauses[pair / examples.len()].body.len();
            println!("{engine} {literals} {} {:.3}", verdict.symbol(), 1e6 * time.as_secs_f64());
        }
    }
    Ok(())
}
