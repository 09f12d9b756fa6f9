//! Which inputs a term's value rests on at one point.

use super::evaluate::Evaluator;
use super::terms::{Gate, Int, Lit, Part, Terms};
use super::value::{Data, Val};
use rustc_hash::FxHashSet;

/// Collects inputs such that, whatever the others are, every traced term keeps its value.
pub struct Trace<'a> {
    terms: &'a Terms,
    at: &'a mut Evaluator,
    gates: FxHashSet<usize>,
    parts: FxHashSet<u32>,
}

impl<'a> Trace<'a> {
    pub fn new(terms: &'a Terms, at: &'a mut Evaluator) -> Self {
        Self { terms, at, gates: FxHashSet::default(), parts: FxHashSet::default() }
    }

    pub fn reaches(&self, input: usize) -> bool {
        self.parts.contains(&(input as u32))
    }

    pub fn value(&mut self, value: Val) {
        self.condition(value.known);
        match value.data {
            Data::Flag(flag) => self.condition(flag),
            Data::Number(number) => [number.top, number.bottom].into_iter().for_each(|int| self.int(int)),
            Data::Open => {}
        }
    }

    pub fn condition(&mut self, lit: Lit) {
        if !self.gates.insert(lit.gate()) {
            return;
        }
        let terms = self.terms;
        match terms.gate(lit.gate()) {
            Gate::AtMost(sum, _) => self.int(Int { sum: *sum, offset: 0 }),
            Gate::And(parts) => {
                let failing: Vec<Lit> = parts.iter().copied().filter(|part| !self.at.holds(terms, *part)).collect();
                match failing.first() {
                    Some(_) if failing.iter().any(|part| self.is_traced(*part)) => {}
                    Some(first) => self.condition(*first),
                    None => parts.iter().for_each(|part| self.condition(*part)),
                }
            }
        }
    }

    fn is_traced(&self, lit: Lit) -> bool {
        self.gates.contains(&lit.gate())
            || matches!(self.terms.gate(lit.gate()), Gate::AtMost(sum, _)
                if self.terms.sole_input(*sum).is_some_and(|input| self.reaches(input)))
    }

    fn int(&mut self, int: Int) {
        let terms = self.terms;
        for &(part, _) in &terms.sum(int.sum).terms {
            if !self.parts.insert(part) {
                continue;
            }
            match *terms.part(part) {
                Part::Input(_) => {}
                Part::Either(condition, then, otherwise) => {
                    self.condition(condition);
                    let taken = if self.at.holds(terms, condition) { then } else { otherwise };
                    self.int(taken);
                }
                Part::Floor(a, b) | Part::Product(a, b) => {
                    self.int(a);
                    self.int(b);
                }
            }
        }
    }
}
