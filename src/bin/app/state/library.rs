//! The projects in this browser: switching, import and export. `saving` keeps the open one stored.

use super::{Action, Notice, Question, Workspace};
use crate::browser::storage::{self, Local};
use crate::browser::{address, now};
use casewright::limits::MAX_FILE_BYTES;
use casewright::project::store::{self, Stored};
use casewright::project::{Content, Id, LoadError, Opened, Project, Shared};
use casewright::tasks::OpenFile;
use casewright::text::{counted, listing};
use leptos::ev;
use leptos::prelude::*;
use std::sync::Arc;

/// `rescue.js` puts this in the address, to get past a project that stops the app.
const BLANK: &str = "#new";

#[derive(Clone, Copy)]
pub struct Library {
    pub(super) workspace: Workspace,
    /// What the open project is stored under.
    pub key: RwSignal<String>,
    pub(super) stored: RwSignal<Option<Stored>>,
    /// Fires when something in storage has changed, here or in another tab.
    pub changed: Trigger,
}

/// A stored project; one that is too damaged to tell has no name.
#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub name: Option<String>,
}

impl Entry {
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| "Damaged project".to_owned())
    }
}

impl Library {
    /// Opens what the address holds, or the project that was open last, or else the example, and keeps it saved.
    pub fn start(workspace: Workspace) -> Self {
        let library =
            Self { workspace, key: RwSignal::default(), stored: RwSignal::default(), changed: Trigger::new() };
        if !library.open_address() {
            library.resume(storage::read(storage::PLACE).and_then(|json| serde_json::from_str(&json).ok()));
        }
        let note_place = move || {
            let place = serde_json::json!([library.key.get(), workspace.open.get()]);
            _ = storage::write(storage::PLACE, &place.to_string());
        };
        Effect::new(note_place);
        // Again on leaving, so that a reload comes back here whatever other tabs have opened since.
        window_event_listener(ev::pagehide, move |_| note_place());
        window_event_listener(ev::hashchange, move |_| _ = library.open_address());
        library.keep_saved();
        library
    }

    /// Oldest first.
    pub fn entries(self) -> Vec<Entry> {
        store::projects(&Local).into_iter().map(|key| Entry { name: store::name_of(&Local, &key), key }).collect()
    }

    pub fn export(self) {
        self.export_as(&self.key.get_untracked(), &self.workspace.project.get_untracked());
    }

    /// Exports any stored project, without opening it.
    pub fn export_stored(self, key: &str) {
        if key == self.key.get_untracked() {
            self.export();
        } else if let Some(stored) = self.read(key) {
            self.export_as(key, &stored.project);
        }
    }

    fn export_as(self, key: &str, project: &Project) {
        self.workspace.notices.export(project);
        _ = storage::write(&storage::exported(key), &now().to_string());
        self.changed.notify();
    }

    /// When a project was last exported, in milliseconds since 1970.
    pub fn exported(self, key: &str) -> Option<u64> {
        self.changed.track();
        storage::read(&storage::exported(key))?.parse().ok()
    }

    pub fn switch_to(self, key: String) {
        self.leave(move || _ = self.load(&key, None));
    }

    pub fn create_blank(self) {
        self.leave(move || {
            let mut project = Project::new("Untitled project");
            _ = project.add(None, "New feature", Content::Feature(Arc::default()));
            self.create(project);
            self.workspace.tab.set("Tests");
        });
    }

    pub fn create_example(self, example: Project) {
        self.leave(move || self.open_example(example.clone()));
    }

