//! The Fields tab: inputs, results and validity rules as forms.

mod classes;
mod details;
mod form;
mod validity;

pub use form::{FieldDialog, Opened};

use super::editing::Editing;
use crate::browser::focus_soon;
use crate::state::Notice;
use crate::widgets::{Empty, Icon, RequirementChips, paged};
use casewright::model::describe;
use casewright::model::edit::Draft;
use casewright::model::edit::fields::{self, FieldForm, FieldKind, Memory};
use casewright::model::syntax::{Declaration, Role, Type};
use leptos::prelude::*;

const ROLES: [(Role, &str); 3] = [(Role::Input, "Input"), (Role::Output, "Result"), (Role::Hidden, "Hidden result")];

#[component]
pub fn FieldsTab() -> impl IntoView {
    let editing = Editing::new();
    let opened = RwSignal::new(None);
    let all = Memo::new(move |_| {
        let text = editing.feature.model.read();
        let draft = Draft::new(&text);
        let ids = |line: usize| {
            draft.lines[line].as_ref().map(|statement| statement.requirements.clone()).unwrap_or_default()
        };
        draft.fields().map(|(line, field)| (field.clone(), draft.memory(&field.name), ids(line))).collect::<Vec<_>>()
    });
    let inputs = Signal::derive(move || {
        let is_typed_in = |field: &&Declaration| {
            field.role == Role::Input && matches!(field.kind, Type::Number { .. } | Type::Text(_))
        };
        all.read().iter().map(|(field, ..)| field).filter(is_typed_in).map(|field| field.name.clone()).collect()
    });
    let add = move |text: &'static str, role: Role| {
        let open = move |_| opened.set(Some(Opened { was: None, form: FieldForm::new("", role, FieldKind::Integer) }));
        view! { <button class="button" aria-haspopup="dialog" on:click=open>{Icon::Plus.view()} {text}</button> }
    };
    let none = || view! { <Empty title="No fields yet"><p>"Add the inputs that tests enter and the results that they check."</p></Empty> };
    view! {
        <div class="toolbar" id="fields-bar">{add("Add input", Role::Input)} {add("Add result", Role::Output)}</div>
        <div class="scroll editor-page">
            {editing.problem()}
            <Show when=move || !all.read().is_empty() fallback=none>
                <ul class="field-list" aria-label="Fields">
                    {move || paged(all.get(), move |(field, memory, ids)| row(editing, opened, &field, memory, ids))}
                </ul>
            </Show>
            <validity::ValidityRules />
            {classes::own_classes(inputs)}
        </div>
        <FieldDialog opened />
    }
}

fn row(
    editing: Editing,
    opened: RwSignal<Option<Opened>>,
    field: &Declaration,
    memory: Memory,
    ids: Vec<String>,
) -> AnyView {
    let (feature, name, requirements) = (editing.feature, field.name.clone(), ids.clone());
    let kept = match &memory.start {
        Some(start) => format!("; remembered, starts as {start}"),
        None if memory.once => "; given once".to_owned(),
        None => String::new(),
    };
    let own = Opened { was: Some(name.clone()), form: FieldForm { memory: Some(memory), ..FieldForm::of(field) } };
    let delete = move |_| {
        let before = feature.model.get_untracked();
        if editing.commit("deleting a field", |text| fields::delete(text, &name)) {
            let after = feature.model.get_untracked();
            if before.lines().filter(|line| !after.lines().any(|kept| kept == *line)).nth(1).is_some() {
                let text = format!(
                    "“{name}” was deleted, with the parts of rules and steps that used it. Undo brings it all back."
                );
                feature.workspace.notices.show(Notice::news("fields", text));
            }
            focus_soon("#fields-bar button");
        }
    };
    view! {
        <li class:is-related=move || feature.related.read().touches(&requirements)>
            <span class="badge" class:is-input=field.role == Role::Input>{ROLES[field.role as usize].1}</span>
            <strong>{field.name.clone()}</strong>
            <span class="muted">{describe(field) + &kept}</span>
            <RequirementChips ids />
            <button class="button is-quiet" aria-label=format!("Edit {}", field.name) on:click=move |_| opened.set(Some(own.clone()))>"Edit"</button>
            <button class="button is-quiet" aria-label=format!("Delete {}", field.name) on:click=delete>"Delete"</button>
        </li>
    }
    .into_any()
}
