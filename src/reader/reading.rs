//! What the reader made of a text.

use crate::finding::Finding;
use crate::text::Span;
use serde::{Deserialize, Serialize};

/// Fields, terms and instructions that several features share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The code of the language that the text was read in, such as `de`; empty for English.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub language: String,
    /// Model text, each statement tagged with its requirement.
    pub model: String,
    /// The feature's own sentences, list items and table rows, in order.
    pub sentences: Vec<Sentence>,
    /// The instructions that come from contexts. Their places are in those.
    pub inherited: Vec<Sentence>,
    pub names: Vec<Name>,
    /// The reader's own: unread, ambiguous and vague text, and what it assumed.
    pub findings: Vec<Finding>,
    /// The simple conditions, in positive form and the text's own words.
    pub causes: Vec<String>,
    pub effects: Vec<Consequence>,
    /// Whether some of the text is unread or in doubt.
    pub flagged: bool,
    /// The requirements and contexts whose reading is an LLM's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_llm: Vec<String>,
    /// In a feature that an LLM has read, those that it has not read as they stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// The id of its requirement, which several sentences can share.
    pub requirement: String,
    pub span: Span,
    pub status: Status,
    /// How it was read, or why it was not, in plain words.
    pub explanation: String,
    pub role: Role,
    /// Where it is in doubt: the sentence reworded so that it has one of its meanings.
    pub readings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Statement,
    /// It says how to test.
    Instruction,
    Heading,
    /// A table's row, or an item that is read with the sentence before its list.
    Part,
}

/// A field, and the words that were taken to mean it. The first wording is its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name {
    pub field: String,
    pub sort: Sort,
    pub wordings: Vec<Wording>,
    /// The reader cannot tell whether it is a field of its own.
    pub is_unsure: bool,
    /// The field that it may then be.
    pub maybe: Option<String>,
}

/// Only fields of one sort can be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Number,
    Flag,
    Choice,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    pub text: String,
    pub requirements: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Read,
    Doubt,
    Unread,
    /// A heading or other text that states no rule.
    Background,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consequence {
    pub text: String,
    /// A formula over `c1`, `c2`, …, the causes in order.
    pub when: String,
}
