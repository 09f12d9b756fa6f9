//! The feature that has all changes but those that the user rejected.

use super::cells::has_same_steps;
use super::{Changes, Fate, Line};
use crate::project::{Edits, Feature, Generated};
use crate::suite::Test;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Indices into the lists of `Changes`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rejected {
    pub requirements: BTreeSet<usize>,
    pub model: BTreeSet<usize>,
    pub options: bool,
    pub tests: BTreeSet<usize>,
}

impl Rejected {
    /// Whether the tests on offer are then for another model, or other options.
    pub fn outdates_tests(&self) -> bool {
        self.options || !self.requirements.is_empty() || !self.model.is_empty()
    }
}

impl Changes {
    /// Whether a line of the model goes because the edits to the requirements that it comes from do.
    pub fn follows_rejection(&self, line: usize, rejected: &Rejected) -> bool {
        let causes = &self.model[line].causes;
        !causes.is_empty()
            && causes.iter().all(|cause| cause.line.is_some_and(|at| rejected.requirements.contains(&at)))
    }

    /// `before` and `after` are the features that were compared. A rejected line of the model becomes a hand
    /// edit, a test that is to stay as it was is pinned, and a rejected new test counts as removed by hand.
    pub fn accepted(&self, before: &Feature, after: &Feature, rejected: &Rejected) -> Feature {
        let text = &self.after.text;
        let requirements = merged(&self.requirements, &text.requirements, |at| rejected.requirements.contains(&at));
        let model =
            merged(&self.model, &text.model, |at| rejected.model.contains(&at) || self.follows_rejection(at, rejected));
        let edits = match model == text.edited {
            true => after.edits.clone(),
            false => (model != text.reading).then(|| Edits { base: text.reading.clone(), text: model }),
        };
        let options = if rejected.options { &before.options } else { &after.options }.clone();
        let generated = match (&before.generated, &after.generated) {
            (_, offered) if rejected.tests.is_empty() => offered.clone(),
            (_, Some(offered)) => Some(Arc::new(self.with_tests(offered, rejected))),
            (own, None) => own
                .as_ref()
                .map(|own| Arc::new(self.with_tests(&Generated { tests: Vec::new(), ..(**own).clone() }, rejected))),
        };
        Feature { requirements, edits, options, generated, ..after.clone() }
    }

    fn with_tests(&self, offered: &Generated, rejected: &Rejected) -> Generated {
        let mut generated = offered.clone();
        generated.issued = generated.last_number();
        let mut instead: FxHashMap<&str, Option<Test>> = FxHashMap::default();
        for change in rejected.tests.iter().filter_map(|at| self.tests.get(*at)) {
            match self.pair(change) {
                (Some(old), Some(new)) if has_same_steps(old, new) => _ = instead.insert(&new.id, Some(old.bare())),
                (Some(old), Some(new)) => _ = instead.insert(&new.id, Some(old.bare().held())),
                (Some(old), None) => generated.tests.push(old.bare().held()),
                (None, Some(new)) => {
                    instead.insert(&new.id, None);
                    generated.removed.push(new.bare());
                }
                (None, None) => {}
            }
        }
        let tests = std::mem::take(&mut generated.tests).into_iter();
        generated.tests = tests.filter_map(|test| instead.remove(test.id.as_str()).unwrap_or(Some(test))).collect();
        generated
    }
}

/// The new text, with the old form of the lines that are rejected.
fn merged(lines: &[Line], new: &str, is_rejected: impl Fn(usize) -> bool) -> String {
    let is_old = |at: usize| lines[at].fate != Fate::Same && is_rejected(at);
    if !(0..lines.len()).any(is_old) {
        return new.to_owned();
    }
    let kept =
        lines.iter().enumerate().filter_map(|(at, line)| if is_old(at) { &line.old } else { &line.new }.as_deref());
    kept.collect::<Vec<_>>().join("\n") + if new.is_empty() || new.ends_with('\n') { "\n" } else { "" }
}
