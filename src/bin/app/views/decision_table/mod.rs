//! The Decision table tab.

mod grid;

use super::editing::{Editing, condition_entries, outdated, samples, worked_out};
use super::fields::{FieldDialog, Opened};
use crate::browser::focus_soon;
use crate::widgets::{Empty, Icon, picker, segments, submitting};
use casewright::model::edit::fields::{FieldForm, FieldKind};
use casewright::model::edit::rules::ConditionForm;
use casewright::model::syntax::Role;
use casewright::text::listing;
use casewright::views::decision_table::{self, Column, Edit, Entry, Form, Table, groups, written};
use casewright::views::tasks::Tabulate;
use leptos::prelude::*;
use std::sync::Arc;

/// Columns on screen at a time.
const PAGE: usize = 16;
const FORMS: [(Form, &str); 3] = [(Form::Rules, "Rules"), (Form::Collapsed, "Collapsed"), (Form::Full, "Full")];

/// A table, or why there is none, and the model text that it is of.
#[derive(PartialEq)]
struct Shown {
    text: String,
    form: Form,
    table: Result<Table, String>,
}

#[derive(Clone, Copy)]
struct Desk {
    editing: Editing,
    shown: Memo<Option<Arc<Shown>>>,
    /// A rule that is being put together, and is not yet in the model.
    new_rule: RwSignal<Option<NewRule>>,
}

#[derive(Clone, Default, PartialEq)]
struct NewRule {
    cells: decision_table::Cells,
    entries: Vec<(String, String)>,
}

impl Desk {
    /// Makes an edit that refers to the table on screen.
    fn edit(self, label: &str, edit: Edit) -> bool {
        let current = |text: &str| self.shown.get_untracked().is_some_and(|shown| shown.text == text);
        self.editing
            .commit(label, |text| if current(text) { decision_table::apply(text, &edit) } else { Err(outdated()) })
    }
}

/// The rules are tabulated on the spot, so that a click shows at once. Their tests, and the other forms, are not.
fn tabulated(editing: Editing, results: Memo<Vec<String>>, form: RwSignal<Form>) -> Memo<Option<Arc<Shown>>> {
    let feature = editing.feature;
    let task = move || Tabulate {
        model: feature.model.get(),
        results: results.get(),
        form: form.get(),
        tests: samples(feature),
    };
    let answer = worked_out("working out the decision table", task);
    Memo::new(move |_| {
        let (text, form) = (feature.model.get(), form.get());
        let fitting = answer.get().filter(|answer| answer.0.form == form && answer.0.results == *results.read());
        let shown = match fitting.filter(|answer| form != Form::Rules || answer.0.model == text) {
            Some(answer) => Shown { text: answer.0.model.clone(), form, table: answer.1.clone() },
            None if form == Form::Rules => Shown { table: Ok(written(&text, &results.read())), text, form },
            None => return None,
        };
        Some(Arc::new(shown))
    })
}

