//! Mistle's outer loop: learn a theory against each class, and keep the shorter description.

use std::fmt;

use inducta_base::{Bits, Budget, Control};

use crate::coverage::Coverage;
use crate::factor::{Measure, factor};
use crate::length::Code;
use crate::lists::clash;
use crate::polish::Polisher;
use crate::sample::{Rows, Sample};
use crate::truncate::truncate;
use crate::{Lists, Theory};

/// Literals of data below which a second thread costs more than it saves.
const WORTH_A_THREAD: usize = 50_000;

/// Steps for pricing by satisfiability: a fixed part, and a part for each literal of the data.
const POLISH_STEPS: (u64, u64) = (2_000_000, 20);

/// How to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Use only the operators that leave coverage as it is.
    pub lossless: bool,
    /// Count a repeated row once among the errors, as the paper does.
    pub distinct: bool,
    /// The fewest rows or clauses that must share an itemset for an operator to use it. By default two.
    pub min_support: Option<usize>,
    /// The most rules in the final theory.
    pub max_rules: Option<usize>,
    /// The most conditions in the final theory, those of definitions included.
    pub max_conditions: Option<usize>,
}

impl Settings {
    pub(crate) fn allows(&self, rules: usize, conditions: usize) -> bool {
        self.max_rules.is_none_or(|most| rules <= most)
            && self.max_conditions.is_none_or(|most| conditions <= most)
    }

    fn admits(&self, theory: &Theory) -> bool {
        self.allows(theory.rules().len(), theory.conditions())
    }
}

/// A learned theory.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    /// The class, 0 or 1, whose rows the theory rejects: the one that its rules describe.
    pub rejected: usize,
    /// The theory.
    pub theory: Theory,
    /// When lossless, the theory that rejects the other class.
    pub other: Option<Theory>,
    /// The description length. When lossless it is that of both theories, and there are no errors.
    pub bits: Bits,
    /// Some of the theories that the search went through on its way to this one. None when lossless.
    pub steps: Vec<Step>,
}

/// A theory that the search went through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// What had just been done.
    pub stage: Stage,
    /// Its number of rules.
    pub rules: usize,
    /// Its description length, with no figure for the data.
    pub bits: Bits,
}

/// The stages of the search, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Groups of rows are truncated to a clause each.
    Covering,
    /// Each clause is pruned, shortened or mined afresh, and the limits are met.
    Revising,
    /// Clauses absorb each other, and are priced with reasoning by cases.
    Polishing,
    /// The lossless operators invent predicates.
    Factoring,
}

/// Why nothing was learned. Classes, rows and variables count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnError {
    /// This class has no examples.
    EmptyClass(usize),
    /// An example has a variable that is out of range, or a row gives one both values.
    BadVariable {
        /// The example's class.
        class: usize,
        /// Its place in that class.
        example: usize,
        /// The variable.
        variable: usize,
    },
    /// An example that is a set of clauses splits into too many partial interpretations.
    TooManyCases {
        /// The example's class.
        class: usize,
        /// Its place in that class.
        example: usize,
    },
    /// Neither lossless theory meets the limits on rules and conditions.
    OverLimits {
        /// The rules of the better one.
        rules: usize,
        /// Its conditions.
        conditions: usize,
    },
}

impl fmt::Display for LearnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyClass(class) => {
                write!(f, "class {class} has no examples, and learning needs both classes")
            }
            Self::BadVariable { class, example, variable } => write!(
                f,
                "in example {example} of class {class}, variable {variable} is out of range or has both values"
            ),
            Self::TooManyCases { class, example } => {
                write!(f, "example {example} of class {class} splits into too many cases")
            }
            Self::OverLimits { rules, conditions } => write!(
                f,
                "the lossless theory needs {rules} rules and {conditions} conditions, which is over the limit; \
                 raise the limit or learn a lossy theory"
            ),
        }
    }
}

impl std::error::Error for LearnError {}

/// Learns a theory that tells two `classes` of partial interpretations apart.
///
/// Each row lists the literals that are known, over the variables below `variables`.
pub fn learn(
    variables: usize,
    classes: [&Lists; 2],
    settings: &Settings,
    control: &Control,
) -> Result<Learned, LearnError> {
    for (class, rows) in classes.iter().enumerate() {
        if rows.is_empty() {
            return Err(LearnError::EmptyClass(class));
        }
        for (example, row) in rows.iter().enumerate() {
            let too_high = row.last().map(|lit| lit.var()).filter(|&var| var >= variables);
            if let Some(variable) = too_high.or_else(|| clash(row)) {
                return Err(LearnError::BadVariable { class, example, variable });
            }
        }
    }
    let code = Code::new(variables);
    let rows = Rows::new(variables, classes, settings.distinct);
    let size = classes.iter().map(|rows| rows.literals().len()).sum();
    let data = code.list(classes.iter().flat_map(|rows| rows.iter().map(<[_]>::len)));
    let learner = Learner { variables, sample: &rows, code: &code, size, settings, control };
    learner.choose(data, |learner, rejected| {
        if settings.lossless {
            learner.finish(classes[rejected].negated(), rejected)
        } else {
            learner.lossy(rejected)
        }
    })
}

/// A theory with the two parts of its description length.
pub(crate) struct Priced {
    theory: Theory,
    bits: Bits,
    steps: Vec<Step>,
}

