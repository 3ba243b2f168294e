//! Finding conjunctions over related rows with the relational learner, on a sample of target rows.
//!
//! The sample becomes a task. Each node of the atlas is a type and a relation from its parent's rows,
//! with its numbers as outputs, so that a threshold is one literal away. Each column of categories is a
//! relation to a constant. Every name is a number, so none of the user's text is ever parsed.
//!
//! What the clauses cover does not matter, only what they ask: each is cut into its conditions, which
//! the rule learner then weighs on all the rows.

use indexmap::IndexSet;
use inducta_base::{Control, bits};
use inducta_entail::Clause;
use inducta_ilp::{Learner, Options};
use inducta_prolog::{Term, Terms};
use inducta_table::{Categories, Values, readable_cut};
use inducta_task::{Constant, Given, Relation, Task};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::atlas::{Attribute, Node};
use crate::measure::numbers;
use crate::{Atlas, Check, Condition, Related, Type};

/// The most rows of one node in the task, and in the whole of it.
const MOST_ROWS: (usize, usize) = (60_000, 200_000);

/// The most ordered columns of one node that the search sees.
const MOST_NUMBERS: usize = 30;

const COMPARISONS: &str = "
    above(X, Y) :- number(X), number(Y), X > Y.
    at_most(X, Y) :- number(X), number(Y), X =< Y.
";

/// What a relation of the task stands for.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    /// From a row of the node's parent to one of its own, and that row's numbers.
    Step(usize),
    /// From a row to one of its numbers.
    Number(&'a Attribute),
    /// From a row to the code of one of its values.
    Is(&'a Attribute),
}

/// A task in the making.
struct Draft<'a> {
    atlas: &'a Atlas,
    given: Given,
    meanings: FxHashMap<String, Meaning<'a>>,
}

impl Atlas {
    /// Conditions on related rows that help to tell each of the `sought` classes from the others,
    /// among the target `rows`, whose classes are `labels`.
    pub fn mine(
        &self,
        rows: &[usize],
        labels: &[u32],
        sought: &[u32],
        seed: u64,
        control: &Control,
    ) -> Vec<Condition> {
        if self.nodes.len() == 1 || sought.len() < 2 || control.should_stop() {
            return Vec::new();
        }
        let mut draft =
            Draft { atlas: self, given: Given::default(), meanings: Default::default() };
        draft.add_nodes(rows);
        let cells = rows.iter().map(|&row| Constant::Int(row as i64)).collect();
        draft.given.examples = Relation { name: String::new(), arity: 1, cells };
        // The labels come with each search; these only say that there are both kinds.
        draft.given.labels = Some(labels.iter().map(|&label| label == labels[0]).collect());
        let task =
            Task::from_memory(&draft.given, &Default::default()).expect("the task is well made");
        let control = control.clone().silent();
        let learner =
            Learner::new(&task, Options { seed, control: control.clone(), ..Options::default() });
        let mut found = Vec::new();
        for &class in sought {
            for clause in
                learner.sketch(&bits::from_values(labels, |label| label == class), &control)
            {
                let new = draft.conditions(task.program.terms(), &clause).into_iter();
                found.extend(new.filter(|it| !found.contains(it)).collect_vec());
            }
        }
        found
    }

    /// The row that `route` looks up from a row of `table`.
    fn looker<'a>(
        &'a self,
        table: &str,
        route: &[Related],
    ) -> impl Fn(usize) -> Option<usize> + use<'a> {
        let tables = [table].into_iter().chain(route.iter().map(|hop| &*hop.via.table));
        let crossings = tables.zip(route).map(|(from, hop)| self.database.crossing(from, &hop.via));
        let crossings = crossings.collect_vec();
        move |row| crossings.iter().try_fold(row, |row, it| Some(*it.rows(row).first()? as usize))
    }
}

impl Node {
    fn ordered(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(|it| it.field.kind != Type::Category).take(MOST_NUMBERS)
    }
}

