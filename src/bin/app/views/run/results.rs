//! What came of a run: by requirement, and what went wrong.

use super::state::{Filter, Page};
use super::{RunState, badge, bar, worded_badge};
use crate::widgets::{afresh, paged, segments};
use casewright::runs::{Blames, Counts, Standing, Status, Words, standings};
use casewright::suite::Test;
use casewright::views::Requirement;
use leptos::prelude::*;

#[component]
pub fn Results() -> impl IntoView {
    let run: RunState = expect_context();
    let is_wide = RwSignal::new(false);
    let body = move || afresh(if is_wide.get() { super::project::results(run) } else { of_feature(run) });
    view! {
        <div class="scroll run-results" tabindex="0" role="group" aria-label="Results of the run">
            <p>{segments("Scope", &[(false, "This feature"), (true, "Whole project")], is_wide.into(), move |wide| is_wide.set(wide))}</p>
            {body}
        </div>
    }
}

fn of_feature(run: RunState) -> AnyView {
    let (suite, statuses, shown) =
        (run.feature.suite.get().unwrap_or_default(), run.board.statuses(), run.board.run.get());
    let blames = Blames::new(&suite, &shown.as_ref().map(|run| run.failures(&suite.tests)).unwrap_or_default());
    let rows = rolled_up(run.feature.traced(&suite), &suite.tests, &statuses, &blames);
    let show = Callback::new(move |id| {
        run.list(Filter::Requirement(id));
        run.page.set(Page::Steps);
    });
    // In an earlier run, nothing is stale.
    let as_shown = |(own, status): (Standing, &Status)| Standing {
        status: *status,
        was: own.was.filter(|_| own.status == *status),
        ..own
    };
    let mut all: Vec<_> =
        standings(shown.as_deref(), &suite.tests).into_iter().zip(&statuses).map(as_shown).enumerate().collect();
    all.sort_by_key(|(_, own)| [Status::Failed, Status::Blocked].map(|bad| own.was.unwrap_or(own.status) != bad));
    let (stale, mut notable): (Vec<_>, Vec<_>) = all.into_iter().partition(|(_, own)| own.was.is_some());
    notable.retain(|(_, own)| matches!(own.status, Status::Failed | Status::Blocked) || !own.notes.is_empty());
    let item = move |(at, own): (usize, Standing)| {
        let open = move |_| {
            run.show(at);
            run.page.set(Page::Steps);
        };
        let test = &suite.tests[at];
        view! {
            <li>
                <button class="chip" title="Show this test" on:click=open>{test.id.clone()}</button>
                <span>{test.title.clone()} <span class="step-note">{own.notes.join("\n")}</span></span>
                {worded_badge(own.status, Words::of("en").standing(&own))}
            </li>
        }
        .into_any()
    };
    let list = |title: &'static str, tests: Vec<(usize, Standing)>| {
        (!tests.is_empty()).then(|| view! { <h3>{title}</h3> <ul class="card is-flush rollup is-notes" aria-label=title>{paged(tests, item.clone())}</ul> })
    };
    view! {
        {totals(statuses.into_iter().collect(), overall(&rows).into())}
        {list("Failures, blocks and notes", notable)}
        <h3>"By requirement"</h3>
        <div class="card is-flush">{requirement_list(rows, Some(show))}</div>
        {list("Changed since they were run", stale)}
    }
    .into_any()
}

/// `statuses` are those of the tests.
pub fn rolled_up(
    requirements: Vec<Requirement>,
    tests: &[Test],
    statuses: &[Status],
    blames: &Blames,
) -> Vec<(Requirement, Counts)> {
    let row = |mut own: Requirement| {
        let status = |at: usize| Some(blames.status(tests.get(at)?, *statuses.get(at)?, &own.id));
        let counts = std::mem::take(&mut own.tests).into_iter().filter_map(status).collect();
        (own, counts)
    };
    requirements.into_iter().map(row).collect()
}

/// A requirement with no test counts as not run.
pub fn overall(rows: &[(Requirement, Counts)]) -> Counts {
    rows.iter().map(|(_, counts)| counts.status()).collect()
}

pub fn totals(tests: Counts, requirements: Signal<Counts>) -> AnyView {
    let card = |noun: &'static str, counts: Signal<Counts>| {
        let content = move || {
            let counts = counts.get();
            let passed = format!("{} of {}", counts.get(Status::Passed), counts.total());
            afresh(view! { <p><b>{passed}</b> {format!(" {noun} passed")}</p> {bar(counts)} <p class="muted">{counts.text()}</p> }.into_any())
        };
        view! { <div class="card stat" role="group" aria-label=format!("All {noun}")>{content}</div> }
    };
    view! { <div class="stats">{[card("tests", tests.into()), card("requirements", requirements)]}</div> }.into_any()
}

/// `show` is given the id of a requirement that the user picks.
pub fn requirement_list(rows: Vec<(Requirement, Counts)>, show: Option<Callback<String>>) -> AnyView {
    let item = move |(Requirement { id, text, .. }, counts): (Requirement, Counts)| {
        let name = match show.filter(|_| counts.total() > 0) {
            Some(show) => {
                let own = id.clone();
                view! { <button class="chip" title="List its tests" on:click=move |_| show.run(own.clone())>{id}</button> }.into_any()
            }
            None => view! { <span class="id">{id}</span> }.into_any(),
        };
        let status = if counts.total() > 0 {
            badge(counts.status())
        } else {
            view! { <span class="badge is-warning">"No test"</span> }.into_any()
        };
        view! { <li>{name} <span>{text}</span> {shares(counts)} {status}</li> }.into_any()
    };
    view! { <ul class="rollup" aria-label="By requirement">{paged(rows, item)}</ul> }.into_any()
}

pub fn shares(counts: Counts) -> AnyView {
    view! { <span class="shares">{(counts.total() > 0).then(|| view! { {bar(counts)} <small class="muted">{counts.text()}</small> })}</span> }.into_any()
}
