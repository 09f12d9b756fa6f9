//! Keeps the open project stored, beside whatever other tabs do to it.

use super::{Action, Library, Notice};
use crate::browser::storage::{self, Local};
use crate::browser::{Debounce, now};
use casewright::project::store::{self, Elsewhere, Stored};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Milliseconds without a change before it is saved.
const SAVING_PAUSE: u64 = 400;
/// Milliseconds without a save in any tab before replaced records are removed.
const SWEEPING_PAUSE: u64 = 2_000;
/// Milliseconds after which a project's first save is taken to have been cut off.
const FIRST_SAVE: u64 = 600_000;
/// The share of the storage from which the user is warned.
const NEARLY_FULL: f64 = 0.9;

impl Library {
    pub(super) fn keep_saved(self) {
        let (workspace, saving, sweeping) = (self.workspace, Debounce::default(), Debounce::default());
        Effect::new(move || {
            workspace.project.track();
            saving.call(SAVING_PAUSE, move || _ = self.save());
        });
        for moment in ["pagehide", "visibilitychange", "blur"] {
            window_event_listener_untyped(moment, move |_| _ = self.save());
        }
        window_event_listener(ev::beforeunload, move |event| {
            _ = self.would_lose_work().then(|| event.prevent_default())
        });
        window_event_listener(ev::storage, move |event| {
            let key = event.key();
            if key.is_none_or(|key| store::manifest_of(&key) == Some(self.key.read_untracked().as_str())) {
                self.follow_other_tab();
            }
            self.changed.notify();
        });

        let nearly_full = RwSignal::new(false);
        Effect::new(move || {
            self.changed.track();
            sweeping.call(SWEEPING_PAUSE, move || {
                store::sweep(&Local, |key| storage::created(key).is_some_and(|time| time + FIRST_SAVE < now()));
                nearly_full.set(storage::Usage::now().share() > NEARLY_FULL);
            });
        });
        let nearly_full = Memo::new(move |_| nearly_full.get());
        Effect::new(move || {
            let text = "This browser's storage for Casewright is nearly full. To make room, export and delete projects that you no longer need.";
            if nearly_full.get() {
                workspace.notices.show(Notice::news("room", text))
            } else {
                workspace.notices.clear("room")
            }
        });

        // Some browsers ask the user, so this waits until there is work of theirs to keep.
        Effect::new(move |asked: Option<bool>| {
            let ask = || spawn_local(async { _ = storage::ask_to_persist().await });
            asked == Some(true) || workspace.history.read().undo_label().is_some().then(ask).is_some()
        });
    }

    pub fn is_saved(self) -> bool {
        self.stored.read().as_ref().is_some_and(|stored| stored.project == *self.workspace.project.read())
    }

    /// Returns whether the project is now saved. It never writes over what another tab has saved.
    pub fn save(self) -> bool {
        let notices = self.workspace.notices;
        if !untrack(|| self.is_saved()) {
            match self.elsewhere() {
                Elsewhere::Untouched => {}
                Elsewhere::Deleted => self.start_anew(),
                Elsewhere::Continued | Elsewhere::Overwritten => self.fork(),
            }
            let (key, project) = (self.key.get_untracked(), self.workspace.project.get_untracked());
            let outcome = Stored::save(&Local, &key, project, self.stored.read_untracked().as_ref(), storage::random());
            match outcome {
                Ok(stored) => self.stored.set(Some(stored)),
                Err(cause) => {
                    let text =
                        format!("Your latest changes are not saved, because {cause}. Export the project to keep them.");
                    let notice = Notice::problem("save", text).offering(Action::new("Export", move || self.export()));
                    notices.show(Notice { can_dismiss: false, ..notice });
                    return false;
                }
            }
            self.changed.notify();
        }
        notices.clear("save");
        true
    }

    pub(super) fn would_lose_work(self) -> bool {
        self.key.with_untracked(|key| !key.is_empty())
            && !self.save()
            && self.workspace.history.read_untracked().undo_label().is_some()
    }

    fn elsewhere(self) -> Elsewhere {
        let (stored, key) = (self.stored.read_untracked(), self.key.read_untracked());
        stored.as_ref().map_or(Elsewhere::Untouched, |stored| stored.elsewhere(&Local, &key))
    }

    /// Shows what another tab has saved, unless this one has changes that it lacks; then both are kept.
    fn follow_other_tab(self) {
        match self.elsewhere() {
            Elsewhere::Untouched => {}
            Elsewhere::Deleted => self.start_anew(),
            Elsewhere::Continued if untrack(|| self.is_saved()) => {
                self.load(&self.key.get_untracked(), self.workspace.open.get_untracked());
            }
            Elsewhere::Continued | Elsewhere::Overwritten => {
                self.fork();
                self.save();
            }
        }
    }

    /// Makes the next save that of a new project.
    fn start_anew(self) {
        self.key.set(storage::new_project_key());
        self.stored.set(None);
    }

    fn fork(self) {
        let mut project = self.workspace.project.write();
        let original = project.name.clone();
        project.name_apart(self.entries().iter().filter_map(|entry| entry.name.as_deref()));
        self.start_anew();
        let text = format!(
            "“{original}” was also changed in another tab. Both versions are kept: this one is now the project “{}”.",
            project.name
        );
        self.workspace.notices.show(Notice::problem("fork", text));
    }
}
