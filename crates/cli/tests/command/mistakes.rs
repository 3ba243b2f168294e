//! Bad input gets one message with its place, exit status 2, and leaves the earlier output as it was.

use crate::{Folder, TABLE, TASK};

#[test]
fn bad_input_gets_one_message_and_loses_nothing() {
    let folder = Folder::new();
    folder.write("empty.csv", "");
    folder.write("ragged.csv", "a,b,c\n1,2,x\n3,y\n");
    folder.write("one.csv", "a,c\n1,x\n2,x\n");
    folder.write("words.dat", "1 2 8\n1 two 9\n");
    folder.write("broken.b", ":- modeh(1, p(+t)).\nq(a).\nq(b)) .\n");
    folder.write("broken.f", "p(a).\n");
    folder.write("broken.n", "p(b).\n");
    folder.write("torn.json", "{\n\"format\": \"inducta-model\",\n\"version\": 1,\n\"train");
    let cases = [
        ("learn absent.csv -o m.json", "absent.csv: cannot read it"),
        ("learn absent.b -o m.json", "absent.b: cannot read it"),
        ("learn empty.csv -o m.json", "empty.csv: the file is empty"),
        (
            &format!("learn {TABLE} --target 'x win' -o m.json"),
            "examples/tic-tac-toe.csv:1: there is no column `x win` (--target); did you mean `x wins`?",
        ),
        ("learn ragged.csv -o m.json", "ragged.csv:3: this row has 2 cells"),
        ("learn one.csv -o m.json", "one.csv:1: every row has the one class `x`"),
        ("learn words.dat -o m.json", "words.dat:2: `two` is not an item"),
        ("learn broken.b -o m.json", "broken.b:3: "),
        (&format!("predict torn.json {TABLE}"), "torn.json:4: the model is damaged"),
        ("rename torn.json a b -o m.json", "torn.json:4: the model is damaged"),
    ];
    for (arguments, message) in cases {
        folder.write("m.json", "earlier");
        let outcome = folder.run(&format!("inducta {arguments}"));
        assert_eq!(
            (outcome.status, &*outcome.stdout, outcome.stderr.lines().count()),
            (Some(2), "", 1),
            "{arguments}: {}",
            outcome.stderr
        );
        assert!(outcome.stderr.starts_with(&format!("error: {message}")), "{}", outcome.stderr);
        assert_eq!(folder.read("m.json"), "earlier");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::new();
    folder.output(&format!("ln -s {TABLE} link"));
    let cases = [
        (TABLE, "./examples/../examples/tic-tac-toe.csv"),
        (TABLE, "link"),
        (TASK, TASK),
        (TASK, "examples/delays/delays.n"),
    ];
    for (data, output) in cases {
        let before = folder.read(output);
        let outcome = folder.run(&format!("inducta learn {data} -o {output}"));
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains("this file is an input"),
            "{}",
            outcome.stderr
        );
        assert_eq!(folder.read(output), before);
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_model_whole() {
    let folder = Folder::new();
    folder.write("m.json", "earlier");
    let outcome =
        folder.run(&format!("trap '' XFSZ; ulimit -f 1; inducta learn {TABLE} -o m.json"));
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("m.json: cannot write it"),
        "{}",
        outcome.stderr
    );
    assert_eq!(
        (&*folder.read("m.json"), &*folder.output("ls -A")),
        ("earlier", "examples\nm.json\n")
    );
}

#[test]
fn a_model_or_an_option_for_the_other_kind_of_data_is_refused() {
    let folder = Folder::new();
    folder
        .output(&format!("inducta learn {TABLE} -o table.json; inducta learn {TASK} -o task.json"));
    let cases = [
        format!("predict table.json {TASK}"),
        format!("predict task.json {TABLE}"),
        format!("learn {TABLE} --method progolem"),
        format!("learn {TASK} --method mistle"),
        format!("learn {TABLE} --set noise=1"),
        format!("learn {TASK} --target class"),
    ];
    for arguments in cases {
        assert_eq!(folder.run(&format!("inducta {arguments}")).status, Some(2), "{arguments}");
    }
}
