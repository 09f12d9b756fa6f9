//! A recording with one step's values put in.

use super::checks::is_label;
use super::steps::{Line, Step, Verb};
use super::{Kind, Part, template};
use crate::suite::Value;

impl Part {
    pub(super) fn has(&self, (name, value): &(String, String)) -> bool {
        self.values.get(name).is_some_and(|own| own.to_string() == *value)
    }

    /// Whether each line is for these values. Lines for one value of a field replace those for any.
    pub(super) fn applying(&self, lines: &[Line]) -> Vec<bool> {
        let own = || lines.iter().filter_map(|line| Some((line.only.as_ref().filter(|only| self.has(only))?, line)));
        // Lines that check nothing but the result's label count as not recorded.
        let mut checks = own().filter(|((name, _), line)| *name == self.name && line.step.verb.is_check()).peekable();
        let is_blind = !self.is_flag(true)
            && checks.peek().is_some()
            && checks.all(|((name, value), line)| is_label(name, value, &line.step));
        let special: Vec<&str> = own().filter(|_| !is_blind).map(|((name, _), _)| &**name).collect();
        let applies = |line: &Line| match (&line.only, line.parameters()) {
            (Some(only), _) => self.has(only) && !is_blind,
            // A check of a yes/no result is about yes, unless it says otherwise.
            (None, names) if names.is_empty() => !(line.step.verb.is_check() && self.is_flag(false)),
            (None, names) => {
                let is_absent = |name: &&str| self.unusual.iter().any(|own| own == name) && line.picks(name);
                !names.iter().any(|name| special.contains(name) || is_absent(name))
            }
        };
        lines.iter().map(applies).collect()
    }

    /// Whether it is the check of a yes/no result that is to be this.
    pub(super) fn is_flag(&self, wanted: bool) -> bool {
        self.kind == Kind::Check && self.values.get(&self.name) == Some(&Value::Flag(wanted))
    }

    /// The fields whose values the lines neither enter nor check.
    pub(super) fn missing(&self, lines: &[Line]) -> Vec<&str> {
        let own = || lines.iter().zip(self.applying(lines)).filter_map(|(line, applies)| applies.then_some(line));
        let about = |line: &'_ Line, name: &str| {
            line.only.as_ref().is_some_and(|(own, _)| own == name) || line.parameters().contains(&name)
        };
        match self.kind {
            Kind::Action => {
                let own: Vec<&Line> = own().collect();
                self.values
                    .keys()
                    .map(String::as_str)
                    .filter(|name| !own.iter().any(|line| about(line, name)))
                    .collect()
            }
            Kind::Check
                if !own().any(|line| line.step.verb.is_check() && (self.is_flag(true) || about(line, &self.name))) =>
            {
                vec![&self.name]
            }
            _ => Vec::new(),
        }
    }

    /// The error names a field that the step does not have.
    pub(super) fn resolved(&self, lines: &[Line]) -> Result<Vec<Step>, String> {
        let own = lines
            .iter()
            .zip(self.applying(lines))
            .filter(|(line, applies)| *applies && line.step.verb != Verb::Nothing);
        own.map(|(line, _)| self.concrete(line)).collect()
    }

    pub(super) fn concrete(&self, line: &Line) -> Result<Step, String> {
        if let Some(name) = line.parameters().into_iter().find(|name| !self.values.contains_key(*name)) {
            return Err(format!("The recording uses “{name}”, which this step does not have."));
        }
        let mut step = line.step.with_texts(|text| template::filled(text, &self.values));
        if step.verb.is_check() {
            step.pattern = template::pattern(&line.step.value, &self.values);
        }
        match line.follows.as_ref().map(|name| (name, &self.values[name])) {
            Some((_, Value::Flag(false))) => step.verb = step.verb.opposite().unwrap_or(step.verb),
            Some((name, Value::Text(text))) => {
                return Err(format!("“{name}” is “{text}” here, and neither yes nor no."));
            }
            _ => {}
        }
        Ok(step)
    }
}
