//! Parts of a model in words for people, and the way back.

use crate::model::edit::{Draft, key};
use crate::model::syntax::*;
use crate::text::listing;
use rustc_hash::FxHashMap;

/// An expression for people to read: names have no quotes.
pub fn label(expression: &Expr<String>) -> String {
    match &expression.kind {
        ExprKind::Applies(id) => format!("{id} applies"),
        _ => expression.written(&String::clone),
    }
}

/// The values that a field can take, such as "whole number, 18 to 65".
pub fn describe(field: &Declaration) -> String {
    let end = |bound: Option<Bound>, words: [&str; 2]| {
        bound.map(|bound| format!("{} {}", words[usize::from(bound.excluded)], bound.value))
    };
    let limits = |range: &Range| match (range.low, range.high) {
        (Some(low), Some(high)) if !low.excluded && !high.excluded => vec![format!("{} to {}", low.value, high.value)],
        (low, high) => end(low, ["at least", "over"]).into_iter().chain(end(high, ["at most", "under"])).collect(),
    };
    let (kind, mut details) = match &field.kind {
        Type::Number { integer, range, step } => {
            let steps = step.map(|step| format!("in steps of {step}"));
            (if *integer { "whole number" } else { "number" }, limits(range).into_iter().chain(steps).collect())
        }
        Type::Text(range) => ("text", limits(range).into_iter().map(|limit| limit + " characters").collect()),
        Type::Flag => ("yes or no", Vec::new()),
        Type::Choice(values) => return listing(values, "or"),
        Type::Unknown => ("type not known", Vec::new()),
    };
    details.insert(0, field.unit.as_ref().map_or(kind.to_owned(), |unit| format!("{kind} in {unit}")));
    details.join(", ")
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
