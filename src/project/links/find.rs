//! Finds the feature whose state a `given` means.

use super::declared::{Given, State};
use super::names::likeness;
use super::{Web, edit};
use crate::finding::{Finding, Fix, Kind, Severity};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::key;
use crate::text::{closest, listing};

/// A feature, and one of its states.
pub type Target = (usize, String);

pub fn problem(given: &Given, kind: Kind, message: String) -> Finding {
    Finding::new(kind, Severity::Error, message).about(&given.statement.requirements).at(given.statement.span)
}

fn fix(given: &Given, label: String, state: &str, feature: Option<&str>) -> Fix {
    let line = Behaviour::Given { state: state.to_owned(), feature: feature.map(str::to_owned) };
    Fix { label, requirements: None, model: Some(edit::rewritten(&given.statement, &line)) }
}

impl Web<'_> {
    /// Goes by each feature's own text, so the answer does not depend on the order of the features.
    pub(super) fn find(&self, user: usize, given: &Given) -> Result<Target, Box<Finding>> {
        let named = |at: &usize| given.feature.as_ref().is_none_or(|name| key(name) == key(self.names[*at]));
        let features: Vec<usize> = (0..self.names.len()).filter(|at| *at != user).filter(named).collect();
        if let Some(name) = given.feature.as_ref().filter(|_| features.is_empty()) {
            let message =
                format!("This feature starts from “{}” of “{name}”, but no other feature has that name.", given.state);
            let any = fix(given, "Look in all features".to_owned(), &given.state, None);
            return Err(problem(given, Kind::Undefined, message).fixed_by(any).into());
        }
        let states = features.iter().flat_map(|&at| self.declared[at].states.values().map(move |state| (at, state)));
        let states: Vec<(usize, &State)> = states.filter(|(_, state)| state.asked || !state.is_start).collect();
        let rated = |&(at, state): &(usize, _)| {
            let State { name, .. } = state as &State;
            Some((likeness(&given.state, name, &self.declared[at].subject)?, at, name))
        };
        let mut alike: Vec<_> = states.iter().filter_map(rated).collect();
        alike.sort();
        let withdrawn = |at: usize, name: &str| self.declared[at].states[&key(name)].withdrawn;
        let Some(&(_, nearest, nearest_name)) = alike.iter().find(|each| withdrawn(each.1, each.2)).or(alike.first())
        else {
            return Err(unknown(
                given,
                states.iter().filter(|(_, state)| !state.withdrawn).map(|(_, state)| &*state.name),
            )
            .into());
        };
        let contested = alike.len() > 1;
        alike.retain(|&(_, at, name)| !withdrawn(at, name) && (!contested || self.offers(at, name)));
        let best: Vec<_> = alike.iter().filter(|each| each.0 == alike[0].0).collect();
        match best[..] {
            [] => Err(self.unpublished(given, nearest, nearest_name).into()),
            [&(_, at, name)] => Ok((at, name.clone())),
            _ => {
                let label = |at: usize, name: &str| format!("“{name}” of “{}”", self.names[at]);
                let all: Vec<String> = best.iter().map(|each| label(each.1, each.2)).collect();
                let message =
                    format!("This feature starts from “{}”, which could be {}.", given.state, listing(&all, "or"));
                let fixes = best.iter().map(|&&(_, at, name)| {
                    fix(given, format!("Start from {}", label(at, name)), name, Some(self.names[at]))
                });
                Err(fixes.fold(problem(given, Kind::Ambiguous, message), Finding::fixed_by).into())
            }
        }
    }

    fn offers(&self, at: usize, name: &str) -> bool {
        self.declared[at].states[&key(name)].asked
            || self.published(&self.models[at]).iter().any(|each| key(&each.name) == key(name))
    }

    pub(super) fn unpublished(&self, given: &Given, at: usize, name: &str) -> Finding {
        let (state, feature) = (&self.declared[at].states[&key(name)], self.names[at]);
        let (why, advice) = match state {
            State { withdrawn: true, .. } => ("has withdrawn", "Publish it again"),
            State { asked: true, .. } => ("cannot reach", "See the findings"),
            _ => ("does not publish", "Publish it"),
        };
        let message = format!("This feature starts from “{name}”, a state that “{feature}” {why}.");
        problem(given, Kind::Undefined, message)
            .suggest(format!("{advice} in “{feature}”, or start from another state."))
    }
}

fn unknown<'a>(given: &Given, states: impl Iterator<Item = &'a str>) -> Finding {
    let message = format!("This feature starts from “{}”, but no other feature publishes such a state.", given.state);
    let near = closest(&given.state, states)
        .map(|state| fix(given, format!("Start from “{state}”"), state, given.feature.as_deref()));
    let finding = problem(given, Kind::Undefined, message).suggest("Publish it in the feature that leads there.");
    near.into_iter().fold(finding, Finding::fixed_by)
}
