//! ARFF files give what the same table gives as CSV.

use inducta::{Data, Options, ReadOptions};
use itertools::Itertools;

use crate::support::{csv, learn, orders, shown};

const HEADER: &str = "% Generated orders\n@RELATION 'some orders'\n\n@attribute price REAL\n\
    @Attribute\t'region' {north, 'south',east,\"west\", unused} % four in use\n\
    @attribute sent date \"dd MMM yyyy\"\n@attribute urgent string\n@attribute outcome{timely,late}\n@DATA\n";

fn load(text: &str) -> inducta::Result<Data> {
    let file = tempfile::Builder::new().suffix(".arff").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    Data::load(file.path(), &ReadOptions::default(), &Options::default())
}

fn theory(text: &str) -> String {
    shown(&load(text).unwrap().learn(&Options::default()).unwrap().model)
}

/// The rows of [`orders`], with each value as ARFF writes it.
fn rows() -> Vec<Vec<String>> {
    const MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
    let value = |cell: &String| match cell.split('-').collect_vec()[..] {
        [""] => "?".into(),
        [year, month, day] => {
            let month = MONTHS.split(' ').nth(month.parse::<usize>().unwrap() - 1).unwrap();
            format!("'{day} {month} {year}'")
        }
        _ => cell.clone(),
    };
    orders(600, 1)[1..].iter().map(|row| row.iter().map(value).collect()).collect()
}

#[test]
fn dense_and_sparse_rows_give_the_theory_of_the_csv() {
    let clean = shown(&learn(&csv(&orders(600, 1), ","), &Options::default()).model);
    let dense = rows().iter().map(|row| row.join(", ")).join("\n");
    let sparse = |row: &Vec<String>| {
        let stated =
            row.iter().enumerate().filter(|(_, value)| !["north", "timely"].contains(&&***value));
        format!("{{{}}}", stated.map(|(index, value)| format!("{index} {value}")).join(","))
    };
    let untidy =
        format!("\u{feff}{HEADER}{}", dense.replace('\n', " % a row\n\n")).replace('\n', "\r\n");
    for text in [
        HEADER.to_owned() + &dense,
        HEADER.to_owned() + &rows().iter().map(sparse).join("\n"),
        untidy,
    ] {
        assert_eq!(theory(&text), clean);
    }
}

#[test]
fn declared_values_are_categories_as_spelled() {
    let rows = ["1,'?',p", "2,NA,q", "3,'it\\'s',q", "3,na,q", "?,?,q"].join("\n");
    let text = format!(
        "@attribute n {{1,2,3}}\n@attribute v {{'?',NA,na,\"it's\"}}\n@attribute c {{p,q}}\n@data\n{rows}"
    );
    let description = load(&text).unwrap().check().description;
    let lines = description.lines().map(|line| line.split_whitespace().join(" ")).collect_vec();
    assert_eq!(
        lines[lines.len() - 2..],
        ["n category 1 `1`, `2`, `3`", "v category 1 `?`, `it's`, `NA`, `na`"]
    );
}

#[test]
fn a_rows_own_weight_counts() {
    let text = |weight| {
        let rows = format!("a,rare{weight}\na,usual\na,usual\nb,usual\nb,usual\n").repeat(60);
        format!("@attribute group {{a,b}}\n@attribute class {{rare,usual}}\n@data\n{rows}")
    };
    assert!(!theory(&text("")).contains("group"));
    assert!(theory(&text(",{9}")).contains("group"));
}

#[test]
fn a_fault_gets_its_line_and_cause() {
    let faults = [
        ("1,north,?,no", ":10: this row has 4 values, but there are 5 attributes"),
        ("1,north,?,no,late,late", ":10: this row has more values"),
        ("x,north,?,no,late", ":10: `x` in column `price` is not a number"),
        ("1,North,?,no,late", ":10: `North` in column `region` is not one of its declared values"),
        ("1,north,2021-01-01,no,late", "is not a date written dd MMM yyyy"),
        ("1,'north,?,no,late", ":10: a quote opens on this line and never closes"),
        ("{3 no, 1 east}", ":10: `1` is not the number of a later attribute"),
        ("{0 1}", ":10: a sparse row cannot leave out `urgent`"),
        ("1,north,?,no,late,{heavy}", ":10: a row's weight is one number"),
    ];
    let in_header = [
        ("a,b\n1,2", ":1: expected @relation, @attribute or @data, not `a`"),
        ("@attribute a text", ":1: the type of `a` must be"),
        ("@attribute a real", "the file ends before its @data line"),
        ("@attribute a real\n@attribute a real\n@data", "two columns are called `a`"),
    ];
    let texts = faults.map(|(row, cause)| (format!("{HEADER}{row}"), cause));
    for (text, cause) in
        texts.into_iter().chain(in_header.map(|(text, cause)| (text.into(), cause)))
    {
        let error = load(&text).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
