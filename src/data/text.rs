//! What each kind of text must look like, and a realistic one of any length.
//! Hosts are those reserved for examples, and phone numbers lie in ranges set aside for fiction.

use super::{Characters, Format};
use crate::model::Field;

const PHONES: [&str; 11] = [
    "5550100",
    "555-0100",
    "555 01 00",
    "2025550100",
    "07700900123",
    "+12025550100",
    "+447700900123",
    "(202) 555-0100",
    "+1 202 555 0100",
    "+44 7700 900 123",
    "+1 (202) 555-0100",
];

/// The first `length` characters of `start` followed by `more` again and again.
fn filled(start: &str, more: &str, length: usize) -> String {
    start.chars().chain(more.chars().cycle()).take(length).collect()
}

/// A host name of at least four characters, with no label longer than the 63 that are allowed.
fn host(length: usize) -> String {
    let end = [".example.com", ".test", ".zz"].into_iter().find(|end| end.len() < length).unwrap_or(".zz");
    if length == 11 {
        return "example.com".to_owned();
    }
    let mut labels = filled("", "abcdefghijklmnopqrstuvwxyz0123456789.", length.saturating_sub(end.len()));
    if labels.ends_with('.') {
        labels.replace_range(labels.len() - 1.., "x");
    }
    labels + end
}

fn email(length: usize) -> String {
    let local = length.saturating_sub(12).clamp(1, 64);
    let name = filled(if local > 5 { "test.user" } else { "tester" }, "0123456789", local);
    filled(&format!("{name}@{}", host(length.saturating_sub(local + 1).max(4))), "x", length)
}

fn url(length: usize) -> String {
    match length {
        19.. => filled("https://example.com/", "sample-page/", length),
        _ => filled(&format!("http://{}", host(length.saturating_sub(7).max(4))), "x", length),
    }
}

fn phone_digits(count: usize) -> String {
    let known = ["447700900123", "07700900123", "2025550100"].into_iter().find(|digits| digits.len() <= count);
    format!("{:0>count$}", known.unwrap_or("5550100"))
}

fn is_host(host: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
    };
    let top = host.rsplit_once('.').map_or("", |(_, top)| top);
    host.split('.').all(is_label) && top.chars().count() > 1 && top.chars().all(char::is_alphabetic)
}

fn is_well_formed(format: Format, text: &str) -> bool {
    let made_of = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
    };
    match format {
        Format::Email => text.split_once('@').is_some_and(|(name, host)| {
            name.split('.').all(|part| made_of(part, "!#$%&'*+-/=?^_`{|}~")) && is_host(host)
        }),
        Format::Phone => {
            let (number, extension) = text.split_once(" x").unwrap_or((text, "0"));
            let number = number.strip_prefix('+').unwrap_or(number);
            (7..=15).contains(&number.chars().filter(char::is_ascii_digit).count())
                && number.chars().all(|letter| letter.is_ascii_digit() || " -()./".contains(letter))
                && extension.chars().all(|letter| letter.is_ascii_digit())
        }
        Format::Url => {
            ["https://", "http://"].iter().find_map(|scheme| text.strip_prefix(scheme)).is_some_and(|rest| {
                is_host(rest.split(['/', '?', '#', ':']).next().unwrap_or_default())
                    && !text.contains(char::is_whitespace)
            })
        }
        Format::Username => made_of(text, "._-"),
        Format::Colour => text
            .strip_prefix('#')
            .is_some_and(|code| code.len() == 6 && code.chars().all(|digit| digit.is_ascii_hexdigit())),
        Format::Coordinate => text.split_once(',').is_some_and(|(latitude, longitude)| {
            let within = |text: &str, limit: i32| {
                text.trim().parse::<rust_decimal::Decimal>().is_ok_and(|degrees| degrees.abs() <= limit.into())
            };
            within(latitude, 90) && within(longitude, 180)
        }),
        _ => true,
    }
}

impl Field {
    /// The lengths that its well-formed texts can have, whatever its range, and the length of an everyday one.
    pub(super) fn natural_lengths(&self) -> (usize, Option<usize>, usize) {
        let (shortest, longest, usual) = match self.details.format {
            Some(Format::Email) => (6, None, 21),
            Some(Format::Phone) => (7, None, 12),
            Some(Format::Url) => (11, None, 31),
            Some(Format::Username) => (1, None, 8),
            Some(Format::Password) => (1, None, 12),
            Some(Format::Address) => (1, None, 28),
            Some(Format::Colour) => (7, Some(7), 7),
            Some(Format::Coordinate) => (15, Some(15), 15),
            Some(Format::Selection) => (0, Some(self.details.options.len()), 1),
            _ => (0, None, self.sample_words().len()),
        };
        (shortest.max(self.details.needs.len()), longest, usual)
    }

