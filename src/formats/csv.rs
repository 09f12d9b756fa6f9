//! Tests as a sheet: a row for each step, a column for each field.

use super::steps;
use super::summary::techniques;
use crate::suite::{Suite, Test};

/// What makes a spreadsheet take a cell for a formula, and the mark that stops it.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];
pub(super) const LEADING: [&str; 2] = ["Test ID", "Test title"];
pub(super) const VALIDITY: &str = "Input validity";
pub(super) const TRAILING: [&str; 4] = ["Inputs that do not matter", "Requirement IDs", "Techniques used", "Reasons"];

pub fn render(_feature: &str, suite: &Suite) -> String {
    let sequences = steps::has_sequences(suite);
    let names = |input| suite.fields.iter().filter(move |field| field.input == input).map(|field| field.name.as_str());
    let (doing, outcome, state): (&[&str], &[&str], &[&str]) = if sequences {
        (&["Step", "Action"], &["Outcome", "Responses"], &["State after"])
    } else {
        (&[], &[VALIDITY], &[])
    };
    let header =
        [&LEADING, doing, &Vec::from_iter(names(true)), outcome, &Vec::from_iter(names(false)), state, &TRAILING]
            .concat();
    let rows = suite.tests.iter().flat_map(|test| rows(suite, test, sequences));
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for cells in [header.into_iter().map(str::to_owned).collect()].into_iter().chain(rows) {
        sheet.write_record(cells.into_iter().map(inert)).expect("all rows have one length");
    }
    String::from_utf8_lossy(&sheet.into_inner().expect("writing to memory succeeds")).into_owned()
}

fn rows(suite: &Suite, test: &Test, sequences: bool) -> Vec<Vec<String>> {
    let techniques = techniques(test).iter().map(|technique| technique.label()).collect::<Vec<_>>().join(", ");
    let (reasons, first) = (steps::reasons(test), steps::precondition(test).len());
    let row = |at: usize| {
        let step = &test.steps[at];
        let values = |input| {
            let given = if input { &step.inputs } else { &step.expected };
            let fields = suite.fields.iter().filter(move |field| field.input == input);
            fields.map(|field| {
                given.get(&field.name).filter(|_| !step.precondition).map(ToString::to_string).unwrap_or_default()
            })
        };
        let once = |text: &dyn Fn() -> String| if at == first { text() } else { String::new() };
        let mut cells = vec![test.id.clone(), test.title.clone()];
        cells.extend(sequences.then(|| [steps::number(test, at), steps::action(step)]).into_iter().flatten());
        cells.extend(values(true));
        cells.push(steps::outcome(step).to_owned());
        cells.extend(sequences.then(|| steps::responses(step)));
        cells.extend(values(false));
        cells.extend(sequences.then(|| step.state.clone().unwrap_or_default()));
        cells.extend([
            step.irrelevant.join(", "),
            once(&|| test.requirements.join(", ")),
            once(&|| techniques.clone()),
            reasons[at].join("\n"),
        ]);
        cells
    };
    (0..test.steps.len()).map(row).collect()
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
