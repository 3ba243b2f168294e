//! A hypothesis, compiled once for all its examples and all the engines.
//!
//! Each body literal becomes a *goal*: a flat relation over numbered slots. A predicate made of
//! ground facts is a relation already, and may be read in any order. Any other literal is a *call*:
//! its relation maps the variables that left-to-right resolution would have bound to the answers
//! that Prolog then gives. An engine may reorder goals as it likes, so long as it makes each call
//! with exactly those inputs. That is why cuts, negation and arithmetic mean the same in all five.
//!
//! Goals are added and taken off one at a time, because generalising a clause changes which
//! variables are inputs.

use std::sync::OnceLock;

use inducta_base::position_or_push;
use inducta_prolog::{Functor, Ground, Term, Terms};
use smallvec::SmallVec;

use crate::catalogue::{Catalogue, Place, RowSource, Shape};
use crate::clause::{Clause, Literal};
use crate::goal::{Access, Cell, Goal, Role, Slot, Step, blame_bit, unbound};
use crate::network::Graph;

/// What a plan needs to know about the place where its goals will be looked up.
pub trait Schema {
    /// Whether each example brings all its own facts, and there are no rules.
    const CLOSED: bool;

    /// The number of the relation that holds this predicate, if it is nothing but ground facts.
    fn relation(&mut self, predicate: Functor) -> Option<u32>;
}

/// A compiled clause.
pub struct Plan {
    /// The head, with slots for variables.
    pub head: Literal,
    pub goals: Vec<Goal>,
    /// Made on first use: many plans are never solved as a network.
    graph: OnceLock<Graph>,
    pub roles: Vec<Role>,
    /// What the slots hold before the head is matched.
    pub initial: Vec<Ground>,
    /// How many goals cut the clause, which only the Prolog machine can run.
    pub cuts: usize,
    /// The slot of each variable that the head or a goal has met.
    slots: Vec<Option<Slot>>,
    /// Whether each variable matters outside a single place. The others get no slot.
    shared: Vec<Sharing>,
    head_number: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    Absent,
    Once,
    WithinLiteral,
    AcrossLiterals,
}

fn sharing(clause: &Clause) -> Vec<Sharing> {
    let mut seen = vec![(usize::MAX, Sharing::Absent); clause.variable_count()];
    for (index, literal) in clause.literals().enumerate() {
        literal.variables().for_each(|variable| {
            let (first, sharing) = &mut seen[variable as usize];
            *first = index.min(*first);
            *sharing = match sharing {
                Sharing::Absent => Sharing::Once,
                _ if *first == index => Sharing::WithinLiteral,
                _ => Sharing::AcrossLiterals,
            };
        });
    }
    seen.into_iter().map(|(_, sharing)| sharing).collect()
}

/// What it takes to compile a literal.
pub struct Compiler<'c, S> {
    pub terms: &'c Terms,
    pub catalogue: &'c mut Catalogue,
    pub schema: &'c mut S,
}

