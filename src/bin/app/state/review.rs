//! Changes that wait for the user to accept or reject them.

use super::Workspace;
use casewright::changes::{Changes, Rejected, State};
use casewright::project::{Feature, Generated, Id};
use casewright::tasks::ReadTexts;
use leptos::prelude::*;
use std::sync::Arc;

/// A feature as it is, and as it could be.
#[derive(Clone)]
pub struct Pair {
    /// `None` for one that the project does not have.
    pub id: Option<Id>,
    pub name: String,
    pub before: Arc<Feature>,
    pub after: Arc<Feature>,
}

/// Is given each accepted pair's place, and the feature with its accepted changes.
type Then = Arc<dyn Fn(Vec<(usize, Feature)>) + Send + Sync>;

pub struct Review {
    pub title: String,
    /// The verb on the button, such as "Accept".
    pub accept: &'static str,
    pub pairs: Vec<Pair>,
    pub then: Then,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Each side has the model that its requirements give.
    Copy,
    /// The side before has the model of its tests.
    Regeneration,
    /// The side after has.
    Version,
}

/// A review, with the changes in each of its pairs.
pub struct Reviewing {
    pub review: Review,
    pub occasion: Occasion,
    pub changes: Vec<Arc<Changes>>,
}

impl Workspace {
    /// Shows what differs in each pair, for the user to accept or reject.
    pub fn review(self, review: Review) {
        self.compare(review, Occasion::Copy, move |found| self.reviewing.set(Some(found)));
    }

    /// Offers to go back to an earlier version of a feature.
    pub fn review_version(self, id: Id, title: String, version: Generated) {
        let project = self.project.get_untracked();
        let (Some(item), Some(before)) = (project.item(id), project.feature(id).cloned()) else { return };
        let after = Arc::new(as_generated(&before, Arc::new(version)));
        let pairs = vec![Pair { id: Some(id), name: item.name.clone(), before, after }];
        let then = Arc::new(move |accepted: Vec<(usize, Feature)>| {
            self.change("restoring a version", |project| {
                project.feature_mut(id).into_iter().zip(accepted).for_each(|(own, (_, feature))| *own = feature);
            });
        });
        let review = Review { title, accept: "Restore", pairs, then };
        self.compare(review, Occasion::Version, move |found| self.reviewing.set(Some(found)));
    }

    pub(super) fn compare(self, review: Review, occasion: Occasion, then: impl FnOnce(Arc<Reviewing>) + 'static) {
        let (project, epoch) = (self.project.get_untracked(), self.epoch.get_untracked());
        let sides = review.pairs.iter().flat_map(|pair| {
            let contexts = project.contexts(pair.id.unwrap_or(Id::MAX));
            [(&pair.before, Occasion::Regeneration), (&pair.after, Occasion::Version)].map(|(feature, stored_on)| {
                let tests = feature.generated.as_ref().filter(|_| occasion == stored_on);
                (feature.source(&pair.name, contexts.clone()), tests.map(|tests| tests.model.clone()))
            })
        });
        self.jobs.ask(&ReadTexts(sides.collect()), move |answer| {
            let answer = self.outcome("comparing", answer).filter(|_| epoch == self.epoch.get_untracked());
            let Some(texts) = answer else { return };
            let state = |feature: &Feature, text| {
                let suite = untrack(|| self.explanation(feature.generated.as_ref()?)).flatten();
                let tests = suite.map_or_else(|| feature.tests().to_vec(), |suite| suite.tests.clone());
                State { text, options: feature.options.clone(), tests }
            };
            let pairs = review.pairs.iter().zip(texts.chunks_exact(2));
            let changes = pairs.map(|(pair, texts)| {
                Arc::new(Changes::between(state(&pair.before, texts[0].clone()), state(&pair.after, texts[1].clone())))
            });
            then(Arc::new(Reviewing { changes: changes.collect(), review, occasion }));
        });
    }
}

impl Reviewing {
    /// Has what was rejected of each pair, or `None` where all of it was.
    pub fn accept(&self, choices: &[Option<Rejected>]) {
        let now = (js_sys::Date::now() / 1000.0) as u64;
        let merged = |(at, rejected): (usize, &Option<Rejected>)| {
            let (Pair { before, after, .. }, changes, rejected) =
                (&self.review.pairs[at], &self.changes[at], rejected.as_ref()?);
            let mut feature = changes.accepted(before, after, rejected);
            if self.occasion == Occasion::Regeneration && rejected.outdates_tests() {
                feature.generated.clone_from(&before.generated);
            } else if let Some((own, next)) = before.generated.as_ref().zip(feature.generated.as_mut()) {
                *next = Arc::new(own.followed_by((**next).clone(), Some(now)));
            }
            Some((at, feature))
        };
        (self.review.then)(choices.iter().enumerate().filter_map(merged).collect());
    }
}

/// The feature with these tests, and the requirements and options that they were made from.
pub(super) fn as_generated(feature: &Feature, tests: Arc<Generated>) -> Feature {
    let (requirements, options) = (tests.requirements.clone(), tests.options.clone());
    Feature { requirements, options, generated: Some(tests), ..feature.clone() }
}
