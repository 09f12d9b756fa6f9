//! The forms that reword one procedure, and all of a feature's.

use super::RunState;
use crate::widgets::{Dialog, Icon, button, close_dialog, submitting};
use casewright::runs::{Draft, DraftStep, SetAside, StepKey, Wording};
use casewright::suite::{Step, Test};
use indexmap::IndexMap;
use leptos::prelude::*;

/// Not while the engine is busy, or the tests need generating.
pub fn can_edit(run: RunState) -> bool {
    run.feature.explained.get() && run.feature.workspace.jobs.activity.read().is_none()
}

/// Without a draft, the procedure goes back to what the test gives.
fn save(run: RunState, label: &'static str, draft: Option<&Draft>) {
    let mut test = run.test.get();
    let edited = draft.and_then(|draft| run.writer.get().edited(&test, draft));
    if std::mem::replace(&mut test.hand.procedure, edited) == test.hand.procedure {
        return close_dialog();
    }
    run.feature.workspace.edit_tests(run.feature.id, label, |tests| _ = tests.put(&test), close_dialog);
}

/// Says that the test has changed under the user's words, and lets them settle it.
#[component]
pub fn Outdated() -> impl IntoView {
    let run: RunState = expect_context();
    let settle = move |label: &'static str, is_own: bool| {
        let choose = move |_| {
            let procedure = if is_own { run.writer.get().as_worded(&run.test.get()) } else { run.procedure.get() };
            save(run, "checking a procedure", Some(&Draft::of(&procedure)));
        };
        view! { <button class="button" disabled=move || !can_edit(run) on:click=choose>{label}</button> }
    };
    move || {
        let procedure = Some(run.procedure.get()).filter(|procedure| procedure.outdated)?;
        let text = match procedure.set_aside.is_empty() {
            true => "Check that your words still fit.",
            false => "It now says something else in the place of these words of yours:",
        };
        Some(view! {
            <div class="banner is-warning run-outdated" role="group" aria-label="Edited procedure">
                <p><b>"This test has changed since you edited its procedure. "</b> {text}</p>
                {set_aside(&procedure.set_aside)}
                <div class="row">
                    {settle("It is right as shown", false)}
                    {(!procedure.set_aside.is_empty()).then(|| settle("Put my words back", true))}
                </div>
            </div>
        })
    }
}

fn set_aside(all: &[SetAside]) -> Option<AnyView> {
    let item =
        |each: &SetAside| view! { <li><span class="id">{each.step.clone()}</span> " " {each.lines.join("; ")}</li> };
    (!all.is_empty()).then(|| {
        view! { <ul class="set-aside" aria-label="Set aside">{all.iter().map(item).collect_view()}</ul> }.into_any()
    })
}

fn area(label: &'static str, hint: &'static str, text: String, set: impl Fn(String) + 'static) -> AnyView {
    view! {
        <label class="entry">
            <span>{label}</span>
            <textarea class="input" rows=text.lines().count().clamp(2, 8) placeholder=hint prop:value=text on:input=move |event| set(event_target_value(&event))></textarea>
        </label>
    }
    .into_any()
}

pub fn foot(submit: &'static str, is_busy: Signal<bool>, also: Option<AnyView>) -> AnyView {
    view! {
        <div class="dialog-actions">
            {also}
            <span class="spacer"></span>
            {button("", "Cancel", close_dialog)}
            <button class="button is-primary" disabled=is_busy>{submit}</button>
        </div>
    }
    .into_any()
}

#[component]
pub fn ProcedureDialog() -> impl IntoView {
    let run: RunState = expect_context();
    let procedure = run.procedure.get_untracked();
    let draft = RwSignal::new(Draft::of(&procedure));
    let is_busy = Signal::derive(move || !can_edit(run));
    let reset = procedure.edited.then(|| {
        let reset = move |_| save(run, "resetting a procedure", None);
        view! { <button type="button" class="button" disabled=is_busy on:click=reset>"Take my edits back"</button> }
            .into_any()
    });
    let (aside, precondition) = (set_aside(&procedure.set_aside), draft.read_untracked().precondition.clone());
    view! {
        <Dialog title=format!("Procedure of {}", procedure.id) on_close=move || _ = run.editing.try_set(false)>
            <form class="procedure-form" on:submit=submitting(move || save(run, "editing a procedure", Some(&draft.get())))>
                <p class="muted">"Each line is one thing to enter or check. Lines that you leave alone go on following the test. To change a value of the test itself, edit it in the Tests tab."</p>
                {aside.map(|aside| view! { <div class="muted">"Set aside, since the test has changed:" {aside}</div> })}
                <div class="procedure-fields">
                    {area("Precondition", "What must hold before the first step", precondition, move |text| draft.write().precondition = text)}
                    <For each=move || draft.read().steps.clone() key=|step| step.key children=move |step| step_entries(run, draft, step) />
                </div>
                {foot("Save", is_busy, reset)}
            </form>
        </Dialog>
    }
}

