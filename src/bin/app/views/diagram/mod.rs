//! A model with actions as a state graph or a process that can be drawn on.

mod drawing;
mod inspector;

use super::canvas::{Camera, Gesture, Picked, Surface, canvas};
use super::editing::{outdated, worked_out};
use super::steps::{Link, Steps};
use super::tests::StaleNote;
use crate::browser::focus_soon;
use crate::state::Selection;
use crate::widgets::{Empty, Icon, afresh, picker};
use casewright::model::behaviour::syntax::NodeKind;
use casewright::model::edit::steps::{self, FlowForm, StepForm};
use casewright::model::edit::{Edited, places};
use casewright::text::capitalised;
use casewright::views::diagram::{Diagram, Marks, Scope, Shape};
use casewright::views::graph::Layout;
use casewright::views::tasks::LayOutDiagram;
use leptos::prelude::*;
use std::sync::Arc;

/// With fewer places there is no need to choose among them.
const FEW_PLACES: usize = 12;

/// A diagram with its layout and the model text that both are of.
#[derive(Default, PartialEq)]
struct Picture {
    text: String,
    diagram: Diagram,
    layout: Arc<Layout>,
    /// Why there is no layout.
    refusal: Option<String>,
}

#[derive(Clone, Copy)]
struct Board {
    steps: Steps,
    is_process: bool,
    picture: Memo<Arc<Picture>>,
    marks: Memo<Marks>,
    picked: Memo<Option<Picked>>,
    scope: RwSignal<Scope>,
    /// The kind of place whose form is open.
    adding: RwSignal<Option<Shape>>,
    camera: Camera,
}

impl Picture {
    /// A name that outlasts most edits, which indices do not.
    fn key(&self, picked: Picked) -> String {
        match picked {
            Picked::Node(place) => format!("place {}", self.diagram.places[place].name),
            Picked::Edge(arrow) => {
                let arrow = &self.diagram.arrows[arrow];
                format!("arrow {} {}", arrow.line, arrow.from)
            }
        }
    }

    fn find(&self, key: &str) -> Option<Picked> {
        let (places, arrows) = (0..self.diagram.places.len(), 0..self.diagram.arrows.len());
        places.map(Picked::Node).chain(arrows.map(Picked::Edge)).find(|picked| self.key(*picked) == key)
    }

    /// The name of a state or node in the model.
    fn name(&self, place: usize) -> Option<String> {
        let place = &self.diagram.places[place];
        (place.shape != Shape::AnyState).then(|| place.name.clone())
    }
}

impl Board {
    fn new(is_process: bool) -> Self {
        let (steps, scope) = (Steps::new(), RwSignal::new(Scope::default()));
        let feature = steps.editing.feature;
        let found = Memo::new(move |_| {
            let suite = feature.suite.get().filter(|_| !is_process && steps.table.read().states == [None]);
            suite.and_then(|suite| Some(suite.behaviour.as_ref()?.transitions.clone())).unwrap_or_default()
        });
        let task = move || LayOutDiagram { model: feature.model.get(), found: found.get(), scope: scope.get() };
        let laid_out = worked_out("drawing the graph", task);
        let picture = Memo::new(move |_| {
            let Some(answer) = laid_out.get() else { return Arc::default() };
            let (LayOutDiagram { model, found, .. }, layout) = &*answer;
            let (refusal, layout) = (layout.as_ref().err().cloned(), layout.clone().unwrap_or_default().into());
            Arc::new(Picture { text: model.clone(), diagram: Diagram::new(model, found), layout, refusal })
        });
        let marks = Memo::new(move |_| {
            let picture: Arc<Picture> = picture.get();
            let suite = feature.suite.get().filter(|_| !feature.stale.get() && picture.text == *feature.model.read());
            picture.diagram.marks(suite.as_ref().and_then(|suite| suite.behaviour.as_ref()))
        });
        let picked = Memo::new(move |_| match &*feature.selection.read() {
            Selection::Node { key, .. } => picture.read().find(key),
            _ => None,
        });
        let camera =
            Camera::new(Signal::derive(move || picture.with(|own| (own.layout.width, own.layout.height))), 0.85);
        Self { steps, is_process, picture, marks, picked, scope, adding: RwSignal::default(), camera }
    }

