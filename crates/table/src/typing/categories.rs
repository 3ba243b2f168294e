//! Reading a column as categories: its own, or those that a model knows.

use inducta_base::InputError;
use itertools::Itertools;

use super::{Typer, spread};
use crate::categories::{Matcher, group};
use crate::declared::Declared;
use crate::{BLANK, Categories, Kind, LetterCase, RawColumn};

impl Typer<'_> {
    /// The column as categories.
    pub fn categories(
        &self,
        column: &RawColumn,
        notes: &mut Vec<String>,
    ) -> Result<Categories, InputError> {
        let column = &*column.as_text();
        let spellings = self.spellings(column, Kind::Category);
        let as_spelled =
            matches!(column.declared, Declared::Categories).then_some(LetterCase::Match);
        let case = as_spelled.or(self.options.case);
        let mut grouping = group(&spellings, case.unwrap_or(LetterCase::Ignore));
        let doubt = grouping.doubtful_merge().filter(|_| case.is_none());
        self.refuse_na_among_codes(column, &grouping.names)?;
        if matches!(column.declared, Declared::Text) && doubt.is_some() {
            grouping = group(&spellings, LetterCase::Match);
        } else if let Some((name, other)) = doubt {
            let cause = format!(
                "may or may not be the same as `{name}`; say --case ignore or --case match"
            );
            return Err(self.error(column, other, &cause));
        }
        if !grouping.merged.is_empty() {
            let pairs = grouping
                .merged
                .iter()
                .unique()
                .map(|(name, other)| format!("`{other}` as `{name}`"));
            notes.push(format!("in `{}`, read {}", column.name, pairs.take(5).join(", ")));
        }
        Ok(Categories { codes: spread(column, &grouping.codes), names: grouping.names })
    }

    /// The column as categories whose first names are the `known` ones; unseen ones follow.
    pub fn known_categories(
        &self,
        column: &RawColumn,
        known: &[String],
    ) -> Result<Categories, InputError> {
        let (column, matcher) = (&*column.as_text(), Matcher::new(known));
        if !known.iter().any(|name| name == "NA") {
            self.refuse_na_among_codes(column, known)?;
        }
        let loosely = |text: &str| {
            matcher.loosely(text).filter(|_| self.options.case != Some(LetterCase::Match))
        };
        let mut unseen = indexmap::IndexSet::new();
        let code = |(text, rows): (&str, usize)| {
            if rows == 0 || text.is_empty() {
                return BLANK;
            }
            let blank = || self.options.is_blank(text).then_some(BLANK);
            let found = matcher.exactly(text).or_else(blank).or_else(|| loosely(text));
            found.unwrap_or_else(|| (known.len() + unseen.insert_full(text.to_owned()).0) as u32)
        };
        let codes: Vec<u32> = column.spellings().into_iter().map(code).collect();
        let names = known.iter().cloned().chain(unseen).collect();
        Ok(Categories { codes: spread(column, &codes), names })
    }

    /// `NA` is also Namibia and North America.
    fn refuse_na_among_codes(
        &self,
        column: &RawColumn,
        names: &[String],
    ) -> Result<(), InputError> {
        let is_code =
            |name: &String| name.len() == 2 && name.bytes().all(|b| b.is_ascii_uppercase());
        let is_region = |name: &String| ["EMEA", "APAC", "LATAM"].contains(&&**name);
        let among_codes =
            names.len() >= 2 && names.iter().all(is_code) || names.iter().any(is_region);
        let unsettled =
            self.options.blanks.is_none() && matches!(column.declared, Declared::Nothing);
        if unsettled
            && among_codes
            && column.spellings().iter().any(|&(text, rows)| text == "NA" && rows > 0)
        {
            let cause = "may be a code like the others or a blank; say --blanks NA if it is a blank, \
                         or --blanks '' if only empty cells are";
            return Err(self.error(column, "NA", cause));
        }
        Ok(())
    }
}
