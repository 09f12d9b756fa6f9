//! Creating, renaming, moving and deleting items.

use super::{Content, Id, Item, Project};
use crate::limits::{MAX_FOLDER_DEPTH, MAX_PROJECT_ITEMS};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;
use std::sync::Arc;

/// Where an item goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Last in this folder, or at the top level.
    Inside(Option<Id>),
    Before(Id),
    After(Id),
}

/// Why the tree was left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchPlace,
    IntoItself,
    TooDeep,
    TooMany,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSuchPlace => write!(out, "Items can only be put in a folder of the project."),
            Self::IntoItself => write!(out, "A folder cannot be put inside itself."),
            Self::TooDeep => write!(out, "Folders can be nested at most {MAX_FOLDER_DEPTH} deep."),
            Self::TooMany => write!(out, "A project can hold at most {MAX_PROJECT_ITEMS} items."),
        }
    }
}

impl Project {
    /// Every item with its depth, each folder followed by what it holds.
    pub fn outline(&self) -> Vec<(usize, &Item)> {
        self.below(None)
    }

    /// All that a folder holds, with depths counted from it.
    pub fn below(&self, folder: Option<Id>) -> Vec<(usize, &Item)> {
        let mut children: FxHashMap<Option<Id>, Vec<&Item>> = FxHashMap::default();
        for item in self.items.iter().rev() {
            children.entry(item.parent).or_default().push(item);
        }
        let mut take = |parent, depth| children.remove(&parent).into_iter().flatten().map(move |item| (depth, item));
        let mut waiting: Vec<(usize, &Item)> = take(folder, 0).collect();
        let mut outline = Vec::new();
        while let Some((depth, item)) = waiting.pop() {
            outline.push((depth, item));
            waiting.extend(take(Some(item.id), depth + 1));
        }
        outline
    }

    /// The folders that hold an item, innermost first.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = &Item> {
        std::iter::successors(self.item(id), |item| self.item(item.parent?)).skip(1)
    }

    /// Adds an item last in a folder. A name that is taken there gets a number.
    pub fn add(&mut self, parent: Option<Id>, name: &str, content: Content) -> Result<Id, Refusal> {
        self.check_room(parent, 0)?;
        let id = self.items.iter().map(|item| item.id).max().unwrap_or(0).checked_add(1);
        let id = id.filter(|_| self.items.len() < MAX_PROJECT_ITEMS).ok_or(Refusal::TooMany)?;
        let name = free_name(name, self.items.iter().filter(|item| item.parent == parent).map(|item| &*item.name));
        self.items.push(Item { id, parent, name, content });
        Ok(id)
    }

    /// A blank name changes nothing.
    pub fn rename(&mut self, id: Id, name: &str) {
        if let Some(item) = self.item_mut(id).filter(|_| !name.trim().is_empty()) {
            name.trim().clone_into(&mut item.name);
        }
    }

    pub fn relocate(&mut self, id: Id, place: Place) -> Result<(), Refusal> {
        let index = |id| self.items.iter().position(|item| item.id == id).ok_or(Refusal::NoSuchPlace);
        let (parent, to) = match place {
            Place::Inside(folder) => (folder, self.items.len()),
            Place::Before(other) => (self.items[index(other)?].parent, index(other)?),
            Place::After(other) => (self.items[index(other)?].parent, index(other)? + 1),
        };
        let from = index(id)?;
        if parent.is_some_and(|folder| folder == id || self.ancestors(folder).any(|item| item.id == id)) {
            return Err(Refusal::IntoItself);
        }
        self.check_room(parent, self.below(Some(id)).iter().map(|(depth, _)| depth + 1).max().unwrap_or(0))?;
        let item = Item { parent, ..self.items.remove(from) };
        self.items.insert(if to > from { to - 1 } else { to }, item);
        Ok(())
    }

    /// Deletes an item and all that it holds.
    pub fn remove(&mut self, id: Id) {
        let gone: FxHashSet<Id> = self.below(Some(id)).iter().map(|(_, item)| item.id).chain([id]).collect();
        self.items.retain(|item| !gone.contains(&item.id));
        for item in &mut self.items {
            if let Content::Context(shared) = &mut item.content
                && let Some(chosen) = &mut Arc::make_mut(shared).features
            {
                chosen.retain(|feature| !gone.contains(feature));
            }
        }
    }

    /// Gives the project a name that none of the others has.
    pub fn name_apart<'a>(&mut self, others: impl IntoIterator<Item = &'a str>) {
        self.name = free_name(&self.name, others);
    }

    /// Whether `parent` can take an item that has `levels` more below it.
    fn check_room(&self, parent: Option<Id>, levels: usize) -> Result<(), Refusal> {
        let depth = match parent {
            None => 0,
            Some(folder) if self.item(folder).is_some_and(|item| item.content == Content::Folder) => {
                self.ancestors(folder).count() + 1
            }
            Some(_) => return Err(Refusal::NoSuchPlace),
        };
        if depth + levels > MAX_FOLDER_DEPTH { Err(Refusal::TooDeep) } else { Ok(()) }
    }
}

fn free_name<'a>(wanted: &str, taken: impl IntoIterator<Item = &'a str>) -> String {
    let taken: FxHashSet<&str> = taken.into_iter().collect();
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
