//! Statements about behaviour in plain words.

use super::wording::{effect, expression};
use crate::model::behaviour::syntax::{Behaviour, StepSyntax, Verdict};
use crate::text::listing;

pub fn statement(behaviour: &Behaviour) -> String {
    match behaviour {
        Behaviour::States { name, states } => {
            format!("the states of “{name}” are {}; tests start in the first", listing(states, "and"))
        }
        Behaviour::Initially(name, value) => format!("“{name}” is remembered, and starts as {value}"),
        Behaviour::Step(own) => step(own),
        Behaviour::OtherwiseRefused => "an action is refused wherever no step is stated for it".to_owned(),
        Behaviour::Given { state, .. } => format!("tests start from the published state “{state}”"),
        Behaviour::Publish { state, condition, .. } => {
            let condition = condition.as_ref().map_or_else(String::new, |test| format!(", where {}", expression(test)));
            format!("other features can start from “{state}”{condition}")
        }
        Behaviour::Unpublish(state) => format!("other features cannot start from “{state}”"),
        other => other.to_string(),
    }
}

fn step(step: &StepSyntax) -> String {
    let sources = (!step.sources.is_empty()).then(|| format!(" while {}", listing(&step.sources, "or")));
    let guard = step.guard.as_ref().map(|guard| format!(", where {}", expression(guard)));
    let condition = step.condition.as_ref().map(|condition| format!("if {}, then ", expression(condition)));
    let refusal = (step.verdict == Verdict::Refused).then(|| "it is refused".to_owned());
    let target = step.target.as_ref().map(|target| format!("the state becomes {target}"));
    let outcomes: Vec<String> = refusal.into_iter().chain(step.effects.iter().map(effect)).chain(target).collect();
    let outcome = if outcomes.is_empty() { "nothing changes".to_owned() } else { listing(&outcomes, "and") };
    let [sources, guard, condition] = [sources, guard, condition].map(Option::unwrap_or_default);
    format!("on “{}”{sources}{guard}: {condition}{outcome}", step.action)
}
