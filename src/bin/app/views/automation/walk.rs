//! Goes through the parts of a test in the application: plays those that have a recording, and asks for the others.

use super::session::Session;
use crate::browser::tested::{self, Message};
use casewright::automation::{Kind, Part, State, Step, Verb, learn};
use casewright::limits::MAX_RECORDED_STEPS;
use casewright::runs::{Line, Note};
use casewright::suite::Test;
use casewright::suite::steps::number;
use casewright::text::counted;
use leptos::prelude::*;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicI32, Ordering};

/// A part, by its test, step, kind and name.
pub type Key = (String, usize, Kind, String);

pub fn key(part: &Part) -> Key {
    (part.test.clone(), part.step, part.kind, part.name.clone())
}

#[derive(Clone, PartialEq)]
pub enum Mark {
    Passed,
    /// With anything that the tester should know.
    Recorded(String),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Replay,
    /// Replays what it can, and records the rest.
    Complete,
    Record,
}

/// A replay of a whole test, in which nothing was passed over.
#[derive(Clone)]
pub struct Replayed {
    pub test: Test,
    /// The step at which it failed, and how.
    pub failure: Option<(usize, Note)>,
}

#[derive(Clone)]
pub struct Job {
    pub part: Part,
    pub is_recording: bool,
    /// Those that were recorded so far, or that are still to be played.
    pub steps: Vec<Step>,
    pub problem: String,
    test: Test,
    way: Way,
    queue: Vec<Key>,
    passed_over: usize,
    /// Whether it is a replay from the first part to the last.
    is_whole: bool,
    order: i32,
}

fn next_order() -> i32 {
    static ORDERS: AtomicI32 = AtomicI32::new(0);
    ORDERS.fetch_add(1, Ordering::Relaxed)
}

pub fn rest(text: &str) -> Value {
    json!({ "mode": "rest", "id": next_order(), "text": text })
}

impl Session {
    /// Takes these parts of the test on screen. From the first on, the application is opened afresh.
    pub fn walk(self, way: Way, wanted: impl FnOnce(Vec<Key>) -> Vec<Key>) {
        let (test, planner) = (self.run.test.get_untracked(), self.planner.get_untracked());
        let parts = planner.parts(&test);
        let queue = wanted(parts.iter().map(key).collect());
        let (Some(first), Some(own)) = (parts.first(), parts.iter().find(|part| queue.first() == Some(&key(part))))
        else {
            return;
        };
        let afresh = first == own;
        if (afresh || !tested::is_open()) && !self.open(planner.address(own.owner)) {
            return;
        }
        parts.iter().for_each(|part| tested::trust(planner.address(part.owner)));
        self.marks.write().retain(|(key, _)| !queue.contains(key));
        self.editing.set(None);
        let (part, steps, problem) = (own.clone(), Vec::new(), String::new());
        let is_whole = way == Way::Replay && queue.len() == parts.len();
        self.replayed.set(None);
        self.go_on(Job {
            part,
            is_recording: false,
            steps,
            problem,
            test,
            way,
            queue,
            passed_over: 0,
            is_whole,
            order: 0,
        });
        tested::focus();
    }

    fn go_on(self, mut job: Job) {
        let parts = self.planner.get_untracked().parts(&job.test);
        let find = |wanted: &Key| parts.iter().find(|part| key(part) == *wanted);
        while !job.queue.is_empty() {
            let Some(part) = find(&job.queue.remove(0)) else { continue };
            let is_check = matches!(part.kind, Kind::Check | Kind::Refusal);
            let is_easier =
                |later: &Part| (later.kind, &later.name) == (part.kind, &part.name) && !later.is_about_absence();
            let can_wait =
                part.is_about_absence() && part.source.is_none() && job.queue.iter().filter_map(find).any(is_easier);
            (job.is_recording, job.steps) = match (&part.state, job.way) {
                (_, Way::Record) => (true, Vec::new()),
                // The window has just been opened there.
                (State::Ready(steps), _) => {
                    (false, steps.iter().skip(usize::from(parts[0] == *part)).cloned().collect())
                }
                (State::Missing(_), Way::Complete) if can_wait => continue,
                (State::Missing(_) | State::Stale(_), Way::Complete) => (true, Vec::new()),
                _ if is_check => {
                    job.passed_over += 1;
                    continue;
                }
                _ => return self.end(format!("Stopped at “{}”. {}", part.title(), part.problem().unwrap_or_default())),
            };
            if job.is_recording || !job.steps.is_empty() {
                return self.begin(Job { part: part.clone(), problem: String::new(), ..job });
            }
        }
        self.offer(&job, None);
        let lacking = format!("{} passed over.", counted(job.passed_over, "step"));
        self.end(match (job.way, job.passed_over) {
            (Way::Replay, 0) => format!("{}: all that was replayed has passed.", job.test.id),
            (_, 0) => format!("{}: recorded.", job.test.id),
            _ => format!("{}: finished, with {lacking}", job.test.id),
        });
    }

