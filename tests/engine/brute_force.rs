//! Suites for random models, checked against every input by an independent interpreter.

use crate::oracle::{Found, Spec, VALIDITY_UNKNOWN};
use crate::random_models::{mutants, spec};
use casewright::finding::Kind;
use casewright::suite::{Outcome, Step, Suite};
use rust_decimal::Decimal;

/// Each model that has valid input, with its suite. `CASEWRIGHT_SEEDS` asks for a longer run.
fn suites(count: u64) -> impl Iterator<Item = (Spec, Suite)> {
    let count = std::env::var("CASEWRIGHT_SEEDS").map_or(count, |count| count.parse().unwrap());
    let has_valid_input = |spec: &Spec| spec.points().iter().any(|point| spec.run(point).0 == 0);
    (0..count).map(spec).filter(has_valid_input).map(|spec| {
        let suite = crate::suite(&spec.to_string());
        (spec, suite)
    })
}

fn inputs(step: &Step) -> Vec<Decimal> {
    step.inputs.values().map(|value| value.to_string().parse().unwrap()).collect()
}

fn visible(spec: &Spec, found: &[Found]) -> Vec<Option<Decimal>> {
    spec.results.iter().zip(found).filter(|(result, _)| !result.hidden).map(|(_, found)| found.value()).collect()
}

#[test]
fn expected_results_are_right() {
    for (spec, suite) in suites(150) {
        assert!(!suite.tests.is_empty(), "{spec}");
        for (test, step) in suite.tests.iter().map(|test| (test, &test.steps[0])) {
            let (broken, found) = spec.run(&inputs(step));
            let unavoidable = test
                .reasons
                .iter()
                .any(|reason| reason.text.contains("says so too") || reason.text.contains("without another"));
            assert!(
                broken == usize::from(!step.valid) || !step.valid && unavoidable && broken != VALIDITY_UNKNOWN,
                "{spec}{step:?}"
            );
            let results = suite.fields.iter().filter(|field| !field.input);
            let stated: Vec<_> =
                results.map(|field| Some(step.expected.get(&field.name)?.to_string().parse().unwrap())).collect();
            let right: Vec<_> = visible(&spec, &found).into_iter().map(|value| value.filter(|_| step.valid)).collect();
            assert_eq!(stated, right, "{spec}{step:?}");
        }
    }
}

#[test]
fn inputs_shown_as_irrelevant_do_not_change_the_results() {
    for (spec, suite) in suites(60) {
        for step in suite.tests.iter().map(|test| &test.steps[0]).filter(|step| step.valid) {
            let own = inputs(step);
            let free: Vec<bool> = step.inputs.keys().map(|name| step.irrelevant.contains(name)).collect();
            for point in spec.points().iter().filter(|point| (0..own.len()).all(|at| free[at] || point[at] == own[at]))
            {
                assert_eq!(visible(&spec, &spec.run(point).1), visible(&spec, &spec.run(&own).1), "{spec}{step:?}");
            }
        }
    }
}

/// A false "equivalent" would leave a fault that brute force can expose and no test does.
#[test]
fn every_fault_that_can_show_is_caught() {
    let mut exposed = 0;
    for (spec, suite) in suites(150) {
        let mut reports = suite.coverage.faults.iter().chain(&suite.coverage.goals);
        assert!(reports.all(|report| report.outcome != Outcome::Missed), "{spec}");
        if suite.coverage.faults.iter().any(|fault| fault.outcome == Outcome::NotDecided) {
            continue;
        }
        let all: Vec<_> = spec.points().into_iter().map(|point| (spec.run(&point), point)).collect();
        let tested: Vec<_> =
            suite.tests.iter().map(|test| inputs(&test.steps[0])).map(|point| (spec.run(&point), point)).collect();
        for mutant in mutants(&spec) {
            // A test fails on any other result, or none. A fault is only sure to show where it gives another.
            let shows = |((broken, right), point): &((usize, Vec<Found>), Vec<Decimal>), surely: bool| {
                let (faulty_broken, faulty) = mutant.run(point);
                let mut pairs = visible(&spec, right).into_iter().zip(visible(&mutant, &faulty));
                match (broken, faulty_broken) {
                    (0, 0) => {
                        pairs.any(|(right, faulty)| right.is_some() && right != faulty && (faulty.is_some() || !surely))
                    }
                    (0 | 1, VALIDITY_UNKNOWN) => !surely,
                    (0, _) | (1, 0) => true,
                    _ => false,
                }
            };
            if !tested.iter().any(|test| shows(test, false)) {
                let witness = all.iter().find(|point| shows(point, true));
                assert!(witness.is_none(), "not caught:\n{mutant}\nof\n{spec}\nat {witness:?}");
            } else {
                exposed += 1;
            }
        }
    }
    assert!(exposed > 1_000, "only {exposed} faults were tried");
}

#[test]
fn conflicts_and_gaps_are_found_where_there_are_any() {
    for (spec, suite) in suites(150) {
        let valid: Vec<Vec<Found>> =
            spec.points().iter().map(|point| spec.run(point)).filter(|run| run.0 == 0).map(|run| run.1).collect();
        for (at, name) in (0..spec.results.len()).map(|at| (at, format!("“f{}”", at + spec.inputs.len()))) {
            for (kind, problem) in [(Kind::Conflict, Found::Conflict), (Kind::Gap, Found::Gap)] {
                let about = |message: &str| {
                    message.contains(&format!("what {name} is")) || message.contains(&format!("states {name}"))
                };
                let reported = suite.findings.iter().any(|finding| finding.kind == kind && about(&finding.message));
                assert_eq!(reported, valid.iter().any(|found| found[at] == problem), "{kind:?} in {name} of\n{spec}");
            }
        }
    }
}
