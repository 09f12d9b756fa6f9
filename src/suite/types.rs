//! A finished suite, as the app shows it and the exports write it.

use super::{Behaviour, Combinations, Hand};
use crate::finding::Finding;
use crate::options::Options;
pub use crate::step::Step;
pub use crate::technique::{Role, Technique, TechniqueUse};
pub use crate::value::{Value, Values};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suite {
    /// The visible fields, in the model's order.
    pub fields: Vec<Column>,
    /// New ones are ordered so that any first N cover as much as they can, after the earlier ones in their order.
    pub tests: Vec<Test>,
    /// The techniques that had something to do, and why.
    pub techniques: Vec<TechniqueUse>,
    /// How many tests it would take to try every valid value of every input: a whole number with
    /// thousands separators, "about 3.2 × 10^18", or "infinitely many".
    pub exhaustive: String,
    pub coverage: Coverage,
    /// One row for each comparison of numbers.
    pub domains: Vec<DomainRow>,
    /// One for each number or text input.
    pub lines: Vec<NumberLine>,
    /// For a model with actions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<Behaviour>,
    /// Where combinations were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combinations: Option<Combinations>,
    pub findings: Vec<Finding>,
    /// What the tests were made from.
    #[serde(default)]
    pub model: String,
    #[serde(default)]
    pub options: Options,
    /// The number of the last id that was given out, to this suite's tests or to earlier ones.
    #[serde(default)]
    pub issued: u32,
    /// Tests that the user removed, and that are not to come back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Test>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub input: bool,
    /// Whether its values are numbers.
    pub numeric: bool,
    pub unit: Option<String>,
    pub requirements: Vec<String>,
    /// For a result, the requirements whose rules work it out, directly or through hidden values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_by: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Test {
    pub id: String,
    /// A few words on what it is mainly for.
    pub title: String,
    pub requirements: Vec<String>,
    /// What it is the first test to show, and why each value that matters was chosen.
    pub reasons: Vec<Reason>,
    /// A stateless test has one.
    pub steps: Vec<Step>,
    #[serde(skip_serializing_if = "Hand::is_empty")]
    pub hand: Hand,
    /// Where what was done by hand contradicts the model, and the user has yet to choose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub collisions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub technique: Technique,
    pub text: String,
    /// The input whose value this explains.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

/// Recomputed from the finished tests by evaluation alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// Of every technique but `Fault`.
    pub goals: Vec<GoalReport>,
    /// For a fault, covered means caught and impossible means equivalent.
    pub faults: Vec<GoalReport>,
    /// What the first 1, 2, … tests reach together.
    pub curve: Vec<Reached>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalReport {
    pub technique: Technique,
    /// For a fault, its kind, such as "wrong comparison".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    pub text: String,
    pub requirements: Vec<String>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// By this test first.
    Covered(String),
    /// Some input would cover it, but no test does.
    Missed,
    /// No input can, because of these requirements.
    Impossible(Vec<String>),
    /// The search ran out of budget, or an error in the model is in the way.
    NotDecided,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reached {
    pub goals: usize,
    pub faults: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DomainRow {
    pub condition: String,
    pub requirements: Vec<String>,
    /// An equality has two OUT points, and an inequality two IN points.
    pub points: Vec<DomainPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DomainPoint {
    pub role: Role,
    /// The values that qualify, such as "9.99" or "≥ 10.01".
    pub wanted: String,
    /// The value in the test that covers it.
    pub value: Option<String>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberLine {
    pub field: String,
    /// Whether the numbers are lengths of text, or counts of chosen options.
    pub length: bool,
    /// Whether they are such counts.
    #[serde(default)]
    pub counted: bool,
    /// In ascending order.
    pub partitions: Vec<Partition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    /// Both ends are included; `None` is open.
    pub from: Option<String>,
    pub to: Option<String>,
    pub valid: bool,
    /// The values that tests use, in ascending order.
    pub points: Vec<TestPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestPoint {
    pub value: String,
    pub tests: Vec<String>,
}

/// How good a suite is that the user already has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// One for each of the user's tests, in their order.
    pub tests: Vec<Verdict>,
    /// What the user's right tests reach, counting only the results that they state.
    pub coverage: Coverage,
    /// The tests that would complete it.
    pub additions: Vec<Test>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub id: String,
    pub status: Status,
    /// Why it is wrong, unusable or redundant.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Needed,
    /// All the redundant tests can go together at no loss of coverage.
    Redundant,
    /// An expected result differs from the model's.
    Wrong,
    /// It lacks an input that matters, gives one that cannot occur, or expects a result that is left open.
    Unusable,
}
