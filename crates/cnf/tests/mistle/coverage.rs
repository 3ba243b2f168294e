//! Coverage and blame, against backtracking.

use inducta_base::{Control, seeded};
use inducta_cnf::{Definition, Lists, Rejection, Theory, TheoryError, compress};
use rand::RngExt;

use crate::support::{lists, random_sets, satisfiable, structured_sets};

#[test]
fn a_row_is_rejected_exactly_when_it_is_unsatisfiable() {
    let (mut by_cases, mut invented) = (0, 0);
    for case in 0..300 {
        let mut rng = seeded(1, case);
        let clauses = if case % 2 == 0 {
            compress(9, &structured_sets(&mut rng, 9), &Control::default()).unwrap()
        } else {
            random_sets(&mut rng, 14, 9, 0.4)
        };
        let theory = Theory::new(9, clauses).unwrap();
        invented += theory.invented();
        let known = rng.random_range(0.1..1.0);
        let rows = random_sets(&mut rng, 100, 9, known);
        for (row, rejection) in rows.iter().zip(theory.rejections(&rows)) {
            assert_eq!(
                rejection.is_none(),
                satisfiable(theory.clauses(), row),
                "{theory:?} {row:?}"
            );
            by_cases += usize::from(rejection.is_some_and(|why| why.by_cases));
        }
    }
    assert!(by_cases > 100 && invented > 100, "the cases are too easy: {by_cases}, {invented}");
}

#[test]
fn the_first_rule_that_holds_is_blamed_or_else_the_one_that_closes_the_cases() {
    let theory = Theory::new(4, lists("5 -1 -2, -5 -3, -5 3 -4, -1 -3")).unwrap();
    let blame = |clause, by_cases| Some(Rejection { clause, by_cases });
    assert_eq!(
        theory.rejections(&lists("1 2 3, 1 3, 1 2 4, 1 2, , 1 2 5")),
        [blame(1, false), blame(3, false), blame(2, true), None, None, None]
    );
    assert_eq!((theory.rules().len(), theory.conditions()), (3, 9));
}

#[test]
fn a_variable_that_the_data_lacked_is_not_taken_for_an_invented_one() {
    let theory = Theory::new(3, lists("4 -1 -2, -4 -3")).unwrap();
    assert_eq!(theory.rejections(&lists("3 4")), [None]);
    assert!(theory.covers(&lists("3, 4")) && !theory.covers(&lists("3, 1, 2")));
}

#[test]
fn definitions_come_after_those_that_they_use() {
    let theory = Theory::new(2, lists("3 -4 -1, 4 -2, 4 1, -3")).unwrap();
    let body = |text| lists(text)[0].to_vec();
    let expected = [
        Definition { variable: 3, alternatives: vec![body("2"), body("-1")] },
        Definition { variable: 2, alternatives: vec![body("1 4")] },
    ];
    assert_eq!(theory.definitions(), expected);
}

#[test]
fn clauses_that_cannot_be_read_as_rules_are_refused() {
    let fault = |text| Theory::new(2, lists(text)).unwrap_err();
    assert_eq!(fault("1, 3 4"), TheoryError::Unreadable(1));
    assert_eq!(fault("1 -1"), TheoryError::Unreadable(0));
    assert_eq!(fault("-3 1"), TheoryError::Undefined(2));
    assert_eq!(fault("3 -4, 4 -3"), TheoryError::Undefined(2));
    assert_eq!(fault("3 1, 2000000000"), TheoryError::Undefined(3));
    assert_eq!(Theory::new(0, Lists::new()).unwrap().rejections(&lists("1,")), [None, None]);
}
