//! Files and pasted text on their way into the project. Requirements get a preview; other files go to the library.

mod columns;
mod dialog;
mod paste;
mod rows;

use crate::browser::files;
use crate::state::{Library, Notice, Workspace};
use casewright::formats::requirements::{Document, is_document};
use casewright::project::Id;
use casewright::project::importing::ReadDocument;
use dialog::Preview;
use leptos::ev;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::File;

/// A file of this many bytes takes long enough to say that it is being read.
const SLOW_BYTES: usize = 500_000;

/// What is being previewed.
struct Arrival {
    /// Empty for pasted text.
    file: String,
    document: Document,
    /// The feature that it was pasted into.
    into: Option<Id>,
}

#[derive(Clone, Copy)]
pub struct Intake {
    workspace: Workspace,
    library: Library,
    arrival: RwSignal<Option<Arc<Arrival>>>,
}

impl Intake {
    pub fn start(workspace: Workspace, library: Library) -> Self {
        let intake = Self { workspace, library, arrival: RwSignal::new(None) };
        window_event_listener(ev::paste, move |event| _ = intake.paste(&event));
        // A preview holds a copy of the project's texts, which another tab's save outdates.
        Effect::new(move |_| {
            workspace.epoch.track();
            intake.arrival.set(None);
        });
        intake
    }

    pub fn open(self, file: Option<File>) {
        files::read_bytes(file, move |name, bytes| match bytes {
            Ok(bytes) if is_document(&name, &bytes) => self.open_document(name, bytes),
            bytes => self.library.open_file(&name, bytes.and_then(files::text_of)),
        });
    }

    fn open_document(self, name: String, bytes: Vec<u8>) {
        let notices = self.workspace.notices;
        if bytes.len() > SLOW_BYTES {
            notices.show(Notice::news("file", format!("Reading “{name}”…")));
        }
        self.read(ReadDocument::new(&name, &bytes), move |read| match read {
            Ok(Some(document)) => self.show(Arrival { file: name, document, into: None }),
            Ok(None) => self.library.open_file(&name, files::text_of(bytes)),
            Err(why) => self.library.open_file(&name, Err(why)),
        });
    }

    fn read(self, task: ReadDocument, then: impl FnOnce(Result<Option<Document>, String>) + 'static) {
        self.workspace.live.ask(&task, move |answer| {
            self.workspace.notices.clear("file");
            self.workspace.outcome("reading the file", answer).map(then);
        });
    }

    fn show(self, arrival: Arrival) {
        self.arrival.set(Some(Arc::new(arrival)));
    }
}

#[component]
pub fn ImportPreview() -> impl IntoView {
    let intake: Intake = expect_context();
    view! {
        <For each=move || intake.arrival.get() key=|arrival| Arc::as_ptr(arrival).addr() let:arrival>
            <Preview arrival />
        </For>
    }
}
