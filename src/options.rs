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
    /// Which sequences a model with actions gets.
    pub criterion: Criterion,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    /// Whatever catches every planted fault in few steps.
    #[default]
    Faults,
    States,
    Transitions,
    TransitionPairs,
    TransitionStatePairs,
}

impl Criterion {
    pub const ALL: [Self; 5] =
        [Self::Faults, Self::States, Self::Transitions, Self::TransitionPairs, Self::TransitionStatePairs];

    /// As written in models, and on the command line.
    pub fn name(self) -> &'static str {
        ["faults", "states", "transitions", "transition-pairs", "transition-state-pairs"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Every planted fault", "All states", "All transitions", "All transition pairs", "All transition-state pairs"]
            [self as usize]
    }
}
