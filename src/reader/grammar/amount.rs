//! Quantities and calculations, in words and in symbols.

use super::operand::is_name_word;
use crate::model::syntax::{Arith, Function};
use crate::reader::language::Class as C;
use crate::reader::words::{Unit, Word, Words};
use rust_decimal::Decimal;

#[derive(Clone, Debug)]
pub enum Amount {
    /// With what it counts, as in "5 vacation days".
    Quantity(Decimal, Option<Unit>, Vec<Word>),
    Name(Vec<Word>),
    Arith(Arith, Box<Amount>, Box<Amount>),
    Call(Function, Vec<Amount>),
    /// A sum, product, average, least, greatest or excess, named by its class; one plural name stands for several fields.
    Gather(C, Vec<Amount>),
    Rate(Box<Rate>),
    Bands(Vec<super::Band>),
}

/// "2 euros for each started 100 g above 500 g".
#[derive(Clone, Debug)]
pub struct Rate {
    pub price: Amount,
    pub each: Amount,
    pub above: Option<Amount>,
    pub rounding: Option<Function>,
    /// How many count at most.
    pub most: Option<Amount>,
}

impl Rate {
    /// Whether `limit` is a number of the things that are paid for, rather than of what is paid.
    fn counts(&self, limit: &Amount) -> bool {
        let (Amount::Name(each), Amount::Quantity(_, unit, noun)) = (&self.each, limit) else { return false };
        let is_price = matches!(&self.price, Amount::Quantity(_, own, _) if own.is_some() && own == unit);
        let is_counted =
            |word: &Word| unit.is_some() && word.unit() == *unit || noun.iter().any(|it| it.stem == word.stem);
        !is_price && each.iter().any(is_counted)
    }
}

impl Amount {
    pub fn number(value: impl Into<Decimal>) -> Self {
        Self::Quantity(value.into(), None, Vec::new())
    }

    fn with(self, op: Arith, other: Self) -> Self {
        Self::Arith(op, Box::new(self), Box::new(other))
    }

    /// "5 per day, up to a maximum of 7 days" limits the days; any other limit is one of the value.
    fn limited(mut self, function: Function, limit: Self) -> Option<Self> {
        let last = match &mut self {
            Self::Arith(_, _, right) => &mut **right,
            whole => whole,
        };
        match last {
            Self::Rate(rate) if rate.counts(&limit) => {
                rate.most = Some(limit);
                (function == Function::Min && rate.above.is_none()).then_some(self)
            }
            _ => Some(Self::Call(function, vec![self, limit])),
        }
    }

    /// The leftmost part.
    pub fn first(&self) -> &Self {
        match self {
            Self::Arith(_, left, _) => left.first(),
            Self::Rate(rate) => rate.price.first(),
            Self::Call(_, parts) => parts.first().map_or(self, Self::first),
            _ => self,
        }
    }
}

/// All of the words as one amount.
pub fn amount(words: &[Word]) -> Option<Amount> {
    let mut cursor = Cursor { rest: words };
    cursor.finished().filter(|_| cursor.rest.is_empty())
}

pub struct Cursor<'a> {
    pub rest: &'a [Word],
}

