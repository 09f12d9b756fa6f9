//! The form for one test: its wording, its steps and values, and results that are set by hand.

use super::hand::Hands;
use crate::views::editing::worked_out;
use crate::widgets::{Dialog, Icon, button, check_box, close_dialog, picker, submitting, text_box};
use casewright::model::edit::Draft;
use casewright::model::syntax::Type;
use casewright::options::Options;
use casewright::project::Generated;
use casewright::suite::steps::{self, outcome};
use casewright::suite::{Step, Suite, Technique, Test};
use casewright::tasks::Verify;
use casewright::views::{StepForm, TestForm};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Editor {
    form: RwSignal<TestForm>,
    suite: StoredValue<Arc<Suite>>,
    /// What the model gives for the form's actions and inputs.
    trial: Memo<Test>,
    /// The inputs that have a list of values, with those values.
    choices: StoredValue<Vec<(String, Vec<String>)>>,
}

#[component]
pub fn TestDialog(hands: Hands, suite: Arc<Suite>, start: TestForm) -> impl IntoView {
    let title = if start.id().is_empty() { "Add a test".to_owned() } else { format!("Edit {}", start.id()) };
    let (is_sequence, form) = (start.is_sequence(), RwSignal::new(start));
    let (asked, model) = (Memo::new(move |_| form.read().trial()), suite.model.clone());
    let answer = worked_out("trying the test", move || {
        Verify(Generated::new(
            model.clone(),
            Options { skip: Technique::STANDARD.into(), ..Options::default() },
            &[asked.get()],
        ))
    });
    let trial = Memo::new(move |_| answer.get().and_then(|answer| answer.1.tests.first().cloned()).unwrap_or_default());
    let editor =
        Editor { form, choices: StoredValue::new(choices(&suite.model)), suite: StoredValue::new(suite), trial };
    let save = move || hands.commit("editing a test", |tests| Some(tests.put(&form.get().test())));
    let count = Memo::new(move |_| form.read().steps.len());
    let add_step = move |_| {
        let last = form.read().steps.last().map(|last| StepForm::like(&last.step));
        editor.change(|form| form.steps.extend(last));
    };
    let lists = editor.choices.get_value().into_iter().enumerate().map(|(at, (_, values))| {
        view! { <datalist id=format!("test-choices-{at}")>{values.into_iter().map(|value| view! { <option value=value></option> }).collect_view()}</datalist> }
    });
    view! {
        <div class="test-form">
            <Dialog title on_close=move || _ = hands.form.try_set(None)>
                <form on:submit=submitting(save)>
                    {text_box("Purpose", "As generated", None, Signal::derive(move || form.read().title.clone()), move |text| form.write().title = text)}
                    <div class="test-steps">
                        <For each=move || 0..count.get() key=|at| *at children=move |at| editor.step(at, is_sequence) />
                        {is_sequence.then(|| view! { <button type="button" class="button" on:click=add_step>{Icon::Plus.view()} "Add a step"</button> })}
                    </div>
                    <p class="muted">"Results in grey follow from the requirements. Type over one to set it by hand."</p>
                    {move || trial.read().collisions.first().map(|text| view! { <p class="edit-problem" role="alert">{text.clone()}</p> })}
                    <label class="entry">
                        <span>"Note"</span>
                        <textarea class="input" rows="2" prop:value=move || form.read().note.clone() on:input=move |event| form.write().note = event_target_value(&event)></textarea>
                    </label>
                    {lists.collect_view()}
                    <div class="entries">
                        {check_box("Pinned: generating leaves its inputs as they are", Signal::derive(move || form.read().pinned), move |on| form.write().pinned = on)}
                        <span class="spacer"></span>
                        {button("", "Cancel", close_dialog)}
                        <button class="button is-primary" disabled=hands.is_locked>"Save"</button>
                    </div>
                </form>
            </Dialog>
        </div>
    }
}

fn choices(model: &str) -> Vec<(String, Vec<String>)> {
    let draft = Draft::new(model);
    let lists = draft.fields().filter_map(|(_, field)| match &field.kind {
        Type::Choice(values) => Some((field.name.clone(), values.clone())),
        Type::Flag => Some((field.name.clone(), vec!["yes".to_owned(), "no".to_owned()])),
        _ => None,
    });
    lists.collect()
}

impl Editor {
    /// A change to what the test does, which pins it.
    fn change(self, edit: impl FnOnce(&mut TestForm)) {
        self.form.update(|form| {
            edit(form);
            form.pinned = true;
        });
    }

    fn change_step(self, at: usize, edit: impl FnOnce(&mut StepForm)) {
        self.change(|form| _ = form.steps.get_mut(at).map(edit));
    }

