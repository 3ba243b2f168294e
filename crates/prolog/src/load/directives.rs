//! Directives. Those that shape the program are obeyed, and no other is run: a task file is data.

use std::path::Path;

use inducta_base::{InputError, Place};

use super::files::Loading;
use super::{Hook, Loader, Position, unqualified};
use crate::syntax::{DoubleQuotes, Parsed};
use crate::{Fixity, Functor, Term, Value, Writer, atom};

/// Directives that change nothing here, and so need no warning.
const HARMLESS: &str = "discontiguous style_check use_rendering \
    meta_predicate module_transparent arithmetic_function source no_source yap_flag true write \
    writeq writeln print nl format redefine_system_predicate";

/// The operators of `library(clpfd)` that its comparisons need.
const CONSTRAINT_OPERATORS: [&str; 8] = ["#=", "#\\=", "#<", "#>", "#=<", "#>=", "in", "ins"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// None has been taken yet, and a later one may be.
    Waiting,
    Passed,
}

/// The `:- if` directives that are open in one file, each with its line.
#[derive(Default)]
pub(super) struct Conditions(Vec<(Branch, usize)>);

impl Conditions {
    #[inline]
    pub fn hold(&self) -> bool {
        self.0.last().is_none_or(|&(branch, _)| branch == Branch::Taken)
    }

    pub fn finish(self, file: &Path) -> Result<(), InputError> {
        let unclosed = |&(_, line): &(Branch, usize)| Place::line(file, line);
        self.0.last().map_or(Ok(()), |open| Err(unclosed(open).error("this `if` has no `endif`")))
    }
}

impl Loader {
    pub(super) fn directive(
        &mut self,
        goals: &Term,
        at: Position<'_>,
        conditions: &mut Conditions,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        if self.conditional(goals, at, conditions)? || !conditions.hold() {
            return Ok(());
        }
        // Once a goal is not run, those after it may lack its bindings.
        let mut all_obeyed = true;
        for goal in goals.conjuncts(&self.terms) {
            let goal = unqualified(&self.terms, &goal);
            if hook(&self.item(&Parsed::Term(goal.clone()), true, at))? {
                continue;
            }
            if !((all_obeyed || goal.ground().is_some()) && self.obey(&goal, at, hook)?) {
                all_obeyed = false;
                self.warn(at, "the directive", &goal, "is not run");
            }
        }
        Ok(())
    }

    fn shown(&self, at: Position<'_>, term: &Term) -> String {
        Writer::new(&self.terms).operators(&self.operators).names(at.names).abridged(80).term(term)
    }

    fn warn(&mut self, at: Position<'_>, what: &str, term: &Term, outcome: &str) {
        let warning = format!("{what} `{}` {outcome}", self.shown(at, term));
        self.log.warnings.push(at.place().error(warning));
    }

    /// Acts on `if`, `elif`, `else` and `endif`. Says whether `goal` is one of them.
    fn conditional(
        &mut self,
        goal: &Term,
        at: Position<'_>,
        conditions: &mut Conditions,
    ) -> Result<bool, InputError> {
        let (name, args) = goal.parts(&self.terms).unwrap_or_default();
        let unopened = || at.place().error(format!("this `{name}` has no `if`"));
        let (before, line) = match (name, args.len()) {
            ("if", 1) if conditions.hold() => (Branch::Waiting, at.source.line as usize),
            ("if", 1) => (Branch::Passed, at.source.line as usize),
            ("elif", 1) | ("else", 0) => conditions.0.pop().ok_or_else(unopened)?,
            ("endif", 0) => return conditions.0.pop().map(|_| true).ok_or_else(unopened),
            _ => return Ok(false),
        };
        let branch = match before {
            Branch::Waiting if args.first().is_none_or(|test| self.test(test, at)) => Branch::Taken,
            Branch::Waiting => Branch::Waiting,
            _ => Branch::Passed,
        };
        conditions.0.push((branch, line));
        Ok(true)
    }

    fn test(&mut self, condition: &Term, at: Position<'_>) -> bool {
        condition.conjuncts(&self.terms).iter().all(|goal| {
            let negated = goal.args_of(&self.terms, atom::NOT_PROVABLE);
            let known = match negated {
                Some([inner]) => self.simple_test(&inner).map(|holds| !holds),
                None => self.simple_test(goal),
            };
            known.unwrap_or_else(|| {
                self.warn(at, "the condition", goal, "is not run, and is taken to be false");
                false
            })
        })
    }

    fn simple_test(&self, goal: &Term) -> Option<bool> {
        let (name, args) = goal.parts(&self.terms)?;
        match (name, &args[..]) {
            ("true", []) => Some(true),
            ("fail" | "false", []) => Some(false),
            ("current_predicate", [name]) => Some(self.draft.has(self.indicator(name)?)),
            ("current_prolog_flag", [flag, value]) if self.text(flag)? == "dialect" => {
                Some(self.text(value)? == "swi")
            }
            _ => None,
        }
    }

