//! Every function on awkward numbers, both compiled in a clause and evaluated as a term.

use crate::oracle::assert_same_answers;

const NUMBERS: &str = "0, 1, -1, 2, -7, 63, 0.0, 0.5, -2.5, 2.0, 1.0e300, 1152921504606846975, \
    9223372036854775807, -9223372036854775807, 100000000000000000000";
const UNARY: &str = r"- + abs sign \ integer round truncate floor ceiling float
    float_integer_part float_fractional_part sqrt exp log log10 sin cos tan asin acos atan sinh cosh
    tanh";
const BINARY: &str = r"+ - * / // rem div mod gcd /\ \/ xor min max";
/// These get only small numbers on the right, since the two systems limit size differently.
const GROWING: &str = "<< >> ** ^";

#[test]
fn functions_give_the_same_values_and_errors() {
    let mut text = format!(
        "number_to_try(X) :- member(X, [{NUMBERS}]).
         answer(E, A-B) :- outcome(compiled(E, X), X, A), outcome(Y is E, Y, B).
         outcome(Goal, Value, Outcome) :- catch((Goal, Outcome = Value), error(Outcome, _), true).
         :- discontiguous case/1, compiled/2.\n"
    );
    let mut add = |call: String, condition: &str| {
        text += &format!("case({call}) :- number_to_try(X), {condition}.\n");
        text += &format!("compiled({call}, Z) :- Z is {call}.\n");
    };
    UNARY.split_whitespace().for_each(|name| add(format!("{name}(X)"), "true"));
    BINARY.split(' ').for_each(|name| add(format!("{name}(X, Y)"), "number_to_try(Y)"));
    let small = "number_to_try(Y), abs(Y) < 100";
    GROWING.split(' ').for_each(|name| add(format!("{name}(X, Y)"), small));
    assert_same_answers(&text);
}
