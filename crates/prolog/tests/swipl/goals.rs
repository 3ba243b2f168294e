//! Every built-in, on the goals in `goals.pl`.

#[test]
fn built_ins_give_the_same_solutions_and_errors() {
    crate::oracle::assert_same_answers(include_str!("goals.pl"));
}
