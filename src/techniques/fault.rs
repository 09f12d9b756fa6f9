//! Plants single faults in the model. Each becomes the goal of an input for which the faulty copy differs.

use super::design::Design;
use super::edge::Edge;
use super::goal::{Goal, Source};
use super::mutants::*;
use super::sites::{Owner, Site};
use crate::logic::{Change, Lit, Truth};
use crate::model::syntax::{Arith, ExprKind, Type};
use crate::model::{Effect, Expr};
use crate::suite::Technique;

pub const WHY: &str = "Single faults were planted in the rules, and tests added until each is caught or shown to change \
                       nothing.";

/// Inputs from elsewhere in the model that a rule could use by mistake, beside its own.
const STRANGERS: usize = 4;

pub fn goals(design: &mut Design) {
    let model = design.model;
    let sites = design.sites.clone();
    for own in sites.chunk_by(|a, b| a.owner == b.owner) {
        let nearby = match design.limited_input(&own[0]) {
            Some(_) => Vec::new(),
            None => nearby(design, own[0].owner.into(), [own[0].whole]),
        };
        own.iter().for_each(|site| plant_in_condition(design, site, &Mutator { model, nearby: &nearby }));
    }
    for (at, rule) in model.rules.iter().enumerate() {
        let nearby =
            nearby(design, Source::Rule(at), rule.effects.iter().map(|effect| &effect.value).chain(&rule.condition));
        for (index, effect) in
            rule.effects.iter().enumerate().filter(|(_, effect)| effect.value.kind != ExprKind::Unknown)
        {
            // Dropping a rule with a condition is making that false, which is planted with the condition's faults.
            if rule.condition.is_none() || rule.effects.len() > 1 {
                let text = format!("“{}” is left out", model.show_effect(effect));
                plant_in_effect(design, Change::Effect(at, index, None), RULE_DROPPED, text);
            }
            plant_in_value(design, (at, index), &Mutator { model, nearby: &nearby });
        }
    }
}

/// The inputs that `own` reads, and the ones declared next to the first of them.
fn nearby<'e>(design: &Design, source: Source, own: impl IntoIterator<Item = &'e Expr>) -> Vec<usize> {
    let model = design.model;
    let mut fields: Vec<usize> = own.into_iter().flat_map(|expr| model.fields_in(expr)).collect();
    let group = &design.logic.groups.all[design.group_of(source)].fields;
    let (before, after) =
        group.split_at(fields.first().map_or(0, |first| group.partition_point(|other| other < first)));
    let strangers =
        after.iter().chain(before.iter().rev()).filter(|at| model.fields[**at].is_input() && !fields.contains(at));
    let strangers: Vec<usize> = strangers.take(STRANGERS).copied().collect();
    let mut seen = rustc_hash::FxHashSet::default();
    fields.retain(|at| model.fields[*at].is_input() && seen.insert(*at));
    [fields, strangers].concat()
}

fn plant_in_condition<'m>(design: &mut Design<'m>, site: &Site<'m>, mutator: &Mutator) {
    let model = design.model;
    let written = model.show(site.expr);
    let place =
        if site.is_whole() { String::new() } else { format!(" in “{}”", shortened(model.show(site.whole))) };
    let written = shortened(written);
    let mut faults: Vec<(&'static str, String, Truth)> = Vec::new();
    if !matches!(site.expr.kind, ExprKind::Not(_)) {
        faults.push((CONDITION_NEGATED, format!("“{written}” is negated{place}"), !site.truth));
    }
    if let Some(neutral) = site.neutral.or(site.is_whole().then_some(true)) {
        let text = format!("“{written}” is not checked{place}");
        faults.push((CONDITION_DROPPED, text, if neutral { Truth::YES } else { Truth::NO }));
    }
    if let (Owner::Rule(rule), true) = (site.owner, site.is_whole()) {
        faults.push((RULE_DROPPED, format!("{} is left out", model.rule_name(rule)), Truth::NO));
    }
    let step = Edge::at(design, site).and_then(|edge| edge.step());
    for (kind, mutant) in mutator.of_condition(site.expr, step) {
        let text = format!("“{written}” is written as “{}”{place}", shortened(model.show(&mutant)));
        faults.push((kind, text, design.logic.condition(&mutant)));
    }
    for (kind, text, faulty) in faults {
        let differs = design.logic.terms.opposed(site.truth, faulty);
        let goal = design.goal_at(site, Technique::Fault, text, differs);
        design.goals.push(Goal { fault: Some(kind), ..goal });
    }
}

fn plant_in_value(design: &mut Design, (rule, index): (usize, usize), mutator: &Mutator) {
    let model = design.model;
    let effect = &model.rules[rule].effects[index];
    if model.fields[effect.target].kind == Type::Flag && !matches!(effect.value.kind, ExprKind::Flag(_)) {
        return;
    }
    let values = mutator.of_value(&effect.value).into_iter().map(|(kind, value)| (kind, effect.op, value));
    let other_op = effect
        .op
        .filter(|op| *op != Arith::Multiply)
        .map(|op| (WRONG_OPERATOR, Some(mistaken(op)), effect.value.clone()));
    for (kind, op, value) in values.chain(other_op) {
        let faulty = Effect { span: effect.span, target: effect.target, op, value };
        let [right, wrong] = [effect, &faulty].map(|effect| shortened(model.show_effect(effect)));
        let change = design.logic.rewritten(rule, index, &faulty);
        plant_in_effect(design, change, kind, format!("“{right}” is written as “{wrong}”"));
    }
}

fn plant_in_effect(design: &mut Design, change: Change, kind: &'static str, text: String) {
    let rule = change.rule();
    let exposure = design.logic.exposure(change);
    let goal = Goal::new(Technique::Fault, Source::Rule(rule), text, Lit::TRUE, design.logic.rules[rule].fires.yes);
    design.goals.push(Goal { fault: Some(kind), ..goal.exposing(&exposure, &mut design.logic.terms) });
}

/// Keeps the description of a fault in a long formula from repeating all of it.
fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(160) {
        text.truncate(end);
        text.push('…');
    }
    text
}
