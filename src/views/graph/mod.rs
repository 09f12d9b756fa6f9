//! The model as a cause-effect graph: what it shows, how drawing changes the text, and where nodes go.

mod build;
mod columns;
mod edit;
mod geometry;
mod layout;
mod parts;
mod paths;
mod truth;

pub use edit::{Edit, apply};
pub use geometry::{Frame, Layout, Point};
pub(super) use geometry::{breadth, wrapped_to};
pub(super) use layout::Dagre;
pub use layout::{layout, wrapped};
pub use parts::Part;
pub use paths::{course, routes};
pub use truth::{Trace, traces};

use crate::model::edit::Place;
use crate::model::syntax::{Effect, Expr};
use crate::text::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Stays the same across edits, but for gates and rules, which are known by their place.
    pub id: String,
    pub kind: NodeKind,
    pub label: String,
    /// A few words above the label, such as "exception".
    pub caption: String,
    /// How it joins its inputs, if it can have any.
    pub join: Option<Join>,
    pub requirements: Vec<String>,
    pub subject: Subject,
    /// The expression whose operands are its inputs. An effect that several rules set has none.
    pub slot: Option<Slot>,
    /// The branches of which one must fire for it to be true.
    pub branches: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Cause,
    /// A number, choice or text that conditions and calculations read.
    Variable,
    /// A bracket, or a rule that is more than one arrow.
    Gate,
    Intermediate,
    Effect,
    Validity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    And,
    Or,
}

/// What a node stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A yes/no field.
    Flag(String),
    Variable(String),
    Condition(Expr<String>),
    Bracket(Expr<String>),
    Effect(Effect<String>),
    Rule(Place),
    Validity(Place),
}

/// An expression: a place, and the way down from there.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub place: Place,
    pub path: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EdgeKind {
    Operand {
        slot: Slot,
        negated: bool,
    },
    /// From a rule to its effect, whose value is at this place.
    Sets(Place),
    /// From a branch to the one that is tried if it does not hold.
    Else,
    /// A value is read or written.
    Data,
}

impl Join {
    pub fn word(self) -> &'static str {
        ["and", "or"][self as usize]
    }
}

impl Node {
    /// How to speak of it in a sentence.
    pub fn name(&self) -> String {
        match &self.subject {
            Subject::Bracket(expression) => expression.to_string(),
            _ if self.kind == NodeKind::Gate => format!("{} {}", self.caption, self.label).trim().to_owned(),
            _ => self.label.clone(),
        }
    }

    /// Whether an arrow can be drawn from it.
    pub fn gives(&self) -> bool {
        matches!(self.subject, Subject::Flag(_) | Subject::Condition(_) | Subject::Bracket(_) | Subject::Rule(_))
    }

    /// Whether an arrow can be drawn to it.
    pub fn takes(&self) -> bool {
        !matches!(self.kind, NodeKind::Cause | NodeKind::Variable)
    }
}

impl Graph {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == id)
    }

    /// For each node, how it joins its inputs, where that needs saying.
    pub fn joins(&self) -> Vec<Option<Join>> {
        let mut inputs = vec![0; self.nodes.len()];
        let operands = self.edges.iter().filter(|edge| !matches!(edge.kind, EdgeKind::Data | EdgeKind::Else));
        operands.for_each(|edge| inputs[edge.to] += 1);
        let said = |(node, count): (&Node, usize)| node.join.filter(|join| count > 1 || *join == Join::Or);
        self.nodes.iter().zip(inputs).map(said).collect()
    }

    /// For each node, whether a path leads from `starts` to it, or if `backwards`, from it to them.
    pub fn reach(&self, starts: &[usize], backwards: bool) -> Vec<bool> {
        let mut next = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            let (from, to) = if backwards { (edge.to, edge.from) } else { (edge.from, edge.to) };
            next[from].push(to);
        }
        let (mut reached, mut open) = (vec![false; self.nodes.len()], starts.to_vec());
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                open.extend(&next[node]);
            }
        }
        reached
    }
}
