//! A colleague's copy of a project: which of its items are which of ours, and taking some of them over.

use super::{Content, Id, Item, Project, Refusal};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

/// A copy beside a project. Ids are no proof that two items are one, since both sides give them out.
pub struct Comparison {
    pub copy: Project,
    /// Our id for each of the copy's features and contexts that we have too.
    ours: BTreeMap<Id, Id>,
}

/// A feature or context of the copy that is new, or not as ours.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub theirs: Id,
    pub ours: Option<Id>,
    /// Whether the copy has just what ours was in an earlier version.
    pub is_behind: bool,
}

impl Comparison {
    /// Items are the same by folder and name; else by name; else, as after renaming, by most of their text.
    pub fn new(project: &Project, copy: Project) -> Self {
        let (mut own, mut other) = (described(project), described(&copy));
        let tests: [fn(&Described, &Described) -> bool; 5] = [
            |a, b| a.path == b.path && a.item.id == b.item.id,
            |a, b| a.path == b.path,
            |a, b| a.item.name == b.item.name && (a.item.id == b.item.id || a.is_like(b)),
            |a, b| a.item.id == b.item.id && a.is_like(b),
            // A feature that was shared alone has no folder.
            |a, b| a.item.name == b.item.name && b.item.parent.is_none(),
        ];
        let mut ours = BTreeMap::new();
        for is_same in tests {
            other.retain(|theirs| {
                let kind = discriminant(&theirs.item.content);
                let at = own.iter().position(|each| discriminant(&each.item.content) == kind && is_same(each, theirs));
                at.map(|at| ours.insert(theirs.item.id, own.remove(at).item.id)).is_none()
            });
        }
        Self { copy, ours }
    }

    /// In the order of the copy's explorer.
    pub fn differences(&self, project: &Project) -> Vec<Difference> {
        let difference = |(_, item): (usize, &Item)| {
            let ours = self.ours.get(&item.id).copied();
            let is_behind = match (ours.and_then(|id| project.item(id)).map(|item| &item.content), &item.content) {
                (_, Content::Folder) => return None,
                (Some(Content::Context(own)), Content::Context(theirs)) if own.text == theirs.text => return None,
                (Some(Content::Feature(own)), Content::Feature(theirs)) if own.runs_with(theirs) != own.runs => false,
                (Some(Content::Feature(own)), Content::Feature(theirs)) if own.says_the_same_as(theirs) => return None,
                (Some(Content::Feature(own)), Content::Feature(theirs)) => {
                    own.once_was(theirs) && theirs.in_place_of(own) == **own
                }
                _ => false,
            };
            Some(Difference { theirs: item.id, ours, is_behind })
        };
        self.copy.outline().into_iter().filter_map(difference).collect()
    }

    /// Puts content in the place of our counterparts of these items of the copy, or adds it in folders named as
    /// theirs. Nothing is deleted. Contexts then apply to the features that were taken as they do in the copy.
    pub fn merge(&self, project: &mut Project, taken: Vec<(Id, Content)>) -> Result<(), Refusal> {
        let (mut merged, mut ours) = (project.clone(), self.ours.clone());
        let ids: FxHashSet<Id> = taken.iter().map(|(id, _)| *id).collect();
        for (theirs, content) in taken {
            match (ours.get(&theirs).and_then(|id| merged.item_mut(*id)), content) {
                (Some(Item { content: Content::Context(own), .. }), Content::Context(new)) => {
                    Arc::make_mut(own).text.clone_from(&new.text);
                }
                (Some(item), content) => item.content = content,
                (None, content) => _ = ours.insert(theirs, self.add(&mut merged, theirs, content)?),
            }
        }
        let features: Vec<Id> = merged.features().map(|item| item.id).collect();
        let counterparts = self.copy.features().filter_map(|item| Some((item.id, *ours.get(&item.id)?)));
        let counterparts: FxHashMap<Id, Id> = counterparts.map(|(theirs, own)| (own, theirs)).collect();
        for (theirs, own) in &ours {
            let (Some(shared), Some(before)) = (self.copy.documentation(*theirs), merged.documentation(*own)) else {
                continue;
            };
            let is_new = !self.ours.contains_key(theirs);
            let applies = |feature: &Id| match counterparts.get(feature).filter(|id| is_new || ids.contains(id)) {
                Some(counterpart) => shared.applies_to(*counterpart),
                None => !is_new && before.applies_to(*feature),
            };
            let chosen: Vec<Id> = features.iter().copied().filter(applies).collect();
            let is_for_all = chosen == features && if is_new { shared } else { before }.features.is_none();
            if is_new || features.iter().any(|id| before.applies_to(*id) != chosen.contains(id)) {
                _ = merged.documentation_mut(*own).map(|own| own.features = (!is_for_all).then_some(chosen));
            }
        }
        *project = merged;
        Ok(())
    }

    fn add(&self, project: &mut Project, theirs: Id, content: Content) -> Result<Id, Refusal> {
        let mut parent = None;
        for folder in self.copy.ancestors(theirs).collect::<Vec<_>>().into_iter().rev() {
            let is_it =
                |item: &&Item| (item.parent, &item.name, &item.content) == (parent, &folder.name, &Content::Folder);
            parent = Some(match project.items.iter().find(is_it) {
                Some(own) => own.id,
                None => project.add(parent, &folder.name, Content::Folder)?,
            });
        }
        project.add(parent, &self.copy.item(theirs).ok_or(Refusal::NoSuchPlace)?.name, content)
    }
}

struct Described<'a> {
    item: &'a Item,
    /// The names of its folders, then its own.
    path: Vec<&'a str>,
    lines: FxHashSet<&'a str>,
}

impl Described<'_> {
    /// Whether at least half the lines of the shorter are in the other.
    fn is_like(&self, other: &Self) -> bool {
        let common = self.lines.intersection(&other.lines).count();
        common > 0 && 2 * common >= self.lines.len().min(other.lines.len())
    }
}

fn described(project: &Project) -> Vec<Described<'_>> {
    let (mut all, mut path) = (Vec::new(), Vec::new());
    for (depth, item) in project.outline() {
        path.truncate(depth);
        path.push(item.name.as_str());
        let text = match &item.content {
            Content::Folder => continue,
            Content::Context(shared) => &shared.text,
            Content::Feature(feature) => feature
                .edits
                .as_ref()
                .filter(|_| feature.requirements.is_empty())
                .map_or(&feature.requirements, |edits| &edits.text),
        };
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        all.push(Described { item, path: path.clone(), lines });
    }
    all
}
