//! Grammar rules (`head --> body`) as ordinary clauses, with two more arguments on each goal: the
//! list to parse, and what is left of it.

use crate::{Clause, MAX_NESTING, Term, Terms, Value, Writer, atom};

struct Translator<'t> {
    terms: &'t Terms,
    next_var: u32,
}

/// The clause for `head --> body`, or why there is none.
pub(super) fn translate(terms: &Terms, head: &Term, body: &Term) -> Result<Clause, String> {
    let next_var = head.vars().chain(body.vars()).max().map_or(0, |var| var + 1);
    let mut translator = Translator { terms, next_var };
    let (from, to) = (translator.fresh(), translator.fresh());
    if head.args_of::<2>(terms, atom::COMMA).is_some() {
        return Err("a grammar rule with a push-back list is not supported".into());
    }
    let head = translator.non_terminal(head, &from, &to)?;
    let body = translator.body(body, &from, &to, MAX_NESTING / 4)?.conjuncts(terms);
    Ok(Clause { head, body })
}

impl Translator<'_> {
    fn fresh(&mut self) -> Term {
        self.next_var += 1;
        Term::Var(self.next_var - 1)
    }

    fn non_terminal(&self, term: &Term, from: &Term, to: &Term) -> Result<Term, String> {
        let shown = || Writer::new(self.terms).abridged(80).term(term);
        let unnamed = || format!("`{}` cannot be a part of a grammar rule", shown());
        let name = term.functor(self.terms).ok_or_else(unnamed)?.name;
        let args = term.args(self.terms).into_iter().chain([from.clone(), to.clone()]);
        Ok(Term::compound(self.terms, name, args))
    }

    fn body(&mut self, body: &Term, from: &Term, to: &Term, room: usize) -> Result<Term, String> {
        let room = room.checked_sub(1).ok_or("this grammar rule has too many nested branches")?;
        let (parts, mut goals, mut start) = (body.conjuncts(self.terms), Vec::new(), from.clone());
        for (number, part) in (1..).zip(&parts) {
            let end = if number == parts.len() { to.clone() } else { self.fresh() };
            goals.push(self.part(part, &start, &end, room)?);
            start = end;
        }
        Ok(Term::conjunction(self.terms, goals.into_iter()))
    }

    fn part(&mut self, part: &Term, from: &Term, to: &Term, room: usize) -> Result<Term, String> {
        let terms = self.terms;
        let pair = |name, a, b| Term::compound(terms, name, [a, b]);
        let in_place = |goal| pair(atom::COMMA, goal, pair(atom::EQUALS, from.clone(), to.clone()));
        if let Some(items) = self.terminals(part) {
            let list = Term::list(terms, items.into_iter(), to.clone());
            return Ok(pair(atom::EQUALS, from.clone(), list));
        }
        if let Term::Var(_) = part {
            let args = [part, from, to].map(Term::clone);
            return Ok(Term::compound(terms, terms.atom("phrase"), args));
        }
        let (name, args) = part.parts(terms).unwrap_or_default();
        Ok(match (name, &args[..]) {
            ("!", []) => in_place(part.clone()),
            ("{}", [goal]) => in_place(goal.clone()),
            ("\\+", [inner]) => {
                let rest = self.fresh();
                let inner = self.body(inner, from, &rest, room)?;
                in_place(Term::compound(terms, atom::NOT_PROVABLE, [inner]))
            }
            (";" | "|", [a, b]) => {
                pair(atom::SEMICOLON, self.body(a, from, to, room)?, self.body(b, from, to, room)?)
            }
            ("->", [condition, then]) => {
                let middle = self.fresh();
                let condition = self.body(condition, from, &middle, room)?;
                pair(atom::ARROW, condition, self.body(then, &middle, to, room)?)
            }
            _ => self.non_terminal(part, from, to)?,
        })
    }

    /// The items of a list, or the codes of a string.
    fn terminals(&self, part: &Term) -> Option<Vec<Term>> {
        match part.ground().map(|id| self.terms.value(id)) {
            Some(Value::Str(text)) => {
                Some(text.chars().map(|c| self.terms.int(u32::from(c).into()).into()).collect())
            }
            _ => part.list_items(self.terms),
        }
    }
}
