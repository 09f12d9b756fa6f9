//! The surface that graphs are drawn on: what the pointer and the keys do.

mod camera;

pub use camera::Camera;

use crate::browser::focus_soon;
use crate::browser::resize::on_resize;
use casewright::views::graph::{Frame, Layout, Point};
use leptos::html;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

/// Pixels that the pointer must move for a press to be a drag.
const SLACK: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Picked {
    Node(usize),
    Edge(usize),
}

/// What the user asks of a graph.
pub enum Gesture {
    Pick(Option<Picked>),
    Connect(usize, usize),
    Delete(Picked),
    /// By `Enter` or a double click.
    Open(Picked),
    /// Any other letter.
    Key(char, Picked),
}

/// Nodes have the ids `graph-node-N`, edges the attribute `data-edge`, and edges' labels also the class `label`.
#[derive(Clone, Copy)]
pub struct Surface {
    pub camera: Camera,
    pub layout: Signal<Arc<Layout>>,
    pub picked: Memo<Option<Picked>>,
    /// The node that a new arrow is held over.
    pub target: RwSignal<Option<usize>>,
    pub act: Callback<Gesture>,
}

impl Surface {
    /// How a node or edge is highlighted. `lit` says whether it belongs to the selection, if anything does.
    pub fn class(self, own: Picked, lit: Option<bool>) -> &'static str {
        match lit {
            _ if self.picked.get() == Some(own) => "is-picked",
            _ if self.target.get().map(Picked::Node) == Some(own) => "is-target",
            Some(true) => "is-lit",
            Some(false) => "is-aside",
            None => "",
        }
    }
}

/// A press of the pointer, in the canvas's pixels.
#[derive(Clone, Copy)]
struct Press {
    on: Option<Picked>,
    node: Option<usize>,
    last: Point,
    dragging: bool,
}

fn node_at(layout: &Layout, (x, y): Point) -> Option<usize> {
    let covers = |at: Frame| (at.x - x).abs() <= at.width / 2.0 + 6.0 && (at.y - y).abs() <= at.height / 2.0 + 4.0;
    layout.nodes.iter().position(|frame| frame.is_some_and(covers))
}

