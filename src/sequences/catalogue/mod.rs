//! What sequences must show, in three phases, and which of it each step of a sequence shows.

mod pairs;
mod readings;

pub use readings::measured;

use super::Study;
use super::record::{Move, Reaction, Record, Situation};
use super::run::Runner;
use super::states::States;
use crate::finding::Finding;
use crate::logic::Interval;
use crate::model::ConstraintKind;
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::Type;
use crate::options::Criterion;
use crate::suite::{Role, Technique};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Want {
    State(usize),
    /// A step or flow is taken, from this state if it names several.
    Fired(usize, Option<usize>),
    /// By index into `Catalogue::changes`.
    Change(usize),
    /// In a state an action is refused (true) or accepted, wherever it leads.
    Cell(usize, usize, bool),
    /// One change directly after another.
    Pair(usize, usize),
    /// A change, and a state then or later.
    Onward(usize, usize),
    /// An action leaves a result with this value.
    Result(usize, usize, i128),
    /// A probe decides with this value, at a distance in `Goal::excess`.
    Reading(usize, bool, Option<Role>),
    Request(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    A,
    B,
    C,
}

pub struct Goal {
    pub want: Want,
    pub technique: Technique,
    pub phase: Phase,
    pub text: String,
    pub requirements: Vec<String>,
    pub excess: Interval,
    /// Whether the criterion asks for it. The rest are only kept track of.
    pub asked: bool,
}

/// A transition between states: what an action was found to do in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub from: usize,
    pub action: usize,
    pub to: usize,
    pub refused: bool,
}

/// What one step shows by itself.
#[derive(Clone, Default)]
pub struct Shown {
    pub goals: Vec<usize>,
    pub change: Option<usize>,
}

pub struct Catalogue {
    pub states: States,
    pub changes: IndexSet<Change, FxBuildHasher>,
    pub goals: Vec<Goal>,
    index: FxHashMap<Want, Vec<usize>>,
    /// For each arc of the map.
    pub arcs: Vec<Shown>,
    pub findings: Vec<Finding>,
    /// Whether the criterion goes beyond states and transitions.
    pub full: bool,
}

impl Catalogue {
    pub fn new(study: &Study) -> Self {
        let (map, criterion, mut runner) = (&study.map, study.design.options.criterion, study.runner());
        let mut all = Self {
            states: States::new(study),
            changes: IndexSet::default(),
            goals: Vec::new(),
            index: FxHashMap::default(),
            arcs: Vec::new(),
            findings: Vec::new(),
            full: !matches!(criterion, Criterion::States | Criterion::Transitions),
        };
        all.add_named_steps(study);
        let mut changes = Vec::new();
        for arc in &map.arcs {
            let change = all.change(&mut runner, &map.situations[arc.from], &arc.made, &arc.record);
            changes.push(change.map(|change| all.add_change(study, change, &arc.record)));
        }
        all.add_states_and_requests(study);
        if all.full {
            all.add_readings(study);
            all.add_results(study);
            all.add_sequences(study, &changes);
        }
        let minor = |goal: &&mut Goal| {
            criterion == Criterion::States && !matches!(goal.want, Want::State(_) | Want::Request(_))
        };
        all.goals.iter_mut().filter(minor).for_each(|goal| goal.asked = false);
        all.arcs = map
            .arcs
            .iter()
            .map(|arc| all.shown(study, &mut runner, &map.situations[arc.from], &arc.made, &arc.record))
            .collect();
        all
    }

    pub fn find(&self, want: Want) -> Option<usize> {
        self.index.get(&want).map(|goals| goals[0])
    }

    fn add(
        &mut self,
        want: Want,
        (technique, phase): (Technique, Phase),
        text: String,
        requirements: &[String],
    ) -> &mut Goal {
        self.index.entry(want).or_default().push(self.goals.len());
        self.goals.push_mut(Goal {
            want,
            technique,
            phase,
            text,
            requirements: requirements.to_vec(),
            excess: Interval::ALL,
            asked: true,
        })
    }

    fn add_named_steps(&mut self, study: &Study) {
        let program = &study.program;
        for (at, transition) in
            program.transitions.iter().enumerate().filter(|(_, each)| each.verdict != Verdict::Impossible)
        {
            let text = format!(
                "{} is {}",
                program.describe(at),
                if transition.verdict == Verdict::Refused { "refused" } else { "taken" }
            );
            let several = transition.sources.iter().map(Some).filter(|_| transition.sources.len() > 1);
            for source in several.chain((transition.sources.len() <= 1).then_some(None)) {
                let text = source.map_or(text.clone(), |source| format!("{text}, from {}", self.states.names[*source]));
                self.add(
                    Want::Fired(at, source.copied()),
                    (Technique::Transition, Phase::A),
                    text,
                    &transition.requirements,
                );
            }
        }
    }

    fn change(&self, runner: &mut Runner, before: &Situation, made: &Move, record: &Record) -> Option<Change> {
        let (from, to) = self.states.ends(runner, before, record).filter(|_| record.broken.is_empty())?;
        Some(Change { from, action: made.action, to, refused: record.reaction == Reaction::Refused })
    }

    pub fn describe(&self, study: &Study, change: usize) -> String {
        let Change { from, action, to, refused } = self.changes[change];
        let ending = match (refused, from == to) {
            (true, _) => "is refused".to_owned(),
            (false, true) => "stays there".to_owned(),
            (false, false) => format!("leads to {}", self.states.names[to]),
        };
        format!("“{}” in {} {ending}", study.program.actions[action].name, self.states.names[from])
    }

