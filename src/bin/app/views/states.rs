//! The States tab: what each action does in each state, and the steps that are missing.

use super::steps::{Link, Steps};
use crate::browser::{focus_soon, reveal_soon};
use crate::state::Selection;
use crate::widgets::{Empty, Icon, RequirementChips, afresh, button, picker};
use casewright::model::behaviour::syntax::Verdict;
use casewright::model::edit::steps::{self, StepForm};
use casewright::views::diagram::{Entry, StateTable};
use leptos::prelude::*;
use std::ops::Range;
use web_sys::KeyboardEvent;

/// An action and a state.
type Cell = (usize, usize);

/// A larger table is shown so many actions and states at a time.
const PAGE: Cell = (30, 12);
/// Steps that a cell lists; the panel has all.
const LISTED: usize = 3;
const CURRENT: &str = ".state-table [aria-pressed=true]";

#[derive(Clone, Copy)]
struct Grid {
    steps: Steps,
    chosen: RwSignal<Cell>,
    /// `chosen`, kept within the table.
    at: Memo<Cell>,
}

impl Grid {
    fn choose(self, cell: Cell) {
        self.chosen.set(cell);
        let table = self.steps.table.get_untracked();
        let requirements = table.entries(cell).iter().flat_map(|entry| entry.requirements.clone()).collect();
        self.steps.editing.feature.selection.set(Selection::Node { key: format!("cell {cell:?}"), requirements });
        _ = document().body().map(|body| reveal_soon(body.into(), CURRENT));
    }

    fn next_missing(self, skip: usize) {
        let (action, state) = self.at.get_untracked();
        let next = self.steps.table.get_untracked().next_missing((action, state + skip));
        self.choose(next.unwrap_or((action, state)));
    }

    fn on_key(self, event: &KeyboardEvent) {
        let (action, state) = self.at.get_untracked();
        self.chosen.set(match event.key().as_str() {
            "ArrowUp" => (action.saturating_sub(1), state),
            "ArrowDown" => (action + 1, state),
            "ArrowLeft" => (action, state.saturating_sub(1)),
            "ArrowRight" => (action, state + 1),
            _ => return,
        });
        event.prevent_default();
        self.choose(self.at.get_untracked());
        focus_soon(CURRENT);
    }
}

fn state_name(table: &StateTable, state: usize) -> String {
    table.states[state].clone().unwrap_or_else(|| "every state".to_owned())
}

fn unstated(table: &StateTable) -> &'static str {
    if table.otherwise == Some(Verdict::Refused) { "refused" } else { "cannot happen" }
}

#[component]
pub fn StatesTab() -> impl IntoView {
    let steps = Steps::new();
    let table = steps.table;
    let size = Memo::new(move |_| table.with(|table| (table.actions.len(), table.states.len())));
    let chosen = RwSignal::new(table.read_untracked().next_missing((0, 0)).unwrap_or_default());
    let at = Memo::new(move |_| (chosen.get().0.min(size.get().0.max(1) - 1), chosen.get().1.min(size.get().1 - 1)));
    let grid = Grid { steps, chosen, at };
    let page = |at: usize, step: usize, all: usize| at / step * step..all.min((at / step + 1) * step);
    let shown = Memo::new(move |_| (page(at.get().0, PAGE.0, size.get().0), page(at.get().1, PAGE.1, size.get().1)));
    let pages = move |label: &'static str, side: usize| {
        let of = move |cell: Cell| [cell.0, cell.1][side];
        move || {
            let (step, all) = (of(PAGE), of(size.get()));
            let choices =
                (0..all).step_by(step).map(|first| (first, format!("{} to {}", first + 1, all.min(first + step))));
            let turn = move |first| grid.choose([(first, at.get().1), (at.get().0, first)][side]);
            (all > step)
                .then(|| picker(label, choices.collect(), Signal::derive(move || of(at.get()) / step * step), turn))
        }
    };
    let missing = Memo::new(move |_| table.read().count_missing());
    let verdicts = [(None, "missing"), (Some(Verdict::Refused), "refused"), (Some(Verdict::Impossible), "impossible")];
    let verdicts = verdicts.map(|(verdict, text)| (verdict, text.to_owned())).into();
    let settle =
        move |verdict| _ = steps.editing.commit("settling missing steps", |text| steps::set_otherwise(text, verdict));
    let content = move || match size.get().0 {
        0 => view! { <Empty title="No actions yet"><p>"Add a step, or draw one in the Graph tab."</p></Empty> }
            .into_any(),
        _ => cells(grid, &table.get(), shown.get()),
    };
    view! {
        <div class="toolbar graph-bar">
            <button class="button" aria-label="Add step" aria-haspopup="dialog" on:click=move |_| steps.opened.set(Some(Link::Step(StepForm::default())))>
                {Icon::Plus.view()} "Step"
            </button>
            <button class="button" disabled=move || missing.get() == 0 on:click=move |_| grid.next_missing(1)>"Next missing"</button>
            <span role="status" aria-label="Missing steps" class=move || if missing.get() == 0 { "badge is-good" } else { "badge is-warning" }>
                {move || if missing.get() == 0 { "None missing".to_owned() } else { format!("{} missing", missing.get()) }}
            </span>
            <span class="spacer"></span>
            {picker("Unstated steps are", verdicts, Signal::derive(move || table.read().otherwise), settle)}
            {pages("Actions", 0)} {pages("States", 1)}
        </div>
        <div class="state-table" on:keydown=move |event| grid.on_key(&event)>{move || afresh(content())}</div>
        <section class="graph-panel" aria-label="Steps of this cell" tabindex="0">
            {steps.editing.problem()}
            {move || (size.get().0 > 0).then(|| afresh(panel(grid, &table.get(), at.get())))}
        </section>
        {steps.dialog(CURRENT)}
    }
}

