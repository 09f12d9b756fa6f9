//! A feature's runs.

use super::Feature;
use crate::runs::{Run, Status};
use std::cmp::Reverse;
use std::sync::Arc;

impl Feature {
    /// The first run begins with its first result. Times are in seconds since 1970.
    pub fn current_run(&mut self, time: u64) -> &mut Run {
        if self.runs.is_empty() {
            self.start_run("", time, false);
        }
        Arc::make_mut(&mut self.runs[0])
    }

    /// The current run becomes an earlier one, unless it has no results.
    pub fn start_run(&mut self, name: &str, time: u64, keeps_passes: bool) {
        if self.runs.first().is_some_and(|run| run.results.is_empty()) {
            self.runs.remove(0);
        }
        let mut run = Run { name: name.to_owned(), ..Run::after(&self.runs, time) };
        if let Some(last) = self.runs.first().filter(|_| keeps_passes) {
            let passed = self.tests().iter().filter(|test| last.status(test) == Status::Passed);
            let results = passed.filter_map(|test| last.results.get_key_value(test.id.as_str()));
            run.results = results.map(|(id, result)| (id.clone(), result.clone())).collect();
        }
        self.runs.insert(0, Arc::new(run));
    }

    /// Its runs with those of a colleague's copy. Two are one if they share two of number, name and start.
    pub(super) fn runs_with(&self, other: &Self) -> Vec<Arc<Run>> {
        let mut runs = self.runs.clone();
        let keeps_own = other.runs.is_empty() || other.tests().is_empty() || self.once_was(other);
        let tests = if keeps_own { self } else { other }.tests();
        for theirs in other.runs.iter().rev() {
            let likeness = |own: &Run| {
                let same = [own.started == theirs.started, own.name == theirs.name, own.number == theirs.number];
                (same.iter().filter(|same| **same).count(), same)
            };
            match runs.iter_mut().filter(|own| likeness(own).0 > 1).max_by_key(|own| likeness(own)) {
                Some(own) => Arc::make_mut(own).absorb(theirs, tests),
                None => {
                    runs.push(Arc::new(Run { number: Run::after(&runs, 0).number, ..(**theirs).clone() }));
                    runs.sort_by_key(|run| Reverse((run.started, run.number)));
                }
            }
        }
        runs
    }
}
