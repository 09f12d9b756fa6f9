//! Prose to model text, in stages: `layout` finds the sentences, `tokens` their words, `grammar` their
//! clauses, `meaning` the fields and rules, and `report` says what became of each sentence.
//! The words of a language are data, in `language`; `gloss` reads other languages through English.

pub(crate) mod aids;
mod gloss;
mod grammar;
mod guidance;
mod language;
mod layout;
mod localised;
mod meaning;
mod reading;
mod report;
mod rewrite;
mod scan;
mod tagging;
mod tokens;
mod typed;
mod words;

pub use guidance::{Alias, Choice, Guidance, Marking, Offer, Question, Taken};
pub use layout::{Stretch, identifier, stretches};
pub use reading::*;
pub(crate) use typed::spelled;

use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_TEXT_BYTES;
use guidance::Rewritten;
use language::Language;
use meaning::Entry;

/// Reads a feature's requirements, with the fields, terms and instructions of its contexts.
pub fn read(requirements: &str, contexts: &[Context]) -> Reading {
    read_guided(requirements, contexts, &Guidance::default())
}

/// As [`read`], with what the user has told the reader.
pub fn read_guided(requirements: &str, contexts: &[Context], guidance: &Guidance) -> Reading {
    let mut texts = contexts.iter().map(|context| context.text.as_str()).chain([requirements]);
    if texts.any(|text| text.len() > MAX_TEXT_BYTES) {
        let message =
            format!("The requirements or a context are longer than {MAX_TEXT_BYTES} bytes, and were not read.");
        let finding =
            Finding::new(Kind::Limit, Severity::Error, message).suggest("Split the text into several features.");
        return Reading { findings: vec![finding], flagged: true, ..Reading::default() };
    }
    let language = Language::of(requirements);
    let sentences = || layout::items(language, requirements).iter().map(|item| item.span).collect();
    let own = Rewritten::new(requirements, sentences, guidance);
    let mut all = Vec::new();
    for (at, context) in contexts.iter().enumerate() {
        let first = all.len();
        add_entries(Language::of(&context.text), &context.text, &[], Some(at), &mut all);
        let id = context_id(&context.name);
        all[first..].iter_mut().for_each(|entry| entry.item.id.clone_from(&id));
    }
    add_entries(language, &own.text, &own.muted, None, &mut all);
    let outcome = meaning::interpret(language, &all, &guidance.aliases);
    own.restore(localised::reading(language.code, outcome, |outcome| report::reading(&own.text, &all, outcome)))
}

/// The items that start at the offsets in `muted` keep their ids and lose their words.
fn add_entries(language: &Language, text: &str, muted: &[usize], context: Option<usize>, all: &mut Vec<Entry>) {
    let mut items = layout::items(language, text);
    for item in items.iter_mut().filter(|item| muted.binary_search(&item.span.start).is_ok()) {
        item.span.end = item.span.start;
    }
    let read = grammar::document(language, text, &items);
    let (first, entry) =
        (all.len(), |(item, (words, statement))| Entry { item, words, statement, typed: None, context });
    all.extend(items.into_iter().zip(read).map(entry));
    typed::reread(language, text, &mut all[first..]);
}

/// The requirement id of all that a context adds: `Shop-terms` for "Shop terms".
fn context_id(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "Context".to_owned() } else { words.join("-") }
}
