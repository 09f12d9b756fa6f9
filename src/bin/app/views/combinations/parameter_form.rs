//! The form for one parameter, with all that can be said of its values.

use super::Matrix;
use crate::browser::focus_soon;
use crate::views::editing::Editing;
use crate::widgets::{Icon, close_dialog, part_box, submitting};
use casewright::views::combinations::{Entry, Parameter, parameters};
use leptos::prelude::*;

pub fn form(matrix: Matrix, parameter: Parameter) -> AnyView {
    let (editing, was, form) = (Editing::new(), parameter.name.clone(), RwSignal::new(parameter));
    let save = move || {
        let edit = |text: &str| parameters::save(text, Some(&was), &form.read_untracked());
        super::parameters::commit(matrix, editing, "changing a parameter", edit).then(close_dialog);
    };
    let count = Memo::new(move |_| form.read().values.len());
    let add = move |_| {
        form.write().values.push(Entry::default());
        focus_soon(".value-list li:last-child input");
    };
    view! {
        <form class="field-form is-wide" on:submit=submitting(save)>
            {part_box(("Name", "", None), form, |form| &mut form.name)}
            <div class="value-head" aria-hidden="true"><span>"Value"</span><span>"Other names"</span><span>"Weight"</span><span>"Invalid"</span></div>
            <ul class="value-list" aria-label="Values"><For each=move || 0..count.get() key=|at| *at children=move |at| value(form, at) /></ul>
            <div><button type="button" class="button" on:click=add>{Icon::Plus.view()} "Add a value"</button></div>
            <p class="muted">
                "An invalid value is one that must be rejected, and is tested with valid values of the rest. A value with a higher weight "
                "is preferred where coverage leaves the choice open. Other names, with | between them, take turns in the tests."
            </p>
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}

fn value(form: RwSignal<Parameter>, at: usize) -> AnyView {
    let own = Memo::new(move |_| form.read().values.get(at).cloned().unwrap_or_default());
    let label = move |what: &str| format!("{what} {}", at + 1);
    let text = move |what, hint: &'static str, get: fn(&Entry) -> String, set: fn(&mut Entry, String)| {
        let on_input = move |event| set(&mut form.write().values[at], event_target_value(&event));
        view! { <input class="input" aria-label=label(what) placeholder=hint autocomplete="off" prop:value=move || get(&own.read()) on:input=on_input /> }
    };
    view! {
        <li>
            {text("Value", "", |own| own.name.clone(), |own, text| own.name = text)}
            {text("Other names of value", "none", |own| own.aliases.join("|"), |own, text| own.aliases = text.split('|').map(str::to_owned).collect())}
            {text("Weight of value", "1", |own| own.weight.clone(), |own, text| own.weight = text)}
            <input
                type="checkbox"
                aria-label=label("Invalid value")
                prop:checked=move || own.read().invalid
                on:change=move |event| form.write().values[at].invalid = event_target_checked(&event)
            />
            <button type="button" class="icon-button" aria-label=label("Remove value") on:click=move |_| _ = form.write().values.remove(at)>{Icon::Close.view()}</button>
        </li>
    }
    .into_any()
}
