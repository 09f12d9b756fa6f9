//! Generation that starts from earlier tests: follows renamed fields, and keeps what was done by hand.

mod generated;
mod renames;
mod versions;

pub use generated::Generated;
pub(crate) use generated::names;
pub use renames::Renames;
pub(crate) use renames::mentions;
pub use versions::{Piece, Version};

use crate::finding::{Finding, Kind, Severity};
use crate::messages::translated;
use crate::model::Model;
use crate::model::lines::says_the_same;
use crate::options::Options;
use crate::pipeline::{Progress, generate_from, one_step_model};
use crate::suite::{Keep, Start, Suite, Test, last_number};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// Tests that the user worked on stay in each of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Change as few tests as possible.
    #[default]
    Update,
    /// Give as few tests as possible.
    Optimise,
    /// Start from nothing.
    Afresh,
    /// Only work out the results, reasons and coverage of the tests as they are.
    Verify,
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
    regenerate(model, options, &Generated::new(String::new(), options.clone(), previous), Mode::Update, progress)
}

/// The suite for a model, with the tests of `earlier` as a start. An id that it once had goes to no other test.
pub fn regenerate(
    model: &str,
    options: &Options,
    earlier: &Generated,
    mode: Mode,
    progress: &mut dyn FnMut(Progress),
) -> Suite {
    let renames = Renames::between(&earlier.model, model);
    let old = renames.in_text(&earlier.model);
    let mut ids = FxHashSet::default();
    let usable = |test: &&Test| ids.insert(test.id.clone()) && (mode != Mode::Afresh || !test.hand.is_empty());
    let tests: Vec<Test> = earlier.tests.iter().filter(usable).map(|test| renames.in_test(test)).collect();
    let removed: Vec<Test> =
        earlier.removed.iter().filter(|_| mode != Mode::Afresh).map(|test| renames.in_test(test)).collect();
    let is_same = !old.is_empty() && earlier.options == *options && says_the_same(&old, model);
    let rules = (!is_same && !old.is_empty()).then(|| one_step_model(&old));
    let mut run = |keep| {
        let (tests, removed, issued) = (&tests[..], &removed[..], earlier.last_number());
        let start = |issued| Start { tests, removed, model: rules.as_ref(), keep, issued, ..Start::default() };
        let mut progress = |mut now: Progress| {
            let finished = |draft: Suite| finished(start(issued.max(last_number(&draft.tests))), draft, model);
            now.draft = now.draft.map(|draft| Box::new(finished(*draft)));
            progress(now);
        };
        let mut start = start(issued);
        let suite = generate_from(model, options, &mut start, &mut progress);
        Suite { options: options.clone(), ..finished(start, suite, model) }
    };
    match mode {
        Mode::Verify => run(Keep::Exactly),
        Mode::Update if is_same => run(Keep::All),
        Mode::Update => run(Keep::Serving),
        Mode::Afresh => run(Keep::Own),
        Mode::Optimise => {
            let is_refusal = |finding: &Finding| finding.kind == Kind::Limit && finding.severity == Severity::Error;
            let serving = run(Keep::Serving);
            if serving.findings.iter().any(is_refusal) {
                return serving;
            }
            let size =
                |suite: &Suite| (suite.tests.len(), suite.tests.iter().map(|test| test.steps.len()).sum::<usize>());
            std::cmp::min_by_key(serving, run(Keep::Own), size)
        }
    }
}

/// The suite with the hand edits of its start, and all that the next regeneration needs.
fn finished(start: Start, mut suite: Suite, text: &str) -> Suite {
    let mut written: FxHashMap<&str, &Test> = start.tests.iter().map(|test| (test.id.as_str(), test)).collect();
    let model = Model::new(if written.is_empty() { "" } else { text });
    for test in &mut suite.tests {
        written.remove(test.id.as_str()).into_iter().for_each(|written| test.take_over(written, &model));
    }
    for test in start.tests.iter().filter(|test| !test.hand.is_empty() && written.contains_key(test.id.as_str())) {
        let why = start.obstacles.get(&test.id).map_or("They no longer have its inputs or actions.", |why| why);
        suite.tests.push(test.clone().stranded(why));
        suite.coverage.curve.push(suite.coverage.curve.last().copied().unwrap_or_default());
    }
    for test in &suite.tests {
        let finding = |text| Finding::new(Kind::Conflict, Severity::Warning, format!("Test {}: {text}", test.id));
        suite.findings.extend(test.collisions.iter().map(|text| finding(text).about(&test.requirements)));
    }
    suite.findings.sort_by_key(|finding| finding.severity);
    let removed = start.removed.iter().filter(|test| !start.lapsed.contains(&test.id)).cloned().collect();
    translated(Suite { model: text.to_owned(), issued: start.issued, removed, ..suite }, text)
}
