//! A feature's tests as they are kept.

use super::Version;
use crate::options::Options;
use crate::suite::{Column, Step, Suite, Test, Values, last_number};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

/// Tests, and what they were made from. Their reasons and coverage can be worked out again, so those are not kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    pub requirements: String,
    pub model: String,
    pub options: Options,
    pub tests: Vec<Test>,
    /// Those that the user removed, and that are not to come back.
    pub removed: Vec<Test>,
    /// The number of the last id that was given out, if no test has it any more.
    pub issued: u32,
    /// The latest first. Each is a patch on the one before it, so change the rest only through [`Self::followed_by`].
    #[serde(skip)]
    pub earlier: Vec<Version>,
}

/// With this, two `Arc`s of the same tests compare as equal without a look at the tests.
impl Eq for Generated {}

impl Generated {
    pub fn new(model: String, options: Options, tests: &[Test]) -> Self {
        Self { model, options, tests: tests.iter().map(Test::bare).collect(), ..Self::default() }
    }

    pub fn of(requirements: &str, options: Options, suite: &Suite) -> Self {
        let issued = if suite.issued > last_number(&suite.tests) { suite.issued } else { 0 };
        let tests = Self::new(suite.model.clone(), options, &suite.tests);
        Self { requirements: requirements.to_owned(), removed: suite.removed.clone(), issued, ..tests }
    }

    pub fn last_number(&self) -> u32 {
        self.issued.max(last_number(&self.tests)).max(last_number(&self.removed))
    }

    /// Replaces the test of this id, or adds one that has none, and gives the id.
    pub fn put(&mut self, test: &Test) -> String {
        let id =
            if test.id.is_empty() { format!("T{}", self.last_number().saturating_add(1)) } else { test.id.clone() };
        let test = Test { id: id.clone(), ..test.bare() };
        match self.tests.iter_mut().find(|own| own.id == id) {
            Some(own) => *own = test,
            None => self.tests.push(test),
        }
        id
    }

    pub fn remove(&mut self, id: &str) {
        self.removed.extend(self.tests.extract_if(.., |test| test.id == id));
    }

    /// Gives the id of the last one.
    pub fn bring_back(&mut self) -> Option<String> {
        self.tests.append(&mut self.removed);
        Some(self.tests.last()?.id.clone())
    }

    /// Whether the two differ only in what a suite does not show.
    pub fn has_the_suite_of(&self, other: &Self) -> bool {
        (&self.model, &self.options, &self.tests, &self.removed)
            == (&other.model, &other.options, &other.tests, &other.removed)
    }

    /// Whether the suite has just these tests, with the same values and results.
    pub fn matches(&self, suite: &Suite) -> bool {
        let by_id = |tests: &[Test]| {
            let steps =
                |test: Test| test.steps.into_iter().map(|step| Step { state: None, ..step }).collect::<Vec<_>>();
            let mut all: Vec<_> = tests.iter().map(|test| (test.id.clone(), steps(test.bare()))).collect();
            all.sort_by(|a, b| a.0.cmp(&b.0));
            all
        };
        by_id(&self.tests) == by_id(&suite.tests)
    }

    /// The tests alone, to show until the engine has explained them again.
    pub fn unexplained(&self) -> Suite {
        let columns = |names: IndexSet<String>, input| {
            names.into_iter().map(move |name| Column { name, input, ..Column::default() })
        };
        let own = || self.steps().filter(|step| !step.precondition);
        let inputs = columns(names(own(), |step| &step.inputs), true);
        let fields = inputs.chain(columns(names(own(), |step| &step.expected), false)).collect();
        Suite { fields, tests: self.tests.clone(), model: self.model.clone(), ..Suite::default() }
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.tests.iter().flat_map(|test| &test.steps)
    }
}

/// The fields in one part of the steps, each once.
pub(crate) fn names<'a>(steps: impl Iterator<Item = &'a Step>, part: fn(&Step) -> &Values) -> IndexSet<String> {
    let all = steps.flat_map(|step| part(step).keys().filter(|name| !step.responses.contains(name)));
    all.collect::<IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().cloned().collect()
}

impl Test {
    /// The test without its explanations.
    pub fn bare(&self) -> Self {
        let step = |step: &Step| Step {
            action: step.action.clone(),
            valid: step.valid,
            inputs: step.inputs.clone(),
            expected: step.expected.clone(),
            responses: step.responses.clone(),
            state: step.state.clone(),
            precondition: step.precondition,
            ..Step::default()
        };
        let mut hand = self.hand.clone();
        hand.results.iter_mut().for_each(|stated| stated.model = None);
        Self { id: self.id.clone(), steps: self.steps.iter().map(step).collect(), hand, ..Self::default() }
    }
}
