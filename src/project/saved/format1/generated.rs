//! A feature's tests.

use super::options::{SavedOptions, load_options, save_options};
use super::{Lines, is_default};
use crate::project::{self, feature::names};
use crate::suite;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generated {
    model: Lines,
    #[serde(default, skip_serializing_if = "is_default")]
    options: SavedOptions,
    /// The names that go with each step's values; repeating them would take most of the storage.
    inputs: Names,
    results: Names,
    tests: Vec<Test>,
}

type Names = IndexSet<String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    id: String,
    steps: Vec<Step>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    #[serde(skip_serializing_if = "is_default")]
    action: String,
    inputs: Vec<Option<Value>>,
    #[serde(skip_serializing_if = "is_default")]
    rejected: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expected: Vec<Option<Value>>,
    #[serde(skip_serializing_if = "is_default")]
    responses: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    state: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    precondition: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a value must be text, true or false")]
enum Value {
    Flag(bool),
    Text(String),
}

pub fn save_generated(generated: &project::Generated) -> Generated {
    let (inputs, results) =
        (names(generated.steps(), |step| &step.inputs), names(generated.steps(), |step| &step.expected));
    let row = |names: &Names, values: &suite::Values| {
        let value = |name| match values.get(name)? {
            suite::Value::Flag(flag) => Some(Value::Flag(*flag)),
            suite::Value::Text(text) => Some(Value::Text(text.clone())),
        };
        if values.is_empty() { Vec::new() } else { names.iter().map(value).collect() }
    };
    let step = |step: &suite::Step| Step {
        action: step.action.clone(),
        inputs: row(&inputs, &step.inputs),
        rejected: !step.valid,
        expected: row(&results, &step.expected),
        responses: step.responses.clone(),
        state: step.state.clone(),
        precondition: step.precondition,
    };
    let test = |test: &suite::Test| Test { id: test.id.clone(), steps: test.steps.iter().map(step).collect() };
    let tests = generated.tests.iter().map(test).collect();
    Generated { model: Lines::of(&generated.model), options: save_options(&generated.options), inputs, results, tests }
}

pub fn load_generated(
    Generated { model, options, inputs, results, tests }: Generated,
) -> Result<project::Generated, String> {
    let named = |names: &Names, row: Vec<Option<Value>>| {
        let value = |(name, value): (&String, Option<Value>)| match value? {
            Value::Flag(flag) => Some((name.clone(), suite::Value::Flag(flag))),
            Value::Text(text) => Some((name.clone(), suite::Value::Text(text))),
        };
        (row.is_empty() || row.len() == names.len()).then(|| names.iter().zip(row).filter_map(value).collect())
    };
    let step = |step: Step| {
        let Step { action, responses, state, precondition, .. } = step;
        let (inputs, mut expected): (_, suite::Values) =
            (named(&inputs, step.inputs)?, named(&results, step.expected)?);
        expected.extend(responses.iter().map(|name| (name.clone(), suite::Value::Flag(true))));
        let valid = !step.rejected;
        Some(suite::Step { action, valid, inputs, expected, responses, state, precondition, ..suite::Step::default() })
    };
    let test = |Test { id, steps }| match steps.into_iter().map(step).collect() {
        Some(steps) => Ok(suite::Test { id, steps, ..suite::Test::default() }),
        None => Err(format!("test {id} does not have one value for each field")),
    };
    let tests = tests.into_iter().map(test).collect::<Result<_, _>>()?;
    Ok(project::Generated { model: model.text(), options: load_options(options)?, tests })
}
