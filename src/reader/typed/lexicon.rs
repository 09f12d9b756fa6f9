//! The words of typed fields, as data.

use crate::reader::words::{Token, Word};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Each language adds its phrases for the same kinds.
const DATA: [&str; 2] = [include_str!("english.txt"), include_str!("german.txt")];

/// The kinds and details of each phrase, by its letters. What only starts a phrase has none.
static PHRASES: LazyLock<FxHashMap<String, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (entry, phrase) in DATA.into_iter().flat_map(crate::reader::language::phrases_of) {
        let letters = letters(phrase);
        letters.char_indices().for_each(|(end, _)| _ = all.entry(letters[..end].to_owned()).or_default());
        all.entry(letters).or_default().push(entry);
    }
    all
});

fn letters(text: &str) -> String {
    let mut letters = text.to_lowercase();
    if text.len() > 1 && !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        letters = letters.replace([' ', '-'], "").replace('’', "'");
    }
    letters
}

/// The detail of a word or phrase of that kind.
pub fn meaning(text: &str, kind: &str) -> Option<&'static str> {
    PHRASES.get(&letters(text))?.iter().find(|(own, _)| *own == kind).map(|(_, detail)| *detail)
}

pub trait Phrases {
    /// The detail of the longest phrase of that kind that the words start with, and the words after it.
    fn opening(&self, kind: &str) -> Option<(&'static str, &[Word])>;

    fn past(&self, kind: &str) -> Option<&[Word]> {
        self.opening(kind).map(|(_, rest)| rest)
    }

    /// The detail, if the words are one phrase of that kind.
    fn being(&self, kind: &str) -> Option<&'static str> {
        self.opening(kind).filter(|(_, rest)| rest.is_empty()).map(|(detail, _)| detail)
    }

    /// The detail of the longest phrase of that kind that the words end with.
    fn closing(&self, kind: &str) -> Option<&'static str>;
}

/// The detail and the length in words of the longest such phrase, with each word as `spelling` gives it.
fn longest(words: &[Word], kind: &str, spelling: fn(&Token) -> &str) -> Option<(&'static str, usize)> {
    let (mut start, mut found) = (String::with_capacity(32), None);
    for (at, word) in words.iter().enumerate() {
        if word.text == "-" && at > 0 && !word.spaced {
            continue;
        }
        start.push_str(&letters(spelling(word)));
        let Some(senses) = PHRASES.get(&start) else { break };
        let sense = senses.iter().find(|(own, _)| *own == kind);
        found = sense.map(|(_, detail)| (*detail, at + 1)).or(found);
    }
    found
}

impl Phrases for [Word] {
    fn opening(&self, kind: &str) -> Option<(&'static str, &[Word])> {
        let glossed = self.first()?.origin.as_ref().and_then(|_| longest(self, kind, Token::gloss));
        let found = glossed.into_iter().chain(longest(self, kind, |word| &word.text)).max_by_key(|(_, length)| *length);
        found.map(|(detail, length)| (detail, &self[length..]))
    }

    fn closing(&self, kind: &str) -> Option<&'static str> {
        (0..self.len()).find_map(|at| self[at..].being(kind))
    }
}
