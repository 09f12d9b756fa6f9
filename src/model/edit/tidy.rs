//! Closes the holes that an edit leaves: an erased operand takes with it whatever cannot stand without it.

use crate::model::behaviour::syntax::Behaviour;
use crate::model::combining::syntax::Steering;
use crate::model::syntax::*;

/// Stands for an operand that was taken out.
pub fn erased() -> Expr<String> {
    ExprKind::And(Vec::new()).into()
}

pub fn negated(condition: Expr<String>) -> Expr<String> {
    match condition.kind {
        ExprKind::Not(inner) => *inner,
        _ => ExprKind::Not(condition.into()).into(),
    }
}

/// All of `parts`, or `None` if there are none.
pub fn joined(mut parts: Vec<Expr<String>>) -> Option<Expr<String>> {
    if parts.len() > 1 { Some(ExprKind::And(parts).into()) } else { parts.pop() }
}

/// Whether anything is left of the expression.
pub(super) fn expression(whole: &mut Expr<String>) -> bool {
    match &mut whole.kind {
        ExprKind::And(parts) | ExprKind::Or(parts) => {
            parts.retain_mut(expression);
            match parts.len() {
                0 => return false,
                1 => *whole = parts.remove(0),
                _ => {}
            }
            true
        }
        _ => whole.children_mut().into_iter().all(expression),
    }
}

pub(super) fn statements(lines: &mut [Option<Statement>]) {
    // The lead of a removed rule, which passes to an `else` line that continued it.
    let mut vacant = None;
    for line in lines {
        let Some(statement) = line else { continue };
        let stays = match &mut statement.kind {
            StatementKind::Rule(rule) => {
                rule.lead = vacant.take().filter(|_| rule.lead == Lead::Else).unwrap_or(rule.lead);
                rule.branches.retain_mut(branch);
                vacant = rule.branches.is_empty().then_some(rule.lead);
                vacant.is_none()
            }
            StatementKind::Require(condition) | StatementKind::Never(condition) | StatementKind::Test(condition) => {
                expression(condition)
            }
            StatementKind::Behaviour(Behaviour::Step(step)) => {
                step.effects.retain_mut(|effect| expression(&mut effect.value));
                step.guard.iter_mut().chain(&mut step.condition).all(expression)
            }
            StatementKind::Behaviour(Behaviour::Flow(flow)) => {
                flow.guard.take_if(|guard| !expression(guard));
                true
            }
            StatementKind::Behaviour(Behaviour::Publish { condition, .. }) => condition.as_mut().is_none_or(expression),
            StatementKind::Steering(Steering::Group(inputs, strength)) => {
                inputs.retain_mut(expression);
                *strength = strength.map(|strength| strength.min(inputs.len()));
                !inputs.is_empty()
            }
            StatementKind::Steering(Steering::Seed(values)) => {
                values.retain_mut(expression);
                !values.is_empty()
            }
            StatementKind::Steering(steering) => steering.parts_mut().iter_mut().all(expression),
            _ => true,
        };
        if !stays {
            *line = None;
        }
    }
}

fn branch(branch: &mut Branch) -> bool {
    branch.effects.retain_mut(|effect| expression(&mut effect.value));
    !branch.effects.is_empty() && branch.condition.as_mut().is_none_or(expression)
}
