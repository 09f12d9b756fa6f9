//! One thing to do or to check in a test, and how far it is automated.

use super::steps::{Line, Step, Verb};
use super::{Kind, Recording, Scope};
use crate::data::KEPT;
use crate::project::Id;
use crate::suite::Values;
use crate::suite::summary::assignments;
use crate::text::capitalised;

/// One thing to do or to check in one step of a test.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The feature that keeps its recording: for a precondition, the one that publishes the state.
    pub owner: Id,
    pub test: String,
    pub step: usize,
    pub kind: Kind,
    pub name: String,
    /// The step's inputs, and for a check the result.
    pub values: Values,
    pub refused: bool,
    pub state: State,
    /// The recording that it uses, or that falls short.
    pub source: Option<Recording>,
    pub(super) is_one_step: bool,
    pub(super) is_response: bool,
    /// The inputs whose values no accepted step has, so that no list will offer them.
    pub(super) unusual: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Ready(Vec<Step>),
    /// With the values that the recording lacks, if there is one.
    Missing(Values),
    /// The test's own recording was made for these other values.
    Stale(Values),
    Broken(String),
    /// The tester has said that the application offers no way.
    Impossible,
}

/// What becomes of a whole test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readiness {
    Ready,
    /// The application offers no way to run it.
    Skipped,
    Lacking,
}

impl Readiness {
    pub fn of(parts: &[Part]) -> Self {
        if parts.iter().any(|part| part.state == State::Impossible) {
            Self::Skipped
        } else if parts.iter().all(Part::is_ready) {
            Self::Ready
        } else {
            Self::Lacking
        }
    }
}

impl Part {
    pub(super) fn state_with(&self, lines: &Result<Vec<Line>, String>, is_shared: bool) -> State {
        let steps =
            lines.as_ref().map_err(String::clone).and_then(|lines| Ok((self.missing(lines), self.resolved(lines)?)));
        let (missing, mut steps) = match steps {
            Ok(found) => found,
            Err(why) => return State::Broken(why),
        };
        if steps.iter().any(|step| step.verb == Verb::Impossible) {
            State::Impossible
        } else if is_shared && !missing.is_empty() {
            State::Missing(missing.into_iter().map(|name| (name.to_owned(), self.values[name].clone())).collect())
        } else if matches!(self.kind, Kind::Check | Kind::Refusal) && !steps.iter().any(|step| step.verb.is_check()) {
            State::Broken("The recording checks nothing.".to_owned())
        } else {
            steps.iter_mut().for_each(|step| step.refused = self.refused && self.kind == Kind::Action);
            State::Ready(steps)
        }
    }

    /// What a recording of the test's own depends on.
    pub(super) fn snapshot(&self) -> Values {
        let is_about_input = self.kind != Kind::Check || self.name == KEPT;
        let own = self.values.iter().filter(|(name, _)| is_about_input || **name == self.name);
        own.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    pub fn own_scope(&self) -> Scope {
        Scope::Own { test: self.test.clone(), step: self.step, values: self.snapshot() }
    }

    /// The recording that says that the application offers no way: for any test with the one value that is lacking,
    /// or else for this test.
    pub fn impossible(&self) -> Recording {
        let line = Line::literal(&Step::of(Verb::Impossible));
        match (&self.state, &self.source) {
            (State::Missing(values), Some(source)) if values.len() == 1 => {
                let lines = values.iter().map(|(name, value)| line.clone().only_for(name, value).to_string());
                Recording { text: lines.chain([source.text.clone()]).collect::<Vec<_>>().join("\n"), ..source.clone() }
            }
            _ => {
                Recording { kind: self.kind, name: self.name.clone(), scope: self.own_scope(), text: line.to_string() }
            }
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready(_))
    }

    /// Whether the page may have nothing to point at, as for a message that is not to be shown.
    pub fn is_about_absence(&self) -> bool {
        self.is_flag(false)
    }

    /// Without the values of this test.
    pub fn subject(&self) -> String {
        match self.kind {
            Kind::Start => "Open the application".to_owned(),
            Kind::Action if self.is_one_step => "Enter the inputs".to_owned(),
            Kind::Action => capitalised(&self.name),
            Kind::Check => format!("Check: {}", self.name),
            Kind::Refusal if self.is_one_step => "Check: the input is rejected".to_owned(),
            Kind::Refusal => format!("Check: “{}” is refused", self.name),
        }
    }

    pub fn title(&self) -> String {
        match self.kind {
            Kind::Action if !self.values.is_empty() => format!("{}: {}", self.subject(), assignments(&self.values)),
            Kind::Check if !self.is_response => format!("{} = {}", self.subject(), self.values[&self.name]),
            _ => self.subject(),
        }
    }

    /// Why it is not automated, as a sentence.
    pub fn problem(&self) -> Option<String> {
        Some(match &self.state {
            State::Ready(_) => return None,
            State::Missing(values) if values.is_empty() => "Not recorded yet.".to_owned(),
            State::Missing(values) => format!("Not recorded yet for {}.", assignments(values)),
            State::Stale(values) => format!("Out of date: it was recorded for {}.", assignments(values)),
            State::Broken(why) => why.clone(),
            State::Impossible => "The application offers no way to do this, so the test is skipped.".to_owned(),
        })
    }
}
