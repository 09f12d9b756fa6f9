//! Adding, changing and deleting fields.

pub use super::form::*;

use super::names::Meaning;
use super::{Draft, Edited, Sketch, erased, gone, key, mentions, tidy};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::syntax::*;
use crate::text::spaced;
use rustc_hash::FxHashMap;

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
        let field = self.checked(form, Some(line))?;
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
        for statement in self.lines.iter_mut().flatten() {
            if let StatementKind::Class(class) = &mut statement.kind
                && key(&class.target) == was
            {
                class.target.clone_from(&field.name);
            }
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
