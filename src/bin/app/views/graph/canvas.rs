//! The drawing surface: what is highlighted, and what the pointer and the keys do.

use super::{Board, Picked, Picture, shapes};
use crate::browser::focus_soon;
use crate::state::Selection;
use crate::widgets::afresh;
use casewright::views::graph::{EdgeKind, Edit, Frame, NodeKind, Point};
use leptos::html;
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent, ResizeObserver, WheelEvent};

/// Pixels that the pointer must move for a press to be a drag.
const SLACK: f64 = 4.0;

/// A press of the pointer, in the canvas's pixels.
#[derive(Clone, Copy)]
struct Press {
    on: Option<Picked>,
    last: Point,
    dragging: bool,
}

fn frame(picture: &Picture, node: usize) -> Option<Frame> {
    picture.layout.nodes.get(node).copied().flatten()
}

fn node_at(picture: &Picture, (x, y): Point) -> Option<usize> {
    let covers = |at: Frame| (at.x - x).abs() <= at.width / 2.0 + 6.0 && (at.y - y).abs() <= at.height / 2.0 + 4.0;
    picture.layout.nodes.iter().position(|frame| frame.is_some_and(covers))
}

pub fn canvas(board: Board) -> impl IntoView {
    let (camera, surface) = (board.camera, NodeRef::<html::Div>::new());
    watch_size(surface, camera.size);
    let place = move |event: &MouseEvent| {
        let corner = surface.get_untracked().map(|surface| surface.get_bounding_client_rect());
        let (left, top) = corner.map_or((0.0, 0.0), |corner| (corner.left(), corner.top()));
        (f64::from(event.client_x()) - left, f64::from(event.client_y()) - top)
    };
    let under = move |point| node_at(&board.picture.read_untracked(), camera.in_graph(point));
    let press = RwSignal::new(None::<Press>);
    let linking = move || match press.get()? {
        Press { on: Some(Picked::Node(from)), last, dragging: true } => Some((from, last)),
        _ => None,
    };
    let on_down = move |event: PointerEvent| {
        let edge =
            || event_target::<Element>(&event).closest("[data-edge]").ok()??.get_attribute("data-edge")?.parse().ok();
        let on = under(place(&event)).map(Picked::Node).or_else(|| edge().map(Picked::Edge));
        press.set((event.button() == 0).then(|| Press { on, last: place(&event), dragging: false }));
        _ = surface.get_untracked().map(|surface| surface.set_pointer_capture(event.pointer_id()));
    };
    let on_move = move |event: PointerEvent| {
        let Some(Press { on, last, dragging }) = press.get_untracked() else { return };
        let now = place(&event);
        if dragging || (now.0 - last.0).hypot(now.1 - last.1) > SLACK {
            press.set(Some(Press { on, last: now, dragging: true }));
            if !matches!(on, Some(Picked::Node(_))) {
                camera.pan((now.0 - last.0, now.1 - last.1));
            }
        }
    };
    let on_up = move |event: PointerEvent| match (press.try_update(Option::take).flatten(), under(place(&event))) {
        (Some(Press { on, dragging: false, .. }), _) => board.pick(on),
        (Some(Press { on: Some(Picked::Node(from)), .. }), Some(to)) if from != to => {
            // Drawing from an effect back to a cause can only mean the one thing.
            let backwards = !board.picture.read_untracked().graph.nodes[to].takes();
            let (from, to) = if backwards { (to, from) } else { (from, to) };
            board.pick(Some(Picked::Node(to)));
            board.edit("connecting nodes", Edit::Connect { from, to });
        }
        _ => {}
    };
    let on_wheel = move |event: WheelEvent| {
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { -1.0 } else { -20.0 };
        if event.ctrl_key() || event.meta_key() {
            camera.zoom((event.delta_y() * unit / 200.0).clamp(-0.25, 0.25).exp(), Some(place(&event)));
        } else {
            camera.pan((event.delta_x() * unit, event.delta_y() * unit));
        }
    };
    let target = Memo::new(move |_| linking().and_then(|(from, at)| under(at).filter(|to| *to != from)));
    let new_arrow = move || {
        let (from, at) = linking()?;
        let from = frame(&board.picture.read(), from)?;
        Some(shapes::curve(&[(from.x + from.width / 2.0, from.y), camera.in_graph(at)]))
    };
    let active = move || {
        if let Some(Picked::Node(node)) = board.picked.get() { Some(format!("graph-node-{node}")) } else { None }
    };
    let (lit, band) = (highlighted(board), Memo::new(move |_| camera.band()));
    view! {
        <div
            id="graph-canvas"
            class="graph-canvas"
            node_ref=surface
            role="listbox"
            tabindex="0"
            aria-label="Cause-effect graph"
            aria-activedescendant=active
            aria-busy=move || (board.picture.read().text != *board.editing.feature.model.read()).to_string()
            on:pointerdown=on_down
            on:pointermove=on_move
            on:pointerup=on_up
            on:pointercancel=move |_| press.set(None)
            on:wheel=on_wheel
            on:keydown=move |event| on_key(board, &event)
        >
            <svg role="presentation">
                <defs>
                    <marker id="graph-arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto">
                        <path d="M0 0 8 4 0 8z" />
                    </marker>
                </defs>
                <g class="graph-content" transform=move || camera.lens.with(|lens| format!("translate({:.1} {:.1}) scale({:.4})", lens.x, lens.y, lens.scale))>
                    {move || afresh(drawing(board, board.picture.get(), band, lit, target))}
                    <path class="new-arrow" d=new_arrow />
                </g>
            </svg>
        </div>
    }
}

