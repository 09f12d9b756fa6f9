//! Turns a replayed sequence into a test: its steps, what to expect after each, and why it is there.

use super::Study;
use super::catalogue::{Want, measured};
use super::program::Program;
use super::record::{Move, Reaction, Record};
use super::run::Runner;
use super::states::States;
use super::walk::{Walk, Walker};
use crate::model::syntax::Role;
use crate::suite::{Reason, Step, Technique, Test, Value};
use crate::text::{capitalised, listing};
use rustc_hash::FxHashSet;

/// What the state of a process is called in expected results.
pub const PROCESS_STATE: &str = "state";
/// A title names this many actions.
const TITLE_ACTIONS: usize = 4;

pub fn step(study: &Study, states: &States, runner: &mut Runner, made: &Move, record: &Record) -> Step {
    let (model, program) = (study.design.model, &study.program);
    let action = &program.actions[made.action];
    let inputs = action.inputs.iter().map(|at| &model.fields[*at]).zip(&made.inputs);
    let mut step = Step {
        action: action.name.clone(),
        valid: record.reaction == Reaction::Accepted,
        inputs: inputs.map(|(field, value)| (field.name.clone(), field.value_at(*value))).collect(),
        state: states.describe(runner, &record.after),
        ..Step::default()
    };
    record.broken.first().into_iter().for_each(|broken| step.reject(model, *broken));
    if let Some(state) = step.state.clone().filter(|_| model.machine.is_process()) {
        step.expected.insert(PROCESS_STATE.to_owned(), Value::Text(state));
    }
    runner.look_at(&record.after, Some(made));
    for (at, field) in
        program.fields.iter().map(|at| (*at, &model.fields[*at])).filter(|(_, field)| field.role == Role::Output)
    {
        if field.is_variable() {
            step.expected.insert(field.name.clone(), field.value_at(runner.at.point()[at]));
        } else if step.valid && action.results.contains(&at) {
            step.expect(&field.name, study.design.logic.result(at, &mut runner.at));
        }
    }
    for response in record.fired.iter().flat_map(|at| &program.transitions[*at].responses) {
        if step.expected.insert(response.clone(), Value::Flag(true)).is_none() {
            step.responses.push(response.clone());
        }
    }
    step
}

pub fn steps(walker: &mut Walker, walk: &Walk) -> Vec<Step> {
    let (study, states) = (walker.study, &walker.catalogue.states);
    let moves = walk.moves.iter().zip(&walk.records);
    moves.map(|(made, record)| step(study, states, &mut walker.runner, made, record)).collect()
}

/// `own` are the goals and faults that this walk is the first to cover.
pub fn test(walker: &mut Walker, walk: &Walk, own: &[usize], order: &[&String]) -> Test {
    let (study, catalogue, steps) = (walker.study, walker.catalogue, steps(walker, walk));
    let fired =
        walk.records.iter().flat_map(|record| &record.fired).map(|at| &study.program.transitions[*at].requirements);
    let served = own.iter().map(|at| {
        catalogue
            .goals
            .get(*at)
            .map_or_else(|| &walker.faults[at - catalogue.goals.len()].requirements, |goal| &goal.requirements)
    });
    let ids: FxHashSet<&String> = fired.chain(served).flatten().collect();
    Test {
        id: walk.id.clone(),
        title: title(&steps),
        requirements: order.iter().filter(|id| ids.contains(**id)).map(|id| (*id).clone()).collect(),
        reasons: reasons(walker, walk, own),
        steps: [study.program.machine.precondition.clone(), steps].concat(),
        ..Test::default()
    }
}

/// "Take a day off × 3, be late".
fn title(steps: &[Step]) -> String {
    let runs: Vec<&[Step]> = steps.chunk_by(|a, b| a.action == b.action && a.valid == b.valid).collect();
    let name = |run: &&[Step]| {
        let times = if run.len() > 1 { format!(" × {}", run.len()) } else { String::new() };
        format!("{}{}{times}", run[0].action, if run[0].valid { "" } else { " (refused)" })
    };
    let mut names: Vec<String> = runs.iter().map(name).collect();
    if names.len() > TITLE_ACTIONS {
        names.splice(TITLE_ACTIONS - 2..names.len() - 1, ["…".to_owned()]);
    }
    capitalised(&names.join(", "))
}

