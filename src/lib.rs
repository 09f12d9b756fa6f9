//! Casewright's engine: requirements in, explained tests and findings out.
//! It knows nothing of the browser, storage, the network or the clock.
//!
//! ```
//! use casewright::options::Options;
//!
//! let text = "The total is between 0 and 500 euros. If the total is at least 50, shipping is 0. Otherwise it is 4.90.";
//! let suite = casewright::design(text, &Options::default());
//! let shipping = |total: &str| {
//!     let mut steps = suite.tests.iter().flat_map(|test| &test.steps);
//!     let step = steps.find(|step| step.inputs["total"].to_string() == total).unwrap();
//!     step.expected["shipping"].to_string()
//! };
//! assert_eq!([shipping("49.99"), shipping("50.00")], ["4.90", "0.00"]);
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Get tests for requirements | [`design`] |
//! | See how requirements are read, and get their model | [`reader::read`] |
//! | Find the holes in a model | [`check`] |
//! | Get tests for a model, keeping earlier ones | [`generate`] |
//! | Score tests of your own | [`score`] |
//!
//! These, and the [`options`], [`suite`] and [`finding`] types that they use, are the library's interface. The other
//! modules are public for the app and the command line, and change with them.

pub mod automation;
pub mod changes;
mod combinations;
mod covering;
pub mod data;
mod escape;
pub mod finding;
pub mod formats;
pub mod limits;
pub mod llm;
pub mod logic;
pub mod messages;
pub mod model;
pub mod options;
mod pipeline;
pub mod project;
pub mod reader;
mod regeneration;
mod review;
pub mod runs;
mod sequences;
mod solver;
mod step;
pub mod suite;
pub mod tasks;
mod technique;
mod techniques;
pub mod text;
mod value;
pub mod views;

pub use pipeline::{Progress, check, published, score};
pub use regeneration::{Mode, generate, regenerate};

/// The suite for requirements in English or German. Its findings include what was not understood.
///
/// ```
/// use casewright::finding::Kind;
///
/// let text = "Age is an integer from 0 to 99. If age is under 18, the fare is 5. If age is over 18, the fare is 9.";
/// let suite = casewright::design(text, &Default::default());
/// let gap = suite.findings.iter().find(|finding| finding.kind == Kind::Gap).unwrap();
/// assert!(gap.message.contains("age is 18"));
/// ```
pub fn design(requirements: &str, options: &options::Options) -> suite::Suite {
    let job = project::Feature::from_requirements(requirements).job("", Vec::new());
    let mut suite = generate(&job.model, options, &[], &mut |_| {});
    suite.findings.splice(0..0, job.findings);
    suite
}