fn watch_size(surface: NodeRef<html::Div>, size: RwSignal<Point>) {
    Effect::new(move |_| {
        let element = surface.get()?;
        let measured = element.clone();
        let measure =
            move || _ = size.try_set((f64::from(measured.client_width()), f64::from(measured.client_height())));
        let listener = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).ok()?;
        observer.observe(&element);
        Some(Watch { observer, _listener: listener })
    });
}

/// Lives as long as the effect that made it.
struct Watch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// For each node, whether it belongs to the selection; empty if nothing does. Brings it into view.
fn highlighted(board: Board) -> Memo<Vec<bool>> {
    let feature = board.editing.feature;
    let lit = Memo::new(move |_| {
        let graph = &board.picture.read().graph;
        let lit: Vec<bool> = match (board.picked.get(), &*feature.selection.read()) {
            (Some(Picked::Node(node)), _) => graph
                .reach(&[node], false)
                .iter()
                .zip(graph.reach(&[node], true))
                .map(|(after, before)| *after || before)
                .collect(),
            (Some(Picked::Edge(_)), _) | (_, Selection::Test(_)) => Vec::new(),
            _ => graph.nodes.iter().map(|node| feature.related.read().touches(&node.requirements)).collect(),
        };
        if lit.contains(&true) { lit } else { Vec::new() }
    });
    Effect::new(move |_| {
        let picture = board.picture.read();
        let result =
            |node: &usize| lit.read().get(*node) == Some(&true) && picture.graph.nodes[*node].kind != NodeKind::Cause;
        let node = match board.picked.get() {
            Some(Picked::Node(node)) => Some(node),
            _ => (0..picture.graph.nodes.len()).find(result),
        };
        node.and_then(|node| frame(&picture, node)).map(|frame| board.camera.reveal(frame))
    });
    lit
}

