//! A field as a form describes it, and what is wrong with the entries.

use super::key;
use crate::data::{Calendar, Details, Format};
use crate::model::parse_expression;
use crate::model::syntax::*;
use crate::text::spaced;
use crate::value::Value;
use rust_decimal::Decimal;

/// A field as typed into a form.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldForm {
    pub name: String,
    pub role: Role,
    pub kind: FieldKind,
    pub low: End,
    pub high: End,
    pub step: String,
    pub unit: String,
    pub choices: Vec<Choice>,
    /// Its format goes with `kind`. What does not apply to that, and empty messages, are dropped on saving.
    pub details: Details,
    /// `None` leaves that as it is.
    pub memory: Option<Memory>,
}

/// What a field keeps from one step of a test to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    /// Makes a result a remembered value.
    pub start: Option<String>,
    /// An input keeps the value that it is first given.
    pub once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Flag,
    Integer,
    Decimal,
    Choice,
    Text,
}

/// One end of a range; open if `value` is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct End {
    pub value: String,
    pub excluded: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// What the model calls it now, so that rules can follow a change of name.
    pub was: Option<String>,
    pub name: String,
}

impl FieldForm {
    pub fn new(name: &str, role: Role, kind: FieldKind) -> Self {
        let (low, high, step, unit, choices, details) = Default::default();
        Self { name: name.to_owned(), role, kind, low, high, step, unit, choices, details, memory: None }
    }

    pub fn of(field: &Declaration) -> Self {
        let end = |bound: Option<Bound>| {
            bound.map_or_else(End::default, |bound| End {
                value: field.details.written(bound.value),
                excluded: bound.excluded,
            })
        };
        let mut form = Self::new(&field.name, field.role, FieldKind::Flag);
        form.unit = field.unit.clone().unwrap_or_default();
        form.details = field.details.clone();
        let values = if let Type::Choice(values) = &field.kind { values } else { &field.details.options };
        form.choices = values.iter().map(|name| Choice { was: Some(name.clone()), name: name.clone() }).collect();
        match &field.kind {
            Type::Number { integer, range, step } => {
                form.kind = if *integer { FieldKind::Integer } else { FieldKind::Decimal };
                (form.low, form.high) = (end(range.low), end(range.high));
                form.step = step.map(|step| step.to_string()).unwrap_or_default();
            }
            Type::Text(range) => (form.kind, form.low, form.high) = (FieldKind::Text, end(range.low), end(range.high)),
            Type::Choice(_) => form.kind = FieldKind::Choice,
            Type::Flag | Type::Unknown => {}
        }
        form
    }

    pub(super) fn declaration(&self) -> Result<Declaration, String> {
        let name = spaced(&self.name);
        if name.is_empty() {
            return Err("Give it a name.".to_owned());
        }
        let input = self.role == Role::Input;
        let kind = match self.kind {
            FieldKind::Flag => Type::Flag,
            FieldKind::Choice => Type::Choice(self.values()?),
            FieldKind::Text if !input => return Err("Only an input can be text. Use a list of choices.".to_owned()),
            FieldKind::Text if self.details.format.is_some_and(Format::is_fixed) => Type::Text(Range::default()),
            FieldKind::Text => Type::Text(self.range()?),
            FieldKind::Integer | FieldKind::Decimal => {
                let (range, step) = if input { (self.range()?, self.number(&self.step)?) } else { Default::default() };
                if step.is_some_and(|step| step <= Decimal::ZERO) {
                    return Err("The step must be greater than 0.".to_owned());
                }
                Type::Number { integer: self.kind == FieldKind::Integer, range, step }
            }
        };
        let unit = Some(spaced(&self.unit)).filter(|unit| !unit.is_empty() && matches!(kind, Type::Number { .. }));
        let details = self.details()?;
        Ok(Declaration {
            unit: unit.filter(|_| details.calendar().is_none()),
            details,
            ..Declaration::new(self.role, &name, kind)
        })
    }

    /// Changes its type. Limits of another sort mean nothing there, and are dropped.
    pub fn set_type(&mut self, kind: FieldKind, format: Option<Format>) {
        let sort = |form: &Self| (form.kind == FieldKind::Text, form.details.calendar(), form.details.is_selection());
        let was = sort(self);
        (self.kind, self.details.format) = (kind, format);
        if was != sort(self) {
            (self.low, self.high, self.step) = Default::default();
        }
    }

