//! Finds words in the names, texts, models, tests and notes of a project.

use super::links::editable;
use super::{Content, Feature, Id, Project};
use crate::suite::Test;
use std::fmt::Write;
use std::ops::Range;

/// Characters shown before the first word found, and in all.
const LEAD: usize = 40;
const EXCERPT: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub item: Id,
    pub part: Part,
    /// A line, a name, or a test's id and values.
    pub text: String,
}

/// In the order in which hits are listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Name,
    Requirements,
    Context,
    Model,
    Test(String),
    /// On this test, in the run of this number.
    Note(String, u32),
}

/// Words that must all be there, in any order and any case. Quotes keep words together.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        let mut words = Vec::new();
        for (at, part) in folded(text).split(['"', '“', '”', '„']).enumerate() {
            let parts: Vec<&str> = if at % 2 == 1 { vec![part.trim()] } else { part.split_whitespace().collect() };
            words.extend(parts.into_iter().filter(|word| !word.is_empty()).map(str::to_owned));
        }
        Self(words)
    }

    pub fn is_in(&self, text: &str) -> bool {
        let text = folded(text);
        !self.0.is_empty() && self.0.iter().all(|word| text.contains(word.as_str()))
    }

    /// The text around the first word found, in pieces, each with whether it is of the query.
    pub fn excerpt(&self, text: &str) -> Vec<(String, bool)> {
        let lower = folded(text);
        let places = self.0.iter().flat_map(|word| lower.match_indices(word.as_str()));
        let places: Vec<Range<usize>> = places.map(|(at, word)| at..at + word.len()).take(EXCERPT).collect();
        let first = places.iter().map(|place| place.start).min().unwrap_or(0);
        let skipped = lower[..first].chars().count().saturating_sub(LEAD);
        let mut pieces = vec![(if skipped > 0 { "…" } else { "" }.to_owned(), false)];
        for (letter, (at, _)) in text.chars().zip(lower.char_indices()).skip(skipped).take(EXCERPT) {
            let is_found = places.iter().any(|place| place.contains(&at));
            match pieces.last_mut() {
                Some((piece, same)) if *same == is_found => piece.push(letter),
                _ => pieces.push((letter.into(), is_found)),
            }
        }
        pieces
    }
}

/// In lower case, with one character for each of the text's.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.chars().map(|letter| letter.to_lowercase().next().unwrap_or(letter)).collect()
}

impl Project {
    /// At most `limit` hits: names first, then texts, models, tests and notes, each in the explorer's order.
    pub fn search(&self, query: &Query, limit: usize) -> Vec<Hit> {
        let items = || self.outline().into_iter().map(|(_, item)| item).filter(|item| item.content != Content::Folder);
        let features = || {
            items().filter_map(|item| match &item.content {
                Content::Feature(feature) => Some((item.id, &**feature)),
                _ => None,
            })
        };
        let names = items().flat_map(|item| lines(query, item.id, Part::Name, &item.name));
        let texts = items().flat_map(|item| match &item.content {
            Content::Feature(feature) => lines(query, item.id, Part::Requirements, &feature.requirements),
            Content::Context(shared) => lines(query, item.id, Part::Context, &shared.text),
            Content::Folder => Vec::new(),
        });
        let models = features().flat_map(|(id, feature)| lines(query, id, Part::Model, known_model(feature)));
        let tests = features().flat_map(|(id, feature)| feature.tests().iter().map(move |test| (id, test)));
        let tests = tests.filter_map(|(item, test)| {
            let text = Some(spelled(test)).filter(|text| query.is_in(text))?;
            Some(Hit { item, part: Part::Test(test.id.clone()), text })
        });
        let notes = features().flat_map(|(id, feature)| notes(query, id, feature));
        names
            .chain(texts)
            .chain(models)
            .chain(tests)
            .chain(notes)
            .take(if query.0.is_empty() { 0 } else { limit })
            .collect()
    }
}

fn lines(query: &Query, item: Id, part: Part, text: &str) -> Vec<Hit> {
    let found = text.lines().filter(|line| query.is_in(line));
    found.map(|line| Hit { item, part: part.clone(), text: line.trim().to_owned() }).collect()
}

fn notes(query: &Query, item: Id, feature: &Feature) -> Vec<Hit> {
    let mut hits = Vec::new();
    for run in &feature.runs {
        for (test, result) in &run.results {
            for (_, note) in result.notes().filter(|(_, note)| query.is_in(note)) {
                let text = format!("{test} · {} · {}", run.title(), note.replace('\n', " "));
                hits.push(Hit { item, part: Part::Note(test.to_string(), run.number), text });
            }
        }
    }
    hits
}

/// As last edited or generated from, since reading every feature again would take too long.
fn known_model(feature: &Feature) -> &str {
    let generated = feature.generated.as_ref().map(|generated| editable(&generated.model));
    feature.edits.as_ref().map(|edits| &*edits.text).or(generated).unwrap_or_default()
}

fn spelled(test: &Test) -> String {
    let mut text = test.id.clone();
    for own in [&test.hand.title, &test.hand.note].into_iter().filter(|own| !own.is_empty()) {
        _ = write!(text, " · {own}");
    }
    for step in &test.steps {
        if test.steps.len() > 1 {
            _ = write!(text, " · {}", step.action);
        }
        for (name, value) in step.inputs.iter().chain(&step.expected) {
            _ = write!(text, " · {name} = {value}");
        }
    }
    text
}
