//! Orders rows so that any first few hold as much as they can.

use super::{Cell, Tuples, Value};
use fixedbitset::FixedBitSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The combinations that are told apart, at a bit each.
const MAX_SEEN: usize = 1 << 28;

/// The indices of `rows`: the `first` ones as they are, then again and again the row with the most new values,
/// and among those the most new combinations. A row with invalid values counts only what includes one.
/// Only as many sets are looked at as `budget` allows for each row, those of the largest parameters.
pub fn rank(
    tuples: &Tuples,
    rows: &[&[Value]],
    is_valid: impl Fn(Cell) -> bool,
    first: usize,
    budget: usize,
) -> Vec<usize> {
    let width = tuples.sizes.len();
    let (mut sets, mut size) = (Vec::new(), 0);
    let mut add = |set: &[usize]| {
        if tuples.size(set) > (MAX_SEEN - size) as u64 {
            return false;
        }
        sets.push((set.to_vec(), size));
        size += tuples.size(set) as usize;
        (sets.len() - width.min(sets.len())) * rows.len() < budget
    };
    (0..width).for_each(|parameter| _ = add(&[parameter]));
    tuples.all_sets(add);

    let all_valid: Vec<bool> = rows.iter().map(|row| row.iter().copied().enumerate().all(&is_valid)).collect();
    let held = |at: usize, among: std::ops::Range<usize>| {
        let (row, is_valid, all_valid) = (rows[at], &is_valid, all_valid[at]);
        let counted =
            sets[among].iter().filter(move |(set, _)| all_valid || set.iter().any(|at| !is_valid((*at, row[*at]))));
        counted.map(move |(set, start)| start + tuples.index(set, row))
    };
    let worth = |at: usize, seen: &FixedBitSet| {
        let [values, others] =
            [0..width, width..sets.len()].map(|among| held(at, among).filter(|each| !seen[*each]).count());
        // Rows that add nothing come in a scattered order, so that they at least vary.
        let scatter = if values + others == 0 { (at as u32).wrapping_mul(0x9E37_79B9) } else { 0 };
        (values, others, scatter, Reverse(at))
    };
    let (mut order, mut seen): (Vec<usize>, _) = ((0..first).collect(), FixedBitSet::with_capacity(size));
    order.iter().for_each(|at| seen.extend(held(*at, 0..sets.len())));
    let mut queue: BinaryHeap<_> = (first..rows.len()).map(|at| worth(at, &seen)).collect();
    while let Some(promised @ (.., Reverse(at))) = queue.pop() {
        let now = worth(at, &seen);
        if now == promised {
            seen.extend(held(at, 0..sets.len()));
            order.push(at);
        } else {
            queue.push(now);
        }
    }
    order
}
