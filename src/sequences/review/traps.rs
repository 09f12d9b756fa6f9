//! Where a machine can get to and not get back from.

use super::reach::reached;
use super::{MAX_LISTED, at_place};
use crate::finding::{Finding, Kind, Severity};
use crate::model::behaviour::Place;
use crate::model::behaviour::syntax::{NodeKind, Verdict};
use crate::sequences::Study;
use crate::sequences::explain::history;
use crate::sequences::explore::reaching;
use crate::sequences::record::Reaction;
use crate::sequences::tour::has_ended;

/// States that nothing leaves, and places from which a process cannot end.
pub fn dead_ends(study: &Study) -> Vec<Finding> {
    let (map, machine) = (&study.map, study.program.machine);
    if !machine.is_process() {
        let (reached, mut left) = (reached(study), vec![false; machine.places.len()]);
        let moving = map
            .arcs
            .iter()
            .map(|arc| [arc.from, arc.to].map(|node| &map.situations[node].places))
            .filter(|[from, to]| from != to);
        moving.for_each(|[from, _]| left[from[0]] = true);
        let stuck =
            machine.places.iter().enumerate().filter(|(at, _)| reached[*at] && !left[*at] && machine.places.len() > 1);
        let finding = |(_, place): (usize, &Place)| {
            at_place(
                Kind::Gap,
                Severity::Note,
                format!("“{}” is a dead end: no step was found that leaves it.", place.name),
                place,
            )
        };
        return stuck
            .map(finding)
            .map(|finding| finding.suggest("If it is not meant to be final, say how it is left."))
            .collect();
    }
    let can_end = reaching(map.situations.iter().map(|each| has_ended(study, &each.places)).collect(), &map.entering());
    let stuck = (0..map.nodes.len()).filter(|node| !can_end[*node] && !map.bounded);
    let last = stuck.clone().find(|node| map.nodes[*node].arcs.is_empty()).or(stuck.clone().next());
    let finding = |node: usize| {
        let place = map.situations[node]
            .places
            .iter()
            .map(|at| &machine.places[*at])
            .find(|place| place.kind != Some(NodeKind::End))?;
        let message = format!(
            "The process can get stuck: {} it is at “{}”, and can reach no end.",
            history(study, node),
            place.name
        );
        Some(at_place(Kind::Gap, Severity::Warning, message, place).suggest("Add a flow that leads on from there."))
    };
    last.and_then(finding).into_iter().collect()
}

/// A requirement that forbids an action, where nothing makes it possible again.
pub fn lasting_refusals(study: &Study) -> Vec<Finding> {
    let (map, entering, mut findings) = (&study.map, study.map.entering(), Vec::new());
    let refusing = study.program.transitions.iter().enumerate().filter(|(_, each)| each.verdict == Verdict::Refused);
    for (at, transition, action) in
        refusing.filter_map(|(at, each)| Some((at, each, each.action?))).take(MAX_LISTED * 5)
    {
        let accepts =
            |arc: usize| map.arcs[arc].made.action == action && map.arcs[arc].record.reaction == Reaction::Accepted;
        let allowed = reaching(map.nodes.iter().map(|node| node.arcs.clone().any(accepts)).collect(), &entering);
        let mut refused = map.arcs.iter().filter(|arc| arc.record.fired.contains(&at)).peekable();
        if let Some(first) = refused.peek().copied()
            && allowed[0]
            && refused.all(|arc| !allowed[arc.from])
        {
            let name = &study.program.actions[action].name;
            let message = format!(
                "“{name}” is refused {}, and no sequence was found that makes it possible again. When is it allowed again?",
                history(study, first.from)
            );
            findings.push(
                Finding::new(Kind::Gap, Severity::Note, message)
                    .about(&transition.requirements)
                    .at(transition.span)
                    .suggest("Say when it is allowed again, if ever."),
            );
        }
    }
    findings
}
