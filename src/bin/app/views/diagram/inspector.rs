//! The panel under the diagram: all that can be done to the selected place or arrow, by keyboard too.

use super::{Board, Picture};
use crate::browser::focus_soon;
use crate::state::Selection;
use crate::views::canvas::{Gesture, Picked};
use crate::views::editing::test_chips;
use crate::views::steps::REQUIREMENTS;
use crate::widgets::{RequirementChips, afresh, button, part_box, picker, submitting};
use casewright::model::behaviour::syntax::NodeKind;
use casewright::model::edit::places::{self, PlaceForm};
use casewright::suite::MissingStep;
use casewright::text::capitalised;
use casewright::views::diagram::{Scope, Shape, Standing};
use leptos::prelude::*;

/// How many tests and missing steps are listed for a place or an arrow.
const LISTED: usize = 12;

pub fn inspector(board: Board) -> AnyView {
    let picture = board.picture.get();
    match board.picked.get() {
        Some(Picked::Node(place)) => place_panel(board, &picture, place),
        Some(Picked::Edge(arrow)) => arrow_panel(board, &picture, arrow),
        None => overview(board, &picture),
    }
}

/// The steps that are missing in a state, or the cases for which a node has no flow.
pub fn missing_at(board: Board, index: usize) -> Vec<MissingStep> {
    let (picture, table) = (board.picture.read(), board.steps.table.read());
    let Some((_, place)) = picture.diagram.places.get_index(index) else { return Vec::new() };
    let name = picture.name(index);
    if place.shape.node_kind().is_some() {
        return board.steps.gaps.read().iter().filter(|gap| gap.state == name).cloned().collect();
    }
    let column = table.states.iter().position(|state| *state == name);
    column.into_iter().flat_map(|column| table.missing_in(column)).filter_map(|cell| table.missing(cell)).collect()
}

fn overview(board: Board, picture: &Picture) -> AnyView {
    let feature = board.steps.editing.feature;
    let tests = move || {
        let suite = feature.suite.get().filter(|suite| !feature.stale.get() && suite.behaviour.is_some())?;
        let ids: Vec<String> = suite.tests.iter().map(|test| test.id.clone()).collect();
        Some(view! { <div class="graph-row"><span class="muted">"Trace a test"</span>{test_chips(&ids, 40)}</div> })
    };
    let shown = picture.layout.nodes.iter().flatten().count();
    let hint = match picture.diagram.places.len() {
        all if shown < all && shown > 0 => {
            format!("{shown} of {all} are shown; +3 on one means three more arrows. Select it and press A to see around it.")
        }
        _ if picture.diagram.is_derived => {
            "The model names no states, so these were derived from its conditions. Change its steps in the States tab.".into()
        }
        _ if board.is_process => "Drag from one node to another to add a flow. Select a node or a flow to change it.".into(),
        _ => "Drag from one state to another to add a step. Steps that keep the state are listed inside it, with ⊘ if refused.".into(),
    };
    view! {
        {tests}
        <p class="muted">{hint}</p>
        <p class="muted">"Keys: arrows select, N goes through a node’s arrows, Enter edits, C connects, Delete deletes."</p>
    }
    .into_any()
}

/// The tests that pass there, or why there are none.
fn coverage(board: Board, own: Picked, requirements: Vec<String>) -> AnyView {
    let tests = move || {
        let mark = board.marks.with(|marks| match own {
            Picked::Node(place) => marks.places.get(place).cloned(),
            Picked::Edge(arrow) => marks.arrows.get(arrow).cloned(),
        })?;
        let (class, text) = match mark.standing {
            Some(Standing::Unreachable) => ("badge is-error", "No sequence gets here"),
            Some(Standing::Uncovered) => ("badge is-warning", "No test gets here"),
            None if mark.tests.is_empty() => return None,
            None => ("muted", "In tests"),
        };
        Some(view! { <span class=class>{text}</span> {test_chips(&mark.tests, LISTED)} })
    };
    view! { <RequirementChips ids=requirements /> {tests} }.into_any()
}

fn arrow_panel(board: Board, picture: &Picture, index: usize) -> AnyView {
    let (diagram, own) = (&picture.diagram, Picked::Edge(index));
    let arrow = &diagram.arrows[index];
    let (from, to) = (&diagram.places[arrow.from].name, &diagram.places[arrow.to].name);
    let ends = match diagram.is_inner(arrow) {
        true => format!("{from}: {}", if arrow.refused { "refused" } else { "the state stays" }),
        false => format!("{from} → {to}"),
    };
    let details: Vec<String> =
        [arrow.title(), ends, arrow.effects.clone()].into_iter().filter(|part| !part.is_empty()).collect();
    let actions = (!diagram.is_derived).then(|| {
        (
            button("", "Edit", move || board.act(Gesture::Open(own))),
            button("", "Delete", move || board.act(Gesture::Delete(own))),
        )
    });
    view! {
        <div class="entries"><h3 aria-live="polite">{details[0].clone()}</h3> {actions}</div>
        <p>{details[1..].join(" · ")}</p>
        <div class="graph-row">{coverage(board, own, arrow.requirements.clone())}</div>
    }
    .into_any()
}

fn place_entries(form: RwSignal<PlaceForm>) -> AnyView {
    let kind = form.read_untracked().kind;
    let hint = match kind {
        None => "logged out",
        Some(NodeKind::Activity) => "check the order",
        Some(_) => "optional",
    };
    let requirements = kind.map(|_| part_box(REQUIREMENTS, form, |form| &mut form.requirements));
    (part_box(("Name", hint, None), form, |form| &mut form.name), requirements).into_any()
}

