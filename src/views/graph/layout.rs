//! Where nodes and edges go: causes on the left, effects on the right.

use super::{EdgeKind, Graph, Node, NodeKind};
use crate::limits::MAX_GRAPH_EDGES;
use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use serde::{Deserialize, Serialize};

const LINE_LETTERS: usize = 26;
const MAX_LINES: usize = 3;
const GAP: f64 = 14.0;
/// The least distance between the columns in which unconnected nodes wait.
const COLUMN: f64 = 260.0;

/// In the order of the graph's nodes and edges; `None` and empty for those that are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub nodes: Vec<Option<Frame>>,
    /// The points that each edge passes between its ends.
    pub edges: Vec<Vec<Point>>,
    pub width: f64,
    pub height: f64,
}

pub type Point = (f64, f64);

/// A node's centre and size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// In widths of a Latin letter; East Asian letters take two.
fn breadth(text: &str) -> usize {
    text.chars().map(|letter| 1 + usize::from(letter >= '\u{2e80}')).sum()
}

/// A label in lines that fit its node.
pub fn wrapped(label: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split_whitespace() {
        match lines.last_mut().filter(|line| breadth(line) + breadth(word) < LINE_LETTERS) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.extend(word.chars().collect::<Vec<_>>().chunks(LINE_LETTERS).map(String::from_iter)),
        }
    }
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES);
        lines[MAX_LINES - 1].push('…');
    }
    lines
}

fn frame(node: &Node) -> Frame {
    let lines = wrapped(&node.label);
    let text = lines.iter().map(|line| breadth(line) as f64 * 7.3).fold(breadth(&node.caption) as f64 * 5.8, f64::max);
    let captioned = if node.caption.is_empty() { 0.0 } else { 13.0 };
    let (width, height) = match lines.len() {
        0 => (40.0, 26.0),
        count => (text + if node.join.is_some() { 52.0 } else { 28.0 }, count as f64 * 16.0 + 18.0 + captioned),
    };
    Frame { x: 0.0, y: 0.0, width: width.round(), height }
}

/// Places the nodes that are `shown`. The error says why there is no picture.
pub fn layout(graph: &Graph, shown: &[bool]) -> Result<Layout, String> {
    let edges = || graph.edges.iter().enumerate().filter(|(_, edge)| shown[edge.from] && shown[edge.to]);
    if edges().count() > MAX_GRAPH_EDGES {
        return Err(format!("This graph has over {MAX_GRAPH_EDGES} arrows, which is too many to draw."));
    }
    let mut dagre = graphlib::Graph::new(GraphOptions { multigraph: true, compound: false, directed: true });
    dagre.set_graph(GraphLabel {
        rankdir: RankDir::LR,
        nodesep: GAP,
        edgesep: 6.0,
        ranksep: 70.0,
        ..GraphLabel::default()
    });
    let mut frames: Vec<Option<Frame>> =
        graph.nodes.iter().zip(shown).map(|(node, shown)| shown.then(|| frame(node))).collect();
    // Were `else` ranked like other edges, a table of rules would be as wide as it is long.
    let ranked = || edges().filter(|(_, edge)| edge.kind != EdgeKind::Else && edge.from != edge.to);
    let mut connected = vec![false; frames.len()];
    ranked().for_each(|(_, edge)| (connected[edge.from], connected[edge.to]) = (true, true));
    for (index, frame) in frames.iter().enumerate().filter(|(index, _)| connected[*index]) {
        let (width, height) = frame.map_or((0.0, 0.0), |frame| (frame.width, frame.height));
        dagre.set_node(index.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
    }
    for (index, edge) in ranked() {
        dagre.set_edge_named(
            edge.from.to_string(),
            edge.to.to_string(),
            Some(index.to_string()),
            Some(EdgeLabel::default()),
        );
    }
    let mut layout = Layout { edges: vec![Vec::new(); graph.edges.len()], ..Layout::default() };
    if connected.contains(&true) {
        dugong::layout(&mut dagre).map_err(|error| format!("The graph could not be laid out: {error}"))?;
        (layout.width, layout.height) = (dagre.graph().width, dagre.graph().height);
    }
    for (index, frame) in frames.iter_mut().enumerate() {
        if let (Some(frame), Some(placed)) = (frame, dagre.node(&index.to_string())) {
            (frame.x, frame.y) = (placed.x.unwrap_or(0.0), placed.y.unwrap_or(0.0));
        }
    }
    for (index, edge) in ranked() {
        let placed = dagre.edge(&edge.from.to_string(), &edge.to.to_string(), Some(&index.to_string()));
        let points = placed.map_or(&[][..], |placed| &placed.points);
        // Every other inner point lies between two columns; the rest pass the nodes of a column.
        let passing = points.iter().take(points.len().saturating_sub(1)).skip(2).step_by(2);
        layout.edges[index] = passing.map(|point| (point.x, point.y)).collect();
    }
    park(graph, &mut frames, &connected, &mut layout);
    layout.nodes = frames;
    Ok(layout)
}

/// Puts unconnected nodes below the rest, in a column for their kind, so that there is room to draw arrows.
fn park(graph: &Graph, frames: &mut [Option<Frame>], connected: &[bool], layout: &mut Layout) {
    let mut bottoms = [if layout.height > 0.0 { layout.height + GAP } else { 0.0 }; 3];
    let width = layout.width.max(2.6 * COLUMN);
    for ((node, frame), _) in graph.nodes.iter().zip(frames).zip(connected).filter(|(_, connected)| !**connected) {
        let Some(frame) = frame else { continue };
        let (column, x) = match node.kind {
            NodeKind::Cause | NodeKind::Variable => (0, frame.width / 2.0),
            NodeKind::Gate | NodeKind::Intermediate => (1, width / 2.0),
            NodeKind::Effect | NodeKind::Validity => (2, width - frame.width / 2.0),
        };
        (frame.x, frame.y) = (x, bottoms[column] + frame.height / 2.0);
        layout.width = layout.width.max(x + frame.width / 2.0);
        layout.height = layout.height.max(bottoms[column] + frame.height);
        bottoms[column] += frame.height + GAP;
    }
}
