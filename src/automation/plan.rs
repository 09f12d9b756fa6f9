//! The parts of a test, each with the low-level steps that its recording gives, or with why there are none.

use super::steps::{Line, Step, Verb};
use super::{Automation, Kind, Recording, Scope, parse, web_address};
use crate::data::{KEPT, MESSAGE};
use crate::project::{Feature, Id, Project};
use crate::runs::{Instruction, Rewrite, StepEdit, Wording, Writer};
use crate::suite::steps::{is_one_step, own, precondition};
use crate::suite::summary::assignments;
use crate::suite::{self, Suite, Test, Value, Values};
use crate::text::capitalised;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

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

/// Knows the recordings of one feature, and of those that it starts from.
pub struct Planner {
    /// The feature itself is the first.
    sides: Vec<Side>,
}

/// The place of a recording, and its lines.
type Parsed = (usize, Result<Vec<Line>, String>);

struct Side {
    id: Id,
    name: String,
    feature: Arc<Feature>,
    address: String,
    automation: Automation,
    lines: FxHashMap<(Kind, String), Vec<Parsed>>,
    /// Each action, with the names of all its inputs and results.
    actions: FxHashMap<String, FxHashSet<String>>,
    accepted: FxHashMap<String, FxHashSet<Value>>,
    /// Those that each action can give.
    responses: FxHashMap<String, BTreeSet<String>>,
    /// The actions that were seen to change a result.
    changing: FxHashSet<String>,
}

impl Planner {
    pub fn new(project: &Project, id: Id) -> Self {
        let features = || project.features().filter_map(|item| Some((item, project.feature(item.id)?)));
        let common = features().map(|(_, feature)| &*feature.automation.address).find(|address| !address.is_empty());
        let is_linked =
            project.feature(id).is_some_and(|own| own.tests().iter().any(|test| !precondition(test).is_empty()));
        let side = |id: Id| {
            let name = project.item(id).map(|item| item.name.clone()).unwrap_or_default();
            Side::new(id, name, project.feature(id).cloned().unwrap_or_default(), common.unwrap_or_default())
        };
        let others = features().map(|(item, _)| item.id).filter(|other| is_linked && *other != id);
        Self { sides: [id].into_iter().chain(others).map(side).collect() }
    }

    fn side(&self, id: Id) -> &Side {
        self.sides.iter().find(|side| side.id == id).unwrap_or(&self.sides[0])
    }

    /// A feature's recordings under today's names. Changes start from these.
    pub fn automation(&self, id: Id) -> &Automation {
        &self.side(id).automation
    }

    /// Its own, or else the first in the project.
    pub fn address(&self, id: Id) -> &str {
        &self.side(id).address
    }

    pub fn tests(&self) -> &[Test] {
        self.sides[0].feature.tests()
    }

    pub(super) fn id(&self) -> Id {
        self.sides[0].id
    }

    /// In the order in which they run.
    pub fn parts(&self, test: &Test) -> Vec<Part> {
        let (mut parts, mut last) = (Vec::new(), None::<&Side>);
        let added = added_steps(test);
        for (at, step) in test.steps.iter().enumerate() {
            let side = if step.precondition {
                self.publisher(&precondition(test)[at.min(precondition(test).len())..], last)
            } else {
                &self.sides[0]
            };
            let part = |kind, name: &str, values: Values| Part {
                owner: side.id,
                test: test.id.clone(),
                step: at,
                kind,
                name: name.to_owned(),
                values,
                refused: !step.valid,
                state: State::Missing(Values::default()),
                source: None,
                is_one_step: is_one_step(step),
                is_response: step.responses.iter().any(|own| own == name),
                unusual: if kind == Kind::Action { side.unusual(step) } else { Vec::new() },
            };
            if last.is_none_or(|last| last.id != side.id) {
                let start = Part { refused: false, ..part(Kind::Start, "", Values::default()) };
                parts.push(side.started(side.planned(start), last.is_none_or(|last| last.address != side.address)));
            }
            last = Some(side);
            parts.push(side.planned(part(Kind::Action, &step.action, step.inputs.clone())));
            let first_check = parts.len();
            for (name, value) in &step.expected {
                let mut values = step.inputs.clone();
                values.insert(name.clone(), value.clone());
                parts.push(side.planned(part(Kind::Check, name, values)));
            }
            let claim = |name: &str, yes| Part {
                is_response: yes,
                ..part(Kind::Check, name, Values::from_iter([(name.to_owned(), Value::Flag(yes))]))
            };
            let is_silent = step.responses.is_empty() && !step.expected.contains_key(MESSAGE);
            // Values that stay as they were show a refusal only if the action would have changed one.
            if !step.valid && (step.expected.is_empty() || is_silent && !side.changing.contains(&step.action)) {
                parts.push(side.planned(part(Kind::Refusal, &step.action, step.inputs.clone())));
            }
            if !step.precondition {
                if step.valid && step.expected.is_empty() {
                    let subject =
                        if is_one_step(step) { "the input".to_owned() } else { format!("“{}”", step.action) };
                    parts.push(side.planned(claim(&format!("{subject} is accepted"), true)));
                }
                // The action's other responses must not come, as far as their recordings can tell.
                let others = side
                    .responses
                    .get(&step.action)
                    .into_iter()
                    .flatten()
                    .filter(|name| !step.expected.contains_key(*name));
                parts.extend(others.map(|name| side.planned(claim(name, false))).filter(Part::is_ready));
            }
            for text in added_checks(test, at).filter(|text| !step.expected.contains_key(*text)) {
                parts.push(self.sides[0].planned(Part { owner: self.id(), ..claim(text, true) }));
            }
            // That something is absent holds also before the page has answered, so it is checked last.
            parts[first_check..].sort_by_key(
                |part| matches!(&part.state, State::Ready(steps) if steps.iter().any(|step| step.verb == Verb::Hidden)),
            );
            for instruction in added.iter().filter(|instruction| instruction.key.step == at) {
                let checks = instruction
                    .expected
                    .iter()
                    .map(|line| (Kind::Check, &line.text, Values::from_iter([(line.text.clone(), Value::Flag(true))])));
                for (kind, name, values) in
                    [(Kind::Action, &instruction.action, Values::default())].into_iter().chain(checks)
                {
                    let own = Part {
                        owner: self.id(),
                        refused: false,
                        is_one_step: false,
                        is_response: true,
                        ..part(kind, name, values)
                    };
                    parts.push(self.sides[0].planned(own));
                }
            }
        }
        parts
    }

