//! An exported theory decides as `predict` does, whatever the user's names and values are.

use std::collections::HashMap;
use std::process::Command;

use inducta::{Format, Model, Options};
use itertools::Itertools;

use crate::support::{Cells, classes, csv, every_learner, learn, mistle, orders, predict};

/// Orders whose names and values would be code, or a syntax error, if they were not kept as text.
fn awkward_orders(rows: usize, seed: u64) -> Cells {
    let names = HashMap::from([
        ("region", "it's \"%\" \\ Где"),
        ("north", "a'), halt.\nb"),
        ("late", "-"),
        ("timely", "dynamic"),
        ("urgent", "Row"),
    ]);
    let rename = |cell: String| names.get(&*cell).map_or(cell.clone(), |name| name.to_string());
    orders(rows, seed).into_iter().map(|row| row.into_iter().map(rename).collect()).collect()
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.chars().map(|c| format!("\\x{:x}\\", u32::from(c))).join(""))
}

/// The classes that SWI-Prolog gives the rows, if it is installed.
fn swi_prolog(model: &Model, cells: &Cells) -> Option<Vec<String>> {
    let pair = |(column, cell): (usize, &String)| {
        let value = if column == 0 { cell.clone() } else { quoted(cell) };
        (!cell.is_empty()).then(|| format!("{} = {value}", quoted(&cells[0][column])))
    };
    let rows = cells[1..].iter().map(|row| {
        format!("row([{}]).\n", row[..4].iter().enumerate().filter_map(pair).join(", "))
    });
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("theory.pl");
    std::fs::write(&file, model.show(Format::Prolog).unwrap() + &rows.collect::<String>()).unwrap();
    let goal = "forall((row(Row), prediction(Row, Class)), writeln(Class))";
    let output = Command::new("swipl").args(["-q", "-g", goal, "-t", "halt"]).arg(file).output();
    assert!(output.is_ok() || std::env::var_os("CI").is_none(), "swipl is not installed");
    let output = output.inspect_err(|_| eprintln!("skipped: swipl is not installed")).ok()?;
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    Some(String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect())
}

#[test]
fn swi_prolog_decides_as_predict_does() {
    let (training, fresh) = (csv(&awkward_orders(400, 1), ","), awkward_orders(300, 2));
    let no_rules = Options { max_rules: Some(0), ..Options::default() };
    for options in every_learner().into_iter().chain([no_rules]) {
        let model = learn(&training, &options).model;
        let Some(answers) = swi_prolog(&model, &fresh) else { return };
        assert_eq!(answers, classes(&predict(&model, &csv(&fresh, ","))), "{options:?}");
    }
}

/// Either value of `a` leads to `out` when `b` and `c` are both `y`.
fn split_on_a() -> String {
    let rows = (0..400).map(|row| {
        let [a, b, c] = [1, 2, 4].map(|bit| row & bit != 0);
        let [x, y, z] = [a, b, c].map(|value| if value { "y" } else { "n" });
        format!("{x},{y},{z},{}\n", if a && b || !a && c { "out" } else { "in" })
    });
    ["a,b,c,class\n".into()].into_iter().chain(rows).collect()
}

#[test]
fn mistle_decides_a_blank_by_satisfiability() {
    let model = learn(&split_on_a(), &mistle()).model;
    assert_eq!(classes(&predict(&model, "a,b,c\n,y,y\n,n,n\n")), ["out", "in"]);
}

#[test]
fn dimacs_names_its_variables_and_has_the_models_of_the_theory() {
    let model = learn(&split_on_a(), &mistle()).model;
    let dimacs = model.show(Format::Dimacs).unwrap();
    assert!(dimacs.contains("c 1 a = y\nc 2 b = y\nc 3 c = y\np cnf 3 "), "{dimacs}");
    let covered = dimacs.split_whitespace().nth(3).unwrap();
    let numbers =
        |line: &str| line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).collect_vec();
    let clauses =
        dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect_vec();
    for (row, class) in classes(&predict(&model, &split_on_a())).into_iter().enumerate().take(8) {
        let holds =
            |&literal: &i32| literal != 0 && (row >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        assert_eq!(clauses.iter().all(|clause| clause.iter().any(holds)), class == covered);
    }
    assert!(learn(&split_on_a(), &Options::default()).model.show(Format::Dimacs).is_err());
}
