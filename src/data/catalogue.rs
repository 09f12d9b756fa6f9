//! The classes of input that are worth trying on each type. Each is only a candidate: whether it is valid
//! for a field, and whether it fits at all, is judged by that field's own rules.

use super::{Calendar, Characters, Format};
use crate::model::Field;
use crate::model::syntax::Type;
use rust_decimal::Decimal;

/// What a candidate is meant to be. It is left out where the field says otherwise.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Valid,
    Invalid,
    /// Valid, and its text must come back unchanged.
    Kept,
}

pub struct Candidate {
    /// Follows "is".
    pub label: String,
    pub intent: Intent,
    /// The first that fits the field is used.
    pub texts: Vec<String>,
}

type Change = fn(&str) -> String;

/// None of them does any harm where it is run.
const PROBES: [(&str, &[&str]); 5] = [
    ("text with a script tag", &["<script>alert(1)</script>", "<b>x</b>", "<b>"]),
    ("text with SQL in it", &["x' OR '1'='1' --", "' OR 1=1", "'--"]),
    ("text with template code", &["{{7*7}} ${7*7} <%=7*7%>", "{{7*7}}${7*7}", "{{7*7}}"]),
    ("text with accents and other scripts", &["Größe café Ωμέγα 日本語 שלום", "é ß Ω 日本語", "éß日", "é"]),
    ("text with an emoji", &["Sample 🙂", "a🙂"]),
];

const EMAIL: [(&str, Intent, Change); 7] = [
    ("an address with a plus sign", Intent::Valid, |text| text.replacen('@', "+tag@", 1)),
    ("an address with a subdomain", Intent::Valid, |text| text.replacen('@', "@mail.", 1)),
    ("an address without an @", Intent::Invalid, |text| text.replace('@', ".")),
    ("an address with nothing before the @", Intent::Invalid, |text| {
        format!("@{}", text.split('@').next_back().unwrap_or(text))
    }),
    ("an address with nothing after the @", Intent::Invalid, |text| {
        format!("{}@", text.split('@').next().unwrap_or(text))
    }),
    ("an address with two @ signs", Intent::Invalid, |text| text.replacen('@', "@@", 1)),
    ("an address with a space", Intent::Invalid, |text| text.replacen('@', " x@", 1)),
];

const PHONE: [(&str, Intent, Change); 3] = [
    ("a number with letters", Intent::Invalid, |text| text.replacen("00", "AB", 1)),
    ("a number with a misplaced plus sign", Intent::Invalid, |text| text.replacen("00", "0+", 1)),
    ("a number with too few digits", Intent::Invalid, |_| "55".to_owned()),
];

const URL: [(&str, Intent, Change); 5] = [
    ("an address with a port, a query and a fragment", Intent::Valid, |_| {
        "https://example.com:8443/a?b=1&c=%20#d".to_owned()
    }),
    ("an address without its scheme", Intent::Invalid, |text| text.replace("https:", ":").replace("http:", ":")),
    ("an address without a host", Intent::Invalid, |text| {
        format!("https://{}", "?".repeat(text.len().saturating_sub(20)))
    }),
    ("an address with a space in its host", Intent::Invalid, |text| text.replacen('.', " x.", 1)),
    ("a script instead of an address", Intent::Invalid, |_| "javascript:alert(1)".to_owned()),
];

const USERNAME: [(&str, Intent, Change); 1] = [("a name with a space", Intent::Invalid, |text| replaced(text, 1, ' '))];

const PASSWORD: [(&str, Intent, Change); 2] = [
    ("a password with a space", Intent::Valid, |text| format!("{text} x")),
    ("a password with an accented letter", Intent::Valid, |text| format!("{text}é")),
];

const PATTERNED: [(&str, Intent, Change); 6] = [
    ("text with a space that its pattern forbids", Intent::Invalid, |text| {
        replaced(text, text.chars().count() - text.chars().count().min(2), ' ')
    }),
    ("one character short of its pattern", Intent::Invalid, |text| {
        text.chars().take(text.chars().count().saturating_sub(1)).collect()
    }),
    ("one character longer than its pattern", Intent::Invalid, |text| {
        text.chars().chain(text.chars().last()).collect()
    }),
    ("text with a special character that its pattern forbids", Intent::Invalid, |text| {
        replaced(text, text.chars().count() / 2, '!')
    }),
    ("text that starts with the wrong kind of character", Intent::Invalid, |text| {
        replaced(text, 0, other_kind(text.chars().next()))
    }),
    ("text that ends with the wrong kind of character", Intent::Invalid, |text| {
        replaced(text, text.chars().count().saturating_sub(1), other_kind(text.chars().last()))
    }),
];

