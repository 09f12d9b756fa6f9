//! Plants single faults in a machine: in its conditions, updates, targets, start values and rules.

use super::Study;
use super::program::{Code, updated};
use super::record::Patch;
use crate::logic::{Change, Lit, Truth};
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::Type;
use crate::solver::Proof;
use crate::techniques::fault::{self, Fault};
use crate::techniques::mutants::{RULE_DROPPED, WRONG_CONSTANT};
use crate::techniques::{Owner, Site};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const WRONG_TARGET: &str = "wrong target state";
const UPDATE_DROPPED: &str = "update dropped";

pub struct Planted {
    pub kind: &'static str,
    pub text: String,
    pub requirements: Vec<String>,
    pub patch: Patch,
    /// The one transition in which it can first make a difference, if there is one.
    pub transition: Option<usize>,
    /// Whether it is known to make none, whatever the situation.
    pub harmless: bool,
}

pub fn plant(study: &mut Study) -> Vec<Planted> {
    let mut all = Vec::new();
    let mut owners = FxHashMap::default();
    for (at, transition) in study.program.transitions.iter().enumerate() {
        owners.extend([transition.guard, transition.condition].into_iter().flatten().map(|rule| (rule, at)));
    }
    let watched = |site: &&Site| !study.program.probes_of(site.owner).is_empty();
    for site in study.design.sites.iter().filter(watched).copied().collect::<Vec<_>>() {
        let transition = if let Owner::Rule(rule) = site.owner { owners.get(&rule).copied() } else { None };
        if transition.is_none_or(|at| study.program.transitions[at].verdict != Verdict::Impossible) {
            let actions: BTreeSet<_> =
                study.program.probes_of(site.owner).iter().map(|at| study.program.probes[*at].action).collect();
            actions.into_iter().for_each(|action| in_condition(study, &site, (transition, action), &mut all));
        }
    }
    for at in 0..study.program.machine.transitions.len() {
        in_transition(study, at, &mut all);
    }
    in_rules(study, &mut all);
    in_start(study, &mut all);
    all
}

fn planted<T>(fault: Fault<T>, requirements: &[String], patch: Patch, transition: Option<usize>) -> Planted {
    Planted {
        kind: fault.kind,
        text: fault.text,
        requirements: requirements.to_vec(),
        patch,
        transition,
        harmless: false,
    }
}

fn in_condition<'m>(
    study: &mut Study<'m>,
    site: &Site<'m>,
    (transition, action): (Option<usize>, Option<usize>),
    all: &mut Vec<Planted>,
) {
    let design = &mut study.design;
    let whole = design.logic.condition(site.whole);
    for mut fault in fault::in_condition(design, site) {
        fault.text += &study.program.within(action);
        let terms = &mut design.logic.terms;
        let differs = terms.opposed(site.truth, fault.faulty);
        let flips = terms.and([site.decisive, differs]);
        let faulty =
            Truth { yes: terms.select(flips, whole.no, whole.yes), no: terms.select(flips, whole.yes, whole.no) };
        let patch = match site.owner {
            Owner::Constraint(at) => Patch::Kept(at, action, !faulty.no),
            Owner::Rule(rule) if transition.is_some() => Patch::Condition(rule, faulty),
            Owner::Rule(rule) => Patch::Code(design.logic.under(Change::Condition(rule, faulty), Code::new).into()),
            Owner::Effect(rule, index) => {
                let change = Change::Effect(rule, index, Some(terms.flag_value(faulty)));
                Patch::Code(design.logic.under(change, Code::new).into())
            }
        };
        let given =
            if let Owner::Constraint(_) = site.owner { Lit::TRUE } else { design.within_limits(site.owner.into()) };
        let harmless = design.ask(given, flips) == Proof::Impossible;
        all.push(Planted { harmless, ..planted(fault, design.requirements(site.owner.into()), patch, transition) });
    }
}

fn in_transition(study: &mut Study, at: usize, all: &mut Vec<Planted>) {
    let (model, places) = (study.design.model, &study.design.model.machine.places);
    let (transition, name) = (&model.machine.transitions[at], study.program.describe(at));
    if transition.verdict == Verdict::Impossible {
        return;
    }
    // A flow that is taken by itself can be taken in the course of any move.
    let own = transition.action.map(|_| at);
    let mut plant =
        |kind, text, patch| all.push(planted(Fault { kind, text, faulty: () }, &transition.requirements, patch, own));
    plant(RULE_DROPPED, format!("{name} is left out"), Patch::Dropped(at));
    for (index, update) in transition.updates.iter().enumerate() {
        plant(
            UPDATE_DROPPED,
            format!("“{}” is left out of {name}", model.show_effect(update)),
            Patch::Update(at, index, None),
        );
        for fault in fault::in_effect(&study.design, update, None) {
            let value = updated(&mut study.design.logic, &fault.faulty);
            plant(fault.kind, format!("{} in {name}", fault.text), Patch::Update(at, index, Some(value)));
        }
    }
    if let Some(target) = transition.target.filter(|_| places.len() > 1) {
        let other = (target + 1) % places.len();
        plant(WRONG_TARGET, format!("{name} leads to {} instead", places[other].name), Patch::Target(at, Some(other)));
        if !model.machine.is_process() && transition.sources != [target] {
            plant(WRONG_TARGET, format!("{name} does not change the state"), Patch::Target(at, None));
        }
    }
}

fn in_rules(study: &mut Study, all: &mut Vec<Planted>) {
    let model = study.design.model;
    let own = |at: &usize| {
        model.rules[*at].effects.iter().any(|effect| study.program.fields.binary_search(&effect.target).is_ok())
    };
    for rule in (0..model.rules.len()).filter(own) {
        for fault in fault::in_effects(&mut study.design, rule) {
            let patch = Patch::Code(study.design.logic.under(fault.faulty, Code::new).into());
            all.push(planted(fault, &model.rules[rule].requirements, patch, None));
        }
    }
}

fn in_start(study: &Study, all: &mut Vec<Planted>) {
    for (entry, field) in study.program.memory.iter().map(|at| &study.design.model.fields[*at]).enumerate() {
        let Some(start) = field.start else { continue };
        let one = 10_i128.pow(field.grid.step.scale());
        let others = match &field.kind {
            Type::Flag => vec![1 - start],
            Type::Choice(values) => vec![(start + 1) % values.len() as i128],
            _ => vec![start + one, start - one],
        };
        for other in others.into_iter().filter(|other| *other != start) {
            let text = format!("“{}” starts at {}, not {}", field.name, field.value_at(other), field.value_at(start));
            all.push(planted(
                Fault { kind: WRONG_CONSTANT, text, faulty: () },
                &field.requirements,
                Patch::Start(entry, other),
                None,
            ));
        }
    }
}
