//! The wordings that the user has merged into a field, or split from one.

use crate::reader::Alias;
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Aliases(FxHashMap<String, Target>);

#[derive(Clone)]
struct Target {
    name: Vec<Word>,
    opposite: bool,
    is_apart: bool,
}

fn key(words: &[Word]) -> String {
    words.without(&[C::Determiner]).text().to_lowercase()
}

impl Aliases {
    pub fn new(aliases: &[Alias], words: impl Fn(&str) -> Vec<Word>) -> Self {
        let entry = |Alias { wording, field, opposite }: &Alias| {
            (key(&words(wording)), Target { name: words(field), opposite: *opposite, is_apart: wording == field })
        };
        Self(aliases.iter().map(entry).collect())
    }

    fn target(&self, words: &[Word]) -> Option<&Target> {
        if self.0.is_empty() { None } else { self.0.get(&key(words)) }
    }

    /// The name that the user has given these words, if any.
    pub fn name(&self, words: &[Word]) -> Option<Vec<Word>> {
        self.target(words).map(|target| target.name.clone())
    }

    pub fn is_opposite(&self, words: &[Word]) -> bool {
        self.target(words).is_some_and(|target| target.opposite)
    }

    /// Whether the words name a field that no others do.
    pub fn is_apart(&self, words: &[Word]) -> bool {
        self.target(words).is_some_and(|target| target.is_apart)
    }
}
