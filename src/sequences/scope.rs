//! Which parts of a model belong to its actions, and which inputs each part rests on.

use crate::logic::Groups;
use crate::model::syntax::StatementKind;
use crate::model::{Expr, Model, Node, parse};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// For each group, whether an action or a remembered value has to do with it.
pub fn behavioural(model: &Model, groups: &Groups) -> Vec<bool> {
    let machine = &model.machine;
    let updates = machine.transitions.iter().flat_map(|transition| &transition.updates);
    let fields = (0..model.fields.len())
        .filter(|field| model.fields[*field].start.is_some())
        .chain(machine.actions.iter().flat_map(|action| action.inputs.iter().copied()))
        .chain(updates.flat_map(|update| model.fields_in(&update.value)));
    let conditions = machine.transitions.iter().flat_map(|transition| [transition.guard, transition.condition]);
    let rules = conditions.chain(machine.publications.iter().map(|each| each.condition)).flatten();
    let mut behavioural = vec![false; groups.all.len()];
    fields
        .map(|field| groups.of_field[field])
        .chain(rules.map(|rule| groups.of_rule[rule]))
        .for_each(|group| behavioural[group] = true);
    behavioural
}

/// The model text with all that belongs to its actions blanked out, so that places in it stay the same.
pub fn one_step_part(text: &str, model: &Model) -> String {
    let groups = Groups::new(model);
    let behavioural = behavioural(model, &groups);
    let fields = model.fields.iter().map(|field| field.span).zip(&groups.of_field);
    let rules = model.rules.iter().map(|rule| rule.span).zip(&groups.of_rule);
    let constraints = model.constraints.iter().map(|constraint| constraint.span).zip(&groups.of_constraint);
    let taken: BTreeSet<usize> = fields
        .chain(rules)
        .chain(constraints)
        .filter(|(_, group)| behavioural[**group])
        .map(|(span, _)| span.start)
        .collect();
    let mut rest = text.to_owned();
    for statement in parse(text).0 {
        if matches!(statement.kind, StatementKind::Behaviour(_)) || taken.range(statement.span.range()).next().is_some()
        {
            rest.replace_range(statement.span.range(), &" ".repeat(statement.span.range().len()));
        }
    }
    rest
}

/// The inputs that each rule and stage rests on, however remotely.
pub struct Reliance<'m> {
    model: &'m Model,
    of_node: FxHashMap<Node, FxHashSet<usize>>,
}

impl<'m> Reliance<'m> {
    pub fn new(model: &'m Model) -> Self {
        let mut reliance = Self { model, of_node: FxHashMap::default() };
        for &node in &model.order {
            let own = model
                .expressions(node)
                .into_iter()
                .flat_map(|expr| model.fields_in(expr))
                .filter(|at| model.fields[*at].is_input());
            let inputs = own.chain(model.needs(node).into_iter().flat_map(|needed| reliance.of_node(needed))).collect();
            reliance.of_node.insert(node, inputs);
        }
        reliance
    }

    pub fn of_node(&self, node: Node) -> BTreeSet<usize> {
        self.of_node.get(&node).into_iter().flatten().copied().collect()
    }

    pub fn of_expr(&self, expr: &Expr) -> BTreeSet<usize> {
        let own = self.model.fields_in(expr).into_iter().filter(|at| self.model.fields[*at].is_input());
        own.chain(self.model.nodes_in(expr).into_iter().flat_map(|node| self.of_node(node))).collect()
    }

    pub fn of_field(&self, field: usize) -> BTreeSet<usize> {
        self.model.fields[field].stage.map_or_else(BTreeSet::new, |stage| self.of_node(Node::Stage(stage)))
    }
}
