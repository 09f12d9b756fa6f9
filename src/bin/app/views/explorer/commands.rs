//! What the explorer can do, by pointer, menu or key.

use crate::browser::{find, focus_soon};
use crate::state::Workspace;
use crate::widgets::{MenuItem, Menus, step_through};
use casewright::project::{Content, Feature, Id, Item, Place, Project};
use leptos::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;
use web_sys::KeyboardEvent;

#[derive(Clone, Copy)]
pub struct Tree {
    pub workspace: Workspace,
    pub menus: Menus,
    pub collapsed: RwSignal<BTreeSet<Id>>,
    /// The row that keys act on.
    pub cursor: RwSignal<Option<Id>>,
    pub renaming: RwSignal<Option<Id>>,
    pub dragged: RwSignal<Option<Id>>,
    pub drop_place: RwSignal<Option<Place>>,
}

impl Tree {
    pub fn new(workspace: Workspace, menus: Menus) -> Self {
        Self {
            workspace,
            menus,
            collapsed: RwSignal::default(),
            cursor: RwSignal::default(),
            renaming: RwSignal::default(),
            dragged: RwSignal::default(),
            drop_place: RwSignal::default(),
        }
    }

    /// The items that are not inside a collapsed folder, with their depths.
    pub fn rows(self) -> Vec<(usize, Item)> {
        let (project, collapsed) = (self.workspace.project.read(), self.collapsed.read());
        let mut deepest = usize::MAX;
        let shown = |(depth, item): &(usize, &Item)| {
            let shown = *depth <= deepest;
            if shown {
                deepest = if collapsed.contains(&item.id) { *depth } else { usize::MAX };
            }
            shown
        };
        project.outline().into_iter().filter(shown).map(|(depth, item)| (depth, item.clone())).collect()
    }

    fn project(self) -> Project {
        self.workspace.project.get_untracked()
    }

    fn is_folder(self, id: Id) -> bool {
        self.project().item(id).is_some_and(|item| item.content == Content::Folder)
    }

    /// Opens the folders around an item, and puts the cursor on it.
    pub fn reveal(self, id: Id) {
        self.project().ancestors(id).for_each(|folder| _ = self.collapsed.write().remove(&folder.id));
        self.cursor.set(Some(id));
    }

    pub fn focus(self, id: Id) {
        self.reveal(id);
        focus_soon(format!("#item-{id}"));
    }

    pub fn activate(self, id: Id) {
        self.cursor.set(Some(id));
        if !self.is_folder(id) {
            self.workspace.show(Some(id));
        } else if !self.collapsed.write().remove(&id) {
            self.collapsed.write().insert(id);
        }
    }

    pub fn relocate(self, id: Id, place: Place) {
        self.workspace.rearrange("moving", |project| project.relocate(id, place));
        self.focus(id);
    }

    fn delete(self, id: Id) {
        let above = untrack(|| self.rows()).into_iter().map(|(_, item)| item.id).take_while(|&row| row != id).last();
        self.workspace.change("deleting", |project| project.remove(id));
        if let Some(next) = above.or_else(|| Some(self.project().outline().first()?.1.id)) {
            self.focus(next);
        }
    }

    /// The place one row up or down among an item's neighbours.
    fn beside(self, id: Id, up: bool) -> Option<Place> {
        let project = self.project();
        let neighbours = project.below(project.item(id)?.parent);
        let ids: Vec<Id> = neighbours.iter().filter(|(depth, _)| *depth == 0).map(|(_, item)| item.id).collect();
        let at = ids.iter().position(|&other| other == id)?;
        Some(if up { Place::Before(ids[at.checked_sub(1)?]) } else { Place::After(*ids.get(at + 1)?) })
    }

