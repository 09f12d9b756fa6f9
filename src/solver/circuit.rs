//! The part of the terms that one solver has met, as clauses, with what its assumptions settle left out.

use super::clauses::Clauses;
use crate::logic::{Gate, Interval, Lit, Part, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// What a variable of the clauses stands for.
#[derive(Clone)]
pub enum Meaning {
    Nothing,
    /// That all these entries of `Circuit::children` hold.
    All(Range<usize>),
    /// That an input is at most a number.
    Bound(usize, i128),
    /// That a sum is at most a number.
    Sum(u32, i128),
}

#[derive(Default)]
pub struct Circuit {
    pub clauses: Clauses,
    pub meanings: Vec<Meaning>,
    pub children: Vec<Lit>,
    /// The values that the assumptions leave each input.
    pub bounds: Vec<Interval>,
    /// By gate: its literal in the clauses.
    local: Vec<Option<Lit>>,
    met: Vec<usize>,
    /// By gate: the `epoch` in which it was found to be open. Assumptions start a new epoch.
    open_in: Vec<u32>,
    pub epoch: u32,
    /// For each sum, the limits that it is compared with, ascending.
    ladders: FxHashMap<u32, Vec<(i128, Lit)>>,
    entered_parts: FxHashSet<u32>,
}

impl Circuit {
    pub fn clear(&mut self, terms: &Terms) {
        self.clauses.clear();
        self.meanings.clear();
        self.meanings.push(Meaning::Nothing);
        self.children.clear();
        self.bounds.clear();
        self.bounds.extend(terms.inputs.iter().map(|input| input.range));
        self.met.drain(..).for_each(|gate| self.local[gate] = None);
        self.ladders.values_mut().for_each(Vec::clear);
        self.entered_parts.clear();
        self.epoch += 1;
    }

    /// Makes room for the gates that `terms` has gained.
    #[inline]
    pub fn follow(&mut self, terms: &Terms) {
        if self.local.len() < terms.gate_count() {
            self.local.resize(terms.gate_count(), None);
            self.open_in.resize(terms.gate_count(), 0);
        }
    }

    pub fn variable(&mut self, meaning: Meaning) -> Lit {
        self.meanings.push(meaning);
        self.clauses.variable()
    }

    /// The literal that stands for a condition which has been entered.
    pub fn local(&self, lit: Lit) -> Option<Lit> {
        self.local[lit.gate()].map(|local| local.is(lit.is_positive()))
    }

    fn remember(&mut self, gate: usize, local: Lit) {
        self.local[gate] = Some(local);
        self.met.push(gate);
    }

    /// The value that the assumptions plainly force on a condition. No decision may stand.
    #[inline]
    pub fn forced(&mut self, terms: &Terms, lit: Lit) -> Option<bool> {
        match self.local(lit) {
            Some(local) => self.clauses.value(local),
            None if self.open_in[lit.gate()] == self.epoch => None,
            None => self.forced_gate(terms, lit.gate()).map(|value| value == lit.is_positive()),
        }
    }

    fn forced_gate(&mut self, terms: &Terms, gate: usize) -> Option<bool> {
        self.clauses.work += 1;
        let value = match terms.gate(gate) {
            Gate::And(parts) => {
                let mut all = Some(true);
                for part in parts {
                    match self.forced(terms, *part) {
                        Some(true) => {}
                        None => all = None,
                        Some(false) => {
                            all = Some(false);
                            break;
                        }
                    }
                }
                all
            }
            Gate::AtMost(sum, limit) => {
                let own = |part: u32| self.bounds.get(part as usize).copied();
                let range = match terms.sole_input(*sum) {
                    Some(input) => self.bounds[input],
                    None => terms.sum(*sum).range(|part| own(part).unwrap_or_else(|| terms.part_range(part))),
                };
                (range.high <= *limit || range.low > *limit).then_some(range.high <= *limit)
            }
        };
        match value {
            Some(value) => self.remember(gate, Lit::TRUE.is(value)),
            None => self.open_in[gate] = self.epoch,
        }
        value
    }

    /// The literal for a condition, adding clauses for whatever is new in it. No decision may stand.
    pub fn enter(&mut self, terms: &Terms, lit: Lit) -> Lit {
        if let Some(value) = self.forced(terms, lit) {
            return Lit::TRUE.is(value);
        }
        if let Some(local) = self.local(lit) {
            return local;
        }
        let local = match terms.gate(lit.gate()) {
            Gate::And(parts) => self.enter_all(terms, parts),
            Gate::AtMost(sum, limit) => self.enter_limit(terms, *sum, *limit),
        };
        self.remember(lit.gate(), local);
        local.is(lit.is_positive())
    }

    fn enter_all(&mut self, terms: &Terms, parts: &[Lit]) -> Lit {
        let mut open: Vec<Lit> = parts.iter().map(|part| self.enter(terms, *part)).collect();
        open.retain(|part| *part != Lit::TRUE);
        open.sort_unstable();
        open.dedup();
        if open.contains(&Lit::FALSE) || open.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Lit::FALSE;
        }
        if open.len() <= 1 {
            return open.pop().unwrap_or(Lit::TRUE);
        }
        let start = self.children.len();
        self.children.extend_from_slice(&open);
        let all = self.variable(Meaning::All(start..self.children.len()));
        for part in &mut open {
            self.clauses.add(&[!all, *part]);
            *part = !*part;
        }
        open.push(all);
        self.clauses.add(&open);
        all
    }

    fn enter_limit(&mut self, terms: &Terms, sum: u32, limit: i128) -> Lit {
        let meaning = terms.sole_input(sum).map_or(Meaning::Sum(sum, limit), |input| Meaning::Bound(input, limit));
        self.enter_sum(terms, sum);
        let lit = self.variable(meaning);
        let ladder = self.ladders.entry(sum).or_default();
        let rung = ladder.partition_point(|(other, _)| *other < limit);
        ladder.insert(rung, (limit, lit));
        for pair in ladder[rung.saturating_sub(1)..].windows(2).take(if rung == 0 { 1 } else { 2 }) {
            self.clauses.add(&[!pair[0].1, pair[1].1]);
        }
        lit
    }

    /// Enters the conditions that the value of a sum can depend on.
    fn enter_sum(&mut self, terms: &Terms, sum: u32) {
        for &(part, _) in &terms.sum(sum).terms {
            let operands = match *terms.part(part) {
                Part::Input(_) => continue,
                _ if !self.entered_parts.insert(part) => continue,
                Part::Floor(a, b) | Part::Product(a, b) => [a, b],
                Part::Either(condition, then, otherwise) => match self.enter(terms, condition) {
                    Lit::TRUE => [then, then],
                    Lit::FALSE => [otherwise, otherwise],
                    _ => [then, otherwise],
                },
            };
            operands.iter().for_each(|operand| self.enter_sum(terms, operand.sum));
        }
    }
}
