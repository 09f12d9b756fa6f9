//! A declaration in words for people.

use super::syntax::{Bound, Declaration, Range, Type};
use crate::text::listing;

/// The values that a field can take, such as "whole number, 18 to 65".
pub fn describe(field: &Declaration) -> String {
    let written = |value| field.details.written(value);
    let is_moment = field.details.calendar().is_some();
    let end = |bound: Option<Bound>, words: [&str; 2]| {
        bound.map(|bound| format!("{} {}", words[usize::from(bound.excluded)], written(bound.value)))
    };
    let limits = |range: &Range| match (range.low, range.high) {
        (Some(low), Some(high)) if !low.excluded && !high.excluded => {
            vec![format!("{} to {}", written(low.value), written(high.value))]
        }
        (low, high) if is_moment => {
            end(low, ["from", "after"]).into_iter().chain(end(high, ["up to", "before"])).collect()
        }
        (low, high) => end(low, ["at least", "over"]).into_iter().chain(end(high, ["at most", "under"])).collect(),
    };
    let (kind, mut details) = match &field.kind {
        Type::Number { integer, range, step } => {
            let steps = step.map(|step| format!("in steps of {step}"));
            (if *integer { "whole number" } else { "number" }, limits(range).into_iter().chain(steps).collect())
        }
        Type::Text(range) if field.details.is_selection() => {
            let counts = limits(range).into_iter().map(|limit| limit + " chosen");
            ("", [listing(&field.details.options, "and")].into_iter().chain(counts).collect())
        }
        Type::Text(range) => ("text", limits(range).into_iter().map(|limit| limit + " characters").collect()),
        Type::Flag => ("yes or no", Vec::new()),
        Type::Choice(values) => return [vec![listing(values, "or")], field.details.in_words()].concat().join(", "),
        Type::Unknown => ("type not known", Vec::new()),
    };
    let kind = field.details.format.map_or(kind, |format| format.noun());
    details.extend(field.details.in_words());
    details.insert(0, field.unit.as_ref().map_or(kind.to_owned(), |unit| format!("{kind} in {unit}")));
    details.join(", ")
}
