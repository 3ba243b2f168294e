//! Hypotheses and ground examples from Prolog text.

use std::path::Path;

use inducta_base::{InputError, Place, read_text};
use inducta_entail::{Clause, GroundClause};
use inducta_prolog::{Operators, Reader, Sentence, Term, Terms, atom};

/// Reads the next sentence. A shared store and a private one have different ways.
type Next<'n> = dyn FnMut(&mut Reader<'_>) -> Option<Result<Sentence, InputError>> + 'n;

/// The sentences of a file, directives included.
pub fn sentences(path: &Path, next: &mut Next<'_>) -> Result<Vec<Sentence>, InputError> {
    let mut reader = Reader::new(read_text(path)?, path);
    std::iter::from_fn(|| next(&mut reader)).collect()
}

/// The same, into a store that no other thread is using.
pub fn sentences_mut(path: &Path, terms: &mut Terms) -> Result<Vec<Sentence>, InputError> {
    let operators = Operators::standard();
    sentences(path, &mut |reader| reader.read_mut(terms, &operators))
}

/// What `convert` makes of each of the sentences of `path`. Directives get a warning instead.
pub fn clauses<T>(
    terms: &Terms,
    path: &Path,
    sentences: &[Sentence],
    warnings: &mut Vec<String>,
    mut convert: impl FnMut(&Terms, &Sentence) -> Result<T, String>,
) -> Result<Vec<T>, InputError> {
    let mut clauses = Vec::new();
    for sentence in sentences {
        clauses.extend(clause(terms, path, sentence, warnings, &mut convert)?);
    }
    at_least_one(path, clauses)
}

/// The ground clauses of a file, most of which need no parser.
pub fn examples(
    path: &Path,
    terms: &mut Terms,
    warnings: &mut Vec<String>,
) -> Result<Vec<GroundClause>, InputError> {
    let (mut reader, operators) = (Reader::new(read_text(path)?, path), Operators::standard());
    let mut examples = Vec::new();
    loop {
        if let Some(mut body) = reader.read_ground_rule(terms) {
            examples.push(GroundClause { head: body.remove(0), body });
        } else if let Some(sentence) = reader.read_mut(terms, &operators) {
            examples.extend(clause(terms, path, &sentence?, warnings, example)?);
        } else {
            return at_least_one(path, examples);
        }
    }
}

fn clause<T>(
    terms: &Terms,
    path: &Path,
    sentence: &Sentence,
    warnings: &mut Vec<String>,
    convert: impl FnOnce(&Terms, &Sentence) -> Result<T, String>,
) -> Result<Option<T>, InputError> {
    let place = || Place::line(path, sentence.line);
    let starts_with = |mark| sentence.term.args_of::<1>(terms, mark).is_some();
    if starts_with(atom::NECK) || starts_with(atom::QUERY) {
        warnings.push(place().error("this directive is not run").to_string());
        return Ok(None);
    }
    convert(terms, sentence).map(Some).map_err(|cause| place().error(cause))
}

fn at_least_one<T>(path: &Path, clauses: Vec<T>) -> Result<Vec<T>, InputError> {
    if clauses.is_empty() {
        return Err(Place::file(path).error("this file holds no clause"));
    }
    Ok(clauses)
}

pub fn hypothesis(terms: &Terms, sentence: &Sentence) -> Result<Clause, String> {
    Ok(Clause::from_prolog(terms, &with_head(terms, sentence)?))
}

pub fn example(terms: &Terms, sentence: &Sentence) -> Result<GroundClause, String> {
    let clause = with_head(terms, sentence)?;
    let body = clause.body.iter().map(Term::ground).collect::<Option<_>>();
    clause.head.ground().zip(body).map(|(head, body)| GroundClause { head, body }).ok_or_else(|| {
        let variable = &sentence.names[0];
        format!("an example must be ground, but this has the variable {variable} (the hypotheses come first)")
    })
}

/// A bare conjunction or list would be taken for one fact, and matched as a term.
fn with_head(terms: &Terms, sentence: &Sentence) -> Result<inducta_prolog::Clause, String> {
    let clause = inducta_prolog::Clause::from_term(terms, &sentence.term)?;
    match [atom::COMMA, atom::CONS].map(|name| clause.head.args_of::<2>(terms, name)) {
        [None, None] => Ok(clause),
        _ => Err("a clause is written `Head :- Literal, Literal`, and this has no head".into()),
    }
}
