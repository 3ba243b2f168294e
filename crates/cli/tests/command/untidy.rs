//! Prolog, DIMACS and item lists give the same result however they were saved.

use crate::{Folder, TASK};

/// `text` as people save and type it, where `mark` starts a comment.
fn untidy(text: &str, mark: &str) -> [String; 5] {
    let noted = |line| format!("\n{mark} it's \"a note\". Or two\n \t\n  {line}\t\n");
    let noted: String = text.lines().map(noted).collect();
    [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.trim_end().into(),
        format!("\u{feff}{}{mark} the end", noted.replace('\n', "\r\n")),
    ]
}

fn assert_the_same(folder: &Folder, files: &[&str], mark: &str, line: &str) {
    let (expected, clean) = (folder.output(line), files.iter().map(|file| folder.read(file)));
    let variants: Vec<_> = clean.map(|text| untidy(&text, mark)).collect();
    for number in 0..variants[0].len() {
        files.iter().zip(&variants).for_each(|(file, own)| folder.write(file, &own[number]));
        assert_eq!(folder.output(line), expected, "variant {number}");
    }
}

#[test]
fn tasks() {
    let folder = Folder::new();
    let files = ["delays.b", "delays.f", "delays.n", "shipments.pl"]
        .map(|own| format!("examples/delays/{own}"));
    assert_the_same(
        &folder,
        &files.each_ref().map(|own| &**own),
        "%",
        &format!("inducta learn {TASK} 2>&1"),
    );
    let files = ["examples/recalls/bias.pl", "examples/recalls/bk.pl", "examples/recalls/exs.pl"];
    assert_the_same(&folder, &files, "%", "inducta learn examples/recalls 2>&1");
}

#[test]
fn formulas_and_item_lists() {
    let folder = Folder::new();
    folder.write("f.cnf", "p cnf 7 4\n1 2 3 4 0\n1 2 3 5 0\n1 2\n3 6 0\n1 2 3 -7 0\n");
    assert_the_same(&folder, &["f.cnf"], "c", "inducta compress f.cnf | grep -v ^c");
    folder.write("g.cnf", "p cnf 2 1 c two\n1 2 0\tc one clause\n");
    assert_eq!(folder.output("inducta compress g.cnf | grep -v ^c"), "p cnf 2 1\n1 2 0\n");
    folder.write("i.dat", &"1 2 3 8\n1 2 4 8\n1 5 3 9\n6 2 4 9\n".repeat(9));
    assert_the_same(&folder, &["i.dat"], "#", "inducta learn i.dat; inducta compress i.dat");
}

#[test]
fn a_file_is_found_beside_the_one_that_names_it() {
    let folder = Folder::new();
    folder.output("mkdir -p task/parts elsewhere");
    folder.write("task/main.pl", ":- include('parts/first').");
    folder.write("task/parts/first.pl", ":- [second]. :- ensure_loaded('../third.pl').");
    folder.write("task/parts/second.pl", "p(2).");
    folder.write("task/third.pl", "p(3).");
    folder.write("task/second.pl", "p(wrong).");
    folder.write("elsewhere/second.pl", "p(wrong).");
    assert_eq!(folder.output("cd elsewhere; inducta query ../task/main.pl 'p(X)'"), "p(2)\np(3)\n");
}

#[test]
fn examples_may_lie_in_a_file_that_another_loads() {
    let folder = Folder::new();
    let expected = folder.output("inducta learn examples/recalls");
    folder.output("cd examples/recalls; mkdir sub; mv exs.pl sub/all.pl");
    folder.write("examples/recalls/exs.pl", ":- ['sub/all']. :- include(exs).");
    assert_eq!(folder.output("inducta learn examples/recalls"), expected);
}

#[test]
fn a_predicate_that_swi_prolog_would_lose_half_of_is_named() {
    let folder = Folder::new();
    folder.write("more.pl", "p(2).");
    for (text, is_named) in [
        ("p(1). :- [more].", true),
        ("p(1). :- include(more).", false),
        (":- multifile p/1. p(1). :- [more].", false),
        (":- dynamic p/1. :- [more].", false),
    ] {
        folder.write("main.pl", text);
        let outcome = folder.run("inducta query main.pl 'p(2)'");
        assert_eq!((&*outcome.stdout, outcome.stderr.contains("multifile")), ("p(2)\n", is_named));
    }
}

#[test]
fn a_target_may_be_an_operator() {
    let folder = Folder::new();
    for name in ["<", "+", "==>", "mod", "dynamic", "/"] {
        let examples = "example(T(a,b),1). example(T(b,c),1). example(T(b,a),-1).";
        let task =
            format!(":- modeh(1, T(+t,+t)). :- modeb(1, e(+t,+t)). e(a,b). e(b,c). {examples}");
        folder.write("t.pl", &task.replace('T', name));
        folder.output("inducta learn t.pl -o m.json");
        assert_eq!(folder.json("inducta eval m.json t.pl")["accuracy"], 1.0, "{name}");
    }
}
