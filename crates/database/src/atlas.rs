//! The paths that lead from the target table, as a tree. This is what stands in for modes.
//!
//! A step to at most one row is a look-up, which only lends that row's columns to the row that it
//! starts from. A step to many rows starts a new node. No path turns straight back over the link that
//! it came by, except from a row that the target looks up: the other orders of an order's customer.

use std::collections::VecDeque;

use inducta_table::Values;
use itertools::Itertools;

use crate::measure::numbers;
use crate::{Database, Field, Related, Step};

/// The most links in a path.
const LONGEST_PATH: usize = 4;

/// The most paths, the shortest first.
const MOST_PATHS: usize = 60;

/// A summary of more rows than this, such as the other customers of a region, only stands for the row
/// that they share, and changes as the database grows.
const MOST_SIBLINGS: usize = 50;

/// The same goes for any crowd that belongs to one of so few rows.
const FEW_ROWS: usize = 30;

/// The target rows, and the pairs of one with a row that it reaches, by which a path is judged.
const PROBES: (usize, usize) = (100, 5000);

/// Whole numbers with no more values than this may be codes, so each value gets a test.
const MOST_CODES: usize = 50;

/// A database, as seen from its target table.
pub struct Atlas {
    /// The database.
    pub database: Database,
    /// The target table.
    pub table: String,
    /// The target table first, and every node after its parent.
    pub(crate) nodes: Vec<Node>,
    /// The tables that are linked to the target, but too far from it.
    pub out_of_reach: Vec<String>,
}

/// The rows at the end of a path.
pub(crate) struct Node {
    pub parent: Option<usize>,
    /// From the parent's rows: any look-ups, and last the step to many rows.
    pub route: Vec<Related>,
    pub table: String,
    pub attributes: Vec<Attribute>,
    /// The look-ups that find no row for some rows.
    pub optional: Vec<Vec<Related>>,
}

/// A column of a node's table, or of one that it looks up.
pub(crate) struct Attribute {
    pub route: Vec<Related>,
    pub table: String,
    pub field: Field,
    /// Its values, the commonest first, if they are a few whole numbers.
    pub codes: Vec<f64>,
}

/// A path that is yet to be extended.
struct Walk {
    node: usize,
    /// The look-ups since that node.
    route: Vec<Related>,
    table: String,
    length: usize,
    /// The link that it came by, and the step that would undo it.
    back: Option<(usize, Vec<[String; 2]>)>,
    /// Some target rows, each with a row that it reaches.
    pairs: Vec<(u32, u32)>,
}

impl Atlas {
    /// Finds the paths from `table`.
    pub fn new(database: Database, table: String) -> Self {
        let rows = database.table(&table).rows as u32;
        let pairs =
            (0..rows).step_by((rows as usize / PROBES.0).max(1)).map(|row| (row, row)).collect();
        let steps = database.tables.keys().map(|name| database.steps(name)).collect_vec();
        let mut nodes = vec![Node::new(None, Vec::new(), &table)];
        let start =
            Walk { node: 0, route: Vec::new(), table: table.clone(), length: 0, back: None, pairs };
        let (mut walks, mut paths) = (VecDeque::from([start]), 0);
        let mut out_of_reach = database.tables.keys().cloned().collect_vec();
        while let Some(walk) = walks.pop_front() {
            out_of_reach.retain(|name| *name != walk.table);
            nodes[walk.node].attributes.extend(attributes(&database, &walk));
            let place = database.tables.get_index_of(&walk.table).expect("the table was read");
            for (link, step) in steps[place].iter().filter(|_| walk.length < LONGEST_PATH) {
                // The first path to a table is always kept.
                let has_room = paths < MOST_PATHS
                    || out_of_reach.contains(&step.table)
                        && walks.iter().all(|it| it.table != step.table);
                let Some(mut next) =
                    walk.extend(&database, &table, *link, step).filter(|_| has_room)
                else {
                    continue;
                };
                if step.single {
                    let crossing = database.crossing(&walk.table, step);
                    if (0..database.table(&walk.table).rows)
                        .any(|row| crossing.rows(row).is_empty())
                    {
                        nodes[walk.node].optional.push(next.route.clone());
                    }
                } else {
                    nodes.push(Node::new(
                        Some(walk.node),
                        std::mem::take(&mut next.route),
                        &step.table,
                    ));
                    next.node = nodes.len() - 1;
                }
                walks.push_back(next);
                paths += 1;
            }
        }
        Self { database, table, nodes, out_of_reach }
    }

