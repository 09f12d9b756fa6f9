//! Suites: packing goals into tests, verifying them and explaining them.

mod types;

pub use types::*;
