//! Random terms: both systems must read each the same, and write it the same.

use inducta_base::{Rng, seeded};
use inducta_prolog::{Program, Writer, parse_term};
use rand::RngExt;

use crate::oracle::assert_same_answers;
use crate::pick;

const OPERATORS: &str = "
:- op(700, xfx, likes), op(450, fy, #), op(200, xfy, &), op(900, fy, not), op(150, yf, fact).
";

/// With these, `# a - b` could be read in two ways. SWI-Prolog writes both ways the same.
const CLASHING: &str = ":- op(500, fy, #), op(400, xfy, &).";

const CONSTANTS: &str = r#"a b1 'A' 'a\x20\b' '' '\n' 'don''t' '\\' 'é' [] {} ! ; ',' '|' '.' '/*' @
    + - * = \+ :- dynamic mod # 0 1 -1 42 0'a 0xff 1.0 -2.5 1.0e10 1.0e-7 1e22 -0.0 0.1
    123456789012345678901234567890 "" "a'b" "\"" `ab` X Y _"#;
const INFIX: &str = "+ - * / ^ ** = < is mod :- -> ; : likes & =..";
const PREFIX: &str = r"- + \+ \ # not dynamic";

/// A term in functional notation, which leaves all the choices to the writer.
fn plain_term(rng: &mut Rng, depth: u32) -> String {
    let kind = if depth == 0 { 0 } else { rng.random_range(0..9) };
    let name =
        pick(rng, [CONSTANTS, CONSTANTS, PREFIX, PREFIX, INFIX, INFIX, "',' '|' f"][kind % 7]);
    let mut part = || plain_term(rng, depth - 1);
    match kind {
        0 | 1 => name.into(),
        2 | 3 => format!("{name}({})", part()),
        4..=6 => format!("{name}({}, {})", part(), part()),
        7 => format!("[{}, {}|{}]", part(), part(), part()),
        _ => format!("'{{}}'(f({}))", part()),
    }
}

/// Operators with no brackets, which leaves all the choices to the reader.
fn operator_term(rng: &mut Rng, depth: u32) -> String {
    let operand = |rng: &mut Rng| match rng.random_range(if depth == 0 { 0..3 } else { 0..6 }) {
        0 | 1 => pick(rng, "a X 1 -1 2.5 'B' [] \"s\" (-) (a,b)").to_string(),
        2 => format!("{} {}", pick(rng, r"- + \"), pick(rng, "a 1 -1 (a) [a] {a} f(a)")),
        3 => format!("({})", operator_term(rng, depth - 1)),
        4 => format!("f({}, -)", operator_term(rng, depth - 1)),
        _ => format!("[{}]", operator_term(rng, depth - 1)),
    };
    let mut text = operand(rng);
    for _ in 0..rng.random_range(0..4) {
        let layout = pick(rng, "_ _ _/*_*/_ _%\\n").replace('_', " ").replace("\\n", "\n");
        text += &format!(" {}{layout}{}", pick(rng, "+ - * / ^ & mod : -> ; ,"), operand(rng));
    }
    text
}

fn cases(terms: impl Iterator<Item = String>) -> String {
    let facts: String = terms.map(|term| format!("case(t(({term}))).\n")).collect();
    format!("{OPERATORS}\nanswer(t(Term), Term).\n{facts}")
}

#[test]
fn terms_are_written_the_same() {
    let mut rng = seeded(1, 0);
    assert_same_answers(&cases((0..4000).map(|_| plain_term(&mut rng, 3))));
}

#[test]
fn operators_are_read_the_same() {
    let mut rng = seeded(2, 0);
    let terms = (0..2000).map(|_| operator_term(&mut rng, 2));
    let clashes = "case(t(# a - b)). case(t(a & b * c)). case(t(a fact fact + - b fact)).";
    let as_lists = "answer(t(T), Parts) :- T =.. Parts.";
    assert_same_answers(&cases(terms));
    assert_same_answers(&format!("{OPERATORS} {CLASHING} {clashes} {as_lists}"));
}

#[test]
fn what_is_written_reads_back_as_itself() {
    let program = Program::from_text(&format!("{OPERATORS} {CLASHING}")).unwrap();
    let (terms, operators, mut rng) = (program.terms(), program.operators(), seeded(3, 0));
    for _ in 0..20_000 {
        let read = parse_term(&plain_term(&mut rng, 3), terms, operators).unwrap();
        let writer = Writer::new(terms).operators(operators).names(&read.names);
        for text in [writer.term(&read.term), writer.spaced().goal(&read.term)] {
            assert_eq!(
                parse_term(&text, terms, operators).map(|again| again.term),
                Ok(read.term.clone()),
                "{text}"
            );
        }
    }
}
