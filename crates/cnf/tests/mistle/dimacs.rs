//! Reading and writing DIMACS.

use std::path::Path;

use inducta_base::seeded;
use inducta_cnf::dimacs::{Formula, read, write};

use crate::support::{lists, random_sets};

fn parse(text: &str) -> Result<Formula, String> {
    read(text, Path::new("f.cnf")).map_err(|error| error.to_string())
}

#[test]
fn what_is_written_is_read_back() {
    let clauses = random_sets(&mut seeded(13, 0), 50, 6, 0.3);
    let text = write(&["a name\n1 2 0".into(), String::new()], 9, &clauses);
    let comments = ["a name", "1 2 0", ""].map(String::from).into();
    assert_eq!(parse(&text), Ok(Formula { variables: 9, clauses, comments }));
}

#[test]
fn layout_does_not_matter() {
    for text in [
        "p cnf 3 2\n1 -2 0\n3 0\n",
        "c note\r\n\r\n p  cnf\t3 2 \r\n1 -2 0\r\nc between\r\n3 0",
        "c note\rp cnf 3 2\r1 -2 0\r3 0\r",
        "p cnf 3 2\n1\n-2 0 +3\n0\n",
        "p cnf 3 2\n1 -2 0\n3 0\n%\n0\n\n",
    ] {
        assert_eq!(parse(text).unwrap().clauses, lists("1 -2, 3"), "{text:?}");
    }
}

#[test]
fn a_fault_gets_its_line_and_cause() {
    for (text, expected) in [
        ("", "f.cnf: it has no header line"),
        ("c x\n1 2 0\n", "f.cnf:2: expected the header"),
        ("c x\np cnf 3\n", "f.cnf:2: the header should be"),
        ("p dnf 3 1\n", "f.cnf:1: the header should be"),
        ("p cnf -3 1\n", "f.cnf:1: the header should be"),
        ("p cnf 9999999999 1\n", "f.cnf:1: there can be at most"),
        ("p cnf 3 1\n1 0\np cnf 3 1\n", "f.cnf:3: this is a second header"),
        (
            "c x\np cnf 3 2\n1 0\n",
            "f.cnf:2: the header gives 2 as the number of clauses, but the file has 1",
        ),
        ("p cnf 3 1\n1 0\n2 0\n", "f.cnf:1: the header gives 1 as"),
        ("p cnf 3 2\n1 0\n2 -4 0\n", "f.cnf:3: variable 4 is above the 3"),
        ("p cnf 3 2\r\n1 0\r\n2 x 0\r\n", "f.cnf:3: `x` is not a literal"),
        ("p cnf 3 2\n1 0\n2 3\n\n", "f.cnf:3: the last clause does not end with 0"),
        ("p cnf 3 1\n1 0\n%\n2 0\n", "f.cnf:4: there is more text after"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}
