//! A file as people really save it gives the same theory as a clean one, or a message that says why not.

use inducta::{DateOrder, DecimalMark, LetterCase, Options, ReadOptions, TextOptions};
use itertools::Itertools;

use crate::support::{Cells, classes, csv, learn, load, orders, predict, shown, source};

const PRICE: usize = 0;
const REGION: usize = 1;
const SENT: usize = 2;
const URGENT: usize = 3;

fn theory(text: &(impl AsRef<[u8]> + ?Sized), text_options: TextOptions) -> String {
    let read = ReadOptions { text: text_options, ..ReadOptions::default() };
    shown(&load(text, &read).unwrap().learn(&Options::default()).unwrap().model)
}

fn error(text: &(impl AsRef<[u8]> + ?Sized)) -> String {
    load(text, &ReadOptions::default()).err().expect("the table is refused").to_string()
}

/// The orders, with `change` made to every cell of a column that is not blank.
fn changed(column: usize, change: impl Fn(usize, &str) -> String) -> Cells {
    let mut cells = orders(400, 1);
    for (row, cell) in cells[1..].iter_mut().map(|cells| &mut cells[column]).enumerate() {
        if !cell.is_empty() {
            *cell = change(row, cell);
        }
    }
    cells
}

fn grouped(price: &str, grouper: &str, point: &str) -> String {
    let (whole, cents) = price.split_once('.').unwrap();
    let (thousands, rest) = whole.split_at(whole.len().saturating_sub(3));
    format!("{thousands}{}{rest}{point}{cents}", if thousands.is_empty() { "" } else { grouper })
}

