//! Actions, states and processes in the model language.

pub mod syntax;
