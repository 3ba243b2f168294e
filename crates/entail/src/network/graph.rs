//! Which variables each goal ties together. This depends on the hypothesis alone.

use smallvec::SmallVec;

use super::set::{Set, Wide};
use crate::goal::Node;

/// A goal over two variables, as one of them sees it.
#[derive(Clone, Copy)]
pub struct Arc {
    pub other: Node,
    pub goal: u32,
    /// The side of the goal's matrix on which this variable stands.
    pub side: bool,
}

/// The goals around one variable.
#[derive(Default)]
pub struct Links {
    pub arcs: Vec<Arc>,
    /// The goals over three variables or more.
    pub tuples: Vec<u32>,
    pub neighbours: Wide,
}

/// The constraint graph of a clause's first goals.
#[derive(Default)]
pub struct Graph {
    /// By node.
    pub links: Vec<Links>,
    /// By goal: its nodes, and how many nodes came before it.
    goals: Vec<(SmallVec<[Node; 4]>, usize)>,
}

impl Graph {
    /// The nodes of `goal`.
    #[inline(always)]
    pub fn scope(&self, goal: usize) -> &[Node] {
        &self.goals[goal].0
    }

    /// Adds a goal over `nodes`, of which the new ones follow on from the old.
    pub fn push(&mut self, nodes: &[Node]) {
        let goal = self.goals.len() as u32;
        self.goals.push((nodes.into(), self.links.len()));
        let count =
            nodes.iter().fold(self.links.len(), |count, &node| count.max(node as usize + 1));
        self.links.resize_with(count, Links::default);
        for (place, &node) in nodes.iter().enumerate() {
            let links = &mut self.links[node as usize];
            match nodes {
                [_] => {}
                [_, _] => links.arcs.push(Arc { other: nodes[1 - place], goal, side: place == 1 }),
                _ => links.tuples.push(goal),
            }
            nodes
                .iter()
                .for_each(|&other| links.neighbours.insert_if(other as usize, other != node));
        }
    }

    /// Takes off the last goal.
    pub fn pop(&mut self) {
        let Some((nodes, earlier)) = self.goals.pop() else { return };
        let goal = self.goals.len() as u32;
        for node in nodes {
            let Links { arcs, tuples, neighbours } = &mut self.links[node as usize];
            arcs.pop_if(|arc| arc.goal == goal);
            tuples.pop_if(|last| *last == goal);
            let in_tuples = tuples.iter().flat_map(|&goal| &self.goals[goal as usize].0).copied();
            let others = arcs.iter().map(|arc| arc.other).chain(in_tuples);
            *neighbours =
                Wide::of(others.filter(|&other| other != node).map(|other| other as usize));
        }
        self.links.truncate(earlier);
    }
}
