//! Puts turns of phrase into the plain forms that the grammar has rules for. The rewrites are a language's data.

mod pattern;
mod shape;
mod template;

use super::language::Language;
use super::words::Word;
use crate::limits::MAX_SENTENCE_WORDS;
use pattern::{Macros, Marks, Pattern, Test};
use template::Template;

/// Who reads the rewritten words.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Every reader of a sentence.
    Words,
    Rules,
    Steps,
}

#[derive(Default)]
pub struct Rewrites(Vec<(Stage, Pattern, Template)>);

impl Rewrites {
    pub fn new(language: &Language, data: &'static str) -> Self {
        let (mut all, mut macros, mut stage) = (Vec::new(), Macros::default(), Stage::Words);
        for entry in entries(data) {
            let mut read = || {
                if let Some((pattern, template)) = entry.split_once("=>") {
                    let pattern = Pattern::parse(pattern, language, &macros)?;
                    let template = Template::parse(&mut template.split_whitespace().peekable(), &pattern)?;
                    all.push((stage, pattern, template));
                } else if let Some((name, test)) = entry.split_once(" = ") {
                    macros.insert(name, Test::parse(test, language, &macros)?);
                } else {
                    let stages = [("[words]", Stage::Words), ("[rules]", Stage::Rules), ("[steps]", Stage::Steps)];
                    stage = stages.iter().find(|(name, _)| *name == entry)?.1;
                }
                Some(())
            };
            let outcome = read();
            debug_assert!(outcome.is_some(), "faulty rewrite: {entry}");
        }
        Self(all)
    }

    /// Applies each rewrite of the stage in turn, wherever it fits.
    pub fn apply(&self, language: &Language, stage: Stage, words: &[Word]) -> Vec<Word> {
        let mut words = words.to_vec();
        let mut marks = Marks::of(&words);
        for (_, pattern, template) in self.0.iter().filter(|(own, ..)| *own == stage) {
            let Some(mut search) = pattern.search(&words, &marks) else { continue };
            let (mut new, mut done) = (Vec::new(), 0);
            while let Some(found) = search.next_from(done) {
                new.extend_from_slice(&words[done..found.start]);
                new.extend(template.filled(language, &words, &search.taken, &mut { words[found.start].span.start }));
                done = found.end;
            }
            if done > 0 && new.len() <= 2 * MAX_SENTENCE_WORDS {
                new.extend_from_slice(&words[done..]);
                (marks, words) = (Marks::of(&new), new);
            }
        }
        words
    }
}

/// The entries of the data, each with the indented lines that continue it.
fn entries(data: &'static str) -> impl Iterator<Item = &'static str> {
    let starts = data.match_indices('\n').map(|(at, _)| at).filter(|at| !data[at + 1..].starts_with(' '));
    let mut start = 0;
    let each = starts.chain([data.len()]).map(move |end| data[std::mem::replace(&mut start, end)..end].trim());
    each.filter(|entry| !entry.is_empty() && !entry.starts_with('#'))
}
