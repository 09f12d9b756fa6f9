//! The model as a cause-effect graph that can be drawn on.

mod adding;
mod drawing;
mod inspector;
pub(super) mod shapes;

use super::canvas::{Camera, Gesture, Picked, Surface, canvas};
use super::editing::{Editing, outdated, samples, worked_out};
use crate::browser::focus_soon;
use crate::state::Selection;
use crate::widgets::{Empty, Icon, afresh, picker};
use adding::{Adding, adding_form};
use casewright::views::graph::{self, Edit, Graph, Layout, Trace};
use casewright::views::tasks::{LayOutGraph, TraceTests};
use leptos::prelude::*;
use std::sync::Arc;

/// A graph with more nodes opens on its first part.
const READABLE_NODES: usize = 120;

/// A graph with its layout and the model text that both are of.
#[derive(Default, PartialEq)]
struct Picture {
    text: String,
    graph: Graph,
    layout: Arc<Layout>,
    /// Why there is no layout.
    refusal: Option<String>,
}

#[derive(Clone, Copy)]
struct Board {
    editing: Editing,
    picture: Memo<Arc<Picture>>,
    traces: Memo<Arc<Vec<Trace>>>,
    picked: Memo<Option<Picked>>,
    adding: RwSignal<Option<Adding>>,
    camera: Camera,
}

impl Picture {
    /// A name that outlasts edits, which indices do not.
    fn key(&self, picked: Picked) -> String {
        let id = |node: usize| &self.graph.nodes[node].id;
        match picked {
            Picked::Node(node) => id(node).clone(),
            Picked::Edge(edge) => format!("{}\n{}", id(self.graph.edges[edge].from), id(self.graph.edges[edge].to)),
        }
    }

    fn find(&self, key: &str) -> Option<Picked> {
        let Some((from, to)) = key.split_once('\n') else { return self.graph.find(key).map(Picked::Node) };
        let ends = (self.graph.find(from)?, self.graph.find(to)?);
        self.graph.edges.iter().position(|edge| (edge.from, edge.to) == ends).map(Picked::Edge)
    }
}

impl Board {
    fn new(shown: Memo<Option<String>>) -> Self {
        let editing = Editing::new();
        let feature = editing.feature;
        let laid_out =
            worked_out("drawing the graph", move || LayOutGraph { model: feature.model.get(), part: shown.get() });
        let picture = Memo::new(move |_| {
            let Some(answer) = laid_out.get() else { return Arc::default() };
            let (text, layout) = (answer.0.model.clone(), answer.1.clone());
            let refusal = layout.as_ref().err().cloned();
            Arc::new(Picture { graph: Graph::new(&text), text, layout: layout.unwrap_or_default().into(), refusal })
        });
        let traced =
            worked_out("tracing the tests", move || TraceTests { model: feature.model.get(), tests: samples(feature) });
        let traces = Memo::new(move |_| {
            let fitting = traced.get().filter(|answer| answer.0.model == picture.read().text);
            Arc::new(fitting.map(|answer| answer.1.clone()).unwrap_or_default())
        });
        let picked = Memo::new(move |_| match &*feature.selection.read() {
            Selection::Node { key, .. } => picture.read().find(key),
            _ => None,
        });
        let extent = Signal::derive(move || picture.with(|picture| (picture.layout.width, picture.layout.height)));
        Self { editing, picture, traces, picked, adding: RwSignal::default(), camera: Camera::new(extent, 0.0) }
    }

    fn pick(self, picked: Option<Picked>) {
        let picture = self.picture.get_untracked();
        let selection = picked.map_or(Selection::None, |picked| {
            let node = match picked {
                Picked::Node(node) => node,
                Picked::Edge(edge) => picture.graph.edges[edge].to,
            };
            Selection::Node { key: picture.key(picked), requirements: picture.graph.nodes[node].requirements.clone() }
        });
        self.adding.set(None);
        self.editing.clear();
        self.editing.feature.selection.set(selection);
    }

    /// Makes an edit that refers to the nodes and edges on screen.
    fn edit(self, label: &str, edit: Edit) {
        let drawn = self.picture.get_untracked();
        if self
            .editing
            .commit(label, |text| if text == drawn.text { graph::apply(text, &edit) } else { Err(outdated()) })
        {
            focus_soon("#graph-canvas");
        }
    }

