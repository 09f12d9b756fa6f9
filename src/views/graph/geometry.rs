//! The places and sizes of a drawing, and the room that text takes in it.

use serde::{Deserialize, Serialize};

/// In the order of the graph's nodes and edges; `None` and empty for those that are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub nodes: Vec<Option<Frame>>,
    /// The points that each edge passes between its ends.
    pub edges: Vec<Vec<Point>>,
    /// Where each edge has its label, in a graph whose edges have labels.
    pub labels: Vec<Option<Frame>>,
    pub width: f64,
    pub height: f64,
}

impl Layout {
    pub fn frame(&self, node: usize) -> Option<Frame> {
        self.nodes.get(node).copied().flatten()
    }

    pub fn label(&self, edge: usize) -> Option<Frame> {
        self.labels.get(edge).copied().flatten()
    }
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
pub fn breadth(text: &str) -> usize {
    text.chars().map(|letter| 1 + usize::from(letter >= '\u{2e80}')).sum()
}

pub fn wrapped_to(label: &str, letters: usize, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split_whitespace() {
        match lines.last_mut().filter(|line| breadth(line) + breadth(word) < letters) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.extend(word.chars().collect::<Vec<_>>().chunks(letters).map(String::from_iter)),
        }
    }
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}
