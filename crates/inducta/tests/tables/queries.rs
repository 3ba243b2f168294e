//! Exported SQL, in SQLite, and exported Python decide as `predict` does.

use std::process::Command;

use inducta::{Dialect, Format, Model, Options, SqlOptions};
use itertools::Itertools;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use serde_json::json;

use crate::random;
use crate::support::{Cells, classes, csv, every_learner, learn, mistle, orders, predict};

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn as_text(_column: usize, cell: &str) -> Value {
    cell.to_owned().into()
}

fn as_typed(column: usize, cell: &str) -> Value {
    match cell.trim().parse::<f64>() {
        _ if cell.is_empty() => Value::Null,
        Ok(number) if random::is_number(column) => number.into(),
        _ => as_text(column, cell),
    }
}

fn database(table: &str, cells: &Cells, store: fn(usize, &str) -> Value) -> Connection {
    let (database, table) = (Connection::open_in_memory().unwrap(), quoted(table));
    let columns = cells[0].iter().map(|name| quoted(name)).join(", ");
    database.execute(&format!("CREATE TABLE {table} ({columns})"), []).unwrap();
    let insert = format!("INSERT INTO {table} VALUES ({})", vec!["?"; cells[0].len()].join(", "));
    for row in &cells[1..] {
        let values = row.iter().enumerate().map(|(column, cell)| store(column, cell));
        database.execute(&insert, params_from_iter(values)).unwrap();
    }
    database
}

/// Each row's `prediction`, or "NULL".
fn run(database: &Connection, query: &str) -> rusqlite::Result<Vec<String>> {
    let mut statement = database.prepare(query)?;
    let answers = statement.query_map([], |row| row.get::<_, Option<String>>("prediction"))?;
    answers.map_ok(|answer| answer.unwrap_or("NULL".into())).collect()
}

fn sql(model: &Model, table: &str, dialect: Option<Dialect>) -> inducta::Result<String> {
    model.to_sql(&SqlOptions { table: Some(table.into()), dialect })
}

#[test]
fn sqlite_decides_random_models_as_predict_does() {
    let cells = random::rows(250, 0);
    let mut with_cases = 0;
    for (table, store, dialect) in [
        ("_step_1", as_text as fn(usize, &str) -> Value, None),
        ("my \"rows\"; --\n", as_typed, Some(Dialect::Sqlite)),
        ("data", as_typed, None),
    ] {
        let database = database(table, &cells, store);
        for seed in 0..90 {
            let model = random::model(seed);
            let query = sql(&model, table, dialect).unwrap();
            with_cases += usize::from(query.contains("however they are filled"));
            let wanted = predict(&model, &csv(&cells, ","));
            assert_eq!(run(&database, &query).unwrap(), classes(&wanted), "seed {seed}:\n{query}");
        }
    }
    assert!(with_cases > 20);
}

