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
