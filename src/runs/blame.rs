//! Which requirements a failure tells against: those behind the step that failed, or behind its wrong results.

use super::{Line, Run, Status, StepKey, Verdict, Wording, Writer};
use crate::suite::{Suite, Test, TransitionReport};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Starts a line of a note that quotes an expected result which did not come.
const WRONG: &str = "✕ ";

/// A note without its wrong results.
pub(super) fn remark(note: &str) -> String {
    note.split('\n').filter(|line| !line.starts_with(WRONG)).collect::<Vec<_>>().join("\n")
}

/// The note on a failed step, in its two parts. It is kept as one text, which exports and searches take as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// The texts of the expected results that were wrong.
    pub wrong: Vec<String>,
    pub remark: String,
}

impl Note {
    /// A line about a result that is not expected any more is part of the remark.
    pub fn read(text: &str, expected: &[Line]) -> Self {
        let quoted = |line: &str| expected.iter().find(|own| line.strip_prefix(WRONG) == Some(&own.text));
        Self {
            wrong: text.split('\n').filter_map(quoted).map(|line| line.text.clone()).collect(),
            remark: text.split('\n').filter(|line| quoted(line).is_none()).collect::<Vec<_>>().join("\n"),
        }
    }

    pub fn text(&self) -> String {
        let remark = Some(self.remark.clone()).filter(|remark| !remark.is_empty());
        self.wrong.iter().map(|line| format!("{WRONG}{line}")).chain(remark).collect::<Vec<_>>().join("\n")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    test: String,
    step: StepKey,
    note: String,
}

impl Run {
    /// The failed steps of these tests, unless they have changed since.
    pub fn failures(&self, tests: &[Test]) -> Vec<Failure> {
        let mut all = Vec::new();
        for (test, result) in tests.iter().filter_map(|test| Some((test, self.result(test)?))) {
            let failed = result.verdicts(test).into_iter().filter(|(_, verdict)| *verdict == Verdict::Fail);
            all.extend(failed.map(|(step, _)| Failure {
                test: test.id.clone(),
                step,
                note: result.marks[&step].note.clone(),
            }));
        }
        all
    }
}

/// The requirements that each failed test tells against, by its id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blames(FxHashMap<String, Vec<String>>);

impl Blames {
    /// Takes an explained suite.
    pub fn new(suite: &Suite, failures: &[Failure]) -> Self {
        let (writer, mut all) = (Writer::new(suite, &Wording::default()), Self::default());
        let tests: FxHashMap<&str, &Test> = suite.tests.iter().map(|test| (&*test.id, test)).collect();
        for (test, Failure { step, note, .. }) in failures.iter().filter_map(|own| Some((*tests.get(&*own.test)?, own)))
        {
            let Some(failed) = writer.procedure(test).steps.into_iter().find(|own| own.key == *step) else { continue };
            let wrong = Note::read(note, &failed.expected).wrong;
            let lines = failed.expected.iter().filter(|line| wrong.contains(&line.text)).map(Some);
            let lines = lines.chain(wrong.is_empty().then_some(None));
            let ids = all.0.entry(test.id.clone()).or_default();
            ids.extend(lines.flat_map(|line| behind(suite, test, *step, line)).cloned());
        }
        all
    }

    /// What a test with this status says about one of its requirements.
    pub fn status(&self, test: &Test, status: Status, requirement: &str) -> Status {
        let is_spared = self.0.get(&test.id).is_some_and(|ids| ids.iter().all(|id| id != requirement));
        if status == Status::Failed && is_spared { Status::Inconclusive } else { status }
    }
}

/// Those of a test's requirements that give one expected result of a step, or the whole step. Where that is not known,
/// it is all of them. A precondition is another feature's matter.
pub fn behind<'a>(suite: &Suite, test: &'a Test, key: StepKey, line: Option<&Line>) -> Vec<&'a String> {
    let Some(step) = test.steps.get(key.step).filter(|step| !step.precondition) else { return Vec::new() };
    let own = |ids: Vec<&String>| {
        Some(Vec::from_iter(test.requirements.iter().filter(|id| ids.contains(id)))).filter(|own| !own.is_empty())
    };
    let set_by =
        |name: &String| suite.fields.iter().find(|field| field.name == *name).map_or(&[][..], |own| &own.set_by);
    let of_result = || own(set_by(&line?.slot.as_ref()?.name).iter().collect());
    let of_step = || {
        let from = key.step.checked_sub(1).map(|at| &test.steps[at]).filter(|before| !before.precondition);
        let (from, behaviour) = (from.and_then(|before| before.state.as_ref()), suite.behaviour.as_ref()?);
        let is_taken = |each: &&TransitionReport| {
            (&each.action, each.refused) == (&step.action, !step.valid)
                && step.state.as_ref().is_none_or(|state| *state == each.to)
                && from.is_none_or(|state| *state == each.from)
        };
        let taken = own(behaviour.transitions.iter().filter(is_taken).flat_map(|each| &each.requirements).collect())?;
        own(taken.into_iter().chain(step.expected.keys().filter(|_| line.is_none()).flat_map(set_by)).collect())
    };
    let known = of_result().or_else(of_step).filter(|_| key.added == 0);
    known.unwrap_or_else(|| test.requirements.iter().collect())
}
