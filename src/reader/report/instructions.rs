//! What an instruction was understood as, where no statement of the model shows that.

use super::behaviour;
use crate::model::behaviour::syntax::{Behaviour, StepSyntax, Verdict};
use crate::model::syntax::{Setting, StatementKind};
use crate::reader::grammar::Request;
use crate::reader::meaning::Line;
use crate::text::listing;

/// The most states that are explained beside the instruction.
const MOST_STATES: usize = 30;

pub fn said(request: Request, lines: &[Line]) -> Vec<String> {
    let behaviours = || {
        lines.iter().filter_map(|line| if let StatementKind::Behaviour(own) = &line.kind { Some(own) } else { None })
    };
    let text = match request {
        Request::Set(Setting::Criterion(_)) | Request::ExplainStates if behaviours().next().is_none() => {
            "this text describes no states so far"
        }
        Request::Set(_) => return Vec::new(),
        Request::ExplainStates => return states(&behaviours().collect::<Vec<_>>()),
        Request::Keep(technique) => {
            return vec![format!("“{}” is used, as it is unless Options leaves it out", technique.label())];
        }
        Request::Refrain => "that is not done, unless Options asks for it",
        Request::Given("invalid") => "valid and invalid values are both tested anyway",
        Request::Given("edges") => "boundaries and extreme values are tested anyway",
        Request::Given("small") => "the suite is made as small as it can be anyway",
        Request::Given("results") => "each test states its expected results anyway",
        Request::Given(_) => "each test comes with its reasons anyway",
    };
    vec![text.to_owned()]
}

/// How each state is reached and left, and what else is remembered.
fn states(all: &[&Behaviour]) -> Vec<String> {
    let steps = all.iter().filter_map(|own| if let Behaviour::Step(step) = own { Some(step) } else { None });
    let moves: Vec<&StepSyntax> = steps.filter(|step| step.verdict == Verdict::Accepted).collect();
    let actions = |wanted: &dyn Fn(&StepSyntax, &String) -> bool| {
        let found = moves.iter().filter(|step| step.target.as_ref().is_some_and(|target| wanted(step, target)));
        let names: indexmap::IndexSet<String, rustc_hash::FxBuildHasher> =
            found.map(|step| format!("“{}”", step.action)).collect();
        (!names.is_empty()).then(|| listing(&Vec::from_iter(names), "or"))
    };
    let mut said = Vec::new();
    for own in all {
        match own {
            Behaviour::States { states, .. } => {
                for (at, state) in states.iter().enumerate().take(MOST_STATES) {
                    let into = actions(&|_, target| target == state).map(|actions| format!("is reached by {actions}"));
                    let out = actions(&|step, target| {
                        target != state && (step.sources.is_empty() || step.sources.contains(state))
                    });
                    let out = out.map_or("is never left".to_owned(), |actions| format!("is left by {actions}"));
                    let start = (at == 0).then(|| "is the start".to_owned());
                    let facts: Vec<String> = start.into_iter().chain(into).chain([out]).collect();
                    said.push(format!("“{state}” {}", listing(&facts, "and")));
                }
            }
            Behaviour::Initially(..) => said.push(behaviour::statement(own)),
            _ => {}
        }
    }
    said.push("the States tab shows each state that the tests reach".to_owned());
    said
}
