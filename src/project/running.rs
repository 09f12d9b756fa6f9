//! A feature's runs.

use super::Feature;
use crate::runs::{Run, Status};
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
}
