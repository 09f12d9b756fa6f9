//! Choosing a table's header and columns.

use casewright::formats::requirements::{Layout, Table};
use leptos::prelude::*;

/// How many rows are offered as the header.
const HEADERS: usize = 20;

#[component]
pub fn Pick(
    label: &'static str,
    #[prop(into)] options: Signal<Vec<String>>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] on_pick: Callback<(usize,)>,
) -> impl IntoView {
    let option = move |(at, text): (usize, String)| view! { <option value=at prop:selected=move || chosen.get() == at>{text}</option> };
    view! {
        <label class="import-field">
            {label}
            <select class="input" aria-label=label on:change=move |event| _ = event_target_value(&event).parse().map(|at| on_pick.run((at,)))>
                <For each=move || options.get().into_iter().enumerate() key=Clone::clone children=option />
            </select>
        </label>
    }
}

fn short(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

#[component]
pub fn Columns(table: Table, layout: Memo<Layout>, #[prop(into)] on_change: Callback<(Layout,)>) -> impl IntoView {
    let width = table.rows.iter().map(Vec::len).max().unwrap_or(0);
    let rows = table.rows.iter().take(HEADERS.max(table.guessed.start)).map(|row| short(&row.join(", ")));
    let headers: Vec<String> = ["None".to_owned()].into_iter().chain(rows).collect();
    let start = Memo::new(move |_| layout.read().start);
    // Each column that holds something, by its heading or else by its first value.
    let columns = Memo::new(move |_| {
        let (above, below) = table.rows.split_at(start.get().min(table.rows.len()));
        let column = |at: usize| {
            let cell = |row: &Vec<String>| row.get(at).filter(|cell| !cell.is_empty()).map(|cell| short(cell));
            let first = below.iter().find_map(cell)?;
            Some((at, above.last().and_then(cell).unwrap_or_else(|| format!("Column {}: {first}", at + 1))))
        };
        (0..width).filter_map(column).collect::<Vec<_>>()
    });
    let edit = move |change: &dyn Fn(&mut Layout)| {
        let mut new = layout.get_untracked();
        change(&mut new);
        on_change.run((new,));
    };
    let single = move |label, part: fn(&mut Layout) -> &mut Option<usize>| {
        let names =
            move || ["None".to_owned()].into_iter().chain(columns.get().into_iter().map(|(_, name)| name)).collect();
        let chosen = move || {
            let own = *part(&mut layout.get());
            columns.read().iter().position(|(at, _)| Some(*at) == own).map_or(0, |place| place + 1)
        };
        let pick =
            move |place: usize| edit(&|new| *part(new) = place.checked_sub(1).map(|place| columns.read()[place].0));
        view! { <Pick label options=Signal::derive(names) chosen=Signal::derive(chosen) on_pick=pick /> }
    };
    let text = move |(at, name): (usize, String)| {
        let toggle = move |event| {
            edit(&|new| {
                new.texts.retain(|other| *other != at);
                new.texts.extend(event_target_checked(&event).then_some(at));
                new.texts.sort_unstable();
            });
        };
        view! { <label class="check"><input type="checkbox" prop:checked=move || layout.read().texts.contains(&at) on:change=toggle /><span class="truncate">{name}</span></label> }
    };
    let kinds = vec!["A requirement".to_owned(), "A row of one table of rules".to_owned()];
    view! {
        <Pick label="Each row is" options=kinds chosen=Signal::derive(move || usize::from(layout.read().whole)) on_pick=move |at: usize| edit(&|new| new.whole = at == 1) />
        <Pick label="Header row" options=headers chosen=start on_pick=move |at: usize| edit(&|new| new.start = at) />
        <div class="import-columns" hidden=move || layout.read().whole>
            {single("Id", |layout| &mut layout.id)}
            {single("Title", |layout| &mut layout.title)}
            {single("Section", |layout| &mut layout.group)}
            <fieldset>
                <legend>"Text"</legend>
                <For each=move || columns.get() key=Clone::clone children=text />
            </fieldset>
        </div>
    }
}
