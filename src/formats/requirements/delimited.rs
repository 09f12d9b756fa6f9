//! CSV, with whatever separator.

use super::Sheet;
use super::columns::{HEADER_WITHIN, named_parts};
use super::grid::{self, Budget};
use super::table::Table;
use crate::reader::identifier;

const SEPARATORS: [u8; 4] = *b",|;\t";
/// For a file with a single column; no text holds it.
const NONE: u8 = 0;

pub fn read(text: &str) -> Result<Vec<Sheet>, String> {
    // Excel's own way to name the separator.
    let stated = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let (text, separator) = match stated {
        Some((separator, rest)) => (rest, separator.bytes().next().unwrap_or(b',')),
        None => (text, separator(text)),
    };
    Ok(vec![table(text, separator, false)?.sheet("Table")])
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
}

/// The one under which a row names the most parts, or else the one that gives the most even rows.
fn separator(text: &str) -> u8 {
    let merit = |separator: &u8| {
        let top: Vec<_> = records(text, *separator).take(HEADER_WITHIN).collect();
        let named = top.iter().filter(|row| row.len() > 1).map(|row| named_parts(row.iter())).max().unwrap_or(0);
        // In a sentence, a space follows each comma.
        let is_sentence = |row: &csv::StringRecord| {
            row[0].split(' ').count() > 1
                && identifier(&row[0]).is_none()
                && row.iter().skip(1).all(|cell| cell.starts_with(' '))
        };
        let alike = |row: &csv::StringRecord| {
            top.iter().filter(|other| other.len() == row.len() && !is_sentence(other)).count()
        };
        let even = top.iter().filter(|row| row.len() > 1).map(alike).max().filter(|even| even * 2 >= top.len());
        (if named > 1 { named } else { 0 }, even.unwrap_or(0))
    };
    SEPARATORS.into_iter().max_by_key(merit).filter(|best| merit(best) > (0, 0)).unwrap_or(NONE)
}

pub fn table(text: &str, separator: u8, is_embedded: bool) -> Result<Table, String> {
    // A row that is added comes back as a row, unless a quotation mark was left open.
    let closed = format!("{text}\n\u{1}");
    let mut all: Vec<_> = records(&closed, separator).take(crate::limits::MAX_IMPORT_ROWS + 2).collect();
    if let Some(open) = all.pop().filter(|last| last.as_slice().len() > 1 && last.as_slice().ends_with('\u{1}')) {
        let line = open.position().map_or(0, csv::Position::line);
        return Err(format!("A quotation mark that opens on line {line} or soon after is never closed."));
    }
    let header = all.iter().take(HEADER_WITHIN).find(|row| named_parts(row.iter()) > 1).map(csv::StringRecord::len);
    // In a file that was typed, the last column holds commas that are not quoted.
    let cells = |row: &csv::StringRecord| {
        let mut cells: Vec<String> = row.iter().map(str::to_owned).collect();
        if let Some(width) = header.filter(|width| cells.iter().skip(*width).any(|cell| !cell.trim().is_empty())) {
            let last = cells.split_off(width - 1).join(&char::from(separator).to_string());
            cells.push(last);
        }
        // A space after the separator hides the quotes from the parser.
        let unquoted = |cell: &str| Some(cell.strip_prefix(" \"")?.trim_end().strip_suffix('"')?.replace("\"\"", "\""));
        cells.into_iter().map(move |cell| unquoted(&cell).unwrap_or(cell))
    };
    Ok(Table::new(grid::rows(all.iter().map(cells), &mut Budget::default())?, is_embedded))
}
