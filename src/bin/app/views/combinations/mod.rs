//! The Combinations tab: parameters, constraints and strategy as forms, and what the rows cover.

mod constraints;
mod coverage;
mod heat_map;
mod parameter_form;
mod parameters;
mod pasted;
mod rows;
mod strategy;

pub use pasted::PictOffer;

use super::editing::Editing;
use super::tests::StaleNote;
use crate::browser::focus_soon;
use crate::state::{FeatureState, Notice};
use crate::widgets::{Dialog, Icon, MenuButton, MenuItem, segments};
use casewright::formats::pict;
use casewright::model::edit::rules;
use casewright::suite::Combinations;
use casewright::views::combinations::Table;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Parameters,
    Rows,
    Strategy,
    Coverage,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Parameters, "Parameters"),
    (Page::Rows, "Fixed rows"),
    (Page::Strategy, "Strategy"),
    (Page::Coverage, "Pair map"),
];

/// What the pages of the tab share.
#[derive(Clone, Copy)]
struct Matrix {
    feature: FeatureState,
    editing: Editing,
    table: Memo<Arc<Table>>,
    report: Memo<Option<Arc<Combinations>>>,
    page: RwSignal<Page>,
    dialog: RwSignal<Option<(&'static str, ViewFn)>>,
}

impl Matrix {
    /// Opens a dialog with a form.
    fn ask(self, title: &'static str, form: impl Fn() -> AnyView + Send + Sync + 'static) {
        self.dialog.set(Some((title, form.into())));
    }

    /// The heading of a section, with what it is for and its buttons.
    fn heading(self, title: &'static str, hint: &'static str, buttons: Vec<AnyView>) -> AnyView {
        view! { <div class="section-head"><div><h2>{title}</h2><p class="muted">{hint}</p></div>{buttons}</div> }
            .into_any()
    }

    /// A line of a list of statements: its text, and buttons to edit and delete it.
    fn statement(self, line: Option<usize>, lead: AnyView, text: String, edit: Option<impl Fn() + 'static>) -> AnyView {
        let delete = move |_| {
            if self
                .editing
                .commit("deleting a line of the table", |text| rules::delete(text, line.unwrap_or(usize::MAX)))
            {
                focus_soon(".matrix-page");
            }
        };
        let edit = edit.map(|edit| view! { <button class="button is-quiet" aria-label=format!("Edit {text}") on:click=move |_| edit()>"Edit"</button> });
        view! {
            <li>
                {lead}
                <span class="statement">{text.clone()}</span>
                {edit}
                <button class="button is-quiet" aria-label=format!("Delete {text}") on:click=delete>"Delete"</button>
            </li>
        }
        .into_any()
    }
}

/// A button that opens a dialog.
fn opener(icon: Icon, text: &'static str, open: impl Fn() + 'static) -> AnyView {
    view! { <button class="button" aria-haspopup="dialog" on:click=move |_| open()>{icon.view()} {text}</button> }
        .into_any()
}

/// A box to tick for each name.
fn ticks(
    label: String,
    names: Vec<String>,
    ticked: Signal<Vec<String>>,
    set: impl Fn(Vec<String>) + Copy + 'static,
) -> AnyView {
    let all = StoredValue::new(names.clone());
    let tick = |name: String| {
        let (own, shown) = (StoredValue::new(name.clone()), name);
        let toggle = move |event| {
            let (now, is_on) = (ticked.get_untracked(), event_target_checked(&event));
            set(all
                .get_value()
                .into_iter()
                .filter(|each| if *each == *own.read_value() { is_on } else { now.contains(each) })
                .collect());
        };
        view! { <label class="check"><input type="checkbox" prop:checked=move || ticked.read().contains(&own.read_value()) on:change=toggle />{shown}</label> }
    };
    view! { <div class="ticks" role="group" aria-label=label>{names.into_iter().map(tick).collect_view()}</div> }
        .into_any()
}

#[component]
pub fn CombinationsTab() -> impl IntoView {
    let editing = Editing::new();
    let feature = editing.feature;
    let matrix = Matrix {
        feature,
        editing,
        table: Memo::new(move |_| Arc::new(Table::of(&feature.model.read()))),
        report: Memo::new(move |_| feature.suite.read().as_ref()?.combinations.clone().map(Arc::new)),
        page: RwSignal::new(Page::Parameters),
        dialog: RwSignal::default(),
    };
    let page = move || match matrix.page.get() {
        Page::Parameters => view! { {parameters::section(matrix)} {constraints::section(matrix)} }.into_any(),
        Page::Rows => rows::section(matrix),
        Page::Strategy => strategy::section(matrix),
        Page::Coverage => coverage::section(matrix),
    };
    let dialog = move || {
        matrix.dialog.get().map(|(title, form)| view! { <Dialog title on_close=move || matrix.dialog.set(None)>{untrack(|| form.run())}</Dialog> })
    };
    view! {
        <div class="toolbar matrix-bar">
            {segments("Parts of the table", &PAGES, matrix.page.into(), move |page| matrix.page.set(page))}
            <span class="spacer"></span>
            {strategy::strength(matrix)}
            <MenuButton label="Export as PICT" items=move || exports(matrix)>{Icon::Download.view()} "PICT"</MenuButton>
        </div>
        {editing.problem()}
        <div class="scroll editor-page matrix-page" tabindex="0" role="group" aria-label="Combination table">{move || crate::widgets::afresh(page())}</div>
        <StaleNote />
        {move || coverage::remarks(matrix)}
        {move || coverage::summary(matrix)}
        {dialog}
    }
}

fn exports(matrix: Matrix) -> Vec<MenuItem> {
    let (feature, notices) = (matrix.feature, matrix.feature.workspace.notices);
    let model = MenuItem::new("The model, as a PICT file", move || match pict::write(&feature.model.get()) {
        Ok(text) => notices.download(&feature.name.get(), "pict", &text),
        Err(why) => notices.show(Notice::problem("download", format!("The model was not exported. {why}"))),
    });
    let rows = || MenuItem::new("The rows, tab-separated", move || super::export::save_as(feature, "pict"));
    let rows = feature.explained.get().then(rows);
    [model].into_iter().chain(rows).collect()
}
