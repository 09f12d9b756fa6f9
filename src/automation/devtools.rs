//! Reads the JSON that Chrome's DevTools Recorder exports: the `UserFlow` of `@puppeteer/replay`.

use super::steps::{Piece, Step, Verb, roles};
use super::web_address;
use crate::Progress;
use crate::limits::{MAX_IMPORT_BYTES, MAX_RECORDED_STEPS};
use crate::tasks::Task;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// Where it began.
    pub address: Option<String>,
    pub steps: Vec<Step>,
    /// What was left out, a sentence each.
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct ReadFlow(pub String);

impl Task for ReadFlow {
    const NAME: &'static str = "read flow";
    type Output = Result<Flow, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        Flow::read(&self.0)
    }
}

/// What marks a field as secret, anywhere in its names or as a whole word. The recorder has the same.
const SECRET_PARTS: &str = "passw|passphrase|passcode|pwd|kennw|secret|mot de passe|contrase|wachtwoord|one-time-code";
const SECRET_WORDS: &str = "pass|pw|pin|otp|token|senha";
const MODIFIERS: [&str; 4] = ["Control", "Alt", "Meta", "Shift"];

impl Flow {
    /// The error is a sentence for the user.
    pub fn read(json: &str) -> Result<Self, String> {
        if json.len() > MAX_IMPORT_BYTES {
            return Err(format!("The file is larger than {} MB.", MAX_IMPORT_BYTES / 1_000_000));
        }
        let advice = "In the DevTools Recorder, export the recording as JSON.";
        let file: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("The file is not JSON ({error}). {advice}"))?;
        let all = file["steps"].as_array().ok_or_else(|| format!("The file has no list of steps. {advice}"))?;
        let (mut flow, mut held) = (Self::default(), Vec::new());
        for (at, step) in all.iter().enumerate() {
            if let Err(why) = flow.add(step, &mut held) {
                flow.notes.push(format!("Step {} was left out: {why}.", at + 1));
            }
            if flow.steps.len() + flow.notes.len() > MAX_RECORDED_STEPS {
                return Err(format!("A recording holds at most {MAX_RECORDED_STEPS} steps."));
            }
        }
        Ok(flow)
    }

    fn add<'a>(&mut self, step: &'a Value, held: &mut Vec<&'a str>) -> Result<(), String> {
        let text = |key: &str| step[key].as_str().unwrap_or_default();
        let on = |verb, value: &str| {
            Ok::<_, String>(Step { target: locator(step, verb)?, value: value.to_owned(), ..Step::of(verb) })
        };
        if step["frame"].as_array().is_some_and(|frames| !frames.is_empty()) {
            return Err("it is inside a frame".to_owned());
        }
        let new = match text("type") {
            "setViewport" | "scroll" | "close" | "emulateNetworkConditions" => return Ok(()),
            "navigate" => {
                let value = web_address(text("url"))
                    .ok()
                    .filter(|_| text("url").contains("://"))
                    .ok_or("only http and https addresses are opened")?;
                if self.steps.is_empty() {
                    // One page after another, as to reset the application, are steps; a lone one is the address.
                    let Some(first) = self.address.replace(value.clone()).filter(|first| *first != value) else {
                        return Ok(());
                    };
                    self.steps.push(Step { value: first, ..Step::of(Verb::Open) });
                }
                Step { value, ..Step::of(Verb::Open) }
            }
            "click" if !["", "primary"].contains(&text("button")) => {
                return Err("it uses another mouse button".to_owned());
            }
            "click" => on(Verb::Click, "")?,
            "doubleClick" => on(Verb::DoubleClick, "")?,
            "hover" => on(Verb::Hover, "")?,
            "change" => {
                let value = step["value"].as_str().ok_or("it has no value")?;
                let secret = is_secret(step).then(String::new);
                let new = Step { secret: secret.clone(), ..on(Verb::Set, if secret.is_some() { "" } else { value })? };
                // The click into the field, and what was typed so far.
                let clicked = locator(step, Verb::Click)?;
                let is_part = |last: &mut Step| match last.verb {
                    Verb::Click => last.target == clicked,
                    verb => verb == Verb::Set && last.target == new.target,
                };
                while self.steps.pop_if(is_part).is_some() {}
                new
            }
            "keyUp" => {
                held.retain(|key| *key != text("key"));
                return Ok(());
            }
            "keyDown" if MODIFIERS.contains(&text("key")) => {
                held.retain(|key| *key != text("key"));
                held.push(text("key"));
                return Ok(());
            }
            // Other keys edit text, whose outcome the next change has, and may be part of a password.
            "keyDown" if !["Enter", "Escape"].contains(&text("key")) => return Ok(()),
            "keyDown" => {
                let focus = Piece { by: "css".to_owned(), name: Some(":focus".to_owned()), ..Piece::default() };
                let field = self.steps.last().filter(|last| last.verb == Verb::Set).map(|last| last.target.clone());
                let value = held.iter().copied().chain([text("key")]).collect::<Vec<_>>().join("+");
                Step { target: field.unwrap_or(vec![focus]), value, ..Step::of(Verb::Press) }
            }
            "waitForElement" => {
                let (verb, value) = expectation(step).ok_or("it waits for something that no check stands for")?;
                // As the recorder reads a text, for which a no-break space is a space.
                let words = value.split_whitespace().collect::<Vec<_>>().join(" ");
                on(verb, if verb == Verb::Text { &words } else { value })?
            }
            "" => return Err("it has no type".to_owned()),
            other => {
                return Err(format!("Casewright has no step like “{}”", other.chars().take(40).collect::<String>()));
            }
        };
        self.steps.push(new);
        Ok(())
    }
}

