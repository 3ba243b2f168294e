//! A saved model on other databases.

use inducta::{Format, Model, Options, ReadOptions};

use crate::{Db, SHOP, assert_has};

#[test]
fn every_row_is_decided_in_order_with_its_key_and_reason() {
    let model = Model::from_json(&Db::new(SHOP).learn("churned").model.to_json()).unwrap();
    let other = Db::new(
        "CREATE TABLE CUSTOMERS (name, ID); CREATE INDEX by_id ON customers (id);
         CREATE TABLE orders (id, amount, customer_id, status);
         INSERT INTO customers VALUES ('b', 9), ('a', 2), ('c', NULL), ('d', 5);
         INSERT INTO orders VALUES (1, 900, 2, 'returned'), (2, NULL, 9, 'returned'), (3, 900, 9, 'sent'),
             (4, 900, NULL, 'returned'), (5, '700', 5.0, 'returned');",
    );
    let explained =
        model.explain(&other.path, &ReadOptions::default(), &Options::default()).unwrap();
    let mut csv = Vec::new();
    explained.write_csv(&mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let starts: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').take(2).collect()).collect();
    assert_eq!(starts, [["id", "prediction"], ["9", "no"], ["2", "yes"], ["", "no"], ["5", "yes"]]);
    assert_has(&csv, "such as [id = 1, status = returned, amount = 900]");
}

#[test]
fn all_that_a_database_lacks_is_named() {
    let (read, options) = (ReadOptions::default(), Options::default());
    let model = Db::new(SHOP).learn("churned").model;
    let fault =
        |script| model.predict(&Db::new(script).path, &read, &options).unwrap_err().to_string();
    assert_has(&fault("CREATE TABLE customers (id)"), "the table `orders`, which is missing");
    let both = fault("CREATE TABLE customers (id); CREATE TABLE orders (customer_id, amont)");
    ["`orders.status`", "`orders.amount`", "did you mean `amont`?"]
        .iter()
        .for_each(|it| assert_has(&both, it));
    assert_has(
        &model.predict("../../examples/loans.csv", &read, &options).unwrap_err().to_string(),
        "SQLite file",
    );

    let shouting = Db::new(&format!("{SHOP} UPDATE orders SET status = upper(status)"));
    assert_has(&shouting.predict(&model).warnings.join("\n"), "`RETURNED` does not match");
}

#[test]
fn what_sql_cannot_read_is_learned_but_not_exported() {
    let db = Db::new(&format!("{SHOP} UPDATE orders SET amount = '$' || amount"));
    let model = db.learn("churned").model;
    assert_eq!(model.training().train_accuracy, 1.0);
    assert_has(&model.show(Format::Sql).unwrap_err().to_string(), "`orders.amount`");
    assert_has(&model.show(Format::Python).unwrap_err().to_string(), "--as sql");
}

#[test]
fn a_damaged_model_is_refused() {
    let json = Db::new(SHOP).learn("churned").model.to_json();
    for (sound, damaged) in [
        (r#""at_least": 1"#, r#""at_least": 0"#),
        (r#""number""#, r#""category""#),
        (r#" orders": {"#, r#"": {"#),
    ] {
        assert!(
            json.contains(sound) && Model::from_json(&json.replace(sound, damaged)).is_err(),
            "{sound}"
        );
    }
}

#[test]
fn the_name_of_a_key_is_never_a_formula() {
    let db = Db::new(&format!(r#"{SHOP} ALTER TABLE customers RENAME id TO "=1+1""#));
    let mut csv = Vec::new();
    db.predict(&db.learn("churned").model).write_csv(&mut csv).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap().lines().next(),
        Some("'=1+1,prediction,probability")
    );
}