    fn act(self, gesture: Gesture) {
        match gesture {
            Gesture::Pick(picked) => self.pick(picked),
            Gesture::Connect(from, to) => {
                // Drawing from an effect back to a cause can only mean the one thing.
                let backwards = !self.picture.read_untracked().graph.nodes[to].takes();
                let (from, to) = if backwards { (to, from) } else { (from, to) };
                self.pick(Some(Picked::Node(to)));
                self.edit("connecting nodes", Edit::Connect { from, to });
            }
            Gesture::Delete(picked) => self.delete(picked),
            Gesture::Open(_) => focus_soon(".graph-panel :is(input, button)"),
            Gesture::Key('n', Picked::Edge(edge)) => self.edit("negating an arrow", Edit::Negate { edge }),
            Gesture::Key(..) => {}
        }
    }

    fn delete(self, picked: Picked) {
        match picked {
            Picked::Node(node) => self.edit("deleting a node", Edit::Delete { node }),
            Picked::Edge(edge) => self.edit("removing an arrow", Edit::Disconnect { edge }),
        }
        // Gates and rules are known by their place, which the next one now takes.
        if *self.editing.feature.model.read_untracked() != self.picture.read_untracked().text {
            self.pick(None);
        }
    }
}

/// `switch` chooses between the kinds of graph.
pub fn cause_effect(switch: AnyView) -> AnyView {
    let model = expect_context::<crate::state::FeatureState>().model;
    let outline = Memo::new(move |_| {
        let graph = Graph::new(&model.read());
        (graph.parts().into_iter().map(|part| part.label).collect::<Vec<_>>(), graph.nodes.len() > READABLE_NODES)
    });
    let results = Memo::new(move |_| outline.read().0.clone());
    // `None` until the user chooses; `Some(None)` for the whole graph.
    let chosen = RwSignal::new(None::<Option<String>>);
    let shown = Memo::new(move |_| match chosen.get() {
        Some(part) => part.filter(|label| results.read().contains(label)),
        None => results.read().first().filter(|_| outline.read().1).cloned(),
    });
    let board = Board::new(shown);
    let add = move |adding: Adding| {
        let open = move |_| {
            board.pick(None);
            chosen.set(Some(None));
            board.adding.set(Some(adding));
            focus_soon(".graph-panel input");
        };
        let pressed = move || (board.adding.get() == Some(adding)).to_string();
        view! {
            <button class="button" aria-label=format!("Add {}", adding.noun()) aria-expanded=pressed on:click=open>
                {Icon::Plus.view()}
                {casewright::text::capitalised(adding.noun())}
            </button>
        }
    };
    let filter = move || {
        let each = results.get().into_iter().map(|name| (Some(name.clone()), name));
        let choices: Vec<_> = [(None, "All results".to_owned())].into_iter().chain(each).collect();
        let show = move |name| (chosen.set(Some(name)), board.camera.follow()).0;
        (choices.len() > 2).then(|| picker("Show", choices, shown.into(), show))
    };
    let cover = move || match &*board.picture.get() {
        Picture { refusal: Some(why), .. } => {
            let why = format!("{why} Choose a part of it under Show.");
            Some(view! { <Empty title="No picture"><p>{why}</p></Empty> }.into_any())
        }
        picture if picture.graph.nodes.is_empty() && picture.text == *model.read() => {
            let hint = "Add causes and effects, then drag from a cause to an effect. For states or a business process, change the kind of graph above. Or write requirements, and their graph appears here.";
            Some(view! { <Empty title="Draw a cause-effect graph"><p>{hint}</p></Empty> }.into_any())
        }
        _ => None,
    };
    let panel = move || {
        afresh(match board.adding.get() {
            Some(adding) => untrack(|| adding_form(board, adding)),
            None => inspector::inspector(board),
        })
    };
    let surface = Surface {
        camera: board.camera,
        layout: Signal::derive(move || board.picture.read().layout.clone()),
        picked: board.picked,
        target: RwSignal::default(),
        act: Callback::new(move |gesture| board.act(gesture)),
    };
    let (busy, lit) = (Signal::derive(move || board.picture.read().text != *model.read()), drawing::highlighted(board));
    let drawing = move || afresh(drawing::drawing(board, board.picture.get(), surface, lit));
    view! {
        <div class="toolbar graph-bar">
            {switch}
            {[Adding::Cause, Adding::Intermediate, Adding::Effect].map(add).collect_view()}
            <span class="spacer"></span>
            {filter}
        </div>
        {canvas(surface, "Cause-effect graph", busy, drawing.into_any(), cover.into_any())}
        <section class="graph-panel" aria-label="Graph details" tabindex="0">{board.editing.problem()} {panel}</section>
    }
    .into_any()
}
