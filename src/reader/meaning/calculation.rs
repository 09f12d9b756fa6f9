//! Amounts to expressions, with their units and percentages.

use super::fields::{Sort, only};
use super::logic::{arith, number};
use super::names::Key;
use super::{Expr, Meaning, Pass};
use crate::model::syntax::{Arith, ExprKind, Function};
use crate::reader::grammar::{Amount, Rate};
use crate::reader::language::Class as C;
use crate::reader::words::{Unit, Word, Words};
use rust_decimal::Decimal;

#[derive(Clone)]
pub struct Value {
    pub expr: Expr,
    pub unit: Option<Unit>,
}

impl Value {
    pub fn is_share(&self) -> bool {
        self.unit == Some(Unit::PERCENT)
    }
}

fn call(function: Function, arguments: Vec<Expr>) -> Expr {
    ExprKind::Call(function, arguments).into()
}

/// What multiplies a value to add or take off `share` per cent.
pub fn growth(op: Arith, share: Expr) -> Expr {
    match share.kind {
        ExprKind::Number(rate) => {
            number((Decimal::ONE + if op == Arith::Add { rate } else { -rate } / Decimal::ONE_HUNDRED).normalize())
        }
        _ => arith(number(1), op, arith(share, Arith::Divide, number(100))),
    }
}

