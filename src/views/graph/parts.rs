//! Parts of a graph that are small enough to read.

use super::{EdgeKind, Graph, Subject};
use crate::model::edit::key;
use indexmap::{IndexMap, IndexSet};

/// A result with more rules than this is shown so many at a time.
const RULES: usize = 8;

/// A result, or some of its rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub label: String,
    nodes: Vec<usize>,
}

impl Graph {
    pub fn parts(&self) -> Vec<Part> {
        let result = |node: usize| match &self.nodes[node].subject {
            Subject::Flag(name) if self.nodes[node].takes() => Some(name),
            Subject::Effect(effect) => Some(&effect.target),
            _ => None,
        };
        let mut results: IndexMap<String, (Part, IndexSet<usize>)> = IndexMap::new();
        for (node, name) in (0..self.nodes.len()).filter_map(|node| Some((node, result(node)?))) {
            let empty = || (Part { label: name.clone(), nodes: Vec::new() }, IndexSet::new());
            results.entry(key(name)).or_insert_with(empty).0.nodes.push(node);
        }
        for edge in self.edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Sets(_))) {
            if let Some((_, rules)) = result(edge.to).and_then(|name| results.get_mut(&key(name))) {
                rules.insert(edge.from);
            }
        }
        let mut parts = Vec::new();
        for (whole, rules) in results.into_values() {
            let rules: Vec<usize> = rules.into_iter().collect();
            for (index, some) in rules.chunks(RULES).enumerate().filter(|_| rules.len() > RULES) {
                let label = format!("{}, rules {} to {}", whole.label, index * RULES + 1, index * RULES + some.len());
                parts.push(Part { label, nodes: some.to_vec() });
            }
            parts.push(whole);
        }
        parts
    }

    /// For each node, whether it is in the part, is set by one of the part's rules, or is something that they need.
    pub fn shown_with(&self, part: &Part) -> Vec<bool> {
        let mut unchained = self.clone();
        let of_rules = part.nodes.iter().all(|node| matches!(self.nodes[*node].subject, Subject::Rule(_)));
        unchained.edges.retain(|edge| !of_rules || edge.kind != EdgeKind::Else);
        let mut shown = unchained.reach(&part.nodes, true);
        let setting =
            self.edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Sets(_)) && part.nodes.contains(&edge.from));
        setting.for_each(|edge| shown[edge.to] = true);
        shown
    }
}
