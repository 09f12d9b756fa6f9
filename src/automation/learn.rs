//! Turns what the tester did for one part of one test into a recording for as many tests as it safely serves.

use super::bind::{as_it_is, bind};
use super::checks::check;
use super::merge::{merged, renewed};
use super::steps::{Line, Step, Verb, text_of};
use super::{Automation, Kind, Part, Recording, Scope, amounts, parse};
use crate::suite::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Learnt {
    pub recording: Recording,
    /// Why it serves this test alone.
    pub note: Option<String>,
}

/// `automation` is that of the part's owner. The error is a sentence for the user.
pub fn learn(automation: &Automation, part: &Part, steps: &[Step]) -> Result<Learnt, String> {
    let steps = tidied(part, steps);
    let is_checked = steps.iter().any(|step| step.verb.is_check());
    if steps.is_empty() && part.kind != Kind::Start || !is_checked && matches!(part.kind, Kind::Check | Kind::Refusal) {
        return Err(format!("No {} was recorded.", if part.kind == Kind::Action { "step" } else { "check" }));
    }
    let literal: Vec<Line> = steps.iter().map(Line::literal).collect();
    let is_shared = |own: &&Recording| (own.kind, &own.name, &own.scope) == (part.kind, &part.name, &Scope::All);
    let old = automation.recordings.iter().find(is_shared).and_then(|own| parse(&own.text).ok()).unwrap_or_default();
    let shared = match part.kind {
        Kind::Start => Ok((Scope::All, literal.clone())),
        Kind::Action => action(part, &old, &steps),
        Kind::Check => check(part, old, &steps)?.map(|lines| (Scope::All, lines)),
        Kind::Refusal
            if steps.iter().any(|step| step.verb == Verb::Text || step.verb == Verb::Visible && reads_text(step)) =>
        {
            Err("other input may be refused in other words".to_owned())
        }
        Kind::Refusal => Ok((Scope::All, literal.clone())),
    };
    let is_own = part.source.as_ref().is_some_and(|source| source.scope.is_like(&part.own_scope()));
    let (scope, lines, note) = match shared {
        Ok((scope, lines)) if !is_own => (scope, lines, None),
        Ok(_) => (part.own_scope(), literal, None),
        Err(why) => (part.own_scope(), literal, Some(format!("Kept for this test alone: {why}."))),
    };
    // The page is not trusted to send only what can be written.
    let text = text_of(&lines);
    if parse(&text)? != lines {
        return Err("The page sent a step that cannot be kept.".to_owned());
    }
    Ok(Learnt { recording: Recording { kind: part.kind, name: part.name.clone(), scope, text }, note })
}

fn reads_text(step: &Step) -> bool {
    step.target.last().is_some_and(|piece| piece.by == "text")
}

/// Without entries that were typed over, and with a name for each password.
fn tidied(part: &Part, steps: &[Step]) -> Vec<Step> {
    let is_typed_over = |at: usize| {
        let mut form = steps[at..].iter().take_while(|step| step.verb.enters()).skip(1);
        form.any(|later| later.target == steps[at].target)
    };
    let tidy = |step: &Step| {
        let secret = step.secret.as_ref().map(|_| secret_name(part, step));
        let value = if secret.is_some() { String::new() } else { step.value.clone() };
        Step { verb: step.verb, target: step.target.clone(), value, secret, ..Step::default() }
    };
    (0..steps.len()).filter(|at| !is_typed_over(*at)).map(|at| tidy(&steps[at])).collect()
}

/// After the action and the field, since the right password and a wrong one go into the same field.
fn secret_name(part: &Part, step: &Step) -> String {
    let text = format!("{} {}", part.name, step.labels().last().map_or("password", String::as_str)).to_uppercase();
    let mut words: Vec<&str> = Vec::new();
    for word in text.split(|letter: char| !letter.is_ascii_alphanumeric()) {
        if !["", "A", "AN", "THE", "ENTER", "INPUT", "INPUTS"].contains(&word) && !words.contains(&word) {
            words.push(word);
        }
    }
    let name = if words.is_empty() { "PASSWORD".to_owned() } else { words.join("_") };
    // The letters that the name of a variable cannot hold may be all that tells two passwords apart.
    let dropped = text.chars().filter(|letter| letter.is_alphanumeric() && !letter.is_ascii());
    let sum = dropped.map(u32::from).reduce(|sum, letter| sum.wrapping_mul(31).wrapping_add(letter));
    sum.map_or(name.clone(), |sum| format!("{name}_{:04X}", sum % 0xfff1))
}

/// The error is why it cannot be shared.
fn action(part: &Part, old: &[Line], steps: &[Step]) -> Result<(Scope, Vec<Line>), String> {
    let mut lines = bind(part, steps);
    let missing = part.missing(&lines);
    let types_more = lines
        .iter()
        .any(|line| line.step.verb == Verb::Fill && line.step.secret.is_none() && line.parameters().is_empty());
    let must_be_typed = |name: &str| match &part.values[name] {
        Value::Text(text) => amounts::number(text).is_some() || types_more && !text.is_empty(),
        Value::Flag(_) => false,
    };
    let is_known = |name: &str| !old.is_empty() && !part.missing(old).contains(&name) && !types_more;
    if let Some(name) = missing.iter().find(|name| must_be_typed(name) && !is_known(name)) {
        return Err(format!("“{}”, the value of “{name}”, was not entered anywhere", part.values[*name]));
    }
    if !old.is_empty() && !part.missing(old).is_empty() {
        let why = "several inputs differ from those recorded before, and the steps do not show which is which";
        return merged(part, old, steps).map(|lines| (Scope::All, lines)).ok_or_else(|| why.to_owned());
    }
    lines.splice(..0, missing.iter().map(|name| as_it_is(name, &part.values[*name])));
    // What a refusal takes must not replace what works.
    Ok(if part.refused && !old.is_empty() {
        (Scope::Refused, lines)
    } else {
        (Scope::All, renewed(part, old, lines, steps))
    })
}
