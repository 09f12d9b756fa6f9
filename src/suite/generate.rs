//! From a design to a finished suite.

use super::aims::Aims;
use super::assemble::assemble;
use super::cover::{best_first, first_covers, needed};
use super::explain::Explainer;
use super::report;
use super::types::*;
use super::verify::{Case, Verifier};
use crate::logic::Point;
use crate::techniques::{self, Design};
use rustc_hash::FxHashSet;

/// Is told a stage of the work, how much of it is done, and how much there is.
pub type Report<'a> = &'a mut dyn FnMut(&str, usize, usize);

/// Tests of `previous` that still serve keep their ids and values, unless one of `others` has that id.
pub fn generate(design: &mut Design, previous: &[Test], others: &[Test], report: Report) -> Suite {
    report("Choosing what to test", 0, 1);
    let techniques = techniques::apply(design);
    let goals = design.goals.len();
    let aims = Aims::new(design, &mut |done| report("Proving what can be tested", done, goals));

    let mut cases = carried_over(design, &aims, previous, others);
    cases.extend(completion(design, &aims, &cases, report));
    report("Verifying the tests", 0, 1);
    let needed = needed(&cases.iter().map(|case| &case.meets).collect::<Vec<_>>());
    let mut cases = best_first(
        cases.into_iter().zip(needed).filter_map(|(case, needed)| needed.then_some(case)).collect(),
        |case: &Case| &case.covers,
    );
    number(&mut cases, previous.iter().chain(others));

    let first = first_covers(cases.iter().map(|case| &case.covers), goals);
    let outcomes = report::outcomes(design, &aims, &cases, &first);
    let mut explainer = Explainer::new(design, &aims);
    let tests = explained(&mut explainer, &cases, &first);
    let fields = &explainer.fields;
    Suite {
        fields: report::columns(design.model, fields),
        tests,
        techniques,
        exhaustive: report::exhaustive(design, fields),
        coverage: report::coverage(design, &outcomes, &first, cases.len()),
        domains: report::domains(design, &outcomes, &first, &cases),
        lines: report::lines(design, fields, &cases),
        ..Suite::default()
    }
}

/// New cases that meet the aims which `cases` leave open.
pub(super) fn completion(design: &mut Design, aims: &Aims, cases: &[Case], report: Report) -> Vec<Case> {
    let open = Verifier::new(design, aims).open_aims(cases);
    let total = open.iter().map(|open| open.count_ones(..)).sum();
    let points = assemble(design, aims, &open, &mut |done| report("Packing tests", done, total));
    let tests = points.into_iter().map(|point| (String::new(), point)).collect();
    Verifier::new(design, aims).cases(tests, &|_, _| true).into_iter().flatten().collect()
}

pub(super) fn explained(explainer: &mut Explainer, cases: &[Case], first: &[Option<usize>]) -> Vec<Test> {
    let mut own = vec![Vec::new(); cases.len()];
    for (goal, case) in first.iter().enumerate() {
        case.iter().for_each(|case| own[*case].push(goal));
    }
    cases.iter().zip(own).map(|(case, own)| explainer.test(case, &own)).collect()
}

/// Gives the cases that have no id one that no earlier test had.
pub(super) fn number<'a>(cases: &mut [Case], earlier: impl IntoIterator<Item = &'a Test>) {
    cases.iter_mut().filter(|case| case.id.is_empty()).zip(fresh_ids(earlier)).for_each(|(case, id)| case.id = id);
}

/// The ids that come after those of `earlier`.
pub fn fresh_ids<'a>(earlier: impl IntoIterator<Item = &'a Test>) -> impl Iterator<Item = String> {
    let last = earlier.into_iter().filter_map(|test| test.id.strip_prefix('T')?.parse::<u32>().ok()).max();
    (u64::from(last.unwrap_or(0)) + 1..).map(|number| format!("T{number}"))
}

/// The input of a step as a point, with ordinary values for the inputs that it lacks, and those inputs.
pub(super) fn point_of(design: &Design, aims: &Aims, step: &Step) -> Result<(Point, Vec<usize>), String> {
    let mut point = vec![0; design.model.fields.len()];
    let mut lacking = Vec::new();
    for (at, field) in design.model.fields.iter().enumerate().filter(|(_, field)| field.is_input()) {
        let Some(ordinary) = &aims.groups[design.logic.groups.of_field[at]].ordinary else { continue };
        point[at] = match value_of(&step.inputs, &field.name) {
            Some(value) => field.position_of(value)?,
            None => {
                lacking.push(at);
                ordinary[at]
            }
        };
    }
    Ok((point, lacking))
}

pub(super) fn value_of<'v>(values: &'v Values, name: &str) -> Option<&'v Value> {
    let any_case =
        || values.iter().find(|(other, _)| other.to_lowercase() == name.to_lowercase()).map(|(_, value)| value);
    values.get(name).or_else(any_case)
}

/// The earlier tests that can still be run.
fn carried_over(design: &Design, aims: &Aims, previous: &[Test], others: &[Test]) -> Vec<Case> {
    let inputs = design.model.fields.iter().filter(|field| field.is_input()).count();
    let mut ids: FxHashSet<String> = others.iter().map(|test| test.id.clone()).collect();
    let runnable = |test: &Test| {
        let step = test.steps.iter().find(|step| !step.precondition).filter(|_| ids.insert(test.id.clone()))?;
        let (point, lacking) = point_of(design, aims, step).ok()?;
        (lacking.len() < inputs || inputs == 0).then(|| (test.id.clone(), point))
    };
    let cases = Verifier::new(design, aims).cases(previous.iter().filter_map(runnable).collect(), &|_, _| true);
    cases.into_iter().flatten().collect()
}
