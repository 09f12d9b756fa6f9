//! Suites: packing goals into tests, verifying them and explaining them.

mod aims;
mod assemble;
mod behaviour;
pub(crate) mod blame;
mod explain;
mod generate;
mod pack;
mod polish;
mod report;
mod score;
mod shrink;
mod types;
mod verify;

pub use behaviour::*;
pub(crate) use generate::generate;
pub(crate) use score::score;
pub use types::*;
