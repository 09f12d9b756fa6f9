//! What the features of the project publish and use, worked out in the background.

use super::Workspace;
use crate::browser::Debounce;
use crate::browser::engine::Engine;
use casewright::project::links::Standing;
use casewright::project::{Id, Source};
use casewright::tasks::Survey;
use indexmap::IndexMap;
use leptos::prelude::*;
use std::sync::Arc;

/// Milliseconds without a change before the project is surveyed again.
const PAUSE: u64 = 250;

#[derive(Clone, Copy)]
pub struct Links {
    workspace: Workspace,
    /// By feature, in the explorer's order.
    pub standings: RwSignal<Arc<IndexMap<Id, Standing>>>,
    /// Whether `standings` are of the project as it is now.
    pub current: RwSignal<bool>,
}

impl Links {
    pub fn start(workspace: Workspace) -> Self {
        let links = Self { workspace, standings: RwSignal::default(), current: RwSignal::default() };
        let sources = Memo::new(move |_| (workspace.epoch.get(), workspace.project.read().sources()));
        // A worker of its own, so that reading a large project never holds up the feature on screen.
        let (engine, pause) = (Engine::on_demand(workspace.awake), Debounce::default());
        Effect::new(move |last: Option<u32>| {
            let epoch = sources.read().0;
            if last != Some(epoch) {
                links.standings.set(Arc::default());
            }
            links.current.set(false);
            pause.call(PAUSE, move || {
                let asked = sources.get_untracked();
                let (ids, features): (Vec<Id>, Vec<Source>) = asked.1.iter().cloned().unzip();
                engine.ask(&Survey(features), move |answer| {
                    let found = workspace.outcome("following the published states", answer);
                    if let Some(found) = found.filter(|_| *sources.read_untracked() == asked) {
                        links.standings.set(Arc::new(ids.into_iter().zip(found).collect()));
                        links.current.set(true);
                    }
                });
            });
            epoch
        });
        links
    }

    /// What to say of a feature that needs attention, and in which style.
    pub fn mark(self, id: Id) -> Option<(&'static str, &'static str)> {
        if self.standings.read().get(&id)?.problems.is_empty() {
            self.is_stale(id).then_some(("Out of date", "is-warning"))
        } else {
            Some(("Cannot start", "is-error"))
        }
    }

    /// Whether a feature's tests are from before a change to it, to a context or to the state that it starts from.
    pub fn is_stale(self, id: Id) -> bool {
        let (standings, project) = (self.standings.read(), self.workspace.project.read());
        standings.get(&id).zip(project.feature(id)).is_some_and(|(standing, feature)| {
            feature
                .generated
                .as_ref()
                .is_some_and(|tests| tests.model != standing.model || tests.options != feature.options)
        })
    }

    pub fn name(self, id: Id) -> String {
        self.workspace.project.read().item(id).map(|item| item.name.clone()).unwrap_or_default()
    }
}
