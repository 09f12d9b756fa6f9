//! The feature that a file becomes when the user opens it.

use super::Feature;
use crate::finding::{Finding, Kind, Severity};
use crate::formats::requirements::{self, Document};
use crate::formats::{Import, bpmn, dmn, graphwalker, pict};
use crate::limits::MAX_TEXT_BYTES;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub name: String,
    pub requirements: String,
    pub model: Option<String>,
    /// What could not be carried over.
    pub findings: Vec<Finding>,
}

impl Opened {
    /// The endings that a file picker should offer; the first is a whole project's.
    pub const EXTENSIONS: &str = ".json,.txt,.md,.markdown,.docx,.xlsx,.xlsm,.csv,.tsv,.feature,.reqif,.reqifz,.html,.htm,.model,.pict,.dmn,.bpmn,.xml";

    /// Whether the file is for `Project::from_json` rather than for [`Self::from_file`].
    pub fn is_project(file: &str, text: &str) -> bool {
        let has_key = |key: &str| text.split(key).skip(1).any(|after| after.trim_start().starts_with(':'));
        file.to_lowercase().ends_with(".json") && (has_key("\"casewright\"") || !has_key("\"models\""))
    }

    /// The requirements in a file; nothing if it is of a kind that holds a model or a project.
    pub fn document(file: &str, bytes: &[u8]) -> Result<Option<Document>, String> {
        let extension = file.rsplit_once('.').map_or("txt", |(_, extension)| extension);
        let is_model = extension.eq_ignore_ascii_case("txt") && str::from_utf8(bytes).is_ok_and(pict::is_model);
        (requirements::is_document(file, bytes) && !is_model).then(|| requirements::read(file, bytes)).transpose()
    }

    /// A document as one feature, with the sheet and the columns that were guessed.
    pub fn from_document(Document { name, sheets, likeliest, mut notes }: Document) -> Result<Self, String> {
        let sheet = &sheets[likeliest];
        if sheets.len() > 1 && sheet.table().is_some() {
            notes.push(format!("Of its {} sheets, only “{}” was read.", sheets.len(), sheet.name));
        }
        let findings = notes.into_iter().map(|note| Finding::new(Kind::Assumption, Severity::Note, note)).collect();
        let requirements = Some(sheet.requirements(None)).filter(|text| !text.trim().is_empty());
        Self { name, requirements: requirements.ok_or("No row of it holds a requirement.")?, model: None, findings }
            .within_limit()
    }

    /// Goes by the file's ending. The error is a sentence for the user.
    pub fn from_file(file: &str, text: String) -> Result<Self, String> {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, "txt"));
        let empty = Self { name: stem.to_owned(), ..Self::default() };
        let opened = match extension.to_lowercase().as_str() {
            _ if Self::is_pict(extension, &text) => Self::from_pict(stem, &text, pict::Flags::default())?,
            _ if requirements::is_document(file, text.as_bytes()) => {
                Self::from_document(requirements::read(file, text.as_bytes())?)?
            }
            "model" => Self { model: Some(text), ..empty },
            "bpmn" => empty.with(bpmn::import(&text)?),
            "xml" if text.contains(bpmn::NAMESPACE) && !text.contains("/spec/DMN/") => empty.with(bpmn::import(&text)?),
            "dmn" | "xml" => empty.with(dmn::import(&text)?),
            "json" => empty.with(graphwalker::import(&text)?),
            _ => return Err(format!("Casewright opens files that end in {}.", Self::EXTENSIONS.replace(',', ", "))),
        };
        opened.within_limit()
    }

    fn within_limit(self) -> Result<Self, String> {
        if self.model.as_ref().unwrap_or(&self.requirements).len() > MAX_TEXT_BYTES {
            return Err(format!("A feature can hold at most {} MB of text.", MAX_TEXT_BYTES / 1_000_000));
        }
        Ok(self)
    }

    /// PICT models have no fixed ending, and are told by their content too.
    fn is_pict(extension: &str, text: &str) -> bool {
        match extension.to_lowercase().as_str() {
            "pict" => true,
            "md" | "json" | "xml" | "dmn" | "bpmn" | "csv" | "tsv" => false,
            "model" if !text.trim_end().ends_with(';') => false,
            _ => pict::is_model(text),
        }
    }

    /// A PICT model that needs flags to be read.
    pub fn from_pict(name: &str, text: &str, flags: pict::Flags) -> Result<Self, String> {
        Ok(Self { name: name.to_owned(), ..Self::default() }.with(pict::import(text, flags)?))
    }

    fn with(self, Import { name, model, findings }: Import) -> Self {
        Self { name: if name.trim().is_empty() { self.name } else { name }, model: Some(model), findings, ..self }
    }

    pub fn feature(&self) -> Feature {
        self.model.as_deref().map_or_else(|| Feature::from_requirements(&self.requirements), Feature::from_model)
    }
}
