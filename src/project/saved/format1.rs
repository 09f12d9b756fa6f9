//! Format 1. These types are apart from the engine's, so that changing those cannot break a user's files.
//!
//! An unknown field is refused, since saving would drop it. To keep more, add an optional field and
//! raise the format's number: older files then load as they are.

use crate::options::{Criterion, Effort, Options};
use crate::project::feature::names;
use crate::project::{self, Content, Documentation, Feature, Project, with_plain_line_breaks};
use crate::suite::{self, Technique};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const EFFORTS: [(Effort, &str); 3] =
    [(Effort::Quick, "quick"), (Effort::Normal, "normal"), (Effort::Thorough, "thorough")];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    casewright: u64,
    name: String,
    items: Vec<Item>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    id: u32,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<u32>,
    /// An item that has neither of these is a folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    feature: Option<SavedFeature>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<Context>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Context {
    text: Lines,
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFeature {
    requirements: Lines,
    #[serde(skip_serializing_if = "Option::is_none")]
    edits: Option<Edits>,
    #[serde(default, skip_serializing_if = "is_default")]
    options: SavedOptions,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<Generated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own_suite: Option<Lines>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edits {
    base: Lines,
    text: Lines,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SavedOptions {
    #[serde(skip_serializing_if = "is_default")]
    three_value: bool,
    #[serde(skip_serializing_if = "is_default")]
    columns: bool,
    #[serde(skip_serializing_if = "is_default")]
    strength: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    criterion: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    skip: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    effort: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Generated {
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

/// A text, split at its line breaks.
#[derive(Serialize, Deserialize)]
struct Lines(Vec<String>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.split('\n').map(str::to_owned).collect())
    }

    fn text(self) -> String {
        with_plain_line_breaks(&self.0.join("\n"))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<&Project> for File {
    fn from(project: &Project) -> Self {
        let item = |item: &project::Item| {
            let (feature, context) = match &item.content {
                Content::Folder => (None, None),
                Content::Feature(feature) => (Some(save_feature(feature)), None),
                Content::Context(shared) => {
                    (None, Some(Context { text: Lines::of(&shared.text), features: shared.features.clone() }))
                }
            };
            Item { id: item.id, name: item.name.clone(), parent: item.parent, feature, context }
        };
        Self { casewright: super::FORMAT, name: project.name.clone(), items: project.items.iter().map(item).collect() }
    }
}

impl TryFrom<File> for Project {
    type Error = String;

    fn try_from(file: File) -> Result<Self, String> {
        let item = |Item { id, name, parent, feature, context }| {
            let content = match (feature, context) {
                (None, None) => Content::Folder,
                (Some(feature), None) => Content::Feature(Arc::new(load_feature(feature)?)),
                (None, Some(Context { text, features })) => {
                    Content::Context(Arc::new(Documentation { text: text.text(), features }))
                }
                (Some(_), Some(_)) => return Err(format!("“{name}” is both a feature and a context")),
            };
            Ok(project::Item { id, parent, name, content })
        };
        Ok(Self { name: file.name, items: file.items.into_iter().map(item).collect::<Result<_, _>>()? })
    }
}

fn save_feature(feature: &Feature) -> SavedFeature {
    SavedFeature {
        requirements: Lines::of(&feature.requirements),
        edits: feature.edits.as_ref().map(|edits| Edits { base: Lines::of(&edits.base), text: Lines::of(&edits.text) }),
        options: save_options(&feature.options),
        generated: feature.generated.as_deref().map(save_generated),
        own_suite: (!feature.own_suite.is_empty()).then(|| Lines::of(&feature.own_suite)),
    }
}

fn load_feature(feature: SavedFeature) -> Result<Feature, String> {
    Ok(Feature {
        requirements: feature.requirements.text(),
        edits: feature.edits.map(|edits| project::Edits { base: edits.base.text(), text: edits.text.text() }),
        options: load_options(feature.options)?,
        generated: feature.generated.map(load_generated).transpose()?.map(Arc::new),
        own_suite: feature.own_suite.map(Lines::text).unwrap_or_default(),
    })
}

fn save_options(options: &Options) -> SavedOptions {
    let effort = EFFORTS.iter().find(|(effort, _)| *effort == options.effort && !is_default(effort));
    SavedOptions {
        three_value: options.three_value,
        columns: options.columns,
        strength: options.strength.map(|strength| strength.try_into().unwrap_or(u8::MAX)),
        criterion: (!is_default(&options.criterion)).then(|| options.criterion.name().to_owned()),
        skip: options.skip.iter().map(|technique| technique.name().to_owned()).collect(),
        effort: effort.map(|(_, name)| (*name).to_owned()),
        seed: options.seed,
    }
}

fn load_options(saved: SavedOptions) -> Result<Options, String> {
    let technique = |name: &String| {
        Technique::STANDARD.into_iter().find(|known| known.name() == name).ok_or(format!("“{name}” is no technique"))
    };
    let effort = |name: String| {
        EFFORTS.iter().find(|known| known.1 == name).map(|known| known.0).ok_or(format!("“{name}” is no effort"))
    };
    let criterion = |name: String| {
        Criterion::ALL.into_iter().find(|known| known.name() == name).ok_or(format!("“{name}” is no criterion"))
    };
    Ok(Options {
        three_value: saved.three_value,
        columns: saved.columns,
        strength: saved.strength.map(usize::from),
        criterion: saved.criterion.map(criterion).transpose()?.unwrap_or_default(),
        skip: saved.skip.iter().map(technique).collect::<Result<_, _>>()?,
        effort: saved.effort.map(effort).transpose()?.unwrap_or_default(),
        seed: saved.seed,
    })
}

fn save_generated(generated: &project::Generated) -> Generated {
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

fn load_generated(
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
