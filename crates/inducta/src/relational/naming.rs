//! Variables named after their types: `Drug`, or `Atom1` and `Atom2` where a type has several.

use inducta_prolog::{Clause, Term};
use itertools::Itertools;

/// The name of each variable, given its type. One that occurs once is `_`, as Prolog expects.
pub(crate) fn variable_names(clause: &Clause, types: &[&str]) -> Vec<String> {
    let occurrences = clause.literals().flat_map(Term::vars).collect_vec();
    let counts = occurrences.iter().counts();
    let shared = occurrences.iter().filter(|var| counts[var] > 1).unique();
    let stems = shared.map(|&var| (var as usize, stem(types[var as usize]))).collect_vec();
    let mut names = vec!["_".to_owned(); types.len()];
    for (var, stem) in &stems {
        let alone = stems.iter().filter(|other| other.1 == *stem).count() == 1;
        let gap = if stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let numbered = (1..).map(|number| format!("{stem}{gap}{number}"));
        let mut candidates = alone.then(|| stem.clone()).into_iter().chain(numbered);
        names[*var] =
            candidates.find(|name| !names.contains(name)).expect("numbers do not run out");
    }
    names
}

/// `atom_id` as `AtomId`, with `X` before a name whose script has no capitals.
fn stem(type_name: &str) -> String {
    let words = type_name.split(|c: char| !c.is_alphabetic() && !c.is_ascii_digit());
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let stem: String = words.map(capitalised).collect();
    if stem.starts_with(char::is_uppercase) { stem } else { format!("X{stem}") }
}

#[cfg(test)]
mod tests {
    use inducta_prolog::{Operators, Terms, parse_term};

    use super::*;

    fn names(clause: &str, types: &[&str]) -> String {
        let terms = Terms::new();
        let term = parse_term(clause, &terms, &Operators::standard()).unwrap().term;
        variable_names(&Clause::from_term(&terms, &term).unwrap(), types).join(" ")
    }

    #[test]
    fn only_a_type_with_several_shared_variables_is_numbered() {
        let types = ["drug", "atom_id", "atom_id", "atom_id"];
        assert_eq!(names("p(A) :- q(A,B,C), r(B,C,D)", &types), "Drug AtomId1 AtomId2 _");
        assert_eq!(names("p(A) :- q(A,B,C), r(B,D)", &types), "Drug AtomId _ _");
    }

    #[test]
    fn names_never_collide_and_always_start_with_a_capital() {
        let clause = "p(A,B,C,D) :- q(A,B,C,D)";
        assert_eq!(names(clause, &["a", "a", "a1", "'A'"]), "A1 A2 A1_1 A3");
        assert_eq!(names(clause, &["薬", "3", "list(int)", "[]"]), "X薬 X3 ListInt X");
    }
}
