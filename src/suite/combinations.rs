//! What a suite's tests cover of the combinations of its inputs.

use serde::{Deserialize, Serialize};

/// Counted from the finished tests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Combinations {
    pub strength: usize,
    pub parameters: Vec<Parameter>,
    /// For each test that is a row, in the suite's order: the index of each parameter's value.
    pub rows: Vec<Vec<u16>>,
    /// The combinations that some row could hold.
    pub possible: u64,
    pub covered: u64,
    /// No suite that covers them all has fewer rows.
    pub lower_bound: usize,
    /// Whether all are covered, in no more rows than that.
    pub optimal: bool,
    /// The smallest combinations that no row can hold, up to `MAX_LISTED_COMBINATIONS` of them.
    pub impossible: Vec<Impossible>,
    /// How many there are of those.
    pub impossible_count: u64,
    /// Possible combinations that no row holds, as many as are listed; `possible - covered` counts them all.
    pub lost: Vec<Combination>,
    /// How many rows there were before a cut.
    pub uncut: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// Its choices, or for a number or a text, its partitions.
    pub values: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub label: String,
    pub valid: bool,
}

/// Indices of parameters, ascending, each with the index of a value.
pub type Combination = Vec<(usize, u16)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impossible {
    pub values: Combination,
    /// The statements that together rule it out, as the model has them.
    pub constraints: Vec<String>,
    pub requirements: Vec<String>,
}

/// How the tests cover one pair of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    /// By this many rows. For two valid values, only valid rows count.
    Covered(usize),
    Missed,
    /// With its index in `Combinations::impossible`.
    Impossible(usize),
    /// Both values are invalid, and no row combines them.
    NotWanted,
}

impl Combinations {
    /// "OS is Linux and browser is Safari".
    pub fn describe(&self, combination: &[(usize, u16)]) -> String {
        let part = |&(parameter, value): &(usize, u16)| {
            let parameter = &self.parameters[parameter];
            format!("{} is {}", parameter.name, parameter.values[usize::from(value)].label)
        };
        crate::text::listing(&combination.iter().map(part).collect::<Vec<_>>(), "and")
    }

    /// For the parameter `first` and each other parameter: a row for each value of `first`, and in it a
    /// cell for each value of the other. The table for `first` itself is empty.
    pub fn pairs(&self, first: usize) -> Vec<Vec<Vec<Pair>>> {
        let valid = |parameter: usize, value: u16| self.parameters[parameter].values[usize::from(value)].valid;
        let own = &self.parameters[first].values;
        let table = |(at, other): (usize, &Parameter)| {
            let cell = |a: &Level, b: &Level| if a.valid || b.valid { Pair::Missed } else { Pair::NotWanted };
            own.iter().filter(|_| at != first).map(|a| other.values.iter().map(|b| cell(a, b)).collect()).collect()
        };
        let mut tables: Vec<Vec<Vec<Pair>>> = self.parameters.iter().enumerate().map(table).collect();
        for (index, impossible) in self.impossible.iter().enumerate().filter(|(_, each)| each.values.len() <= 2) {
            let wanted = |parameter| impossible.values.iter().find(|(at, _)| *at == parameter).map(|(_, value)| *value);
            for (at, table) in tables.iter_mut().enumerate() {
                if impossible.values.iter().all(|(parameter, _)| [first, at].contains(parameter)) {
                    for (_, row) in (0..).zip(table).filter(|(a, _)| wanted(first).is_none_or(|value| value == *a)) {
                        let cells = (0..).zip(row).filter(|(b, _)| wanted(at).is_none_or(|value| value == *b));
                        cells.for_each(|(_, cell)| *cell = Pair::Impossible(index));
                    }
                }
            }
        }
        for row in &self.rows {
            let all_valid = row.iter().enumerate().all(|(at, value)| valid(at, *value));
            for (at, &value) in row.iter().enumerate().filter(|(at, _)| *at != first) {
                if all_valid || !valid(first, row[first]) || !valid(at, value) {
                    let cell = &mut tables[at][usize::from(row[first])][usize::from(value)];
                    *cell = Pair::Covered(if let Pair::Covered(rows) = *cell { rows + 1 } else { 1 });
                }
            }
        }
        tables
    }
}
