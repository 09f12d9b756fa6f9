//! The Run tab: running tests by hand step by step, and what came of it.

mod board;
mod editing;
mod list;
mod marking;
mod print;
mod project;
mod results;
mod runs;
mod state;
mod walk;

pub use board::{Board, status_cell};
pub use print::print_procedures;
pub use state::RunState;

use super::tests::StaleNote;
use crate::state::FeatureState;
use crate::widgets::{Empty, afresh, segments};
use casewright::runs::{Counts, Status};
use leptos::prelude::*;
use state::Page;

#[component]
pub fn RunTab() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let has_tests = move || feature.suite.read().as_ref().is_some_and(|suite| !suite.tests.is_empty());
    let none = || {
        view! {
            <Empty title="No tests to run yet">
                <p>"Generate tests first. Here you then go through them step by step, and note what passes."</p>
            </Empty>
        }
    };
    view! { <StaleNote /> <Show when=has_tests fallback=none><Running /></Show> }
}

#[component]
fn Running() -> impl IntoView {
    let run = RunState::new(expect_context());
    provide_context(run);
    super::palette::follow_search_to_note(run);
    print_procedures(run.feature, move || Some(run.listed.get_untracked()));
    let pages = [(Page::Steps, "By hand"), (Page::Automation, "Automate"), (Page::Results, "Results")];
    let page = move |page| {
        match page {
        Page::Steps => view! { <div class="run-panes"><list::TestList /> <walk::Walk /></div> }.into_any(),
        Page::Automation => {
            view! { <div class="run-panes"><list::TestList /> <div class="scroll">{super::automation::panel(run)}</div></div> }.into_any()
        }
        Page::Results => results::Results().into_any(),
    }
    };
    let shown = Memo::new(move |_| run.page.get());
    let counts = Memo::new(move |_| run.board.counts());
    view! {
        <div class="toolbar run-toolbar">
            <runs::RunMenu />
            <span class="run-progress" role="status" aria-label="Progress of the run">
                {move || afresh(bar(counts.get()))}
                <span class="muted truncate">{move || counts.get().text()}</span>
            </span>
            {segments("Show", &pages, run.page.into(), move |page| run.page.set(page))}
            <button class="button" title="The procedures of the listed tests" on:click=|_| _ = window().print()>"Print"</button>
        </div>
        <runs::EarlierNote />
        <For each=move || [shown.get()] key=|page| *page children=page />
    }
}

fn class(status: Status) -> &'static str {
    ["is-passed", "is-failed", "is-blocked", "is-outdated", "is-inconclusive", "is-started", "is-not-run"]
        [status as usize]
}

fn badge(status: Status) -> AnyView {
    worded_badge(status, status.label().to_owned())
}

fn worded_badge(status: Status, text: String) -> AnyView {
    let hint = match status {
        Status::Stale => Some("The test has changed since it was run."),
        Status::Inconclusive => Some("One of its tests failed, but over another requirement."),
        _ => None,
    };
    view! { <span class=format!("badge status {}", class(status)) title=hint>{text}</span> }.into_any()
}

/// The share of each status. The same must stand beside it in words.
fn bar(counts: Counts) -> AnyView {
    let part = |status| view! { <span class=class(status) style:flex-grow=counts.get(status).to_string()></span> };
    let parts = Status::ALL.into_iter().filter(|status| counts.get(*status) > 0).map(part);
    view! { <span class="status-bar" aria-hidden="true">{parts.collect_view()}</span> }.into_any()
}
