//! Makes a set of rows smaller by packing again and again, hardest aims first.

use super::aims::Aim;
use super::cover::{counts, needed};
use super::pack::{Packer, Row};
use crate::logic::Terms;

pub fn without_redundant(rows: Vec<Row>) -> Vec<Row> {
    let needed = needed(&rows.iter().map(|row| &row.meets).collect::<Vec<_>>());
    rows.into_iter().zip(needed).filter_map(|(row, needed)| needed.then_some(row)).collect()
}

/// Packing stops after this many rounds without a gain, times the effort.
const PATIENCE: u64 = 6;

/// Packs `rows` anew until `work` is spent or it stops helping.
pub fn shrink(packer: &mut Packer, terms: &Terms, aims: &[Aim], rows: Vec<Row>, budget: Budget, seed: u64) -> Vec<Row> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut best = without_redundant(rows);
    let (stop, mut idle, mut round_cost) = (packer.work() + budget.work, 0, budget.first_round);
    while best.len() > 1 && idle < PATIENCE * budget.effort && packer.work() + round_cost <= stop {
        let before = packer.work();
        let order = hardest_first(&best, aims.len(), &mut random);
        let rows = without_redundant(packer.pack(terms, aims, order, &mut |_| {}));
        idle = if rows.len() < best.len() { 0 } else { idle + 1 };
        if rows.len() <= best.len() {
            best = rows;
        }
        round_cost = packer.work() - before;
    }
    best
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub work: u64,
    /// The work that the first packing took.
    pub first_round: u64,
    pub effort: u64,
}

/// The aims that just one row meets, row by row so that they can stay together, and then the rest, rarest first.
fn hardest_first(rows: &[Row], aims: usize, random: &mut fastrand::Rng) -> Vec<usize> {
    let counts = counts(rows.iter().map(|row| &row.meets), aims);
    let mut own: Vec<Vec<usize>> =
        rows.iter().map(|row| row.meets.ones().filter(|aim| counts[*aim] == 1).collect()).collect();
    let mut shared: Vec<usize> = (0..counts.len()).filter(|aim| counts[*aim] > 1).collect();
    shared.sort_by_key(|aim| counts[*aim]);
    for at in (1..own.len()).rev() {
        own.swap(at, random.u32(..=at as u32) as usize);
    }
    [own.concat(), shared].concat()
}
