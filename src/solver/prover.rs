//! Answers many separate questions about one model, reusing what it has found.

use super::{Answer, Solver};
use crate::logic::{Evaluator, Lit, Point, Terms};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    /// The evaluator has confirmed that the condition holds here.
    Possible(Rc<Point>),
    Impossible,
    NotDecided,
}

impl Proof {
    pub fn point(&self) -> Option<&Rc<Point>> {
        if let Self::Possible(point) = self { Some(point) } else { None }
    }
}

/// The latest solutions, which are tried before the solver is.
const REMEMBERED: usize = 6;

/// Once this many whole budgets have been spent in vain, later questions get less, down to this fraction.
const PATIENCE: i64 = 4;
const MAX_THRIFT: i64 = 8;

pub struct Prover {
    solver: Solver,
    /// What the solver assumes.
    given: Lit,
    /// The solver starts afresh once it is this large, because old questions slow new ones.
    crowded_at: usize,
    recent: Vec<(Rc<Point>, Evaluator)>,
    answers: FxHashMap<(Lit, Lit), Proof>,
    /// For one question; see `Solver::ask`.
    pub budget: i64,
    /// The budgets of the questions that were not decided.
    wasted: i64,
}

impl Prover {
    pub fn new(terms: &Terms, seed: u64, budget: i64) -> Self {
        let solver = Solver::new(terms, seed);
        Self {
            solver,
            given: Lit::TRUE,
            crowded_at: 0,
            recent: Vec::new(),
            answers: FxHashMap::default(),
            wasted: 0,
            budget,
        }
    }

    /// Whether `given` and `wanted` can both hold. Questions with the same `given` are quickest in a row.
    pub fn ask(&mut self, terms: &Terms, given: Lit, wanted: Lit) -> Proof {
        self.ask_within(terms, given, wanted, self.budget)
    }

    pub fn ask_within(&mut self, terms: &Terms, given: Lit, wanted: Lit, budget: i64) -> Proof {
        if wanted == Lit::FALSE {
            return Proof::Impossible;
        }
        if let Some(known) = self.answers.get(&(given, wanted)) {
            return known.clone();
        }
        let meets = |at: &mut Evaluator| at.holds(terms, wanted) && at.holds(terms, given) && at.overflows() == 0;
        let seen = self.recent.iter_mut().rev().find_map(|(point, at)| meets(at).then(|| point.clone()));
        let proof = seen.map_or_else(|| self.solve(terms, given, wanted, budget), Proof::Possible);
        if proof != Proof::NotDecided || budget >= self.budget {
            self.answers.insert((given, wanted), proof.clone());
        }
        proof
    }

    fn solve(&mut self, terms: &Terms, given: Lit, wanted: Lit, budget: i64) -> Proof {
        let afresh = given != self.given || self.solver.size() > self.crowded_at;
        if afresh {
            self.solver.forget(terms);
            self.solver.assume(terms, given);
            self.given = given;
        }
        let before = self.solver.size();
        let answer =
            self.solver.ask(terms, wanted, budget / (1 + self.wasted / (PATIENCE * self.budget)).min(MAX_THRIFT));
        self.wasted += if answer == Answer::Unknown { budget } else { 0 };
        let size = self.solver.size();
        self.crowded_at = if afresh { 0 } else { self.crowded_at }.max(2 * (size - before) + 300).max(if afresh {
            2 * size
        } else {
            0
        });
        match answer {
            Answer::No => Proof::Impossible,
            Answer::Unknown => Proof::NotDecided,
            Answer::Yes => {
                let point = Rc::new(self.solver.point().clone());
                let mut at =
                    if self.recent.len() < REMEMBERED { Evaluator::default() } else { self.recent.remove(0).1 };
                at.go_to(&point);
                let confirmed = at.holds(terms, given) && at.holds(terms, wanted) && at.overflows() == 0;
                debug_assert!(confirmed || at.overflows() != 0, "the solver's point does not meet its condition");
                self.recent.push((point.clone(), at));
                if confirmed { Proof::Possible(point) } else { Proof::NotDecided }
            }
        }
    }
}
