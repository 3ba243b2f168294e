//! The task type, which no longer shows which files it came from.

use std::path::PathBuf;

use inducta_base::{BitSet, InputError, Place};
use inducta_prolog::{Functor, Ground, Program};

use crate::hooks::Hooks;
use crate::{Mode, PopperBias, Settings, TypeId};

/// Something in the input that is probably a mistake, or that has no effect.
pub type Warning = InputError;

/// The tool whose conventions a task follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `.b`, `.f` and `.n` files, or one file with sections.
    Aleph,
    /// One file with `example/2` or `example/3` facts.
    Gilps,
    /// A folder with `bias.pl`, `bk.pl` and `exs.pl`.
    Popper,
}

impl Dialect {
    /// The rounds of saturation beyond the value of `i`.
    pub(crate) fn extra_layers(self) -> usize {
        usize::from(self == Self::Gilps)
    }

    /// What a recall of `*` means.
    pub(crate) fn star_recall(self) -> usize {
        match self {
            Self::Aleph | Self::Popper => 100,
            Self::Gilps => 10,
        }
    }
}

impl std::fmt::Display for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Aleph => "Aleph",
            Self::Gilps => "GILPS",
            Self::Popper => "Popper",
        })
    }
}

/// A predicate to learn.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its name.
    pub name: Ground,
    /// Its number of arguments.
    pub arity: usize,
    /// The forms that the head of a clause may take.
    pub heads: Vec<Mode>,
    /// The literals that a body may use, in the order declared: those that the determinations
    /// allow and the background defines, and the recursive ones.
    pub body: Vec<Mode>,
}

impl Target {
    /// The predicate.
    pub fn predicate(&self) -> Functor {
        Functor::new(self.name, self.arity)
    }

    /// Whether `mode` calls this predicate itself.
    pub fn is_recursive(&self, mode: &Mode) -> bool {
        mode.predicate() == self.predicate()
    }
}

/// A ground atom that is known to be true or false.
#[derive(Clone, Debug)]
pub struct Example {
    /// The atom.
    pub atom: Ground,
    /// The index of its predicate in [`Task::targets`].
    pub target: usize,
    /// Whether it is true.
    pub positive: bool,
    /// How much it counts; above 0.
    pub weight: f64,
    /// The fold that the task's files put it in.
    pub fold: Option<u32>,
    /// Where it is written.
    pub place: Place,
}

/// A relational learning task.
pub struct Task {
    /// The file that was named.
    pub path: PathBuf,
    /// That file, and every other that was read.
    pub files: Vec<PathBuf>,
    /// The conventions that it follows.
    pub dialect: Dialect,
    /// The background. It holds no example.
    pub program: Program,
    /// The predicates that have examples, in order of appearance.
    pub targets: Vec<Target>,
    /// The examples to learn from, in the order written.
    pub examples: Vec<Example>,
    /// The examples of `test_pos` and `test_neg`, which learning must not see.
    pub test_examples: Vec<Example>,
    /// The number of folds that the task asks for, if its examples have none of their own.
    pub fold_count: Option<usize>,
    /// The limits that the task, or the caller, states.
    pub settings: Settings,
    /// What else the bias of a Popper task says.
    pub popper: Option<PopperBias>,
    /// Each setting that is stated and has no effect, as `name = value`.
    pub not_applied: Vec<String>,
    /// What of the files did not become part of the background or the examples.
    pub left_out: Vec<Warning>,
    /// What else is probably a mistake, or has no effect on learning.
    pub warnings: Vec<Warning>,
    /// What would stop learning. The background can still be used to apply a theory.
    pub obstacles: Vec<InputError>,
    pub(crate) type_names: Vec<String>,
    pub(crate) hooks: Hooks,
    /// The ground terms that occur in the background, by index.
    pub(crate) mentioned: BitSet,
}

impl Task {
    /// The name of a type.
    pub fn type_name(&self, id: TypeId) -> &str {
        &self.type_names[id.index()]
    }

    /// The number of types.
    pub(crate) fn type_count(&self) -> usize {
        self.type_names.len()
    }

    /// The number of positive examples, and of negative ones.
    pub fn class_counts(&self) -> [usize; 2] {
        let positives = self.examples.iter().filter(|example| example.positive).count();
        [positives, self.examples.len() - positives]
    }

    pub(crate) fn show(&self, term: Ground) -> String {
        inducta_prolog::Writer::new(self.program.terms()).ground(term)
    }

    /// `name/arity`.
    pub fn indicator(&self, predicate: Functor) -> String {
        inducta_prolog::Writer::new(self.program.terms()).functor(predicate)
    }
}

impl std::fmt::Debug for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Task").field("path", &self.path).finish_non_exhaustive()
    }
}
