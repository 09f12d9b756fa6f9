//! What the user has told the reader: how to take single sentences, and which wordings name which field.
//!
//! Both go by the words alone, so they survive edits elsewhere, reordering and renumbering.

mod offers;
mod rewriting;

pub use offers::{Marking, Offer, Question};
pub(super) use rewriting::Rewritten;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guidance {
    pub choices: Vec<Choice>,
    pub aliases: Vec<Alias>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// As written, without its id.
    pub sentence: String,
    pub taken: Taken,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Taken {
    /// The reader gets these words in its place.
    As(String),
    Background,
}

/// A wording and the field that it names. Where the two are the same, no other wording names that field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Alias {
    pub wording: String,
    pub field: String,
    /// The wording says no to a yes/no field.
    pub opposite: bool,
}

/// The same for a sentence however it is wrapped, and with or without its full stop.
fn key(sentence: &str) -> String {
    sentence.trim_end().trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Guidance {
    pub fn taken(&self, sentence: &str) -> Option<&Taken> {
        let wanted = (!self.choices.is_empty()).then(|| key(sentence))?;
        self.choices.iter().find(|choice| key(&choice.sentence) == wanted).map(|choice| &choice.taken)
    }

    /// With `None`, the sentence is left to the reader again.
    pub fn choose(&mut self, sentence: &str, taken: Option<Taken>) {
        let sentence = key(sentence);
        self.choices.retain(|choice| key(&choice.sentence) != sentence);
        self.choices.extend(taken.map(|taken| Choice { sentence, taken }));
    }

    /// Makes all `wordings` of one field name another.
    pub fn merge(&mut self, wordings: &[String], field: &str, opposite: bool) {
        let earlier = std::mem::take(&mut self.aliases);
        let is_merged = |name: &String| wordings.contains(name);
        let moved =
            |alias: &Alias| Alias { field: field.to_owned(), opposite: alias.opposite != opposite, ..alias.clone() };
        self.aliases
            .extend(earlier.iter().map(|alias| if is_merged(&alias.field) { moved(alias) } else { alias.clone() }));
        let new = wordings.iter().filter(|wording| earlier.iter().all(|alias| alias.wording != **wording));
        self.aliases.extend(new.map(|wording| Alias { wording: wording.clone(), field: field.to_owned(), opposite }));
    }

    /// Gives a wording a field of its own.
    pub fn split(&mut self, wording: &str) {
        self.forget(wording);
        self.aliases.push(Alias { wording: wording.to_owned(), field: wording.to_owned(), opposite: false });
    }

    /// Leaves a wording to the reader again.
    pub fn forget(&mut self, wording: &str) {
        self.aliases.retain(|alias| alias.wording != wording);
    }
}
