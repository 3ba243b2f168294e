//! What a user can say to settle a file that is ambiguous.

use encoding_rs::{Encoding, UTF_8};
use inducta_base::{InputError, Place};

use crate::Kind;

const BLANK_WORDS: [&str; 13] =
    ["NA", "N/A", "#N/A", "<NA>", "na", "n/a", "N/a", "null", "Null", "NULL", "NaN", "nan", "?"];
/// These mean "no value" only among numbers or dates: a category may well be called `none`.
const NO_NUMBER_WORDS: [&str; 8] = ["-", "--", "–", "—", ".", "None", "none", "NaT"];

/// How to read a table's text. Whatever is `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextOptions {
    /// The byte between cells.
    pub separator: Option<u8>,
    /// An encoding's label, such as `windows-1252`. UTF-8 and marked UTF-16 need none.
    pub encoding: Option<String>,
    /// The sheet of a workbook; by default the first that shows a table.
    pub sheet: Option<String>,
    /// The line with the columns' names, from 1; 0 says that there is none.
    pub header_line: Option<usize>,
    /// The words that mean "no value", in place of the usual ones. An empty cell always does.
    pub blanks: Option<Vec<String>>,
    /// The mark before a number's fraction.
    pub decimal: Option<DecimalMark>,
    /// How to read 03/04/2020.
    pub dates: Option<DateOrder>,
    /// Whether `a` and `A` are one category.
    pub case: Option<LetterCase>,
}

impl TextOptions {
    /// Every text that means "no value" in a column of this kind, the empty one first.
    #[doc(hidden)]
    pub fn blank_words(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let given = self.blanks.iter().flatten().map(String::as_str);
        let usual = BLANK_WORDS.into_iter().filter(|_| self.blanks.is_none());
        let ordered = NO_NUMBER_WORDS.into_iter().filter(move |_| kind != Kind::Category);
        [""].into_iter().chain(given.filter(|word| !word.is_empty())).chain(usual).chain(ordered)
    }

    /// The encoding of text that has no byte order mark.
    pub(crate) fn chosen_encoding(&self) -> Result<&'static Encoding, InputError> {
        let Some(label) = &self.encoding else { return Ok(UTF_8) };
        let unknown = format!("`{label}` is not an encoding; try windows-1252 or utf-16le");
        Encoding::for_label(label.as_bytes()).ok_or_else(|| Place::default().error(unknown))
    }

    /// Whether `text` means "no value" in any column.
    pub fn is_blank(&self, text: &str) -> bool {
        text.is_empty()
            || match &self.blanks {
                Some(words) => words.iter().any(|word| word == text),
                None => BLANK_WORDS.contains(&text),
            }
    }

    /// Whether `text` means "no value" among numbers or dates.
    #[inline]
    pub(crate) fn is_no_number(&self, text: &str) -> bool {
        // Only a word of the user's own can end in a digit, as -999 does.
        let is_number =
            self.blanks.is_none() && text.as_bytes().last().is_some_and(u8::is_ascii_digit);
        !is_number && (self.is_blank(text) || NO_NUMBER_WORDS.contains(&text))
    }
}

/// The mark before a number's fraction; the other of the two groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// Which of day, month and year comes first in a date written in digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// 31/12/2020
    DayFirst,
    /// 12/31/2020
    MonthFirst,
    /// 20/12/31
    YearFirst,
}

/// Whether letter case tells categories apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterCase {
    /// `a` and `A` are one.
    Ignore,
    /// `a` and `A` differ.
    Match,
}

impl DecimalMark {
    /// Each choice, under the name that its option takes.
    pub const NAMED: [(&str, Self); 2] = [("point", Self::Point), ("comma", Self::Comma)];
}

impl DateOrder {
    /// Each choice, under the name that its option takes.
    pub const NAMED: [(&str, Self); 3] =
        [("dmy", Self::DayFirst), ("mdy", Self::MonthFirst), ("ymd", Self::YearFirst)];
}

impl LetterCase {
    /// Each choice, under the name that its option takes.
    pub const NAMED: [(&str, Self); 2] = [("ignore", Self::Ignore), ("match", Self::Match)];
}
