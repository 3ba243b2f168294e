//! Examples that are sets of clauses.

use inducta_base::{Control, seeded};
use inducta_cnf::{LearnError, Learned, Lists, Lit, Settings, learn_from_formulas};

use crate::support::{lists, random_sets, same_models, satisfiable, worlds};

fn learned(
    variables: usize,
    classes: &[Vec<Lists>; 2],
    settings: &Settings,
) -> Result<Learned, LearnError> {
    learn_from_formulas(variables, [&classes[0], &classes[1]], settings, &Control::default())
}

/// Random formulas: those that are satisfiable with `target`, and then the others.
fn examples(target: &Lists, count: usize) -> [Vec<Lists>; 2] {
    let (mut rng, mut classes) = (seeded(12, count as u64), [Vec::new(), Vec::new()]);
    while classes[0].len() + classes[1].len() < count {
        let example = random_sets(&mut rng, 7, 6, 0.3);
        let both = target.iter().chain(example.iter()).map(|set| set.iter().copied()).collect();
        if satisfiable(&example, &[]) {
            classes[usize::from(!satisfiable(&both, &[]))].push(example);
        }
    }
    classes
}

#[test]
fn a_planted_theory_is_recovered() {
    let target = lists("1 2, -3 4");
    let classes = examples(&target, 600);
    let found = learned(6, &classes, &Settings::default()).unwrap();
    assert_eq!((found.rejected, found.bits.errors), (1, 0.0));
    assert!(same_models(6, found.theory.clauses(), &target), "{:?}", found.theory);
    for (class, formulas) in classes.iter().enumerate() {
        assert!(formulas.iter().all(|example| found.theory.covers(example) == (class == 0)));
    }
    let limited = learned(6, &classes, &Settings { max_rules: Some(1), ..Settings::default() });
    assert_eq!(limited.unwrap().theory.rules().len(), 1);
}

#[test]
fn the_lossless_theory_rejects_exactly_the_models_of_its_examples() {
    let classes = examples(&lists("1, -3 4"), 12);
    let found = learned(6, &classes, &Settings { lossless: true, ..Settings::default() }).unwrap();
    for world in worlds(6).iter() {
        let is_model = classes[found.rejected].iter().any(|example| satisfiable(example, world));
        assert_eq!(satisfiable(found.theory.clauses(), world), !is_model);
    }
}

#[test]
fn an_example_with_too_many_cases_is_refused() {
    let wide =
        (0..20).map(|pair| [2 * pair, 2 * pair + 1].map(|var| Lit::new(var, true))).collect();
    let fault = learned(40, &[vec![lists("1")], vec![lists("2"), wide]], &Settings::default());
    assert_eq!(fault, Err(LearnError::TooManyCases { class: 1, example: 1 }));
}
