//! The proof: what the tests catch and cover, and how a user's own suite compares.

mod curve;
mod goals;
mod matrix;
mod phases;
mod score;

use super::tests::StaleNote;
use crate::state::FeatureState;
use crate::widgets::{Empty, afresh, segments};
use casewright::suite::Suite;
use curve::Curve;
use goals::{Blocked, Breakdown, Subject, Totals};
use leptos::prelude::*;
use matrix::Matrix;
use score::Scoring;
use std::sync::Arc;

#[component]
pub fn CoverageTab() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let scoring = RwSignal::new(false);
    let body = move || {
        match feature.suite.get().filter(|_| feature.explained.get()) {
        None => view! { <Empty title="No coverage yet"><p>"Generate the tests to see what they catch, and to score a suite of your own."</p></Empty> }
            .into_any(),
        Some(suite) if scoring.get() && suite.behaviour.is_some() => view! {
            <Empty title="Only one-step tests can be scored">
                <p>"This feature has actions, so its tests are sequences. To score tests of its plain rules, put those in a feature of their own."</p>
            </Empty>
        }
        .into_any(),
        Some(suite) if scoring.get() => view! { <Scoring suite /> }.into_any(),
        Some(suite) => view! { <Proof suite /> }.into_any(),
    }
    };
    view! {
        <StaleNote />
        <div class="toolbar">{segments("Show", &[(false, "These tests"), (true, "Score my suite")], scoring.into(), move |on| scoring.set(on))}</div>
        <div class="scroll coverage">{move || afresh(body())}</div>
    }
}

#[component]
fn Proof(suite: Arc<Suite>) -> impl IntoView {
    let coverage = &suite.coverage;
    view! {
        <div class="stats">
            <Totals subject=Subject::Faults reports=&coverage.faults />
            <Totals subject=Subject::Goals reports=&coverage.goals />
        </div>
        {suite.behaviour.as_ref().map(phases::phases)}
        <Curve coverage />
        <Breakdown title="Planted faults" subject=Subject::Faults reports=&coverage.faults />
        <Breakdown title="Goals by technique" subject=Subject::Goals reports=&coverage.goals />
        <Blocked reports=&coverage.goals />
        <Matrix suite=suite.clone() />
    }
}
