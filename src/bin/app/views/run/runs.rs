//! Starting, naming, picking and deleting runs.

use super::RunState;
use super::editing::{WordingDialog, foot};
use crate::browser::{local_time, now};
use crate::state::Action;
use crate::widgets::{Dialog, Icon, MenuButton, MenuItem, check_box, close_dialog, submitting, text_box};
use casewright::project::{Feature, Id};
use casewright::runs::Run;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    New,
    Rename,
    Wording,
}

#[component]
pub fn RunMenu() -> impl IntoView {
    let run: RunState = expect_context();
    let (board, form) = (run.board, RwSignal::new(None));
    let items = move || {
        let pick = |each: &Arc<Run>| {
            let number = each.number;
            let show = Action::new(format!("{}, {}", each.title(), local_time(each.started)), move || {
                board.show(number);
            });
            MenuItem::Pick(show, board.run.get().is_some_and(|shown| shown.number == number))
        };
        let mut items: Vec<MenuItem> = board.runs.get().iter().map(pick).collect();
        let opening = |label, which| MenuItem::new(label, move || form.set(Some(which)));
        let delete = board.run.get().map(|shown| {
            let delete = move |own: &mut Feature| own.runs.retain(|each| each.number != shown.number);
            MenuItem::new("Delete this run", move || change(run, "deleting a run", delete.clone()))
        });
        items.extend((!items.is_empty()).then_some(MenuItem::Separator));
        items.extend([opening("Start a new run…", Form::New), opening("Rename this run…", Form::Rename)]);
        items.extend(
            delete.into_iter().chain([MenuItem::Separator, opening("Wording of all procedures…", Form::Wording)]),
        );
        items
    };
    let on_close = move || _ = form.try_set(None);
    let dialog = move |which| match which {
        Form::New => view! { <NewRun on_close /> }.into_any(),
        Form::Rename => view! { <Rename on_close /> }.into_any(),
        Form::Wording => view! { <WordingDialog on_close /> }.into_any(),
    };
    view! {
        <MenuButton label="Runs" class="button run-name" items>
            <span class="truncate">{move || board.run.get().unwrap_or_else(|| Run::after(&[], 0).into()).title()}</span>
            {Icon::Chevron.view()}
        </MenuButton>
        <For each=move || form.get() key=|which| *which children=dialog />
    }
}

fn change(run: RunState, label: &str, edit: impl FnOnce(&mut Feature)) {
    run.feature.workspace.change(label, |project| _ = project.feature_mut(run.feature.id).map(edit));
}

fn name_box(name: RwSignal<String>) -> AnyView {
    text_box("Name", "For example: Build 2.4 on Firefox", None, name.into(), move |text| name.set(text))
}

#[component]
fn NewRun(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let run: RunState = expect_context();
    let (name, keeps, is_for_all) = (RwSignal::new(String::new()), RwSignal::new(false), RwSignal::new(false));
    let start = move || {
        run.board.wanted.set(None);
        run.feature.workspace.change("starting a run", |project| {
            let ids: Vec<Id> = project.features().map(|item| item.id).collect();
            for id in ids.into_iter().filter(|id| is_for_all.get() || *id == run.feature.id) {
                if project.feature(id).is_some_and(|feature| !feature.tests().is_empty()) {
                    _ = project.feature_mut(id).map(|own| own.start_run(name.get().trim(), now() / 1000, keeps.get()));
                }
            }
        });
        run.show(run.board.statuses().iter().position(|status| status.is_open()).unwrap_or(0));
        close_dialog();
    };
    view! {
        <Dialog title="Start a new run" on_close>
            <form class="options" on:submit=submitting(start)>
                <p class="muted">"The results so far are kept as an earlier run."</p>
                {name_box(name)}
                <div>
                    {check_box("Keep what has passed, and run only the rest again", keeps.into(), move |on| keeps.set(on))}
                    {check_box("Start it for every feature of the project", is_for_all.into(), move |on| is_for_all.set(on))}
                </div>
                {foot("Start", false.into(), None)}
            </form>
        </Dialog>
    }
}

#[component]
fn Rename(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let run: RunState = expect_context();
    let shown = run.board.run.get_untracked().unwrap_or_default();
    let (name, number) = (RwSignal::new(shown.name.clone()), shown.number);
    let rename = move || {
        change(run, "renaming a run", |own| {
            let at = own.runs.iter().position(|each| each.number == number);
            let shown = match at {
                Some(at) => Arc::make_mut(&mut own.runs[at]),
                None => own.current_run(now() / 1000),
            };
            shown.name = name.get().trim().to_owned();
        });
        close_dialog();
    };
    view! {
        <Dialog title="Rename this run" on_close>
            <form class="options" on:submit=submitting(rename)>{name_box(name)} {foot("Rename", false.into(), None)}</form>
        </Dialog>
    }
}

#[component]
pub fn EarlierNote() -> impl IntoView {
    let board = expect_context::<RunState>().board;
    view! {
        <Show when=move || board.is_earlier.get()>
            <div class="banner" role="status">
                <p><b>"An earlier run. "</b> "Its results cannot be changed."</p>
                <button class="button" on:click=move |_| board.wanted.set(None)>"Back to the current run"</button>
            </div>
        </Show>
    }
}
