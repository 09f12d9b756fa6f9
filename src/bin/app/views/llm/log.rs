//! The generation log.

use crate::state::Workspace;
use crate::state::llm::{Llm, LogEntry};
use crate::widgets::Dialog;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn GenerationLog() -> impl IntoView {
    let (workspace, llm): (Workspace, Llm) = (expect_context(), expect_context());
    let is_empty = move || llm.log.entries.read().is_empty();
    let row = |entry: Arc<LogEntry>| {
        let text = if entry.detail.is_empty() {
            entry.text.clone().into_any()
        } else {
            view! { <details><summary>{entry.text.clone()}</summary><pre>{entry.detail.clone()}</pre></details> }
                .into_any()
        };
        view! {
            <li class:is-problem=entry.is_problem>
                <span class="muted">{entry.time.clone()}</span>
                <span class="muted truncate">{entry.feature.clone()}</span>
                <div>{text}</div>
            </li>
        }
    };
    let summary = move || match is_empty() {
        true => "Nothing has gone to an LLM from this tab.".to_owned(),
        false => format!(
            "This tab so far: {}. The latest event is first, and the log is gone when the tab closes.",
            llm.log.usage.get()
        ),
    };
    let save = move |_| workspace.notices.download("Generation log", "txt", &llm.log.text());
    view! {
        <Dialog title="Generation log" on_close=move || llm.log_shown.set(false)>
            <div class="llm">
                <p class="muted">{summary}</p>
                <ul class="llm-log card is-flush" aria-label="Events" tabindex="0" hidden=is_empty>
                    <For each=move || llm.log.entries.get().into_iter().rev() key=|entry| Arc::as_ptr(entry).addr() children=row />
                </ul>
                <form method="dialog" class="dialog-actions">
                    <button type="button" class="button" disabled=is_empty on:click=save>"Save as a file"</button>
                    <button class="button">"Close"</button>
                </form>
            </div>
        </Dialog>
    }
}
