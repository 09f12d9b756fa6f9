//! Conditions, effects and validity rules, as forms describe them.

use super::fields::{Choice, FieldForm, FieldKind};
use super::{Draft, Edited, gone, key};
use crate::model::parse_expression;
use crate::model::syntax::*;
use crate::text::Span;
use crate::text::spaced;

/// A field, an operator and a value, as typed into a form. `O` is a [`Relation`] for a condition, and for
/// an effect the arithmetic of an adjustment.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause<O> {
    pub field: String,
    pub operator: O,
    /// Empty for a yes/no field that stands alone.
    pub value: String,
}

pub type ConditionForm = Clause<Relation>;
pub type EffectForm = Clause<Option<Arith>>;

/// The value as a user would type it: a name without its quotes.
pub fn plain(value: &Expr<String>) -> String {
    match &value.kind {
        ExprKind::Name(name) => name.clone(),
        _ => value.to_string(),
    }
}

impl ConditionForm {
    pub fn blank() -> Self {
        Self { field: String::new(), operator: Relation::Equal, value: String::new() }
    }

    /// `None` if the condition is neither a name nor a comparison.
    pub fn of(condition: &Expr<String>) -> Option<Self> {
        match &condition.kind {
            ExprKind::Name(name) => Some(Self { field: name.clone(), operator: Relation::Equal, value: String::new() }),
            ExprKind::Compare(relation, left, right) => {
                let swapped = matches!(left.kind, ExprKind::Number(_) | ExprKind::Timed(..));
                let (left, operator, right) =
                    if swapped { (right, relation.mirrored(), left) } else { (left, *relation, right) };
                Some(Self { field: plain(left), operator, value: plain(right) })
            }
            _ => None,
        }
    }
}

impl EffectForm {
    pub fn blank() -> Self {
        Self { field: String::new(), operator: None, value: String::new() }
    }

    pub fn of(effect: &Effect<String>) -> Self {
        Self { field: effect.target.clone(), operator: effect.op, value: plain(&effect.value) }
    }
}

pub(super) fn expression(text: &str) -> Result<Expr<String>, String> {
    parse_expression(text.trim()).map_err(|error| format!("“{}” cannot be read. {}", text.trim(), error.message))
}

impl Draft<'_> {
    /// The condition that a form describes. A field or choice that is new is declared.
    pub fn condition(&mut self, form: &ConditionForm) -> Result<Expr<String>, String> {
        let calculated = self.field(form.field.trim()).is_none().then(|| self.calculation(&form.field)).flatten();
        let (left, right) = match calculated {
            Some(left) if form.value.trim().is_empty() => return Ok(left),
            Some(left) => (left, expression(&form.value)?),
            None => {
                let ordered = !form.operator.is_equality();
                let (name, value) = self.sides(&form.field, &form.value, Role::Input, ordered)?;
                let left = match self.field(&name).map(|(_, field)| (&field.kind, field.details.is_selection())) {
                    Some((_, true)) => ExprKind::Call(Function::Count, vec![ExprKind::Name(name).into()]),
                    Some((Type::Text(_), _)) => ExprKind::Call(Function::Length, vec![ExprKind::Name(name).into()]),
                    _ => ExprKind::Name(name),
                };
                (left.into(), value)
            }
        };
        Ok(match right.kind {
            ExprKind::Flag(value) if value == (form.operator == Relation::Equal) => left,
            ExprKind::Flag(_) => super::negated(left),
            _ => ExprKind::Compare(form.operator, left.into(), right.into()).into(),
        })
    }

    /// The effect that a form describes. A result or choice that is new is declared.
    pub fn effect(&mut self, form: &EffectForm) -> Result<Effect<String>, String> {
        let (target, value) = self.sides(&form.field, &form.value, Role::Output, form.operator.is_some())?;
        if self.field(&target).is_some_and(|(_, field)| field.role == Role::Input) {
            return Err(format!("“{target}” is an input, so no rule can set it."));
        }
        Ok(Effect { span: Span::default(), target, op: form.operator, value })
    }

    /// A simple condition that is fit for a sketch. The model does not check those, so it is tried in a statement.
    pub fn checked_condition(&mut self, form: &ConditionForm) -> Result<Expr<String>, String> {
        let condition = self.condition(form)?;
        if let ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) = condition.kind {
            return Err(
                "Add one condition at a time, in its positive form. You can negate and join it afterwards.".to_owned()
            );
        }
        let mut trial = self.clone();
        trial.add(StatementKind::Test(condition.clone()));
        trial.finish().map(|_| condition)
    }

    /// An effect that is fit for a sketch.
    pub fn checked_effect(&mut self, form: &EffectForm) -> Result<Effect<String>, String> {
        let effect = self.effect(form)?;
        let mut trial = self.clone();
        trial.add_rule(Lead::None, Some(ExprKind::Unknown.into()), vec![effect.clone()]);
        trial.finish().map(|_| effect)
    }

    /// `text` as an expression over declared fields, if it is one.
    fn calculation(&self, text: &str) -> Option<Expr<String>> {
        let parsed = parse_expression(text).ok()?;
        let names = super::mentions(&parsed);
        (!names.is_empty() && names.iter().all(|name| self.field(name).is_some())).then_some(parsed)
    }

    /// The declared name of `field`, and `value` read as a value of it.
    fn sides(&mut self, field: &str, value: &str, role: Role, numeric: bool) -> Result<(String, Expr<String>), String> {
        let (field, value) = (spaced(field), value.trim());
        let named = self.field(value).map(|(_, other)| Expr::from(ExprKind::Name(other.name.clone())));
        let Some((_, declared)) = self.field(&field) else {
            let kind = match parse_expression(value).map(|parsed| parsed.kind) {
                _ if value.is_empty() && !numeric => FieldKind::Flag,
                Ok(ExprKind::Flag(_)) => FieldKind::Flag,
                Ok(ExprKind::Number(_)) => FieldKind::Decimal,
                _ if numeric || named.is_some() || self.calculation(value).is_some() => FieldKind::Decimal,
                _ if value.chars().all(|letter| letter.is_ascii_digit() || ",. ".contains(letter)) => {
                    FieldKind::Decimal
                }
                _ => FieldKind::Choice,
            };
            let mut form = FieldForm::new(&field, role, kind);
            // An input with one choice could never differ from it.
            let names =
                [value, "other"].into_iter().take(if role == Role::Input && key(value) != "other" { 2 } else { 1 });
            form.choices = names.map(|name| Choice { was: None, name: name.to_owned() }).collect();
            self.add_field(&form)?;
            return self.sides(&field, value, role, numeric);
        };
        let name = declared.name.clone();
        let value = match (&declared.kind, named) {
            (Type::Flag | Type::Choice(_), _) if numeric => return Err(format!("“{name}” is not a number.")),
            (Type::Flag, _) if value.is_empty() => ExprKind::Flag(true).into(),
            _ if value.is_empty() => return Err(format!("Give a value for “{name}”.")),
            (Type::Choice(values), named) => match (values.iter().find(|known| key(known) == key(value)), named) {
                (Some(known), _) => ExprKind::Name(known.clone()).into(),
                (None, Some(other)) => other,
                (None, None) => {
                    let mut form = FieldForm::of(declared);
                    let at = values.iter().position(|known| key(known) == "other").unwrap_or(values.len());
                    form.choices.insert(at, Choice { was: None, name: value.to_owned() });
                    self.change_field(&name, &form)?;
                    ExprKind::Name(spaced(value)).into()
                }
            },
            (_, Some(other)) => other,
            (_, None) => expression(value)?,
        };
        Ok((name, value))
    }

    /// Puts `new` wherever the simple condition `old` stands, and says whether it stood anywhere.
    pub fn replace_condition(&mut self, old: &Expr<String>, new: &Expr<String>) -> bool {
        let (old, mut found) = (identity(old), false);
        self.each_simple_condition(&mut |condition| {
            if identity(condition) == old {
                (*condition, found) = (new.clone(), true);
            }
        });
        self.drop_erased_sketches();
        found
    }
}

