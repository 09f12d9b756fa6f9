//! Moves the values that a test's aims leave free to where faults show best.

use super::aims::Aim;
use super::cover::counts;
use super::pack::{Packer, Row};
use crate::logic::{Evaluator, Interval, Lit, Logic, Num};
use crate::model::syntax::{Arith, ExprKind, Relation, Role, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a good test has, for each group and in order of importance.
pub fn wishes(logic: &mut Logic) -> Vec<Vec<Lit>> {
    let model = logic.model;
    let mut factors = FxHashSet::default();
    for expr in model.rules.iter().flat_map(|rule| rule.expressions()) {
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
        if range.low.is_none() && field.details.calendar().is_none() {
            wishes.push(logic.terms.compare(Relation::AtLeast, value, Num::ZERO));
        }
        if factors.contains(&at) {
            wishes.extend([0, 1].map(|dull| logic.terms.compare(Relation::Unequal, value, Num::ratio(dull, 1))));
        }
    }
    wishes
}

/// That inputs have ordinary values, so that a test shows no more than it is meant to, and then that texts are everyday ones.
fn plain(logic: &mut Logic, inputs: &[usize]) -> [Vec<Lit>; 2] {
    let [mut ordinary, mut usual] = [Vec::new(), Vec::new()];
    for (at, field) in inputs.iter().map(|at| (*at, &logic.model.fields[*at])) {
        let position = logic.terms.input(at);
        ordinary.push(logic.terms.is_ordinary(field, position));
        // Today had best be the same day in every test.
        let near = if field.details.calendar().is_some() && !field.is_clock() { 20 } else { 0 };
        if field.details.calendar().is_some() || field.size().is_some() {
            let wish = logic.terms.within(position, Interval::new(field.stock.usual - near, field.stock.usual + near));
            if field.is_clock() { &mut ordinary } else { &mut usual }.push(wish);
        }
    }
    ordinary.retain(|wish| *wish != Lit::TRUE);
    [ordinary, usual]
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

/// Grants each row what wishes it can, keeping the aims that only it meets.
pub fn polish(packer: &mut Packer, logic: &mut Logic, aims: &[Aim], rows: &mut [Row], valid: Lit, wishes: &[Lit]) {
    let mut counts = counts(rows.iter().map(|row| &row.meets), aims.len());
    let mut at = Evaluator::default();
    let [ordinary, usual] = plain(logic, &packer.inputs);
    let by_validity = [[&ordinary[..], &usual].concat(), [&ordinary, wishes, &usual].concat()];
    for row in rows {
        at.go_to(&row.point);
        let is_valid = at.holds(&logic.terms, valid);
        let wishes = &by_validity[usize::from(is_valid)];
        let content = wishes.iter().all(|wish| at.holds(&logic.terms, *wish));
        if content && (!is_valid || all_different(logic, &packer.inputs, &row.point).is_empty()) {
            continue;
        }
        let own: Vec<usize> = row.meets.ones().filter(|aim| counts[*aim] == 1).collect();
        packer.resume(&logic.terms, &row.point, own.iter().map(|aim| aims[*aim].lit).chain([valid.is(is_valid)]));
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
