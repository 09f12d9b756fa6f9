//! Cases as text, in `cases/`. Each starts with `=== name`, has a model, and then lines that start with `#?`:
//!
//! - `#? a = 1, b = yes -> c = 2, d = ?` the results for that input, where `?` is none; or `-> rejected`
//! - `#? tested a = 1, b = 2` some step of the suite has these inputs or results; `untested` is the reverse
//! - `#? tests 4` the size of the suite
//! - `#? conflict R1 R2: words` a finding of that kind about those requirements has these words; `#? no gap`
//! - `#? all caught` no goal or fault is missed or left undecided
//! - `#? sequence a; b` some test has steps with these actions in a row, where `!b` is a refused one

use casewright::suite::{Outcome, Status, Step, Suite, Test, Value, Values};

fn values(text: &str) -> Values {
    let pairs = text.split(", ").filter_map(|pair| pair.split_once(" = "));
    pairs.map(|(name, value)| (name.trim().to_owned(), Value::Text(value.trim().to_owned()))).collect()
}

fn has(step: &Step, wanted: &Values) -> bool {
    let given = |name| step.inputs.get(name).or(step.expected.get(name)).map(Value::to_string);
    wanted.iter().all(|(name, value)| given(name) == Some(value.to_string()))
}

/// Goes through scoring, which says whether a stated result is the model's.
fn gives(model: &str, inputs: &str, results: &str) -> bool {
    let (open, known): (Values, Values) = values(results).into_iter().partition(|(_, value)| value.to_string() == "?");
    let test = |expected| {
        let step = Step { valid: results != "rejected", inputs: values(inputs), expected, ..Step::default() };
        Test { steps: vec![step], ..Test::default() }
    };
    let guesses = open.into_keys().map(|name| test(Values::from_iter([(name, Value::Text("0".into()))])));
    let verdicts =
        casewright::score(model, &Default::default(), &[vec![test(known)], guesses.collect()].concat()).tests;
    matches!(verdicts[0].status, Status::Needed | Status::Redundant)
        && verdicts[1..].iter().all(|each| each.message.contains("do not say"))
}

fn holds(model: &str, suite: &Suite, claim: &str) -> bool {
    let mut steps = suite.tests.iter().flat_map(|test| &test.steps);
    let is_kind =
        |finding: &casewright::finding::Finding, kind: &str| format!("{:?}", finding.kind).to_lowercase() == kind;
    match claim.split_once(' ').unwrap() {
        _ if claim.contains(" -> ") => {
            claim.split_once(" -> ").is_some_and(|(inputs, results)| gives(model, inputs, results))
        }
        ("tested", wanted) => steps.any(|step| has(step, &values(wanted))),
        ("untested", wanted) => !steps.any(|step| has(step, &values(wanted))),
        ("tests", count) => suite.tests.len().to_string() == count,
        ("no", kind) => !suite.findings.iter().any(|finding| is_kind(finding, kind)),
        ("all", "caught") => {
            let mut reports = suite.coverage.goals.iter().chain(&suite.coverage.faults);
            !suite.coverage.faults.is_empty()
                && reports.all(|each| !matches!(each.outcome, Outcome::Missed | Outcome::NotDecided))
        }
        ("sequence", actions) => suite.tests.iter().any(|test| {
            let names: Vec<String> =
                test.steps.iter().map(|step| format!("{}{}", if step.valid { "" } else { "!" }, step.action)).collect();
            format!("; {};", names.join("; ")).contains(&format!("; {actions};"))
        }),
        _ => {
            let (head, words) = claim.split_once(": ").unwrap();
            let (kind, ids) = head.split_once(' ').unwrap_or((head, ""));
            suite.findings.iter().any(|finding| {
                is_kind(finding, kind)
                    && ids.split_whitespace().all(|id| finding.requirements.iter().any(|own| own == id))
                    && format!("{} {}", finding.message, finding.suggestion.clone().unwrap_or_default()).contains(words)
            })
        }
    }
}

/// Each case's name and text.
pub fn all() -> Vec<(&'static str, &'static str)> {
    let files = [
        include_str!("cases/language.model"),
        include_str!("cases/errors.model"),
        include_str!("cases/techniques.model"),
        include_str!("cases/findings.model"),
        include_str!("cases/behaviour.model"),
        include_str!("cases/fields.model"),
    ];
    files.iter().flat_map(|file| file.split("=== ").skip(1)).map(|case| case.split_once('\n').unwrap()).collect()
}

#[test]
fn every_claim_holds() {
    let mut failures = Vec::new();
    for (name, model) in all() {
        let suite = crate::suite(model);
        let claims: Vec<&str> = model.lines().filter_map(|line| line.strip_prefix("#? ")).collect();
        assert!(!claims.is_empty(), "{name} claims nothing");
        let found: Vec<&String> = suite.findings.iter().map(|finding| &finding.message).collect();
        failures.extend(
            claims
                .iter()
                .filter(|claim| !holds(model, &suite, claim))
                .map(|claim| format!("{name}: {claim}\n    {found:?}")),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
