//! Each limit of docs/limits.md: input within it works, and input past it is refused, in 2 GB.

use crate::{Folder, TABLE, TASK};

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, message: &str) {
    let outcome = folder.capped(arguments);
    assert_eq!(outcome.status, Some(2), "{arguments}: {}", outcome.stderr);
    assert!(outcome.stderr.contains(message), "{arguments}: {}", outcome.stderr);
}

#[track_caller]
fn assert_works(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.capped(arguments);
    assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.stderr);
    outcome.stdout + &outcome.stderr
}

#[test]
fn ordinary_runs_work_whatever_the_number_of_threads() {
    let folder = Folder::new();
    for data in [TABLE, TASK, "examples/recalls"] {
        let free = folder.output(&format!("inducta learn {data}"));
        assert!(assert_works(&folder, &format!("learn {data} --threads 256")).starts_with(&free));
    }
}

#[test]
fn nesting() {
    let folder = Folder::new();
    for (open, close) in [("s(", ")"), ("[", "]"), ("{", "}"), ("- ", ""), ("", "+1"), ("\\+ ", "")]
    {
        let nested = |depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
        folder.write("p.pl", &format!("p(X) :- X = ({}).", nested(1990)));
        assert_works(&folder, "query p.pl 'p(X)'");
        assert_works(&folder, "compress p.pl");
        folder.write("p.pl", &format!("q.\np({}).", nested(100_000)));
        for arguments in ["query p.pl q", "check p.pl", "compress p.pl", "subsume p.pl p.pl"] {
            assert_refused(&folder, arguments, "p.pl:2: syntax error: terms may nest at most 2000");
        }
    }
    folder.write("t.b", &format!(":- modeh(1, p({}+a{})).", "s(".repeat(101), ")".repeat(101)));
    assert_refused(&folder, "check t.b", "t.b:1: a mode may nest at most 100 deep");
}

#[test]
fn the_size_of_a_clause() {
    let folder = Folder::new();
    folder.write("p.pl", &format!("p([{}0]).", "0,".repeat(1_999_000)));
    assert_works(&folder, "query p.pl 'p(_L), length(_L, 1999001), fail'");
    let many = "a,".repeat(2_000_001);
    for text in [
        format!("p([{many}0])."),
        format!("p({many}0)."),
        format!("p :- {many}a."),
        format!("p(`{many}`)."),
        format!("p({}", "(".repeat(3_000_000)),
    ] {
        folder.write("p.pl", &text);
        assert_refused(&folder, "query p.pl true", "a clause may have at most 2000000 parts");
    }
    folder.write("p.pl", &format!("p({}).", "9".repeat(20_001)));
    assert_refused(&folder, "query p.pl true", "an integer may have at most 20000 digits");
}

#[test]
fn files_that_load_files() {
    let folder = Folder::new();
    for number in 0..70 {
        folder.write(&format!("deep{number}.pl"), &format!(":- include(deep{}).", number + 1));
        let twice = format!(":- include(wide{}).\n", number + 1).repeat(2);
        folder.write(&format!("wide{number}.pl"), &twice);
    }
    folder.write("deep70.pl", "p.");
    assert_eq!(assert_works(&folder, "query deep10.pl p"), "p\n");
    assert_refused(
        &folder,
        "query deep0.pl p",
        "deep63.pl:1: files may load one another at most 64",
    );
    folder.write("wide70.pl", "");
    assert_refused(&folder, "query wide30.pl p", "at most 100000 files may be loaded");
    folder.write("wide70.pl", &"p(a).\n".repeat(10_000));
    assert_refused(&folder, "query wide30.pl p", "at most 16 MB may be included a second time");

    folder.write("a.pl", ":- include(b).");
    folder.write("b.pl", "p.\n:- [a].");
    folder.output(&format!("inducta learn {TASK} -o m.json"));
    let commands = [
        "learn a.pl",
        "cv a.pl",
        "check a.pl",
        "predict m.json a.pl",
        "query a.pl p",
        "cover a.pl b.pl",
        "compress a.pl",
    ];
    for arguments in commands {
        assert_refused(&folder, arguments, "b.pl:2: a.pl is already being loaded");
    }
}

