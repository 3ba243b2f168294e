//! A forest of randomised trees, whose votes label imagined rows.

use inducta_base::Rng;
use inducta_base::bits::{Word, vectorised};
use rand::RngExt;

use crate::knob;
use crate::menu::Menu;
use crate::sample::{Sample, WORD, members};

/// Some rows of one word.
#[derive(Clone, Copy, Default)]
struct Part {
    rows: Word,
    word: u32,
    class: u32,
    weight: f32,
}

/// A sample, and the rows of it that pass each lane.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub sample: &'a Sample,
    pub lane_rows: &'a [Word],
}

impl Side<'_> {
    fn lane(&self, lane: usize) -> &[Word] {
        let words = self.sample.words();
        &self.lane_rows[lane * words..][..words]
    }

    fn parts(&self) -> Vec<Part> {
        let sample = self.sample;
        let part = |word| Part {
            rows: sample.all[word],
            word: word as u32,
            class: sample.class_of_word(word) as u32,
            weight: sample.ticks[word] as f32 * sample.tick,
        };
        (0..sample.words()).map(part).collect()
    }

    fn split(&self, mut parts: Vec<Part>, lane: usize) -> (Vec<Part>, Vec<Part>) {
        let lane = self.lane(lane);
        let mut passing = vec![Part::default(); parts.len()];
        let (mut passed, mut failed) = (0, 0);
        for index in 0..parts.len() {
            let part = parts[index];
            let rows = part.rows & lane[part.word as usize];
            passing[passed] = Part { rows, ..part };
            parts[failed] = Part { rows: part.rows ^ rows, ..part };
            passed += usize::from(rows != 0);
            failed += usize::from(rows != part.rows);
        }
        passing.truncate(passed);
        parts.truncate(failed);
        (passing, parts)
    }
}

/// For each slot of `asked`, the forest's probability of each class.
pub fn votes(menu: &Menu, taught: Side, asked: Side, rng: &mut Rng) -> Vec<f32> {
    let classes = taught.sample.classes.len();
    let mut votes = vec![0.0; asked.sample.slots.len() * classes];
    let trees = knob!("TREES", 48.0) as usize;
    let mut order: Vec<usize> = (0..menu.features.len()).collect();
    for _ in 0..trees {
        let mut root = taught.parts();
        if knob!("BAG", 0.0) > 0.0 {
            for part in &mut root {
                part.rows &= rng.random::<u64>() as Word | rng.random::<u64>() as Word;
            }
            root.retain(|part| part.rows != 0);
        }
        let mut nodes = vec![(root, asked.parts())];
        while let Some((known, unknown)) = nodes.pop() {
            if unknown.is_empty() || known.is_empty() {
                continue;
            }
            if let Some(lane) = best_split(menu, taught, &known, &mut order, rng) {
                let (known, unknown) = (taught.split(known, lane), asked.split(unknown, lane));
                nodes.extend([(known.0, unknown.0), (known.1, unknown.1)]);
                continue;
            }
            let weigh = |parts: &[Part]| {
                parts.iter().map(|it| it.rows.count_ones() as f32 * it.weight).sum::<f32>()
            };
            let total = weigh(&known) * trees as f32;
            for class in known.chunk_by(|a, b| a.class == b.class) {
                let share = weigh(class) / total;
                for part in &unknown {
                    for bit in members(part.rows) {
                        votes[(part.word as usize * WORD + bit) * classes
                            + class[0].class as usize] += share;
                    }
                }
            }
        }
    }
    votes
}

fn best_split(
    menu: &Menu,
    taught: Side,
    parts: &[Part],
    order: &mut [usize],
    rng: &mut Rng,
) -> Option<usize> {
    if parts[0].class == parts[parts.len() - 1].class {
        return None;
    }
    let tries = ((order.len() as f32).sqrt() * knob!("MTRY", 1.5)).ceil() as usize;
    vectorised(
        #[inline(always)]
        || {
            if parts.iter().map(|part| part.rows.count_ones()).sum::<u32>()
                < knob!("MINSPLIT", 2.0) as u32
            {
                return None;
            }
            let (mut best, mut found) = ((0.0, None), 0);
            for index in 0..order.len() {
                order.swap(index, rng.random_range(index..order.len()));
                let lanes = menu.features[order[index]].lanes.clone();
                let mut splits = false;
                for _ in 0..lanes.len().min(knob!("LANES", 2.0) as usize) {
                    let lane = rng.random_range(lanes.clone());
                    if let Some(purity) = purity(parts, taught.lane(lane)) {
                        splits = true;
                        if purity > best.0 {
                            best = (purity, Some(lane));
                        }
                    }
                }
                found += usize::from(splits);
                if found == tries {
                    break;
                }
            }
            best.1
        },
    )
}

/// Gini's measure of how pure the two sides of `lane` are, unless one side is empty.
#[inline(always)]
fn purity(parts: &[Part], lane: &[Word]) -> Option<f32> {
    let (mut squares, mut totals, mut class) = ([0.0; 2], [0.0; 2], [0.0_f32; 2]);
    for (index, part) in parts.iter().enumerate() {
        let passing = part.rows & lane[part.word as usize];
        class[0] += passing.count_ones() as f32 * part.weight;
        class[1] += (part.rows ^ passing).count_ones() as f32 * part.weight;
        if parts.get(index + 1).is_none_or(|next| next.class != part.class) {
            for side in 0..2 {
                squares[side] += class[side] * class[side];
                totals[side] += class[side];
            }
            class = [0.0; 2];
        }
    }
    (totals[0] > 0.0 && totals[1] > 0.0).then(|| squares[0] / totals[0] + squares[1] / totals[1])
}
