//! Below the table: why the selected test is there, or else why the suite is as it is.

use crate::state::{FeatureState, Selection};
use crate::widgets::{Icon, RequirementChips};
use casewright::suite::{Suite, Test};
use casewright::text::listing;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Detail(suite: Arc<Suite>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let content = move || {
        let selection = feature.selection.read();
        match suite.tests.iter().find(|test| selection.test() == Some(&test.id)) {
            Some(test) => reasons(feature, test).into_any(),
            None => techniques(&suite).into_any(),
        }
    };
    view! { <section class="detail" aria-label="Reasons" tabindex="0">{content}</section> }
}

fn fact(term: &'static str, text: String) -> impl IntoView {
    view! { <dt>{term}</dt><dd>{text}</dd> }
}

fn techniques(suite: &Suite) -> impl IntoView + use<> {
    view! {
        <div class="row">
            <h3>"Techniques used"</h3>
            <span class="muted">"Select a test to see why its values were chosen."</span>
        </div>
        <dl class="facts">{suite.techniques.iter().map(|used| fact(used.technique.label(), used.why.clone())).collect_view()}</dl>
    }
}

fn reasons(feature: FeatureState, test: &Test) -> impl IntoView + use<> {
    let mut facts = Vec::new();
    for step in &test.steps {
        facts.extend(step.rejection.clone().map(|rule| fact("Must be rejected", rule)));
    }
    facts.extend(test.reasons.iter().map(|reason| fact(reason.technique.label(), reason.text.clone())));
    for step in &test.steps {
        for (term, names) in [("Any value will do", &step.irrelevant), ("Left open", &step.undetermined)] {
            facts.extend((!names.is_empty()).then(|| fact(term, listing(names, "and"))));
        }
    }
    view! {
        <div class="row">
            <h3><span class="id">{test.id.clone()}</span> " " {test.title.clone()}</h3>
            <RequirementChips ids=test.requirements.clone() />
            <span class="spacer"></span>
            <button class="icon-button" aria-label="Clear the selection" on:click=move |_| feature.selection.set(Selection::None)>
                {Icon::Close.view()}
            </button>
        </div>
        <dl class="facts">{facts}</dl>
    }
}
