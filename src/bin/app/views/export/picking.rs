//! Ticking the tests to export.

use crate::widgets::{afresh, button, paged};
use casewright::suite::{Suite, Test};
use leptos::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

pub fn view(suite: Arc<Suite>, ticked: RwSignal<BTreeSet<String>>) -> impl IntoView {
    let (filter, total, suite) = (RwSignal::new(String::new()), suite.tests.len(), StoredValue::new(suite));
    let listed = move || {
        let (wanted, suite) = (filter.read().trim().to_lowercase(), suite.get_value());
        let is_named =
            |test: &Test| [&test.id].into_iter().chain(&test.requirements).any(|id| id.to_lowercase() == wanted);
        // "R1" asks for that requirement's tests, not for R12's too.
        let by_id = suite.tests.iter().any(is_named);
        let fits = |test: &&Test| if by_id { is_named(test) } else { test.title.to_lowercase().contains(&wanted) };
        suite.tests.iter().filter(fits).map(|test| (test.id.clone(), test.title.clone())).collect::<Vec<_>>()
    };
    let row = move |(id, title): (String, String)| {
        let (own, toggled) = (id.clone(), id.clone());
        let toggle = move |_| ticked.update(|all| _ = all.remove(&toggled) || all.insert(toggled.clone()));
        view! {
            <li>
                <label class="check" title=title.clone()>
                    <input type="checkbox" prop:checked=move || ticked.read().contains(&own) on:change=toggle />
                    <span class="id">{id}</span> " " <span class="truncate">{title.clone()}</span>
                </label>
            </li>
        }
        .into_any()
    };
    view! {
        <div class="export-picker" role="group" aria-label="Tests to export">
            <input class="input" type="search" aria-label="Filter" placeholder="Words, or a requirement's id" bind:value=filter />
            <div class="row">
                <span class="muted spacer">{move || format!("{} of {total} ticked", ticked.read().len())}</span>
                {button("", "Tick these", move || ticked.write().extend(listed().into_iter().map(|(id, _)| id)))}
                {button("", "Clear", move || ticked.write().clear())}
            </div>
            <ul>{move || afresh(paged(listed(), row).into_any())}</ul>
        </div>
    }
}
