//! What a user has drawn but not yet connected. It is kept in comments, so it has no effect on tests.

use crate::model::syntax::*;
use crate::model::{parse, parse_expression};
use std::fmt::{self, Display, Formatter};

const MARK: &str = "# drawn ";

#[derive(Clone, Debug, PartialEq)]
pub enum Sketch {
    Cause(Expr<String>),
    Effect(Effect<String>),
    /// The node of this effect joins its inputs with `or`, but has too few of them for a rule to say so.
    Any(Effect<String>),
}

impl Sketch {
    pub(super) fn read(line: &str) -> Option<Self> {
        let (kind, body) = line.trim().strip_prefix(MARK)?.split_once(':')?;
        let effect = || match parse(body) {
            (statements, errors) if errors.is_empty() => match statements.into_iter().next()?.kind {
                StatementKind::Rule(rule) => rule.branches.into_iter().next()?.effects.into_iter().next(),
                _ => None,
            },
            _ => None,
        };
        match kind {
            "cause" => parse_expression(body).ok().map(Self::Cause),
            "effect" => effect().map(Self::Effect),
            "or" => effect().map(Self::Any),
            _ => None,
        }
    }
}

impl Display for Sketch {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Cause(condition) => write!(out, "{MARK}cause: {condition}"),
            Self::Effect(effect) => write!(out, "{MARK}effect: {effect}"),
            Self::Any(effect) => write!(out, "{MARK}or: {effect}"),
        }
    }
}
