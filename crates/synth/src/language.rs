//! The literals that a clause may hold, and the limits on its shape.
//!
//! A mode becomes a template: its literal with a variable for each slot. Constants are filled in
//! here, so the searches only ever choose variables.

use inducta_prolog::{Definition, Ground, Term, Terms, atom};
use inducta_task::{Mode, Pattern, Role, Target, Task, TypeId};
use itertools::Itertools;

use crate::{Options, Rule};

/// The most slots of a literal.
pub(crate) const MAX_SLOTS: usize = 8;
/// The most variables of a clause.
pub(crate) const MAX_VARS: usize = 16;
/// The most body literals of a clause, if the task does not say.
const USUAL_BODY: usize = 8;
/// The most ways to fill the constants of one mode.
const MOST_CONSTANTS: usize = 32;

/// A set of variables, or of slots or arguments, with a bit for each.
pub(crate) type Vars = u32;

/// The set `0..count`.
pub(crate) fn first(count: usize) -> Vars {
    ((1u64 << count.min(32)) - 1) as Vars
}

#[inline]
pub(crate) fn has(set: Vars, member: usize) -> bool {
    set >> member & 1 == 1
}

/// A literal with `Var(i)` in slot `i`.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub term: Term,
    pub args: Vec<Term>,
    pub types: Vec<TypeId>,
    /// The slots that must be bound before a call.
    pub inputs: Vars,
    pub recursive: bool,
    pub commutative: bool,
    /// Whether only calling it shows which slots it needs bound.
    pub inferred: bool,
}

#[derive(Clone)]
pub(crate) struct Language<'t> {
    pub task: &'t Task,
    pub target: &'t Target,
    pub heads: Vec<Template>,
    pub body: Vec<Template>,
    /// The arguments of the target that a call computes from the others.
    pub output_args: Vars,
    pub max_vars: usize,
    pub max_body: usize,
    pub max_clauses: Option<usize>,
    pub max_conditions: Option<usize>,
    /// The types of which a clause has exactly one variable.
    pub single_types: &'t [TypeId],
    /// The type that goes with every other.
    pub any_type: Option<TypeId>,
    /// Whether the body must mention the head's inputs too.
    pub datalog: bool,
    /// The definition of the last template, if that is a helper predicate.
    pub helper: Vec<Rule>,
}

impl<'t> Language<'t> {
    /// The language of `target`, whose `output_args` are computed.
    pub fn new(task: &'t Task, target: &'t Target, output_args: Vars, options: &Options) -> Self {
        let popper = task.popper.as_ref();
        let templates = |modes: &[Mode]| {
            let all = modes.iter().flat_map(|mode| templates(task, target, mode, output_args));
            all.filter(|template| template.types.len() <= MAX_SLOTS).collect_vec()
        };
        Self {
            task,
            target,
            heads: templates(&target.heads),
            body: templates(&target.body),
            output_args,
            max_vars: popper.map_or(MAX_VARS, |bias| bias.max_vars.min(MAX_VARS)),
            max_body: task.settings.clause_length.map_or(USUAL_BODY, |all| all.saturating_sub(1)),
            max_clauses: task.settings.max_clauses.into_iter().chain(options.max_rules).min(),
            max_conditions: options.max_conditions,
            single_types: popper.map_or(&[], |bias| &bias.single_types),
            any_type: popper.map(|bias| bias.any_type),
            datalog: popper.is_some_and(|bias| !bias.non_datalog),
            helper: Vec::new(),
        }
    }

    pub fn terms(&self) -> &'t Terms {
        self.task.program.terms()
    }

    pub fn fits(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.any_type.is_some_and(|any| a == any || b == any)
    }

    /// Whether a program of this many clauses and literals, with the helper, keeps to the limits.
    pub fn allows(&self, clauses: usize, size: usize) -> bool {
        let (clauses, size) = (clauses + self.helper.len(), size + self.helper_size());
        self.max_clauses.is_none_or(|most| clauses <= most)
            && self.max_conditions.is_none_or(|most| size - clauses <= most)
    }

    pub fn helper_size(&self) -> usize {
        self.helper.iter().map(|rule| 1 + rule.clause.body.len()).sum()
    }

    pub fn is_recursive(&self) -> bool {
        self.body.iter().any(|template| template.recursive)
    }

    /// Whether the order of literals matters, so that one may have to come before its links.
    pub fn is_directed(&self) -> bool {
        self.body.iter().any(|own| !own.recursive && (own.inputs != 0 || own.inferred))
    }

    /// The variables of a head that the body must mention or bind.
    pub fn required(&self, head: usize) -> Vars {
        let head = &self.heads[head];
        first(head.types.len()) & if self.datalog { !0 } else { !head.inputs }
    }
}

