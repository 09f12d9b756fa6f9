//! The current runs of all the features, by feature and by requirement.

use super::results::{overall, requirement_list, rolled_up, shares, totals};
use super::{RunState, badge};
use crate::state::Workspace;
use crate::widgets::{button, paged};
use casewright::project::{Feature, Id, Source};
use casewright::runs::{Counts, Status, TraceRequirements};
use casewright::views::Requirement;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone)]
struct Entry {
    id: Id,
    source: Source,
    feature: Arc<Feature>,
    statuses: Vec<Status>,
    /// `None` until the engine has traced them.
    requirements: RwSignal<Option<Vec<(Requirement, Counts)>>>,
}

pub fn results(run: RunState) -> AnyView {
    let workspace = run.feature.workspace;
    let project = workspace.project.get();
    let entry = |(id, source)| {
        let feature = project.feature(id)?.clone();
        let status = |test| feature.runs.first().map_or(Status::NotRun, |run| run.status(test));
        let statuses = feature.tests().iter().map(status).collect();
        Some(Entry { id, source, feature: feature.clone(), statuses, requirements: RwSignal::default() })
    };
    let entries: Vec<Entry> = project.sources().into_iter().filter_map(entry).collect();
    let (tests, requirements) = (entries.iter().flat_map(|own| own.statuses.clone()).collect(), RwSignal::default());
    let waiting = RwSignal::new(entries.iter().rev().cloned().collect::<Vec<_>>());
    untrack(|| trace(workspace, waiting, requirements));
    let left = move || {
        Some(waiting.read().len())
            .filter(|left| *left > 0)
            .map(|left| format!("Features whose requirements are not counted yet: {left}."))
    };
    view! {
        {totals(tests, requirements.into())}
        <h3>"By feature"</h3>
        <ul class="card is-flush" aria-label="By feature">{paged(entries, move |entry| feature(workspace, entry))}</ul>
        <p class="muted">{left}</p>
    }
    .into_any()
}

/// One feature after another, from the end of `waiting`, for as long as the view is shown.
fn trace(workspace: Workspace, waiting: RwSignal<Vec<Entry>>, total: RwSignal<Counts>) {
    let Some(next) = waiting.try_with_untracked(|all| all.last().cloned()).flatten() else { return };
    let failures = next.feature.runs.first().map(|run| run.failures(next.feature.tests())).unwrap_or_default();
    let task = TraceRequirements(next.source, next.feature.generated.as_deref().cloned().unwrap_or_default(), failures);
    workspace.jobs.ask(&task, move |answer| {
        let Some((found, blames)) = workspace.outcome("tracing the requirements", answer) else { return };
        let rows = rolled_up(found, next.feature.tests(), &next.statuses, &blames);
        total.try_update(|total| *total += overall(&rows));
        next.requirements.try_set(Some(rows));
        waiting.try_update(Vec::pop);
        trace(workspace, waiting, total);
    });
}

fn feature(workspace: Workspace, Entry { id, source, feature, statuses, requirements }: Entry) -> AnyView {
    let (counts, is_open): (Counts, _) = (statuses.into_iter().collect(), RwSignal::new(false));
    let title = feature.runs.first().map(|run| run.title());
    let detail = move || {
        let own = requirements.read().as_deref().map(overall).filter(|own| own.total() > 0);
        let own = own.map(|own| format!("{} of {} requirements passed", own.get(Status::Passed), own.total()));
        title.iter().cloned().chain(own).collect::<Vec<_>>().join(" · ")
    };
    let is_other = workspace.open.get_untracked() != Some(id);
    let inside = move || {
        let list = is_open.get().then(|| requirements.get())?.map(|rows| requirement_list(rows, None));
        Some(
            view! { {list} <p hidden=!is_other>{button("", "Open this feature", move || workspace.show(Some(id)))}</p> },
        )
    };
    view! {
        <li class="group">
            <details on:toggle=move |_: web_sys::Event| is_open.set(true)>
                <summary>
                    <span><b>{source.name}</b> <br /> <small class="muted">{detail}</small></span>
                    {shares(counts)}
                    {if counts.total() > 0 { badge(counts.status()) } else { view! { <span class="badge">"No tests"</span> }.into_any() }}
                </summary>
                {inside}
            </details>
        </li>
    }
    .into_any()
}
