//! The form for one field.

use super::ROLES;
use crate::browser::{find, focus_soon};
use crate::views::editing::{Editing, picker, submitting, text_box};
use crate::widgets::{Dialog, Icon};
use casewright::model::edit::fields::{self, Choice, End, FieldForm, FieldKind};
use casewright::model::syntax::Role;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

const KINDS: [(FieldKind, &str); 5] = [
    (FieldKind::Integer, "Whole number"),
    (FieldKind::Decimal, "Decimal number"),
    (FieldKind::Flag, "Yes or no"),
    (FieldKind::Choice, "One of a list"),
    (FieldKind::Text, "Text"),
];

#[derive(Clone)]
pub struct Opened {
    /// The field's name in the model; `None` for a new one.
    pub was: Option<String>,
    pub form: FieldForm,
}

#[component]
pub fn FieldDialog(opened: RwSignal<Option<Opened>>) -> impl IntoView {
    move || {
        opened.get().map(|Opened { was, form }| {
            let title = if was.is_some() { "Edit field" } else { "New field" };
            view! { <Dialog title on_close=move || opened.set(None)>{field_form(was, RwSignal::new(form))}</Dialog> }
        })
    }
}

/// Closing it this way gives the focus back to the button that opened it.
fn close() {
    _ = find("dialog[open]").map(|dialog| dialog.unchecked_into::<HtmlDialogElement>().close());
}

fn owned<T: Copy>(choices: &[(T, &str)]) -> Vec<(T, String)> {
    choices.iter().map(|(value, text)| (*value, (*text).to_owned())).collect()
}

fn field_form(was: Option<String>, form: RwSignal<FieldForm>) -> impl IntoView {
    let editing = Editing::new();
    let label = if was.is_some() { "changing a field" } else { "adding a field" };
    let save = move || {
        _ = editing.commit(label, |text| fields::save(text, was.as_deref(), &form.read_untracked())).then(close)
    };
    let shape = Memo::new(move |_| form.with(|form| (form.kind, form.role == Role::Input)));
    let unit = move || {
        text_box("Unit", "none", None, Signal::derive(move || form.read().unit.clone()), move |text| {
            form.write().unit = text
        })
    };
    let details = move || match shape.get() {
        (FieldKind::Choice, input) => choices(form, input),
        (FieldKind::Flag, _) | (FieldKind::Text, false) => ().into_any(),
        (FieldKind::Text, true) => range(form, ["Shortest length", "Longest length"]),
        (_, false) => view! { <div class="entries">{unit()}</div> }.into_any(),
        (kind, true) => {
            let usual = if kind == FieldKind::Integer { "1" } else { "0.01" };
            let step = text_box("Step", usual, None, Signal::derive(move || form.read().step.clone()), move |text| {
                form.write().step = text
            });
            view! { {range(form, ["Lower limit", "Upper limit"])} <div class="entries">{step} {unit()}</div> }
                .into_any()
        }
    };
    view! {
        <form class="field-form" on:submit=submitting(save)>
            <div class="entries">{text_box("Name", "", None, Signal::derive(move || form.read().name.clone()), move |text| form.write().name = text)}</div>
            <div class="entries">
                {picker("Role", owned(&ROLES), Signal::derive(move || form.read().role), move |role| form.write().role = role)}
                {picker("Type", owned(&KINDS), Signal::derive(move || form.read().kind), move |kind| form.write().kind = kind)}
            </div>
            {details}
            {editing.problem()}
            <div class="entries">
                <span class="spacer"></span>
                <button type="button" class="button" on:click=|_| close()>"Cancel"</button>
                <button class="button is-primary">"Save"</button>
            </div>
        </form>
    }
}

fn range(form: RwSignal<FieldForm>, labels: [&'static str; 2]) -> AnyView {
    let end = |side: usize| {
        let get = move || form.with(|form| [&form.low, &form.high][side].clone());
        let set = move |end: End| form.update(|form| *[&mut form.low, &mut form.high][side] = end);
        view! {
            <div class="range-end">
                {text_box(labels[side], "none", None, Signal::derive(move || get().value), move |value| set(End { value, ..get() }))}
                <label class="check">
                    <input
                        type="checkbox"
                        aria-label=format!("{} itself is valid", labels[side])
                        prop:checked=move || !get().excluded
                        on:change=move |event| set(End { excluded: !event_target_checked(&event), ..get() })
                    />
                    "itself is valid"
                </label>
            </div>
        }
    };
    view! { <div class="entries">{end(0)} {end(1)}</div> }.into_any()
}

fn choices(form: RwSignal<FieldForm>, input: bool) -> AnyView {
    if form.read_untracked().choices.is_empty() {
        form.write_untracked().choices = vec![Choice::default(); 2];
    }
    let choice = move |index: usize| {
        view! {
            <li>
                <input
                    class="input"
                    type="text"
                    aria-label=format!("Choice {}", index + 1)
                    prop:value=move || form.read().choices.get(index).map(|choice| choice.name.clone())
                    on:input=move |event| form.write().choices[index].name = event_target_value(&event)
                />
                <button type="button" class="button is-quiet" aria-label=format!("Remove choice {}", index + 1) on:click=move |_| _ = form.write().choices.remove(index)>
                    {Icon::Close.view()}
                </button>
            </li>
        }
    };
    let add = move |_| {
        form.write().choices.push(Choice::default());
        focus_soon(".choice-list li:last-child input");
    };
    view! {
        <ul class="choice-list" aria-label="Choices"><For each=move || 0..form.read().choices.len() key=|index| *index children=choice /></ul>
        <div class="entries">
            <button type="button" class="button" on:click=add>{Icon::Plus.view()} "Add choice"</button>
            {input.then(|| view! { <span class="muted">"Any other input is invalid, unless “other” is a choice."</span> })}
        </div>
    }
    .into_any()
}