    fn add_change(&mut self, study: &Study, change: Change, record: &Record) -> usize {
        let (at, new) = self.changes.insert_full(change);
        if new {
            let fired = record.fired.iter().map(|at| &study.program.transitions[*at]);
            let mut requirements: Vec<String> =
                fired.clone().flat_map(|transition| transition.requirements.iter().cloned()).collect();
            requirements.extend(
                study.program.machine.otherwise_refused.iter().flatten().filter(|_| record.fired.is_empty()).cloned(),
            );
            requirements.dedup();
            let by_target = study.design.options.criterion != Criterion::Faults;
            // A step that names its state is a goal of phase A already.
            let named = fired.clone().any(|each| !each.sources.is_empty())
                && (!by_target || change.from != change.to || fired.count() == 1);
            let kind = (Technique::Transition, Phase::B);
            self.add(Want::Change(at), kind, self.describe(study, at), &requirements).asked = by_target && !named;
            let cell = Want::Cell(change.from, change.action, change.refused);
            if !by_target && !named && self.find(cell).is_none() {
                let (action, state) = (&study.program.actions[change.action].name, &self.states.names[change.from]);
                let text = format!("“{action}” in {state} is {}", if change.refused { "refused" } else { "accepted" });
                self.add(cell, kind, text, &requirements);
            }
        }
        at
    }

    fn add_states_and_requests(&mut self, study: &Study) {
        let model = study.design.model;
        for state in 0..self.states.names.len() {
            let requirements = model.machine.places.get(state).map_or(&[][..], |place| &place.requirements);
            let text = format!("“{}” is reached", self.states.names[state]);
            self.add(Want::State(state), (Technique::State, Phase::C), text, requirements);
        }
        let judged =
            study.program.actions.iter().flat_map(|action| &action.after).collect::<IndexSet<_, FxBuildHasher>>();
        for (at, request) in judged
            .into_iter()
            .map(|at| (*at, &model.constraints[*at]))
            .filter(|(_, each)| each.kind == ConstraintKind::Test)
        {
            let text = format!("a test with {} was asked for", model.show(&request.condition));
            self.add(Want::Request(at), (Technique::Requested, Phase::C), text, &request.requirements);
        }
    }

    /// The values of yes/no and choice results that a move leaves.
    fn results<'a>(study: &'a Study, made: &'a Move, record: &'a Record) -> impl Iterator<Item = Want> + 'a {
        let results = study.program.actions[made.action].results.iter().zip(&record.results);
        let listed = results
            .filter(|(field, _)| matches!(study.design.model.fields[**field].kind, Type::Flag | Type::Choice(_)));
        listed.filter_map(|(field, value)| Some(Want::Result(made.action, *field, (*value)?.0)))
    }

    /// Each action that can bring a result to a value is another way there.
    fn add_results(&mut self, study: &Study) {
        for arc in study.map.arcs.iter().filter(|arc| arc.from != arc.to) {
            for want in Self::results(study, &arc.made, &arc.record) {
                if let (Want::Result(action, field, value), None) = (want, self.find(want)) {
                    let field = &study.design.model.fields[field];
                    let text = format!("after “{}”, {}", study.program.actions[action].name, field.describe(value));
                    self.add(want, (Technique::Completeness, Phase::C), text, &field.requirements);
                }
            }
        }
    }

    pub fn shown(&self, study: &Study, runner: &mut Runner, before: &Situation, made: &Move, record: &Record) -> Shown {
        let change = self.change(runner, before, made, record).and_then(|change| self.changes.get_index_of(&change));
        let opening = study.map.opening.iter().filter(|_| *before == study.map.situations[0]);
        let mut wants: Vec<Want> = change.map(Want::Change).into_iter().collect();
        wants.extend(change.map(|at| self.changes[at]).map(|own| Want::Cell(own.from, own.action, own.refused)));
        wants.extend(
            [before, &record.after].into_iter().filter_map(|each| self.states.of(runner, each)).map(Want::State),
        );
        for &at in record.fired.iter().chain(opening) {
            let transition = &study.program.transitions[at];
            wants.push(Want::Fired(at, before.places.first().copied().filter(|_| transition.sources.len() > 1)));
            if study.program.machine.is_process() {
                let node = |name: &str| study.program.machine.places.iter().position(|place| place.name == name);
                let chosen_start = transition.action.filter(|_| transition.sources == [study.program.machine.start]);
                wants.extend(transition.sources.iter().copied().chain(transition.target).map(Want::State));
                wants
                    .extend(chosen_start.and_then(|action| node(&study.program.actions[action].name)).map(Want::State));
            }
        }
        wants.extend(Self::results(study, made, record).filter(|_| *before != record.after));
        wants.extend(record.requests.iter().map(|at| Want::Request(*at)));
        let mut goals: Vec<usize> = wants.into_iter().flat_map(|want| self.goals_of(want)).collect();
        for reading in &record.readings {
            let roles = [None, Some(Role::On), Some(Role::Off), Some(Role::In), Some(Role::Out)];
            let own =
                roles.into_iter().flat_map(|role| self.goals_of(Want::Reading(reading.probe, reading.holds, role)));
            goals.extend(own.filter(|goal| self.goals[*goal].excess.contains(reading.excess)));
        }
        Shown { goals, change }
    }

    pub fn goals_of(&self, want: Want) -> impl Iterator<Item = usize> {
        self.index.get(&want).into_iter().flatten().copied()
    }
}