/// What each exported function says of the rows, if Python is installed.
fn python(models: &[Model], cells: &Cells) -> Option<Vec<Vec<String>>> {
    const DRIVER: &str = "
import json, sys
sources, (header, *rows) = json.load(open(sys.argv[1], encoding='utf-8'))
modules = [{} for _ in sources]
for source, module in zip(sources, modules):
    exec(source.encode(), module)
json.dump([[it['predict'](dict(zip(header, row))) for row in rows] for it in modules], sys.stdout)";
    let sources = models.iter().map(|model| model.show(Format::Python).unwrap()).collect_vec();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!([sources, cells]).to_string()).unwrap();
    let output = Command::new("python3").args(["-I", "-S", "-c", DRIVER]).arg(file.path()).output();
    assert!(output.is_ok() || std::env::var_os("CI").is_none(), "python3 is not installed");
    let output = output.inspect_err(|_| eprintln!("skipped: python3 is not installed")).ok()?;
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    Some(serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn python_decides_random_models_as_predict_does() {
    let (models, cells) = ((100..190).map(random::model).collect_vec(), random::rows(250, 1));
    let Some(answers) = python(&models, &cells) else { return };
    for (model, answers) in models.iter().zip_eq(answers) {
        let wanted = predict(model, &csv(&cells, ","));
        assert_eq!(answers, classes(&wanted), "{}", model.show(Format::Python).unwrap());
    }
}

#[test]
fn learned_models_decide_alike_everywhere() {
    let (training, fresh) = (csv(&orders(400, 1), ","), orders(300, 2));
    let no_rules = Options { max_rules: Some(0), ..Options::default() };
    let options = every_learner().into_iter().chain([no_rules]);
    let models = options.map(|options| learn(&training, &options).model).collect_vec();
    let (database, in_python) = (database("data", &fresh, as_text), python(&models, &fresh));
    for (index, model) in models.iter().enumerate() {
        let wanted = predict(model, &csv(&fresh, ","));
        assert_eq!(run(&database, &model.show(Format::Sql).unwrap()).unwrap(), classes(&wanted));
        assert!(in_python.as_ref().is_none_or(|answers| answers[index] == classes(&wanted)));
    }
}

fn orders_with(rows: &[[&str; 2]]) -> Cells {
    let row = |[price, sent]: &[&str; 2]| [price, "north", sent, "yes"].map(String::from).to_vec();
    [orders(0, 0)[0][..4].to_vec()].into_iter().chain(rows.iter().map(row)).collect()
}

#[test]
fn sql_gives_no_answer_where_sqlite_would_misread_a_value() {
    let model = learn(&csv(&orders(400, 1), ","), &Options::default()).model;
    let prices = ["$2000", "2,000", "2 000", "2000-", "(2000)", "20%", "1e3x", "unknown"];
    let days = ["31/10/2021", "2021-10-31 23:00:00-05:00", "2021-10-31 05:00:00 PM", "1635638400"];
    let rows = prices.map(|price| [price, "2021-01-01"]).into_iter();
    let cells = orders_with(&rows.chain(days.map(|day| ["5", day])).collect_vec());
    let answers = run(&database("data", &cells, as_text), &model.show(Format::Sql).unwrap());
    assert_eq!(answers.unwrap(), ["NULL"; 12]);
}

#[test]
fn python_reads_numbers_and_dates_as_people_write_them() {
    let model = learn(&csv(&orders(400, 1), ","), &Options::default()).model;
    let prices = ["$2,000.50", "2 000", "2000-", "(2000)", "inf", "−2000", "+2e3"];
    let days = [
        "31/10/2021",
        "31 Oct 2021",
        "October 31, 2021 5:00 PM",
        "31.10.21",
        "2021/10/31",
        "2021-10",
        "2021-12-01T00:00:00+02:00",
        "13-Jan-21",
        "2021-1-2 3:04",
    ];
    let rows = prices.map(|price| [price, "2021-01-01"]).into_iter();
    let cells = orders_with(&rows.chain(days.map(|day| ["5", day])).collect_vec());
    let wanted = predict(&model, &csv(&cells, ","));
    assert_eq!(classes(&wanted).iter().unique().count(), 2);
    let Some(answers) = python(&[model], &cells) else { return };
    assert_eq!(answers[0], classes(&wanted));
}

#[test]
fn a_model_of_decimal_commas_reads_them() {
    let mut cells = orders(400, 1);
    for row in &mut cells[1..] {
        row[0] = row[0].replace('.', ",");
        if row[0].len() > "999,99".len() {
            row[0].insert(1, '.');
        }
    }
    let model = learn(&csv(&cells, ";"), &Options::default()).model;
    let wanted = predict(&model, &csv(&cells, ";"));
    let answers = run(&database("data", &cells, as_text), &model.show(Format::Sql).unwrap());
    assert_eq!(answers.unwrap(), classes(&wanted));
    assert!(python(&[model], &cells).is_none_or(|answers| answers[0] == classes(&wanted)));
}

#[test]
fn mistle_is_refused_in_sql_when_its_blanks_take_too_many_rules() {
    // Any of 20 pairs of rules may be the one that a blank leaves open.
    let mut file: serde_json::Value = serde_json::from_str(&random::model(2).to_json()).unwrap();
    let theory = &mut file["theory"]["table"];
    let test = |column: String, value| json!({ "column": column, "test": { "one_of": [value] } });
    let then = theory["lists"][0]["otherwise"].clone();
    let pairs = (0..20).cartesian_product(["a", "b"]);
    let rules =
        pairs.map(|(at, side)| vec![test(format!("x{at}"), "n"), test(format!("{side}{at}"), "y")]);
    let rules = rules.chain([(0..20).map(|at| test(format!("x{at}"), "y")).collect()]);
    theory["lists"][0]["rules"] = rules.map(|terms| json!({ "if": terms, "then": then })).collect();
    theory["lists"][0]["otherwise"]["class"] = 0.into();
    let names = (0..20).cartesian_product(["x", "a", "b"]).map(|(at, stem)| format!("{stem}{at}"));
    let column = |name| json!({ "name": name, "type": "category", "categories": ["n", "y"] });
    (theory["columns"], theory["invented"]) = (names.clone().map(column).collect(), json!([]));
    let model = Model::from_json(&file.to_string()).unwrap();
    assert!(model.show(Format::Sql).unwrap_err().to_string().contains("use --as python"));

    let row = |last: &str| {
        let mut cells = ["", "y", "n"].repeat(20).into_iter().map(String::from).collect_vec();
        cells[58] = last.into();
        cells
    };
    let cells = vec![names.collect(), row("y"), row("n")];
    let wanted = [random::CLASSES[1], random::CLASSES[0]];
    assert_eq!(classes(&predict(&model, &csv(&cells, ","))), wanted);
    assert!(python(&[model], &cells).is_none_or(|answers| answers[0] == wanted));
}

#[test]
fn a_column_that_the_table_lacks_is_an_error() {
    let model = learn(&csv(&orders(400, 1), ","), &Options::default()).model;
    let mut cells = orders(5, 2);
    cells[0][1] = "area".into();
    let error = run(&database("data", &cells, as_text), &model.show(Format::Sql).unwrap());
    assert!(error.unwrap_err().to_string().contains("no such column: t.region"));
}

#[test]
fn a_table_may_be_in_a_schema() {
    let (model, cells) = (random::model(0), random::rows(3, 0));
    for (table, asked) in [("rows", "main.rows"), ("a.b", "\"a.b\""), ("v 1.2", "v 1.2")] {
        let answers = run(&database(table, &cells, as_text), &sql(&model, asked, None).unwrap());
        assert_eq!(answers.unwrap().len(), 3);
    }
}

#[test]
fn what_sql_cannot_say_is_refused() {
    let renamed = |from: &str, to: &str| {
        let model = learn(&csv(&orders(400, 1), ","), &mistle()).model;
        Model::from_json(&model.to_json().replace(from, to)).unwrap()
    };
    let refusal = |model: &Model, dialect| sql(model, "t", dialect).unwrap_err().to_string();
    let alike = renamed("\"region\"", "\"PRICE\"");
    assert!(refusal(&alike, None).contains("letter case"));
    assert!(sql(&alike, "t", Some(Dialect::Postgresql)).is_ok());
    assert!(refusal(&renamed("north", r"a\u0000n"), None).contains("NUL"));
    assert!(refusal(&renamed("region", "${x}"), Some(Dialect::Spark)).contains("${"));
    let spark = sql(&renamed("north", r"it's \\ ${x}"), "a`b", Some(Dialect::Spark)).unwrap();
    assert!(spark.contains(r"'it\'s \\ \u0024{x}'") && spark.contains("FROM `a``b`"), "{spark}");
}
