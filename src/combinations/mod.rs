//! Combinations of a model's inputs: which values count, which rows a strategy chooses, and what they cover.

mod choose;
mod estimate;
mod judge;
mod levels;
mod parts;
mod plan;
mod report;
mod trial;

pub use choose::{Chooser, Chosen};
pub use judge::Judge;
pub use parts::Parts;
pub use plan::Plan;
pub use report::{Firsts, report};

pub const WHY: &str = "Combinations were asked for: inputs can interact in ways that no requirement mentions.";
