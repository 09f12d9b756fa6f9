//! The model language: its syntax, and the checked form that the rest of the engine works on.

pub mod lexer;
mod parser;
mod print;
pub mod syntax;

pub use parser::{parse, parse_expression};
pub use print::quote;
