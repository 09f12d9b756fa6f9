//! How the steps of a sequence are put into words, in the app and in exports alike.

use crate::suite::{ACTION, Step, Suite, Test, Value, Values};

/// Whether any test is more than one set of inputs.
pub fn has_sequences(suite: &Suite) -> bool {
    suite.tests.iter().any(|test| test.steps.len() > 1) || !all(suite).all(is_one_step)
}

/// Whether the step is all of a test without actions, apart from a precondition.
pub fn is_one_step(step: &Step) -> bool {
    (step.action == ACTION || step.action.is_empty()) && step.state.is_none() && !step.precondition
}

pub fn all(suite: &Suite) -> impl Iterator<Item = &Step> {
    suite.tests.iter().flat_map(|test| &test.steps)
}

/// The steps that lead to the published state that a test starts from.
pub fn precondition(test: &Test) -> &[Step] {
    &test.steps[..test.steps.iter().take_while(|step| step.precondition).count()]
}

/// The steps after those.
pub fn own(test: &Test) -> &[Step] {
    &test.steps[precondition(test).len()..]
}

/// "P1", "P2" for the precondition, then "1", "2", as the reasons count them.
pub fn number(test: &Test, at: usize) -> String {
    at.checked_sub(precondition(test).len()).map_or_else(|| format!("P{}", at + 1), |own| (own + 1).to_string())
}

/// A precondition's inputs are another feature's fields and have no columns, so they follow its action.
pub fn action(step: &Step) -> String {
    if step.precondition && !step.inputs.is_empty() {
        format!("{} ({})", step.action, super::summary::assignments(&step.inputs))
    } else {
        step.action.clone()
    }
}

pub fn outcome(step: &Step) -> &'static str {
    match (is_one_step(step), step.valid) {
        (true, true) => "valid",
        (true, false) => "rejected",
        (false, true) => "accepted",
        (false, false) => "refused",
    }
}

/// For a precondition, all that is expected of it.
pub fn responses(step: &Step) -> String {
    if step.precondition { stated(&step.expected) } else { step.responses.join("; ") }
}

/// "balance = 95; thanks are shown".
pub fn stated(values: &Values) -> String {
    let each = |(name, value): (&String, &Value)| match value {
        Value::Flag(true) => name.clone(),
        _ => format!("{name} = {value}"),
    };
    values.iter().map(each).collect::<Vec<_>>().join("; ")
}

/// All that is expected of a step: "refused; balance = 95".
pub fn in_short(step: &Step) -> String {
    if let (Some(message), 1) = (step.expected.get(crate::data::MESSAGE), step.expected.len()) {
        return format!("{}: {message}", outcome(step));
    }
    let is_plain = step.expected.is_empty() && step.undetermined.is_empty();
    let outcome = (!step.valid || is_plain).then(|| outcome(step).to_owned());
    let values = Some(stated(&step.expected)).filter(|values| !values.is_empty());
    let open = step.undetermined.iter().map(|name| format!("{name} is left open"));
    outcome.into_iter().chain(values).chain(open).collect::<Vec<_>>().join("; ")
}

/// Whether the states need a column of their own, as no result holds them.
pub fn has_derived_states(suite: &Suite) -> bool {
    let is_result = |step: &Step, state: &String| {
        step.expected.values().any(|value| matches!(value, Value::Text(text) if text == state))
    };
    all(suite).any(|step| step.state.as_ref().is_some_and(|state| !is_result(step, state)))
}

/// The reasons for each step of a test. Those that name no step go with the first after the precondition.
pub fn reasons(test: &Test) -> Vec<Vec<&str>> {
    let first = precondition(test).len();
    let mut all = vec![Vec::new(); test.steps.len()];
    for reason in &test.reasons {
        let numbered = reason.text.split_once(' ').and_then(|(_step, rest)| rest.split_once(": "));
        let numbered = numbered.and_then(|(number, text)| Some((number.parse::<usize>().ok()?.checked_sub(1)?, text)));
        let (own, text) = numbered.unwrap_or((0, &reason.text));
        if let Some(texts) = all.get_mut(first.saturating_add(own)) {
            texts.push(text);
        }
    }
    all
}
