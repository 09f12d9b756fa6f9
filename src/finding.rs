//! What is wrong with, or missing from, requirements and models.

use crate::text::{Span, TextEdit};
use crate::value::Values;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub requirements: Vec<String>,
    /// A short narrative in the tester's terms.
    pub message: String,
    /// Input that shows the problem; empty where none does.
    pub witness: Values,
    /// What to do about it.
    pub suggestion: Option<String>,
    /// Corrections that are safe to apply with one click; several are alternatives.
    pub fixes: Vec<Fix>,
    /// The place in the model text.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The model text is malformed, or its types do not fit.
    Syntax,
    Undefined,
    Unused,
    Conflict,
    Gap,
    Unreachable,
    Redundant,
    Unread,
    Ambiguous,
    Vague,
    Assumption,
    /// A stated limit of size or effort was reached.
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// One correction, as a change to the requirements, to the model, or to either.
/// Where there are both, a feature that has requirements takes the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    pub requirements: Option<TextEdit>,
    pub model: Option<TextEdit>,
}

impl Finding {
    pub fn new(kind: Kind, severity: Severity, message: impl Into<String>) -> Self {
        Self {
            kind,
            severity,
            requirements: Vec::new(),
            message: message.into(),
            witness: Values::default(),
            suggestion: None,
            fixes: Vec::new(),
            span: None,
        }
    }

    /// Adds the requirements involved, each once.
    pub fn about(mut self, requirements: &[String]) -> Self {
        for id in requirements {
            if !self.requirements.contains(id) {
                self.requirements.push(id.clone());
            }
        }
        self
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn shown_by(self, witness: Values) -> Self {
        Self { witness, ..self }
    }

    pub fn suggest(self, suggestion: impl Into<String>) -> Self {
        Self { suggestion: Some(suggestion.into()), ..self }
    }

    pub fn fixed_by(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }
}
