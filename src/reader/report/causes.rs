//! The conditional rules as causes, and effects with a formula over them.

use crate::model::syntax::ExprKind;
use crate::reader::Consequence;
use crate::reader::meaning::{Entry, Expr, Outcome};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub fn causes_and_effects(entries: &[Entry], outcome: &Outcome) -> (Vec<String>, Vec<Consequence>) {
    let mut causes = IndexSet::<String, FxBuildHasher>::default();
    // For each effect, where rules say yes and where they say no.
    let mut effects = IndexMap::<String, [Vec<String>; 2], FxBuildHasher>::default();
    for line in outcome.lines.iter().filter(|line| entries[line.entry].context.is_none()) {
        let (Some(branch), Some(when)) = (line.branch(), &line.when) else { continue };
        let when = formula(when, outcome, &mut causes);
        for effect in &branch.effects {
            let text = if matches!(effect.value.kind, ExprKind::Flag(_)) {
                effect.target.clone()
            } else {
                super::wording::effect(effect)
            };
            effects.entry(text).or_default()[usize::from(effect.value.kind == ExprKind::Flag(false))]
                .push(when.clone());
        }
    }
    let consequence = |(text, [yes, no]): (String, [Vec<String>; 2])| {
        let when = match (yes.join(" or "), no.join(" or ")) {
            (yes, no) if no.is_empty() => yes,
            (yes, no) if yes.is_empty() => format!("not ({no})"),
            (yes, no) => format!("({yes}) and not ({no})"),
        };
        Consequence { text, when }
    };
    (causes.into_iter().collect(), effects.into_iter().map(consequence).collect())
}

fn formula(condition: &Expr, outcome: &Outcome, causes: &mut IndexSet<String, FxBuildHasher>) -> String {
    let worded = outcome.wordings.get(&condition.to_string());
    let mut operand = |part: &Expr| {
        let text = formula(part, outcome, causes);
        if text.contains(" and ") || text.contains(" or ") { format!("({text})") } else { text }
    };
    let text = match (&condition.kind, worded) {
        (_, Some(words)) => words.clone(),
        (ExprKind::Not(inner), _) => return format!("not {}", operand(inner)),
        (ExprKind::And(parts), _) => return parts.iter().map(operand).collect::<Vec<_>>().join(" and "),
        (ExprKind::Or(parts), _) => return parts.iter().map(operand).collect::<Vec<_>>().join(" or "),
        _ => super::wording::expression(condition),
    };
    format!("c{}", causes.insert_full(text).0 + 1)
}
