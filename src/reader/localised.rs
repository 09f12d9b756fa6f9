//! A reading in the language of its text.

use super::Reading;
use super::meaning::Outcome;
use crate::messages::{Catalogue, Translate};
use crate::model::syntax::{Setting, StatementKind};

/// What `report` makes of the outcome. Its model names the language, so that its suite is in that language too.
pub fn reading(code: &'static str, mut outcome: Outcome, report: impl FnOnce(Outcome) -> Reading) -> Reading {
    let Some(catalogue) = Catalogue::of(code) else { return report(outcome) };
    outcome.fields.iter_mut().for_each(|(declaration, _)| declaration.unit.translate(catalogue));
    let mut reading = Reading { language: code.to_owned(), ..report(outcome) };
    if !reading.model.is_empty() {
        reading.model = format!("{}\n{}", StatementKind::Option(Setting::Language(code)), reading.model);
    }
    reading.translate(catalogue);
    reading
}
