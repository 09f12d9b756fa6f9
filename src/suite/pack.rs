//! The packer: builds each test around one aim, and fits in as many of the others as it can.

use super::aims::Aim;
use crate::logic::{Evaluator, LANES, Lit, Point, Terms, each_lane};
use crate::solver::{Answer, Solver};
use fixedbitset::FixedBitSet;

/// Values for the inputs of one group, and the aims that they meet.
#[derive(Clone)]
pub struct Row {
    pub point: Point,
    pub meets: FixedBitSet,
}

/// An aim that does not fit easily can wait for another test.
const FITTING_BUDGET: i64 = 60;
/// A test is taken to be full once this many aims in a row have failed to fit, after a search for each.
const MAX_MISSES: usize = 40;

pub struct Packer {
    solver: Solver,
    at: Evaluator,
    /// The inputs of the group in hand.
    pub inputs: Vec<usize>,
}

impl Packer {
    pub fn new(terms: &Terms, seed: u64) -> Self {
        Self { solver: Solver::new(terms, seed), at: Evaluator::default(), inputs: Vec::new() }
    }

    pub fn work(&self) -> u64 {
        self.solver.work() + self.at.work
    }

    /// Rows that meet all the aims in `order`, built around the earliest that is still open.
    pub fn pack(
        &mut self,
        terms: &Terms,
        aims: &[Aim],
        mut order: Vec<usize>,
        progress: &mut dyn FnMut(usize),
    ) -> Vec<Row> {
        let mut points = Vec::new();
        while let Some(&first) = order.first() {
            self.begin(terms, &aims[first]);
            let mut misses = 0;
            order.retain(|aim| {
                if *aim != first && self.solver.rules_out(terms, aims[*aim].screen) {
                    return true;
                }
                let fit = if *aim == first { Fit::Met } else { self.fit(terms, aims[*aim].lit, misses < MAX_MISSES) };
                match fit {
                    Fit::Moved => misses = 0,
                    Fit::Missed => misses += 1,
                    Fit::Met | Fit::RuledOut => {}
                }
                matches!(fit, Fit::Missed | Fit::RuledOut)
            });
            points.push(self.point().to_vec());
            progress(order.len());
        }
        let mut rows = self.rows(terms, aims, points);
        // Only numbers too large to evaluate can have lost an aim, and its witness is known to be free of them.
        let mut met = FixedBitSet::with_capacity(aims.len());
        rows.iter().for_each(|row| met.union_with(&row.meets));
        rows.extend(self.rows(terms, aims, met.zeroes().map(|aim| aims[aim].witness.to_vec()).collect()));
        rows
    }

    fn begin(&mut self, terms: &Terms, aim: &Aim) {
        self.solver.forget(terms);
        self.solver.assume(terms, aim.given);
        self.solver.assume(terms, aim.lit);
        self.solver.scatter(terms, self.inputs.iter().copied());
        if self.solver.ask(terms, Lit::TRUE, 4 * FITTING_BUDGET) != Answer::Yes {
            self.solver.start_from(&aim.witness);
        }
        self.at.go_to(self.solver.point());
    }

    /// Starts a test at `point`, which is to go on meeting `kept`.
    pub fn resume(&mut self, terms: &Terms, point: &[i128], kept: impl IntoIterator<Item = Lit>) {
        self.solver.forget(terms);
        kept.into_iter().for_each(|lit| self.solver.assume(terms, lit));
        self.solver.start_from(point);
        self.at.go_to(point);
    }

    /// Makes the test in hand meet `lit` too, if it can. Without `search`, no value is changed for it.
    pub fn fit(&mut self, terms: &Terms, lit: Lit, search: bool) -> Fit {
        if self.solver.rules_out(terms, lit) {
            return Fit::RuledOut;
        }
        let fit = if self.at.holds(terms, lit) {
            Fit::Met
        } else if search && self.solver.ask(terms, lit, FITTING_BUDGET) == Answer::Yes {
            self.at.go_to(self.solver.point());
            Fit::Moved
        } else {
            return Fit::Missed;
        };
        self.solver.assume(terms, lit);
        fit
    }

    pub fn point(&self) -> &[i128] {
        self.at.point()
    }

    /// Finds the aims that each point meets: none, if its numbers are too large to evaluate.
    pub fn rows(&mut self, terms: &Terms, aims: &[Aim], points: Vec<Point>) -> Vec<Row> {
        let row = |point| Row { point, meets: FixedBitSet::with_capacity(aims.len()) };
        let mut rows: Vec<Row> = points.into_iter().map(row).collect();
        for rows in rows.chunks_mut(LANES) {
            let all = self.at.go_to_all(rows.iter().map(|row| &row.point[..]));
            for (index, aim) in aims.iter().enumerate() {
                each_lane(self.at.holds_in(terms, aim.lit, all)).for_each(|lane| rows[lane].meets.insert(index));
            }
            each_lane(self.at.overflows()).for_each(|lane| rows[lane].meets.clear());
        }
        rows
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// It held already.
    Met,
    /// Values were changed so that it holds.
    Moved,
    RuledOut,
    Missed,
}
