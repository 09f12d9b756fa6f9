//! Prose to model text.

mod reading;

pub use reading::*;
