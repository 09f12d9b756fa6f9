//! A model as a table of parameters with constraints, groups and fixed rows, and the edits of each.

pub mod constraints;
pub mod pairs;
pub mod parameters;
pub mod paste;
pub mod rows;

use super::label;
use crate::model::combining::syntax::Steering;
use crate::model::describe;
use crate::model::edit::conditions::{Condition, compared, conjuncts};
use crate::model::edit::rules::plain;
use crate::model::edit::{Draft, Edited, key};
use crate::model::syntax::{Declaration, ExprKind, Relation, Role, Setting, Statement, StatementKind, Type};
use constraints::Constraint;
use rows::{Group, Row};
use rustc_hash::FxHashMap;

/// What a new table starts as.
pub const EMPTY: &str = "option only combinations\n";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Whether the suite is the table and nothing else.
    pub only: bool,
    /// One that the model states, which comes before the feature's option.
    pub strength: Option<usize>,
    pub parameters: Vec<Parameter>,
    pub constraints: Vec<Constraint>,
    pub groups: Vec<Group>,
    pub rows: Vec<Row>,
    index: FxHashMap<String, usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub values: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    List,
    Flag,
    /// Its values are not listed, but described like this.
    Range(String),
}

/// A value, as the table shows it and as a form holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// What the model calls it now.
    pub was: Option<String>,
    pub name: String,
    pub invalid: bool,
    /// Empty for the usual weight.
    pub weight: String,
    pub aliases: Vec<String>,
}

impl Entry {
    /// A new value; `~` in front marks it invalid.
    pub fn typed(text: &str) -> Self {
        let marked = text.trim().strip_prefix('~').filter(|rest| !rest.is_empty());
        Self { name: marked.unwrap_or(text).trim().to_owned(), invalid: marked.is_some(), ..Self::default() }
    }
}

impl Parameter {
    fn of(field: &Declaration) -> Self {
        let (kind, names) = match &field.kind {
            Type::Choice(values) => (Kind::List, values.clone()),
            Type::Flag => (Kind::Flag, vec!["yes".to_owned(), "no".to_owned()]),
            _ => (Kind::Range(describe(field)), Vec::new()),
        };
        let values = names.into_iter().map(|name| Entry { was: Some(name.clone()), name, ..Entry::default() });
        Self { name: field.name.clone(), kind, values: values.collect() }
    }

    /// Whether its values have an order.
    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(|value| value.name.parse::<rust_decimal::Decimal>().is_ok())
    }

    /// As the model's checker finds it.
    fn position(&self, value: &str) -> Option<usize> {
        let exact = self.values.iter().position(|own| own.name == value);
        exact.or_else(|| self.values.iter().position(|own| key(&own.name) == key(value)))
    }
}

impl Table {
    pub fn of(text: &str) -> Self {
        Self::in_draft(&Draft::new(text))
    }

    fn in_draft(draft: &Draft) -> Self {
        let inputs = draft.fields().filter(|(_, field)| field.role == Role::Input);
        let parameters: Vec<Parameter> = inputs.map(|(_, field)| Parameter::of(field)).collect();
        let index = parameters.iter().enumerate().map(|(at, parameter)| (key(&parameter.name), at)).collect();
        let mut table = Self { parameters, index, ..Self::default() };
        for (line, statement) in draft.statements() {
            table.add(line, statement);
        }
        table
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.index.get(&key(name)).map(|at| &self.parameters[*at])
    }

