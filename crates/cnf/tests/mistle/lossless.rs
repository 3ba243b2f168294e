//! The lossless operators keep coverage, against enumeration.

use inducta_base::{Control, seeded};
use inducta_cnf::{Lists, Lit, Settings, Theory, compress};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::support::{learned, lists, random_sets, same_models, sorted, structured_sets};

#[test]
fn compression_keeps_the_models_and_never_adds_literals() {
    let (mut invented, mut alternatives) = (0, 0);
    for case in 0..400 {
        let mut rng = seeded(2, case);
        let formula = match case % 4 {
            0 => random_sets(&mut rng, 30, 8, 0.5),
            1 => random_sets(&mut rng, 60, 8, 0.9),
            _ => structured_sets(&mut rng, 8),
        };
        let short = compress(8, &formula, &Control::default()).unwrap();
        assert!(same_models(8, &formula, &short), "{formula:?} became {short:?}");
        assert!(short.literals().len() <= formula.literals().len());
        let definitions = Theory::new(8, short).unwrap().definitions();
        invented += definitions.len();
        alternatives += definitions.iter().filter(|it| it.alternatives.len() > 1).count();
    }
    assert!(
        invented > 300 && alternatives > 20,
        "the cases are too easy: {invented}, {alternatives}"
    );
}

#[test]
fn dense_item_lists_keep_their_models() {
    for case in 0..60 {
        let mut rng = seeded(3, case);
        let keep = rng.random_range(0.3..0.95);
        let rows = (0..81).filter(|_| rng.random_bool(keep));
        let formula: Lists = rows
            .map(|row: usize| {
                (0..4).map(move |at| Lit::new(3 * at + row / 3_usize.pow(at as u32) % 3, false))
            })
            .collect();
        let theory = Theory::new(12, compress(12, &formula, &Control::default()).unwrap()).unwrap();
        let worlds = crate::support::worlds(12);
        for (world, rejection) in worlds.iter().zip(theory.rejections(&worlds)) {
            let holds_a_row =
                formula.iter().any(|clause| clause.iter().all(|&lit| world[lit.var()] != lit));
            assert_eq!(rejection.is_some(), holds_a_row);
        }
    }
}

#[test]
fn both_lossless_theories_reject_exactly_what_their_rows_do() {
    let settings = Settings { lossless: true, ..Settings::default() };
    let mut invented = 0;
    for case in 0..60 {
        let mut rng = seeded(4, case);
        let classes = [structured_sets(&mut rng, 9), structured_sets(&mut rng, 9)];
        let found = learned(9, &classes, &settings);
        let other = found.other.unwrap();
        assert!(same_models(9, found.theory.clauses(), &classes[found.rejected].negated()));
        assert!(same_models(9, other.clauses(), &classes[1 - found.rejected].negated()));
        assert_eq!(found.bits.total(), found.theory.bits() + other.bits());
        invented += other.invented();
    }
    assert!(invented > 10);
}

#[test]
fn more_rows_of_a_kind_compress_no_worse() {
    let settings = Settings { lossless: true, ..Settings::default() };
    let [few, many] = [400, 12_000].map(|rows| {
        let mut rng = seeded(7, 0);
        let mut item = |at: usize| Lit::new(3 * at + [0, 0, 0, 1, 2][rng.random_range(0..5)], true);
        let long = (0..rows).map(|_| (0..24).map(&mut item).collect::<Vec<_>>()).collect();
        let bits = learned(72, &[long, lists("1")], &settings).bits;
        bits.total() / bits.data
    });
    assert!(many < few && few < 0.9, "{few}, {many}");
}

#[test]
fn at_most_one_of_n_takes_3n_minus_6_clauses_in_any_order() {
    for n in 5..40 {
        let pairs =
            (0..n).flat_map(|a| (0..a).map(move |b| [a, b].map(|var| Lit::new(var, false))));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.shuffle(&mut seeded(5, n as u64));
        let short = compress(n, &pairs.into_iter().collect(), &Control::default()).unwrap();
        assert!(short.len() <= 3 * n - 6 + usize::from(n == 5), "{n}: {}", short.len());
    }
}

#[test]
fn odd_formulas_keep_their_meaning() {
    let short = |variables, text| compress(variables, &lists(text), &Control::default());
    assert_eq!(short(2, "1 -1, 2 2").unwrap(), lists("2"));
    assert_eq!(short(2, "1 2, , -1").unwrap(), lists(""));
    assert_eq!(short(1, "1, -1").unwrap(), lists(""));
    assert_eq!(compress(3, &Lists::new(), &Control::default()).unwrap(), Lists::new());
    let shared = "1 2 3 4 5, 1 2 3 4 6, 1 2 3 4 7";
    let far = lists("2000000001 1 2 3 4, -2000000001 5, -2000000001 6, -2000000001 7");
    assert_eq!(sorted(&short(2_000_000_000, shared).unwrap()), sorted(&far));
    assert_eq!(short(Lit::VARIABLES, shared), None);
}

#[test]
fn stopped_compression_is_still_exact() {
    let control = Control::default();
    control.stop();
    let formula = structured_sets(&mut seeded(6, 0), 8);
    assert!(same_models(8, &formula, &compress(8, &formula, &control).unwrap()));
}
