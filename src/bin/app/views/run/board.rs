//! The status of each test of the feature on screen.

use super::class;
use crate::state::FeatureState;
use crate::widgets::Cell;
use casewright::runs::{Counts, Run, Status, TestResult};
use casewright::suite::{Suite, Test};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Board {
    /// The current one first.
    pub runs: Memo<Vec<Arc<Run>>>,
    /// The number of an earlier run that the user asked to see.
    pub wanted: RwSignal<Option<u32>>,
    /// The run on screen.
    pub run: Memo<Option<Arc<Run>>>,
    pub is_earlier: Memo<bool>,
    state: Memo<State>,
}

#[derive(Default)]
struct State {
    suite: Option<Arc<Suite>>,
    is_earlier: bool,
    /// One for each test.
    rows: Vec<(Option<Arc<TestResult>>, Status)>,
    /// The only test whose result differs from that of the state before.
    changed: Option<usize>,
}

impl Board {
    pub fn new(feature: FeatureState) -> Self {
        let FeatureState { workspace, id, .. } = feature;
        let runs =
            Memo::new(move |_| workspace.project.read().feature(id).map(|own| own.runs.clone()).unwrap_or_default());
        let wanted = RwSignal::new(None);
        let at = Memo::new(move |_| runs.read().iter().position(|run| Some(run.number) == wanted.get()).unwrap_or(0));
        let (run, is_earlier) =
            (Memo::new(move |_| runs.read().get(at.get()).cloned()), Memo::new(move |_| at.get() > 0));
        let next = move |last: Option<&State>| State::after(last, feature.suite.get(), run.get(), is_earlier.get());
        Self { runs, wanted, run, is_earlier, state: Memo::new_with_compare(next, |_, _| true) }
    }

    /// Shows the run of this number.
    pub fn show(self, number: u32) {
        self.wanted.set(Some(number).filter(|_| self.runs.read().first().is_some_and(|run| run.number != number)));
    }

    /// Takes an index into the suite's tests.
    pub fn status(self, test: usize) -> Status {
        self.state.read().rows.get(test).map_or(Status::NotRun, |row| row.1)
    }

    pub fn statuses(self) -> Vec<Status> {
        self.state.read().rows.iter().map(|row| row.1).collect()
    }

    pub fn counts(self) -> Counts {
        self.statuses().into_iter().collect()
    }

    /// The test that the last change of results was to, if it was to just one.
    pub fn changed(self) -> Option<usize> {
        self.state.read().changed
    }
}

impl State {
    /// Judges only the results that are not those of `last`, so that a mark costs little in a large suite.
    fn after(last: Option<&Self>, suite: Option<Arc<Suite>>, run: Option<Arc<Run>>, is_earlier: bool) -> Self {
        let is_like = |last: &&Self| {
            last.is_earlier == is_earlier && last.suite.as_ref().map(Arc::as_ptr) == suite.as_ref().map(Arc::as_ptr)
        };
        let (known, mut changed) = (last.filter(is_like).map_or(&[][..], |last| &last.rows), Vec::new());
        let row = |(at, test): (usize, &Test)| {
            let result = run.as_ref().and_then(|run| run.results.get(test.id.as_str()).cloned());
            if let Some(same) = known.get(at).filter(|known| known.0 == result) {
                return same.clone();
            }
            changed.extend((!known.is_empty()).then_some(at));
            let status = result.as_ref().map(|own| if is_earlier { own.status_then() } else { own.status(test) });
            (result, status.unwrap_or_default())
        };
        let rows = suite.iter().flat_map(|suite| &suite.tests).enumerate().map(row).collect();
        Self { suite, is_earlier, rows, changed: changed.pop().filter(|_| changed.is_empty()) }
    }
}

/// For a column of the class "status".
pub fn status_cell(status: Status) -> Cell {
    Cell::new(status.label(), class(status))
}