    fn read<T: Default + Clone + PartialEq + Send + Sync + 'static>(
        self,
        at: usize,
        part: impl Fn(&StepForm) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.form.read().steps.get(at).map(&part).unwrap_or_default())
    }

    fn step(self, at: usize, is_sequence: bool) -> AnyView {
        let actual = Memo::new(move |_| {
            let trial = self.trial.read();
            steps::own(&trial).get(at).filter(|_| trial.collisions.is_empty()).cloned()
        });
        let inputs = self.read(at, |own| Vec::from_iter(own.step.inputs.keys().cloned()));
        let stated = self.read(at, |own| Vec::from_iter(own.results.keys().cloned()));
        let results = move || {
            let given = actual.get().into_iter().flat_map(|step| {
                let names = step.expected.into_keys().filter(move |name| !step.responses.contains(name));
                names.chain(step.undetermined)
            });
            given.chain(stated.get()).collect::<indexmap::IndexSet<String>>()
        };
        let responses = move || actual.get().map(|step| step.responses.join("; "));
        view! {
            <fieldset class="test-step" aria-label=if is_sequence { format!("Step {}", at + 1) } else { "Values".to_owned() }>
                {is_sequence.then(|| self.action(at))}
                <div class="test-values">
                    <For each=move || inputs.get() key=String::clone children=move |name| self.input(at, name) />
                </div>
                <div class="test-values is-expected" role="group" aria-label="Expected">
                    {self.outcome(at, actual)}
                    <For each=results key=String::clone children=move |name| self.result(at, name, actual) />
                    <span class="muted">{responses}</span>
                </div>
            </fieldset>
        }
        .into_any()
    }

    fn action(self, at: usize) -> AnyView {
        let (suite, chosen) = (self.suite.get_value(), self.read(at, |own| own.step.action.clone()));
        let mut names: indexmap::IndexSet<String> =
            suite.behaviour.iter().flat_map(|each| each.actions.clone()).collect();
        names.extend(self.form.read_untracked().steps.iter().map(|own| own.step.action.clone()));
        let choose = move |action: String| {
            let example = steps::all(&suite)
                .filter(|step| step.action == action && !step.precondition)
                .min_by_key(|step| !step.valid);
            let new = StepForm::like(example.unwrap_or(&Step { action: action.clone(), ..Step::default() }));
            self.change_step(at, |own| *own = new);
        };
        let repeat = move |_| self.change(|form| form.steps.insert(at + 1, StepForm::like(&form.steps[at].step)));
        view! {
            <div class="entries">
                <b class="id">{at + 1}</b>
                {picker("Action", names.into_iter().map(|name| (name.clone(), name)).collect(), chosen.into(), choose)}
                <button type="button" class="icon-button" aria-label="Insert a step after this" title="Insert a step after this" on:click=repeat>{Icon::Plus.view()}</button>
                <button type="button" class="icon-button" aria-label="Remove this step" title="Remove this step" disabled=move || self.form.read().steps.len() == 1 on:click=move |_| self.change(|form| _ = form.steps.remove(at))>
                    {Icon::Close.view()}
                </button>
            </div>
        }
        .into_any()
    }

    fn entry(self, name: &str, hint: Signal<String>, value: Memo<String>, set: impl Fn(String) + 'static) -> AnyView {
        let list =
            self.choices.read_value().iter().position(|(own, _)| own == name).map(|at| format!("test-choices-{at}"));
        view! {
            <label class="entry">
                <span class="truncate" title=name.to_owned()>{name.to_owned()}</span>
                <input class="input" type="text" autocomplete="off" placeholder=hint list=list prop:value=value on:input=move |event| set(event_target_value(&event)) />
            </label>
        }
        .into_any()
    }

    fn input(self, at: usize, name: String) -> AnyView {
        let own = StoredValue::new(name.clone());
        let value = self.read(at, move |form| {
            form.step.inputs.get(&*own.read_value()).map(ToString::to_string).unwrap_or_default()
        });
        let is_free = self.read(at, move |form| form.irrelevant.contains(&*own.read_value()));
        let mark = move |event| {
            let marked = &mut self.form.write().steps[at].irrelevant;
            _ = if event_target_checked(&event) {
                marked.insert(own.get_value())
            } else {
                marked.shift_remove(&own.get_value())
            };
        };
        view! {
            <div>
                {self.entry(&name, String::new().into(), value, move |text| self.change_step(at, |form| form.set_input(&own.get_value(), text)))}
                <label class="check muted">
                    <input type="checkbox" aria-label=format!("{name} is irrelevant") prop:checked=is_free on:change=mark />
                    "irrelevant"
                </label>
            </div>
        }
        .into_any()
    }

    /// Empty, it shows what the model gives.
    fn result(self, at: usize, name: String, actual: Memo<Option<Step>>) -> AnyView {
        let own = StoredValue::new(name.clone());
        let value = self.read(at, move |form| form.results.get(&*own.read_value()).cloned().unwrap_or_default());
        let given = move || Some(actual.read().as_ref()?.expected.get(&*own.try_read_value()?)?.to_string());
        let hint = Signal::derive(move || given().unwrap_or_else(|| "left open".to_owned()));
        self.entry(&name, hint, value, move |text| self.change_step(at, |form| form.set_result(&own.get_value(), text)))
    }

    fn outcome(self, at: usize, actual: Memo<Option<Step>>) -> AnyView {
        let (step, chosen) =
            (self.read(at, |own| StepForm::like(&own.step).step).get_untracked(), self.read(at, |own| own.valid));
        let option = |valid: bool| {
            let text = format!("{}, by hand", outcome(&Step { valid, ..step.clone() }));
            view! { <option value=valid.to_string() prop:selected=move || chosen.get() == Some(valid)>{text}</option> }
        };
        view! {
            <label class="entry">
                <span>"Expected outcome"</span>
                <select class="input" on:change=move |event| self.change_step(at, |form| form.valid = event_target_value(&event).parse().ok())>
                    <option value="" prop:selected=move || chosen.get().is_none()>{move || actual.read().as_ref().map_or("not known", outcome)}</option>
                    {[true, false].map(option)}
                </select>
            </label>
        }
        .into_any()
    }
}