#[test]
fn usual_ways_to_save_a_table_give_the_same_theory() {
    let cells = orders(400, 1);
    let clean = csv(&cells, ",");
    let expected = theory(&clean, TextOptions::default());
    assert!(
        ["price ", "region ", " 2021-0", "urgent = "].iter().all(|test| expected.contains(test)),
        "{expected}"
    );
    let blanks_as = |word: &str| {
        let fill = |cell: &String| if cell.is_empty() { word.into() } else { cell.clone() };
        csv(&cells.iter().map(|row| row.iter().map(fill).collect()).collect(), ",")
    };
    let date = |text: &str, spell: fn(&str, &str, &str) -> String| {
        spell(&text[..4], &text[5..7], &text[8..])
    };
    let total: f64 = cells.iter().filter_map(|row| row[PRICE].parse::<f64>().ok()).sum();
    let variants = [
        ("tabs", csv(&cells, "\t")),
        ("decimal commas", csv(&changed(PRICE, |_, price| grouped(price, ".", ",")), ";")),
        ("thousands", csv(&changed(PRICE, |_, price| grouped(price, ",", ".")), ",")),
        ("currency", csv(&changed(PRICE, |_, price| format!("${price}")), ",")),
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("byte order mark", format!("\u{feff}{clean}")),
        ("no final newline", clean.trim_end().into()),
        ("title", format!("Orders of the year\n\n{clean}")),
        ("padded title", format!("Orders,,,,\nMade on,2022-01-01,,,\n,,,,\n{clean}")),
        ("wide title", format!("Orders,2022,page 1,of,one\n\n{clean}")),
        ("wider title", format!("Orders, by price, region, day, urgency, outcome\n{clean}")),
        ("groups of columns", format!("Order,,Delivery,,Result\n{clean}")),
        ("comment", format!("# a,b,c,d,e\n{clean}")),
        ("empty line below the header", clean.replacen('\n', "\n\n", 1)),
        ("double spacing", clean.replace('\n', "\n\n")),
        ("source", format!("{clean}\nSource: the shop\n")),
        ("count of rows", format!("{clean}(400 rows)\n")),
        (
            "totals",
            format!(
                "{}\nTotal,{total},,,,7\nMade by hand,,,,,\n",
                clean.replace('\n', "\n,").replacen("price", "note,price", 1)
            ),
        ),
        ("Ctrl-Z", format!("{clean}\x1a")),
        (
            "two byte order marks",
            format!("\u{feff}{clean}\u{feff}{}", csv(&cells[..1].to_vec(), ",")),
        ),
        ("currency's code", csv(&changed(PRICE, |_, price| format!("{price} EUR")), ",")),
        ("UTC", csv(&changed(SENT, |_, sent| format!("{sent} 00:00:00 UTC")), ",")),
        (
            "short year last",
            csv(
                &changed(SENT, |_, sent| date(sent, |y, m, d| format!("{d}/{m}/{}", &y[2..]))),
                ",",
            ),
        ),
        ("separator hint", format!("sep=;\n{}", csv(&cells, ";"))),
        ("empty rows", clean.replacen('\n', "\n\n,,,,\n  \n", 5) + ",,,,\n\n"),
        ("empty columns", clean.replace('\n', ",,\n")),
        ("spaces", csv(&cells, " , ")),
        ("repeated header", format!("{clean}{}", csv(&cells[..1].to_vec(), ","))),
        ("NA", blanks_as("NA")),
        ("N/A", blanks_as("N/A")),
        ("null", blanks_as("null")),
        ("question marks", blanks_as("?")),
        (
            "letter case",
            csv(
                &changed(
                    URGENT,
                    |row, flag| if row % 5 == 0 { flag.to_uppercase() } else { flag.into() },
                ),
                ",",
            ),
        ),
        (
            "day first",
            csv(&changed(SENT, |_, sent| date(sent, |y, m, d| format!("{d}/{m}/{y}"))), ","),
        ),
        (
            "month first",
            csv(&changed(SENT, |_, sent| date(sent, |y, m, d| format!("{m}/{d}/{y}"))), ","),
        ),
    ];
    for (name, text) in variants {
        assert_eq!(theory(&text, TextOptions::default()), expected, "{name}");
    }
    let unnamed = theory(&clean.replacen("region", "", 1), TextOptions::default());
    assert!(unnamed.contains("column 2 = north"), "{unnamed}");
    let twice = cells.iter().map(|row| [&row[..1], row].concat()).collect();
    assert_eq!(theory(&csv(&twice, ","), TextOptions::default()), expected);
    let utf16: Vec<u8> = format!("\u{feff}{}", csv(&cells, "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(theory(&utf16, TextOptions::default()), expected);
}

#[test]
fn a_broken_table_gets_its_line_and_cause() {
    let cases: [(&[u8], &str); 19] = [
        (b"", "t.csv: the file is empty"),
        (b"\n \n", "t.csv: the file is empty"),
        (b"a,b\n", "t.csv:1: there are no rows below the header"),
        (b"a,b\n1,x\n\n\n2\n3,y\n", "t.csv:5: this row has 1 cell, but the header on line 1 has 2"),
        (b"a,b\r\n1,x\r\n\r\n2,y,z\r\n3,y\r\n", "t.csv:4: this row has 3 cells"),
        (b"a,b\n\"1\n1\",x\n\"2\n2\",y,z\n3,y\n", "t.csv:4: this row has 3 cells"),
        (b"a,b\n1,x\n2,\"y\n3,x\n", "t.csv:3: a quote opens in this row and never closes"),
        (b"a,b\np,x\n\"q,y\np,y\n\"q,x\np,y\n", "t.csv:3: a stray quote"),
        (b"a,b\n1,x\n2,\"y\n3,\"x\n4,y\n", "t.csv:3: a stray quote"),
        (b"a,b\n1,x\n2,x\n", "t.csv:1: every row has the one class `x`"),
        (b"a,b\n1,x\n2,caf\xe9\n", "t.csv:3: this line is not valid UTF-8"),
        (b"a,a,b\n1,2,x\n2,3,y\n", "t.csv:1: columns 1 and 2 are both called `a`"),
        (b"K1,4,x\nK2,5,y\nK3,6,x\n", "t.csv:1: this line looks like a row"),
        (
            b"d,c\n31/12/98,x\n31/12/55,y\n",
            "t.csv:3: `31/12/55` in column `d` may be in this century or the last",
        ),
        (b"a\tb\np\tx\n\"\ty\np\ty\n\"\tx\np\ty\n", "t.csv:3: a stray quote"),
        (b"a,b\n1,x\n\nsee below\n2,y\n", "t.csv:4: this row has 1 cell"),
        (b"a,b\n1,x\n2,y\nNew York\n", "t.csv:4: this row has 1 cell"),
        (
            b"a,b,c\nkg,m,kind\n1,2,x\n3,4,y\n",
            "t.csv:2: this line looks like a header, and so does line 1",
        ),
        (b"1.5,x\n2.5,y\n3,x\n", "t.csv:1: this line looks like a row"),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{} is not {expected}", error(text));
    }
}

#[test]
fn an_ambiguous_table_names_the_option_that_settles_it() {
    let usual = TextOptions::default;
    let cases = [
        (
            "d,c\n03/04/2020,x\n05/04/2020,y\n",
            "--dates",
            TextOptions { dates: Some(DateOrder::DayFirst), ..usual() },
            "2020-04-03 to 2020-04-05",
        ),
        (
            "d,c\n21/03/02,x\n21/03/09,x\n21/03/16,x\n21/04/21,y\n21/04/28,y\n",
            "--dates ymd",
            TextOptions { dates: Some(DateOrder::YearFirst), ..usual() },
            "2021-03-02 to 2021-04-28",
        ),
        (
            "k,c\nNA,x\nEMEA,y\n",
            "--blanks",
            TextOptions { blanks: Some(vec![]), ..usual() },
            "`EMEA`, `NA`",
        ),
        (
            "n;c\n1,234;x\n2,500;y\n",
            "--decimal",
            TextOptions { decimal: Some(DecimalMark::Point), ..usual() },
            "1234 to 2500",
        ),
        (
            "k,c\nNA,x\nDE,y\nFR,y\n",
            "--blanks",
            TextOptions { blanks: Some(vec![]), ..usual() },
            "`DE`, `FR`, `NA`",
        ),
        (
            "g,c\nAA,x\nAa,y\naa,y\n",
            "--case",
            TextOptions { case: Some(LetterCase::Match), ..usual() },
            "`AA`, `Aa`, `aa`",
        ),
        (
            "n,c\n2,x\ntbd,y\n3,y\n4,x\n",
            "--blanks",
            TextOptions { blanks: Some(vec!["tbd".into()]), ..usual() },
            "2 to 4",
        ),
    ];
    for (text, option, settled, values) in cases {
        assert!(error(text).contains(option), "{}", error(text));
        let check =
            load(text, &ReadOptions { text: settled, ..ReadOptions::default() }).unwrap().check();
        assert!(check.description.contains(values), "{check}");
    }
}

#[test]
fn a_stray_word_among_numbers_is_named_with_its_line() {
    let mut cells = orders(400, 1);
    cells[250][PRICE] = "12o.50".into();
    assert!(
        error(&csv(&cells, ","))
            .starts_with("t.csv:251: `12o.50` in column `price` does not fit a column of numbers")
    );
}

#[test]
fn a_column_in_two_conventions_or_against_its_option_is_refused() {
    let commas = |row, price: &str| price.replace('.', if row % 2 == 0 { "," } else { "." });
    assert!(
        error(&csv(&changed(PRICE, commas), ";")).contains("another decimal mark than other rows")
    );
    let american = changed(SENT, |_, sent| format!("{}/{}/2021", &sent[5..7], &sent[8..]));
    let text = TextOptions { dates: Some(DateOrder::DayFirst), ..TextOptions::default() };
    let refused = load(&csv(&american, ","), &ReadOptions { text, ..ReadOptions::default() });
    assert!(refused.err().unwrap().to_string().contains("than --dates says"));
}

#[test]
fn one_word_in_most_rows_of_numbers_is_named() {
    let cells = changed(PRICE, |row, price| if row % 3 > 0 { "refused" } else { price }.into());
    let data = load(&csv(&cells, ","), &ReadOptions::default()).unwrap();
    assert!(data.warnings().iter().any(|note| note.contains("such as `refused`, are not numbers")));
}

#[test]
fn a_last_row_is_totals_only_if_it_adds_up() {
    for (last, rows) in [("Total,9,x", 3), ("Total,5,x", 4), ("Some college,9,x", 4)] {
        let text = format!("k,n,c\np,2,x\nq,3,y\np,4,y\n{last}\n");
        let check = load(&text, &ReadOptions::default()).unwrap().check();
        assert_eq!(check.classes.values().sum::<usize>(), rows, "{last}");
    }
}

#[test]
fn what_is_ambiguous_in_learning_is_so_in_predicting() {
    let rows = (1..60).map(|row| {
        format!("9{}/03/25,{},{}\n", row % 9, ["DE", "FR"][row % 2], row % 9 > 4 && row % 2 == 0)
    });
    let text = format!("d,k,c\n{}", rows.format(""));
    let unsettled = load(&text, &ReadOptions::default()).unwrap();
    assert!(unsettled.warnings().iter().any(|note| note.contains("--dates ymd")));
    let mut read = ReadOptions::default();
    read.text.dates = Some(DateOrder::YearFirst);
    let model = load(&text, &read).unwrap().learn(&Options::default()).unwrap().model;
    assert!(shown(&model).contains("d > 199"), "{}", shown(&model));
    let model = inducta::Model::from_json(&model.to_json()).unwrap();
    for (text, option) in
        [("d,k\n21/03/25,DE\n", "--dates ymd"), ("d,k\n2021-03-25,NA\n", "--blanks")]
    {
        let refused = model.predict(source(text), &ReadOptions::default(), &Options::default());
        assert!(refused.unwrap_err().to_string().contains(option), "{text}");
    }
}

#[test]
fn what_only_resembles_a_title_a_footer_or_a_year_first_is_read_as_it_stands() {
    let towns = "Bath,north\nYork,south\n".repeat(6);
    let months =
        (18..23).cartesian_product(1..13).map(|(y, m)| format!("01.{m:02}.{y},{}\n", m > 6));
    let cases = [
        (format!("town,side\nOban,west\n{towns}"), "13 rows"),
        (format!("\"town\nor city\",side\nOban,west\n{towns}"), "13 rows"),
        ("height,weight,c\ncm,kg,\n170,60,x\n180,70,y\n".into(), "170 to 180"),
        (format!("d,c\n{}", months.format("")), "2018-01-01 to 2022-12-01"),
        ("k,c\n40-11-18,x\n60-02-20,y\n".into(), "`40-11-18`"),
    ];
    for (text, expected) in cases {
        let check = load(&text, &ReadOptions::default()).unwrap().check();
        assert!(check.description.contains(expected), "{check}");
    }
    let model = learn(&format!("town,side\n{}", towns.repeat(4)), &Options::default()).model;
    assert_eq!(predict(&model, "town,note\nBath,a\n\n(not set),\n").decisions.len(), 2);
    let typo = "d,c\n25/03/21,x\n31/04/21,y\n14/06/22,x\n";
    assert!(error(typo).starts_with("t.csv:3: `31/04/21`"), "{}", error(typo));
}

#[test]
fn one_column_may_have_decimal_commas() {
    let model =
        learn(&format!("r,c\n{}", "12.5,x\n40.5,y\n".repeat(20)), &Options::default()).model;
    assert_eq!(classes(&predict(&model, "r\n40,5\n12,5\n")), ["y", "x"]);
}

#[test]
fn identifiers_and_free_text_are_left_out_and_a_restated_class_is_named() {
    let mut cells = orders(400, 1);
    for (row, cells) in cells.iter_mut().enumerate() {
        let extra = match row {
            0 => ["OrderId", "code", "remark", "fined"].map(String::from),
            _ => [
                (row * 7).to_string(),
                format!("K{row}x"),
                format!("rang {row} times, {} again", cells[REGION]),
                cells[4].len().to_string(),
            ],
        };
        cells.splice(..0, extra);
    }
    let data = load(&csv(&cells, ","), &ReadOptions::default()).unwrap();
    let expected = [
        "`OrderId`, since it looks like an identifier",
        "`code`, since it looks like an identifier",
        "`remark`, since it looks like free text",
        "`fined` merely restates the class",
    ];
    for warning in expected {
        assert!(
            data.warnings().iter().any(|given| given.contains(warning)),
            "{:?}",
            data.warnings()
        );
    }
    assert!(data.check().description.starts_with("400 rows, 5 columns"));
    let keep = ReadOptions { keep: vec!["OrderId".into()], ..ReadOptions::default() };
    assert!(load(&csv(&cells, ","), &keep).unwrap().check().description.contains("OrderId"));
}

#[test]
fn a_column_of_many_distinct_numbers_keeps_every_value() {
    let rows = (0..70_000).map(|row| format!("{}.25,{}\n", row % 50_000, row % 50_000 >= 40_000));
    let text: String = ["x,c\n".into()].into_iter().chain(rows).collect();
    let check = load(&text, &ReadOptions::default()).unwrap().check();
    assert!(check.description.contains("0.25 to 49999.25"), "{check}");
    assert_eq!(check.classes["true"], 10_000);
}

#[test]
fn spellings_of_one_class_are_merged_and_a_likely_slip_is_named() {
    let text = "x,c\n2,café\n3,café\n4,cafe\u{301}\n5,CAFÉ.\n6,ｔｅａ\n7,tea\n8,tea\n9,tae\n";
    let check = load(text, &ReadOptions::default()).unwrap().check();
    assert_eq!(format!("{:?}", check.classes), r#"{"café": 4, "tae": 1, "tea": 3}"#);
    assert_eq!(
        check.warnings.last().unwrap(),
        "only one row has the class `tae`; did you mean `tea`?"
    );
}

#[test]
fn a_text_with_line_breaks_and_commas_is_one_cell() {
    let text = "remark,c\n\"Well, well\nthen\",x\nfine,y\n";
    assert_eq!(load(text, &ReadOptions::default()).unwrap().check().classes["x"], 1);
}

#[test]
fn a_point_is_never_taken_for_decimals_where_it_may_group_thousands() {
    for separator in [";", "\t"] {
        let rows = (1..60).map(|row| format!("{}.500;0,{row};{}\n", row % 9 + 1, row % 9 >= 4));
        let text: String = ["length;share;long\n".into()].into_iter().chain(rows).collect();
        let model = learn(&text.replace(';', separator), &Options::default()).model;
        assert!(shown(&model).contains(" 5000"), "{}", shown(&model));
        assert_eq!(classes(&predict(&model, "length;note\n7.500;a\n")), ["true"]);
        assert_eq!(classes(&predict(&model, "length\n7500\n7.5\n")), ["true", "false"]);
        let alone =
            model.predict(source("length\n7.500\n"), &ReadOptions::default(), &Options::default());
        assert!(alone.unwrap_err().to_string().contains("--decimal"));
    }
}

#[test]
fn codes_that_read_as_one_number_are_never_merged_in_silence() {
    let check = |a: &str, b: &str| {
        load(&format!("k,c\n{a},x\n{b},y\n7,y\n"), &ReadOptions::default()).unwrap().check()
    };
    for (a, b) in [("42", "0042"), ("250.10", "250.1")] {
        assert!(check(a, b).warnings.last().unwrap().contains("--categorical"));
    }
    assert!(!check("3", "3.0").warnings.last().unwrap().contains("--categorical"));
    assert!(check("9007199254740993001", "9007199254740993002").description.contains("category"));
}

#[test]
fn too_many_columns_or_classes_are_refused() {
    let header = (0..=200_000).map(|column| format!("c{column}")).join(",");
    assert_eq!(error(&header), "t.csv:1: 200001 columns pass the limit of 200000");
    let rows = (0..20_004).map(|row| format!("{},k{}\n", row % 7, row % 5001)).join("");
    assert!(error(&format!("x,y\n{rows}")).contains("5001 different values"));
}