    /// They differ from field to field, so that one shown in place of another is noticed.
    fn sample_words(&self) -> String {
        let name: String = self.name.chars().filter(|letter| letter.is_ascii_alphabetic() || *letter == ' ').collect();
        format!("Sample {}", name.trim().to_lowercase()).trim_end().to_owned()
    }

    pub(super) fn separator(&self) -> &'static str {
        if self.details.options.iter().any(|option| option.contains(',')) { "; " } else { ", " }
    }

    /// The options that a text chooses, by their index; `None` if it names something else, or one twice.
    pub(super) fn chosen(&self, text: &str) -> Option<Vec<usize>> {
        let mut all = Vec::new();
        for name in text.split(self.separator().trim()).map(str::trim).filter(|name| !name.is_empty()) {
            let at = self.details.options.iter().position(|option| option.to_lowercase() == name.to_lowercase());
            all.push(at.filter(|at| !all.contains(at))?);
        }
        all.sort_unstable();
        Some(all)
    }

    /// What the field's range limits: characters, or chosen options.
    pub(super) fn size_of(&self, text: &str) -> usize {
        match self.details.format {
            Some(Format::Selection) => {
                text.split(self.separator().trim()).filter(|name| !name.trim().is_empty()).count()
            }
            Some(format) if format.is_fixed() => self.natural_lengths().0,
            _ => text.chars().count(),
        }
    }

    /// Whether it meets all that is asked of it but its length.
    pub fn is_well_formed(&self, text: &str) -> bool {
        let has_form = match (&self.stock.pattern, self.details.format) {
            (Some(pattern), _) => pattern.matches(text),
            (_, Some(Format::Selection)) => self.chosen(text).is_some(),
            (_, format) => format.is_none_or(|format| is_well_formed(format, text)),
        };
        has_form && self.details.needs.iter().all(|kind| text.chars().any(|letter| kind.has(letter)))
    }

    /// A text of that length, which is well-formed if any is.
    pub(crate) fn text_of(&self, length: usize) -> String {
        let plain = self.unpatterned(length);
        let Some(pattern) = self.stock.pattern.as_ref().filter(|pattern| !pattern.matches(&plain)) else {
            return plain;
        };
        let Some(made) = pattern.make(length, &plain.replace(' ', "")) else {
            // Only its length is to be wrong.
            let stock = &self.stock.span;
            let near = (1..=4).flat_map(|by| [length.saturating_sub(by), length + by]);
            let mut near = near.filter(|other| pattern.has_length(*other) && stock.contains(*other as i128));
            let start = near.next().map_or(plain, |other| self.text_of(other));
            return filled(&start, &start.chars().last().unwrap_or('x').to_string(), length);
        };
        let digits = made.chars().filter(char::is_ascii_digit).count();
        match self.details.format {
            Some(Format::Phone) => pattern.make(length, &phone_digits(digits)).unwrap_or(made),
            _ => made,
        }
    }

    fn unpatterned(&self, length: usize) -> String {
        let needed = self.details.needs.iter().map(|kind| ['T', 'q', 'm', '7', '!'][*kind as usize]);
        let words = |start: &str, more| {
            let text = filled(start, more, length);
            text.strip_suffix([' ', ',']).map_or_else(|| text.clone(), |rest| format!("{rest}s"))
        };
        match self.details.format {
            Some(Format::Email) => email(length),
            Some(Format::Url) => url(length),
            Some(Format::Phone) => {
                let known = PHONES.get(length.saturating_sub(7)).copied();
                filled(known.unwrap_or("+1 202 555 0100 x"), "1234567890", length)
            }
            Some(Format::Colour) => "#3A7BD5".to_owned(),
            Some(Format::Coordinate) => "48.8584, 2.2945".to_owned(),
            Some(Format::Selection) => {
                self.details.options[..length.min(self.details.options.len())].join(self.separator())
            }
            Some(Format::Password) if !self.details.needs.contains(&Characters::Symbol) => {
                filled(&needed.collect::<String>(), "Zk4wRb9xHd2n", length)
            }
            Some(Format::Password) => filled(&needed.collect::<String>(), "Zk4#Rb9x%d2n", length),
            Some(Format::Username) => {
                filled(&needed.chain("testuser".chars()).collect::<String>(), "1234567890", length)
            }
            Some(Format::Address) => words("1 Example Street, Sampletown", ", Sample County"),
            _ => words(&needed.chain(self.sample_words().chars()).collect::<String>(), " and some more text"),
        }
    }
}
