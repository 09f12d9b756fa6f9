//! The form for one field.

use super::ROLES;
use crate::browser::focus_soon;
use crate::views::editing::Editing;
use crate::widgets::{Dialog, Icon, check_box, close_dialog, picker, submitting, text_box};
use casewright::data::{Calendar, Format};
use casewright::model::edit::fields::{self, Choice, End, FieldForm, FieldKind, Memory};
use casewright::model::syntax::Role;
use casewright::text::capitalised;
use casewright::views::Outline;
use leptos::prelude::*;

const KINDS: [(FieldKind, &str); 5] = [
    (FieldKind::Integer, "Whole number"),
    (FieldKind::Decimal, "Decimal number"),
    (FieldKind::Flag, "Yes or no"),
    (FieldKind::Choice, "One of a list"),
    (FieldKind::Text, "Text"),
];

/// Every type, with its name.
fn types() -> Vec<((FieldKind, Option<Format>), String)> {
    let formatted = Format::ALL.map(|format| {
        let kind = match format {
            Format::Moment(_) => FieldKind::Integer,
            _ if format.is_text() => FieldKind::Text,
            _ => FieldKind::Decimal,
        };
        ((kind, Some(format)), capitalised(format.noun()))
    });
    KINDS.map(|(kind, name)| ((kind, None), name.to_owned())).into_iter().chain(formatted).collect()
}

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

fn owned<T: Copy>(choices: &[(T, &str)]) -> Vec<(T, String)> {
    choices.iter().map(|(value, text)| (*value, (*text).to_owned())).collect()
}

fn field_form(was: Option<String>, form: RwSignal<FieldForm>) -> impl IntoView {
    let editing = Editing::new();
    let label = if was.is_some() { "changing a field" } else { "adding a field" };
    let save = move || {
        _ = editing.commit(label, |text| fields::save(text, was.as_deref(), &form.read_untracked())).then(close_dialog)
    };
    let shape = Memo::new(move |_| form.with(|form| (form.kind, form.role == Role::Input)));
    let format = Memo::new(move |_| form.read().details.format);
    let unit = move || {
        text_box("Unit", "none", None, Signal::derive(move || form.read().unit.clone()), move |text| {
            form.write().unit = text
        })
    };
    let step = move |label, usual| {
        text_box(label, usual, None, Signal::derive(move || form.read().step.clone()), move |text| {
            form.write().step = text
        })
    };
    let values = move || match shape.get() {
        (_, true) if format.get() == Some(Format::Selection) => {
            (choices(form, false), range(form, ["Fewest chosen", "Most chosen"], "none")).into_any()
        }
        (_, input) if let Some(Format::Moment(calendar)) = format.get() => {
            let minutes =
                (calendar == Calendar::Time || calendar == Calendar::DateTime).then(|| step("Step in minutes", "1"));
            input.then(|| (range(form, ["Earliest", "Latest"], calendar.example()), minutes)).into_any()
        }
        _ if format.get().is_some_and(Format::is_fixed) => ().into_any(),
        (FieldKind::Choice, input) => choices(form, input),
        (FieldKind::Flag, _) | (FieldKind::Text, false) => ().into_any(),
        (FieldKind::Text, true) => range(form, ["Shortest length", "Longest length"], "none"),
        (_, false) => view! { <div class="entries">{unit()}</div> }.into_any(),
        (kind, true) => {
            let usual = if kind == FieldKind::Integer { "1" } else { "0.01" };
            view! { {range(form, ["Lower limit", "Upper limit"], "none")} <div class="entries">{step("Step", usual)} {unit()}</div> }
                .into_any()
        }
    };
    let details = move || {
        format.track();
        shape.get().1.then(|| super::details::details(form))
    };
    let has_actions = Outline::of(&editing.feature.model.read_untracked()).has_actions();
    let memory = move || has_actions.then(|| memory(form, shape.get()));
    view! {
        <form class="field-form" on:submit=submitting(save)>
            <div class="entries">{text_box("Name", "", None, Signal::derive(move || form.read().name.clone()), move |text| form.write().name = text)}</div>
            <div class="entries">
                {picker("Role", owned(&ROLES), Signal::derive(move || form.read().role), move |role| form.write().role = role)}
                {picker("Type", types(), Signal::derive(move || (shape.get().0, format.get())), move |(kind, format)| form.write().set_type(kind, format))}
            </div>
            {values}
            {details}
            {memory}
            {editing.dialog_foot()}
        </form>
    }
}

/// What the field keeps from step to step.
fn memory(form: RwSignal<FieldForm>, (kind, is_input): (FieldKind, bool)) -> AnyView {
    let get = move || form.read().memory.clone().unwrap_or_default();
    let set = move |memory| form.write().memory = Some(memory);
    if is_input {
        let (label, once) = ("Keeps its first value for the rest of a test", Signal::derive(move || get().once));
        return check_box(label, once, move |once| set(Memory { once, ..get() }));
    }
    let usual = match kind {
        FieldKind::Flag => "no",
        FieldKind::Choice => "",
        _ => "0",
    };
    let is_remembered = Memo::new(move |_| get().start.is_some());
    let start = move || {
        let typed = Signal::derive(move || get().start.unwrap_or_default());
        is_remembered
            .get()
            .then(|| text_box("Starts as", "", None, typed, move |text| set(Memory { start: Some(text), ..get() })))
    };
    let remember = move |on: bool| set(Memory { start: on.then(|| usual.to_owned()), ..get() });
    (check_box("Remembered: only steps change it", is_remembered.into(), remember), start).into_any()
}

fn range(form: RwSignal<FieldForm>, labels: [&'static str; 2], hint: &'static str) -> AnyView {
    let end = |side: usize| {
        let get = move || form.with(|form| [&form.low, &form.high][side].clone());
        let set = move |end: End| form.update(|form| *[&mut form.low, &mut form.high][side] = end);
        view! {
            <div class="range-end">
                {text_box(labels[side], hint, None, Signal::derive(move || get().value), move |value| set(End { value, ..get() }))}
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
