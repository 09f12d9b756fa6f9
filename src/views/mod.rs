//! What the graph, the tables and the forms show of a model, and how they change it.

mod branches;
pub mod combinations;
pub mod decision_table;
pub mod diagram;
pub mod graph;
mod outline;
mod probe;
mod requirements;
pub mod tasks;
mod test_form;
mod words;

pub use outline::Outline;
pub use probe::Sample;
pub use requirements::{Requirement, requirements};
pub use test_form::{StepForm, TestForm};
pub use words::{Comparisons, label};
