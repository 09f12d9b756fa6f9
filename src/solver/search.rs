//! Justification: what must be true of the inputs for the wanted conditions to hold.

use super::circuit::{Circuit, Meaning};
use super::unfold::{Definition, Fact, Task};
use crate::logic::{Interval, Lit, Terms, UNBOUNDED};
use rustc_hash::{FxHashMap, FxHashSet};

pub enum Step {
    Solved,
    Decide(Lit),
    /// A clause that must hold and is false.
    Conflict(Vec<Lit>),
    /// A false clause that describes a case too hard to decide.
    GaveUp(Vec<Lit>),
}

/// The numbers up to `limit`, or those above it.
pub fn side(limit: i128, at_most: bool) -> Interval {
    if at_most { Interval::new(-UNBOUNDED, limit) } else { Interval::new(limit + 1, UNBOUNDED) }
}

/// Valid for as long as no decision is taken back.
#[derive(Default)]
pub struct Search {
    /// True literals that have yet to be justified.
    pub needed: Vec<Lit>,
    /// By variable: the `round` in which it was justified.
    justified: Vec<u32>,
    round: u32,
    /// The assumptions' open choices, which come after the question's own.
    later: Vec<Lit>,
    pub tasks: Vec<Task>,
    /// Decisions to make next, where they are still open.
    pub plan: Vec<Lit>,
    pub bounds: Vec<Interval>,
    /// The literal behind the lower (false) or upper (true) bound of an input, unless it is assumed.
    pub bound_reasons: FxHashMap<(usize, bool), Lit>,
    pub facts: Vec<Fact>,
    pub definitions: Vec<Definition>,
    pub defined: FxHashSet<u32>,
}

impl Search {
    pub fn restart(&mut self, circuit: &Circuit, pending: &[Lit], goal: Lit, settled: &[bool]) {
        self.round += 1;
        self.justified.resize(self.justified.len().max(settled.len()), 0);
        self.needed.clear();
        self.needed.push(goal);
        pending.clone_into(&mut self.later);
        self.bounds.clone_from(&circuit.bounds);
        self.bound_reasons.clear();
        self.tasks.clear();
        self.plan.clear();
        self.facts.clear();
        self.definitions.clear();
        self.defined.clear();
    }

    /// Goes on until something must be decided or learnt; `None` once only arithmetic is left.
    pub fn advance(
        &mut self,
        terms: &Terms,
        circuit: &mut Circuit,
        settled: &[bool],
        random: &mut fastrand::Rng,
    ) -> Option<Step> {
        loop {
            circuit.clauses.work += 1;
            let step = if let Some(lit) = self.plan.pop() {
                circuit.clauses.value(lit).is_none().then_some(Step::Decide(lit))
            } else if let Some(lit) = self.needed.pop() {
                let done = settled[lit.gate()] || self.justified[lit.gate()] == self.round;
                if done { None } else { self.justify(circuit, lit, random) }
            } else if let Some(lit) = self.later.pop() {
                self.justify(circuit, lit, random)
            } else {
                let task = self.tasks.pop()?;
                self.unfold(terms, circuit, task)
            };
            if step.is_some() {
                return step;
            }
        }
    }

    fn justify(&mut self, circuit: &Circuit, lit: Lit, random: &mut fastrand::Rng) -> Option<Step> {
        self.justified[lit.gate()] = self.round;
        match circuit.meanings[lit.gate()].clone() {
            Meaning::Nothing => {}
            Meaning::Sum(sum, limit) => self.tasks.push(Task::Compare(lit, sum, limit)),
            Meaning::Bound(input, limit) => {
                let narrower = self.bounds[input].meet(side(limit, lit.is_positive()));
                if narrower != self.bounds[input] {
                    self.bounds[input] = narrower;
                    self.bound_reasons.insert((input, lit.is_positive()), lit);
                }
                if narrower.is_empty() {
                    return Some(Step::Conflict(self.reasons_of(input).map(|reason| !reason).collect()));
                }
            }
            Meaning::All(parts) if lit.is_positive() => self.needed.extend_from_slice(&circuit.children[parts]),
            Meaning::All(parts) => {
                let (parts, clauses) = (&circuit.children[parts], &circuit.clauses);
                if let Some(failing) = parts.iter().find(|part| clauses.value(**part) == Some(false)) {
                    self.needed.push(!*failing);
                    return None;
                }
                // What worked last time, then what was in a recent conflict, then anything.
                let promise = |part: &&Lit| {
                    let (last, conflict) = clauses.history(!**part);
                    (last.map_or(1, |held| 2 * u8::from(held)), conflict, random.u32(..))
                };
                let chosen = !*parts.iter().filter(|part| clauses.value(**part).is_none()).max_by_key(promise)?;
                self.needed.push(chosen);
                return Some(Step::Decide(chosen));
            }
        }
        None
    }

    pub fn reasons_of(&self, input: usize) -> impl Iterator<Item = Lit> {
        [false, true].map(|upper| self.bound_reasons.get(&(input, upper)).copied()).into_iter().flatten()
    }
}
