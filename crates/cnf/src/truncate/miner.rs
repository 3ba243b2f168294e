//! Mining the itemset to which truncation should cut a group of clauses.
//!
//! The paper lists every closed itemset above a support threshold, and tries the largest first. Here a
//! beam walks down the lattice of closed itemsets, so the work is bounded and there is no threshold to
//! tune. A closed itemset is known by its rows, and is held as the few literals that led to it: that is
//! the cheapest clause with those rows.
//!
//! The winner saves the most bits for each bit that it spends, on its clause and on new errors. The
//! largest saving would be the wrong choice: a broad clause with many errors saves most at first, but the
//! same rows can often be had later with none.

use crate::length::Code;
use crate::matrix::{Matrix, Part, size};

/// Closed itemsets kept at each depth, at most.
const WIDEST_BEAM: u64 = 24;

/// Words counted before the beam starts to narrow. The first clauses, which matter most, get the widest.
const FULL_WIDTH_WORK: u64 = 100_000_000;

/// Words counted before the miner asks not to be used for afterthoughts.
const AMPLE_WORK: u64 = 30 * FULL_WIDTH_WORK;

/// From then on, an itemset needs one in this many of all the rows. Noise offers ever more small groups as
/// the rows grow, and each costs a pass over all of them.
const SMALLEST_SHARE: usize = 2000;

/// A closed itemset, with the rows that it would newly reject.
struct Node {
    columns: Vec<usize>,
    /// Rows that should be rejected.
    right: Vec<Part>,
    /// Rows that should not.
    wrong: Vec<Part>,
}

/// A node's itemset with one more literal.
#[derive(Clone, Copy)]
struct Child {
    promise: f32,
    parent: usize,
    column: usize,
    right: u64,
    wrong: u64,
}

/// The best itemset so far.
struct Best {
    columns: Option<Vec<usize>>,
    /// Bits saved for each bit spent.
    ratio: f64,
}

/// A search over the rows of both classes. The first class is the one to reject.
pub(super) struct Miner<'a> {
    classes: [&'a Matrix; 2],
    code: &'a Code,
    /// What a bit of theory costs, in bits of errors.
    weight: f64,
    min_support: u64,
    /// The mean price of a row of each class.
    row_bits: [f64; 2],
    /// The columns, those most typical of the first class first, which is how ties are broken.
    order: Vec<usize>,
    logarithms: Vec<f32>,
    counts: [Vec<u64>; 2],
    children: Vec<Child>,
    beam: usize,
    /// Words counted so far.
    work: u64,
}

