//! GraphWalker's JSON. Any part can be missing, null or blank.

use crate::formats::import::{script, xml::one_line};
use crate::limits::{MAX_IMPORT_BYTES, MAX_IMPORT_ELEMENTS};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(expecting = "an object with a list of models")]
pub struct File {
    #[serde(default, deserialize_with = "line")]
    pub name: String,
    #[serde(default, deserialize_with = "or_default")]
    pub models: Vec<Model>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a model")]
pub struct Model {
    #[serde(deserialize_with = "line")]
    pub name: String,
    #[serde(deserialize_with = "line")]
    pub generator: String,
    #[serde(deserialize_with = "line")]
    pub start_element_id: String,
    #[serde(deserialize_with = "or_default")]
    pub actions: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub requirements: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub vertices: Vec<Element>,
    #[serde(deserialize_with = "or_default")]
    pub edges: Vec<Element>,
    #[serde(deserialize_with = "or_default")]
    pub predefined_path_edge_ids: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a vertex or an edge")]
pub struct Element {
    #[serde(deserialize_with = "line")]
    pub id: String,
    #[serde(deserialize_with = "line")]
    pub name: String,
    #[serde(deserialize_with = "or_default")]
    pub actions: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub requirements: Vec<String>,
    #[serde(deserialize_with = "line")]
    pub shared_state: String,
    #[serde(deserialize_with = "or_default")]
    pub guard: String,
    #[serde(deserialize_with = "line")]
    pub source_vertex_id: String,
    #[serde(deserialize_with = "line")]
    pub target_vertex_id: String,
    #[serde(deserialize_with = "line")]
    weight: String,
    #[serde(deserialize_with = "line")]
    dependency: String,
}

impl Element {
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    pub fn has_actions(&self) -> bool {
        self.actions.iter().any(|action| !action.trim().is_empty())
    }

    pub fn is_weighted(&self) -> bool {
        [&self.weight, &self.dependency].iter().any(|number| number.contains(|digit| ('1'..='9').contains(&digit)))
    }
}

fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(json: D) -> Result<T, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}

/// Text on one line. As in GraphWalker, a number serves too.
fn line<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    match serde_json::Value::deserialize(json)? {
        serde_json::Value::Null => Ok(String::new()),
        serde_json::Value::String(text) => Ok(one_line(&text)),
        serde_json::Value::Number(number) => Ok(number.to_string()),
        _ => Err(serde::de::Error::custom("expected text")),
    }
}

pub fn read(json: &str) -> Result<File, String> {
    if json.len() > MAX_IMPORT_BYTES {
        return Err(format!("A GraphWalker file can have {} MB at most.", MAX_IMPORT_BYTES / 1_000_000));
    }
    // GraphWalker allows comments. Their line breaks stay, so that errors name the right line.
    let mut strict = String::new();
    for token in script::tokens(json.trim_start_matches('\u{feff}')) {
        if script::is_comment(token) { strict.extend(token.matches('\n')) } else { strict += token }
    }
    let file: File =
        serde_json::from_str(&strict).map_err(|error| format!("This is not a GraphWalker model: {error}."))?;
    if file.models.iter().all(|model| model.vertices.is_empty()) {
        return Err("This file holds no GraphWalker model with a vertex.".to_owned());
    }
    if file.models.iter().map(|model| 1 + model.vertices.len() + model.edges.len()).sum::<usize>() > MAX_IMPORT_ELEMENTS
    {
        return Err(format!("A GraphWalker file can have {MAX_IMPORT_ELEMENTS} vertices and edges at most."));
    }
    Ok(file)
}