    fn pick(self, picked: Option<Picked>) {
        let picture = self.picture.get_untracked();
        let selection = picked.map_or(Selection::None, |picked| {
            let requirements = match picked {
                Picked::Node(place) => &picture.diagram.places[place].requirements,
                Picked::Edge(arrow) => &picture.diagram.arrows[arrow].requirements,
            };
            Selection::Node { key: picture.key(picked), requirements: requirements.clone() }
        });
        self.adding.set(None);
        self.steps.editing.clear();
        self.steps.editing.feature.selection.set(selection);
    }

    fn show(self, scope: Scope) {
        self.scope.set(scope);
        self.camera.follow();
    }

    /// Makes an edit that refers to what is on screen, and says whether it could be made.
    fn edit(self, label: &str, edit: &dyn Fn(&str) -> Edited) -> bool {
        let drawn = self.picture.get_untracked();
        let made =
            self.steps.editing.commit(label, |text| if text == drawn.text { edit(text) } else { Err(outdated()) });
        made.then(|| focus_soon("#graph-canvas")).is_some()
    }

    fn act(self, gesture: Gesture) {
        let picture = self.picture.get_untracked();
        let is_partial = picture.layout.nodes.contains(&None);
        match gesture {
            Gesture::Pick(picked) => self.pick(picked),
            Gesture::Key(key @ ('n' | 'p'), picked) => self.pick(Some(next_arrow(&picture, picked, key == 'p'))),
            Gesture::Key('a', Picked::Node(place)) if is_partial => {
                self.show(Scope::Around(picture.diagram.places[place].name.clone()));
            }
            _ if picture.diagram.is_derived => {}
            Gesture::Connect(from, to) => self.connect(&picture, from, to),
            Gesture::Open(Picked::Node(_)) => focus_soon(".graph-panel :is(input, button)"),
            Gesture::Open(Picked::Edge(arrow))
                if picture.text == *self.steps.editing.feature.model.read_untracked() =>
            {
                self.steps.open(picture.diagram.arrows[arrow].line);
            }
            Gesture::Delete(picked) => self.delete(&picture, picked),
            _ => {}
        }
    }

    /// A plain flow is drawn at once; a step or a decision's flow needs more said about it.
    fn connect(self, picture: &Picture, from: usize, to: usize) {
        let (source, target) = (picture.name(from), picture.name(to).filter(|_| from != to || self.is_process));
        let Some(kind) = picture.diagram.places[from].shape.node_kind() else {
            let form = StepForm { sources: source.into_iter().collect(), target, ..StepForm::default() };
            return self.steps.opened.set(Some(Link::Step(form)));
        };
        let form = FlowForm { from: source.unwrap_or_default(), to: target.unwrap_or_default(), ..FlowForm::default() };
        match kind {
            NodeKind::Decision => self.steps.opened.set(Some(Link::Flow(form))),
            NodeKind::End => _ = self.edit("adding a flow", &|_| Err("No flow can leave an end.".to_owned())),
            _ => _ = self.edit("adding a flow", &|text| form.save(text)),
        }
    }

    fn delete(self, picture: &Picture, picked: Picked) {
        let deleted = match picked {
            Picked::Node(place) => picture
                .name(place)
                .is_some_and(|name| self.edit("deleting a node", &|text| places::delete(text, &name))),
            Picked::Edge(arrow) => {
                let arrow = &picture.diagram.arrows[arrow];
                let from = picture.name(arrow.from);
                self.edit("deleting an arrow", &|text| steps::delete(text, arrow.line, from.as_deref()))
            }
        };
        if deleted {
            self.pick(None);
        }
    }
}

/// Goes round a place and the arrows that leave it.
fn next_arrow(picture: &Picture, picked: Picked, backwards: bool) -> Picked {
    let arrows = &picture.diagram.arrows;
    let place = match picked {
        Picked::Node(place) => place,
        Picked::Edge(arrow) => arrows[arrow].from,
    };
    let leaving = (0..arrows.len()).filter(|arrow| arrows[*arrow].from == place).map(Picked::Edge);
    let round: Vec<Picked> = leaving.chain([Picked::Node(place)]).collect();
    let at = round.iter().position(|each| *each == picked).unwrap_or(0);
    round[(at + if backwards { round.len() - 1 } else { 1 }) % round.len()]
}

