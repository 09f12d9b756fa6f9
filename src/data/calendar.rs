//! Dates and times as whole numbers: days, minutes, weeks or months since the start of 2025.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use time::{Date, Month, Weekday};

const FIRST_YEAR: i64 = 2025;
/// The Julian day of 1 January 2025, a Wednesday.
const FIRST_DAY: i64 = 2_460_677;
const DAY: i64 = 24 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Calendar {
    Date,
    Time,
    DateTime,
    Week,
    Month,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
    Years,
}

/// What a number in a model counts: `2025-03-01` is a point, and `30 days` a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Point(Calendar),
    Span(Period),
}

/// Why something that looks like a date or a time cannot be taken as one.
#[derive(Clone, Debug, PartialEq)]
pub enum Misspelt {
    Impossible,
    /// The day and the month could each be the other.
    Ambiguous([String; 2]),
}

impl Misspelt {
    pub fn message(&self, text: &str) -> String {
        match self {
            Self::Impossible => format!("There is no such date or time as {text}."),
            Self::Ambiguous([a, b]) => format!("“{text}” could be {a} or {b}. Write it as one of these."),
        }
    }
}

fn date(day: i64) -> Option<Date> {
    Date::from_julian_day(i32::try_from(day.checked_add(FIRST_DAY)?).ok()?).ok()
}

fn day_of(date: Date) -> i64 {
    i64::from(date.to_julian_day()) - FIRST_DAY
}

fn digits(text: &str, lengths: std::ops::RangeInclusive<usize>) -> Option<i64> {
    text.parse().ok().filter(|_| lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()))
}

type Read = Option<Result<(Calendar, i64), Misspelt>>;

fn found(calendar: Calendar, value: Option<i64>) -> Read {
    Some(value.map(|value| (calendar, value)).ok_or(Misspelt::Impossible))
}

impl Calendar {
    pub fn day(year: i64, month: i64, day: i64) -> Option<i64> {
        let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
        Date::from_calendar_date(i32::try_from(year).ok()?, month, u8::try_from(day).ok()?).ok().map(day_of)
    }

    pub fn month(year: i64, month: i64) -> Option<i64> {
        (1..=12).contains(&month).then_some((year - FIRST_YEAR) * 12 + month - 1)
    }

    pub fn week(year: i64, week: i64) -> Option<i64> {
        let monday = Date::from_iso_week_date(i32::try_from(year).ok()?, u8::try_from(week).ok()?, Weekday::Monday);
        Some((day_of(monday.ok()?) + 2).div_euclid(7))
    }

    /// What one step of it is.
    pub fn period(self) -> Period {
        [Period::Days, Period::Minutes, Period::Minutes, Period::Weeks, Period::Months][self as usize]
    }

    /// An everyday value: 15 June 2025, half past ten.
    pub fn usual(self) -> i64 {
        [165, 630, 165 * DAY + 630, 24, 5][self as usize]
    }

