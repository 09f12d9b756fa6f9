//! The packer: builds each test around one aim, and fits in as many of the others as it can.

use super::aims::Aim;
use crate::logic::{Evaluator, Lit, Point, Terms};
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
        let mut rows = Vec::new();
        while let Some((&first, rest)) = order.split_first() {
            self.begin(terms, &aims[first]);
            let mut misses = 0;
            for aim in rest {
                match self.fit(terms, aims[*aim].lit, misses < MAX_MISSES) {
                    Fit::Moved => misses = 0,
                    Fit::Missed => misses += 1,
                    Fit::Met | Fit::RuledOut => {}
                }
            }
            let mut row = self.row(terms, aims);
            if !row.meets[first] {
                self.at.go_to(&aims[first].witness);
                row = self.row(terms, aims);
            }
            order.retain(|aim| !row.meets[*aim] && *aim != first);
            rows.push(row);
            progress(order.len());
        }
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

    /// The test in hand. It meets nothing if its numbers are too large to evaluate.
    pub fn row(&mut self, terms: &Terms, aims: &[Aim]) -> Row {
        let mut meets = FixedBitSet::with_capacity(aims.len());
        meets.extend((0..aims.len()).filter(|aim| self.at.holds(terms, aims[*aim].lit)));
        self.at.work += aims.len() as u64 / 4;
        if self.at.overflowed {
            meets.clear();
        }
        Row { point: self.at.point().to_vec(), meets }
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
