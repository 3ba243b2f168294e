//! Typed tables and the joins between them, and the one evaluator of conditions.

use indexmap::IndexMap;
use inducta_base::{BitSet, bits};
use inducta_table::Values;
use itertools::Itertools;

use crate::cells::Cells;
use crate::join::{Crossing, Join};
use crate::{Condition, Field, Keys, Link, Related, Step};

/// The tables that conditions may be about. It never holds the class column.
pub struct Database {
    pub(crate) tables: IndexMap<String, Table>,
    pub(crate) joins: Vec<(Link, Join)>,
}

/// A table's rows.
pub struct Table {
    /// The number of rows.
    pub rows: usize,
    /// The columns that may be tested.
    pub columns: Vec<(Field, Values)>,
    /// The columns that name a row.
    pub(crate) key: Vec<(String, Cells)>,
}

/// A condition with the rows on which it holds, and the same for each condition within it.
pub struct Evaluated<'a> {
    /// The table whose rows it is about.
    pub table: &'a str,
    /// The condition.
    pub condition: &'a Condition,
    /// The rows on which it holds.
    pub holds: BitSet,
    /// The conditions on its related rows.
    pub within: Vec<Evaluated<'a>>,
}

impl Table {
    /// The values of a column that was read.
    pub fn values(&self, field: &Field) -> &Values {
        let found = self.columns.iter().find(|(known, _)| known == field);
        &found.expect("every column that a condition tests has been read").1
    }

    /// The name of each column of the key, with its value in `row`.
    pub fn key(&self, row: usize) -> impl Iterator<Item = (&str, String)> {
        self.key.iter().map(move |(name, cells)| (&**name, cells.text(row).into_owned()))
    }

    /// The name of each column of the key, with its value in every row.
    pub fn keys(&self) -> Vec<(String, Vec<String>)> {
        let texts = |cells: &Cells| (0..self.rows).map(|row| cells.text(row).into()).collect();
        self.key.iter().map(|(name, cells)| (name.clone(), texts(cells))).collect()
    }

    /// The names of the columns of the key.
    pub fn key_names(&self) -> Vec<String> {
        self.key.iter().map(|(name, _)| name.clone()).collect()
    }
}

impl Database {
    /// A table that was read.
    pub fn table(&self, name: &str) -> &Table {
        &self.tables[name]
    }

    /// Each table with its name, the target first.
    pub fn tables(&self) -> impl Iterator<Item = (&String, &Table)> {
        self.tables.iter()
    }

    pub(crate) fn crossing(&self, from: &str, step: &Step) -> Crossing<'_> {
        let wanted = step.link(from);
        let found = self.joins.iter().find(|(link, _)| link.is_like(&wanted));
        let (link, Join { sides: [child, parent], .. }) =
            found.expect("every link that a condition follows has been joined");
        if *link == wanted {
            Crossing { near: child, far: parent }
        } else {
            Crossing { near: parent, far: child }
        }
    }

    /// Each way to leave a table, with the number of its link.
    pub(crate) fn steps(&self, from: &str) -> Vec<(usize, Step)> {
        let mut steps = Vec::new();
        for (number, (link, join)) in self.joins.iter().enumerate() {
            let tables = [&link.child, &link.parent];
            let rivals = self.joins.iter().filter(|(other, _)| {
                [[&other.child, &other.parent], [&other.parent, &other.child]].contains(&tables)
            });
            let ambiguous = link.child == link.parent || rivals.count() > 1;
            let is_plain = join.keys.iter().all(|&keys| keys == Keys::Numbers);
            for (near, far) in [(0, 1), (1, 0)].into_iter().filter(|it| tables[it.0] == from) {
                let step = Step {
                    table: tables[far].clone(),
                    on: link
                        .on
                        .iter()
                        .map(|pair| [pair[near].clone(), pair[far].clone()])
                        .collect(),
                    single: join.sides[far].is_unique() && (far == 1 || !ambiguous),
                    by: ambiguous.then(|| link.columns(0).join("+")),
                    as_text: join.as_text,
                    keys: if is_plain { Vec::new() } else { join.keys.clone() },
                };
                steps.push((number, step));
            }
        }
        steps
    }

    /// Finds the rows of `table` on which a condition holds.
    pub fn evaluate<'a>(&self, table: &'a str, condition: &'a Condition) -> Evaluated<'a> {
        let (holds, within) = match condition {
            Condition::Value { column, test } => {
                (test.to_test().holds(self.table(table).values(column)), Vec::new())
            }
            Condition::Has(related) | Condition::Lacks(related) => {
                let (meeting, within) = self.meeting(related);
                let counts = self.crossing(table, &related.via).count(&meeting);
                let wanted = matches!(condition, Condition::Has(_));
                (bits::from_values(&counts, |count| (count >= related.at_least) == wanted), within)
            }
        };
        Evaluated { table, condition, holds, within }
    }

    /// The rows of the far table that meet all of the conditions.
    pub(crate) fn meeting<'a>(&self, related: &'a Related) -> (BitSet, Vec<Evaluated<'a>>) {
        let table = &related.via.table;
        let within = related.conditions.iter().map(|it| self.evaluate(table, it)).collect_vec();
        let mut meeting = bits::full(self.table(table).rows);
        within.iter().for_each(|evaluated| meeting.intersect_with(&evaluated.holds));
        (meeting, within)
    }

    /// The rows that a condition's link leads to from `row`.
    pub fn linked(&self, evaluated: &Evaluated<'_>, row: usize) -> &[u32] {
        let related = evaluated.condition.related();
        related.map_or(&[], |related| self.crossing(evaluated.table, &related.via).rows(row))
    }

    /// Those of them that meet its conditions.
    pub fn witnesses(&self, evaluated: &Evaluated<'_>, row: usize) -> Vec<usize> {
        let rows = self.linked(evaluated, row).iter();
        let meets = |&row: &usize| evaluated.within.iter().all(|inner| inner.holds[row]);
        rows.map(|&row| row as usize).filter(meets).collect()
    }
}