fn expectation(step: &Value) -> Option<(Verb, &str)> {
    let properties: Vec<(&String, &Value)> = step["properties"].as_object().into_iter().flatten().collect();
    let is_absent = match (step["operator"].as_str().unwrap_or("=="), step["count"].as_u64().unwrap_or(1)) {
        ("==" | "<=", 0) => true,
        ("==" | ">=", 1) => step["visible"] == false || step["hidden"] == true,
        _ => return None,
    };
    match properties[..] {
        _ if step["attributes"].as_object().is_some_and(|all| !all.is_empty()) => None,
        [] => Some((if is_absent { Verb::Hidden } else { Verb::Visible }, "")),
        [(name, value)] if !is_absent => match (name.as_str(), value) {
            ("innerText" | "textContent", Value::String(text)) => Some((Verb::Text, text)),
            ("value", Value::String(text)) if !is_secret(step) => Some((Verb::Value, text)),
            ("disabled", Value::Bool(yes)) => Some((if *yes { Verb::Disabled } else { Verb::Enabled }, "")),
            ("checked", Value::Bool(yes)) => Some((if *yes { Verb::Ticked } else { Verb::Unticked }, "")),
            _ => None,
        },
        _ => None,
    }
}

/// Each is a selector, or several from the outside in.
fn selectors(step: &Value) -> impl Iterator<Item = Vec<&str>> {
    step["selectors"].as_array().into_iter().flatten().map(|chain| match chain.as_array() {
        Some(chain) => chain.iter().filter_map(Value::as_str).collect(),
        None => chain.as_str().into_iter().collect(),
    })
}

/// The file does not say what kind of field it was, so its names have to.
fn is_secret(step: &Value) -> bool {
    let names = selectors(step).flatten().collect::<Vec<_>>().join(" ").to_lowercase();
    let has_word = |word| names.split(|letter: char| !letter.is_alphanumeric()).any(|own| own == word);
    SECRET_PARTS.split('|').any(|part| names.contains(part)) || SECRET_WORDS.split('|').any(has_word)
}

/// The best of the step's selectors, in Playwright's order.
fn locator(step: &Value, verb: Verb) -> Result<Vec<Piece>, String> {
    let is_field = matches!(verb, Verb::Set | Verb::Value);
    let chain = |chain: Vec<&str>| {
        let (ranks, pieces): (Vec<u8>, Vec<Piece>) =
            chain.into_iter().map(|selector| piece(selector, is_field)).collect::<Option<_>>()?;
        let reads_itself = verb == Verb::Text && pieces.last()?.by != "test id" && ranks.last()? < &4;
        Some((ranks.into_iter().max()? + if reads_itself { 10 } else { 0 }, pieces))
    };
    let best = selectors(step).filter_map(chain).min_by_key(|(rank, _)| *rank);
    best.map(|(_, pieces)| pieces).ok_or_else(|| "it has no selector that Playwright can use".to_owned())
}

fn piece(selector: &str, is_field: bool) -> Option<(u8, Piece)> {
    let by = |rank, by: &str, name: &str| {
        (!name.is_empty()).then(|| (rank, Piece { by: by.to_owned(), name: Some(name.to_owned()), ..Piece::default() }))
    };
    match selector.split_once('/') {
        Some(("aria", rest)) => match rest.strip_suffix("\"]").and_then(|rest| rest.rsplit_once("[role=\"")) {
            Some((name, role)) if roles().any(|own| own == role) && role != "generic" => by(1, role, name.trim()),
            Some(_) => None,
            // Without its role, a name may be a label, a placeholder or a text, so a plain selector is safer.
            None => by(6, if is_field { "label" } else { "text" }, rest.trim()),
        },
        // It may be only a part of the element's text.
        Some(("text", text)) => by(8, "text", text.trim()).filter(|_| !is_field),
        Some(("xpath", path)) => by(7, "xpath", path),
        Some(("pierce", css)) => by(5, "css", css),
        _ => {
            let id = selector
                .strip_prefix("[data-testid=")
                .and_then(|rest| rest.strip_suffix(']'))
                .map(|id| id.trim_matches(['\'', '"']));
            id.filter(|id| !id.contains([']', '\\'])).map_or_else(|| by(4, "css", selector), |id| by(0, "test id", id))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recorder_knows_the_same_secrets_and_roles() {
        let secrets = include_str!("../../public/recorder/secrets.js");
        assert!([SECRET_PARTS, SECRET_WORDS].iter().all(|list| secrets.contains(&format!("\"{list}\""))));
        let listed = include_str!("../../public/recorder/roles.js").split_once("ROLES = words(`").unwrap().1;
        assert_eq!(Vec::from_iter(listed.split('`').next().unwrap().split_whitespace()), Vec::from_iter(roles()));
    }
}
