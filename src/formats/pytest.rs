//! Tests as a parameterised pytest module, in which the user fills in one function.

use super::csv::is_plain_number;
use crate::suite::{Step, Suite, Test, Value, Values};

const TEMPLATE: &str = include_str!("pytest.py.txt");

pub fn render(feature: &str, suite: &Suite) -> String {
    let cases: String =
        suite.tests.iter().flat_map(|test| test.steps.iter().map(move |step| case(suite, test, step))).collect();
    format!(
        "{TEMPLATE}\n\nFEATURE = {}\n\nCASES = [\n{cases}]\n\n\n{}",
        string(feature),
        include_str!("pytest-run.py.txt")
    )
}

fn case(suite: &Suite, test: &Test, step: &Step) -> String {
    let expected =
        if step.valid { dictionary(suite, &step.expected, &step.approximate) } else { "REJECTED".to_owned() };
    let reasons: Vec<&str> = test.reasons.iter().map(|reason| reason.text.as_str()).collect();
    let why = format!("{} ({}): {}", test.title, test.requirements.join(", "), reasons.join("; "));
    let arguments = [dictionary(suite, &step.inputs, &[]), expected, string(&why), format!("id={}", string(&test.id))];
    format!("    pytest.param(\n{}    ),\n", arguments.map(|argument| format!("        {argument},\n")).concat())
}

fn dictionary(suite: &Suite, values: &Values, approximate: &[String]) -> String {
    let entry = |field: &crate::suite::Column| {
        let literal = match values.get(&field.name)? {
            Value::Flag(flag) => if *flag { "True" } else { "False" }.to_owned(),
            Value::Text(text) if field.numeric && is_plain_number(text.strip_prefix('-').unwrap_or(text)) => {
                let kind = if approximate.contains(&field.name) { "About" } else { "Decimal" };
                format!("{kind}({})", string(text))
            }
            Value::Text(text) => string(text),
        };
        Some(format!("{}: {literal}", string(&field.name)))
    };
    format!("{{{}}}", suite.fields.iter().filter_map(entry).collect::<Vec<_>>().join(", "))
}

/// Every escape that a JSON string uses means the same in Python.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