/// It stays open, since places tend to come several at a time.
pub fn adding_form(board: Board, shape: Shape) -> AnyView {
    let blank = move || PlaceForm { kind: shape.node_kind(), ..PlaceForm::default() };
    let form = RwSignal::new(blank());
    let add = move || {
        if board.steps.editing.commit("adding a node", |text| places::add(text, &form.get())) {
            // Of a large diagram only a part is shown, and the new place is in none yet.
            if board.picture.read().layout.nodes.contains(&None) {
                board.show(Scope::Around(form.get().name));
            }
            form.set(blank());
            focus_soon(".graph-panel input");
        }
    };
    let close = move || {
        board.pick(None);
        focus_soon("#graph-canvas");
    };
    let hint = match shape.node_kind() {
        None => "A situation that the system stays in until an action changes it. Tests begin in the first.",
        Some(NodeKind::Start) => "Where tests begin.",
        Some(NodeKind::Activity) => "Something that is done. It is a step of the tests.",
        Some(NodeKind::Decision) => "One of its flows is taken. Each flow has a condition or a label.",
        Some(NodeKind::Parallel) => "It waits for all flows that lead to it, then takes all its own.",
        Some(NodeKind::End) => "Where a path is over.",
    };
    view! {
        <form aria-label=format!("New {}", shape.name()) on:submit=submitting(add) on:keydown=move |event| _ = (event.key() == "Escape").then(close)>
            <div class="entries">{place_entries(form)} <button class="button is-primary">"Add"</button> {button("", "Done", close)}</div>
            <p class="muted">{hint}</p>
        </form>
    }
    .into_any()
}

fn naming(board: Board, picture: &Picture, index: usize) -> AnyView {
    let (place, feature) = (&picture.diagram.places[index], board.steps.editing.feature);
    if picture.diagram.is_derived || place.shape == Shape::AnyState {
        return view! { <h3>{place.name.clone()}</h3> }.into_any();
    }
    let (was, kind) = (StoredValue::new(place.name.clone()), place.shape.node_kind());
    let form = RwSignal::new(PlaceForm { name: place.name.clone(), kind, requirements: place.requirements.join(", ") });
    let save = move || {
        let form = form.get();
        if board.edit("changing a node", &|text| places::change(text, &was.read_value(), &form)) {
            feature.selection.set(Selection::None);
            if board.scope.get() == Scope::Around(was.get_value()) {
                board.scope.set(Scope::Around(form.name));
            }
        }
    };
    let kinds = kind.map(|_| {
        let choices = NodeKind::ALL.map(|kind| (Some(kind), capitalised(kind.name()))).into();
        picker("Kind", choices, Signal::stored(kind), move |kind| form.write().kind = kind)
    });
    let start = move || _ = board.edit("changing the start", &|text| places::make_start(text, &was.read_value()));
    view! {
        <form class="entries" aria-label="Selected node" on:submit=submitting(save)>
            {place_entries(form)} {kinds}
            <button class="button">"Save"</button>
            {(place.shape == Shape::State).then(|| button("", "Make start", start))}
            {button("", "Delete", move || board.act(Gesture::Delete(Picked::Node(index))))}
        </form>
    }
    .into_any()
}

fn connecting(board: Board, picture: &Picture, from: usize) -> Option<AnyView> {
    let (places, closed) = (&picture.diagram.places, [Shape::AnyState, Shape::Node(NodeKind::Start)]);
    let open = places.values().enumerate().filter(|(at, place)| *at == from || !closed.contains(&place.shape));
    let open = open.filter(|(at, _)| *at != from || !board.is_process);
    let targets: Vec<(usize, String)> = open.map(|(at, place)| (at, place.name.clone())).collect();
    let can_leave = !picture.diagram.is_derived && places[from].shape != Shape::Node(NodeKind::End);
    let next = targets.iter().find(|(at, _)| *at > from).or(targets.first());
    let to = RwSignal::new(next.filter(|_| can_leave)?.0);
    let form = view! {
        <form id="graph-connect" on:submit=submitting(move || board.act(Gesture::Connect(from, to.get())))>
            {picker("Arrow to", targets, to.into(), move |chosen| to.set(chosen))}
            <button class="button">"Connect"</button>
        </form>
    };
    Some(form.into_any())
}

fn place_panel(board: Board, picture: &Picture, index: usize) -> AnyView {
    let place = &picture.diagram.places[index];
    let offer = move |missing: MissingStep| {
        if board.is_process {
            let text = format!("{} Add a flow for that, or an else flow.", missing.reason);
            return view! { <p class="step-line is-missing">{text}</p> }.into_any();
        }
        let text =
            format!("{}{}", missing.action, missing.guard.as_ref().map(|gap| format!(" [{gap}]")).unwrap_or_default());
        view! {
            <div class="step-row">
                <span class="step-line is-missing" title=missing.reason.clone()>"Missing: " {text}</span>
                {board.steps.offer(missing.clone(), Callback::new(|()| focus_soon("#graph-canvas")))}
            </div>
        }
        .into_any()
    };
    let missing = move || {
        let all = missing_at(board, index);
        let rest = (all.len() > LISTED).then(|| format!("The States tab has {} more.", all.len() - LISTED));
        afresh(
            (
                all.into_iter().take(LISTED).map(offer).collect_view(),
                rest.map(|rest| view! { <p class="muted">{rest}</p> }),
            )
                .into_any(),
        )
    };
    let around = move || board.act(Gesture::Key('a', Picked::Node(index)));
    view! {
        {naming(board, picture, index)}
        <div class="graph-row">
            {connecting(board, picture, index)}
            {picture.layout.nodes.contains(&None).then(|| button("", "Show around it", around))}
            {coverage(board, Picked::Node(index), place.requirements.iter().take(LISTED).cloned().collect())}
        </div>
        {missing}
    }
    .into_any()
}
