//! Results added up: for tests, for requirements, and for features.

use super::{Run, Status};
use crate::suite::Test;
use crate::suite::steps::number;
use std::ops::AddAssign;

/// How a test stands in a run, as exports show it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub status: Status,
    /// For a stale result, what it was.
    pub was: Option<Status>,
    /// Of the last mark, in seconds since 1970.
    pub time: Option<u64>,
    /// With the number of its step in front, where the test has several.
    pub notes: Vec<String>,
}

/// How many tests have each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([usize; Status::ALL.len()]);

/// One for each test, in their order. The current run of a feature is `runs.first()`.
pub fn standings(run: Option<&Run>, tests: &[Test]) -> Vec<Standing> {
    let standing = |test: &Test| {
        let result = run?.result(test)?;
        let note = |(key, note): (super::StepKey, &str)| match test.steps.len() {
            1 => note.to_owned(),
            _ => format!("{}: {note}", number(test, key.step)),
        };
        let time = Some(result.time).filter(|time| *time > 0);
        let status = result.status(test);
        let was = (status == Status::Stale).then(|| result.status_then());
        Some(Standing { status, was, time, notes: result.notes().map(note).collect() })
    };
    tests.iter().map(|test| standing(test).unwrap_or_default()).collect()
}

impl Counts {
    pub fn get(self, status: Status) -> usize {
        self.0[status as usize]
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// That of the tests together: the worst verdict, and passed only if all are.
    pub fn status(self) -> Status {
        let worst = [Status::Failed, Status::Blocked, Status::Stale, Status::Inconclusive]
            .into_iter()
            .find(|each| self.get(*each) > 0);
        worst.unwrap_or(match self.total() {
            total if self.get(Status::NotRun) == total => Status::NotRun,
            total if self.get(Status::Passed) == total => Status::Passed,
            _ => Status::Started,
        })
    }

    /// "3 passed, 1 failed, 2 not run".
    pub fn text(self) -> String {
        let each = |status: Status| format!("{} {}", crate::text::grouped(self.get(status) as u64), status.label());
        let parts: Vec<String> = Status::ALL.into_iter().filter(|status| self.get(*status) > 0).map(each).collect();
        if parts.is_empty() { "no tests".to_owned() } else { parts.join(", ").to_lowercase() }
    }
}

impl FromIterator<Status> for Counts {
    fn from_iter<I: IntoIterator<Item = Status>>(statuses: I) -> Self {
        let mut counts = Self::default();
        statuses.into_iter().for_each(|status| counts.0[status as usize] += 1);
        counts
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}
