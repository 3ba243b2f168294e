//! Reading a task: the background first, then the examples that its settings and layout point to.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use inducta_base::{InputError, read_text};
use inducta_prolog::{
    Definition, Fixity, Ground, Item, Loader, Operators, Program, Term, Writer, atom,
};
use rustc_hash::FxHashSet;

use crate::audit::{check_examples, mentioned_terms, summarise};
use crate::directives::Declarations;
use crate::examples::{TermFiles, Written, skipped};
use crate::hooks::{CONSTRAINT, Hooks};
use crate::paths::{beside, has_extension};
use crate::settings::{Layout, Stated, Statement};
use crate::{Dialect, Example, Given, Target, Task, Warning, bias, folds, hooks, popper, reach};

/// The standard operators, and those that Aleph and GILPS declare for a task.
pub(crate) static MODE_OPERATORS: LazyLock<Operators> = LazyLock::new(|| {
    let mut operators = Operators::standard();
    operators.add(500, Fixity::Fy, "#");
    operators.add(500, Fixity::Fy, "*");
    operators
});

/// What the caller says about a task's files.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Names and values that override the files' settings, with the meaning of the files' dialect.
    pub set: Vec<(String, String)>,
    /// Whether to leave out the files' limits on the search. Modes, weights and folds stay.
    pub ignore_settings: bool,
    /// Whether a clause with a syntax error is skipped, with a warning, instead of stopping the run.
    pub skip_syntax_errors: bool,
}

impl Task {
    /// Reads `NAME.b` with the files beside it, a one-file Aleph task, a GILPS task or a Popper folder.
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self, InputError> {
        match popper::popper_folder(path) {
            Some(folder) => {
                Self::without_answers(|withheld| popper::assemble(folder, options, withheld))
            }
            None => Self::from_source(path, &read_text(path)?, options),
        }
    }

    /// Reads a one-file Aleph task or a GILPS task from memory.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        Self::from_source(Path::new(""), text, &ReadOptions::default())
    }

    fn from_source(path: &Path, text: &str, options: &ReadOptions) -> Result<Self, InputError> {
        Self::without_answers(|withheld| Self::assemble(path, text, None, options, withheld))
    }

    /// The task that `assemble` makes once no positive example is a fact of its background.
    pub(crate) fn without_answers(
        assemble: impl Fn(&FxHashSet<String>) -> Result<Self, InputError>,
    ) -> Result<Self, InputError> {
        let task = assemble(&FxHashSet::default())?;
        let given_away = task.examples_in_background();
        let cases = given_away.iter().map(|example| (example.atom, &example.place));
        let fault = "is a fact of the background too; that fact is left out, since it gives the answer away";
        let Some(warning) = summarise(cases, fault, &Writer::new(task.program.terms())) else {
            return Ok(task);
        };
        // Which facts are examples is known only at the end, so this rare case takes a second pass.
        let withheld = given_away.iter().map(|example| task.show(example.atom)).collect();
        let mut task = assemble(&withheld)?;
        task.left_out.push(warning);
        Ok(task)
    }

    /// A fact that matches a negative stays: it gives nothing away, and Prolog would prove it.
    fn examples_in_background(&self) -> Vec<&Example> {
        let terms = self.program.terms();
        let mut facts: FxHashSet<Ground> = FxHashSet::default();
        for target in &self.targets {
            match self.program.definition(target.predicate()) {
                Definition::Facts(rows) => {
                    facts.extend(rows.rows().map(|row| terms.compound(target.name, row)))
                }
                Definition::Rules(rules) => {
                    let plain = rules.clauses().iter().filter(|clause| clause.body.is_empty());
                    facts.extend(plain.filter_map(|clause| clause.head.ground()));
                }
                Definition::Undefined | Definition::BuiltIn => {}
            }
        }
        self.examples
            .iter()
            .chain(&self.test_examples)
            .filter(|example| example.positive && facts.contains(&example.atom))
            .collect()
    }

    pub(crate) fn assemble(
        path: &Path,
        text: &str,
        given: Option<&Given>,
        options: &ReadOptions,
        withheld: &FxHashSet<String>,
    ) -> Result<Self, InputError> {
        let (program, mut declared) = load(path, text, given, options, withheld)?;
        declared.is_list = given.is_some();
        let dialect = declared.dialect.unwrap_or(Dialect::Aleph);
        declared
            .statements
            .extend(options.set.iter().map(|(name, value)| Statement::from_option(name, value)));
        let Stated { settings, layout, not_applied, mut warnings } =
            Stated::new(&declared.statements, dialect, options.ignore_settings)?;

        let mut files = TermFiles::new(&program, options.skip_syntax_errors);
        let written = gather(
            path,
            std::mem::take(&mut declared.examples),
            &layout,
            &mut files,
            &mut warnings,
        )?;
        warnings.append(&mut declared.warnings);
        let left_out = program
            .skipped()
            .iter()
            .map(skipped)
            .chain(files.skipped)
            .chain(program.warnings().iter().cloned())
            .collect();
        let others = program.files().iter().filter(|file| *file != path).cloned().chain(files.read);
        let files = [path.to_owned()].into_iter().chain(others).collect();

        let writer = Writer::new(program.terms());
        let has_mode = |hook| declared.has_mode(hook);
        let mut task = Self {
            path: path.to_owned(),
            files,
            dialect,
            targets: Vec::new(),
            examples: Vec::new(),
            test_examples: Vec::new(),
            fold_count: layout.folds,
            settings,
            popper: None,
            not_applied,
            left_out,
            warnings,
            obstacles: Vec::new(),
            type_names: declared.types.iter().map(|&name| writer.ground(name)).collect(),
            hooks: Hooks::find(&program, has_mode),
            mentioned: mentioned_terms(&program),
            program,
        };
        [task.examples, task.test_examples] = written.map(|written| task.adopt(written, &layout));
        bias::assign_modes(
            &mut task,
            &declared,
            layout.star_recall.unwrap_or(dialect.star_recall()),
        );
        reach::drop_unreachable(&mut task);
        task.warnings.extend(check_examples(&task).into_iter().chain(task.warn_of_no_negatives()));
        task.warnings.extend(hooks::warn_of_others(&task, has_mode));
        task.obstacles = task.find_obstacles(&declared);
        task.warnings.sort_by(|a, b| (&a.place, &a.cause).cmp(&(&b.place, &b.cause)));
        task.warnings.dedup();
        Ok(task)
    }

    /// Matches each example with its target, which is added if it is new.
    pub(crate) fn adopt(&mut self, written: Vec<Written>, layout: &Layout) -> Vec<Example> {
        let adopt = |written: Written| {
            let predicate =
                self.program.terms().functor(written.atom).expect("an example is an atom");
            let known = self.targets.iter().position(|target| target.predicate() == predicate);
            let target = known.unwrap_or_else(|| {
                let (name, arity) = (predicate.name, predicate.arity as usize);
                self.targets.push(Target { name, arity, heads: Vec::new(), body: Vec::new() });
                self.targets.len() - 1
            });
            let positive = written.positive();
            let weight = written.weight.abs() * layout.inflation(positive);
            Example {
                atom: written.atom,
                target,
                positive,
                weight,
                fold: written.fold,
                place: written.place,
            }
        };
        written.into_iter().map(adopt).collect()
    }
}

