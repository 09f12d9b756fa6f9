//! Collects the cells of a table, within the limits on its size.

use crate::limits::{MAX_IMPORT_COLUMNS, MAX_IMPORT_ROWS, MAX_UNPACKED_BYTES};
use crate::text::grouped;
use std::collections::BTreeMap;

pub type Rows = Vec<Vec<String>>;

/// What a cell is counted as, besides its text.
const CELL_BYTES: usize = 16;

/// How much the tables of one file hold so far. Merged cells and shared strings can make that far more than the file.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAX_UNPACKED_BYTES {
            return Err(format!(
                "It gives more than {} MB of text. Split it into several files.",
                MAX_UNPACKED_BYTES / 1_000_000
            ));
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Grid(BTreeMap<usize, Vec<String>>);

impl Grid {
    pub fn put(&mut self, row: usize, column: usize, text: &str, budget: &mut Budget) -> Result<(), String> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if column >= MAX_IMPORT_COLUMNS || self.0.len() >= MAX_IMPORT_ROWS && !self.0.contains_key(&row) {
            let [rows, columns] = [MAX_IMPORT_ROWS, MAX_IMPORT_COLUMNS].map(|most| grouped(most as u64));
            return Err(format!("A table can have {rows} rows and {columns} columns at most."));
        }
        let cells = self.0.entry(row).or_default();
        budget.spend(text.len() + CELL_BYTES * (column + 1).saturating_sub(cells.len()).max(1))?;
        cells.resize(cells.len().max(column + 1), String::new());
        text.clone_into(&mut cells[column]);
        Ok(())
    }

    /// Repeats a merged cell in the rows and columns that it covers, unless it is a title across the table.
    pub fn merge(
        &mut self,
        [top, left]: [usize; 2],
        [bottom, right]: [usize; 2],
        budget: &mut Budget,
    ) -> Result<(), String> {
        let Some(first) = self.0.get(&top).filter(|_| top <= bottom) else { return Ok(()) };
        let text = first.get(left).cloned().unwrap_or_default();
        let is_alone = first.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let right = if is_alone { left } else { right.min(MAX_IMPORT_COLUMNS - 1) };
        let rows = self.0.range(top..=bottom).map(|(row, _)| *row).filter(|_| !text.is_empty());
        for row in rows.collect::<Vec<_>>() {
            (left..=right).try_for_each(|column| self.put(row, column, &text, budget))?;
        }
        Ok(())
    }

    /// Without empty rows and columns. Rows can be of different lengths.
    pub fn rows(self) -> Rows {
        let mut used = vec![false; self.0.values().map(Vec::len).max().unwrap_or(0)];
        for cells in self.0.values() {
            used.iter_mut().zip(cells).for_each(|(used, cell)| *used |= !cell.is_empty());
        }
        let kept = |cells: Vec<String>| {
            cells.into_iter().zip(&used).filter(|(_, used)| **used).map(|(cell, _)| cell).collect()
        };
        self.0.into_values().map(kept).collect()
    }
}

pub fn rows<R: IntoIterator<Item: AsRef<str>>>(
    all: impl IntoIterator<Item = R>,
    budget: &mut Budget,
) -> Result<Rows, String> {
    let mut grid = Grid::default();
    for (row, cells) in all.into_iter().enumerate() {
        cells.into_iter().enumerate().try_for_each(|(column, cell)| grid.put(row, column, cell.as_ref(), budget))?;
    }
    Ok(grid.rows())
}
