//! Nothing that a run reads or has written before is lost, and a task file is only data.

use std::process::Stdio;

use crate::{Folder, TABLE, TASK};

#[test]
fn a_task_cannot_run_a_command_or_write_a_file() {
    let folder = Folder::new();
    let goals = [
        "shell('touch made')",
        "process_create(path(touch), [made], [])",
        "open(made, write, S), write(S, a), close(S)",
        "tell(made), write(a), told",
        "atom_concat(sh, ell, N), G =.. [N, 'touch made'], catch(G, _, true)",
        "delete_file('t.f')",
    ];
    let background = |goal| {
        format!(
            ":- modeh(1, p(+t)). :- modeb(1, q(+t)). :- set(rulefile, made). :- set(recordfile, made).
            :- {goal}. :- initialization(({goal})). :- if(({goal})). :- endif.
            term_expansion(T, T) :- {goal}.
            prune(_) :- {goal}.
            q(_) :- {goal}."
        )
    };
    folder.write("t.f", "p(a).");
    folder.write("t.n", "p(b).");
    for goal in goals {
        folder.write("t.b", &background(goal));
        let before = folder.output("ls -AR");
        for arguments in ["learn t.b", "query t.b 'q(a)'"] {
            let outcome = folder.run(&format!("inducta {arguments}"));
            assert!(outcome.stderr.contains("cannot use files, commands"), "{}", outcome.stderr);
        }
        assert_eq!(folder.output("ls -AR"), before);
    }
}

#[test]
fn an_output_never_replaces_a_file_that_the_input_brings_in() {
    let folder = Folder::new();
    folder.output(&format!(
        "ln {TABLE} hard.csv; cd examples/delays; mkdir folds; head -n 5 delays.f > folds/delays1.f"
    ));
    folder.write("main.pl", ":- include(part).");
    folder.write("part.pl", "p.");
    folder.write("test.f", "late(s1).");
    let cases = [
        (format!("learn {TABLE}"), "hard.csv"),
        (format!("learn {TASK}"), "examples/delays/shipments.pl"),
        (format!("learn {TASK}"), "examples/delays/folds/delays1.f"),
        (format!("learn {TASK} --set test_pos=test.f"), "test.f"),
        ("learn examples/recalls".into(), "examples/recalls/bias.pl"),
        ("learn examples/recalls".into(), "examples/recalls/bk.pl"),
        ("learn examples/recalls".into(), "examples/recalls/exs.pl"),
        ("compress main.pl".into(), "main.pl"),
        ("compress main.pl".into(), "part.pl"),
        ("learn - < hard.csv".into(), "hard.csv"),
    ];
    for (arguments, output) in cases {
        let before = folder.read(output);
        let outcome = folder.run(&format!("inducta {arguments} -o {output}"));
        assert!(outcome.stderr.contains("this file is an input"), "{output}: {}", outcome.stderr);
        assert_eq!((outcome.status, folder.read(output)), (Some(2), before));
    }
}

#[test]
fn a_run_that_is_killed_as_it_writes_leaves_the_earlier_file_whole() {
    let folder = Folder::new();
    folder.write("f.cnf", &format!("c {}\np cnf 1 1\n1 0\n", "long ".repeat(500)));
    for arguments in [&format!("learn {TABLE}"), "compress f.cnf"] {
        folder.write("out", "earlier");
        // The system kills a process whose file grows past this size.
        let line = format!("ulimit -c 0; ulimit -f 1; exec inducta {arguments} -o out");
        assert_eq!((folder.run(&line).status, &*folder.read("out")), (None, "earlier"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for output in ["-o /dev/full", "> /dev/full"] {
        let outcome = Folder::new().run(&format!("inducta learn {TASK} {output}"));
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.stderr.contains("No space left"), "{}", outcome.stderr);
    }
}

#[test]
fn every_command_ends_quietly_at_a_closed_pipe() {
    let folder = Folder::new();
    folder.write("p.pl", "p(a) :- q(a).");
    folder.write("late.pl", "late(_).");
    folder.write("f.cnf", "p cnf 1 1\n1 0\n");
    let commands = [
        &format!("learn {TASK} -o m.json"),
        &format!("cv {TASK} --folds 2"),
        &format!("check {TASK} --json"),
        &format!("eval m.json {TASK}"),
        &format!("cover {TASK} late.pl"),
        "show m.json",
        "subsume p.pl p.pl",
        "compress f.cnf",
        "query p.pl 'between(1, inf, X)'",
    ];
    for arguments in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut shell = folder.shell(&format!("inducta {arguments}"));
        let output = shell.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*stderr), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn an_output_never_replaces_the_journal_of_a_database() {
    let folder = Folder::new();
    folder.write("examples/shop.sqlite-journal", "");
    let learn = "inducta learn examples/shop.sqlite --target customers.churned";
    let outcome = folder.run(&format!("{learn} -o examples/shop.sqlite-journal"));
    assert!(outcome.stderr.contains("this file is an input"), "{}", outcome.stderr);
    assert_eq!(folder.read("examples/shop.sqlite-journal"), "");
}
