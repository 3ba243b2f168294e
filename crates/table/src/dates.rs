//! Dates in their usual spellings, as whole seconds since 1970.

use std::borrow::Cow;

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::{SignedDuration, Timestamp};

use crate::DateOrder;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
/// A time of day with no date falls on this day, which no date that is read can.
const NO_DAY: Date = Date::constant(1, 1, 1);
/// A year of two digits is read as 1969 to 2068. From this year on, the century before is as likely.
const DOUBTFUL_YEAR: i16 = 2040;

/// Spellings whose order is not in doubt. Nobody writes the month first between points.
pub const CLEAR_DATES: [&str; 20] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%d %b %y",
    "%d/%b/%Y",
    "%B %d, %Y",
    "%b %d, %Y",
    "%B %d %Y",
    "%b %d %Y",
    "%b. %d, %Y",
    "%d %b. %Y",
    "%d. %B %Y",
    "%d. %b %Y",
    "%Y-%b-%d",
    "%d%b%Y",
];
/// Spellings of a month, which stands for its first day.
pub const MONTHS: [&str; 4] = ["%Y-%m", "%B %Y", "%b %Y", "%b-%Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

impl DateOrder {
    /// The spellings that need this order to be known.
    #[doc(hidden)]
    pub fn layouts(self) -> &'static [&'static str] {
        match self {
            Self::DayFirst => &["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y", "%d.%m.%y"],
            Self::MonthFirst => &["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y", "%d.%m.%y"],
            Self::YearFirst => &["%y/%m/%d", "%y-%m-%d", "%d.%m.%y"],
        }
    }
}

/// The moment that `text` names. One with an offset from UTC is moved to UTC.
pub fn parse_date(text: &str, order: DateOrder) -> Option<f64> {
    if !(4..48).contains(&text.len()) || text.bytes().filter(u8::is_ascii_digit).count() < 3 {
        return None;
    }
    if let Ok(moment) = text.parse::<Timestamp>() {
        return Some(moment.as_second() as f64);
    }
    let text = &*undressed(text);
    if let Some(time) = TIMES.iter().find_map(|format| Time::strptime(format, text).ok()) {
        return Some(since_epoch(NO_DAY.to_datetime(time)));
    }
    let (whole, text) = (text, without_weekday(text));
    let day = CLEAR_DATES.iter().chain(order.layouts()).find_map(|format| {
        let (fields, used) = BrokenDownTime::parse_prefix(format, text).ok()?;
        let date = fields.to_date().ok().filter(|date| date.year() >= 1000)?;
        // 1.2.10 is a version; a date with so short a year pads its day and month.
        let short = format.starts_with("%y") || *format == "%d.%m.%y";
        if short && used < "dd.mm.yy".len() {
            return None;
        }
        seconds(date, text.get(used..)?)
    });
    day.or_else(|| MONTHS.iter().find_map(|format| month(format, whole)))
}

/// `text` without `UTC` after it, and with plain spaces.
fn undressed(text: &str) -> Cow<'_, str> {
    let text = [" UTC", " GMT"].iter().find_map(|zone| text.strip_suffix(zone)).unwrap_or(text);
    if text.is_ascii() { text.into() } else { text.replace(char::is_whitespace, " ").into() }
}

fn without_weekday(text: &str) -> &str {
    let is_weekday = |word: &str| {
        let start = word.get(..3).unwrap_or_default();
        WEEKDAYS.iter().any(|day| day.eq_ignore_ascii_case(start))
    };
    text.split_once(' ').filter(|(word, _)| is_weekday(word)).map_or(text, |(_, date)| date)
}

fn month(format: &str, text: &str) -> Option<f64> {
    let fields =
        BrokenDownTime::parse(format, text).ok().filter(|_| text.len() > "yyyy-m".len())?;
    let first = Date::new(fields.year().filter(|&year| year >= 1000)?, fields.month()?, 1).ok()?;
    Some(since_epoch(first.into()))
}

fn seconds(date: Date, time: &str) -> Option<f64> {
    let time = match time.strip_prefix([' ', 'T', ',']) {
        Some(time) => TIMES.iter().find_map(|format| Time::strptime(format, time.trim()).ok())?,
        None => time.is_empty().then_some(Time::midnight())?,
    };
    Some(since_epoch(date.to_datetime(time)))
}

