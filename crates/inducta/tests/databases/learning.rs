//! What is learned over each kind of link, and that the class never leaks.

use std::time::Duration;

use inducta::{Control, Folds, Model, Options, ReadOptions};

use crate::{Db, SHOP, assert_has, reading, text};

/// Learns an exact theory of so many conditions, with `words` in it.
#[track_caller]
fn assert_learns(script: &str, target: &str, conditions: usize, words: &str) {
    let db = Db::new(script);
    let learned = db.learn(target);
    assert_has(&text(&learned.model), words);
    let figures = (learned.report.training.train_accuracy, learned.report.size.conditions);
    assert_eq!(figures, (1.0, conditions), "{learned}");
    db.assert_consistent(&learned.model);
}

#[test]
fn two_tests_hold_of_one_related_row() {
    assert_learns(
        SHOP,
        "customers.churned",
        3,
        "row in orders with (status = returned and amount > 600)",
    );
}

#[test]
fn a_link_table_leads_to_a_composite_key() {
    let script = "
        CREATE TABLE students (id INTEGER PRIMARY KEY, passed);
        CREATE TABLE courses (faculty TEXT, number INTEGER, level TEXT, PRIMARY KEY (faculty, number));
        CREATE TABLE takes (student REFERENCES students, f, k, FOREIGN KEY (f, k) REFERENCES courses);
        INSERT INTO students SELECT i, NULL FROM n WHERE i <= 200;
        INSERT INTO courses SELECT 'f' || (i % 20), i / 20, iif(a < 250, 'hard', 'easy') FROM n WHERE i < 400;
        INSERT INTO takes SELECT 1 + a % 200, 'f' || (b % 20), nullif(c % 20, 7) FROM n WHERE i <= 1000;
        UPDATE students SET passed = (SELECT COUNT(*) < 2 FROM takes JOIN courses ON f = faculty AND k = number
            WHERE student = students.id AND level = 'hard');";
    assert_learns(script, "passed", 2, "in takes with (courses.level = hard)");
}

#[test]
fn two_keys_into_one_table_are_told_apart() {
    let script = "
        CREATE TABLE accounts (id INTEGER PRIMARY KEY, country TEXT, flagged TEXT);
        CREATE TABLE transfers (sender REFERENCES accounts, receiver REFERENCES accounts, day DATE);
        INSERT INTO accounts SELECT i, 'c' || (a % 4), NULL FROM n WHERE i <= 300;
        INSERT INTO transfers SELECT 1 + a % 300, 1 + b % 300, date('2024-01-01', (c % 9) || ' days') FROM n WHERE i > 1800;
        UPDATE accounts SET flagged = iif(id IN (SELECT sender FROM transfers JOIN accounts r ON r.id = receiver
            WHERE r.country = 'c1' AND day > '2024-01-05'), 'y', 'n');";
    assert_learns(script, "accounts.flagged", 3, "in transfers by sender with (");
}

#[test]
fn a_self_reference_is_followed_both_ways_for_three_classes() {
    let script = "
        CREATE TABLE staff (id INTEGER PRIMARY KEY, boss REFERENCES staff, site TEXT, grade TEXT);
        INSERT INTO staff SELECT i, iif(b < 900, 1 + a % 150, NULL), iif(c % 3, 'here', 'away'), NULL FROM n WHERE i <= 400;
        UPDATE staff SET grade = CASE WHEN (SELECT COUNT(*) FROM staff s WHERE s.boss = staff.id) >= 3 THEN 'lead'
            WHEN (SELECT site FROM staff s WHERE s.id = staff.boss) = 'away' THEN 'remote' ELSE 'plain' END;";
    assert_learns(script, "staff.grade", 2, "boss->staff.site = away");
}

#[test]
fn a_missing_row_has_missing_values() {
    let script = "
        CREATE TABLE towns (id INTEGER PRIMARY KEY, size INTEGER);
        CREATE TABLE shops (id INTEGER PRIMARY KEY, town REFERENCES towns, open);
        INSERT INTO towns SELECT i, iif(a < 300, NULL, b) FROM n WHERE i <= 250;
        INSERT INTO shops SELECT i, nullif(1 + c % 300, 5), NULL FROM n WHERE i <= 300;
        UPDATE shops SET open = (SELECT size FROM towns WHERE id = town) IS NULL;";
    assert_learns(script, "shops.open", 1, "missing");
}

#[test]
fn the_class_is_out_of_reach_of_every_path() {
    // A class of chance, shared by each pair of twins, and copied to wherever it might be read from.
    let db = Db::new(
        "CREATE TABLE kinds (id INTEGER PRIMARY KEY, name TEXT);
         CREATE TABLE homes (id INTEGER PRIMARY KEY);
         CREATE TABLE people (id INTEGER PRIMARY KEY, twin REFERENCES people, home REFERENCES homes,
             kind REFERENCES kinds, copy AS (kind + 1), part, age);
         CREATE TABLE visits (person REFERENCES people, day);
         CREATE VIEW shown AS SELECT id AS person_id, kind AS sort FROM people;
         INSERT INTO kinds VALUES (1, 'one'), (2, 'two');
         INSERT INTO homes SELECT i FROM n WHERE i <= 150;
         INSERT INTO people SELECT i, i + 150, i, 1 + a % 2, 1 + a % 2 + 2 * (i % 2), b % 50 FROM n WHERE i <= 150;
         INSERT INTO people SELECT twin, id, home, kind, part, (id * 7) % 50 FROM people;
         INSERT INTO visits SELECT 1 + c % 300, b % 7 FROM n WHERE i BETWEEN 1000 AND 1500;",
    );
    let read = ReadOptions { fold_column: Some("part".into()), ..reading("people.kind") };
    let data = db.load(&read).unwrap();
    assert_eq!(data.learn(&Options::default()).unwrap().report.size.rules, 0);
    let folds = Folds { count: Some(3), only: None };
    assert!(data.cross_validate(&folds, &Options::default()).unwrap().mean.accuracy < 0.62);
    let own = Folds { count: None, only: Some("3".into()) };
    assert_eq!(data.cross_validate(&own, &Options::default()).unwrap().mean.rules, 0.0);
    let notes = data.warnings().join("\n");
    ["`people.copy`", "`shown`", "`kinds`"].iter().for_each(|name| assert_has(&notes, name));
}

