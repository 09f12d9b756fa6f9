//! Projects as a whole: where they are kept, searching one, and sharing.

mod merge;
mod search;
mod share;
mod storage;

pub use merge::MergeDialog;
pub use search::{Found, SearchButton, follow_search};
pub use share::ShareButton;
pub use storage::{SaveState, StorageDialog};

fn select_all(event: web_sys::FocusEvent) {
    leptos::prelude::event_target::<web_sys::HtmlInputElement>(&event).select();
}
