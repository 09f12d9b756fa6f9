//! A feature.

use super::generated::{Generated, load_generated, save_generated};
use super::options::{SavedOptions, load_options, save_options};
use super::{Lines, is_default};
use crate::project::{self, Feature};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedFeature {
    requirements: Lines,
    #[serde(skip_serializing_if = "Option::is_none")]
    edits: Option<Edits>,
    #[serde(default, skip_serializing_if = "is_default")]
    options: SavedOptions,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<Generated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own_suite: Option<Lines>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edits {
    base: Lines,
    text: Lines,
}

pub fn save_feature(feature: &Feature) -> SavedFeature {
    SavedFeature {
        requirements: Lines::of(&feature.requirements),
        edits: feature.edits.as_ref().map(|edits| Edits { base: Lines::of(&edits.base), text: Lines::of(&edits.text) }),
        options: save_options(&feature.options),
        generated: feature.generated.as_deref().map(save_generated),
        own_suite: (!feature.own_suite.is_empty()).then(|| Lines::of(&feature.own_suite)),
    }
}

pub fn load_feature(feature: SavedFeature) -> Result<Feature, String> {
    Ok(Feature {
        requirements: feature.requirements.text(),
        edits: feature.edits.map(|edits| project::Edits { base: edits.base.text(), text: edits.text.text() }),
        options: load_options(feature.options)?,
        generated: feature.generated.map(load_generated).transpose()?.map(Arc::new),
        own_suite: feature.own_suite.map(Lines::text).unwrap_or_default(),
    })
}
