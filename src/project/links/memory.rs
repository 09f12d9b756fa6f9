//! Keeps what was read and searched, since one change leaves most of a project as it was.

use crate::project::Source;
use crate::suite::Published;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Memory {
    models: Recent<Rc<str>>,
    published: Recent<Rc<[Published]>>,
}

impl Memory {
    pub(super) fn model(&mut self, source: &Source) -> Rc<str> {
        let key = serde_json::to_string(&(
            &source.requirements,
            &source.contexts,
            &source.edits,
            &source.translation,
            &source.guidance,
        ))
        .unwrap_or_default();
        self.models.get(key, || source.read().1.into())
    }

    pub(super) fn published(&mut self, model: &str) -> Rc<[Published]> {
        self.published.get(model.to_owned(), || crate::published(model).into())
    }

    /// Forgets what has not been asked for since the last call.
    pub(super) fn age(&mut self) {
        self.models.older = std::mem::take(&mut self.models.newer);
        self.published.older = std::mem::take(&mut self.published.newer);
    }
}

#[derive(Default)]
struct Recent<T> {
    newer: FxHashMap<String, T>,
    older: FxHashMap<String, T>,
}

impl<T: Clone> Recent<T> {
    fn get(&mut self, key: String, make: impl FnOnce() -> T) -> T {
        self.newer.entry(key).or_insert_with_key(|key| self.older.remove(key).unwrap_or_else(make)).clone()
    }
}
