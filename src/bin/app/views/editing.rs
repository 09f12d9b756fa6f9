//! What the views that edit the model through forms have in common.

use crate::browser::find;
use crate::state::{FeatureState, Selection};
use casewright::model::edit::rules::{Clause, ConditionForm, EffectForm};
use casewright::model::edit::{Draft, Edited};
use casewright::model::syntax::{Arith, Relation, Role, Type};
use casewright::tasks::Task;
use casewright::views::Sample;
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

/// Commits edits, and keeps the reason why the last one was refused.
#[derive(Clone, Copy)]
pub struct Editing {
    pub feature: FeatureState,
    problem: RwSignal<Option<String>>,
}

impl Editing {
    pub fn new() -> Self {
        let editing = Self { feature: expect_context(), problem: RwSignal::default() };
        Effect::new(move || editing.feature.model.with(|_| editing.clear()));
        editing
    }

    /// Makes the edit as one undo step, and says whether it could be made. `label` completes "Undo …".
    pub fn commit(self, label: &str, edit: impl FnOnce(&str) -> Edited) -> bool {
        let text = self.feature.model.get_untracked();
        let edited = edit(&text);
        self.problem.set(edited.as_ref().err().cloned());
        edited.map(|new| (new != text).then(|| self.feature.edit_model(label, new))).is_ok()
    }

    pub fn clear(self) {
        self.problem.set(None);
    }

    /// The end of a form in a dialog.
    pub fn dialog_foot(self) -> AnyView {
        view! {
            {self.problem()}
            <div class="entries">
                <span class="spacer"></span>
                <button type="button" class="button" on:click=|_| close_dialog()>"Cancel"</button>
                <button class="button is-primary">"Save"</button>
            </div>
        }
        .into_any()
    }

    pub fn problem(self) -> impl IntoView {
        move || self.problem.get().map(|text| view! { <p class="edit-problem" role="alert">{text}</p> })
    }
}

/// For an edit that points into a view which has not yet caught up with the model.
pub fn outdated() -> String {
    "The view is still being updated. Please try that again.".to_owned()
}

/// A task with its answer.
pub type Answered<T> = Arc<(T, <T as Task>::Output)>;

/// The worker's latest answer. `task` is asked again when what it reads changes.
pub fn worked_out<T: Task + Send + Sync + 'static>(
    doing: &'static str,
    task: impl Fn() -> T + 'static,
) -> ReadSignal<Option<Answered<T>>>
where
    T::Output: Send + Sync,
{
    let workspace = expect_context::<FeatureState>().workspace;
    let (latest, set_latest) = signal(None);
    Effect::new(move || {
        let task = Arc::new(task());
        workspace.live.ask(&*task.clone(), move |answer| {
            if let Some(both) = Arc::into_inner(task).zip(workspace.outcome(doing, answer)) {
                set_latest.try_set(Some(Arc::new(both)));
            }
        });
    });
    latest
}

pub fn samples(feature: FeatureState) -> Vec<Sample> {
    feature.suite.read().iter().flat_map(|suite| &suite.tests).filter_map(Sample::of).collect()
}

/// Test ids that select their test and stay in this tab.
pub fn test_chips(ids: &[String], most: usize) -> impl IntoView + use<> {
    let feature: FeatureState = expect_context();
    let chip = |id: &String| {
        let (id, selection) = (id.clone(), StoredValue::new(Selection::Test(id.clone())));
        let pressed = move || (*feature.selection.read() == *selection.read_value()).to_string();
        view! { <button type="button" class="chip" aria-pressed=pressed on:click=move |_| feature.selection.set(selection.get_value())>{id}</button> }
    };
    let rest = ids.get(most..).filter(|rest| !rest.is_empty());
    let rest = rest.map(|rest| view! { <span class="muted" title=rest.join(", ")>{format!("+{}", rest.len())}</span> });
    view! { <span class="chips">{ids.iter().take(most).map(chip).collect_view()} {rest}</span> }
}

/// A text box with its label.
pub fn text_box(
    label: &'static str,
    hint: &'static str,
    list: Option<&'static str>,
    value: Signal<String>,
    set: impl Fn(String) + 'static,
) -> impl IntoView {
    view! {
        <label class="entry">
            <span>{label}</span>
            <input class="input" type="text" autocomplete="off" placeholder=hint list=list prop:value=value on:input=move |event| set(event_target_value(&event)) />
        </label>
    }
}