#[component]
pub fn DecisionTableTab() -> impl IntoView {
    let editing = Editing::new();
    let feature = editing.feature;
    let all = Memo::new(move |_| groups(&feature.model.read()));
    let (chosen, form, page) = (RwSignal::new(String::new()), RwSignal::new(Form::Rules), RwSignal::new(0));
    let results = Memo::new(move |_| {
        all.with(|all| {
            all.iter().find(|group| group.contains(&chosen.read())).or(all.first()).cloned().unwrap_or_default()
        })
    });
    let desk = Desk { editing, shown: tabulated(editing, results, form), new_rule: RwSignal::default() };
    let (opened, adding) = (RwSignal::new(None), RwSignal::new(false));
    let count = Memo::new(move |_| {
        desk.shown.read().as_ref().and_then(|shown| Some(shown.table.as_ref().ok()?.columns.len())).unwrap_or(0)
    });
    let columns = Memo::new(move |_| {
        let first = page.get().min(count.get().saturating_sub(1) / PAGE) * PAGE;
        first..count.get().min(first + PAGE)
    });
    let start_over = move || {
        page.set(0);
        desk.new_rule.set(None);
        editing.clear();
    };
    let result_picker = move || {
        let choices = all.get().into_iter().map(|group| (group[0].clone(), listing(&group, "and"))).collect();
        let first = Signal::derive(move || results.read().first().cloned().unwrap_or_default());
        picker("Result", choices, first, move |name| (chosen.set(name), start_over()).0)
    };
    let add_rule = move |_| {
        form.set(Form::Rules);
        page.set(usize::MAX / PAGE);
        desk.new_rule.set(Some(NewRule::default()));
        focus_soon(".decision-table td.is-new :is(button, input)");
    };
    let add_condition = move |_| {
        form.set(Form::Rules);
        adding.set(true);
        focus_soon("#new-condition input");
    };
    let add_result = move || {
        let open =
            move |_| opened.set(Some(Opened { was: None, form: FieldForm::new("", Role::Output, FieldKind::Decimal) }));
        view! { <button class="button" aria-label="Add result" aria-haspopup="dialog" on:click=open>{Icon::Plus.view()} "Result"</button> }
    };
    let none = move || view! { <Empty title="No results to decide yet"><p>"Add a result, then the conditions and rules for it."</p>{add_result()}</Empty> };
    let table = move || match desk.shown.get().as_deref() {
        None => view! { <Empty title="Working out the table…">""</Empty> }.into_any(),
        Some(Shown { table: Err(why), .. }) => {
            let why = why.clone();
            view! { <Empty title="No table in this form"><p>{why}</p></Empty> }.into_any()
        }
        Some(Shown { table: Ok(table), form, .. }) => grid::grid(desk, table, *form, columns.get()),
    };
    view! {
        <Show when=move || !all.read().is_empty() fallback=none>
            <div class="toolbar">
                {segments("Form of the table", &FORMS, form.into(), move |chosen| (form.set(chosen), start_over()).0)}
                {result_picker}
                <span class="spacer"></span>
                <button class="button" aria-label="Add condition" on:click=add_condition>{Icon::Plus.view()} "Condition"</button>
                <button class="button" aria-label="Add rule" on:click=add_rule>{Icon::Plus.view()} "Rule"</button>
                {add_result()}
            </div>
            <Show when=move || adding.get()>{condition_form(editing, adding)}</Show>
            {editing.problem()}
            <div class="decision-frame" aria-busy=move || desk.shown.read().as_ref().is_none_or(|shown| shown.text != *feature.model.read()).to_string()>
                {table}
            </div>
            <div class="toolbar is-foot">
                <span class="muted" role="status">{move || desk.shown.get().and_then(|shown| Some(summary(shown.table.as_ref().ok()?, shown.form)))}</span>
                <Show when=move || count.get().gt(&PAGE)>
                    <button class="button" aria-label="Earlier columns" disabled=move || columns.get().start == 0 on:click=move |_| page.set(columns.get().start / PAGE - 1)>"‹"</button>
                    {move || format!("{}–{}", columns.get().start + 1, columns.get().end)}
                    <button class="button" aria-label="Later columns" disabled=move || columns.get().end == count.get() on:click=move |_| page.set(columns.get().start / PAGE + 1)>"›"</button>
                </Show>
                <span class="spacer"></span>
                {super::options::every_column(feature, "A test for every column")}
            </div>
        </Show>
        <FieldDialog opened />
    }
}

fn summary(table: &Table, form: Form) -> String {
    let having = |test: &dyn Fn(&Column) -> bool| table.columns.iter().filter(|column| test(column)).count();
    let total = table.columns.len();
    let noun = if form == Form::Rules { "rule" } else { "column" };
    let remarks = [
        (having(&|column| column.entries.is_empty()), "impossible"),
        (having(&|column| column.entries.contains(&Entry::Gap)), "with a gap"),
        (having(&|column| column.entries.contains(&Entry::Conflict)), "with a conflict"),
        (having(&|column| !column.tests.is_empty()), "tested"),
    ];
    let remarks = remarks.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    format!("{total} {noun}{}{}", if total == 1 { "" } else { "s" }, remarks.collect::<String>())
}

fn condition_form(editing: Editing, adding: RwSignal<bool>) -> impl IntoView {
    let form = RwSignal::new(ConditionForm::blank());
    let add = move || {
        if editing
            .commit("adding a condition", |text| decision_table::apply(text, &Edit::AddCondition(form.get_untracked())))
        {
            form.set(ConditionForm::blank());
            focus_soon("#new-condition input");
        }
    };
    let close = move |_| {
        adding.set(false);
        focus_soon("[aria-label='Add condition']");
    };
    view! {
        <form id="new-condition" class="entries" aria-label="New condition" on:submit=submitting(add)>
            {condition_entries(form)}
            <button class="button is-primary">"Add"</button>
            <button type="button" class="button" on:click=close>"Done"</button>
        </form>
    }
}
