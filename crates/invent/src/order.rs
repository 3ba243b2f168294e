//! The orders in which a clause's goals may run.
//!
//! A call stands for goals that run one after another, so goals must be brought together before they
//! are folded. Only settled goals of a free rule move. Any other is a wall that nothing crosses: it
//! is then called on just the same terms as before, and a guard still shields it. A goal also stays
//! after some goal that binds each of its inputs.

use inducta_prolog::Term;
use smallvec::SmallVec;

use crate::Rule;
use crate::theory::Theory;

/// A set of goals is a word, so a clause with more than this many is left as it is.
pub const MAX_GOALS: usize = 64;

/// The set of the goals at `places`.
pub fn set_of(places: &[u8]) -> u64 {
    places.iter().map(|place| 1 << place).sum()
}

/// What must have run before a goal.
struct Needs {
    all_of: u64,
    one_of_each: SmallVec<[u64; 2]>,
}

pub struct Order(Vec<Needs>);

impl Order {
    pub fn new(theory: &Theory, rule: &Rule) -> Self {
        let (head, body) = (&rule.clause.head, &rule.clause.body);
        let mut holders = vec![0_u64; rule.labels.len()];
        for (place, goal) in body.iter().enumerate() {
            goal.vars().for_each(|var| holders[var as usize] |= 1 << place);
        }
        theory.manner(head).inputs.vars(head).for_each(|var| holders[var as usize] = 0);
        let mut walls = 0;
        let needs = |(place, goal): (usize, &Term)| {
            let (manner, earlier) = (theory.manner(goal), (1_u64 << place) - 1);
            let moves = rule.free && manner.settled;
            walls |= u64::from(!moves) << place;
            let binders = manner.inputs.vars(goal).map(|var| holders[var as usize]);
            Needs {
                all_of: if moves { walls } else { earlier },
                one_of_each: binders.filter(|binders| binders & earlier != 0).collect(),
            }
        };
        Self(body.iter().enumerate().map(needs).collect())
    }

    /// Whether the goals of `block` may run in that order, after the first `position` of the others.
    pub fn allows(&self, block: &[u8], position: usize) -> bool {
        let inside = set_of(block);
        let others = || (0..self.0.len() as u8).filter(|place| inside >> place & 1 == 0);
        let order = others().take(position).chain(block.iter().copied());
        let mut done = 0;
        order.chain(others().skip(position)).all(|place| {
            let Needs { all_of, one_of_each } = &self.0[usize::from(place)];
            let ready = all_of & !done == 0 && one_of_each.iter().all(|set| set & done != 0);
            done |= 1 << place;
            ready
        })
    }

    /// The earliest position that [`Order::allows`], from where the block's first goal now is.
    pub fn gather(&self, block: &[u8]) -> Option<usize> {
        let first = block.iter().min().map_or(0, |&place| usize::from(place));
        (first..=self.0.len() - block.len()).find(|&position| self.allows(block, position))
    }
}
