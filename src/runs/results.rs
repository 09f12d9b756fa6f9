//! What came of running tests by hand.

use super::blame::remark;
use super::words::ENGLISH;
use super::{Edited, Stamp, StepKey};
use crate::suite::Test;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One pass through a feature's tests. Cheap to clone, since each mark leaves a copy in the undo history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// Counts a feature's runs from 1.
    pub number: u32,
    /// Such as the build that is tested.
    pub name: String,
    /// In seconds since 1970.
    pub started: u64,
    /// By the id of the test.
    pub results: BTreeMap<Arc<str>, Arc<TestResult>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestResult {
    /// Of the test as it was run.
    pub stamp: Stamp,
    /// Of the last mark, in seconds since 1970.
    pub time: u64,
    /// Of the whole test as it was then; `None` while it is under way.
    pub verdict: Option<Verdict>,
    pub marks: BTreeMap<StepKey, Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub verdict: Option<Verdict>,
    pub note: String,
    /// A sum of the data and expected results that the user had written for the step; 0 for none.
    pub wording: u32,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Blocked,
    Fail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Status {
    Passed,
    Failed,
    Blocked,
    /// The test has changed since it was run.
    Stale,
    /// For a requirement: its test failed, but over another requirement.
    Inconclusive,
    Started,
    #[default]
    NotRun,
}

impl Status {
    pub const ALL: [Self; 7] =
        [Self::Passed, Self::Failed, Self::Blocked, Self::Stale, Self::Inconclusive, Self::Started, Self::NotRun];

    pub fn label(self) -> &'static str {
        ENGLISH.status(self)
    }

    /// Whether the test has yet to be run, or run again.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Stale | Self::Started | Self::NotRun)
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        [Self::Passed, Self::Blocked, Self::Failed][verdict as usize]
    }
}

impl TestResult {
    /// As it was when the test was run.
    pub fn status_then(&self) -> Status {
        let is_started = self.marks.values().any(|mark| mark.verdict.is_some());
        self.verdict.map_or(if is_started { Status::Started } else { Status::NotRun }, Status::from)
    }

    pub fn status(&self, test: &Test) -> Status {
        let steps = Edited::sums(test);
        match self.status_then() {
            Status::NotRun => Status::NotRun,
            _ if !self.stamp.fits(test) || self.marks.iter().any(|(key, mark)| mark.lapsed(steps.get(key))) => {
                Status::Stale
            }
            _ => self.verdict_over(&steps).map_or(Status::Started, Status::from),
        }
    }

    /// The verdict on a step, unless that step or the test has changed since.
    pub fn verdicts(&self, test: &Test) -> BTreeMap<StepKey, Verdict> {
        let (steps, fits) = (Edited::sums(test), self.stamp.fits(test));
        let standing = self.marks.iter().filter(|(key, mark)| fits && !mark.lapsed(steps.get(key)));
        standing.filter_map(|(key, mark)| Some((*key, mark.verdict?))).collect()
    }

    /// The notes in the order of their steps.
    pub fn notes(&self) -> impl Iterator<Item = (StepKey, &str)> {
        self.marks.iter().filter(|(_, mark)| !mark.note.trim().is_empty()).map(|(key, mark)| (*key, mark.note.trim()))
    }

    /// One failed or blocked step decides; a pass takes them all.
    fn verdict_over(&self, steps: &BTreeMap<StepKey, u32>) -> Option<Verdict> {
        let verdicts = || steps.keys().map(|key| self.marks.get(key).and_then(|mark| mark.verdict));
        verdicts().flatten().max().filter(|worst| *worst != Verdict::Pass || verdicts().all(|each| each.is_some()))
    }
}

impl Mark {
    fn lapsed(&self, wording: Option<&u32>) -> bool {
        self.verdict.is_some() && wording != Some(&self.wording)
    }
}

impl Run {
    /// The run after these, of which the latest is first.
    pub fn after(runs: &[Arc<Self>], started: u64) -> Self {
        let number = runs.iter().map(|run| run.number).max().unwrap_or(0).saturating_add(1);
        Self { number, started, ..Self::default() }
    }

    pub fn title(&self) -> String {
        ENGLISH.run(self)
    }

    pub fn result(&self, test: &Test) -> Option<&TestResult> {
        self.results.get(test.id.as_str()).map(|result| &**result)
    }

    pub fn status(&self, test: &Test) -> Status {
        self.result(test).map_or(Status::NotRun, |result| result.status(test))
    }

    /// Gives these steps a verdict, or takes theirs away. Stale verdicts go. Notes stay, but for the wrong
    /// results of a step that has not failed after all.
    pub fn mark(&mut self, test: &Test, keys: &[StepKey], verdict: Option<Verdict>, time: u64) {
        self.edit(test, |result| {
            let (steps, standing) = (Edited::sums(test), result.verdicts(test));
            result.marks.iter_mut().for_each(|(key, mark)| mark.verdict = standing.get(key).copied());
            for (key, wording) in keys.iter().filter_map(|key| Some((*key, *steps.get(key)?))) {
                let mark = result.marks.entry(key).or_default();
                (mark.verdict, mark.wording) = (verdict, wording);
                if verdict != Some(Verdict::Fail) {
                    mark.note = remark(&mark.note);
                }
            }
            (result.stamp, result.time, result.verdict) = (Stamp::of(test), time, result.verdict_over(&steps));
        });
    }

    pub fn note(&mut self, test: &Test, key: StepKey, note: String) {
        self.edit(test, |result| result.marks.entry(key).or_default().note = note);
    }

    /// Takes in the results of another copy of this run. For each test, a result that is not stale counts before one
    /// that is, and then the later one, with the notes of both.
    pub fn absorb(&mut self, other: &Self, tests: &[Test]) {
        let tests: BTreeMap<&str, &Test> = tests.iter().map(|test| (&*test.id, test)).collect();
        for (id, theirs) in &other.results {
            let own = self.results.entry(id.clone()).or_insert_with(|| theirs.clone());
            let rank = |result: &TestResult| {
                (
                    tests.get(&**id).is_some_and(|test| !matches!(result.status(test), Status::Stale | Status::NotRun)),
                    result.time,
                )
            };
            let loser = if rank(own) < rank(theirs) { std::mem::replace(own, theirs.clone()) } else { theirs.clone() };
            for (key, note) in loser.notes() {
                let (known, note) = (own.marks.get(&key).map_or("", |mark| mark.note.trim()), remark(note));
                if !known.contains(&note) {
                    let both = if note.contains(known) { note } else { format!("{known}\n{note}") };
                    Arc::make_mut(own).marks.entry(key).or_default().note = both;
                }
            }
        }
    }

    fn edit(&mut self, test: &Test, edit: impl FnOnce(&mut TestResult)) {
        let new = || TestResult { stamp: Stamp::of(test), ..TestResult::default() };
        let mut result = self.result(test).cloned().unwrap_or_else(new);
        edit(&mut result);
        result.marks.retain(|_, mark| mark.verdict.is_some() || !mark.note.is_empty());
        if result.marks.is_empty() {
            self.results.remove(test.id.as_str());
        } else {
            self.results.insert(test.id.as_str().into(), Arc::new(result));
        }
    }
}
