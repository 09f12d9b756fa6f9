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

pub use crate::suite::edited::{Anchor, Edited, Rewrite, Stamp, StepEdit};
pub use blame::{Blames, Failure, Note, behind};
pub use edits::{Draft, DraftStep, Wording};
pub use procedure::{Instruction, Line, Procedure, SetAside, Slot, StepKey};
pub use results::{Mark, Run, Status, TestResult, Verdict};
pub use rollup::{Counts, Standing, standings};
pub use tracing::TraceRequirements;
pub use words::Words;
pub use writer::Writer;