pub(crate) fn is_triple(path: &Path) -> bool {
    has_extension(path, "b")
}

/// The background, less the facts in `withheld`, and what its files declare.
fn load(
    path: &Path,
    text: &str,
    given: Option<&Given>,
    options: &ReadOptions,
    withheld: &FxHashSet<String>,
) -> Result<(Program, Declarations), InputError> {
    let mut loader = Loader::new();
    *loader.operators_mut() = MODE_OPERATORS.clone();
    if options.skip_syntax_errors {
        loader.skip_syntax_errors();
    }
    let mut declared = Declarations::default();
    declared.dialect = is_triple(path).then_some(Dialect::Aleph);
    let mut hook = |item: &Item<'_>| {
        Ok(declared.take(item)?
            || !withheld.is_empty()
                && withheld.contains(&Writer::new(item.terms).term(&item.term())))
    };
    loader.consult_text(text, path, &mut hook)?;
    if let Some(given) = given {
        let blanks = given.load(&mut loader, &mut hook, withheld)?;
        declared.examples = given.written(loader.terms(), &declared, blanks)?;
    }
    for (body, place) in std::mem::take(&mut declared.constraints) {
        let head = loader.terms().atom(CONSTRAINT).into();
        loader.add_clause(&Term::compound(loader.terms(), atom::NECK, [head, body]), &place)?;
    }
    Ok((loader.finish(), declared))
}

/// The training examples, with their folds, and the test examples.
fn gather(
    path: &Path,
    inline: Vec<Written>,
    layout: &Layout,
    files: &mut TermFiles<'_>,
    warnings: &mut Vec<Warning>,
) -> Result<[Vec<Written>; 2], InputError> {
    let (mut train, mut test) = (inline, Vec::new());
    let has_files_beside = is_triple(path) || train.is_empty() && path.extension().is_some();
    for (positive, extension, class) in [(true, "f", "pos"), (false, "n", "neg")] {
        let named = layout.named_files(&format!("train_{class}"), path)?;
        let beside = Some(beside(path, extension))
            .filter(|file| has_files_beside && named.is_empty() && file.exists());
        for file in named.into_iter().chain(beside) {
            train.extend(files.examples(&file, positive)?);
        }
        for file in layout.named_files(&format!("test_{class}"), path)? {
            test.extend(files.examples(&file, positive)?);
        }
    }
    if has_files_beside && !train.is_empty() {
        let listed = folds::read(path, files)?;
        warnings.extend(folds::assign(&mut train, &listed, &Writer::new(files.program.terms())));
    }
    Ok([train, test])
}

impl Layout {
    /// The files that a setting names: beside the task, or else from the working directory, as in
    /// Aleph. On the command line it is the other way round.
    fn named_files(&self, setting: &str, task: &Path) -> Result<Vec<PathBuf>, InputError> {
        let Some(statement) = self.files.iter().find(|statement| statement.name == setting) else {
            return Ok(Vec::new());
        };
        let find = |name: &String| {
            let mut candidates = [task.with_file_name(name), PathBuf::from(name)];
            if statement.place.is_none() {
                candidates.reverse();
            }
            let missing =
                format!("`{setting}` names the file {}, which is missing", candidates[0].display());
            let found = candidates.into_iter().find(|file| file.is_file());
            found.ok_or_else(|| statement.place.clone().unwrap_or_default().error(missing))
        };
        statement.value.names.iter().map(find).collect()
    }
}
