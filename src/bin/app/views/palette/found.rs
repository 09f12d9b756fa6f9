//! Going to what a search of the project has found.

use crate::browser::{find, select};
use crate::state::{FeatureState, Selection, Workspace};
use crate::views::run::RunState;
use casewright::project::search::{Hit, Part};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

/// A test or a note that was picked, until its feature's screen has selected it.
#[derive(Clone, Copy, Default)]
pub struct Found(RwSignal<Option<Hit>>);

pub fn follow_search(feature: FeatureState) {
    let Found(found) = expect_context();
    Effect::new(move || {
        if let Some(Hit { part: Part::Test(test), .. }) = found.get().filter(|hit| hit.item == feature.id) {
            feature.selection.set(Selection::Test(test));
            found.set(None);
        }
    });
}

/// Shows the run that a note was found in.
pub fn follow_search_to_note(run: RunState) {
    let Found(found) = expect_context();
    Effect::new(move || {
        if let Some(Hit { part: Part::Note(test, number), .. }) = found.get().filter(|hit| hit.item == run.feature.id) {
            untrack(|| run.show_note(&test, number));
            found.set(None);
        }
    });
}

impl Found {
    pub fn go_to(self, workspace: Workspace, hit: Hit) {
        workspace.show(Some(hit.item));
        match hit.part {
            Part::Name => {}
            Part::Requirements => select_soon("Requirements", hit.text),
            Part::Context => select_soon("Context", hit.text),
            Part::Model => {
                workspace.tab.set("Model");
                select_soon("Model", hit.text);
            }
            Part::Test(_) | Part::Note(..) => {
                workspace.tab.set(if matches!(hit.part, Part::Test(_)) { "Tests" } else { "Run" });
                self.0.set(Some(hit));
            }
        }
    }
}

pub fn label(part: &Part) -> &'static str {
    match part {
        Part::Name => "Name",
        Part::Requirements => "Requirements",
        Part::Context => "Context",
        Part::Model => "Model",
        Part::Test(_) => "Test",
        Part::Note(..) => "Note",
    }
}

/// Selects a line in the text box of this name, once the screen that has it is drawn.
fn select_soon(name: &'static str, line: String) {
    let run = move || {
        let area: HtmlTextAreaElement = find(&format!("textarea[aria-label={name}]"))?.dyn_into().ok()?;
        let text = area.value();
        _ = area.focus();
        let start = text[..text.find(&line)?].encode_utf16().count() as u32;
        select(&area, start, start + line.encode_utf16().count() as u32);
        Some(())
    };
    request_animation_frame(move || _ = run());
}
