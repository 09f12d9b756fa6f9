//! Parts of a model in words for people, and the way back.

use crate::model::edit::{Draft, key};
use crate::model::syntax::*;
use rustc_hash::FxHashMap;

/// An expression for people to read: names have no quotes.
pub fn label(expression: &Expr<String>) -> String {
    match &expression.kind {
        ExprKind::Applies(id) => format!("{id} applies"),
        _ => expression.written(&String::clone),
    }
}

/// The comparisons in a model's rules, by the words in which a suite shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparisons(FxHashMap<String, Expr<String>>);

impl Comparisons {
    pub fn new(text: &str) -> Self {
        let mut all = FxHashMap::default();
        Draft::new(text).each_simple_condition(&mut |condition| {
            if let ExprKind::Compare(relation, left, right) = &condition.kind {
                let mirrored = ExprKind::Compare(relation.mirrored(), right.clone(), left.clone()).into();
                all.extend([&mirrored, &*condition].map(|form| (key(&label(form)), condition.clone())));
            }
        });
        Self(all)
    }

    pub fn get(&self, shown: &str) -> Option<&Expr<String>> {
        self.0.get(&key(shown))
    }
}
