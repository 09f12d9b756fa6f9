//! The projects in this browser: autosave, switching, import and export.

use super::{Action, Notice, Question, Workspace};
use crate::browser::{Debounce, storage};
use casewright::formats::summary::counted;
use casewright::project::{Content, Id, Opened, Project};
use casewright::tasks::OpenFile;
use leptos::ev;
use leptos::prelude::*;
use std::sync::Arc;

/// Milliseconds without a change before it is saved.
const SAVING_PAUSE: u64 = 400;

#[derive(Clone, Copy)]
pub struct Library {
    workspace: Workspace,
    /// Where the open project is stored.
    pub key: RwSignal<String>,
    /// What this tab last read from there or wrote there, and the project that it stands for.
    stored: RwSignal<Option<(String, Project)>>,
}

/// A stored project; one that is too damaged to tell has no name.
pub struct Entry {
    pub key: String,
    pub name: Option<String>,
}

impl Library {
    /// Opens the project that was open last, or else the example, and keeps it saved.
    pub fn start(workspace: Workspace) -> Self {
        let library = Self { workspace, key: RwSignal::default(), stored: RwSignal::default() };
        let place = storage::read(storage::PLACE).and_then(|json| serde_json::from_str(&json).ok());
        library.resume(place);

        let pause = Debounce::default();
        Effect::new(move || {
            workspace.project.track();
            pause.call(SAVING_PAUSE, move || _ = library.save());
        });
        let note_place = move || {
            let place = serde_json::json!([library.key.get(), workspace.open.get()]);
            _ = storage::write(storage::PLACE, &place.to_string());
        };
        Effect::new(note_place);
        // Again on leaving, so that a reload comes back here whatever other tabs have opened since.
        window_event_listener(ev::pagehide, move |_| note_place());
        for moment in ["pagehide", "visibilitychange", "blur"] {
            window_event_listener_untyped(moment, move |_| _ = library.save());
        }
        window_event_listener(ev::beforeunload, move |event| {
            _ = library.would_lose_work().then(|| event.prevent_default())
        });
        window_event_listener(ev::storage, move |_| library.follow_other_tab());
        library
    }

    pub fn entries(self) -> Vec<Entry> {
        let name = |key: &str| Project::name_in(&storage::read(key)?);
        storage::project_keys().into_iter().map(|key| Entry { name: name(&key), key }).collect()
    }

    pub fn is_saved(self) -> bool {
        self.stored.read().as_ref().is_some_and(|(_, saved)| *saved == *self.workspace.project.read())
    }

    /// Returns whether the project is now saved. It never writes over what another tab has saved.
    pub fn save(self) -> bool {
        let notices = self.workspace.notices;
        if !untrack(|| self.is_saved()) {
            if self.changed_elsewhere().is_some() {
                self.fork();
            }
            let project = self.workspace.project.get_untracked();
            let json = project.to_compact_json();
            if let Err(cause) = storage::write(&self.key.get_untracked(), &json) {
                let text =
                    format!("Your latest changes are not saved, because {cause}. Export the project to keep them.");
                let notice = Notice::problem("save", text).offering(Action::new("Export", move || self.export()));
                notices.show(Notice { can_dismiss: false, ..notice });
                return false;
            }
            self.stored.set(Some((json, project)));
        }
        notices.clear("save");
        true
    }

    pub fn export(self) {
        let project = self.workspace.project.get_untracked();
        self.workspace.notices.download(&project.name, "casewright.json", &project.to_json());
    }

    pub fn switch_to(self, key: String) {
        self.leave(move || _ = self.load(&key, None));
    }

    pub fn create_blank(self) {
        self.leave(move || {
            let mut project = Project::new("Untitled project");
            _ = project.add(None, "New feature", Content::Feature(Arc::default()));
            self.create(project);
        });
    }

    pub fn create_example(self, example: fn() -> Project) {
        self.leave(move || self.open_example(example()));
    }

    /// A project file becomes a new project, and any other a new feature of this one.
    pub fn open_file(self, name: &str, text: Result<String, String>) {
        let (workspace, notices) = (self.workspace, self.workspace.notices);
        let lead = format!("“{name}” was not opened.");
        let refuse = move |why: String| notices.show(Notice::problem("file", format!("{lead} {why}")));
        notices.clear("file");
        match text {
            Err(why) => refuse(why),
            Ok(json) if Opened::is_project(name, &json) => match Project::from_json(&json) {
                Ok(project) => self.leave(move || self.create(project.clone())),
                Err(why) => refuse(why.to_string()),
            },
            Ok(text) => workspace.live.ask(&OpenFile { name: name.to_owned(), text }, move |answer| {
                if let Some(opened) = workspace.outcome("opening the file", answer) {
                    opened.map_or_else(refuse, |opened| self.add(&opened));
                }
            }),
        }
    }

