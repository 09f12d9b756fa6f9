//! States and steps that no sequence gets to.

use super::{MAX_LISTED, at_place};
use crate::finding::{Finding, Kind, Severity};
use crate::model::behaviour::syntax::{NodeKind, Verdict};
use crate::sequences::Study;
use crate::sequences::publish::situation_of;
use crate::sequences::record::Reaction;
use crate::solver::Proof;
use crate::techniques::Source;
use crate::text::capitalised;
use std::collections::BTreeSet;

/// For each place, whether some sequence reaches it.
pub fn reached(study: &Study) -> Vec<bool> {
    let (map, machine) = (&study.map, study.program.machine);
    let mut reached: Vec<bool> = machine.places.iter().map(|place| place.kind == Some(NodeKind::Start)).collect();
    let passed = map.arcs.iter().flat_map(|arc| &arc.record.fired).chain(&map.opening).filter(|_| machine.is_process());
    let passed = passed.filter_map(|flow| study.program.transitions[*flow].target);
    map.situations
        .iter()
        .flat_map(|situation| situation.places.iter().copied())
        .chain(passed)
        .for_each(|place| reached[place] = true);
    reached
}

/// For each place, whether steps lead to it from the start if guards are left aside.
pub fn connected(study: &Study) -> Vec<bool> {
    let machine = study.program.machine;
    let mut leading = vec![Vec::new(); machine.places.len()];
    let mut pending = vec![machine.start];
    for transition in &machine.transitions {
        transition.sources.iter().for_each(|source| leading[*source].extend(transition.target));
        pending.extend(transition.target.filter(|_| transition.sources.is_empty()));
    }
    let mut connected: Vec<bool> = machine.places.iter().map(|place| place.kind == Some(NodeKind::Start)).collect();
    while let Some(place) = pending.pop().filter(|_| !connected.is_empty()) {
        connected[place] = true;
        pending.append(&mut leading[place]);
    }
    connected
}

/// Why a transition cannot be taken whatever happens before, if that is plain without a search.
pub fn why_never(study: &mut Study, at: usize, connected: &[bool]) -> Option<&'static str> {
    let (transition, design) = (&study.program.transitions[at], &mut study.design);
    if !transition.sources.is_empty() && transition.sources.iter().all(|source| !connected[*source]) {
        return Some("nothing leads to where it starts");
    }
    let mut rules = [transition.guard, transition.condition].into_iter().flatten();
    let never = rules.any(|rule| {
        let given = design.within_limits(Source::Rule(rule));
        design.ask(given, !design.logic.rules[rule].condition.no) == Proof::Impossible
    });
    never.then_some("its condition can never hold")
}

pub fn unreached(study: &mut Study) -> Vec<Finding> {
    let (machine, connected, reached) = (study.program.machine, connected(study), reached(study));
    let verdict = |surely: bool| {
        if surely {
            (Severity::Warning, "can never be")
        } else {
            (Severity::Note, "was, within the search's bound, never")
        }
    };
    let mut findings = Vec::new();
    for (at, place) in machine.places.iter().enumerate().filter(|(at, _)| !reached[*at]).take(MAX_LISTED) {
        let (severity, verb) = verdict(study.map.complete || !connected[at]);
        let finding = at_place(Kind::Unreachable, severity, format!("“{}” {verb} reached.", place.name), place);
        findings.push(finding.suggest(if connected[at] {
            "Check the conditions on the way there."
        } else {
            "Add a step that leads there, or remove it."
        }));
    }
    let mut fired = vec![false; study.program.transitions.len()];
    study.map.arcs.iter().flat_map(|arc| &arc.record.fired).chain(&study.map.opening).for_each(|at| fired[*at] = true);
    let open: Vec<usize> = study
        .map
        .unstated
        .iter()
        .flat_map(|(.., reaction)| match *reaction {
            Reaction::Open(at) => [at, None],
            Reaction::Conflict(first, second) => [Some(first), Some(second)],
            _ => [None; 2],
        })
        .flatten()
        .collect();
    let idle = machine.transitions.iter().enumerate().filter(|(at, each)| {
        !fired[*at]
            && !open.contains(at)
            && each.verdict != Verdict::Impossible
            && (each.sources.is_empty() || each.sources.iter().any(|source| reached[*source]))
    });
    for (at, transition) in idle.take(MAX_LISTED) {
        let reason = why_never(study, at, &connected);
        let (severity, verb) = verdict(reason.is_some() || study.map.complete);
        let message = format!(
            "{} {verb} taken: {}.",
            capitalised(&study.program.describe(at)),
            reason.unwrap_or("no sequence leads to where it applies")
        );
        findings.push(
            Finding::new(Kind::Unreachable, severity, message)
                .about(&transition.requirements)
                .at(transition.span)
                .suggest("Check its condition, and the steps before it."),
        );
    }
    for each in machine.publications.iter().filter(|each| situation_of(study, each).is_none()) {
        let (severity, verb) = verdict(study.map.complete);
        let message = format!("“{}” is published, but {verb} reached.", each.name);
        findings.push(Finding::new(Kind::Unreachable, severity, message).about(&each.requirements).at(each.span));
    }
    for rule in idle_rules(study) {
        let (model, (severity, verb)) = (study.design.model, verdict(study.map.complete));
        let message =
            format!("{} {verb} applied: no sequence leads to where it does.", capitalised(&model.rule_name(rule)));
        findings.push(
            Finding::new(Kind::Unreachable, severity, message)
                .about(&model.rules[rule].requirements)
                .at(model.rules[rule].span),
        );
    }
    findings
}

/// The rules for results that apply after no move on the map.
fn idle_rules(study: &Study) -> Vec<usize> {
    let mut idle: BTreeSet<usize> =
        study.program.actions.iter().flat_map(|action| action.rules.iter().copied()).collect();
    let mut runner = study.runner();
    for arc in study.map.arcs.iter().filter(|arc| arc.record.reaction == Reaction::Accepted) {
        let own = &study.program.actions[arc.made.action].rules;
        if idle.iter().any(|rule| own.contains(rule)) {
            runner.look_at(&arc.record.after, Some(&arc.made));
            idle.retain(|rule| !own.contains(rule) || runner.holds(study.design.logic.rules[*rule].fires.no));
        }
    }
    idle.into_iter().take(MAX_LISTED).collect()
}