    fn text(&self, term: &Term) -> Option<&str> {
        self.terms.text(term.ground()?)
    }

    fn small_integer(&self, term: &Term) -> Option<u16> {
        let Value::Int(int) = self.terms.value(term.ground()?) else { return None };
        int.try_into().ok()
    }

    /// The predicate that `name/arity` names.
    fn indicator(&self, term: &Term) -> Option<Functor> {
        let [name, arity] = unqualified(&self.terms, term).args_of(&self.terms, atom::SLASH)?;
        self.text(&name)?;
        Some(Functor { name: name.ground()?, arity: self.small_integer(&arity)?.into() })
    }

    /// The items of a list or of a conjunction, or else the one term.
    fn several(&self, term: &Term) -> Vec<Term> {
        term.list_items(&self.terms).unwrap_or_else(|| term.conjuncts(&self.terms))
    }

    /// Says whether `goal` is a directive that the loader knows.
    fn obey(
        &mut self,
        goal: &Term,
        at: Position<'_>,
        hook: &mut Hook<'_>,
    ) -> Result<bool, InputError> {
        let Some((name, args)) = goal.parts(&self.terms) else { return Ok(false) };
        match (name, &args[..]) {
            ("[|]", [_, _]) => self.load_all(goal, Loading::Consult, at, hook)?,
            ("consult" | "reconsult", [files]) => {
                self.load_all(files, Loading::Consult, at, hook)?
            }
            ("include", [files]) => self.load_all(files, Loading::Include, at, hook)?,
            ("ensure_loaded" | "use_module", [files]) | ("use_module", [files, _]) => {
                self.load_all(files, Loading::Ensure, at, hook)?;
            }
            ("dynamic", [names]) => {
                for name in self.several(names) {
                    let Some(functor) = self.indicator(&name) else { return Ok(false) };
                    self.draft.declare(functor, at.source);
                }
            }
            ("multifile", [names]) => {
                let named = self
                    .several(names)
                    .iter()
                    .filter_map(|it| self.indicator(it))
                    .collect::<Vec<_>>();
                self.draft.multifile.extend(named);
            }
            ("op", [priority, fixity, names]) => {
                self.declare_operators(priority, fixity, names).ok_or_else(|| {
                    let needs = "a priority up to 1200, a type such as xfy, and names";
                    at.place().error(format!("`{}` needs {needs}", self.shown(at, goal)))
                })?;
            }
            ("module", [_, exports]) => {
                let op = self.terms.atom("op");
                for export in self.several(exports) {
                    if export.functor(&self.terms) == Some(Functor::new(op, 3)) {
                        self.obey(&export, at, hook)?;
                    }
                }
            }
            ("set_prolog_flag", [flag, value]) => return Ok(self.set_flag(flag, value)),
            ("assert" | "assertz", [clause]) => self.add_clause(clause, &at.place())?,
            _ => return Ok(HARMLESS.split(' ').any(|harmless| harmless == name)),
        }
        Ok(true)
    }

    fn load_all(
        &mut self,
        names: &Term,
        loading: Loading,
        at: Position<'_>,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        for name in self.several(names) {
            match name.args_of(&self.terms, self.terms.atom("library")) {
                Some([library]) if self.text(&library) == Some("clpfd") => {
                    for name in CONSTRAINT_OPERATORS {
                        self.operators.add(700, Fixity::Xfx, name);
                    }
                    self.operators.add(450, Fixity::Xfx, "..");
                }
                // The library is always there. A call to what it lacks is reported when it is made.
                Some(_) => {}
                None => self.load(&name, loading, at, hook)?,
            }
        }
        Ok(())
    }

    fn declare_operators(&mut self, priority: &Term, fixity: &Term, names: &Term) -> Option<()> {
        let priority = self.small_integer(priority).filter(|&priority| priority <= 1200)?;
        let fixity = Fixity::named(self.text(fixity)?)?;
        for name in self.several(names) {
            let name = unqualified(&self.terms, &name).ground().filter(|&id| id != atom::COMMA)?;
            self.operators.add(priority, fixity, self.terms.text(name)?);
        }
        Some(())
    }

    /// Says whether the program will behave as the flag asks.
    fn set_flag(&mut self, flag: &Term, value: &Term) -> bool {
        self.operators.double_quotes = match (self.text(flag), self.text(value)) {
            (Some("double_quotes"), Some("codes")) => DoubleQuotes::Codes,
            (Some("double_quotes"), Some("chars")) => DoubleQuotes::Chars,
            (Some("double_quotes"), Some("atom")) => DoubleQuotes::Atom,
            (Some("double_quotes"), Some("string")) => DoubleQuotes::String,
            (Some("occurs_check" | "iso" | "prefer_rationals"), value) => {
                return value == Some("false");
            }
            _ => return true,
        };
        true
    }
}
