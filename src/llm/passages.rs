//! The parts of a text that an LLM's reading is kept by: each requirement, and each context.

use crate::project::Source;
use crate::reader::Taken;
use crate::reader::aids::{self, Part, Vocabulary};
use indexmap::IndexMap;

pub struct Passage {
    pub id: String,
    /// On one line, so that wrapping it anew changes nothing.
    pub text: String,
    pub lead: String,
    pub is_context: bool,
}

pub struct Passages {
    /// Contexts first.
    pub all: Vec<Passage>,
    /// The feature's headings and sentences.
    pub parts: Vec<Part>,
    pub vocabulary: Vocabulary,
    /// By id, in lower case.
    places: IndexMap<String, usize>,
}

pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A sentence as the user has said that it is meant; `None` if they have made it background.
pub fn meant<'a>(source: &'a Source, part: &Part) -> Option<&'a str> {
    let written = &source.requirements[part.span.range()];
    match source.guidance.taken(written) {
        None => Some(written),
        Some(Taken::As(words)) => Some(words),
        Some(Taken::Background) => None,
    }
}

fn checksum(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{:08x}{:x}", rawzip::crc32(text.as_bytes()), text.len()) }
}

impl Passage {
    /// The checksums of its words and its lead, by which it is known wherever it stands.
    pub fn sums(&self) -> (String, String) {
        (checksum(&self.text), checksum(&self.lead))
    }
}

impl Passages {
    pub fn of(source: &Source) -> Self {
        let mut own = Self {
            all: Vec::new(),
            parts: Vec::new(),
            vocabulary: Vocabulary::of(&source.requirements),
            places: IndexMap::new(),
        };
        for context in source.contexts.iter().filter(|context| !context.text.trim().is_empty()) {
            own.add(&aids::context_id(&context.name), &context.text, "", true);
        }
        let (text, parts) = (&source.requirements, aids::outline(&source.requirements));
        for part in parts.iter().filter(|part| !part.id.is_empty()) {
            let Some(words) = meant(source, part) else { continue };
            // A heading's number changes with its place, and its meaning does not.
            let lead = part.lead.map_or("", |lead| &text[lead.range()]);
            let numbered =
                lead.split_once(' ').filter(|(first, _)| first.contains('.') && !first.contains(char::is_alphabetic));
            own.add(&part.id, words, numbered.map_or(lead, |(_, rest)| rest), false);
        }
        Self { parts, ..own }
    }

    fn add(&mut self, id: &str, text: &str, lead: &str, is_context: bool) {
        let at = *self.places.entry(id.to_lowercase()).or_insert(self.all.len());
        match self.all.get_mut(at) {
            Some(known) => known.text.extend([" ", &on_one_line(text)]),
            None => self.all.push(Passage {
                id: id.to_owned(),
                text: on_one_line(text),
                lead: on_one_line(lead),
                is_context,
            }),
        }
    }

    pub fn place(&self, id: &str) -> Option<usize> {
        self.places.get(&id.to_lowercase()).copied()
    }

    pub fn ids(&self, places: impl IntoIterator<Item = usize>) -> Vec<String> {
        places.into_iter().map(|at| self.all[at].id.clone()).collect()
    }
}