/// The arguments that every head of `target` marks as outputs, and nothing else.
pub(crate) fn declared_outputs(target: &Target) -> Vars {
    let is_output = |&arg: &usize| {
        let mut patterns = target.heads.iter().map(|head| &head.args[arg]);
        !patterns.clone().any(Pattern::has_input)
            && patterns.any(|own| matches!(own, Pattern::Output(_) | Pattern::Compound(..)))
    };
    (0..target.arity.min(32)).filter(is_output).fold(0, |set, arg| set | 1 << arg)
}

fn templates(task: &Task, target: &Target, mode: &Mode, output_args: Vars) -> Vec<Template> {
    let (terms, recursive) = (task.program.terms(), target.is_recursive(mode));
    let slots = mode.slots().filter(|slot| slot.0 != Role::Constant).collect_vec();
    if slots.len() > MAX_SLOTS || recursive && (mode.negated || target.arity > 32) {
        return Vec::new();
    }
    let marked = slots.iter().positions(|slot| slot.0 == Role::Input || mode.negated);
    let marked = marked.fold(0, |set, slot| set | 1 << slot);
    let is_table = matches!(task.program.definition(mode.predicate()), Definition::Facts(_));
    let fill = |constants: Vec<Ground>| {
        let (mut constants, mut count) = (constants.into_iter(), 0);
        let args = mode.args.iter().map(|arg| spell(terms, arg, &mut constants, &mut count));
        let args = args.collect_vec();
        let passed =
            args.iter().enumerate().filter(|&(arg, _)| recursive && !has(output_args, arg));
        let passed = passed.flat_map(|(_, arg)| arg.vars()).fold(0, |set, slot| set | 1 << slot);
        let literal = Term::compound(terms, mode.name, args.iter().cloned());
        Template {
            term: match mode.negated {
                true => Term::compound(terms, atom::NOT_PROVABLE, [literal]),
                false => literal,
            },
            args,
            types: slots.iter().map(|slot| slot.1).collect(),
            inputs: if recursive { passed } else { marked },
            recursive,
            commutative: mode.commutative,
            inferred: task.popper.is_some() && !recursive && !is_table && marked == 0,
        }
    };
    constants(task, mode).into_iter().map(fill).collect()
}

fn spell(
    terms: &Terms,
    pattern: &Pattern,
    constants: &mut dyn Iterator<Item = Ground>,
    slots: &mut u32,
) -> Term {
    match pattern {
        Pattern::Input(_) | Pattern::Output(_) => {
            *slots += 1;
            Term::Var(*slots - 1)
        }
        Pattern::Constant(_) => constants.next().expect("each `#` has a constant").into(),
        Pattern::Ground(fixed) => (*fixed).into(),
        Pattern::Compound(name, args) => {
            let args = args.iter().map(|arg| spell(terms, arg, constants, slots)).collect_vec();
            Term::compound(terms, *name, args)
        }
    }
}

/// The values for a mode's `#` places: those of its facts, or else the usual ends of a recursion.
fn constants(task: &Task, mode: &Mode) -> Vec<Vec<Ground>> {
    let (terms, count) = (task.program.terms(), mode.types(Role::Constant).count());
    let columns = mode.args.iter().positions(|arg| matches!(arg, Pattern::Constant(_)));
    let columns = columns.collect_vec();
    match task.program.definition(mode.predicate()) {
        _ if count == 0 => vec![Vec::new()],
        Definition::Facts(facts) if columns.len() == count && !facts.is_empty() => {
            let rows = facts.rows().map(|row| columns.iter().map(|&own| row[own]).collect_vec());
            rows.unique().take(MOST_CONSTANTS).collect()
        }
        _ => {
            let usual = std::iter::repeat_n([atom::NIL, terms.int(0), terms.int(1)], count);
            usual.multi_cartesian_product().take(MOST_CONSTANTS).collect()
        }
    }
}

/// Whether `value` has the shape of `pattern`, and `take` accepts what is in each slot.
#[inline]
pub(crate) fn destructure(
    terms: &Terms,
    pattern: &Term,
    value: Ground,
    take: &mut impl FnMut(usize, Ground) -> bool,
) -> bool {
    match pattern {
        Term::Var(slot) => take(*slot as usize, value),
        Term::Ground(fixed) => *fixed == value,
        Term::Compound(_, args) => {
            let mut pairs = args.iter().zip(terms.args(value));
            pattern.functor(terms) == terms.functor(value)
                && pairs.all(|(pattern, &value)| destructure(terms, pattern, value, take))
        }
    }
}

/// `pattern` with a value in each slot.
#[inline]
pub(crate) fn construct(terms: &Terms, pattern: &Term, value: impl Fn(usize) -> Ground) -> Ground {
    match pattern {
        Term::Var(slot) => value(*slot as usize),
        _ => pattern
            .substitute(terms, |slot| value(slot as usize).into())
            .ground()
            .expect("every slot is filled"),
    }
}
