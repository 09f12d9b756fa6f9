//! The model edits that publish a state, withdraw it, or start from it.

use super::declared::{Declared, behaviours};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::edit::Edited;
use crate::model::syntax::Statement;
use crate::model::{key, parse_expression};
use crate::text::TextEdit;

/// An empty `condition` or `description` leaves that of an earlier `publish` line as it is.
pub fn publish(model: &str, state: &str, condition: &str, description: &str) -> Edited {
    let (state, description) = (state.trim(), Some(description.trim().to_owned()).filter(|text| !text.is_empty()));
    if state.is_empty() {
        return Err("Give the state a name.".to_owned());
    }
    let condition = Some(condition).filter(|text| !text.trim().is_empty()).map(parse_expression).transpose();
    let condition = condition.map_err(|finding| finding.message)?;
    if condition.is_none() && !Declared::of(model).states.contains_key(&key(state)) {
        return Err(format!("This feature has no state “{state}”. Give the condition that describes it."));
    }
    let model = without(model, |line| matches!(line, Behaviour::Unpublish(own) if key(own) == key(state)));
    for (statement, line) in behaviours(&model) {
        if let Behaviour::Publish { state: own, condition: old_condition, description: old_description } = line
            && key(&own) == key(state)
        {
            let (condition, description) = (condition.or(old_condition), description.or(old_description));
            let edit = rewritten(&statement, &Behaviour::Publish { state: own, condition, description });
            return Ok(edit.apply(&model).unwrap_or_default());
        }
    }
    Ok(with(&model, &Behaviour::Publish { state: state.to_owned(), condition, description }))
}

/// A `publish` line stays, so that its condition and description can come back.
pub fn unpublish(model: &str, state: &str) -> String {
    with(model, &Behaviour::Unpublish(state.to_owned()))
}

/// Replaces what the model starts from by a state, with its feature where that must be said, or by nothing.
pub fn start_from(model: &str, start: Option<(String, Option<String>)>) -> String {
    let model = without(model, |line| matches!(line, Behaviour::Given { .. }));
    start.map(|(state, feature)| with(&model, &Behaviour::Given { state, feature })).unwrap_or(model)
}

pub(super) fn rewritten(statement: &Statement, line: &Behaviour) -> TextEdit {
    let ids = statement.requirements.join(", ");
    TextEdit::Replace(statement.span, if ids.is_empty() { line.to_string() } else { format!("{ids}: {line}") })
}

fn with(model: &str, line: &Behaviour) -> String {
    TextEdit::Append(line.to_string()).apply(model).unwrap_or_default()
}

/// A comment on a removed line stays.
fn without(model: &str, unwanted: impl Fn(&Behaviour) -> bool) -> String {
    let spans: Vec<_> =
        behaviours(model).filter(|(_, line)| unwanted(line)).map(|(statement, _)| statement.span).collect();
    let mut text = model.to_owned();
    for span in spans.into_iter().rev() {
        let line_break = usize::from(text[span.end..].starts_with('\n'));
        text.replace_range(span.start..span.end + line_break, "");
    }
    text
}
