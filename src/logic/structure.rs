//! What reads what in a model, and which of its parts have nothing to do with each other.

use super::terms::Lit;
use crate::model::syntax::ExprKind;
use crate::model::{Expr, Model, Node};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// What depends on one rule or stage.
#[derive(Clone, Default)]
pub struct Readers {
    /// Places in the model's order.
    pub nodes: Vec<usize>,
    /// The effects in those nodes, counting one for a rule.
    pub effects: usize,
    /// The validity rules that read it.
    pub constraints: Vec<usize>,
    /// Whether a validity rule depends on it, however remotely.
    pub constrained: bool,
    /// Whether its own expressions read other rules or results.
    pub reads_results: bool,
    /// Whether it depends on something that is not known, however remotely.
    pub unknown: bool,
}

pub fn has_unknown(expr: &Expr) -> bool {
    expr.kind == ExprKind::Unknown || expr.children().into_iter().any(has_unknown)
}

pub fn readers(model: &Model, places: &FxHashMap<Node, usize>) -> Vec<Readers> {
    let mut all = vec![Readers::default(); model.order.len()];
    for (place, &node) in model.order.iter().enumerate() {
        let own = model.expressions(node);
        all[place].reads_results = own.iter().any(|expr| !model.nodes_in(expr).is_empty());
        all[place].unknown = own.into_iter().any(has_unknown);
        let size = if let Node::Stage(stage) = node { model.stages[stage].effects.len() } else { 1 };
        for needed in model.needs(node) {
            all[place].unknown |= all[places[&needed]].unknown;
            let needed = &mut all[places[&needed]];
            if needed.nodes.last() != Some(&place) {
                needed.nodes.push(place);
                needed.effects += size;
            }
        }
    }
    for (at, constraint) in model.constraints.iter().enumerate().filter(|(_, each)| each.kind.decides_validity()) {
        model.nodes_in(&constraint.condition).iter().for_each(|node| all[places[node]].constraints.push(at));
    }
    for place in (0..all.len()).rev() {
        let own = &all[place];
        all[place].constrained = !own.constraints.is_empty() || own.nodes.iter().any(|at| all[*at].constrained);
    }
    all
}

/// Fields and rules that are connected to each other and to nothing else.
/// Each group is solved alone, and a test takes one set of values from each.
#[derive(Clone)]
pub struct Group {
    pub fields: Vec<usize>,
    pub constraints: Vec<usize>,
    /// That the input can occur, and that no limit or validity rule rejects it.
    pub valid: Lit,
}

pub struct Groups {
    pub all: Vec<Group>,
    pub of_field: Vec<usize>,
    pub of_rule: Vec<usize>,
    pub of_constraint: Vec<usize>,
}

impl Groups {
    pub fn new(model: &Model) -> Self {
        let (fields, rules) = (model.fields.len(), model.rules.len());
        let count = fields + rules + model.constraints.len();
        let mut sets = UnionFind::<usize>::new(count);
        let mut join = |own: usize, expr: &Expr| {
            let asked = model.nodes_in(expr).into_iter().filter_map(|node| match node {
                Node::Rule(rule) => Some(fields + rule),
                Node::Stage(_) => None,
            });
            model.fields_in(expr).into_iter().chain(asked).for_each(|other| _ = sets.union(own, other));
        };
        for (at, constraint) in model.constraints.iter().enumerate() {
            join(fields + rules + at, &constraint.condition);
        }
        for (at, rule) in model.rules.iter().enumerate() {
            rule.expressions().for_each(|expr| join(fields + at, expr));
        }
        for (at, rule) in model.rules.iter().enumerate() {
            let others =
                rule.effects.iter().map(|effect| effect.target).chain(rule.after.map(|before| fields + before));
            others.for_each(|other| _ = sets.union(fields + at, other));
        }
        for (rejection, amounts) in model.rejections() {
            amounts.into_iter().for_each(|amount| _ = sets.union(rejection, amount));
        }
        let mut numbers = FxHashMap::default();
        let mut number = |member: usize| {
            let next = numbers.len();
            *numbers.entry(sets.find_mut(member)).or_insert(next)
        };
        let mut of_field: Vec<usize> = (0..count).map(&mut number).collect();
        let of_constraint = of_field.split_off(fields + rules);
        let of_rule = of_field.split_off(fields);
        let empty = Group { fields: Vec::new(), constraints: Vec::new(), valid: Lit::TRUE };
        let mut all = vec![empty; numbers.len()];
        of_field.iter().enumerate().for_each(|(field, group)| all[*group].fields.push(field));
        of_constraint.iter().enumerate().for_each(|(constraint, group)| all[*group].constraints.push(constraint));
        Self { all, of_field, of_rule, of_constraint }
    }
}
