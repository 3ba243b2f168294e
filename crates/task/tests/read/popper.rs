//! Popper folders.

use super::*;

const BIAS: &str = "\
head_pred(flies,1).
body_pred(has_sail,2).
body_pred(light,1).
type(flies,(kite,)).
type(has_sail,(kite,sail)).
type(light,(sail,)).
";
const FACTS: &str = "has_sail(k1, s1). has_sail(k2, s2). light(s1). red(s2). blue(s1).\n";
const EXAMPLES: &str = "pos(flies(k1)).\nneg(flies(k2)).\n";

fn folder(bias: &str, examples: &str) -> Result<Task, InputError> {
    read(&[("bias.pl", bias), ("bk.pl", FACTS), ("exs.pl", examples)])
}

fn with(more: &str) -> Result<Task, InputError> {
    folder(&format!("{BIAS}{more}"), EXAMPLES)
}

#[test]
fn rules_derive_predicates_and_types_however_the_file_is_saved() {
    let more =
        "%* max_vars(2).\n *% max_vars(4). % max_vars(3).\nconstant(red,sail). constant(blue,sail).
        body_pred(P,1) :- not hidden(P), constant(P,_). hidden(P) :- P != red, constant(P,_).
        type(P,( T , )) :- constant(P,T), body_pred(P,1).
        :-\n  clause(C),\n  #count{V : var_type(C,V,kite)} != 1.";
    let bias = format!("{BIAS}{more}");
    for bias in [format!("\u{feff}{}", bias.replace('\n', "\r\n")), bias.replace('\n', "\r"), bias]
    {
        let task = folder(&bias, EXAMPLES).unwrap();
        assert_eq!(messages(&task), [""; 0]);
        assert_eq!(body_modes(&task, 0), ["has_sail/2", "light/1", "red/1"]);
        let bias = task.popper.as_ref().unwrap();
        assert_eq!((bias.max_vars, task.type_name(bias.single_types[0])), (4, "kite"));
    }
}

#[test]
fn whatever_has_no_effect_is_named_with_its_line() {
    for (more, expected) in [
        (
            ":- body_literal(0,light,_,_).",
            "bias.pl:7: the constraint `:- body_literal(0,light,_,_)` is not applied",
        ),
        (
            ":- clause(C), #count{V : var_type(C,V,train)} != 1.",
            "no predicate has the type `train`",
        ),
        ("max_var(3).", "did you mean `max_vars/1`?"),
        ("body_pred(P,1) :- vars(P,_).", "the file has no `vars/2`"),
        ("{ body_pred(red,1) }.", "only facts and plain rules are read"),
        ("body_pred(redd,1).", "bk.pl does not define it; did you mean `red/1`?"),
        ("direction(light,(in,)).", "no direction is given for `flies`, `has_sail`"),
    ] {
        assert_says(&with(more).unwrap(), expected);
    }
}

#[test]
fn mistakes_are_refused_at_their_line() {
    assert_refused(with("max_vars(3)\nmax_body(2)."), "bias.pl:7: in `max_vars(3) max_body(2)`");
    assert_refused(with("max_vars(3)"), "bias.pl:7: this statement has no full stop");
    assert_refused(with("max_vars(many)."), "bias.pl:7: `max_vars` must be a whole number");
    assert_refused(with("direction(light,(up,))."), "`in` or `out`, not `up`");
    assert_refused(
        with("direction(light,(in,out))."),
        "has arity 1, but this direction has length 2",
    );
    assert_refused(with("n(0). n(s(N)) :- n(N). body_pred(N,1) :- n(N)."), "without end");
    assert_refused(folder(BIAS, "pos(flies(k1))\npos(flies(k2))."), "exs.pl:2");
    assert_refused(folder(BIAS, "pos(flies(k1)).\nflies(k2)."), "exs.pl:2: expected an example");
    assert_refused(read(&[("bias.pl", BIAS), ("exs.pl", EXAMPLES)]), "bk.pl");
    assert_says(
        &folder(BIAS, "pos(flys(k1)).").unwrap(),
        "no `head_pred`; did you mean `flies/1`?",
    );
}

#[test]
fn an_example_in_the_background_is_left_out_of_it() {
    let facts = format!("{FACTS}flies(k1).");
    let task = read(&[("exs.pl", EXAMPLES), ("bias.pl", BIAS), ("bk.pl", &facts)]).unwrap();
    assert_says(&task, "gives the answer away");
    assert_eq!(listed(&task, &task.examples), ["flies(k1) 1", "flies(k2) -1"]);
}
