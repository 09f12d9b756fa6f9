//! Where the user is in a run, and what they can do there.

use super::Board;
use crate::browser::{find, now};
use crate::state::{FeatureState, Selection};
use casewright::project::Project;
use casewright::runs::{Note, Procedure, Run, Status, StepKey, TestResult, Verdict, Writer};
use casewright::suite::Test;
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

pub const STEPS: &str = "#run-steps";
pub const NOTE: &str = "#run-note";

/// At once, since the next key may already be meant for it.
pub fn focus(selector: &str) {
    _ = find(selector).map(|element| element.focus());
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Steps,
    Automation,
    Results,
}

#[derive(Clone, Default, PartialEq)]
pub enum Filter {
    #[default]
    All,
    Open,
    Is(Status),
    Requirement(String),
}

impl Filter {
    fn admits(&self, test: &Test, status: Status) -> bool {
        match self {
            Self::All => true,
            Self::Open => status.is_open(),
            Self::Is(wanted) => status == *wanted,
            Self::Requirement(id) => test.requirements.contains(id),
        }
    }
}

#[derive(Clone, Copy)]
pub struct RunState {
    pub feature: FeatureState,
    pub board: Board,
    pub page: RwSignal<Page>,
    pub filter: RwSignal<Filter>,
    /// Indices into the suite's tests, ascending. A test stays listed when its status changes.
    pub listed: Memo<Arc<Vec<usize>>>,
    pub writer: Memo<Arc<Writer>>,
    /// The index of the test on screen.
    pub at: Memo<usize>,
    pub test: Memo<Test>,
    pub procedure: Memo<Procedure>,
    pub result: Memo<Option<TestResult>>,
    /// Those on its steps that still stand.
    pub verdicts: Memo<BTreeMap<StepKey, Verdict>>,
    /// The index of the step in hand, among those of the procedure.
    pub step: RwSignal<usize>,
    /// Whether results cannot be entered: the run is an earlier one, or the tests are a draft.
    pub is_locked: Memo<bool>,
    /// Whether the form for the procedure is open.
    pub editing: RwSignal<bool>,
    current: RwSignal<String>,
    /// The run as this view last left it, to tell an undo from a mark.
    written: StoredValue<Option<Arc<Run>>>,
}

impl RunState {
    pub fn new(feature: FeatureState) -> Self {
        let (board, filter, suite) = (Board::new(feature), RwSignal::new(Filter::All), feature.suite);
        let number = Memo::new(move |_| board.run.read().as_ref().map_or(1, |run| run.number));
        let listed = Memo::new(move |_| {
            number.with(|_| ());
            let (suite, filter, statuses) = (suite.get(), filter.get(), untrack(|| board.statuses()));
            let tests = suite.iter().flat_map(|suite| &suite.tests).zip(statuses).enumerate();
            Arc::new(tests.filter(|(_, (test, status))| filter.admits(test, *status)).map(|(at, _)| at).collect())
        });
        let current = RwSignal::new(String::new());
        let at = Memo::new(move |_| {
            let (suite, id) = (suite.get(), current.get());
            suite.and_then(|suite| suite.tests.iter().position(|test| test.id == id)).unwrap_or(0)
        });
        let test =
            Memo::new(move |_| suite.get().and_then(|suite| suite.tests.get(at.get()).cloned()).unwrap_or_default());
        let wording =
            Memo::new(move |_| feature.workspace.project.read().feature(feature.id).map(|own| own.wording.clone()));
        let write = move |_: Option<&_>| {
            Arc::new(Writer::new(&suite.get().unwrap_or_default(), &wording.get().unwrap_or_default()))
        };
        let writer = Memo::new_with_compare(write, |_, _| true);
        let result = Memo::new(move |_| board.run.get()?.result(&test.read()).cloned());
        let state = Self {
            feature,
            board,
            page: RwSignal::default(),
            filter,
            listed,
            writer,
            at,
            test,
            procedure: Memo::new(move |_| writer.get().procedure(&test.read())),
            result,
            verdicts: Memo::new(move |_| result.get().map(|result| result.verdicts(&test.read())).unwrap_or_default()),
            step: RwSignal::default(),
            is_locked: Memo::new(move |_| board.is_earlier.get() || feature.improving.get()),
            editing: RwSignal::default(),
            current,
            written: StoredValue::new(board.run.get_untracked()),
        };
        untrack(|| state.start());
        state
    }

