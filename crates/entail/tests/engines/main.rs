//! Every engine, held to slow and obvious code on seeded random cases.

mod background;
mod ground;

use inducta_entail::Clause;
use inducta_prolog::{Operators, Term, Terms, parse_term};

fn term(terms: &Terms, text: &str) -> Term {
    parse_term(text, terms, &Operators::standard()).unwrap().term
}

fn clause(terms: &Terms, text: &str) -> Clause {
    Clause::from_term(terms, &term(terms, text)).unwrap()
}

fn clause_text(head: &str, body: &[String]) -> String {
    if body.is_empty() { head.to_owned() } else { format!("{head} :- {}", body.join(", ")) }
}
