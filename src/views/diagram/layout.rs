//! Where places, arrows and labels go: the start at the top, and what follows below it.

use super::{Arrow, Diagram, Place, Shape};
use crate::limits::MAX_DIAGRAM_ARROWS;
use crate::model::behaviour::syntax::NodeKind;
use crate::views::graph::{Dagre, Frame, Layout, Point, breadth, wrapped_to};
use dugong::graphlib::GraphOptions;
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

/// Of a line in an arrow's label, and of one in a place's name.
pub const LINE_HEIGHT: f64 = 14.0;
pub const NAME_HEIGHT: f64 = 16.0;
/// Labels on one line between two places, or inside one state.
const STACKED: usize = 6;
/// A diagram with more lines between its places opens on a neighbourhood.
const READABLE: usize = 70;
/// A diagram that is wider is turned on its side, if that makes it narrower.
const WIDE: f64 = 1100.0;
/// Lines in a neighbourhood.
const NEAR: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// All of a small diagram, and the start of a large one.
    #[default]
    Readable,
    Whole,
    Around(String),
}

/// The arrows between each two places, which share one line.
type Bundles = IndexMap<(usize, usize), Vec<usize>>;

impl Place {
    /// A long identifier stays whole, and the conditions of a derived state get a line each.
    pub fn lines(&self) -> Vec<String> {
        let letters = self.name.split(' ').map(breadth).max().unwrap_or(0).clamp(26, 40);
        let parts = if self.shape.node_kind().is_some() { 1 } else { 6 };
        self.name.splitn(parts, ", ").flat_map(|part| wrapped_to(part, letters, 4)).collect()
    }
}

impl Diagram {
    /// An arrow's label.
    pub fn lines(&self, arrow: &Arrow) -> Vec<String> {
        if self.is_inner(arrow) {
            let title = format!("{} {}", if arrow.refused { "⊘" } else { "↻" }, arrow.title());
            let cut = if title.chars().count() > 36 { "…" } else { "" };
            return vec![title.chars().take(36).chain(cut.chars()).collect()];
        }
        let guard = if arrow.guard.is_empty() { String::new() } else { format!("[{}]", arrow.guard) };
        [wrapped_to(&arrow.name, 28, 3), wrapped_to(&guard, 28, 3)].concat()
    }

    fn label(&self, arrow: usize) -> Frame {
        let lines = self.lines(&self.arrows[arrow]);
        let width = lines.iter().map(|line| breadth(line) as f64 * 6.0 + 10.0).fold(0.0, f64::max);
        Frame { x: 0.0, y: 0.0, width, height: lines.len() as f64 * LINE_HEIGHT + 2.0 }
    }

    /// The labelled ones among `arrows`, as many as fit.
    fn stack(&self, arrows: &[usize]) -> Stack {
        let labels = arrows.iter().map(|arrow| (*arrow, self.label(*arrow))).filter(|(_, label)| label.width > 0.0);
        let labels: Vec<_> = labels.take(STACKED).collect();
        let width = labels.iter().map(|(_, label)| label.width).fold(0.0, f64::max);
        Stack { width, height: labels.iter().map(|(_, label)| label.height).sum(), labels }
    }
}

struct Stack {
    labels: Vec<(usize, Frame)>,
    width: f64,
    height: f64,
}

impl Stack {
    fn put(&self, x: f64, mut top: f64, width: f64, layout: &mut Layout) {
        for (arrow, label) in &self.labels {
            layout.labels[*arrow] = Some(Frame { x, y: top + label.height / 2.0, width, ..*label });
            top += label.height;
        }
    }
}

fn size(place: &Place, inner: &Stack) -> (f64, f64) {
    let lines = place.lines();
    let text = lines.iter().map(|line| breadth(line) as f64 * 7.0).fold(36.0, f64::max);
    let margin = match place.shape {
        Shape::StartState | Shape::Node(NodeKind::Decision | NodeKind::Parallel) => 46.0,
        _ => 26.0,
    };
    let below = if inner.labels.is_empty() { 0.0 } else { inner.height + 6.0 };
    ((text + margin).max(inner.width + 10.0), lines.len() as f64 * NAME_HEIGHT + 14.0 + below)
}

/// The lines nearest to a place, outgoing ones first. All of its own are kept, as far as they can be drawn.
fn around(centre: usize, all: &Bundles) -> IndexSet<(usize, usize)> {
    let (mut places, mut lines) = (IndexSet::from([centre]), IndexSet::new());
    for turn in 0.. {
        let Some(&place) = places.get_index(turn) else { break };
        let own = all.keys().filter(|(from, _)| *from == place).chain(all.keys().filter(|(_, to)| *to == place));
        let new: Vec<_> = own.filter(|ends| !lines.contains(*ends)).take(READABLE).collect();
        if turn > 0 && lines.len() + new.len() > NEAR {
            break;
        }
        places.extend(new.iter().flat_map(|ends| [ends.0, ends.1]));
        lines.extend(new);
    }
    lines
}

