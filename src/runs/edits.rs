//! The user's own words in procedures, and how they follow a test that changes.

use super::stamp::sum;
use super::{Anchor, Edited, Line, Procedure, Rewrite, StepEdit, StepKey};
use crate::suite::Test;
use std::collections::BTreeMap;

/// What the user wrote for all the procedures of a feature.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    /// A line for each thing that must hold.
    pub precondition: String,
    /// What to say in place of an action's name.
    pub actions: BTreeMap<String, String>,
}

/// A procedure as the texts of a form, with a line for each value or check.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub precondition: String,
    pub steps: Vec<DraftStep>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DraftStep {
    pub key: StepKey,
    pub action: String,
    pub data: String,
    pub expected: String,
}

/// Those that are not blank, trimmed.
pub(super) fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

impl Draft {
    pub fn of(procedure: &Procedure) -> Self {
        let steps = procedure.steps.iter().map(|step| DraftStep {
            key: step.key,
            action: step.action.clone(),
            data: Line::texts(&step.data).join("\n"),
            expected: Line::texts(&step.expected).join("\n"),
        });
        Self { precondition: procedure.precondition.join("\n"), steps: steps.collect() }
    }

    /// Adds an empty step after the one at this index, and gives its key.
    pub fn add_after(&mut self, at: usize) -> StepKey {
        let added = self.steps.iter().map(|step| step.key.added).max().unwrap_or(0).saturating_add(1);
        let key = StepKey { step: self.steps[at].key.step, added };
        self.steps.insert(at + 1, DraftStep { key, ..DraftStep::default() });
        key
    }
}

impl Anchor {
    pub(super) fn of(test: &Test, step: usize) -> Self {
        let action = test.steps[step].action.clone();
        Self { step, earlier: test.steps[..step].iter().filter(|each| each.action == action).count(), action }
    }

    fn find(&self, test: &Test) -> Option<usize> {
        (0..test.steps.len()).filter(|at| test.steps[*at].action == self.action).nth(self.earlier)
    }
}

impl StepEdit {
    /// Where it belongs in the test as it is now. An added step always has a place.
    pub(super) fn key(&self, test: &Test) -> Option<StepKey> {
        let step = self.anchor.find(test).or_else(|| self.former_place(test).filter(|_| self.added > 0))?;
        Some(StepKey { step, added: self.added })
    }

    pub(super) fn former_place(&self, test: &Test) -> Option<usize> {
        Some(self.anchor.step.min(test.steps.len().checked_sub(1)?))
    }

    /// The user's own lines of data and of expected results.
    pub(super) fn own_lines(&self) -> impl Iterator<Item = &String> {
        self.data.iter().chain(&self.expected).flat_map(Rewrite::own)
    }
}

impl Edited {
    /// All the user's own words, and the lines that they took out.
    pub fn summary(&self) -> String {
        let said = |rewrite: &Rewrite| {
            let dropped = rewrite.base.iter().filter(|line| !rewrite.text.contains(line));
            rewrite.own().cloned().chain(dropped.map(|line| format!("without “{line}”"))).collect::<Vec<_>>()
        };
        let of_step = |edit: &StepEdit| {
            Vec::from_iter(edit.action.clone().into_iter().chain(edit.data.iter().chain(&edit.expected).flat_map(said)))
        };
        Vec::from_iter(self.precondition.iter().flat_map(said).chain(self.steps.iter().flat_map(of_step))).join("; ")
    }

    /// For each step of a test's procedure, a sum of the user's own data and expected results, or 0 for none.
    pub(super) fn sums(test: &Test) -> BTreeMap<StepKey, u32> {
        let mut all: BTreeMap<_, _> = (0..test.steps.len()).map(|step| (StepKey { step, added: 0 }, 0)).collect();
        for edit in test.hand.procedure.iter().flat_map(|edited| &edited.steps) {
            let own = edit.own_lines().fold(0, |before, line| sum(before, line.as_bytes()));
            all.extend(edit.key(test).map(|key| (key, own)));
        }
        all
    }
}

impl Rewrite {
    /// `None` if the text says just what `base` does.
    pub(super) fn between(base: Vec<String>, text: &str) -> Option<Self> {
        let text = lines(text);
        (text != base).then_some(Self { base, text })
    }

    pub(super) fn own(&self) -> impl Iterator<Item = &String> {
        self.text.iter().filter(|line| !self.base.contains(line))
    }

    /// Whether the test still gives each line that the user reworded or took out.
    pub(super) fn holds_for(&self, derived: &[Line]) -> bool {
        self.base.iter().all(|line| self.text.contains(line) || derived.iter().any(|now| now.text == *line))
    }

    /// The user's lines, in which those that they left alone follow the test.
    pub(super) fn over(&self, derived: &[Line]) -> Vec<Line> {
        let label = |text: &str| text.split_once(": ").map(|(label, _)| label.to_owned());
        let mut new: Vec<&Line> = derived.iter().filter(|line| !self.base.contains(&line.text)).collect();
        let mut successor = |text: &str| {
            let at = new.iter().position(|line| line.text == text || label(&line.text) == label(text))?;
            Some(new.remove(at).clone())
        };
        // A line that the user reworded does not come back with its new value.
        let reworded = self.base.iter().filter(|line| !self.text.contains(line));
        reworded.filter(|line| derived.iter().all(|now| now.text != **line)).for_each(|line| _ = successor(line));
        let mut merged = Vec::new();
        for text in &self.text {
            merged.extend(match derived.iter().find(|line| line.text == *text) {
                Some(same) => Some(same.clone()),
                None if self.base.contains(text) => successor(text),
                None => Some(Line::plain(text)),
            });
        }
        merged.extend(new.into_iter().filter(|line| !self.text.contains(&line.text)).cloned());
        merged
    }
}
