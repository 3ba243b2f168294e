//! What the commands print: the JSON keys that programs rely on, and CSV that lines up with the input.

use std::process::Stdio;

use crate::{Folder, TABLE, TASK};

#[test]
fn each_command_prints_its_json_keys() {
    let folder = Folder::new();
    let figures = "accuracy balanced_accuracy rules conditions fit_cpu_seconds";
    for data in [TABLE, TASK] {
        let cases = [
            (format!("learn {data} -o m.json"), "classes rules conditions literals invented train_accuracy bits/data bits/theory bits/errors compression undecided fit_cpu_seconds".into()),
            (format!("cv {data} --folds 2"), format!("{figures} folds/1/{}", figures.replace(' ', " folds/1/"))),
            (format!("eval m.json {data}"), "accuracy balanced_accuracy confusion".into()),
            (format!("check {data}"), "classes warnings".into()),
            (format!("predict m.json {data}"), "predictions/0/prediction predictions/0/probability".into()),
        ];
        for (arguments, keys) in cases {
            let json = folder.json(&format!("inducta {arguments}"));
            for key in keys.split(' ') {
                assert!(json.pointer(&format!("/{key}")).is_some(), "{arguments} lacks {key}");
            }
        }
    }
}

#[test]
fn predict_gives_a_row_for_each_row_of_standard_input() {
    let folder = Folder::new();
    folder.output(&format!("inducta learn {TABLE} --method mistle -o m.json"));
    let predicted =
        folder.output(&format!("cut -d, -f1-9 {TABLE} | inducta predict m.json - | cut -d, -f1"));
    assert_eq!(
        predicted,
        folder.output(&format!("cut -d, -f10 {TABLE}")).replace("x wins", "prediction")
    );
}

#[test]
fn item_lists_are_predicted_with_or_without_their_class() {
    let folder = Folder::new();
    folder.write("train.dat", &"1 2 3 8\n1 2 4 8\n1 5 3 9\n6 2 4 9\n6 5 3 9\n".repeat(20));
    folder.write("new.dat", "2 1\n6 5 77\n1 2 9\n");
    folder.output("inducta learn train.dat -o m.json");
    assert_eq!(
        folder.output("inducta predict m.json new.dat | cut -d, -f1"),
        "prediction\n8\n9\n8\n"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    folder.output(&format!("inducta learn {TABLE} -o m.json"));
    let mut shell = folder.shell(&format!("inducta predict m.json {TABLE} --explain"));
    let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn the_threads_never_change_the_output() {
    let folder = Folder::new();
    for data in [TABLE, TASK] {
        let [one, two] = [1, 2].map(|threads| {
            folder
                .output(&format!("inducta learn {data} --threads {threads} -o m.json; cat m.json"))
        });
        assert_eq!(one, two);
    }
}

#[test]
fn bash_completes_commands_and_their_choices() {
    let folder = Folder::new();
    folder.write("inducta.bash", &folder.output("inducta completions bash"));
    let complete = |words: &str, last: &str, before: &str| {
        let count = words.split(' ').count() - 1;
        let script =
            format!("COMP_WORDS=({words}); COMP_CWORD={count}; _inducta inducta {last} {before}");
        folder.output(&format!("bash -c '. ./inducta.bash; {script}; echo ${{COMPREPLY[@]}}'"))
    };
    assert_eq!(complete("inducta pre", "pre", "inducta"), "predict\n");
    assert_eq!(complete("inducta show m --as p", "p", "--as"), "prolog python\n");
}