/// The value that a domain goal's measure has where `walk` covers it.
pub fn point_value(walker: &Walker, walk: &Walk, at: usize) -> Option<String> {
    let goal = &walker.catalogue.goals[at];
    let Want::Reading(probe, holds, Some(_)) = goal.want else { return None };
    let mut readings = walk.records[walk.steps.get(&at)?.0].readings.iter();
    let reading = readings
        .find(|reading| (reading.probe, reading.holds) == (probe, holds) && goal.excess.contains(reading.excess))?;
    measured(walker.study, probe, reading.excess)
}

/// The step at which a fault took hold, if it stayed hidden until a later one.
pub fn hidden_since(walk: &Walk, fault: usize) -> Option<usize> {
    walk.steps.get(&fault).filter(|(shown, since)| since < shown).map(|(_, since)| *since)
}

fn reasons(walker: &Walker, walk: &Walk, own: &[usize]) -> Vec<Reason> {
    let (goals, faults) = own.split_at(own.partition_point(|at| *at < walker.catalogue.goals.len()));
    let mut all: Vec<(usize, Technique, String)> = Vec::new();
    for (at, goal) in goals.iter().map(|at| (*at, &walker.catalogue.goals[*at])).filter(|(_, goal)| goal.asked) {
        let label = if let Want::Reading(probe, ..) = goal.want {
            walker.study.program.probes[probe].edge.as_ref()
        } else {
            None
        };
        let text = match label.zip(point_value(walker, walk, at)) {
            Some(((edge, _), value)) => format!("{} = {value} is {}", edge.measure.label, goal.text),
            None => goal.text.clone(),
        };
        all.push((walk.steps[&at].0, goal.technique, format!("{text} (phase {:?}).", goal.phase)));
    }
    let fault = |at: &usize| &walker.faults[at - walker.catalogue.goals.len()];
    let mut told = FxHashSet::default();
    for (at, since) in
        faults.iter().filter_map(|at| Some((at, hidden_since(walk, *at)?))).filter(|(_, since)| told.insert(*since))
    {
        let origin = if matches!(fault(at).patch, super::record::Patch::Start(..)) {
            "the start".to_owned()
        } else {
            format!("step {}", since + 1)
        };
        let text =
            format!("only this shows what {origin} left unseen. It would end differently if {}.", fault(at).text);
        all.push((walk.steps[at].0, Technique::Complementary, text));
    }
    all.sort_by_key(|(step, technique, _)| (*step, *technique));
    let reason = |(step, technique, text): (usize, _, String)| Reason {
        technique,
        text: format!("Step {}: {text}", step + 1),
        input: None,
    };
    let mut reasons: Vec<Reason> = all.into_iter().map(reason).collect();
    reasons.extend(Reason::catching(&faults.iter().map(|at| fault(at).text.as_str()).collect::<Vec<_>>()));
    reasons
}

/// "at the start", or "after “a” and “b”".
pub fn history(study: &Study, node: usize) -> String {
    let way = study.map.way_to(node);
    let moves = way.iter().map(|arc| &study.map.arcs[*arc].made).collect::<Vec<_>>();
    let name = |run: &[&Move]| {
        format!(
            "{}{}",
            describe(&study.program, run[0]),
            if run.len() > 1 { format!(" {} times", run.len()) } else { String::new() }
        )
    };
    let names: Vec<String> = moves.chunk_by(|a, b| a == b).map(name).collect();
    if names.is_empty() { "at the start".to_owned() } else { format!("after {}", listing(&names, "and")) }
}

/// "“withdraw” (amount is 20)".
pub fn describe(program: &Program, made: &Move) -> String {
    let action = &program.actions[made.action];
    let inputs = action.inputs.iter().zip(&made.inputs).map(|(field, at)| program.model.fields[*field].describe(*at));
    match inputs.collect::<Vec<_>>().join(", ") {
        inputs if inputs.is_empty() => format!("“{}”", action.name),
        inputs => format!("“{}” ({inputs})", action.name),
    }
}
