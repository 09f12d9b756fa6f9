//! One page of a decision table: conditions above, results below, and a column for each case.

use super::{Desk, NewRule};
use crate::browser::{find, focus_soon};
use crate::views::editing::test_chips;
use crate::widgets::{Icon, RequirementChips};
use casewright::views::decision_table::{Cells, Column, Condition, Edit, Entry, Form, Table};
use leptos::prelude::*;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent};

/// A table of more conditions than this leaves out those that no column on the page has.
const ROWS: usize = 40;

fn letter(cell: Option<bool>) -> &'static str {
    cell.map_or("–", |holds| if holds { "Y" } else { "N" })
}

fn cell_class(cell: Option<bool>) -> &'static str {
    cell.map_or("is-any", |holds| if holds { "is-yes" } else { "is-no" })
}

/// What a click makes of a cell: –, Y, N and round again.
fn next(cell: Option<bool>) -> Option<bool> {
    cell.map_or(Some(true), |holds| holds.then_some(false))
}

/// Marks the controls that the arrow keys move between.
fn spot(row: usize, column: usize) -> String {
    format!("{row},{column}")
}

pub fn grid(desk: Desk, table: &Table, form: Form, page: Range<usize>) -> AnyView {
    let columns: Vec<(usize, &Column)> = page.clone().zip(table.columns.get(page.clone()).unwrap_or(&[])).collect();
    let new_rule = desk.new_rule.get().filter(|_| form == Form::Rules);
    let shown = |row: &usize| {
        let used = |column: &Column| column.cells[*row].is_some();
        table.conditions.len() <= ROWS
            || columns.iter().any(|(_, column)| used(column))
            || new_rule.is_some()
            || !table.columns.iter().any(used)
    };
    let rows: Vec<usize> = (0..table.conditions.len()).filter(shown).collect();
    let condition_row = |(at, &row): (usize, &usize)| {
        let condition = &table.conditions[row];
        let cells = columns
            .iter()
            .map(|(index, column)| condition_cell(desk, condition, column, column.cells[row], at, *index));
        let new = new_rule.as_ref().map(|rule| new_condition_cell(desk, condition, rule, spot(at, page.end)));
        let remove = (form == Form::Rules).then(|| {
            let edit = Edit::RemoveCondition { condition: condition.source.clone(), results: table.results.clone() };
            remove_button(desk, format!("Remove condition {}", condition.label), edit)
        });
        view! { <tr><th scope="row"><div><span>{condition.label.clone()}</span>{remove}</div></th>{cells.collect_view()} {new}</tr> }
    };
    let result_row = |(result, name): (usize, &String)| {
        let at = rows.len() + result;
        let cells = columns.iter().map(|(index, column)| result_cell(desk, table, column, result, at, *index));
        let new = new_rule.as_ref().map(|_| new_result_cell(desk, name, spot(at, page.end)));
        view! { <tr><th scope="row">{name.clone()}</th>{cells.collect_view()} {new}</tr> }
    };
    let footer = |name: &'static str, content: &dyn Fn(&Column) -> AnyView| {
        let cells = columns
            .iter()
            .map(|(_, column)| view! { <td class:is-impossible=column.entries.is_empty()>{content(column)}</td> });
        view! { <tr><th scope="row">{name}</th>{cells.collect_view()} {new_rule.as_ref().map(|_| view! { <td class="is-new"></td> })}</tr> }
    };
    let new_heading = new_rule.as_ref().map(|_| view! {
        <th scope="col" class="is-new">
            <button class="button is-primary" aria-label="Save the new rule" on:click=move |_| save_rule(desk)>"Save"</button>
            <button class="icon-button" aria-label="Discard the new rule" on:click=move |_| desk.new_rule.set(None)>{Icon::Close.view()}</button>
        </th>
    });
    view! {
        <table class="decision-table" role="grid" aria-label="Decision table" on:keydown=move |event| _ = move_focus(&event)>
            <thead><tr><th scope="col">"Conditions"</th>{columns.iter().map(|(index, column)| heading(desk, column, *index)).collect_view()} {new_heading}</tr></thead>
            <tbody>{rows.iter().enumerate().map(condition_row).collect_view()}</tbody>
            <tbody class="outcomes">{table.results.iter().enumerate().map(result_row).collect_view()}</tbody>
            <tfoot>
                {footer("Requirements", &|column| view! { <RequirementChips ids=column.requirements.clone() /> }.into_any())}
                {footer("Tests", &|column| test_chips(&column.tests, 3).into_any())}
            </tfoot>
        </table>
    }
    .into_any()
}

fn remove_button(desk: Desk, label: String, edit: Edit) -> impl IntoView {
    let remove = move |_| _ = desk.edit("removing from the table", edit.clone());
    view! { <button class="remove" aria-label=label.clone() title=label on:click=remove>{Icon::Close.view()}</button> }
}

fn heading(desk: Desk, column: &Column, index: usize) -> impl IntoView + use<> {
    let (feature, tests, requirements) = (desk.editing.feature, column.tests.clone(), column.requirements.clone());
    let related = move || match feature.selection.read().test() {
        Some(selected) => tests.iter().any(|test| test == selected),
        None => feature.related.read().touches(&requirements),
    };
    let rule = column.rule.clone().map(|(rule, opening)| {
        (
            view! { <small>{opening}</small> },
            remove_button(desk, format!("Remove rule {}", index + 1), Edit::RemoveRule { rule }),
        )
    });
    view! { <th scope="col" class:is-related=related class:is-impossible=column.entries.is_empty()><div>{index + 1} {rule}</div></th> }
}

