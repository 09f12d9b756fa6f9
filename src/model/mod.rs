//! The model language: its syntax, and the checked form that the rest of the engine works on.

pub mod behaviour;
mod check;
mod checked;
pub mod combining;
mod describe;
pub mod edit;
mod fields;
pub mod lexer;
pub mod lines;
mod parser;
mod plan;
mod print;
mod rejection;
mod resolve;
mod stocking;
pub mod syntax;
pub(crate) mod timing;

pub use checked::*;
pub use describe::describe;
pub use parser::{parse, parse_expression};
pub use print::{in_quotes, quote, quote_value};
pub(crate) use resolve::key;
