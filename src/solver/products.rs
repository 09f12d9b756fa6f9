//! Linear constraints with products of variables, by branch and bound: fixing a factor makes its product linear.

use super::omega::{self, Assignment, Spent};
use crate::logic::{Interval, Linear, UNBOUNDED, times};
use rustc_hash::FxHashMap;

/// Variables of the system's own start here, above those of the terms.
const FIRST_HELPER: u32 = 1 << 31;
/// A branch takes about as long as this many steps of the Omega test.
const BRANCH_COST: i64 = 4;
const TIGHTENING_ROUNDS: usize = 3;

#[derive(Clone, Default)]
pub struct System {
    /// Each is at least 0.
    pub rows: Vec<Linear>,
    /// The first of each is the product of the other two.
    products: Vec<[u32; 3]>,
    helpers: u32,
}

impl System {
    pub fn bound(&mut self, variable: u32, range: Interval, upper: bool) {
        self.rows.extend(match upper {
            true => range.highest().map(|high| Linear::term(variable, -1, high)),
            false => range.lowest().map(|low| Linear::term(variable, 1, -low)),
        });
    }

    fn confine(&mut self, variable: u32, range: Interval) {
        self.bound(variable, range, false);
        self.bound(variable, range, true);
    }

    fn helper(&mut self) -> u32 {
        self.helpers += 1;
        FIRST_HELPER + self.helpers
    }

    /// `variable = linear * factor`.
    fn equate(&mut self, variable: u32, linear: &Linear, factor: i128) -> Option<()> {
        let zero = Linear::term(variable, 1, 0).combined(1, linear, -factor)?;
        self.rows.extend([zero.negated(), zero]);
        Some(())
    }

    fn named(&mut self, linear: &Linear) -> Option<u32> {
        if let ([(variable, 1)], 0) = (&linear.terms[..], linear.constant) {
            return Some(*variable);
        }
        let variable = self.helper();
        self.equate(variable, linear, 1).map(|()| variable)
    }

    pub fn product(&mut self, variable: u32, a: &Linear, b: &Linear) -> Option<()> {
        if let Some((fixed, other)) = [(a, b), (b, a)].into_iter().find(|(fixed, _)| fixed.terms.is_empty()) {
            return self.equate(variable, other, fixed.constant);
        }
        let factors = (self.named(a)?, self.named(b)?);
        self.products.push([variable, factors.0, factors.1]);
        Some(())
    }

    /// `variable` is `a / b` rounded down, where `b` is positive.
    pub fn quotient(&mut self, variable: u32, a: &Linear, b: &Linear) -> Option<()> {
        let used = if b.terms.is_empty() {
            Linear::term(variable, b.constant.max(1), 0)
        } else {
            let used = self.helper();
            self.product(used, &Linear::term(variable, 1, 0), b)?;
            Linear::term(used, 1, 0)
        };
        let remainder = a.combined(1, &used, -1)?;
        self.rows.extend([b.combined(1, &remainder, -1)?.plus(-1), remainder]);
        Some(())
    }

    /// Bounds on each variable by interval arithmetic; `None` if some variable has no value left.
    fn tightened(&self) -> Option<FxHashMap<u32, Interval>> {
        let mut ranges: FxHashMap<u32, Interval> =
            self.products.iter().flatten().map(|each| (*each, Interval::ALL)).collect();
        let of = |ranges: &FxHashMap<u32, Interval>, variable| ranges.get(&variable).copied().unwrap_or(Interval::ALL);
        let narrow = |ranges: &mut FxHashMap<u32, Interval>, variable, range: Interval| {
            let range = range.meet(of(ranges, variable));
            ranges.insert(variable, range);
            (!range.is_empty()).then_some(())
        };
        for _ in 0..TIGHTENING_ROUNDS {
            for row in &self.rows {
                for &(variable, factor) in &row.terms {
                    let rest =
                        row.range(|other| if other == variable { Interval::only(0) } else { of(&ranges, other) });
                    if let Some(high) = rest.highest() {
                        narrow(&mut ranges, variable, Interval::solving(factor, high))?;
                    }
                }
            }
            for &[product, a, b] in &self.products {
                let range = of(&ranges, a).times(of(&ranges, b));
                narrow(&mut ranges, product, if a == b { range.meet(Interval::new(0, UNBOUNDED)) } else { range })?;
                for (own, other) in [(a, b), (b, a)] {
                    let (whole, other) = (of(&ranges, product), of(&ranges, other));
                    if other.low > 0 {
                        narrow(&mut ranges, own, whole.floor_div(other))?;
                    }
                }
            }
        }
        Some(ranges)
    }
}

pub fn solve(system: System, values: &mut Assignment, budget: &mut i64) -> Result<bool, Spent> {
    if system.products.is_empty() { omega::solve(system.rows, values, budget) } else { branch(system, values, budget) }
}

/// Breadth first, so that a hopeless stretch of one factor cannot use up the whole budget.
fn branch(system: System, values: &mut Assignment, budget: &mut i64) -> Result<bool, Spent> {
    let mut pending = std::collections::VecDeque::from([(system, 0)]);
    while let Some((system, depth)) = pending.pop_front() {
        *budget -= BRANCH_COST;
        let Some(ranges) = system.tightened() else { continue };
        let mut relaxed = system.clone();
        for &[product, a, b] in &system.products {
            match [(a, b), (b, a)].into_iter().find(|(fixed, _)| ranges[fixed].width() == 0) {
                Some((fixed, other)) => {
                    relaxed.equate(product, &Linear::term(other, 1, 0), ranges[&fixed].low).ok_or(Spent)?;
                }
                None => relaxed.confine(product, ranges[&product]),
            }
            relaxed.confine(a, ranges[&a]);
            relaxed.confine(b, ranges[&b]);
        }
        let mut trial = values.clone();
        if !omega::solve(relaxed.rows, &mut trial, budget)? {
            continue;
        }
        let of = |variable: u32| trial.get(&variable).copied().unwrap_or(0);
        let unmet = system.products.iter().filter(|[product, a, b]| times(of(*a), of(*b)) != Some(of(*product)));
        let Some(factor) = unmet.flat_map(|[_, a, b]| [*a, *b]).min_by_key(|factor| ranges[factor].width()) else {
            *values = trial;
            return Ok(true);
        };
        let range = ranges[&factor];
        let bounded = range.lowest().and(range.highest()).is_some();
        let middle = if depth > 0 && bounded { range.low + range.width() / 2 } else { of(factor) };
        let narrowed = |low, high| {
            let mut system = system.clone();
            system.confine(factor, Interval::new(low, high));
            system
        };
        pending.push_front((narrowed(middle, middle), depth));
        pending.push_back((narrowed(-UNBOUNDED, middle - 1), depth + 1));
        pending.push_back((narrowed(middle + 1, UNBOUNDED), depth + 1));
    }
    Ok(false)
}
