//! Brings a document's requirements into a project: as new features, or as an update of those that hold an older copy.
//!
//! A feature remembers a checksum of each piece that it was offered. That tells a change in the file from an edit by
//! the user, and a removed requirement from one of the user's own.

mod pieces;
mod tasks;
mod update;

pub use tasks::ReadDocument;

use super::{Content, Documentation, Feature, Id, Imported, Project, Refusal};
use crate::formats::requirements::{Layout, Sheet};
use crate::limits::{MAX_IMPORT_ROWS, MAX_TEXT_BYTES};
use crate::text::grouped;
use pieces::{pieces, sections};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use update::{Update, is_copy};

/// How many earlier choices of columns are tried on a table.
const MOST_RECALLED: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Feature,
    /// A new folder with a feature for each section.
    Sections,
    Context,
    Existing(Vec<Id>),
}

/// A feature of the project, as far as an import concerns it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// `None` for one that is still to be made.
    pub id: Option<Id>,
    pub name: String,
    pub requirements: String,
    pub imports: Vec<Imported>,
}

/// What is `None` here is guessed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub file: String,
    pub sheet: Sheet,
    pub features: Vec<Target>,
    pub layout: Option<Layout>,
    pub destination: Option<Destination>,
    /// For each row of the plan, whether it is carried out.
    pub ticks: Option<Vec<bool>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub layout: Option<Layout>,
    pub destination: Destination,
    /// The features that hold an older copy.
    pub earlier: Vec<Id>,
    pub sections: usize,
    pub rows: Vec<Row>,
    /// The features as they would be, or why that cannot be.
    pub outcome: Result<Vec<Target>, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub id: Option<String>,
    pub is_heading: bool,
    pub state: State,
    /// As in the file; empty if it is removed.
    pub text: String,
    /// As in the feature, where that differs.
    pub old: String,
    pub ticked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    New,
    Changed,
    Removed,
    /// The user has changed it, and the file has not.
    Edited,
    /// Both have changed it, or the id stands for something else here.
    Clash,
    /// It was offered before, and is not in the feature.
    LeftOut,
    Same,
}

impl Request {
    /// The error is a sentence for the user.
    pub fn plan(&self) -> Result<Plan, String> {
        let layout =
            self.layout.clone().or_else(|| self.recalled()).or(self.sheet.table().map(|table| table.guessed.clone()));
        let text = self.sheet.requirements(layout.as_ref());
        let (incoming, _) = pieces(&text);
        if incoming.len() > MAX_IMPORT_ROWS {
            return Err(format!("One import can bring {} requirements at most.", grouped(MAX_IMPORT_ROWS as u64)));
        }
        let columns = layout
            .as_ref()
            .zip(self.sheet.table())
            .filter(|(layout, table)| **layout != table.guessed)
            .map(|(layout, table)| layout.columns(&table.rows));
        let record = Imported {
            file: self.file.clone(),
            sheet: self.sheet.name.clone(),
            columns: columns.unwrap_or_default(),
            requirements: Vec::new(),
        };
        let is_earlier = is_copy(&record, &incoming);
        let holders = self.features.iter().filter(|feature| feature.imports.iter().any(&is_earlier));
        let earlier: Vec<Id> = holders.filter_map(|feature| feature.id).collect();
        let (section_of, names) = sections(&incoming);
        let destination = self.destination.clone().unwrap_or_else(|| match earlier.is_empty() {
            false => Destination::Existing(earlier.clone()),
            true if text.len() > MAX_TEXT_BYTES && names.len() > 1 => Destination::Sections,
            true => Destination::Feature,
        });
        let chosen = |feature: &&Target| matches!(&destination, Destination::Existing(ids) if feature.id.is_some_and(|id| ids.contains(&id)));
        let targets: Vec<&Target> = self.features.iter().filter(chosen).collect();
        let is_split = destination == Destination::Sections || targets.len() > 1;
        let update = Update::new(&incoming, &targets, &is_earlier);
        let mut rows = update.rows();
        rows.iter_mut().zip(self.ticks.iter().flatten()).for_each(|(row, tick)| row.ticked = *tick);
        let features = update.carried_out(&rows, &record, is_split.then_some((&section_of, &names)));
        let outcome = match features.iter().any(|feature| feature.requirements.len() > MAX_TEXT_BYTES) {
            true => Err(format!(
                "A feature can hold at most {} MB of text. Choose fewer requirements, or a feature for each section.",
                MAX_TEXT_BYTES / 1_000_000
            )),
            false => Ok(features),
        };
        Ok(Plan { layout, destination, earlier, sections: names.len(), rows, outcome })
    }

    /// The columns that the user chose for an older copy of this table.
    fn recalled(&self) -> Option<Layout> {
        let table = self.sheet.table()?;
        let records = self.features.iter().flat_map(|feature| &feature.imports);
        let mut fitting = records.filter_map(|record| Some((record, Layout::recalled(&record.columns, &table.rows)?)));
        let is_older = |(record, layout): &(&Imported, Layout)| {
            let own = Imported { file: self.file.clone(), sheet: self.sheet.name.clone(), ..Imported::default() };
            is_copy(&own, &pieces(&self.sheet.requirements(Some(layout))).0)(record)
        };
        fitting.by_ref().take(MOST_RECALLED).find(is_older).map(|(_, layout)| layout)
    }
}

impl Project {
    pub fn import_targets(&self) -> Vec<Target> {
        let target = |item: &super::Item| {
            let feature = self.feature(item.id)?;
            let (requirements, imports) = (feature.requirements.clone(), feature.imports.clone());
            Some(Target { id: Some(item.id), name: item.name.clone(), requirements, imports })
        };
        self.features().filter_map(target).collect()
    }

    /// Carries out a plan's outcome, or nothing of it, and gives the item to show.
    pub fn import(
        &mut self,
        name: &str,
        destination: &Destination,
        outcome: Vec<Target>,
    ) -> Result<Option<Id>, Refusal> {
        let mut project = self.clone();
        let folder = match destination {
            Destination::Sections => Some(project.add(None, name, Content::Folder)?),
            Destination::Existing(ids) => ids.first().and_then(|id| self.item(*id)?.parent),
            _ => None,
        };
        let mut shown = None;
        for Target { id, name: section, requirements, imports } in outcome {
            let name = if section.is_empty() { name } else { &section };
            let id = match id {
                Some(id) => id,
                None if *destination == Destination::Context => {
                    let context = Documentation { text: requirements.clone(), features: None };
                    project.add(folder, name, Content::Context(Arc::new(context)))?
                }
                None => project.add(folder, name, Content::Feature(Arc::new(Feature::default())))?,
            };
            if let Some(feature) = project.feature_mut(id) {
                (feature.requirements, feature.imports) = (requirements, imports);
            }
            shown = shown.or(Some(id));
        }
        *self = project;
        Ok(shown)
    }
}
