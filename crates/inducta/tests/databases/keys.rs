//! Which rows a key joins, and that a key neither leaks the class nor is taken for data.

use inducta::{Format, Options, ReadOptions, SqlOptions};

use crate::{Db, SHOP, assert_has, reading, text};

/// The shop, with the keys of customers and of orders rewritten.
fn rekeyed(parent: &str, child: &str) -> Db {
    Db::new(&format!(
        "{SHOP} ALTER TABLE customers RENAME TO c; ALTER TABLE orders RENAME TO o;
         CREATE TABLE customers (id {parent} PRIMARY KEY, churned);
         CREATE TABLE orders (customer_id REFERENCES customers, status, amount);
         INSERT INTO customers SELECT id, churned FROM c;
         INSERT INTO orders SELECT {child}, status, amount FROM o;
         DROP TABLE o; DROP TABLE c"
    ))
}

fn notes_and_description(db: &Db, target: &str) -> (String, String) {
    let check = db.load(&reading(target)).unwrap().check();
    (check.warnings.join("\n"), check.description)
}

#[test]
fn text_joins_the_number_that_it_spells() {
    let plain = Db::new(SHOP).learn("churned").model;
    for (parent, child) in [
        ("TEXT", "customer_id + 0.0"),
        ("INT", "customer_id || '.0'"),
        ("INT", "format('%04d', customer_id)"),
    ] {
        let db = rekeyed(parent, child);
        let model = db.learn("churned").model;
        assert_eq!(model.training().train_accuracy, 1.0, "{child}");
        db.assert_consistent(&model);
        assert_eq!(db.predict(&plain).decisions, db.predict(&model).decisions);
    }
    let codes = rekeyed("TEXT", "'0' || customer_id");
    assert_has(&notes_and_description(&codes, "churned").0, "nowhere in 1200 of 1200");
}

#[test]
fn a_key_that_differs_only_in_case_is_named_when_predicting() {
    let (model, db) = (Db::new(SHOP).learn("churned").model, rekeyed("TEXT", "'k' || customer_id"));
    db.run("UPDATE customers SET id = iif(id = '7', 'K', 'k') || id");
    assert_has(&db.predict(&model).warnings.join("\n"), "`K7` does not match `k7`");
}

#[test]
fn an_empty_key_joins_nothing() {
    let db = Db::new(
        "CREATE TABLE users (code TEXT, active); CREATE TABLE logins (code TEXT);
         INSERT INTO users SELECT iif(i % 3, 'u' || i, ''), i % 3 = 1 FROM n WHERE i <= 150;
         INSERT INTO logins SELECT code FROM users WHERE active UNION SELECT ''",
    );
    let read = ReadOptions { links: vec!["logins.code=users.code".into()], ..reading("active") };
    let model = db.load(&read).unwrap().learn(&Options::default()).unwrap().model;
    assert_eq!((model.size().conditions, model.training().train_accuracy), (1, 1.0));
    db.assert_consistent(&model);
}

#[test]
fn reals_among_categories_never_give_a_wrong_query() {
    let with = |other: &str| {
        Db::new(&format!(
            "CREATE TABLE t (v, class);
             INSERT INTO t SELECT iif(a % 3, {other}, 1.0), a % 3 = 0 FROM n WHERE i <= 100"
        ))
    };
    let worded = with("char(97 + b % 3)").learn("class").model;
    assert_has(&worded.show(Format::Sql).unwrap_err().to_string(), "`t.v`");
    let flags = with("iif(b % 2, '', 0.0)");
    flags.assert_consistent(&flags.learn("class").model);
}

#[test]
fn a_running_number_in_a_composite_key_is_not_tested() {
    let db = Db::new(
        "CREATE TABLE c (id INTEGER PRIMARY KEY, y);
         CREATE TABLE o (sale, line_no, year, c_id REFERENCES c, PRIMARY KEY (sale, line_no, year));
         INSERT INTO c SELECT i, i > 150 FROM n WHERE i <= 300;
         INSERT INTO o SELECT 1000 + i / 2, i % 2 + 1, 2000 + a % 9, i / 2 FROM n WHERE i BETWEEN 2 AND 601",
    );
    let (notes, description) = notes_and_description(&db, "y");
    assert_has(&notes, "`o.sale`, since it is part of the primary key");
    assert!(description.contains("year") && !description.contains("line_no"));
    assert_eq!(db.learn("y").model.size().rules, 0);
}

#[test]
fn no_chain_of_foreign_keys_carries_the_class() {
    let db = Db::new(
        "CREATE TABLE up (id PRIMARY KEY, same, UNIQUE (id, same));
         CREATE TABLE c (id PRIMARY KEY REFERENCES up, y, FOREIGN KEY (id, y) REFERENCES up (id, same));
         CREATE TABLE o (c_id REFERENCES c, cy, twice AS (cy * 2), FOREIGN KEY (c_id, cy) REFERENCES c (id, y));
         CREATE TABLE p (c_id REFERENCES c, oy, FOREIGN KEY (c_id, oy) REFERENCES o (c_id, cy));
         CREATE TABLE lone (y REFERENCES c (y));
         INSERT INTO c SELECT i, a % 2 FROM n WHERE i <= 200;
         INSERT INTO up SELECT * FROM c; INSERT INTO o SELECT * FROM c; INSERT INTO p SELECT * FROM c",
    );
    let (notes, _) = notes_and_description(&db, "c.y");
    ["`up.same`", "`o.cy`", "`o.twice`", "`p.oy`"].iter().for_each(|it| assert_has(&notes, it));
    assert_eq!(db.learn("c.y").model.size().rules, 0);
}

#[test]
fn a_count_of_rows_is_no_foreign_key() {
    let db = Db::new(&format!(
        "{SHOP} ALTER TABLE customers ADD orders; ALTER TABLE customers ADD n_order;
         ALTER TABLE customers ADD first_order;
         UPDATE customers SET orders = 1 + id % 7, n_order = 1 + id % 5, first_order = id,
             churned = id % 7 > 3"
    ));
    let (_, description) = notes_and_description(&db, "churned");
    ["2 links", "first_order -> orders.id"].iter().for_each(|it| assert_has(&description, it));
    assert_has(&text(&db.learn("churned").model), "if orders > 4");
}

#[test]
fn another_name_for_the_table_holds_in_subqueries_too() {
    let db = Db::new(
        "CREATE TABLE staff (id INTEGER PRIMARY KEY, boss REFERENCES staff, leads);
         INSERT INTO staff SELECT i, 1 + a % 200, NULL FROM n WHERE i <= 200;
         UPDATE staff SET leads = id IN (SELECT boss FROM staff)",
    );
    let options = SqlOptions { table: Some("hired".into()), ..SqlOptions::default() };
    let sql = db.learn("leads").model.to_sql(&options).unwrap();
    assert!(sql.contains(r#"FROM "hired" AS t1"#) && !sql.contains(r#""staff""#), "{sql}");
}
