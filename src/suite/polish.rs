//! Moves the values that a test's aims leave free to where faults show best.

use super::aims::Aim;
use super::cover::counts;
use super::pack::{Packer, Row};
use crate::logic::{Evaluator, Lit, Logic, Num};
use crate::model::syntax::{Arith, ExprKind, Relation, Role, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a good test has, for each group and in order of importance.
pub fn wishes(logic: &mut Logic) -> Vec<Vec<Lit>> {
    let model = logic.model;
    let mut factors = FxHashSet::default();
    let conditions = model.rules.iter().flat_map(|rule| &rule.condition);
    for expr in conditions.chain(model.rules.iter().flat_map(|rule| &rule.effects).map(|effect| &effect.value)) {
        expr.walk(&mut |part| {
            if let ExprKind::Arith(Arith::Multiply | Arith::Divide | Arith::PercentOf, ..) = part.kind {
                factors.extend(model.fields_in(part));
            }
        });
    }
    let mut wishes = vec![Vec::new(); logic.groups.all.len()];
    for (at, _) in model.fields.iter().enumerate().filter(|(_, field)| field.role == Role::Output) {
        wishes[logic.groups.of_field[at]].push(logic.field(at).known);
    }
    for (at, field) in model.fields.iter().enumerate().filter(|(_, field)| field.is_input()) {
        let (Type::Number { range, .. }, value) = (&field.kind, logic.field(at).number()) else { continue };
        let wishes = &mut wishes[logic.groups.of_field[at]];
        if range.low.is_none() {
            wishes.push(logic.terms.compare(Relation::AtLeast, value, Num::ZERO));
        }
        if factors.contains(&at) {
            wishes.extend([0, 1].map(|dull| logic.terms.compare(Relation::Unequal, value, Num::ratio(dull, 1))));
        }
    }
    wishes
}

/// That numbers which are equal at `point` differ, so that using one for another would show.
fn all_different(logic: &mut Logic, inputs: &[usize], point: &[i128]) -> Vec<Lit> {
    let mut at = Evaluator::at(point);
    let mut latest = FxHashMap::default();
    let mut wishes = Vec::new();
    for &input in inputs.iter().filter(|input| matches!(logic.model.fields[**input].kind, Type::Number { .. })) {
        let number = logic.field(input).number();
        if let Some(twin) = at.number(&logic.terms, number).and_then(|(value, _)| latest.insert(value, number)) {
            wishes.push(logic.terms.compare(Relation::Unequal, number, twin));
        }
    }
    wishes
}

/// Grants each valid row what wishes it can, keeping the aims that only it meets.
pub fn polish(packer: &mut Packer, logic: &mut Logic, aims: &[Aim], rows: &mut [Row], valid: Lit, wishes: &[Lit]) {
    let mut counts = counts(rows.iter().map(|row| &row.meets), aims.len());
    let mut at = Evaluator::default();
    for row in rows {
        at.go_to(&row.point);
        if !at.holds(&logic.terms, valid) {
            continue;
        }
        let content = wishes.iter().all(|wish| at.holds(&logic.terms, *wish));
        if content && all_different(logic, &packer.inputs, &row.point).is_empty() {
            continue;
        }
        let own: Vec<usize> = row.meets.ones().filter(|aim| counts[*aim] == 1).collect();
        packer.resume(&logic.terms, &row.point, own.iter().map(|aim| aims[*aim].lit).chain([valid]));
        wishes.iter().for_each(|wish| _ = packer.fit(&logic.terms, *wish, true));
        for wish in all_different(logic, &packer.inputs, packer.point()) {
            packer.fit(&logic.terms, wish, true);
        }
        let polished = packer.rows(&logic.terms, aims, vec![packer.point().to_vec()]).remove(0);
        if own.iter().all(|aim| polished.meets[*aim]) {
            row.meets.ones().for_each(|aim| counts[aim] -= 1);
            polished.meets.ones().for_each(|aim| counts[aim] += 1);
            *row = polished;
        }
    }
}