    /// The hops from the target table to a node.
    pub(crate) fn path(&self, node: usize) -> Vec<Related> {
        let Node { parent, route, .. } = &self.nodes[node];
        [parent.map(|parent| self.path(parent)).unwrap_or_default(), route.clone()].concat()
    }

    /// The values of an attribute, by the rows of its own table.
    pub(crate) fn values(&self, attribute: &Attribute) -> &Values {
        self.database.table(&attribute.table).values(&attribute.field)
    }
}

impl Node {
    fn new(parent: Option<usize>, route: Vec<Related>, table: &str) -> Self {
        Self { parent, route, table: table.into(), attributes: Vec::new(), optional: Vec::new() }
    }
}

impl Walk {
    /// The path with one more step, unless that leads nowhere new.
    fn extend(&self, database: &Database, target: &str, link: usize, step: &Step) -> Option<Self> {
        let turns_back = self.back.as_ref().is_some_and(|back| back.0 == link && back.1 == step.on);
        let is_crowd =
            database.table(&step.table).rows > MOST_SIBLINGS * database.table(&self.table).rows;
        let is_named = !self.route.is_empty() && database.table(&self.table).rows <= FEW_ROWS;
        if turns_back && (step.single || self.node > 0 || is_crowd)
            || is_named && is_crowd && !step.single
        {
            return None;
        }
        let crossing = database.crossing(&self.table, step);
        let each = (PROBES.1 / self.pairs.len().max(1)).max(1);
        let reached = self.pairs.iter().flat_map(|&(start, row)| {
            crossing.rows(row as usize).iter().take(each).map(move |&row| (start, row))
        });
        let pairs = reached.collect_vec();
        let comes_home =
            step.table == target && !pairs.is_empty() && pairs.iter().all(|it| it.0 == it.1);
        let undo = step.on.iter().map(|[near, far]| [far.clone(), near.clone()]).collect();
        (!comes_home).then(|| Self {
            node: self.node,
            route: [&self.route[..], &[Related::any(step)]].concat(),
            table: step.table.clone(),
            length: self.length + 1,
            back: Some((link, undo)),
            pairs,
        })
    }
}

fn attributes(database: &Database, walk: &Walk) -> Vec<Attribute> {
    let attribute = |(field, values): &(Field, Values)| Attribute {
        route: walk.route.clone(),
        table: walk.table.clone(),
        field: field.clone(),
        codes: if let Values::Numbers(_) = values { codes(numbers(values)) } else { Vec::new() },
    };
    database.table(&walk.table).columns.iter().map(attribute).collect()
}

fn codes(numbers: &[f64]) -> Vec<f64> {
    let mut counts: Vec<(f64, usize)> = Vec::new();
    for &number in spread(numbers).filter(|number| !number.is_nan()) {
        match counts.iter().position(|(known, _)| *known == number) {
            Some(place) => counts[place].1 += 1,
            None if number.fract() != 0.0 || counts.len() == MOST_CODES => return Vec::new(),
            None => counts.push((number, 1)),
        }
    }
    counts.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.total_cmp(&b.0)));
    counts.into_iter().map(|(number, _)| number).collect()
}

/// Enough of a column's values, evenly spread, to show what it holds.
pub(crate) fn spread<T>(values: &[T]) -> impl Iterator<Item = &T> {
    const ENOUGH: usize = 20_000;
    // An odd stride does not fall in step with rows that come in pairs or tens.
    values.iter().step_by((values.len() / ENOUGH) | 1)
}
