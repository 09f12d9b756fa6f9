//! Where nodes and edges go: causes on the left, effects on the right.

use super::columns::columns;
use super::geometry::{Frame, Layout, Point, breadth, wrapped_to};
use super::{Edge, EdgeKind, Graph, Node, NodeKind};
use crate::limits::MAX_GRAPH_EDGES;
use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use indexmap::IndexMap;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

const LINE_LETTERS: usize = 21;
const MAX_LINES: usize = 4;
/// Between nodes in a column.
const GAP: f64 = 12.0;
/// The least and the most room between columns.
const LANE: (f64, f64) = (46.0, 380.0);
/// Small graphs are spread to this width, which leaves room to draw arrows.
const WIDTH: f64 = 620.0;

/// A label in lines that fit its node.
pub fn wrapped(label: &str) -> Vec<String> {
    wrapped_to(label, LINE_LETTERS, MAX_LINES)
}

fn frame(node: &Node) -> Frame {
    let lines = wrapped(&node.label);
    let text = lines.iter().map(|line| breadth(line) as f64 * 6.9).fold(breadth(&node.caption) as f64 * 5.3, f64::max);
    let captioned = if node.caption.is_empty() { 0.0 } else { 13.0 };
    let (width, height) = match lines.len() {
        0 => (40.0, 26.0),
        count => (text + if node.join.is_some() { 50.0 } else { 22.0 }, count as f64 * 16.0 + 14.0 + captioned),
    };
    Frame { x: 0.0, y: 0.0, width: width.round(), height }
}

/// Nodes that edges join, and the indices of those edges.
#[derive(Default)]
struct Piece {
    nodes: Vec<usize>,
    edges: Vec<usize>,
    columns: FxHashMap<usize, usize>,
    widths: Vec<f64>,
}

/// Places the nodes that are `shown`, piece below piece. The error says why there is no picture.
pub fn layout(graph: &Graph, shown: &[bool]) -> Result<Layout, String> {
    let edges: Vec<usize> =
        (0..graph.edges.len()).filter(|at| shown[graph.edges[*at].from] && shown[graph.edges[*at].to]).collect();
    if edges.len() > MAX_GRAPH_EDGES {
        return Err(format!("This graph has over {MAX_GRAPH_EDGES} arrows, which is too many to draw."));
    }
    let mut joined = UnionFind::new(graph.nodes.len());
    edges.iter().for_each(|at| _ = joined.union(graph.edges[*at].from, graph.edges[*at].to));
    let mut pieces: IndexMap<usize, Piece> = IndexMap::new();
    edges.iter().for_each(|at| pieces.entry(joined.find(graph.edges[*at].to)).or_default().edges.push(*at));
    let mut loose = Vec::new();
    for node in (0..graph.nodes.len()).filter(|node| shown[*node]) {
        pieces.get_mut(&joined.find(node)).map_or(&mut loose, |piece| &mut piece.nodes).push(node);
    }
    let mut layout = Layout {
        nodes: vec![None; graph.nodes.len()],
        edges: vec![Vec::new(); graph.edges.len()],
        width: WIDTH,
        ..Layout::default()
    };
    // A tall graph is shown smaller, which leaves room to spread its edges.
    layout.width = (shown.iter().filter(|shown| **shown).count() as f64 * 45.0).clamp(WIDTH, 1.65 * WIDTH);
    for piece in pieces.values_mut() {
        piece.columns =
            columns(graph, &piece.nodes, &piece.edges.iter().map(|at| &graph.edges[*at]).collect::<Vec<_>>());
        piece.widths = vec![0.0; piece.columns.values().max().map_or(0, |last| last + 1)];
        for node in &piece.nodes {
            let width = &mut piece.widths[piece.columns[node]];
            *width = width.max(frame(&graph.nodes[*node]).width);
        }
        layout.width = layout.width.max(piece.widths.iter().map(|width| width + LANE.0).sum::<f64>() - LANE.0);
    }
    for piece in pieces.values() {
        place(graph, piece, &mut layout)?;
    }
    park(graph, &loose, &mut layout);
    Ok(layout)
}

pub type Dagre = graphlib::Graph<NodeLabel, EdgeLabel, GraphLabel>;