    fn add(self, opened: &Opened) {
        let (workspace, content) = (self.workspace, Content::Feature(Arc::new(opened.feature())));
        workspace.show(workspace.rearrange("opening a file", |project| project.add(None, &opened.name, content)));
        if let Some(first) = opened.findings.first() {
            let remarks = counted(opened.findings.len(), "remark");
            let text = format!(
                "“{}” was opened with {remarks}, kept as comments in the model. {}",
                opened.name, first.message
            );
            workspace.notices.show(Notice::problem("file", text));
        }
    }

    /// Asks, then deletes a stored project for good.
    pub fn delete(self, key: String, name: &str) {
        let confirm = Action::new("Delete project", move || {
            storage::remove(&key);
            self.workspace.notices.clear("load");
            if key == self.key.get_untracked() {
                self.resume(None);
            }
            self.save();
        });
        let text = "It is removed from this browser, and this cannot be undone. Exported files are not touched.".into();
        self.workspace.notices.question.set(Some(Question { title: format!("Delete “{name}”?"), text, confirm }));
    }

    /// Opens the given place, or else the newest project that opens, or else the example.
    fn resume(self, place: Option<(String, Option<Id>)>) {
        let others = storage::project_keys().into_iter().rev().map(|key| (key, None));
        if !place.into_iter().chain(others).any(|(key, item)| self.load(&key, item)) {
            self.open_example(Project::example());
        }
    }

    fn load(self, key: &str, item: Option<Id>) -> bool {
        let Some(json) = storage::read(key) else { return false };
        let notices = self.workspace.notices;
        match Project::from_json(&json) {
            Ok(project) => {
                self.take_up(key.to_owned(), project.clone(), item);
                self.stored.set(Some((json, project)));
                true
            }
            Err(why) => {
                let text = format!("A saved project could not be opened, and was left as it is. {why}");
                let rescue = Action::new("Download the raw data", move || notices.download("raw data", "json", &json));
                notices.show(Notice::problem("load", text).offering(rescue));
                false
            }
        }
    }

    fn open_example(self, example: Project) {
        let features = example.features().map(|item| item.id).collect();
        self.create(example);
        self.workspace.generate_all(features);
    }

    fn create(self, mut project: Project) {
        project.name_apart(self.entries().iter().filter_map(|entry| entry.name.as_deref()));
        self.take_up(storage::new_project_key(), project, None);
        self.stored.set(None);
        self.save();
    }

    fn take_up(self, key: String, project: Project, item: Option<Id>) {
        self.key.set(key);
        self.workspace.open.set(None);
        self.workspace.replace(project, item);
        self.workspace.notices.clear("save");
    }

    fn would_lose_work(self) -> bool {
        !self.save() && self.workspace.history.read_untracked().undo_label().is_some()
    }

    /// Does something that closes the open project, after asking if that would lose work.
    fn leave(self, then: impl Fn() + Send + Sync + 'static) {
        if !self.would_lose_work() {
            return then();
        }
        self.workspace.notices.question.set(Some(Question {
            title: "Leave without saving?".into(),
            text: "This project's latest changes could not be saved. Unless you have exported it, they will be lost."
                .into(),
            confirm: Action::new("Leave", then),
        }));
    }

    /// What another tab has stored in the open project's place.
    fn changed_elsewhere(self) -> Option<String> {
        let json = storage::read(&self.key.get_untracked())?;
        self.stored.read_untracked().as_ref().is_none_or(|(known, _)| *known != json).then_some(json)
    }

    /// Shows what another tab has saved, unless this one has changes of its own; `save` then keeps both.
    fn follow_other_tab(self) {
        let key = self.key.get_untracked();
        if storage::read(&key).is_none() {
            self.stored.set(None);
        } else if untrack(|| self.is_saved()) && self.changed_elsewhere().is_some() {
            self.load(&key, self.workspace.open.get_untracked());
        }
    }

    fn fork(self) {
        let mut project = self.workspace.project.write();
        let original = project.name.clone();
        project.name_apart(self.entries().iter().filter_map(|entry| entry.name.as_deref()));
        self.key.set(storage::new_project_key());
        self.stored.set(None);
        let text = format!(
            "“{original}” was also changed in another tab. Both versions are kept: this one is now the project “{}”.",
            project.name
        );
        self.workspace.notices.show(Notice::problem("fork", text));
    }
}