    /// Items that add something to a folder, or to the top level.
    pub fn creators(self, folder: Option<Id>) -> Vec<MenuItem> {
        let creator = |(name, content): (&'static str, Content)| {
            MenuItem::new(name, move || {
                if let Some(id) =
                    self.workspace.rearrange("adding", |project| project.add(folder, name, content.clone()))
                {
                    self.workspace.show(Some(id));
                    self.workspace.tab.set("Tests");
                    self.reveal(id);
                    self.renaming.set(Some(id));
                }
            })
        };
        let (feature, context) = (Content::Feature(Arc::default()), Content::Context(Arc::default()));
        let table = Content::Feature(Arc::new(Feature::from_model(casewright::views::combinations::EMPTY)));
        [
            ("New feature", feature),
            ("New combination table", table),
            ("New folder", Content::Folder),
            ("New context", context),
        ]
        .map(creator)
        .to_vec()
    }

    pub fn actions(self, id: Id) -> Vec<MenuItem> {
        let mut items = if self.is_folder(id) { self.creators(Some(id)) } else { Vec::new() };
        items.extend(self.is_folder(id).then_some(MenuItem::Separator));
        items.push(MenuItem::new("Rename", move || self.renaming.set(Some(id))));
        for (label, up) in [("Move up", true), ("Move down", false)] {
            items.extend(self.beside(id, up).map(|place| MenuItem::new(label, move || self.relocate(id, place))));
        }
        if !self.destinations(id).is_empty() {
            items.push(MenuItem::new("Move to…", move || self.open_menu(id, "Move to", self.destinations(id))));
        }
        items.extend([MenuItem::Separator, MenuItem::new("Delete", move || self.delete(id))]);
        items
    }

    fn destinations(self, id: Id) -> Vec<MenuItem> {
        let project = self.project();
        let mut places = vec![(None, "Top level".to_owned())];
        let mut path: Vec<&Item> = Vec::new();
        for (depth, item) in project.outline() {
            path.truncate(depth);
            path.push(item);
            if item.content == Content::Folder && path.iter().all(|step| step.id != id) {
                places.push((Some(item.id), path.iter().map(|step| &*step.name).collect::<Vec<_>>().join(" / ")));
            }
        }
        places.retain(|(folder, _)| project.item(id).is_some_and(|item| item.parent != *folder));
        let item = |(folder, label)| MenuItem::new(label, move || self.relocate(id, Place::Inside(folder)));
        places.into_iter().map(item).collect()
    }

    pub fn open_menu(self, id: Id, label: &str, items: Vec<MenuItem>) {
        if let Some(row) = find(&format!("#item-{id}")) {
            _ = row.focus();
            self.menus.open_under(&row, label, items);
        }
    }

    pub fn on_key(self, id: Id, event: &KeyboardEvent) {
        let rows = untrack(|| self.rows());
        let at = rows.iter().position(|(_, item)| item.id == id);
        if let Some(next) = step_through(event, ["ArrowUp", "ArrowDown"], at, rows.len()) {
            return self.focus(rows[next].1.id);
        }
        let expanded = self.is_folder(id).then(|| !self.collapsed.read_untracked().contains(&id));
        let project = self.project();
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() => return,
            "Enter" | " " => self.activate(id),
            "ArrowRight" if expanded == Some(false) => self.activate(id),
            "ArrowLeft" if expanded == Some(true) => self.activate(id),
            "ArrowRight" => _ = project.below(Some(id)).first().map(|(_, child)| self.focus(child.id)),
            "ArrowLeft" => _ = project.ancestors(id).next().map(|folder| self.focus(folder.id)),
            key @ ("ArrowUp" | "ArrowDown") => {
                _ = self.beside(id, key == "ArrowUp").map(|place| self.relocate(id, place))
            }
            "F2" => self.renaming.set(Some(id)),
            "Delete" => self.delete(id),
            "ContextMenu" => self.open_menu(id, "Actions", self.actions(id)),
            "F10" if event.shift_key() => self.open_menu(id, "Actions", self.actions(id)),
            _ => return,
        }
        event.prevent_default();
    }
}
