//! Changes to a model text, for the editors that are not text boxes.
//!
//! Each edit is a pure function from text to text. It changes the syntax tree of a [`Draft`], and only
//! the lines whose tree changed are written again, so tags, comments and all other lines stay as typed.

pub mod conditions;
mod draft;
pub mod fields;
mod form;
mod names;
pub mod places;
pub mod rules;
mod sketch;
pub mod steps;
mod tidy;
mod typed;

pub use super::resolve::key;
pub use draft::{Draft, Part, Place};
pub use names::mentions;
pub use sketch::Sketch;
pub use tidy::{erased, joined, negated};

/// The new model text, or a message for the user on why the edit cannot be made.
pub type Edited = Result<String, String>;

/// For an edit that was aimed at an earlier state of the model.
pub(crate) fn gone() -> String {
    "That is no longer in the model.".to_owned()
}
