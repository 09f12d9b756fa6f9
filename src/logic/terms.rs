//! A store of conditions and whole-number expressions over the inputs, in which equal terms are one term.
//! A model and all its faulty copies live in one store, and share whatever they have in common.

use super::linear::{Interval, Linear, floor_div, gcd};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Not;

/// A condition: a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(u32);

impl Lit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn new(gate: usize) -> Self {
        Self(2 * gate as u32)
    }

    pub fn gate(self) -> usize {
        self.index() / 2
    }

    /// Unique among gates and their negations.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// This condition if `value` is true, otherwise its negation.
    pub fn is(self, value: bool) -> Self {
        Self(self.0 ^ u32::from(!value))
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self.is(false)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    And(Box<[Lit]>),
    /// A sum is at most a number. The sum's factors have no common divisor, and the first is positive.
    AtMost(u32, i128),
}

/// A whole number: a sum of parts, and a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub sum: u32,
    pub offset: i128,
}

impl Int {
    pub const ZERO: Self = Self::of(0);
    pub const ONE: Self = Self::of(1);

    pub const fn of(offset: i128) -> Self {
        Self { sum: 0, offset }
    }

    pub fn constant(self) -> Option<i128> {
        (self.sum == 0).then_some(self.offset)
    }
}

/// What sums are made of. A part refers only to parts made before it, and the first are the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Input(u32),
    Either(Lit, Int, Int),
    /// The divisor is positive.
    Floor(Int, Int),
    Product(Int, Int),
}

/// An input is a whole number: its position on the field's grid, in its list, or its length.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// Valid and invalid values alike.
    pub range: Interval,
    /// The size of an everyday value.
    pub usual: i128,
}

/// A comparison with a choice between this many values or fewer is split into one for each value.
const MAX_SPLIT: u32 = 200;

/// Lists up to this long are not worth halving.
const FEW: usize = 6;

pub struct Terms {
    pub inputs: Vec<Input>,
    gates: IndexSet<Gate, FxBuildHasher>,
    sums: IndexSet<Linear, FxBuildHasher>,
    parts: IndexSet<Part, FxBuildHasher>,
    /// For each part, the values it can have, and how many ways there are through its `Either`s.
    facts: Vec<(Interval, u32)>,
    splits: FxHashMap<(u32, i128), Lit>,
    /// Set once a number outgrows 128 bits. Nothing built since can be trusted.
    pub overflowed: bool,
}