    /// Begins with the selected test or the first that is open, and from then on follows the selection and undo.
    fn start(self) {
        let selection = self.feature.selection;
        match selection.get().test() {
            Some(id) => self.go_to(id),
            None => self.show(self.board.statuses().iter().position(|status| status.is_open()).unwrap_or(0)),
        }
        Effect::new(move |_| {
            let picked = selection.get();
            untrack(|| picked.test().filter(|id| *id != *self.current.read()).map(|id| self.go_to(id)))
        });
        Effect::new(move |_| {
            let (run, changed) = (self.board.run.get(), self.board.changed());
            let is_own = *self.written.read_value() == run;
            self.written.set_value(run);
            untrack(|| changed.filter(|_| !is_own).map(|at| self.show(at)))
        });
        Effect::new(move || {
            let last = self.procedure.read().steps.len().saturating_sub(1);
            self.step.maybe_update(|step| std::mem::replace(step, last.min(*step)) > last);
        });
    }

    /// Shows a test, at the step that decided it or else at the first that has no verdict.
    pub fn go_to(self, id: &str) {
        self.current.set(id.to_owned());
        self.feature.selection.set(Selection::Test(id.to_owned()));
        let verdicts = untrack(|| self.step_verdicts());
        let decisive = verdicts.iter().position(|verdict| verdict.is_some_and(|verdict| verdict != Verdict::Pass));
        self.step.set(decisive.or_else(|| verdicts.iter().position(Option::is_none)).unwrap_or(0));
    }

    /// Shows a test in the run of this number, at its first note.
    pub fn show_note(self, id: &str, number: u32) {
        self.board.show(number);
        self.page.set(Page::Steps);
        self.go_to(id);
        let noted = self.result.get().and_then(|result| Some(result.notes().next()?.0));
        self.keys().iter().position(|key| Some(*key) == noted).into_iter().for_each(|at| self.step.set(at));
    }

    /// Takes an index into the suite's tests.
    pub fn show(self, at: usize) {
        if let Some(test) = self.feature.suite.get_untracked().as_ref().and_then(|suite| suite.tests.get(at)) {
            self.go_to(&test.id);
        }
    }

    /// Lists these tests, and shows the first unless the one on screen is among them.
    pub fn list(self, filter: Filter) {
        self.filter.set(filter);
        let listed = self.listed.get_untracked();
        listed.first().filter(|_| !listed.contains(&self.at.get_untracked())).into_iter().for_each(|at| self.show(*at));
    }

    /// To the listed test before or after the one on screen.
    pub fn turn(self, forward: bool) {
        let (listed, at) = (self.listed.get(), self.at.get());
        let next =
            if forward { listed.iter().find(|each| **each > at) } else { listed.iter().rfind(|each| **each < at) };
        next.into_iter().for_each(|next| self.show(*next));
    }

    /// To the next listed test that waits to be run, or to be run again.
    pub fn go_on(self) {
        let (listed, at, filter) = (self.listed.get(), self.at.get(), self.filter.get());
        let (before, after) = listed.split_at(listed.partition_point(|each| *each <= at));
        let is_open = |each: &&usize| **each != at && self.board.status(**each).is_open();
        let waits = |each: &&usize| is_open(each) || filter == Filter::Is(self.board.status(**each));
        after.iter().find(waits).or_else(|| before.iter().find(is_open)).into_iter().for_each(|next| self.show(*next));
    }

    pub fn key(self) -> Option<StepKey> {
        self.procedure.read().steps.get(self.step.get()).map(|step| step.key)
    }

    /// On the step in hand.
    pub fn verdict(self) -> Option<Verdict> {
        self.verdicts.read().get(&self.key()?).copied()
    }

