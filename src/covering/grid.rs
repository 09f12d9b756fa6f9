//! For each value of each parameter, a set of rows, so that finding the rows with a combination is a few ANDs.

use super::{Cell, Value};

#[derive(Clone)]
pub struct Grid {
    /// Where each parameter's values start.
    starts: Vec<usize>,
    cells: usize,
    /// For each 64 rows, a word for each value: most questions are settled by the first.
    words: Vec<u64>,
}

impl Grid {
    pub fn new(sizes: &[usize]) -> Self {
        let starts = sizes.iter().scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
        Self { starts, cells: sizes.iter().sum::<usize>().max(1), words: Vec::new() }
    }

    pub fn of<'a>(sizes: &[usize], rows: impl IntoIterator<Item = &'a [Value]>) -> Self {
        let mut grid = Self::new(sizes);
        rows.into_iter().enumerate().for_each(|(at, row)| grid.set_row(at, row, true));
        grid
    }

    #[inline]
    pub fn set(&mut self, row: usize, (parameter, value): Cell, holds: bool) {
        let block = row / 64 * self.cells;
        if block >= self.words.len() {
            self.words.resize(block + self.cells, 0);
        }
        let word = &mut self.words[block + self.starts[parameter] + usize::from(value)];
        *word = *word & !(1 << (row % 64)) | u64::from(holds) << (row % 64);
    }

    pub fn set_row(&mut self, row: usize, values: &[Value], holds: bool) {
        values.iter().copied().enumerate().for_each(|cell| self.set(row, cell, holds));
    }

    /// The rows that have all of `cells`, ascending. There must be at least one cell.
    #[inline]
    pub fn rows(&self, cells: impl Iterator<Item = Cell> + Clone) -> impl Iterator<Item = usize> {
        let (mut next, mut first, mut word) = (0, 0, 0_u64);
        std::iter::from_fn(move || {
            while word == 0 {
                let block = self.words.get(next * self.cells..(next + 1) * self.cells)?;
                word = cells.clone().fold(!0, |word, (at, value)| word & block[self.starts[at] + usize::from(value)]);
                (first, next) = (64 * next, next + 1);
            }
            let row = first + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(row)
        })
    }

    #[inline]
    pub fn first(&self, cells: &[Cell]) -> Option<usize> {
        self.rows(cells.iter().copied()).next()
    }
}
