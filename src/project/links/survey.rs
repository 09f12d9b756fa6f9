//! Who publishes what and who uses it, across a project.

use super::{Link, Memory, Web};
use crate::model::key;
use crate::project::Source;
use serde::{Deserialize, Serialize};

/// A feature's place in its project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// What its tests would now be generated from.
    pub model: String,
    /// Those that are published come first.
    pub states: Vec<Offer>,
    /// Its `given` lines that name a state of another feature.
    pub uses: Vec<Use>,
    /// What is wrong with any of its `given` lines.
    pub problems: Vec<String>,
    /// The length of the longest chain of features before it.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    /// `None` if it is not published.
    pub description: Option<String>,
    /// Whether it should be published, but no steps lead there.
    pub unreachable: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Use {
    /// Its place among the features.
    pub feature: usize,
    pub state: String,
}

/// One for each feature, in their order.
pub fn survey(features: &[Source], memory: &mut Memory) -> Vec<Standing> {
    let features = features.iter().map(|each| (each.name.as_str(), memory.model(each))).collect();
    let web = Web::new(features, memory);
    let mut all: Vec<Standing> = web.links().into_iter().enumerate().map(|(at, link)| web.standing(at, link)).collect();
    memory.age();
    for (at, depth) in depths(&all).into_iter().enumerate() {
        all[at].depth = depth;
    }
    all
}

impl Web<'_> {
    fn standing(&self, at: usize, link: Link) -> Standing {
        let (model, declared) = (format!("{}{}", self.models[at], link.precondition), &self.declared[at].states);
        let published = if declared.is_empty() { [].into() } else { self.published(&model) };
        let offer = |(id, state): (&String, &super::declared::State)| {
            let description = published.iter().find(|each| key(&each.name) == *id).map(|each| each.description.clone());
            let unreachable = description.is_none() && state.asked && !state.withdrawn;
            Offer { name: state.name.clone(), description, unreachable }
        };
        let mut states: Vec<Offer> = declared.iter().map(offer).collect();
        states.sort_by_key(|state| state.description.is_none());
        let uses = link.targets.into_iter().map(|(feature, state)| Use { feature, state }).collect();
        Standing {
            model,
            states,
            uses,
            problems: link.findings.into_iter().map(|each| each.message).collect(),
            depth: 0,
        }
    }
}

/// A cycle is cut at its first feature.
fn depths(all: &[Standing]) -> Vec<usize> {
    let mut depths: Vec<Option<usize>> = vec![None; all.len()];
    let open = |depths: &[Option<usize>]| (0..all.len()).filter(|at| depths[*at].is_none()).collect::<Vec<_>>();
    while let Some(&first) = open(&depths).first() {
        let mut ready = open(&depths);
        ready.retain(|&at| all[at].uses.iter().all(|used| depths[used.feature].is_some()));
        for at in if ready.is_empty() { vec![first] } else { ready } {
            depths[at] =
                Some(all[at].uses.iter().filter_map(|used| Some(depths[used.feature]? + 1)).max().unwrap_or(0));
        }
    }
    depths.into_iter().flatten().collect()
}
