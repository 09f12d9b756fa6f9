//! A machine made ready to run: its expressions as terms, and for each action what it reads and shows.

use super::scope::{Reliance, behavioural};
use crate::logic::{Groups, Lit, Logic, Num, Truth, Val};
use crate::model::behaviour::syntax::NodeKind;
use crate::model::behaviour::{Machine, Transition};
use crate::model::syntax::{ExprKind, Role};
use crate::model::{ConstraintKind, Effect, Model, Node, Ref};
use crate::suite::ACTION;
use crate::techniques::edge::Edge;
use crate::techniques::{Design, Owner, Site};
use std::collections::BTreeSet;

pub struct Program<'m> {
    pub model: &'m Model,
    pub machine: &'m Machine,
    pub code: Code,
    /// The machine's own, and one for the action that enters inputs, if that is needed.
    pub transitions: Vec<Transition>,
    pub actions: Vec<Action>,
    /// The fields whose values last from step to step: remembered ones, then inputs that are given once.
    pub memory: Vec<usize>,
    /// The fields that sequences have to do with.
    pub fields: Vec<usize>,
    pub probes: Vec<Probe<'m>>,
    /// For each rule, and then each constraint, its probes.
    probes_of: Vec<Vec<usize>>,
    /// For each place, the flows that leave it by themselves, and those that it waits for.
    pub automatic: Vec<(Vec<usize>, Vec<usize>)>,
    /// By constraint: that it has a value.
    pub settled: Vec<Lit>,
    /// In a process, for each input that is given once: the places from which it may still be read.
    pub read_from: Vec<Vec<bool>>,
}

/// All the terms that running needs, and that a fault can change.
#[derive(Clone)]
pub struct Code {
    /// By rule.
    pub conditions: Vec<Truth>,
    /// By constraint.
    pub kept: Vec<Lit>,
    /// By transition and update: the new value.
    pub updates: Vec<Vec<Val>>,
    /// By field.
    pub results: Vec<Val>,
}

#[derive(Default)]
pub struct Action {
    pub name: String,
    pub inputs: Vec<usize>,
    pub transitions: Vec<usize>,
    /// The constraints that are judged before it, and those judged on what it leaves.
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    /// The visible results that rules work out after it.
    pub results: Vec<usize>,
    /// The rules with effects whose conditions can be judged after it.
    pub rules: Vec<usize>,
}

/// A simple condition, watched while actions run.
pub struct Probe<'m> {
    pub site: Site<'m>,
    /// The one action in which it is watched, if it is not watched in all.
    pub action: Option<usize>,
    /// For a comparison of numbers: the edge, and how far its measure lies above it.
    pub edge: Option<(Edge<'m>, Num)>,
    /// Whether it reads remembered values alone.
    pub of_memory: bool,
}

impl Code {
    pub fn new(logic: &mut Logic) -> Self {
        let model = logic.model;
        let updates = |logic: &mut Logic, transition: &Transition| {
            transition.updates.iter().map(|update| updated(logic, update)).collect()
        };
        Self {
            conditions: logic.rules.iter().map(|rule| rule.condition).collect(),
            kept: (0..model.constraints.len()).map(|constraint| logic.keeps(constraint)).collect(),
            updates: model.machine.transitions.iter().map(|transition| updates(logic, transition)).collect(),
            results: (0..model.fields.len()).map(|field| logic.field(field)).collect(),
        }
    }
}

/// The value that an update leaves.
pub fn updated(logic: &mut Logic, update: &Effect) -> Val {
    let value = logic.assigned(&update.value, update.target);
    update.op.map_or(value, |op| logic.calculate(op, logic.field(update.target), value))
}

