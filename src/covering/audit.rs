//! Counts what finished rows hold, with no help from how they were made.

use super::grid::Grid;
use super::{Cell, Space, Tuples, Value};

#[derive(Default)]
pub struct Audit {
    pub possible: u64,
    pub covered: u64,
    /// The first few possible combinations that no row holds.
    pub lost: Vec<Vec<Cell>>,
    /// For each row: how many combinations it is the first to hold, and one of them.
    pub firsts: Vec<(u64, Vec<Cell>)>,
}

/// Counts the combinations that are `wanted`, and lists up to `listed` lost ones. Afterwards `space.blocked`
/// has all that makes any of them impossible.
pub fn audit(
    space: &mut Space,
    tuples: &Tuples,
    rows: &[Vec<Value>],
    wanted: impl Fn(&[Cell]) -> bool,
    listed: usize,
) -> Audit {
    let grid = Grid::of(&space.sizes, rows.iter().map(|row| &row[..]));
    let mut audit = Audit { firsts: vec![Default::default(); rows.len()], ..Audit::default() };
    tuples.each_set(|set| {
        tuples.each_of(set, |cells| match grid.first(cells) {
            _ if !wanted(cells) => {}
            Some(row) => {
                let (count, example) = &mut audit.firsts[row];
                if *count == 0 {
                    example.extend(cells);
                }
                *count += 1;
                audit.covered += 1;
            }
            None if space.is_possible(cells) => {
                audit.possible += 1;
                audit.lost.extend((audit.lost.len() < listed).then(|| cells.to_vec()));
            }
            None => {}
        });
    });
    audit.possible += audit.covered;
    audit
}
