//! Explanations and findings in the language of the requirements.
//!
//! The engine writes English. Where its results leave it, each sentence is looked up in a catalogue of English
//! patterns, so that the engine need not know of languages, and the user's own words pass through untouched.

mod labels;
mod pattern;
mod results;

pub use labels::Labels;
pub use results::{Translate, translated};

use crate::text::capitalised;
use pattern::{Pattern, Slot, ends, outside_marks};
use std::sync::LazyLock;

/// The codes of the languages other than English. The catalogues are apart, as only the worker needs them.
pub const CODES: [&str; 1] = ["de"];
static CATALOGUES: LazyLock<[Catalogue; 1]> = LazyLock::new(|| [include_str!("german.txt")].map(Catalogue::new));

/// A sentence of more bytes is a long list, and stays in English.
const LONGEST: usize = 4000;

/// The code in the model's last `option language`.
pub fn language_of(model: &str) -> Option<String> {
    model.lines().rev().find_map(|line| {
        let statement = line.split('#').next()?.rsplit(':').next()?.to_lowercase();
        let ["option", "language", code] = statement.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        Some(code.to_owned())
    })
}

pub struct Catalogue {
    /// In the order in which they are tried.
    entries: Vec<Entry>,
    /// How a text must start and end to match each of them.
    ends: Vec<[u8; 2]>,
}

struct Entry {
    pattern: Pattern,
    /// In a main clause, and in a subordinate one.
    translations: [&'static str; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Sentence,
    Main,
    Subordinate,
}

impl Catalogue {
    /// `None` for English.
    pub fn of(code: &str) -> Option<&'static Self> {
        CODES.iter().position(|known| *known == code).map(|at| &CATALOGUES[at])
    }

    pub fn of_model(model: &str) -> Option<&'static Self> {
        Self::of(&language_of(model)?)
    }

    fn new(data: &'static str) -> Self {
        let mut entries = Vec::new();
        for section in data.split("\n##") {
            let entry = |(key, text): (&str, &'static str)| {
                let (main, subordinate) = text.split_once(" || ").unwrap_or((text, text));
                Entry { pattern: Pattern::new(key), translations: [main, subordinate] }
            };
            let first = entries.len();
            entries.extend(
                section
                    .lines()
                    .filter(|line| !line.starts_with('#'))
                    .filter_map(|line| line.split_once(" ⇒ "))
                    .map(entry),
            );
            entries[first..].sort_by_key(|entry: &Entry| std::cmp::Reverse(entry.pattern.weight()));
        }
        Self { ends: entries.iter().map(|entry| entry.pattern.ends()).collect(), entries }
    }

    /// What the catalogue lacks stays in English.
    pub fn text(&self, english: &str) -> String {
        let mut open_ended = self.entries.iter().take_while(|entry| entry.pattern.slots.contains(&Slot::Rest));
        if let Some(text) = open_ended.find_map(|entry| self.filled(entry, english, Place::Sentence)) {
            return text;
        }
        let each = |sentence: &str| {
            let words = sentence.strip_suffix('.').unwrap_or(sentence);
            let text = self.phrase(words, Place::Sentence) + &sentence[words.len()..];
            if sentence.starts_with(char::is_uppercase) { capitalised(&text) } else { text }
        };
        sentences(english).into_iter().map(each).collect::<Vec<_>>().join(" ")
    }

    fn phrase(&self, english: &str, place: Place) -> String {
        let (own, entries) = (ends(english, english), self.ends.iter().zip(&self.entries));
        let suits =
            |wanted: &[u8; 2]| (wanted[0] == 0 || wanted[0] == own[0]) && (wanted[1] == 0 || wanted[1] == own[1]);
        let mut entries = entries.filter(|(ends, _)| suits(ends) && english.len() <= LONGEST).map(|(_, entry)| entry);
        entries.find_map(|entry| self.filled(entry, english, place)).unwrap_or_else(|| english.to_owned())
    }

    fn filled(&self, entry: &Entry, english: &str, place: Place) -> Option<String> {
        let parts = entry.pattern.matched(english, place == Place::Sentence)?;
        let part = |at: usize| {
            let text = *parts.get(at)?;
            let opens = place == Place::Sentence && text.as_ptr() == english.as_ptr();
            Some(match entry.pattern.slots[at] {
                Slot::Own | Slot::Rest | Slot::Word | Slot::Digits => text.to_owned(),
                Slot::Number => text.chars().map(|letter| self.phrase(&letter.to_string(), Place::Main)).collect(),
                Slot::Subordinate => self.phrase(text, Place::Subordinate),
                Slot::Alike if place == Place::Subordinate => self.phrase(text, place),
                Slot::Worded | Slot::Alike => self.phrase(text, if opens { place } else { Place::Main }),
            })
        };
        // `{}` is the next slot, and `{2}` the second.
        let pieces = entry.translations[usize::from(place == Place::Subordinate)].split(['{', '}']).enumerate();
        let piece = |(at, piece): (usize, &str)| match at % 2 {
            0 => Some(piece.to_owned()),
            _ => part(piece.parse::<usize>().map_or(at / 2, |number| number - 1)),
        };
        pieces.map(piece).collect()
    }
}

fn sentences(text: &str) -> Vec<&str> {
    let (mut all, mut start) = (Vec::new(), 0);
    for at in outside_marks(text).filter(|at| text[*at..].starts_with(' ')) {
        let is_next =
            text[at + 1..].starts_with(|first: char| first.is_uppercase() || first == '“' || first.is_ascii_digit());
        if is_next && text[..at].trim_end_matches('”').ends_with(['.', '?']) {
            all.push(&text[start..at]);
            start = at + 1;
        }
    }
    all.push(&text[start..]);
    all
}
