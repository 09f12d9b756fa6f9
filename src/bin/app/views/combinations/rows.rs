//! Rows that the table must have, or starts from.

use super::{Matrix, opener, pasted};
use crate::views::editing::Editing;
use crate::widgets::{Icon, afresh, close_dialog, paged, picker, segments, submitting};
use casewright::views::combinations::Parameter;
use casewright::views::combinations::rows::{self, Row};
use leptos::prelude::*;

const KINDS: [(bool, &str); 2] = [(true, "Required"), (false, "Seed")];

pub fn section(matrix: Matrix) -> AnyView {
    let open = move |title, row: Row| matrix.ask(title, move || form(matrix, row.clone()));
    let line = move |row: Row| {
        let own = row.clone();
        matrix.statement(
            row.line,
            ().into_any(),
            row.sentence,
            (!row.values.is_empty()).then_some(move || open("Edit row", own.clone())),
        )
    };
    let of_kind = move |required: bool| {
        Memo::new(move |_| {
            matrix.table.read().rows.iter().filter(|row| row.required == required).cloned().collect::<Vec<_>>()
        })
    };
    let list = move |label: &'static str, all: Memo<Vec<Row>>| {
        view! { <ul class="statement-list" aria-label=label hidden=move || all.read().is_empty()>{move || afresh(paged(all.get(), line).into_any())}</ul> }
    };
    let add =
        move |text, required| opener(Icon::Plus, text, move || open("New row", Row { required, ..Row::default() }));
    let seeds = of_kind(false);
    let clear = view! {
        <button class="button is-quiet" hidden=move || seeds.read().len().lt(&2) on:click=move |_| _ = matrix.editing.commit("deleting the seed rows", rows::delete_seeds)>"Delete all"</button>
    };
    let load =
        opener(Icon::Upload, "Paste or load rows", move || matrix.ask("Seed rows", move || pasted::seeds_form(matrix)));
    view! {
        {matrix.heading("Required rows", "Values that some test must have together, such as those of a past fault.", vec![add("Add required row", true)])}
        {list("Required rows", of_kind(true))}
        {matrix.heading("Seed rows", "Rows to start from, such as the tests you have. One that is impossible is dropped with a note.", vec![clear.into_any(), load, add("Add seed row", false)])}
        {list("Seed rows", seeds)}
    }
    .into_any()
}

fn form(matrix: Matrix, row: Row) -> AnyView {
    let table = matrix.table.get_untracked();
    let given = |parameter: &Parameter| {
        row.values.iter().find(|(name, _)| *name == parameter.name).map(|(_, value)| value.clone())
    };
    let values = table
        .parameters
        .iter()
        .map(|parameter| (parameter.name.clone(), given(parameter).unwrap_or_default()))
        .collect();
    let (editing, form) = (Editing::new(), RwSignal::new(Row { values, ..row }));
    let save = move || {
        _ = editing
            .commit("changing the fixed rows", |text| rows::save(text, &[form.get_untracked()]))
            .then(close_dialog)
    };
    let entry = |(at, parameter): (usize, &Parameter)| {
        let (value, set) =
            (Memo::new(move |_| form.read().values[at].1.clone()), move |value| form.write().values[at].1 = value);
        if parameter.values.is_empty() {
            let input = view! { <input class="input" placeholder="any" prop:value=value on:input=move |event| set(event_target_value(&event)) /> };
            return view! { <label class="entry"><span>{parameter.name.clone()}</span>{input}</label> }.into_any();
        }
        let listed = parameter.values.iter().map(|value| (value.name.clone(), value.name.clone()));
        picker(
            parameter.name.clone(),
            [(String::new(), "any".to_owned())].into_iter().chain(listed).collect(),
            value.into(),
            set,
        )
        .into_any()
    };
    view! {
        <form class="field-form is-wide" on:submit=submitting(save)>
            <div>{segments("Kind of row", &KINDS, Signal::derive(move || form.read().required), move |required| form.write().required = required)}</div>
            <div class="row-entries">{table.parameters.iter().enumerate().map(entry).collect_view()}</div>
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}
