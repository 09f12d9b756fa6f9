//! The panel under the graph: all that can be done to the selected node or arrow, by keyboard too.

use super::Board;
use super::shapes::kind_name;
use crate::views::canvas::Picked;
use crate::views::editing::{condition_entries, effect_entries, test_chips};
use crate::widgets::{Icon, RequirementChips, picker, segments, submitting, text_box};
use casewright::model::edit::rules::{ConditionForm, EffectForm};
use casewright::text::capitalised;
use casewright::views::graph::{EdgeKind, Edit, Graph, Join, Node, Subject};
use leptos::prelude::*;

/// How many inputs and tests are listed for a node.
const LISTED: usize = 6;

pub fn inspector(board: Board) -> AnyView {
    let picture = board.picture.get();
    match board.picked.get() {
        Some(Picked::Node(node)) => node_panel(board, &picture.graph, node),
        Some(Picked::Edge(edge)) => edge_panel(board, &picture.graph, edge),
        None => overview(board),
    }
}

fn overview(board: Board) -> AnyView {
    let tests = move || {
        let ids: Vec<String> = board.traces.read().iter().map(|trace| trace.test.clone()).collect();
        (!ids.is_empty()).then(
            || view! { <div class="graph-row"><span class="muted">"Trace a test"</span>{test_chips(&ids, 60)}</div> },
        )
    };
    view! {
        {tests}
        <p class="muted">
            "Drag from one node to another to connect them. Select a node or an arrow to change it. "
            "Dashed lines join the conditions on one field, which constrain each other."
        </p>
        <p class="muted">"Keys: arrows select, Enter edits, C connects, Delete deletes. Scroll to pan, with Ctrl to zoom."</p>
    }
    .into_any()
}

fn edge_panel(board: Board, graph: &Graph, index: usize) -> AnyView {
    let edge = &graph.edges[index];
    let (from, to) = (graph.nodes[edge.from].name(), graph.nodes[edge.to].name());
    let remove =
        view! { <button class="button" on:click=move |_| board.delete(Picked::Edge(index))>"Remove arrow"</button> };
    let actions = match edge.kind {
        EdgeKind::Operand { negated, .. } => {
            let negate = move |_| board.edit("negating an arrow", Edit::Negate { edge: index });
            view! { <button class="button" aria-pressed=negated.to_string() on:click=negate>"Negate"</button> {remove} }
                .into_any()
        }
        EdgeKind::Sets(_) => remove.into_any(),
        EdgeKind::Else => {
            view! { <span class="muted">"The second rule is tried only where the first does not hold."</span> }
                .into_any()
        }
        EdgeKind::Data => view! { <span class="muted">"A value is passed along this line."</span> }.into_any(),
    };
    view! { <h3>{format!("{from} → {to}")}</h3><div class="graph-row">{actions}</div> }.into_any()
}

fn node_panel(board: Board, graph: &Graph, index: usize) -> AnyView {
    let node = &graph.nodes[index];
    let join = node.join.map(|join| {
        let set = move |join| board.edit("switching and/or", Edit::SetJoin { node: index, join });
        segments("Join inputs with", &[(Join::And, "And"), (Join::Or, "Or")], Signal::stored(join), set)
    });
    let constrain = |never: bool, text: &'static str, title: &'static str| {
        let add = move |_| board.edit("adding a constraint", Edit::Constrain { node: index, never });
        view! { <button class="button" title=title on:click=add>{text}</button> }
    };
    let constraints = (node.gives() && !matches!(node.subject, Subject::Rule(_)) && node.join.is_none()).then(|| {
        (
            constrain(false, "Must hold", "Input is rejected unless this holds"),
            constrain(true, "Cannot occur", "Connect further causes to rule out their combination"),
        )
    });
    let tests = move |holds: bool| {
        move || {
            let traces = board.traces.read();
            let ids: Vec<String> = traces
                .iter()
                .filter(|trace| trace.holds(index) == Some(holds))
                .map(|trace| trace.test.clone())
                .collect();
            (!ids.is_empty()).then(|| view! { <span class="muted">{if holds { "True in" } else { "False in" }}</span>{test_chips(&ids, LISTED)} })
        }
    };
    view! {
        <div class="entries">
            {naming(board, node, index)}
            <button class="button" on:click=move |_| board.delete(Picked::Node(index))>"Delete"</button>
            {node.takes().then(|| connecting(board, graph, index))}
        </div>
        <div class="graph-row">
            {join} {inputs(board, graph, index)} {(!node.takes()).then(|| connecting(board, graph, index))} {constraints}
        </div>
        <div class="graph-row"><RequirementChips ids=node.requirements.clone() /> {tests(true)} {tests(false)}</div>
    }
    .into_any()
}