fn summary(entry: &Entry) -> AnyView {
    let guard = (!entry.guard.is_empty()).then(|| view! { <span class="muted">{format!("[{}] ", entry.guard)}</span> });
    let class = ["step-line", "step-line is-refused", "step-line is-impossible"][entry.verdict as usize];
    view! { <span class=class>{guard} {entry.outcome.clone()}</span> }.into_any()
}

fn cells(grid: Grid, table: &StateTable, (actions, states): (Range<usize>, Range<usize>)) -> AnyView {
    let feature = grid.steps.editing.feature;
    let cell = |cell: Cell| {
        let (entries, is_missing) = (table.entries(cell), table.is_missing(cell));
        let requirements: Vec<String> = entries.iter().flat_map(|entry| entry.requirements.clone()).collect();
        let remark = match entries.len() {
            0 if is_missing => Some(("step-line is-missing", "missing".to_owned())),
            _ if is_missing => Some(("step-line is-missing", "other cases missing".to_owned())),
            0 => Some(("step-line is-impossible", unstated(table).to_owned())),
            count => (count > LISTED).then(|| ("step-line muted", format!("and {} more", count - LISTED))),
        };
        view! {
            <td class:is-missing=is_missing class:is-related=move || feature.related.read().touches(&requirements)>
                <button
                    aria-pressed=move || (grid.at.get() == cell).to_string()
                    tabindex=move || if grid.at.get() == cell { "0" } else { "-1" }
                    on:click=move |_| grid.choose(cell)
                >
                    {entries.into_iter().take(LISTED).map(summary).collect_view()}
                    {remark.map(|(class, text)| view! { <span class=class>{text}</span> })}
                </button>
            </td>
        }
    };
    let row = |action: usize| {
        view! { <tr><th scope="row">{table.actions[action].clone()}</th> {states.clone().map(|state| cell((action, state))).collect_view()}</tr> }
    };
    view! {
        <table aria-label="Actions by state" style:min-width=format!("{}px", 130 * (states.len() + 1))>
            <thead><tr><th scope="col">"Action"</th> {states.clone().map(|state| view! { <th scope="col">{state_name(table, state)}</th> }).collect_view()}</tr></thead>
            <tbody>{actions.map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn panel(grid: Grid, table: &StateTable, cell @ (action, state): Cell) -> AnyView {
    let Grid { steps, .. } = grid;
    let entry = |entry: &Entry| {
        let (line, state) = (entry.line, table.states[state].clone());
        let delete = move |_| {
            steps.editing.commit("deleting a step", |text| steps::delete(text, line, state.as_deref()));
            focus_soon(CURRENT);
        };
        view! {
            <div class="step-row">
                {summary(entry)}
                <RequirementChips ids=entry.requirements.clone() />
                {button("", "Edit step", move || steps.open(line))}
                <button class="button" on:click=delete>"Delete"</button>
            </div>
        }
    };
    // The same button of the next offer gets the focus, so that a run of like answers is quick.
    let decided = Callback::new(move |()| {
        let title = document().active_element().and_then(|button| button.get_attribute("title")).unwrap_or_default();
        grid.next_missing(0);
        let more = steps.table.read_untracked().is_missing(grid.at.get_untracked());
        focus_soon(if more { format!(".step-offer [title='{title}']") } else { CURRENT.to_owned() });
    });
    let offer = table
        .missing(cell)
        .map(|missing| (view! { <p class="muted">{missing.reason.clone()}</p> }, steps.offer(missing, decided)));
    let entries = table.entries(cell);
    let blank = StepForm {
        action: table.actions[action].clone(),
        sources: table.states[state].iter().cloned().collect(),
        ..StepForm::default()
    };
    let fallback = (entries.is_empty() && offer.is_none()).then(|| {
        view! {
            <div class="step-row">
                <span class="step-line muted">"Like all that no step states: " {unstated(table)}</span>
                {button("", "Edit", move || steps.opened.set(Some(Link::Step(blank.clone()))))}
            </div>
        }
    });
    view! {
        <h3 class="truncate">{format!("“{}” in {}", table.actions[action], state_name(table, state))}</h3>
        {offer} {entries.into_iter().map(entry).collect_view()} {fallback}
    }
    .into_any()
}
