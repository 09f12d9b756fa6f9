//! What is certain of a condition when each input is only known to lie in a range.

use crate::logic::{Gate, Int, Interval, Lit, Part, Terms};
use rustc_hash::FxHashMap;

pub struct Estimate<'a> {
    terms: &'a Terms,
    /// For each input.
    ranges: Vec<Interval>,
    gates: FxHashMap<usize, Option<bool>>,
    parts: FxHashMap<u32, Interval>,
}

impl<'a> Estimate<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let ranges = terms.inputs.iter().map(|input| input.range).collect();
        Self { terms, ranges, gates: FxHashMap::default(), parts: FxHashMap::default() }
    }

    pub fn set(&mut self, input: usize, range: Interval) {
        self.ranges[input] = range;
        self.gates.clear();
        self.parts.clear();
    }

    /// `None` where it depends on the values.
    pub fn truth(&mut self, lit: Lit) -> Option<bool> {
        let truth = match self.terms.gate(lit.gate()) {
            Gate::AtMost(sum, limit) => {
                let range = self.range(Int { sum: *sum, offset: 0 });
                (range.high <= *limit || range.low > *limit).then_some(range.high <= *limit)
            }
            Gate::And(parts) => self.gates.get(&lit.gate()).copied().unwrap_or_else(|| {
                let all = parts.iter().try_fold(true, |certain, part| match self.truth(*part) {
                    Some(false) => None,
                    truth => Some(certain && truth.is_some()),
                });
                let truth = all.map_or(Some(false), |certain| certain.then_some(true));
                *self.gates.entry(lit.gate()).or_insert(truth)
            }),
        };
        truth.map(|truth| truth == lit.is_positive())
    }

    fn range(&mut self, int: Int) -> Interval {
        self.terms.sum(int.sum).range(|part| self.part(part)).plus(Interval::only(int.offset))
    }

    fn part(&mut self, part: u32) -> Interval {
        if let Some(known) = self.ranges.get(part as usize).or_else(|| self.parts.get(&part)) {
            return *known;
        }
        let range = match *self.terms.part(part) {
            Part::Input(input) => self.ranges[input as usize],
            Part::Floor(a, b) => self.range(a).floor_div(self.range(b)),
            Part::Product(a, b) => self.range(a).times(self.range(b)),
            Part::Either(condition, then, otherwise) => match self.truth(condition) {
                Some(holds) => self.range(if holds { then } else { otherwise }),
                None => self.range(then).hull(self.range(otherwise)),
            },
        };
        *self.parts.entry(part).or_insert(range)
    }
}
