//! Rows of cells, for sheets and documents alike.

use super::words::Words;
use crate::formats::csv::{is_plain_number, looks_like_formula};
use crate::runs::{Standing, Status};

/// The first row is the header, and all rows have its length.
pub struct Table {
    pub name: String,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Text,
    /// A plain decimal number.
    Number,
    Good,
    Doubtful,
    Bad,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), kind: Kind::Text }
    }
}

impl Cell {
    pub fn count(count: usize) -> Self {
        Self { text: count.to_string(), kind: Kind::Number }
    }

    /// A field's value, which even in a field of numbers may be none.
    pub fn value(text: String, numeric: bool) -> Self {
        Self { kind: if numeric && is_number(&text) { Kind::Number } else { Kind::Text }, text }
    }

    pub fn status(status: Status, words: Words) -> Self {
        let kind = match status {
            Status::Passed => Kind::Good,
            Status::Failed => Kind::Bad,
            Status::Blocked | Status::Stale | Status::Inconclusive => Kind::Doubtful,
            Status::Started | Status::NotRun => Kind::Text,
        };
        Self { text: words.of_runs().status(status).to_owned(), kind }
    }

    pub fn standing(standing: &Standing, words: Words) -> Self {
        Self { text: words.of_runs().standing(standing), ..Self::status(standing.status, words) }
    }
}

/// Whether it is a plain decimal number that would be written the same way again, which `007` would not.
pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    is_plain_number(digits) && (!digits.starts_with('0') || digits.len() == 1 || digits.starts_with("0."))
}

impl Table {
    pub fn new(words: Words, name: &'static str, headings: &[&'static str]) -> Self {
        let header = headings.iter().map(|heading| words.say(heading).into()).collect();
        Self { name: words.say(name).to_owned(), rows: vec![header] }
    }

    pub fn without_empty_columns(mut self) -> Self {
        let is_used = |column: usize| self.rows[1..].iter().any(|row| !row[column].text.is_empty());
        let used: Vec<bool> = (0..self.rows[0].len()).map(|column| self.rows.len() == 1 || is_used(column)).collect();
        for row in &mut self.rows {
            let mut used = used.iter();
            row.retain(|_| used.next() == Some(&true));
        }
        self
    }

    /// In characters, of the longest line in each column.
    pub fn widths(&self, rows: usize) -> Vec<usize> {
        let width = |cell: &Cell| cell.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let widest = |column: usize| self.rows.iter().take(rows).map(|row| width(&row[column])).max().unwrap_or(0);
        (0..self.rows[0].len()).map(widest).collect()
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front; negative numbers stay numbers.
    pub fn csv(&self) -> Vec<u8> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            let inert = row.iter().map(|Cell { text, .. }| -> std::borrow::Cow<[u8]> {
                let runs = looks_like_formula(text) && !text.strip_prefix('-').is_some_and(is_plain_number);
                if runs { format!("'{text}").into_bytes().into() } else { text.as_bytes().into() }
            });
            sheet.write_record(inert).expect("all rows have one length");
        }
        sheet.into_inner().expect("writing to memory succeeds")
    }
}

/// The widths of a table in plain text. A very long cell does not widen the others.
pub fn padding(rows: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).clamp(3, 40);
    (0..rows[0].len()).map(width).collect()
}

/// A row of such a table, as Markdown and Gherkin have them.
pub fn piped(row: &[String], widths: &[usize]) -> String {
    let mut line = String::from("|");
    for (cell, width) in row.iter().zip(widths) {
        line.extend([" ", cell]);
        line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.chars().count())));
        line += " |";
    }
    line
}
