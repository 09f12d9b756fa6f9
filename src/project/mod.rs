//! A user's work: folders, features and documentation contexts, and how it is saved.

mod classes;
mod colleague;
mod copies;
mod example;
mod feature;
mod history;
pub mod importing;
pub mod links;
mod merge;
mod opening;
mod running;
mod saved;
pub mod search;
mod tree;

pub use crate::regeneration::{Generated, Version};
pub use colleague::{Comparison, Difference};
pub use example::Example;
pub use feature::{Feature, Imported, Job, Source};
pub use history::History;
pub use merge::{Collision, Edits, Merged, Side};
pub use opening::Opened;
pub use saved::{LoadError, Shared, store};
pub use tree::{Place, Refusal};

use crate::reader::Context;
use std::sync::Arc;

/// Names an item within its project.
pub type Id = u32;

/// Cheap to clone, since items share their content; the undo history relies on that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub name: String,
    /// Items with the same parent are shown in this order.
    items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub id: Id,
    /// The folder that it is in.
    pub parent: Option<Id>,
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Folder,
    Feature(Arc<Feature>),
    Context(Arc<Documentation>),
}

/// Fields, terms and instructions that features share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Documentation {
    pub text: String,
    /// The features that it applies to; `None` is all of them.
    pub features: Option<Vec<Id>>,
}

impl Documentation {
    pub fn applies_to(&self, feature: Id) -> bool {
        self.features.as_ref().is_none_or(|chosen| chosen.contains(&feature))
    }
}

impl Project {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), items: Vec::new() }
    }

    pub fn item(&self, id: Id) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    fn item_mut(&mut self, id: Id) -> Option<&mut Item> {
        self.items.iter_mut().find(|item| item.id == id)
    }

    pub fn feature(&self, id: Id) -> Option<&Arc<Feature>> {
        match &self.item(id)?.content {
            Content::Feature(feature) => Some(feature),
            _ => None,
        }
    }

    pub fn feature_mut(&mut self, id: Id) -> Option<&mut Feature> {
        match &mut self.item_mut(id)?.content {
            Content::Feature(feature) => Some(Arc::make_mut(feature)),
            _ => None,
        }
    }

    pub fn documentation(&self, id: Id) -> Option<&Arc<Documentation>> {
        match &self.item(id)?.content {
            Content::Context(documentation) => Some(documentation),
            _ => None,
        }
    }

    pub fn documentation_mut(&mut self, id: Id) -> Option<&mut Documentation> {
        match &mut self.item_mut(id)?.content {
            Content::Context(documentation) => Some(Arc::make_mut(documentation)),
            _ => None,
        }
    }

    /// In the explorer's order.
    pub fn features(&self) -> impl Iterator<Item = &Item> {
        self.outline().into_iter().map(|(_, item)| item).filter(|item| matches!(item.content, Content::Feature(_)))
    }

    /// The contexts that apply to a feature, in the explorer's order.
    pub fn contexts(&self, feature: Id) -> Vec<Context> {
        applying(&self.shared(), feature)
    }

    fn shared(&self) -> Vec<(&String, &Documentation)> {
        let contexts = self.outline().into_iter().filter_map(|(_, item)| match &item.content {
            Content::Context(shared) => Some((&item.name, &**shared)),
            _ => None,
        });
        contexts.collect()
    }

    /// Each feature's source, without the others.
    pub fn sources(&self) -> Vec<(Id, Source)> {
        let shared = self.shared();
        let source = |item: &Item| match &item.content {
            Content::Feature(feature) => Some((item.id, feature.source(&item.name, applying(&shared, item.id)))),
            _ => None,
        };
        self.features().filter_map(source).collect()
    }

    /// A feature's source, with those of the features that it could start from.
    pub fn source(&self, feature: Id) -> Source {
        let (own, others): (Vec<_>, Vec<_>) = self.sources().into_iter().partition(|(id, _)| *id == feature);
        let own = own.into_iter().next().unwrap_or_default().1;
        Source { others: others.into_iter().map(|(_, source)| source).collect(), ..own }
    }

    /// Every feature, read and ready to generate.
    pub fn jobs(&self) -> Vec<Job> {
        let job = |(id, source)| Some(self.feature(id)?.unlinked_job(source));
        Job::linked(self.sources().into_iter().filter_map(job).collect())
    }
}

fn applying(contexts: &[(&String, &Documentation)], feature: Id) -> Vec<Context> {
    let own = contexts.iter().filter(|(_, shared)| shared.applies_to(feature));
    own.map(|(name, shared)| Context { name: (*name).clone(), text: shared.text.clone() }).collect()
}
