//! Statements that steer how the values of inputs are combined, as written.

use crate::model::print::quote_value;
use crate::model::syntax::Expr;
use std::fmt::{self, Display, Formatter};

/// Inputs and values are held as expressions (`name`, `name = value`, `not name`), so that edits follow them.
#[derive(Clone, Debug, PartialEq)]
pub enum Steering {
    /// `option only combinations`
    Only,
    /// `combine a, b, c: strength 3`
    Group(Vec<Expr<String>>, Option<usize>),
    /// `prefer a = x: weight 10`
    Weight(Expr<String>, u32),
    /// `alias a = x: y | z`
    Alias(Expr<String>, Vec<String>),
    /// `seed a = x, b = y`
    Seed(Vec<Expr<String>>),
}

impl Steering {
    pub fn parts_mut(&mut self) -> &mut [Expr<String>] {
        match self {
            Self::Only => &mut [],
            Self::Group(parts, _) | Self::Seed(parts) => parts,
            Self::Weight(value, _) | Self::Alias(value, _) => std::slice::from_mut(value),
        }
    }
}

impl Display for Steering {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let list = |parts: &[Expr<String>]| parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Only => out.write_str("option only combinations"),
            Self::Group(inputs, None) => write!(out, "combine {}", list(inputs)),
            Self::Group(inputs, Some(strength)) => write!(out, "combine {}: strength {strength}", list(inputs)),
            Self::Weight(value, weight) => write!(out, "prefer {value}: weight {weight}"),
            Self::Alias(value, names) => {
                write!(
                    out,
                    "alias {value}: {}",
                    names.iter().map(|name| quote_value(name)).collect::<Vec<_>>().join(" | ")
                )
            }
            Self::Seed(values) => write!(out, "seed {}", list(values)),
        }
    }
}
