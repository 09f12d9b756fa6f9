//! What goes into one move of a machine, and what comes out.

use super::program::Code;
use crate::logic::{Lit, Truth, Val};

/// The value of an input that is given once, before it is.
pub const UNSET: i128 = i128::MIN;
/// Distances from an edge are compared in parts of this size.
pub const PARTS: i128 = 1_000_000_000;

/// All that the future depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Situation {
    /// Ascending, and once for each path that is there.
    pub places: Vec<usize>,
    /// The flows that have reached a parallel node and wait there, ascending.
    pub arrived: Vec<usize>,
    /// Of `Program::memory`.
    pub values: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub action: usize,
    pub inputs: Vec<i128>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reaction {
    Accepted,
    Refused,
    /// No step says.
    #[default]
    Missing,
    /// The requirements say that it cannot happen.
    Impossible,
    /// These two transitions lead to different places.
    Conflict(usize, usize),
    /// It depends on something that is not known; the transition that was being taken, if any.
    Open(Option<usize>),
}

/// What came of a move.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub reaction: Reaction,
    pub after: Situation,
    pub fired: Vec<usize>,
    /// The limits and validity rules that refused it.
    pub broken: Vec<usize>,
    /// The action's results, as fractions in lowest terms.
    pub results: Vec<Option<(i128, i128)>>,
    /// The conditions that decided something. Faulty copies leave this out.
    pub readings: Vec<Reading>,
    /// The `test` statements that hold after it.
    pub requests: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub probe: usize,
    pub holds: bool,
    /// In `PARTS`; 0 where the probe has no edge.
    pub excess: i128,
}

/// The one thing in which a faulty copy differs.
#[derive(Clone, Default)]
pub enum Patch {
    #[default]
    None,
    Condition(usize, Truth),
    /// A constraint is kept under another condition, in one action or in all.
    Kept(usize, Option<usize>, Lit),
    /// A transition's update has another value, or is left out.
    Update(usize, usize, Option<Val>),
    Target(usize, Option<usize>),
    Dropped(usize),
    /// An entry of the memory starts elsewhere.
    Start(usize, i128),
    /// A rule differs, and with it all that reads its results.
    Code(Box<Code>),
}

impl Record {
    /// Whether a test can take the move, because the requirements say what comes of it.
    pub fn is_stated(&self) -> bool {
        matches!(self.reaction, Reaction::Accepted | Reaction::Refused)
    }
}
