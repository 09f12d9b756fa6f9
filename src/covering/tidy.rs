//! Uses the freedom that a complete array still has.

use super::grid::Grid;
use super::{Cell, Row, Space, Tuples, Value};

/// Whether another row holds each combination that this one does among the sets that are `concerned`.
fn has_stand_ins(tuples: &Tuples, grid: &Grid, row: &[Value], concerned: impl Fn(&[usize]) -> bool) -> bool {
    tuples.all_sets(|set| !concerned(set) || grid.rows(set.iter().map(|at| (*at, row[*at]))).nth(1).is_some())
}

/// Which rows to keep so that no combination is lost and no row that `may_go` can. The last go first.
/// Only the combinations with a value that `counts` matter.
pub fn needed(
    tuples: &Tuples,
    rows: &[Row],
    may_go: impl Fn(usize) -> bool,
    counts: impl Fn(Cell) -> bool,
) -> Vec<bool> {
    let mut grid = Grid::of(&tuples.sizes, rows.iter().map(|row| &row.values[..]));
    let (mut needed, mut left) = (vec![true; rows.len()], rows.len());
    for (at, row) in rows.iter().enumerate().rev().filter(|(at, _)| may_go(*at)) {
        if left > 1
            && has_stand_ins(tuples, &grid, &row.values, |set| set.iter().any(|at| counts((*at, row.values[*at]))))
        {
            grid.set_row(at, &row.values, false);
            (needed[at], left) = (false, left - 1);
        }
    }
    needed
}

/// Draws anew, by their weights, the values of `parameter` that no combination depends on.
pub fn prefer(space: &mut Space, tuples: &Tuples, rows: &mut [Row], parameter: usize, weights: &[u32]) {
    let mut grid = Grid::of(&tuples.sizes, rows.iter().map(|row| &row.values[..]));
    let total: u64 = weights.iter().map(|weight| u64::from(*weight)).sum();
    for (at, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.pinned.contains(&parameter)) {
        let (old, mut lot) = (row.values[parameter], space.random.u64(..total.max(1)));
        let drawn =
            weights.iter().position(|weight| lot.checked_sub((*weight).into()).map(|rest| lot = rest).is_none());
        let new = drawn.map_or(old, |value| value as Value);
        if new != old && has_stand_ins(tuples, &grid, &row.values, |set| set.contains(&parameter)) {
            row.values[parameter] = new;
            if space.allows(&row.values, parameter) {
                grid.set(at, (parameter, old), false);
                grid.set(at, (parameter, new), true);
            } else {
                row.values[parameter] = old;
            }
        }
    }
}
