//! States and actions for which the requirements state no response.

use super::MAX_LISTED;
use super::reach::reached;
use crate::finding::{Finding, Fix, Kind, Severity};
use crate::limits::MAX_MISSING_STEPS;
use crate::model::Expr;
use crate::model::syntax::ExprKind;
use crate::sequences::Study;
use crate::sequences::explain::{describe, history};
use crate::sequences::record::Reaction;
use crate::suite::MissingStep;
use crate::text::{TextEdit, listing};

pub fn missing_steps(study: &Study) -> Vec<MissingStep> {
    let (program, model) = (&study.program, study.design.model);
    if program.machine.otherwise_impossible {
        return Vec::new();
    }
    let name = |place: Option<usize>| place.map(|place| program.machine.places[place].name.clone());
    let concerned = |action: usize, places: &'_ [usize]| -> Vec<_> {
        let own = program.actions[action].transitions.iter().map(|at| &program.transitions[*at]);
        own.filter(|each| each.sources.is_empty() || each.sources.iter().any(|source| places.contains(source)))
            .collect()
    };
    let mut missing = Vec::new();
    for (node, made, _) in study.map.unstated.iter().filter(|(.., reaction)| *reaction == Reaction::Missing) {
        let steps = concerned(made.action, &study.map.situations[*node].places);
        let mut guards: Vec<Expr> =
            steps.iter().filter_map(|each| model.rules[each.guard?].condition.clone()).collect();
        let any = if guards.len() == 1 { guards.remove(0) } else { ExprKind::Or(guards).into() };
        missing.extend(steps.first().map(|first| {
            MissingStep {
                state: name(
                    if program.machine.is_process() {
                        first.sources.first()
                    } else {
                        study.map.situations[*node].places.first()
                    }
                    .copied(),
                ),
                action: program.actions[made.action].name.clone(),
                guard: Some(model.source(&ExprKind::Not(any.into()).into())),
                reason: format!("No guard holds for {} {}.", describe(&study.program, made), history(study, *node)),
            }
        }));
    }
    if program.machine.is_process() || program.machine.otherwise_refused.is_some() {
        return missing;
    }
    let reached = reached(study);
    let places = (0..reached.len()).filter(|place| reached[*place]).map(Some).chain(reached.is_empty().then_some(None));
    let cells = places.flat_map(|place| (0..program.actions.len()).map(move |action| (place, action)));
    let reason = format!(
        "No step says, and “{}” needs every action in every state.",
        study.design.options.criterion.label().to_lowercase()
    );
    let empty = cells.filter(|(place, action)| concerned(*action, place.as_slice()).is_empty());
    missing.extend(empty.take(MAX_MISSING_STEPS).map(|(place, action)| MissingStep {
        state: name(place),
        action: program.actions[action].name.clone(),
        guard: None,
        reason: reason.clone(),
    }));
    missing.truncate(MAX_MISSING_STEPS);
    missing
}

pub fn missing(study: &Study) -> Vec<Finding> {
    let (guarded, empty): (Vec<_>, Vec<_>) = missing_steps(study).into_iter().partition(|step| step.guard.is_some());
    let refusing = Fix {
        label: "Refuse every missing step".to_owned(),
        requirements: Some(TextEdit::Append("Any other action is refused.".to_owned())),
        model: Some(TextEdit::Append("otherwise refused".to_owned())),
    };
    let gap = |message: String, step: &MissingStep| {
        let own = study
            .program
            .actions
            .iter()
            .filter(|action| action.name == step.action)
            .flat_map(|action| &action.transitions);
        let finding = own.take(MAX_LISTED).fold(Finding::new(Kind::Gap, Severity::Warning, message), |finding, at| {
            finding.about(&study.program.transitions[*at].requirements)
        });
        match study.program.machine.is_process() {
            true => finding.suggest("Add a flow for this case, or an “else” flow."),
            false => finding
                .suggest("Say what happens, or accept or reject each missing step in the States tab.")
                .fixed_by(refusing.clone()),
        }
    };
    let mut findings: Vec<Finding> = guarded
        .iter()
        .take(MAX_LISTED)
        .map(|step| gap(format!("{} No test takes that step.", step.reason), step))
        .collect();
    let cell = |step: &MissingStep| {
        format!("“{}”{}", step.action, step.state.as_ref().map_or_else(String::new, |state| format!(" while {state}")))
    };
    let mut named: Vec<String> = empty.iter().take(3).map(cell).collect();
    let more = if empty.len() + guarded.len() >= MAX_MISSING_STEPS {
        "many".to_owned()
    } else {
        empty.len().saturating_sub(3).to_string()
    };
    named.extend((empty.len() > 3).then(|| format!("{more} more")));
    findings.extend(empty.first().map(|step| {
        gap(format!("Nothing says what happens on {}. No test takes those steps.", listing(&named, "and")), step)
    }));
    findings
}
