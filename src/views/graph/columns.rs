//! Which column each node is in. A general layout would scatter causes and effects to keep edges short,
//! but a cause-effect graph is read with all causes on the left and all effects on the right.

use super::{Edge, EdgeKind, Graph, NodeKind};
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// For nodes, in ascending order, that `edges` join into one piece. Only an `else`, or an edge in a circle,
/// does not lead to a later column.
pub fn columns(graph: &Graph, nodes: &[usize], edges: &[&Edge]) -> FxHashMap<usize, usize> {
    // The rules of an `else` chain count as one node, so that they stand above each other.
    let mut heads: FxHashMap<usize, usize> = nodes.iter().map(|node| (*node, *node)).collect();
    for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Else) {
        heads.insert(edge.to, heads[&edge.from]);
    }
    let mut flow = DiGraphMap::<usize, (), FxBuildHasher>::default();
    nodes.iter().for_each(|node| _ = flow.add_node(heads[node]));
    // A rule that reads the result it sets makes a circle, which is best opened where the result is read.
    let circles: FxHashMap<usize, usize> = {
        let mut whole = flow.clone();
        edges.iter().for_each(|edge| _ = whole.add_edge(heads[&edge.from], heads[&edge.to], ()));
        let groups = kosaraju_scc(&whole).into_iter().enumerate();
        groups.flat_map(|(group, members)| members.into_iter().map(move |node| (node, group))).collect()
    };
    for edge in edges {
        let (from, to) = (heads[&edge.from], heads[&edge.to]);
        let reads_back = circles[&from] == circles[&to]
            && edge.kind == EdgeKind::Data
            && graph.nodes[edge.to].kind == NodeKind::Cause;
        if from != to && !reads_back {
            flow.add_edge(from, to, ());
        }
    }
    let order: Vec<usize> = kosaraju_scc(&flow).into_iter().rev().flatten().collect();
    let kind = |node: usize| graph.nodes[node].kind;
    let before = |node: usize| flow.neighbors_directed(node, petgraph::Incoming);
    let has_fields = order.iter().any(|node| kind(*node) == NodeKind::Variable && before(*node).next().is_none());
    let mut columns: FxHashMap<usize, usize> = FxHashMap::default();
    for &node in &order {
        let first = usize::from(has_fields && kind(node) != NodeKind::Variable);
        columns.insert(node, before(node).filter_map(|from| Some(columns.get(&from)? + 1)).fold(first, usize::max));
    }
    let last = columns.values().copied().max().unwrap_or(0);
    for &node in order.iter().rev().filter(|node| !matches!(kind(**node), NodeKind::Cause | NodeKind::Variable)) {
        let latest = flow.neighbors(node).map(|to| columns[&to].saturating_sub(1)).min();
        let is_end = matches!(kind(node), NodeKind::Effect | NodeKind::Validity) || before(node).next().is_none();
        if is_end {
            columns.insert(node, latest.unwrap_or(last).max(columns[&node]));
        }
    }
    nodes.iter().map(|node| (*node, columns[&heads[node]])).collect()
}
