//! What differs between two states of a feature, and why; and the state that has some of those changes.

mod accept;
mod causes;
mod cells;
pub mod graph;
mod report;
mod texts;

pub use crate::regeneration::Renames;
pub use accept::Rejected;
pub use causes::Cause;
pub use cells::{Cell, Row, rows};
pub use texts::{Line, words};

use crate::model::lines;
use crate::options::Options;
use crate::project::Source;
use crate::project::links::editable;
use crate::suite::Test;
use crate::text::Span;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fate {
    Modified,
    New,
    Removed,
    Same,
}

/// A feature's requirements and its model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub requirements: String,
    /// Each with the id of its requirement.
    pub sentences: Vec<(String, Span)>,
    /// The model that the requirements alone give.
    pub reading: String,
    /// That with the feature's present hand edits.
    pub edited: String,
    /// The model to compare.
    pub model: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub text: Text,
    pub options: Options,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Changes {
    pub before: State,
    pub after: State,
    /// Of fields and actions. The model and the tests of `before` are compared under the new names.
    pub renames: Renames,
    /// Every line, changed or not.
    pub requirements: Vec<Line>,
    pub model: Vec<Line>,
    /// The options that differ, each with its old and its new setting.
    pub options: Vec<[String; 3]>,
    /// Only those that changed: the modified, then the new, then the removed.
    pub tests: Vec<TestChange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TestChange {
    /// Its place in `before`, and in `after`.
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub causes: Vec<Cause>,
}

impl Fate {
    fn of<T>(old: &Option<T>, new: &Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::New,
            (_, None) => Self::Removed,
            _ => Self::Modified,
        }
    }

    pub fn word(self) -> &'static str {
        ["modified", "new", "removed", "unchanged"][self as usize]
    }
}

impl TestChange {
    pub fn fate(&self) -> Fate {
        Fate::of(&self.old, &self.new)
    }
}

impl Text {
    /// `model` is what earlier tests were made from, if that is to be compared and not what the source gives now.
    pub fn read(source: &Source, model: Option<&str>) -> Self {
        let (reading, edited) = source.read();
        Self {
            requirements: source.requirements.clone(),
            sentences: reading.sentences.into_iter().map(|each| (each.requirement, each.span)).collect(),
            reading: reading.model,
            model: model.map_or(&*edited, editable).to_owned(),
            edited,
        }
    }

    /// Where the requirements are not known.
    pub fn of_model(model: &str) -> Self {
        Self { model: editable(model).to_owned(), ..Self::default() }
    }
}

impl Changes {
    pub fn between(mut before: State, after: State) -> Self {
        let renames = Renames::between(&before.text.model, &after.text.model).of_labels();
        before.tests = before.tests.iter().map(|test| renames.in_test(test)).collect();
        let mut old: FxHashMap<&str, usize> = before.tests.iter().map(|test| test.id.as_str()).zip(0..).collect();
        let mut tests = Vec::new();
        for (at, test) in after.tests.iter().enumerate() {
            let old = old.remove(test.id.as_str());
            if old.is_none_or(|old| !cells::is_same(&before.tests[old], test)) {
                tests.push(TestChange { old, new: Some(at), causes: Vec::new() });
            }
        }
        tests.extend(old.into_values().map(|old| TestChange { old: Some(old), new: None, causes: Vec::new() }));
        tests.sort_by_key(|change| (change.fate(), change.new, change.old));
        let mut changes = Self {
            requirements: texts::of_requirements(&before.text, &after.text),
            model: texts::of_models(&before.text, &renames.in_text(&before.text.model), &after.text.model),
            options: texts::of_options(&before.options, &after.options),
            tests,
            renames,
            before,
            after,
        };
        changes.find_causes();
        changes
    }

    /// The test as it was, and as it is to be.
    pub fn pair(&self, change: &TestChange) -> (Option<&Test>, Option<&Test>) {
        (change.old.map(|at| &self.before.tests[at]), change.new.map(|at| &self.after.tests[at]))
    }

    /// The test as it is to be, or else as it was.
    pub fn test(&self, change: &TestChange) -> &Test {
        change.new.map_or_else(|| &self.before.tests[change.old.unwrap_or(0)], |at| &self.after.tests[at])
    }

    /// Of tests.
    pub fn count(&self, fate: Fate) -> usize {
        match fate {
            Fate::Same => self.after.tests.len() - self.count(Fate::Modified) - self.count(Fate::New),
            _ => self.tests.iter().filter(|change| change.fate() == fate).count(),
        }
    }

    pub fn touches_tests(&self) -> bool {
        !self.tests.is_empty() || self.renames.pairs().next().is_some()
    }

    pub fn is_empty(&self) -> bool {
        let mut lines = self.requirements.iter().chain(&self.model);
        !self.touches_tests() && self.options.is_empty() && lines.all(|line| line.fate == Fate::Same)
    }
}
