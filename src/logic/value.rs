//! Conditions and values that the requirements may leave open.

use super::number::Num;
use super::terms::{Lit, Terms};
use crate::model::syntax::Relation;
use std::ops::Not;

/// When a condition is known to hold, and when it is known not to. Elsewhere it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Truth {
    pub yes: Lit,
    pub no: Lit,
}

impl Truth {
    pub const YES: Self = Self { yes: Lit::TRUE, no: Lit::FALSE };
    pub const NO: Self = Self { yes: Lit::FALSE, no: Lit::TRUE };
    pub const OPEN: Self = Self { yes: Lit::FALSE, no: Lit::FALSE };

    pub fn is(self, value: bool) -> Lit {
        if value { self.yes } else { self.no }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }
}

/// `data` means nothing where `known` does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Val {
    pub known: Lit,
    pub data: Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    Open,
    Flag(Lit),
    /// A number, the position of a choice in its list, or the length of a text.
    Number(Num),
}

impl Val {
    pub const OPEN: Self = Self { known: Lit::FALSE, data: Data::Open };

    pub fn of(number: Num) -> Self {
        Self { known: Lit::TRUE, data: Data::Number(number) }
    }

    pub fn flag(lit: Lit) -> Self {
        Self { known: Lit::TRUE, data: Data::Flag(lit) }
    }

    pub fn number(self) -> Num {
        if let Data::Number(number) = self.data { number } else { Num::ZERO }
    }
}

impl Terms {
    pub fn truth(&mut self, value: Val) -> Truth {
        let Data::Flag(flag) = value.data else { return Truth::OPEN };
        Truth { yes: self.and([flag, value.known]), no: self.and([!flag, value.known]) }
    }

    pub fn flag_value(&mut self, truth: Truth) -> Val {
        Val { known: self.or([truth.yes, truth.no]), data: Data::Flag(truth.yes) }
    }

    pub fn all(&mut self, parts: &[Truth]) -> Truth {
        Truth { yes: self.and(parts.iter().map(|part| part.yes)), no: self.or(parts.iter().map(|part| part.no)) }
    }

    pub fn any(&mut self, parts: &[Truth]) -> Truth {
        Truth { yes: self.or(parts.iter().map(|part| part.yes)), no: self.and(parts.iter().map(|part| part.no)) }
    }

    pub fn relate(&mut self, relation: Relation, a: Val, b: Val) -> Truth {
        let known = self.and([a.known, b.known]);
        let data = Data::Flag(self.compare(relation, a.number(), b.number()));
        self.truth(Val { known, data })
    }

    /// That both conditions are known, and one holds and the other does not.
    pub fn opposed(&mut self, a: Truth, b: Truth) -> Lit {
        if a == b {
            return Lit::FALSE;
        }
        let ways = [self.and([a.yes, b.no]), self.and([a.no, b.yes])];
        self.or(ways)
    }

    pub fn pick(&mut self, condition: Lit, then: Data, otherwise: Data) -> Data {
        match (then, otherwise) {
            (Data::Flag(a), Data::Flag(b)) => Data::Flag(self.select(condition, a, b)),
            (Data::Number(a), Data::Number(b)) => Data::Number(self.choose(condition, a, b)),
            (Data::Open, _) => otherwise,
            _ => then,
        }
    }

    pub fn differ(&mut self, a: Data, b: Data) -> Lit {
        match (a, b) {
            (Data::Flag(a), Data::Flag(b)) => self.xor(a, b),
            (Data::Number(a), Data::Number(b)) => self.compare(Relation::Unequal, a, b),
            _ => Lit::FALSE,
        }
    }

    /// That `right` is known, and `faulty` does not give the same.
    pub fn exposes(&mut self, right: Val, faulty: Val) -> Lit {
        if right == faulty {
            return Lit::FALSE;
        }
        let different = self.differ(right.data, faulty.data);
        let wrong = if right.known == faulty.known { different } else { self.or([!faulty.known, different]) };
        self.and([right.known, wrong])
    }
}
