//! Automating tests: recording their steps in the application under test, and replaying them.

mod application;
mod editor;
mod overview;
mod parts;
mod session;
mod walk;

use super::run::RunState;
use leptos::prelude::*;
use session::Session;

pub fn panel(run: RunState) -> AnyView {
    let session = Session::new(run);
    view! {
        <div class="automation">{application::view(session)} {overview::view(session)} {parts::view(session)}</div>
    }
    .into_any()
}
