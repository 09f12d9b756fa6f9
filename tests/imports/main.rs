//! Import of requirements and of other tools' models.

mod bpmn;
mod combinations;
mod files;
mod graphwalker;
mod pict;
mod requirements;
mod updates;

use casewright::finding::Severity;
use casewright::formats::Import;
use casewright::options::Options;
use casewright::suite::{Behaviour, Outcome, Step};

fn assert_has(import: &Import, lines: &[&str]) {
    for line in lines {
        assert!(import.model.lines().any(|own| own == *line), "no line\n{line}\nin\n{}", import.model);
    }
}

fn assert_remarks(import: &Import, parts: &[&str]) {
    let messages: Vec<&String> = import.findings.iter().map(|finding| &finding.message).collect();
    assert_eq!(messages.len(), parts.len(), "{messages:#?}");
    for part in parts {
        assert!(messages.iter().any(|message| message.contains(part)), "no {part} in {messages:#?}");
    }
}

fn assert_no_error(import: &Import) {
    let mut findings = casewright::check(&import.model);
    findings.retain(|finding| finding.severity == Severity::Error);
    assert!(findings.is_empty(), "{findings:#?} in\n{}", import.model);
}

/// The actions of each test, once the model has shown no error and the tests have taken every step or flow.
fn paths(import: &Import) -> Vec<Vec<String>> {
    assert_no_error(import);
    let suite = casewright::generate(&import.model, &Options::default(), &[], &mut |_| {});
    let Behaviour { steps, states, .. } = suite.behaviour.expect("the model has actions");
    assert!(states.iter().all(|state| matches!(state.outcome, Outcome::Covered(_))), "{states:#?}");
    assert!(!steps.is_empty());
    for step in steps {
        let line = &import.model[step.span.range()];
        assert!(matches!(step.outcome, Outcome::Covered(_)), "{line} is {:?} in\n{}", step.outcome, import.model);
    }
    let actions = |steps: Vec<Step>| steps.into_iter().filter(|step| step.valid).map(|step| step.action).collect();
    suite.tests.into_iter().map(|test| actions(test.steps)).collect()
}
