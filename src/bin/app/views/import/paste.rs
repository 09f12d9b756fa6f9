//! What a paste does. In a text of requirements, formatted text keeps its lists and tables; anywhere else on the
//! page, it is imported.

use super::{Arrival, Intake};
use crate::browser::find;
use crate::state::Notice;
use casewright::formats::requirements::Document;
use casewright::project::importing::ReadDocument;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, Event, HtmlTextAreaElement};

/// What plain text would lose.
const STRUCTURE: [&str; 11] = ["<table", "<tr", "<li ", "<li>", "<h1", "<h2", "<h3", "<h4", "mso-list:", "<del", "<s>"];

impl Intake {
    pub(super) fn paste(self, event: &ClipboardEvent) -> Option<()> {
        let data = event.clipboard_data().filter(|_| !event.default_prevented() && find("dialog[open]").is_none())?;
        let target: Element = event.target()?.dyn_into().ok()?;
        let is_editor = target.matches(".editor-prose textarea").ok()?;
        if !is_editor && target.matches("input, textarea").ok()? {
            return None;
        }
        let (html, plain) = (data.get_data("text/html").ok()?, data.get_data("text/plain").ok()?);
        let is_formatted = STRUCTURE.iter().any(|tag| html.contains(tag));
        if plain.trim().is_empty() && !is_formatted {
            let file = data.files()?.get(0)?;
            event.prevent_default();
            self.open(Some(file));
            return Some(());
        }
        if is_editor && !is_formatted {
            return None;
        }
        event.prevent_default();
        let (name, text) = if is_formatted { ("Pasted text.html", &html) } else { ("Pasted text.md", &plain) };
        let area = target.dyn_into::<HtmlTextAreaElement>().ok();
        self.read(ReadDocument::new(name, text.as_bytes()), move |read| match (read, area) {
            (Ok(Some(document)), Some(area)) => self.paste_into(&area, document),
            (Ok(Some(document)), None) => self.show(Arrival { file: String::new(), document, into: None }),
            (_, Some(area)) => _ = insert(&area, &plain),
            (read, None) => {
                let text = format!("What was pasted was not imported. {}", read.err().unwrap_or_default());
                self.workspace.notices.show(Notice::problem("file", text));
            }
        });
        Some(())
    }

    /// A list of requirements with several columns gets a preview, so that they can be chosen.
    fn paste_into(self, area: &HtmlTextAreaElement, document: Document) {
        let sheet = &document.sheets[document.likeliest];
        let is_list =
            sheet.table().is_some_and(|table| !table.guessed.whole && table.rows.iter().any(|row| row.len() > 1));
        let into = self
            .workspace
            .open
            .get_untracked()
            .filter(|id| self.workspace.project.read_untracked().feature(*id).is_some());
        if is_list && into.is_some() {
            return self.show(Arrival { file: String::new(), document, into });
        }
        insert(area, sheet.requirements(None).trim_end());
        if !document.notes.is_empty() {
            self.workspace.notices.show(Notice::news("file", document.notes.join(" ")));
        }
    }
}

/// Puts the text in the place of the selection; on lines of its own, if it has several.
fn insert(area: &HtmlTextAreaElement, text: &str) -> Option<()> {
    let (start, end) = (area.selection_start().ok()??, area.selection_end().ok()??);
    let units: Vec<u16> = area.value().encode_utf16().collect();
    let gap = |unit: Option<&u16>| if text.contains('\n') && unit.is_some_and(|unit| *unit != 10) { "\n" } else { "" };
    let text = format!("{}{text}{}", gap(units.get((start as usize).wrapping_sub(1))), gap(units.get(end as usize)));
    area.set_range_text_with_start_and_end_and_mode(&text, start, end, "end").ok()?;
    let event = Event::new("input").ok()?;
    event.init_event_with_bubbles("input", true);
    area.dispatch_event(&event).ok().map(|_| ())
}