/// The moment that stands for a time of day, given in seconds since midnight.
pub fn time_of_day(seconds: f64) -> f64 {
    since_epoch(NO_DAY.into()) + seconds
}

/// Whether a moment is a time with no date.
#[inline]
pub fn is_time_of_day(seconds: f64) -> bool {
    const END_OF_NO_DAY: f64 = -62_135_510_400.0;
    seconds < END_OF_NO_DAY
}

pub fn since_epoch(moment: DateTime) -> f64 {
    moment.duration_since(EPOCH).as_secs() as f64
}

fn moment(seconds: f64) -> DateTime {
    EPOCH.saturating_add(SignedDuration::from_secs(seconds as i64))
}

/// Whether `text`, read as `seconds`, gives only two digits of a year that is far in the future.
pub fn century_in_doubt(text: &str, seconds: f64) -> bool {
    let year = moment(seconds).year();
    year >= DOUBTFUL_YEAR && !text.contains(&year.to_string()) && text.parse::<Timestamp>().is_err()
}

/// `2020-03-04`, with the time of day unless that is midnight.
pub fn format_date(seconds: f64) -> String {
    let moment = moment(seconds);
    let format = match (moment.hour(), moment.minute(), moment.second()) {
        (_, _, 0) if moment.date() == NO_DAY => "%H:%M",
        _ if moment.date() == NO_DAY => "%H:%M:%S",
        (0, 0, 0) => "%Y-%m-%d",
        (_, _, 0) => "%Y-%m-%d %H:%M",
        _ => "%Y-%m-%d %H:%M:%S",
    };
    moment.strftime(format).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, order: DateOrder) -> Option<String> {
        parse_date(text, order).map(format_date)
    }

    #[test]
    fn reads_usual_spellings() {
        let spellings = [
            "2020-04-03",
            "2020/4/3",
            "3.4.2020",
            "03.04.20",
            "03/04/2020",
            "3/4/20",
            "3 April 2020",
            "03-Apr-20",
            "03-APR-2020",
            "Apr 3, 2020",
            "April 3 2020",
            "2020-04-03T00:00:00",
            "2020-04-03 02:00:00+02:00",
            "3/4/2020 12:00 AM",
            "3/4/2020, 12:00\u{202f}AM",
            "2020-04-03 00:00:00 UTC",
            "Friday, April 3, 2020",
            "Fri, 03 Apr 2020 00:00:00 GMT",
            "Apr. 3, 2020",
            "3. April 2020",
            "2020-Apr-03",
            "03APR2020",
        ];
        for text in spellings {
            assert_eq!(read(text, DateOrder::DayFirst).as_deref(), Some("2020-04-03"), "{text}");
        }
        assert_eq!(read("3/4/2020 1:05 PM", DateOrder::MonthFirst).unwrap(), "2020-03-04 13:05");
    }

    #[test]
    fn refuses_what_only_resembles_a_date() {
        for text in
            ["90-100", "1.2.10", "2020-02-30", "31/12/2020", "2020-04-03x", "october", "Mon 09:00"]
        {
            assert_eq!(read(text, DateOrder::MonthFirst), None, "{text}");
        }
    }

    #[test]
    fn reads_months_and_times_of_day() {
        for (text, shown) in [
            ("2012-03", "2012-03-01"),
            ("March 2012", "2012-03-01"),
            ("9:05", "09:05"),
            ("5:45:10 PM", "17:45:10"),
            ("00:00", "00:00"),
        ] {
            assert_eq!(read(text, DateOrder::DayFirst).as_deref(), Some(shown));
        }
    }

    #[test]
    fn times_of_day_end_with_their_day() {
        assert!(is_time_of_day(time_of_day(86_399.0)) && !is_time_of_day(time_of_day(86_400.0)));
    }

    #[test]
    fn printed_dates_read_back() {
        for seconds in [0.0, -86_400.0, 1_585_872_060.0, 1_585_872_061.0] {
            assert_eq!(parse_date(&format_date(seconds), DateOrder::DayFirst), Some(seconds));
        }
    }
}
