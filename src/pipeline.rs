//! From model text to findings, a suite or a score.

use crate::finding::{Finding, Kind, Severity};
use crate::messages::translated;
use crate::model::Model;
use crate::options::Options;
use crate::review::review;
use crate::sequences::{self, Study};
use crate::suite::{self, Published, Score, Start, Suite, Test};
use crate::techniques::Design;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// How far one stage of generation has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    pub done: usize,
    pub total: usize,
    /// A complete suite that the rest of the work may still make smaller.
    pub draft: Option<Box<Suite>>,
}

/// Each stage reports about this many times.
const REPORTS: usize = 20;

/// The errors, holes and assumptions in a model.
pub fn check(model: &str) -> Vec<Finding> {
    let parts = Parts::new(model, &Options::default());
    let (mut design, mut study) = parts.prepare(&Options::default());
    let findings = parts.findings(&mut design, study.as_mut());
    translated(if overflowed(&design, study.as_ref()) { vec![overflow()] } else { findings }, model)
}

/// The states of a model that other features can start from.
pub fn published(model: &str) -> Vec<Published> {
    let model = Model::new(model);
    sequences::published(&Study::new(Design::new(&model, &Options::default())))
}

/// A model, and where it has actions, the part of it that they have nothing to do with.
struct Parts {
    whole: Model,
    one_step: Option<Model>,
}

impl Parts {
    fn new(text: &str, options: &Options) -> Self {
        let checked = |text: &str| Model::with_classes(text, options.classes);
        let whole = checked(text);
        let rest = || Model { findings: whole.findings.clone(), ..checked(&sequences::one_step_part(text, &whole)) };
        Self { one_step: whole.has_behaviour().then(rest), whole }
    }

    fn prepare(&self, options: &Options) -> (Design<'_>, Option<Study<'_>>) {
        let study = self.one_step.as_ref().map(|_| Study::new(Design::new(&self.whole, options)));
        (Design::new(self.one_step.as_ref().unwrap_or(&self.whole), options), study)
    }

    fn findings(&self, design: &mut Design, study: Option<&mut Study>) -> Vec<Finding> {
        let mut findings = review(design);
        let more = study.map_or_else(Vec::new, sequences::review);
        findings.extend(more.into_iter().filter(|finding| !findings.contains(finding)).collect::<Vec<_>>());
        findings.sort_by_key(|finding| finding.severity);
        findings
    }
}

/// The part of a model that gets one-step tests.
pub(crate) fn one_step_model(text: &str) -> Model {
    let parts = Parts::new(text, &Options::default());
    parts.one_step.unwrap_or(parts.whole)
}

fn overflowed(design: &Design, study: Option<&Study>) -> bool {
    design.logic.terms.overflowed || study.is_some_and(Study::overflowed)
}

pub(crate) fn generate_from(
    model: &str,
    options: &Options,
    start: &mut Start,
    progress: &mut dyn FnMut(Progress),
) -> Suite {
    let parts = Parts::new(model, options);
    let (mut design, mut study) = parts.prepare(options);
    let findings = parts.findings(&mut design, study.as_mut());
    let (mut last, progress) = ((String::new(), 0), RefCell::new(progress));
    let mut report = |stage: &str, done: usize, total: usize| {
        let share = done * REPORTS / total.max(1);
        if last.0 != stage || last.1 != share {
            last = (stage.to_owned(), share);
            progress.borrow_mut()(Progress { stage: stage.to_owned(), done, total, draft: None });
        }
    };
    let sequences = study.as_mut().map(|study| sequences::generate(study, start, &mut report));
    let whole = |mut suite: Suite, sequences: Option<Suite>| {
        for test in &mut suite.tests {
            test.steps.splice(0..0, parts.whole.machine.precondition.iter().cloned());
        }
        let own = std::mem::take(&mut suite.findings);
        if let Some(sequences) = sequences {
            suite = sequences.joined(suite);
        }
        parts.whole.settle_comparisons(suite.tests.iter_mut().flat_map(|test| &mut test.steps));
        suite.add_data_columns();
        suite.findings = [findings.clone(), own, suite.findings].concat();
        suite.findings.sort_by_key(|finding| finding.severity);
        suite
    };
    let mut draft = |suite| {
        let draft = Some(Box::new(whole(suite, sequences.clone())));
        progress.borrow_mut()(Progress { stage: "Looking for fewer rows".to_owned(), draft, ..Progress::default() });
    };
    let suite = suite::generate(&mut design, start, &mut report, &mut draft);
    if overflowed(&design, study.as_ref()) {
        return Suite { findings: vec![overflow()], ..Suite::default() };
    }
    whole(suite, sequences)
}

/// How good the one-step `tests` are for a model. Names and values are matched whatever their case.
pub fn score(model: &str, options: &Options, tests: &[Test]) -> Score {
    let parts = Parts::new(model, options);
    let mut design = Design::new(parts.one_step.as_ref().unwrap_or(&parts.whole), options);
    let score = suite::score(&mut design, tests);
    if design.logic.terms.overflowed { Score::default() } else { translated(score, model) }
}

fn overflow() -> Finding {
    let message = "The calculations in this model need more than 37 digits to stay exact, so no tests can be made.";
    Finding::new(Kind::Limit, Severity::Error, message).suggest("Round the intermediate results.")
}
