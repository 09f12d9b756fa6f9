//! The table of parameters and their values.

use super::{Matrix, opener, parameter_form, pasted};
use crate::browser::focus_soon;
use crate::state::Notice;
use crate::widgets::{Icon, MenuItem, Menus, NameInput, part_box, submitting};
use casewright::model::edit::Edited;
use casewright::text::counted;
use casewright::views::combinations::{Entry, Kind, Parameter, parameters, paste};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlInputElement, KeyboardEvent, MouseEvent};

/// Parameters that are shown at first, and at each click.
const PAGE: usize = 100;
/// Values that a line shows. The form has them all.
const SHOWN_VALUES: usize = 40;

pub fn section(matrix: Matrix) -> AnyView {
    let (shown, count) = (RwSignal::new(PAGE), Memo::new(move |_| matrix.table.read().parameters.len()));
    let paste = opener(Icon::Upload, "Paste from a spreadsheet", move || {
        matrix.ask("Paste parameters", pasted::parameters_form)
    });
    view! {
        {matrix.heading("Parameters", "What can vary, and the values to try. Choose a value to mark it invalid or to give it a weight.", vec![paste])}
        <ul class="parameter-list" aria-label="Parameters" hidden=move || count.get() == 0>
            <For each=move || 0..shown.get().min(count.get()) key=|at| *at children=move |at| line(matrix, at) />
            <Show when=move || shown.get().lt(&count.get())>
                <li class="more">
                    <button class="button" on:click=move |_| *shown.write() += PAGE>
                        {move || format!("Show more ({} left)", count.get().saturating_sub(shown.get()))}
                    </button>
                </li>
            </Show>
        </ul>
        {new_parameter(matrix)}
    }
    .into_any()
}

fn new_parameter(matrix: Matrix) -> AnyView {
    let typed = RwSignal::new((String::new(), String::new()));
    let add = move || {
        let (name, values) = typed.get_untracked();
        let parameter = Parameter { name, values: paste::values(&values), kind: Kind::List };
        if matrix.editing.commit("adding a parameter", |text| parameters::save(text, None, &parameter)) {
            typed.set(Default::default());
            focus_soon(".new-parameter input");
        }
    };
    view! {
        <form class="entries new-parameter" aria-label="New parameter" on:submit=submitting(add)>
            {part_box(("New parameter", "Browser", None), typed, |typed| &mut typed.0)}
            {part_box(("Its values", "Chrome, Firefox, Safari", None), typed, |typed| &mut typed.1)}
            <button class="button">{Icon::Plus.view()} "Add parameter"</button>
        </form>
    }
    .into_any()
}

/// Commits an edit, and says so if constraints had to go with it.
pub fn commit(
    matrix: Matrix,
    editing: crate::views::editing::Editing,
    label: &str,
    edit: impl FnOnce(&str) -> Edited,
) -> bool {
    let count = || matrix.table.read_untracked().constraints.len();
    let before = count();
    let is_done = editing.commit(label, edit);
    if count() < before {
        let text = format!(
            "{} no longer had a meaning and went too. Undo brings it all back.",
            counted(before - count(), "constraint")
        );
        matrix.feature.workspace.notices.show(Notice::news("fields", text));
    }
    is_done
}

