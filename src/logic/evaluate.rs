//! The one evaluator: every expected result and every coverage figure comes from it.

use super::linear::{floor_div, times};
use super::number::{Num, decimal};
use super::terms::{Gate, Int, Lit, Part, Terms};
use rust_decimal::Decimal;

/// A value for each input of `Terms`.
pub type Point = Vec<i128>;

/// Evaluates terms at one point at a time, and each term at most once.
#[derive(Default)]
pub struct Evaluator {
    point: Point,
    /// Even. A gate's entry is this, plus 1 if it holds, where it is known for this point.
    visit: u32,
    gates: Vec<u32>,
    parts: Vec<(u32, Option<i128>)>,
    /// Whether a number at this point outgrew 128 bits, so that conditions on it mean nothing.
    pub overflowed: bool,
    /// Gates evaluated so far.
    pub work: u64,
}

impl Evaluator {
    pub fn at(point: &[i128]) -> Self {
        let mut evaluator = Self::default();
        evaluator.go_to(point);
        evaluator
    }

    pub fn go_to(&mut self, point: &[i128]) {
        self.point.clear();
        self.point.extend_from_slice(point);
        self.visit += 2;
        self.overflowed = false;
    }

    pub fn point(&self) -> &[i128] {
        &self.point
    }

    #[inline]
    pub fn holds(&mut self, terms: &Terms, lit: Lit) -> bool {
        let value = match self.gates.get(lit.gate()) {
            Some(known) if known & !1 == self.visit => known & 1 == 1,
            _ => self.gate(terms, lit.gate()),
        };
        value == lit.is_positive()
    }

    fn gate(&mut self, terms: &Terms, gate: usize) -> bool {
        self.work += 1;
        let value = match terms.gate(gate) {
            Gate::And(parts) => parts.iter().all(|part| self.holds(terms, *part)),
            Gate::AtMost(sum, limit) => {
                let value = self.int(terms, Int { sum: *sum, offset: 0 });
                self.overflowed |= value.is_none();
                value.is_some_and(|value| value <= *limit)
            }
        };
        if gate >= self.gates.len() {
            self.gates.resize(terms.gate_count(), 0);
        }
        self.gates[gate] = self.visit + u32::from(value);
        value
    }

    pub fn int(&mut self, terms: &Terms, int: Int) -> Option<i128> {
        terms.sum(int.sum).value(|part| self.part(terms, part))?.checked_add(int.offset)
    }

    fn part(&mut self, terms: &Terms, part: u32) -> Option<i128> {
        let at = part as usize;
        if at < self.point.len() {
            return Some(self.point[at]);
        }
        if at >= self.parts.len() {
            self.parts.resize(terms.part_count(), (0, None));
        }
        if self.parts[at].0 != self.visit {
            let value = match *terms.part(part) {
                Part::Input(input) => Some(self.point[input as usize]),
                Part::Either(condition, then, otherwise) => {
                    let taken = if self.holds(terms, condition) { then } else { otherwise };
                    self.int(terms, taken)
                }
                Part::Floor(a, b) => self.int(terms, a).zip(self.int(terms, b)).map(|(a, b)| floor_div(a, b.max(1))),
                Part::Product(a, b) => self.int(terms, a).zip(self.int(terms, b)).and_then(|(a, b)| times(a, b)),
            };
            self.parts[at] = (self.visit, value);
        }
        self.parts[at].1
    }

    /// A number's value, and whether the decimal is exact.
    pub fn number(&mut self, terms: &Terms, number: Num) -> Option<(Decimal, bool)> {
        decimal(self.int(terms, number.top)?, self.int(terms, number.bottom)?.max(1))
    }
}