impl<'m> Program<'m> {
    pub fn new(design: &mut Design<'m>) -> Self {
        let (model, machine) = (design.model, &design.model.machine);
        let groups = Groups::new(model);
        let own = behavioural(model, &groups);
        let remembered =
            (0..model.fields.len()).filter(|at| model.fields[*at].is_variable() && !model.fields[*at].is_input());
        let mut program = Self {
            model,
            machine,
            code: Code::new(&mut design.logic),
            transitions: machine.transitions.clone(),
            actions: Vec::new(),
            memory: remembered
                .filter(|at| Some(*at) != machine.state_field)
                .chain(machine.once.iter().copied())
                .collect(),
            fields: (0..model.fields.len()).filter(|at| own[groups.of_field[*at]]).collect(),
            probes: Vec::new(),
            probes_of: vec![Vec::new(); model.rules.len() + model.constraints.len()],
            automatic: automatic(machine),
            read_from: Vec::new(),
            settled: design.logic.settled.clone(),
        };
        let reliance = Reliance::new(model);
        let rules: Vec<usize> = (0..model.rules.len()).filter(|at| own[groups.of_rule[*at]]).collect();
        let constraints: Vec<usize> =
            (0..model.constraints.len()).filter(|at| own[groups.of_constraint[*at]]).collect();
        program.add_actions(&reliance);
        program.equip_actions(&reliance, &rules, &constraints);
        program.read_from =
            machine.once.iter().filter(|_| machine.is_process()).map(|input| program.places_before(*input)).collect();
        let watched: Vec<Site> = design
            .sites
            .iter()
            .filter(|site| site.is_simple() && program.watches(site, &rules, &constraints))
            .copied()
            .collect();
        for site in &watched {
            // Each action has to check its inputs itself, so their limits are watched in each.
            let checking = |(_, action): &(usize, &Action)| matches!(site.owner, Owner::Constraint(at) if action.before.contains(&at));
            let actions: Vec<usize> = program.actions.iter().enumerate().filter(checking).map(|(at, _)| at).collect();
            for action in actions.iter().copied().map(Some).chain(actions.is_empty().then_some(None)) {
                let edge =
                    Edge::at(design, site).map(|edge| (edge.excess(design), edge)).map(|(excess, edge)| (edge, excess));
                let slot = program.slot(site.owner);
                program.probes_of[slot].push(program.probes.len());
                program.probes.push(Probe {
                    site: *site,
                    action,
                    edge,
                    of_memory: reliance.of_expr(site.expr).is_empty(),
                });
            }
        }
        program
    }

    /// For each place, whether flows lead from it to an action that has `input`.
    fn places_before(&self, input: usize) -> Vec<bool> {
        let mut entering = vec![Vec::new(); self.machine.places.len()];
        let mut reading = vec![false; entering.len()];
        for flow in &self.transitions {
            flow.target.iter().for_each(|target| entering[*target].push(flow.sources[0]));
            reading[flow.sources[0]] |= flow.action.is_some_and(|action| self.actions[action].inputs.contains(&input));
        }
        super::explore::reaching(reading, &entering)
    }

    fn watches(&self, site: &Site, rules: &[usize], constraints: &[usize]) -> bool {
        match site.owner {
            Owner::Rule(rule) | Owner::Effect(rule, _) => {
                rules.binary_search(&rule).is_ok()
                    && self.machine.publications.iter().all(|each| each.condition != Some(rule))
            }
            // A sequence enters no value that is missing from a list.
            Owner::Constraint(constraint) => {
                let unlisted = |side: &&crate::model::Expr| matches!(side.kind, ExprKind::Name(Ref::Choice(field, value)) if value == self.model.fields[field].choices().len());
                constraints.binary_search(&constraint).is_ok() && !site.whole.children().iter().any(unlisted)
            }
        }
    }

    fn slot(&self, owner: Owner) -> usize {
        match owner {
            Owner::Rule(rule) | Owner::Effect(rule, _) => rule,
            Owner::Constraint(constraint) => self.model.rules.len() + constraint,
        }
    }

    pub fn probes_of(&self, owner: Owner) -> &[usize] {
        &self.probes_of[self.slot(owner)]
    }

    fn visible_results(&self) -> impl Iterator<Item = usize> {
        self.fields
            .iter()
            .copied()
            .filter(|at| self.model.fields[*at].role == Role::Output && self.model.fields[*at].stage.is_some())
    }

    fn add_actions(&mut self, reliance: &Reliance) {
        let mut inputs: Vec<BTreeSet<usize>> =
            self.machine.actions.iter().map(|action| action.inputs.iter().copied().collect()).collect();
        self.actions = self
            .machine
            .actions
            .iter()
            .map(|action| Action { name: action.name.clone(), ..Action::default() })
            .collect();
        for (at, transition) in self.transitions.iter().enumerate() {
            let Some(action) = transition.action else { continue };
            self.actions[action].transitions.push(at);
            inputs[action].extend(
                [transition.guard, transition.condition]
                    .into_iter()
                    .flatten()
                    .flat_map(|rule| reliance.of_node(Node::Rule(rule))),
            );
            inputs[action].extend(transition.updates.iter().flat_map(|update| reliance.of_expr(&update.value)));
        }
        // A rule about several inputs can be judged only where they are given together.
        let linking = self
            .model
            .constraints
            .iter()
            .filter(|each| matches!(each.kind, ConstraintKind::Require | ConstraintKind::Never));
        let linked: Vec<BTreeSet<usize>> = linking.map(|each| reliance.of_expr(&each.condition)).collect();
        let complete = |own: &mut BTreeSet<usize>| {
            while let Some(more) = linked.iter().find(|set| !set.is_disjoint(own) && !set.is_subset(own)) {
                own.extend(more);
            }
        };
        inputs.iter_mut().for_each(complete);
        let unread = self.fields.iter().filter(|at| self.model.fields[**at].is_input()).map(|at| BTreeSet::from([*at]));
        let needs = self.visible_results().map(|field| reliance.of_field(field)).chain(unread);
        let left: BTreeSet<usize> =
            needs.filter(|needed| !inputs.iter().any(|own| needed.is_subset(own))).flatten().collect();
        if self.machine.is_process() {
            inputs.iter_mut().take(1).for_each(|first| first.extend(&left));
        } else if !left.is_empty() {
            self.transitions.push(Transition { action: Some(self.actions.len()), ..Transition::default() });
            self.code.updates.push(Vec::new());
            self.actions.push(Action {
                name: ACTION.to_owned(),
                transitions: vec![self.transitions.len() - 1],
                ..Action::default()
            });
            inputs.push(left);
        }
        inputs.iter_mut().for_each(complete);
        self.actions.iter_mut().zip(inputs).for_each(|(action, inputs)| action.inputs = inputs.into_iter().collect());
    }

