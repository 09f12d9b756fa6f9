//! Splits each result into stages, and orders rules and stages by what they read.

use super::checked::*;
use super::syntax::{Arith, ExprKind, Role, Type};
use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_CHAIN;
use crate::text::listing;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Fails if the model is past a limit.
pub fn plan(model: &mut Model) -> Result<(), String> {
    let mut effects = vec![Vec::new(); model.fields.len()];
    for (at, rule) in model.rules.iter().enumerate() {
        for (index, effect) in rule.effects.iter().enumerate() {
            effects[effect.target].push((at, index));
        }
    }
    let mut heads: Vec<usize> = Vec::new();
    for (at, rule) in model.rules.iter().enumerate() {
        heads.push(rule.after.map_or(at, |before| heads[before]));
    }
    for (field, effects) in effects.iter().enumerate() {
        if model.fields[field].role != Role::Input && model.fields[field].start.is_none() {
            stage_result(model, field, effects, &heads);
        }
    }
    order(model)
}

fn reads(expr: &Expr, field: usize) -> bool {
    expr.kind == ExprKind::Name(Ref::Field(field)) || expr.children().into_iter().any(|child| reads(child, field))
}

fn replace(expr: &mut Expr, change: &impl Fn(&ExprKind<Ref>) -> Option<ExprKind<Ref>>) {
    match change(&expr.kind) {
        Some(kind) => expr.kind = kind,
        None => expr.children_mut().into_iter().for_each(|child| replace(child, change)),
    }
}

/// Makes `expr` read the value that `field` has after `stage`.
fn read_earlier(expr: &mut Expr, field: usize, stage: usize) {
    replace(expr, &|kind| (*kind == ExprKind::Name(Ref::Field(field))).then_some(ExprKind::Name(Ref::Stage(stage))));
}

/// `heads` gives the first branch of each rule's `else` chain.
fn stage_result(model: &mut Model, field: usize, effects: &[(usize, usize)], heads: &[usize]) {
    let chain = |head: usize| (head..heads.len()).take_while(move |at| heads[*at] == head);
    let mut asking = FxHashMap::default();
    for &(rule, _) in effects {
        let asks = |at: usize| model.rules[at].condition.as_ref().is_some_and(|condition| reads(condition, field));
        asking.entry(heads[rule]).or_insert_with(|| chain(heads[rule]).any(asks));
    }
    let (later, base): (Vec<_>, Vec<_>) = effects.iter().partition(|&&(rule, index)| {
        let effect = &model.rules[rule].effects[index];
        let adjusts = effect.op.is_some() || reads(&effect.value, field) || asking[&heads[rule]];
        adjusts || model.rules[rule].level == Level::Exception
    });
    let implied = implied(model, field, effects, base.is_empty());
    model.stages.push(Stage { field, kind: StageKind::Base(implied), effects: base });
    for (rule, index) in later {
        let before = model.stages.len() - 1;
        let starts_asking = asking.insert(heads[rule], false) == Some(true);
        if starts_asking {
            for at in chain(heads[rule]) {
                model.rules[at].condition.iter_mut().for_each(|condition| read_earlier(condition, field, before));
            }
        }
        let Rule { level, effects, span, requirements, .. } = &mut model.rules[rule];
        let effect = &mut effects[index];
        if matches!(level, Level::Otherwise | Level::OtherwiseIf) {
            let message = "“otherwise” cannot adjust a value. Use “else” after the rule that it is the alternative to.";
            model.findings.push(Finding::new(Kind::Syntax, Severity::Error, message).about(requirements).at(*span));
            effect.value.kind = ExprKind::Unknown;
        }
        let adds = matches!(effect.op, Some(Arith::Add | Arith::Subtract));
        let independent = !starts_asking && !reads(&effect.value, field);
        read_earlier(&mut effect.value, field, before);
        match &mut model.stages[before] {
            Stage { kind: StageKind::Sum(_), effects, .. } if adds && independent => effects.push((rule, index)),
            _ => {
                let kind = if adds { StageKind::Sum(before) } else { StageKind::Replace(before) };
                model.stages.push(Stage { field, kind, effects: vec![(rule, index)] });
            }
        }
    }
    model.fields[field].stage = Some(model.stages.len() - 1);
}

