//! The parts of a test, each with the low-level steps that its recording gives, or with why there are none.

use super::side::Side;
use super::steps::Verb;
use super::{Automation, Kind, Part, State};
use crate::data::MESSAGE;
use crate::project::{Id, Project};
use crate::runs::{Instruction, Rewrite, StepEdit, Wording, Writer};
use crate::suite::steps::{is_one_step, precondition};
use crate::suite::{self, Suite, Test, Value, Values};

/// Knows the recordings of one feature, and of those that it starts from.
pub struct Planner {
    /// The feature itself is the first.
    sides: Vec<Side>,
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
                self.publisher(precondition(test).split_at(at.min(precondition(test).len())), last)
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

    /// The feature whose step is the first of `steps`, in a precondition. Of several with such an action, it is the one
    /// that has its results too, then one of the model's own starting points that begins here, then that of the step before.
    fn publisher<'a>(&'a self, (done, steps): (&[suite::Step], &[suite::Step]), last: Option<&'a Side>) -> &'a Side {
        let run = |side: &Side| steps.iter().take_while(|step| side.has(step)).count();
        let givens = || self.sides[0].automation.model.lines().filter_map(|line| Some(line.split_once("given ")?.1));
        let is_named = |side: &Side| {
            givens().any(|given| given.split_once(": ").is_some_and(|(_, name)| name.trim_matches('"') == side.name))
        };
        let publishes = |side: &Side| {
            givens().any(|given| side.automation.model.contains(given.split(": ").next().unwrap_or(given)))
        };
        let others = self.sides[1..].iter().rev().filter(|side| run(side) > 0);
        let rank = |side: &&Side| {
            let (is_named, publishes) = (is_named(side), publishes(side));
            let takes_over = !done.is_empty() && (is_named || publishes) && side.starts_after(done);
            let goes_on = last.is_some_and(|last| last.id == side.id);
            (side.knows(&steps[0]), takes_over, goes_on, run(side), is_named, publishes)
        };
        others.max_by_key(rank).unwrap_or(&self.sides[0])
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