    fn equip_actions(&mut self, reliance: &Reliance, rules: &[usize], constraints: &[usize]) {
        let model = self.model;
        let results: Vec<_> = self.visible_results().map(|at| (at, reliance.of_field(at))).collect();
        let with_effects = rules.iter().filter(|at| !model.rules[**at].effects.is_empty());
        let rules: Vec<_> =
            with_effects.map(|at| (*at, reliance.of_field(model.rules[*at].effects[0].target))).collect();
        let constraints: Vec<_> =
            constraints.iter().map(|at| (*at, reliance.of_expr(&model.constraints[*at].condition))).collect();
        for action in &mut self.actions {
            let served = |all: &[(usize, BTreeSet<usize>)]| -> Vec<(usize, bool)> {
                let own = all
                    .iter()
                    .filter(|(_, needed)| needed.iter().all(|input| action.inputs.binary_search(input).is_ok()));
                own.map(|(at, needed)| (*at, needed.is_empty())).collect()
            };
            let (results, rules, constraints) = (served(&results), served(&rules), served(&constraints));
            action.results = results.into_iter().map(|(at, _)| at).collect();
            action.rules = rules.into_iter().map(|(at, _)| at).collect();
            for (at, of_memory) in constraints {
                if of_memory || model.constraints[at].kind == ConstraintKind::Test {
                    &mut action.after
                } else {
                    &mut action.before
                }
                .push(at);
            }
        }
    }

    /// The values that a step with a guard sets outright. Two such steps that both apply must agree.
    pub fn assigned_under_guard(&self, at: usize) -> impl Iterator<Item = usize> {
        let transition = &self.transitions[at];
        let updates =
            transition.updates.iter().filter(|_| transition.guard.is_some() && transition.condition.is_none());
        updates
            .filter(|each| each.op.is_none() && !self.model.fields_in(&each.value).contains(&each.target))
            .map(|each| each.target)
    }

    /// " in “pay”", or nothing for no action.
    pub fn within(&self, action: Option<usize>) -> String {
        action.map_or_else(String::new, |action| format!(" in “{}”", self.actions[action].name))
    }

    /// How a sentence refers to a step or a flow.
    pub fn describe(&self, at: usize) -> String {
        let (model, transition) = (self.model, &self.transitions[at]);
        let place = |at: &usize| self.machine.places[*at].name.as_str();
        let condition = |word: &str, rule: Option<usize>| {
            rule.and_then(|rule| model.rules[rule].condition.as_ref())
                .map_or_else(String::new, |own| format!(" {word} {}", model.show(own)))
        };
        let conditions = condition("if", transition.guard) + &condition("where", transition.condition);
        match (transition.action, transition.target) {
            (_, Some(target)) if self.machine.is_process() => {
                format!("the flow from “{}” to “{}”{conditions}", place(&transition.sources[0]), place(&target))
            }
            (action, _) => {
                let states = crate::text::listing(&transition.sources.iter().map(place).collect::<Vec<_>>(), "or");
                let during = if states.is_empty() { String::new() } else { format!(" while {states}") };
                format!("“{}”{during}{conditions}", action.map_or("", |action| &self.actions[action].name))
            }
        }
    }
}

fn automatic(machine: &Machine) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut all = vec![(Vec::new(), Vec::new()); machine.places.len()];
    for (at, transition) in machine.transitions.iter().enumerate() {
        if transition.action.is_none() {
            all[transition.sources[0]].0.push(at);
        }
        if let Some(target) =
            transition.target.filter(|target| machine.places[*target].kind == Some(NodeKind::Parallel))
        {
            all[target].1.push(at);
        }
    }
    all
}