impl<'a> Draft<'a> {
    fn add_nodes(&mut self, targets: &[usize]) {
        let atlas = self.atlas;
        self.given.rules = COMPARISONS.into();
        self.given.modes = vec!["target(+row0)".into(), "set(i, 6)".into()];
        let mut members: Vec<IndexSet<usize, FxBuildHasher>> = Vec::new();
        let mut room = MOST_ROWS.1;
        for (number, node) in atlas.nodes.iter().enumerate() {
            let own = match node.parent {
                None => targets.iter().copied().collect(),
                Some(parent) => {
                    let pairs = self.pairs(node, &members[parent], room.min(MOST_ROWS.0));
                    room = room.saturating_sub(pairs.len());
                    self.add_step(number, parent, &pairs);
                    pairs.into_iter().map(|(_, row)| row).collect()
                }
            };
            self.add_attributes(number, &own);
            members.push(own);
        }
    }

    /// Each of the parent's `rows` with each row that it leads to, or with as many as there is room for.
    fn pairs(
        &self,
        node: &Node,
        rows: &IndexSet<usize, FxBuildHasher>,
        room: usize,
    ) -> Vec<(usize, usize)> {
        let (last, lookups) = node.route.split_last().expect("a route has a step");
        let start = &self.atlas.nodes[node.parent.expect("the node has a parent")].table;
        let look = self.atlas.looker(start, lookups);
        let from = lookups.last().map_or(start, |hop| &hop.via.table);
        let crossing = self.atlas.database.crossing(from, &last.via);
        let reached =
            rows.iter().filter_map(|&row| Some((row, crossing.rows(look(row)?)))).collect_vec();
        let total: usize = reached.iter().map(|(_, rows)| rows.len()).sum();
        let each = if total <= room { usize::MAX } else { room / reached.len() };
        let pairs = reached
            .iter()
            .flat_map(|&(row, far)| far.iter().take(each).map(move |&it| (row, it as usize)));
        pairs.collect()
    }

