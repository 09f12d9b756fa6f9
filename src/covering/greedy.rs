//! Builds a complete array one parameter at a time, the largest first.

use super::grid::Grid;
use super::{Cell, MAX_STRENGTH, Row, Space, Tuples, Value, below};

/// Only sets whose combinations each get fewer rows than this, on average, guide the choice of values.
const SCARCE: u64 = 16;
const MAX_GUIDES: usize = 20_000;
/// This many early rows, and as many late ones, are tried for a combination before it gets a row of its own.
const CHOICES: usize = 24;
const TRIES: i32 = 12;

/// Every row keeps to the constraints at all times; a value that is not yet fixed is only a stand-in.
pub struct Greedy<'a, 'r> {
    space: &'a mut Space<'r>,
    tuples: &'a Tuples,
    rows: Vec<Row>,
    fixed: Vec<Vec<bool>>,
    /// The rows in which a value is fixed.
    holding: Grid,
    /// The rows in which a value is fixed, or its parameter is still free.
    open: Grid,
}

impl<'a, 'r> Greedy<'a, 'r> {
    pub fn new(space: &'a mut Space<'r>, tuples: &'a Tuples, seeds: &[Row]) -> Self {
        let grid = Grid::new(&space.sizes);
        let mut greedy = Self { space, tuples, rows: Vec::new(), fixed: Vec::new(), holding: grid.clone(), open: grid };
        for seed in seeds {
            let row = greedy.add(seed.clone());
            seed.pinned.iter().for_each(|parameter| greedy.fix(row, *parameter));
        }
        greedy
    }

    fn add(&mut self, row: Row) -> usize {
        let at = self.rows.len();
        for (parameter, &size) in self.space.sizes.iter().enumerate() {
            (0..size).for_each(|value| self.open.set(at, (parameter, value as Value), true));
        }
        self.fixed.push(vec![false; row.values.len()]);
        self.rows.push(row);
        at
    }

    fn fix(&mut self, row: usize, parameter: usize) {
        if !std::mem::replace(&mut self.fixed[row][parameter], true) {
            let own = self.rows[row].values[parameter];
            self.holding.set(row, (parameter, own), true);
            (0..self.space.sizes[parameter] as Value).for_each(|v| self.open.set(row, (parameter, v), v == own));
        }
    }

    fn put(&mut self, row: usize, cells: &[Cell]) -> bool {
        let fits = self.space.put(&mut self.rows[row].values, cells, &self.fixed[row], &mut Vec::new(), &mut { TRIES });
        cells.iter().filter(|_| fits).for_each(|(parameter, _)| self.fix(row, *parameter));
        fits
    }

    fn add_with(&mut self, cells: &[Cell]) -> Option<usize> {
        let values = self.space.row_with(cells)?;
        let row = self.add(Row { values, pinned: Vec::new() });
        cells.iter().for_each(|(parameter, _)| self.fix(row, *parameter));
        Some(row)
    }

    /// Adds a row with as many of `cells` as the constraints allow.
    pub fn suggest(&mut self, cells: &[Cell]) {
        if let Some(row) = self.add_with(&[]) {
            cells.iter().for_each(|cell| _ = self.put(row, &[*cell]));
        }
    }

    /// The finished array, or `None` once it has more than `limit` rows.
    pub fn complete(mut self, limit: usize) -> Option<Vec<Row>> {
        let tuples = self.tuples;
        for (family, column) in tuples.columns() {
            self.widen(family, column);
            let within_limit = tuples.sets_ending(family, column, |set| {
                tuples.each_of(set, |cells| {
                    if self.holding.first(cells).is_none() && self.space.is_possible(cells) {
                        self.place(cells);
                    }
                });
                self.rows.len() <= limit
            });
            within_limit.then_some(())?;
        }
        if self.rows.is_empty() {
            self.add_with(&[]);
        }
        Some(self.rows)
    }

    /// Gives each row the value of the next parameter that completes the most combinations.
    fn widen(&mut self, family: usize, column: usize) {
        let tuples = self.tuples;
        let parameter = tuples.families[family].parameters[column];
        let size = tuples.sizes[parameter];
        let earlier = tuples.families[family].strength - 1;
        let (mut guides, mut missing): (Vec<([usize; MAX_STRENGTH], usize)>, Vec<u8>) = (Vec::new(), Vec::new());
        tuples.sets_ending(family, column, |set| {
            if tuples.size(set) * SCARCE > self.rows.len() as u64 || guides.len() < 2 * column {
                guides.push((std::array::from_fn(|at| set[at.min(earlier)]), missing.len()));
                tuples.each_of(set, |cells| missing.push(self.holding.first(cells).is_none().into()));
            }
            guides.len() < MAX_GUIDES
        });
        let mut left: usize = missing.iter().map(|each| usize::from(*each)).sum();
        let (mut gains, mut places) = (vec![0_u32; size], Vec::new());
        for row in 0..self.rows.len() {
            if left == 0 || self.fixed[row][parameter] {
                continue;
            }
            let (fixed, values) = (&self.fixed[row], &self.rows[row].values);
            let settled = guides.iter().filter(|(set, _)| set[..earlier].iter().all(|at| fixed[*at]));
            places.clear();
            places.extend(settled.map(|(set, start)| start + tuples.index(&set[..earlier], values) * size));
            gains.fill(0);
            for &place in &places {
                gains.iter_mut().zip(&missing[place..place + size]).for_each(|(gain, each)| *gain += u32::from(*each));
            }
            let start = below(&mut self.space.random, size);
            while let Some(value) =
                (start..size).chain(0..start).max_by_key(|value| gains[*value]).filter(|value| gains[*value] > 0)
            {
                if self.put(row, &[(parameter, value as Value)]) {
                    places.iter().for_each(|place| missing[place + value] = 0);
                    left -= gains[value] as usize;
                    break;
                }
                gains[value] = 0;
            }
        }
    }

    /// Puts a combination where it fixes the fewest values.
    fn place(&mut self, cells: &[Cell]) {
        let mut rows: Vec<usize> = self.open.rows(cells.iter().copied()).collect();
        // Constraints may bar it from all the early rows, and the latest have the most room.
        rows.drain(CHOICES.min(rows.len())..rows.len().saturating_sub(CHOICES).max(CHOICES.min(rows.len())));
        rows.sort_by_cached_key(|row| cells.iter().filter(|(parameter, _)| !self.fixed[*row][*parameter]).count());
        if !rows.into_iter().any(|row| self.put(row, cells)) {
            self.add_with(cells);
        }
    }
}
