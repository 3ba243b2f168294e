//! Popper's layout: a folder with `bias.pl`, `bk.pl` and `exs.pl`.

mod derive;
mod limits;
mod modes;
mod statements;

use std::path::Path;

use inducta_base::{Budget, InputError, Place, read_text};
use inducta_prolog::{Clause, Item, Loader, Machine, Term, Terms, Writer};
use rustc_hash::FxHashSet;

pub use self::limits::PopperBias;
use self::statements::Statement;
use crate::audit::{check_examples, mentioned_terms};
use crate::examples::{TermFiles, Written, skipped};
use crate::settings::Layout;
use crate::{Dialect, ReadOptions, Task, TypeId, Warning};

const BIAS: &str = "bias.pl";
const BACKGROUND: &str = "bk.pl";
const EXAMPLES: &str = "exs.pl";

/// The steps that a rule of `exs.pl` may take to list its examples.
const STEPS: u64 = 50_000_000;
const MOST_DERIVED: usize = 1_000_000;

/// The Popper folder that `path` is, or of which it is one of the three files.
pub fn popper_folder(path: &Path) -> Option<&Path> {
    let names = [BIAS, BACKGROUND, EXAMPLES];
    if path.is_dir() {
        return names.iter().any(|name| path.join(name).exists()).then_some(path);
    }
    let folder = path.parent()?;
    let is_member = names.iter().any(|name| path.ends_with(name)) && path.exists();
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    (is_member && folder.join(BIAS).exists()).then_some(folder)
}

/// The task in `folder`, less the facts in `withheld`.
pub(crate) fn assemble(
    folder: &Path,
    options: &ReadOptions,
    withheld: &FxHashSet<String>,
) -> Result<Task, InputError> {
    let bias_file = folder.join(BIAS);
    let statements = statements::split(&read_text(&bias_file)?, &bias_file)?;
    let (constraints, others): (Vec<&Statement>, Vec<_>) =
        statements.iter().partition(|statement| statement.is_constraint());
    let mut warnings = Vec::new();
    let facts = derive::declarations(&others, &mut warnings)?;
    let (bias, settings) = limits::read(&facts, options)?;

    let mut loader = Loader::new();
    if options.skip_syntax_errors {
        loader.skip_syntax_errors();
    }
    loader.consult_with(&folder.join(BACKGROUND), &mut |item: &Item<'_>| {
        Ok(!withheld.is_empty() && withheld.contains(&Writer::new(item.terms).term(&item.term())))
    })?;
    let program = loader.finish();
    let mut files = TermFiles::new(&program, options.skip_syntax_errors);
    let written = examples(&folder.join(EXAMPLES), &mut files)?;
    let left_out = program.skipped().iter().map(skipped).chain(files.skipped);
    let left_out = left_out.chain(program.warnings().iter().cloned()).collect();
    let read = program.files().iter().cloned().chain(files.read);

    let mut task = Task {
        path: folder.to_owned(),
        files: [folder.to_owned(), bias_file].into_iter().chain(read).collect(),
        dialect: Dialect::Popper,
        targets: Vec::new(),
        examples: Vec::new(),
        test_examples: Vec::new(),
        fold_count: None,
        settings,
        popper: Some(bias),
        not_applied: Vec::new(),
        left_out,
        warnings,
        obstacles: Vec::new(),
        type_names: vec!["_".to_owned()],
        hooks: Default::default(),
        mentioned: mentioned_terms(&program),
        program,
    };
    task.examples = task.adopt(written, &Layout::default());
    modes::assign(&mut task, &facts)?;
    for constraint in constraints {
        let warning = constrain(&mut task, constraint);
        task.warnings.extend(warning);
    }
    task.warnings.extend(check_examples(&task).into_iter().chain(task.warn_of_no_negatives()));
    task.warnings.sort_by(|a, b| (&a.place, &a.cause).cmp(&(&b.place, &b.cause)));
    Ok(task)
}

/// Applies a constraint of the one form that is understood, or names it.
fn constrain(task: &mut Task, constraint: &Statement) -> Option<Warning> {
    let quoted = constraint.quoted();
    let cause = match constraint.single_type() {
        Some(name) => match task.type_names.iter().position(|known| *known == name) {
            Some(id) => {
                task.popper.as_mut()?.single_types.push(TypeId(id as u32));
                return None;
            }
            None => format!(": no predicate has the type `{name}`, so no clause could meet it"),
        },
        None => String::new(),
    };
    task.not_applied.push(quoted.clone());
    Some(constraint.place.error(format!("the constraint {quoted} is not applied{cause}")))
}

/// The atom in `pos(Atom)` or `neg(Atom)`, and whether it is positive.
fn labelled(terms: &Terms, term: &Term) -> Option<(Term, bool)> {
    let (name, args) = term.parts(terms)?;
    (matches!(name, "pos" | "neg") && args.len() == 1).then(|| (args[0].clone(), name == "pos"))
}

/// The examples that a file lists, and then those that its rules derive.
fn examples(path: &Path, files: &mut TermFiles<'_>) -> Result<Vec<Written>, InputError> {
    let (program, terms) = (files.program, files.program.terms());
    let (mut written, mut clauses) = (Vec::new(), Vec::<(Clause, Place)>::new());
    for (term, place) in files.terms(path)? {
        match labelled(terms, &term) {
            Some((atom, positive)) => {
                written.push(Written::labelled(terms, &atom, positive, place)?)
            }
            None => clauses.push((
                Clause::from_term(terms, &term).map_err(|cause| place.error(cause))?,
                place,
            )),
        }
    }
    let rule =
        |(clause, place)| Some((labelled(terms, &Clause::clone(clause).head)?, clause, place));
    let rules: Vec<(_, &Clause, &Place)> =
        clauses.iter().map(|(clause, place)| (clause, place)).filter_map(rule).collect();
    if rules.is_empty() {
        let cause = "expected an example, such as `pos(f(a)).` or `neg(f(b)).`";
        return clauses.first().map_or(Ok(written), |(_, place)| Err(place.error(cause)));
    }
    let fact = |own: &Written| {
        let label = terms.atom(if own.positive() { "pos" } else { "neg" });
        Clause { head: terms.compound(label, &[own.atom]).into(), body: Vec::new() }
    };
    let all = written.iter().map(fact).chain(clauses.iter().map(|own| own.0.clone()));
    let mut machine = Machine::new(program);
    machine.set_extra_clauses(&all.collect::<Vec<_>>());
    for ((atom, positive), clause, place) in rules {
        let (body, mut atoms) = (Term::conjunction(terms, clause.body.iter().cloned()), Vec::new());
        let outcome = machine.solve(&body, &[], &mut Budget::new(STEPS), |solution| {
            atoms.push(solution.instance(&atom));
            atoms.len() <= MOST_DERIVED
        });
        if atoms.len() > MOST_DERIVED {
            return Err(place.error(format!("a rule may list at most {MOST_DERIVED} examples")));
        }
        if outcome.is_err() || machine.ended_in_error() {
            return Err(place.error("this rule does not end, or raises an error"));
        }
        let mut seen = FxHashSet::default();
        for atom in atoms.iter().filter(|&atom| seen.insert(atom)) {
            written.push(Written::labelled(terms, atom, positive, place.clone())?);
        }
    }
    Ok(written)
}
