//! Accuracy against size: the default table learner, cross-validated at several levels of detail.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::pace::Pace;
use crate::text::columns;
use crate::{Data, Error, FoldFigures, Folds, Method, Options, Result};

/// What longer theories gain. Pick a point by learning with its [`Options::detail`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tradeoff {
    /// The points, from the least detail to the most.
    pub points: Vec<TradeoffPoint>,
    /// What the user should know of the learning.
    pub warnings: Vec<String>,
}

/// The means over the folds at one level of detail.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct TradeoffPoint {
    /// The level; the default is 1.
    pub detail: f64,
    /// The means.
    #[serde(flatten)]
    pub mean: FoldFigures,
}

impl Data {
    /// Cross-validates rules for a table at each of several levels of detail, on the same folds.
    pub fn tradeoff(&self, folds: &Folds, options: &Options) -> Result<Tradeoff> {
        if !matches!(options.method, Method::Auto | Method::Rules) || options.detail.is_some() {
            return Err(Error::usage("tradeoff runs --method rules, and chooses --detail itself"));
        }
        let details = inducta_rules::DETAILS;
        let (mut points, mut warnings) = (Vec::new(), Vec::new());
        let mut pace = Pace::new(options, details.len());
        for (done, detail) in details.into_iter().enumerate() {
            options.control.report("sizes", done, details.len());
            let Some(own) = pace.next() else {
                warnings.push(format!("stopped after {done} of {} sizes", details.len()));
                break;
            };
            let options = Options { detail: Some(detail), ..own };
            let validation = self.cross_validate(folds, &options)?;
            points.push(TradeoffPoint { detail, mean: validation.mean });
            warnings.extend(
                validation
                    .warnings
                    .into_iter()
                    .map(|warning| format!("at detail {detail}: {warning}")),
            );
        }
        options.control.report("sizes", details.len(), details.len());
        Ok(Tradeoff { points, warnings })
    }
}

impl fmt::Display for Tradeoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points.iter().map(|point| point.mean.cells(&point.detail.to_string()));
        let lines = [FoldFigures::headings("--detail")].into_iter().chain(points).collect_vec();
        writeln!(
            f,
            "{}\nGive `inducta learn` the --detail of the line that suits you; the default is 1.",
            columns("<>", &lines)
        )
    }
}