fn implied(model: &Model, field: usize, effects: &[(usize, usize)], no_base: bool) -> Implied {
    let effect = |&(rule, index): &(usize, usize)| &model.rules[rule].effects[index];
    if model.fields[field].kind != Type::Flag {
        let adds = effects.iter().any(|at| matches!(effect(at).op, Some(Arith::Add | Arith::Subtract)));
        return if no_base && adds { Implied::Zero } else { Implied::Nothing };
    }
    let ordinary = effects.iter().filter(|(rule, _)| no_base || model.rules[*rule].level != Level::Exception);
    let mut values = ordinary.map(|at| &effect(at).value.kind).filter(|kind| **kind != ExprKind::Unknown);
    match values.next() {
        Some(first @ ExprKind::Flag(value)) if values.all(|other| other == first) => Implied::Flag(!value),
        _ => Implied::Nothing,
    }
}

fn order(model: &mut Model) -> Result<(), String> {
    let mut graph = DiGraphMap::<Node, (), FxBuildHasher>::default();
    for node in (0..model.rules.len()).map(Node::Rule).chain((0..model.stages.len()).map(Node::Stage)) {
        graph.add_node(node);
        for needed in model.needs(node) {
            graph.add_edge(node, needed, ());
        }
    }
    let mut depths: FxHashMap<Node, usize> = FxHashMap::default();
    for mut group in kosaraju_scc(&graph) {
        group.sort();
        if group.len() > 1 || graph.contains_edge(group[0], group[0]) {
            break_cycle(model, &group);
        }
        for node in group {
            let depth = 1 + graph.neighbors(node).filter_map(|needed| depths.get(&needed)).max().unwrap_or(&0);
            if depth > MAX_CHAIN {
                return Err(format!("This model has a chain of over {MAX_CHAIN} rules that each need the one before."));
            }
            depths.insert(node, depth);
            model.order.push(node);
        }
    }
    Ok(())
}

/// Makes whatever reads a member of `cycle` from within it unknown. Sorted, the cycle is then in a usable order.
fn break_cycle(model: &mut Model, cycle: &[Node]) {
    let mut rules = std::mem::take(&mut model.rules);
    let mut finding = Finding::new(Kind::Conflict, Severity::Error, "");
    let mut names = Vec::new();
    let circular = |kind: &ExprKind<Ref>| match kind {
        ExprKind::Name(name) => {
            let stage = match *name {
                Ref::Field(field) => model.fields[field].stage,
                Ref::Stage(stage) => Some(stage),
                Ref::Choice(..) | Ref::Is(..) => None,
            };
            cycle.binary_search(&Node::Stage(stage?)).is_ok().then_some(ExprKind::Unknown)
        }
        ExprKind::Applies(_) => Some(ExprKind::Unknown),
        _ => None,
    };
    for node in cycle {
        let effects = match *node {
            Node::Rule(rule) => {
                rules[rule].condition.iter_mut().for_each(|condition| replace(condition, &circular));
                finding = finding.about(&rules[rule].requirements).at(rules[rule].span);
                continue;
            }
            Node::Stage(stage) => &model.stages[stage],
        };
        names.push(format!("“{}”", model.fields[effects.field].name));
        for &(rule, index) in &effects.effects {
            replace(&mut rules[rule].effects[index].value, &circular);
            finding = finding.about(&rules[rule].requirements).at(rules[rule].span);
        }
    }
    names.dedup();
    let needs = if names.is_empty() { "itself".to_owned() } else { listing(&names, "and") };
    finding.message = format!("These rules go round in a circle: each needs {needs} to be worked out first.");
    model.findings.push(finding.suggest("Give the value before the change a name of its own."));
    model.rules = rules;
}
