//! A feature's tests.

use super::hand::{SavedHand, load_hand, save_hand};
use super::options::{SavedOptions, load_options, save_options};
use super::versions::{SavedVersion, load_version, save_version};
use super::{Lines, is_default};
use crate::project;
use crate::regeneration::names;
use crate::suite;
use crate::value::Value;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Generated {
    /// The requirements that the tests were made from, if they have changed since.
    #[serde(skip_serializing_if = "Option::is_none")]
    requirements: Option<Lines>,
    /// The model that they were made from. It ends with the lines that other features added.
    model: Lines,
    /// The options that they were made with.
    #[serde(default, skip_serializing_if = "is_default")]
    options: SavedOptions,
    /// The names that go with each step's `inputs`.
    inputs: Names,
    /// The names that go with each step's `expected`.
    results: Names,
    /// Without their reasons and coverage, which are worked out again.
    tests: Vec<Test>,
    /// Tests that the user removed, and that are not to come back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    removed: Vec<Test>,
    /// The number of the last id that was given out, if no test has it any more.
    #[serde(default, skip_serializing_if = "is_default")]
    issued: u32,
    /// Earlier versions, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<SavedVersion>,
}

pub type Names = IndexSet<String>;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// Such as T4.
    id: String,
    /// One, unless the test is a sequence.
    steps: Vec<Step>,
    /// What the user did to the test by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    hand: SavedHand,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct Step {
    /// What is done.
    #[serde(skip_serializing_if = "is_default")]
    action: String,
    /// A value or null for each name in `inputs`, or else empty.
    inputs: Vec<Option<Value>>,
    /// Whether the input must be rejected, or the action refused.
    #[serde(skip_serializing_if = "is_default")]
    rejected: bool,
    /// A value or null for each name in `results`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expected: Vec<Option<Value>>,
    /// The responses in free text that are expected.
    #[serde(skip_serializing_if = "is_default")]
    responses: Vec<String>,
    /// The state after it.
    #[serde(skip_serializing_if = "is_default")]
    state: Option<String>,
    /// Whether it only leads to the state that the feature starts from.
    #[serde(skip_serializing_if = "is_default")]
    precondition: bool,
}

impl Generated {
    pub fn weight(&self) -> u64 {
        let own = self.tests.iter().chain(&self.removed).map(|test| test.weight(&self.inputs, &self.results));
        own.chain(self.earlier.iter().map(SavedVersion::weight)).sum()
    }
}

impl Test {
    pub fn weight(&self, inputs: &Names, results: &Names) -> u64 {
        const STEP: u64 = 300;
        const VALUE: u64 = 80;
        let row = |names: &Names, row: &[Option<Value>]| -> u64 {
            names.iter().zip(row).filter(|(_, value)| value.is_some()).map(|(name, _)| VALUE + name.len() as u64).sum()
        };
        self.steps.iter().map(|step| STEP + row(inputs, &step.inputs) + row(results, &step.expected)).sum()
    }
}

pub fn save_generated(generated: &project::Generated, requirements: &str) -> Generated {
    let columns = columns(generated.tests.iter().chain(&generated.removed));
    let [tests, removed] =
        [&generated.tests, &generated.removed].map(|all| all.iter().map(|test| save_test(test, &columns)).collect());
    Generated {
        requirements: (generated.requirements != requirements).then(|| Lines::of(&generated.requirements)),
        model: Lines::of(&generated.model),
        options: save_options(&generated.options),
        inputs: columns.0,
        results: columns.1,
        tests,
        removed,
        issued: generated.issued,
        earlier: generated.earlier.iter().map(save_version).collect(),
    }
}

pub fn load_generated(saved: Generated, requirements: &str) -> Result<project::Generated, String> {
    let columns = (saved.inputs, saved.results);
    let load = |all: Vec<Test>| all.into_iter().map(|test| load_test(test, &columns)).collect::<Result<_, _>>();
    Ok(project::Generated {
        requirements: saved.requirements.map_or_else(|| requirements.to_owned(), Lines::text),
        model: saved.model.text(),
        options: load_options(saved.options)?,
        tests: load(saved.tests)?,
        removed: load(saved.removed)?,
        issued: saved.issued,
        earlier: saved.earlier.into_iter().map(load_version).collect::<Result<_, _>>()?,
    })
}

/// The names of the inputs and of the results.
pub fn columns<'a>(tests: impl Iterator<Item = &'a suite::Test> + Clone) -> (Names, Names) {
    let steps = tests.flat_map(|test| &test.steps);
    (names(steps.clone(), |step| &step.inputs), names(steps, |step| &step.expected))
}

pub fn save_test(test: &suite::Test, (inputs, results): &(Names, Names)) -> Test {
    let row = |names: &Names, values: &suite::Values| {
        // Most rows have the names in the order of the columns.
        let value =
            |(at, name)| values.get_index(at).filter(|own| own.0 == name).map(|own| own.1).or_else(|| values.get(name));
        names.iter().enumerate().filter(|_| !values.is_empty()).map(|column| value(column).cloned()).collect()
    };
    let step = |step: &suite::Step| Step {
        action: step.action.clone(),
        inputs: row(inputs, &step.inputs),
        rejected: !step.valid,
        expected: row(results, &step.expected),
        responses: step.responses.clone(),
        state: step.state.clone(),
        precondition: step.precondition,
    };
    Test { id: test.id.clone(), steps: test.steps.iter().map(step).collect(), hand: save_hand(&test.hand) }
}

pub fn load_test(Test { id, steps, hand }: Test, (inputs, results): &(Names, Names)) -> Result<suite::Test, String> {
    let named = |names: &Names, row: Vec<Option<Value>>| {
        let value = |(name, value): (&String, Option<Value>)| Some((name.clone(), value?));
        let mut values = suite::Values::with_capacity_and_hasher(row.len(), Default::default());
        (row.is_empty() || row.len() == names.len()).then(|| values.extend(names.iter().zip(row).filter_map(value)))?;
        Some(values)
    };
    let step = |step: Step| {
        let Step { action, responses, state, precondition, .. } = step;
        let (inputs, mut expected): (_, suite::Values) = (named(inputs, step.inputs)?, named(results, step.expected)?);
        expected.extend(responses.iter().map(|name| (name.clone(), Value::Flag(true))));
        let valid = !step.rejected;
        Some(suite::Step { action, valid, inputs, expected, responses, state, precondition, ..suite::Step::default() })
    };
    match steps.into_iter().map(step).collect() {
        Some(steps) => Ok(suite::Test { id, steps, hand: load_hand(hand), ..suite::Test::default() }),
        None => Err(format!("test {id} does not have one value for each field")),
    }
}
