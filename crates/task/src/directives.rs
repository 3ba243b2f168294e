//! What a task's files say to the learner rather than to Prolog.
//!
//! The loader offers each term here first. Declarations and examples are taken, so they never reach
//! the program: a background may have a `set/2` or a `mode/2` of its own, and cannot call an example.

use inducta_base::{InputError, Place, did_you_mean};
use inducta_prolog::{Functor, Ground, Item, Term, Terms, Value as Top, Writer, atom};

use crate::examples::Written;
use crate::mode::parse_literal;
use crate::settings::{Statement, Value, is_setting};
use crate::{Dialect, Mode, UNLIMITED, Warning};

/// The directives that are worth suggesting for a mistyped one, with their arities.
const DECLARATIONS: [(&str, usize); 13] = [
    ("modeh", 2),
    ("modeb", 2),
    ("modeh", 1),
    ("modeb", 3),
    ("determination", 2),
    ("aleph_set", 2),
    ("set", 2),
    ("begin_in_pos", 0),
    ("end_in_pos", 0),
    ("begin_in_neg", 0),
    ("end_in_neg", 0),
    ("lazy_evaluate", 1),
    ("commutative", 1),
];

/// A mode, before the dialect is known.
pub(crate) struct Declared {
    pub mode: Mode,
    pub head: bool,
    pub body: bool,
    /// Whether the recall is `*`.
    pub star: bool,
}

/// `determination(Target, Body)`.
pub(crate) struct Determination {
    pub target: Functor,
    pub body: Functor,
    pub place: Place,
}

/// All that has been taken from the files so far.
#[derive(Default)]
pub(crate) struct Declarations {
    /// The dialect, once something has shown it.
    pub dialect: Option<Dialect>,
    pub modes: Vec<Declared>,
    pub types: Vec<Ground>,
    pub determinations: Vec<Determination>,
    /// Whether the modes came as a list from memory, where determinations are not customary.
    pub is_list: bool,
    pub commutative: Vec<Functor>,
    pub statements: Vec<Statement>,
    pub examples: Vec<Written>,
    /// The bodies of the clauses for `false/0`.
    pub constraints: Vec<(Term, Place)>,
    pub warnings: Vec<Warning>,
    /// Inside a section of examples: whether they are positive.
    section: Option<bool>,
}

impl Declarations {
    pub fn has_mode(&self, predicate: Functor) -> bool {
        self.modes.iter().any(|declared| declared.mode.predicate() == predicate)
    }

    /// Takes the item if it is meant for the learner.
    pub fn take(&mut self, item: &Item<'_>) -> Result<bool, InputError> {
        let Some(functor) = item.functor else { return Ok(false) };
        let name = item.terms.text(functor.name).unwrap_or_default();
        if item.is_directive {
            return self.take_directive(name, item);
        }
        if let Some(positive) = self.section {
            self.examples.push(Written::labelled(
                item.terms,
                &item.term(),
                positive,
                item.place(),
            )?);
            return Ok(true);
        }
        match (name, functor.arity) {
            ("example", 2 | 3) if self.dialect != Some(Dialect::Aleph) => {
                self.dialect = Some(Dialect::Gilps);
                self.examples.push(Written::weighted(item.terms, &item.term(), item.place())?);
                Ok(true)
            }
            (":-", 2) => self.take_rule(item),
            ("modeh" | "modeb", 1..=3) | ("determination" | "set" | "aleph_set", 2) => {
                self.note_missing_neck(name, item);
                Ok(false)
            }
            _ => Ok(false),
        }
    }

    fn take_rule(&mut self, item: &Item<'_>) -> Result<bool, InputError> {
        let terms = item.terms;
        let [head, body] = item.term().args_of(terms, atom::NECK).expect("the term is a rule");
        match head.functor(terms).map(|head| (terms.text(head.name), head.arity)) {
            Some((Some("false"), 0)) => {
                self.constraints.push((body, item.place()));
                Ok(true)
            }
            Some((Some("example"), 2 | 3)) if self.dialect != Some(Dialect::Aleph) => Err(item
                .place()
                .error("examples must be facts: what a rule computes them from could give their labels away")),
            _ => Ok(false),
        }
    }

