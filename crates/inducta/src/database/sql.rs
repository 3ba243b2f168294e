//! A theory about a database as one SELECT, with a subquery for each condition on related rows.
//!
//! A test of NULL gives NULL, which a WHERE or a WHEN takes for false, as `predict` does. Only
//! `EXISTS` and `COUNT` are ever negated, and they are never NULL.

use inducta_database::{Check, Condition, Field, Keys, Related, Stored, Type};
use itertools::Itertools;

use super::DatabaseTheory;
use crate::export::sql::{FIRST_DATE, Sql, indented};
use crate::{Dialect, Error, Result, SqlOptions};

pub(super) fn query(theory: &DatabaseTheory, options: &SqlOptions) -> Result<String> {
    refuse_if_inexact(theory, options)?;
    let sql = Sql(options.dialect);
    let table =
        options.table.as_deref().map_or_else(|| sql.name(&theory.table), |name| sql.table(name));
    // The other tables are in the schema of the one that is named.
    let schema = table.rsplit_once("\".\"").filter(|_| options.table.is_some());
    let writer = Writer {
        sql,
        target: (&theory.table, &table),
        schema: schema.map(|(schema, _)| format!("{schema}\".")).unwrap_or_default(),
    };
    let header = [
        &*sql.headline(&theory.column, &table),
        "The result is `prediction`, and then the row. NULL and '' are blanks.",
        "Numbers must be plain and dates ISO, in UTC. In SQLite, index each foreign key for speed.",
    ];
    let header = header.map(|line| sql.comment(line) + "\n").concat();
    let write = |name: &str| writer.condition(&theory.conditions[name], 0);
    sql.finish(header + &theory.rules.select_items(sql, table.clone(), write)?)
}

fn refuse_if_inexact(theory: &DatabaseTheory, options: &SqlOptions) -> Result<()> {
    let mut odd = None;
    for condition in theory.conditions.values() {
        condition.walk(&theory.table, &mut |table, part| match part {
            Condition::Value { column, .. } if column.stored == Stored::Other => {
                odd = Some((table, column))
            }
            _ => {}
        });
    }
    let cause = match odd {
        Some((table, Field { name, kind, .. })) => {
            let remedy = match kind {
                Type::Number => "plain numbers, with NULL for a blank",
                Type::Date => "ISO dates in UTC, such as 2024-03-31 17:05:00",
                Type::Category => "text alone or as whole numbers alone",
            };
            format!("SQL cannot read `{table}.{name}` as inducta did; store it as {remedy}, and learn again")
        }
        None if !theory.blanks.is_empty() => {
            "the model was learned with --blanks, which SQL does not know; store those values as NULL, and learn again".into()
        }
        None if options.dialect == Some(Dialect::Spark) => {
            "Spark does not run nested subqueries that refer to outer rows, which a theory about a database needs".into()
        }
        None => return Ok(()),
    };
    Err(Error::usage(cause))
}

struct Writer<'a> {
    sql: Sql,
    /// The target table's name in the theory, and in the query.
    target: (&'a str, &'a str),
    /// What comes before a table's name.
    schema: String,
}

/// The alias of the rows at some depth of nesting.
fn alias(depth: usize) -> String {
    if depth == 0 { "t".into() } else { format!("t{depth}") }
}

