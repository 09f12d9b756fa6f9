//! Rewrites inclusive gateways, which the model language lacks, as exclusive and parallel ones.

use super::graph::{Graph, Kind, Link};
use crate::formats::import::Remarks;
use crate::formats::import::conditions::{Conditions, not};
use crate::formats::import::feel::{Feel, group};
use indexmap::{IndexMap, IndexSet};
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::algo::dominators::simple_fast;
use petgraph::stable_graph::{EdgeIndex, NodeIndex};

/// For each flow out of a split that leads to a join: the flows by which it arrives.
type Arrivals = IndexMap<EdgeIndex, Vec<EdgeIndex>>;

pub fn lower_inclusive(graph: &mut Graph, conditions: &mut Conditions, remarks: &mut Remarks) {
    prepare(graph, conditions);
    let root = graph.add(Kind::Pass, "");
    for start in graph.of_kind(Kind::Start) {
        graph.join(root, start);
    }
    let dominators = simple_fast(&graph.all, root);
    graph.all.remove_node(root);
    for join in graph.of_kind(Kind::Inclusive) {
        if graph.count(join, Incoming) < 2 {
            continue;
        }
        let split = dominators.immediate_dominator(join).filter(|split| *split != root);
        if split.is_some_and(|split| !lower_join(graph, conditions, remarks, split, join)) {
            let place = describe(graph, join);
            remarks
                .unsupported(format!("waiting for the paths that meet at {place}. In tests, each goes on from there."));
        }
        graph.all[join].kind = if graph.all[join].name.is_empty() { Kind::Pass } else { Kind::Exclusive };
    }
    for split in graph.of_kind(Kind::Inclusive) {
        let end = graph.add(Kind::End, "");
        for (branch, next) in lower_split(graph, conditions, split, end).into_iter().rev().skip(1) {
            graph.join(branch, next);
        }
        if graph.count(end, Incoming) == 0 {
            graph.all.remove_node(end);
        }
    }
}

fn describe(graph: &Graph, gateway: NodeIndex) -> String {
    let mut earlier =
        std::iter::successors(Some(gateway), |node| graph.all.neighbors_directed(*node, Incoming).next()).take(9);
    match earlier.find(|node| !graph.all[*node].name.is_empty()) {
        Some(node) if node == gateway => format!("“{}”", graph.all[node].name),
        Some(node) => format!("the gateway after “{}”", graph.all[node].name),
        None => "an inclusive gateway".to_owned(),
    }
}

fn branches(graph: &Graph, split: NodeIndex) -> Vec<(EdgeIndex, NodeIndex)> {
    graph.flows(split, Outgoing).into_iter().filter(|(flow, _)| !graph.all[*flow].is_default).collect()
}

/// That one of `flows` is taken; `None` if that is a free choice.
fn any_of(graph: &Graph, flows: &[(EdgeIndex, NodeIndex)]) -> Option<Feel> {
    flows
        .iter()
        .map(|(flow, _)| graph.all[*flow].guard.clone())
        .collect::<Option<_>>()
        .map(|guards| group(guards, false))
}

fn can_both_hold(conditions: &mut Conditions, first: Option<Feel>, second: Option<Feel>) -> bool {
    first.zip(second).is_none_or(|(first, second)| conditions.can_hold(&group(vec![first, second], true)))
}

/// Leaves only joins and splits that can have several paths, with a `Pass` at the head of each branch.
fn prepare(graph: &mut Graph, conditions: &mut Conditions) {
    for gateway in graph.of_kind(Kind::Inclusive) {
        let flows = branches(graph, gateway);
        let overlap =
            |at: usize| can_both_hold(conditions, any_of(graph, &flows[..at]), any_of(graph, &flows[at..=at]));
        let (splits, joins) = ((1..flows.len()).any(overlap), graph.count(gateway, Incoming) > 1);
        let is_plain =
            graph.count(gateway, Outgoing) == 1 && flows.iter().all(|(flow, _)| graph.all[*flow].guard.is_none());
        if joins && is_plain {
            continue;
        }
        if joins {
            graph.insert(gateway, Incoming, Kind::Inclusive);
        }
        if !splits {
            graph.all[gateway].kind = if is_plain { Kind::Pass } else { Kind::Exclusive };
            continue;
        }
        for (flow, target) in flows {
            let head = graph.add(Kind::Pass, "");
            graph.attach(flow, Incoming, head);
            graph.join(head, target);
        }
    }
}