    /// Offers the outcome of a replay as the test's result. `problem` is why the part in hand failed.
    fn offer(self, job: &Job, problem: Option<&str>) {
        let failure = problem.map(|problem| {
            let (part, procedure) = (&job.part, self.run.writer.get_untracked().procedure(&job.test));
            let expected =
                procedure.steps.iter().filter(|step| step.source() == Some(part.step)).flat_map(|step| &step.expected);
            let is_checked = |line: &&Line| {
                part.kind == Kind::Check && line.slot.as_ref().is_some_and(|slot| slot.name == part.name)
            };
            let wrong = expected.filter(is_checked).map(|line| line.text.clone()).collect();
            (part.step, Note { wrong, remark: format!("Replay: {problem}") })
        });
        self.replayed.set((job.is_whole && job.passed_over == 0).then(|| Replayed { test: job.test.clone(), failure }));
    }

    fn begin(self, job: Job) {
        self.ending.set(String::new());
        self.job.set(Some(Job { order: next_order(), ..job }));
        self.tell();
    }

    pub fn end(self, text: String) {
        self.job.set(None);
        self.ending.set(text);
        self.tell();
    }

    /// Tells the recorder what to do now.
    pub fn tell(self) {
        let Some(job) = self.job.get_untracked() else {
            let ending = self.ending.get_untracked();
            return tested::order(&rest(if ending.is_empty() {
                "Connected. Choose in Casewright what to record."
            } else {
                &ending
            }));
        };
        let part = &job.part;
        let (mode, doing, text) = match part.kind {
            _ if !job.is_recording => ("play", "replaying", String::new()),
            Kind::Start => ("record", "recording", "Do what must come before the first step, then press Done.".to_owned()),
            Kind::Action => {
                let values: String = part.values.iter().map(|(name, value)| format!("{name}: {value}\n")).collect();
                let advice = if part.refused { "It must be refused. Try it all the same" } else { "Do it in the page" };
                ("record", "recording", format!("{values}{advice}, then press Done."))
            }
            _ if part.is_about_absence() => ("check", "recording", "Point at what shows this. If there is nothing to point at, skip it, and record it in a test where it is yes.".to_owned()),
            _ => ("check", "recording", "Point at what shows this, or use the arrow keys and Enter.".to_owned()),
        };
        let mut order = json!({
            "mode": mode,
            "id": job.order,
            "heading": format!("{}, step {}: {doing}", job.test.id, number(&job.test, part.step)),
            "title": if part.kind == Kind::Action { part.subject() } else { part.title() },
            "text": text,
            "problem": job.problem,
        });
        if job.is_recording {
            order["lines"] = job.steps.iter().map(Step::to_string).collect();
            order["inputs"] = part.values.values().map(ToString::to_string).collect();
        } else {
            order["step"] = json!(job.steps[0]);
        }
        tested::order(&order);
    }

    pub fn answered(self, message: Message) {
        let Some(mut job) = self.job.get_untracked().filter(|job| i64::from(job.order) == message.id) else { return };
        match (&*message.kind, job.is_recording) {
            ("stop", _) => self.stop(),
            ("skip", true) => self.go_on(Job { passed_over: job.passed_over + 1, ..job }),
            ("done", true) => self.done(),
            ("step", true)
                if job.steps.len() <= MAX_RECORDED_STEPS
                    && !matches!(message.step.verb, Verb::Open | Verb::Nothing | Verb::Impossible) =>
            {
                let known =
                    message.known.and_then(|at| job.part.values.get_index(at)).map(|(_, value)| value.to_string());
                let is_check = message.step.verb.is_check();
                job.steps.truncate(job.steps.len().saturating_sub(message.replaces));
                job.steps.push(Step { value: known.unwrap_or(message.step.value), ..message.step });
                self.job.set(Some(job));
                if is_check { self.done() } else { self.tell() }
            }
            ("played", false) => match (job.steps.remove(0), message.problem) {
                (step, Some(problem)) => {
                    let problem = format!("{step}\n{}", problem.chars().take(300).collect::<String>());
                    self.mark(key(&job.part), Some(Mark::Failed(problem.clone())));
                    self.offer(&job, Some(&problem));
                    self.end(format!("{} failed at “{}”:\n{problem}", job.test.id, job.part.title()));
                }
                _ if !job.steps.is_empty() => self.begin(job),
                _ => {
                    self.mark(key(&job.part), Some(Mark::Passed));
                    self.go_on(job);
                }
            },
            _ => {}
        }
    }

    /// Ends the recording of the part in hand.
    pub fn done(self) {
        let Some(mut job) = self.job.get_untracked() else { return };
        match self.keep(&job.part, &job.steps, &[]) {
            Ok(()) => self.go_on(job),
            Err(problem) => {
                job.steps.retain(|step| !step.verb.is_check());
                self.begin(Job { problem, ..job });
            }
        }
    }

    pub fn stop(self) {
        self.end("Stopped.".to_owned());
    }

    /// With the window gone, what was recorded so far can still be kept with Done.
    pub fn keep_what_was_done(self) {
        if self.job.get_untracked().is_some_and(|job| !job.is_recording || job.steps.is_empty()) {
            self.stop();
        }
    }

    /// Makes a recording of these steps. The error is a sentence for the user.
    pub fn keep(self, part: &Part, steps: &[Step], notes: &[String]) -> Result<(), String> {
        let learnt = learn(self.planner.get_untracked().automation(part.owner), part, steps)?;
        self.change(part.owner, "recording a step", |automation| automation.put(learnt.recording));
        let notes: Vec<String> = learnt.note.into_iter().chain(notes.iter().cloned()).collect();
        self.mark(key(part), Some(Mark::Recorded(notes.join(" "))));
        Ok(())
    }
}
