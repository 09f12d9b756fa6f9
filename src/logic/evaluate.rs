//! The one evaluator: every expected result and every coverage figure comes from it.

use super::linear::{floor_div, times};
use super::number::{Num, decimal};
use super::terms::{Gate, Int, Lit, Part, Terms};
use rust_decimal::Decimal;

/// A value for each input of `Terms`.
pub type Point = Vec<i128>;

/// A set of the evaluator's points, a bit for each.
pub type Lanes = u64;

/// The most points that an evaluator takes at once.
pub const LANES: usize = Lanes::BITS as usize;

/// The positions of the bits that are set.
pub fn each_lane(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[derive(Clone, Copy, Default)]
struct Memo {
    known: Lanes,
    /// For a gate, where it holds. For a part, where its values start in `Evaluator::numbers`.
    value: u64,
}

/// Evaluates terms at one point, or at many side by side. It works out only what is asked for, and that once.
#[derive(Default)]
pub struct Evaluator {
    /// The points, one after another.
    inputs: Vec<i128>,
    points: usize,
    gates: Memos,
    parts: Memos,
    numbers: Vec<Option<i128>>,
    overflows: Lanes,
    /// Gates evaluated so far.
    pub work: u64,
}

#[derive(Default)]
struct Memos {
    all: Vec<Memo>,
    used: Vec<u32>,
}

impl Memos {
    #[inline]
    fn get(&self, at: usize) -> Memo {
        self.all.get(at).copied().unwrap_or_default()
    }

    #[inline]
    fn set(&mut self, at: usize, memo: Memo, size: usize) {
        if at >= self.all.len() {
            self.all.resize(size, Memo::default());
        }
        if std::mem::replace(&mut self.all[at], memo).known == 0 {
            self.used.push(at as u32);
        }
    }

    fn clear(&mut self) {
        self.used.drain(..).for_each(|at| self.all[at as usize] = Memo::default());
    }
}

impl Evaluator {
    pub fn at(point: &[i128]) -> Self {
        let mut evaluator = Self::default();
        evaluator.go_to(point);
        evaluator
    }

    pub fn go_to(&mut self, point: &[i128]) {
        self.go_to_all([point]);
    }

    /// Takes from 1 to `LANES` points, and gives the set of them all. Methods without lanes use the first.
    pub fn go_to_all<'p>(&mut self, points: impl IntoIterator<Item = &'p [i128]>) -> Lanes {
        self.inputs.clear();
        self.points = points.into_iter().map(|point| self.inputs.extend_from_slice(point)).count();
        self.gates.clear();
        self.parts.clear();
        self.numbers.clear();
        self.overflows = 0;
        self.all_lanes()
    }

    fn all_lanes(&self) -> Lanes {
        Lanes::MAX >> (LANES - self.points)
    }

    pub fn point(&self) -> &[i128] {
        &self.inputs[..self.inputs.len() / self.points.max(1)]
    }

    /// The points at which a number outgrew 128 bits, so that conditions on it mean nothing.
    pub fn overflows(&self) -> Lanes {
        self.overflows
    }

    #[inline]
    pub fn holds(&mut self, terms: &Terms, lit: Lit) -> bool {
        self.holds_in(terms, lit, 1) == 1
    }

    /// Those of `lanes` in which `lit` holds.
    #[inline]
    pub fn holds_in(&mut self, terms: &Terms, lit: Lit, lanes: Lanes) -> Lanes {
        let memo = self.gates.get(lit.gate());
        let value = if lanes & !memo.known == 0 { memo.value } else { self.gate(terms, lit.gate(), lanes, memo) };
        lanes & if lit.is_positive() { value } else { !value }
    }

    fn gate(&mut self, terms: &Terms, gate: usize, lanes: Lanes, memo: Memo) -> Lanes {
        self.work += 1;
        let mut holds = lanes & !memo.known;
        match terms.gate(gate) {
            Gate::And(parts) => {
                for part in parts {
                    holds = self.holds_in(terms, *part, holds);
                    if holds == 0 {
                        break;
                    }
                }
            }
            Gate::AtMost(sum, limit) => {
                let input = terms.sole_input(*sum);
                for lane in each_lane(holds) {
                    let value = match input {
                        Some(input) => self.part(terms, input as u32, lane),
                        None => self.int_in(terms, Int { sum: *sum, offset: 0 }, lane),
                    };
                    self.overflows |= Lanes::from(value.is_none()) << lane;
                    holds ^= Lanes::from(value.is_none_or(|value| value > *limit)) << lane;
                }
            }
        }
        let memo = Memo { known: memo.known | lanes, value: memo.value | holds };
        self.gates.set(gate, memo, terms.gate_count());
        memo.value
    }

    pub fn int(&mut self, terms: &Terms, int: Int) -> Option<i128> {
        self.int_in(terms, int, 0)
    }

    fn int_in(&mut self, terms: &Terms, int: Int, lane: usize) -> Option<i128> {
        if int.sum == 0 {
            return Some(int.offset);
        }
        terms.sum(int.sum).value(|part| self.part(terms, part, lane))?.checked_add(int.offset)
    }

    #[inline]
    fn part(&mut self, terms: &Terms, part: u32, lane: usize) -> Option<i128> {
        let at = part as usize;
        if at < terms.inputs.len() {
            return Some(self.inputs[lane * terms.inputs.len() + at]);
        }
        let memo = self.parts.get(at);
        if memo.known >> lane & 1 == 1 {
            self.numbers[memo.value as usize + lane]
        } else {
            self.work_out(terms, part, lane, memo)
        }
    }

    fn work_out(&mut self, terms: &Terms, part: u32, lane: usize, memo: Memo) -> Option<i128> {
        let mut both = |a, b| self.int_in(terms, a, lane).zip(self.int_in(terms, b, lane));
        let value = match *terms.part(part) {
            Part::Input(input) => self.part(terms, input, lane),
            Part::Floor(a, b) => both(a, b).map(|(a, b)| floor_div(a, b.max(1))),
            Part::Product(a, b) => both(a, b).and_then(|(a, b)| times(a, b)),
            Part::Either(condition, then, otherwise) => {
                let holds = self.holds_in(terms, condition, self.all_lanes()) >> lane & 1 == 1;
                self.int_in(terms, if holds { then } else { otherwise }, lane)
            }
        };
        let start = if memo.known == 0 { self.numbers.len() } else { memo.value as usize };
        self.numbers.resize(self.numbers.len().max(start + self.points), None);
        self.numbers[start + lane] = value;
        self.parts.set(part as usize, Memo { known: memo.known | 1 << lane, value: start as u64 }, terms.part_count());
        value
    }

    /// A number's value, and whether the decimal is exact.
    pub fn number(&mut self, terms: &Terms, number: Num) -> Option<(Decimal, bool)> {
        decimal(self.int(terms, number.top)?, self.int(terms, number.bottom)?.max(1))
    }
}
