//! The paper's figures and worked examples.

use inducta_base::Control;
use inducta_cnf::{Lists, Lit, Settings, compress, description_length};

use crate::support::{learned, lists, same_models, sorted};

fn compressed(variables: usize, clauses: &Lists) -> Lists {
    compress(variables, clauses, &Control::default()).unwrap()
}

#[test]
fn table_2_costs_18_08_bits() {
    assert!((description_length(5, &lists("3 4 5")) - 18.0845).abs() < 1e-4);
    assert_eq!(description_length(5, &Lists::new()), 0.0);
}

#[test]
fn example_1_invents_a_predicate_for_the_shared_sub_clause() {
    let theory = lists("1 2 3 4 5, 1 2 3 4 6, 1 2 3 4 7");
    let short = compressed(7, &theory);
    assert_eq!(sorted(&short), sorted(&lists("8 1 2 3 4, -8 5, -8 6, -8 7")));
    assert!(same_models(7, &theory, &short));
}

#[test]
fn s_keeps_only_the_subsuming_clause() {
    assert_eq!(compressed(4, &lists("1 2 3, 2 3, 2 3 4, 3 2")), lists("2 3"));
}

#[test]
fn t_is_lossless_where_its_delta_is_unsatisfiable() {
    assert_eq!(compressed(4, &lists("1 2 3, 1 2 -3 4, 1 2 -3 -4")), lists("1 2"));
}

#[test]
fn t_keeps_the_shared_sub_clause() {
    let classes = [lists("1 2 3, 1 2 4, 1 2 5"), lists("1 3 4, 2 4 5, 1 3 5, 2 3 4, 3 4 5, 6 4")];
    let found = learned(6, &classes, &Settings::default());
    assert_eq!((found.rejected, found.theory.clauses()), (0, &lists("-1 -2")));
    assert_eq!(found.bits.errors, 0.0);
}

/// The boards on which a game can end, by whether X has won. Variable `3 * square + mark` is true.
fn endgames() -> [Lists; 2] {
    let mut classes = [Lists::new(), Lists::new()];
    for number in 0..3_usize.pow(9) {
        let board: Vec<usize> = (0..9).map(|square| number / 3_usize.pow(square) % 3).collect();
        let won = |mark| LINES.iter().any(|line| line.iter().all(|&square| board[square] == mark));
        let [x, o] = [0, 1].map(|mark| board.iter().filter(|&&other| other == mark).count());
        let over = match (won(0), won(1)) {
            (true, false) => x == o + 1,
            (false, true) => x == o,
            (both, _) => !both && (x, o) == (5, 4),
        };
        if over {
            let marks =
                board.iter().enumerate().map(|(square, mark)| Lit::new(3 * square + mark, true));
            classes[usize::from(won(0))].push(marks);
        }
    }
    classes
}

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[test]
fn tic_tac_toe_gives_the_eight_lines() {
    let classes = endgames();
    assert_eq!([classes[0].len(), classes[1].len()], [332, 626]);
    let found = learned(27, &classes, &Settings::default());
    let lines: Lists =
        LINES.iter().map(|line| line.map(|square| Lit::new(3 * square, false))).collect();
    assert_eq!((found.rejected, sorted(found.theory.clauses())), (1, sorted(&lines)));
    assert_eq!(found.bits.errors, 0.0);
    assert!((found.bits.theory - 191.52).abs() < 0.01 && (found.bits.data - 52127.23).abs() < 0.01);
}

#[test]
fn a_limit_on_rules_is_used_to_the_full() {
    let settings = Settings { max_rules: Some(7), ..Settings::default() };
    let theory = learned(27, &endgames(), &settings).theory;
    assert_eq!(theory.rules().len(), 7);
}
