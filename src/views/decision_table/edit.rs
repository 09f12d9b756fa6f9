//! What each change to a decision table does to the model text.

use super::written::{condition_of, literals, relevant};
use crate::model::edit::rules::{ConditionForm, EffectForm, identity};
use crate::model::edit::{Draft, Edited, Part, Place, Sketch, gone, joined, key, mentions, negated};
use crate::model::parse_expression;
use crate::model::syntax::*;

/// Conditions as model text, each with whether it must hold.
pub type Cells = Vec<(String, bool)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddCondition(ConditionForm),
    /// From every rule of these results.
    RemoveCondition {
        condition: String,
        results: Vec<String>,
    },
    SetCell {
        rule: Place,
        condition: String,
        wanted: Option<bool>,
    },
    /// An empty entry takes the effect out of the rule.
    SetEntry {
        rule: Place,
        result: String,
        entry: String,
    },
    /// With an entry for each result that it sets.
    AddRule {
        cells: Cells,
        entries: Vec<(String, String)>,
    },
    RemoveRule {
        rule: Place,
    },
    /// Gives a result this entry where the conditions are met, and changes it nowhere else.
    SetColumn {
        cells: Cells,
        result: String,
        entry: String,
        gap: bool,
    },
}

pub fn apply(text: &str, edit: &Edit) -> Edited {
    let mut draft = Draft::new(text);
    match edit {
        Edit::AddCondition(form) => {
            let condition = draft.checked_condition(form)?;
            keep_row(&mut draft, condition);
        }
        Edit::RemoveCondition { condition, results } => {
            let condition = parsed(condition)?;
            let places: Vec<Place> =
                relevant(&draft, results).iter().map(|each| condition_of(each, &draft).0).collect();
            for place in places {
                set_cell(&mut draft, place, &condition, None)?;
            }
            drop_row(&mut draft, &condition);
            return without_unread_input(&draft.finish()?, &condition);
        }
        Edit::SetCell { rule, condition, wanted } => {
            let condition = parsed(condition)?;
            set_cell(&mut draft, *rule, &condition, *wanted)?;
            drop_row(&mut draft, &condition);
            let others = Draft::new(&draft.clone().finish()?).conditions_mut().any(|whole| has_row(whole, &condition));
            if wanted.is_none() && !others {
                keep_row(&mut draft, condition);
            }
        }
        Edit::SetEntry { rule, result, entry } => set_entry(&mut draft, *rule, result, entry)?,
        Edit::AddRule { cells, entries } => {
            let filled = entries.iter().filter(|(_, entry)| !entry.trim().is_empty());
            let effects =
                filled.map(|(result, entry)| effect(&mut draft, result, entry)).collect::<Result<Vec<_>, _>>()?;
            if effects.is_empty() {
                return Err("Give the new rule a result.".to_owned());
            }
            let condition = conjunction(&mut draft, cells)?;
            draft.add_rule(Lead::None, condition, effects);
        }
        Edit::RemoveRule { rule } => draft.branch_mut(*rule)?.effects.clear(),
        Edit::SetColumn { cells, result, entry, gap } => set_column(&mut draft, cells, result, entry, *gap)?,
    }
    draft.finish()
}

fn parsed(condition: &str) -> Result<Expr<String>, String> {
    parse_expression(condition).map_err(|_| gone())
}

fn has_row(whole: &Expr<String>, row: &Expr<String>) -> bool {
    literals(whole).iter().any(|(own, _)| identity(own) == identity(row))
}

fn drop_row(draft: &mut Draft, row: &Expr<String>) {
    draft.sketches.retain(|sketch| !matches!(sketch, Sketch::Cause(own) if identity(own) == identity(row)));
}

fn keep_row(draft: &mut Draft, row: Expr<String>) {
    drop_row(draft, &row);
    draft.sketches.push(Sketch::Cause(row));
}

/// A yes/no input that nothing reads would come back as an empty row.
fn without_unread_input(text: &str, condition: &Expr<String>) -> Edited {
    let mut draft = Draft::new(text);
    if let ExprKind::Name(name) = &condition.kind
        && draft.field(name).is_some_and(|(_, field)| field.role == Role::Input)
    {
        let mut read = false;
        draft.each_simple_condition(&mut |each| read |= mentions(each).contains(&key(name)));
        if !read {
            draft.delete_field(name)?;
        }
    }
    draft.finish()
}

fn signed(condition: Expr<String>, wanted: bool) -> Expr<String> {
    if wanted { condition } else { negated(condition) }
}

fn conjunction(draft: &mut Draft, cells: &Cells) -> Result<Option<Expr<String>>, String> {
    let mut parts = Vec::new();
    for (condition, wanted) in cells {
        let condition = parsed(condition)?;
        drop_row(draft, &condition);
        parts.push(signed(condition, *wanted));
    }
    Ok(joined(parts))
}

