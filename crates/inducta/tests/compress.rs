//! Compressing files.

use std::fs;

use inducta::{Compressed, Control, compress};

fn compressed(name: &str, contents: &str) -> Result<Compressed, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    compress(&path, &Control::default()).map_err(|error| error.to_string())
}

#[test]
fn a_formula_keeps_its_comments_and_its_unused_variables() {
    let input = "\u{feff}c 1 rain\r\np cnf 9 3\r\n1 2 3 4 5 0\r\n1 2 3 4 6 0\r\n1 2 3 4 7 0";
    let Compressed { text, figures, .. } = compressed("f.cnf", input).unwrap();
    let clauses = "5 -10 0\n6 -10 0\n7 -10 0\n1 2 3 4 10 0\n";
    assert_eq!(text, format!("c 1 rain\nc variables above 9 are invented\np cnf 10 4\n{clauses}"));
    assert_eq!((figures.literals_before, figures.literals_after, figures.invented), (15, 11, 1));
    assert_eq!(figures.compression, 4.0 / 15.0);
}

#[test]
fn items_keep_their_numbers_unless_dimacs_cannot() {
    let text = |rows| compressed("rows.dat", rows).unwrap().text;
    assert!(
        text("7 2\n2 7 9\n4\n").ends_with("c variable N is item N\np cnf 9 2\n-2 -7 0\n-4 0\n")
    );
    assert!(
        text("0 50\n7\n")
            .ends_with("c 1 item 0\nc 2 item 7\nc 3 item 50\np cnf 3 2\n-1 -3 0\n-2 0\n")
    );
}

#[test]
fn a_formula_with_no_clauses_saves_nothing() {
    let Compressed { text, figures, .. } = compressed("f.cnf", "p cnf 0 0\n").unwrap();
    assert_eq!((text.as_str(), figures.compression), ("p cnf 0 0\n", 0.0));
}

#[test]
fn a_stray_token_gets_its_file_and_line() {
    let message = compressed("f.cnf", "p cnf 2 2\n1 2 0\n1 two 0\n").unwrap_err();
    assert!(
        message.ends_with("f.cnf:3: `two` is not a literal: expected a whole number"),
        "{message}"
    );
}
