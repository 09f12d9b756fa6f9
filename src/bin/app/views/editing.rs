//! What the views that edit the model through forms have in common.

use crate::state::{FeatureState, Selection};
use crate::widgets::{button, close_dialog, picker, text_box};
use casewright::model::edit::rules::{Clause, ConditionForm, EffectForm};
use casewright::model::edit::{Draft, Edited};
use casewright::model::syntax::{Arith, Relation, Role, Type};
use casewright::tasks::Task;
use casewright::views::Sample;
use leptos::prelude::*;
use std::sync::Arc;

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
                {button("", "Cancel", close_dialog)}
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
