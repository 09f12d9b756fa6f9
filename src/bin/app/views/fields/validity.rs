//! Rules about which combinations of input are valid.

use crate::views::editing::Editing;
use crate::widgets::{RequirementChips, afresh, button, paged, picker, submitting, text_box};
use casewright::model::edit::rules::{self, Validity};
use leptos::prelude::*;

#[component]
pub fn ValidityRules() -> impl IntoView {
    let feature: crate::state::FeatureState = expect_context();
    let all = Memo::new(move |_| rules::validity_rules(&feature.model.read()));
    view! {
        <h2>"Validity rules"</h2>
        <p class="muted">"Conditions across fields. Input that breaks “Must hold” is tested as rejected; no test uses input that “Cannot occur”."</p>
        <ul class="validity-list" aria-label="Validity rules">
            {move || afresh(paged(all.get(), |rule| view! { <li>{rule_form(rule)}</li> }.into_any()).into_any())}
        </ul>
        {rule_form(Validity::default())}
    }
}

fn rule_form(saved: Validity) -> impl IntoView {
    let editing = Editing::new();
    let (line, ids, rule) = (saved.line, saved.requirements.clone(), RwSignal::new(saved.clone()));
    let save = move || {
        if editing.commit("changing validity rules", |text| rules::save_validity(text, &rule.read_untracked()))
            && line.is_none()
        {
            rule.set(Validity::default());
        }
    };
    let kinds = vec![(false, "Must hold".to_owned()), (true, "Cannot occur".to_owned())];
    let buttons = match line {
        None => view! { <button class="button">"Add rule"</button> }.into_any(),
        Some(line) => view! {
            <RequirementChips ids />
            <button class="button" disabled=move || *rule.read() == saved>"Save"</button>
            {button("is-quiet", "Delete", move || _ = editing.commit("deleting a validity rule", |text| rules::delete(text, line)))}
        }
        .into_any(),
    };
    view! {
        <form class="entries" aria-label=if line.is_some() { "Validity rule" } else { "New validity rule" } on:submit=submitting(save)>
            {picker("Kind", kinds, Signal::derive(move || rule.read().never), move |never| rule.write().never = never)}
            {text_box("Condition", "end >= start", None, Signal::derive(move || rule.read().condition.clone()), move |text| rule.write().condition = text)}
            <Show when=move || !rule.read().never>
                {text_box("Message", "none", None, Signal::derive(move || rule.read().message.clone()), move |text| rule.write().message = text)}
            </Show>
            {buttons}
        </form>
        {editing.problem()}
    }
}
