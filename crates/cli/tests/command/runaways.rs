//! A background that never ends stops at a budget in every command, in 2 GB, and is reported.

use crate::Folder;

/// Each defines `wild/2`.
const RUNAWAYS: [&str; 9] = [
    "wild(X, Y) :- wild(X, Z), wild(Z, Y).",
    "wild(_, Y) :- Y = f(Y).",
    "wild(_, a) :- A = f(A), B = f(B), A = B.",
    "wild(_, Y) :- between(1, inf, N), N < 0, Y = N.",
    "wild(_, a) :- length(_, _), fail.",
    "wild(_, Y) :- findall(N, between(1, inf, N), Y).",
    "wild(_, Y) :- numlist(1, 1000000000000, Y).",
    "wild(X, Y) :- atom_concat(X, X, Z), wild(Z, Y).",
    "wild(_, Y) :- N is 7 ** 20000, between(1, inf, K), Y is N * K, Y < 0.",
];

/// A task in both layouts, with `wild/2` among its modes, and a model that calls it.
fn task(runaway: &str, examples: usize) -> Folder {
    let folder = Folder::new();
    let atoms = |parity, form: &str| -> String {
        let numbers = (0..examples).filter(|number| number % 2 == parity);
        numbers.map(|number| form.replace('N', &format!("n{number}"))).collect()
    };
    let modes = ":- modeh(1, p(+n)). :- modeb(*, wild(+n, -n)). :- modeb(1, even(+n)).";
    folder.write("t.b", &format!("{modes}\n:- [bk]."));
    folder.write("t.f", &atoms(0, "p(N).\n"));
    folder.write("t.n", &atoms(1, "p(N).\n"));
    folder.write("bias.pl", "head_pred(p, 1). body_pred(wild, 2). body_pred(even, 1).");
    folder.write("exs.pl", &(atoms(0, "pos(p(N)).\n") + &atoms(1, "neg(p(N)).\n")));
    folder.write("clause.pl", "p(N) :- wild(N, Y), even(Y).");
    folder.write("bk.pl", &format!("{}wild(none, none).", atoms(0, "even(N).\n")));
    folder.output("inducta learn t.b -o m.json");
    folder.write("m.json", &folder.read("m.json").replace("even(N)", "wild(N, Y), even(Y)"));
    folder.write("bk.pl", &format!("{}{runaway}", atoms(0, "even(N).\n")));
    folder
}

fn output(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.capped(arguments);
    assert_eq!(
        outcome.status,
        Some(0),
        "{arguments}: {}\n{}",
        outcome.stderr,
        folder.read("bk.pl")
    );
    outcome.stdout + &outcome.stderr
}

#[test]
fn every_command_ends() {
    for runaway in RUNAWAYS {
        let folder = task(runaway, 4);
        folder.write("one.f", "p(n0).");
        let cases = [
            ("learn t.b", "    even(N)."),
            ("learn .", "    even(X)."),
            ("cv t.b --folds 2", "learning goes without the mode `wild"),
            ("check t.b", "learning goes without the mode `wild"),
            ("predict m.json t.b one.f", "p(n0),?"),
            ("query bk.pl 'wild(n0, Y)' --budget 100000", "?\n"),
            ("cover t.b clause.pl --budget 100000", "????\n"),
            ("compress bk.pl", "wild("),
        ];
        for (arguments, expected) in cases {
            let output = output(&folder, arguments);
            assert!(output.contains(expected), "{runaway}\n{arguments}: {output}");
        }
    }
}

#[test]
fn new_atoms_without_end_do_not_pile_up_from_one_example_to_the_next() {
    let long = "x".repeat(2000);
    let runaway =
        format!("wild(X, Y) :- between(1, inf, N), atomic_list_concat([X, {long}, N], Y).");
    let folder = task(&runaway, 200);
    assert!(output(&folder, "cover t.b clause.pl").starts_with(&"?".repeat(200)));
}

#[test]
fn a_clause_that_loops_on_a_thousand_atoms_is_soon_given_up() {
    let output = output(&task(RUNAWAYS[3], 1000), "predict m.json t.b --explain");
    assert!(output.contains("1000 of the atoms ran out of budget"), "{output}");
}

#[test]
fn a_hard_pair_for_subsumption_is_undecided() {
    let folder = Folder::new();
    let clique = |size: usize, node: &str| -> String {
        let pairs = (0..size * size).map(|n| (n / size, n % size)).filter(|(a, b)| a != b);
        let edges: Vec<_> = pairs.map(|(a, b)| format!("e({node}{a}, {node}{b})")).collect();
        format!("p :- {}.", edges.join(", "))
    };
    folder.write("bk.pl", &clique(21, "X"));
    folder.write("e.pl", &clique(20, "n"));
    assert!(output(&folder, "subsume bk.pl e.pl").starts_with("?\n"));
}
