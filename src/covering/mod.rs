//! Covering arrays: few rows that together hold every possible combination of any few parameters' values.
//!
//! This module knows only numbered parameters and values. `combinations` gives it a model's.

mod array;
mod audit;
mod colony;
mod construct;
mod greedy;
mod grid;
mod ledger;
mod product;
mod rank;
mod search;
mod space;
mod tidy;
mod tuples;

pub use array::Array;
pub use audit::audit;
pub use colony::{Hive, forage};
pub use product::product;
pub use rank::rank;
pub use space::{Blocked, Rules, Space};
pub use tidy::{needed, prefer};
pub use tuples::{Family, Tuples};

/// The index of one of a parameter's values.
pub type Value = u16;

/// A parameter with a value.
pub type Cell = (usize, Value);

pub const MAX_STRENGTH: usize = 6;

/// A value for every parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub values: Vec<Value>,
    /// The parameters whose values must stay. Rows that have any are never dropped.
    pub pinned: Vec<usize>,
}

/// A number below `limit`, the same on every platform.
fn below(random: &mut fastrand::Rng, limit: usize) -> usize {
    random.u32(..limit as u32) as usize
}
