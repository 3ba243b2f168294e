//! Learning one list: the whole theory, or one member of a committee.
//!
//! The first search works on coarse thresholds and leans a little towards the rarer classes, which
//! costs no accuracy to speak of, since it only settles near ties. Its list is then tuned and
//! confirmed on all the rows. If the table is large, or a rule was not confirmed, a second search
//! goes on from there: with the tuned thresholds, true weights and a sample rich in the errors.
//!
//! Members of a committee must err in different places for their vote to gain. So each misses some
//! of the rows, finds most columns dear, and is allowed more detail. A dear column is still used
//! where nothing else will do, which a hidden one could not be.

use std::time::Duration;

use inducta_base::{Control, Rng, bits};
use rand::RngExt;

use crate::data::Data;
use crate::draw::draw;
use crate::limits::Limits;
use crate::literal::Draft;
use crate::matrix::Matrix;
use crate::menu::Menu;
use crate::price::Exchange;
use crate::sample::{Row, Sample};
use crate::search::Search;
use crate::{FEWEST_ROWS_TO_TEST, code, finish, prune, tune};

/// From this many rows, the gaps between a menu's cuts hold enough of them to matter.
const LARGE: usize = 5000;

/// A class that is `r` times rarer than the commonest weighs `r` to this power more, up to double.
const TILT: f64 = 0.15;

/// A list with up to this many errors is tried again, with this many times the detail, for an exact
/// fit. The two are compared with their own bits at this weight.
const FEW_ERRORS: usize = 20;
const EXACT_DETAIL: f64 = 8.0;
const EXACT_THEORY_WEIGHT: f64 = 0.6;

/// In a committee of this size or more, a member misses this share of the rows, pays this many
/// times the price for this share of the columns, and gains this much detail. A smaller committee
/// could not outvote such members, so its members differ less.
const FULL_COMMITTEE: usize = 7;
const MISSED_ROWS: f64 = 0.25;
const MARKUP: f32 = 6.0;
const DEAR_COLUMNS: f64 = 0.6;
const EXTRA_DETAIL: f64 = 3.0;

/// One list's share of the work.
pub struct Member<'a> {
    pub data: &'a Data<'a>,
    pub menu: Menu,
    pub limits: Limits,
    pub detail: f64,
    /// The size of the committee.
    pub members: usize,
    pub rng: Rng,
    pub control: &'a Control,
    /// The time to keep back for each condition of the list.
    pub finishing: Duration,
}

impl Member<'_> {
    /// The list, learned first on `rows` of a table that has two classes or more.
    pub fn learn(mut self, rows: &[Row]) -> Draft {
        let (data, alone) = (self.data, self.members == 1);
        self.stand_apart();
        let mut classes: Vec<usize> = (0..data.classes).collect();
        classes.sort_by(|&a, &b| data.totals[b].total_cmp(&data.totals[a]));
        let empty = [classes[0], classes[1]].map(|default| Draft { rules: Vec::new(), default });

        let mut draft = self.search(tilted(data, rows), &empty, self.detail);
        let confirmed = finish::confirm(data, &mut draft);
        if (data.rows() >= LARGE || (alone && !confirmed)) && !self.control.should_stop() {
            self.menu.add_cuts(&draft);
            let rows = draw(data, &data.wrong(&draft), &mut self.rng);
            // With thresholds that are right, a fresh start may find a plainer form of the list.
            let starts: Vec<_> =
                [draft].into_iter().chain(empty.into_iter().filter(|_| alone)).collect();
            draft = self.search(rows, &starts, self.detail);
        }
        prune::prune(data, &self.menu, &mut draft, self.detail, self.control);
        finish::confirm(data, &mut draft);
        let exact = if alone && data.rows() < LARGE { self.exact(rows, &draft) } else { None };
        exact.unwrap_or(draft)
    }

    /// How far this member should differ from the others, from 0 to 1.
    fn variety(&self) -> f64 {
        (self.members.min(FULL_COMMITTEE) - 1) as f64 / (FULL_COMMITTEE - 1) as f64
    }

    fn stand_apart(&mut self) {
        let variety = self.variety();
        self.detail *= 1.0 + EXTRA_DETAIL * variety;
        for feature in &mut self.menu.features {
            if self.rng.random_bool(DEAR_COLUMNS * variety) {
                feature.price *= MARKUP;
            }
        }
    }

    /// A list with no errors, if `draft` has only a few and one can be had for little more. The
    /// last errors of a noiseless concept may each be too small to pay for a rule.
    fn exact(&mut self, rows: &[Row], draft: &Draft) -> Option<Draft> {
        let data = self.data;
        let errors = |draft: &Draft| bits::count(data.wrong(draft).as_slice());
        if !(1..=FEW_ERRORS).contains(&errors(draft)) {
            return None;
        }
        self.menu.add_cuts(draft);
        let mut exact =
            self.search(rows.to_vec(), std::slice::from_ref(draft), self.detail * EXACT_DETAIL);
        finish::confirm(data, &mut exact);
        let length = |draft: &Draft| {
            let bits = code::bits(data, &self.menu, draft);
            bits.theory * EXACT_THEORY_WEIGHT / self.detail + bits.errors
        };
        let is_better = data.rows() < FEWEST_ROWS_TO_TEST || length(&exact) < length(draft);
        (errors(&exact) == 0 && is_better).then_some(exact)
    }

    fn search(&mut self, mut rows: Vec<Row>, starts: &[Draft], detail: f64) -> Draft {
        let Self { data, limits, control, finishing, .. } = *self;
        let exchange = Exchange::new(data, &rows, detail);
        let missed = (MISSED_ROWS * self.variety() * rows.len() as f64) as usize;
        for _ in 0..missed {
            rows.swap_remove(self.rng.random_range(0..rows.len()));
        }
        let matrix = &Matrix::new(data.columns, &self.menu, Sample::new(rows, data.classes));
        let search = Search { matrix, exchange, limits, control, finishing };
        let mut draft = search.run(starts, &mut self.rng);
        tune::tune(data, &self.menu, &mut draft, control);
        finish::widest_first(data, &mut draft);
        draft
    }
}

/// `rows` with the same total weight, of which the rarer classes have a little more.
fn tilted(data: &Data, rows: &[Row]) -> Vec<Row> {
    let commonest = data.totals.iter().copied().fold(0.0, f64::max);
    let tilt = |total: &f64| libm::pow(commonest / total, TILT).min(2.0);
    let tilts: Vec<f64> = data.totals.iter().map(tilt).collect();
    let weight = |row: &Row| f64::from(row.weight) * tilts[row.class as usize];
    let scale = rows.iter().map(|row| f64::from(row.weight)).sum::<f64>()
        / rows.iter().map(weight).sum::<f64>();
    rows.iter().map(|row| Row { weight: (weight(row) * scale) as f32, ..*row }).collect()
}
