//! The whole analysis as a document that also reads well in a terminal.

use super::steps;
use super::summary::{Tally, assignments, counted, kind_label, phase, severity_label};
use crate::finding::Finding;
use crate::suite::{Behaviour, Column, Step, Suite, Test};

pub fn render(feature: &str, suite: &Suite) -> String {
    let mut blocks = vec![format!("# {}", escape(feature)), summary(suite)];
    if !suite.techniques.is_empty() {
        let uses = suite.techniques.iter().map(|used| format!("**{}**: {}", used.technique.label(), escape(&used.why)));
        blocks.extend(["## Techniques".to_owned(), list(uses)]);
    }
    blocks.extend(suite.behaviour.iter().flat_map(phases));
    if steps::has_sequences(suite) {
        blocks.push("## Tests".to_owned());
        blocks.extend(suite.tests.iter().map(|test| sequence(suite, test)));
    } else if !suite.tests.is_empty() {
        blocks.extend(["## Tests".to_owned(), table(suite), "## Why each test".to_owned()]);
        blocks.extend(suite.tests.iter().map(reasons));
    }
    if !suite.findings.is_empty() {
        blocks.extend(["## Findings".to_owned(), findings(&suite.findings)]);
    }
    blocks.join("\n\n") + "\n"
}

/// Findings as a Markdown list.
pub fn findings(findings: &[Finding]) -> String {
    list(findings.iter().map(|finding| {
        let (severity, kind) = (severity_label(finding.severity), kind_label(finding.kind).to_lowercase());
        let mut text = format!("**{severity}, {kind}**{}: {}", cited(&finding.requirements), escape(&finding.message));
        if !finding.witness.is_empty() {
            text += &format!("\n  - Example: {}", escape(&assignments(&finding.witness)));
        }
        if let Some(suggestion) = &finding.suggestion {
            text += &format!("\n  - Suggestion: {}", escape(suggestion));
        }
        text
    }))
}

fn summary(suite: &Suite) -> String {
    if suite.tests.is_empty() {
        return "No tests.".to_owned();
    }
    let mut lines = vec![format!(
        "{}{}; exhaustive testing would take {}.",
        counted(suite.tests.len(), "test"),
        if steps::has_sequences(suite) {
            format!(" of {} in all", counted(steps::all(suite).count(), "step"))
        } else {
            String::new()
        },
        escape(&suite.exhaustive)
    )];
    for (reports, what, ruled_out) in [
        (&suite.coverage.faults, "Planted faults caught", "more change no result"),
        (&suite.coverage.goals, "Goals covered", "more cannot be met"),
    ] {
        let tally = Tally::of(reports);
        let mut line = format!("{what}: {} of {}", tally.covered, tally.possible());
        for (count, how) in [(tally.not_decided, "not decided"), (tally.impossible, ruled_out)] {
            if count > 0 {
                line += &format!("; {count} {how}");
            }
        }
        lines.extend((!reports.is_empty()).then_some(line + "."));
    }
    list(lines.into_iter())
}

fn phases(behaviour: &Behaviour) -> [String; 3] {
    let phases = behaviour.phases.iter().map(|each| format!("**{}**: {}", each.name, escape(&phase(each))));
    let lead = format!(
        "Selection criterion: {}. {}",
        behaviour.criterion.label().to_lowercase(),
        escape(&behaviour.derivation)
    );
    ["## Phases".to_owned(), lead, list(phases)]
}

