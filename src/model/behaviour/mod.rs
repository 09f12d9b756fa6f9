//! Actions, states and processes in the model language. A process is a machine that can be in several places at once.

mod check;
mod process;
pub mod syntax;

pub(super) use check::{MachineBuilder, remember};

use super::Effect;
use crate::step::Step;
use crate::text::Span;
use crate::value::Values;
use syntax::{NodeKind, Verdict};

/// The checked behaviour of a model. Its conditions are among the model's rules, as rules without effects.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    /// The named states, or the nodes of a process.
    pub places: Vec<Place>,
    pub start: usize,
    /// The field that holds the named state.
    pub state_field: Option<usize>,
    pub actions: Vec<Action>,
    pub transitions: Vec<Transition>,
    /// The requirements that refuse every missing step, if any statement does.
    pub otherwise_refused: Option<Vec<String>>,
    /// Whether what no step states cannot happen.
    pub otherwise_impossible: bool,
    /// Inputs that keep their first value.
    pub once: Vec<usize>,
    pub publications: Vec<Publication>,
    pub withdrawn: Vec<String>,
    /// The steps that lead to the published state that the model starts from, and the values that they leave.
    pub precondition: Vec<Step>,
    pub carried: Values,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    /// `None` for a state.
    pub kind: Option<NodeKind>,
    pub requirements: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    /// Those that are declared; its steps can read more.
    pub inputs: Vec<usize>,
}

/// A step or a flow.
#[derive(Clone, Debug, Default)]
pub struct Transition {
    pub requirements: Vec<String>,
    pub span: Span,
    /// `None` for a flow that is taken by itself.
    pub action: Option<usize>,
    /// Places; none means all.
    pub sources: Vec<usize>,
    /// The rule whose condition is the guard.
    pub guard: Option<usize>,
    pub verdict: Verdict,
    /// The rule whose condition is the `if … then`.
    pub condition: Option<usize>,
    pub updates: Vec<Effect>,
    pub responses: Vec<String>,
    pub target: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Publication {
    pub name: String,
    pub description: Option<String>,
    pub place: Option<usize>,
    /// The rule whose condition describes it.
    pub condition: Option<usize>,
    pub requirements: Vec<String>,
    pub span: Span,
}

impl Machine {
    pub fn is_process(&self) -> bool {
        self.places.first().is_some_and(|place| place.kind.is_some())
    }

    pub(super) fn requirements(&self) -> impl Iterator<Item = &Vec<String>> {
        let places = self.places.iter().map(|place| &place.requirements);
        places.chain(self.transitions.iter().map(|transition| &transition.requirements)).chain(&self.otherwise_refused)
    }
}

impl super::Model {
    /// Whether it has actions, states or remembered values.
    pub fn has_behaviour(&self) -> bool {
        !self.machine.places.is_empty()
            || !self.machine.actions.is_empty()
            || self.fields.iter().any(|field| field.start.is_some())
    }
}
