//! Finds input that meets conditions, or shows that there is none.
//!
//! The search works back from the wanted condition and decides only what is needed to justify it, learning
//! a clause from each dead end. Comparisons of one input with a number become bounds. What is left goes to
//! the Omega test, with branch and bound for products. Effort is counted in work, never in time.

mod arithmetic;
mod circuit;
mod clauses;
mod natural;
mod omega;
mod products;
mod prover;
mod search;
#[cfg(test)]
mod tests;
mod unfold;

pub use natural::pick as everyday_value;
pub use prover::{Proof, Prover};

use crate::logic::{Lit, Point, Terms};
use circuit::{Circuit, Meaning};
use search::{Search, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    /// The budget ran out.
    Unknown,
}

/// Holds a growing set of assumptions, and a point that meets them all.
pub struct Solver {
    circuit: Circuit,
    search: Search,
    /// By variable: whether it is justified once `pending` is.
    settled: Vec<bool>,
    /// What the assumptions still leave to be justified.
    pending: Vec<Lit>,
    point: Point,
    random: fastrand::Rng,
}

impl Solver {
    pub fn new(terms: &Terms, seed: u64) -> Self {
        let mut solver = Self {
            circuit: Circuit::default(),
            search: Search::default(),
            settled: Vec::new(),
            pending: Vec::new(),
            point: vec![0; terms.inputs.len()],
            random: fastrand::Rng::with_seed(seed),
        };
        solver.forget(terms);
        solver.scatter(terms, 0..terms.inputs.len());
        solver
    }

    /// Drops all assumptions.
    pub fn forget(&mut self, terms: &Terms) {
        self.circuit.clear(terms);
        self.settled.clear();
        self.pending.clear();
    }

    /// Gives these inputs fresh everyday values to start from. The point may then break the assumptions,
    /// until a question is next answered with yes.
    pub fn scatter(&mut self, terms: &Terms, inputs: impl IntoIterator<Item = usize>) {
        for input in inputs {
            self.point[input] = natural::pick(self.circuit.bounds[input], terms.inputs[input].usual, &mut self.random);
        }
    }

    /// Starts from `point`, with the same caveat as `scatter`.
    pub fn start_from(&mut self, point: &[i128]) {
        self.point.copy_from_slice(point);
    }

    pub fn point(&self) -> &Point {
        &self.point
    }

    /// Grows with the number of conditions met since the assumptions were last dropped.
    pub fn size(&self) -> usize {
        self.circuit.meanings.len()
    }

    pub fn work(&self) -> u64 {
        self.circuit.clauses.work
    }

    /// Whether the assumptions plainly rule `lit` out. This is far cheaper than asking.
    #[inline]
    pub fn rules_out(&mut self, terms: &Terms, lit: Lit) -> bool {
        self.circuit.follow(terms);
        self.circuit.forced(terms, lit) == Some(false)
    }

    /// From now on `lit` must hold. The point stays as it is.
    pub fn assume(&mut self, terms: &Terms, lit: Lit) {
        self.circuit.follow(terms);
        let local = self.circuit.enter(terms, lit);
        if local != Lit::TRUE {
            self.circuit.clauses.add(&[local]);
            self.pending.push(local);
            self.settle();
        }
    }

    /// Replaces what is pending by bounds, and by the choices and sums that are still open.
    fn settle(&mut self) {
        let circuit = &mut self.circuit;
        if circuit.clauses.contradictory {
            return;
        }
        circuit.epoch += 1;
        self.settled.resize(circuit.meanings.len(), false);
        let mut stack = std::mem::take(&mut self.pending);
        stack.iter().for_each(|lit| self.settled[lit.gate()] = false);
        while let Some(lit) = stack.pop() {
            if std::mem::replace(&mut self.settled[lit.gate()], true) {
                continue;
            }
            match circuit.meanings[lit.gate()].clone() {
                Meaning::Nothing => {}
                Meaning::Sum(..) => self.pending.push(lit),
                Meaning::Bound(input, limit) => {
                    circuit.bounds[input] = circuit.bounds[input].meet(search::side(limit, lit.is_positive()));
                }
                Meaning::All(parts) if lit.is_positive() => stack.extend_from_slice(&circuit.children[parts]),
                Meaning::All(parts) => {
                    match circuit.children[parts].iter().find(|part| circuit.clauses.value(**part) == Some(false)) {
                        Some(failing) => stack.push(!*failing),
                        None => self.pending.push(lit),
                    }
                }
            }
        }
    }

    /// Whether `lit` can hold together with the assumptions. If so, the point moves to where it does.
    /// `budget` counts dead ends and steps of arithmetic.
    pub fn ask(&mut self, terms: &Terms, lit: Lit, mut budget: i64) -> Answer {
        self.circuit.follow(terms);
        let goal = self.circuit.enter(terms, lit);
        if goal == Lit::FALSE || self.circuit.clauses.contradictory {
            return Answer::No;
        }
        // Clauses that hold only for this question, such as "arithmetic gave up here", hang on this literal.
        let question = self.circuit.variable(Meaning::Nothing);
        self.circuit.clauses.add(&[!question, goal]);
        self.settled.resize(self.circuit.meanings.len(), false);
        let answer = self.solve(terms, question, goal, &mut budget);
        self.circuit.clauses.backtrack(0);
        self.circuit.clauses.add(&[!question]);
        answer
    }

    fn solve(&mut self, terms: &Terms, question: Lit, goal: Lit, budget: &mut i64) -> Answer {
        let mut exhausted = Answer::No;
        let mut fresh = true;
        loop {
            let clauses = &mut self.circuit.clauses;
            let step = match (clauses.propagate(), clauses.value(question)) {
                _ if clauses.contradictory => return Answer::No,
                (Some(conflict), _) => Step::Conflict(conflict),
                (None, Some(false)) => return exhausted,
                (None, _) if *budget < 0 => return Answer::Unknown,
                (None, None) => Step::Decide(question),
                (None, Some(true)) => {
                    if std::mem::take(&mut fresh) {
                        self.search.restart(&self.circuit, &self.pending, goal, &self.settled);
                    }
                    let step = self.search.advance(terms, &mut self.circuit, &self.settled, &mut self.random);
                    step.unwrap_or_else(|| self.calculate(terms, budget))
                }
            };
            let clauses = &mut self.circuit.clauses;
            let clause = match step {
                Step::Solved => return Answer::Yes,
                Step::Decide(lit) => {
                    clauses.decide(lit);
                    continue;
                }
                Step::Conflict(clause) => clause,
                Step::GaveUp(mut clause) => {
                    exhausted = Answer::Unknown;
                    clause.push(!question);
                    clause
                }
            };
            clauses.learn(clause);
            *budget -= 1;
            fresh = true;
        }
    }

    /// Finds numbers for a complete justification.
    fn calculate(&mut self, terms: &Terms, budget: &mut i64) -> Step {
        let mut point = self.point.clone();
        for (input, value) in point.iter_mut().enumerate() {
            let bounds = self.search.bounds[input];
            if !bounds.contains(*value) {
                *value = natural::pick(bounds, terms.inputs[input].usual, &mut self.random);
            }
        }
        let before = *budget;
        let step = arithmetic::solve(&self.search, &mut point, budget);
        self.circuit.clauses.work += 50 * (before - *budget) as u64 + point.len() as u64 / 8;
        if matches!(step, Step::Solved) {
            self.point = point;
        }
        step
    }
}
