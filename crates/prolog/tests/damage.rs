//! Damaged programs: whatever the text, loading and solving end without a panic.

use inducta_base::{Budget, seeded};
use inducta_prolog::{Loader, Machine, Writer, parse_term};
use rand::RngExt;
use rand::seq::IndexedRandom;

const SOUND: &str = include_str!("swipl/goals.pl");

const PIECES: &str = r#"( ) [ ] { } , | . ' " ` \ 0' 0x \x \u /* */ % :- --> - _ X é 1e999 1.0Inf
    99999999999999999999 -9223372036854775808 '$cut'(X) '$barrier'(X) '$add_to_bag'(9,_) '$ball'(_)
    '$close_bag'(0,_) '$end_catch' '$text'(X,X,X) '$slice'(a,-1,-1,_) ! [] "" 0 -1 a"#;

#[test]
fn no_damage_causes_a_panic() {
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    let words: Vec<&str> = SOUND.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let mut solved = 0;
    for seed in 0..400 {
        let (rng, mut damaged) = (&mut seeded(seed, 0), words.clone());
        for _ in 0..rng.random_range(1..30) {
            let source = if rng.random_bool(0.5) { &pieces } else { &words };
            damaged[rng.random_range(0..words.len())] = source.choose(rng).unwrap();
        }
        let mut loader = Loader::new();
        loader.skip_syntax_errors();
        if loader.consult_text(damaged.concat(), "", &mut |_| Ok(false)).is_ok() {
            solved += solve_all(&loader.finish(), "case(Goal), catch(once(Goal), _, true)");
        }
    }
    assert!(solved > 10_000, "only {solved} goals ran");
}

#[test]
fn no_arguments_make_a_built_in_panic() {
    let library = ["control", "lists", "sets", "atomic"].map(|name| {
        std::fs::read_to_string(format!("{}/src/library/{name}.pl", env!("CARGO_MANIFEST_DIR")))
    });
    let text = library.map(Result::unwrap).concat() + SOUND;
    let names: Vec<&str> = text
        .split([' ', '\n'])
        .filter_map(|word| word.split_once('('))
        .map(|call| call.0)
        .collect();
    let values = r#"X Y _ a [] "s" 'é' 0 1 -1 2.5 99999999999999999999 -9223372036854775808 1.0Inf
        [a,b] [1|X] [X,Y] f(X) a-b (a,b) true ! @< [a-1] `12` atomic-codes term-atom"#;
    let (values, program): (Vec<&str>, _) =
        (values.split_whitespace().collect(), Loader::new().finish());
    let (rng, mut solved) = (&mut seeded(0, 1), 0);
    for _ in 0..60_000 {
        let args: Vec<&str> =
            (0..rng.random_range(1..5)).map(|_| *values.choose(rng).unwrap()).collect();
        solved +=
            solve_all(&program, &format!("{}({})", names.choose(rng).unwrap(), args.join(", ")));
    }
    assert!(solved > 1000 && program.faults().len() > 5, "only {solved} goals ran");
}

/// Writes each solution of `goal`, if it can be read, and counts them.
fn solve_all(program: &inducta_prolog::Program, goal: &str) -> usize {
    let Ok(goal) = parse_term(goal, program.terms(), program.operators()) else { return 0 };
    let (mut machine, mut count) = (Machine::new(program), 0);
    _ = machine.solve(&goal.term, &[], &mut Budget::new(5000), |solution| {
        let text = Writer::new(program.terms()).abridged(99).term(&solution.instance(&goal.term));
        count += usize::from(!text.is_empty());
        count < 300
    });
    count
}