#[test]
fn a_bottom_clause_is_cut_off_with_a_note() {
    let folder = Folder::new();
    let modes = ":- modeh(1, p(+t)). :- modeb(1, even(+t)). :- modeb(*, pair(+t, +t, -t)).
        :- set(i, 6). :- set(clauselength, 2).
        pair(A, B, f(A, B)). pair(A, B, g(A, B)). even(0). even(2). even(4).";
    folder.write("t.b", modes);
    folder.write("t.f", "p(0). p(2). p(4).");
    folder.write("t.n", "p(1). p(3). p(5).");
    let output = assert_works(&folder, "learn t.b --method topdown");
    assert!(output.contains("    even(T)."), "{output}");
    assert!(output.contains("cut off at its limit of 3000 literals"), "{output}");
    assert!(!assert_works(&folder, &format!("learn {TASK}")).contains("cut off"));
}

#[test]
fn examples_that_a_rule_lists() {
    let folder = Folder::new();
    folder.write("examples/recalls/exs.pl", "pos(recall(N)) :- between(1, inf, N).");
    let message = "exs.pl:1: a rule may list at most 1000000 examples";
    assert_refused(&folder, "check examples/recalls", message);
}

#[test]
fn the_numbers_of_variables_and_items() {
    let folder = Folder::new();
    folder.write("f.cnf", "p cnf 2147483647 1\n1 -2147483647 0\n");
    assert!(assert_works(&folder, "compress f.cnf").contains("\n1 -2147483647 0\n"));
    folder.write("f.cnf", "p cnf 2147483648 1\n1 0\n");
    assert_refused(&folder, "compress f.cnf", "f.cnf:1: there can be at most 2147483647 variables");
    folder.write("f.cnf", "p cnf 1 99999999999999\n1 0\n");
    assert_refused(&folder, "compress f.cnf", "but the file has 1");

    folder.write("i.dat", &"18446744073709551615 8\n0 9\n".repeat(20));
    assert!(assert_works(&folder, "learn i.dat").contains("0 errors"));
    assert!(assert_works(&folder, "compress i.dat").contains("item 18446744073709551615"));
    folder.write("i.dat", "1 8\n18446744073709551616 9\n");
    assert_refused(&folder, "learn i.dat", "i.dat:2: an item may be at most 18446744073709551615");
    let sparse: String = (10..30_000).map(|item| format!("{item} {}\n", item % 2)).collect();
    folder.write("i.dat", &sparse);
    assert_refused(&folder, "learn i.dat", "pass the limit of");
}

#[test]
fn a_time_limit_that_passes_during_reading_is_an_error() {
    let folder = Folder::new();
    folder.write("m.json", "earlier");
    // The writer goes on until the reader has gone.
    let endless = "(echo a,b; while echo 1,x; do sleep 0.1; done)";
    let outcome = folder.run(&format!("{endless} | inducta learn - -o m.json --time-limit 0.1"));
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("the time limit passed before the input had been read"));
    assert_eq!(folder.read("m.json"), "earlier");
}

#[test]
fn the_shortest_time_limit_still_gives_a_result_and_says_so() {
    let folder = Folder::new();
    for data in [TABLE, TASK, "examples/recalls"] {
        for command in ["learn", "cv"] {
            let output = assert_works(&folder, &format!("{command} {data} --time-limit 1e-9"));
            assert!(output.contains("stopped early"), "{command} {data}: {output}");
        }
    }
}

#[test]
fn thousands_of_missing_predicates_are_each_named() {
    let folder = Folder::new();
    let text: String = (0..20_000).map(|n| format!("p :- missing{n}. missong{n}.\n")).collect();
    folder.write("p.pl", &text);
    assert_eq!(assert_works(&folder, "query p.pl p").matches("has no clauses").count(), 20_000);
}