impl Writer<'_> {
    fn condition(&self, condition: &Condition, depth: usize) -> String {
        match condition {
            Condition::Value { column, test } => self.test(column, test, depth),
            Condition::Has(related) | Condition::Lacks(related) => {
                let (rows, least) = (self.rows(related, depth), related.at_least);
                match (least, matches!(condition, Condition::Has(_))) {
                    (1, true) => format!("EXISTS (\n  SELECT 1 {rows})"),
                    (1, false) => format!("NOT EXISTS (\n  SELECT 1 {rows})"),
                    (_, true) => format!("(\n  SELECT COUNT(*) {rows}) >= {least}"),
                    (_, false) => format!("(\n  SELECT COUNT(*) {rows}) < {least}"),
                }
            }
        }
    }

    /// The FROM and WHERE of the rows that are related to one at `depth`.
    fn rows(&self, Related { via, conditions, .. }: &Related, depth: usize) -> String {
        let sql = self.sql;
        let keys = via.on.iter().enumerate().flat_map(|(place, [near, far])| {
            let columns = [self.column(far, depth + 1), self.column(near, depth)];
            self.equal(columns, via.keys.get(place).copied().unwrap_or(Keys::Numbers), via.as_text)
        });
        let mut parts = keys.chain(conditions.iter().map(|inner| self.condition(inner, depth + 1)));
        let filter = indented(&format!("WHERE {}", parts.join("\nAND ")));
        let table = match self.target {
            (name, table) if name == via.table => table.into(),
            _ => self.schema.clone() + &sql.name(&via.table),
        };
        format!("FROM {table} AS {}\n{filter}", alias(depth + 1))
    }

    /// The tests that two keys are the same, and not blank.
    fn equal(&self, columns: [String; 2], keys: Keys, as_text: bool) -> Vec<String> {
        let texts = columns.each_ref().map(|column| self.sql.as_text(column));
        let (compared, guarded) = match keys {
            // The `#` marks the end, where a real has `.0`.
            Keys::Mixed => (
                texts.each_ref().map(|it| format!("LTRIM(REPLACE({it} || '#', '.0#', '#'), '0')")),
                2,
            ),
            _ if as_text => (texts.each_ref().map(|it| format!("({it} || '')")), 1),
            Keys::Text => (columns, 1),
            Keys::Numbers => (columns, 0),
        };
        let filled = texts.iter().take(guarded).map(|text| format!("{text} <> ''"));
        [compared.join(" = ")].into_iter().chain(filled).collect()
    }

    fn column(&self, name: &str, depth: usize) -> String {
        format!("{}.{}", alias(depth), self.sql.name(name))
    }

    fn test(&self, field: &Field, test: &Check, depth: usize) -> String {
        let (sql, stored) = (self.sql, self.column(&field.name, depth));
        // Going through a function also drops a collation that ignores case.
        let text = format!("NULLIF({}, '')", sql.as_text(&stored));
        match (field.kind, test) {
            (_, Check::Missing | Check::Present) => {
                sql.test(&text, field.kind.into(), &test.to_test())
            }
            (Type::Category, Check::OneOf(names) | Check::NoneOf(names))
                if field.stored == Stored::Numbers =>
            {
                let spellings = names.iter().flat_map(|name| spellings(name)).collect_vec();
                sql.among(&text, &spellings, matches!(test, Check::OneOf(_)))
            }
            (Type::Number, &Check::Equals(number)) => {
                format!("{} = {}", self.number(&stored), sql.number(number))
            }
            (kind, test) => {
                let value = match kind {
                    Type::Category => text,
                    Type::Number => self.number(&stored),
                    // The databases share no function on dates, but ISO dates of one length sort as text.
                    Type::Date => format!(
                        "SUBSTR(REPLACE({text}, 'T', ' ') || ' 00:00:00', 1, {})",
                        FIRST_DATE.len()
                    ),
                };
                sql.test(&value, kind.into(), &test.to_test())
            }
        }
    }

    /// Through its text, a float32 or a decimal becomes the double that SQLite would hold. SQLite's own
    /// text for a double may lose digits.
    fn number(&self, stored: &str) -> String {
        let text = self.sql.as_text(stored);
        let (direct, through_text) = (self.sql.as_double(stored), self.sql.as_double(&text));
        match self.sql.0 {
            Some(Dialect::Sqlite) => format!("CAST(NULLIF({stored}, '') AS REAL)"),
            Some(_) => self.sql.as_double(&format!("NULLIF({text}, '')")),
            // Only SQLite writes a truth as 1.
            None => format!(
                "CASE CAST({text} <> '' AS TEXT)\n  WHEN '1' THEN {direct}\n  WHEN 'true' THEN {through_text} END"
            ),
        }
    }
}

/// How the databases write a whole number that they hold as an integer, a float or a boolean.
fn spellings(whole: &str) -> Vec<String> {
    let truth = [("1", "true"), ("0", "false")].into_iter().find(|(number, _)| *number == whole);
    [whole.into(), format!("{whole}.0")]
        .into_iter()
        .chain(truth.map(|(_, word)| word.into()))
        .collect()
}
