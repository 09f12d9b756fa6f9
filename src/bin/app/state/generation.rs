//! Generating tests, editing them by hand, and giving saved tests their explanations back.

use super::review::{Occasion, Pair, Review, Reviewing, as_generated};
use super::{Action, Notice, Workspace};
use casewright::Mode;
use casewright::changes::Rejected;
use casewright::project::{Feature, Generated, Id, Project};
use casewright::suite::Suite;
use casewright::tasks::{Explain, Generate, Verify};
use casewright::text::counted;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// How many suites stay in memory, for going back to a feature or undoing a generation.
const KEPT: usize = 8;
const TOPIC: &str = "regeneration";

/// Tests, and their full suite unless the engine would now make others.
pub(super) type Explained = (Arc<Generated>, Option<Arc<Suite>>);

/// A feature as it was when its tests were asked for, and those tests.
#[derive(Clone)]
struct Proposal {
    id: Id,
    feature: Arc<Feature>,
    tests: Arc<Generated>,
}

impl Workspace {
    /// Generates a feature's tests as one undo step, after a review if that changes any.
    /// Unless `afresh`, those that still serve are kept.
    pub fn generate(self, feature: Id, afresh: bool) {
        self.regenerate(vec![feature], if afresh { Mode::Afresh } else { Mode::Update });
    }

    /// As `generate`, with one review for all the features.
    pub fn regenerate(self, features: Vec<Id>, mode: Mode) {
        self.jobs.cancel();
        ["engine", TOPIC].into_iter().for_each(|topic| self.notices.clear(topic));
        self.propose(self.project.get_untracked(), features, mode, Vec::new());
    }

    /// Generates the tests of a new sample's features in turn, as part of opening it.
    pub fn generate_all(self, mut features: Vec<Id>) {
        if !features.is_empty() {
            self.run_generation(&self.project.get_untracked(), features.remove(0), Mode::Update, move |proposal| {
                self.project.update(|project| store(project, &proposal));
                self.generate_all(features);
            });
        }
    }

    fn run_generation(self, project: &Project, id: Id, mode: Mode, then: impl FnOnce(Proposal) + 'static) {
        let Some(feature) = project.feature(id).cloned() else { return };
        let (epoch, previous) = (self.epoch.get_untracked(), feature.generated.as_deref().cloned().unwrap_or_default());
        let source = project.source(id);
        let known = self.last_analysed.get_value().filter(|known| known.0 == source);
        let analysed = known.map(|known| format!("{}{}", known.1.model, known.1.precondition));
        let task = Generate { source, analysed, options: feature.options.clone(), previous, mode };
        self.generating.set_value(Some(id));
        self.jobs.ask(&task, move |answer| {
            let answer = self.outcome("generating tests", answer).filter(|_| epoch == self.epoch.get_untracked());
            let Some(suite) = answer else { return };
            let tests = Arc::new(Generated::of(&feature.requirements, feature.options.clone(), &suite));
            self.remember(tests.clone(), Some(suite));
            then(Proposal { id, feature, tests });
        });
    }

    /// Works through `features` as they are in `project`.
    fn propose(self, project: Project, features: Vec<Id>, mode: Mode, mut done: Vec<Proposal>) {
        if let Some(&next) = features.get(done.len()) {
            return self.run_generation(&project.clone(), next, mode, move |proposal| {
                done.push(proposal);
                self.propose(project, features, mode, done);
            });
        }
        if let [only] = &done[..]
            && only.feature.tests().is_empty()
        {
            return self.change("generating tests", |project| store(project, only));
        }
        let review = self.review_of(&project, &done, mode);
        self.compare(review, Occasion::Regeneration, move |found| self.offer(&project, done, mode, found));
    }

    fn review_of(self, project: &Project, proposals: &[Proposal], mode: Mode) -> Review {
        let pair = |Proposal { id, feature, tests }: &Proposal| Pair {
            id: Some(*id),
            name: project.item(*id).map(|item| item.name.clone()).unwrap_or_default(),
            before: Arc::new(as_generated(feature, feature.generated.clone().unwrap_or_default())),
            after: Arc::new(Feature { generated: Some(tests.clone()), ..(**feature).clone() }),
        };
        let pairs: Vec<Pair> = proposals.iter().map(pair).collect();
        let title = match &pairs[..] {
            [Pair { before, after, .. }] if mode == Mode::Optimise && after.tests().len() < before.tests().len() => {
                let count = before.tests().len();
                format!("Optimising saves {} of {}", count - after.tests().len(), counted(count, "test"))
            }
            [only] => format!("Changes to {}", only.name),
            _ => format!("Changes to {}", counted(pairs.len(), "feature")),
        };
        let proposals = proposals.to_vec();
        let then = Arc::new(move |accepted: Vec<(usize, Feature)>| {
            let mut again = Vec::new();
            self.change("generating tests", |project| {
                for (at, new) in accepted {
                    let Proposal { id, feature: asked, tests } = &proposals[at];
                    let Some(own) = project.feature_mut(*id).filter(|own| own.generated == asked.generated) else {
                        continue;
                    };
                    // What was rejected of the requirements, the model or the options calls for other tests.
                    if (&new.requirements, &new.edits, &new.options)
                        == (&tests.requirements, &asked.edits, &tests.options)
                    {
                        own.generated = new.generated;
                    } else {
                        again.push(*id);
                        *own = new;
                    }
                }
            });
            if !again.is_empty() {
                self.regenerate(again, mode);
            }
        });
        Review { title, accept: "Accept", pairs, then }
    }

