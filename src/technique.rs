//! The names of the test design techniques, and of their kinds of point.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Technique {
    Requested,
    Complementary,
    Transition,
    State,
    Sequence,
    Completeness,
    Domain,
    Boundary,
    CauseEffect,
    Rule,
    DecisionTable,
    Extreme,
    Class,
    Partition,
    Combination,
    Fault,
    /// No technique: what the user wrote.
    Manual,
}

impl Technique {
    /// Those that are used unless the user leaves them out.
    pub const STANDARD: [Self; 7] =
        [Self::Partition, Self::Boundary, Self::Domain, Self::Extreme, Self::Rule, Self::CauseEffect, Self::Fault];

    /// As written in models and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Requested => "requested",
            Self::Complementary => "complementary",
            Self::Transition => "transition",
            Self::State => "state",
            Self::Sequence => "sequence",
            Self::Completeness => "completeness",
            Self::Domain => "domain",
            Self::Boundary => "boundary",
            Self::CauseEffect => "cause-effect",
            Self::Rule => "rule",
            Self::DecisionTable => "decision-table",
            Self::Extreme => "extreme",
            Self::Class => "class",
            Self::Partition => "partition",
            Self::Combination => "combination",
            Self::Fault => "fault",
            Self::Manual => "manual",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Requested => "Requested test",
            Self::Complementary => "Complementary tests",
            Self::Transition => "Action-state steps",
            Self::State => "States",
            Self::Sequence => "Transition sequences",
            Self::Completeness => "Completeness",
            Self::Domain => "Domain testing",
            Self::Boundary => "Boundary values",
            Self::CauseEffect => "Cause-effect",
            Self::Rule => "Rule coverage",
            Self::DecisionTable => "Decision table",
            Self::Extreme => "Extreme values",
            Self::Class => "Data classes",
            Self::Partition => "Equivalence partitions",
            Self::Combination => "Combinations",
            Self::Fault => "Planted faults",
            Self::Manual => "By hand",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TechniqueUse {
    pub technique: Technique,
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Role {
    On,
    Off,
    In,
    Out,
}

impl Role {
    /// "the nearest value that meets age >= 18 (ON point)".
    pub fn point_of(self, comparison: &str) -> String {
        let words = [
            "the nearest value that meets",
            "the nearest value that fails",
            "a value that meets",
            "a value that fails",
        ];
        format!("{} {comparison} ({} point)", words[self as usize], ["ON", "OFF", "IN", "OUT"][self as usize])
    }
}
