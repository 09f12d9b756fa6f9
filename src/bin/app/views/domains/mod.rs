//! The Domains tab: the test points of each comparison, and of each field on a number line.

mod number_line;

use super::editing::{Editing, relations, test_chips};
use crate::browser::focus_soon;
use crate::widgets::{Empty, RequirementChips, afresh, button, paged, picker, submitting, text_box};
use casewright::model::edit::rules::{self, ConditionForm};
use casewright::model::syntax::Expr;
use casewright::suite::{DomainPoint, DomainRow, Outcome, Role};
use casewright::views::Comparisons;
use leptos::prelude::*;

const ROLES: [(Role, &str, &str); 4] = [
    (Role::On, "ON", "The nearest value for which it holds"),
    (Role::Off, "OFF", "The nearest value for which it does not"),
    (Role::In, "IN", "Further inside"),
    (Role::Out, "OUT", "Further outside"),
];
/// How many rows of the table are shown at first, and added at each click.
const PAGE: usize = 50;

#[component]
pub fn DomainsTab() -> impl IntoView {
    let editing = Editing::new();
    let feature = editing.feature;
    let content = move || {
        match feature.suite.get() {
        None => view! { <Empty title="No tests yet"><p>"Choose Generate to see the test points of each comparison and field."</p></Empty> }.into_any(),
        Some(_) if !feature.explained.get() && !feature.stale.get() => view! { <Empty title="Checking the saved tests…">""</Empty> }.into_any(),
        Some(suite) if suite.domains.is_empty() && suite.lines.is_empty() => {
            view! { <Empty title="No numbers here"><p>"These tests have no number or text length to place on a line."</p></Empty> }.into_any()
        }
        Some(suite) => {
            let lines = paged(suite.lines.clone(), |line| number_line::number_line(&line));
            view! {
                {(!suite.domains.is_empty()).then(|| table(editing, suite.domains.clone()))}
                <h2 hidden=suite.lines.is_empty()>"Number lines"</h2>
                <p class="muted" hidden=suite.lines.is_empty()>"Each field’s partitions, with the values that tests use. Partitions on a dashed line are invalid. Not to scale."</p>
                <ul class="number-lines" aria-label="Number lines">{lines}</ul>
            }
            .into_any()
        }
    }
    };
    view! {
        <super::tests::StaleNote />
        <div class="scroll editor-page" id="domains" tabindex="-1">{move || afresh(content())}</div>
    }
}

fn table(editing: Editing, rows: Vec<DomainRow>) -> impl IntoView {
    let comparisons = Memo::new(move |_| Comparisons::new(&editing.feature.model.read()));
    let (total, shown, open) = (rows.len(), RwSignal::new(PAGE), RwSignal::new(None));
    let heading =
        |(_, name, meaning): (Role, &'static str, &'static str)| view! { <th scope="col" title=meaning>{name}</th> };
    let row = move |index: usize| row(editing, rows[index].clone(), index, comparisons, open);
    view! {
        <h2>"Domain table"</h2>
        <p class="muted">"ON and OFF are the two values at each border, IN and OUT lie beyond them. Choose a condition to change it."</p>
        <table class="domain-table" aria-label="Domain table">
            <thead><tr><th scope="col">"Condition"</th>{ROLES.map(heading).collect_view()}</tr></thead>
            <tbody><For each=move || 0..shown.get().min(total) key=|index| *index children=row /></tbody>
        </table>
        <Show when=move || shown.get().lt(&total)>
            <button class="button" on:click=move |_| *shown.write() += PAGE>{move || format!("Show more ({} left)", total.saturating_sub(shown.get()))}</button>
        </Show>
    }
}

fn row(
    editing: Editing,
    row: DomainRow,
    index: usize,
    comparisons: Memo<Comparisons>,
    open: RwSignal<Option<usize>>,
) -> impl IntoView {
    let cell = |(role, ..): (Role, &str, &str)| {
        view! { <td>{row.points.iter().filter(|point| point.role == role).map(point).collect_view()}</td> }
    };
    let (cells, ids) = (ROLES.map(cell).collect_view(), row.requirements.clone());
    let row = StoredValue::new(row);
    let written = Memo::new(move |_| comparisons.read().get(&row.read_value().condition).cloned());
    let toggle = move |_| {
        editing.clear();
        open.update(|open| *open = (*open != Some(index)).then_some(index));
        focus_soon(".domain-form input");
    };
    let condition = move || {
        let text = row.read_value().condition.clone();
        match written.get() {
            Some(_) => view! { <button class="condition" aria-expanded=move || (open.get() == Some(index)).to_string() on:click=toggle>{text}</button> }.into_any(),
            None => view! { <span class="condition">{text}</span> }.into_any(),
        }
    };
    let form = move || {
        change_form(editing, written.get().filter(|_| open.get() == Some(index))?, row.get_value().requirements, open)
    };
    view! {
        <tr class:is-related=move || editing.feature.related.read().touches(&row.read_value().requirements)>
            <th scope="row">{condition} <RequirementChips ids /></th>
            {cells}
        </tr>
        {form}
    }
}

fn point(point: &DomainPoint) -> impl IntoView + use<> {
    let remark = |class: &'static str, text: String| view! { <span class=class>{text}</span> }.into_any();
    let outcome = match &point.outcome {
        Outcome::Covered(test) => test_chips(std::slice::from_ref(test), 1).into_any(),
        Outcome::Missed => remark("badge is-warning", "no test".to_owned()),
        Outcome::NotDecided => remark("badge is-warning", "not decided".to_owned()),
        Outcome::Impossible(ids) if ids.is_empty() => remark("muted", "impossible".to_owned()),
        Outcome::Impossible(ids) => remark("muted", format!("impossible ({})", ids.join(", "))),
    };
    let wanted = point
        .value
        .as_ref()
        .filter(|value| **value != point.wanted)
        .map(|_| view! { <small class="muted">{point.wanted.clone()}</small> });
    view! { <div class="domain-point"><span>{point.value.clone().unwrap_or(point.wanted.clone())}</span> {outcome} {wanted}</div> }
}

fn change_form(
    editing: Editing,
    old: Expr<String>,
    ids: Vec<String>,
    open: RwSignal<Option<usize>>,
) -> Option<impl IntoView> {
    let form = RwSignal::new(ConditionForm::of(&old)?);
    let close = move || {
        open.set(None);
        focus_soon("#domains");
    };
    let save = move || {
        if editing
            .commit("changing a condition", |text| rules::change_condition(text, &old, &ids, &form.read_untracked()))
        {
            editing.feature.generate();
            close();
        }
    };
    Some(view! {
        <tr class="domain-form">
            <td colspan="5">
                <form class="entries" aria-label="Change the condition" on:submit=submitting(save)>
                    <strong>{form.get_untracked().field}</strong>
                    {picker("Operator", relations(), Signal::derive(move || form.read().operator), move |operator| form.write().operator = operator)}
                    {text_box("Value", "", None, Signal::derive(move || form.read().value.clone()), move |text| form.write().value = text)}
                    <button class="button is-primary">"Save and generate"</button>
                    {button("", "Cancel", close)}
                </form>
                {editing.problem()}
            </td>
        </tr>
    })
}