    fn note_missing_neck(&mut self, name: &str, item: &Item<'_>) {
        let first =
            item.term().args(item.terms)[0].ground().and_then(|first| item.terms.text(first));
        if !name.ends_with("set") || first.is_some_and(is_setting) {
            let cause = format!(
                "`{}` has no `:-` before it, so it is a fact and declares nothing",
                show(item, &item.term())
            );
            self.warnings.push(item.place().error(cause));
        }
    }

    fn take_directive(&mut self, name: &str, item: &Item<'_>) -> Result<bool, InputError> {
        let args = item.term().args(item.terms);
        match (name, args.as_slice()) {
            ("modeh" | "modeb" | "mode", [recall, literal]) => {
                self.mode(name, Some(recall), literal, item)?
            }
            ("modeh" | "modeb", [literal]) => self.mode(name, None, literal, item)?,
            ("modeb", [recall, literal, qualifier]) => {
                self.mode(name, Some(recall), literal, item)?;
                self.modes.last_mut().expect("just added").mode.commutative =
                    match &*show(item, qualifier) {
                        "commutative" => true,
                        "normal" => false,
                        _ => {
                            return Err(item.place().error(
                                "the third argument of `modeb` must be `commutative` or `normal`",
                            ));
                        }
                    };
            }
            ("determination", [target, body]) => {
                let (target, body) = (indicator(item, target)?, indicator(item, body)?);
                self.determinations.push(Determination { target, body, place: item.place() });
            }
            ("set" | "aleph_set", [setting, value]) => {
                let (name, value) = (show(item, setting), value_of(item, value));
                self.statements.push(Statement { name, value, place: Some(item.place()) });
            }
            ("noset" | "aleph_noset", [setting]) => {
                let name = show(item, setting);
                self.statements.retain(|statement| statement.name != name);
            }
            ("commutative" | "symmetric", [predicate]) => {
                self.commutative.push(indicator(item, predicate)?)
            }
            ("lazy_evaluate", [_]) => {
                let cause = "`lazy_evaluate` is not applied: the predicate is called on one example at a time";
                self.warnings.push(item.place().error(cause));
            }
            ("positive_only" | "abducible" | "model" | "mode", [_]) => {
                let cause = format!("`{}` is not applied", show(item, &item.term()));
                self.warnings.push(item.place().error(cause));
            }
            ("begin_in_pos" | "begin_in_neg", []) => {
                self.dialect = Some(Dialect::Aleph);
                self.section = Some(name.ends_with("pos"));
            }
            ("end_in_pos" | "end_in_neg", []) => {
                if self.section.take() != Some(name.ends_with("pos")) {
                    let begin = name.replace("end", "begin");
                    return Err(item
                        .place()
                        .error(format!("`{name}` has no `:- {begin}.` before it")));
                }
            }
            ("aleph" | "aleph_read_all" | "begin_bg" | "end_bg", []) => {
                self.dialect = Some(Dialect::Aleph);
                self.section = None;
            }
            ("use_module" | "consult" | "ensure_loaded", [file])
            | ("[|]", [file, Term::Ground(atom::NIL)])
                if is_aleph(&show(item, file)) =>
            {
                self.dialect = Some(Dialect::Aleph);
            }
            ("read_all", [stem, ..]) => {
                let stem = Writer::new(item.terms).unquoted().term(stem);
                let cause =
                    format!("this is a script that starts Aleph; name the task itself, {stem}.b");
                return Err(item.place().error(cause));
            }
            // Commands to the original tools, whose place the command line takes.
            ("induce", [] | [_]) | ("build_theory" | "evaluate_theory", []) => {}
            _ if self.section.is_some()
                && !matches!(
                    name,
                    "[|]" | "consult" | "include" | "style_check" | "discontiguous" | "dynamic"
                ) =>
            {
                let near = did_you_mean(name, DECLARATIONS.map(|(name, _)| name));
                return Err(item
                    .place()
                    .error(format!("a directive cannot stand among the examples{near}")));
            }
            _ => return self.refuse_mistyped(name, args.len(), item).map(|()| false),
        }
        Ok(true)
    }