fn effect(draft: &mut Draft, result: &str, entry: &str) -> Result<Effect<String>, String> {
    let signs = [("+=", Some(Arith::Add)), ("-=", Some(Arith::Subtract)), ("*=", Some(Arith::Multiply)), ("=", None)];
    let split = signs.into_iter().find_map(|(sign, operator)| Some((operator, entry.trim().strip_prefix(sign)?)));
    let (operator, value) = split.unwrap_or((None, entry));
    if value.trim().is_empty() {
        return Err(format!("Give a value for “{result}”."));
    }
    draft.effect(&EffectForm { field: result.to_owned(), operator, value: value.to_owned() })
}

fn set_cell(draft: &mut Draft, rule: Place, row: &Expr<String>, wanted: Option<bool>) -> Result<(), String> {
    let whole = draft.expression_mut(rule, &[]).ok().cloned();
    if wanted.is_none() && !whole.as_ref().is_some_and(|whole| has_row(whole, row)) {
        return Ok(());
    }
    let mut parts: Vec<_> = whole.iter().flat_map(literals).collect();
    let at = parts.iter().position(|(own, _)| identity(own) == identity(row)).unwrap_or(parts.len());
    parts.retain(|(own, _)| identity(own) != identity(row));
    parts.splice(at..at, wanted.map(|wanted| (row, wanted)));
    let condition = joined(parts.into_iter().map(|(part, wanted)| signed(part.clone(), wanted)).collect());
    let yes = || Expr::from(ExprKind::Flag(true));
    if rule.part == Part::Condition {
        // With no condition the rule would be a default, which is weaker, and no `else` could follow it.
        draft.branch_mut(rule)?.condition = condition.or(Some(yes()));
    } else {
        *draft.expression_mut(rule, &[])? = condition.unwrap_or_else(yes);
    }
    Ok(())
}

fn set_entry(draft: &mut Draft, rule: Place, result: &str, entry: &str) -> Result<(), String> {
    let new = if entry.trim().is_empty() { None } else { Some(effect(draft, result, entry)?) };
    let branch = draft.branch_mut(rule)?;
    if rule.part != Part::Condition {
        branch.condition = branch.effects.first().map(|effect| effect.value.clone());
    }
    let at = branch.effects.iter().position(|effect| key(&effect.target) == key(result));
    branch.effects.splice(at.map_or(branch.effects.len()..branch.effects.len(), |at| at..at + 1), new);
    if branch.effects.is_empty() {
        Err("A rule needs a result. To be rid of it, remove the rule.".to_owned())
    } else {
        Ok(())
    }
}

/// Changes the rule that is this very column where that is sure to be right, and otherwise adds a rule.
fn set_column(draft: &mut Draft, cells: &Cells, result: &str, entry: &str, gap: bool) -> Result<(), String> {
    let new = effect(draft, result, entry)?;
    let condition = conjunction(draft, cells)?;
    let signs = |condition: Option<&Expr<String>>| -> Vec<(String, bool)> {
        condition.into_iter().flat_map(literals).map(|(row, wanted)| (identity(row), wanted)).collect()
    };
    let column = signs(condition.as_ref());
    let rules = relevant(draft, &[result.to_owned()]);
    let own = |effect: &&Effect<String>| key(&effect.target) == key(result);
    let reads = |expression: &Expr<String>| mentions(expression).contains(&key(result));
    if condition.iter().any(reads) {
        return Err(format!("This column depends on “{result}” itself, so change it in the Rules form."));
    }
    let (mut same, mut overlapping, mut plain) = (None, 0, new.op.is_none() && !reads(&new.value));
    let mut implies = true;
    for each in &rules {
        let conditions = signs(each.branch.condition.as_ref());
        let adjusts = each.branch.effects.iter().filter(own).any(|effect| effect.op.is_some() || reads(&effect.value));
        let late = adjusts || each.lead == Lead::Except || each.branch.condition.iter().any(reads);
        implies &= each.branch.condition.is_some()
            && each.branch.effects.iter().filter(own).all(|e| matches!(e.value.kind, ExprKind::Flag(_)));
        if conditions.iter().any(|(row, wanted)| column.contains(&(row.clone(), !wanted))) {
            continue;
        }
        let equal =
            column.iter().all(|sign| conditions.contains(sign)) && conditions.iter().all(|sign| column.contains(sign));
        let sets = each.branch.effects.iter().any(|effect| own(&effect));
        if equal && sets && !each.continues && (each.lead == Lead::Except || each.lead == Lead::None && !late) {
            same = Some((each.place, each.lead));
        } else if late {
            same = None;
        }
        overlapping += usize::from(each.lead == Lead::None && (each.branch.condition.is_some() || each.continues));
        plain &= !late;
    }
    // What a yes/no result is where no rule says follows from its plain rules, so those must stay as they are.
    let assumed = implies && !gap && matches!(new.value.kind, ExprKind::Flag(_));
    let plain = plain && !assumed;
    match same {
        Some((place, lead))
            if new.op.is_none() && (lead == Lead::Except || plain && overlapping <= 1 && !column.is_empty()) =>
        {
            set_entry(draft, place, result, entry)?;
        }
        _ if plain && (gap || overlapping == 0) && condition.is_some() => {
            draft.add_rule(Lead::None, condition, vec![new])
        }
        _ => draft.add_rule(Lead::Except, condition.or(Some(ExprKind::Flag(true).into())), vec![new]),
    }
    Ok(())
}
