//! What the views show and change. Views get it from the context, and keep no copies.

mod feature;
mod generation;
mod library;
mod links;
pub mod llm;
mod notices;
mod review;
mod saving;
mod selection;
mod workspace;

pub use feature::FeatureState;
pub use library::{Entry, Library};
pub use links::Links;
pub use notices::{Action, Notice, Notices, Question};
pub use review::{Occasion, Pair, Review, Reviewing};
pub use selection::{Related, Selection};
pub use workspace::Workspace;
