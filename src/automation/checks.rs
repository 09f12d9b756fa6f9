//! What a recorded check teaches about a result, and whether it sees that result at all.

use super::bind::in_locator;
use super::steps::{Line, Piece, Step, Verb};
use super::{Part, amounts, template};
use crate::data::{KEPT, MESSAGE};
use crate::suite::Value;

/// The outer error is why nothing is recorded, and the inner one is why it cannot be shared.
pub fn check(part: &Part, mut old: Vec<Line>, steps: &[Step]) -> Result<Result<Vec<Line>, String>, String> {
    let (name, value) = (&part.name, &part.values[&part.name]);
    if name == KEPT {
        return Ok(Err("each test enters other text".to_owned()));
    }
    let (general, own) = (steps.iter().map(|step| general_check(part, step)), value.to_string());
    let general = general.collect::<Result<Vec<_>, _>>()?;
    if general.iter().any(Option::is_some) {
        // The result is now known to be here. Only a zero has reason to be looked for elsewhere, as in "Free".
        let stays = |line: &Line, other: &str| {
            let is_here = steps.iter().any(|step| step.target == line.step.target);
            (is_here || is_zero(other) || shows(name, other, &line.step)) && !is_label(name, other, &line.step)
        };
        old.retain(|line| line.only.as_ref().is_some_and(|(_, other)| *other != own && stays(line, other)));
        let lines = general.into_iter().zip(steps).map(|(line, step)| line.unwrap_or_else(|| Line::literal(step)));
        return Ok(Ok(lines.chain(old).collect()));
    }
    old.retain(|line| line.only != Some((name.clone(), own.clone())));
    let blind = steps.iter().filter(|step| step.verb.is_check()).map(|step| blindness(name, value, step, &old));
    if let Some(why) = blind.collect::<Option<Vec<_>>>().and_then(|mut all| all.pop()) {
        return Err(why);
    }
    old.extend(steps.iter().map(|step| Line::literal(step).only_for(name, value)));
    Ok(Ok(old))
}

/// Why a check would pass whatever the result is. `old` are the lines for its other values.
fn blindness(name: &str, value: &Value, step: &Step, old: &[Line]) -> Option<String> {
    let (own, literal) = (value.to_string(), Line::literal(step).step);
    let is_amount = amounts::number(&own).is_some() && !is_zero(&own);
    let advice = "Point at the value itself and pick Text";
    if *value != Value::Flag(true) && is_label(name, &own, step) {
        Some(format!("That is the label of “{name}”, which is there whatever the value. {advice}."))
    } else if is_amount && !shows(name, &own, step) {
        Some(format!("That check does not see “{own}”, so it would pass for any {name}. {advice}."))
    } else {
        let (_, other) = old.iter().filter(|line| line.step == literal).find_map(|line| line.only.as_ref())?;
        Some(format!(
            "The same check was recorded for “{other}”, so it cannot tell that from “{own}”. Point at what differs."
        ))
    }
}

/// Whether a check finds nothing but the name of the result, or some other caption.
pub fn is_label(name: &str, value: &str, step: &Step) -> bool {
    let text = match (step.verb, step.target.last()) {
        (Verb::Text, _) => &step.value,
        (Verb::Visible, Some(Piece { by, name: Some(text), .. })) if !["button", "link"].contains(&&**by) => text,
        _ => return false,
    };
    let words = |text: &str| -> Vec<String> {
        let all = text.split(|letter: char| !letter.is_alphanumeric());
        all.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (seen, named) = (words(text), words(name));
    let is_name = !seen.is_empty() && seen.iter().all(|word| named.contains(word));
    (is_name || text.trim_end().ends_with(':')) && !shows(name, value, step)
}

fn shows(name: &str, value: &str, step: &Step) -> bool {
    step.labels().chain([&step.value]).any(|text| template::around_result(name, value, text).is_some())
}

fn is_zero(value: &str) -> bool {
    amounts::number(value).is_some_and(|number| number.is_zero())
}

/// The check for any value of the result, if this one shows how.
fn general_check(part: &Part, step: &Step) -> Result<Option<Line>, String> {
    let (name, mut line) = (&part.name, Line::literal(step));
    match (&part.values[name], step.verb.opposite()) {
        _ if !step.verb.is_check() || template::slot(name, "") != format!("{{{name}}}") => return Ok(None),
        // By its words, so that steps without this response can check that it is not there.
        (Value::Flag(_), None) if part.is_response && step.verb == Verb::Text && !step.value.is_empty() => {
            (line.step, line.follows) = (shown(line.step.value.clone()), Some(name.clone()));
        }
        (Value::Flag(_), None) => return Ok(None),
        (Value::Flag(yes), Some(opposite)) => {
            line.step.verb = if *yes { step.verb } else { opposite };
            line.follows = Some(name.clone());
        }
        (Value::Text(value), Some(_)) => match in_locator(step, name, value).filter(|_| step.verb == Verb::Visible) {
            Some(bound) => line.step = bound,
            None => return Ok(None),
        },
        (Value::Text(value), None) => {
            let is_message = name == MESSAGE && step.verb == Verb::Text;
            let found = if is_message { template::around } else { template::around_result }(name, value, &step.value);
            let is_wrong =
                is_message || amounts::number(value).is_some_and(|wanted| amounts::contradicts(&step.value, wanted));
            match found {
                // Each field of a form shows its message in a place of its own.
                Some(text) if is_message => line.step = shown(text),
                Some(text) => line.step.value = text,
                None if is_wrong => {
                    return Err(format!(
                        "The page shows “{}”, and the test expects “{value}”. If this is the right element, you have found a fault.",
                        step.value
                    ));
                }
                None => return Ok(None),
            }
        }
    }
    Ok(Some(line))
}

/// The check that these words are somewhere on the page.
fn shown(text: String) -> Step {
    Step {
        target: vec![Piece { by: "text".to_owned(), name: Some(text), ..Piece::default() }],
        ..Step::of(Verb::Visible)
    }
}
