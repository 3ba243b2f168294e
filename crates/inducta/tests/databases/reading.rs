//! Keys, types and files as people really have them.

use std::collections::BTreeMap;
use std::fs;

use inducta::{Data, Options, ReadOptions};
use rusqlite::Connection;

use crate::{Db, SHOP, assert_has, reading, text};

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

#[test]
fn an_imported_database_has_only_text_and_no_keys() {
    let db = Db::new(&format!(
        "{SHOP} CREATE TABLE Client AS SELECT id || '' AS ClientId, churned FROM customers;
         CREATE TABLE purchases AS SELECT customer_id AS client_id, status, ifnull(amount, '') || '' AS amount FROM orders;
         DROP TABLE orders; DROP TABLE customers;"
    ));
    let data = db.load(&reading("client.CHURNED")).unwrap();
    assert_has(&data.warnings().join("\n"), "purchases.client_id -> Client.ClientId");
    let model = data.learn(&Options::default()).unwrap().model;
    assert_has(&text(&model), "status = returned and amount > 600");
    db.assert_consistent(&model);
}

#[test]
fn a_key_that_cannot_be_guessed_is_named_and_can_be_stated() {
    let db = Db::new(&format!(
        "{SHOP} CREATE TABLE sales AS SELECT customer_id AS buyer, status, amount FROM orders; DROP TABLE orders"
    ));
    assert_has(
        &db.load(&reading("churned")).unwrap().warnings().join("\n"),
        "left out the table `sales`",
    );
    let read = ReadOptions { links: strings(&["sales.buyer=customers.id"]), ..reading("churned") };
    let learned = db.load(&read).unwrap().learn(&Options::default()).unwrap();
    assert_eq!(learned.report.training.train_accuracy, 1.0);
}

#[test]
fn identifiers_free_text_and_ignored_columns_are_left_out() {
    let db = Db::new(&format!(
        "{SHOP} ALTER TABLE orders ADD note; ALTER TABLE orders ADD scan; ALTER TABLE orders ADD agent_id;
         ALTER TABLE orders ADD due_by; UPDATE orders SET due_by = date('2020-01-01', id || ' days');
         ALTER TABLE orders ADD gone REFERENCES nowhere;
         UPDATE orders SET note = 'please ring twice at number ' || id, scan = x'00ff', agent_id = 5000 + id / 2"
    ));
    let read = ReadOptions { ignore: strings(&["orders.status", "id"]), ..reading("churned") };
    let check = db.load(&read).unwrap().check();
    let notes = check.warnings.join("\n");
    ["free text", "binary data", "a key to no table", "`nowhere`"]
        .iter()
        .for_each(|it| assert_has(&notes, it));
    assert_has(&check.description, "2020-01-02 to ");
    assert_has(&check.description, "orders.customer_id -> customers.id");
    assert!(check.description.contains("amount") && !check.description.contains("status"));
    for cut in ["orders", "orders.customer_id"] {
        let read = ReadOptions { ignore: strings(&[cut]), ..reading("churned") };
        assert!(!db.load(&read).unwrap().check().description.contains("amount"));
    }
}

#[test]
fn keys_are_compared_exactly_even_where_sqlite_would_ignore_case() {
    let db = Db::new(
        "CREATE TABLE users (name TEXT COLLATE NOCASE PRIMARY KEY, active);
         CREATE TABLE logins (name TEXT COLLATE NOCASE REFERENCES users);
         INSERT INTO users SELECT 'u' || i, i % 2 FROM n WHERE i <= 100;
         INSERT INTO logins SELECT iif(active, name, upper(name)) FROM users",
    );
    assert_has(&db.load(&reading("active")).unwrap().warnings().join("\n"), "nowhere in 50 of 100");
    db.assert_consistent(&db.learn("active").model);
}

#[test]
fn empty_tables_and_lone_columns_give_no_rules() {
    let alone = "CREATE TABLE t (class); INSERT INTO t SELECT a % 2 FROM n WHERE i <= 40";
    let keyed = "CREATE TABLE t (id INTEGER PRIMARY KEY, class); INSERT INTO t SELECT i, a % 2 FROM n WHERE i <= 40;
         CREATE TABLE none (t_id REFERENCES t, x); CREATE TABLE lost (t_id REFERENCES t, x);
         INSERT INTO lost VALUES (99, 1.5), (99, 9e999), (NULL, NULL)";
    for script in [alone, keyed] {
        let db = Db::new(script);
        let model = db.learn("class").model;
        assert_eq!((model.size().rules, db.predict(&model).keys[0].1.len()), (0, 40));
        db.run("DELETE FROM t");
        assert!(db.predict(&model).decisions.is_empty());
    }
}

#[test]
fn no_file_is_made_or_changed_whatever_state_the_log_is_in() {
    let files = |db: &Db| {
        let paths = fs::read_dir(db.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect::<BTreeMap<_, _>>()
    };
    let labelled = |db: &Db| {
        let before = files(db);
        let count = db.load(&reading("churned")).unwrap().labels().len();
        assert!(files(db) == before, "{:?}", files(db).keys());
        count
    };
    let db = Db::new(SHOP);
    assert_eq!(labelled(&db), 300);
    db.run("PRAGMA journal_mode = WAL");
    assert_eq!(labelled(&db), 300);

    // As a crash leaves it: the last change is only in the log.
    let writer = Connection::open(&db.path).unwrap();
    writer.execute_batch("UPDATE customers SET churned = NULL WHERE id > 250").unwrap();
    let crashed = files(&db);
    drop(writer);
    crashed.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    assert_eq!((crashed.len(), labelled(&db)), (3, 250));
    fs::remove_file(db.path.with_extension("sqlite-shm")).unwrap();
    assert_eq!(labelled(&db), 250);
}

#[test]
fn mistakes_get_their_cause() {
    let db = Db::new(SHOP);
    let fault = |read: ReadOptions| db.load(&read).err().expect("it is refused").to_string();
    assert_has(&fault(ReadOptions::default()), "the tables are customers, orders");
    assert_has(&fault(reading("customers.chruned")), "did you mean `customers.churned`?");
    assert_has(&fault(reading("id")), "`customers.id` or `orders.id`");
    assert_has(&fault(reading("orders.id")), "too many for classes");
    let with = |change: fn(&mut ReadOptions)| {
        let mut read = reading("churned");
        change(&mut read);
        fault(read)
    };
    assert_has(
        &with(|read| read.ignore = strings(&["orders.postage_paid"])),
        "`orders` has id, customer_id",
    );
    assert_has(&with(|read| read.links = strings(&["orders.id"])), "--link: write it as");
    assert_has(&with(|read| read.links = strings(&["status=churned"])), "cannot be kept or linked");
    assert_has(&with(|read| read.fold_column = Some("status".into())), "of its own in `customers`");
    db.run("UPDATE orders SET amount = 'lots' WHERE id = 7");
    assert_has(&fault(reading("churned")), "row 7: `lots` in column `orders.amount`");

    let whole = fs::read(&db.path).unwrap();
    for (bytes, cause) in
        [(&whole[..0], "empty"), (b"a,b\n1,2\n", "not a SQLite"), (&whole[..9000], "damaged")]
    {
        fs::write(&db.path, bytes).unwrap();
        assert_has(&fault(reading("churned")), cause);
    }
    let absent = Data::load(db.folder.path().join("absent.db"), &reading("a"), &Options::default());
    assert!(absent.is_err() && !db.folder.path().join("absent.db").exists());
}
