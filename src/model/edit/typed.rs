//! Conditions, updates and requirement ids as typed into the form of a step or flow. New names are declared.

use super::fields::{Choice, FieldForm, FieldKind, Memory};
use super::rules::{expression, plain};
use super::{Draft, key};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::lexer::is_tag_letter;
use crate::model::parse;
use crate::model::syntax::*;

pub(super) fn tags(typed: &str) -> Result<Vec<String>, String> {
    let ids = typed.split([',', ';', ' ']).filter(|id| !id.is_empty());
    let id = |id: &str| match id.chars().all(is_tag_letter) {
        true => Ok(id.to_owned()),
        false => Err(format!("“{id}” is not a requirement id. Write them like R1, R2.")),
    };
    ids.map(id).collect()
}

impl Draft<'_> {
    fn is_declared(&self, name: &str) -> bool {
        self.field(name).is_some() || self.state_field().is_some_and(|(field, _)| key(field) == key(name))
    }

    /// `None` if nothing is typed. With `once`, a new input keeps its value throughout a test.
    pub(super) fn typed_condition(&mut self, typed: &str, once: bool) -> Result<Option<Expr<String>>, String> {
        if typed.trim().is_empty() {
            return Ok(None);
        }
        let (condition, mut inputs) = (expression(typed)?, Vec::new());
        self.new_inputs(&condition, FieldKind::Flag, &mut inputs);
        self.declare(inputs, once)?;
        Ok(Some(condition))
    }

    /// A value that is not known yet becomes a remembered result.
    pub(super) fn typed_updates(&mut self, typed: &str) -> Result<Vec<Effect<String>>, String> {
        let (mut statements, errors) = parse(&format!("on it => {}", typed.replace(['\n', '\r'], " ")));
        let effects = match statements.pop().map(|statement| statement.kind) {
            Some(StatementKind::Behaviour(Behaviour::Step(step)))
                if errors.is_empty()
                    && step.condition.is_none()
                    && step.target.is_none()
                    && step.verdict == Default::default() =>
            {
                step.effects
            }
            _ => return Err(format!("“{}” cannot be read. Write it like “count += 1, total = 0”.", typed.trim())),
        };
        for effect in &effects {
            if !self.is_declared(&effect.target) {
                self.add_field(&self.remembered(effect))?;
            }
            let kind = match self.field(&effect.target).map(|(_, field)| (field.role, &field.kind)) {
                Some((Role::Input, _)) => {
                    let name = &effect.target;
                    return Err(format!("“{name}” is an input. Make it a remembered result in the Fields tab first."));
                }
                Some((_, Type::Number { .. })) => FieldKind::Decimal,
                Some((_, Type::Flag)) => FieldKind::Flag,
                _ => continue,
            };
            let mut inputs = Vec::new();
            self.new_inputs(&effect.value, kind, &mut inputs);
            self.declare(inputs, false)?;
        }
        Ok(effects)
    }

    fn remembered(&self, effect: &Effect<String>) -> FieldForm {
        let (kind, start) = match &effect.value.kind {
            ExprKind::Flag(_) | ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Compare(..) => {
                (FieldKind::Flag, "no")
            }
            ExprKind::Number(number) if number.is_integer() => (FieldKind::Integer, "0"),
            ExprKind::Name(name) if effect.op.is_none() && !self.is_declared(name) => (FieldKind::Choice, "none"),
            _ => (FieldKind::Decimal, "0"),
        };
        let mut form = FieldForm::new(&effect.target, Role::Output, kind);
        offer(&mut form, start);
        offer(&mut form, &plain(&effect.value));
        FieldForm { memory: Some(Memory { start: Some(start.to_owned()), once: false }), ..form }
    }

    /// Collects the undeclared names in `part`, whose place calls for a value of this `kind`.
    fn new_inputs(&self, part: &Expr<String>, kind: FieldKind, found: &mut Vec<FieldForm>) {
        let mut note = |name: &str, kind: FieldKind, choice: Option<&str>| {
            if !self.is_declared(name) {
                let at = found.iter().position(|form| key(&form.name) == key(name)).unwrap_or(found.len());
                found.extend((at == found.len()).then(|| FieldForm::new(name, Role::Input, kind)));
                choice.into_iter().for_each(|choice| offer(&mut found[at], choice));
            }
        };
        let inner = match &part.kind {
            ExprKind::Name(name) => return note(name, kind, None),
            ExprKind::Compare(Relation::Equal | Relation::Unequal, left, right) => match (&left.kind, &right.kind) {
                (ExprKind::Name(name), ExprKind::Name(value)) if !self.is_number(name) && !self.is_number(value) => {
                    if !self.is_declared(value) {
                        note(name, FieldKind::Choice, Some(value));
                    }
                    return;
                }
                (_, ExprKind::Flag(_)) => FieldKind::Flag,
                _ => FieldKind::Decimal,
            },
            ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => FieldKind::Flag,
            ExprKind::Call(Function::Length, _) => FieldKind::Text,
            _ => FieldKind::Decimal,
        };
        part.children().into_iter().for_each(|child| self.new_inputs(child, inner, found));
    }

    fn is_number(&self, name: &str) -> bool {
        self.field(name).is_some_and(|(_, field)| matches!(field.kind, Type::Number { .. }))
    }

    fn declare(&mut self, inputs: Vec<FieldForm>, once: bool) -> Result<(), String> {
        inputs.into_iter().try_for_each(|mut form| {
            offer(&mut form, "other");
            self.add_field(&FieldForm { memory: Some(Memory { start: None, once }), ..form })
        })
    }
}

fn offer(form: &mut FieldForm, choice: &str) {
    if form.choices.iter().all(|known| key(&known.name) != key(choice)) {
        form.choices.push(Choice { was: None, name: choice.to_owned() });
    }
}
