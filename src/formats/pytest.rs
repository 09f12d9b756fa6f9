//! Tests as a parameterised pytest module, which the user connects to the system under test.

use super::csv::is_plain_number;
use super::steps;
use crate::data::{KEPT, MESSAGE};
use crate::suite::{Step, Suite, Technique, Test, Value, Values};
use indexmap::IndexSet;

const COMMON: &str = include_str!("pytest.py.txt");
/// The line at which a template is cut, so that the cases come after the functions to fill in.
const TEST_FUNCTION: &str = "@pytest.mark";

pub fn render(feature: &str, suite: &Suite) -> String {
    let (template, responses, cases): (_, _, String) = if steps::has_sequences(suite) {
        let responses: IndexSet<String> =
            steps::all(suite).flat_map(|step| &step.responses).map(|name| string(name)).collect();
        let responses = format!("RESPONSES = [{}]\n\n", Vec::from_iter(responses).join(", "));
        (
            include_str!("pytest-sequences.py.txt"),
            responses,
            suite.tests.iter().map(|test| sequence(suite, test)).collect(),
        )
    } else {
        let cases = suite.tests.iter().flat_map(|test| test.steps.iter().map(move |step| one_step(suite, test, step)));
        (include_str!("pytest-one-step.py.txt"), String::new(), cases.collect())
    };
    let (to_fill_in, test) = template.split_at(template.find(TEST_FUNCTION).unwrap_or(0));
    format!("{COMMON}\n\n{to_fill_in}FEATURE = {}\n\n{responses}CASES = [\n{cases}]\n\n\n{test}", string(feature))
}

fn one_step(suite: &Suite, test: &Test, step: &Step) -> String {
    // Text that must be kept is expected back under its own name.
    let mut results = step.expected.clone();
    let kept = results.shift_remove(KEPT).map(|names| format!(", {names},")).unwrap_or_default();
    let is_kept = |(name, _): &(&String, &Value)| kept.contains(&format!(", {name},"));
    results.extend(step.inputs.iter().filter(is_kept).map(|(name, value)| (name.clone(), value.clone())));
    let expected = match step.expected.get(MESSAGE) {
        _ if step.valid => dictionary(suite, step, &results),
        Some(message) => format!("(REJECTED, {})", string(&message.to_string())),
        None => "REJECTED".to_owned(),
    };
    let reasons: Vec<&str> = test.reasons.iter().map(|reason| reason.text.as_str()).collect();
    let why = format!("{}: {}", purpose(test), reasons.join("; "));
    case(test, &[dictionary(suite, step, &step.inputs), expected, string(&why)])
}

fn sequence(suite: &Suite, test: &Test) -> String {
    let line = |(at, step): (usize, &Step)| {
        let (inputs, expected) = (dictionary(suite, step, &step.inputs), dictionary(suite, step, &step.expected));
        let parts = [string(&steps::number(test, at)), string(&step.action), inputs, flag(step.valid), expected];
        format!("            ({}),\n", parts.join(", "))
    };
    let lines: String = test.steps.iter().enumerate().map(line).collect();
    let by_hand = test.reasons.iter().filter(|reason| reason.technique == Technique::Manual);
    let why: Vec<String> = [purpose(test)].into_iter().chain(by_hand.map(|reason| reason.text.clone())).collect();
    case(test, &[format!("[\n{lines}        ]"), string(&why.join(": "))])
}

fn purpose(test: &Test) -> String {
    format!("{} ({})", test.title, test.requirements.join(", "))
}

fn case(test: &Test, arguments: &[String]) -> String {
    let lines: String = arguments.iter().map(|argument| format!("        {argument},\n")).collect();
    format!("    pytest.param(\n{lines}        id={},\n    ),\n", string(&test.id))
}

fn dictionary(suite: &Suite, step: &Step, values: &Values) -> String {
    // A precondition's fields are another feature's, so only their values tell their kind.
    let numeric =
        |name: &String| step.precondition || suite.fields.iter().any(|field| field.numeric && field.name == *name);
    let entry = |(name, value): (&String, &Value)| {
        let literal = match value {
            Value::Flag(value) => flag(*value),
            Value::Text(text) if is_plain_number(text.strip_prefix('-').unwrap_or(text)) && numeric(name) => {
                let kind = if step.approximate.contains(name) { "About" } else { "Decimal" };
                format!("{kind}({})", string(text))
            }
            Value::Text(text) => string(text),
        };
        format!("{}: {literal}", string(name))
    };
    format!("{{{}}}", values.iter().map(entry).collect::<Vec<_>>().join(", "))
}

fn flag(value: bool) -> String {
    if value { "True" } else { "False" }.to_owned()
}

/// Every escape that a JSON string uses means the same in Python.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
