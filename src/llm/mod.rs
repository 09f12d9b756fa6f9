//! The optional route through an LLM, which only ever translates prose into the model language.
//!
//! A `conversation` says what to send and judges what comes back, whoever carries the messages: a service
//! (`wire`) or the user's clipboard. What it yields is `kept` with the feature, requirement by requirement.
//! From then on `reading` lays that over the built-in reader's, with no further call.

mod align;
mod answer;
mod carry;
mod compare;
mod conversation;
mod kept;
mod lines;
mod numbers;
mod passages;
mod prompt;
mod question;
mod reading;
mod rewording;
mod takeover;
mod translating;
pub mod wire;

pub use conversation::{Begin, Continue, Conversation, Errand, Outcome, Prompt, REPAIRS, Speaker, Turn};
pub use kept::{Entry, Kept, Note, Rewording, Translation};
pub use prompt::INSTRUCTIONS;
pub use question::Question;
pub use reading::read;
