//! One undo history for everything in a project.

use super::{Id, Project};
use crate::limits::MAX_UNDO_STEPS;
use std::collections::VecDeque;
use std::mem;

#[derive(Debug, Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    label: String,
    /// The item that was open, to show the user what changes back.
    item: Option<Id>,
    project: Project,
}

impl History {
    /// Notes the project as it was before a change. With `continued`, a change like the last one
    /// joins its step, as the keys of one run of typing do.
    pub fn record(&mut self, label: &str, item: Option<Id>, before: Project, continued: bool) {
        let joins = continued && self.future.is_empty();
        if joins && self.past.back().is_some_and(|last| last.label == label && last.item == item) {
            return;
        }
        self.future.clear();
        self.past.push_back(Step { label: label.to_owned(), item, project: before });
        if self.past.len() > MAX_UNDO_STEPS {
            self.past.pop_front();
        }
    }

    /// Returns the item that was open at the change.
    pub fn undo(&mut self, project: &mut Project) -> Option<Id> {
        let mut step = self.past.pop_back()?;
        mem::swap(project, &mut step.project);
        self.future.push(step);
        self.future.last()?.item
    }

    /// Returns the item that was open at the change.
    pub fn redo(&mut self, project: &mut Project) -> Option<Id> {
        let mut step = self.future.pop()?;
        mem::swap(project, &mut step.project);
        self.past.push_back(step);
        self.past.back()?.item
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.past.back().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }
}
