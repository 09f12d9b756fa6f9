//! What sequences must show, in three phases, and which of it each step of a sequence shows.

use super::Study;
use super::explore::reaching;
use super::run::{Move, PARTS, Reaction, Record, Runner, Situation};
use super::states::States;
use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_COMBINATIONS;
use crate::logic::{Interval, UNBOUNDED};
use crate::model::ConstraintKind;
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::{Relation, Type};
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

    /// ON and OFF are the values nearest the edge that some sequence reaches.
    fn add_readings(&mut self, study: &Study) {
        let design = &study.design;
        let mut nearest: FxHashMap<(usize, bool), i128> = FxHashMap::default();
        for reading in study.map.arcs.iter().flat_map(|arc| &arc.record.readings) {
            let known = nearest.entry((reading.probe, reading.holds)).or_insert(reading.excess);
            *known = std::cmp::min_by_key(*known, reading.excess, |excess| excess.abs());
        }
        for (at, probe) in study.program.probes.iter().enumerate() {
            let (requirements, written) =
                (design.requirements(probe.site.owner.into()), design.model.show(probe.site.expr));
            let Some((edge, _)) = &probe.edge else {
                for holds in [true, false].into_iter().filter(|_| design.uses(Technique::CauseEffect)) {
                    let text = format!("“{written}” is {holds}, and decides what happens");
                    self.add(Want::Reading(at, holds, None), (Technique::CauseEffect, Phase::C), text, requirements);
                }
                continue;
            };
            let limit = design.limited_input(&probe.site).is_some();
            let technique =
                if limit || !design.uses(Technique::Domain) { Technique::Boundary } else { Technique::Domain };
            for (role, holds, excess) in points(edge.relation, |holds| nearest.get(&(at, holds)).copied().unwrap_or(0))
            {
                if design.uses(technique) && (technique == Technique::Domain || matches!(role, Role::On | Role::Off)) {
                    let text =
                        format!("{} point of {written}", ["the ON", "the OFF", "an IN", "an OUT"][role as usize]);
                    self.add(Want::Reading(at, holds, Some(role)), (technique, Phase::C), text, requirements).excess =
                        excess;
                }
            }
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

    /// Reversals, and the pairs that the criterion asks for. `changes` has that of each arc.
    fn add_sequences(&mut self, study: &Study, changes: &[Option<usize>]) {
        let (map, criterion) = (&study.map, study.design.options.criterion);
        let mut reversed = rustc_hash::FxHashSet::default();
        let mut wanted: IndexSet<(Want, Technique), FxBuildHasher> = IndexSet::default();
        for (arc, first) in map.arcs.iter().zip(changes).filter_map(|(arc, change)| Some((arc, (*change)?))) {
            for (next, second) in
                map.nodes[arc.to].arcs.clone().filter_map(|next| Some((&map.arcs[next], changes[next]?)))
            {
                if next.to == arc.from && arc.from != arc.to && reversed.insert((arc.made.action, next.made.action)) {
                    wanted.insert((Want::Pair(first, second), Technique::Completeness));
                }
                if criterion == Criterion::TransitionPairs && wanted.len() <= MAX_COMBINATIONS {
                    wanted.insert((Want::Pair(first, second), Technique::Sequence));
                }
            }
        }
        let entering = map.entering();
        for state in (0..self.states.names.len()).filter(|_| criterion == Criterion::TransitionStatePairs) {
            let arriving = |arc: &usize| changes[*arc].is_some_and(|change| self.changes[change].to == state);
            let ahead =
                reaching(map.nodes.iter().map(|node| node.arcs.clone().any(|arc| arriving(&arc))).collect(), &entering);
            let leading = (0..map.arcs.len())
                .filter(|arc| ahead[map.arcs[*arc].to] || arriving(arc))
                .filter_map(|arc| changes[arc]);
            wanted.extend(leading.map(|change| (Want::Onward(change, state), Technique::Sequence)));
            if wanted.len() > MAX_COMBINATIONS {
                break;
            }
        }
        if wanted.len() > MAX_COMBINATIONS {
            let message =
                format!("“{}” has over {MAX_COMBINATIONS} goals here. They were left out.", criterion.label());
            self.findings
                .push(Finding::new(Kind::Limit, Severity::Error, message).suggest("Choose another criterion."));
            wanted.retain(|(_, technique)| *technique != Technique::Sequence);
        }
        for (want, technique) in wanted {
            let (first, rest) = match want {
                Want::Pair(first, second) if technique == Technique::Completeness => {
                    (first, format!("“{}” undoes that", study.program.actions[self.changes[second].action].name))
                }
                Want::Pair(first, second) => (first, format!("next {}", self.describe(study, second))),
                Want::Onward(first, state) => (first, format!("the test goes on to {}", self.states.names[state])),
                _ => continue,
            };
            let requirements =
                self.find(Want::Change(first)).map_or_else(Vec::new, |goal| self.goals[goal].requirements.clone());
            self.add(
                want,
                (technique, Phase::C),
                format!("{}, and {rest}", self.describe(study, first)),
                &requirements,
            );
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

    /// The goals that `next` covers because of the changes made before it, the latest last.
    pub fn following(&self, earlier: &[Option<usize>], next: Option<usize>, onward: bool) -> Vec<usize> {
        let Some(next) = next else { return Vec::new() };
        let pair = earlier.last().copied().flatten().map(|last| Want::Pair(last, next));
        let all = earlier.iter().flatten().chain([&next]).take(if onward { usize::MAX } else { 0 });
        pair.into_iter()
            .chain(all.map(|change| Want::Onward(*change, self.changes[next].to)))
            .flat_map(|want| self.goals_of(want))
            .collect()
    }
}

/// Each domain point of a comparison: its role, whether the comparison holds there, and its distance from the edge.
fn points(relation: Relation, nearest: impl Fn(bool) -> i128) -> Vec<(Role, bool, Interval)> {
    let (below, above) =
        (|end: i128| Interval::new(-UNBOUNDED, end - 1), |end: i128| Interval::new(end + 1, UNBOUNDED));
    let past = |holds: bool, upward: bool| if upward { above(nearest(holds)) } else { below(nearest(holds)) };
    let upward = matches!(relation, Relation::Greater | Relation::AtLeast);
    match relation {
        Relation::Equal => {
            vec![(Role::On, true, Interval::only(0)), (Role::Out, false, below(0)), (Role::Out, false, above(0))]
        }
        Relation::Unequal => {
            vec![(Role::Off, false, Interval::only(0)), (Role::In, true, below(0)), (Role::In, true, above(0))]
        }
        _ => vec![
            (Role::On, true, Interval::only(nearest(true))),
            (Role::Off, false, Interval::only(nearest(false))),
            (Role::In, true, past(true, upward)),
            (Role::Out, false, past(false, !upward)),
        ],
    }
}

/// The value of a probe's measure that lies `excess` above its edge.
pub fn measured(study: &Study, probe: usize, excess: i128) -> Option<String> {
    let (edge, _) = study.program.probes[probe].edge.as_ref()?;
    let threshold: rust_decimal::Decimal = edge.threshold().parse().ok()?;
    Some(edge.measure.written(threshold.checked_add(crate::logic::decimal(excess, PARTS)?.0)?))
}
