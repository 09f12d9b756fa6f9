//! The states that criteria count: the named ones, or else what the conditions on remembered values tell apart.

use super::Study;
use super::record::{Record, Situation};
use super::run::Runner;
use crate::logic::Truth;
use crate::model::syntax::ExprKind;
use crate::model::{Expr, Model};
use crate::text::listing;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// Further conditions would make more states than anyone can take in.
const MAX_CONDITIONS: usize = 6;

pub struct States {
    pub names: Vec<String>,
    /// For derived states: the conditions, and each combination of them that was reached.
    conditions: Vec<Truth>,
    combinations: IndexSet<Vec<bool>, FxBuildHasher>,
    pub derivation: String,
}

/// A condition or its opposite, in words.
fn holding(model: &Model, condition: &Expr, holds: bool) -> String {
    match &condition.kind {
        _ if holds => model.show(condition),
        ExprKind::Compare(relation, left, right) => {
            model.show(&ExprKind::Compare(relation.negated(), left.clone(), right.clone()).into())
        }
        _ => format!("not {}", model.show(condition)),
    }
}

impl States {
    pub fn new(study: &Study) -> Self {
        let (model, places) = (study.design.model, &study.design.model.machine.places);
        let names = places.iter().map(|place| place.name.clone()).collect();
        let mut states =
            Self { names, conditions: Vec::new(), combinations: IndexSet::default(), derivation: String::new() };
        if !places.is_empty() {
            let source = if model.machine.is_process() {
                "the nodes of the process"
            } else {
                "those that the requirements name"
            };
            states.derivation = format!("The states are {source}.");
            return states;
        }
        let mut seen = FxHashSet::default();
        let sites = study.program.probes.iter().filter(|probe| probe.of_memory).map(|probe| probe.site);
        let sites: Vec<_> =
            sites.filter(|site| seen.insert(site.truth.yes.min(site.truth.no))).take(MAX_CONDITIONS).collect();
        states.conditions = sites.iter().map(|site| site.truth).collect();
        let mut runner = study.runner();
        states.combinations =
            study.map.situations.iter().map(|situation| states.combination(&mut runner, situation)).collect();
        let name = |combination: &Vec<bool>| {
            let parts: Vec<String> =
                sites.iter().zip(combination).map(|(site, holds)| holding(model, site.expr, *holds)).collect();
            if parts.is_empty() { "any state".to_owned() } else { parts.join(", ") }
        };
        states.names = states.combinations.iter().map(name).collect();
        let quoted: Vec<String> = sites.iter().map(|site| format!("“{}”", model.show(site.expr))).collect();
        states.derivation = match quoted[..] {
            [] => "The requirements name no states, and no condition reads a remembered value, so there is one."
                .to_owned(),
            _ => format!(
                "The requirements name no states, so they were derived: one for each combination of {} that some sequence reaches.",
                listing(&quoted, "and")
            ),
        };
        states
    }

    fn combination(&self, runner: &mut Runner, situation: &Situation) -> Vec<bool> {
        runner.look_at(situation, None);
        self.conditions.iter().map(|truth| runner.holds(truth.yes)).collect()
    }

    /// The first of them, where a process is in several.
    pub fn of(&self, runner: &mut Runner, situation: &Situation) -> Option<usize> {
        situation
            .places
            .first()
            .copied()
            .or_else(|| self.combinations.get_index_of(&self.combination(runner, situation)))
    }

    /// The states that a move goes from and to. In a process, those are the ends of the flow that it takes.
    pub fn ends(&self, runner: &mut Runner, before: &Situation, record: &Record) -> Option<(usize, usize)> {
        match record.fired.first().map(|flow| &runner.program.transitions[*flow]) {
            Some(flow) if runner.program.machine.is_process() => Some((flow.sources[0], flow.target?)),
            _ => self.of(runner, before).zip(self.of(runner, &record.after)),
        }
    }

    pub fn describe(&self, runner: &mut Runner, situation: &Situation) -> Option<String> {
        let mut places: Vec<&str> = situation.places.iter().map(|place| self.names[*place].as_str()).collect();
        places.dedup();
        if places.is_empty() {
            self.of(runner, situation).map(|state| self.names[state].clone())
        } else {
            Some(places.join(" + "))
        }
    }
}