/// False if several paths can reach `join` and it cannot be told which to wait for.
fn lower_join(
    graph: &mut Graph,
    conditions: &mut Conditions,
    remarks: &mut Remarks,
    split: NodeIndex,
    join: NodeIndex,
) -> bool {
    let mut arrivals = Arrivals::new();
    let mut between = IndexSet::new();
    for (arrival, _) in graph.flows(join, Incoming) {
        let flows = leading_to(graph, arrival, [split, join]);
        for flow in flows.iter().filter(|flow| source(graph, **flow) == split) {
            arrivals.entry(*flow).or_default().push(arrival);
        }
        between.extend(flows);
    }
    let kind = graph.all[split].kind;
    if forks_unjoined(graph, &between, [split, join]) {
        return false;
    }
    arrivals.retain(|flow, _| !graph.all[*flow].is_default && !graph.all[*flow].is_way_out);
    if kind == Kind::Exclusive || arrivals.len() < 2 {
        return true;
    }
    let all: Vec<&EdgeIndex> = arrivals.values().flatten().collect();
    if all.iter().collect::<IndexSet<_>>().len() < all.len() {
        return false;
    }
    let onward: Vec<(Vec<EdgeIndex>, NodeIndex)> = if kind == Kind::Inclusive {
        let Some(ends) =
            branches(graph, split).iter().map(|(flow, _)| arrivals.get(flow).cloned()).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        remarks.assumed(format!("Tests take the branches of {} one after the other.", describe(graph, split)));
        ends.into_iter().zip(lower_split(graph, conditions, split, join).into_iter().map(|(_, next)| next)).collect()
    } else {
        let wait = graph.add(Kind::Parallel, "");
        graph.join(wait, join);
        let merge = |ends| {
            let merge = graph.add(Kind::Pass, "");
            graph.join(merge, wait);
            (ends, merge)
        };
        arrivals.into_values().map(merge).collect()
    };
    for (ends, next) in onward {
        ends.into_iter().for_each(|end| graph.attach(end, Incoming, next));
    }
    true
}

fn source(graph: &Graph, flow: EdgeIndex) -> NodeIndex {
    graph.all.edge_endpoints(flow).map_or(NodeIndex::end(), |(source, _)| source)
}

/// `last` and the flows before it, back to any of `stops`.
fn leading_to(graph: &Graph, last: EdgeIndex, stops: [NodeIndex; 2]) -> IndexSet<EdgeIndex> {
    let (mut flows, mut seen, mut at) = (IndexSet::from([last]), IndexSet::from(stops), 0);
    while let Some(&flow) = flows.get_index(at) {
        if seen.insert(source(graph, flow)) {
            flows.extend(graph.flows(source(graph, flow), Incoming).into_iter().map(|(flow, _)| flow));
        }
        at += 1;
    }
    flows
}

/// Whether more paths are forked than joined within `flows`, apart from at `ends`.
fn forks_unjoined(graph: &Graph, flows: &IndexSet<EdgeIndex>, ends: [NodeIndex; 2]) -> bool {
    let nodes: IndexSet<NodeIndex> =
        flows.iter().map(|flow| source(graph, *flow)).filter(|node| !ends.contains(node)).collect();
    let extra = |node: &NodeIndex, direction| {
        let is_plain =
            |flow: EdgeIndex| direction == Incoming || !graph.all[flow].is_way_out && !graph.all[flow].is_default;
        graph
            .flows(*node, direction)
            .iter()
            .filter(|(flow, _)| flows.contains(flow) && is_plain(*flow))
            .count()
            .saturating_sub(1)
    };
    let forking = nodes.iter().filter(|node| graph.all[**node].kind != Kind::Exclusive);
    let joining = nodes.iter().filter(|node| matches!(graph.all[**node].kind, Kind::Parallel | Kind::Inclusive));
    forking.map(|node| extra(node, Outgoing)).sum::<usize>() > joining.map(|node| extra(node, Incoming)).sum()
}

/// The split picks the first branch that is taken, and a row of decisions, which ends at `last`, each later one.
/// Gives each branch's head and the place in the row after it.
fn lower_split(
    graph: &mut Graph,
    conditions: &mut Conditions,
    split: NodeIndex,
    last: NodeIndex,
) -> Vec<(NodeIndex, NodeIndex)> {
    graph.all[split].kind = Kind::Exclusive;
    let flows = branches(graph, split);
    let (mut places, mut next) = (Vec::new(), last);
    for (at, &(flow, head)) in flows.iter().enumerate().rev() {
        places.insert(0, (head, next));
        if at == 0 {
            break;
        }
        let (link, earlier) = (graph.all[flow].clone(), any_of(graph, &flows[..at]));
        let target = graph.all.neighbors(head).next().map(|target| graph.all[target].name.clone());
        let subject = [link.label.clone()].into_iter().chain(target).find(|name| !name.is_empty());
        let also = graph.add(Kind::Exclusive, subject.map(|subject| format!("also {subject}?")).unwrap_or_default());
        // A flow that no values can take is left out, since the diagram is not at fault for it.
        let may_follow = can_both_hold(conditions, earlier.clone(), link.guard.clone());
        if can_both_hold(conditions, earlier.clone(), link.guard.clone().map(not)) || !may_follow {
            graph.link(also, next, Link { label: "no".to_owned(), is_default: true, ..Link::default() });
        }
        if may_follow {
            graph.link(also, head, Link { label: "yes".to_owned(), ..link.clone() });
        }
        if may_follow && !can_both_hold(conditions, earlier.map(not), link.guard) {
            graph.all.remove_edge(flow);
        }
        next = also;
    }
    places
}
