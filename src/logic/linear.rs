//! Linear expressions over whole numbers, and intervals of whole numbers.

use num_integer::Integer;

/// `constant` plus each variable times its factor. Variables ascend, and no factor is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    pub terms: Vec<(u32, i128)>,
    pub constant: i128,
}

/// A checked product. Checking in 128 bits is slow in WebAssembly, and seldom needed.
#[inline]
pub fn times(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b).filter(|product| product.unsigned_abs() < UNBOUNDED.unsigned_abs()),
    }
}

/// The quotient rounded down.
pub fn floor_div(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        _ if b == 1 => a,
        (Ok(a), Ok(b)) if b > 0 => i128::from(a.div_euclid(b)),
        _ => Integer::div_floor(&a, &b),
    }
}

pub fn gcd(a: i128, b: i128) -> i128 {
    match (u64::try_from(a.unsigned_abs()), u64::try_from(b.unsigned_abs())) {
        (Ok(1), _) | (_, Ok(1)) => 1,
        (Ok(a), Ok(b)) => i128::from(a.gcd(&b)),
        _ => a.gcd(&b),
    }
}

impl Linear {
    pub fn constant(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn term(variable: u32, factor: i128, constant: i128) -> Self {
        Self { terms: vec![(variable, factor)], constant }
    }

    pub fn factor_of(&self, variable: u32) -> i128 {
        self.terms.binary_search_by_key(&variable, |term| term.0).map_or(0, |at| self.terms[at].1)
    }

    /// `own * self + factor * other`, or `None` on overflow.
    pub fn combined(&self, own: i128, other: &Self, factor: i128) -> Option<Self> {
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let (mut left, mut right) = (self.terms.iter().peekable(), other.terms.iter().peekable());
        while let Some(variable) = [left.peek(), right.peek()].into_iter().flatten().map(|term| term.0).min() {
            let a = left.next_if(|term| term.0 == variable).map_or(Some(0), |term| times(term.1, own))?;
            let b = right.next_if(|term| term.0 == variable).map_or(Some(0), |term| times(term.1, factor))?;
            if a != -b {
                terms.push((variable, a.checked_add(b)?));
            }
        }
        Some(Self { terms, constant: times(self.constant, own)?.checked_add(times(other.constant, factor)?)? })
    }

    pub fn negated(&self) -> Self {
        Self {
            terms: self.terms.iter().map(|&(variable, factor)| (variable, -factor)).collect(),
            constant: -self.constant,
        }
    }

    pub fn plus(mut self, constant: i128) -> Self {
        self.constant += constant;
        self
    }

    /// The greatest common divisor of the factors; 0 if there are none.
    pub fn divisor(&self) -> i128 {
        self.terms.iter().fold(0, |all, term| gcd(all, term.1))
    }

    /// Divides by a common divisor of the factors, rounding the constant down.
    pub fn divide(&mut self, divisor: i128) {
        if divisor != 1 {
            self.terms.iter_mut().for_each(|term| term.1 = floor_div(term.1, divisor));
            self.constant = floor_div(self.constant, divisor);
        }
    }

    pub fn value(&self, mut of: impl FnMut(u32) -> Option<i128>) -> Option<i128> {
        self.terms
            .iter()
            .try_fold(self.constant, |sum, &(variable, factor)| sum.checked_add(times(of(variable)?, factor)?))
    }

    pub fn range(&self, mut of: impl FnMut(u32) -> Interval) -> Interval {
        let start = Interval::only(self.constant);
        self.terms.iter().fold(start, |sum, &(variable, factor)| sum.plus(of(variable).scaled(factor)))
    }
}

/// An end of an interval at or past this is open.
pub const UNBOUNDED: i128 = 1 << 125;

/// Both ends are included. Results of arithmetic may be too wide, but never too narrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self { low: -UNBOUNDED, high: UNBOUNDED };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-UNBOUNDED, UNBOUNDED), high: high.clamp(-UNBOUNDED, UNBOUNDED) }
    }

    pub fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn lowest(self) -> Option<i128> {
        (self.low > -UNBOUNDED).then_some(self.low)
    }

    pub fn highest(self) -> Option<i128> {
        (self.high < UNBOUNDED).then_some(self.high)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn width(self) -> i128 {
        self.high - self.low
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn plus(self, other: Self) -> Self {
        let low = self.lowest().zip(other.lowest()).map_or(-UNBOUNDED, |(a, b)| a + b);
        Self::new(low, self.highest().zip(other.highest()).map_or(UNBOUNDED, |(a, b)| a + b))
    }

    #[inline]
    pub fn scaled(self, factor: i128) -> Self {
        let product = |end: i128| times(end, factor).unwrap_or_else(|| end.signum() * factor.signum() * UNBOUNDED);
        match factor {
            1 => self,
            0.. => Self::new(product(self.low), product(self.high)),
            _ => Self::new(product(self.high), product(self.low)),
        }
    }

    pub fn times(self, other: Self) -> Self {
        self.scaled(other.low).hull(self.scaled(other.high))
    }

    /// The quotients, rounded down, by the positive numbers in `divisor`.
    pub fn floor_div(self, divisor: Self) -> Self {
        let (least, most) = (divisor.low.max(1), divisor.high.max(1));
        let low = self.lowest().map_or(-UNBOUNDED, |low| floor_div(low, if low < 0 { least } else { most }));
        Self::new(low, self.highest().map_or(UNBOUNDED, |high| floor_div(high, if high < 0 { most } else { least })))
    }

    /// The values of `x` for which `factor * x + constant >= 0`.
    pub fn solving(factor: i128, constant: i128) -> Self {
        if factor > 0 {
            Self::new(-floor_div(constant, factor), UNBOUNDED)
        } else {
            Self::new(-UNBOUNDED, floor_div(constant, -factor))
        }
    }
}
