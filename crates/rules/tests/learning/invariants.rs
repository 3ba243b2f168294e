//! What holds for every theory, whatever the table and the settings.

use inducta_base::Control;
use inducta_rules::{DETAILS, Settings, WhyEmpty};
use inducta_table::Values;
use rand::RngExt;

use crate::support::{Problem, outcomes};

/// A small table with blanks, noise, perhaps very uneven weights, and perhaps no rows or columns.
fn awkward(seed: u64) -> (Problem, Settings) {
    let rng = &mut inducta_base::seeded(seed, 1);
    let rows = [0, 1, 7, 64, 65, 300][rng.random_range(0..6)];
    let classes = rng.random_range(1..6);
    let mut problem = Problem::new(rows, seed).numbers(rng.random_range(0..3));
    problem = problem.categories(rng.random_range(0..4), rng.random_range(1..7));
    problem = problem.blanks([0.0, 0.2][rng.random_range(0..2)]);
    let score = |x: &[f64]| x.iter().map(|cell| (2.0 * cell) as u32).sum::<u32>();
    problem = problem.concept(|x| score(x) / 3 % classes).noise(0.1, classes);
    if rng.random() {
        let extremes = [-f64::MAX, -0.0, 0.0, f64::MIN_POSITIVE, f64::MAX];
        let cells =
            problem.labels.iter().map(|&class| extremes[rng.random_range(0..=class as usize)]);
        problem.add(Values::Numbers(cells.collect()));
    }
    let scale = [1e-200, 1.0, 1e200][rng.random_range(0..3)];
    let weights = (0..rows).map(|_| scale * [0.0, 1e-12, 0.5, 1.0, 3.0][rng.random_range(0..5)]);
    problem.weights = Some(weights.collect()).filter(|_| rng.random());
    let settings = Settings {
        seed,
        committee: [1, 1, 3][rng.random_range(0..3)],
        max_rules: Some(rng.random_range(0..5)).filter(|_| rng.random_bool(0.3)),
        max_conditions: Some(rng.random_range(0..9)).filter(|_| rng.random_bool(0.3)),
        detail: DETAILS[rng.random_range(3..6)],
    };
    (problem, settings)
}

#[test]
fn counts_match_a_recount_and_limits_hold() {
    let (mut with_rules, mut with_invention) = (0, 0);
    for seed in 0..400 {
        let (problem, settings) = awkward(seed);
        let theory = problem.learn_with(settings, &Control::default());
        assert!(theory.rules() <= settings.max_rules.unwrap_or(usize::MAX), "seed {seed}");
        assert!(
            theory.conditions() <= settings.max_conditions.unwrap_or(usize::MAX),
            "seed {seed}"
        );
        assert_eq!(theory.why_empty.is_some(), theory.rules() == 0, "seed {seed}");
        assert!(theory.bits.total().is_finite() && theory.bits.data.is_finite(), "seed {seed}");
        for list in &theory.lists {
            let mut counts = vec![vec![0.0; list.default.counts.len()]; list.rules.len() + 1];
            for (row, &class) in problem.labels.iter().enumerate() {
                let weight = problem.weights.as_ref().map_or(1.0, |weights| weights[row]);
                counts[problem.deciding(&theory, list, row)][class as usize] += weight;
            }
            for (outcome, counts) in outcomes(list).into_iter().zip(counts) {
                assert_eq!(outcome.counts, counts, "seed {seed}");
                let own = outcome.probabilities[outcome.class as usize];
                assert_eq!(outcome.probabilities.iter().filter(|&&other| other >= own).count(), 1);
                assert!((outcome.probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            }
        }
        with_rules += usize::from(theory.rules() > 0);
        with_invention += usize::from(!theory.invented.is_empty());
    }
    assert!(with_rules > 60 && with_invention > 0, "{with_rules} and {with_invention}");
}

fn slanted(rows: usize) -> Problem {
    Problem::new(rows, 1).numbers(6).concept(|x| x[0] + x[1] + x[2] > 1.5).noise(0.1, 2)
}

#[test]
fn the_theory_depends_on_the_seed_and_not_on_the_threads() {
    let problem = slanted(12_000);
    let learn = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let settings = Settings { seed, committee: 2, max_rules: Some(6), ..Settings::default() };
        pool.install(|| problem.learn_with(settings, &Control::default()))
    };
    let theory = learn(1, 0);
    assert_eq!(theory, learn(3, 0));
    assert_ne!(theory, learn(3, 1));
}

#[test]
fn rows_of_no_weight_change_nothing() {
    let mut problem = slanted(500);
    let kept: Vec<usize> = (0..500).filter(|row| row % 3 > 0).collect();
    problem.weights = Some((0..500).map(|row| f64::from(row % 3 > 0)).collect());
    let weighted = problem.learn();
    problem.columns = problem.columns.iter().map(|column| column.take(&kept)).collect();
    problem.labels = kept.iter().map(|&row| problem.labels[row]).collect();
    problem.weights = None;
    assert_eq!(weighted, problem.learn());
}

#[test]
fn more_detail_gives_a_longer_and_closer_fit() {
    let problem = slanted(1000);
    let points = [0.25, 1.0, 4.0].map(|detail| {
        let settings = Settings { detail, ..Settings::default() };
        let theory = problem.learn_with(settings, &Control::default());
        (theory.conditions(), problem.errors(&theory))
    });
    assert!(points.is_sorted_by(|a, b| a.0 < b.0 && a.1 > b.1), "{points:?}");
}

#[test]
fn an_empty_theory_says_why() {
    let (settings, control) = (Settings::default(), Control::default());
    let why = |problem: Problem, settings| problem.learn_with(settings, &control).why_empty;
    let table = || Problem::new(100, 1).numbers(2);
    assert_eq!(why(table(), settings), Some(WhyEmpty::OneClass));
    assert_eq!(why(table().blanks(1.0).noise(1.0, 2), settings), Some(WhyEmpty::NothingToTest));
    assert_eq!(why(table().noise(1.0, 2), settings), Some(WhyEmpty::NoBetterThanChance));
    let no_room = Settings { max_conditions: Some(0), ..settings };
    assert_eq!(why(slanted(100), no_room), Some(WhyEmpty::NoRoom));
    control.stop();
    assert_eq!(why(slanted(100), settings), Some(WhyEmpty::Stopped));
}
