//! The tests: a summary, the table, and the reasons for the selected one.

mod detail;
mod form;
mod hand;
mod table;

pub use table::TestTable;

use super::export::ExportButton;
use super::help::{FirstSteps, HelpLink};
use super::run::{Board, print_procedures};
use crate::state::FeatureState;
use crate::widgets::{Empty, Icon, button};
use casewright::suite::summary::Tally;
use casewright::suite::{Suite, steps};
use casewright::text::counted;
use detail::Detail;
use form::TestDialog;
use hand::Hands;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Tests() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let hands = Hands::new(feature);
    let form = move || {
        let (start, suite) = (hands.form.get()?, feature.suite.get_untracked()?);
        Some(crate::widgets::afresh(view! { <TestDialog hands suite start /> }.into_any()))
    };
    let body = move || match feature.suite.get() {
        None => FirstSteps().into_any(),
        Some(suite) if suite.tests.is_empty() => view! {
            {hands.notes(&suite)}
            <Empty title="Nothing to test">
                <p>"A sentence that was not understood, or an error, is in the way. The findings say which."</p>
                {button("", "Show the findings", move || feature.workspace.tab.set("Findings"))}
                <HelpLink topic="phrases" label="See which phrases are understood" />
            </Empty>
        }
        .into_any(),
        Some(suite) => view! { <Listing suite hands /> }.into_any(),
    };
    view! { <StaleNote /> {move || crate::widgets::afresh(body())} {form} }
}

#[component]
fn Listing(suite: Arc<Suite>, hands: Hands) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let (cursor, unfolded) = (RwSignal::new(None), RwSignal::new(false));
    let before = steps::precondition(&suite.tests[0]).len();
    let fold = (before > 0).then(|| view! {
        <button class="fold" aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|open| *open = !*open)>
            {Icon::Chevron.view()}
            {format!("Each test begins with a precondition of {}", counted(before, "step"))}
        </button>
    });
    let (listed, board) = (suite.clone(), Board::new(feature));
    let was_run = Memo::new(move |_| board.run.read().as_ref().is_some_and(|run| !run.results.is_empty()));
    print_procedures(feature, || None);
    let table = move || {
        let table = view! { <TestTable label="Tests" suite=listed.clone() selection=feature.selection cursor unfolded=unfolded.get() board=was_run.get().then_some(board) /> };
        crate::widgets::afresh(table.into_any())
    };
    view! {
        <Summary suite=suite.clone() hands />
        {hands.notes(&suite)}
        {fold}
        <div class="tests-table" class:is-stale=feature.stale on:keydown=move |event| hands.on_key(&event) on:dblclick=move |_| hands.edit()>{table}</div>
        <Detail suite cursor hands />
    }
}

/// Says so while the tests no longer fit the feature.
#[component]
pub fn StaleNote() -> impl IntoView {
    let feature: FeatureState = expect_context();
    view! {
        <Show when=move || feature.stale.get()>
            <div class="banner is-warning" role="status">
                <p><b>"Out of date. "</b> "These tests are from before the last change."</p>
                {button("", "Update the tests", move || feature.generate())}
            </div>
        </Show>
    }
}

#[component]
fn Summary(suite: Arc<Suite>, hands: Hands) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let faults = Tally::of(&suite.coverage.faults);
    let figure = |value: String, label: &'static str| view! { <span class="figure"><b>{value}</b> " " <span>{label}</span></span> };
    let steps = steps::has_sequences(&suite).then(|| steps::all(&suite).count());
    let open = suite.tests.iter().filter(|test| test.steps.iter().any(|step| !step.undetermined.is_empty())).count();
    let errors = move || {
        let findings = &feature.analysis.read().1.findings;
        let count = findings.iter().filter(|finding| finding.severity == casewright::finding::Severity::Error).count();
        let (class, text, hint) = match (count, open) {
            (0, 0) => return None,
            (0, _) => (
                "badge is-warning",
                format!("{open} left open"),
                Some("Tests with a result that the requirements do not settle. The findings say why."),
            ),
            _ => ("badge is-error", counted(count, "error"), None),
        };
        Some(
            view! { <button class=class title=hint on:click=move |_| feature.workspace.tab.set("Findings")>{text}</button> },
        )
    };
    view! {
        <div class="toolbar summary">
            <div class="figures" role="status" aria-label="Summary">
                {figure(suite.tests.len().to_string(), if suite.tests.len() == 1 { "test" } else { "tests" })}
                {steps.map(|count| figure(count.to_string(), if count == 1 { "step" } else { "steps" }))}
                {(!["", casewright::suite::INFINITE].contains(&&*suite.exhaustive) && suite.behaviour.is_none()).then(|| figure(suite.exhaustive.clone(), "possible inputs"))}
                {(faults.possible() > 0).then(|| figure(format!("{} of {}", faults.covered, faults.possible()), "planted faults caught"))}
            </div>
            {errors}
            <span class="spacer"></span>
            {hands.add_button()}
            {feature.explained.get_untracked().then(|| view! { <ExportButton label="Export tests" /> })}
        </div>
    }
}
