//! The phrases of behaviour. Unlike classes, they are looked for on demand, and may span several tokens.

use super::{Class, ENGLISH, ENGLISH_DATA, entries, phrases_of};
use crate::reader::words::{Word, Words};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

macro_rules! cues {
    ($($(#[$note:meta])* $name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue {
            $($(#[$note])* $name,)*
        }

        const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

cues! {
    Initially Initial Start
    /// Stands between a verb and the value that it gives.
    Link
    New Hidden Shown
    /// Opens words that say where or to whom a value is shown.
    Audience
    States
    /// May stand between a subject and its list of states.
    Listing
    When While Anywhere Elsewhere Try Holds Reach Sink Climb
    /// A comparison that speaks of a change.
    Moving
    Afterwards
    /// "Would take the total over 5".
    Make
    Left Empty Repeated
    /// Someone who acts, besides the people that the rules know.
    Agent
    Move Back Stay Unchanged Nothing Reset Clear Refused Refuse Allowed
    /// Stands for the action that was just named.
    Attempt
    Saying Unlisted Above Ceiling Floor
    Born
    Take
    Give
    Message
    Article
    Lessen
    Require
    /// Names where a cost that was just given comes from.
    Taken
    Exception
    /// Says that an action needs more than there is.
    Shortfall
    NoOther Nobody Stands OtherCases
    /// "Decline", of something that ends with a `Case` or is just an `Asking`, before words of `Manner`.
    TurnDown Case Asking Manner
    Given Publish Unpublish Column Bare Ending
}

struct Phrase {
    text: &'static str,
    /// Each word, and whether it is a stem.
    words: Vec<(String, bool)>,
    detail: &'static str,
    initial: u8,
}

static PHRASES: LazyLock<Vec<Vec<Phrase>>> = LazyLock::new(|| {
    let mut all: Vec<Vec<Phrase>> = NAMES.iter().map(|_| Vec::new()).collect();
    let pattern =
        |word: &str| word.strip_suffix('~').map_or((word.to_owned(), false), |base| (ENGLISH.stem(base), true));
    for ((name, detail), text) in phrases_of(include_str!("behaviour.txt")) {
        let cue = NAMES.iter().position(|known| *known == name);
        debug_assert!(cue.is_some(), "unknown cue {name}");
        let words: Vec<_> = text.split(' ').map(pattern).collect();
        if let Some(cue) = cue {
            all[cue].push(Phrase { text, initial: initial(&words[0].0), words, detail });
        }
    }
    all
});

/// The bare form of each known verb, by its stem.
static VERBS: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let verbs = entries(ENGLISH_DATA).into_iter().filter(|((class, _), _)| *class == Class::Verb);
    verbs.filter_map(|(_, verb)| verb.strip_suffix('~')).map(|verb| (ENGLISH.stem(verb), verb)).collect()
});

fn initial(text: &str) -> u8 {
    text.bytes().next().unwrap_or_default().to_ascii_lowercase()
}

/// The length and the detail of each phrase of the cue that the words start with.
fn fitting(words: &[Word], cue: Cue) -> impl Iterator<Item = (usize, &'static str)> {
    let initials = words.first().map(|first| [initial(&first.stem), initial(first.gloss())]).unwrap_or_default();
    let candidates =
        PHRASES[cue as usize].iter().filter(move |it| it.initial == initials[0] || it.initial == initials[1]);
    candidates.filter_map(move |phrase| Some((words.phrase_length(&phrase.words)?, phrase.detail)))
}

/// "take" for "takes", "taken" or "taking".
pub fn bare_verb(verb: &str) -> String {
    let form = ENGLISH.form(verb);
    let listed =
        PHRASES[Cue::Bare as usize].iter().find(|phrase| phrase.text == form.lower).map(|phrase| phrase.detail);
    let irregular = ENGLISH.irregular.get(form.lower.as_str()).map(|(base, _)| *base);
    if let Some(known) = listed.or(irregular).or(VERBS.get(&form.stem).copied()) {
        return known.to_owned();
    }
    let endings = PHRASES[Cue::Ending as usize].iter().filter(|ending| form.lower.ends_with(ending.text));
    match endings.max_by_key(|ending| ending.text.len()).filter(|_| ENGLISH.inflection(&form.lower).is_some()) {
        Some(ending) => format!("{}{}", &form.lower[..form.lower.len() - ending.text.len()], ending.detail),
        None => form.lower,
    }
}

pub trait Cued {
    /// What follows the longest phrase of the cue that the words start with.
    fn past(&self, cue: Cue) -> Option<&[Word]>;
    /// The detail of the cue's phrase that is all of the words.
    fn meaning(&self, cue: Cue) -> Option<&'static str>;
    /// What stands before and after the cue's first phrase.
    fn split_by(&self, cue: Cue) -> Option<(&[Word], &[Word])>;
    /// What precedes the longest phrase of the cue that the words end with.
    fn before(&self, cue: Cue) -> Option<&[Word]>;
    /// Without the cue at its start, if it is there.
    fn beyond(&self, cue: Cue) -> &[Word];

    fn opens(&self, cue: Cue) -> bool {
        self.past(cue).is_some()
    }

    fn says(&self, cue: Cue) -> bool {
        self.meaning(cue).is_some()
    }

    fn mentions(&self, cue: Cue) -> bool {
        self.split_by(cue).is_some()
    }
}

impl Cued for [Word] {
    fn past(&self, cue: Cue) -> Option<&[Word]> {
        fitting(self, cue).map(|(length, _)| length).max().map(|length| &self[length..])
    }

    fn meaning(&self, cue: Cue) -> Option<&'static str> {
        fitting(self, cue).find(|(length, _)| *length == self.len()).map(|(_, detail)| detail)
    }

    fn split_by(&self, cue: Cue) -> Option<(&[Word], &[Word])> {
        (0..self.len()).find_map(|at| Some((&self[..at], self[at..].past(cue)?)))
    }

    fn before(&self, cue: Cue) -> Option<&[Word]> {
        (0..self.len()).find(|at| self[*at..].says(cue)).map(|at| &self[..at])
    }

    fn beyond(&self, cue: Cue) -> &[Word] {
        self.past(cue).unwrap_or(self)
    }
}