fn line(matrix: Matrix, at: usize) -> AnyView {
    let own = Memo::new(move |_| matrix.table.read().parameters.get(at).cloned().unwrap_or_default());
    let change = move |label: &str, edit: &dyn Fn(&mut Parameter)| {
        let (was, mut parameter) = (own.read_untracked().name.clone(), own.get_untracked());
        edit(&mut parameter);
        commit(matrix, matrix.editing, label, |text| parameters::save(text, Some(&was), &parameter))
    };
    let edit = move || {
        let parameter = own.get_untracked();
        matrix.ask("Edit parameter", move || parameter_form::form(matrix, parameter.clone()));
    };
    let back = move || focus_soon(format!("body:not(:has(:focus)) #parameter-{at} input"));
    let (menus, renaming): (Menus, _) = (expect_context(), RwSignal::new(None));
    let chip = move |(index, value): (usize, Entry)| {
        if renaming.get() == Some(index) {
            let rename = move |name: Option<String>| {
                renaming.set(None);
                name.filter(|name| !name.trim().is_empty())
                    .map(|name| change("renaming a value", &|own| own.values[index].name.clone_from(&name)));
                back();
            };
            return view! { <NameInput name=value.name on_done=rename /> }.into_any();
        }
        let invalid = value.invalid;
        let open = move |event: MouseEvent| {
            let items = vec![
                MenuItem::new(if invalid { "Mark as valid" } else { "Mark as invalid" }, move || {
                    change("marking a value", &|own| own.values[index].invalid = !invalid);
                    back();
                }),
                MenuItem::new("Rename", move || renaming.set(Some(index))),
                MenuItem::new("Weight and other names…", edit),
                MenuItem::Separator,
                MenuItem::new("Remove", move || {
                    change("removing a value", &|own| _ = own.values.remove(index));
                    back();
                }),
            ];
            _ = event.current_target().map(|chip| menus.open_under(chip.unchecked_ref(), "Value", items));
        };
        let remarks = [
            (invalid, "invalid".to_owned()),
            (!value.weight.is_empty(), format!("×{}", value.weight)),
            (!value.aliases.is_empty(), format!("also {}", value.aliases.join(", "))),
        ];
        let remarks =
            remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| view! { " " <small>{text}</small> });
        let name = if value.name.is_empty() { "(empty)".to_owned() } else { value.name };
        view! { <button class="value" class:is-invalid=invalid aria-haspopup="menu" on:click=open>{name} {remarks.collect_view()}</button> }.into_any()
    };
    let add = move |input: HtmlInputElement, text: String| {
        let values = paste::values(&text);
        if !values.is_empty() && change("adding a value", &|own| own.values.extend_from_slice(&values)) {
            input.set_value("");
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            add(event_target(&event), event_target_value(&event));
        }
    };
    // A text box would run the cells of a column together.
    let on_paste = move |event: ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text").ok()).unwrap_or_default();
        if text.trim().contains(['\t', '\n']) {
            event.prevent_default();
            add(event_target(&event), text);
        }
    };
    let is_list = Memo::new(move |_| own.read().kind == Kind::List);
    let values = move || match own.get() {
        Parameter { kind: Kind::List, values, .. } => {
            let more = (values.len() > SHOWN_VALUES).then(|| format!("and {} more", values.len() - SHOWN_VALUES));
            view! { {values.into_iter().take(SHOWN_VALUES).enumerate().map(chip).collect_view()} <span class="muted">{more}</span> }.into_any()
        }
        Parameter { kind: Kind::Range(description), .. } => {
            view! { <span class="muted">{description} ", by its partitions"</span> }.into_any()
        }
        _ => view! { <span class="muted">"yes or no"</span> }.into_any(),
    };
    let named = move |verb: &'static str| move || format!("{verb} {}", own.read().name);
    let delete = move |_| {
        let name = own.read_untracked().name.clone();
        if commit(matrix, matrix.editing, "deleting a parameter", |text| parameters::delete(text, &name)) {
            focus_soon("body:not(:has(:focus)) .new-parameter input");
        }
    };
    view! {
        <li id=format!("parameter-{at}")>
            <strong>{move || own.read().name.clone()}</strong>
            <div class="values">
                {values}
                <input class="add-value" hidden=move || !is_list.get() placeholder="Add a value" aria-label=named("Add a value to") on:keydown=on_key on:paste=on_paste />
            </div>
            <button class="button is-quiet" aria-label=named("Edit") on:click=move |_| if is_list.get() { edit() } else { matrix.feature.workspace.tab.set("Fields") }>"Edit"</button>
            <button class="button is-quiet" aria-label=named("Delete") on:click=delete>"Delete"</button>
        </li>
    }
    .into_any()
}