    pub fn example(self) -> &'static str {
        ["2025-03-31", "09:30", "2025-03-31 09:30", "2025-W14", "2025-03"][self as usize]
    }

    /// The values from the start of one year to the end of another.
    pub fn years(self, first: i64, last: i64) -> (i64, i64) {
        let start = |year| match self {
            Self::Date => Self::day(year, 1, 1),
            Self::DateTime => Self::day(year, 1, 1).map(|day| day * DAY),
            Self::Week => Self::week(year, 1),
            Self::Month => Self::month(year, 1),
            Self::Time => None,
        };
        (start(first).unwrap_or(0), start(last + 1).unwrap_or(DAY) - 1)
    }

    /// In the notation of ISO 8601, with a space between date and time.
    pub fn write(self, value: i64) -> String {
        let (day, minute) = (value.div_euclid(DAY), value.rem_euclid(DAY));
        let clock = format!("{:02}:{:02}", minute / 60, minute % 60);
        let written = match self {
            Self::Date => {
                date(value).map(|date| format!("{:04}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day()))
            }
            Self::Time if day == 0 => Some(clock),
            Self::Time => Some(format!("{clock} ({day:+} d)")),
            Self::DateTime => Some(format!("{} {clock}", Self::Date.write(day))),
            Self::Week => date(value.saturating_mul(7))
                .map(Date::to_iso_week_date)
                .map(|(year, week, _)| format!("{year:04}-W{week:02}")),
            Self::Month => Some(format!("{:04}-{:02}", FIRST_YEAR + value.div_euclid(12), value.rem_euclid(12) + 1)),
        };
        written.unwrap_or_else(|| "beyond the calendar".to_owned())
    }

    pub fn write_decimal(self, value: Decimal) -> String {
        self.write(value.floor().to_i64().unwrap_or(i64::MAX / 8))
    }

    /// Reads ISO 8601, and the other ways to write a date in digits. `None` for what looks like none of them.
    pub fn read(text: &str) -> Read {
        let text = text.trim();
        if let Some((day, clock)) = text.split_once([' ', 'T']) {
            return match (Self::read(day)?, Self::read_time(clock.trim_start())?) {
                (Ok((Self::Date, day)), Ok((_, minute))) => found(Self::DateTime, Some(day * DAY + minute)),
                (Err(problem), _) | (_, Err(problem)) => Some(Err(problem)),
                _ => None,
            };
        }
        let Some(mark) = text.chars().find(|mark| "-./".contains(*mark)) else { return Self::read_time(text) };
        let (year, small) = (|text| digits(text, 4..=4), |text| digits(text, 1..=2));
        match text.split(mark).collect::<Vec<_>>()[..] {
            [first, rest] if mark == '-' => match rest.strip_prefix(['W', 'w']) {
                Some(week) => found(Self::Week, Self::week(year(first)?, small(week)?)),
                None => found(Self::Month, Self::month(year(first)?, digits(rest, 2..=2)?)),
            },
            [first, month, day] if first.len() == 4 => {
                found(Self::Date, Self::day(year(first)?, small(month)?, small(day)?))
            }
            [a, b, last] => {
                let (a, b, year) = (small(a)?, small(b)?, year(last)?);
                match (Self::day(year, b, a), Self::day(year, a, b).filter(|_| mark != '.')) {
                    (Some(a), Some(b)) if a != b => {
                        Some(Err(Misspelt::Ambiguous([a, b].map(|day| Self::Date.write(day)))))
                    }
                    (a, b) => found(Self::Date, a.or(b)),
                }
            }
            _ => None,
        }
    }

    fn read_time(text: &str) -> Read {
        let (hour, minute) = text.split_once(':')?;
        let (hour, minute) = (digits(hour, 1..=2)?, digits(minute.strip_suffix(":00").unwrap_or(minute), 2..=2)?);
        found(Self::Time, (hour < 24 && minute < 60).then_some(hour * 60 + minute))
    }
}

impl Period {
    pub const ALL: [Self; 6] = [Self::Minutes, Self::Hours, Self::Days, Self::Weeks, Self::Months, Self::Years];

    pub fn singular(self) -> &'static str {
        ["minute", "hour", "day", "week", "month", "year"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
        Self::ALL.into_iter().find(|period| period.singular().eq_ignore_ascii_case(word))
    }

    /// `count` of this period in `other`, where that is a whole number. Months are no fixed number of days.
    pub fn convert(self, count: Decimal, other: Self) -> Option<Decimal> {
        let size = |period: Self| Decimal::from([1, 60, DAY, 7 * DAY, 1, 12][period as usize]);
        let in_months = |period| matches!(period, Self::Months | Self::Years);
        let converted = count.checked_mul(size(self))? / size(other);
        (in_months(self) == in_months(other) && converted.is_integer()).then(|| converted.normalize())
    }
}

impl Timing {
    pub fn write(self, value: Decimal) -> String {
        match self {
            Self::Point(calendar) => calendar.write_decimal(value),
            Self::Span(period) => {
                let larger = [Period::Days, Period::Hours].into_iter().filter(|_| period == Period::Minutes);
                let mut exact = larger.filter_map(|larger| Some((period.convert(value, larger)?, larger)));
                let (value, period) = exact.find(|(value, _)| !value.is_zero()).unwrap_or((value, period));
                format!("{value} {}{}", period.singular(), if value.abs() == Decimal::ONE { "" } else { "s" })
            }
        }
    }
}
