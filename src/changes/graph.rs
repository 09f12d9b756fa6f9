//! The graphs of two models as one, in which each node and arrow has a fate.

use super::Fate;
use crate::Progress;
use crate::tasks::Task;
use crate::views::diagram::Diagram;
use crate::views::graph::{Edge, EdgeKind, Graph, Layout, Node, NodeKind, Subject, layout};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Of a graph with more nodes, only the changed ones and their neighbours are shown.
const WHOLE: usize = 24;
const MAX_SHOWN: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compared {
    /// A changed node's caption says what became of it.
    pub graph: Graph,
    pub nodes: Vec<Fate>,
    pub edges: Vec<Fate>,
}

/// Both models use the same names.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CompareGraphs {
    pub before: String,
    pub after: String,
}

impl Task for CompareGraphs {
    const NAME: &'static str = "compare graphs";
    type Output = Result<Layout, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        let compared = self.compared();
        let mut shown: Vec<bool> = compared.nodes.iter().map(|fate| *fate != Fate::Same).collect();
        for (edge, fate) in compared.graph.edges.iter().zip(&compared.edges) {
            if compared.nodes.len() <= WHOLE
                || [*fate, compared.nodes[edge.from], compared.nodes[edge.to]] != [Fate::Same; 3]
            {
                (shown[edge.from], shown[edge.to]) = (true, true);
            }
        }
        if shown.iter().filter(|shown| **shown).count() > MAX_SHOWN {
            return Err("Too much of the graph changed to draw it here.".to_owned());
        }
        layout(&compared.graph, &shown)
    }
}

impl CompareGraphs {
    pub fn compared(&self) -> Compared {
        let (old, new) = (graph(&self.before), graph(&self.after));
        let mut places: Vec<Option<usize>> = vec![None; old.nodes.len()];
        let mut nodes = vec![Fate::New; new.nodes.len()];
        for (name, fate) in
            [(identity as fn(&Node) -> String, Fate::Same), (likeness, Fate::Modified), (role, Fate::Modified)]
        {
            let mut free: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (at, node) in new.nodes.iter().enumerate().rev().filter(|(at, _)| nodes[*at] == Fate::New) {
                free.entry(name(node)).or_default().push(at);
            }
            for (node, place) in old.nodes.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
                *place = free.get_mut(&name(node)).and_then(Vec::pop).inspect(|at| nodes[*at] = fate);
            }
        }
        let mut graph = Graph { nodes: new.nodes, edges: Vec::new() };
        for (node, place) in old.nodes.iter().zip(&mut places) {
            match *place {
                Some(at) if nodes[at] == Fate::Modified => {
                    graph.nodes[at].caption = format!("was {}", former(node, &graph.nodes[at]))
                }
                Some(_) => {}
                None => {
                    *place = Some(nodes.len());
                    graph.nodes.push(node.clone());
                    nodes.push(Fate::Removed);
                }
            }
        }
        for (node, fate) in
            graph.nodes.iter_mut().zip(&nodes).filter(|(_, fate)| matches!(fate, Fate::New | Fate::Removed))
        {
            node.caption = format!("{} {}", fate.word(), node.caption).trim_end().to_owned();
        }
        let ends = |edge: &Edge| (edge.from, edge.to, matches!(edge.kind, EdgeKind::Operand { negated: true, .. }));
        let mut all: IndexMap<_, (Edge, Fate)> =
            new.edges.into_iter().map(|edge| (ends(&edge), (edge, Fate::New))).collect();
        let moved = |edge: Edge| Some(Edge { from: places[edge.from]?, to: places[edge.to]?, ..edge });
        for edge in old.edges.into_iter().filter_map(moved) {
            let entry = all.entry(ends(&edge)).or_insert((edge, Fate::Removed));
            entry.1 = if entry.1 == Fate::Removed { Fate::Removed } else { Fate::Same };
        }
        let edges;
        (graph.edges, edges) = all.into_values().unzip();
        Compared { graph, nodes, edges }
    }
}

impl Compared {
    pub fn is_changed(&self) -> bool {
        self.nodes.iter().chain(&self.edges).any(|fate| *fate != Fate::Same)
    }
}

/// The words that a node has lost.
fn former(old: &Node, new: &Node) -> String {
    let runs = super::words(&old.label, &new.label).into_iter();
    let lost: Vec<String> = runs.filter(|(fate, _)| *fate == Fate::Removed).map(|(_, words)| words).collect();
    match old.join.filter(|_| old.join != new.join) {
        Some(join) => join.word().to_uppercase(),
        None if lost.is_empty() => "shorter".to_owned(),
        None => lost.join(" … ").chars().take(28).collect(),
    }
}

fn identity(node: &Node) -> String {
    format!(
        "{:?} {:?} {} {}",
        node.kind,
        node.join,
        if node.kind == NodeKind::Gate { "" } else { &node.label },
        node.id
    )
}

fn likeness(node: &Node) -> String {
    format!("{:?} {}", node.kind, if node.kind == NodeKind::Gate { &node.id } else { &node.label })
        .chars()
        .filter(|letter| letter.is_alphabetic())
        .collect()
}

/// What an effect sets, or where a step leads.
fn role(node: &Node) -> String {
    match &node.subject {
        Subject::Effect(effect) => effect.target.clone(),
        _ => node.id.clone(),
    }
}

/// The cause-effect graph, and beside it each step or flow as a node between the places that it joins.
fn graph(model: &str) -> Graph {
    let (mut graph, diagram) = (Graph::new(model), Diagram::new(model, &[]));
    // A rule is known by its requirement, whose id may have changed, so it goes by what it leads to.
    let mut leads: Vec<IndexSet<String>> = vec![IndexSet::new(); graph.nodes.len()];
    for edge in graph.edges.iter().filter(|edge| graph.nodes[edge.to].kind != NodeKind::Gate) {
        leads[edge.from].insert(likeness(&graph.nodes[edge.to]));
    }
    for (node, leads) in graph.nodes.iter_mut().zip(leads).filter(|(node, _)| node.kind == NodeKind::Gate) {
        node.id = Vec::from_iter(leads).join(" ");
    }
    let mut known: FxHashMap<String, usize> = FxHashMap::default();
    let mut node = |id: String, kind, label: String| {
        *known.entry(id.clone() + &label).or_insert_with(|| {
            let (subject, (caption, join, requirements, slot, branches)) =
                (Subject::Variable(id.clone()), Default::default());
            graph.nodes.push(Node { id, kind, label, caption, join, requirements, subject, slot, branches });
            graph.nodes.len() - 1
        })
    };
    let mut edges = Vec::new();
    for arrow in &diagram.arrows {
        let [from, to] = [arrow.from, arrow.to].map(|at| &diagram.places[at].name);
        let outcome = if arrow.refused { format!("refused {}", arrow.effects) } else { arrow.effects.clone() };
        let label = [arrow.title(), outcome].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        let start = node(format!("from {from}"), NodeKind::Cause, from.clone());
        let label = if label.is_empty() { "then".to_owned() } else { label };
        let step = node(format!("step {from} {} {to}", arrow.name), NodeKind::Intermediate, label);
        edges.push((start, step));
        edges.extend((from != to).then(|| (step, node(format!("to {to}"), NodeKind::Effect, to.clone()))));
    }
    graph.edges.extend(edges.into_iter().map(|(from, to)| Edge { from, to, kind: EdgeKind::Data }));
    graph
}