/// The form that renames or changes a node, or its name if it has no such form.
fn naming(board: Board, own: &Node, node: usize) -> AnyView {
    let form = |entries: AnyView, edit: Box<dyn Fn() -> Edit>| {
        let save = submitting(move || board.edit("changing a node", edit()));
        view! { <form class="entries" aria-label="Selected node" on:submit=save>{entries} <button class="button">"Save"</button></form> }.into_any()
    };
    match &own.subject {
        Subject::Flag(name) | Subject::Variable(name) => {
            let name = RwSignal::new(name.clone());
            let entry = text_box("Name", "", None, name.into(), move |text| name.set(text));
            form(entry.into_any(), Box::new(move || Edit::Rename { node, name: name.get() }))
        }
        Subject::Condition(condition) => {
            let typed = RwSignal::new(ConditionForm::of(condition).unwrap_or_else(ConditionForm::blank));
            form(condition_entries(typed), Box::new(move || Edit::ChangeCause { node, form: typed.get() }))
        }
        Subject::Effect(effect) => {
            let typed = RwSignal::new(EffectForm::of(effect));
            form(effect_entries(typed), Box::new(move || Edit::ChangeEffect { node, form: typed.get() }))
        }
        _ => {
            view! { <h3 class="truncate">{format!("{}: {}", capitalised(kind_name(own)), own.name())}</h3> }.into_any()
        }
    }
}

fn inputs(board: Board, graph: &Graph, node: usize) -> impl IntoView + use<> {
    let arriving = graph.edges.iter().enumerate().filter(|(_, edge)| edge.to == node);
    let input = |(edge, own): (usize, &casewright::views::graph::Edge)| {
        let name = graph.nodes[own.from].name();
        let negate = match own.kind {
            EdgeKind::Operand { negated, .. } => {
                let toggle = move |_| board.edit("negating an arrow", Edit::Negate { edge });
                Some(
                    view! { <button class="negate" aria-label=format!("Negate {name}") aria-pressed=negated.to_string() title="Negate" on:click=toggle>{if negated { "not" } else { "is" }}</button> },
                )
            }
            EdgeKind::Sets(_) => None,
            _ => return None,
        };
        let remove = move |_| board.edit("removing an arrow", Edit::Disconnect { edge });
        Some(view! {
            <span class="graph-input">
                {negate}
                <span class="truncate">{name.clone()}</span>
                <button aria-label=format!("Disconnect {name}") on:click=remove>{Icon::Close.view()}</button>
            </span>
        })
    };
    arriving.filter_map(input).take(10 * LISTED).collect_view()
}

fn connecting(board: Board, graph: &Graph, from: usize) -> Option<impl IntoView + use<>> {
    let mut barred = graph.reach(&[from], true);
    graph
        .edges
        .iter()
        .filter(|edge| edge.from == from && edge.kind != EdgeKind::Data)
        .for_each(|edge| barred[edge.to] = true);
    let open = graph.nodes.iter().enumerate().filter(|(index, node)| node.takes() && !barred[*index]);
    let targets: Vec<(usize, String)> = open.map(|(index, node)| (index, node.name())).collect();
    let to = RwSignal::new(targets.first().filter(|_| graph.nodes[from].gives())?.0);
    let connect = submitting(move || board.edit("connecting nodes", Edit::Connect { from, to: to.get() }));
    Some(view! {
        <form id="graph-connect" on:submit=connect>
            {picker("Arrow to", targets, to.into(), move |chosen| to.set(chosen))}
            <button class="button">"Connect"</button>
        </form>
    })
}
