//! What the importers of other tools' models share.

pub mod conditions;
pub mod feel;
pub mod script;
pub mod variables;
pub mod xml;

use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_TEXT_BYTES;
use crate::model::edit::key;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Import {
    /// What the file calls itself; may be empty.
    pub name: String,
    pub model: String,
    /// What could not be carried over exactly. The model's own findings are not among them.
    pub findings: Vec<Finding>,
}

impl Import {
    pub(super) fn new(
        name: String,
        lines: impl Iterator<Item = String>,
        findings: Vec<Finding>,
    ) -> Result<Self, String> {
        let mut model = String::new();
        for line in lines {
            model += &(line + "\n");
            if model.len() > MAX_TEXT_BYTES {
                let most = MAX_TEXT_BYTES / 1_000_000;
                return Err(format!("The model of this file would be over {most} MB. Split the file."));
            }
        }
        Ok(Self { name, model, findings })
    }
}

/// What an import could not carry over exactly, each said once.
#[derive(Default)]
pub struct Remarks(IndexMap<String, Finding>);

impl Remarks {
    /// Tests lack something that the file says, or may differ from it.
    pub fn unsupported(&mut self, message: String) {
        self.add(Finding::new(Kind::Unread, Severity::Warning, format!("Not supported: {message}")));
    }

    /// Tests keep to the file, but take only some of what it allows.
    pub fn assumed(&mut self, message: String) {
        self.add(Finding::new(Kind::Assumption, Severity::Note, message));
    }

    pub fn add(&mut self, finding: Finding) {
        self.0.insert(finding.message.clone(), finding);
    }

    /// The remarks head the model as comments, where they stay with the project.
    pub fn finish(self, name: String, sections: impl IntoIterator<Item = Vec<String>>) -> Result<Import, String> {
        let mut findings: Vec<Finding> = self.0.into_values().collect();
        findings.sort_by_key(|finding| finding.severity);
        let comments = findings.iter().map(|finding| format!("# {}", xml::one_line(&finding.message))).collect();
        let sections = [comments].into_iter().chain(sections).filter(|lines: &Vec<String>| !lines.is_empty());
        Import::new(name, sections.flat_map(|lines| [String::new()].into_iter().chain(lines)).skip(1), findings)
    }
}

/// Hands out names that differ in more than case and spacing.
#[derive(Default)]
pub struct Names {
    taken: FxHashSet<String>,
    last_number: FxHashMap<String, usize>,
}

impl Names {
    /// `wanted`, or else `wanted (2)` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(key(&name)) {
            let number = self.last_number.entry(key(wanted)).or_insert(1);
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }
}

/// The start of a text, on one line, for a message or a name.
pub fn excerpt(text: &str) -> String {
    let text = xml::one_line(text);
    text.char_indices().nth(200).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