/// The canvas with its zoom buttons. `cover` lies over it, and it is `busy` while the picture lags behind the model.
pub fn canvas(board: Surface, label: &'static str, busy: Signal<bool>, drawing: AnyView, cover: AnyView) -> AnyView {
    let (camera, surface) = (board.camera, NodeRef::<html::Div>::new());
    Effect::new(move |_| {
        let element = surface.get()?;
        let measured = element.clone();
        let size = move || (f64::from(measured.client_width()), f64::from(measured.client_height()));
        on_resize(&element, move || _ = camera.size.try_set(size()));
        Some(())
    });
    let place = move |event: &MouseEvent| {
        let corner = surface.get_untracked().map(|surface| surface.get_bounding_client_rect());
        let (left, top) = corner.map_or((0.0, 0.0), |corner| (corner.left(), corner.top()));
        (f64::from(event.client_x()) - left, f64::from(event.client_y()) - top)
    };
    let under = move |point| node_at(&board.layout.read_untracked(), camera.in_graph(point));
    let press = RwSignal::new(None::<Press>);
    let linking = move || match press.get()? {
        Press { node: Some(from), last, dragging: true, .. } => Some((from, last)),
        _ => None,
    };
    let on_down = move |event: PointerEvent| {
        let edge = |selector| {
            event_target::<Element>(&event).closest(selector).ok()??.get_attribute("data-edge")?.parse().ok()
        };
        let node = under(place(&event));
        let on = edge(".label").map(Picked::Edge).or(node.map(Picked::Node)).or(edge("[data-edge]").map(Picked::Edge));
        press.set((event.button() == 0).then(|| Press { on, node, last: place(&event), dragging: false }));
        _ = surface.get_untracked().map(|surface| surface.set_pointer_capture(event.pointer_id()));
    };
    let on_move = move |event: PointerEvent| {
        let Some(Press { on, node, last, dragging }) = press.get_untracked() else { return };
        let now = place(&event);
        if dragging || (now.0 - last.0).hypot(now.1 - last.1) > SLACK {
            press.set(Some(Press { on, node, last: now, dragging: true }));
            if node.is_none() {
                camera.pan((now.0 - last.0, now.1 - last.1));
            }
        }
    };
    let on_up = move |event: PointerEvent| match (press.try_update(Option::take).flatten(), under(place(&event))) {
        (Some(Press { on, dragging: false, .. }), _) => board.act.run(Gesture::Pick(on)),
        (Some(Press { node: Some(from), .. }), Some(to)) if from != to => board.act.run(Gesture::Connect(from, to)),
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
    Effect::new(move |_| board.target.set(target.get()));
    let new_arrow = move || {
        let (from, at) = linking()?;
        let (from, (x, y)) = (board.layout.read().frame(from)?, camera.in_graph(at));
        // It starts where the line from the node's centre leaves the node.
        let inside = (from.width / (x - from.x).abs()).min(from.height / (y - from.y).abs()).min(2.0) / 2.0;
        Some(format!("M{} {}L{x} {y}", from.x + (x - from.x) * inside, from.y + (y - from.y) * inside))
    };
    let active = move || {
        if let Some(Picked::Node(node)) = board.picked.get() { Some(format!("graph-node-{node}")) } else { None }
    };
    view! {
        <div class="graph-stage">
            <div
                id="graph-canvas"
                class="graph-canvas"
                node_ref=surface
                role="listbox"
                tabindex="0"
                aria-label=label
                aria-activedescendant=active
                aria-busy=move || busy.get().to_string()
                on:pointerdown=on_down
                on:pointermove=on_move
                on:pointerup=on_up
                on:pointercancel=move |_| press.set(None)
                on:dblclick=move |_| _ = board.picked.get_untracked().map(|picked| board.act.run(Gesture::Open(picked)))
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
                        {drawing}
                        <path class="new-arrow" d=new_arrow />
                    </g>
                </svg>
            </div>
            {cover}
            <span class="segments graph-zoom" role="group" aria-label="Zoom">
                <button aria-label="Zoom out" title="Zoom out (−)" on:click=move |_| camera.zoom(0.8, None)>"−"</button>
                <button aria-label="Zoom in" title="Zoom in (+)" on:click=move |_| camera.zoom(1.25, None)>"+"</button>
                <button title="Show the whole graph (0)" on:click=move |_| camera.fit()>"Fit"</button>
            </span>
        </div>
    }
    .into_any()
}

fn on_key(board: Surface, event: &KeyboardEvent) {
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
            let next = neighbour(&board.layout.read_untracked(), picked, direction);
            board.act.run(Gesture::Pick(next.map(Picked::Node).or(picked)));
        }
        ("Delete" | "Backspace", _, Some(picked)) => board.act.run(Gesture::Delete(picked)),
        ("c", _, Some(_)) => focus_soon("#graph-connect select"),
        ("Enter" | "F2", _, Some(picked)) => board.act.run(Gesture::Open(picked)),
        ("+" | "=", ..) => board.camera.zoom(1.25, None),
        ("-", ..) => board.camera.zoom(0.8, None),
        ("0", ..) => board.camera.fit(),
        (key, _, Some(picked)) if key.len() == 1 => {
            key.chars().for_each(|key| board.act.run(Gesture::Key(key, picked)))
        }
        _ => return,
    }
    event.prevent_default();
}

/// The nearest node in a direction, or the top left one to start from.
fn neighbour(layout: &Layout, picked: Option<Picked>, (right, down): Point) -> Option<usize> {
    let from = picked.and_then(|picked| match picked {
        Picked::Node(node) => layout.frame(node),
        Picked::Edge(edge) => layout.label(edge),
    });
    let distance = |to: Frame| {
        let Some(from) = from else { return Some(to.x + to.y) };
        let (x, y) = (to.x - from.x, to.y - from.y);
        let (ahead, aside) = (x * right + y * down, (x * down + y * right).abs());
        (ahead > (from.width * right + from.height * down).abs() / 2.0).then_some(ahead + 2.0 * aside)
    };
    let candidates = layout.nodes.iter().enumerate().filter_map(|(node, frame)| Some((node, distance((*frame)?)?)));
    candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}
