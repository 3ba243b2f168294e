//! The measures that anyone would try first, chosen with no look at a label.
//!
//! They are every value that a target row has or looks up and, for the rows of each path, their
//! number, their extremes, and the number that pass any one test. The relational search, which looks
//! for conjunctions, has no way to count or to negate.

use std::cmp::Reverse;

use inducta_table::{Values, readable_cut};
use itertools::Itertools;

use crate::atlas::{Attribute, spread};
use crate::measure::Leaf;
use crate::{Atlas, Check, Condition, Measure, Related, Type};

/// The most values of one column that are counted: the commonest.
const MOST_VALUES: usize = 30;

/// The most summaries, and the fewest that a large table keeps.
const MOST: (usize, usize) = (600, 150);

/// The most cells in all the summaries.
const MOST_CELLS: usize = 20_000_000;

impl Atlas {
    /// Each value that a target row has or looks up, with its name as `table.column`.
    pub fn own_values(&self) -> impl Iterator<Item = (String, Measure)> {
        self.nodes[0].attributes.iter().map(|Attribute { route, table, field, .. }| {
            let measure = Measure { hops: route.clone(), leaf: Leaf::Value(field.clone()) };
            (format!("{table}.{}", field.name), measure)
        })
    }

    /// The summaries, the simplest first.
    pub fn summaries(&self) -> Vec<Measure> {
        let root = &self.nodes[0];
        let mut all = self.own_values().map(|(_, measure)| measure).collect_vec();
        all.extend(root.optional.iter().map(|route| count(route, route.len() - 1, None)));
        let ranked = (1..self.nodes.len()).flat_map(|node| self.summarise(node));
        let ranked = ranked.sorted_by_cached_key(|(rank, measure)| rank + 10 * measure.parts());
        let room =
            (MOST_CELLS / self.database.table(&self.table).rows.max(1)).clamp(MOST.1, MOST.0);
        all.extend(ranked.map(|(_, measure)| measure).take(room));
        all
    }

    /// The summaries of a node, each with its rank among those of its column.
    fn summarise(&self, number: usize) -> Vec<(usize, Measure)> {
        let (node, path) = (&self.nodes[number], self.path(number));
        let first = path.iter().position(|hop| !hop.via.single).expect("a node has many rows");
        let mut found = vec![(0, count(&path, first, None))];
        if first < path.len() - 1 {
            found.push((0, count(&path, path.len() - 1, None)));
        }
        let children = self.nodes.iter().filter(|child| child.parent == Some(number));
        for route in children.map(|child| &child.route).chain(&node.optional) {
            let (last, before) = route.split_last().expect("a route has a step");
            let lacks = Condition::Has(last.clone()).through(before).negated();
            found.push((0, count(&path, first, Some(lacks))));
        }
        for attribute in &node.attributes {
            let (field, hops) = (&attribute.field, [&path[..], &attribute.route].concat());
            if field.kind != Type::Category {
                let leaves = [Leaf::Highest(field.clone()), Leaf::Lowest(field.clone())];
                found.extend(leaves.map(|leaf| (0, Measure { hops: hops.clone(), leaf })));
            }
            for (rank, test) in self.tests(attribute).into_iter().enumerate() {
                let test =
                    Condition::Value { column: field.clone(), test }.through(&attribute.route);
                found.push((1 + rank, count(&path, first, Some(test))));
            }
        }
        found
    }

    /// The tests of one column that are worth counting rows by.
    fn tests(&self, attribute: &Attribute) -> Vec<Check> {
        let values = self.values(attribute);
        let has_blanks = (0..values.rows()).any(|row| values.is_blank(row));
        let mut tests = Vec::from_iter(has_blanks.then_some(Check::Missing));
        match values {
            Values::Categories(categories) => {
                let counted = categories.names.iter().zip(categories.counts());
                let commonest = counted.sorted_by_key(|&(_, rows)| Reverse(rows)).take(MOST_VALUES);
                tests.extend(commonest.map(|(name, _)| Check::OneOf(vec![name.clone()])));
            }
            _ if !attribute.codes.is_empty() => {
                tests.extend(attribute.codes.iter().take(MOST_VALUES).map(|&it| Check::Equals(it)));
            }
            Values::Numbers(numbers) | Values::Dates(numbers) => {
                let filled = spread(numbers).copied().filter(|number| !number.is_nan());
                let sorted = filled.sorted_by(f64::total_cmp).collect_vec();
                // Any round number near a quartile will do: the cut is chosen again if it is used.
                let at = |twentieths: usize| sorted.get(sorted.len() * twentieths / 20).copied();
                for middle in [10, 15, 5] {
                    let ends = at(middle - 1).zip(at(middle + 1)).filter(|(low, high)| low < high);
                    let cut = ends.map(|(low, high)| readable_cut(values, low, high));
                    tests.extend(
                        cut.into_iter().flat_map(|cut| [Check::Above(cut), Check::AtMost(cut)]),
                    );
                }
            }
        }
        tests
    }
}

/// The number of rows at step `counted` of a path from which the rest of it leads to a row that meets
/// the `condition`.
fn count(path: &[Related], counted: usize, condition: Option<Condition>) -> Measure {
    let mut last = path[path.len() - 1].clone();
    last.conditions.extend(condition);
    let before = path[counted..path.len() - 1].iter().rev();
    let related = before.fold(last, |inner, hop| hop.clone().and(Condition::Has(inner)));
    Measure { hops: path[..counted].to_vec(), leaf: Leaf::Count(related) }
}
