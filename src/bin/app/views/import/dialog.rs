//! The preview of an import: what is taken, and where it goes.

use super::columns::{Columns, Pick};
use super::rows::Rows;
use super::{Arrival, Intake};
use crate::state::{Notice, Workspace};
use crate::widgets::{Dialog, button};
use casewright::project::importing::{Destination, Plan, Request};
use casewright::project::{Id, Project};
use leptos::prelude::*;
use std::sync::Arc;

/// The sheet that an older copy was read from, or else the likeliest.
fn first_sheet(arrival: &Arrival, project: &Project) -> usize {
    let records = project.features().filter_map(|item| project.feature(item.id)).flat_map(|feature| &feature.imports);
    let position = |name: &String| arrival.document.sheets.iter().position(|sheet| sheet.name == *name);
    let known =
        records.filter(|record| record.file == arrival.file).filter_map(|record| position(&record.sheet)).last();
    known.unwrap_or(arrival.document.likeliest)
}

#[component]
pub(super) fn Preview(arrival: Arc<Arrival>) -> impl IntoView {
    let (workspace, intake): (Workspace, Intake) = (expect_context(), expect_context());
    let title = if arrival.file.is_empty() {
        "Import the pasted text".to_owned()
    } else {
        format!("Import “{}”", arrival.file)
    };
    let sheet = RwSignal::new(first_sheet(&arrival, &workspace.project.read_untracked()));
    let (layout, name) = (RwSignal::new(None), RwSignal::new(arrival.document.name.clone()));
    let destination = RwSignal::new(arrival.into.map(|id| Destination::Existing(vec![id])));
    let (plan, ticks) = (RwSignal::new(None::<Arc<Plan>>), RwSignal::new(Vec::new()));
    let (busy, problem) = (RwSignal::new(true), RwSignal::new(None::<String>));
    let (notes, sheets) = (arrival.document.notes.clone(), arrival.document.sheets.len());
    let arrival = StoredValue::new(arrival);

    let ask = move |ticks: Option<Vec<bool>>, then: Box<dyn FnOnce(Plan)>| {
        let request = Request {
            file: arrival.read_value().file.clone(),
            sheet: arrival.read_value().document.sheets[sheet.get()].clone(),
            features: workspace.project.read_untracked().import_targets(),
            layout: layout.get(),
            destination: destination.get(),
            ticks,
        };
        busy.set(true);
        workspace.live.ask(&request, move |answer| {
            // The dialog may have been closed since.
            if busy.try_set(false).is_none() {
                let answer =
                    workspace.outcome("importing", answer).unwrap_or_else(|| Err("The engine stopped.".to_owned()));
                problem.set(
                    answer.as_ref().map_or_else(|why| Some(why.clone()), |plan| plan.outcome.as_ref().err().cloned()),
                );
                answer.map_or_else(|_| plan.set(None), then);
            }
        });
    };
    Effect::new(move |_| {
        let show = move |new: Plan| {
            if plan.read_untracked().as_ref().is_none_or(|old| old.rows != new.rows) {
                ticks.set(new.rows.iter().map(|row| row.ticked).collect());
            }
            plan.set(Some(Arc::new(new)));
        };
        ask(None, Box::new(show));
    });
    let carry_out = move |plan: Plan| {
        let Ok(features) = plan.outcome else { return };
        let name = name.get_untracked();
        intake.arrival.set(None);
        let shown = workspace.rearrange("importing", |project| project.import(&name, &plan.destination, features));
        workspace.show(shown.flatten());
        if matches!(plan.destination, Destination::Existing(ids) if ids.len() > 1) {
            workspace.notices.show(Notice::news("file", "The features that came from this file were updated."));
        }
    };
    let can_import = move || !busy.get() && plan.read().is_some() && ticks.read().contains(&true);
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if can_import() {
            ask(Some(ticks.get_untracked()), Box::new(carry_out));
        }
    };

    let sheet_names = move || arrival.read_value().document.sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let pick_sheet = move |at| {
        layout.set(None);
        sheet.set(at);
    };
    let columns = move || {
        let table = arrival.read_value().document.sheets[sheet.get()].table().cloned()?;
        let guessed = table.guessed.clone();
        let shown =
            Memo::new(move |_| layout.get().or_else(|| plan.get()?.layout.clone()).unwrap_or_else(|| guessed.clone()));
        Some(view! { <Columns table layout=shown on_change=move |new| layout.set(Some(new)) /> })
    };
    let is_update = move || plan.get().is_some_and(|plan| matches!(plan.destination, Destination::Existing(_)));
    view! {
        <Dialog title on_close=move || intake.arrival.set(None)>
            <form class="import" aria-busy=move || busy.get().to_string() on:submit=submit>
                <div class="import-options">
                    <Destinations plan chosen=destination />
                    <label class="import-field" hidden=is_update>
                        "Name"<input class="input" bind:value=name />
                    </label>
                    {(sheets > 1).then(|| view! { <Pick label="Take from" options=Signal::derive(sheet_names) chosen=sheet on_pick=pick_sheet /> })}
                    {columns}
                </div>
                <Rows plan ticks />
                <div class="import-notes">
                    {move || problem.get().map(|why| view! { <p role="alert" class="import-problem">{why}</p> })}
                    {notes.into_iter().map(|note| view! { <p class="muted">{note}</p> }).collect_view()}
                </div>
                <div class="dialog-actions">
                    {button("", "Cancel", move || intake.arrival.set(None))}
                    <button class="button is-primary" disabled=move || !can_import()>
                        {move || if is_update() { "Update" } else { "Add to project" }}
                    </button>
                </div>
            </form>
        </Dialog>
    }
}

#[component]
fn Destinations(plan: RwSignal<Option<Arc<Plan>>>, chosen: RwSignal<Option<Destination>>) -> impl IntoView {
    let project = expect_context::<Workspace>().project;
    let all = Memo::new(move |_| {
        let (sections, earlier): (usize, Vec<Id>) =
            plan.get().map(|plan| (plan.sections, plan.earlier.clone())).unwrap_or_default();
        let mut all = vec![(Destination::Feature, "A new feature".to_owned())];
        let is_split = sections > 1 || *chosen.read() == Some(Destination::Sections);
        all.extend(is_split.then(|| (Destination::Sections, format!("A feature per section ({sections})"))));
        all.push((Destination::Context, "A new documentation context".to_owned()));
        let several = format!("The {} features of the older copy", earlier.len());
        all.extend((earlier.len() > 1).then_some((Destination::Existing(earlier), several)));
        all.extend(
            project.read().features().map(|item| (Destination::Existing(vec![item.id]), format!("“{}”", item.name))),
        );
        all
    });
    let current = Signal::derive(move || {
        let wanted = chosen.get().or_else(|| Some(plan.get()?.destination.clone()));
        all.read().iter().position(|(own, _)| Some(own) == wanted.as_ref()).unwrap_or(0)
    });
    let options = Signal::derive(move || all.get().into_iter().map(|(_, label)| label).collect());
    view! { <Pick label="Put into" options chosen=current on_pick=move |at: usize| chosen.set(Some(all.get().swap_remove(at).0)) /> }
}