    /// `asked` is the project that the proposals were made for.
    fn offer(self, asked: &Project, proposals: Vec<Proposal>, mode: Mode, found: Arc<Reviewing>) {
        let is_current = move |all: &[Proposal]| {
            all.iter().all(|each| self.project.read_untracked().feature(each.id) == Some(&each.feature))
        };
        if found.changes.iter().all(|changes| !changes.touches_tests()) {
            found.accept(&vec![Some(Rejected::default()); proposals.len()]);
            let text = match (mode, proposals.len()) {
                (Mode::Optimise, _) => "Optimising would save nothing: no smaller suite was found.".to_owned(),
                (_, 1) => return,
                (_, count) => format!("{} brought up to date. No test changed.", counted(count, "feature")),
            };
            self.notices.show(Notice::news(TOPIC, text));
        } else if *self.project.read_untracked() == *asked {
            self.reviewing.set(Some(found));
        } else {
            // The user has gone on working, and a dialog would catch their keys.
            let epoch = self.epoch.get_untracked();
            let show = Action::new("Review the changes", move || {
                self.notices.clear(TOPIC);
                match epoch == self.epoch.get_untracked() {
                    true if is_current(&proposals) => self.reviewing.set(Some(found.clone())),
                    true => self.regenerate(proposals.iter().map(|each| each.id).collect(), mode),
                    false => {}
                }
            });
            self.notices.show(Notice::news(TOPIC, "New tests are ready.").offering(show));
        }
    }

    /// Changes a feature's tests by hand as one undo step, once the engine has worked out what follows.
    /// `label` completes "Undo …".
    pub fn edit_tests(
        self,
        id: Id,
        label: &'static str,
        edit: impl FnOnce(&mut Generated),
        then: impl FnOnce() + 'static,
    ) {
        let tests = move || self.project.read_untracked().feature(id)?.generated.clone();
        let Some(before) = tests() else { return };
        let mut task = Verify((*before).clone());
        edit(&mut task.0);
        self.jobs.ask(&task, move |answer| {
            let answer = self.outcome("checking the tests", answer).filter(|_| tests().as_ref() == Some(&before));
            let Some(suite) = answer else { return };
            let after =
                Arc::new(before.followed_by(Generated::of(&before.requirements, before.options.clone(), &suite), None));
            self.remember(after.clone(), Some(suite));
            self.change(label, |project| _ = project.feature_mut(id).map(|feature| feature.generated = Some(after)));
            then();
        });
    }

    /// The best suite so far, while this feature's tests are still being improved.
    pub(super) fn draft(self, feature: Id) -> Option<Arc<Suite>> {
        let suite = self.jobs.draft::<Generate>()?;
        (self.generating.get_value() == Some(feature)).then(|| Arc::new(suite))
    }

    /// The suite of these tests: `None` while it is unknown, `Some(None)` if they need generating again.
    pub(super) fn explanation(self, generated: &Arc<Generated>) -> Option<Option<Arc<Suite>>> {
        let is_of = |known: &Arc<Generated>| Arc::ptr_eq(known, generated) || known.has_the_suite_of(generated);
        self.explained.read().iter().find(|(known, _)| is_of(known)).map(|(_, suite)| suite.clone())
    }

    pub(super) fn explain(self, generated: Arc<Generated>) {
        if untrack(|| self.explanation(&generated)).is_none() {
            let epoch = self.epoch.get_untracked();
            self.jobs.ask(&Explain((*generated).clone()), move |answer| {
                let given_up = move |generated| match self.jobs.activity.get_untracked() {
                    _ if epoch != self.epoch.get_untracked() => {}
                    // Another task took its place, and it can wait behind that.
                    Some(_) => self.explain(generated),
                    None => self.remember(generated, None),
                };
                match self.outcome("checking the saved tests", answer) {
                    Some(suite) => self.remember(generated, suite),
                    None => set_timeout(move || given_up(generated), Duration::ZERO),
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

/// For a feature that has no tests to lose.
fn store(project: &mut Project, Proposal { id, tests, .. }: &Proposal) {
    if let Some(feature) = project.feature_mut(*id) {
        let follow = |own: Arc<Generated>| Arc::new(own.followed_by((**tests).clone(), None));
        feature.generated = Some(feature.generated.take().map_or_else(|| tests.clone(), follow));
    }
}
