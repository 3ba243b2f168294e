//! What the learner returns.

use std::fmt;

use inducta_base::Bits;
use inducta_table::Condition;

/// One ordered rule list, or several that vote.
///
/// A committee predicts by averaging the `probabilities` of the outcome that fires in each list,
/// and taking the largest; the lowest class wins a tie.
#[derive(Clone, Debug, PartialEq)]
pub struct Theory {
    /// The lists: at least one.
    pub lists: Vec<RuleList>,
    /// The invented predicates, each a conjunction that several rules share.
    pub invented: Vec<Vec<Condition>>,
    /// The description length of the labels; for a committee, the mean over its lists.
    pub bits: Bits,
    /// The same with no rules, with only the first of each list, with the first two, and so on.
    pub bits_by_rule: Vec<Bits>,
    /// Why there are no rules, when there are none.
    pub why_empty: Option<WhyEmpty>,
}

/// Rules in order: the first that holds decides.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleList {
    /// The rules.
    pub rules: Vec<Rule>,
    /// What is predicted when no rule holds.
    pub default: Outcome,
}

/// A conjunction, and what it predicts.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Conditions that must all hold.
    pub conditions: Vec<Condition>,
    /// Indices into [`Theory::invented`] that must hold too.
    pub invented: Vec<usize>,
    /// The prediction.
    pub outcome: Outcome,
}

/// A prediction, with its evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The most probable class.
    pub class: u32,
    /// For each class, the weight of the training rows that this outcome decides.
    pub counts: Vec<f64>,
    /// The counts, smoothed and scaled to add up to 1.
    pub probabilities: Vec<f64>,
}

/// Why a theory has no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyEmpty {
    /// Fewer than two classes have rows of any weight.
    OneClass,
    /// No column has two different values.
    NothingToTest,
    /// A size limit is zero.
    NoRoom,
    /// The search was stopped before it had a rule.
    Stopped,
    /// The rules found cost more bits than they save.
    NoBetterThanChance,
    /// No rule mends enough errors to pay for itself.
    MajorityWins,
}

impl fmt::Display for WhyEmpty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OneClass => "there is only one class to predict",
            Self::NothingToTest => "no column tells any row from another",
            Self::NoRoom => "the size limits leave no room for a rule",
            Self::Stopped => "the search was stopped before it found a rule",
            Self::NoBetterThanChance => {
                "the best rules fit no better than they would by chance: the columns say too \
                 little about the class, or the rows are too few to show it"
            }
            Self::MajorityWins => {
                "no rule beats predicting the commonest class by enough to be trusted; if the \
                 rarer classes matter more, balance the class weights"
            }
        })
    }
}

impl Theory {
    /// The number of rules, leaving out each list's default.
    pub fn rules(&self) -> usize {
        self.lists.iter().map(|list| list.rules.len()).sum()
    }

    /// The number of tests and calls in rules and definitions. An interval counts as two, and a
    /// set as its members.
    pub fn conditions(&self) -> usize {
        let rules = self.lists.iter().flat_map(|list| &list.rules);
        let in_rules: usize = rules.map(|rule| size(&rule.conditions) + rule.invented.len()).sum();
        in_rules + self.invented.iter().map(|body| size(body)).sum::<usize>()
    }
}

fn size(conditions: &[Condition]) -> usize {
    conditions.iter().map(|condition| condition.test.size()).sum()
}
