//! Learning from SQLite databases, through the public API.

mod applying;
mod keys;
mod learning;
mod reading;

use std::path::PathBuf;

use inducta::{Data, Format, Learned, Model, Options, Predictions, ReadOptions, SqlOptions};
use rusqlite::Connection;
use tempfile::TempDir;

/// A database in a folder of its own.
struct Db {
    folder: TempDir,
    path: PathBuf,
}

impl Db {
    /// Runs a script, in which `n` is a table of the numbers `i` from 1 to 3,000, each with three
    /// unrelated numbers `a`, `b` and `c` below 1,000.
    fn new(script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let db = Self { path: folder.path().join("a shop?#%.sqlite"), folder };
        db.run(script);
        db
    }

    fn run(&self, script: &str) {
        let (connection, mut rng) =
            (Connection::open(&self.path).unwrap(), inducta_base::seeded(1, 0));
        let mut draw = || rand::RngExt::random_range(&mut rng, 0..1000);
        let rows: Vec<_> =
            (1..=3000).map(|i| format!("({i}, {}, {}, {})", draw(), draw(), draw())).collect();
        let numbers =
            format!("CREATE TEMP TABLE n (i, a, b, c); INSERT INTO n VALUES {}", rows.join(","));
        connection
            .execute_batch(&format!(
                "PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; {numbers}; {script}"
            ))
            .unwrap();
    }

    fn load(&self, read: &ReadOptions) -> inducta::Result<Data> {
        Data::load(&self.path, read, &Options::default())
    }

    fn learn(&self, target: &str) -> Learned {
        self.load(&reading(target)).unwrap().learn(&Options::default()).unwrap()
    }

    fn predict(&self, model: &Model) -> Predictions {
        model.predict(&self.path, &ReadOptions::default(), &Options::default()).unwrap()
    }

    /// Checks that SQLite decides as `predict` does, and that each rule's evidence is what `eval` finds.
    fn assert_consistent(&self, model: &Model) {
        let (connection, predictions) =
            (Connection::open(&self.path).unwrap(), self.predict(model));
        let sql = model.to_sql(&SqlOptions::default()).unwrap();
        let mut query = connection.prepare(&sql).unwrap();
        let answers: Vec<String> =
            query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
        let expected: Vec<_> =
            (0..predictions.decisions.len()).map(|row| predictions.class_of(row)).collect();
        assert_eq!(answers, expected, "{sql}");
        let evaluation =
            model.evaluate(&self.path, &ReadOptions::default(), &Options::default()).unwrap();
        let words = text(model).split_whitespace().collect::<Vec<_>>().join(" ");
        for rule in evaluation.per_rule {
            assert!(words.contains(&format!(" {} / {} ", rule.right, rule.covered)), "{words}");
        }
    }
}

fn reading(target: &str) -> ReadOptions {
    ReadOptions { target: Some(target.into()), ..ReadOptions::default() }
}

fn text(model: &Model) -> String {
    model.show(Format::Text).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Customers who left are those with a returned order above 600.
const SHOP: &str = "
    CREATE TABLE customers (id INTEGER PRIMARY KEY, age INTEGER, churned TEXT);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id REFERENCES Customers, status TEXT, amount REAL);
    INSERT INTO customers SELECT i, 18 + c % 60, NULL FROM n WHERE i <= 300;
    INSERT INTO orders SELECT i, 1 + a % 300, iif(b % 3, 'sent', 'returned'), nullif(c / 100 * 100, 300) FROM n WHERE i <= 1200;
    UPDATE customers SET churned = iif(id IN (SELECT customer_id FROM orders WHERE status = 'returned' AND amount > 600), 'yes', 'no');
";
