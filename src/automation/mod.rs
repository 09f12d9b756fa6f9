//! The clicks and checks in a real application that stand for a test's abstract steps.
//!
//! A recording is text, a low-level step to a line, and belongs to an action or a result. Only one that cannot
//! serve other values is kept for a single test.
//! [`Planner`] puts each test's values into the recordings, for replay and for export alike.

mod amounts;
mod bind;
mod checks;
mod devtools;
mod learn;
mod merge;
mod parse;
mod part;
mod plan;
pub mod playwright;
mod resolve;
mod side;
mod steps;
mod survey;
mod template;

pub use devtools::{Flow, ReadFlow};
pub use learn::{Learnt, learn};
pub use parse::parse;
pub use part::{Part, Readiness, State};
pub use plan::Planner;
pub use steps::{Line, Piece, Step, Verb};
pub use survey::{Gap, Survey};

use crate::changes::Renames;
use crate::suite::{Value, Values};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Automation {
    /// Where the feature's tests begin. Empty for that of another feature.
    pub address: String,
    pub recordings: Vec<Recording>,
    /// The model whose names the recordings use.
    pub model: String,
}

/// With this, two `Arc`s of the same recordings compare as equal without a look inside.
impl Eq for Automation {}

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub kind: Kind,
    /// Of the action or the result.
    pub name: String,
    pub scope: Scope,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// What comes between opening the address and the feature's first step.
    Start,
    Action,
    Check,
    /// The check that an action was refused, where the test names no result that shows it.
    Refusal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    All,
    /// The steps in which the action is refused.
    Refused,
    /// One step of one test, for as long as it has these values.
    Own {
        test: String,
        step: usize,
        values: Values,
    },
}

impl Automation {
    /// With the names that a newer model has for the same fields, actions and values.
    pub fn following(&self, model: &str) -> Self {
        let renames = Renames::between(if self.recordings.is_empty() { "" } else { &self.model }, model);
        let mut followed = Self { model: model.to_owned(), ..self.clone() };
        if renames.pairs().next().is_some() {
            let new =
                |name: &str| renames.pairs().find(|(old, _)| *old == name).map_or(name, |(_, new)| new).to_owned();
            followed.recordings.iter_mut().for_each(|recording| recording.rename(&new));
        }
        followed
    }

    /// These, with what `other` has where they have nothing.
    pub fn over(&self, other: &Self) -> Self {
        let mut both = if self.recordings.is_empty() { other.clone() } else { other.following(&self.model) };
        self.recordings.iter().for_each(|recording| both.put(recording.clone()));
        Self { address: if self.address.is_empty() { other } else { self }.address.clone(), ..both }
    }

    /// In place of the one for the same thing and the same steps. Without text, that one just goes.
    pub fn put(&mut self, recording: Recording) {
        let is_same = |own: &Recording| {
            (own.kind, &own.name) == (recording.kind, &recording.name) && own.scope.is_like(&recording.scope)
        };
        self.recordings.retain(|own| !is_same(own));
        if !recording.text.trim().is_empty() {
            self.recordings.push(recording);
        }
    }
}

impl Scope {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own { test, step, .. }, Self::Own { test: its_test, step: its_step, .. }) => {
                (test, step) == (its_test, its_step)
            }
            _ => self == other,
        }
    }
}

impl Recording {
    /// For another action or result.
    pub fn named(&self, name: &str) -> Self {
        let mut other = self.clone();
        other.rename(&|old| if old == self.name { name } else { old }.to_owned());
        other
    }

    fn rename(&mut self, new: &dyn Fn(&str) -> String) {
        self.name = new(&self.name);
        if let Scope::Own { values, .. } = &mut self.scope {
            let entry = |(name, value): (&String, &Value)| match value {
                Value::Text(text) => (new(name), Value::Text(new(text))),
                flag => (new(name), flag.clone()),
            };
            *values = values.iter().map(entry).collect();
        }
        if let Ok(lines) = parse(&self.text) {
            let renamed: Vec<Line> = lines.iter().map(|line| line.renamed(new)).collect();
            if renamed != lines {
                self.text = steps::text_of(&renamed);
            }
        }
    }
}

/// An address as it was typed, made whole. Only http and https are ever opened. The error is a sentence for the user.
pub fn web_address(typed: &str) -> Result<String, String> {
    let (typed, refusal) = (typed.trim(), || "An address starts with http:// or https://.".to_owned());
    let (scheme, rest) = match typed.split_once("://").filter(|(scheme, _)| scheme.chars().all(char::is_alphabetic)) {
        Some((scheme, rest)) => (scheme.to_lowercase(), rest),
        None if typed.starts_with("localhost") || typed.starts_with("127.") => ("http".to_owned(), typed),
        None => ("https".to_owned(), typed),
    };
    let server = rest.split(['/', '?', '#', '\\']).next().unwrap_or_default();
    if server.contains('@') {
        return Err("Leave the user name and the password out of the address, which is saved and shared.".to_owned());
    }
    let (host, port) = server.rsplit_once(':').filter(|_| !server.ends_with(']')).unwrap_or((server, "0"));
    let is_host =
        host.starts_with('[') || host.chars().all(|letter| letter.is_alphanumeric() || "-._".contains(letter));
    let is_whole = host.contains(char::is_alphanumeric) && is_host && port.parse::<u16>().is_ok();
    (is_whole && matches!(&*scheme, "http" | "https")).then(|| format!("{scheme}://{rest}")).ok_or_else(refusal)
}
