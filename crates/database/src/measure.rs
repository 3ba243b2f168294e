//! Measures: a value for each target row, such that every test of it is a [`Condition`].
//!
//! A row has an order with an amount above `t` exactly when the highest amount of its orders is above
//! `t`. So one column stands for the condition at every threshold, and for its negation, and the rule
//! learner chooses among them with all the rows. The same goes for "at least `n` such rows".

use inducta_table::{BLANK, Categories, Kind, Test, Values};
use itertools::Itertools;

use crate::{Check, Condition, Database, Field, Related, Type};

/// A number, date or category for each row of the target table.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// The way to the rows that are measured, and what each row on it must meet.
    pub(crate) hops: Vec<Related>,
    pub(crate) leaf: Leaf,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leaf {
    /// The value itself. Every hop leads to one row at most, and asks nothing of it.
    Value(Field),
    Highest(Field),
    Lowest(Field),
    /// The most such rows that any has.
    Count(Related),
}

impl Measure {
    /// How many conditions one threshold on it counts as.
    pub fn size(&self) -> usize {
        self.conditions(&Test::Above(0.0)).iter().map(Condition::size).sum()
    }

    /// The links and tests in one threshold on it, look-ups included.
    pub fn parts(&self) -> usize {
        let mut parts = 0;
        self.conditions(&Test::Above(0.0))[0].walk("", &mut |_, _| parts += 1);
        parts
    }

    /// Whether it is a value of the row itself, or of a row that it looks up.
    pub fn is_value(&self) -> bool {
        matches!(self.leaf, Leaf::Value(_))
    }

    /// The conditions that together hold just where `test` holds on the measure.
    pub fn conditions(&self, test: &Test) -> Vec<Condition> {
        let value = |field: &Field, test| {
            Condition::Value { column: field.clone(), test }.through(&self.hops)
        };
        let above = |limit: f64| match &self.leaf {
            Leaf::Value(field) | Leaf::Highest(field) => value(field, Check::Above(limit)),
            Leaf::Lowest(field) => value(field, Check::AtMost(limit)).negated(),
            Leaf::Count(related) => {
                let at_least = (limit.floor() as u32).saturating_add(1);
                Condition::Has(Related { at_least, ..related.clone() }).through(&self.hops)
            }
        };
        match (&self.leaf, test) {
            // A row that is not there has no value either.
            (Leaf::Value(field), Test::Missing) if !self.hops.is_empty() => {
                vec![value(field, Check::Present).negated()]
            }
            (Leaf::Value(field), test) => vec![value(field, test.clone().into())],
            (_, &Test::Above(limit)) => vec![above(limit)],
            (_, &Test::AtMost(limit)) => vec![above(limit).negated()],
            (_, &Test::Between { above: low, at_most }) => {
                vec![above(low), above(at_most).negated()]
            }
            _ => unreachable!("a count or an extreme is ordered, and never blank"),
        }
    }

    /// The measures that give a condition back, each with one of its counts or thresholds left open,
    /// and its count with each of its tests left out.
    pub fn around(condition: &Condition) -> Vec<Self> {
        let mut found = Vec::new();
        if let Some(related) = condition.related() {
            open(related, &[], &mut found);
            let fewer = related
                .conditions
                .iter()
                .cloned()
                .combinations(related.conditions.len().saturating_sub(1));
            let fewer =
                fewer.map(|conditions| Related { conditions, ..Related::any(&related.via) });
            found
                .extend(fewer.map(|related| Self { hops: Vec::new(), leaf: Leaf::Count(related) }));
        }
        found
    }

    /// Its value for each row of `table`.
    pub fn values(&self, database: &Database, table: &str) -> Values {
        let tables =
            [table].into_iter().chain(self.hops.iter().map(|hop| &*hop.via.table)).collect_vec();
        let last = tables[self.hops.len()];
        let outwards = |inner: Vec<f64>| {
            self.hops.iter().zip(&tables).rev().fold(inner, |values, (hop, from)| {
                database.crossing(from, &hop.via).highest(
                    &values,
                    &database.meeting(hop).0,
                    hop.at_least,
                )
            })
        };
        match &self.leaf {
            Leaf::Count(related) => {
                let counts =
                    database.crossing(last, &related.via).count(&database.meeting(related).0);
                let most = outwards(counts.into_iter().map(f64::from).collect());
                Values::Numbers(most.into_iter().map(|count| count.max(0.0)).collect())
            }
            Leaf::Value(field) => match database.table(last).values(field) {
                own if self.hops.is_empty() => own.clone(),
                Values::Categories(Categories { codes, names }) => {
                    let number = |&code: &u32| if code == BLANK { f64::NAN } else { code.into() };
                    let code = |number: f64| if number < 0.0 { BLANK } else { number as u32 };
                    let codes = outwards(codes.iter().map(number).collect()).into_iter().map(code);
                    Values::Categories(Categories { codes: codes.collect(), names: names.clone() })
                }
                Values::Numbers(values) | Values::Dates(values) => {
                    let blank = |value: f64| if value.is_finite() { value } else { f64::NAN };
                    ordered(field, outwards(values.clone()).into_iter().map(blank).collect())
                }
            },
            Leaf::Highest(field) | Leaf::Lowest(field) => {
                let sign = if matches!(self.leaf, Leaf::Highest(_)) { 1.0 } else { -1.0 };
                let signed = numbers(database.table(last).values(field)).iter().map(|it| sign * it);
                let signed = signed.collect_vec();
                // Rows with no value at all come just below every value.
                let least = signed.iter().copied().fold(f64::MAX, f64::min);
                let step = if field.kind == Type::Date { 86_400.0 } else { 1.0 };
                let floor = (least - step).min(least.next_down()).max(f64::MIN);
                ordered(
                    field,
                    outwards(signed).into_iter().map(|it| sign * it.max(floor) + 0.0).collect(),
                )
            }
        }
    }
}

/// The values of an ordered column; none of any other.
pub(crate) fn numbers(values: &Values) -> &[f64] {
    match values {
        Values::Numbers(values) | Values::Dates(values) => values,
        Values::Categories(_) => &[],
    }
}

fn ordered(field: &Field, values: Vec<f64>) -> Values {
    Kind::from(field.kind).holding(values)
}

fn open(related: &Related, hops: &[Related], found: &mut Vec<Measure>) {
    if !related.via.single || hops.is_empty() && related.conditions.len() != 1 {
        let leaf = Leaf::Count(Related { at_least: 1, ..related.clone() });
        found.push(Measure { hops: hops.to_vec(), leaf });
    }
    for (place, condition) in related.conditions.iter().enumerate() {
        let mut others = related.clone();
        others.conditions.remove(place);
        let hops = [hops, &[others]].concat();
        match condition {
            Condition::Value { column, test: Check::Above(_) } => {
                found.push(Measure { hops, leaf: Leaf::Highest(column.clone()) });
            }
            Condition::Value { column, test: Check::AtMost(_) } => {
                found.push(Measure { hops, leaf: Leaf::Lowest(column.clone()) });
            }
            Condition::Has(inner) => open(inner, &hops, found),
            _ => {}
        }
    }
}
