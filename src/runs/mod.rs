//! Tests as a person runs them: their procedures in plain words, and what came of running them.

mod blame;
mod edits;
mod procedure;
mod results;
mod rollup;
mod stamp;
mod tracing;
mod words;
mod writer;

pub use blame::{Blames, Failure, Note, behind};
pub use edits::{Anchor, Draft, DraftStep, Edited, Rewrite, StepEdit, Wording};
pub use procedure::{Instruction, Line, Procedure, SetAside, Slot, StepKey};
pub use results::{Mark, Run, Status, TestResult, Verdict};
pub use rollup::{Counts, Standing, standings};
pub use stamp::Stamp;
pub use tracing::TraceRequirements;
pub use words::Words;
pub use writer::Writer;
