//! Casewright's engine: requirements in, explained tests and findings out.
//! It knows nothing of the browser, storage, the network or the clock.

pub mod finding;
pub mod formats;
pub mod limits;
mod logic;
pub mod model;
pub mod options;
pub mod reader;
mod solver;
pub mod suite;
pub mod text;
pub mod views;
