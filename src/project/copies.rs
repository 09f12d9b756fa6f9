//! Two copies of one feature: what a colleague gets, and what is taken from theirs.

use super::{Edits, Feature, Generated};
use crate::runs::{Run, Wording};
use crate::text::spaced;
use std::cmp::Reverse;
use std::sync::Arc;

impl Feature {
    /// Without what only its owner needs, and without the readings of sentences that were deleted.
    pub(super) fn for_others(&self, with_tests: bool) -> Self {
        let tests = self.generated.as_deref().filter(|_| with_tests);
        let generated = tests.map(|tests| Arc::new(Generated { earlier: Vec::new(), ..tests.clone() }));
        let (mut guidance, text) = (self.guidance.clone(), spaced(&self.requirements));
        guidance.choices.retain(|choice| text.contains(&spaced(&choice.sentence)));
        Self { generated, guidance, own_suite: String::new(), imports: Vec::new(), runs: Vec::new(), ..self.clone() }
    }

    /// A colleague's feature as it is offered in the place of ours, with our parts where it has none, and the runs of both.
    /// Of an earlier version, only runs, recordings and wordings are taken.
    pub fn in_place_of(&self, own: &Self) -> Self {
        let is_behind = own.once_was(self);
        let (newer, older) = if is_behind { (own, self) } else { (self, own) };
        let (runs, automation) = (own.runs_with(self), Arc::new(newer.automation.over(&older.automation)));
        let wording = Wording {
            precondition: if newer.wording.precondition.is_empty() { older } else { newer }
                .wording
                .precondition
                .clone(),
            actions: older.wording.actions.clone().into_iter().chain(newer.wording.actions.clone()).collect(),
        };
        if is_behind {
            return Self { runs, automation, wording, ..own.clone() };
        }
        Self {
            runs,
            automation,
            wording,
            generated: self.generated.clone().or_else(|| own.generated.clone()),
            own_suite: if self.own_suite.is_empty() { own } else { self }.own_suite.clone(),
            imports: if self.imports.is_empty() { own } else { self }.imports.clone(),
            ..self.clone()
        }
    }

    /// What differs apart from the text, the model, the options and the tests, each in a few words.
    pub fn other_differences(&self, other: &Self) -> Vec<&'static str> {
        let Self { requirements, edits, options, generated, wording, runs, automation, .. } = self.clone();
        let rest = Self { requirements, edits, options, generated, wording, runs, automation, ..other.clone() };
        let parts = [
            (self.runs != other.runs, "Results of runs"),
            (self.wording != other.wording, "Wording of procedures"),
            (self.automation != other.automation, "Recordings"),
            (*self != rest, "Other settings of the feature"),
        ];
        parts.into_iter().filter(|(differs, _)| *differs).map(|(_, part)| part).collect()
    }

    /// Whether the two differ at most in what a link leaves out.
    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        self.for_others(other.generated.is_some()) == other.for_others(true)
    }

    /// Whether the other has nothing in its text, model and tests that this one did not have at some time.
    pub(super) fn once_was(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.generated, &other.generated) else { return false };
        let is_theirs = |then: &Generated| {
            (&then.requirements, &then.model, &then.options, &then.tests)
                == (&other.requirements, &theirs.model, &other.options, &theirs.tests)
        };
        let typed_since = self.requirements != other.requirements && self.edits == other.edits && is_theirs(own);
        let is_generated = |edits: &Edits| theirs.model.starts_with(&edits.text);
        let has_no_more = (self.edits == other.edits || other.edits.as_ref().is_none_or(is_generated))
            && other.guidance.choices.iter().all(|choice| self.guidance.choices.contains(choice))
            && other.guidance.aliases.iter().all(|alias| self.guidance.aliases.contains(alias));
        has_no_more && (typed_since || own.versions().iter().any(|(_, then)| is_theirs(then)))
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
