//! What a declaration says about an input besides its range.

use super::Calendar;
use crate::text::listing;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub format: Option<Format>,
    /// `None` where the requirements do not say.
    pub required: Option<bool>,
    /// A regular expression for the whole text. It takes the place of the format's own rules.
    pub pattern: Option<String>,
    /// The text has at least one character of each kind.
    pub needs: BTreeSet<Characters>,
    /// Those of a multiple choice.
    pub options: Vec<String>,
    /// For a yes/no input: the two text inputs of which it says whether they are the same.
    pub compares: Vec<String>,
    /// For a yes/no result: that it turns the whole case down.
    pub rejection: bool,
    pub messages: BTreeMap<Cause, String>,
    /// Whether data classes are tested; `None` leaves that to the feature.
    pub classes: Option<bool>,
}

/// A special kind of number or of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Currency,
    Percentage,
    /// A whole number of days, minutes, weeks or months.
    Moment(Calendar),
    Email,
    Phone,
    Password,
    Username,
    Address,
    Url,
    Colour,
    Coordinate,
    /// Any of a list of options. Its range is that of how many are chosen.
    Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Characters {
    Upper,
    Lower,
    Letter,
    Digit,
    Symbol,
}

/// Why a value is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Whatever has no message of its own.
    Any,
    Empty,
    Format,
    Low,
    High,
}

/// Which inputs are tested with their data classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Classes {
    /// Text and dates, and in a form every input.
    #[default]
    Auto,
    All,
    None,
}

/// A class that the user adds to every field of a type, or of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnClass {
    pub name: String,
    pub target: String,
    pub valid: bool,
    pub values: Vec<String>,
}

impl Format {
    pub const ALL: [Self; 16] = [
        Self::Currency,
        Self::Percentage,
        Self::Email,
        Self::Phone,
        Self::Password,
        Self::Username,
        Self::Address,
        Self::Url,
        Self::Moment(Calendar::Date),
        Self::Moment(Calendar::Time),
        Self::Moment(Calendar::DateTime),
        Self::Moment(Calendar::Week),
        Self::Moment(Calendar::Month),
        Self::Colour,
        Self::Coordinate,
        Self::Selection,
    ];

    /// Its word in a model, and its name for people.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Currency => ["currency", "amount of money"],
            Self::Percentage => ["percentage", "percentage"],
            Self::Moment(Calendar::Date) => ["date", "date"],
            Self::Moment(Calendar::Time) => ["time", "time of day"],
            Self::Moment(Calendar::DateTime) => ["date-time", "date and time"],
            Self::Moment(Calendar::Week) => ["week", "calendar week"],
            Self::Moment(Calendar::Month) => ["month", "month"],
            Self::Email => ["email", "email address"],
            Self::Phone => ["phone", "phone number"],
            Self::Password => ["password", "password"],
            Self::Username => ["username", "username"],
            Self::Address => ["address", "postal address"],
            Self::Url => ["url", "web address"],
            Self::Colour => ["colour", "colour code"],
            Self::Coordinate => ["coordinate", "map coordinate"],
            Self::Selection => ["selection", "multiple choice"],
        }
    }

    pub fn word(self) -> &'static str {
        self.names()[0]
    }

    pub fn noun(self) -> &'static str {
        self.names()[1]
    }

    /// The noun with its article.
    pub fn one(self) -> String {
        format!("{} {}", if matches!(self, Self::Currency | Self::Email) { "an" } else { "a" }, self.noun())
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.word().eq_ignore_ascii_case(word))
    }

    pub fn is_text(self) -> bool {
        !matches!(self, Self::Currency | Self::Percentage | Self::Moment(_))
    }

    /// Whether all its values count as equally long.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Colour | Self::Coordinate)
    }
}

impl Characters {
    pub const ALL: [Self; 5] = [Self::Upper, Self::Lower, Self::Letter, Self::Digit, Self::Symbol];

    pub fn word(self) -> &'static str {
        ["upper", "lower", "letter", "digit", "symbol"][self as usize]
    }

    pub fn one(self) -> &'static str {
        ["an upper-case letter", "a lower-case letter", "a letter", "a digit", "a special character"][self as usize]
    }

    pub fn has(self, letter: char) -> bool {
        match self {
            Self::Upper => letter.is_uppercase(),
            Self::Lower => letter.is_lowercase(),
            Self::Letter => letter.is_alphabetic(),
            Self::Digit => letter.is_ascii_digit(),
            Self::Symbol => letter.is_ascii_punctuation(),
        }
    }
}

impl Cause {
    pub const ALL: [Self; 5] = [Self::Any, Self::Empty, Self::Format, Self::Low, Self::High];

    /// What follows `error` in a model.
    pub fn word(self) -> &'static str {
        ["", "empty", "format", "low", "high"][self as usize]
    }
}

impl Classes {
    pub const ALL: [Self; 3] = [Self::Auto, Self::All, Self::None];

    pub fn name(self) -> &'static str {
        ["auto", "all", "none"][self as usize]
    }
}

impl Details {
    /// Those that a result can have.
    pub fn of_result(&self) -> Self {
        Self { format: self.format, rejection: self.rejection, ..Self::default() }
    }

    pub fn of(format: Format) -> Self {
        Self { format: Some(format), ..Self::default() }
    }

    pub fn calendar(&self) -> Option<Calendar> {
        if let Some(Format::Moment(calendar)) = self.format { Some(calendar) } else { None }
    }

    pub fn is_selection(&self) -> bool {
        self.format == Some(Format::Selection)
    }

    /// Whether it is what only a form says of a field.
    pub fn marks_a_form(&self) -> bool {
        self.required == Some(true) || !self.messages.is_empty()
    }

    pub fn message(&self, cause: Cause) -> Option<&String> {
        self.messages.get(&cause).or(self.messages.get(&Cause::Any))
    }

    /// An end of the field's range, as people write it.
    pub fn written(&self, number: rust_decimal::Decimal) -> String {
        self.calendar().map_or_else(|| number.to_string(), |calendar| calendar.write_decimal(number))
    }

    pub(super) fn needed(&self) -> String {
        listing(&self.needs.iter().map(|kind| kind.one()).collect::<Vec<_>>(), "and")
    }

    /// Each thing that it states besides the format, in plain words.
    pub fn in_words(&self) -> Vec<String> {
        let message = |(cause, text): (&Cause, &String)| {
            let when = ["", " if empty", " if malformed", " if under the limit", " if over the limit"];
            format!("error “{text}”{}", when[*cause as usize])
        };
        let stated = [
            self.required.map(|required| if required { "required" } else { "optional" }.to_owned()),
            self.pattern.as_ref().map(|pattern| format!("matching {pattern}")),
            (!self.needs.is_empty()).then(|| format!("with {}", self.needed())),
        ];
        stated.into_iter().flatten().chain(self.messages.iter().map(message)).collect()
    }
}
