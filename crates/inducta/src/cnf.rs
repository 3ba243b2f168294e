//! Mistle on propositional examples, with no table in between.
//!
//! A theory covers an example when the two are satisfiable together. [`learn`] takes partial
//! interpretations, and [`learn_from_formulas`] takes examples that are themselves sets of clauses.
//!
//! ```
//! use inducta::Control;
//! use inducta::cnf::{Lists, Lit, Settings, learn, learn_from_formulas};
//!
//! let sets = |sets: &[&[i64]]| -> Lists {
//!     sets.iter().map(|set| set.iter().filter_map(|&number| Lit::from_dimacs(number))).collect()
//! };
//! let (settings, control) = (Settings::default(), Control::default());
//!
//! // Each row lists what is known: 1 is true, 2 is false, and so on.
//! let faulty = sets(&[&[1, -2, 3], &[1, -2, -3], &[1, -2, 4]]);
//! let sound = sets(&[&[1, 2], &[-1, -2], &[1, 3], &[-2, 4], &[-3, 4]]);
//! let learned = learn(4, [&faulty, &sound], &settings, &control)?;
//! assert_eq!((learned.rejected, learned.theory.clauses()), (0, &sets(&[&[-1, 2]])));
//! assert!(learned.theory.rejections(&sets(&[&[1, -2]]))[0].is_some());
//!
//! // Each example is a formula: the first says "1 or 2, and not 2".
//! let faulty = [sets(&[&[1, 2], &[-2]]), sets(&[&[1], &[2, 3]])];
//! let sound = [sets(&[&[1, 2]]), sets(&[&[-1], &[3]])];
//! let learned = learn_from_formulas(3, [&faulty, &sound], &settings, &control)?;
//! assert_eq!((learned.rejected, learned.theory.clauses()), (0, &sets(&[&[-1]])));
//! assert!(learned.theory.covers(&sets(&[&[1, 3]])));
//! # Ok::<(), inducta::cnf::LearnError>(())
//! ```

pub use inducta_base::Bits;
pub use inducta_cnf::{
    Definition, LearnError, Learned, Lists, Lit, Rejection, Rule, Settings, Stage, Step, Theory,
    TheoryError, description_length, dimacs, learn, learn_from_formulas,
};