const COLOUR: [(&str, &str); 5] = [
    ("black, the lowest code", "#000000"),
    ("white, the highest code, in lower case", "#ffffff"),
    ("a code with five digits", "#3A7BD"),
    ("a code with seven digits", "#3A7BD55"),
    ("a code with a letter past F", "#3A7BG5"),
];

const COORDINATE: [(&str, &str); 9] = [
    ("at the highest latitude and longitude", "90, 180"),
    ("at the lowest latitude and longitude", "-90, -180"),
    ("at latitude and longitude 0", "0, 0"),
    ("just past the north pole", "90.0001, 2.2945"),
    ("just past the south pole", "-90.0001, 2.2945"),
    ("just past 180° east", "48.8584, 180.0001"),
    ("just past 180° west", "48.8584, -180.0001"),
    ("a latitude alone", "48.8584"),
    ("words instead of numbers", "north, east"),
];

fn replaced(text: &str, at: usize, with: char) -> String {
    text.chars().enumerate().map(|(place, letter)| if place == at { with } else { letter }).collect()
}

fn other_kind(letter: Option<char>) -> char {
    if letter.is_some_and(|letter| letter.is_ascii_digit()) { 'x' } else { '7' }
}

fn candidate(label: impl Into<String>, intent: Intent, texts: impl IntoIterator<Item = String>) -> Candidate {
    Candidate { label: label.into(), intent, texts: texts.into_iter().collect() }
}

fn invalid(label: &str, text: impl Into<String>) -> Candidate {
    candidate(label, Intent::Invalid, [text.into()])
}

impl Field {
    pub(super) fn candidates(&self) -> Vec<Candidate> {
        match (&self.kind, self.details.calendar()) {
            (_, Some(calendar)) => self.for_moment(calendar),
            (Type::Number { integer, step, .. }, _) => self.for_number(*integer, step.is_some()),
            (Type::Text(_), _) if self.details.is_selection() => self.for_selection(),
            (Type::Text(_), _) => self.for_text(),
            _ => Vec::new(),
        }
    }

    fn for_number(&self, integer: bool, stepped: bool) -> Vec<Candidate> {
        let (valid, step) = (self.valid_positions(), self.grid.step);
        let number = |position| self.number_at(position).parse::<Decimal>().unwrap_or_default();
        let usual = number(self.stock.usual.min(valid.high - 1).max(valid.low));
        let mut all = vec![
            invalid("text instead of a number", "abc"),
            invalid("a number followed by letters", format!("{usual}abc")),
        ];
        let off_grid = |by: Decimal| usual.checked_add(by).map(|value| value.normalize().to_string());
        let finest = Decimal::new(1, if integer { 0 } else { step.scale() });
        if step > finest {
            all.push(candidate(
                format!("in its range, but between two steps of {step}"),
                Intent::Invalid,
                off_grid(finest),
            ));
        }
        // Where the precision is only assumed, nothing says that a finer value is wrong.
        if integer || stepped || self.details.format == Some(Format::Currency) {
            let label = if integer { "not a whole number" } else { "a number with too many decimal places" };
            all.push(candidate(label, Intent::Invalid, off_grid(finest / Decimal::TWO)));
        }
        let wrapping =
            ((Decimal::from(1_u64 << 32) + usual - self.grid.origin) / step).ceil() * step + self.grid.origin;
        all.push(invalid("too large for 32 bits", wrapping.to_string()));
        all
    }

    fn for_moment(&self, calendar: Calendar) -> Vec<Candidate> {
        let usual = self.number_at(self.stock.usual);
        let year = &usual[..4];
        let valid = self.valid_positions();
        let near = |count: i128| (self.stock.usual - count).max(valid.low)..=(self.stock.usual + count).min(valid.high);
        let ending = |label: &str, end: &str, count| {
            candidate(label, Intent::Valid, near(count).map(|at| self.number_at(at)).find(|text| text.ends_with(end)))
        };
        let mut all = match calendar {
            Calendar::Date => {
                // A lenient parser turns this one into a date that is valid.
                let rolls_over =
                    near(62).map(|at| [at - 1, at].map(|day| self.number_at(day))).find_map(|[last, next]| {
                        let day = last.get(8..)?.parse::<u8>().ok().filter(|day| *day < 31 && next.ends_with("-01"))?;
                        Some(format!("{}{}", &last[..8], day + 1))
                    });
                vec![
                    ending("a leap day", "-02-29", 1461),
                    ending("the last day of a year", "-12-31", 366),
                    invalid("a day that February does not have", format!("{year}-02-30")),
                    candidate("the day after its month ends", Intent::Invalid, rolls_over),
                    invalid("a date in month 13", format!("{year}-13-13")),
                    invalid("a date without its day", &usual[..7]),
                ]
            }
            Calendar::Time => vec![
                ending("noon", "12:00", 1440),
                invalid("a time in hour 25", "25:00"),
                invalid("a time in minute 60", format!("{}60", &usual[..3])),
            ],
            Calendar::DateTime => vec![
                ending("at midnight", "00:00", 1440),
                invalid("on a day that February does not have", format!("{year}-02-30{}", &usual[10..])),
                invalid("at hour 25", format!("{} 25:00", &usual[..10])),
            ],
            Calendar::Week => vec![
                ending("the 53rd week of a long year", "W53", 160),
                invalid("week 0", format!("{year}-W00")),
                invalid("week 54", format!("{year}-W54")),
            ],
            Calendar::Month => {
                vec![invalid("month 0", format!("{year}-00")), invalid("month 13", format!("{year}-13"))]
            }
        };
        if self.grid.step > Decimal::ONE {
            let start = self.grid.step * Decimal::from(self.stock.usual.min(valid.high - 1).max(valid.low) as i64);
            let between = calendar.write_decimal(self.grid.origin + start + Decimal::ONE);
            all.push(invalid("in its range, but between two steps", between));
        }
        all.push(invalid(&format!("text instead of {}", Format::Moment(calendar).one()), "abc"));
        all
    }

