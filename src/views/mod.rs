//! What the graph and the decision tables show of a model, and how they change it.

mod branches;
pub mod decision_table;
pub mod graph;

use crate::model::syntax::{Expr, ExprKind};

/// An expression for people to read: names have no quotes.
pub fn label(expression: &Expr<String>) -> String {
    match &expression.kind {
        ExprKind::Applies(id) => format!("{id} applies"),
        _ => expression.written(&String::clone),
    }
}