    fn refuse_mistyped(&self, name: &str, arity: usize, item: &Item<'_>) -> Result<(), InputError> {
        let alike = DECLARATIONS.iter().filter(|known| known.1 == arity && known.0.len() > 3);
        let near = match did_you_mean(name, alike.map(|known| known.0)) {
            _ if DECLARATIONS.iter().any(|known| known.0 == name) => {
                format!("; `{name}` does not take {arity} arguments")
            }
            near if near.is_empty() => return Ok(()),
            near => near,
        };
        Err(item.place().error(format!("there is no directive `{name}/{arity}`{near}")))
    }

    fn mode(
        &mut self,
        kind: &str,
        recall: Option<&Term>,
        literal: &Term,
        item: &Item<'_>,
    ) -> Result<(), InputError> {
        let place = item.place();
        let (negated, name, args) = parse_literal(item.terms, literal, &mut self.types)
            .map_err(|cause| place.error(cause))?;
        let recall = recall.map_or(Some(atom::STAR), Term::ground);
        let star = recall == Some(atom::STAR);
        let recall = match recall.map(|recall| item.terms.value(recall)) {
            Some(Top::Int(recall @ 1..)) => {
                usize::try_from(recall).map_or(UNLIMITED, |n| n.min(UNLIMITED))
            }
            _ if star => UNLIMITED,
            _ => {
                return Err(place.error("a mode's recall must be `*` or a whole number, 1 or more"));
            }
        };
        let text = show(item, literal);
        let mode = Mode { name, args, negated, recall, commutative: false, place, text };
        self.modes.push(Declared {
            mode,
            head: kind != "modeb" && !negated,
            body: kind != "modeh",
            star,
        });
        Ok(())
    }
}

fn is_aleph(file: &str) -> bool {
    matches!(file, "library(aleph)" | "aleph" | "'aleph.pl'" | "aleph_orig")
}

fn show(item: &Item<'_>, term: &Term) -> String {
    Writer::new(item.terms).operators(&crate::read::MODE_OPERATORS).names(item.names).term(term)
}

fn indicator(item: &Item<'_>, term: &Term) -> Result<Functor, InputError> {
    term.indicated(item.terms).ok_or_else(|| {
        item.place()
            .error(format!("`{}` should be a name and an arity, as in `p/2`", show(item, term)))
    })
}

fn value_of(item: &Item<'_>, term: &Term) -> Value {
    let terms = item.terms;
    let items = term.list_items(terms).unwrap_or_else(|| vec![term.clone()]);
    let name = |item: &Term| match terms.value(item.ground()?) {
        Top::Atom(name) | Top::Str(name) => Some(name.to_owned()),
        _ => None,
    };
    Value {
        text: show(item, term),
        number: term.ground().and_then(|term| evaluate(terms, term, 0)),
        names: items.iter().map(name).collect::<Option<_>>().unwrap_or_default(),
    }
}

/// A number, `inf`, or a small sum such as the `3+1` that users write for a body and its head.
fn evaluate(terms: &Terms, term: Ground, depth: usize) -> Option<f64> {
    let Some(functor) = terms.functor(term).filter(|_| depth < 20) else {
        return terms.number(term);
    };
    let args: Option<Vec<f64>> =
        terms.args(term).iter().map(|&arg| evaluate(terms, arg, depth + 1)).collect();
    match (terms.text(functor.name)?, args?.as_slice()) {
        ("inf", []) => Some(f64::INFINITY),
        ("+", [x]) => Some(*x),
        ("-", [x]) => Some(-x),
        ("+", [x, y]) => Some(x + y),
        ("-", [x, y]) => Some(x - y),
        ("*", [x, y]) => Some(x * y),
        ("/", [x, y]) => Some(x / y),
        _ => None,
    }
}
