//! The user's LLM service, and what has passed between it and this tab. None of this is part of a project.

mod call;
mod log;

pub use call::Call;
pub use log::{Entry as LogEntry, Log};

use super::{Action, Notice, Workspace};
use crate::browser::engine::Engine;
use crate::browser::fetch::Line;
use crate::browser::storage;
use casewright::llm::wire::{Key, Service};
use casewright::llm::{Kept, Outcome};
use casewright::project::Id;
use leptos::prelude::*;
use std::sync::Arc;

const SERVICE: &str = "casewright.llm.service";
const KEY: &str = "casewright.llm.key";

#[derive(Clone, Copy)]
pub struct Llm {
    workspace: Workspace,
    pub service: RwSignal<Option<Service>>,
    /// In memory alone, unless the user has chosen to keep it.
    pub key: RwSignal<Option<Key>>,
    pub call: RwSignal<Option<Call>>,
    pub log: Log,
    pub settings_shown: RwSignal<bool>,
    pub log_shown: RwSignal<bool>,
    /// What the user has chosen to do for the feature on screen, and has yet to send.
    pub intent: RwSignal<Option<Intent>>,
    line: Line,
    /// Counts the calls, so that a cancelled one can tell.
    calls: StoredValue<u64>,
    /// Judges the replies of a service. Dialogs use another, so that pasting cannot displace a reply.
    engine: Engine,
}

#[derive(Clone, PartialEq)]
pub enum Intent {
    Read {
        everything: bool,
    },
    Reword,
    /// About the test with this id.
    Ask(String),
}

/// A feature of the project that was open at the time.
#[derive(Clone, PartialEq)]
pub struct Subject {
    epoch: u32,
    pub id: Id,
    pub name: String,
}

impl Llm {
    pub fn start(workspace: Workspace) -> Self {
        let llm = Self {
            workspace,
            service: RwSignal::new(storage::read(SERVICE).and_then(|json| serde_json::from_str(&json).ok())),
            key: RwSignal::new(storage::read(KEY).and_then(|json| serde_json::from_str(&json).ok())),
            call: RwSignal::default(),
            log: Log::default(),
            settings_shown: RwSignal::default(),
            log_shown: RwSignal::default(),
            intent: RwSignal::default(),
            line: Line::new(),
            calls: StoredValue::default(),
            engine: Engine::on_demand(workspace.awake),
        };
        // A reply would have nowhere to go.
        Effect::new(move |_| {
            workspace.epoch.track();
            llm.cancel();
        });
        llm
    }

    pub fn is_key_kept() -> bool {
        storage::read(KEY).is_some()
    }

    /// With no service, it forgets the key too.
    pub fn set_up(self, service: Option<Service>, key: Option<Key>, keep: bool) {
        let kept = key.as_ref().filter(|_| keep).and_then(|key| serde_json::to_string(key).ok());
        for (name, json) in [(SERVICE, service.as_ref().and_then(|own| serde_json::to_string(own).ok())), (KEY, kept)] {
            storage::remove(name);
            if let Some(Err(why)) = json.map(|json| storage::write(name, &json)) {
                self.workspace
                    .notices
                    .show(Notice::problem("llm", format!("The LLM settings last only for this tab: {why}.")));
            }
        }
        self.service.set(service);
        self.key.set(key);
    }

    pub fn subject(self, id: Id) -> Subject {
        let name = self.workspace.project.read_untracked().item(id).map(|item| item.name.clone()).unwrap_or_default();
        Subject { epoch: self.workspace.epoch.get_untracked(), id, name }
    }

    /// Changes what a feature keeps, as one undo step.
    pub fn keep(self, id: Id, label: &str, edit: impl FnOnce(&mut Kept)) {
        self.workspace
            .change(label, |project| _ = project.feature_mut(id).map(|own| edit(Arc::make_mut(&mut own.llm))));
    }

    /// Puts a reading or a translation into its feature. `problems` are those that repairs have left.
    pub fn adopt(self, subject: &Subject, outcome: Outcome, problems: &[String]) {
        if subject.epoch != self.workspace.epoch.get_untracked() {
            return;
        }
        let done = match outcome {
            Outcome::Read(translation) => {
                self.keep(subject.id, "the LLM's reading", |kept| kept.translation = translation);
                "The LLM's reading is in use."
            }
            Outcome::Reworded(rewording) => {
                self.keep(subject.id, "translating the explanations", |kept| kept.rewording = rewording);
                "The translated explanations are in use."
            }
            Outcome::Answered(_) => return,
        };
        self.workspace.notices.clear("llm");
        if problems.is_empty() {
            return self.log.note(subject, done, "");
        }
        let text = format!("{done} Some of it could not be repaired.");
        self.log.problem(subject, &text, &problems.join("\n"));
        self.tell(Notice::news("llm", text));
    }

    /// Says that nothing came of a call, and what holds instead.
    pub fn report(self, subject: &Subject, why: &str, instead: &str) {
        self.log.note(subject, instead, "");
        self.tell(Notice::problem("llm", format!("{why} {instead}")));
    }

    fn tell(self, notice: Notice) {
        self.workspace.notices.show(notice.offering(Action::new("Show the log", move || self.log_shown.set(true))));
    }
}