    /// The feature that has the most of these steps in a row. Of several, the one that the model names comes first.
    fn publisher<'a>(&'a self, steps: &[suite::Step], last: Option<&'a Side>) -> &'a Side {
        let run = |side: &Side| steps.iter().take_while(|step| side.has(step)).count();
        let givens = || self.sides[0].automation.model.lines().filter_map(|line| Some(line.split_once("given ")?.1));
        let is_named = |side: &Side| {
            givens().any(|given| given.split_once(": ").is_some_and(|(_, name)| name.trim_matches('"') == side.name))
        };
        let publishes = |side: &Side| {
            givens().any(|given| side.automation.model.contains(given.split(": ").next().unwrap_or(given)))
        };
        let others = self.sides[1..].iter().rev().filter(|side| run(side) > 0);
        let best = || others.max_by_key(|side| (run(side), is_named(side), publishes(side)));
        last.filter(|side| run(side) > 0).or_else(best).unwrap_or(&self.sides[0])
    }
}

/// The steps that the user has written into the test's procedure.
fn added_steps(test: &Test) -> Vec<Instruction> {
    let steps = test
        .hand
        .procedure
        .iter()
        .flat_map(|_| Writer::new(&Suite::default(), &Wording::default()).procedure(test).steps);
    steps.filter(|instruction| instruction.source().is_none()).collect()
}

/// The expected results that the user has written under a step of the test, other than rewordings of its own.
fn added_checks(test: &Test, at: usize) -> impl Iterator<Item = &String> {
    let action = &test.steps[at].action;
    let is_here = move |edit: &&StepEdit| {
        let earlier = test.steps[..at].iter().filter(|step| step.action == *action).count();
        edit.added == 0 && edit.anchor.action == *action && edit.anchor.earlier == earlier
    };
    let edits = test.hand.procedure.iter().flat_map(|edited| &edited.steps).filter(is_here);
    edits.filter_map(|edit| edit.expected.as_ref()).flat_map(|Rewrite { base, text }| {
        let reworded = base.iter().filter(|line| !text.contains(line)).count();
        text.iter().filter(|line| !base.contains(line)).skip(reworded)
    })
}

impl Side {
    fn new(id: Id, name: String, feature: Arc<Feature>, common_address: &str) -> Self {
        let automation = match &feature.generated {
            Some(generated) => feature.automation.following(&generated.model),
            None => (*feature.automation).clone(),
        };
        let address = if automation.address.is_empty() { common_address } else { &automation.address }.to_owned();
        let (lines, actions, accepted, responses, changing) = Default::default();
        let mut side = Self {
            id,
            name,
            feature: feature.clone(),
            address,
            automation,
            lines,
            actions,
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
            for (name, value) in step.inputs.iter().filter(|_| step.valid) {
                side.accepted.entry(name.clone()).or_default().insert(value.clone());
            }
        }
        side
    }

    fn has(&self, step: &suite::Step) -> bool {
        self.actions.get(&step.action).is_some_and(|names| step.inputs.keys().all(|name| names.contains(name)))
    }

    fn unusual(&self, step: &suite::Step) -> Vec<String> {
        let is_unusual = |(name, value): &(&String, &Value)| {
            !step.valid && !self.accepted.get(*name).is_some_and(|all| all.contains(*value))
        };
        step.inputs.iter().filter(is_unusual).map(|(name, _)| name.clone()).collect()
    }

    /// The test's own recording comes first, then a shared one, then another test's own for the very same values.
    fn planned(&self, mut part: Part) -> Part {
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
    fn started(&self, mut part: Part, opens: bool) -> Part {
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

impl Part {
    fn state_with(&self, lines: &Result<Vec<Line>, String>, is_shared: bool) -> State {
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
    fn snapshot(&self) -> Values {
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
