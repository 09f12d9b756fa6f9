//! One step of a test: what is entered, and what must come of it.

use crate::value::Values;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub action: String,
    /// False if the input must be rejected, or the action refused. In a sequence `expected` then has the
    /// values that must stay as they were; otherwise it has just the error message, if there is one.
    pub valid: bool,
    pub inputs: Values,
    pub expected: Values,
    /// The names in `expected` that are responses in free text, not fields. Their value is true.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub responses: Vec<String>,
    /// In a sequence: the state after it, named or derived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Whether it only leads to the published state that the feature starts from.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub precondition: bool,
    /// The limit or validity rule that invalid input breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejection: Option<String>,
    /// Inputs for which any valid value would serve.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub irrelevant: Vec<String>,
    /// Results that the requirements leave open for this input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undetermined: Vec<String>,
    /// Results with endless decimals, which `expected` gives to ten places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approximate: Vec<String>,
}