fn toggle(cell: Option<bool>, label: String, spot: String, first: bool, run: impl Fn() + 'static) -> impl IntoView {
    let meaning = cell.map_or("does not matter", |holds| if holds { "yes" } else { "no" });
    view! {
        <button class=cell_class(cell) data-spot=spot tabindex=if first { "0" } else { "-1" } aria-label=format!("{label}: {meaning}") on:click=move |_| run()>
            {letter(cell)}
        </button>
    }
}

fn condition_cell(
    desk: Desk,
    condition: &Condition,
    column: &Column,
    cell: Option<bool>,
    row: usize,
    index: usize,
) -> AnyView {
    let Some((rule, _)) = column.rule else {
        return view! { <td class:is-impossible=column.entries.is_empty()><span class=cell_class(cell)>{letter(cell)}</span></td> }.into_any();
    };
    let edit = Edit::SetCell { rule, condition: condition.source.clone(), wanted: next(cell) };
    let label = format!("{}, rule {}", condition.label, index + 1);
    let first = row == 0 && index.is_multiple_of(super::PAGE);
    view! { <td>{toggle(cell, label, spot(row, index), first, move || _ = desk.edit("changing a cell", edit.clone()))}</td> }.into_any()
}

fn result_cell(desk: Desk, table: &Table, column: &Column, result: usize, row: usize, index: usize) -> AnyView {
    let Some(entry) = column.entries.get(result) else {
        return view! { <td class="is-impossible"><small>"impossible"</small></td> }.into_any();
    };
    let (value, hint, class) = match entry {
        Entry::Value(value) => (value.clone(), "", ""),
        Entry::Gap => (String::new(), "gap", "is-gap"),
        Entry::Conflict => (String::new(), "conflict", "is-conflict"),
        Entry::Rejected => (String::new(), "rejected", ""),
        Entry::Unknown => (String::new(), "not known", "is-gap"),
    };
    let (name, rule, gap) =
        (table.results[result].clone(), column.rule.as_ref().map(|(place, _)| *place), *entry == Entry::Gap);
    let label = format!("{name}, {} {}", if rule.is_some() { "rule" } else { "column" }, index + 1);
    let cells: Cells = table
        .conditions
        .iter()
        .zip(&column.cells)
        .filter_map(|(condition, cell)| Some((condition.source.clone(), (*cell)?)))
        .collect();
    let set = move |event| {
        let (result, entry) = (name.clone(), event_target_value(&event));
        let edit = match rule {
            Some(rule) => Edit::SetEntry { rule, result, entry },
            None => Edit::SetColumn { cells: cells.clone(), result, entry, gap },
        };
        desk.edit("changing a result", edit);
    };
    let width = format!("{}ch", value.chars().count().max(hint.len()).clamp(3, 32) + 2);
    view! {
        <td class=class>
            <input type="text" data-spot=spot(row, index) aria-label=label placeholder=hint title=value.clone() style:min-width=width prop:value=value on:change=set />
        </td>
    }
    .into_any()
}

fn new_condition_cell(desk: Desk, condition: &Condition, rule: &NewRule, spot: String) -> impl IntoView + use<> {
    let source = condition.source.clone();
    let cell = rule.cells.iter().find(|(own, _)| *own == source).map(|(_, holds)| *holds);
    let change = move || {
        if let Some(rule) = desk.new_rule.write().as_mut() {
            rule.cells.retain(|(own, _)| *own != source);
            rule.cells.extend(next(cell).map(|holds| (source.clone(), holds)));
        }
    };
    view! { <td class="is-new">{toggle(cell, format!("{}, new rule", condition.label), spot, true, change)}</td> }
}

fn new_result_cell(desk: Desk, result: &str, spot: String) -> impl IntoView + use<> {
    let (label, result) = (format!("{result}, new rule"), result.to_owned());
    let typed = move |event| {
        // Nothing else shows it, so the table need not be drawn again.
        if let Some(rule) = desk.new_rule.write_untracked().as_mut() {
            rule.entries.retain(|(own, _)| *own != result);
            rule.entries.push((result.clone(), event_target_value(&event)));
        }
    };
    let on_key = move |event: KeyboardEvent| _ = (event.key() == "Enter" && !event.ctrl_key()).then(|| save_rule(desk));
    view! { <td class="is-new"><input type="text" data-spot=spot aria-label=label placeholder="value" on:input=typed on:keydown=on_key /></td> }
}

fn save_rule(desk: Desk) {
    let NewRule { cells, entries } = desk.new_rule.get_untracked().unwrap_or_default();
    if desk.edit("adding a rule", Edit::AddRule { cells, entries }) {
        desk.new_rule.set(None);
        focus_soon("[aria-label='Add rule']");
    }
}

/// Arrow keys move from cell to cell; in a text box, once the caret is at its end.
fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let from = event_target::<Element>(event);
    let at = from.get_attribute("data-spot").filter(|_| !event.shift_key())?;
    let (row, column) =
        at.split_once(',').and_then(|(row, column)| row.parse::<usize>().ok().zip(column.parse::<usize>().ok()))?;
    let caret = from
        .dyn_ref::<HtmlInputElement>()
        .map(|input| (input.selection_start().ok().flatten().unwrap_or(0), input.value().encode_utf16().count()));
    let to = match event.key().as_str() {
        "ArrowUp" => spot(row.checked_sub(1)?, column),
        "ArrowDown" => spot(row + 1, column),
        "ArrowLeft" if caret.is_none_or(|(at, _)| at == 0) => spot(row, column.checked_sub(1)?),
        "ArrowRight" if caret.is_none_or(|(at, length)| at as usize == length) => spot(row, column + 1),
        _ => return None,
    };
    find(&format!("[data-spot='{to}']"))?.focus().ok()?;
    event.prevent_default();
    Some(())
}
