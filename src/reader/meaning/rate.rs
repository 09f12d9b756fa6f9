//! Prices for each unit of a quantity: "2 euros for each started kg above 5 kg".

use super::calculation::{Value, call};
use super::fields::{Sort, only};
use super::logic::{arith, number};
use super::{Expr, Meaning, Remark};
use crate::model::syntax::{Arith, Function};
use crate::reader::grammar::{Amount, Rate};
use crate::reader::language::Class as C;
use crate::reader::words::{Unit, Word, Words};
use rust_decimal::Decimal;

/// The size, the unit and the noun of what the price is for.
fn step(rate: &Rate) -> Option<(Decimal, Option<Unit>, &[Word])> {
    match &rate.each {
        Amount::Quantity(size, unit, noun) => Some((*size, *unit, noun)),
        Amount::Name(words) if words.starts(&[C::Unit]) => Some((Decimal::ONE, words[0].unit(), &words[1..])),
        Amount::Name(words) => Some((Decimal::ONE, None, words)),
        _ => None,
    }
}

fn is_period(rate: &Rate) -> bool {
    matches!(&rate.each, Amount::Name(words) if words.is_just(&[C::Period])) && rate.above.is_none()
}

impl Meaning<'_> {
    pub(super) fn rate(&mut self, rate: &Rate, wanted: Option<Unit>) -> Option<Value> {
        let price = self.calculate(&rate.price, wanted)?;
        let (_, _, noun) = step(rate)?;
        let is_period = is_period(rate) && !price.is_share();
        let is_rate_itself = self
            .text
            .own
            .is_some_and(|own| self.fields[own].words.iter().any(|word| word.is(C::Rated) || word.is(C::Per)))
            && rate.above.is_none();
        let counter = self.rate_counter(rate).filter(|at| {
            !is_period
                || self.fields[*at].words.ends(&[C::Unit, C::Size])
                || self.fields[*at].words.len() == 1 && !self.fields[*at].words.has(C::Countable)
        });
        if is_rate_itself
            || counter.is_none() && (is_period || price.is_share() && noun.is_empty() && rate.above.is_none())
        {
            return Some(price);
        }
        let at = counter.or_else(|| self.counted_input(rate))?;
        self.fields[at].used = true;
        let mut count = self.name(at);
        if let Some(most) = &rate.most {
            count = call(Function::Min, vec![count, self.value_for(at, most)?]);
        }
        if let Some(above) = &rate.above {
            count = call(Function::Max, vec![arith(count, Arith::Subtract, self.value_for(at, above)?), number(0)]);
        }
        self.rate_of(rate, at, count, wanted)
    }

    /// The price of `count`, which is a part of the field `at`.
    pub(super) fn rate_of(&mut self, rate: &Rate, at: usize, mut count: Expr, wanted: Option<Unit>) -> Option<Value> {
        let price = self.calculate(&rate.price, wanted)?;
        let (size, unit, _) = step(rate)?;
        let size = self.value_for(at, &Amount::Quantity(size, unit, Vec::new()))?;
        let stepped = matches!(rate.each, Amount::Quantity(..));
        if size != number(1) {
            count = arith(count, Arith::Divide, size);
        }
        if stepped && rate.rounding.is_none() {
            self.remark(Remark::Assumed(format!("Only full steps of “{}” count.", self.fields[at].name)));
        }
        if let Some(function) = rate.rounding.or(stepped.then_some(Function::Floor)) {
            count = call(function, vec![count]);
        }
        let expr = if price.expr == number(1) { count } else { arith(price.expr, Arith::Multiply, count) };
        Some(Value { expr, unit: price.unit })
    }

    /// A new input for what the rate counts.
    pub(super) fn counted_input(&mut self, rate: &Rate) -> Option<usize> {
        let (_, unit, noun) = step(rate)?;
        let name = match unit {
            Some(unit) if unit.is_money() => "amount".to_owned(),
            Some(unit) if ["weight", "distance"].contains(&unit.dimension) => unit.dimension.to_owned(),
            Some(unit) => format!("{} {}", unit.name, noun.text()),
            None if noun.ends(&[C::Plural]) => format!("number of {}", noun.text()),
            None => format!("number of {}", self.language.plural(&noun.text())),
        };
        self.number(&self.words(&name))
    }

    pub(super) fn rate_counter(&self, rate: &Rate) -> Option<usize> {
        step(rate).and_then(|(_, unit, noun)| self.counter(unit, noun))
    }

    /// The input that "per kg" or "for each child" counts.
    pub(super) fn counter(&self, unit: Option<Unit>, noun: &[Word]) -> Option<usize> {
        let is_input = |at: &usize| {
            self.fields[*at].sort == Sort::Number
                && Some(*at) != self.text.own
                && !self.fields[*at].words.has_any(&[C::Charge, C::Per, C::Distinct])
        };
        let by_stem = |word: &Word| {
            let stems = [format!("{}+", word.stem), word.stem.clone()];
            stems.iter().find_map(|stem| {
                only(
                    self.fields
                        .with_stem(stem)
                        .filter(is_input)
                        .filter(|at| unit.is_some() || self.fields[*at].words.has(C::Plural)),
                )
            })
        };
        let by_unit = || {
            let unit = unit?;
            let measuring = only(
                self.fields
                    .measuring(unit)
                    .filter(|at| !self.fields[*at].assigned && (unit.is_money() || is_input(at))),
            );
            self.words(unit.name)
                .first()
                .and_then(by_stem)
                .or(measuring)
                .or_else(|| self.words(unit.dimension).first().and_then(by_stem))
        };
        let quantity =
            || noun.is_just(&[C::Thing, C::Piece]).then(|| self.fields.named(&self.words("quantity").text()))?;
        noun.iter().rev().filter(|word| !word.is(C::Of)).find_map(by_stem).or_else(by_unit).or_else(quantity)
    }
}
