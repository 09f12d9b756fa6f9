//! The earlier tests that generation starts from, and what it may do to them.

use super::types::Test;
use crate::model::Model;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// The tests are only verified and explained.
    Exactly,
    /// Tests are only added.
    All,
    /// Those that are right and needed stay as they are. The others are repaired or dropped.
    #[default]
    Serving,
    /// Only those that the user worked on stay. A new test that is like another earlier one gets its id.
    Own,
}

#[derive(Default)]
pub struct Start<'a> {
    pub tests: &'a [Test],
    /// Tests that the user removed. What only they would show is not tested again.
    pub removed: &'a [Test],
    /// The rules without actions that `tests` were made for, where they are known.
    pub model: Option<&'a Model>,
    pub keep: Keep,
    /// The number of the last id that was given out.
    pub issued: u32,
    /// By id, why a test cannot be run.
    pub obstacles: FxHashMap<String, String>,
    /// The ids of removed tests whose results have changed since, so that they no longer stand for anything.
    pub lapsed: FxHashSet<String>,
}

impl<'a> Start<'a> {
    pub fn new(tests: &'a [Test]) -> Self {
        Self { tests, issued: last_number(tests), ..Self::default() }
    }

    pub fn next_id(&mut self) -> String {
        self.issued = self.issued.saturating_add(1);
        format!("T{}", self.issued)
    }

    /// Whether a test stays whatever it covers.
    pub fn holds(&self, test: &Test) -> bool {
        matches!(self.keep, Keep::Exactly | Keep::All) || !test.hand.is_empty()
    }

    /// Whether a test's actions and inputs must stay as they are.
    pub fn fixes(&self, test: &Test) -> bool {
        self.keep == Keep::Exactly || test.hand.pinned
    }

    /// Puts the earlier tests first, in their order. The others keep theirs.
    pub fn in_order<T>(&self, tests: &mut [T], id: impl Fn(&T) -> &str) {
        let places: FxHashMap<&str, usize> = self.tests.iter().map(|test| test.id.as_str()).zip(0..).collect();
        if self.keep != Keep::Own {
            tests.sort_by_key(|test| places.get(id(test)).copied().unwrap_or(usize::MAX));
        }
    }
}

/// The highest number in an id such as `T12`.
pub fn last_number(tests: &[Test]) -> u32 {
    let numbers = tests.iter().filter_map(|test| test.id.strip_prefix('T')?.parse::<i32>().ok());
    numbers.max().map_or(0, i32::unsigned_abs)
}