    fn for_selection(&self) -> Vec<Candidate> {
        let options = &self.details.options;
        let count = (self.valid_positions().low as usize).max(1);
        let with = |first: &str| {
            let others = options.iter().map(String::as_str).filter(|other| *other != first).take(count - 1);
            [first].into_iter().chain(others).collect::<Vec<_>>().join(self.separator())
        };
        let each =
            options.iter().map(|option| candidate(format!("a choice with {option}"), Intent::Valid, [with(option)]));
        each.chain([invalid("a choice with something that is not offered", with(self.labels.get("unlisted value")))])
            .collect()
    }

    fn for_text(&self) -> Vec<Candidate> {
        let listed = |all: &[(&str, &str)]| {
            let intent = |text| if self.is_well_formed(text) { Intent::Valid } else { Intent::Invalid };
            all.iter().map(|(label, text)| candidate(*label, intent(text), [(*text).to_owned()])).collect()
        };
        let changes: &[_] = match self.details.format {
            Some(Format::Colour) => return listed(&COLOUR),
            Some(Format::Coordinate) => return listed(&COORDINATE),
            Some(Format::Email) => &EMAIL,
            Some(Format::Phone) if self.stock.pattern.is_none() => &PHONE,
            Some(Format::Url) => &URL,
            Some(Format::Username) => &USERNAME,
            Some(Format::Password) => &PASSWORD,
            _ => &[],
        };
        // Where the everyday value is no use, a shorter or longer one may be.
        let (valid, usual) = (self.valid_positions(), self.stock.usual);
        let lengths = [usual, usual - 2, usual - 5, valid.low, valid.high.min(usual + 200)];
        let bases = lengths.into_iter().filter(|length| valid.contains(*length));
        let bases: Vec<String> =
            bases.map(|length| self.text_of(length as usize)).filter(|text| self.is_well_formed(text)).collect();
        let changed = |(label, intent, change): &(&str, Intent, Change)| {
            candidate(*label, *intent, bases.iter().map(|base| change(base)))
        };
        let mut all: Vec<Candidate> = changes.iter().map(changed).collect();
        all.extend(PATTERNED.iter().filter(|_| self.stock.pattern.is_some()).map(changed));
        all.extend(self.details.needs.iter().map(|kind| self.lacking(*kind, &bases)));

        let padded =
            |text: &&str| (*text).to_owned() + &"x".repeat((valid.low as usize).saturating_sub(text.chars().count()));
        let is_free = matches!(self.details.format, None | Some(Format::Address));
        for (at, (label, texts)) in PROBES.iter().enumerate() {
            // Systems differ on whether an emoji is one character or two, so it must fit either way.
            let fitting = || texts.iter().map(padded).filter(|text| text.encode_utf16().count() as i128 <= valid.high);
            all.extend(is_free.then(|| candidate(*label, Intent::Kept, fitting())));
            let is_kept = is_free && fitting().any(|text| self.is_well_formed(&text));
            if at == 0 && !is_kept && self.details.needs.is_empty() {
                all.push(candidate(*label, Intent::Invalid, fitting()));
            }
        }
        all
    }

    /// Text that has all the needed kinds of character but this one.
    fn lacking(&self, kind: Characters, bases: &[String]) -> Candidate {
        let with = match kind {
            Characters::Upper | Characters::Digit | Characters::Symbol => 'v',
            Characters::Lower => 'V',
            Characters::Letter => '5',
        };
        let without = |base: &String| base.chars().map(|letter| if kind.has(letter) { with } else { letter }).collect();
        candidate(format!("without {}", kind.one()), Intent::Invalid, bases.iter().map(without))
    }
}
