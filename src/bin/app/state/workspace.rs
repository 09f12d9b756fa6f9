//! The open project, with its undo history.

use super::generation::Explained;
use super::{Action, Notice, Notices, Reviewing};
use crate::browser::engine::{Engine, Failure};
use casewright::project::{Content, History, Id, Project, Refusal, Source};
use casewright::tasks::Analysis;
use leptos::prelude::*;
use std::sync::Arc;

/// Milliseconds without a key that end a run of typing, and so an undo step.
const TYPING_PAUSE: f64 = 1200.0;

#[derive(Clone, Copy)]
pub struct Workspace {
    pub project: RwSignal<Project>,
    /// Counts the projects that were opened, so that late replies cannot land in another.
    pub epoch: RwSignal<u32>,
    /// The feature or context on screen.
    pub open: RwSignal<Option<Id>>,
    /// The label of the feature screen's open tab.
    pub tab: RwSignal<&'static str>,
    pub history: RwSignal<History>,
    /// Whether the page is drawn in full. Workers that start before that only slow it down.
    pub awake: RwSignal<bool>,
    /// For quick tasks, such as reading while the user types.
    pub live: Engine,
    /// For tasks with progress and Cancel.
    pub jobs: Engine,
    pub notices: Notices,
    /// The changes that are on screen to be accepted or rejected.
    pub reviewing: RwSignal<Option<Arc<Reviewing>>>,
    /// The feature whose tests `jobs` was last asked for.
    pub(super) generating: StoredValue<Option<Id>>,
    pub(super) explained: RwSignal<Vec<Explained>>,
    pub(super) last_analysed: StoredValue<Option<Arc<(Source, Analysis)>>>,
    last_typed: StoredValue<f64>,
}

impl Workspace {
    pub fn start() -> Self {
        let awake = RwSignal::new(false);
        Self {
            awake,
            project: RwSignal::default(),
            epoch: RwSignal::default(),
            open: RwSignal::default(),
            tab: RwSignal::new("Tests"),
            history: RwSignal::default(),
            live: Engine::start(awake),
            jobs: Engine::start(awake),
            notices: Notices::default(),
            reviewing: RwSignal::default(),
            generating: StoredValue::default(),
            explained: RwSignal::default(),
            last_analysed: StoredValue::default(),
            last_typed: StoredValue::default(),
        }
    }

    /// Shows another project, or another tab's version of this one.
    pub fn replace(self, project: Project, open: Option<Id>) {
        *self.epoch.write() += 1;
        self.jobs.cancel();
        self.reviewing.set(None);
        self.history.set(History::default());
        self.project.set(project);
        self.show(open);
    }

    /// Opens this item if it can be opened; else stays, or falls back on the first feature.
    pub fn show(self, wanted: Option<Id>) {
        let project = self.project.read_untracked();
        let opens = |id: &Id| project.item(*id).is_some_and(|item| item.content != Content::Folder);
        let current = self.open.get_untracked();
        let next = wanted.filter(opens).or(current.filter(opens)).or_else(|| Some(project.features().next()?.id));
        if next != current {
            self.open.set(next);
        }
    }

    /// Changes the project as one undo step. `label` completes "Undo …".
    pub fn change<T>(self, label: &str, edit: impl FnOnce(&mut Project) -> T) -> T {
        self.last_typed.set_value(0.0);
        self.commit(label, false, edit)
    }

    /// As `change`, but keys in quick succession make one step.
    pub fn type_in(self, label: &str, edit: impl FnOnce(&mut Project)) {
        let now = js_sys::Date::now();
        self.commit(label, now - self.last_typed.get_value() < TYPING_PAUSE, edit);
        self.last_typed.set_value(now);
    }

    /// As `change`, and tells the user if the tree refuses.
    pub fn rearrange<T>(self, label: &str, edit: impl FnOnce(&mut Project) -> Result<T, Refusal>) -> Option<T> {
        self.notices.clear("tree");
        self.change(label, edit).map_err(|why| self.notices.show(Notice::problem("tree", why.to_string()))).ok()
    }

    fn commit<T>(self, label: &str, continued: bool, edit: impl FnOnce(&mut Project) -> T) -> T {
        let before = self.project.get_untracked();
        let mut after = before.clone();
        let result = edit(&mut after);
        if after != before {
            self.history.write().record(label, self.open.get_untracked(), before, continued);
            self.project.set(after);
            self.show(None);
        }
        result
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    fn travel(self, step: fn(&mut History, &mut Project) -> Option<Id>) {
        self.last_typed.set_value(0.0);
        let changed = step(&mut self.history.write(), &mut self.project.write());
        self.show(changed);
    }

    /// A task's result; a crash is reported to the user.
    pub fn outcome<T>(self, doing: &str, answer: Result<T, Failure>) -> Option<T> {
        if let Err(Failure::Crashed(cause)) = &answer {
            let text =
                format!("The engine stopped while {doing} ({cause}). Your work is unchanged, and you can try again.");
            let export = Action::new("Export", move || self.notices.export(&self.project.read_untracked()));
            self.notices.show(Notice::problem("engine", text).offering(export));
        }
        answer.ok()
    }
}