fn step_entries(
    run: RunState,
    draft: RwSignal<Draft>,
    DraftStep { key, action, data, expected }: DraftStep,
) -> AnyView {
    let place = move |draft: &Draft, key: StepKey| draft.steps.iter().position(|step| step.key == key);
    let set = move |part: fn(&mut DraftStep) -> &mut String| {
        move |text| draft.update(|draft| _ = place(draft, key).map(|at| *part(&mut draft.steps[at]) = text))
    };
    let known =
        run.procedure.read_untracked().steps.iter().find(|step| step.key == key).map(|step| step.number.clone());
    let name = known.map_or_else(|| "New step".to_owned(), |number| format!("Step {number}"));
    let field = |key: StepKey| format!("action-{}-{}", key.step, key.added);
    let add = move |_| {
        let added = draft.try_update(|draft| Some(draft.add_after(place(draft, key)?))).flatten();
        added.into_iter().for_each(|key| crate::browser::focus_soon(format!("#{}", field(key))));
    };
    let remove = move |_| draft.write().steps.retain(|step| step.key != key);
    view! {
        <fieldset class="card" aria-label=name.clone()>
            <div class="entries">
                <label class="entry">
                    <span>{name.clone()}</span>
                    <input id=field(key) class="input" aria-label="Action" required placeholder="What to do" value=action on:input=move |event| set(|step| &mut step.action)(event_target_value(&event)) />
                </label>
                <button type="button" class="icon-button" aria-label="Add a step after this one" title="Add a step after this one" on:click=add>{Icon::Plus.view()}</button>
                <button type="button" class="icon-button" aria-label="Remove this step" title="Remove this step" hidden=key.added == 0 on:click=remove>{Icon::Close.view()}</button>
            </div>
            <div class="two-columns">
                {area("Data", "", data, set(|step| &mut step.data))}
                {area("Expected result", "", expected, set(|step| &mut step.expected))}
            </div>
        </fieldset>
    }
    .into_any()
}

/// The words that all the procedures of the feature share.
#[component]
pub fn WordingDialog(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let run: RunState = expect_context();
    let (workspace, id, writer) = (run.feature.workspace, run.feature.id, run.writer.get_untracked());
    let known: Wording =
        workspace.project.read_untracked().feature(id).map(|own| own.wording.clone()).unwrap_or_default();
    let (suite, wording) = (run.feature.suite.get_untracked().unwrap_or_default(), RwSignal::new(known.clone()));
    let actions: IndexMap<&String, &Step> =
        suite.tests.iter().flat_map(|test: &Test| &test.steps).map(|step| (&step.action, step)).collect();
    let entry = |(action, step): (&String, &Step)| {
        let (plain, own, action) = (writer.plain_action(step), known.actions.get(action).cloned(), action.clone());
        let set = move |event| {
            let (text, actions) = (event_target_value(&event).trim().to_owned(), &mut wording.write().actions);
            _ = if text.is_empty() { actions.remove(&action) } else { actions.insert(action.clone(), text) };
        };
        view! { <label class="entry"><span>{plain.clone()}</span><input class="input" placeholder=plain.clone() value=own on:input=set /></label> }
    };
    let (entries, precondition) = (actions.into_iter().map(entry).collect_view(), known.precondition.clone());
    let save = move || {
        workspace.change("rewording the procedures", |project| {
            project.feature_mut(id).map(|own| own.wording = wording.get())
        });
        close_dialog();
    };
    view! {
        <Dialog title="Wording of all procedures" on_close>
            <form class="procedure-form" on:submit=submitting(save)>
                <div class="procedure-fields">
                    {area("Precondition of every test", "For example: You are signed in as a new customer", precondition, move |text| wording.write().precondition = text)}
                    <h3>"How each action is done"</h3>
                    {entries}
                </div>
                {foot("Save", false.into(), None)}
            </form>
        </Dialog>
    }
}
