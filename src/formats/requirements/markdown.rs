//! Plain text and Markdown, which the reader takes as they are, but for tables that list requirements.

use super::grid::{self, Budget};
use super::table::Table;
use super::{Sheet, delimited};

pub fn read(text: &str) -> Result<Vec<Sheet>, String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let tabbed = lines.iter().filter(|line| line.trim().contains('\t')).count();
    if tabbed > 1
        && text.trim_start().lines().next().is_some_and(|first| first.contains('\t'))
        && let Ok(table) = delimited::table(text, b'\t', true)
        && !table.guessed.whole
        && table.rows.iter().all(|row| row.len() > 1)
    {
        return Ok(vec![table.sheet("Table")]);
    }
    let is_row = |line: &str| line.trim_start().starts_with('|');
    let (mut all, mut budget) = (String::new(), Budget::default());
    for run in lines.chunk_by(|a, b| is_row(a) == is_row(b)) {
        let rows = run.iter().filter(|line| is_row(line) && line.contains(char::is_alphanumeric));
        let table = Table::new(grid::rows(rows.map(|line| cells(line)), &mut budget)?, true);
        let is_list = !table.guessed.whole && table.guessed.id.is_some();
        all += &if is_list { table.text(&table.guessed) } else { run.concat() };
    }
    Ok(vec![Sheet::text(all)])
}

/// The cells of a line between bars, as Markdown and Gherkin write them.
pub fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\\\", "\u{1}").replace("\\|", "\u{2}");
    let inner = line.strip_prefix('|').unwrap_or(&line);
    let cell = |cell: &str| {
        let cell = ["<br>", "<br/>", "<br />"].iter().fold(cell.trim().to_owned(), |cell, tag| cell.replace(tag, "\n"));
        cell.replace('\u{1}', "\\").replace('\u{2}', "|")
    };
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(cell).collect()
}