impl<'a> Cursor<'a> {
    pub fn eat(&mut self, classes: &[C]) -> Option<&'a Word> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| first.is_any(classes))?;
        self.rest = rest;
        Some(first)
    }

    pub fn ate(&mut self, class: C) -> bool {
        self.eat(&[class]).is_some()
    }

    pub fn take(&mut self, count: usize) -> Vec<Word> {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken.to_vec()
    }

    /// A calculation with what may follow it: rounding, a cap, more terms after a comma.
    fn finished(&mut self) -> Option<Amount> {
        let mut value = self.sum()?;
        loop {
            let before = self.rest;
            self.rest = self.rest.skipping(&[C::Joiner, C::Open]);
            let bracketed = before[..before.len() - self.rest.len()].has(C::Open);
            if self.ate(C::Rounded) {
                value = self.rounding(value)?;
            } else if let Some(limit) = self
                .eat(&[C::Cap])
                .or_else(|| bracketed.then(|| self.eat(&[C::AtMost, C::AtLeast, C::Maximum, C::Minimum]))?)
            {
                let function = if limit.is_any(&[C::AtMost, C::Maximum]) { Function::Min } else { Function::Max };
                value = value.limited(function, self.sum()?)?;
            } else if let Some(op) = self.operator(&ADDING).or_else(|| self.operator(&MULTIPLYING)) {
                value = value.with(op, self.product()?);
            } else if before.starts(&[C::Joiner]) && before.ends(&[C::WhicheverLess, C::WhicheverMore]) {
                let other = self.sum()?;
                self.ate(C::Joiner);
                let least = self.eat(&[C::WhicheverLess, C::WhicheverMore])?.is(C::WhicheverLess);
                value = Amount::Call(if least { Function::Min } else { Function::Max }, vec![value, other]);
            } else {
                self.rest = before;
                return Some(value);
            }
            if bracketed {
                self.eat(&[C::Close])?;
            }
        }
    }

    /// What follows "rounded".
    pub fn rounding(&mut self, value: Amount) -> Option<Amount> {
        let directions = [(C::Up, Function::Ceil), (C::Down, Function::Floor)];
        let up_to = self.eat(&[C::AtMost]).map(|_| Function::Ceil);
        let function = up_to.or_else(|| self.operator(&directions)).unwrap_or(Function::Round);
        if up_to.is_none() && !self.ate(C::To) {
            return Some(Amount::Call(function, vec![value]));
        }
        self.rest = self.rest.skipping(&[C::Determiner, C::Nearest, C::Multiple]);
        let whole = self.eat(&[C::Full, C::Integer]).is_some();
        let size = self.eat(&[C::Number, C::Unit]);
        let places = match size {
            Some(count) if self.ate(C::Places) => count.value?,
            Some(step) if step.value.is_some() => {
                let step = Amount::Quantity(step.value?, step.unit(), Vec::new());
                let steps = Amount::Call(function, vec![value.with(Arith::Divide, step.clone())]);
                return Some(steps.with(Arith::Multiply, step));
            }
            Some(unit) if unit.unit()?.is_cents() => 2.into(),
            Some(_) => 0.into(),
            None => whole.then_some(0.into())?,
        };
        let mut arguments = vec![value];
        arguments.extend((!places.is_zero()).then(|| Amount::number(places)));
        Some(Amount::Call(function, arguments))
    }

    fn operator<T: Copy>(&mut self, table: &[(C, T)]) -> Option<T> {
        table.iter().find(|(class, _)| self.ate(*class)).map(|(_, op)| *op)
    }

    pub fn sum(&mut self) -> Option<Amount> {
        let mut value = self.product()?;
        while let Some(op) = self.operator(&ADDING) {
            value = value.with(op, self.product()?);
        }
        let has_unit = matches!(&value, Amount::Quantity(_, Some(_), noun) if noun.is_empty());
        if has_unit
            && self.rest.starts(&[C::Preposition])
            && self.rest.is_at(1, &[C::Determiner])
            && self.ate(C::Greater)
        {
            return Some(Amount::Gather(C::Plus, vec![self.product()?, value]));
        }
        // "5 more than the price".
        let offset = self
            .rest
            .first()
            .filter(|word| word.is_any(&[C::Greater, C::Less]) && !word.is(C::Preposition) && !word.is(C::Comparing));
        if let Some(relation) =
            offset.filter(|_| matches!(value, Amount::Quantity(..)) && !self.rest.is_at(1, &[C::Number]))
        {
            self.take(1);
            return Some(
                self.product()?.with(if relation.is(C::Greater) { Arith::Add } else { Arith::Subtract }, value),
            );
        }
        Some(value)
    }

    fn product(&mut self) -> Option<Amount> {
        let mut value = self.factor()?;
        loop {
            if self.ate(C::Per) {
                value = self.rate(value)?;
            } else if let Some(op) = self.operator(&MULTIPLYING) {
                value = value.with(op, self.factor()?);
            } else {
                return Some(value);
            }
        }
    }

    fn rate(&mut self, price: Amount) -> Option<Amount> {
        let roundings = [(C::Started, Function::Ceil), (C::Full, Function::Floor)];
        let mut rounding = self.operator(&roundings);
        let additional = self.ate(C::Extra);
        rounding = rounding.or_else(|| self.operator(&roundings));
        let each = if self.rest.starts(&[C::Number]) && self.rest.is_at(1, &[C::Started, C::Full]) {
            // "5 full years of service".
            let size = self.eat(&[C::Number])?.value?;
            rounding = self.operator(&roundings);
            let unit = self.eat(&[C::Unit]).and_then(|word| word.unit());
            self.ate(C::Of);
            Amount::Quantity(size, unit, self.name().unwrap_or_default())
        } else if self.rest.starts(&[C::Number]) {
            self.quantity()?
        } else {
            // "Per adult per night" is a rate of a rate.
            let (own, _) = self.rest.split_at(self.rest.find(&[C::Per]).unwrap_or(self.rest.len()));
            let length = Cursor { rest: own }.name()?.len();
            Amount::Name(self.take(length))
        };
        rounding = rounding.or_else(|| self.operator(&roundings));
        let mut above = None;
        if self.rest.starts(&[C::Greater])
            || self.rest.starts(&[C::Timing]) && self.rest.is_at(1, &[C::First, C::Ordinal])
        {
            self.take(1);
            let first = self.ate(C::First);
            let ordinal = self.eat(&[C::Ordinal]).and_then(|word| word.detail(C::Ordinal)?.parse::<Decimal>().ok());
            above = Some(if let Some(count) = ordinal {
                Amount::number(count)
            } else if first && !self.rest.starts(&[C::Number]) {
                Amount::number(1)
            } else {
                self.factor()?
            });
        }
        (above.is_some() || !additional)
            .then(|| Amount::Rate(Box::new(Rate { price, each, above, rounding, most: None })))
    }

    fn factor(&mut self) -> Option<Amount> {
        if let Some(sum) = self.rest.first().filter(|word| !word.parts.is_empty()) {
            self.take(1);
            return super::bands::bands(sum).map(Amount::Bands);
        }
        if self.ate(C::Total) {
            return Some(Amount::Gather(C::Total, Vec::new()));
        }
        if self.ate(C::Open) {
            let inner = self.finished()?;
            self.eat(&[C::Close])?;
            return Some(if self.ate(C::Squared) { inner.clone().with(Arith::Multiply, inner) } else { inner });
        }
        if let Some(fraction) = self.eat(&[C::Factor]) {
            let (over, under) = fraction.detail(C::Factor)?.split_once('/')?;
            self.ate(C::Of);
            let scale = |value: Amount, op, by: &str| {
                Some(if by == "1" { value } else { value.with(op, Amount::number(by.parse::<Decimal>().ok()?)) })
            };
            let whole = if self.rest.is_empty() { Amount::Name(Vec::new()) } else { self.factor()? };
            return scale(scale(whole, Arith::Multiply, over)?, Arith::Divide, under);
        }
        if self.ate(C::Remainder) {
            let dividend = self.factor()?;
            self.ate(C::Be);
            self.eat(&[C::Divided])?;
            return Some(dividend.with(Arith::Remainder, self.factor()?));
        }
        if self.rest.get(1).is_some_and(|next| next.is(C::Determiner) || is_name_word(next)) && self.ate(C::Length) {
            return Some(Amount::Call(Function::Length, vec![Amount::Name(self.name()?)]));
        }
        if let Some(gathered) = self.gathering() {
            return self.list(gathered);
        }
        if self.rest.starts(&[C::Indefinite, C::Extra]) && self.rest.is_at(1, &[C::Number]) {
            self.take(1);
        }
        if self.rest.starts(&[C::Number]) {
            let quantity = self.quantity()?;
            let is_share = matches!(&quantity, Amount::Quantity(_, unit, _) if *unit == Some(Unit::PERCENT));
            return if is_share && self.ate(C::Of) {
                Some(quantity.with(Arith::PercentOf, self.portion()?))
            } else {
                Some(quantity)
            };
        }
        let name = self.name()?;
        // "a fee of 5 euros" is 5 euros.
        if name.starts(&[C::Indefinite]) && self.rest.is_at(1, &[C::Number]) && self.ate(C::Of) {
            return self.factor();
        }
        let value = Amount::Name(name);
        Some(if self.ate(C::Squared) { value.clone().with(Arith::Multiply, value) } else { value })
    }

    /// What a percentage is taken of: a value, or "the income above 12,000".
    fn portion(&mut self) -> Option<Amount> {
        let whole = self.factor()?;
        let is_part = self.rest.starts(&[C::Greater]) && self.rest.is_at(1, &[C::Number]) && self.ate(C::Greater);
        Some(if is_part { Amount::Gather(C::Greater, vec![whole, self.quantity()?]) } else { whole })
    }

    fn gathering(&mut self) -> Option<C> {
        let called = [(C::Minimum, C::Least), (C::Maximum, C::Greatest)];
        let named = [C::Sum, C::Product, C::Difference, C::Average, C::Least, C::Greatest].map(|class| (class, class));
        if self.rest.is_at(1, &[C::Open]) {
            self.operator(&called).or_else(|| self.operator(&named))
        } else {
            self.operator(&named)
        }
    }

    fn list(&mut self, gathered: C) -> Option<Amount> {
        let bracketed = self.ate(C::Open);
        let mut parts = vec![self.product()?];
        while self.rest.starts(&[C::Joiner, C::Comma])
            && !self.rest.skipping(&[C::Joiner]).starts(&[C::Rounded, C::Plus, C::Minus, C::Times, C::Divided])
        {
            self.rest = self.rest.skipping(&[C::Joiner, C::Comma]);
            parts.push(if bracketed { self.sum()? } else { self.operand()? });
        }
        (!bracketed || self.ate(C::Close)).then_some(Amount::Gather(gathered, parts))
    }

    /// The last of a list takes no "divided by" with it: that divides the whole.
    fn operand(&mut self) -> Option<Amount> {
        let first = self.factor()?;
        let scaled = matches!(first, Amount::Quantity(..)) && self.ate(C::Times);
        Some(if scaled { first.with(Arith::Multiply, self.factor()?) } else { first })
    }
}

const ADDING: [(C, Arith); 2] = [(C::Plus, Arith::Add), (C::Minus, Arith::Subtract)];
const MULTIPLYING: [(C, Arith); 3] =
    [(C::Times, Arith::Multiply), (C::Divided, Arith::Divide), (C::Modulo, Arith::Remainder)];
