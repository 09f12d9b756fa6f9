//! The figures and tables that describe a finished suite of sequences.

use super::catalogue::{Catalogue, Phase, Want, measured};
use super::explain::{self, PROCESS_STATE};
use super::review::{missing_steps, why_never};
use super::walk::{Walk, Walker};
use super::{Study, publish};
use crate::logic::Lit;
use crate::model::syntax::Role;
use crate::solver::Proof;
use crate::suite::cover::first_covers;
use crate::suite::{self, *};
use crate::text::capitalised;
use fixedbitset::FixedBitSet;

const WHY: [(Technique, &str); 10] = [
    (
        Technique::Transition,
        "What an action does depends on what happened before. Each step that the requirements name is taken, and so is every other stated action in every state.",
    ),
    (Technique::State, "Each state is reached by a real sequence."),
    (Technique::Sequence, "The selection criterion asks for transitions in combination."),
    (
        Technique::Domain,
        "Guards and counters compare numbers. Sequences lead to the values nearest each edge that can be reached, and to others away from it.",
    ),
    (Technique::Boundary, "Inputs of actions are tried with the last value inside each limit and the first outside."),
    (Technique::CauseEffect, "Each condition is true once and false once while it decides what happens."),
    (Technique::Completeness, "Each way to bring a result to a value is tested, and each action that undoes another."),
    (
        Technique::Complementary,
        "Some changes cannot be seen when they happen. These sequences go on until a wrong one would end differently.",
    ),
    (Technique::Requested, "The requirements ask for particular tests."),
    (
        Technique::Fault,
        "Single faults were planted in conditions, updates, targets and start values, and each was followed through the tests.",
    ),
];

/// For each goal, its outcome if no test covers it.
pub fn unreached(study: &mut Study, catalogue: &Catalogue) -> Vec<Outcome> {
    let mut mapped = FixedBitSet::with_capacity(catalogue.goals.len());
    mapped.extend(catalogue.arcs.iter().flat_map(|shown| shown.goals.iter().copied()));
    let connected = super::review::connected(study);
    let mut outcomes = Vec::new();
    for (at, goal) in catalogue.goals.iter().enumerate() {
        let impossible = match goal.want {
            _ if mapped[at] => None,
            Want::Pair(..) | Want::Onward(..) => None,
            Want::State(state) => Some(connected.get(state) == Some(&false)),
            Want::Fired(transition, _) => Some(why_never(study, transition, &connected).is_some()),
            Want::Reading(probe, holds, _) => {
                let site = study.program.probes[probe].site;
                let deciding = study.design.logic.terms.and([site.decisive, site.truth.is(holds)]);
                Some(study.design.ask(Lit::TRUE, deciding) == Proof::Impossible)
            }
            _ => Some(false),
        };
        outcomes.push(match impossible {
            None => Outcome::Missed,
            Some(surely) if surely || study.map.complete => Outcome::Impossible(goal.requirements.clone()),
            Some(_) => Outcome::NotDecided,
        });
    }
    outcomes
}

