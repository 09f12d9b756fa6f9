//! Asks the evaluator about conditions that a view shows, which need not be whole statements of the model.

use crate::logic::{Evaluator, Logic, Truth};
use crate::model::{ConstraintKind, Model};
use crate::suite::{Test, Values, steps};
use serde::{Deserialize, Serialize};

/// What a view needs of a test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub id: String,
    pub valid: bool,
    pub inputs: Values,
    /// Inputs for which any valid value would serve.
    pub irrelevant: Vec<String>,
}

impl Sample {
    pub fn of(test: &Test) -> Option<Self> {
        steps::own(test).first().map(|step| Self {
            id: test.id.clone(),
            valid: step.valid,
            inputs: step.inputs.clone(),
            irrelevant: step.irrelevant.clone(),
        })
    }

    /// `None` if the test was made for other fields than the model now has.
    pub(super) fn evaluator(&self, model: &Model) -> Option<Evaluator> {
        let position = |(at, field): (usize, &crate::model::Field)| match field.is_input() {
            true => model.position_of(at, self.inputs.get(&field.name)?).ok(),
            false => Some(0),
        };
        Some(Evaluator::at(&model.fields.iter().enumerate().map(position).collect::<Option<Vec<_>>>()?))
    }
}

/// The model with a `test` statement for each condition, which resolves its names and changes no result.
pub(super) fn model_with<'a>(text: &str, conditions: impl Iterator<Item = &'a String>) -> Model {
    Model::new(&conditions.fold(format!("{text}\n"), |text, condition| text + "test " + condition + "\n"))
}

/// The last `count` conditions of [`model_with`]; open if the model was refused for its size.
pub(super) fn truths(logic: &mut Logic, count: usize) -> Vec<Truth> {
    let tests = logic.model.constraints.iter().rev().filter(|constraint| constraint.kind == ConstraintKind::Test);
    let mut truths: Vec<Truth> = tests.take(count).map(|test| logic.condition(&test.condition)).collect();
    truths.resize(count, Truth::OPEN);
    truths.reverse();
    truths
}

pub(super) fn decide(logic: &Logic, at: &mut Evaluator, truth: Truth) -> Option<bool> {
    [true, false].into_iter().find(|value| at.holds(&logic.terms, truth.is(*value)))
}
