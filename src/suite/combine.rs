//! Adds rows of combinations to a suite's cases, and lets those cases serve as rows where they can.

use super::aims::Aims;
use super::cover::{best_first, first_covers};
use super::generate::{Report, completion, described};
use super::renew::Renewed;
use super::start::{Keep, Start};
use super::types::*;
use super::verify::{Case, Verifier};
use crate::combinations::{self, Chooser, Chosen, Firsts, Judge, Parts, Plan};
use crate::covering::{Row, Value};
use crate::finding::{Finding, Kind, Severity};
use crate::logic::{Evaluator, Point, Trace};
use crate::options::{Effort, Strategy};
use crate::techniques::Design;
use crate::text::grouped;
use rustc_hash::FxHashMap;

/// A case that rows grow from.
struct Seed {
    id: String,
    point: Point,
    /// The parameters that must keep their values; `None` for all that it has a value for.
    pinned: Option<Vec<usize>>,
    /// The user removed it: it counts, and is left out.
    waived: bool,
}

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
        design.findings.push(refusal);
        // The earlier rows stay, so that trying a strength costs nothing.
        let cases = renewed.cases.iter().chain(&renewed.spare).cloned().collect();
        described(design, aims, &renewed.numbered(cases, start), start)
    })
}

/// A seed row of the model: what it asks, the parameters that it names, and some input that has it.
type Requested = (crate::logic::Lit, Vec<usize>, Point);

fn requested_rows(design: &mut Design, plan: &mut Plan) -> Vec<Requested> {
    let mut rows = Vec::new();
    for seed in &design.model.steered.seeds {
        let (conditions, fields): (Vec<_>, Vec<_>) =
            seed.picks.iter().map(|pick| (&pick.condition, pick.field)).unzip();
        let (wanted, point) = plan.seed(&conditions, &fields);
        let invalid = |row: Vec<Value>| (0..).zip(row).filter(|(at, value)| !plan.level(*at, *value).valid).count();
        let allowed = if plan.options.combining.several_invalid { usize::MAX } else { 1 };
        match point.filter(|point| plan.row_of(point).is_some_and(|row| invalid(row) <= allowed)) {
            Some(point) => rows.push((wanted, fields.iter().filter_map(|at| plan.parameter_of(*at)).collect(), point)),
            None => design.findings.push(
                Finding::new(
                    Kind::Unreachable,
                    Severity::Note,
                    "A seed row was left out, since no test can have its values.",
                )
                .about(&seed.requirements)
                .at(seed.span)
                .suggest("It breaks a constraint, or has several invalid values. Correct it, or delete it."),
            ),
        }
    }
    rows
}

struct Sorted {
    seeds: Vec<Seed>,
    /// The row of each seed.
    rows: Vec<Row>,
    spare_from: usize,
    /// The cases that are no rows.
    others: Vec<Case>,
}

fn sorted(design: &Design, parts: &Parts, renewed: &Renewed, requested: Vec<Requested>, start: &Start) -> Sorted {
    let plan = parts.plan;
    let seed = |case: &Case, pinned, waived| Seed { id: case.id.clone(), point: case.point.clone(), pinned, waived };
    let row_of = |case: &Case| row_of(parts, case);
    let (rows, others): (Vec<&Case>, Vec<&Case>) = renewed.cases.iter().partition(|case| row_of(case).is_some());
    let mut own = vec![Vec::new(); rows.len()];
    let first = first_covers(rows.iter().map(|case| &case.covers), design.goals.len());
    first.iter().enumerate().for_each(|(goal, case)| case.iter().for_each(|case| own[*case].push(goal)));
    let pinned = |case: &Case, goals: Vec<usize>| case.id.is_empty().then(|| needed_by(design, plan, case, &goals));
    let mut seeds: Vec<Seed> =
        rows.into_iter().zip(own).map(|(case, own)| seed(case, pinned(case, own), false)).collect();
    seeds.extend(renewed.waived.iter().filter(|case| row_of(case).is_some()).map(|case| seed(case, None, true)));

    let keeps_earlier = !plan.options.combining.strategy.cuts();
    let spare = renewed.spare.iter().filter(|case| keeps_earlier && row_of(case).is_some());
    let mut spare: Vec<Seed> = spare.map(|case| seed(case, None, false)).collect();
    let mut at = Evaluator::default();
    let mut meets = |seed: &Seed, wanted| {
        at.go_to(&seed.point);
        seed.pinned.is_none() && at.holds(&plan.logic.terms, wanted)
    };
    for (wanted, pinned, point) in requested {
        if !seeds.iter().any(|seed| meets(seed, wanted)) {
            let earlier = spare.iter().position(|seed| meets(seed, wanted)).map(|at| spare.remove(at));
            seeds.push(earlier.unwrap_or(Seed { id: String::new(), point, pinned: Some(pinned), waived: false }));
        }
    }
    seeds.retain(|seed| seed.pinned.as_ref().is_none_or(|pinned| !pinned.is_empty()));
    let spare_from = seeds.len();
    seeds.append(&mut spare);

    let written: FxHashMap<&str, &Test> =
        start.tests.iter().chain(start.removed).map(|test| (test.id.as_str(), test)).collect();
    let given = |seed: &Seed| {
        let inputs = written.get(seed.id.as_str()).and_then(|test| test.steps.last()).map(|step| &step.inputs);
        let has = |at: &usize| {
            inputs.is_none_or(|inputs| inputs.contains_key(&design.model.fields[plan.parameters[*at].field].name))
        };
        Some(Vec::from_iter((0..plan.parameters.len()).filter(has))).filter(|given| !given.is_empty())
    };
    let row = |seed: &Seed| {
        let values = plan.row_of(&seed.point).unwrap_or_default();
        let mut pinned = seed.pinned.clone().or_else(|| given(seed)).unwrap_or_else(|| (0..values.len()).collect());
        pinned.extend((0..values.len()).filter(|at| !plan.level(*at, values[*at]).valid));
        Row { values, pinned: plan.with_their_ties(pinned) }
    };
    Sorted { rows: seeds.iter().map(row).collect(), seeds, spare_from, others: others.into_iter().cloned().collect() }
}

/// The levels of a case that is a row: one that breaks nothing but what its invalid levels break.
fn row_of(parts: &Parts, case: &Case) -> Option<Vec<Value>> {
    let is_own = |broken: &usize| parts.plan.parameters.iter().any(|parameter| parameter.own.contains(broken));
    parts.plan.row_of(&case.point).filter(|row| case.broken.iter().all(is_own) && parts.part_of(row).is_some())
}

/// The parameters on which these goals of a case rest. Any array has each partition anyway.
fn needed_by(design: &Design, plan: &Plan, case: &Case, goals: &[usize]) -> Vec<usize> {
    let (terms, mut at) = (&design.logic.terms, Evaluator::at(&case.point));
    let goals = goals.iter().map(|goal| &design.goals[*goal]).filter(|goal| goal.technique != Technique::Partition);
    let met: Vec<_> = goals
        .flat_map(|goal| goal.preferred.into_iter().chain([goal.wanted]))
        .filter(|lit| at.holds(terms, *lit))
        .collect();
    let mut trace = Trace::new(terms, &mut at);
    met.into_iter().for_each(|lit| trace.condition(lit));
    (0..plan.parameters.len()).filter(|at| trace.reaches(plan.parameters[*at].field)).collect()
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
    let tests = chosen.into_iter().filter_map(test).collect();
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
                test.title = crate::text::capitalised(&words);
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
