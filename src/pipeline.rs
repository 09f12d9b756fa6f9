//! The engine's entry points. Each takes model text; `reader::read` gives that for requirements.

use crate::finding::{Finding, Kind, Severity};
use crate::model::Model;
use crate::options::Options;
use crate::review::review;
use crate::suite::{self, Score, Suite, Test};
use crate::techniques::Design;
use serde::{Deserialize, Serialize};

/// How far one stage of generation has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    pub done: usize,
    pub total: usize,
}

/// Each stage reports about this many times.
const REPORTS: usize = 20;

/// The errors, holes and assumptions in a model.
pub fn check(model: &str) -> Vec<Finding> {
    let model = Model::new(model);
    let mut design = Design::new(&model, &Options::default());
    let findings = review(&mut design);
    if design.logic.terms.overflowed { vec![overflow()] } else { findings }
}

/// The suite for a model, with its findings. Tests in `previous` that still serve keep their ids and values.
///
/// ```
/// let model = "R1: input age: integer 18..65";
/// let suite = casewright::generate(model, &Default::default(), &[], &mut |_| {});
/// let mut ages: Vec<String> = suite.tests.iter().map(|test| test.steps[0].inputs["age"].to_string()).collect();
/// ages.sort();
/// assert_eq!(ages, ["17", "18", "65", "66"]);
/// ```
pub fn generate(model: &str, options: &Options, previous: &[Test], progress: &mut dyn FnMut(Progress)) -> Suite {
    let model = Model::new(model);
    let mut design = Design::new(&model, options);
    let mut findings = review(&mut design);
    let mut last = (String::new(), 0);
    let suite = suite::generate(&mut design, previous, &mut |stage, done, total| {
        let share = done * REPORTS / total.max(1);
        if last.0 != stage || last.1 != share {
            last = (stage.to_owned(), share);
            progress(Progress { stage: stage.to_owned(), done, total });
        }
    });
    if design.logic.terms.overflowed {
        return Suite { findings: vec![overflow()], ..Suite::default() };
    }
    findings.append(&mut design.findings);
    findings.sort_by_key(|finding| finding.severity);
    Suite { findings, ..suite }
}

/// How good `tests` are for a model. Names and values are matched whatever their case.
pub fn score(model: &str, options: &Options, tests: &[Test]) -> Score {
    let model = Model::new(model);
    let mut design = Design::new(&model, options);
    let score = suite::score(&mut design, tests);
    if design.logic.terms.overflowed { Score::default() } else { score }
}

fn overflow() -> Finding {
    let message = "The calculations in this model need more than 37 digits to stay exact, so no tests can be made.";
    Finding::new(Kind::Limit, Severity::Error, message).suggest("Round the intermediate results.")
}
