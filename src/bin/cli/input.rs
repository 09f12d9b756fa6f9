//! Reads the files that the command line is given.

use crate::arguments::Input;
use casewright::formats::export::Origin;
use casewright::limits;
use casewright::options::Options;
use casewright::project::{Content, Generated, Id, Job, Opened, Project};
use casewright::suite::Test;
use serde::Deserialize;
use std::io::Read;
use std::path::Path;

fn bytes(path: &Path) -> Result<Vec<u8>, String> {
    let failed = |error| format!("{} cannot be read: {error}.", path.display());
    let source: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path).map_err(failed)?) };
    let (mut bytes, limit) = (Vec::new(), limits::of_file(&path.to_string_lossy()));
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    match bytes.trim_ascii() {
        [] => Err(format!("{} is empty.", if path == "-" { "The input".into() } else { path.display().to_string() })),
        _ if bytes.len() > limit => Err(format!("{} is over {} MB.", path.display(), limit / 1_000_000)),
        _ => Ok(bytes),
    }
}

fn decoded(path: &Path, bytes: Vec<u8>) -> Result<String, String> {
    String::from_utf8(bytes).map_err(|_| format!("{} cannot be read: it is not UTF-8 text.", path.display()))
}

pub fn text(path: &Path) -> Result<String, String> {
    decoded(path, bytes(path)?)
}

/// A project, and some of its features.
type Work = (Project, Vec<(Id, Job)>);

/// The project of a file that holds one feature.
fn alone(opened: Opened) -> Work {
    let (feature, mut project) = (opened.feature(), Project::new(&opened.name));
    let mut job = feature.job(&opened.name, Vec::new());
    job.findings.extend(opened.findings);
    let id = project.add(None, &opened.name, Content::Feature(feature.into())).expect("an empty project has room");
    (project, vec![(id, job)])
}

pub fn choose_one<'a>(names: impl Iterator<Item = &'a String>) -> String {
    format!("Choose one feature with --feature. The project has: {}.", names.cloned().collect::<Vec<_>>().join(", "))
}

/// The features to work on; at least one.
pub fn jobs(input: &Input) -> Result<Vec<Job>, String> {
    Ok(work(input)?.1.into_iter().map(|(_, job)| job).collect())
}

/// The same with their project.
pub fn work(input: &Input) -> Result<Work, String> {
    let (path, bytes) = (&input.file, bytes(&input.file)?);
    let failed = |error| format!("{} cannot be opened. {error}", path.display());
    let name = if path == "-" { "Requirements".into() } else { path.file_name().unwrap_or_default().to_string_lossy() };
    if let Some(flags) = input.pict.given() {
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        return Ok(alone(Opened::from_pict(stem, &decoded(path, bytes)?, flags).map_err(failed)?));
    }
    if let Some(document) = Opened::document(&name, &bytes).map_err(failed)? {
        return Ok(alone(Opened::from_document(document).map_err(failed)?));
    }
    let text = decoded(path, bytes)?;
    if !Opened::is_project(&name, &text) {
        return Ok(alone(Opened::from_file(&name, text).map_err(failed)?));
    }
    let project = Project::from_json(&text).map_err(|error| failed(error.to_string()))?;
    let mut all: Vec<(Id, Job)> = project.features().map(|item| item.id).zip(project.jobs()).collect();
    if all.is_empty() {
        return Err(format!("{} has no features.", path.display()));
    }
    all.retain(|(_, job)| input.feature.as_ref().is_none_or(|name| name.to_lowercase() == job.name.to_lowercase()));
    if all.is_empty() { Err(choose_one(project.features().map(|item| &item.name))) } else { Ok((project, all)) }
}

#[derive(Deserialize)]
pub struct Previous {
    tests: Vec<PreviousTest>,
    #[serde(default)]
    removed: Vec<PreviousTest>,
    #[serde(flatten)]
    origin: Origin,
    /// In the output for a project.
    #[serde(default)]
    features: Vec<Origin>,
}

#[derive(Deserialize)]
struct PreviousTest {
    feature: Option<String>,
    #[serde(flatten)]
    test: Test,
}

impl Previous {
    /// `options` stand in where the file does not say what it was made with.
    pub fn of(&self, feature: &str, options: &Options) -> Generated {
        let own = |tests: &[PreviousTest]| {
            let own = tests.iter().filter(|each| each.feature.as_ref().is_none_or(|name| name == feature));
            own.map(|each| each.test.clone()).collect()
        };
        let Origin { model, issued, options: earlier, .. } =
            self.features.iter().find(|each| each.feature == feature).unwrap_or(&self.origin);
        let (tests, removed) = (own(&self.tests), own(&self.removed));
        Generated {
            model: model.clone(),
            options: earlier.as_ref().unwrap_or(options).clone(),
            tests,
            removed,
            issued: *issued,
            ..Generated::default()
        }
    }
}

pub fn previous(path: &Path) -> Result<Previous, String> {
    serde_json::from_str(text(path)?.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{} is not the output of `generate --format json`: {error}.", path.display()))
}
