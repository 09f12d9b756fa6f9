//! How far rows cover the pairs of values of every two parameters.

use crate::Progress;
use crate::suite::{Combinations, Pair};
use crate::tasks::Task;
use serde::{Deserialize, Serialize};

/// Of the pairs of values of two parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub covered: u32,
    pub missed: u32,
    pub impossible: u32,
}

impl Share {
    pub fn of(table: &[Vec<Pair>]) -> Self {
        let mut share = Self::default();
        for pair in table.iter().flatten() {
            match pair {
                Pair::Covered(_) => share.covered += 1,
                Pair::Missed => share.missed += 1,
                Pair::Impossible(_) => share.impossible += 1,
                Pair::NotWanted => {}
            }
        }
        share
    }

    /// Of the possible pairs, rounded down so that only all of them are 100.
    pub fn percent(self) -> u32 {
        (100 * u64::from(self.covered))
            .checked_div(u64::from(self.covered + self.missed))
            .map_or(100, |percent| percent as u32)
    }
}

/// Gives for each parameter its share with each one before it.
#[derive(Serialize, Deserialize)]
pub struct MapPairs(pub Combinations);

impl Task for MapPairs {
    const NAME: &'static str = "map pairs";
    type Output = Vec<Vec<Share>>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        let row = |first: usize| self.0.pairs(first)[..first].iter().map(|table| Share::of(table)).collect();
        (0..self.0.parameters.len()).map(row).collect()
    }
}
