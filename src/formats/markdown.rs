//! The whole analysis as a document that also reads well in a terminal.

use super::summary::{Tally, assignments, counted, kind_label, severity_label};
use crate::finding::Finding;
use crate::suite::{Column, Step, Suite, Test};

pub fn render(feature: &str, suite: &Suite) -> String {
    let mut blocks = vec![format!("# {}", escape(feature)), summary(suite)];
    if !suite.techniques.is_empty() {
        let uses = suite.techniques.iter().map(|used| format!("**{}**: {}", used.technique.label(), escape(&used.why)));
        blocks.extend(["## Techniques".to_owned(), list(uses)]);
    }
    if !suite.tests.is_empty() {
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
        "{}; exhaustive testing would take {}.",
        counted(suite.tests.len(), "test"),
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

fn reasons(test: &Test) -> String {
    let rejections = test.steps.iter().filter_map(|step| step.rejection.as_ref());
    let rejections = rejections.map(|rule| format!("Must be rejected: {}", escape(rule)));
    let reasons = test.reasons.iter().map(|reason| format!("{}: {}", reason.technique.label(), escape(&reason.text)));
    let title = format!("### {}: {}{}", escape(&test.id), escape(&test.title), cited(&test.requirements));
    format!("{title}\n\n{}", list(rejections.chain(reasons))).trim_end().to_owned()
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
