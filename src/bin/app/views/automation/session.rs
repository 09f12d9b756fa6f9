//! The state of the panel: the recordings, and the link to the application.

use super::walk::{Job, Key, Mark, Replayed};
use crate::browser::tested::{self, Heard};
use crate::views::run::RunState;
use casewright::automation::{Automation, Planner, Survey};
use casewright::project::Id;
use leptos::ev;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Default, PartialEq)]
pub enum Link {
    #[default]
    Unopened,
    /// Open, and no recorder has spoken.
    Waiting,
    Connected,
    /// The page with the recorder is gone, and the next has not spoken.
    Left,
    Stranger(String),
    Closed,
    /// Closed, or cut off, with no recorder on its page.
    Cut,
    Refused(String),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub run: RunState,
    pub planner: Memo<Arc<Planner>>,
    pub survey: Memo<Survey>,
    pub link: RwSignal<Link>,
    pub job: RwSignal<Option<Job>>,
    /// What came of the parts that were last recorded or replayed.
    pub marks: RwSignal<Vec<(Key, Mark)>>,
    /// How the last job ended.
    pub ending: RwSignal<String>,
    /// What the replay that ended last would make the result of its test, until it is saved.
    pub replayed: RwSignal<Option<Replayed>>,
    /// The part whose steps are being edited.
    pub editing: RwSignal<Option<Key>>,
}

impl Session {
    pub fn new(run: RunState) -> Self {
        let (project, id) = (run.feature.workspace.project, run.feature.id);
        // Typing requirements changes none of this.
        let basis = Memo::new(move |_| {
            let project = project.read();
            let features = project.features().filter_map(|item| project.feature(item.id));
            features.map(|feature| (feature.automation.clone(), feature.generated.clone())).collect::<Vec<_>>()
        });
        let plan = move |_: Option<&_>| {
            basis.with(|_| ());
            Arc::new(Planner::new(&project.read_untracked(), id))
        };
        let planner = Memo::new_with_compare(plan, |_, _| true);
        let session = Self {
            run,
            planner,
            survey: Memo::new(move |_| planner.get().survey()),
            link: RwSignal::new(if tested::is_open() { Link::Waiting } else { Link::Unopened }),
            job: RwSignal::default(),
            marks: RwSignal::default(),
            ending: RwSignal::default(),
            replayed: RwSignal::default(),
            editing: RwSignal::default(),
        };
        session.listen();
        session
    }

    fn listen(self) {
        let listener = window_event_listener(ev::message, move |event| match tested::hear(&event) {
            Some(Heard::Stranger(origin)) => self.link.set(Link::Stranger(origin)),
            Some(Heard::Message(message)) => untrack(|| match &*message.kind {
                "hello" => {
                    self.link.set(Link::Connected);
                    self.tell();
                }
                "bye" => {
                    self.link.set(Link::Left);
                    // The next page's hello may have come first.
                    tested::call();
                }
                _ => self.answered(message),
            }),
            None => {}
        });
        let watch = move || match self.link.get_untracked() {
            Link::Unopened | Link::Closed | Link::Cut | Link::Refused(_) => {}
            _ if tested::is_open() => {}
            link => {
                self.link.set(if link == Link::Waiting { Link::Cut } else { Link::Closed });
                untrack(|| self.keep_what_was_done());
            }
        };
        let timer = set_interval_with_handle(watch, Duration::from_millis(500)).ok();
        tested::call();
        on_cleanup(move || {
            listener.remove();
            timer.inspect(|timer| timer.clear());
            tested::order(&super::walk::rest("Casewright has left the page “Automate”, so nothing is recorded."));
        });
    }

    /// Says whether the browser has opened it.
    pub fn open(self, address: &str) -> bool {
        let opened = tested::open(address);
        self.link.set(opened.clone().map_or_else(Link::Refused, |()| Link::Waiting));
        opened.is_ok()
    }

    /// Changes a feature's recordings as one undo step. `label` completes "Undo …".
    pub fn change(self, owner: Id, label: &str, edit: impl FnOnce(&mut Automation)) {
        let mut automation = self.planner.get_untracked().automation(owner).clone();
        edit(&mut automation);
        if automation.recordings.is_empty() {
            automation.model.clear();
        }
        let workspace = self.run.feature.workspace;
        workspace
            .change(label, |project| _ = project.feature_mut(owner).map(|own| own.automation = Arc::new(automation)));
    }

    pub fn mark(self, key: Key, mark: Option<Mark>) {
        let mut marks = self.marks.write();
        marks.retain(|(own, _)| *own != key);
        marks.extend(mark.map(|mark| (key, mark)));
    }
}
