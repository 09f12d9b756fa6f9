//! What kinds of thing a model has, and so which views have something to show.

use crate::model::behaviour::syntax::Behaviour;
use crate::model::combining::syntax::Steering;
use crate::model::parse;
use crate::model::syntax::{StatementKind, Type};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub has_rules: bool,
    /// States, actions or steps.
    pub has_steps: bool,
    pub is_process: bool,
    /// Number or text fields.
    pub has_ranges: bool,
    /// Whether its suite is a table of combinations and nothing else.
    pub is_table: bool,
    pub is_empty: bool,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let statements = parse(text).0;
        let mut outline = Self { is_empty: statements.is_empty(), ..Self::default() };
        for statement in statements {
            match statement.kind {
                StatementKind::Rule(_) => outline.has_rules = true,
                StatementKind::Field(field) => {
                    outline.has_ranges |= matches!(field.kind, Type::Number { .. } | Type::Text(_));
                }
                StatementKind::Behaviour(Behaviour::Node(..)) => outline.is_process = true,
                StatementKind::Behaviour(Behaviour::States { .. } | Behaviour::Action { .. } | Behaviour::Step(_)) => {
                    outline.has_steps = true;
                }
                StatementKind::Steering(Steering::Only) => outline.is_table = true,
                _ => {}
            }
        }
        outline
    }

    pub fn has_actions(self) -> bool {
        self.has_steps || self.is_process
    }
}