/// The same for two conditions that differ only in case, trailing zeros or the side that a number is on.
pub fn identity(condition: &Expr<String>) -> String {
    fn normalise(part: &mut Expr<String>) {
        match &mut part.kind {
            ExprKind::Number(number) => *number = number.normalize(),
            ExprKind::Compare(relation, left, right) if matches!(left.kind, ExprKind::Number(_)) => {
                std::mem::swap(left, right);
                *relation = relation.mirrored();
            }
            _ => {}
        }
        part.children_mut().into_iter().for_each(normalise);
    }
    let mut condition = condition.clone();
    normalise(&mut condition);
    key(&condition.to_string())
}

/// Changes a comparison in the statements of these requirements, or in all statements if none is given.
pub fn change_condition(text: &str, old: &Expr<String>, requirements: &[String], form: &ConditionForm) -> Edited {
    let mut draft = Draft::new(text);
    let new = draft.condition(form)?;
    let concerned = |statement: &Statement| {
        requirements.is_empty()
            || matches!(statement.kind, StatementKind::Field(_))
            || statement.requirements.iter().any(|id| requirements.contains(id))
    };
    if !draft.among(concerned, |draft| draft.replace_condition(old, &new)) {
        return Err(gone());
    }
    draft.finish()
}

/// A `require` or `never` statement.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validity {
    /// Its index in [`Draft::lines`]; `None` for a new one.
    pub line: Option<usize>,
    pub requirements: Vec<String>,
    pub never: bool,
    pub condition: String,
    /// Shown when input breaks it.
    pub message: String,
}

pub fn validity_rules(text: &str) -> Vec<Validity> {
    let describe = |(line, statement): (usize, &Statement)| {
        let (never, condition) = match &statement.kind {
            StatementKind::Require(condition) => (false, condition),
            StatementKind::Never(condition) => (true, condition),
            _ => return None,
        };
        let condition = text.get(condition.span.range()).unwrap_or("").to_owned();
        let message = statement.message.clone().unwrap_or_default();
        Some(Validity { message, line: Some(line), requirements: statement.requirements.clone(), never, condition })
    };
    Draft::new(text).statements().filter_map(describe).collect()
}

pub fn save_validity(text: &str, rule: &Validity) -> Edited {
    if rule.condition.trim().is_empty() {
        return Err("Give a condition, such as “end >= start”.".to_owned());
    }
    let mut draft = Draft::new(text);
    let condition = expression(&rule.condition)?;
    let kind = if rule.never { StatementKind::Never(condition) } else { StatementKind::Require(condition) };
    match rule.line {
        Some(line) => *draft.kind_mut(line)? = kind,
        None => draft.add(kind),
    }
    let line = rule.line.unwrap_or(draft.lines.len() - 1);
    let message = Some(rule.message.trim().to_owned()).filter(|message| !message.is_empty() && !rule.never);
    draft.lines[line].iter_mut().for_each(|statement| statement.message.clone_from(&message));
    draft.finish()
}

/// Deletes a rule or a validity rule. An `else` line that continued it takes its place.
pub fn delete(text: &str, line: usize) -> Edited {
    let mut draft = Draft::new(text);
    match draft.kind_mut(line)? {
        StatementKind::Rule(rule) => rule.branches.clear(),
        _ => draft.lines[line] = None,
    }
    draft.finish()
}
