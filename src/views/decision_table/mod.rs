//! Decision tables: the rules as written, every combination of their conditions, and that table collapsed.

mod collapse;
mod edit;
mod full;
mod written;

pub use edit::{Cells, Edit, apply};
pub use written::{groups, written};

use super::Sample;
use crate::model::edit::Place;
use collapse::collapse;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// A column for each rule.
    #[default]
    Rules,
    Collapsed,
    Full,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub conditions: Vec<Condition>,
    pub results: Vec<String>,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// As model text.
    pub source: String,
    pub label: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// For each condition; `None` if it does not matter.
    pub cells: Vec<Option<bool>>,
    /// For each result. Empty if no input meets the conditions.
    pub entries: Vec<Entry>,
    pub requirements: Vec<String>,
    pub tests: Vec<String>,
    /// For a rule as written: where its condition is, and the words that say when it is tried.
    pub rule: Option<(Place, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Entry {
    /// As a user would type it: `5`, `gold`, `+= 3`.
    Value(String),
    Gap,
    Conflict,
    /// An amount in a case that is turned down.
    Rejected,
    /// It depends on something that is not known.
    Unknown,
}

/// The table for `results`, with the tests that fall in each column. The error says why it has no such form.
pub fn table(text: &str, results: &[String], form: Form, tests: &[Sample]) -> Result<Table, String> {
    match form {
        Form::Rules => Ok(written::with_tests(text, results, tests)),
        _ => full::combinations(text, results, form, tests),
    }
}