/// `outcomes` has, for each goal and then each fault, its outcome if no test covers it.
pub fn suite(walker: &mut Walker, walks: &[Walk], mut outcomes: Vec<Outcome>) -> Suite {
    let (study, catalogue) = (walker.study, walker.catalogue);
    let first = first_covers(walks.iter().map(|walk| &walk.covers), walker.size());
    let mut own = vec![Vec::new(); walks.len()];
    for (at, walk) in first.iter().enumerate().filter_map(|(at, walk)| Some((at, (*walk)?))) {
        outcomes[at] = Outcome::Covered(walks[walk].id.clone());
        own[walk].push(at);
    }
    let order = study.design.model.requirements();
    let tests: Vec<Test> = walks.iter().zip(&own).map(|(walk, own)| explain::test(walker, walk, own, &order)).collect();
    let goals =
        catalogue.goals.iter().map(|goal| goal.asked.then_some((goal.technique, None, &goal.text, &goal.requirements)));
    let faults =
        walker.faults.iter().map(|fault| Some((Technique::Fault, Some(fault.kind), &fault.text, &fault.requirements)));
    let reports = goals.chain(faults).zip(outcomes.iter().zip(&first)).filter_map(|(goal, (outcome, first))| {
        let (technique, kind, text, requirements) = goal?;
        let report = GoalReport {
            technique,
            kind: kind.map(str::to_owned),
            text: capitalised(text),
            requirements: requirements.clone(),
            outcome: outcome.clone(),
        };
        Some((report, *first))
    });
    let used = |technique: &Technique| {
        tests.iter().flat_map(|test| &test.reasons).any(|reason| reason.technique == *technique)
    };
    let model = study.design.model;
    let visible = study
        .program
        .fields
        .iter()
        .copied()
        .filter(|at| model.fields[*at].is_input() || model.fields[*at].role == Role::Output);
    let mut fields = suite::columns(model, &visible.collect::<Vec<_>>());
    let state = Column { name: PROCESS_STATE.to_owned(), ..Column::default() };
    fields.extend(model.machine.is_process().then_some(state));
    Suite {
        fields,
        techniques: WHY
            .iter()
            .filter(|(each, _)| used(each))
            .map(|&(technique, why)| TechniqueUse { technique, why: why.to_owned() })
            .collect(),
        exhaustive: exhaustive(study),
        coverage: Coverage::of(reports, walks.len()),
        domains: domains(walker, walks, &outcomes, &first),
        behaviour: Some(behaviour(walker, walks, &outcomes, &first)),
        findings: catalogue.findings.clone(),
        tests,
        ..Suite::default()
    }
}

/// The sequences that cannot be continued, where there is no way round in a circle.
fn exhaustive(study: &Study) -> String {
    let map = &study.map;
    let mut graph = petgraph::graphmap::DiGraphMap::<usize, (), rustc_hash::FxBuildHasher>::default();
    graph.add_node(0);
    map.arcs.iter().for_each(|arc| _ = graph.add_edge(arc.from, arc.to, ()));
    let (true, Ok(order)) = (map.complete, petgraph::algo::toposort(&graph, None)) else { return INFINITE.to_owned() };
    let mut ways = vec![0_u64; map.nodes.len()];
    for node in order.into_iter().rev() {
        ways[node] =
            map.nodes[node].arcs.clone().fold(0_u64, |sum, arc| sum.saturating_add(ways[map.arcs[arc].to])).max(1);
    }
    if ways[0] == u64::MAX { "about 1.8 × 10^19 or more".to_owned() } else { crate::text::grouped(ways[0]) }
}

fn domains(walker: &Walker, walks: &[Walk], outcomes: &[Outcome], first: &[Option<usize>]) -> Vec<DomainRow> {
    let (study, mut rows) =
        (walker.study, indexmap::IndexMap::<usize, DomainRow, rustc_hash::FxBuildHasher>::default());
    for (at, goal) in walker.catalogue.goals.iter().enumerate().filter(|(_, goal)| goal.technique == Technique::Domain)
    {
        let Want::Reading(probe, _, Some(role)) = goal.want else { continue };
        let (sign, end) = match (goal.excess.lowest(), goal.excess.highest()) {
            (Some(low), None) => ("> ", low - 1),
            (None, Some(high)) => ("< ", high + 1),
            _ => ("", goal.excess.low),
        };
        let wanted = format!("{sign}{}", measured(study, probe, end).unwrap_or_default());
        let value = first[at].and_then(|walk| explain::point_value(walker, &walks[walk], at));
        let condition = study.design.model.show(study.program.probes[probe].site.expr);
        let row = rows.entry(probe).or_insert_with(|| DomainRow {
            condition,
            requirements: goal.requirements.clone(),
            points: Vec::new(),
        });
        row.points.push(DomainPoint { role, wanted, value, outcome: outcomes[at].clone() });
    }
    rows.into_values().collect()
}

