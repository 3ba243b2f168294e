//! The steps of learning, in order.

use inducta_base::{Bits, Control, seeded};

use crate::data::Data;
use crate::list::List;
use crate::literal::Draft;
use crate::matrix::Matrix;
use crate::menu::Menu;
use crate::sample::{Row, Sample};
use crate::search::{Search, Terms};
use crate::theory::{Theory, WhyEmpty};
use crate::{Examples, Settings, code, finish, imagine, invent, knob, tune};

/// Learns a theory. If `control` stops it, the theory is the best found so far.
pub fn learn(examples: &Examples, settings: &Settings, control: &Control) -> Theory {
    let data = Data::new(examples);
    let counts = data.counts(&data.counted);
    let total: f64 = counts.iter().sum();
    let tilt = |class: u32| (total / counts[class as usize]).powf(knob!("TILT", 0.0).into());
    let norm = total
        / (0..counts.len())
            .filter(|&c| counts[c] > 0.0)
            .map(|c| counts[c] * tilt(c as u32))
            .sum::<f64>();
    let rows: Vec<Row> = data
        .counted
        .ones()
        .map(|row| {
            Row::real(
                row,
                data.labels[row],
                (data.weight(row) * tilt(data.labels[row]) * norm) as f32,
            )
        })
        .collect();
    let menu = Menu::new(data.columns, &rows);
    let empty = Draft { rules: Vec::new(), default: crate::first_largest(counts.iter()) };
    let mut why = WhyEmpty::MajorityWins;
    let mut drafts = Vec::new();
    if counts.iter().filter(|&&count| count > 0.0).count() < 2 {
        why = WhyEmpty::OneClass;
    } else if menu.lanes.is_empty() {
        why = WhyEmpty::NothingToTest;
    } else {
        let room = [settings.max_rules, settings.max_conditions].into_iter().flatten().min();
        let members = settings.committee.max(1).min(room.unwrap_or(usize::MAX));
        if members == 0 {
            why = WhyEmpty::NoRoom;
        }
        for member in 0..members {
            let mut rng = seeded(settings.seed, member as u64);
            let mut rows = rows.clone();
            let real = rows.len();
            let mut scale = 1.0;
            if real < knob!("SMALL", 10000.0) as usize && knob!("ALPHA", 2.0) > 0.0 {
                let imagined = imagine::imagine(data.columns, &menu, &rows, data.classes, &mut rng);
                rows.iter_mut().for_each(|row| row.weight *= knob!("REAL", 1.0));
                rows.extend(imagined);
                scale = rows.iter().map(|row| row.weight).sum::<f32>() / real as f32;
            }
            rows.iter_mut().for_each(|row| row.weight /= scale);
            let matrix = Matrix::new(data.columns, &menu, Sample::new(rows, data.classes));
            let detail =
                settings.detail as f32 * if members > 1 { knob!("CDETAIL", 3.0) } else { 1.0 };
            let terms = Terms {
                max_rules: settings.max_rules.map_or(usize::MAX, |most| most / members),
                max_conditions: settings.max_conditions.map_or(usize::MAX, |most| most / members),
                a: knob!("A", 0.12) / detail,
                b: knob!("B", 0.3) / detail,
                work: (knob!("WORK", 100.0) * 1e6) as u64,
                patience: knob!("PAT", 10.0) as usize,
            };
            let mut classes: Vec<usize> = (0..counts.len()).filter(|&c| counts[c] > 0.0).collect();
            classes.sort_by(|&a, &b| counts[b].total_cmp(&counts[a]));
            let starts = classes.iter().cycle().take(knob!("STARTS", 2.0) as usize);
            let starts = starts
                .map(|&default| List::from_draft(&matrix, &Draft { rules: Vec::new(), default }))
                .collect();
            let mut draft =
                Search::new(&matrix, terms, rng, control).race(starts).to_draft(&matrix);
            tune::tune(&data, &menu, &mut draft, knob!("BAR", 1.5).into());
            finish::confirm(&data, &mut draft);
            if draft.rules.is_empty() {
            } else if knob!("GATE", 1.0) == 0.0
                || code::compresses(&data, &menu, &draft, settings.detail)
            {
                drafts.push(draft);
            } else {
                why = WhyEmpty::NoBetterThanChance;
            }
        }
    }
    if drafts.is_empty() && control.should_stop() {
        why = WhyEmpty::Stopped;
    }
    let why_empty = drafts.is_empty().then_some(why);
    if drafts.is_empty() {
        drafts.push(empty);
    }
    let mut bits = Bits::default();
    for draft in &drafts {
        let own = code::bits(&data, &menu, draft);
        bits.data = own.data;
        bits.theory += own.theory / drafts.len() as f64;
        bits.errors += own.errors / drafts.len() as f64;
    }
    let mut lists: Vec<_> = drafts.iter().map(|draft| finish::rule_list(&data, draft)).collect();
    let invented = invent::invent(&mut lists);
    Theory { lists, invented, bits, why_empty }
}
