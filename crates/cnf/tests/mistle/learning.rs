//! Lossy learning: its accounts, its limits and its odd inputs.

use inducta_base::{Control, Rng, seeded};
use inducta_cnf::{LearnError, Learned, Lists, Lit, Settings, description_length, learn};
use rand::RngExt;

use crate::support::{
    labelled, learned, lists, random_sets, same_models, satisfiable, sorted, worlds,
};

/// Rows with blanks and repeats, of which one in twenty is in the wrong class.
fn noisy(rng: &mut Rng) -> [Lists; 2] {
    let (target, known) = (random_sets(rng, 4, 8, 0.5), rng.random_range(0.6..1.0));
    let mut classes = [lists("1"), lists("-1")];
    for row in random_sets(rng, 150, 8, known).iter() {
        let class = satisfiable(&target, row) != rng.random_bool(0.05);
        (0..rng.random_range(1..4))
            .for_each(|_| classes[usize::from(class)].push(row.iter().copied()));
    }
    classes
}

/// The bits of the errors, counted one row at a time.
fn recount(found: &Learned, classes: &[Lists; 2], distinct: bool) -> f64 {
    let errors = classes.iter().enumerate().map(|(class, rows)| {
        let mut wrong = sorted(rows);
        wrong.retain(|row| satisfiable(found.theory.clauses(), row) == (class == found.rejected));
        wrong.dedup_by(|a, b| distinct && a == b);
        let wrong = wrong.into_iter().map(|row| row.iter().copied()).collect();
        description_length(found.theory.variables() + found.theory.invented(), &wrong)
    });
    errors.sum()
}

#[test]
fn the_reported_bits_equal_a_recount() {
    for case in 0..60 {
        let classes = noisy(&mut seeded(7, case));
        let settings = Settings { distinct: case % 2 == 0, ..Settings::default() };
        let found = learned(8, &classes, &settings);
        let all = classes.iter().flat_map(Lists::iter).map(|row| row.iter().copied()).collect();
        assert!((found.bits.errors - recount(&found, &classes, settings.distinct)).abs() < 1e-6);
        assert!((found.bits.data - description_length(8, &all)).abs() < 1e-6);
        assert_eq!(found.bits.theory, found.theory.bits());
    }
}

#[test]
fn the_limits_hold_for_the_final_theory() {
    for case in 0..60 {
        let mut rng = seeded(8, case);
        let (rules, conditions) = (rng.random_range(0..6), rng.random_range(0..14));
        let settings = Settings {
            max_rules: Some(rules),
            max_conditions: Some(conditions),
            ..Settings::default()
        };
        let theory = learned(8, &noisy(&mut rng), &settings).theory;
        assert!(theory.rules().len() <= rules && theory.conditions() <= conditions);
    }
    let classes = [lists("1 2, 3 4"), lists("1 3, 2 4")];
    let settings = Settings { lossless: true, max_rules: Some(1), ..Settings::default() };
    let fault = learn(4, [&classes[0], &classes[1]], &settings, &Control::default());
    assert_eq!(fault, Err(LearnError::OverLimits { rules: 2, conditions: 4 }));
}

#[test]
fn a_planted_theory_is_recovered_through_blanks() {
    let target = lists("1 2, -2 3 4, -1 -5 6");
    let classes = labelled(&target, &random_sets(&mut seeded(9, 0), 600, 8, 0.8));
    let found = learned(8, &classes, &Settings::default());
    assert_eq!(found.rejected, 1);
    assert!(same_models(8, found.theory.clauses(), &target), "{:?}", found.theory);
}

#[test]
fn a_part_of_many_rules_gets_a_name() {
    let target = lists("-1 -2 -3 -4 -5, -1 -2 -3 -4 -6, -1 -2 -3 -4 -7, -1 -2 -3 -4 -8");
    let items = |world: &[Lit]| world.iter().copied().filter(|lit| lit.value()).collect::<Vec<_>>();
    let rows = worlds(8).iter().map(items).cycle().take(4 * 256).collect();
    let found = learned(8, &labelled(&target, &rows), &Settings::default());
    assert_eq!(
        sorted(found.theory.clauses()),
        sorted(&lists("9 -1 -2 -3 -4, -9 -5, -9 -6, -9 -7, -9 -8"))
    );
}

#[test]
fn a_row_counts_as_often_as_it_occurs() {
    let classes = [lists(&["1 2 3"; 9].join(",")), lists("1 2 3, 4 5 6, 4 5 6, 4 5 6")];
    let found = learned(6, &classes, &Settings::default());
    let rejected = found.theory.rejections(&lists("1 2 3"))[0].is_some();
    assert_eq!(rejected, found.rejected == 0, "the contradictory row goes with its majority");
    assert!((found.bits.errors - description_length(6, &lists("1 2 3"))).abs() < 1e-9);
}

#[test]
fn with_no_frequent_itemset_the_rows_stay_as_rules() {
    let exclusive_or = [lists("1 2, -1 -2"), lists("1 -2, -1 2")];
    let found = learned(2, &exclusive_or, &Settings::default());
    assert_eq!(sorted(found.theory.clauses()), sorted(&exclusive_or[found.rejected].negated()));

    let classes = [lists("1 2, 1 3"), lists("4 2, 4 3, 4 5")];
    let found = learned(5, &classes, &Settings { min_support: Some(100), ..Settings::default() });
    assert_eq!(sorted(found.theory.clauses()), sorted(&classes[0].negated()));
}

#[test]
fn an_empty_row_does_not_reject_everything() {
    let classes = [lists("1 2, 1 3, 1 4,"), lists("2 3, 3 4, 2 4, 2 3 4, 5 2, 5 3")];
    let found = learned(5, &classes, &Settings::default());
    assert_eq!((found.rejected, found.theory.clauses()), (0, &lists("-1")));
    let nothing_known = learned(0, &[lists(","), lists("")], &Settings::default());
    assert!(nothing_known.bits.total().is_finite());
}

#[test]
fn bad_examples_are_refused() {
    let fault = |a: &Lists, b: &Lists| {
        learn(2, [a, b], &Settings::default(), &Control::default()).unwrap_err()
    };
    assert_eq!(fault(&lists("1"), &Lists::new()), LearnError::EmptyClass(1));
    assert_eq!(
        fault(&lists("1, 2 -2"), &lists("1")),
        LearnError::BadVariable { class: 0, example: 1, variable: 1 }
    );
    assert_eq!(
        fault(&lists("1"), &lists("3")),
        LearnError::BadVariable { class: 1, example: 0, variable: 2 }
    );
}

#[test]
fn neither_threads_nor_the_order_of_rows_matter() {
    let rows = random_sets(&mut seeded(10, 0), 4000, 16, 0.9);
    let classes = labelled(&lists("1 2 3, -3 4 -5 6, 7 -8 9 10 -11"), &rows);
    let reordered = classes
        .each_ref()
        .map(|rows| sorted(rows).into_iter().map(|row| row.iter().copied()).collect());
    let on = |threads, classes| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| learned(16, classes, &Settings::default())).theory
    };
    assert_eq!(on(1, &classes), on(2, &reordered));
}

#[test]
fn stopped_learning_still_gives_true_accounts() {
    let (classes, control) = (noisy(&mut seeded(11, 0)), Control::default());
    control.stop();
    let found = learn(8, [&classes[0], &classes[1]], &Settings::default(), &control).unwrap();
    assert!((found.bits.errors - recount(&found, &classes, false)).abs() < 1e-6);
}
