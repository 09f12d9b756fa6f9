//! One feature's recordings, with what its tests tell of its actions.

use super::steps::{Line, Step, Verb};
use super::{Automation, Kind, Part, Recording, Scope, State, amounts, parse, web_address};
use crate::project::{Feature, Id};
use crate::suite::steps::{own, precondition};
use crate::suite::{self, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The place of a recording, and its lines.
type Parsed = (usize, Result<Vec<Line>, String>);

pub struct Side {
    pub id: Id,
    pub name: String,
    pub feature: Arc<Feature>,
    pub address: String,
    pub automation: Automation,
    lines: FxHashMap<(Kind, String), Vec<Parsed>>,
    /// Each action, with the names of all its inputs and results.
    actions: FxHashMap<String, FxHashSet<String>>,
    /// The words that each result was seen to have.
    wordings: FxHashSet<(String, Value)>,
    accepted: FxHashMap<String, FxHashSet<Value>>,
    /// Those that each action can give.
    pub responses: FxHashMap<String, BTreeSet<String>>,
    /// The actions that were seen to change a result.
    pub changing: FxHashSet<String>,
}

impl Side {
    pub fn new(id: Id, name: String, feature: Arc<Feature>, common_address: &str) -> Self {
        let automation = match &feature.generated {
            Some(generated) => feature.automation.following(&generated.model),
            None => (*feature.automation).clone(),
        };
        let address = if automation.address.is_empty() { common_address } else { &automation.address }.to_owned();
        let (lines, actions, wordings, accepted, responses, changing) = Default::default();
        let mut side = Self {
            id,
            name,
            feature: feature.clone(),
            address,
            automation,
            lines,
            actions,
            wordings,
            accepted,
            responses,
            changing,
        };
        for pair in feature.tests().iter().flat_map(|test| test.steps.windows(2)) {
            let differs =
                |(name, value): (&String, &Value)| pair[0].expected.get(name).is_some_and(|before| before != value);
            side.changing.extend(pair[1].expected.iter().any(differs).then(|| pair[1].action.clone()));
        }
        for (at, recording) in side.automation.recordings.iter().enumerate() {
            side.lines.entry((recording.kind, recording.name.clone())).or_default().push((at, parse(&recording.text)));
        }
        for step in feature.tests().iter().flat_map(own) {
            side.responses.entry(step.action.clone()).or_default().extend(step.responses.iter().cloned());
            side.actions
                .entry(step.action.clone())
                .or_default()
                .extend(step.inputs.keys().chain(step.expected.keys()).cloned());
            side.wordings.extend(in_words(step));
            for (name, value) in step.inputs.iter().filter(|_| step.valid) {
                side.accepted.entry(name.clone()).or_default().insert(value.clone());
            }
        }
        side
    }

    pub fn has(&self, step: &suite::Step) -> bool {
        self.actions.get(&step.action).is_some_and(|names| step.inputs.keys().all(|name| names.contains(name)))
    }

    /// Whether its own tests have the results of this step too, states included.
    pub fn knows(&self, step: &suite::Step) -> bool {
        let names = self.actions.get(&step.action);
        names.is_some_and(|names| step.expected.keys().all(|name| names.contains(name)))
            && in_words(step).all(|result| self.wordings.contains(&result))
    }

    /// Whether these are the steps that its own tests begin after.
    pub fn starts_after(&self, steps: &[suite::Step]) -> bool {
        let own = self.feature.tests().first().map_or(&[][..], precondition);
        own.iter().map(|step| (&step.action, &step.inputs)).eq(steps.iter().map(|step| (&step.action, &step.inputs)))
    }

    pub fn unusual(&self, step: &suite::Step) -> Vec<String> {
        let is_unusual = |(name, value): &(&String, &Value)| {
            !step.valid && !self.accepted.get(*name).is_some_and(|all| all.contains(*value))
        };
        step.inputs.iter().filter(is_unusual).map(|(name, _)| name.clone()).collect()
    }

    /// The test's own recording comes first, then a shared one, then another test's own for the very same values.
    pub fn planned(&self, mut part: Part) -> Part {
        let all = self.lines.get(&(part.kind, part.name.clone())).map_or(&[][..], Vec::as_slice);
        let scope = part.own_scope();
        let mut found: Vec<(u8, &Recording, State)> = Vec::new();
        for (at, lines) in all {
            let recording = &self.automation.recordings[*at];
            let is_own = recording.scope.is_like(&scope);
            found.push(match &recording.scope {
                Scope::Own { values, .. } if *values == part.snapshot() => {
                    (if is_own { 0 } else { 4 }, recording, part.state_with(lines, false))
                }
                Scope::Own { values, .. } if is_own => (1, recording, State::Stale(values.clone())),
                Scope::Refused if part.refused => (2, recording, part.state_with(lines, true)),
                Scope::All => (3, recording, part.state_with(lines, true)),
                _ => continue,
            });
        }
        // That one test cannot be run says nothing of another, which may come to the step in another state.
        found.retain(|(rank, _, state)| *rank != 4 || *state != State::Impossible);
        // Steps move when tests are generated again, so a stale recording gives way to one that fits.
        let is_stale = found.iter().any(|(rank, ..)| *rank == 1);
        let falls_short = |rank: u8, state: &State| match state {
            _ if is_stale => rank != 4,
            State::Missing(_) => true,
            _ => false,
        };
        if let Some((_, recording, state)) =
            found.into_iter().min_by_key(|(rank, _, state)| (falls_short(*rank, state), *rank))
        {
            (part.source, part.state) = (Some(recording.clone()), state);
        }
        part
    }

    /// A start needs no recording, but it needs an address.
    pub fn started(&self, mut part: Part, opens: bool) -> Part {
        if part.source.is_none() {
            part.state = State::Ready(Vec::new());
        }
        match (&mut part.state, web_address(&self.address)) {
            (State::Ready(steps), Ok(value)) if opens => steps.insert(0, Step { value, ..Step::of(Verb::Open) }),
            (_, Err(_)) if self.address.is_empty() => {
                part.state = State::Broken("The application's address is not set.".to_owned())
            }
            (_, Err(why)) => part.state = State::Broken(why),
            _ => {}
        }
        part
    }
}

/// The results of a step that are neither numbers nor yes or no.
fn in_words(step: &suite::Step) -> impl Iterator<Item = (String, Value)> {
    let is_worded = |value: &Value| matches!(value, Value::Text(text) if amounts::number(text).is_none());
    step.expected.iter().filter(move |(_, value)| is_worded(value)).map(|(name, value)| (name.clone(), value.clone()))
}
