//! What a clause says about a quantity: comparisons, ranges, types, steps and units.

use super::amount::{Amount, Cursor};
use crate::model::syntax::{Arith, Relation};
use crate::reader::language::Class as C;
use crate::reader::words::{RELATIONS, Unit, Word, Words};
use rust_decimal::Decimal;

#[derive(Clone, Debug)]
pub enum Facet {
    Compare(Relation, Amount),
    Outside(Amount, Amount),
    /// The remainder of a division by the amount.
    Remainder(Amount, u8),
    Integer,
    Decimal,
    Text,
    Flag,
    Step(Decimal),
    Unit(Unit),
}

#[derive(Clone, Debug, Default)]
pub struct Predicate {
    pub facets: Vec<Facet>,
    /// The quantity that the wording implies, such as age for "older than".
    pub measure: Option<&'static str>,
}

impl Predicate {
    pub fn amounts(&self) -> impl Iterator<Item = &Amount> {
        self.facets.iter().filter_map(|facet| match facet {
            Facet::Compare(_, amount) | Facet::Outside(_, amount) | Facet::Remainder(amount, _) => Some(amount),
            _ => None,
        })
    }

    pub fn unit(&self) -> Option<Unit> {
        let stated =
            self.facets.iter().find_map(|facet| if let Facet::Unit(unit) = facet { Some(*unit) } else { None });
        stated.or_else(|| {
            self.amounts().find_map(|amount| if let Amount::Quantity(_, unit, _) = amount { *unit } else { None })
        })
    }

