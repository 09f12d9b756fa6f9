//! Tests as sheets: a row for each step, a column for each field.

use super::file::Content;
use super::table::{Cell, Table};
use super::words::Words;
use super::{Chapter, DOCUMENTS, Export, File, Format, analysis, matrix};
use crate::formats::csv::{LEADING, TRAILING, VALIDITY};
use crate::formats::file_stem;
use crate::suite::summary::{kind_label, severity_label, techniques};
use crate::suite::{Column, Test, steps};

/// What Excel can hold.
const MOST_ROWS: usize = 1 << 20;

/// Programs read it, so its headings are always English.
pub const CSV: Format = Format {
    name: "csv",
    label: "CSV",
    group: DOCUMENTS,
    hint: "A row for each step and a column for each field, for scripts and data-driven tests.",
    write: |export| {
        export.each(file_stem, |chapter, stem| {
            Ok(File { name: format!("{stem}.csv"), content: Content::Csv(tests(chapter, Words::English)) })
        })
    },
};

pub const EXCEL: Format = Format {
    name: "xlsx",
    label: "Excel",
    group: DOCUMENTS,
    hint: "A workbook with the tests, their procedures and results, the traceability matrix and the findings.",
    write: |export| {
        let mut sheets: Vec<Table> = export.chapters.iter().map(|chapter| tests(chapter, chapter.words)).collect();
        if sheets.len() > 1 {
            sheets.iter_mut().zip(&export.chapters).for_each(|(sheet, chapter)| sheet.name.clone_from(&chapter.name));
        }
        let traces = matrix::table(&export.chapters, export.words(), matrix::COLUMNS);
        sheets.extend([procedures(export), traces, findings(export)].into_iter().filter(|sheet| sheet.rows.len() > 1));
        if sheets.iter().any(|sheet| sheet.rows.len() > MOST_ROWS) {
            return Err("These are more steps than a sheet in Excel has rows. Export fewer tests.".to_owned());
        }
        let cut = sheets.iter().flat_map(|sheet| sheet.rows.iter().flatten()).any(super::xlsx::is_too_long);
        let note =
            "A text is longer than a cell in Excel can be, and ends there with “…”. CSV and JSON have all of it.";
        export.notes.borrow_mut().extend(cut.then(|| note.to_owned()));
        Ok(vec![File { name: export.file_name(".xlsx"), content: Content::Workbook(sheets) }])
    },
};

fn tests(chapter: &Chapter, words: Words) -> Table {
    let sequences = steps::has_sequences(&chapter.suite);
    let (inputs, results): (Vec<&Column>, Vec<&Column>) = chapter.suite.fields.iter().partition(|field| field.input);
    let (doing, outcome, state): (&[&str], &[&str], &[&str]) = match sequences {
        true => (&["Step", "Action"], &["Outcome", "Responses"], &["State after"]),
        false => (&[], &[VALIDITY], &[]),
    };
    let mut table = Table::new(words, "Tests", &[&LEADING, doing].concat());
    for (fields, after) in [(&inputs, outcome), (&results, &[state, &TRAILING].concat())] {
        table.rows[0].extend(fields.iter().map(|field| words.name(&field.name).into()));
        table.rows[0].extend(after.iter().map(|heading| words.say(heading).into()));
    }
    let mut add = |test: &Test| {
        let (reasons, first) = (steps::reasons(test), steps::precondition(test).len());
        for (at, step) in test.steps.iter().enumerate() {
            let value = |field: &&Column| {
                let given = if field.input { &step.inputs } else { &step.expected };
                let value = given.get(&field.name).filter(|_| !step.precondition);
                value.map(|value| Cell::value(words.value(value).to_owned(), field.numeric)).unwrap_or_default()
            };
            let mut row: Vec<Cell> = vec![test.id.as_str().into(), test.title.as_str().into()];
            if sequences {
                row.extend([steps::number(test, at).into(), words.name(&steps::action(step)).into()]);
            }
            row.extend(inputs.iter().map(value));
            row.push(words.say(steps::outcome(step)).into());
            row.extend(sequences.then(|| steps::responses(step).into()));
            row.extend(results.iter().map(value));
            row.extend(sequences.then(|| step.state.clone().unwrap_or_default().into()));
            let labels = || techniques(test).iter().map(|used| words.say(used.label())).collect::<Vec<_>>().join(", ");
            let (traces, labels) =
                if at == first { (test.requirements.join(", "), labels()) } else { Default::default() };
            row.extend([step.irrelevant.join(", "), traces, labels, reasons[at].join("\n")].map(Cell::from));
            table.rows.push(row);
        }
    };
    chapter.tests().for_each(&mut add);
    table
}

/// Empty where there is only one feature, which takes the column away.
fn feature(export: &Export, chapter: &Chapter) -> Cell {
    if export.chapters.len() > 1 { chapter.name.as_str().into() } else { Cell::default() }
}

fn procedures(export: &Export) -> Table {
    let words = export.words();
    let before = ["Feature", "Test ID", "Test title", "Precondition"];
    let mut table =
        Table::new(words, "Procedures", &[&before[..], &analysis::INSTRUCTION, &["Result", "Notes"]].concat());
    for chapter in &export.chapters {
        let writer = chapter.writer();
        for (test, now) in chapter.results() {
            let procedure = writer.procedure(test);
            let status = chapter.run().map(|_| Cell::standing(&now, words)).unwrap_or_default();
            let (title, precondition) = (test.title.as_str().into(), procedure.precondition.join("\n").into());
            let mut once = Some([title, precondition, status, Cell::from(now.notes.join("\n"))]);
            for step in analysis::instructions(procedure) {
                let [title, precondition, status, notes] = once.take().unwrap_or_default();
                let start = [feature(export, chapter), test.id.as_str().into(), title, precondition];
                table.rows.push(start.into_iter().chain(step).chain([status, notes]).collect());
            }
        }
    }
    table.without_empty_columns()
}

fn findings(export: &Export) -> Table {
    let words = export.words();
    let headings = ["Feature", "Severity", "Kind", "Requirements", "Message", "Example", "Suggestion"];
    let mut table = Table::new(words, "Findings", &headings);
    for chapter in &export.chapters {
        table.rows.extend(chapter.suite.findings.iter().map(|finding| {
            vec![
                feature(export, chapter),
                words.say(severity_label(finding.severity)).into(),
                words.say(kind_label(finding.kind)).into(),
                finding.requirements.join(", ").into(),
                finding.message.as_str().into(),
                analysis::assignments(words, &finding.witness).into(),
                finding.suggestion.clone().unwrap_or_default().into(),
            ]
        }));
    }
    table.without_empty_columns()
}
