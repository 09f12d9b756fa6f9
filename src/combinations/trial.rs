//! Finds levels that go together by trying them in turn, and leaving out what the ranges of the rest rule out.
//! For arithmetic on lists of numbers this is far quicker than the solver.

use super::estimate::Estimate;
use super::plan::{Bundle, Plan};
use crate::covering::{Cell, Value};
use crate::logic::Interval;

/// The tries that one question gets, for each value that there is to try.
const TRIES_PER_VALUE: usize = 30;

pub struct Trial<'a> {
    plan: &'a Plan<'a>,
    levels: &'a [Vec<Value>],
    bundles: &'a [&'a Bundle],
    /// Parameters with the values that they may have. Once levels are found, each has its own first.
    pub choices: Vec<(usize, Vec<Value>)>,
    estimate: Estimate<'a>,
    tries: usize,
}

impl<'a> Trial<'a> {
    /// The parameters of `scope` have their values in `cells`, or else preferably those in `near`.
    pub fn new(
        plan: &'a Plan<'a>,
        levels: &'a [Vec<Value>],
        bundles: &'a [&'a Bundle],
        scope: &[usize],
        cells: &[Cell],
        near: &[Value],
    ) -> Self {
        let values = |at: usize| match cells.iter().find(|cell| cell.0 == at) {
            Some(cell) => vec![cell.1],
            None => (near[at]..levels[at].len() as Value).chain((0..near[at]).rev()).collect(),
        };
        let mut choices: Vec<(usize, Vec<Value>)> = scope.iter().map(|at| (*at, values(*at))).collect();
        choices.sort_by_key(|(_, values)| values.len());
        let tries = TRIES_PER_VALUE * choices.iter().map(|(_, values)| values.len()).sum::<usize>();
        let mut trial = Self { plan, levels, bundles, choices, estimate: Estimate::new(&plan.logic.terms), tries };
        (0..scope.len()).for_each(|place| trial.allow(place, ..));
        trial
    }

    fn allow(&mut self, place: usize, among: impl std::slice::SliceIndex<[Value], Output = [Value]>) {
        let (at, values) = &self.choices[place];
        let ranges =
            values[among].iter().map(|value| self.plan.level(*at, self.levels[*at][usize::from(*value)]).interval);
        self.estimate.set(self.plan.parameters[*at].field, ranges.reduce(Interval::hull).unwrap_or(Interval::ALL));
    }

    /// Whether the parameters from `place` on can be given values, or `None` if the tries ran out.
    pub fn extend(&mut self, place: usize) -> Option<bool> {
        let Some(&(parameter, ref values)) = self.choices.get(place) else {
            let mut all = self.bundles.iter().flat_map(|bundle| &bundle.constraints);
            return all.all(|(_, lit)| self.estimate.truth(*lit) == Some(true)).then_some(true);
        };
        for at in 0..values.len() {
            self.tries = self.tries.checked_sub(1)?;
            self.allow(place, at..=at);
            let mut own =
                self.bundles.iter().filter(|each| each.scope.contains(&parameter)).flat_map(|each| &each.constraints);
            if own.all(|(_, lit)| self.estimate.truth(*lit) != Some(false)) && self.extend(place + 1)? {
                self.choices[place].1.swap(0, at);
                return Some(true);
            }
        }
        self.allow(place, ..);
        Some(false)
    }
}