/// A test with a table of its own, in which columns that would be empty are left out.
fn sequence(suite: &Suite, test: &Test) -> String {
    let row = |(at, step): (usize, &Step)| {
        let values = |inputs: bool, value: fn(&Step, &String) -> String| {
            let fields = suite.fields.iter().filter(|field| field.input == inputs && !step.precondition);
            let shown = fields
                .map(|field| (field, value(step, &field.name)))
                .filter(|(field, text)| !text.is_empty() || step.inputs.contains_key(&field.name));
            shown.map(|(field, text)| format!("{} = {text}", heading(field))).collect::<Vec<_>>().join(", ")
        };
        [
            steps::number(test, at),
            escape(&steps::action(step)),
            values(true, input),
            steps::outcome(step).to_owned(),
            escape(&steps::responses(step)),
            values(false, result),
            escape(step.state.as_deref().unwrap_or_default()),
        ]
    };
    let header = ["Step", "Action", "Inputs", "Outcome", "Responses", "Expected", "State after"].map(str::to_owned);
    let rows: Vec<_> = [header].into_iter().chain(test.steps.iter().enumerate().map(row)).collect();
    let used: Vec<usize> =
        (0..rows[0].len()).filter(|&column| rows[1..].iter().any(|row| !row[column].is_empty())).collect();
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| used.iter().map(|&column| row[column].clone()).collect()).collect();
    let note = if steps::precondition(test).is_empty() { "" } else { "Steps with a P are the precondition.\n\n" };
    format!("{}\n\n{note}{}\n\n{}", title(test), aligned(&rows), why(test)).trim_end().to_owned()
}

fn table(suite: &Suite) -> String {
    let (inputs, results): (Vec<&Column>, Vec<&Column>) = suite.fields.iter().partition(|field| field.input);
    let mut header = vec!["Test".to_owned()];
    header.extend(inputs.iter().map(|field| heading(field)));
    header.push(super::csv::VALIDITY.to_owned());
    header.extend(results.iter().map(|field| format!("Expected: {}", heading(field))));
    let mut rows = vec![header];
    for test in &suite.tests {
        for step in &test.steps {
            let mut row = vec![escape(&test.id)];
            row.extend(inputs.iter().map(|field| input(step, &field.name)));
            row.push(if step.valid { "valid" } else { "rejected" }.to_owned());
            row.extend(results.iter().map(|field| result(step, &field.name)));
            rows.push(row);
        }
    }
    aligned(&rows)
}

fn heading(field: &Column) -> String {
    escape(&field.unit.as_ref().map_or_else(|| field.name.clone(), |unit| format!("{} ({unit})", field.name)))
}

fn input(step: &Step, name: &String) -> String {
    let value = step.inputs.get(name).map(|value| escape(&value.to_string())).unwrap_or_default();
    if step.irrelevant.contains(name) { format!("{value} (any)") } else { value }
}

fn result(step: &Step, name: &String) -> String {
    match step.expected.get(name) {
        Some(value) if step.approximate.contains(name) => format!("≈ {value}"),
        Some(value) => escape(&value.to_string()),
        None if step.undetermined.contains(name) => "(left open)".to_owned(),
        None => String::new(),
    }
}

/// A table with its columns padded; a very long cell does not widen the others.
fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).clamp(3, 40);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let rule = widths.iter().map(|width| "-".repeat(*width)).collect();
    [&rows[0], &rule].into_iter().chain(&rows[1..]).map(line).collect::<Vec<_>>().join("\n")
}

fn title(test: &Test) -> String {
    format!("### {}: {}{}", escape(&test.id), escape(&test.title), cited(&test.requirements))
}

fn reasons(test: &Test) -> String {
    format!("{}\n\n{}", title(test), why(test)).trim_end().to_owned()
}

fn why(test: &Test) -> String {
    let rejections = test.steps.iter().enumerate().filter_map(|(at, step)| {
        let lead = if steps::is_one_step(step) {
            "Must be rejected".to_owned()
        } else {
            format!("Step {} must be refused", steps::number(test, at))
        };
        Some(format!("{lead}: {}", escape(step.rejection.as_ref()?)))
    });
    let reasons = test.reasons.iter().map(|reason| format!("{}: {}", reason.technique.label(), escape(&reason.text)));
    list(rejections.chain(reasons))
}

fn cited(requirements: &[String]) -> String {
    if requirements.is_empty() { String::new() } else { format!(" ({})", escape(&requirements.join(", "))) }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

/// Keeps text from becoming markup, and leaves `a < b` and `a * b` as they are, since they cannot.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        let markup = match letter {
            '\\' | '`' | '[' | ']' | '|' | '~' => true,
            '*' | '_' => !(escaped.ends_with(' ') && next == Some(' ')),
            '<' => !matches!(next, Some(' ' | '=' | '0'..='9')),
            '&' => next != Some(' '),
            _ => false,
        };
        if markup {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
