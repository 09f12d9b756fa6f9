//! The part of a field's form for what an input accepts, and what is shown when it does not.

use crate::widgets::{check_box, picker, text_box};
use casewright::data::{Cause, Characters};
use casewright::model::edit::fields::{FieldForm, FieldKind};
use leptos::prelude::*;

const KINDS: [(Characters, &str); 5] = [
    (Characters::Upper, "Upper case"),
    (Characters::Lower, "Lower case"),
    (Characters::Letter, "Letter"),
    (Characters::Digit, "Digit"),
    (Characters::Symbol, "Special"),
];

fn three_ways(words: [&str; 3]) -> Vec<(Option<bool>, String)> {
    [None, Some(true), Some(false)].into_iter().zip(words.map(String::from)).collect()
}

fn message(form: RwSignal<FieldForm>, cause: Cause, label: &'static str, hint: &'static str) -> AnyView {
    let typed = Signal::derive(move || form.read().details.messages.get(&cause).cloned().unwrap_or_default());
    text_box(label, hint, None, typed, move |text| _ = form.write().details.messages.insert(cause, text))
}

fn text_rules(form: RwSignal<FieldForm>) -> AnyView {
    let pattern = Signal::derive(move || form.read().details.pattern.clone().unwrap_or_default());
    let kind = move |(kind, label): (Characters, &'static str)| {
        check_box(label, Signal::derive(move || form.read().details.needs.contains(&kind)), move |on| {
            let needs = &mut form.write().details.needs;
            _ = if on { needs.insert(kind) } else { needs.remove(&kind) };
        })
    };
    view! {
        {text_box("Pattern", "none, or such as [A-Z]{2}-[0-9]{4}", None, pattern, move |text| form.write().details.pattern = Some(text))}
        <fieldset class="needs"><legend>"Must have at least one"</legend>{KINDS.map(kind).collect_view()}</fieldset>
    }
    .into_any()
}

pub fn details(form: RwSignal<FieldForm>) -> AnyView {
    let (is_text, is_ranged, is_open) = form.with_untracked(|form| {
        let is_open = form.details.messages.keys().any(|cause| *cause != Cause::Any);
        (form.is_free_text(), !matches!(form.kind, FieldKind::Flag | FieldKind::Choice), is_open)
    });
    let presence = picker(
        "Left empty",
        three_ways(["Not stated", "Rejected: it is required", "Accepted: it is optional"]),
        Signal::derive(move || form.read().details.required),
        move |required| form.write().details.required = required,
    );
    let classes = picker(
        "Data classes",
        three_ways(["Automatic", "Test them", "Leave them out"]),
        Signal::derive(move || form.read().details.classes),
        move |classes| form.write().details.classes = classes,
    );
    let same = "the same";
    let limits = is_ranged.then(|| {
        (
            message(form, Cause::Low, "Under the lower limit", same),
            message(form, Cause::High, "Over the upper limit", same),
        )
    });
    view! {
        {is_text.then(|| text_rules(form))}
        <div class="entries">{presence} {is_ranged.then_some(classes)}</div>
        {message(form, Cause::Any, "Error message", "what is shown for invalid input")}
        <details class="messages" open=is_open>
            <summary>"A message for each cause"</summary>
            <div>{message(form, Cause::Empty, "Empty", same)} {message(form, Cause::Format, "Malformed", same)} {limits}</div>
        </details>
    }
    .into_any()
}
