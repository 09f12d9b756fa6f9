//! Exact fractions of whole-number terms: the model's arithmetic.

use super::linear::{gcd, times};
use super::terms::{Int, Lit, Terms};
use crate::model::syntax::Relation;
use rust_decimal::Decimal;

/// `top / bottom`, where `bottom` is positive. It is constant unless the model divides by an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Num {
    pub top: Int,
    pub bottom: Int,
}

impl Num {
    pub const ZERO: Self = Self::whole(Int::ZERO);

    pub const fn whole(top: Int) -> Self {
        Self { top, bottom: Int::ONE }
    }

    pub fn ratio(top: i128, bottom: i128) -> Self {
        let common = gcd(top, bottom);
        Self { top: Int::of(top / common), bottom: Int::of(bottom / common) }
    }

    pub fn is_constant(self) -> bool {
        self.top.sum == 0 && self.bottom.sum == 0
    }
}

impl From<Decimal> for Num {
    fn from(number: Decimal) -> Self {
        Self::ratio(number.mantissa(), 10_i128.pow(number.scale()))
    }
}

impl Terms {
    fn fraction(&mut self, top: Int, bottom: Int) -> Num {
        if bottom == Int::ONE || self.overflowed {
            return Num::whole(top);
        }
        let common = gcd(self.divisor(top), self.divisor(bottom));
        Num { top: self.divide(top, common), bottom: self.divide(bottom, common) }
    }

    /// The tops of `a` and `b` over a common bottom, and that bottom.
    fn aligned(&mut self, a: Num, b: Num) -> (Int, Int, Int) {
        if a.bottom == b.bottom {
            return (a.top, b.top, a.bottom);
        }
        let common = gcd(self.divisor(a.bottom), self.divisor(b.bottom));
        let (a_rest, b_rest) = (self.divide(a.bottom, common), self.divide(b.bottom, common));
        (self.product(a.top, b_rest), self.product(b.top, a_rest), self.product(a.bottom, b_rest))
    }

    /// `a + b * factor`.
    pub fn add(&mut self, a: Num, b: Num, factor: i128) -> Num {
        let (a, b, bottom) = self.aligned(a, b);
        let top = self.combine(a, 1, b, factor);
        self.fraction(top, bottom)
    }

    pub fn negate(&mut self, number: Num) -> Num {
        Num { top: self.scale(number.top, -1), ..number }
    }

    pub fn multiply(&mut self, a: Num, b: Num) -> Num {
        let (top, bottom) = (self.product(a.top, b.top), self.product(a.bottom, b.bottom));
        self.fraction(top, bottom)
    }

    /// `1 / number`, and the condition under which that exists.
    pub fn inverse(&mut self, number: Num) -> (Num, Lit) {
        let positive = !self.at_most(number.top, Int::ZERO, 0);
        let negative = self.at_most(number.top, Int::ZERO, -1);
        let (minus_top, minus_bottom) = (self.scale(number.top, -1), self.scale(number.bottom, -1));
        let size = self.either(negative, minus_top, Int::ONE);
        let bottom = self.either(positive, number.top, size);
        let top = self.either(negative, minus_bottom, number.bottom);
        (Num { top, bottom }, self.or([positive, negative]))
    }

    pub fn choose(&mut self, condition: Lit, then: Num, otherwise: Num) -> Num {
        match condition {
            Lit::TRUE => then,
            Lit::FALSE => otherwise,
            _ if then.bottom.sum != 0 || otherwise.bottom.sum != 0 => Num {
                top: self.either(condition, then.top, otherwise.top),
                bottom: self.either(condition, then.bottom, otherwise.bottom),
            },
            _ => {
                let (then, otherwise, bottom) = self.aligned(then, otherwise);
                Num { top: self.either(condition, then, otherwise), bottom }
            }
        }
    }

    pub fn compare(&mut self, relation: Relation, a: Num, b: Num) -> Lit {
        let (a, b, _) = self.aligned(a, b);
        match relation {
            Relation::Equal => self.equal(a, b),
            Relation::Unequal => !self.equal(a, b),
            Relation::AtMost => self.at_most(a, b, 0),
            Relation::Less => self.at_most(a, b, -1),
            Relation::Greater => !self.at_most(a, b, 0),
            Relation::AtLeast => !self.at_most(a, b, -1),
        }
    }

    pub fn rounded_down(&mut self, number: Num) -> Num {
        Num::whole(self.floor(number.top, number.bottom))
    }

    pub fn rounded_up(&mut self, number: Num) -> Num {
        let top = self.combine(number.top, 1, number.bottom, 1);
        self.rounded_down(Num { top: Int { offset: top.offset - 1, ..top }, ..number })
    }

    /// To the nearest whole number, with ties away from zero.
    pub fn rounded(&mut self, number: Num) -> Num {
        if number.bottom == Int::ONE {
            return number;
        }
        // Taking the least amount off a negative number sends its ties down, and moves nothing else.
        let negative = self.at_most(number.top, Int::ZERO, -1);
        let nudge = self.either(negative, Int::ONE, Int::ZERO);
        let raised = self.combine(number.top, 2, number.bottom, 1);
        let (top, bottom) = (self.combine(raised, 1, nudge, -1), self.scale(number.bottom, 2));
        self.rounded_down(Num { top, bottom })
    }

    /// The smallest amount by which `number` can change, as far as its form shows.
    /// A quotient of inputs has none, and counts as having two places.
    pub fn step(&self, number: Num) -> Num {
        match (self.sum(number.top.sum).divisor(), number.bottom.constant()) {
            (top @ 1.., Some(bottom)) => Num::ratio(top, bottom),
            _ => Num::ratio(1, 100),
        }
    }
}

/// How many places a result with endless decimals is given to.
pub const APPROXIMATE_PLACES: u32 = 10;

/// `top / bottom` as a decimal, and whether that is exact. `None` if it has too many digits.
pub fn decimal(top: i128, bottom: i128) -> Option<(Decimal, bool)> {
    let whole = |number| Decimal::try_from_i128_with_scale(number, 0).ok();
    let common = gcd(top, bottom);
    let (top, bottom) = (top / common, bottom / common);
    let quotient = whole(top)?.checked_div(whole(bottom)?)?.normalize();
    let scaled = times(top, 10_i128.pow(quotient.scale()));
    if scaled.is_some() && scaled == times(quotient.mantissa(), bottom) {
        return Some((quotient, true));
    }
    let strategy = rust_decimal::RoundingStrategy::MidpointAwayFromZero;
    Some((quotient.round_dp_with_strategy(APPROXIMATE_PLACES, strategy), false))
}
