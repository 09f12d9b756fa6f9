//! Generating tests, and giving saved tests their explanations back.

use super::Workspace;
use casewright::Mode;
use casewright::project::{Generated, Id, Project};
use casewright::suite::Suite;
use casewright::tasks::{Explain, Generate};
use leptos::prelude::*;
use std::sync::Arc;

/// How many suites stay in memory, for going back to a feature or undoing a generation.
const KEPT: usize = 8;

/// Tests, and their full suite unless the engine would now make others.
pub(super) type Explained = (Arc<Generated>, Option<Arc<Suite>>);

impl Workspace {
    /// Generates a feature's tests as one undo step. Unless `afresh`, those that still serve are kept.
    pub fn generate(self, feature: Id, afresh: bool) {
        self.jobs.cancel();
        self.notices.clear("engine");
        self.run_generation(feature, afresh, move |store| self.change("generating tests", store));
    }

    /// Generates the tests of a new sample's features in turn, as part of opening it.
    pub fn generate_all(self, mut features: Vec<Id>) {
        if !features.is_empty() {
            self.run_generation(features.remove(0), true, move |store| {
                self.project.update(store);
                self.generate_all(features);
            });
        }
    }

    fn run_generation(self, id: Id, afresh: bool, then: impl FnOnce(&dyn Fn(&mut Project)) + 'static) {
        let project = self.project.get_untracked();
        let Some(feature) = project.feature(id) else { return };
        let previous = feature.generated.as_deref().cloned().unwrap_or_default();
        let (requirements, mode) = (feature.requirements.clone(), if afresh { Mode::Afresh } else { Mode::Update });
        let (epoch, options) = (self.epoch.get_untracked(), feature.options.clone());
        let task = Generate { source: project.source(id), options: options.clone(), previous, mode };
        self.generating.set_value(Some(id));
        self.jobs.ask(&task, move |answer| {
            let answer = self.outcome("generating tests", answer).filter(|_| epoch == self.epoch.get_untracked());
            let Some((_, suite)) = answer else { return };
            let generated = Arc::new(Generated::of(&requirements, options, &suite));
            self.remember(generated.clone(), Some(suite));
            then(&|project| _ = project.feature_mut(id).map(|feature| feature.generated = Some(generated.clone())));
        });
    }

    /// The best suite so far, while this feature's tests are still being improved.
    pub(super) fn draft(self, feature: Id) -> Option<Arc<Suite>> {
        let (_, suite) = self.jobs.draft::<Generate>()?;
        (self.generating.get_value() == Some(feature)).then(|| Arc::new(suite))
    }

    /// The suite of these tests: `None` while it is unknown, `Some(None)` if they need generating again.
    pub(super) fn explanation(self, generated: &Arc<Generated>) -> Option<Option<Arc<Suite>>> {
        self.explained.read().iter().find(|(known, _)| known == generated).map(|(_, suite)| suite.clone())
    }

    pub(super) fn explain(self, generated: Arc<Generated>) {
        if untrack(|| self.explanation(&generated)).is_none() {
            self.jobs.ask(&Explain((*generated).clone()), move |answer| {
                if let Some(suite) = self.outcome("checking the saved tests", answer) {
                    self.remember(generated, suite);
                }
            });
        }
    }

    fn remember(self, generated: Arc<Generated>, suite: Option<Suite>) {
        let mut all = self.explained.write();
        all.insert(0, (generated, suite.map(Arc::new)));
        all.truncate(KEPT);
    }
}
