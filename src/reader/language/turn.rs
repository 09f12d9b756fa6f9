//! A pattern of words whose glosses or order depend on each other, as a lexicon's `Turn` entries give it.

use super::traits::Traits;

pub struct Turn {
    pub slots: Vec<Slot>,
    /// The slots in their new order.
    pub order: Vec<usize>,
}

/// Written `a/b`, then perhaps `?` or `*`, then perhaps `=gloss`. `=gloss` alone adds words.
pub struct Slot {
    pub words: Vec<String>,
    pub kinds: Vec<Traits>,
    pub optional: bool,
    pub repeated: bool,
    pub gloss: Option<String>,
}

impl Turn {
    pub fn new(pattern: &str, order: &str) -> Self {
        let slots: Vec<Slot> = pattern.split(' ').map(Slot::new).collect();
        let order: Vec<usize> =
            order.split(' ').filter_map(|place| place.parse::<usize>().ok()?.checked_sub(1)).collect();
        debug_assert!(order.is_empty() || order.len() == slots.len(), "{pattern} has another number of slots");
        Self { order: if order.is_empty() { (0..slots.len()).collect() } else { order }, slots }
    }
}

impl Slot {
    fn new(written: &str) -> Self {
        let written = written.replace('_', " ");
        let (test, gloss) = written.split_once('=').map_or((&*written, None), |(test, gloss)| (test, Some(gloss)));
        let options = || test.trim_end_matches(['?', '*']).split('/').filter(|option| !option.is_empty());
        debug_assert!(options().all(|it| !it.starts_with(char::is_uppercase) || Traits::named(it).is_some()), "{test}");
        Self {
            words: options().filter(|option| !option.starts_with(char::is_uppercase)).map(str::to_owned).collect(),
            kinds: options().filter_map(Traits::named).collect(),
            optional: test.is_empty() || test.ends_with(['?', '*']),
            repeated: test.ends_with('*'),
            gloss: gloss.map(str::to_owned),
        }
    }
}