    /// Whether it is text that a pattern, or kinds of character, can be asked of.
    pub fn is_free_text(&self) -> bool {
        self.kind == FieldKind::Text
            && !self.details.is_selection()
            && !self.details.format.is_some_and(Format::is_fixed)
    }

    fn details(&self) -> Result<Details, String> {
        let mut details = if self.role == Role::Input { self.details.clone() } else { self.details.of_result() };
        details.rejection &= self.role != Role::Input && self.kind == FieldKind::Flag;
        details.options = if details.is_selection() { self.values()? } else { Vec::new() };
        details.pattern = details.pattern.filter(|pattern| self.is_free_text() && !pattern.trim().is_empty());
        details.compares.retain(|_| self.kind == FieldKind::Flag);
        details.needs.retain(|_| self.is_free_text());
        details.messages.retain(|_, message| !message.trim().is_empty());
        Ok(details)
    }

    /// An end of the range, or a start.
    fn value(&self, text: &str) -> Result<Option<Decimal>, String> {
        match (self.details.calendar().filter(|_| !text.trim().is_empty()), Calendar::read(text)) {
            (None, _) => self.number(text),
            (Some(wanted), Some(Ok((calendar, value)))) if calendar == wanted => Ok(Some(value.into())),
            (_, Some(Err(problem))) => Err(problem.message(text.trim())),
            (Some(wanted), _) => Err(format!(
                "“{}” cannot be read as {}. Write it like {}.",
                text.trim(),
                Format::Moment(wanted).one(),
                wanted.example()
            )),
        }
    }

    /// The start of a remembered value. It follows a choice that is renamed.
    pub(super) fn start(&self, typed: &str) -> Result<Value, String> {
        let was_it = |choice: &&Choice| choice.was.as_ref().is_some_and(|was| key(was) == key(typed));
        match (self.kind, key(typed).as_str()) {
            (_, "") => Err("Give the value that it starts with.".to_owned()),
            (FieldKind::Flag, "yes" | "true") => Ok(Value::Flag(true)),
            (FieldKind::Flag, "no" | "false") => Ok(Value::Flag(false)),
            (FieldKind::Flag, _) => Err("It must start as yes or no.".to_owned()),
            (FieldKind::Choice, _) => {
                Ok(Value::Text(spaced(self.choices.iter().find(was_it).map_or(typed, |choice| &choice.name))))
            }
            _ => Ok(Value::Text(self.details.written(self.value(typed)?.unwrap_or_default()))),
        }
    }

    fn values(&self) -> Result<Vec<String>, String> {
        let mut values: Vec<String> = Vec::new();
        for value in self.choices.iter().map(|choice| spaced(&choice.name)).filter(|value| !value.is_empty()) {
            if values.iter().any(|known| key(known) == key(&value)) {
                return Err(format!("“{value}” is in the list twice."));
            }
            values.push(value);
        }
        if values.is_empty() { Err("List at least one choice.".to_owned()) } else { Ok(values) }
    }

    fn range(&self) -> Result<Range, String> {
        let bound = |end: &End| -> Result<_, String> {
            Ok(self.value(&end.value)?.map(|value| Bound { value, excluded: end.excluded }))
        };
        let range = Range { low: bound(&self.low)?, high: bound(&self.high)? };
        match (range.low, range.high) {
            (Some(low), Some(high)) if low.value > high.value => Err(format!(
                "The lower limit, {}, is above the upper limit, {}.",
                self.low.value.trim(),
                self.high.value.trim()
            )),
            _ => Ok(range),
        }
    }

    fn number(&self, text: &str) -> Result<Option<Decimal>, String> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(None);
        }
        let Ok(ExprKind::Number(number)) = parse_expression(text).map(|parsed| parsed.kind) else {
            return Err(format!("“{text}” cannot be read as a number. Write it like 1500 or 2.5."));
        };
        match self.kind {
            FieldKind::Text if number.is_sign_negative() => Err("A length cannot be negative.".to_owned()),
            FieldKind::Text | FieldKind::Integer if !number.is_integer() => {
                Err(format!("{text} is not a whole number."))
            }
            _ => Ok(Some(number)),
        }
    }
}
