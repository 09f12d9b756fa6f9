//! A feature in the fragment of an address, which browsers send to no server.

use super::LoadError;
use super::packing::{pack, unpack};
use crate::limits::{MAX_LINK_BYTES, MAX_LINK_LENGTH};
use crate::project::{Content, Documentation, Id, Item, Project};
use std::sync::Arc;

const PREFIX: &str = "#feature=";

/// A feature, in a project of just what it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub feature: Id,
    pub project: Project,
}

impl Shared {
    /// `upstream` has the features that it starts from, directly or not. They go without their tests.
    pub fn new(project: &Project, feature: Id, upstream: &[Id], with_tests: bool) -> Self {
        let wanted = |id: &Id| *id == feature || upstream.contains(id);
        let content = |item: &Item| match &item.content {
            Content::Feature(own) if wanted(&item.id) => {
                Some(Content::Feature(Arc::new(own.for_others(with_tests && item.id == feature))))
            }
            Content::Context(shared) => {
                let features: Option<Vec<Id>> =
                    shared.features.as_ref().map(|chosen| chosen.iter().copied().filter(wanted).collect());
                let applies = features.as_ref().is_none_or(|chosen| !chosen.is_empty());
                applies.then(|| Content::Context(Arc::new(Documentation { features, ..(**shared).clone() })))
            }
            _ => None,
        };
        let flat = |(_, item): (usize, &Item)| {
            Some(Item { id: item.id, parent: None, name: item.name.clone(), content: content(item)? })
        };
        let mut excerpt = Project::new(project.item(feature).map_or("", |item| &item.name));
        excerpt.items = project.outline().into_iter().filter_map(flat).collect();
        Self { feature, project: excerpt }
    }

    /// With its `#`. `None` if it is past the limits of a link.
    pub fn to_fragment(&self) -> Option<String> {
        let json = Some(self.project.to_compact_json()).filter(|json| json.len() < MAX_LINK_BYTES)?;
        Some(format!("{PREFIX}{}.{}", self.feature, pack(&json))).filter(|link| link.len() <= MAX_LINK_LENGTH)
    }

    /// `None` if the fragment is no shared feature.
    pub fn from_fragment(fragment: &str) -> Option<Result<Self, LoadError>> {
        let read = |rest: &str| {
            if rest.len() > MAX_LINK_LENGTH {
                return Err(LoadError::Swells(MAX_LINK_LENGTH));
            }
            // Mail programs wrap long lines, and take the end of the sentence for a part of the link.
            let rest =
                ["%0D", "%0A", "%20", "%3E", "%22"].iter().fold(rest.to_owned(), |rest, gap| rest.replace(gap, ""));
            let (id, packed) = rest.split_once('.').unwrap_or_default();
            let packed = packed.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']);
            let project = Project::from_json(&unpack(packed, MAX_LINK_BYTES)?)?;
            let feature = id.parse().ok().filter(|id| project.feature(*id).is_some());
            Ok(Self { feature: feature.ok_or(LoadError::Damaged("it names no feature".to_owned()))?, project })
        };
        fragment.strip_prefix(PREFIX).map(read)
    }
}