impl Terms {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self {
            gates: IndexSet::from_iter([Gate::And(Box::new([]))]),
            sums: IndexSet::from_iter([Linear::default()]),
            parts: (0..inputs.len() as u32).map(Part::Input).collect(),
            facts: inputs.iter().map(|input| (input.range, 1)).collect(),
            splits: FxHashMap::default(),
            inputs,
            overflowed: false,
        }
    }

    pub fn gate(&self, gate: usize) -> &Gate {
        &self.gates[gate]
    }

    pub fn sum(&self, sum: u32) -> &Linear {
        &self.sums[sum as usize]
    }

    pub fn part(&self, part: u32) -> &Part {
        &self.parts[part as usize]
    }

    pub fn gate_count(&self) -> usize {
        self.gates.len()
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// The input that a gate's sum consists of, if it is just one.
    pub fn sole_input(&self, sum: u32) -> Option<usize> {
        match self.sum(sum).terms[..] {
            [(part, 1)] if (part as usize) < self.inputs.len() => Some(part as usize),
            _ => None,
        }
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        let mut kept = Vec::new();
        for part in parts {
            let recent = &kept[kept.len().saturating_sub(8)..];
            if part == Lit::FALSE || recent.contains(&!part) {
                return Lit::FALSE;
            }
            if part != Lit::TRUE && !recent.contains(&part) {
                kept.push(part);
            }
        }
        match kept[..] {
            [only] => only,
            _ => Lit::new(self.gates.insert_full(Gate::And(kept.into())).0),
        }
    }

    pub fn or(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(parts.into_iter().map(Not::not))
    }

    /// `and` as a balanced tree, whose branches `all_but_each` shares.
    pub fn and_in_halves(&mut self, parts: &[Lit]) -> Lit {
        if parts.len() <= FEW {
            return self.and(parts.iter().copied());
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        let halves = [self.and_in_halves(first), self.and_in_halves(second)];
        self.and(halves)
    }

    /// For each part, that `rest` and all the other parts hold.
    pub fn all_but_each(&mut self, parts: &[Lit], rest: Lit) -> Vec<Lit> {
        if parts.len() <= FEW {
            let others = |own: usize| [&parts[..own], &parts[own + 1..], &[rest]].concat();
            return (0..parts.len()).map(|own| self.and(others(own))).collect();
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        let mut all = Vec::with_capacity(parts.len());
        for (own, other) in [(first, second), (second, first)] {
            let other = self.and_in_halves(other);
            let rest = self.and([other, rest]);
            all.extend(self.all_but_each(own, rest));
        }
        all
    }

    pub fn select(&mut self, condition: Lit, then: Lit, otherwise: Lit) -> Lit {
        match (then, otherwise) {
            _ if then == otherwise => then,
            (Lit::TRUE, _) => self.or([condition, otherwise]),
            (_, Lit::TRUE) => self.or([!condition, then]),
            _ => {
                let ways = [self.and([condition, then]), self.and([!condition, otherwise])];
                self.or(ways)
            }
        }
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        if a == b { Lit::FALSE } else { self.select(a, !b, b) }
    }

    pub fn input(&mut self, input: usize) -> Int {
        self.int(Linear::term(input as u32, 1, 0))
    }

    pub fn linear(&self, int: Int) -> Linear {
        self.sum(int.sum).clone().plus(int.offset)
    }

    fn int(&mut self, linear: Linear) -> Int {
        let offset = linear.constant;
        Int { sum: self.sums.insert_full(linear.plus(-offset)).0 as u32, offset }
    }

    /// What a checked calculation gave. Overflow is noted, to be reported for the model as a whole.
    pub fn checked<T: Default>(&mut self, result: Option<T>) -> T {
        self.overflowed |= result.is_none();
        result.unwrap_or_default()
    }

    fn combined(&mut self, a: Int, a_times: i128, b: Int, b_times: i128) -> Linear {
        let offset = Linear::constant(a.offset).combined(a_times, &Linear::constant(b.offset), b_times);
        let sum = self.sum(a.sum).combined(a_times, self.sum(b.sum), b_times);
        self.checked(sum.zip(offset).map(|(sum, offset)| sum.plus(offset.constant)))
    }

    /// `a * a_times + b * b_times`.
    pub fn combine(&mut self, a: Int, a_times: i128, b: Int, b_times: i128) -> Int {
        let linear = self.combined(a, a_times, b, b_times);
        self.int(linear)
    }

    pub fn scale(&mut self, int: Int, factor: i128) -> Int {
        if factor == 1 { int } else { self.combine(int, factor, Int::ZERO, 0) }
    }

    pub fn range(&self, int: Int) -> Interval {
        self.sum(int.sum).range(|part| self.part_range(part)).plus(Interval::only(int.offset))
    }

    pub fn part_range(&self, part: u32) -> Interval {
        self.facts[part as usize].0
    }

    /// The largest number that divides every value of `int`, as far as its form shows.
    pub fn divisor(&self, int: Int) -> i128 {
        gcd(self.sum(int.sum).divisor(), int.offset)
    }

    /// Divides by a divisor of the factors, rounding down.
    pub fn divide(&mut self, int: Int, divisor: i128) -> Int {
        if divisor == 1 {
            return int;
        }
        let mut linear = self.linear(int);
        linear.divide(divisor);
        self.int(linear)
    }

    fn ways(&self, int: Int) -> u32 {
        match self.sum(int.sum).terms[..] {
            [(part, _)] => self.facts[part as usize].1,
            _ => 1,
        }
    }

    fn scaled_part(&mut self, part: Part, factor: i128) -> Int {
        let (index, new) = self.parts.insert_full(part);
        if new {
            self.facts.push(match part {
                Part::Input(input) => (self.inputs[input as usize].range, 1),
                Part::Either(_, a, b) => (self.range(a).hull(self.range(b)), self.ways(a).saturating_add(self.ways(b))),
                Part::Floor(a, b) => (self.range(a).floor_div(self.range(b)), 1),
                Part::Product(a, b) => (self.range(a).times(self.range(b)), 1),
            });
        }
        self.int(Linear::term(index as u32, factor, 0))
    }

    pub fn either(&mut self, condition: Lit, then: Int, otherwise: Int) -> Int {
        if condition == Lit::TRUE || then == otherwise {
            return then;
        }
        if !condition.is_positive() {
            return self.either(!condition, otherwise, then);
        }
        if then.sum == otherwise.sum {
            let switch = self.scaled_part(Part::Either(condition, Int::ONE, Int::ZERO), 1);
            return self.combine(switch, then.offset - otherwise.offset, otherwise, 1);
        }
        let divisor = gcd(self.divisor(then), self.divisor(otherwise));
        let part = Part::Either(condition, self.divide(then, divisor), self.divide(otherwise, divisor));
        self.scaled_part(part, divisor)
    }

    /// The quotient by a positive divisor, rounded down.
    pub fn floor(&mut self, dividend: Int, divisor: Int) -> Int {
        let Some(by) = divisor.constant() else { return self.scaled_part(Part::Floor(dividend, divisor), 1) };
        // After an overflow the divisor can be anything.
        let by = by.max(1);
        let common = gcd(self.sum(dividend.sum).divisor(), by);
        let dividend = self.divide(dividend, common);
        if common == by { dividend } else { self.scaled_part(Part::Floor(dividend, Int::of(by / common)), 1) }
    }

    pub fn product(&mut self, a: Int, b: Int) -> Int {
        match (a.constant(), b.constant()) {
            (Some(factor), _) => self.scale(b, factor),
            (_, Some(factor)) => self.scale(a, factor),
            _ => {
                let (a_divisor, b_divisor) = (self.divisor(a), self.divisor(b));
                let (a, b) = (self.divide(a, a_divisor), self.divide(b, b_divisor));
                let part =
                    if (a.sum, a.offset) <= (b.sum, b.offset) { Part::Product(a, b) } else { Part::Product(b, a) };
                let unit = self.scaled_part(part, a_divisor);
                self.scale(unit, b_divisor)
            }
        }
    }

    /// `a <= b + margin`.
    pub fn at_most(&mut self, a: Int, b: Int, margin: i128) -> Lit {
        let difference = self.combined(a, 1, b, -1).plus(-margin);
        self.not_positive(difference)
    }

    fn not_positive(&mut self, mut linear: Linear) -> Lit {
        let range = linear.range(|part| self.part_range(part));
        if range.high <= 0 || range.low > 0 {
            return Lit::TRUE.is(range.high <= 0);
        }
        if linear.terms[0].1 < 0 {
            return !self.not_positive(linear.negated().plus(1));
        }
        let divisor = linear.divisor();
        let limit = floor_div(-linear.constant, divisor);
        linear.divide(divisor);
        if let [(part, _)] = linear.terms[..]
            && let Part::Either(condition, then, otherwise) = *self.part(part)
            && self.facts[part as usize].1 <= MAX_SPLIT
        {
            if let Some(known) = self.splits.get(&(part, limit)) {
                return *known;
            }
            let [then, otherwise] = [then, otherwise].map(|value| self.at_most(value, Int::ZERO, limit));
            let split = self.select(condition, then, otherwise);
            self.splits.insert((part, limit), split);
            return split;
        }
        let sum = self.int(linear).sum;
        Lit::new(self.gates.insert_full(Gate::AtMost(sum, limit)).0)
    }

    pub fn equal(&mut self, a: Int, b: Int) -> Lit {
        if a.sum == b.sum {
            return Lit::TRUE.is(a == b);
        }
        let sides = [!self.at_most(a, b, -1), self.at_most(a, b, 0)];
        self.and(sides)
    }

    /// That `int` lies in `interval`.
    pub fn within(&mut self, int: Int, interval: Interval) -> Lit {
        let above = interval.lowest().map_or(Lit::TRUE, |low| !self.at_most(int, Int::ZERO, low - 1));
        let below = interval.highest().map_or(Lit::TRUE, |high| self.at_most(int, Int::ZERO, high));
        self.and([above, below])
    }
}
