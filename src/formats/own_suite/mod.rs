//! Reads tests that a user already has: rows from a spreadsheet, CSV, or a Markdown table.

mod columns;
pub(crate) mod grid;
mod values;

use crate::limits::{MAX_OWN_TESTS, MAX_SHEET_BYTES};
use crate::suite::{Step, Suite, Test, Value};
use crate::text::listing;
use columns::{Columns, Role};
use grid::Row;
use values::Notation;

#[derive(Clone, Debug, PartialEq)]
pub struct OwnSuite {
    pub tests: Vec<Test>,
    /// The headings that match no field.
    pub ignored: Vec<String>,
    /// The fields that have no column.
    pub missing: Vec<String>,
}

/// Matches the columns to the fields of `suite`. The error is a sentence for the user.
pub fn read(text: &str, suite: &Suite) -> Result<OwnSuite, String> {
    if text.len() > MAX_SHEET_BYTES {
        return Err(format!("A suite can be at most {} MB.", MAX_SHEET_BYTES / 1_000_000));
    }
    let table = grid::find(text, |cells| Columns::of(cells, suite).fields().count());
    let Some((header, rows)) = table.split_first() else {
        let names: Vec<&str> = suite.fields.iter().take(8).map(|field| field.name.as_str()).collect();
        return Err(format!("No header row was found. It should name the fields, such as {}.", listing(&names, "and")));
    };
    let columns = Columns::of(&header.cells, suite);
    columns.check(&header.cells, suite)?;
    let rows: Vec<&Row> =
        rows.iter().filter(|row| row.cells != header.cells && !columns.is_remark(row, suite)).collect();
    if rows.is_empty() {
        return Err("There are no tests under the header row.".to_owned());
    }
    if rows.len() > MAX_OWN_TESTS {
        return Err(format!("A suite can have at most {MAX_OWN_TESTS} tests; this one has {}.", rows.len()));
    }
    let numbers = columns.fields().filter(|(_, field)| suite.fields[*field].numeric);
    let notation = Notation::of(numbers.flat_map(|(column, _)| rows.iter().map(move |row| row.cell(column))));
    let reader =
        Reader { suite, kinds: values::kinds(suite), special: values::special(suite), columns: &columns, notation };
    let tests = rows.iter().enumerate().map(|(at, row)| reader.test(at, row)).collect::<Result<_, _>>()?;
    Ok(OwnSuite { tests, ignored: columns.ignored(&header.cells), missing: columns.missing(suite) })
}

struct Reader<'a> {
    suite: &'a Suite,
    kinds: Vec<values::Kind>,
    special: Vec<values::Special>,
    columns: &'a Columns,
    notation: Notation,
}

impl Reader<'_> {
    fn test(&self, index: usize, row: &Row) -> Result<Test, String> {
        let at_line = |why: String| format!("Line {}: {why}", row.line);
        if row.cells.iter().skip(self.columns.roles.len()).any(|cell| !cell.trim().is_empty()) {
            let advice = "Put quotes around a value that holds the separator, such as a decimal comma.";
            return Err(at_line(format!("there are more values than headings. {advice}")));
        }
        let mut id = format!("#{}", index + 1);
        let mut step = Step { valid: true, ..Step::default() };
        for (column, role) in self.columns.roles.iter().enumerate() {
            let cell = row.cell(column);
            match *role {
                Role::Id if !cell.trim().is_empty() => cell.trim().clone_into(&mut id),
                Role::Validity { rejects } => step.valid &= !values::says_rejected(cell, rejects),
                Role::Field(field) => self.fill(&mut step, field, cell).map_err(at_line)?,
                _ => {}
            }
        }
        if !step.valid {
            step.expected.clear();
        }
        Ok(Test { id, steps: vec![step], ..Test::default() })
    }

    fn fill(&self, step: &mut Step, index: usize, cell: &str) -> Result<(), String> {
        let (field, kind) = (&self.suite.fields[index], &self.kinds[index]);
        if !field.input && values::is_rejection(cell) && !kind.has_choice(cell) {
            step.valid = false;
            return Ok(());
        }
        let value: Option<Value> = match self.special[index].value(cell) {
            Some(value) => Some(value?),
            None => kind.value(cell, field, self.notation)?,
        };
        if cell.trim_start().starts_with('≈') {
            step.approximate.push(field.name.clone());
        }
        let values = if field.input { &mut step.inputs } else { &mut step.expected };
        values.extend(value.map(|value| (field.name.clone(), value)));
        Ok(())
    }
}
