//! Writes the finished graph as `node` and `flow` statements.

use super::graph::{Graph, Kind};
use crate::formats::import::Names;
use crate::formats::import::conditions::Conditions;
use crate::model::behaviour::syntax::{Behaviour, Flow, NodeKind};
use indexmap::{IndexMap, IndexSet};
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::stable_graph::NodeIndex;

/// The nodes, and the flows.
pub fn statements(graph: &Graph, conditions: &mut Conditions) -> [Vec<String>; 2] {
    let mut taken = Names::default();
    conditions.variables.all.values().for_each(|variable| drop(taken.claim(&variable.name)));
    let names: IndexMap<NodeIndex, String> =
        in_order(graph).into_iter().map(|node| (node, taken.claim(&name(graph, node)))).collect();
    let nodes = names.iter().map(|(node, name)| Behaviour::Node(name.clone(), kind(graph.all[*node].kind)).to_string());
    [nodes.collect(), names.keys().flat_map(|node| flows_from(graph, *node, &names, conditions)).collect()]
}

fn kind(kind: Kind) -> NodeKind {
    match kind {
        Kind::Start => NodeKind::Start,
        Kind::Activity => NodeKind::Activity,
        Kind::Exclusive | Kind::Inclusive | Kind::Pass => NodeKind::Decision,
        Kind::Parallel => NodeKind::Parallel,
        Kind::End => NodeKind::End,
    }
}

/// As paths meet them, since files list them in any order.
fn in_order(graph: &Graph) -> IndexSet<NodeIndex> {
    let (mut nodes, mut at) = (IndexSet::new(), 0);
    for first in graph.of_kind(Kind::Start).into_iter().chain(graph.all.node_indices()) {
        nodes.insert(first);
        while let Some(&node) = nodes.get_index(at) {
            nodes.extend(graph.flows(node, Outgoing).into_iter().map(|(_, next)| next));
            at += 1;
        }
    }
    nodes
}

fn name(graph: &Graph, node: NodeIndex) -> String {
    let own = &graph.all[node];
    let (word, side, direction) = match (own.kind, graph.count(node, Outgoing) > 1) {
        _ if !own.name.is_empty() => return own.name.clone(),
        (Kind::End, _) => ("end", "after", Incoming),
        (Kind::Parallel, true) => ("split", "after", Incoming),
        (Kind::Parallel, false) => ("join", "before", Outgoing),
        (_, false) if graph.count(node, Incoming) > 1 => ("merge", "before", Outgoing),
        _ => ("decision", "after", Incoming),
    };
    let neighbours = graph.flows(node, direction).into_iter().map(|(_, other)| &graph.all[other].name);
    neighbours.into_iter().find(|name| !name.is_empty()).map_or(word.to_owned(), |name| format!("{word} {side} {name}"))
}

/// In the model a label makes a flow a choice, so that of any other flow is only a comment.
fn flows_from(
    graph: &Graph,
    node: NodeIndex,
    names: &IndexMap<NodeIndex, String>,
    conditions: &mut Conditions,
) -> Vec<String> {
    let (flows, mut labels) = (graph.flows(node, Outgoing), Names::default());
    let chooses = graph.all[node].kind == Kind::Exclusive && flows.len() > 1;
    let mut lines = Vec::new();
    for (flow, target) in flows {
        let (link, to) = (&graph.all[flow], names[&target].clone());
        let (is_choice, is_else) = (chooses || link.is_way_out, chooses && link.is_default);
        let label = match &link.label {
            _ if !is_choice => None,
            label if !label.is_empty() => Some(labels.claim(label)),
            _ => (link.guard.is_none() && !is_else).then(|| labels.claim(&format!("to {to}"))),
        };
        let guard = link.guard.as_ref().map(|guard| format!(" if {}", conditions.write(guard)));
        let comment = (!is_choice && !link.label.is_empty()).then(|| format!(" # {}", link.label));
        let flow = Behaviour::Flow(Flow { from: names[&node].clone(), to, label, guard: None, is_else });
        lines.push(format!("{flow}{}{}", guard.unwrap_or_default(), comment.unwrap_or_default()));
    }
    lines
}
