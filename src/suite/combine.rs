//! Adds rows of combinations to a suite's cases, and lets those cases serve as rows where they can.

use super::aims::Aims;
use super::cover::best_first;
use super::generate::{Report, completion, described};
use super::renew::Renewed;
use super::seeds::{Seed, Sorted, requested_rows, row_of, sorted};
use super::start::{Keep, Start};
use super::types::*;
use super::verify::{Case, Verifier};
use crate::combinations::{self, Chooser, Chosen, Firsts, Judge, Parts, Plan};
use crate::logic::Point;
use crate::options::{Effort, Strategy};
use crate::techniques::Design;
use crate::text::{capitalised, grouped, roughly};
use rustc_hash::FxHashSet;

/// The suite of `renewed` with the rows that the plan asks for. `draft` gets complete suites on the way.
pub fn combined(
    design: &mut Design,
    aims: &Aims,
    mut plan: Plan,
    renewed: Renewed,
    start: &mut Start,
    report: Report,
    draft: &mut dyn FnMut(Suite),
) -> Suite {
    report("Combining values", 0, 1);
    let strategy = plan.options.combining.strategy;
    // Nothing has changed, and cut rows cannot be told from a gap.
    let is_final = start.keep == Keep::Exactly || start.keep == Keep::All && strategy.cuts();
    let requested = if is_final { Vec::new() } else { requested_rows(design, &mut plan) };
    let plan = &plan;
    let outcome = Parts::new(plan).and_then(|mut parts| {
        if is_final {
            let cases = renewed.numbered(renewed.cases.clone(), start);
            return Ok(reported(design, aims, &mut parts, cases, start, None));
        }
        let Sorted { seeds, rows, spare_from, others } = sorted(design, &parts, &renewed, requested, start);
        let mut chooser = Chooser::new(&mut parts, &rows, spare_from)?;
        let mut suite = |chooser: &mut Chooser, parts: &mut Parts, start: &mut Start, report: Report| {
            let chosen = chooser.rows(parts, report);
            let cases = cases(design, aims, plan, &seeds, chosen, &others, &renewed.waived, report);
            reported(design, aims, parts, renewed.numbered(cases, start), start, chooser.uncut)
        };
        let mut shown = usize::MAX;
        while plan.options.effort != Effort::Quick && chooser.improve(&mut parts) {
            if strategy == Strategy::Covering && chooser.size() < shown {
                let issued = start.issued;
                shown = chooser.size();
                draft(suite(&mut chooser, &mut parts, start, &mut |_, _, _| {}));
                start.issued = issued;
            }
            let (done, total) = chooser.progress();
            report("Looking for fewer rows", done, total);
        }
        Ok(suite(&mut chooser, &mut parts, start, report))
    });
    outcome.unwrap_or_else(|refusal| {
        design.findings.push(*refusal);
        // The earlier rows stay, so that trying a strength costs nothing.
        let cases = renewed.cases.iter().chain(&renewed.spare).cloned().collect();
        described(design, aims, &renewed.numbered(cases, start), start)
    })
}

/// The cases of the chosen rows, `others`, and whatever the goals then still need, in the suite's order.
#[expect(clippy::too_many_arguments, reason = "they have nothing in common but this call")]
fn cases(
    design: &mut Design,
    aims: &Aims,
    plan: &Plan,
    seeds: &[Seed],
    chosen: Vec<Chosen>,
    others: &[Case],
    waived: &[Case],
    report: Report,
) -> Vec<Case> {
    let mut judge = Judge::new(plan, Default::default());
    let test = |row: Chosen| {
        let seed = row.seed.map(|at| &seeds[at]);
        let point = judge.point_for(&row.values, seed.map(|seed| &seed.point))?;
        seed.is_none_or(|seed| !seed.waived).then(|| (seed.map_or_else(String::new, |seed| seed.id.clone()), point))
    };
    let mut tests: Vec<(String, Point)> = chosen.into_iter().filter_map(test).collect();
    // Seed rows that leave values open can come out alike.
    let mut seen: FxHashSet<Point> =
        tests.iter().filter(|test| !test.0.is_empty()).map(|test| test.1.clone()).collect();
    tests.retain(|(id, point)| !id.is_empty() || seen.insert(point.clone()));
    let mut cases: Vec<Case> = Verifier::new(design, aims).cases(tests, &|_, _| true).into_iter().flatten().collect();
    cases.extend_from_slice(others);
    let open = Verifier::new(design, aims).open_aims(cases.iter().chain(waived));
    if open.iter().any(|open| !open.is_clear()) {
        cases.extend(completion(design, aims, &open, report));
    }
    best_first(cases, |case| &case.covers)
}

/// The suite of these cases, with what they cover of the combinations.
fn reported(
    design: &mut Design,
    aims: &Aims,
    parts: &mut Parts,
    cases: Vec<Case>,
    start: &Start,
    uncut: Option<usize>,
) -> Suite {
    let mut suite = described(design, aims, &cases, start);
    let (places, rows): (Vec<usize>, Vec<_>) =
        cases.iter().enumerate().filter_map(|(at, case)| Some((at, row_of(parts, case)?))).unzip();
    let (mut all, firsts, undecided): (_, Firsts, _) = combinations::report(design, parts, rows);
    all.uncut = uncut;
    let valid = || parts.plan.parameters.iter().map(|parameter| parameter.levels.iter().filter(|level| level.valid));
    if valid().flatten().all(|level| level.interval.width() == 0) {
        suite.exhaustive = roughly(valid().map(|levels| levels.count() as f64).product());
    }
    let mut last = None;
    for (at, (count, example)) in places.into_iter().zip(firsts) {
        let (test, words) = (&mut suite.tests[at], all.describe(&example));
        let text = match count {
            0 => "It is one of the rows that the strategy lists. Earlier tests have all its combinations.".to_owned(),
            1 => format!("It is the first test where {words}."),
            _ => format!("It is the first to have {} combinations, such as where {words}.", grouped(count)),
        };
        if test.reasons.iter().all(|reason| reason.technique == Technique::Partition) {
            test.reasons.retain(|_| !design.model.steered.only);
            if test.steps[0].valid && count > 0 {
                test.title = capitalised(&words);
            }
        } else if count == 0 {
            continue;
        }
        test.steps[0].irrelevant.clear();
        test.reasons.push(Reason { technique: Technique::Combination, text, input: None });
        let fields = example.iter().map(|(parameter, _)| &design.model.fields[parts.plan.parameters[*parameter].field]);
        for id in fields.flat_map(|field| &field.requirements) {
            test.requirements.extend((!test.requirements.contains(id)).then(|| id.clone()));
        }
        last = if count > 0 { Some(at) } else { last };
    }
    let complete = last.filter(|_| all.covered == all.possible);
    suite.coverage.curve.iter_mut().skip(complete.unwrap_or(usize::MAX)).for_each(|reached| reached.goals += 1);
    suite.coverage.goals.push(GoalReport {
        technique: Technique::Combination,
        kind: None,
        text: format!("All {} possible combinations of values", grouped(all.possible)),
        requirements: Vec::new(),
        outcome: complete.map_or(Outcome::Missed, |at| Outcome::Covered(suite.tests[at].id.clone())),
    });
    suite.techniques.push(TechniqueUse { technique: Technique::Combination, why: combinations::WHY.to_owned() });
    suite.findings.extend(undecided);
    Suite { combinations: Some(all), ..suite }
}