    /// Judges the step in hand. A pass goes on; the others stay, for a note.
    pub fn mark(self, verdict: Verdict) {
        let label = ["passing a step", "blocking a step", "failing a step"][verdict as usize];
        if !self.write(label, Vec::from_iter(self.key()), Some(verdict)) {
            return;
        }
        if verdict != Verdict::Pass {
            return focus(NOTE);
        }
        let (verdicts, step) = (self.step_verdicts(), self.step.get());
        match (step + 1..verdicts.len()).chain(0..step).find(|at| *at > step || verdicts[*at].is_none()) {
            Some(next) if self.board.status(self.at.get()) != Status::Passed => self.step.set(next),
            _ => self.go_on(),
        }
        focus(STEPS);
    }

    /// Passes each step that has no verdict yet.
    pub fn pass_the_rest(self) {
        let verdicts = self.verdicts.get();
        let open = self.keys().into_iter().filter(|key| !verdicts.contains_key(key)).collect();
        if self.write("passing a test", open, Some(Verdict::Pass)) {
            self.go_on();
            focus(STEPS);
        }
    }

    pub fn clear_step(self) {
        self.write("clearing a verdict", Vec::from_iter(self.key()), None);
    }

    /// Its notes stay.
    pub fn clear_test(self) {
        self.write("clearing a test's verdicts", self.keys(), None);
        self.step.set(0);
    }

    /// On a step of the procedure.
    pub fn note(self, step: usize) -> Note {
        let (procedure, result) = (self.procedure.read(), self.result.read());
        let note = procedure.steps.get(step).and_then(|step| {
            let mark = result.as_ref()?.marks.get(&step.key)?;
            let has_failed = self.verdicts.read().get(&step.key) == Some(&Verdict::Fail);
            Some(Note::read(&mark.note, if has_failed { &step.expected } else { &[] }))
        });
        note.unwrap_or_default()
    }

    pub fn edit_note(self, step: usize, edit: impl FnOnce(&mut Note)) {
        let Some(&key) = self.keys().get(step).filter(|_| !self.is_locked.get()) else { return };
        let (test, mut note) = (self.test.get(), self.note(step));
        edit(&mut note);
        self.feature.workspace.type_in("typing a note", self.on_run(move |run| run.note(&test, key, note.text())));
    }

    /// Makes a replay the result of the test on screen: passed, or passed up to this step, which failed with this note.
    pub fn keep_replay(self, failure: Option<(usize, Note)>) {
        let (test, all, time) = (self.test.get(), self.keys(), now() / 1000);
        let mark = move |run: &mut Run| {
            let passed = all.partition_point(|key| failure.as_ref().is_none_or(|(step, _)| key.step < *step));
            run.mark(&test, &all, None, time);
            run.mark(&test, &all[..passed], Some(Verdict::Pass), time);
            if let Some((key, (_, mut note))) = all.get(passed).zip(failure) {
                let earlier = run.result(&test).and_then(|result| result.marks.get(key)).map(|mark| mark.note.trim());
                if let Some(earlier) = earlier.filter(|earlier| !earlier.is_empty()) {
                    note.remark = if earlier.contains(&note.remark) {
                        earlier.to_owned()
                    } else {
                        format!("{earlier}\n{}", note.remark)
                    };
                }
                run.mark(&test, &[*key], Some(Verdict::Fail), time);
                run.note(&test, *key, note.text());
            }
        };
        self.feature.workspace.change("saving a replay", self.on_run(mark));
    }

    fn keys(self) -> Vec<StepKey> {
        self.procedure.read().steps.iter().map(|step| step.key).collect()
    }

    fn step_verdicts(self) -> Vec<Option<Verdict>> {
        let verdicts = self.verdicts.get();
        self.keys().iter().map(|key| verdicts.get(key).copied()).collect()
    }

    fn write(self, label: &str, keys: Vec<StepKey>, verdict: Option<Verdict>) -> bool {
        let (test, may) = (self.test.get(), !self.is_locked.get());
        if may && !keys.is_empty() {
            self.feature.workspace.change(label, self.on_run(move |run| run.mark(&test, &keys, verdict, now() / 1000)));
        }
        may
    }

    fn on_run(self, edit: impl FnOnce(&mut Run)) -> impl FnOnce(&mut Project) {
        move |project| {
            let Some(feature) = project.feature_mut(self.feature.id) else { return };
            edit(feature.current_run(now() / 1000));
            self.written.set_value(feature.runs.first().cloned());
        }
    }
}