    /// A project file becomes a new project, and any other a new feature of this one.
    pub fn open_file(self, name: &str, text: Result<String, String>) {
        let (workspace, notices) = (self.workspace, self.workspace.notices);
        let (lead, epoch) = (format!("“{name}” was not opened."), workspace.epoch.get_untracked());
        let refuse = move |why: String| notices.show(Notice::problem("file", format!("{lead} {why}")));
        notices.clear("file");
        match text {
            Err(why) => refuse(why),
            Ok(json) if Opened::is_project(name, &json) => match Project::from_json(&json) {
                Ok(project) => self.leave(move || self.create(project.clone())),
                Err(why) => refuse(why.to_string()),
            },
            Ok(text) if text.len() > MAX_FILE_BYTES => refuse(LoadError::TooLarge(MAX_FILE_BYTES).to_string()),
            Ok(text) => workspace.live.ask(&OpenFile { name: name.to_owned(), text }, move |answer| {
                let answer = workspace.outcome("opening the file", answer);
                if let Some(opened) = answer.filter(|_| epoch == workspace.epoch.get_untracked()) {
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

    /// A shared feature becomes a new project. Returns whether the address held something that opens.
    fn open_address(self) -> bool {
        let (fragment, workspace) = (address::fragment(), self.workspace);
        if fragment == BLANK {
            address::drop_fragment();
            self.create_blank();
            return true;
        }
        let Some(shared) = Shared::from_fragment(&fragment) else { return false };
        // So that a reload does not open it again.
        address::drop_fragment();
        let open = |Shared { feature, project }| {
            self.leave(move || {
                self.create(project.clone());
                workspace.show(Some(feature));
                workspace
                    .notices
                    .show(Notice::news("file", "The shared feature is now a project of its own in this browser."));
                if project.feature(feature).is_some_and(|feature| feature.generated.is_none()) {
                    workspace.generate_all(vec![feature]);
                }
            });
        };
        let refuse = |why| {
            let text = format!(
                "The link could not be opened. {why} If it was cut short on the way, ask for the project file."
            );
            workspace.notices.show(Notice::problem("file", text));
        };
        shared.map(open).map_err(refuse).is_ok()
    }

    /// Asks, then deletes a stored project for good.
    pub fn delete(self, key: String, name: &str) {
        let confirm = Action::new("Delete project", move || {
            store::delete(&Local, &key);
            storage::remove(&storage::exported(&key));
            ["load", "salvage"].into_iter().for_each(|topic| self.workspace.notices.clear(topic));
            if key == self.key.get_untracked() {
                self.resume(None);
            }
            self.save();
            self.changed.notify();
        });
        let text = "It is removed from this browser, and this cannot be undone. Exported files are not touched.".into();
        self.workspace.notices.question.set(Some(Question { title: format!("Delete “{name}”?"), text, confirm }));
    }

    /// Opens the given place, or else the newest project that opens, or else the example.
    fn resume(self, place: Option<(String, Option<Id>)>) {
        let others = store::projects(&Local).into_iter().rev().map(|key| (key, None));
        if !place.into_iter().chain(others).any(|(key, item)| self.load(&key, item)) {
            self.open_example(Project::example());
        }
    }

    pub(super) fn load(self, key: &str, item: Option<Id>) -> bool {
        let Some(stored) = self.read(key) else { return false };
        self.take_up(key.to_owned(), stored.project.clone(), item);
        self.stored.set(Some(stored));
        true
    }

    /// A stored project. If it is damaged, the user is told and offered what is left of it.
    pub fn read(self, key: &str) -> Option<Stored> {
        let (known, notices) = (self.stored.read_untracked(), self.workspace.notices);
        let refuse = |why| {
            let (key, same) = (key.to_owned(), key.to_owned());
            let name = store::name_of(&Local, &key).map_or("A saved project".to_owned(), |name| format!("“{name}”"));
            let text = format!("{name} could not be opened, and was left as it is. {why}");
            let raw = move || notices.download("raw data", "json", &store::raw_data(&Local, &key));
            notices.show(Notice::problem("load", text).offering(Action::new("Download the raw data", raw)));
            let recover = Action::new("Recover a copy", move || self.recover(&same));
            notices.show(Notice::news("salvage", "What is still readable can become a new project.").offering(recover));
        };
        Stored::load(&Local, key, known.as_ref().filter(|_| key == self.key.get_untracked()))?.map_err(refuse).ok()
    }

    fn recover(self, key: &str) {
        let (project, lost) = store::salvage(&Local, key);
        self.leave(move || {
            self.create(project.clone());
            let damage = match lost.len() {
                0 => "Check it against your last export.".to_owned(),
                1..=5 => format!("Something is missing from {}.", listing(&lost, "and")),
                many => format!("Something is missing from {many} of its items."),
            };
            let text = format!("This is a copy of all that was readable. {damage}");
            self.workspace.notices.clear("load");
            self.workspace.notices.show(Notice::news("salvage", text));
        });
    }

    fn open_example(self, example: Project) {
        let features = example.features().map(|item| item.id).collect();
        self.create(example);
        self.workspace.tab.set("Tests");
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
}
