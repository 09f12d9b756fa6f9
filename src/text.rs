//! Places in a text, and changes to it.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A range of UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// One change to a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextEdit {
    /// Adds a line at the end.
    Append(String),
    Replace(Span, String),
}

impl TextEdit {
    /// The changed text, or `None` if the edit does not fit `text`.
    pub fn apply(&self, text: &str) -> Option<String> {
        match self {
            Self::Append(line) if text.trim().is_empty() => Some(format!("{line}\n")),
            Self::Append(line) => Some(format!("{}\n{line}\n", text.trim_end())),
            Self::Replace(span, new) => Some(format!("{}{new}{}", text.get(..span.start)?, text.get(span.end..)?)),
        }
    }
}

/// "a", "a and b", "a, b and c".
pub fn listing<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// The words with one space between them.
pub fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&word, &other.to_lowercase());
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// "12,345".
pub fn grouped(number: u64) -> String {
    match (number / 1000, number % 1000) {
        (0, last) => last.to_string(),
        (rest, last) => format!("{},{last:03}", grouped(rest)),
    }
}

/// A count of any size: "12,345", or "about 3.2 × 10^18".
pub fn roughly(count: f64) -> String {
    match format!("{count:.1e}").split_once('e') {
        Some((mantissa, exponent)) if count >= 1e15 => format!("about {mantissa} × 10^{exponent}"),
        Some(_) => grouped(count as u64),
        None => "over 10^308".to_owned(),
    }
}

/// "1 test", "2 tests".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text with the line breaks that a browser's text box gives, so that spans fit both.
pub fn with_plain_line_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