    /// What the numbers count: "items" in "more than 3 items".
    pub fn noun(&self) -> &[Word] {
        let nouns = self
            .amounts()
            .filter_map(|amount| if let Amount::Quantity(_, _, noun) = amount { Some(noun) } else { None });
        nouns.into_iter().find(|noun| !noun.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// The amount, if it only says that the subject equals it.
    pub fn value(&self) -> Option<&Amount> {
        if let [Facet::Compare(Relation::Equal, amount)] = &self.facets[..] { Some(amount) } else { None }
    }

    pub fn states_type(&self) -> bool {
        self.facets.iter().any(|facet| !matches!(facet, Facet::Compare(..) | Facet::Outside(..) | Facet::Remainder(..)))
    }
}

pub fn starts_predicate(words: &[Word]) -> bool {
    let words = words.skipping(&[C::Not, C::Filler]);
    let typed = [C::Integer, C::Multiple, C::Positive, C::Negative, C::NotNegative, C::Even, C::Odd, C::Step];
    let numeric = [C::Number, C::Between, C::Outside, C::Measure, C::Maximum, C::Minimum];
    words.skipping(&[C::Indefinite]).starts(&typed)
        || words.starts(&RELATIONS) && (words.has_digits() || !words.starts(&[C::Preposition]))
        || words.starts(&numeric) && words.has_digits()
}

/// All of the words as facets of one quantity.
pub fn predicate(words: &[Word]) -> Option<Predicate> {
    let mut cursor = Cursor { rest: words };
    let mut made = Predicate { facets: Vec::new(), measure: words.iter().find_map(|word| word.detail(C::Measure)) };
    while !cursor.rest.is_empty() {
        cursor.facet(&mut made.facets)?;
    }
    // "5% of sales up to 100" is a value and then a limit, not a description.
    let is_value = |facet: &Facet| matches!(facet, Facet::Compare(Relation::Equal, _));
    let is_mixed = made.facets.iter().any(is_value) && made.amounts().count() > 1;
    // "In stock" is no comparison with the stock.
    let is_place = words.starts(&[C::Preposition])
        && (matches!(made.value(), Some(Amount::Name(_)))
            || words.starts(&[C::AtLeast]) && !words.has_digits() && !words.has(C::To));
    (!made.facets.is_empty() && !is_mixed && !is_place).then_some(made)
}

impl Cursor<'_> {
    /// Reads at least one word.
    fn facet(&mut self, facets: &mut Vec<Facet>) -> Option<()> {
        let zero = |relation| Facet::Compare(relation, Amount::number(0));
        let plain = [
            (C::Integer, Facet::Integer),
            (C::YesNo, Facet::Flag),
            (C::Percentage, Facet::Unit(Unit::PERCENT)),
            (C::Positive, zero(Relation::Greater)),
            (C::Negative, zero(Relation::Less)),
            (C::NotNegative, zero(Relation::AtLeast)),
            (C::Even, Facet::Remainder(Amount::number(2), 0)),
            (C::Odd, Facet::Remainder(Amount::number(2), 1)),
            (C::Text, Facet::Text),
            (C::Decimal, Facet::Decimal),
        ];
        let is_value = facets.is_empty()
            && !self.rest.starts(&[C::Stated])
            && super::amount::amount(self.rest).is_some_and(|value| !self.is_type_name(&value));
        if is_value {
            facets.push(Facet::Compare(Relation::Equal, super::amount::amount(self.rest)?));
            self.rest = &[];
        } else if let Some((_, facet)) = plain.into_iter().find(|(class, _)| self.ate(*class)) {
            facets.push(facet);
        } else if let Some(places) = self.places() {
            facets.push(Facet::Step(Decimal::try_new(1, places).ok()?));
        } else if self.rest.starts(&[C::Past])
            && self.rest.is_at(1, &[C::Scope])
            && self.rest.is_at(2, &[C::Integer, C::Fraction])
        {
            self.ate(C::Past);
        } else if let Some(fraction) = self.eat(&[C::Fraction]) {
            facets.push(Facet::Step(Decimal::try_new(1, fraction.detail(C::Fraction)?.parse().ok()?).ok()?));
        } else if self.rest.starts(&[C::Equal]) && (self.rest.is_at(1, &RELATIONS) || self.rest.is_at(1, &[C::Between]))
        {
            self.ate(C::Equal);
        } else if self.rest.starts(&[C::Step]) && self.rest.is_at(2, &[C::Places]) {
            self.ate(C::Step);
        } else if self.ate(C::Step) {
            let step = self.eat(&[C::Number])?;
            facets.push(Facet::Step(step.value.filter(|step| *step > Decimal::ZERO)?));
            facets.extend(step.unit().map(Facet::Unit));
        } else if self.ate(C::Multiple) {
            facets.push(Facet::Remainder(self.sum()?, 0));
        } else if self.ate(C::Outside) {
            let (low, high) = self.ends()?;
            facets.push(Facet::Outside(low, high));
        } else if self.ate(C::Between) {
            let ends = self.ends()?;
            self.range(ends, facets);
        } else if !facets.is_empty()
            && self.rest.starts(&[C::Preposition])
            && self.rest.starts(&[C::AtLeast])
            && !self.rest.has_digits()
        {
            // "3 km from school".
            return None;
        } else if self.rest.starts(&RELATIONS)
            || self.rest.starts(&[C::Number, C::Maximum, C::Minimum])
            || self.rest.starts(&[C::Not]) && self.rest.is_at(1, &RELATIONS)
        {
            self.comparison(facets)?;
        } else if let Some(unit) = self.eat(&[C::Unit]) {
            facets.push(Facet::Unit(unit.unit()?));
        } else if self.rest.starts(&[C::Counted]) && self.rest.is_at(1, &[C::Unit]) {
            self.ate(C::Counted);
        } else {
            self.eat(&[
                C::Indefinite,
                C::Some,
                C::Stated,
                C::Measure,
                C::Open,
                C::Close,
                C::Joiner,
                C::Inclusive,
                C::Filler,
                C::Colon,
                C::Be,
            ])?;
        }
        Some(())
    }

    /// Whether what looks like a name, such as "a positive integer", describes a type.
    fn is_type_name(&self, value: &Amount) -> bool {
        let types = [
            C::Integer,
            C::Decimal,
            C::Text,
            C::YesNo,
            C::Percentage,
            C::Positive,
            C::Negative,
            C::NotNegative,
            C::Even,
            C::Odd,
            C::Counted,
            C::Unit,
            C::Stated,
        ];
        match value {
            Amount::Name(words) => words.skipping(&[C::Indefinite, C::Some]).iter().all(|word| word.is_any(&types)),
            Amount::Quantity(..) => self.rest.has(C::Places),
            _ => {
                self.rest.skipping(&[C::Indefinite]).starts(&[C::Integer, C::Decimal])
                    && self.rest.starts(&[C::Indefinite])
            }
        }
    }

    fn places(&mut self) -> Option<u32> {
        let rest = self.rest.skipping(&[C::AtMost, C::Equal]);
        let count = rest.first()?.value.filter(|_| rest.is_at(1, &[C::Places]))?;
        let count = u32::try_from(count).ok().filter(|count| *count as usize <= crate::limits::MAX_PLACES)?;
        self.rest = &rest[2..];
        Some(count)
    }

    fn ends(&mut self) -> Option<(Amount, Amount)> {
        let low = self.sum()?;
        self.eat(&[C::Joiner, C::To])?;
        Some((low, self.sum()?))
    }

    fn range(&mut self, (mut low, high): (Amount, Amount), facets: &mut Vec<Facet>) {
        if let (Amount::Quantity(_, unit @ None, _), Amount::Quantity(_, other, _)) = (&mut low, &high) {
            *unit = *other;
        }
        // "11 to 20 km/h over the limit".
        if let (Amount::Quantity(..), Amount::Gather(C::Plus, parts)) = (&low, &high) {
            low = Amount::Gather(C::Plus, vec![parts[0].clone(), low]);
        }
        self.rest = self.rest.skipping(&[C::Joiner, C::Open]);
        let excluded = self.ate(C::Excluding);
        facets.push(Facet::Compare(if excluded { Relation::Greater } else { Relation::AtLeast }, low));
        facets.push(Facet::Compare(if excluded { Relation::Less } else { Relation::AtMost }, high));
    }

    fn comparison(&mut self, facets: &mut Vec<Facet>) -> Option<()> {
        let negated = self.ate(C::Not);
        let reaches =
            self.rest.starts(&[C::Comparing]) && self.rest.starts(&[C::AtLeast]) && !self.rest.starts(&[C::Symbol]);
        let mut relation =
            Relation::ALL.into_iter().zip(RELATIONS).find(|(_, class)| self.ate(*class)).map(|(relation, _)| relation);
        if relation.is_none() {
            relation = self
                .eat(&[C::Maximum, C::Minimum])
                .map(|word| if word.is(C::Maximum) { Relation::AtMost } else { Relation::AtLeast });
        }
        if self.rest.len() > 1 && self.rest.starts(&[C::Measure]) {
            self.ate(C::Measure);
        }
        // "At least 1 m less than the depth".
        if self.rest.starts(&[C::Number])
            && self.rest.is_at(1, &[C::Less])
            && !self.rest.is_at(1, &[C::Preposition])
            && !self.rest.is_at(2, &[C::Number])
        {
            relation = relation.map(Relation::mirrored);
        }
        let mut value = self.sum()?;
        if self.rest.starts(&[C::Measure]) && self.rest.is_at(1, &[C::OrMore, C::OrLess]) {
            self.ate(C::Measure);
        }
        if self.rest.starts(&[C::To])
            && self.rest.is_at(1, &[C::Number])
            && !self.rest.is_at(2, &[C::Places])
            && matches!(relation, None | Some(Relation::AtLeast | Relation::Greater))
            && !negated
        {
            self.ate(C::To);
            let high = self.sum()?;
            let low = facets.len();
            self.range((value, high), facets);
            if let (Some(Relation::Greater), Facet::Compare(first, _)) = (relation, &mut facets[low]) {
                *first = Relation::Greater;
            }
            return Some(());
        }
        if let Some(postfix) = self.eat(&[C::OrMore, C::OrLess]) {
            let implied = if postfix.is(C::OrMore) { Relation::AtLeast } else { Relation::AtMost };
            relation = Some(relation.map_or(Some(implied), |stated| {
                (stated == implied || stated == Relation::Equal || reaches).then_some(implied)
            })?);
            self.late_noun(&mut value);
        }
        // "More than 2 below the target".
        let is_margin = self.rest.starts(&[C::Preposition]) && self.rest.is_at(1, &[C::Determiner]);
        if is_margin
            && matches!(value, Amount::Quantity(..))
            && let Some(side) = self.eat(&[C::Greater, C::Less])
        {
            let op = if side.is(C::Greater) { Arith::Add } else { Arith::Subtract };
            value = Amount::Arith(op, Box::new(self.sum()?), Box::new(value));
            relation = relation.map(|relation| if op == Arith::Add { relation } else { relation.mirrored() });
        }
        let opens_range = matches!(value, Amount::Quantity(..))
            && self.rest.starts(&[C::To, C::AtMost])
            && self.rest[1..].skipping(&[C::Less]).starts(&[C::Number]);
        let relation = relation.unwrap_or(if opens_range { Relation::AtLeast } else { Relation::Equal });
        facets.push(Facet::Compare(if negated { relation.negated() } else { relation }, value));
        Some(())
    }

    /// The noun of "3 or more items".
    fn late_noun(&mut self, value: &mut Amount) {
        let Amount::Quantity(_, unit, noun) = value else { return };
        if let Some(word) = self.rest.first().filter(|word| word.is(C::Unit) && word.value.is_none() && unit.is_none())
        {
            *unit = word.unit();
            self.ate(C::Unit);
        }
        let is_noun = |word: &&Word| {
            !word.is_any(&[C::Symbol, C::Number, C::Measure, C::Not, C::Inclusive])
                && (word.is(C::Of) || !word.is(C::Preposition))
                && !word.is_any(&RELATIONS)
        };
        let (more, rest) = self.rest.split_at(self.rest.iter().take_while(is_noun).count());
        noun.extend_from_slice(more);
        self.rest = rest;
    }
}
