//! The editors that work on a model's text, and DMN import.

mod dmn;
mod fields;
mod graph;