/// The error says why there is no picture.
pub fn layout(diagram: &Diagram, scope: &Scope) -> Result<Layout, String> {
    let (mut bundles, mut inner) = (Bundles::new(), vec![Vec::new(); diagram.places.len()]);
    for (at, arrow) in diagram.arrows.iter().enumerate() {
        match diagram.is_inner(arrow) {
            true => inner[arrow.from].push(at),
            false => bundles.entry((arrow.from, arrow.to)).or_default().push(at),
        }
    }
    let is_start = |at: &usize| matches!(diagram.places[*at].shape, Shape::StartState | Shape::Node(NodeKind::Start));
    let mut places: IndexSet<usize> = (0..inner.len()).filter(is_start).chain(0..inner.len()).collect();
    let amount = bundles.len().max(places.len());
    let chosen = if let Scope::Around(name) = scope { diagram.find(name) } else { None };
    if let Some(centre) = chosen.or(places.first().copied().filter(|_| *scope != Scope::Whole && amount > READABLE)) {
        let near = around(centre, &bundles);
        bundles.retain(|ends, _| near.contains(ends));
        places.retain(|place| *place == centre || near.iter().any(|ends| ends.0 == *place || ends.1 == *place));
    } else if amount > MAX_DIAGRAM_ARROWS {
        return Err(format!("This graph has over {MAX_DIAGRAM_ARROWS} arrows or nodes, which is too many to read."));
    }
    let inner: Vec<Stack> = places.iter().map(|place| diagram.stack(&inner[*place])).collect();
    let downwards = arrange(diagram, (&places, &inner), &bundles, false)?;
    if downwards.width <= WIDE {
        return Ok(downwards);
    }
    let sideways = arrange(diagram, (&places, &inner), &bundles, true)?;
    Ok(if sideways.width < downwards.width { sideways } else { downwards })
}

/// Makes a line pass straight through its label, so that the label is seen to be on it.
fn through(points: &[Point], label: Frame, sideways: bool) -> Vec<Point> {
    let along = |point: Point| if sideways { point.0 } else { point.1 };
    let half = along((label.width, label.height)) / 2.0 + 3.0;
    let mut route = points[..1.min(points.len())].to_vec();
    for pair in points.windows(2) {
        let (point, ahead) = (pair[1], half.copysign(along(pair[1]) - along(pair[0])));
        if label.width > 0.0 && (point.0 - label.x).hypot(point.1 - label.y) < 1.0 {
            route.extend(
                [-ahead, ahead].map(|by| if sideways { (point.0 + by, point.1) } else { (point.0, point.1 + by) }),
            );
        } else {
            route.push(point);
        }
    }
    route
}

fn arrange(
    diagram: &Diagram,
    (places, inner): (&IndexSet<usize>, &[Stack]),
    bundles: &Bundles,
    sideways: bool,
) -> Result<Layout, String> {
    let mut dagre = Dagre::new(GraphOptions { multigraph: true, compound: false, directed: true });
    let is_process = diagram.places.values().any(|place| place.shape.node_kind().is_some());
    let (rankdir, nodesep, ranksep) = match sideways {
        true => (RankDir::LR, 18.0, 110.0),
        false => (RankDir::TB, 36.0, if is_process { 34.0 } else { 52.0 }),
    };
    dagre.set_graph(GraphLabel { rankdir, nodesep, ranksep, edgesep: 12.0, ..GraphLabel::default() });
    for (place, inner) in places.iter().zip(inner) {
        let (width, height) = size(&diagram.places[*place], inner);
        dagre.set_node(place.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
    }
    let stacks: Vec<Stack> = bundles.values().map(|arrows| diagram.stack(arrows)).collect();
    for ((from, to), Stack { width, height, .. }) in bundles.keys().zip(&stacks) {
        let label = EdgeLabel { width: *width, height: *height, minlen: 1, weight: 1.0, ..EdgeLabel::default() };
        dagre.set_edge_named(from.to_string(), to.to_string(), None::<String>, Some(label));
    }
    let mut layout = Layout {
        nodes: vec![None; diagram.places.len()],
        edges: vec![Vec::new(); diagram.arrows.len()],
        labels: vec![None; diagram.arrows.len()],
        ..Layout::default()
    };
    if places.is_empty() {
        return Ok(layout);
    }
    dugong::layout(&mut dagre).map_err(|error| format!("The graph could not be laid out: {error}"))?;
    for (place, inner) in places.iter().zip(inner) {
        let Some(&NodeLabel { x: Some(x), y: Some(y), width, height, .. }) = dagre.node(&place.to_string()) else {
            continue;
        };
        layout.nodes[*place] = Some(Frame { x, y, width, height });
        inner.put(x, y + height / 2.0 - inner.height - 3.0, width - 10.0, &mut layout);
    }
    for (((from, to), arrows), stack) in bundles.iter().zip(&stacks) {
        let Some(line) = dagre.edge(&from.to_string(), &to.to_string(), None) else { continue };
        let label =
            Frame { x: line.x.unwrap_or(0.0), y: line.y.unwrap_or(0.0), width: stack.width, height: stack.height };
        let route = through(&line.points.iter().map(|at| (at.x, at.y)).collect::<Vec<_>>(), label, sideways);
        arrows.iter().for_each(|arrow| layout.edges[*arrow].clone_from(&route));
        stack.put(label.x, label.y - stack.height / 2.0, stack.width, &mut layout);
    }
    let widest = layout.edges.iter().flatten().map(|point| point.0).fold(dagre.graph().width, f64::max);
    Ok(Layout { width: widest, height: dagre.graph().height, ..layout })
}
