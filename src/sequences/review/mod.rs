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
use crate::model::behaviour::Place;

/// Past this many, findings or names of one kind are counted and not listed.
const MAX_LISTED: usize = 20;

pub fn review(study: &mut Study) -> Vec<Finding> {
    let mut findings = unstated(study);
    findings.extend(missing::missing(study));
    findings.extend(reach::unreached(study));
    findings.extend(traps::dead_ends(study).into_iter().take(MAX_LISTED));
    findings.extend(traps::lasting_refusals(study));
    findings.extend(crate::review::assumptions::all(&mut study.design));
    if study.map.bounded {
        let message = format!(
            "The search for sequences stopped after {} situations, because remembered values can take too many. \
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
        let example = || format!("{} {}", describe(study, made), history(study, *node));
        let (finding, involved) = match *reaction {
            Reaction::Conflict(first, second) => {
                let [one, other] = [first, second]
                    .map(|at| program.transitions[at].target.map_or("", |to| &program.machine.places[to].name));
                let message = format!(
                    "Two guards overlap: {} leads both to {one} and to {other}. No test takes that step.",
                    example()
                );
                (
                    Finding::new(Kind::Conflict, Severity::Error, message).suggest("Narrow one of the two conditions."),
                    vec![first, second],
                )
            }
            Reaction::Open(at) => {
                let message = format!("The outcome of {} cannot be worked out. No test takes that step.", example());
                let advice = "Look for an unknown part, a result with no value, a division by zero, or a value that needs rounding.";
                (Finding::new(Kind::Gap, Severity::Warning, message).suggest(advice), at.into_iter().collect())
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
    findings.truncate(MAX_LISTED);
    let mut told = rustc_hash::FxHashSet::default();
    for arc in &study.map.arcs {
        for (at, _) in program.actions[arc.made.action]
            .results
            .iter()
            .zip(&arc.record.results)
            .filter(|(at, value)| value.is_none() && told.insert(**at))
        {
            let field = &program.model.fields[*at];
            let message = format!(
                "The rules give “{}” no value, or two, for {} {}. No test states it there.",
                field.name,
                describe(study, &arc.made),
                history(study, arc.from)
            );
            findings.push(
                Finding::new(Kind::Gap, Severity::Warning, message)
                    .about(&field.requirements)
                    .at(field.span)
                    .suggest("Say what holds in all other cases."),
            );
        }
    }
    findings
}