/// The nodes and edges that are in the `band` of heights in view.
fn drawing(
    board: Board,
    picture: Arc<Picture>,
    band: Memo<(f64, f64)>,
    lit: Memo<Vec<bool>>,
    target: Memo<Option<usize>>,
) -> AnyView {
    let feature = board.editing.feature;
    let trace = Memo::new(move |_| {
        board.traces.read().iter().find(|trace| Some(&*trace.test) == feature.selection.read().test()).cloned()
    });
    let mut inputs = vec![0; picture.graph.nodes.len()];
    picture
        .graph
        .edges
        .iter()
        .filter(|edge| !matches!(edge.kind, EdgeKind::Data | EdgeKind::Else))
        .for_each(|edge| inputs[edge.to] += 1);
    let (routes, picture) = (StoredValue::new(shapes::routes(&picture)), StoredValue::new(picture));
    let seen = move |top: f64, bottom: f64| band.with(|band| bottom >= band.0 && top <= band.1);
    let nodes = move || {
        let all = picture.read_value().layout.nodes.clone().into_iter().enumerate();
        all.filter_map(|(index, frame)| Some((index, frame.filter(|frame| seen(frame.y, frame.y))?)))
            .collect::<Vec<_>>()
    };
    let edges = move || {
        let crosses =
            |route: &Vec<Point>| route.windows(2).any(|pair| seen(pair[0].1.min(pair[1].1), pair[0].1.max(pair[1].1)));
        routes.with_value(|routes| (0..routes.len()).filter(|edge| crosses(&routes[*edge])).collect::<Vec<_>>())
    };
    let state = move |own: Picked, ends: [usize; 2]| {
        Signal::derive(move || {
            match lit.with(|lit| (!lit.is_empty()).then(|| ends.iter().all(|end| lit.get(*end) == Some(&true)))) {
                _ if board.picked.get() == Some(own) => "is-picked",
                _ if matches!(own, Picked::Node(node) if target.get() == Some(node)) => "is-target",
                Some(true) => "is-lit",
                Some(false) => "is-aside",
                None => "",
            }
        })
    };
    let node = move |(index, frame): (usize, Frame)| {
        let node = &picture.read_value().graph.nodes[index];
        let truth = Signal::derive(move || match trace.read().as_ref()? {
            trace if trace.free.contains(&index) && !feature.stale.get() => Some("does not matter"),
            trace => Some(if trace.holds(index)? { "true" } else { "false" }),
        });
        let joins = inputs[index] > 1 || node.join == Some(casewright::views::graph::Join::Or);
        shapes::node(index, node, frame, joins, state(Picked::Node(index), [index; 2]), truth)
    };
    let edge = move |index: usize| {
        let edge = &picture.read_value().graph.edges[index];
        shapes::edge(index, &edge.kind, &routes.read_value()[index], state(Picked::Edge(index), [edge.from, edge.to]))
    };
    view! {
        <g aria-hidden="true"><For each=edges key=|index| *index children=edge /></g>
        <For each=nodes key=|(index, _)| *index children=node />
    }
    .into_any()
}

fn on_key(board: Board, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let (picked, key) = (board.picked.get_untracked(), event.key());
    let directions =
        [("ArrowLeft", (-1.0, 0.0)), ("ArrowRight", (1.0, 0.0)), ("ArrowUp", (0.0, -1.0)), ("ArrowDown", (0.0, 1.0))];
    let direction = directions.into_iter().find(|(name, _)| *name == key).map(|(_, direction)| direction);
    match (key.as_str(), direction, picked) {
        (_, Some((x, y)), _) if event.shift_key() => board.camera.pan((-80.0 * x, -80.0 * y)),
        (_, Some(direction), _) => {
            let next = neighbour(&board.picture.read_untracked(), picked, direction);
            board.pick(next.map(Picked::Node).or(picked));
        }
        ("Delete" | "Backspace", _, Some(picked)) => board.delete(picked),
        ("n", _, Some(Picked::Edge(edge))) => board.edit("negating an arrow", Edit::Negate { edge }),
        ("c", _, Some(_)) => focus_soon("#graph-connect select"),
        ("Enter" | "F2", _, Some(_)) => focus_soon(".graph-panel :is(input, button)"),
        ("+" | "=", ..) => board.camera.zoom(1.25, None),
        ("-", ..) => board.camera.zoom(0.8, None),
        ("0", ..) => board.camera.fit(),
        _ => return,
    }
    event.prevent_default();
}

/// The nearest node in a direction, or the top left one to start from.
fn neighbour(picture: &Picture, picked: Option<Picked>, (right, down): Point) -> Option<usize> {
    let from = if let Some(Picked::Node(node)) = picked { frame(picture, node) } else { None };
    let distance = |to: Frame| {
        let Some(from) = from else { return Some(to.x + to.y) };
        let (x, y) = (to.x - from.x, to.y - from.y);
        let (ahead, aside) = (x * right + y * down, (x * down + y * right).abs());
        (ahead > (from.width * right + from.height * down).abs() / 2.0).then_some(ahead + 2.0 * aside)
    };
    let candidates =
        picture.layout.nodes.iter().enumerate().filter_map(|(node, frame)| Some((node, distance((*frame)?)?)));
    candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}