impl<S: Schema> Compiler<'_, S> {
    /// The plan of a whole clause.
    pub fn compile(&mut self, clause: &Clause) -> Plan {
        let mut plan = self.start(clause);
        plan.goals.reserve(clause.body.len());
        clause.body.iter().for_each(|literal| self.push(&mut plan, literal));
        plan
    }

    /// The plan of a clause's head, to which some of its body may be added in order.
    pub fn start(&mut self, clause: &Clause) -> Plan {
        let shared = sharing(clause);
        let mut slots = vec![None; shared.len()];
        let mut roles = Vec::new();
        let head = clause.head.substitute(self.terms, |variable| {
            Term::Var(*slots[variable as usize].get_or_insert_with(|| {
                roles.push(Role::Head);
                roles.len() as Slot - 1
            }))
        });
        Plan {
            head_number: self.catalogue.head(&head),
            head,
            goals: Vec::new(),
            graph: OnceLock::new(),
            initial: vec![unbound(); roles.len()],
            roles,
            cuts: 0,
            slots,
            shared,
        }
    }

    /// Adds a goal for `literal`.
    pub fn push(&mut self, plan: &mut Plan, literal: &Literal) {
        let first_slot = plan.roles.len() as Slot;
        let flat = literal.args.iter().all(|arg| !matches!(arg, Term::Compound(..)));
        let (access, inputs, mut cells) = match self.schema.relation(literal.functor()) {
            Some(relation) if flat => {
                (Access::Facts(relation), SmallVec::new(), plan.fact_cells(literal))
            }
            _ => self.call(plan, literal),
        };
        if S::CLOSED {
            // An example looks up one key at a time, and a variable of the body selects most.
            cells.sort_by_key(|cell| !plan.is_free(cell.slot));
        }
        let step = Step::new(&cells, |slot| slot < first_slot || !plan.is_free(slot));
        let cuts = !S::CLOSED && literal.cuts(self.terms);
        let (blame, scope, nodes, demanded, shape) = Default::default();
        let mut goal = Goal {
            access,
            inputs,
            cells,
            step,
            blame,
            first_slot,
            cuts,
            scope,
            nodes,
            demanded,
            shape,
        };
        self.describe(plan, &mut goal);
        plan.cuts += usize::from(goal.cuts);
        plan.graph.take();
        plan.goals.push(goal);
    }

    fn call(
        &mut self,
        plan: &mut Plan,
        literal: &Literal,
    ) -> (Access, SmallVec<[Slot; 4]>, SmallVec<[Cell; 4]>) {
        let is_input = |variable: &u32| !S::CLOSED && plan.slots[*variable as usize].is_some();
        let is_shared = |variable: &u32| plan.shared[*variable as usize] == Sharing::AcrossLiterals;
        let mut order = SmallVec::<[u32; 4]>::new();
        literal
            .variables()
            .filter(is_input)
            .for_each(|input| _ = position_or_push(&mut order, input));
        let inputs = order.len();
        literal
            .variables()
            .filter(is_shared)
            .for_each(|output| _ = position_or_push(&mut order, output));
        let mut slots: SmallVec<_> = order.iter().map(|&variable| plan.slot(variable)).collect();
        let outputs = slots.drain(inputs..).zip(0..).map(|(slot, column)| Cell { column, slot });
        let cells: SmallVec<_> = outputs.collect();
        let renamed = literal.substitute(self.terms, |variable| {
            Term::Var(position_or_push(&mut order, variable) as u32)
        });
        (Access::Call(self.catalogue.call(self.terms, renamed, inputs, cells.len())), slots, cells)
    }

    /// Fills in what backjumping and the constraint network need to know.
    fn describe(&mut self, plan: &Plan, goal: &mut Goal) {
        let mut scope = SmallVec::<[Slot; 4]>::new();
        let mut places = SmallVec::<[_; 5]>::new();
        let inputs = goal.inputs.iter().map(|&slot| Cell { column: u32::MAX, slot });
        for Cell { column, slot } in inputs.chain(goal.cells.iter().copied()) {
            let place = match plan.roles[slot as usize] {
                Role::Constant => Place::Constant(plan.initial[slot as usize]),
                Role::Head => Place::Head(slot),
                Role::Free { .. } => Place::Scope(position_or_push(&mut scope, slot)),
            };
            places.push((column, place));
        }
        let anchored = S::CLOSED || places.iter().any(|place| matches!(place.1, Place::Head(_)));
        let (rows, demanded) = match &goal.access {
            Access::Call(call) => (
                RowSource::Call(call.id),
                goal.inputs.iter().filter(|&&slot| plan.is_free(slot)).count(),
            ),
            // With no head variable to narrow them, the facts are fetched by a bound variable.
            Access::Facts(relation) => {
                match scope.iter().position(|&slot| slot < goal.first_slot) {
                    Some(key) if !anchored => {
                        scope[..=key].rotate_right(1);
                        (RowSource::FactsBy(*relation, key), 1)
                    }
                    _ => (RowSource::Facts(*relation), 0),
                }
            }
        };
        for &slot in &scope {
            if let Role::Free { node, binder } = plan.roles[slot as usize] {
                goal.nodes.push(node);
                goal.blame |= if slot < goal.first_slot { blame_bit(binder as usize) } else { 0 };
            }
        }
        goal.shape = self.catalogue.shape(Shape { head: plan.head_number, rows, places });
        (goal.scope, goal.demanded) = (scope, demanded);
    }
}

impl Plan {
    /// Whether `slot` is a variable that the head does not bind.
    #[inline]
    pub fn is_free(&self, slot: Slot) -> bool {
        matches!(self.roles[slot as usize], Role::Free { .. })
    }

    /// The constraint graph of the goals.
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| {
            let mut graph = Graph::default();
            self.goals.iter().for_each(|goal| graph.push(&goal.nodes));
            graph
        })
    }

    /// What `bindings` give each variable that has a slot, by the variable's number.
    pub fn values(&self, bindings: &[Ground]) -> Vec<Option<Ground>> {
        self.slots.iter().map(|slot| slot.map(|slot| bindings[slot as usize])).collect()
    }

    /// Takes off the last goal, which was made for `literal`.
    pub fn pop(&mut self, literal: &Literal) {
        let Some(goal) = self.goals.pop() else { return };
        self.graph.take();
        self.cuts -= usize::from(goal.cuts);
        self.roles.truncate(goal.first_slot as usize);
        self.initial.truncate(goal.first_slot as usize);
        for variable in literal.variables() {
            self.slots[variable as usize].take_if(|slot| *slot >= goal.first_slot);
        }
    }

    fn fact_cells(&mut self, literal: &Literal) -> SmallVec<[Cell; 4]> {
        let cells = literal.args.iter().zip(0..).filter_map(|(arg, column)| {
            let slot = match *arg {
                Term::Var(variable) if self.shared[variable as usize] != Sharing::Once => {
                    self.slot(variable)
                }
                Term::Ground(constant) => self.add_slot(Role::Constant, constant),
                _ => return None,
            };
            Some(Cell { column, slot })
        });
        cells.collect()
    }

    fn slot(&mut self, variable: u32) -> Slot {
        self.slots[variable as usize].unwrap_or_else(|| {
            let last = self.roles.iter().rev().find_map(|role| match role {
                Role::Free { node, .. } => Some(node + 1),
                _ => None,
            });
            let role = Role::Free { node: last.unwrap_or(0), binder: self.goals.len() as u32 };
            let slot = self.add_slot(role, unbound());
            *self.slots[variable as usize].insert(slot)
        })
    }

    fn add_slot(&mut self, role: Role, initial: Ground) -> Slot {
        self.roles.push(role);
        self.initial.push(initial);
        self.roles.len() as Slot - 1
    }
}
