//! Joins processes at their message flows, so that a test runs through all of them.

use super::document::{tag, title};
use super::graph::{Graph, Kind};
use super::read::Reader;
use crate::formats::import::xml::Element;
use indexmap::{IndexMap, IndexSet};
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::stable_graph::{EdgeIndex, NodeIndex};
use rustc_hash::FxHashSet;

/// Tokens, over all the situations that are tried before processes count as too intricate to join.
const EFFORT: usize = 200_000;

impl<'a> Reader<'a> {
    pub fn join_processes(&mut self) {
        let messages = self.messages();
        let mut joined = self.graph.clone();
        let mut sent = Vec::new();
        let mut inboxes: IndexMap<Element, NodeIndex> = IndexMap::new();
        for &(_, receiver) in &messages {
            let asks_first = messages.iter().any(|(sender, _)| *sender == receiver);
            inboxes.entry(receiver).or_insert_with(|| self.inbox(&mut joined, receiver, asks_first));
        }
        for (sender, receiver) in &messages {
            sent.push(joined.join(self.ports[sender].resume, inboxes[receiver]));
        }
        let processes = messages.iter().flat_map(|(sender, receiver)| sender.ancestors().chain(receiver.ancestors()));
        let linked: IndexSet<Element> = processes.filter(|around| self.starts.contains_key(around)).collect();
        self.start_together(&mut joined, &linked);
        let runs = !messages.is_empty() && always_finishes(&joined, &sent);
        if runs {
            self.graph = joined;
        } else if !messages.is_empty() {
            self.remarks.unsupported(
                "these message flows, since a message could be awaited in vain or never be taken. Each process is tested on its own.".to_owned(),
            );
        }
        let alone = self.starts.keys().filter(|process| self.starts.len() > 1 && !linked.contains(*process));
        for process in alone {
            self.remarks.assumed(format!(
                "The process {} exchanges no message with another, and is tested on its own.",
                title(*process)
            ));
        }
    }

    /// The sender and receiver of each message between two nodes.
    fn messages(&mut self) -> Vec<(Element<'a>, Element<'a>)> {
        let mut messages = Vec::new();
        for flow in self.document.root.descendants().filter(|element| tag(*element) == "messageFlow") {
            let ends = ["sourceRef", "targetRef"].map(|role| self.document.referred(flow, role));
            match ends.map(|end| end.filter(|end| self.ports.contains_key(end))) {
                [Some(sender), Some(receiver)] => messages.push((sender, receiver)),
                _ => {
                    let [from, to] = ends.map(|end| end.map_or("outside".to_owned(), title));
                    self.remarks.assumed(format!(
                        "The message from {from} to {to} does not join two steps, so no test waits for it."
                    ));
                }
            }
        }
        messages
    }

    /// Where messages to `receiver` arrive. Any one of them lets it go on.
    fn inbox(&self, graph: &mut Graph, receiver: Element<'a>, asks_first: bool) -> NodeIndex {
        let (ports, inbox) = (self.ports[&receiver], graph.add(Kind::Pass, ""));
        if graph.all[ports.entry].kind == Kind::Start {
            graph.all[ports.entry].kind = Kind::Activity;
            graph.join(inbox, ports.entry);
            return inbox;
        }
        let before = if asks_first { ports.exit } else { graph.insert(ports.entry, Incoming, Kind::Pass) };
        let wait = graph.insert(before, Outgoing, Kind::Parallel);
        graph.all[wait].name = format!("message for {}", title(receiver).trim_matches(['“', '”']));
        graph.join(inbox, wait);
        inbox
    }

    /// A test begins at one start node, but processes that no message starts must all be running.
    fn start_together(&self, graph: &mut Graph, processes: &IndexSet<Element<'a>>) {
        let own = |process: &Element| {
            self.starts[process].iter().copied().filter(|start| graph.all[*start].kind == Kind::Start).collect()
        };
        let all: Vec<Vec<NodeIndex>> = processes.iter().map(own).filter(|starts: &Vec<_>| !starts.is_empty()).collect();
        if all.len() < 2 {
            return;
        }
        let first = graph.add(Kind::Start, "all pools start");
        for starts in all {
            let choice = if starts.len() > 1 { graph.then(first, Kind::Exclusive) } else { first };
            for start in starts {
                graph.all[start].kind = Kind::Activity;
                graph.join(choice, start);
            }
        }
    }
}

/// The sets of flows that a node can put tokens on.
fn ways_on(graph: &Graph, node: NodeIndex) -> Vec<Vec<EdgeIndex>> {
    let flows = graph.flows(node, Outgoing).into_iter().map(|(flow, _)| flow);
    let chooses = graph.all[node].kind == Kind::Exclusive;
    let (single, together): (Vec<_>, Vec<_>) = flows.partition(|flow| chooses || graph.all[*flow].is_way_out);
    single.into_iter().map(|flow| vec![flow]).chain((!chooses).then_some(together)).collect()
}

/// Whether no choice leaves a token stuck or lets tokens pile up, and all of `wanted` can be taken.
/// No two nodes compete for a token, so one order of firing stands for all.
fn always_finishes(graph: &Graph, wanted: &[EdgeIndex]) -> bool {
    let mut open: Vec<Vec<EdgeIndex>> =
        graph.of_kind(Kind::Start).into_iter().flat_map(|start| ways_on(graph, start)).collect();
    let (mut seen, mut taken, mut effort) = (FxHashSet::default(), FxHashSet::<EdgeIndex>::default(), 0);
    while let Some(mut tokens) = open.pop() {
        tokens.sort();
        effort += tokens.len();
        if tokens.is_empty() || !seen.insert(tokens.clone()) {
            continue;
        }
        let ready = |token: &EdgeIndex| {
            let (_, node) = graph.all.edge_endpoints(*token)?;
            let waits = graph.all[node].kind == Kind::Parallel;
            let needed = if waits {
                graph.flows(node, Incoming).into_iter().map(|(flow, _)| flow).collect()
            } else {
                vec![*token]
            };
            needed.iter().all(|flow| tokens.binary_search(flow).is_ok()).then_some((node, needed))
        };
        let Some((node, needed)) = tokens.iter().find_map(ready).filter(|_| effort <= EFFORT) else { return false };
        for flow in &needed {
            tokens.remove(tokens.partition_point(|token| token < flow));
        }
        taken.extend(needed);
        open.extend(ways_on(graph, node).into_iter().map(|way| [way, tokens.clone()].concat()));
    }
    wanted.iter().all(|flow| taken.contains(flow))
}
