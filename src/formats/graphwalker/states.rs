//! The states that the vertices of all models become.

use super::file::{Element, File};
use crate::formats::import::Names;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// A vertex, and the model that it is in.
pub type Vertex<'a> = (usize, &'a Element);

pub struct States<'a> {
    /// Vertices with one shared name are one state.
    pub members: Vec<Vec<Vertex<'a>>>,
    /// Pairs of states with one shared name. They stay apart where a vertex has actions, which a jump to it runs.
    pub jumps: Vec<(usize, usize)>,
    by_id: FxHashMap<(usize, &'a str), (usize, &'a Element)>,
}

impl<'a> States<'a> {
    pub fn new(file: &'a File) -> Result<Self, String> {
        let mut groups: IndexMap<Result<&str, usize>, Vec<Vertex>> = IndexMap::new();
        for (at, model) in file.models.iter().enumerate() {
            for vertex in &model.vertices {
                let shared = Some(vertex.shared_state.as_str()).filter(|name| !name.is_empty());
                groups.entry(shared.ok_or(groups.len())).or_default().push((at, vertex));
            }
        }
        let mut states = Self { members: Vec::new(), jumps: Vec::new(), by_id: FxHashMap::default() };
        for group in groups.into_values() {
            if !group.iter().any(|(_, vertex)| vertex.has_actions()) {
                states.members.push(group);
                continue;
            }
            let first = states.members.len();
            for (from, (model, _)) in group.iter().enumerate() {
                let others = (0..group.len()).filter(|to| group[*to].0 != *model);
                states.jumps.extend(others.map(|to| (first + from, first + to)));
                if states.jumps.len() > crate::limits::MAX_IMPORT_ELEMENTS {
                    return Err("Too many vertices with actions have one shared name.".to_owned());
                }
            }
            states.members.extend(group.into_iter().map(|vertex| vec![vertex]));
        }
        for (state, members) in states.members.iter().enumerate() {
            for &(model, vertex) in members {
                if states.by_id.insert((model, &vertex.id), (state, vertex)).is_some() {
                    return Err(format!("Two vertices of “{}” have the id “{}”.", file.models[model].name, vertex.id));
                }
            }
        }
        Ok(states)
    }

    /// The state and the vertex.
    pub fn find(&self, model: usize, id: &str) -> Option<(usize, &'a Element)> {
        self.by_id.get(&(model, id)).copied().filter(|_| !id.is_empty())
    }

    /// Vertices of different models that have one name are told apart by their models.
    pub fn names(&self, file: &File, taken: &mut Names) -> Vec<String> {
        let plain = |members: &[Vertex<'a>]| {
            let (named, first) = (members.iter().find(|(_, vertex)| !vertex.name.is_empty()), members[0].1);
            named.map_or(if first.shared_state.is_empty() { &first.id } else { &first.shared_state }, |(_, each)| {
                &each.name
            })
        };
        let mut homes: FxHashMap<&String, Option<usize>> = FxHashMap::default();
        for members in &self.members {
            homes.entry(plain(members)).or_insert(Some(members[0].0)).take_if(|model| *model != members[0].0);
        }
        let name = |members: &Vec<Vertex<'a>>| match plain(members) {
            name if name.is_empty() => taken.claim("vertex"),
            name if homes[name].is_none() => taken.claim(&format!("{name} ({})", file.models[members[0].0].name)),
            name => taken.claim(name),
        };
        self.members.iter().map(name).collect()
    }
}
