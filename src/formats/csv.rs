//! Tests as a sheet: a row for each step, a column for each field.

use super::summary::techniques;
use crate::suite::{Step, Suite, Test};

/// What makes a spreadsheet take a cell for a formula, and the mark that stops it.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];
pub(super) const LEADING: [&str; 2] = ["Test ID", "Test title"];
pub(super) const VALIDITY: &str = "Input validity";
pub(super) const TRAILING: [&str; 4] = ["Inputs that do not matter", "Requirement IDs", "Techniques used", "Reasons"];

pub fn render(_feature: &str, suite: &Suite) -> String {
    let names = |input| suite.fields.iter().filter(move |field| field.input == input).map(|field| field.name.as_str());
    let header = LEADING.into_iter().chain(names(true)).chain([VALIDITY]).chain(names(false)).chain(TRAILING);
    let rows = suite.tests.iter().flat_map(|test| test.steps.iter().map(move |step| row(suite, test, step)));
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for cells in [header.map(str::to_owned).collect()].into_iter().chain(rows) {
        sheet.write_record(cells.into_iter().map(inert)).expect("all rows have one length");
    }
    String::from_utf8_lossy(&sheet.into_inner().expect("writing to memory succeeds")).into_owned()
}

fn row(suite: &Suite, test: &Test, step: &Step) -> Vec<String> {
    let values = |input| {
        let given = if input { &step.inputs } else { &step.expected };
        let fields = suite.fields.iter().filter(move |field| field.input == input);
        fields.map(|field| given.get(&field.name).map(ToString::to_string).unwrap_or_default())
    };
    let mut cells = vec![test.id.clone(), test.title.clone()];
    cells.extend(values(true));
    cells.push(if step.valid { "valid" } else { "rejected" }.to_owned());
    cells.extend(values(false));
    cells.extend([
        step.irrelevant.join(", "),
        test.requirements.join(", "),
        techniques(test).iter().map(|technique| technique.label()).collect::<Vec<_>>().join(", "),
        test.reasons.iter().map(|reason| reason.text.as_str()).collect::<Vec<_>>().join("\n"),
    ]);
    cells
}

/// Marks text that would run as a formula with an apostrophe; negative numbers stay numbers.
fn inert(cell: String) -> String {
    let negative = cell.strip_prefix('-').is_some_and(is_plain_number);
    if looks_like_formula(&cell) && !negative { format!("'{cell}") } else { cell }
}

pub(super) fn looks_like_formula(cell: &str) -> bool {
    cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS)
}

pub(super) fn is_plain_number(text: &str) -> bool {
    text.splitn(2, '.').all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
