//! The table of the rules as they are written. A row is an operand of a rule's outermost `and`.

use super::{Column, Condition, Entry, Table};
use crate::logic::Logic;
use crate::model::Model;
use crate::model::edit::rules::{identity, plain};
use crate::model::edit::{Draft, Part, Place, Sketch, key, mentions};
use crate::model::syntax::*;
use crate::views::branches::{RuleBranch, branches};
use crate::views::label;
use crate::views::probe::Sample;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// The names of the results, those that the same rules set together.
pub fn groups(text: &str) -> Vec<Vec<String>> {
    let draft = Draft::new(text);
    let mut setters: FxHashMap<String, Vec<Place>> = FxHashMap::default();
    for each in branches(&draft).iter().filter(|each| each.branch.condition.is_some()) {
        each.effects.iter().for_each(|(_, effect)| setters.entry(key(&effect.target)).or_default().push(each.place));
    }
    let is_set_by_rules = |field: &Declaration| field.role != Role::Input && draft.memory(&field.name).start.is_none();
    let mut results: Vec<_> = draft.fields().filter(|(_, field)| is_set_by_rules(field)).collect();
    results.sort_by_key(|(_, field)| field.role == Role::Hidden);
    let mut groups: IndexMap<Result<Vec<Place>, usize>, Vec<String>> = IndexMap::new();
    for (line, field) in results {
        groups.entry(setters.remove(&key(&field.name)).ok_or(line)).or_default().push(field.name.clone());
    }
    groups.into_values().collect()
}

/// The operands of the outermost `and`, each in positive form with whether it must hold.
pub(super) fn literals(condition: &Expr<String>) -> Vec<(&Expr<String>, bool)> {
    match &condition.kind {
        ExprKind::And(parts) => parts.iter().flat_map(literals).collect(),
        ExprKind::Flag(true) => Vec::new(),
        ExprKind::Not(inner) => vec![(inner, false)],
        _ => vec![(condition, true)],
    }
}

/// Where the condition of a branch is. In `x = a and b`, for a yes/no result, it is the value.
pub(super) fn condition_of<'a>(each: &RuleBranch<'a>, draft: &Draft) -> (Place, Option<&'a Expr<String>>) {
    let is_flag = |name: &str| draft.field(name).is_some_and(|(_, field)| field.kind == Type::Flag);
    match (&each.branch.condition, &each.effects[..]) {
        (None, [(_, effect)])
            if !each.continues
                && !matches!(effect.value.kind, ExprKind::Flag(_) | ExprKind::Unknown)
                && is_flag(&effect.target) =>
        {
            (Place { part: Part::Value(0), ..each.place }, Some(&effect.value))
        }
        (condition, _) => (each.place, condition.as_ref()),
    }
}

/// The branches that set one of `results`, with the earlier branches of their chains.
pub(super) fn relevant<'a>(draft: &'a Draft, results: &[String]) -> Vec<RuleBranch<'a>> {
    let results: Vec<String> = results.iter().map(|name| key(name)).collect();
    let (mut found, mut needed) = (Vec::new(), false);
    for each in branches(draft).into_iter().rev() {
        needed |= each.effects.iter().any(|(_, effect)| results.contains(&key(&effect.target)));
        let continues = each.continues;
        found.extend(needed.then_some(each));
        needed &= continues;
    }
    found.reverse();
    found
}

pub fn written(text: &str, results: &[String]) -> Table {
    let draft = Draft::new(text);
    let rules = relevant(&draft, results);
    let conditions: Vec<_> = rules.iter().map(|each| condition_of(each, &draft)).collect();
    let used = conditions.iter().flat_map(|(_, condition)| *condition).flat_map(literals).map(|(row, _)| row.clone());
    let mut rows: IndexMap<String, Expr<String>> =
        used.chain(waiting(&draft)).map(|row| (identity(&row), row)).collect();
    // An order that does not depend on the rules, so that rows stay in place while cells change.
    let lines: FxHashMap<String, usize> = draft.fields().map(|(line, field)| (key(&field.name), line)).collect();
    rows.sort_by_cached_key(|id, row| {
        let threshold = row.children().into_iter().find_map(|side| match side.kind {
            ExprKind::Number(number) => Some(number),
            _ => None,
        });
        (mentions(row).iter().find_map(|name| lines.get(name)), threshold, id.clone())
    });
    let column = |(each, (place, condition)): (&RuleBranch, &(Place, Option<&Expr<String>>))| {
        let mut cells = vec![None; rows.len()];
        for (row, wanted) in condition.iter().flat_map(|condition| literals(condition)) {
            rows.get_index_of(&identity(row)).into_iter().for_each(|index| cells[index] = Some(wanted));
        }
        let defines = place.part != Part::Condition;
        let entry = |result: &String| {
            let effect = each.branch.effects.iter().find(|effect| key(&effect.target) == key(result));
            Entry::Value(match effect {
                Some(_) if defines => "yes".to_owned(),
                Some(Effect { op: Some(op), value, .. }) => format!("{}= {value}", op.symbol()),
                Some(effect) => plain(&effect.value),
                None => String::new(),
            })
        };
        Column {
            cells,
            entries: results.iter().map(entry).collect(),
            requirements: each.requirements.to_vec(),
            tests: Vec::new(),
            rule: Some((*place, if defines { "exactly if" } else { each.opening() }.to_owned())),
        }
    };
    let columns = rules.iter().zip(&conditions).map(column).collect();
    let conditions = rows.values().map(|row| Condition { source: row.to_string(), label: label(row) }).collect();
    Table { conditions, results: results.to_vec(), columns }
}

/// The same table, with the tests in which each rule fires.
pub(super) fn with_tests(text: &str, results: &[String], tests: &[Sample]) -> Table {
    let (mut table, draft, model) = (written(text, results), Draft::new(text), Model::new(text));
    let mut logic = Logic::new(&model);
    let fires = |each: &RuleBranch| {
        let rule = model.rules.iter().position(|rule| rule.span == each.branch.span)?;
        Some(match condition_of(each, &draft).0.part {
            Part::Condition => logic.rules[rule].fires.yes,
            Part::Value(_) => logic.condition(&model.rules[rule].effects.first()?.value).yes,
        })
    };
    let firing: Vec<_> = relevant(&draft, results).iter().map(fires).collect();
    for test in tests.iter().filter(|test| test.valid) {
        let Some(mut at) = test.evaluator(&model) else { continue };
        let columns = table.columns.iter_mut().zip(&firing);
        for (column, _) in columns.filter(|(_, fires)| fires.is_some_and(|fires| at.holds(&logic.terms, fires))) {
            column.tests.push(test.id.clone());
        }
    }
    table
}

/// The conditions that were added but that no rule has yet.
fn waiting(draft: &Draft) -> Vec<Expr<String>> {
    let mut read = FxHashSet::default();
    let mut copy = draft.clone();
    copy.each_simple_condition(&mut |condition| read.extend(mentions(condition)));
    let unread = draft.fields().map(|(_, field)| field).filter(|field| !read.contains(&key(&field.name)));
    let flags = unread.filter(|field| field.role == Role::Input && field.kind == Type::Flag);
    let drawn = draft.sketches.iter().filter_map(|sketch| match sketch {
        Sketch::Cause(condition) => Some(condition.clone()),
        _ => None,
    });
    flags.map(|field| ExprKind::Name(field.name.clone()).into()).chain(drawn).collect()
}
