//! Nodes and edges as SVG.

use casewright::views::graph::{EdgeKind, Frame, Graph, Layout, Node, NodeKind, Point, wrapped};
use leptos::prelude::*;

pub fn kind_name(node: &Node) -> &'static str {
    match node.kind {
        NodeKind::Cause => "cause",
        NodeKind::Variable => "field",
        NodeKind::Gate => "gate",
        NodeKind::Intermediate => "intermediate",
        NodeKind::Effect => "effect",
        NodeKind::Validity => "constraint",
    }
}

/// `state` gives the classes that highlight it, and `truth` what the selected test makes of it:
/// "true", "false" or "does not matter".
pub fn node(
    index: usize,
    node: &Node,
    frame: Frame,
    joins: bool,
    state: Signal<&'static str>,
    truth: Signal<Option<&'static str>>,
) -> impl IntoView + use<> {
    let (left, top) = (-frame.width / 2.0, -frame.height / 2.0);
    let lines = wrapped(&node.label);
    let join = node.join.filter(|_| joins);
    let middle = if join.is_some() { 12.0 } else { 0.0 };
    let first = top + if node.caption.is_empty() { 19.5 } else { 32.5 };
    let line = |(row, text): (usize, String)| view! { <text x=middle y=first + 16.0 * row as f64>{text}</text> };
    let badge_at = if lines.is_empty() { 0.0 } else { left + 19.0 };
    let badge = join.map(|join| {
        view! {
            <rect class="join" x=badge_at - 15.0 y="-8" width="30" height="16" rx="8" />
            <text class="join-word" x=badge_at y="3.5">{join.word().to_uppercase()}</text>
        }
    });
    let round = if matches!(node.kind, NodeKind::Gate | NodeKind::Variable) { 13 } else { 6 };
    let (kind, name) = (kind_name(node), node.name());
    let mark = move || {
        truth.get().map(|holds| view! {
            <circle class="truth" cx=-left - 4.0 cy=top r="7.5" />
            <text class="truth-word" x=-left - 4.0 y=top + 3.5>{match holds { "true" => "T", "false" => "F", _ => "–" }}</text>
        })
    };
    view! {
        <g
            id=format!("graph-node-{index}")
            role="option"
            class=move || format!("node is-{kind} {}", state.get())
            aria-label=format!("{name}, {kind}")
            aria-selected=move || (state.get() == "is-picked").to_string()
            aria-description=move || truth.get().map(|holds| format!("{holds} in the selected test"))
            data-truth=move || truth.get()
            transform=format!("translate({:.1} {:.1})", frame.x, frame.y)
        >
            <rect class="box" x=left y=top width=frame.width height=frame.height rx=round />
            <text class="caption" x=middle y=top + 16.0>{node.caption.clone()}</text>
            {lines.into_iter().enumerate().map(line).collect_view()}
            {badge}
            {node.gives().then(|| view! { <circle class="port" cx=-left r="4" /> })}
            {mark}
        </g>
    }
}

/// A line through the points that leaves and meets each one level.
fn curve(points: &[Point]) -> String {
    let bend = |pair: &[Point]| {
        let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
        let pull = if y0 == y1 { 0.0 } else { ((x1 - x0).abs() / 2.0).clamp(16.0, 120.0) };
        format!("C{:.1} {y0:.1} {:.1} {y1:.1} {x1:.1} {y1:.1}", x0 + pull, x1 - pull)
    };
    let start = points.first().map(|(x, y)| format!("M{x:.1} {y:.1}"));
    start.into_iter().chain(points.windows(2).map(bend)).collect()
}

/// Where each edge runs; empty for one that is not shown. Those into one node meet it side by side.
pub fn routes(graph: &Graph, layout: &Layout) -> Vec<Vec<Point>> {
    let frame = |node: usize| layout.frame(node);
    let mut routes = vec![Vec::new(); graph.edges.len()];
    let mut arriving = vec![Vec::new(); graph.nodes.len()];
    for (index, edge) in graph.edges.iter().enumerate() {
        let Some((from, to)) = frame(edge.from).zip(frame(edge.to)) else { continue };
        if edge.kind == EdgeKind::Else {
            let down = if to.y > from.y { 0.5 } else { -0.5 };
            routes[index] = vec![(from.x, from.y + from.height * down), (to.x, to.y - to.height * down)];
        } else {
            routes[index] = [&[(from.x + from.width / 2.0, from.y)], &layout.edges[index][..]].concat();
            arriving[edge.to].push(index);
        }
    }
    for (node, mut edges) in arriving.into_iter().enumerate() {
        let Some(to) = frame(node) else { continue };
        let last = |edge: &usize| routes[*edge].last().map_or(0.0, |point| point.1);
        edges.sort_by(|a, b| last(a).total_cmp(&last(b)));
        let apart = ((to.height - 8.0) / edges.len() as f64).min(10.0);
        for (rank, edge) in edges.iter().enumerate() {
            routes[*edge].push((to.x - to.width / 2.0, to.y + apart * (rank as f64 - (edges.len() - 1) as f64 / 2.0)));
        }
    }
    routes
}

pub fn edge(index: usize, kind: &EdgeKind, route: &[Point], state: Signal<&'static str>) -> impl IntoView + use<> {
    // The label goes on the widest stretch, where edges are furthest apart.
    let widest = route.windows(2).max_by(|a, b| (a[1].0 - a[0].0).total_cmp(&(b[1].0 - b[0].0)));
    let [(x0, y0), (x1, y1)] = widest.map_or_else(Default::default, |pair| [pair[0], pair[1]]);
    let (class, word) = match kind {
        EdgeKind::Operand { negated: true, .. } => ("is-negated", Some("not")),
        EdgeKind::Else => ("is-else", None),
        EdgeKind::Data => ("is-data", None),
        _ => ("", None),
    };
    let path = if *kind == EdgeKind::Else { format!("M{x0} {y0}L{x1} {y1}") } else { curve(route) };
    let (x, y) = ((x0 + x1) / 2.0, (y0 + y1) / 2.0);
    view! {
        <g class=move || format!("edge {class} {}", state.get()) data-edge=index>
            <path class="reach" d=path.clone() />
            <path class="line" d=path marker-end="url(#graph-arrow)" />
            {word.map(|word| view! { <rect x=x - 13.0 y=y - 7.5 width="26" height="15" rx="7.5" /><text x=x y=y + 3.5>{word}</text> })}
        </g>
    }
}