impl<'a> Miner<'a> {
    pub fn new(classes: [&'a Matrix; 2], code: &'a Code, weight: f64, min_support: usize) -> Self {
        let rows = classes.map(|matrix| matrix.lengths.len());
        let row_bits = classes.map(|matrix| {
            let bits: f64 = matrix.lengths.iter().map(|&length| code.clause(length)).sum();
            bits / matrix.lengths.len() as f64
        });
        let mut counts = [Vec::new(), Vec::new()];
        for (matrix, counts) in classes.iter().zip(&mut counts) {
            matrix.count(&matrix.all().collect::<Vec<_>>(), counts);
        }
        let mut order: Vec<usize> = (0..classes[0].columns.literals.len()).collect();
        order.sort_by_key(|&column| {
            (counts[1][column] * rows[0] as u64) as i64
                - (counts[0][column] * rows[1] as u64) as i64
        });
        let logarithms = (0..=rows[0] + rows[1]).map(|count| (count as f32).ln()).collect();
        let min_support = min_support.max(1) as u64;
        Self {
            classes,
            code,
            weight,
            min_support,
            row_bits,
            order,
            logarithms,
            counts,
            children: Vec::new(),
            beam: 0,
            work: 0,
        }
    }

    /// The columns of the best itemset for rejecting `right` and sparing `wrong`, if any pays.
    pub fn mine(&mut self, right: Vec<Part>, wrong: Vec<Part>) -> Option<Vec<usize>> {
        self.beam =
            (WIDEST_BEAM * FULL_WIDTH_WORK / self.work.max(1)).clamp(1, WIDEST_BEAM) as usize;
        if self.is_spent() {
            let rows = self.classes[0].lengths.len() + self.classes[1].lengths.len();
            self.min_support = self.min_support.max((rows / SMALLEST_SHARE) as u64);
        }
        let mut best = Best { columns: None, ratio: 1.0 };
        let mut beam = vec![Node { columns: Vec::new(), right, wrong }];
        while !beam.is_empty() {
            self.children.clear();
            for (at, node) in beam.iter().enumerate() {
                self.expand(at, node, &mut best);
            }
            beam = self.next_beam(&beam, &best);
        }
        best.columns
    }

    /// Whether so much has been mined that only searches for large groups of rows should go on.
    pub fn is_spent(&self) -> bool {
        self.work > AMPLE_WORK
    }

    fn clause_bits(&self, length: usize) -> f64 {
        self.weight * self.code.clause(length)
    }

    /// The fewest rows with which an itemset of this `length` could beat `best`.
    fn support_needed(&self, length: usize, best: &Best) -> u64 {
        ((best.ratio * self.clause_bits(length) / self.row_bits[0]) as u64 + 1)
            .max(self.min_support)
    }

    /// Scores every child of `node`, and keeps those that are worth going on from.
    fn expand(&mut self, parent: usize, node: &Node, best: &mut Best) {
        self.classes[0].count(&node.right, &mut self.counts[0]);
        self.classes[1].count(&node.wrong, &mut self.counts[1]);
        self.work += ((node.right.len() + node.wrong.len()) * self.order.len()) as u64;
        let length = node.columns.len() + 1;
        let (clause_bits, errors) = (self.clause_bits(length), size(&node.wrong));
        let needed = self.support_needed(length, best);
        let mut bar = f32::NEG_INFINITY;
        for &column in &self.order {
            let (right, wrong) = (self.counts[0][column], self.counts[1][column]);
            if right < needed || wrong == errors && length > 1 {
                continue;
            }
            let saved = right as f64 * self.row_bits[0];
            let spent = clause_bits + wrong as f64 * self.row_bits[1];
            if saved > best.ratio * spent {
                *best = Best {
                    columns: Some([&node.columns[..], &[column]].concat()),
                    ratio: saved / spent,
                };
            }
            // Support times a power of precision. The power grows with depth, to close in on no errors.
            let support = self.logarithms[right as usize];
            let precision = support - self.logarithms[(right + wrong) as usize];
            let promise = support + (length + 1) as f32 * precision;
            if wrong > 0 && promise > bar {
                let place = self.children.partition_point(|child| child.promise >= promise);
                self.children.insert(place, Child { promise, parent, column, right, wrong });
                // Twice the beam leaves room for those that turn out to be the same closed itemset.
                self.children.truncate(2 * self.beam);
                bar = self.children.get(2 * self.beam - 1).map_or(bar, |last| last.promise);
            }
        }
    }

    fn next_beam(&self, beam: &[Node], best: &Best) -> Vec<Node> {
        let mut next: Vec<Node> = Vec::new();
        let mut sizes = Vec::new();
        for child in &self.children {
            let parent = &beam[child.parent];
            if next.len() == self.beam
                || child.right < self.support_needed(parent.columns.len() + 2, best)
            {
                continue;
            }
            let right = self.classes[0].narrow(parent.right.iter().copied(), &[child.column]);
            if next
                .iter()
                .zip(&sizes)
                .any(|(node, &wrong)| wrong <= child.wrong && node.right == right)
            {
                continue;
            }
            let wrong = self.classes[1].narrow(parent.wrong.iter().copied(), &[child.column]);
            next.push(Node {
                columns: [&parent.columns[..], &[child.column]].concat(),
                right,
                wrong,
            });
            sizes.push(child.wrong);
        }
        next
    }
}
