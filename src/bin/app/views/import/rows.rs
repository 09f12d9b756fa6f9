//! The requirements of an import, each with what it would change and a box to tick.

use crate::widgets::{afresh, button, paged};
use casewright::project::importing::{Destination, Plan, Row, State};
use leptos::prelude::*;
use std::sync::Arc;

/// The lines of one requirement or table that are shown.
const MOST_LINES: usize = 200;

/// Each state with its name and its class, in the order of the tally.
const STATES: [(State, &str, &str); 7] = [
    (State::New, "new", "is-good"),
    (State::Changed, "changed", "is-warning"),
    (State::Removed, "removed", "is-error"),
    (State::Clash, "differs from your text", "is-error"),
    (State::Edited, "edited by you", ""),
    (State::LeftOut, "left out before", ""),
    (State::Same, "unchanged", ""),
];

/// The rows that a tick on this one goes for: a heading takes its section along.
fn reach(rows: &[Row], at: usize) -> std::ops::Range<usize> {
    let level =
        |row: &Row| row.is_heading.then(|| row.text.bytes().take_while(|byte| *byte == b'#').count().wrapping_sub(1));
    let Some(own) = level(&rows[at]).filter(|_| rows[at].state != State::Removed) else { return at..at + 1 };
    let is_inside = |row: &&Row| level(row).is_none_or(|other| other > own) && row.state != State::Removed;
    at..at + 1 + rows[at + 1..].iter().take_while(is_inside).count()
}

/// The text without the marks of its headings and tables.
fn formatted(text: &str) -> impl IntoView + use<> {
    let line = |line: &str| match line.strip_prefix('|') {
        Some(cells) => {
            let cells =
                cells.trim_end_matches('|').split('|').map(|cell| view! { <span>{cell.trim().to_owned()}</span> });
            view! { <span class="import-cells">{cells.collect_view()}</span> }.into_any()
        }
        None if line.starts_with('#') => view! { <b>{line.trim_start_matches(['#', ' ']).to_owned()}</b> }.into_any(),
        None => view! { <span>{line.to_owned()}</span> }.into_any(),
    };
    text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(MOST_LINES).map(line).collect_view()
}

#[component]
pub fn Rows(plan: RwSignal<Option<Arc<Plan>>>, ticks: RwSignal<Vec<bool>>) -> impl IntoView {
    let shown = Memo::new(move |_| {
        plan.get().map(|plan| (plan.rows.clone(), matches!(plan.destination, Destination::Existing(_))))
    });
    let tick = move |range: std::ops::Range<usize>, value: bool| {
        if let Some((rows, _)) = &*shown.read_untracked() {
            ticks.update(|ticks| range.for_each(|at| ticks[at] = value && rows[at].state != State::Same));
        }
    };
    let tally = move || {
        let shown = shown.read();
        let Some((rows, is_update)) = &*shown else { return "Reading…".to_owned() };
        let counted = || rows.iter().zip(ticks.get()).filter(|(row, _)| !row.is_heading);
        if !is_update {
            return format!("{} of {} chosen", counted().filter(|(_, ticked)| *ticked).count(), counted().count());
        }
        let count = |(state, name, _): (State, &str, &str)| {
            Some(counted().filter(|(row, _)| row.state == state).count())
                .filter(|count| *count > 0)
                .map(|count| format!("{count} {name}"))
        };
        STATES.into_iter().filter_map(count).collect::<Vec<_>>().join(", ")
    };
    let list = move || {
        let (rows, is_update) = shown.get()?;
        let is_empty = rows.is_empty();
        let rows: Vec<(usize, Row)> =
            rows.into_iter().enumerate().filter(|(_, row)| row.state != State::Same).collect();
        if rows.is_empty() {
            let why = if is_empty { "These columns hold no requirements." } else { "Nothing has changed." };
            return Some(afresh(view! { <li class="empty">{why}</li> }.into_any()));
        }
        let row = move |(at, row): (usize, Row)| {
            let (_, name, class) = STATES.into_iter().find(|(state, ..)| *state == row.state).unwrap_or(STATES[0]);
            let toggle = move |event| {
                let range = shown.read_untracked().as_ref().map(|(rows, _)| reach(rows, at));
                tick(range.unwrap_or_default(), event_target_checked(&event));
            };
            view! {
                <li class:is-heading=row.is_heading>
                    <label>
                        <input type="checkbox" prop:checked=move || ticks.read().get(at) == Some(&true) on:change=toggle />
                        <span class="import-text">
                            {(!row.text.is_empty()).then(|| view! { <span>{formatted(&row.text)}</span> })}
                            {(!row.old.is_empty()).then(|| view! { <del>{formatted(&row.old)}</del> })}
                        </span>
                        {is_update.then(|| view! { <span class=format!("badge {class}")>{name}</span> })}
                    </label>
                </li>
            }
            .into_any()
        };
        Some(afresh(paged(rows, row).into_any()))
    };
    let all = move |value| tick(0..ticks.with_untracked(Vec::len), value);
    view! {
        <div class="import-rows card is-flush">
            <div class="toolbar">
                <span role="status">{tally}</span>
                <span class="spacer"></span>
                {button("is-quiet", "Choose all", move || all(true))}
                {button("is-quiet", "None", move || all(false))}
            </div>
            <ul aria-label="What is imported">{list}</ul>
        </div>
    }
}
