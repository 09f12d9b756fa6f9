//! Pairwise arrays from one starter row, by rotating its columns and its symbols. They are the best known
//! where the number of values is no prime power, and searching for one row is far easier than for an array.
//!
//! The last few symbols do not rotate. Their pairs among themselves are left to whoever completes the array.

use super::{Shape, Table};
use crate::covering::below;

const MAX_FIXED: usize = 3;
const MAX_LENGTH: usize = 48;
/// The changes that are tried for one length and number of fixed symbols, for each place and symbol.
const CHANGES: usize = 300;
/// How often a change is kept for each orbit that it loses.
const WORSE_ONE_IN: usize = 70;
const ATTEMPTS: usize = 4;

pub fn build(shape: Shape, random: &mut fastrand::Rng) -> Option<Table> {
    let Shape { symbols, columns, .. } = shape;
    if shape.strength != 2 || symbols < 5 || columns < symbols {
        return None;
    }
    let rows = |(length, fixed): (usize, usize)| length * (symbols - fixed) + [0, 1, 8, 15][fixed];
    let kinds = (columns..MAX_LENGTH).flat_map(|length| (1..=MAX_FIXED).map(move |fixed| (length, fixed)));
    // Each fixed symbol needs a place, and two places once it can stand beside another.
    let has_room = |&(length, fixed): &(usize, usize)| length >= symbols + if fixed == 1 { 1 } else { 4 * fixed };
    let mut kinds: Vec<_> = kinds.filter(has_room).filter(|kind| rows(*kind) < shape.limit).collect();
    kinds.sort_by_key(|kind| rows(*kind));
    let (starter, turning) = kinds.into_iter().take(ATTEMPTS).find_map(|(length, fixed)| {
        Some((Starter::new(length, symbols - fixed, symbols).find(random)?, symbols - fixed))
    })?;
    let row = |number: usize| {
        let turned = |symbol: &usize| if *symbol < turning { (symbol + number) % turning } else { *symbol };
        starter.iter().cycle().skip(number / turning).take(starter.len()).map(turned).collect()
    };
    Some((0..starter.len() * turning).map(row).collect())
}

struct Starter {
    row: Vec<usize>,
    turning: usize,
    symbols: usize,
    /// The classes of pairs that the rotation turns into each other: a difference, or a fixed symbol on a side.
    orbits: usize,
    /// By distance between two places, and orbit.
    counts: Vec<i32>,
    missing: i32,
}

impl Starter {
    fn new(length: usize, turning: usize, symbols: usize) -> Self {
        let orbits = turning + 2 * (symbols - turning);
        let counts = (0..length * orbits).map(|at| if at % orbits == 0 { length as i32 } else { 0 }).collect();
        Self { row: vec![0; length], turning, symbols, orbits, counts, missing: ((length - 1) * (orbits - 1)) as i32 }
    }

    fn count(&mut self, place: usize, by: i32) {
        let (length, own) = (self.row.len(), self.row[place]);
        for (distance, other) in (1..).zip((place + 1..length).chain(0..place)) {
            for (distance, a, b) in [(distance, own, self.row[other]), (length - distance, self.row[other], own)] {
                let orbit = match (a < self.turning, b < self.turning) {
                    (true, true) => {
                        if a <= b {
                            b - a
                        } else {
                            self.turning + b - a
                        }
                    }
                    (false, true) => a,
                    (true, false) => b + self.symbols - self.turning,
                    (false, false) => continue,
                };
                let count = &mut self.counts[distance * self.orbits + orbit];
                self.missing += i32::from(*count + by == 0) - i32::from(*count == 0);
                *count += by;
            }
        }
    }

    fn set(&mut self, place: usize, symbol: usize) -> usize {
        self.count(place, -1);
        let old = std::mem::replace(&mut self.row[place], symbol);
        self.count(place, 1);
        old
    }

    /// Anneals at one temperature. Each missing orbit is counted at two distances.
    fn find(mut self, random: &mut fastrand::Rng) -> Option<Vec<usize>> {
        for _ in 0..CHANGES * self.row.len() * self.symbols {
            let (before, place) = (self.missing, below(random, self.row.len()));
            let old = self.set(place, below(random, self.symbols));
            if self.missing == 0 {
                return Some(self.row);
            }
            if !(0..(self.missing - before) / 2).all(|_| below(random, WORSE_ONE_IN) == 0) {
                self.set(place, old);
            }
        }
        None
    }
}
