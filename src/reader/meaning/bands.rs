//! Marginal tiers as one sum.

use super::Meaning;
use super::calculation::{Value, call};
use super::fields::{Sort, only};
use super::logic::{all, arith, compare, number};
use crate::model::syntax::{Arith, ExprKind, Function, Relation, StatementKind};
use crate::reader::grammar::{Amount, Band, Reach, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{Unit, Words};
use rust_decimal::Decimal;

impl Meaning<'_> {
    /// `None` unless the tiers follow each other without a hole, and cover the whole quantity.
    pub(super) fn bands(&mut self, bands: &[Band], wanted: Option<Unit>) -> Option<Value> {
        let at = self.banded(bands)?;
        self.fields[at].used = true;
        let mut reached = Some(Decimal::ZERO);
        let mut terms: Vec<Value> = Vec::new();
        for band in bands {
            let low = reached?;
            if let Some(stated) = &band.low {
                (Decimal::ZERO..=Decimal::ONE).contains(&(self.limit(at, stated)? - low)).then_some(())?;
            }
            reached = match &band.reach {
                Reach::UpTo(high) => Some(self.limit(at, high).filter(|high| *high > low)?),
                Reach::Next(size) => Some(low + self.limit(at, size)?),
                Reach::Rest => None,
            };
            let mut part = self.name(at);
            if let Some(high) = reached {
                part = call(Function::Min, vec![part, number(high)]);
                self.text.tier_ends.push((self.here, at, high));
            }
            if !low.is_zero() {
                part = call(Function::Max, vec![arith(part, Arith::Subtract, number(low)), number(0)]);
            }
            terms.extend(Some(self.band_price(band, at, part, wanted)?).filter(|term| term.expr != number(0)));
        }
        let name = &self.fields[at].name;
        self.remark(super::Remark::Assumed(format!(
            "Each rate is for only that part of “{name}” which lies in its tier."
        )));
        let top = self.fields[at].range.high.map(|high| high.value);
        let is_whole = self.pass != super::Pass::Final || reached.is_none_or(|end| top.is_some_and(|top| top <= end));
        let add = |sum: Value, term: Value| Value { expr: arith(sum.expr, Arith::Add, term.expr), ..sum };
        terms.into_iter().reduce(add).filter(|_| is_whole)
    }

    /// A sum of tiers has no condition to take boundaries from, so tests are asked for at and past each end.
    pub(super) fn test_tier_ends(&mut self) {
        for (entry, at, end) in std::mem::take(&mut self.text.tier_ends) {
            let fits = (end + Decimal::ONE).trunc().to_string().len() <= crate::limits::MAX_DIGITS;
            let is_inside = fits && self.fields[at].range.high.is_none_or(|high| high.value > end);
            if is_inside && self.entries[entry].context.is_none() {
                let is = |relation, value: Decimal| compare(self.name(at), relation, number(value));
                let past = all([is(Relation::Greater, end), is(Relation::AtMost, end + Decimal::ONE)]);
                let at_end = is(Relation::Equal, end);
                self.here = entry;
                [at_end, past].into_iter().for_each(|condition| self.add(StatementKind::Test(condition)));
            }
        }
    }

    fn band_price(&mut self, band: &Band, at: usize, part: super::Expr, wanted: Option<Unit>) -> Option<Value> {
        if let Amount::Rate(rate) = &band.price {
            return self.rate_of(rate, at, part, wanted);
        }
        let price = self.calculate(&band.price, wanted)?;
        Some(if price.is_share() && price.expr != number(0) {
            Value { expr: arith(price.expr, Arith::PercentOf, part), unit: self.fields[at].unit }
        } else if band.is_rate && price.expr != number(0) {
            Value { expr: arith(price.expr, Arith::Multiply, part), ..price }
        } else {
            price
        })
    }

    fn limit(&mut self, at: usize, amount: &Amount) -> Option<Decimal> {
        if let ExprKind::Number(value) = self.value_for(at, amount)?.kind { Some(value) } else { None }
    }

    /// The quantity that the tiers divide.
    fn banded(&mut self, bands: &[Band]) -> Option<usize> {
        let own = self.text.own;
        let unit = bands.iter().find_map(|band| match &band.reach {
            Reach::UpTo(Amount::Quantity(_, unit, _)) => *unit,
            _ => None,
        });
        let nouns = || bands.iter().map(|band| &band.noun[..]).filter(|noun| !noun.is_empty());
        let rates =
            || bands.iter().filter_map(|band| if let Amount::Rate(rate) = &band.price { Some(rate) } else { None });
        let named = nouns().find_map(|noun| {
            only(self.fields.meant_by(noun, &|field| field.sort == Sort::Number).into_iter())
                .filter(|at| Some(*at) != own)
        });
        let known = named
            .or_else(|| rates().find_map(|rate| self.rate_counter(rate)))
            .or_else(|| nouns().chain([&[][..]]).find_map(|noun| self.counter(unit, noun)));
        let noun = nouns().find(|noun| !noun.is_just(&[C::Size, C::Unit]) && !is_entity(noun));
        known.or_else(|| self.number(noun?)).or_else(|| self.counted_input(rates().next()?)).or_else(|| self.worth())
    }
}
