//! A process as a graph that tokens run through.

use crate::formats::import::feel::Feel;
use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::stable_graph::{EdgeIndex, NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    Activity,
    /// Hands each token on to all its flows. It is not in the diagram, and goes where it is not needed.
    Pass,
    Exclusive,
    Inclusive,
    Parallel,
    End,
}

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    /// If it is empty, the node is named after its neighbours.
    pub name: String,
    pub writes: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Link {
    pub label: String,
    pub guard: Option<Feel>,
    pub is_default: bool,
    /// It leaves an activity instead of the plain flows.
    pub is_way_out: bool,
    pub order: usize,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub all: StableDiGraph<Node, Link>,
    links_made: usize,
}

impl Graph {
    pub fn add(&mut self, kind: Kind, name: impl Into<String>) -> NodeIndex {
        self.all.add_node(Node { kind, name: name.into(), writes: Vec::new() })
    }

    pub fn link(&mut self, from: NodeIndex, to: NodeIndex, link: Link) -> EdgeIndex {
        self.links_made += 1;
        self.all.add_edge(from, to, Link { order: self.links_made, ..link })
    }

    pub fn join(&mut self, from: NodeIndex, to: NodeIndex) -> EdgeIndex {
        self.link(from, to, Link::default())
    }

    /// A new node with no name that `from` leads to.
    pub fn then(&mut self, from: NodeIndex, kind: Kind) -> NodeIndex {
        let next = self.add(kind, "");
        self.join(from, next);
        next
    }

    pub fn of_kind(&self, kind: Kind) -> Vec<NodeIndex> {
        self.all.node_indices().filter(|node| self.all[*node].kind == kind).collect()
    }

    /// In the order of the file, each with the node at its other end.
    pub fn flows(&self, node: NodeIndex, direction: Direction) -> Vec<(EdgeIndex, NodeIndex)> {
        let flows = self.all.edges_directed(node, direction);
        let mut flows: Vec<_> =
            flows.map(|flow| (flow.id(), if direction == Outgoing { flow.target() } else { flow.source() })).collect();
        flows.sort_by_key(|(flow, _)| self.all[*flow].order);
        flows
    }

    pub fn count(&self, node: NodeIndex, direction: Direction) -> usize {
        self.all.edges_directed(node, direction).count()
    }

    /// Makes `flow` come into or go out of `node`, and keeps its other end.
    pub fn attach(&mut self, flow: EdgeIndex, direction: Direction, node: NodeIndex) {
        let (Some((from, to)), Some(link)) = (self.all.edge_endpoints(flow), self.all.remove_edge(flow)) else {
            return;
        };
        let (from, to) = if direction == Incoming { (from, node) } else { (node, to) };
        self.all.add_edge(from, to, link);
    }

    /// A new node before or after `node`, which takes over all its flows on that side.
    pub fn insert(&mut self, node: NodeIndex, direction: Direction, kind: Kind) -> NodeIndex {
        let new = self.add(kind, "");
        self.flows(node, direction).into_iter().for_each(|(flow, _)| self.attach(flow, direction, new));
        let (from, to) = if direction == Incoming { (new, node) } else { (node, new) };
        self.join(from, to);
        new
    }

    /// Removes each `Pass` that can go, and turns the others into gateways.
    pub fn tidy(&mut self) {
        for pass in self.of_kind(Kind::Pass) {
            self.bypass(pass);
        }
        for pass in self.of_kind(Kind::Pass) {
            let forks = self.count(pass, Outgoing) > 1;
            if forks && self.count(pass, Incoming) > 1 {
                self.insert(pass, Incoming, Kind::Exclusive);
            }
            self.all[pass].kind = if forks { Kind::Parallel } else { Kind::Exclusive };
        }
    }

    fn bypass(&mut self, pass: NodeIndex) {
        let (before, after) = (self.flows(pass, Incoming), self.flows(pass, Outgoing));
        match (&before[..], &after[..]) {
            _ if after.iter().any(|(_, to)| *to == pass) => return,
            ([], []) => {}
            // A parallel gateway would wait for each of the flows that are merged here.
            (_, &[(only, to)]) if before.len() == 1 || self.all[to].kind != Kind::Parallel => {
                for &(flow, _) in &before {
                    if self.all[flow].label.is_empty() {
                        self.all[flow].label = self.all[only].label.clone();
                    }
                    self.attach(flow, Incoming, to);
                }
            }
            (&[(only, from)], _) if !self.all[only].is_way_out && self.all[from].kind != Kind::Exclusive => {
                after.iter().for_each(|(flow, _)| self.attach(*flow, Outgoing, from));
            }
            _ => return,
        }
        self.all.remove_node(pass);
    }
}
