//! What a user can choose about generation.

use crate::suite::Technique;
use serde::{Deserialize, Serialize};

/// A model's `option` statements take precedence over these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Test both neighbours of each stated boundary, not just the one across it.
    pub three_value: bool,
    /// A test for every possible column of the full decision tables.
    pub columns: bool,
    /// Cover every combination of the partitions of this many inputs.
    pub strength: Option<usize>,
    pub skip: Vec<Technique>,
    pub effort: Effort,
    pub seed: u64,
}

/// How much work goes into hard goals and into shrinking the suite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Quick,
    #[default]
    Normal,
    Thorough,
}
