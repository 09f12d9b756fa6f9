//! Builds conditions in their plainest form.

use crate::model::syntax::{Expr, ExprKind, Relation};
use crate::model::{parse_expression, quote_value};

pub type Condition = Expr<String>;

/// Compares a field with a value from its list.
pub fn is_value(field: &str, relation: Relation, value: &str) -> Condition {
    let value = parse_expression(&quote_value(value)).unwrap_or_else(|_| ExprKind::Name(value.to_owned()).into());
    ExprKind::Compare(relation, Box::new(ExprKind::Name(field.to_owned()).into()), Box::new(value.kind.into())).into()
}

/// The field, the relation and the value of what [`is_value`] builds. The value might name a field too.
pub fn compared(condition: &Condition) -> Option<(&String, Relation, String)> {
    let ExprKind::Compare(relation, left, right) = &condition.kind else { return None };
    match (&left.kind, &right.kind) {
        (ExprKind::Name(field), ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Flag(_)) => {
            Some((field, *relation, super::rules::plain(right)))
        }
        _ => None,
    }
}

pub fn all_of(parts: Vec<Condition>) -> Condition {
    junction(parts, true)
}

pub fn any_of(parts: Vec<Condition>) -> Condition {
    junction(parts, false)
}

/// The operands of `and`, or the condition itself.
pub fn conjuncts(condition: &Condition) -> &[Condition] {
    if let ExprKind::And(parts) = &condition.kind { parts } else { std::slice::from_ref(condition) }
}

fn junction(parts: Vec<Condition>, all: bool) -> Condition {
    let mut flat = Vec::new();
    for part in parts {
        match part.kind {
            ExprKind::Flag(value) if value == all => {}
            ExprKind::Flag(_) => return part,
            ExprKind::And(inner) if all => flat.extend(inner),
            ExprKind::Or(inner) if !all => flat.extend(inner),
            _ => flat.push(part),
        }
    }
    match flat.len() {
        0 => ExprKind::Flag(all).into(),
        1 => flat.remove(0),
        _ => if all { ExprKind::And(flat) } else { ExprKind::Or(flat) }.into(),
    }
}

/// The negation, with `not` in front of nothing but a name.
pub fn opposite(condition: Condition) -> Condition {
    match condition.kind {
        ExprKind::Flag(value) => ExprKind::Flag(!value).into(),
        ExprKind::Compare(relation, left, right) => ExprKind::Compare(relation.negated(), left, right).into(),
        ExprKind::And(parts) => any_of(parts.into_iter().map(opposite).collect()),
        ExprKind::Or(parts) => all_of(parts.into_iter().map(opposite).collect()),
        _ => super::negated(condition),
    }
}

/// What must never be, if `then` holds wherever `condition` does. Without a condition, it holds everywhere.
pub fn unless(condition: Option<Condition>, then: Condition) -> Condition {
    match condition.filter(|condition| condition.kind != ExprKind::Flag(true)) {
        Some(condition) => all_of(vec![condition, folded(ExprKind::Not(then.into()).into())]),
        None if matches!(then.kind, ExprKind::And(_)) => ExprKind::Not(then.into()).into(),
        None => opposite(then),
    }
}

/// Without the parts that are simply true or false.
pub fn folded(condition: Condition) -> Condition {
    match condition.kind {
        ExprKind::And(parts) => all_of(parts.into_iter().map(folded).collect()),
        ExprKind::Or(parts) => any_of(parts.into_iter().map(folded).collect()),
        ExprKind::Not(inner) => match folded(*inner) {
            Expr { kind: ExprKind::Flag(value), .. } => ExprKind::Flag(!value).into(),
            inner => ExprKind::Not(inner.into()).into(),
        },
        _ => condition,
    }
}