/// `switch` chooses between the kinds of graph.
pub fn diagram(is_process: bool, switch: AnyView) -> AnyView {
    let board = Board::new(is_process);
    let model = board.steps.editing.feature.model;
    let surface = Surface {
        camera: board.camera,
        layout: Signal::derive(move || board.picture.read().layout.clone()),
        picked: board.picked,
        target: RwSignal::default(),
        act: Callback::new(move |gesture| board.act(gesture)),
    };
    let busy = Signal::derive(move || board.picture.read().text != *model.read());
    let cover = move || {
        let picture = board.picture.get();
        let (title, hint) = match &picture.refusal {
            Some(why) => ("No picture", format!("{why} Choose a part of it under Show.")),
            None if !picture.diagram.places.is_empty() || busy.get() => return None,
            None if is_process => {
                ("Draw a process", "Add activities, decisions and an end, then drag from each to the next.".into())
            }
            None => (
                "Draw a state graph",
                "Add the states, the start first. Then drag from one to another for each step.".into(),
            ),
        };
        Some(view! { <Empty title><p>{hint}</p></Empty> })
    };
    let panel = move || {
        afresh(match board.adding.get() {
            Some(shape) => untrack(|| inspector::adding_form(board, shape)),
            None => inspector::inspector(board),
        })
    };
    let label = if is_process { "Process" } else { "State graph" };
    view! {
        {toolbar(board, switch)}
        {move || board.picture.read().diagram.is_derived.then(StaleNote)}
        {canvas(surface, label, busy, drawing::drawing(board, surface), (cover, scope_picker(board)).into_any())}
        <section class="graph-panel" aria-label="Graph details" tabindex="0">{board.steps.editing.problem()} {panel}</section>
        {board.steps.dialog("#graph-canvas")}
    }
    .into_any()
}

fn toolbar(board: Board, switch: AnyView) -> AnyView {
    let button = |noun: &'static str, run: Callback<()>| {
        view! {
            <button class="button" aria-label=format!("Add {noun}") on:click=move |_| run.run(())>{Icon::Plus.view()} {capitalised(noun)}</button>
        }
    };
    let place = move |shape: Shape| {
        let open = move |()| {
            board.pick(None);
            board.adding.set(Some(shape));
            board.camera.follow();
            focus_soon(".graph-panel input");
        };
        button(shape.name(), Callback::new(open))
    };
    let step = move |()| {
        let from = if let Some(Picked::Node(place)) = board.picked.get() { Some(place) } else { None };
        let sources =
            from.and_then(|from| board.picture.with(|own| own.name(from).filter(|_| !own.diagram.is_derived)));
        board.steps.opened.set(Some(Link::Step(StepForm { sources: Vec::from_iter(sources), ..StepForm::default() })));
    };
    let buttons: Vec<_> = match board.is_process {
        true => NodeKind::ALL.map(Shape::Node).map(place).into(),
        false => vec![place(Shape::State), button("step", Callback::new(step))],
    };
    view! { <div class="toolbar graph-bar">{switch} {buttons}</div> }.into_any()
}

/// Chooses between the whole diagram and the neighbourhood of a place.
fn scope_picker(board: Board) -> AnyView {
    let names = Memo::new(move |_| {
        board.picture.read().diagram.places.values().map(|place| place.name.clone()).collect::<Vec<_>>()
    });
    let scope = Memo::new(move |_| match board.scope.get() {
        Scope::Readable if board.picture.read().layout.nodes.contains(&None) => Scope::Readable,
        Scope::Readable => Scope::Whole,
        chosen => chosen,
    });
    let filter = move || {
        let wide = [(Scope::Whole, "Everything".to_owned()), (Scope::Readable, "The start".to_owned())];
        let near = names.get().into_iter().map(|name| (Scope::Around(name.clone()), format!("Around {name}")));
        let is_large = board.picture.with(|own| own.layout.nodes.contains(&None) || own.refusal.is_some());
        let choices = wide.into_iter().take(1 + usize::from(scope.get() == Scope::Readable)).chain(near).collect();
        (is_large || names.read().len() > FEW_PLACES)
            .then(|| picker("Show", choices, scope.into(), move |scope| board.show(scope)))
    };
    view! { <div class="graph-scope">{filter}</div> }.into_any()
}
