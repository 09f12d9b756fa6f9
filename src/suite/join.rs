//! Puts a feature's sequences and its one-step tests into one suite.

use super::types::{Reached, Suite};

impl Suite {
    /// The tests of `other` come after these.
    pub(crate) fn joined(mut self, other: Self) -> Self {
        let before = self.coverage.curve.last().copied().unwrap_or_default();
        let after = |own: Reached| Reached { goals: before.goals + own.goals, faults: before.faults + own.faults };
        self.coverage.curve.extend(other.coverage.curve.into_iter().map(after));
        self.coverage.goals.extend(other.coverage.goals);
        self.coverage.faults.extend(other.coverage.faults);
        if !other.tests.is_empty() && self.exhaustive != super::INFINITE {
            self.exhaustive = format!("{} sequences and {} one-step tests", self.exhaustive, other.exhaustive);
        }
        let new = other
            .techniques
            .into_iter()
            .filter(|each| self.techniques.iter().all(|own| own.technique != each.technique));
        self.techniques.extend(new.collect::<Vec<_>>());
        self.fields.extend(other.fields);
        self.tests.extend(other.tests);
        self.domains.extend(other.domains);
        self.lines.extend(other.lines);
        self.combinations = other.combinations;
        self
    }
}
