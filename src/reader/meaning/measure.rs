//! Which quantity a comparison is about, and the condition that it states.

use super::calculation::Value;
use super::fields::{Field, Sort, only};
use super::logic::{all, any, arith, compare, number};
use super::{Expr, Meaning, Remark};
use crate::model::syntax::{Arith, ExprKind, Function, Relation};
use crate::reader::grammar::{Amount, Clause, Facet, Predicate, amount, is_entity, predicate};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Unit, Word, Words};

const HOLDING: [C; 3] = [C::Have, C::With, C::Contain];

/// The left side of a comparison.
pub struct Subject {
    pub value: Value,
    /// The field, unless it is a calculation.
    pub field: Option<usize>,
}

impl Meaning<'_> {
    /// The clause as facets of a quantity, if it compares one.
    pub(super) fn comparison(&mut self, clause: &Clause) -> Option<(Subject, Predicate)> {
        if let Some(found) = self.counted_subject(clause) {
            return Some(found);
        }
        let body = clause.body.skipping(&[C::Of, C::Cost]);
        let body =
            body.after(&[C::For]).filter(|rest| rest.starts(&[C::Number]) && clause.helpers.has(C::Be)).unwrap_or(body);
        let is_number = |words: &[Word]| !self.fields.meant_by(words, &|field| field.sort == Sort::Number).is_empty();
        let is_event =
            body.starts(&[C::Past]) && !body.starts(&[C::Comparing, C::Measure]) && !is_number(&clause.subject);
        // "The key is within range" and "the box is under the shelf" compare no numbers.
        let is_quantity = |words: &[Word]| {
            is_number(words)
                || words.has_any(&[
                    C::Quantity,
                    C::Size,
                    C::Distinct,
                    C::Charge,
                    C::Price,
                    C::Countable,
                    C::Counted,
                    C::Unit,
                ])
        };
        let is_placed = body.starts(&[C::Preposition])
            && !body.has_digits()
            && !is_quantity(&clause.subject)
            && !is_quantity(&body[1..]);
        // "The copy is newer than the original" compares no numbers that the text has.
        let is_quality = body.first().is_some_and(|word| word.is_any(&RELATIONS) && word.is(C::Qualitative))
            && !body.has_digits()
            && !is_number(&clause.subject)
            && !is_quantity(&body[1..]);
        let is_placed = is_placed || is_quality;
        let order = body.first().filter(|word| word.is(C::Timing) && is_number(&clause.subject));
        let reworded =
            order.map(|word| [self.words(if word.is(C::KeptIf) { "<" } else { ">" }), body[1..].to_vec()].concat());
        let body = reworded.as_deref().unwrap_or(body);
        // "With a level of 5" names the quantity, which the value alone would lose.
        let held =
            body.after(&HOLDING).filter(|held| held.starts(&[C::Indefinite])).and_then(|held| held.around(&[C::Of]));
        let is_named = held.is_some_and(|(name, value)| {
            value.is_just(&[C::Number])
                && is_entity(&clause.subject)
                && (is_number(name) || clause.subject.ends(&PEOPLE))
        });
        if let Some(found) = predicate(body)
            .filter(|found| !is_event && !is_named && !is_placed && self.is_numeric(&clause.subject, found))
        {
            if let Some(Amount::Name(other)) = found.amounts().next() {
                self.keep_apart(&clause.subject, other);
            }
            return Some((
                self.measured(&clause.subject, &found, body.starts(&[C::With]) && !found.noun().is_empty())?,
                found,
            ));
        }
        self.margin(clause).or_else(|| self.embedded(clause))
    }

    /// "Fewer than 3 seats are left".
    fn counted_subject(&mut self, clause: &Clause) -> Option<(Subject, Predicate)> {
        let found = predicate(&clause.subject).filter(|found| found.value().is_none() && !found.noun().is_empty())?;
        let is_plain = !clause.body.has_digits() && !clause.negated && found.unit().is_none();
        let subject = is_plain.then(|| self.described_quantity(&[], &[], &[], &found, &clause.body))??;
        subject.field.into_iter().for_each(|at| self.fields[at].counted = true);
        Some((subject, found))
    }

    /// "The speed exceeds the limit by more than 20".
    fn margin(&mut self, clause: &Clause) -> Option<(Subject, Predicate)> {
        let (other, margin) = clause.body.after(&[C::Greater])?.around(&[C::By])?;
        let mut found = predicate(margin)?;
        for facet in &mut found.facets {
            if let Facet::Compare(_, share @ Amount::Quantity(_, Some(Unit { name: "%", .. }), _)) = facet
                && self.fields.meant_by(&clause.subject, &|field| field.unit == Some(Unit::PERCENT)).is_empty()
            {
                *share = Amount::Arith(Arith::PercentOf, Box::new(share.clone()), Box::new(amount(other)?));
            }
        }
        let difference = Amount::Arith(Arith::Subtract, Box::new(amount(&clause.subject)?), Box::new(amount(other)?));
        Some((Subject { value: self.calculate(&difference, None)?, field: None }, found))
    }

    /// Whether it is about numbers: "the payment is cash" and "the lid is above the box" are not.
    pub(super) fn is_numeric(&self, subject: &[Word], found: &Predicate) -> bool {
        let is_number = |words: &[Word]| !self.fields.meant_by(words, &|field| field.sort == Sort::Number).is_empty();
        let is_other =
            !is_number(subject) && !self.fields.meant_by(subject, &|field| field.sort == Sort::Choice).is_empty();
        let counts = |amount: &Amount| match amount {
            Amount::Name(name) if found.value().is_some() => is_number(name),
            Amount::Name(name) => {
                is_number(name)
                    || name.ends(&[C::Price, C::Size]) && subject.ends(&[C::Thing])
                    || !is_entity(subject) && !subject.is_empty() && !name.starts(&[C::Indefinite])
            }
            _ => true,
        };
        let is_sign =
            |facet: &Facet| matches!(facet, Facet::Compare(_, Amount::Quantity(value, None, _)) if value.is_zero());
        !is_other
            && found.amounts().all(counts)
            && !(subject.ends(&[C::Status, C::Testing]) && !is_number(subject) && found.facets.iter().all(is_sign))
    }

    /// A comparison inside a longer clause: "has an income of more than 5", "was booked at least 3 days ahead".
    fn embedded(&mut self, clause: &Clause) -> Option<(Subject, Predicate)> {
        let (subject, body) = (&clause.subject[..], &clause.body[..]);
        let starts = |at: &usize| {
            body.is_at(*at, &RELATIONS) && (!body.is_at(*at, &[C::Preposition]) || body.is_at(at + 1, &[C::Number]))
                || body.is_at(*at, &[C::Number, C::Between, C::Outside])
        };
        let start = body.outer().find(starts)?;
        let (end, found) = (start + 1..=body.len()).rev().find_map(|end| {
            predicate(&body[start..end])
                .filter(|_| !body[..end].ends(&[C::Preposition, C::Indefinite]))
                .map(|found| (end, found))
        })?;
        let (before, after) = (body[..start].dropping(&[C::Preposition, C::Determiner]), &body[end..]);
        let before = if before.is_empty() && body[..start].starts(&HOLDING) { &body[..1] } else { before };
        let unfit = [
            C::Not,
            C::No,
            C::If,
            C::Unless,
            C::UnlessNoun,
            C::Only,
            C::Symbol,
            C::Plus,
            C::Minus,
            C::Times,
            C::Roughly,
        ];
        let is_lasting = body[..start].ends(&[C::For]) && found.unit().is_some_and(|unit| !unit.is_money());
        // "Is not used for 5 days" says how long it is unused, and does not deny the limit.
        if clause.negated && (is_lasting || self.lasts_since(&body[..start])) {
            return None;
        }
        let held = before.after(&HOLDING).filter(|_| !before.is_at(1, &[C::Past]) && !is_lasting);
        if before.has_any(&unfit)
            || body[before.len()..start].has(C::Without)
            || after.has_any(&unfit)
            || after.starts(&RELATIONS)
            || !body[start..end].has_digits()
            || found.value().is_some() && held.is_none() && (!after.starts(&[C::Timing]) || after.has_digits())
        {
            return None;
        }
        let measured = match held.filter(|_| after.is_empty()) {
            Some([]) => self.measured(subject, &found, true)?,
            Some(owned) => self.measured(owned, &found, false)?,
            None => self.described_quantity(subject, &clause.helpers, before, &found, after)?,
        };
        Some((measured, found))
    }

    /// Whether the words end with the "seit" of "seit 30 Tagen nicht", and not with that of "nicht seit 30 Tagen".
    pub(super) fn lasts_since(&self, words: &[Word]) -> bool {
        words.last().filter(|last| last.gloss() == "since").is_some_and(|since| {
            let denies_it = |word: &Word| word.is(C::Not) && word.span.end + 1 == since.span.start;
            !self.entries[self.here].words.iter().any(denies_it)
        })
    }

    /// A quantity that only a whole clause names, such as "days booked ahead".
    fn described_quantity(
        &mut self,
        subject: &[Word],
        helpers: &[Word],
        before: &[Word],
        found: &Predicate,
        after: &[Word],
    ) -> Option<Subject> {
        let unit = found.unit();
        let counted = if unit.is_none() {
            found.noun().to_vec()
        } else {
            [self.words(unit?.name), found.noun().to_vec()].concat()
        };
        let shown = if is_entity(subject) && (before.is_empty() || before.starts(&[C::Past, C::Indefinite]))
            || subject.is_just(&[C::There])
        {
            &[]
        } else {
            subject
        };
        let helpers = if shown.is_empty() || before.is_empty() { Vec::new() } else { helpers.without(&[C::Do]) };
        let before = if after.is_empty() { before.dropping(&[C::By]) } else { before };
        let shown: Vec<Word> =
            shown.iter().map(|word| if word.is(C::Capital) { word.clone() } else { word.uncapitalised() }).collect();
        let name = [&counted[..], &shown, &helpers, before.skipping(&[C::Indefinite]), after].concat();
        let is_number = |field: &Field| field.sort == Sort::Number;
        let merged = self.fields.aliases.name(&name).and_then(|_| self.create(&name, Sort::Number));
        let alike = || only(self.fields.alike(&super::names::Key::of_noun(&name), &is_number).into_iter());
        let named = self.fields.named(&super::names::written(&name)).filter(|at| is_number(&self.fields[*at]));
        if let Some(at) = merged.or(named).or_else(alike) {
            self.named_by(&name, at);
            return Some(self.subject(at));
        }
        // "Days before the start" are not the days of a rental, though both are days.
        let is_relative = after.starts(&[C::Timing]);
        let declared = |at: &usize| {
            let field = &self.fields[*at];
            let is_alike = field.words.has(C::Timing) || after.iter().any(|word| field.key.has(&word.stem));
            field.sort == Sort::Number
                && field.declared
                && !field.assigned
                && (is_alike || !is_relative || field.words.len() == 1)
        };
        let by_noun = counted.last().and_then(|noun| only(self.fields.with_stem(&noun.stem).filter(declared)));
        let at = match by_noun.or_else(|| only(self.fields.measuring(unit?).filter(declared))) {
            Some(at) => {
                if by_noun.is_none()
                    && before.has(C::Gerund)
                    && !before.has(C::Measure)
                    && !before.iter().any(|word| self.fields[at].key.has(&word.stem))
                {
                    let message = format!("“{}” was taken to be the input “{}”.", name.text(), self.fields[at].name);
                    self.doubt(message, "Name the quantity for each limit.");
                }
                self.remark(Remark::Assumed(format!(
                    "“{}” was taken to be the input “{}”.",
                    name.text(),
                    self.fields[at].name
                )));
                self.named_by(&name, at)
            }
            None => self.create(&name, Sort::Number)?,
        };
        (self.text.compared, self.text.compared_in) = (Some(at), self.here);
        Some(self.subject(at))
    }

    pub(super) fn subject(&self, at: usize) -> Subject {
        let mut value = self.value_of(at);
        if self.fields[at].sort == Sort::Text {
            value.expr = ExprKind::Call(Function::Length, vec![value.expr]).into();
        }
        Subject { value, field: Some(at) }
    }

    /// `holds` says that the subject has the quantity, and is not it.
    pub(super) fn measured(&mut self, subject: &[Word], found: &Predicate, holds: bool) -> Option<Subject> {
        let unit = found.unit();
        if unit.is_some_and(|unit| unit.dimension == "length")
            || found.facets.iter().any(|facet| matches!(facet, Facet::Text))
            || subject.has(C::Length) && self.text_named(subject).is_some()
        {
            let name = subject.without(&[C::Length]);
            let at = self
                .text_named(subject)
                .or_else(|| self.create(&name, Sort::Text))
                .filter(|at| self.fields[*at].sort == Sort::Text)?;
            return Some(self.subject(at));
        }
        let alias = self.fields.aliases.name(subject);
        let exact = self
            .fields
            .named(&super::names::written(alias.as_deref().unwrap_or(subject).skipping(&[C::Determiner])))
            .filter(|at| self.fields[*at].sort != Sort::Flag && self.fields[*at].sort != Sort::Choice);
        let is_declared_plural = subject.ends(&[C::Plural]) && found.states_type();
        let noun = found.noun();
        let is_unknown =
            |words: &[Word]| self.fields.meant_by(words, &|_| true).is_empty() && self.declared_as(words).is_none();
        // "Flights of up to 1,500 km".
        let has_it = subject.is_just(&[C::Plural])
            && !subject.has(C::Unit)
            && !self.is_declaration()
            && is_unknown(subject)
            && unit.is_some_and(|unit| unit != Unit::PERCENT && self.fields.measuring(unit).next().is_some());
        let is_owner =
            has_it || subject.is_empty() || subject.is_just(&[C::There]) || is_entity(subject) && !is_declared_plural;
        // "Customers with no claims ..., those with one or two".
        let clause_counts = subject.ends(&PEOPLE)
            && unit.is_none()
            && self.text.compared_in == self.here
            && self.text.compared.is_some_and(|at| self.fields[at].words.has(C::Counted))
            && matches!(found.value(), Some(Amount::Quantity(..)));
        // "Parties of 8" are no measure of a party that is "20 minutes late".
        let could_have_unit =
            |field: &Field| field.unit.is_some() || field.declared || !field.words.is_just(&[C::Plural]);
        let at = if let Some(at) = exact.filter(|_| !holds) {
            self.named_by(subject, at)
        } else if !noun.is_empty()
            && (holds
                || is_owner
                || unit.is_some()
                    && !noun.ends(&[C::Plural])
                    && self.fields.meant_by(subject, &could_have_unit).is_empty())
        {
            let with_unit = unit.filter(|unit| !unit.is_money()).map(|unit| {
                [if unit == Unit::PERCENT { subject.to_vec() } else { self.words(unit.name) }, noun.to_vec()].concat()
            });
            let known = self.find(noun, &|field| field.sort == Sort::Number);
            let at = known.or_else(|| self.number(with_unit.as_deref().unwrap_or(noun.skipping(&[C::Of]))))?;
            self.fields[at].counted |= unit.is_none();
            at
        } else if let Some(measure) = found.measure.filter(|_| {
            is_owner
                || self.fields.meant_by(subject, &|field| field.sort == Sort::Number).is_empty()
                    && !subject.ends(&[C::Countable])
        }) {
            self.property(subject, measure)?
        } else if let Some(at) = unit.filter(|_| is_unknown(subject)).and_then(|unit| self.measure_of(subject, unit)) {
            self.named_by(subject, at)
        } else if let Some(at) = self.text.compared.filter(|_| clause_counts) {
            at
        } else if is_owner || holds {
            let at = self.implied(subject, unit)?;
            if subject.is_empty() && unit.is_none() {
                self.doubt_bare_number(at, found);
            }
            at
        } else {
            match amount(subject) {
                Some(Amount::Name(_) | Amount::Quantity(..)) | None
                    if subject.has_any(&[C::Plus, C::Minus, C::Times, C::Divided]) || subject.starts(&[C::Number]) =>
                {
                    return None;
                }
                Some(Amount::Name(_)) | None => match unit.filter(|_| {
                    subject.ends(&[C::Plural])
                        && !subject.ends(&[C::Unit])
                        && !subject.has(C::Counted)
                        && is_unknown(subject)
                        && !self.is_declaration()
                }) {
                    Some(unit) => self.quantity_of(subject, unit)?,
                    None => self.number(subject)?,
                },
                Some(calculation) => return Some(Subject { value: self.calculate(&calculation, None)?, field: None }),
            }
        };
        (self.text.compared, self.text.compared_in) = (Some(at), self.here);
        Some(self.subject(at))
    }

    /// The "wind speed" that "the wind" means where it is compared with a speed.
    fn measure_of(&self, subject: &[Word], unit: Unit) -> Option<usize> {
        let own = subject.skipping(&[C::Determiner]);
        let is_its = |at: &usize| {
            let name = &self.fields[*at].words;
            name.len() == own.len() + 1
                && name.ends(&[C::Quantity])
                && name.iter().zip(own).all(|(one, two)| one.stem == two.stem)
        };
        only(self.fields.measuring(unit).filter(is_its))
            .filter(|_| !own.is_empty() && self.fields.aliases.name(subject).is_none())
    }

    fn text_named(&self, subject: &[Word]) -> Option<usize> {
        only(self.fields.meant_by(&subject.without(&[C::Length]), &|field| field.sort == Sort::Text).into_iter())
    }

    /// The condition that the facets state.
    pub(super) fn test(&mut self, subject: &Subject, found: &Predicate) -> Option<Expr> {
        let parts = found
            .facets
            .iter()
            .filter(|facet| !matches!(facet, Facet::Unit(_) | Facet::Decimal))
            .map(|facet| self.facet_test(subject, facet));
        parts.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty()).map(all)
    }

    pub(super) fn facet_test(&mut self, subject: &Subject, facet: &Facet) -> Option<Expr> {
        let own = || subject.value.expr.clone();
        Some(match facet {
            Facet::Compare(relation, other) => compare(own(), *relation, self.operand(subject, other)?),
            Facet::Outside(low, high) => any([
                compare(own(), Relation::Less, self.operand(subject, low)?),
                compare(own(), Relation::Greater, self.operand(subject, high)?),
            ]),
            Facet::Remainder(divisor, rest) => {
                compare(arith(own(), Arith::Remainder, self.operand(subject, divisor)?), Relation::Equal, number(*rest))
            }
            Facet::Integer => compare(arith(own(), Arith::Remainder, number(1)), Relation::Equal, number(0)),
            _ => return None,
        })
    }

    /// The other side of a comparison, in the subject's unit.
    pub(super) fn operand(&mut self, subject: &Subject, other: &Amount) -> Option<Expr> {
        match subject.field.filter(|at| self.fields[*at].sort == Sort::Number) {
            Some(at) => self.value_for(at, other),
            None => self.calculate(other, subject.value.unit).map(|value| value.expr),
        }
    }
}
