//! The phrases of instructions. They are matched on the bare words, so a list needs no grammar of its language.

use super::phrases_of;
use crate::reader::words::Word;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// One list for each language.
pub static INSTRUCTIONS: LazyLock<[Vocabulary; 2]> = LazyLock::new(|| {
    [include_str!("instructions-english.txt"), include_str!("instructions-german.txt")].map(Vocabulary::new)
});

/// What a phrase does in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A verb that asks for something.
    Order,
    /// A verb that asks for a test to be added.
    Add,
    /// A verb that asks for something to be tested.
    Try,
    Explain,
    Omit,
    /// Turns from what is wanted to what is not.
    Except,
    Only,
    And,
    Filler,
    /// Opens words that say which fields it is meant for, or which values.
    With,
    OneTest,
    /// The tests as a whole.
    Suite,
    States,
    /// What is done anyway; the detail says how.
    Given,
    Technique,
    Points,
    Strength,
    Columns,
    Criterion,
    /// Shows that the sentence is about testing, wherever it stands.
    Testing,
    Unknown,
}

const PARTS: [Part; 20] = {
    use Part::*;
    [
        Order, Add, Try, Explain, Omit, Except, Only, And, Filler, With, OneTest, Suite, States, Given, Technique,
        Points, Strength, Columns, Criterion, Testing,
    ]
};

#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub part: Part,
    pub detail: &'static str,
    /// The index of the token that it starts in, and of the one after it.
    pub start: usize,
    pub end: usize,
}

type Pattern = (Vec<&'static str>, Part, &'static str);

/// By their first letter.
pub struct Vocabulary(FxHashMap<char, Vec<Pattern>>);

/// The tokens' words in lower case, each with the index of its token.
pub fn bare(words: &[Word]) -> Vec<(String, usize)> {
    let split = |(at, word): (usize, &Word)| {
        let parts = word.text.split([' ', '-', '‑']).filter(|part| !part.is_empty());
        parts.map(|part| (part.to_lowercase(), at)).collect::<Vec<_>>()
    };
    let mut all: Vec<(String, usize)> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let mut parts = split((at, word)).into_iter();
        // The two halves of a compound are one word here.
        let is_half = at > 0
            && !word.spaced
            && word.origin.as_ref().is_some_and(|origin| origin.is_noun)
            && !words[at - 1].text.ends_with('-');
        all.last_mut()
            .filter(|_| is_half)
            .into_iter()
            .for_each(|(last, _)| last.extend(parts.next().map(|(half, _)| half)));
        all.extend(parts);
    }
    all
}

impl Vocabulary {
    fn new(data: &'static str) -> Self {
        let mut all: FxHashMap<char, Vec<Pattern>> = FxHashMap::default();
        for ((name, detail), text) in phrases_of(data) {
            let part = PARTS.into_iter().find(|part| format!("{part:?}") == name);
            debug_assert!(part.is_some(), "unknown part {name}");
            let pattern = part.map(|part| (text.split(' ').collect(), part, detail));
            all.entry(text.chars().next().unwrap_or_default()).or_default().extend(pattern);
        }
        Self(all)
    }

    fn at<'a>(&'a self, words: &'a [(String, usize)]) -> impl Iterator<Item = &'a Pattern> {
        let fits = |(pattern, (word, _)): (&&str, &(String, usize))| {
            pattern.strip_suffix('*').map_or(pattern == word, |start| word.starts_with(start))
        };
        let candidates = words[0].0.chars().next().and_then(|first| self.0.get(&first)).into_iter().flatten();
        candidates.filter(move |(pattern, ..)| pattern.len() <= words.len() && pattern.iter().zip(words).all(fits))
    }

    /// The words as phrases: the longest at each place, and of those the first in the list.
    pub fn phrases(&self, words: &[(String, usize)]) -> Vec<Phrase> {
        let (mut all, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let found = self.at(&words[at..]).filter(|pattern| pattern.1 != Part::Testing);
            let longest = found.min_by_key(|pattern| std::cmp::Reverse(pattern.0.len()));
            let (length, part, detail) =
                longest.map_or((1, Part::Unknown, ""), |(pattern, part, detail)| (pattern.len(), *part, *detail));
            all.push(Phrase { part, detail, start: words[at].1, end: words[at + length - 1].1 + 1 });
            at += length;
        }
        all
    }

    pub fn is_about_testing(&self, words: &[(String, usize)]) -> bool {
        (0..words.len()).any(|at| self.at(&words[at..]).any(|pattern| pattern.1 == Part::Testing))
    }
}
