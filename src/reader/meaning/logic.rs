//! Builds and tidies expressions.

use super::{Effect, Expr};
use crate::model::syntax::{Arith, ExprKind, Relation};
use crate::text::Span;
use rust_decimal::Decimal;

pub fn name(name: &str) -> Expr {
    ExprKind::Name(name.to_owned()).into()
}

pub fn number(value: impl Into<Decimal>) -> Expr {
    ExprKind::Number(value.into()).into()
}

pub fn truth(value: bool) -> Expr {
    ExprKind::Flag(value).into()
}

pub fn compare(left: Expr, relation: Relation, right: Expr) -> Expr {
    ExprKind::Compare(relation, Box::new(left), Box::new(right)).into()
}

pub fn arith(left: Expr, op: Arith, right: Expr) -> Expr {
    ExprKind::Arith(op, Box::new(left), Box::new(right)).into()
}

pub fn effect(target: &str, op: Option<Arith>, value: Expr) -> Effect {
    Effect { span: Span::default(), target: target.to_owned(), op, value }
}

pub fn not(inner: Expr) -> Expr {
    match inner.kind {
        ExprKind::Not(positive) => *positive,
        ExprKind::Flag(value) => truth(!value),
        ExprKind::Unknown => inner,
        _ => ExprKind::Not(Box::new(inner)).into(),
    }
}

pub fn not_if(negated: bool, inner: Expr) -> Expr {
    if negated { not(inner) } else { inner }
}

pub fn conjuncts(whole: Expr) -> Vec<Expr> {
    match whole.kind {
        ExprKind::And(parts) => parts,
        ExprKind::Flag(true) => Vec::new(),
        _ => vec![whole],
    }
}

pub fn all(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let mut distinct: Vec<Expr> = Vec::new();
    for part in parts.into_iter().flat_map(conjuncts) {
        if !distinct.contains(&part) {
            distinct.push(part);
        }
    }
    if distinct.len() > 1 { ExprKind::And(distinct).into() } else { distinct.pop().unwrap_or(truth(true)) }
}

pub fn any(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let options = |part: Expr| if let ExprKind::Or(inner) = part.kind { inner } else { vec![part] };
    let mut parts: Vec<Expr> = parts.into_iter().flat_map(options).collect();
    if parts.len() > 1 { ExprKind::Or(parts).into() } else { parts.pop().unwrap_or(truth(false)) }
}

pub fn is_unknown(whole: &Expr) -> bool {
    let mut found = false;
    whole.walk(&mut |part| found |= part.kind == ExprKind::Unknown);
    found
}

pub fn names(whole: &Expr) -> Vec<&str> {
    let mut found = Vec::new();
    whole.walk(&mut |part| {
        if let ExprKind::Name(name) = &part.kind {
            found.push(name.as_str());
        }
    });
    found
}

/// With `x <= 5` for `not (x > 5)`.
pub fn simplified(mut whole: Expr) -> Expr {
    for child in whole.children_mut() {
        *child = simplified(std::mem::replace(child, truth(true)));
    }
    match &whole.kind {
        ExprKind::Not(inner) if let ExprKind::Compare(relation, left, right) = &inner.kind => {
            compare((**left).clone(), relation.negated(), (**right).clone())
        }
        _ => whole,
    }
}

/// Says whether there was anything to replace.
pub fn replace(whole: &mut Expr, old: &Expr, new: &Expr) -> bool {
    if whole.kind == old.kind {
        whole.clone_from(new);
        return true;
    }
    whole.children_mut().into_iter().fold(false, |found, part| replace(part, old, new) | found)
}
