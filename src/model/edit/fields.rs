//! Adding, changing and deleting fields, as a form describes them.

use super::names::Meaning;
use super::{Draft, Edited, Sketch, erased, gone, key, mentions, tidy};
use crate::data::{Calendar, Details, Format};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::parse_expression;
use crate::model::syntax::*;
use crate::value::Value;
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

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

    fn declaration(&self) -> Result<Declaration, String> {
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
    fn start(&self, typed: &str) -> Result<Value, String> {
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

pub(super) fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Adds a field, or changes the one that is called `was`. Rules follow its new name and those of its choices.
pub fn save(text: &str, was: Option<&str>, form: &FieldForm) -> Edited {
    let mut draft = Draft::new(text);
    match was {
        Some(was) => draft.change_field(was, form)?,
        None => draft.add_field(form)?,
    }
    draft.finish()
}

/// Deletes a field with the conditions that test it and the effects that set it.
/// In a calculation it becomes `?`.
pub fn delete(text: &str, name: &str) -> Edited {
    let mut draft = Draft::new(text);
    draft.delete_field(name)?;
    draft.finish()
}

impl Draft<'_> {
    fn checked(&self, form: &FieldForm, own_line: Option<usize>) -> Result<Declaration, String> {
        let field = form.declaration()?;
        match self.field(&field.name) {
            Some((line, other)) if Some(line) != own_line => Err(format!("There already is a field “{}”.", other.name)),
            _ => Ok(field),
        }
    }

    pub fn add_field(&mut self, form: &FieldForm) -> Result<(), String> {
        self.add(StatementKind::Field(self.checked(form, None)?));
        self.set_memory(&form.name, form)
    }

    pub fn memory(&self, field: &str) -> Memory {
        let mut memory = Memory::default();
        for (.., behaviour) in self.behaviours() {
            match behaviour {
                Behaviour::Initially(name, value) if key(name) == key(field) => memory.start = Some(value.to_string()),
                Behaviour::Once(name) if key(name) == key(field) => memory.once = true,
                _ => {}
            }
        }
        memory
    }

    /// Brings `initially`, `once` and `action` in line with the form of the field that was called `was`.
    fn set_memory(&mut self, was: &str, form: &FieldForm) -> Result<(), String> {
        let (memory, name, was) =
            (form.memory.clone().unwrap_or_else(|| self.memory(was)), spaced(&form.name), key(was));
        let is_input = form.role == Role::Input;
        let start = memory.start.filter(|_| !is_input).map(|typed| form.start(&typed)).transpose()?;
        let mut start = start.map(|value| Behaviour::Initially(name.clone(), value));
        let mut once = (memory.once && is_input).then(|| Behaviour::Once(name.clone()));
        self.remove_behaviours(|behaviour| {
            let new = match behaviour {
                Behaviour::Initially(own, _) if key(own) == was => start.take(),
                Behaviour::Once(own) if key(own) == was => once.take(),
                Behaviour::Action { inputs, .. } => {
                    inputs.iter_mut().filter(|input| key(input) == was).for_each(|input| input.clone_from(&name));
                    return false;
                }
                _ => return false,
            };
            new.map(|new| *behaviour = new).is_none()
        });
        start.into_iter().chain(once).for_each(|behaviour| self.add_behaviour(behaviour, Vec::new()));
        Ok(())
    }

    pub fn change_field(&mut self, was: &str, form: &FieldForm) -> Result<(), String> {
        let (line, old) = self.field(was).ok_or_else(gone)?;
        let field = Declaration { name_span: old.name_span, ..self.checked(form, Some(line))? };
        let (renamed, was) = (field.name != old.name, key(was));
        let mut lost = None;
        let asked = self.questions_about(old);
        let compared = self.comparisons_mut().flatten();
        compared.filter(|name| key(name) == was).for_each(|name| name.clone_from(&field.name));
        self.each_name(&mut |name, meaning| match meaning {
            Meaning::Field(used) if used == was && renamed => name.kind = ExprKind::Name(field.name.clone()),
            Meaning::Field(used) if let Some(option) = asked.get(used) => {
                let was_it = |choice: &&Choice| choice.was.as_ref() == option.as_ref();
                let option = option
                    .as_ref()
                    .map(|old| form.choices.iter().find(was_it).map_or(old.clone(), |choice| spaced(&choice.name)));
                let question = option.map_or_else(|| "is empty".to_owned(), |option| format!("has {option}"));
                name.kind = ExprKind::Name(format!("{} {question}", field.name));
            }
            Meaning::Value { field, value } if field == was => {
                let was_this = |choice: &&Choice| choice.was.as_ref().is_some_and(|old| key(old) == value);
                let is_this = |choice: &&Choice| key(&spaced(&choice.name)) == value;
                match form.choices.iter().find(was_this).or_else(|| form.choices.iter().find(is_this)) {
                    Some(choice) if choice.was.as_ref() == Some(&choice.name) => {}
                    Some(choice) if !choice.name.trim().is_empty() => name.kind = ExprKind::Name(spaced(&choice.name)),
                    _ => lost = Some(value.to_owned()),
                }
            }
            _ => {}
        });
        if let Some(value) = lost {
            return Err(format!("A rule uses the choice “{value}”. Change that rule first, or rename the choice."));
        }
        for effect in self.effects_mut().filter(|effect| renamed && key(&effect.target) == was) {
            effect.target.clone_from(&field.name);
        }
        *self.kind_mut(line)? = StatementKind::Field(field);
        self.set_memory(&was, form)
    }

    /// The keys of "code is empty" and "toppings has ham", each with the option that it names.
    fn questions_about(&self, field: &Declaration) -> FxHashMap<String, Option<String>> {
        let options = field.details.options.iter().map(|option| (format!("has {option}"), Some(option.clone())));
        let all = options
            .chain([("is empty".to_owned(), None)])
            .map(|(asked, option)| (key(&format!("{} {asked}", field.name)), option));
        all.filter(|(name, _)| self.field(name).is_none()).collect()
    }

    pub fn delete_field(&mut self, name: &str) -> Result<(), String> {
        let (line, field) = self.field(name).ok_or_else(gone)?;
        let asked = self.questions_about(field);
        // A name that nobody can type tells the field from a choice of the same name.
        const DOOMED: &str = "\0";
        let name = key(name);
        self.comparisons_mut().filter(|names| names.iter().any(|own| key(own) == name)).for_each(Vec::clear);
        self.each_name(&mut |used, meaning| {
            if matches!(meaning, Meaning::Field(used) if used == name || asked.contains_key(used)) {
                used.kind = ExprKind::Name(DOOMED.to_owned());
            }
        });
        self.each_simple_condition(&mut |condition| {
            if mentions(condition).iter().any(|used| used == DOOMED) {
                *condition = erased();
            }
        });
        self.each_name(&mut |used, meaning| {
            if meaning == Meaning::Field(DOOMED) {
                used.kind = ExprKind::Unknown;
            }
        });
        self.effects_mut().filter(|effect| key(&effect.target) == name).for_each(|effect| effect.value = erased());
        self.remove_behaviours(|behaviour| match behaviour {
            Behaviour::Initially(own, _) | Behaviour::Once(own) => key(own) == name,
            Behaviour::Action { inputs, .. } => {
                inputs.retain(|input| key(input) != name);
                false
            }
            _ => false,
        });
        self.drop_erased_sketches();
        self.lines[line] = None;
        Ok(())
    }

    pub fn drop_erased_sketches(&mut self) {
        self.sketches.retain_mut(|sketch| match sketch {
            Sketch::Cause(condition) => tidy::expression(condition),
            Sketch::Effect(effect) | Sketch::Any(effect) => tidy::expression(&mut effect.value),
        });
    }
}
