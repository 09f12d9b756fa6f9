//! Every condition in a model, down to the simplest, with when each decides the whole.

use crate::logic::{Lit, Logic, Truth};
use crate::model::Expr;
use crate::model::syntax::{ExprKind, Type};

/// What a whole condition belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Rule(usize),
    /// It is the value that an effect of a rule gives a yes/no result.
    Effect(usize, usize),
    /// A limit or a validity rule.
    Constraint(usize),
}

#[derive(Clone, Copy)]
pub struct Site<'m> {
    pub owner: Owner,
    pub expr: &'m Expr,
    pub truth: Truth,
    /// The whole condition.
    pub whole: &'m Expr,
    /// That the whole condition has a value, and would have another or none if this part came out the other way.
    pub decisive: Lit,
    /// If this is one operand of an `and` (true) or `or` (false): the value with which it has no say.
    pub neutral: Option<bool>,
}

impl Site<'_> {
    /// Whether it has no conditions inside it.
    pub fn is_simple(&self) -> bool {
        matches!(self.expr.kind, ExprKind::Name(_) | ExprKind::Compare(..) | ExprKind::Applies(_))
    }

    pub fn is_whole(&self) -> bool {
        std::ptr::eq(self.expr, self.whole)
    }
}

pub fn all<'m>(logic: &mut Logic<'m>) -> Vec<Site<'m>> {
    let model = logic.model;
    let mut wholes: Vec<(Owner, &Expr)> = Vec::new();
    for (at, rule) in model.rules.iter().enumerate() {
        wholes.extend(rule.condition.iter().map(|condition| (Owner::Rule(at), condition)));
        let effects = rule.effects.iter().enumerate().filter(|(_, effect)| {
            model.fields[effect.target].kind == Type::Flag && !matches!(effect.value.kind, ExprKind::Flag(_))
        });
        wholes.extend(effects.map(|(index, effect)| (Owner::Effect(at, index), &effect.value)));
    }
    let constraints = model.constraints.iter().enumerate().filter(|(_, each)| each.kind.decides_validity());
    // Data classes are all that there is to test about the limits that reject them.
    let constraints = constraints.filter(|(_, each)| each.rejected_class().is_none());
    wholes.extend(constraints.map(|(at, constraint)| (Owner::Constraint(at), &constraint.condition)));
    let mut sites = Vec::new();
    for (owner, whole) in wholes {
        let truth = logic.condition(whole);
        let known = logic.terms.or([truth.yes, truth.no]);
        let waived = if let Owner::Constraint(at) = owner { logic.waives(&model.constraints[at]) } else { Lit::FALSE };
        let decisive = logic.terms.and([known, !waived]);
        descend(logic, Site { owner, expr: whole, truth, whole, decisive, neutral: None }, &mut sites);
    }
    sites
}

fn descend<'m>(logic: &mut Logic<'m>, site: Site<'m>, sites: &mut Vec<Site<'m>>) {
    if matches!(site.expr.kind, ExprKind::Unknown | ExprKind::Flag(_)) {
        return;
    }
    sites.push(site);
    match &site.expr.kind {
        ExprKind::Not(inner) => descend(logic, Site { expr: inner, truth: !site.truth, neutral: None, ..site }, sites),
        ExprKind::And(parts) | ExprKind::Or(parts) => {
            let neutral = matches!(site.expr.kind, ExprKind::And(_));
            let truths: Vec<Truth> = parts.iter().map(|part| logic.condition(part)).collect();
            let quiet: Vec<Lit> = truths.iter().map(|truth| !truth.is(!neutral)).collect();
            let others = logic.terms.all_but_each(&quiet, site.decisive);
            for ((expr, truth), decisive) in parts.iter().zip(truths).zip(others) {
                descend(logic, Site { expr, truth, decisive, neutral: Some(neutral), ..site }, sites);
            }
        }
        _ => {}
    }
}