    fn add(&mut self, line: usize, statement: &Statement) {
        if let Some((parameter, values)) = self.marked(&statement.kind) {
            for value in values {
                let entry = &mut self.parameters[parameter].values[value];
                match &statement.kind {
                    StatementKind::Steering(Steering::Weight(_, weight)) => entry.weight = weight.to_string(),
                    StatementKind::Steering(Steering::Alias(_, names)) => entry.aliases.extend_from_slice(names),
                    _ => entry.invalid = true,
                }
            }
            return;
        }
        match &statement.kind {
            StatementKind::Steering(Steering::Only) => self.only = true,
            StatementKind::Option(Setting::Strength(strength)) => self.strength = Some(*strength),
            StatementKind::Steering(Steering::Group(inputs, strength)) => {
                self.groups.push(Group {
                    line: Some(line),
                    parameters: inputs.iter().map(plain).collect(),
                    strength: *strength,
                });
            }
            StatementKind::Steering(Steering::Seed(values)) => self.rows.push(Row::of(self, line, false, values)),
            StatementKind::Test(condition) => self.rows.push(Row::of(self, line, true, conjuncts(condition))),
            StatementKind::Never(_) | StatementKind::Require(_) => {
                self.constraints.extend(Constraint::of(self, line, statement))
            }
            _ => {}
        }
    }

    /// The parameter, the relation and the value, if a condition compares a parameter with one from its list.
    fn listed(&self, condition: &Condition) -> Option<(usize, Relation, usize)> {
        let flag = |name: &String, value| {
            let at = *self.index.get(&key(name))?;
            (self.parameters[at].kind == Kind::Flag).then_some((at, Relation::Equal, value))
        };
        match &condition.kind {
            ExprKind::Name(name) => flag(name, 0),
            ExprKind::Not(inner) if let ExprKind::Name(name) = &inner.kind => flag(name, 1),
            _ => {
                let (name, relation, value) = compared(condition)?;
                let at = *self.index.get(&key(name)).filter(|_| relation.is_equality())?;
                Some((at, relation, self.parameters[at].position(&value)?))
            }
        }
    }

    /// The parameter and the values that a statement marks as invalid, weights, or gives other names.
    fn marked(&self, kind: &StatementKind) -> Option<(usize, Vec<usize>)> {
        let (parts, wanted) = match kind {
            StatementKind::Require(condition) => (conjuncts(condition), Relation::Unequal),
            StatementKind::Steering(Steering::Weight(value, _) | Steering::Alias(value, _)) => {
                (std::slice::from_ref(value), Relation::Equal)
            }
            _ => return None,
        };
        let all: Vec<_> = parts.iter().map(|part| self.listed(part)).collect::<Option<_>>()?;
        let parameter = all.first().map(|first| first.0).filter(|at| self.parameters[*at].kind == Kind::List)?;
        let is_one = all.iter().all(|(own, relation, _)| (*own, *relation) == (parameter, wanted));
        is_one.then(|| (parameter, all.iter().map(|(.., value)| *value).collect()))
    }
}

fn labels(parts: &[Condition], between: &str) -> String {
    let part = |part: &Condition| {
        if parts.len() > 1 && matches!(part.kind, ExprKind::Or(_)) { format!("({})", label(part)) } else { label(part) }
    };
    parts.iter().map(part).collect::<Vec<_>>().join(between)
}

/// Replaces the statement on `line`, or adds one that needs no id.
fn put(draft: &mut Draft, line: Option<usize>, kind: StatementKind) -> Result<(), String> {
    match line {
        Some(line) => *draft.kind_mut(line)? = kind,
        None => draft.lines.push(Some(Statement::new(Vec::new(), kind))),
    }
    Ok(())
}

/// Makes the suite the table alone, or lets the other techniques add to it.
pub fn set_only(text: &str, only: bool) -> Edited {
    let (mut draft, statement) = (Draft::new(text), StatementKind::Steering(Steering::Only));
    draft.lines.iter_mut().for_each(|line| _ = line.take_if(|each| each.kind == statement));
    if only {
        put(&mut draft, None, statement)?;
    }
    draft.finish()
}

/// Changes the strength that the model itself states; `None` takes the statement out.
pub fn restate_strength(text: &str, strength: Option<usize>) -> Edited {
    let mut draft = Draft::new(text);
    for line in &mut draft.lines {
        line.take_if(|statement| match (&mut statement.kind, strength) {
            (StatementKind::Option(Setting::Strength(stated)), Some(strength)) => {
                *stated = strength;
                false
            }
            (kind, _) => matches!(kind, StatementKind::Option(Setting::Strength(_))),
        });
    }
    draft.finish()
}