pub fn check_box(label: &'static str, value: Signal<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=value on:change=move |event| set(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}

/// A text box for one part of a form.
pub fn part_box<F: Send + Sync + 'static>(
    (label, hint, list): (&'static str, &'static str, Option<&'static str>),
    form: RwSignal<F>,
    part: fn(&mut F) -> &mut String,
) -> AnyView {
    let typed = Signal::derive(move || {
        form.track();
        part(&mut form.write_untracked()).clone()
    });
    text_box(label, hint, list, typed, move |text| *part(&mut form.write()) = text).into_any()
}

/// What the text boxes with this list offer.
pub fn suggestions(list: &'static str, names: Vec<String>) -> AnyView {
    view! { <datalist id=list>{names.into_iter().map(|name| view! { <option value=name></option> }).collect_view()}</datalist> }.into_any()
}

/// Closing it this way gives the focus back to what opened it.
pub fn close_dialog() {
    _ = find("dialog[open]").map(|dialog| dialog.unchecked_into::<HtmlDialogElement>().close());
}

/// A drop-down list with its label.
pub fn picker<T: Clone + PartialEq + Send + Sync + 'static>(
    label: impl Into<String>,
    choices: Vec<(T, String)>,
    value: Signal<T>,
    set: impl Fn(T) + 'static,
) -> impl IntoView {
    let option = |(index, (own, text)): (usize, (T, String))| {
        view! { <option value=index prop:selected=move || *value.read() == own>{text}</option> }
    };
    let options = choices.iter().cloned().enumerate().map(option).collect_view();
    let on_change = move |event| {
        if let Some((chosen, _)) = event_target_value(&event).parse().ok().and_then(|index: usize| choices.get(index)) {
            set(chosen.clone());
        }
    };
    let label: String = label.into();
    view! { <label class="entry"><span>{label.clone()}</span><select class="input" aria-label=label.clone() on:change=on_change>{options}</select></label> }
}

/// Buttons of which one is pressed.
pub fn segments<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    choices: &[(T, &'static str)],
    value: Signal<T>,
    set: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let button = |&(own, text): &(T, &'static str)| {
        view! { <button type="button" aria-pressed=move || (value.get() == own).to_string() on:click=move |_| set(own)>{text}</button> }
    };
    view! { <span class="segments" role="group" aria-label=label>{choices.iter().map(button).collect_view()}</span> }
        .into_any()
}

pub fn relations() -> Vec<(Relation, String)> {
    Relation::ALL.into_iter().zip(["=", "≠", "<", "≤", ">", "≥"].map(String::from)).collect()
}

pub fn condition_entries(form: RwSignal<ConditionForm>) -> AnyView {
    clause_entries(form, relations(), "the card is valid, or age", true)
}

pub fn effect_entries(form: RwSignal<EffectForm>) -> AnyView {
    let signs = [(None, "="), (Some(Arith::Add), "+="), (Some(Arith::Subtract), "-="), (Some(Arith::Multiply), "*=")];
    clause_entries(form, signs.map(|(sign, text)| (sign, text.to_owned())).into(), "money is paid, or fee", false)
}

/// Name, operator and value, with the model's fields and their choices as suggestions.
fn clause_entries<O: Copy + PartialEq + Send + Sync + 'static>(
    form: RwSignal<Clause<O>>,
    operators: Vec<(O, String)>,
    hint: &'static str,
    with_inputs: bool,
) -> AnyView {
    let feature: FeatureState = expect_context();
    let fields = Memo::new(move |_| {
        let text = feature.model.read();
        let all = Draft::new(&text).fields().map(|(_, field)| field.clone()).collect::<Vec<_>>();
        all.into_iter().filter(|field| with_inputs || field.role != Role::Input).collect::<Vec<_>>()
    });
    let options =
        |names: Vec<String>| names.into_iter().map(|name| view! { <option value=name></option> }).collect_view();
    let choices = move || {
        let named =
            fields.read().iter().find(|field| field.name.eq_ignore_ascii_case(form.read().field.trim())).cloned();
        options(if let Some(Type::Choice(values)) = named.map(|field| field.kind) { values } else { Vec::new() })
    };
    view! {
        {text_box("Name", hint, Some("clause-fields"), Signal::derive(move || form.read().field.clone()), move |text| form.write().field = text)}
        {picker("Operator", operators, Signal::derive(move || form.read().operator), move |operator| form.write().operator = operator)}
        {text_box("Value", "none for yes/no", Some("clause-values"), Signal::derive(move || form.read().value.clone()), move |text| form.write().value = text)}
        <datalist id="clause-fields">{move || options(fields.read().iter().map(|field| field.name.clone()).collect())}</datalist>
        <datalist id="clause-values">{choices}</datalist>
    }
    .into_any()
}

/// A handler for a form's `submit` event that keeps the page from reloading.
pub fn submitting(run: impl Fn() + 'static) -> impl Fn(web_sys::SubmitEvent) {
    move |event| {
        event.prevent_default();
        run();
    }
}