#[test]
fn limits_hold_for_what_is_printed_and_threads_change_nothing() {
    let db = Db::new(&format!("{SHOP} UPDATE customers SET churned = 'yes' WHERE age > 65"));
    let data = db.load(&reading("churned")).unwrap();
    for most in 0..5 {
        let options = Options { max_conditions: Some(most), ..Options::default() };
        let size = data.learn(&options).unwrap().report.size;
        assert!(size.conditions <= most && (size.rules > 0 || most == 0), "{size:?}");
    }
    let with = |options: Options| data.learn(&options).unwrap().model;
    assert_eq!(with(Options { max_rules: Some(1), ..Options::default() }).size().rules, 1);
    let [one, three] =
        [1, 3].map(|threads| with(Options { threads: Some(threads), ..Options::default() }));
    assert_eq!(one.to_json(), three.to_json());
    db.assert_consistent(&with(Options { committee: Some(3), ..Options::default() }));
}

#[test]
fn a_time_limit_gives_a_sound_theory_and_says_so() {
    let db = Db::new(SHOP);
    let data = db.load(&reading("churned")).unwrap();
    let within = |seconds| {
        let control = Control::default().with_time_limit(Duration::from_secs(seconds));
        data.learn(&Options { control, ..Options::default() }).unwrap()
    };
    let (hurried, calm) = (within(0), within(3600));
    assert_has(&hurried.report.warnings.join("\n"), "stopped early");
    assert!(calm.report.warnings.is_empty());
    db.assert_consistent(&Model::from_json(&hurried.model.to_json()).unwrap());
    // What the first fit had no time to measure is not lost to the second.
    assert_eq!(calm.model.to_json(), db.learn("churned").model.to_json());
}

#[test]
fn an_invented_predicate_is_renamed_everywhere() {
    let db = Db::new(
        "CREATE TABLE users (id INTEGER PRIMARY KEY, p, q, r, s, t, u, v, w, risky);
         CREATE TABLE alerts (user_id REFERENCES users);
         INSERT INTO users SELECT i, a % 2, b % 2, c % 2, a / 2 % 2, b / 2 % 2, c / 2 % 2, a < 500, b < 500, NULL FROM n;
         INSERT INTO alerts SELECT i FROM n WHERE c < 500;
         UPDATE users SET risky = p AND q AND id IN alerts AND (r AND s OR t AND u OR v AND w)
             OR NOT (p OR q OR id IN alerts) AND (r AND t OR s AND v OR u AND w);",
    );
    let mut model = db.learn("risky").model;
    let saved: serde_json::Value = serde_json::from_str(&model.to_json()).unwrap();
    let old = saved.to_string().split(r#""invented":""#).nth(1).map(String::from);
    let old = old.unwrap_or_else(|| panic!("nothing is invented in\n{}", text(&model)));
    let old = old.split('"').next().unwrap();
    let before = db.predict(&model).decisions;
    model.rename(old, "it's exposed").unwrap();
    let mut model = Model::from_json(&model.to_json()).unwrap();
    assert_has(&text(&model), "it's exposed");
    assert!(!model.to_json().contains(old));
    assert_eq!(db.predict(&model).decisions, before);
    db.assert_consistent(&model);
    assert_has(&model.rename(old, "x").unwrap_err().to_string(), "no invented predicate");
}

#[test]
fn names_and_values_stay_text() {
    let db = Db::new(
        r#"CREATE TABLE "order" ("select" TEXT PRIMARY KEY, "класс. ""x""" TEXT);
           CREATE TABLE "<script> 't'" ("from" REFERENCES "order", "a b'); --" TEXT COLLATE NOCASE);
           INSERT INTO "order" SELECT '=k,"' || i, NULL FROM n WHERE i <= 100;
           INSERT INTO "<script> 't'" SELECT '=k,"' || (1 + a % 100),
               CASE b % 4 WHEN 0 THEN 'it''s <b>日本' WHEN 1 THEN 'IT''S <b>日本' WHEN 2 THEN 'NA' END FROM n WHERE i <= 250;
           UPDATE "order" SET "класс. ""x""" = iif("select" IN (SELECT "from" FROM "<script> 't'"
               WHERE "a b'); --" = 'it''s <b>日本' COLLATE BINARY), 'да''', '</td>');"#,
    );
    let model = db.learn("order.класс. \"x\"").model;
    assert_has(&text(&model), "row in <script> 't' with (a b'); -- = it's <b>日本)");
    assert_eq!(model.training().train_accuracy, 1.0);
    db.assert_consistent(&model);
    let page = model.show(inducta::Format::Html).unwrap();
    assert!(page.contains("日本") && !page.contains("<script") && !page.contains("<b>日本"));
}
