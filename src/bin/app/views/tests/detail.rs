//! Below the table: why the selected test is there, or else why the suite is as it is.

use super::hand::Hands;
use super::table::Cursor;
use crate::state::{FeatureState, Selection};
use crate::views::help::HelpLink;
use crate::views::llm::AskButton;
use crate::widgets::{Icon, RequirementChips};
use casewright::suite::summary::{assignments, phase};
use casewright::suite::{Suite, Test, steps};
use casewright::text::{counted, listing};
use leptos::prelude::*;
use std::sync::Arc;

/// A long sequence lists this many of its reasons; the table has them all, beside their steps.
const LISTED: usize = 100;

#[component]
pub fn Detail(suite: Arc<Suite>, cursor: Cursor, hands: Hands) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let content = move || {
        let selection = feature.selection.read();
        match suite.tests.iter().position(|test| selection.test() == Some(&test.id)) {
            Some(at) => {
                let step = cursor.get().filter(|(test, _)| *test == at).map(|(_, step)| step);
                reasons(hands, &suite.tests[at], step).into_any()
            }
            None => techniques(&suite).into_any(),
        }
    };
    view! { <section class="detail" aria-label="Reasons" tabindex="0">{content}</section> }
}

fn fact(term: &str, text: String) -> AnyView {
    view! { <dt>{term.to_owned()}</dt><dd>{text}</dd> }.into_any()
}

fn techniques(suite: &Suite) -> impl IntoView + use<> {
    let mut facts = Vec::new();
    if let Some(behaviour) = &suite.behaviour {
        facts.extend(behaviour.phases.iter().map(|each| fact(&each.name, phase(each))));
        facts.push(fact("Derivation", behaviour.derivation.clone()));
    }
    facts.extend(suite.techniques.iter().map(|used| fact(used.technique.label(), used.why.clone())));
    view! {
        <div class="row">
            <h3>"Techniques used"</h3>
            <span class="muted">"Select a test to see why its values were chosen."</span>
            <span class="spacer"></span>
            <HelpLink topic="glossary" label="Glossary" />
        </div>
        <dl class="facts">{facts}</dl>
    }
}

/// "pay (amount = 5) → balance = 95; thanks are shown".
fn in_words(test: &Test, at: usize) -> String {
    let step = &test.steps[at];
    let inputs = if step.precondition || step.inputs.is_empty() {
        String::new()
    } else {
        format!(" ({})", assignments(&step.inputs))
    };
    let refusal =
        step.rejection.as_ref().map_or_else(|| steps::outcome(step).to_owned(), |rule| format!("refused, as {rule}"));
    let results = [
        (!step.valid || step.expected.is_empty()).then_some(refusal),
        (!step.expected.is_empty()).then(|| steps::stated(&step.expected)),
    ];
    format!("{}{inputs} → {}", steps::action(step), results.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

fn precondition(test: &Test) -> Option<AnyView> {
    let count = steps::precondition(test).len();
    let lines = (0..count).map(|at| view! { <li>{in_words(test, at)}</li> }).collect_view();
    (count > 0).then(|| view! { <dt>"Precondition"</dt><dd><details><summary>{counted(count, "step")}</summary><ol>{lines}</ol></details></dd> }.into_any())
}

fn reasons(hands: Hands, test: &Test, chosen: Option<usize>) -> impl IntoView + use<> {
    let mut facts = Vec::from_iter(precondition(test));
    if let Some(at) = chosen.filter(|&at| !steps::is_one_step(&test.steps[at]) && !test.steps[at].precondition) {
        let why = steps::reasons(test)[at].join(" ");
        facts.push(fact(&format!("Step {}", steps::number(test, at)), in_words(test, at)));
        facts.extend((!why.is_empty()).then(|| fact("Why this step", why)));
    }
    let one_step = || test.steps.iter().filter(|step| steps::is_one_step(step));
    facts.extend(one_step().filter_map(|step| Some(fact("Must be rejected", step.rejection.clone()?))));
    facts.extend(
        one_step().filter(|step| !step.expected.is_empty()).map(|step| fact("Expected", steps::stated(&step.expected))),
    );
    let listed = if one_step().next().is_some() { usize::MAX } else { LISTED };
    let reasons = test.reasons.iter().take(listed).filter(|reason| !test.collisions.contains(&reason.text));
    facts.extend(reasons.map(|reason| fact(reason.technique.label(), reason.text.clone())));
    if test.reasons.len() > listed {
        facts.push(fact("More", format!("The other {} are beside their steps.", test.reasons.len() - listed)));
    }
    for step in one_step() {
        for (term, names) in [("Any value will do", &step.irrelevant), ("Left open", &step.undetermined)] {
            facts.extend((!names.is_empty()).then(|| fact(term, listing(names, "and"))));
        }
    }
    view! {
        <div class="row test-head">
            <h3 class="truncate" title=test.title.clone()><span class="id">{test.id.clone()}</span> " " {test.title.clone()}</h3>
            <RequirementChips ids=test.requirements.clone() />
            <span class="spacer"></span>
            {hands.buttons(test)}
            <AskButton test=test.id.clone() />
            <button class="icon-button" aria-label="Clear the selection" on:click=move |_| hands.feature.selection.set(Selection::None)>
                {Icon::Close.view()}
            </button>
        </div>
        {hands.collisions(test)}
        <dl class="facts">{facts}</dl>
        <p><HelpLink topic="glossary" label="What these words mean" /></p>
    }
}
