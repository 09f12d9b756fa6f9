//! What a model says about combining the values of its inputs.

mod check;
pub mod syntax;

use super::Expr;
use crate::text::Span;

/// Whatever had an error is left out.
#[derive(Clone, Debug, Default)]
pub struct Steered {
    /// The suite is the array of combinations and nothing else, at strength 2 unless another is chosen.
    pub only: bool,
    pub groups: Vec<Group>,
    /// Every other value has weight 1.
    pub weights: Vec<(Pick, u32)>,
    /// Further names of a choice, which tests use in turn with its own.
    pub aliases: Vec<(Pick, Vec<String>)>,
    pub seeds: Vec<Seed>,
}

/// Inputs whose combinations have a strength of their own.
#[derive(Clone, Debug)]
pub struct Group {
    pub requirements: Vec<String>,
    pub span: Span,
    /// Each once, as written.
    pub fields: Vec<usize>,
    /// At most the number of fields; `None` for that of the whole suite.
    pub strength: Option<usize>,
}

/// A row that the suite starts from, if it is possible. It need not give every input a value.
#[derive(Clone, Debug)]
pub struct Seed {
    pub requirements: Vec<String>,
    pub span: Span,
    /// At most one for each input.
    pub picks: Vec<Pick>,
}

/// One value of one input.
#[derive(Clone, Debug)]
pub struct Pick {
    pub field: usize,
    /// The value's index, if the input is a choice.
    pub choice: Option<usize>,
    /// Holds exactly when the input has the value.
    pub condition: Expr,
}

impl Steered {
    pub fn weight(&self, field: usize, choice: usize) -> u32 {
        self.weights.iter().rfind(|(pick, _)| pick.is(field, choice)).map_or(1, |(_, weight)| *weight)
    }

    pub fn aliases_of(&self, field: usize, choice: usize) -> impl Iterator<Item = &String> {
        self.aliases.iter().filter(move |(pick, _)| pick.is(field, choice)).flat_map(|(_, names)| names)
    }
}

impl Pick {
    fn is(&self, field: usize, choice: usize) -> bool {
        self.field == field && self.choice == Some(choice)
    }
}