impl Meaning<'_> {
    pub(super) fn value_of(&self, at: usize) -> Value {
        Value { expr: self.name(at), unit: self.fields[at].unit }
    }

    /// The amount as a value of the field, which takes its unit if it has none.
    pub(super) fn value_for(&mut self, at: usize, amount: &Amount) -> Option<Expr> {
        let value = self.calculate(amount, self.fields[at].unit)?;
        self.adopt(at, &value, matches!(amount, Amount::Quantity(..)));
        Some(value.expr)
    }

    pub(super) fn adopt(&mut self, at: usize, value: &Value, is_literal: bool) {
        self.fields[at].fractional |= matches!(value.expr.kind, ExprKind::Number(value) if !value.is_integer());
        match (self.fields[at].unit, value.unit) {
            (None, Some(unit))
                if is_literal || unit.is_money() || value.is_share() || !self.fields[at].words.ends(&[C::Charge]) =>
            {
                self.fields.set_unit(at, unit)
            }
            (Some(own), Some(unit))
                if own != unit
                    && (is_literal || (own == Unit::PERCENT) != (unit == Unit::PERCENT))
                    && value.expr != number(0) =>
            {
                let message = format!(
                    "“{}” is in {} elsewhere, but in {} here. The number was taken as it stands.",
                    self.fields[at].name, own.name, unit.name
                );
                self.doubt(
                    message,
                    "Use one unit throughout; for a percentage, say of what, as in “10% of the price”.",
                );
            }
            _ => {}
        }
    }

    /// Quantities are converted to `wanted` where they can be.
    pub(super) fn calculate(&mut self, amount: &Amount, wanted: Option<Unit>) -> Option<Value> {
        match amount {
            Amount::Quantity(value, unit, noun) => {
                let accounted = noun.is_empty() || noun.ends(&[C::Plural, C::Charge]) || self.is_part_of_a_name(noun);
                let converted = unit.zip(wanted).and_then(|(unit, wanted)| unit.convert(*value, wanted));
                accounted
                    .then(|| Value { expr: number(converted.unwrap_or(*value)), unit: converted.and(wanted).or(*unit) })
            }
            Amount::Name(words) => self.operand_named(words).map(|at| self.value_of(at)),
            Amount::Arith(op, left, right) => self.operation(left, *op, right, wanted),
            Amount::Call(Function::Length, parts) => {
                let [Amount::Name(words)] = &parts[..] else { return None };
                let at = self
                    .find(words, &|field| field.sort == Sort::Text)
                    .or_else(|| self.number(&[self.words("length of"), words.clone()].concat()))?;
                Some(self.subject(at).value)
            }
            Amount::Call(function, parts) => {
                let first = self.calculate(parts.first()?, wanted)?;
                let others = parts[1..]
                    .iter()
                    .map(|part| self.calculate(part, first.unit.or(wanted)))
                    .collect::<Option<Vec<_>>>()?;
                let unit = first.unit.or(others.first().and_then(|other| other.unit));
                let alike = others.iter().all(|other| other.unit.is_none() || other.is_share() == first.is_share());
                alike.then(|| Value {
                    unit,
                    expr: call(*function, [first].into_iter().chain(others).map(|value| value.expr).collect()),
                })
            }
            Amount::Gather(C::Greater, parts) => self.excess(parts.first()?, parts.get(1)?),
            Amount::Gather(how, parts) => self.gather(*how, parts, wanted),
            Amount::Rate(rate) => self.rate(rate, wanted),
        }
    }

    fn is_part_of_a_name(&self, noun: &[Word]) -> bool {
        !self.fields.longer(&Key::of_noun(noun), &|field| field.sort == Sort::Number).is_empty()
    }

    /// The field that a calculation reads; a new one is an input.
    fn operand_named(&mut self, words: &[Word]) -> Option<usize> {
        let at = if words.is_empty() || words.is_just(&[C::Pronoun]) {
            self.text.own.or(self.text.compared)?
        } else {
            let unbased = words.without(&[C::Base]);
            let is_own = unbased.len() < words.len()
                && self.text.own.is_some_and(|own| !self.fields[own].based)
                && self.pass == Pass::Final;
            self.number(if is_own { &unbased } else { words })?
        };
        self.fields[at].used = true;
        Some(self.text.adjusted.get(&at).copied().unwrap_or(at))
    }

    fn operation(&mut self, left: &Amount, op: Arith, right: &Amount, wanted: Option<Unit>) -> Option<Value> {
        // "Price times rate divided by 100" has already allowed for the percentage.
        if let (Amount::Arith(Arith::Multiply, a, b), Arith::Divide, Amount::Quantity(by, None, _)) = (left, op, right)
            && *by == Decimal::ONE_HUNDRED
        {
            let (a, b) = (self.calculate(a, wanted)?, self.calculate(b, wanted)?);
            let unit = if a.is_share() { b.unit } else { a.unit };
            return Some(Value { expr: arith(arith(a.expr, Arith::Multiply, b.expr), op, number(100)), unit });
        }
        let left = self.calculate(left, wanted)?;
        let right = self.calculate(right, left.unit.filter(|_| !left.is_share()).or(wanted))?;
        let is_literal = |value: &Value| matches!(value.expr.kind, ExprKind::Number(_));
        let (expr, unit) = match op {
            Arith::PercentOf => (arith(left.expr, op, right.expr), right.unit),
            Arith::Multiply if left.is_share() != right.is_share() => {
                let (share, base) = if left.is_share() { (left, right) } else { (right, left) };
                let scales = is_literal(&base) && base.unit.is_none()
                    || wanted == Some(Unit::PERCENT) && !base.unit.is_some_and(Unit::is_money);
                if scales {
                    (arith(share.expr, op, base.expr), share.unit)
                } else {
                    (arith(share.expr, Arith::PercentOf, base.expr), base.unit)
                }
            }
            Arith::Add | Arith::Subtract if right.is_share() && !left.is_share() && left.expr != number(100) => {
                match left.expr.kind {
                    ExprKind::Name(_) => {
                        (arith(left.expr.clone(), op, arith(right.expr, Arith::PercentOf, left.expr)), left.unit)
                    }
                    _ => (arith(left.expr, Arith::Multiply, growth(op, right.expr)), left.unit),
                }
            }
            Arith::Add | Arith::Subtract => (arith(left.expr, op, right.expr), left.unit.or(right.unit)),
            _ => {
                let unit = match op {
                    Arith::Multiply => [left.unit, right.unit].into_iter().flatten().find(|unit| unit.is_money()),
                    _ => left.unit.filter(|_| right.unit.is_none() && right.expr != number(100)),
                };
                (arith(left.expr, op, right.expr), unit)
            }
        };
        Some(Value { expr, unit })
    }

    /// "The income above 12,000"; "the amount" is that of the quantity just compared.
    fn excess(&mut self, whole: &Amount, limit: &Amount) -> Option<Value> {
        let Amount::Name(words) = whole else { return None };
        let is_unnamed = words.skipping(&[C::Determiner]).is_just(&[C::Size]);
        let at = self.text.compared.filter(|_| is_unnamed).or_else(|| self.operand_named(words))?;
        if !self.text.causes.contains(&at) {
            let message = format!(
                "The percentage was taken of only that part of “{}” which lies above the limit.",
                self.fields[at].name
            );
            self.doubt(message, "State the limit as a condition too: “If the income is over 100, the tax is 10% of the income over 100.”");
        }
        let over = arith(self.name(at), Arith::Subtract, self.value_for(at, limit)?);
        Some(Value { expr: call(Function::Max, vec![over, number(0)]), unit: self.fields[at].unit })
    }

    fn gather(&mut self, how: C, parts: &[Amount], wanted: Option<Unit>) -> Option<Value> {
        let values = match parts {
            [Amount::Name(words)] => {
                let (members, _) = self.quantified(words)?;
                members.into_iter().map(|at| self.value_of(at)).collect()
            }
            _ => {
                // "The lab and exam scores".
                let head = match parts.last() {
                    Some(Amount::Name(last))
                        if last.len() == 2
                            && last.ends(&[C::Plural])
                            && !last.starts(&[C::Determiner])
                            && self.members(&last[1..]).len() > 1 =>
                    {
                        &last[1..]
                    }
                    _ => &[],
                };
                let each = parts.iter().map(|part| match part {
                    Amount::Name(words) if !head.is_empty() && !words.ends(&[C::Plural]) => {
                        self.calculate(&Amount::Name([words, head].concat()), wanted)
                    }
                    _ => self.calculate(part, wanted),
                });
                each.collect::<Option<Vec<_>>>()?
            }
        };
        let unit = values.iter().find_map(|value| value.unit);
        if values.len() < 2
            || how != C::Product
                && values.iter().any(|value| value.unit.is_some() && value.is_share() != (unit == Some(Unit::PERCENT)))
        {
            return None;
        }
        let count = values.len();
        let terms = values.into_iter().map(|value| value.expr);
        let op = [(C::Product, Arith::Multiply), (C::Difference, Arith::Subtract)]
            .into_iter()
            .find(|(class, _)| *class == how)
            .map_or(Arith::Add, |(_, op)| op);
        if how == C::Difference {
            self.remark(super::Remark::Assumed(
                "A difference is the first value minus the second, and can be negative.".to_owned(),
            ));
        }
        let expr = match how {
            C::Least => call(Function::Min, terms.collect()),
            C::Greatest => call(Function::Max, terms.collect()),
            _ => terms.reduce(|sum, term| arith(sum, op, term))?,
        };
        Some(Value { expr: if how == C::Average { arith(expr, Arith::Divide, number(count)) } else { expr }, unit })
    }

    fn rate(&mut self, rate: &Rate, wanted: Option<Unit>) -> Option<Value> {
        let price = self.calculate(&rate.price, wanted)?;
        let (size, unit, noun) = match &rate.each {
            Amount::Quantity(size, unit, noun) => (*size, *unit, &noun[..]),
            Amount::Name(words) if words.starts(&[C::Unit]) => (Decimal::ONE, words[0].unit(), &words[1..]),
            Amount::Name(words) => (Decimal::ONE, None, &words[..]),
            _ => return None,
        };
        let is_period = matches!(&rate.each, Amount::Name(words) if words.is_just(&[C::Period]))
            && rate.above.is_none()
            && !price.is_share();
        let is_rate_itself = self
            .text
            .own
            .is_some_and(|own| self.fields[own].words.iter().any(|word| word.is(C::Rated) || word.is(C::Per)))
            && rate.above.is_none();
        let counter = self.counter(unit, noun).filter(|at| {
            !is_period
                || self.fields[*at].words.ends(&[C::Unit, C::Size])
                || self.fields[*at].words.len() == 1 && !self.fields[*at].words.has(C::Countable)
        });
        if is_rate_itself
            || counter.is_none() && (is_period || price.is_share() && noun.is_empty() && rate.above.is_none())
        {
            return Some(price);
        }
        let at = counter.or_else(|| {
            let name = match unit {
                Some(unit) if unit.is_money() => "amount".to_owned(),
                Some(unit) if ["weight", "distance"].contains(&unit.dimension) => unit.dimension.to_owned(),
                Some(unit) => format!("{} {}", unit.name, noun.text()),
                None => format!(
                    "number of {}",
                    if noun.ends(&[C::Plural]) { noun.text() } else { self.language.plural(&noun.text()) }
                ),
            };
            self.number(&self.words(&name))
        })?;
        self.fields[at].used = true;
        let size = self.value_for(at, &Amount::Quantity(size, unit, Vec::new()))?;
        let mut count = self.name(at);
        if let Some(above) = &rate.above {
            count = call(Function::Max, vec![arith(count, Arith::Subtract, self.value_for(at, above)?), number(0)]);
        }
        let stepped = matches!(rate.each, Amount::Quantity(..));
        if size != number(1) {
            count = arith(count, Arith::Divide, size);
        }
        if stepped && rate.rounding.is_none() {
            self.remark(super::Remark::Assumed(format!("Only full steps of “{}” count.", self.fields[at].name)));
        }
        if let Some(function) = rate.rounding.or(stepped.then_some(Function::Floor)) {
            count = call(function, vec![count]);
        }
        Some(Value { expr: arith(price.expr, Arith::Multiply, count), unit: price.unit })
    }

    /// The input that "per kg" or "for each child" counts.
    fn counter(&self, unit: Option<Unit>, noun: &[Word]) -> Option<usize> {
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
        let quantity = || noun.is_just(&[C::Thing]).then(|| self.fields.named(&self.words("quantity").text()))?;
        noun.iter().rev().filter(|word| !word.is(C::Of)).find_map(by_stem).or_else(by_unit).or_else(quantity)
    }
}