/// Has the layout library order the nodes in each column, so that few edges cross.
fn ordered(graph: &Graph, piece: &Piece) -> Result<Dagre, String> {
    let mut dagre = Dagre::new(GraphOptions { multigraph: true, compound: false, directed: true });
    dagre.set_graph(GraphLabel { rankdir: RankDir::LR, nodesep: GAP, edgesep: 4.0, ..GraphLabel::default() });
    for node in &piece.nodes {
        let Frame { width, height, .. } = frame(&graph.nodes[*node]);
        dagre.set_node(node.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
    }
    let mut last_input = FxHashMap::default();
    for at in &piece.edges {
        let Edge { from, to, kind } = &graph.edges[*at];
        // An `else` is kept near the rule before it by an unseen edge from one of that rule's inputs.
        let from = if *kind == EdgeKind::Else { last_input.get(from).copied() } else { Some(*from) };
        let Some(from) = from else { continue };
        let (start, end) = if piece.columns[&from] < piece.columns[to] { (from, *to) } else { (*to, from) };
        let minlen = piece.columns[&end] - piece.columns[&start];
        if minlen > 0 {
            // The library's default weight is 0, with which it would not mind crossings.
            let weight = if *kind == EdgeKind::Data { 1.0 } else { 2.0 };
            last_input.entry(end).or_insert(start);
            dagre.set_edge_named(
                start.to_string(),
                end.to_string(),
                Some(at.to_string()),
                Some(EdgeLabel { minlen, weight, ..EdgeLabel::default() }),
            );
        }
    }
    dugong::layout(&mut dagre).map_err(|error| format!("The graph could not be laid out: {error}"))?;
    Ok(dagre)
}

fn place(graph: &Graph, piece: &Piece, layout: &mut Layout) -> Result<(), String> {
    let dagre = ordered(graph, piece)?;
    let top = if layout.height > 0.0 { layout.height + 2.0 * GAP } else { 0.0 };
    let room = (layout.width - piece.widths.iter().sum::<f64>()) / (piece.widths.len().max(2) - 1) as f64;
    let lane = room.min(LANE.1);
    let lefts: Vec<f64> =
        piece.widths.iter().scan(0.0, |next, width| Some(std::mem::replace(next, *next + width + lane))).collect();
    let right = |column: usize| lefts[column] + piece.widths[column];
    let height = |node: usize| top + dagre.node(&node.to_string()).and_then(|placed| placed.y).unwrap_or(0.0);
    // Nodes that no edge ties to a column can be given the same height; they then move down.
    let mut bottoms = vec![f64::MIN; piece.widths.len()];
    let mut downwards = piece.nodes.clone();
    downwards.sort_by(|a, b| height(*a).total_cmp(&height(*b)));
    for node in downwards {
        let (column, mut frame) = (piece.columns[&node], frame(&graph.nodes[node]));
        if graph.nodes[node].kind != NodeKind::Gate {
            frame.width = piece.widths[column];
        }
        (frame.x, frame.y) =
            (lefts[column] + frame.width / 2.0, height(node).max(bottoms[column] + GAP + frame.height / 2.0));
        bottoms[column] = frame.y + frame.height / 2.0;
        layout.nodes[node] = Some(frame);
    }
    for at in piece.edges.iter().filter(|at| graph.edges[**at].kind != EdgeKind::Else) {
        let Edge { from, to, .. } = graph.edges[*at];
        let (first, last) = (piece.columns[&from], piece.columns[&to]);
        let Some((source, target)) = layout.nodes[from].zip(layout.nodes[to]) else { continue };
        let ends = [(source.x + source.width / 2.0, source.y), (target.x - target.width / 2.0, target.y)];
        let others = piece.nodes.iter().filter(|node| **node != from && (first..last).contains(&piece.columns[*node]));
        if first < last && !others.filter_map(|node| layout.nodes[*node]).any(|other| is_in_the_way(other, ends)) {
            continue;
        }
        let (start, end) = if first < last { (from, to) } else { (to, from) };
        let placed = dagre.edge(&start.to_string(), &end.to_string(), Some(&at.to_string()));
        // After its start, the library's points lie by turns between two columns and in one.
        let heights =
            placed.into_iter().flat_map(|placed| &placed.points).skip(2).step_by(2).map(|point| top + point.y);
        let passed = (first.min(last) + 1..first.max(last)).zip(heights);
        let mut passing: Vec<Point> = passed.flat_map(|(column, y)| [(lefts[column], y), (right(column), y)]).collect();
        if first > last {
            passing.reverse();
        }
        let leaving = (source.width < piece.widths[first]).then(|| (right(first), source.y));
        layout.edges[*at] = leaving.into_iter().chain(passing).collect();
    }
    layout.height = bottoms.into_iter().fold(top + dagre.graph().height, f64::max);
    Ok(())
}

/// Whether an S-shaped curve between two points may touch a node. The curve is taken to lie between the
/// straight line and a steep S.
fn is_in_the_way(node: Frame, [(x0, y0), (x1, y1)]: [Point; 2]) -> bool {
    let (left, right) = (node.x - node.width / 2.0, node.x + node.width / 2.0);
    let shares = [left, right].map(|x| ((x - x0) / (x1 - x0)).clamp(0.0, 1.0));
    let heights = shares
        .into_iter()
        .flat_map(|share| [share, (2.0 * share - 0.5).clamp(0.0, 1.0)])
        .map(|share| y0 + share * (y1 - y0));
    let (highest, lowest) = heights.fold((f64::MAX, f64::MIN), |(least, most), y| (least.min(y), most.max(y)));
    right > x0 && highest < node.y + node.height / 2.0 + 4.0 && lowest > node.y - node.height / 2.0 - 4.0
}

/// Puts unconnected nodes below the rest, on the side for their kind.
fn park(graph: &Graph, loose: &[usize], layout: &mut Layout) {
    let mut bottoms = [if layout.height > 0.0 { layout.height + 2.0 * GAP } else { 0.0 }; 3];
    for node in loose {
        let mut frame = frame(&graph.nodes[*node]);
        frame.width = frame.width.max(110.0);
        let (side, x) = match graph.nodes[*node].kind {
            NodeKind::Cause | NodeKind::Variable => (0, frame.width / 2.0),
            NodeKind::Gate | NodeKind::Intermediate => (1, layout.width / 2.0),
            NodeKind::Effect | NodeKind::Validity => (2, layout.width - frame.width / 2.0),
        };
        layout.nodes[*node] = Some(Frame { x, y: bottoms[side] + frame.height / 2.0, ..frame });
        layout.height = layout.height.max(bottoms[side] + frame.height);
        bottoms[side] += frame.height + GAP;
    }
}
