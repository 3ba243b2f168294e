//! Imagined rows.

use inducta_base::Rng;
use inducta_base::bits::Word;
use inducta_table::Column;
use rand::RngExt;

use crate::forest::{self, Side};
use crate::knob;
use crate::matrix::lane_rows;
use crate::menu::Menu;
use crate::sample::{Row, Sample, WORD, members};

/// Blends of the `real` rows, labelled by a forest and weighted by how sure it is.
pub fn imagine(
    columns: &[&Column],
    menu: &Menu,
    real: &[Row],
    classes: usize,
    rng: &mut Rng,
) -> Vec<Row> {
    let sample = Sample::new(real.to_vec(), classes);
    let taught = Side { sample: &sample, lane_rows: &lane_rows(columns, menu, &sample) };
    let width = menu.lanes.len().div_ceil(WORD);
    let mut profiles = vec![0 as Word; sample.slots.len() * width];
    for (lane, rows) in taught.lane_rows.chunks(sample.words()).enumerate() {
        for (word, &rows) in rows.iter().enumerate() {
            for bit in members(rows) {
                profiles[(word * WORD + bit) * width + lane / WORD] |= 1 << (lane % WORD);
            }
        }
    }
    let slots: Vec<usize> = sample
        .all
        .iter()
        .enumerate()
        .flat_map(|(word, &rows)| members(rows).map(move |bit| word * WORD + bit))
        .collect();
    let distance = |a: usize, b: usize| -> u32 {
        profiles[a * width..][..width]
            .iter()
            .zip(&profiles[b * width..][..width])
            .map(|(a, b)| (a ^ b).count_ones())
            .sum()
    };
    let copies = (knob!("IMAG", 6000.0) as usize).div_ceil(real.len());
    let mut blends = Vec::new();
    for &slot in slots.iter().cycle().take(copies * slots.len()) {
        let rivals =
            (0..knob!("NEAR", 4.0) as usize).map(|_| slots[rng.random_range(0..slots.len())]);
        let donor = rivals.min_by_key(|&other| distance(slot, other)).unwrap();
        let mut donated: u64 = rng.random();
        match knob!("MIX", 2.0) as u32 {
            1 => donated &= rng.random::<u64>(),
            3 => donated &= rng.random::<u64>() | rng.random::<u64>(),
            0 => donated &= rng.random::<u64>() & rng.random::<u64>(),
            _ => {}
        }
        let row = sample.slots[slot];
        blends.push(Row { donor: sample.slots[donor].base, donated, class: 0, ..row });
    }
    let blends = Sample::new(blends, 1);
    let asked = Side { sample: &blends, lane_rows: &lane_rows(columns, menu, &blends) };
    let votes = forest::votes(menu, taught, asked, rng);
    let share = knob!("ALPHA", 2.0) / copies as f32;
    let mut rows = Vec::new();
    for (slot, votes) in votes.chunks(classes).enumerate() {
        if blends.all[slot / WORD] >> (slot % WORD) & 1 == 0 {
            continue;
        }
        let class = crate::first_largest(votes.iter().copied());
        let others = votes.iter().enumerate().filter(|it| it.0 != class);
        let margin = votes[class] - others.map(|it| *it.1).fold(0.0, f32::max);
        if margin > knob!("MINM", 0.05) {
            let row = blends.slots[slot];
            rows.push(Row {
                class: class as u32,
                weight: row.weight * share * margin.powf(knob!("MPOW", 1.0)),
                ..row
            });
        }
    }
    rows
}
