//! Suites: packing goals into tests, verifying them and explaining them.

mod aims;
mod aliases;
mod assemble;
mod behaviour;
mod combinations;
mod combine;
mod comparing;
pub(crate) mod cover;
pub(crate) mod edited;
mod explain;
mod generate;
mod hand;
mod join;
mod pack;
mod pieces;
mod polish;
mod renew;
mod repair;
mod report;
mod score;
mod seeds;
mod shrink;
mod start;
pub mod steps;
pub mod summary;
mod types;
mod verify;

pub use behaviour::*;
pub use combinations::*;
pub(crate) use explain::ACTION;
pub(crate) use generate::{Report, generate};
pub(crate) use hand::matters;
pub use hand::{Hand, Stated};
pub(crate) use report::columns;
pub(crate) use score::score;
pub(crate) use start::{Keep, Start, last_number};
pub use types::*;

/// What `Suite::exhaustive` says where there is no end to the tests that could be run.
pub const INFINITE: &str = "infinitely many";
