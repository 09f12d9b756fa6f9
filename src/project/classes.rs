//! The user's own data classes. Each is a line in a context that applies to every feature.

use super::{Content, Documentation, Id, Project};
use crate::data::OwnClass;
use std::sync::Arc;

/// The context that new classes go into.
const HOME: &str = "Data classes";

impl Project {
    fn contexts_for_all(&self) -> Vec<(Id, &str, &str)> {
        let shared = self.outline().into_iter().filter_map(|(_, item)| match &item.content {
            Content::Context(shared) if shared.features.is_none() => {
                Some((item.id, item.name.as_str(), shared.text.as_str()))
            }
            _ => None,
        });
        shared.collect()
    }

    pub fn own_classes(&self) -> Vec<OwnClass> {
        self.contexts_for_all().into_iter().flat_map(|(.., text)| text.lines().filter_map(OwnClass::read)).collect()
    }

    /// The error is a sentence for the user.
    pub fn add_class(&mut self, class: &OwnClass) -> Result<(), String> {
        let class = OwnClass { name: class.name.trim().to_owned(), ..class.clone() };
        let clashes = |other: &OwnClass| {
            other.target == class.target && other.values.iter().any(|value| class.values.contains(value))
        };
        if class.name.is_empty() {
            return Err("Give the class a name.".to_owned());
        } else if class.values.iter().any(|value| value.trim().is_empty()) {
            return Err("Give a value. Whether a field can be empty is set in its own form.".to_owned());
        } else if let Some(other) = self.own_classes().into_iter().find(clashes) {
            return Err(format!("The class “{}” has this value already.", other.name));
        } else if OwnClass::read(&class.sentence())
            .is_none_or(|read| (read.name, read.values) != (class.name.clone(), class.values.clone()))
        {
            return Err("Its name, and that of its field, must be without brackets.".to_owned());
        }
        let home = self.contexts_for_all().into_iter().find(|(_, name, _)| *name == HOME).map(|(id, ..)| id);
        let empty = || Content::Context(Arc::new(Documentation { text: String::new(), features: None }));
        let home = home.map_or_else(|| self.add(None, HOME, empty()), Ok).map_err(|refusal| refusal.to_string())?;
        if let Some(shared) = self.documentation_mut(home) {
            shared.text = format!("{}\n- {}\n", shared.text.trim_end(), class.sentence()).trim_start().to_owned();
        }
        Ok(())
    }

    pub fn remove_class(&mut self, class: &OwnClass) {
        let is_it = |line: &str| OwnClass::read(line).as_ref() == Some(class);
        let holding = self.contexts_for_all().into_iter().filter(|(.., text)| text.lines().any(is_it));
        for id in holding.map(|(id, ..)| id).collect::<Vec<_>>() {
            if let Some(shared) = self.documentation_mut(id) {
                shared.text = shared.text.split_inclusive('\n').filter(|line| !is_it(line)).collect();
            }
        }
    }
}