    /// The value of an ordered attribute for each row of its node.
    fn number_of(
        &self,
        node: &Node,
        attribute: &'a Attribute,
    ) -> impl Fn(usize) -> Constant + use<'a> {
        let look = self.atlas.looker(&node.table, &attribute.route);
        let values = numbers(self.atlas.values(attribute));
        move |row| match look(row).map(|row| values[row]).filter(|value| !value.is_nan()) {
            Some(value) => Constant::Float(value),
            None => Constant::Atom("blank".into()),
        }
    }

    fn add(&mut self, arguments: &str, meaning: Meaning<'a>, rows: Vec<Vec<Constant>>) {
        if !rows.is_empty() {
            let name = format!("r{}", self.meanings.len());
            self.given.modes.push(format!("{name}({arguments})"));
            self.meanings.insert(name.clone(), meaning);
            self.given.facts.push(Relation { name, arity: rows[0].len(), cells: rows.concat() });
        }
    }

    fn add_step(&mut self, number: usize, parent: usize, pairs: &[(usize, usize)]) {
        let node = &self.atlas.nodes[number];
        let values = node.ordered().map(|attribute| self.number_of(node, attribute)).collect_vec();
        let fact = |&(from, to): &(usize, usize)| {
            let rows = [from, to].map(|row| Constant::Int(row as i64));
            rows.into_iter().chain(values.iter().map(|value| value(to))).collect()
        };
        let outputs = (0..values.len()).map(|place| format!(", -number{number}_{place}")).join("");
        let arguments = format!("+row{parent}, -row{number}{outputs}");
        self.add(&arguments, Meaning::Step(number), pairs.iter().map(fact).collect());
    }

    fn add_attributes(&mut self, number: usize, rows: &IndexSet<usize, FxBuildHasher>) {
        let node = &self.atlas.nodes[number];
        let facts = |value: &dyn Fn(usize) -> Constant| {
            rows.iter().map(|&row| vec![Constant::Int(row as i64), value(row)]).collect_vec()
        };
        for (place, attribute) in node.ordered().enumerate().filter(|_| !rows.is_empty()) {
            let (kind, value) =
                (format!("number{number}_{place}"), self.number_of(node, attribute));
            for comparison in ["above", "at_most"] {
                self.given.modes.push(format!("modeb(1, {comparison}(+{kind}, #limit))"));
            }
            if number == 0 {
                self.add(&format!("+row0, -{kind}"), Meaning::Number(attribute), facts(&value));
            } else {
                let mut coded = facts(&value);
                coded.retain(|fact| {
                    !attribute.codes.is_empty() || matches!(fact[1], Constant::Atom(_))
                });
                self.add(&format!("+row{number}, #code"), Meaning::Is(attribute), coded);
            }
        }
        for attribute in &node.attributes {
            if let Values::Categories(Categories { codes, .. }) = self.atlas.values(attribute) {
                let look = self.atlas.looker(&node.table, &attribute.route);
                let code = |row| Constant::Int(look(row).map_or(-1, |row| codes[row].into()));
                self.add(&format!("+row{number}, #code"), Meaning::Is(attribute), facts(&code));
            }
        }
    }

    /// The conditions on related rows that a clause has. A variable that two literals bind belongs to
    /// the first, which makes the body a tree.
    fn conditions(&self, terms: &Terms, clause: &Clause) -> Vec<Condition> {
        // Each row that the clause speaks of: its parent here, its node, and the tests of its values.
        let mut rows: Vec<(usize, usize, Vec<Condition>)> = vec![(0, 0, Vec::new())];
        let mut bound: FxHashMap<&Term, (usize, Option<&Attribute>)> = FxHashMap::default();
        bound.insert(&clause.head.args[0], (0, None));
        for literal in &clause.body {
            let Some(&(row, number)) = bound.get(&literal.args[0]) else { continue };
            let (name, second) = (terms.text(literal.name).unwrap_or_default(), &literal.args[1]);
            let constant = second.ground().and_then(|constant| terms.number(constant));
            let (attribute, test) = match (self.meanings.get(name), number.zip(constant)) {
                (Some(&Meaning::Step(node)), _) => {
                    let numbers = self.atlas.nodes[node].ordered().map(Some);
                    for (variable, attribute) in
                        literal.args[1..].iter().zip([None].into_iter().chain(numbers))
                    {
                        bound.entry(variable).or_insert((rows.len(), attribute));
                    }
                    rows.push((row, node, Vec::new()));
                    continue;
                }
                (Some(&Meaning::Number(attribute)), _) => {
                    bound.entry(second).or_insert((row, Some(attribute)));
                    continue;
                }
                (Some(&Meaning::Is(attribute)), _) => {
                    (attribute, self.equality(attribute, constant))
                }
                (None, Some((attribute, limit))) => {
                    let limit = self.rounded(attribute, limit);
                    (
                        attribute,
                        if name == "above" { Check::Above(limit) } else { Check::AtMost(limit) },
                    )
                }
                (None, None) => continue,
            };
            rows[row].2.push(attribute.passes(test));
        }
        while let Some((parent, node, tests)) = rows.pop_if(|row| row.1 > 0) {
            let (last, lookups) =
                self.atlas.nodes[node].route.split_last().expect("a route has a step");
            let related = tests.into_iter().fold(last.clone(), Related::and);
            rows[parent].2.push(Condition::Has(related).through(lookups));
        }
        rows.into_iter().flat_map(|(_, _, conditions)| conditions).collect()
    }

    fn equality(&self, attribute: &Attribute, code: Option<f64>) -> Check {
        match (self.atlas.values(attribute), code) {
            (Values::Categories(Categories { names, .. }), Some(code)) if code >= 0.0 => {
                names.get(code as usize).map_or(Check::Missing, |it| Check::OneOf(vec![it.clone()]))
            }
            (Values::Numbers(_), Some(number)) => Check::Equals(number),
            _ => Check::Missing,
        }
    }

    /// The threshold with fewest digits that divides the column as `limit` does.
    fn rounded(&self, attribute: &Attribute, limit: f64) -> f64 {
        let values = self.atlas.values(attribute);
        let low = numbers(values).iter().copied().filter(|&it| it <= limit).reduce(f64::max);
        let high = numbers(values).iter().copied().filter(|&it| it > limit).reduce(f64::min);
        low.zip(high).map_or(limit, |(low, high)| readable_cut(values, low, high))
    }
}

impl Attribute {
    fn passes(&self, test: Check) -> Condition {
        let value =
            |test| Condition::Value { column: self.field.clone(), test }.through(&self.route);
        match test {
            Check::Missing if !self.route.is_empty() => value(Check::Present).negated(),
            test => value(test),
        }
    }
}
