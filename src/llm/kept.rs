//! What a feature keeps of an LLM's work.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kept {
    pub translation: Translation,
    pub rewording: Rewording,
}

/// An LLM's reading. It has no entries where the built-in reader reads everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translation {
    /// The requirements and contexts as they were when it was made.
    pub entries: Vec<Entry>,
    /// Tagged with the ids of `entries`.
    pub model: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// A checksum, so that words which the user has deleted do not travel on in exports and links.
    pub text: String,
    /// That of the heading, lead-in or table header that it stands under.
    pub lead: String,
    /// The name of the LLM.
    pub by: String,
    pub notes: Vec<(Note, String)>,
}

/// What an LLM can say about a requirement, apart from statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    NoRule,
    Doubt,
    Unread,
}

impl Note {
    /// As written in an answer, and in a saved project.
    pub fn name(self) -> &'static str {
        ["none", "doubt", "unread"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::NoRule, Self::Doubt, Self::Unread].into_iter().find(|note| note.name().eq_ignore_ascii_case(name))
    }
}

/// The tests' titles and reasons in another language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rewording {
    pub language: String,
    /// By the engine's own wording, so a text that changes is never shown with an old translation.
    pub texts: BTreeMap<String, String>,
}
