//! What a suite says about a model with actions.

use super::{Outcome, Step, Values};
pub use crate::model::edit::steps::MissingStep;
use crate::options::Criterion;
use crate::text::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Behaviour {
    pub criterion: Criterion,
    /// How the states were derived, and whether the search saw every situation.
    pub derivation: String,
    /// Phases A, B and C.
    pub phases: Vec<Phase>,
    /// The named states or the nodes of a process, in the model's order; without those, the derived states.
    pub states: Vec<StateReport>,
    pub actions: Vec<String>,
    /// What each action was found to do in each state.
    pub transitions: Vec<TransitionReport>,
    /// Each step or flow of the model text, with the tests that take it.
    pub steps: Vec<StepReport>,
    /// States and actions with no stated response, up to `limits::MAX_MISSING_STEPS`.
    pub missing: Vec<MissingStep>,
    pub published: Vec<Published>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// Such as "Phase A".
    pub name: String,
    pub text: String,
    pub covered: usize,
    /// Its goals that are not shown to be impossible.
    pub possible: usize,
    /// The tests that are the first to cover one of its goals.
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateReport {
    pub name: String,
    /// Covered where a test reaches it, and impossible where none can.
    pub outcome: Outcome,
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransitionReport {
    pub from: String,
    pub action: String,
    pub to: String,
    pub refused: bool,
    pub requirements: Vec<String>,
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepReport {
    /// That of the statement.
    pub span: Span,
    pub outcome: Outcome,
    pub tests: Vec<String>,
}

/// A state that other features can start from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub name: String,
    pub description: String,
    /// A shortest way there, with this feature's own precondition first.
    pub steps: Vec<Step>,
    /// The remembered values there, hidden and carried ones too.
    pub values: Values,
}