impl Priced {
    fn step(&self, stage: Stage) -> Step {
        Step { stage, rules: self.theory.rules().len(), bits: self.bits }
    }
}

/// What the runs against each class share.
pub(crate) struct Learner<'a, S> {
    pub variables: usize,
    pub sample: &'a S,
    pub code: &'a Code,
    /// The number of literals in the data.
    pub size: usize,
    pub settings: &'a Settings,
    pub control: &'a Control,
}

impl<S: Sample> Learner<'_, S> {
    /// Runs `learn` against each class, and keeps the theory with the shorter description.
    pub fn choose(
        &self,
        data: f64,
        learn: impl Fn(&Learner<'_, S>, usize) -> Priced + Sync,
    ) -> Result<Learned, LearnError> {
        // Two runs at once would fight over one progress bar.
        let silent = self.control.clone().silent();
        let (first, second) =
            (|| learn(self, 0), || learn(&Learner { control: &silent, ..*self }, 1));
        let both = if self.size < WORTH_A_THREAD {
            (first(), second())
        } else {
            rayon::join(first, second)
        };
        let rank = |priced: &Priced| (!self.settings.admits(&priced.theory), priced.bits.total());
        let rejected = usize::from(rank(&both.1) < rank(&both.0));
        let (Priced { theory, bits, steps }, other) =
            if rejected == 0 { both } else { (both.1, both.0) };
        if !self.settings.admits(&theory) {
            return Err(LearnError::OverLimits {
                rules: theory.rules().len(),
                conditions: theory.conditions(),
            });
        }
        Ok(if self.settings.lossless {
            let bits = Bits { data, theory: bits.theory + other.bits.theory, errors: 0.0 };
            Learned { rejected, theory, other: Some(other.theory), bits, steps: Vec::new() }
        } else {
            Learned { rejected, theory, other: None, bits: Bits { data, ..bits }, steps }
        })
    }

    /// Applies the lossless operators to `clauses`.
    pub fn finish(&self, clauses: Lists, rejected: usize) -> Priced {
        let lossless = self.settings.lossless;
        let plain = (!lossless).then(|| self.price(clauses.clone(), rejected));
        // An invented variable makes the errors dearer too.
        let beside = plain.as_ref().map_or(0.0, |plain| plain.bits.errors);
        let min_support = self.settings.min_support.unwrap_or(2);
        let factored =
            factor(self.variables, &clauses, Measure::Bits { beside }, min_support, self.control);
        let factored = self.price(factored, rejected);
        let better = |plain: &Priced| {
            plain.bits.total() <= factored.bits.total() || !self.settings.admits(&factored.theory)
        };
        let mut steps = Vec::from_iter(plain.as_ref().map(|plain| plain.step(Stage::Polishing)));
        let best = plain.filter(better).unwrap_or(factored);
        steps.push(best.step(Stage::Factoring));
        Priced { steps, ..best }
    }

    fn price(&self, clauses: Lists, rejected: usize) -> Priced {
        let theory =
            Theory::new(self.variables, clauses).expect("the operators keep a theory readable");
        let code = Code::new(self.variables + theory.invented());
        // A lossless theory is as long as its rows, and its errors only decide which is shown first.
        if self.settings.lossless && self.control.should_stop() {
            let bits = Bits { theory: theory.bits(), ..Bits::default() };
            return Priced { bits, theory, steps: Vec::new() };
        }
        let errors = self.sample.error_bits(
            &mut Coverage::new(theory.clauses()),
            rejected,
            &code,
            f64::INFINITY,
        );
        Priced {
            bits: Bits { data: 0.0, theory: theory.bits(), errors },
            theory,
            steps: Vec::new(),
        }
    }
}

impl Learner<'_, Rows> {
    /// Cutting a large theory down to a limit leaves narrow rules where broad ones are wanted. So while
    /// the limits bind, the search is repeated with clauses made dearer.
    fn lossy(&self, rejected: usize) -> Priced {
        let mut weight = 1.0;
        let (mut best, mut trimmed) = self.lossy_at(weight, rejected);
        while trimmed && !self.control.should_stop() {
            weight *= 2.0;
            let next;
            (next, trimmed) = self.lossy_at(weight, rejected);
            if next.bits.total() < best.bits.total() {
                best = next;
            }
        }
        best
    }

    fn lossy_at(&self, weight: f64, rejected: usize) -> (Priced, bool) {
        let classes = [rejected, 1 - rejected].map(|class| &self.sample.classes[class]);
        let found = truncate(classes, self.code, weight, self.settings, self.control);
        let needs_cases = self.sample.needs_cases(&found.clauses);
        let budget = Budget::new(POLISH_STEPS.0 + POLISH_STEPS.1 * self.size as u64);
        let mut polisher =
            Polisher::new(found.clauses, self.sample, rejected, self.code, budget, self.control);
        if needs_cases {
            polisher.prune();
            polisher.truncate();
        }
        polisher.absorb(|lit| classes[0].columns.of(lit).is_some());
        if needs_cases {
            polisher.prune();
        }
        let finished = self.finish(polisher.clauses, rejected);
        (Priced { steps: [found.steps, finished.steps].concat(), ..finished }, found.trimmed)
    }
}
