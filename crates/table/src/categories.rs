//! Which spellings are one category.

use std::cell::OnceCell;
use std::cmp::{Ordering, Reverse};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::{BLANK, LetterCase};

const TRUE_WORDS: [&str; 5] = ["true", "yes", "t", "y", "1"];
const FALSE_WORDS: [&str; 5] = ["false", "no", "f", "n", "0"];

/// The categories of a column, and the category of each of its spellings.
pub struct Grouping<'a> {
    pub names: Vec<String>,
    pub codes: Vec<u32>,
    /// Pairs of a name and another spelling that was taken for it.
    pub merged: Vec<(&'a str, &'a str)>,
}

/// What spellings of one category share. A spreadsheet turns 1 into 1.0, and people vary their spaces
/// and how an accent is stored. Those who vary letter case also end a word with a full stop.
pub fn key(text: &str, case: LetterCase) -> String {
    let whole = [".0", ".00", ",0"].iter().find_map(|zero| text.strip_suffix(zero));
    let whole = whole.filter(|whole| whole.parse::<i64>().is_ok());
    let spaced = whole.unwrap_or(text).split_whitespace().join(" ");
    if case == LetterCase::Match {
        return spaced.nfc().collect();
    }
    let word = spaced.strip_suffix('.').filter(|word| word.ends_with(char::is_alphabetic));
    word.unwrap_or(&spaced).nfkc().flat_map(char::to_lowercase).collect()
}

/// What `text` says, if it is one of the usual words for true or false.
pub fn truth_of(text: &str) -> Option<bool> {
    let word = key(text, LetterCase::Ignore);
    [(TRUE_WORDS, true), (FALSE_WORDS, false)]
        .into_iter()
        .find_map(|(words, truth)| words.contains(&&*word).then_some(truth))
}

/// The usual words for true, or for false, in lower case.
pub fn truth_words(truth: bool) -> [&'static str; 5] {
    if truth { TRUE_WORDS } else { FALSE_WORDS }
}

/// Numbers by value and before words, so that the order of the rows does not matter.
fn natural_order(a: &str, b: &str) -> Ordering {
    let value = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    let folded = |text| str::chars(text).flat_map(char::to_lowercase);
    value(a).total_cmp(&value(b)).then_with(|| folded(a).cmp(folded(b))).then_with(|| a.cmp(b))
}

/// Groups spellings, each with its number of rows; one with none is a blank. A category takes the
/// name of its commonest spelling.
pub fn group<'a>(spellings: &[(&'a str, usize)], case: LetterCase) -> Grouping<'a> {
    let used = spellings.iter().enumerate().filter(|(_, (_, rows))| *rows > 0);
    let mut groups: Vec<Vec<usize>> = used
        .map(|(index, (text, _))| (key(text, case), index))
        .into_group_map()
        .into_values()
        .collect();
    for group in &mut groups {
        group.sort_by_key(|&index| (Reverse(spellings[index].1), Reverse(spellings[index].0)));
    }
    groups.sort_by(|a, b| natural_order(spellings[a[0]].0, spellings[b[0]].0));
    let mut grouping =
        Grouping { names: vec![], codes: vec![BLANK; spellings.len()], merged: vec![] };
    for (code, group) in (0..).zip(groups) {
        let name = spellings[group[0]].0;
        grouping.names.push(name.into());
        for index in group {
            grouping.codes[index] = code;
            if spellings[index].0 != name {
                grouping.merged.push((name, spellings[index].0));
            }
        }
    }
    grouping
}

impl<'a> Grouping<'a> {
    /// Two merged spellings so short that their case may be their meaning, as with `Aa` and `AA`.
    pub fn doubtful_merge(&self) -> Option<(&'a str, &'a str)> {
        let is_code = |name: &str| name.chars().count() <= 2 && !name.eq_ignore_ascii_case("no");
        let boolean =
            self.names.len() == 2 && self.names.iter().all(|name| truth_of(name).is_some());
        let differ = |a, b| key(a, LetterCase::Match) != key(b, LetterCase::Match);
        self.merged
            .iter()
            .copied()
            .find(|&(name, other)| !boolean && is_code(name) && differ(name, other))
    }
}

/// Finds the category, among those that a model knows, that a spelling in a new file means.
pub struct Matcher<'a> {
    known: &'a [String],
    /// Made only when needed: it costs far more than deciding one row.
    keys: OnceCell<Keys>,
}

#[derive(Default)]
struct Keys {
    exact: FxHashMap<String, u32>,
    /// `None` where two known names differ only in case.
    folded: FxHashMap<String, Option<u32>>,
}

impl<'a> Matcher<'a> {
    pub fn new(known: &'a [String]) -> Self {
        Self { known, keys: OnceCell::new() }
    }

    fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| {
            let mut keys = Keys::default();
            for (code, name) in (0..).zip(self.known) {
                keys.exact.insert(key(name, LetterCase::Match), code);
                let folded = keys.folded.entry(key(name, LetterCase::Ignore));
                folded.and_modify(|shared| *shared = None).or_insert(Some(code));
            }
            keys
        })
    }

    /// The category with just this spelling.
    pub fn exactly(&self, text: &str) -> Option<u32> {
        const SCANNED: usize = 64;
        let same = (0..).zip(self.known).take(SCANNED).find(|(_, name)| *name == text);
        let alike = || self.keys().exact.get(&key(text, LetterCase::Match)).copied();
        same.map(|(code, _)| code).or_else(alike)
    }

    /// The category that differs only in case or, in a column of booleans, that says the same.
    pub fn loosely(&self, text: &str) -> Option<u32> {
        self.keys().folded.get(&key(text, LetterCase::Ignore)).copied().flatten().or_else(|| {
            let [first, second] = self.known else { return None };
            let (first, second, wanted) = (truth_of(first)?, truth_of(second)?, truth_of(text)?);
            (first != second).then_some(u32::from(second == wanted))
        })
    }
}
