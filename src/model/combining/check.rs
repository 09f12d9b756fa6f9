//! Resolves the inputs and values that steering statements name.

use super::syntax::Steering;
use super::{Group, Pick, Seed, Steered};
use crate::model::Ref;
use crate::model::resolve::{Resolver, key};
use crate::model::syntax::{self, ExprKind, Relation, Role, Statement};

type Written = syntax::Expr<String>;

impl Steered {
    pub(in crate::model) fn add(&mut self, statement: &Statement, steering: &Steering, names: &mut Resolver) {
        let (requirements, span) = (statement.requirements.clone(), statement.span);
        match steering {
            Steering::Only => self.only = true,
            Steering::Group(inputs, strength) => {
                let fields = each_once(inputs, names, input, |field| *field);
                if let Some(strength) = strength.filter(|strength| *strength > inputs.len()) {
                    let count = inputs.len();
                    names.error(span, format!("Strength {strength} needs {strength} inputs, and this names {count}."));
                }
                if !fields.is_empty() {
                    let strength = strength.map(|strength| strength.min(fields.len()));
                    self.groups.push(Group { requirements, span, fields, strength });
                }
            }
            Steering::Weight(value, weight) => self.weights.extend(pick(value, names).map(|pick| (pick, *weight))),
            Steering::Alias(value, others) => match pick(value, names) {
                Some(Pick { choice: None, .. }) => {
                    names.error(value.span, "Only a value from a list can have other names.".to_owned());
                }
                Some(pick) => {
                    let choices = names.fields[pick.field].choices().iter().enumerate();
                    let choices = choices.filter(|(at, _)| Some(*at) != pick.choice).map(|(_, name)| name);
                    let aliases =
                        self.aliases.iter().filter(|(own, _)| own.field == pick.field && own.choice != pick.choice);
                    let mut taken = choices.chain(aliases.flat_map(|(_, names)| names));
                    match taken.find(|name| others.iter().any(|other| key(other) == key(name))) {
                        Some(name) => _ = names.error(value.span, format!("“{name}” already names another value.")),
                        None => self.aliases.push((pick, others.clone())),
                    }
                }
                None => {}
            },
            Steering::Seed(values) => {
                let picks = each_once(values, names, pick, |pick| pick.field);
                if !picks.is_empty() {
                    self.seeds.push(Seed { requirements, span, picks });
                }
            }
        }
    }
}

/// The parts that resolve, of which no two may be about the same input.
fn each_once<T>(
    parts: &[Written],
    names: &mut Resolver,
    resolve: fn(&Written, &mut Resolver) -> Option<T>,
    field: fn(&T) -> usize,
) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut all = Vec::new();
    for part in parts {
        match resolve(part, names) {
            Some(each) if seen.insert(field(&each)) => all.push(each),
            Some(each) => {
                names.error(part.span, format!("“{}” is named twice here.", names.fields[field(&each)].name));
            }
            None => {}
        }
    }
    all
}

fn input(written: &Written, names: &mut Resolver) -> Option<usize> {
    let ExprKind::Name(name) = &written.kind else { return None };
    let Some(field) = names.find(name) else {
        names.undeclared(name, written.span, ["input", "a | b"], crate::model::quote);
        return None;
    };
    only_input(field, written, names)
}

fn only_input(field: usize, written: &Written, names: &mut Resolver) -> Option<usize> {
    let declared = &names.fields[field];
    if declared.role != Role::Input {
        names.error(written.span, format!("“{}” is a result, and only inputs are combined.", declared.name));
    }
    declared.is_input().then_some(field)
}

fn pick(written: &Written, names: &mut Resolver) -> Option<Pick> {
    if let ExprKind::Compare(_, left, _) = &written.kind {
        input(left, names)?;
    }
    let condition = names.condition(written);
    let mut broken = false;
    condition.walk(&mut |part| broken |= part.kind == ExprKind::Unknown);
    let (subject, value) = match &condition.kind {
        ExprKind::Compare(Relation::Equal, left, right) => (&left.kind, &right.kind),
        ExprKind::Not(inner) => (&inner.kind, &ExprKind::Flag(false)),
        whole => (whole, &ExprKind::Flag(true)),
    };
    let (field, choice) = match (subject, value) {
        _ if broken => return None,
        (ExprKind::Name(Ref::Field(field)), ExprKind::Name(Ref::Choice(_, choice))) => (*field, Some(*choice)),
        (ExprKind::Name(Ref::Field(field)), ExprKind::Number(_) | ExprKind::Flag(_))
            if names.fields[*field].choices().is_empty() =>
        {
            (*field, None)
        }
        _ => {
            names.error(written.span, format!("“{written}” does not give an input one of its values."));
            return None;
        }
    };
    Some(Pick { field: only_input(field, written, names)?, choice, condition })
}
