//! A saved theory's invented predicates: reading, unfolding and renaming them.
//!
//! A rule is evaluated as the clauses that it unfolds to, so the engines see only the background.

use inducta_base::did_you_mean;
use inducta_invent::{is_plain_name, is_reserved, renamed, unfold};
use inducta_prolog::{Functor, Term, Terms, Writer};
use itertools::Itertools;

use super::print::clause_text;
use super::theory::{Parsed, RelationTheory};

/// The most clauses that one rule may unfold to.
const MOST_UNFOLDED: usize = 10_000;

impl RelationTheory {
    fn try_definitions(&self, terms: &Terms) -> Result<Vec<Parsed>, String> {
        let read = |text: &String| {
            let parsed = Parsed::read(terms, text)?;
            let name = parsed.clause.head.parts(terms).map_or("", |(name, _)| name);
            if !is_plain_name(name) || is_reserved(name) {
                return Err(format!("`{text}` does not define a name that can be invented"));
            }
            Ok(parsed)
        };
        self.invented.iter().map(read).collect()
    }

    /// The clauses of the invented predicates, as terms of this store.
    pub(super) fn definitions(&self, terms: &Terms) -> Vec<Parsed> {
        self.try_definitions(terms).expect("a theory is validated when it is read")
    }

    pub(super) fn invented_predicates(&self, terms: &Terms) -> Vec<Functor> {
        let definitions = self.definitions(terms);
        definitions.iter().filter_map(|own| own.clause.head.functor(terms)).unique().collect()
    }

    /// Each clause that a rule unfolds to, after the rule's number.
    pub(super) fn unfolded(
        &self,
        terms: &Terms,
        rules: Vec<Parsed>,
    ) -> Result<Vec<(usize, Parsed)>, String> {
        let definitions = self.try_definitions(terms)?.into_iter().map(|own| own.clause);
        let (definitions, mut all) = (definitions.collect_vec(), Vec::new());
        for (number, Parsed { clause, names }) in rules.into_iter().enumerate() {
            let clauses = unfold(terms, &clause, &definitions, MOST_UNFOLDED).ok_or_else(|| {
                format!("what clause {} calls is recursive, or too large to unfold", number + 1)
            })?;
            for clause in clauses {
                let counts = clause.body.iter().flat_map(Term::vars).counts();
                let mut fresh = (1..).map(|number| format!("_{number}"));
                let mut name = |var: usize| match (names.get(var), counts.get(&(var as u32))) {
                    (Some(name), _) if name != "_" => name.clone(),
                    (_, Some(2..)) => fresh.next().expect("numbers do not run out"),
                    _ => "_".into(),
                };
                let names = (0..clause.var_count()).map(&mut name).collect();
                all.push((number, Parsed { clause, names }));
            }
        }
        Ok(all)
    }

    /// Why the definitions do not fit these targets and rules, if they do not.
    pub(super) fn check_invented(
        &self,
        terms: &Terms,
        targets: &[Functor],
        rules: Vec<Parsed>,
    ) -> Result<(), String> {
        for (text, Parsed { clause, .. }) in self.invented.iter().zip(self.try_definitions(terms)?)
        {
            let mut named = clause.literals();
            if named.any(|own| own.functor(terms).is_some_and(|own| targets.contains(&own))) {
                return Err(format!("the invented clause `{text}` defines or calls a target"));
            }
        }
        self.unfolded(terms, rules).map(drop)
    }

    pub(super) fn rename_invented(&mut self, old: &str, new: &str) -> Result<(), String> {
        let terms = Terms::new();
        let ((targets, rules), definitions) = (self.parse(&terms), self.definitions(&terms));
        let invented = self.invented_predicates(&terms);
        let names = invented.iter().filter_map(|own| terms.text(own.name)).collect_vec();
        if !names.contains(&old) {
            let near = did_you_mean(old, names);
            return Err(format!("the theory has no invented predicate `{old}`{near}"));
        }
        if !is_plain_name(new) {
            return Err("a name must be a small letter, then letters, digits or underscores".into());
        }
        if is_reserved(new) {
            return Err(format!("`{new}` is a predicate of SWI-Prolog"));
        }
        let (old, new) = (terms.atom(old), terms.atom(new));
        let goals = rules.iter().chain(&definitions).flat_map(|own| &own.clause.body);
        let called = goals.flat_map(Term::subterms).filter_map(|goal| goal.functor(&terms));
        if let Some(own) = called.chain(targets).find(|own| own.name == new && new != old) {
            return Err(format!("the theory already has `{}`", Writer::new(&terms).functor(own)));
        }
        let texts =
            self.clauses.iter_mut().map(|saved| &mut saved.clause).chain(&mut self.invented);
        for (text, mut parsed) in texts.zip(rules.into_iter().chain(definitions)) {
            let new_name =
                |own: Functor| (own.name == old && invented.contains(&own)).then_some(new);
            parsed.clause = renamed(&terms, &parsed.clause, new_name);
            *text = clause_text(&terms, &parsed, " ");
        }
        Ok(())
    }
}
