//! Adding, changing and removing parameters and their values.

use super::{Entry, Kind, Parameter, Table, put};
use crate::limits::MAX_WEIGHT;
use crate::model::combining::syntax::Steering;
use crate::model::edit::conditions::{Condition, folded, is_value};
use crate::model::edit::fields::{Choice, FieldForm, FieldKind};
use crate::model::edit::{Draft, Edited, erased, gone, joined, key};
use crate::model::syntax::{ExprKind, Relation, Role, Statement, StatementKind};
use crate::text::spaced;

/// Adds a parameter, or changes the one that is called `was`. Constraints and rows follow new names, and do
/// without the values that are gone.
pub fn save(text: &str, was: Option<&str>, parameter: &Parameter) -> Edited {
    let mut draft = Draft::new(text);
    let table = Table::in_draft(&draft);
    change(&mut draft, &table, was, parameter)?;
    draft.finish()
}

/// Adds parameters. One that is there already gains the values that it lacks.
pub fn add_all(text: &str, parameters: &[Parameter]) -> Edited {
    let mut draft = Draft::new(text);
    let table = Table::in_draft(&draft);
    for new in parameters {
        let Some(old) = table.parameter(&new.name).filter(|old| old.kind == Kind::List) else {
            change(&mut draft, &table, None, new)?;
            continue;
        };
        let mut both = old.clone();
        both.values.extend(new.values.iter().filter(|value| old.position(&value.name).is_none()).cloned());
        change(&mut draft, &table, Some(&old.name), &both)?;
    }
    draft.finish()
}

/// Removes a parameter with the constraints that name it, which would say something else without it.
pub fn delete(text: &str, name: &str) -> Edited {
    let mut draft = Draft::new(text);
    let before = draft.lines.clone();
    draft.delete_field(name)?;
    for (line, was) in draft.lines.iter_mut().zip(before) {
        let is_changed = *line != was;
        line.take_if(|now| is_changed && matches!(now.kind, StatementKind::Never(_) | StatementKind::Require(_)));
    }
    draft.finish()
}

fn change(draft: &mut Draft, table: &Table, was: Option<&str>, parameter: &Parameter) -> Result<(), String> {
    let name = spaced(&parameter.name);
    let values = parameter.values.iter().map(|value| Entry { name: spaced(&value.name), ..value.clone() });
    let values: Vec<Entry> = values.filter(|value| !value.name.is_empty()).collect();
    if values.is_empty() && !name.is_empty() {
        return Err(format!("Give “{name}” at least one value."));
    }
    let mut form = FieldForm::new(&name, Role::Input, FieldKind::Choice);
    let choices = values.iter().map(|value| Choice { was: value.was.clone(), name: value.name.clone() }).collect();
    let mut vacant = Vec::new();
    if let Some(was) = was {
        let at = *table.index.get(&key(was)).ok_or_else(gone)?;
        for (line, statement) in draft.lines.iter_mut().enumerate() {
            let is_own = |statement: &mut Statement| table.marked(&statement.kind).is_some_and(|(own, _)| own == at);
            vacant.extend(statement.take_if(is_own).map(|statement| (line, statement)));
        }
        let stays =
            |old: &Entry| values.iter().any(|new| new.was == old.was || new.was.is_none() && new.name == old.name);
        let removed: Vec<bool> = table.parameters[at].values.iter().map(|old| !stays(old)).collect();
        if removed.contains(&true) {
            do_without(draft, &|condition| {
                table.listed(condition).filter(|(own, _, value)| *own == at && removed[*value]).map(|found| found.1)
            });
        }
        form = draft.field(was).map_or(form, |(_, field)| FieldForm::of(field));
        (form.name, form.choices) = (name.clone(), choices);
        draft.change_field(was, &form)?;
    } else {
        form.choices = choices;
        draft.add_field(&form)?;
    }
    // A mark goes on the line of an earlier one of its kind, which keeps its place, its id and its comment.
    for kind in marks(&name, &values)? {
        let is_require = |kind: &StatementKind| matches!(kind, StatementKind::Require(_));
        match vacant.iter().position(|(_, old)| is_require(&old.kind) == is_require(&kind)).map(|at| vacant.remove(at))
        {
            Some((line, old)) => draft.lines[line] = Some(Statement { kind, ..old }),
            None => put(draft, None, kind)?,
        }
    }
    Ok(())
}

fn marks(name: &str, values: &[Entry]) -> Result<Vec<StatementKind>, String> {
    if values.iter().all(|value| value.invalid) {
        return Err(format!("At least one value of “{name}” must be valid."));
    }
    let invalid =
        values.iter().filter(|value| value.invalid).map(|value| is_value(name, Relation::Unequal, &value.name));
    let mut marks = Vec::from_iter(joined(invalid.collect()).map(StatementKind::Require));
    for value in values {
        let it = || is_value(name, Relation::Equal, &value.name);
        let weight = if value.weight.trim().is_empty() { Some(1) } else { value.weight.trim().parse().ok() };
        let weight = weight.filter(|weight| (1..=MAX_WEIGHT).contains(weight));
        let weight = weight
            .ok_or_else(|| format!("The weight of “{}” must be a whole number from 1 to {MAX_WEIGHT}.", value.name))?;
        let aliases: Vec<String> =
            value.aliases.iter().map(|alias| alias.trim().to_owned()).filter(|alias| !alias.is_empty()).collect();
        let steering = [
            (weight > 1).then(|| Steering::Weight(it(), weight)),
            (!aliases.is_empty()).then(|| Steering::Alias(it(), aliases)),
        ];
        marks.extend(steering.into_iter().flatten().map(StatementKind::Steering));
    }
    Ok(marks)
}

/// `relation_to_removed` gives the relation of a comparison with a value that is gone.
fn do_without(draft: &mut Draft, relation_to_removed: &dyn Fn(&Condition) -> Option<Relation>) {
    fn replace(whole: &mut Condition, with: &dyn Fn(&Condition) -> Option<Condition>) -> bool {
        let Some(new) = with(whole) else {
            return whole
                .children_mut()
                .into_iter()
                .map(|child| replace(child, with))
                .filter(|changed| *changed)
                .count()
                > 0;
        };
        *whole = new;
        true
    }
    let settled = |part: &Condition| {
        relation_to_removed(part).map(|relation| ExprKind::Flag(relation == Relation::Unequal).into())
    };
    let left_open = |part: &Condition| relation_to_removed(part).map(|_| erased());
    for line in &mut draft.lines {
        line.take_if(|statement| match &mut statement.kind {
            StatementKind::Never(condition) | StatementKind::Require(condition) => {
                replace(condition, &settled) && {
                    *condition = folded(condition.clone());
                    matches!(condition.kind, ExprKind::Flag(_))
                }
            }
            StatementKind::Test(condition) => {
                replace(condition, &left_open);
                false
            }
            StatementKind::Steering(steering) => {
                steering.parts_mut().iter_mut().for_each(|part| _ = replace(part, &left_open));
                false
            }
            _ => false,
        });
    }
}
