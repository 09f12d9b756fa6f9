//! Holes in a model's behaviour: what cannot be reached, what is not stated, and what cannot be left.

mod missing;
mod reach;
mod traps;

pub use missing::missing_steps;
pub use reach::{connected, why_never};

use super::Study;
use super::explain::{describe, history};
use super::record::Reaction;
use crate::finding::{Finding, Kind, Severity};
use crate::model::Constraint;
use crate::model::behaviour::Place;
use crate::review::results::{OPEN_CAUSES, hole_at};

/// Past this many, findings or names of one kind are counted and not listed.
const MAX_LISTED: usize = 20;

pub fn review(study: &mut Study) -> Vec<Finding> {
    let mut findings = unstated(study);
    findings.extend(open_results(study));
    findings.extend(broken_start(study));
    findings.extend(missing::missing(study));
    findings.extend(reach::unreached(study));
    findings.extend(traps::dead_ends(study).into_iter().take(MAX_LISTED));
    findings.extend(traps::lasting_refusals(study));
    findings.extend(crate::review::assumptions::all(&mut study.design));
    if study.map.bounded {
        let message = format!(
            "The search for sequences stopped after {} situations, because remembered values can take too many values. \
             What it did not reach counts as not decided.",
            study.map.nodes.len()
        );
        findings.push(
            Finding::new(Kind::Limit, Severity::Note, message)
                .suggest("State upper and lower limits for the counters."),
        );
    }
    findings
}

fn at_place(kind: Kind, severity: Severity, message: String, place: &Place) -> Finding {
    Finding::new(kind, severity, message).about(&place.requirements).at(place.span)
}

/// Conflicts, and moves whose outcome cannot be worked out.
fn unstated(study: &Study) -> Vec<Finding> {
    let (program, mut findings) = (&study.program, Vec::new());
    for (node, made, reaction) in &study.map.unstated {
        let example = || format!("{} {}", describe(&study.program, made), history(study, *node));
        let (finding, involved) = match *reaction {
            Reaction::Conflict(first, second) => {
                let outcome = match [first, second]
                    .map(|at| program.transitions[at].target.map(|to| &program.machine.places[to].name))
                {
                    [Some(one), Some(other)] if one != other => format!("leads both to {one} and to {other}"),
                    _ => "sets one value in two ways".to_owned(),
                };
                let message = format!("Two guards overlap: {} {outcome}. No test takes that step.", example());
                (
                    Finding::new(Kind::Conflict, Severity::Error, message).suggest("Narrow one of the two conditions."),
                    vec![first, second],
                )
            }
            Reaction::Open(at) => {
                let message = format!("The outcome of {} cannot be worked out. No test takes that step.", example());
                (Finding::new(Kind::Gap, Severity::Warning, message).suggest(OPEN_CAUSES), at.into_iter().collect())
            }
            _ => continue,
        };
        findings.push(
            involved
                .iter()
                .map(|at| &program.transitions[*at])
                .fold(finding, |finding, own| finding.about(&own.requirements).at(own.span)),
        );
    }
    // One example for each line is enough.
    let mut told = std::collections::BTreeSet::new();
    findings.retain(|finding| told.insert((finding.severity, finding.span.map(|span| span.start))));
    findings.truncate(MAX_LISTED);
    findings
}

/// For each result that rules leave open somewhere, the first such place.
fn open_results(study: &mut Study) -> Vec<Finding> {
    let (mut runner, mut told, mut places) = (study.runner(), rustc_hash::FxHashSet::default(), Vec::new());
    for arc in &study.map.arcs {
        let results = study.program.actions[arc.made.action].results.iter().zip(&arc.record.results);
        for (field, _) in results.filter(|(field, value)| value.is_none() && told.insert(**field)) {
            runner.look_at(&arc.record.after, Some(&arc.made));
            let when = format!("with {} {}", describe(&study.program, &arc.made), history(study, arc.from));
            places.push((*field, runner.at.point().to_vec(), when));
        }
    }
    places.into_iter().filter_map(|(field, point, when)| hole_at(&mut study.design, field, &point, when)).collect()
}

/// Validity rules that the remembered values break before any action.
fn broken_start(study: &Study) -> Vec<Finding> {
    let (model, mut runner) = (study.design.model, study.runner());
    runner.look_at(&study.map.situations[0], None);
    let judged = study.program.actions.iter().take(1).flat_map(|action| &action.after);
    let broken = judged
        .filter(|at| model.constraints[**at].kind.decides_validity() && !runner.holds(study.program.code.kept[**at]));
    let finding = |rule: &Constraint| {
        let message = format!(
            "The start values already break “{}”, so every action that leaves it broken is refused.",
            model.show(&rule.condition)
        );
        Finding::new(Kind::Conflict, Severity::Error, message)
            .about(&rule.requirements)
            .at(rule.span)
            .suggest("Correct the start value or the rule.")
    };
    broken.map(|at| finding(&model.constraints[*at])).collect()
}