fn behaviour(walker: &Walker, walks: &[Walk], outcomes: &[Outcome], first: &[Option<usize>]) -> Behaviour {
    let (study, catalogue) = (walker.study, walker.catalogue);
    let mut tests: Vec<Vec<String>> = vec![Vec::new(); catalogue.goals.len()];
    for walk in walks {
        walk.covers.ones().take_while(|at| *at < catalogue.goals.len()).for_each(|at| tests[at].push(walk.id.clone()));
    }
    let (mut states, mut transitions, mut steps) = (Vec::new(), Vec::new(), Vec::<StepReport>::new());
    let name = |state: usize| catalogue.states.names[state].clone();
    for ((goal, outcome), tests) in catalogue.goals.iter().zip(outcomes.iter().cloned()).zip(tests) {
        match goal.want {
            Want::State(state) => states.push(StateReport { name: name(state), outcome, tests }),
            Want::Change(change) => {
                let change = catalogue.changes[change];
                let (action, requirements) =
                    (study.program.actions[change.action].name.clone(), goal.requirements.clone());
                transitions.push(TransitionReport {
                    from: name(change.from),
                    action,
                    to: name(change.to),
                    refused: change.refused,
                    requirements,
                    tests,
                });
            }
            Want::Fired(at, _) if at < study.program.machine.transitions.len() => {
                match (steps.last_mut(), study.program.transitions[at].span) {
                    (Some(last), span) if last.span == span => {
                        last.tests.extend(tests.into_iter().filter(|id| !last.tests.contains(id)).collect::<Vec<_>>());
                        last.outcome = last.tests.first().cloned().map_or(outcome, Outcome::Covered);
                    }
                    (_, span) => steps.push(StepReport { span, outcome, tests }),
                }
            }
            _ => {}
        }
    }
    Behaviour {
        criterion: study.design.options.criterion,
        derivation: format!("{} {}", catalogue.states.derivation, extent(study)),
        phases: phases(walker, walks, outcomes, first),
        states,
        actions: study.program.actions.iter().map(|action| action.name.clone()).collect(),
        transitions,
        steps,
        missing: missing_steps(study),
        published: publish::published(study),
    }
}

fn extent(study: &Study) -> String {
    let count = crate::text::grouped(study.map.nodes.len() as u64);
    match (study.map.bounded, study.map.complete) {
        (true, _) => {
            format!("The search hit its bound after {count} situations (states with their remembered values).")
        }
        (false, true) => format!("The search saw all {count} situations (states with their remembered values)."),
        (false, false) => format!(
            "The search saw {count} situations (states with their remembered values), with chosen values for the inputs."
        ),
    }
}

fn phases(walker: &Walker, walks: &[Walk], outcomes: &[Outcome], first: &[Option<usize>]) -> Vec<suite::Phase> {
    let texts = [
        (Phase::A, "The steps that the requirements name."),
        (Phase::B, "Every other stated action in every state, refused ones included."),
        (Phase::C, "What the criterion and the planted faults still needed."),
    ];
    let phase = |(phase, text): (Phase, &str)| {
        let belongs = |at: &usize| {
            walker
                .catalogue
                .goals
                .get(*at)
                .map_or(phase == Phase::C && walker.catalogue.full, |goal| goal.asked && goal.phase == phase)
        };
        let own: Vec<usize> = (0..outcomes.len()).filter(belongs).collect();
        let tests: std::collections::BTreeSet<usize> = own.iter().filter_map(|at| first[*at]).collect();
        suite::Phase {
            name: format!("Phase {phase:?}"),
            text: text.to_owned(),
            covered: own.iter().filter(|at| first[**at].is_some()).count(),
            possible: own.iter().filter(|at| !matches!(outcomes[**at], Outcome::Impossible(_))).count(),
            tests: tests.into_iter().map(|walk| walks[walk].id.clone()).collect(),
        }
    };
    texts.map(phase).into()
}
