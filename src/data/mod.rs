//! Test data: what a typed field accepts, realistic values for it, and the classes of right and wrong input.
//!
//! An input stays one whole number, its position. Ordinary values lie on its grid, or are lengths of text;
//! the values that are neither, such as "abc" for a number, have the positions just below those.

mod calendar;
mod catalogue;
mod details;
mod pattern;
mod stock;
mod stocktaking;
mod text;

pub use calendar::{Calendar, Misspelt, Period, Timing};
pub use details::*;
pub use pattern::Pattern;
pub use stock::{Class, Stock, Test, Verdict};
pub use stocktaking::Wanted;

/// The expected result that holds the error message of a test with invalid input.
pub const MESSAGE: &str = "error message";
/// The expected result that names the inputs whose text must come back as it was entered.
pub const KEPT: &str = "kept and shown as plain text";
