//! Effects on numbers: how they change their result.

use super::calculation::growth;
use super::fields::{Field, Sort, only};
use super::logic::{arith, effect, names, number};
use super::{Effect, Meaning};
use crate::model::syntax::Arith;
use crate::reader::grammar::{Action, Amount, Change, Clause, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{RELATIONS, Unit, Word, Words};

/// How many of the latest results a sentence that names none can mean.
const RECENT: usize = 8;

pub fn is_number(field: &Field) -> bool {
    field.sort == Sort::Number
}

/// The nouns that the text uses for a price: what it says someone pays is likely called so.
pub fn price_words(entries: &[super::Entry]) -> Vec<&Word> {
    let is_named = |words: &&[Word]| {
        let is_calculated = words.is_at(2, &[C::Be]) && words.is_at(3, &[C::Determiner, C::Sum]);
        words.starts(&[C::Determiner, C::No, C::Maximum, C::Minimum]) && words.is_at(1, &[C::Price]) && !is_calculated
    };
    let tails = entries.iter().flat_map(|entry| (0..entry.words.len()).map(|at| &entry.words[at..]));
    let nouns = tails.filter(is_named).map(|words| &words[1]);
    nouns.filter(|noun| !noun.is_any(&[C::Plural, C::Delivery, C::Stated])).take(RECENT).collect()
}

impl Meaning<'_> {
    /// Whether the action is about a number: "the grade is good" and "there is no warning" are not.
    pub(super) fn changes_number(&self, action: &Action, clause: &Clause) -> bool {
        let known = |words: &[Word]| !self.fields.meant_by(words, &is_number).is_empty();
        let is_choice = !known(&action.target)
            && !self.fields.meant_by(&action.target, &|field| field.sort == Sort::Choice).is_empty();
        match (&action.amount, action.change) {
            (_, Change::Cancel) => self.cancelled(action, clause).is_some(),
            (Amount::Name(name), Change::Set) => {
                !is_choice
                    && (known(name) && !name.ends(&[C::Adjective, C::Quality]) && !name.is_just(&[C::Past])
                        || name.ends(&[C::Charge, C::Size]) && action.target.ends(&[C::Charge, C::Price])
                        || clause.body.starts(&[C::Equal]) && name.starts(&[C::Determiner]))
            }
            (Amount::Name(name), _) => {
                known(name) && (action.target.is_empty() || known(&action.target) || action.target.ends(&[C::Charge]))
                    || known(&action.target)
            }
            _ => !is_choice,
        }
    }

    fn cancelled(&self, action: &Action, clause: &Clause) -> Option<usize> {
        let is_result = |field: &Field| is_number(field) && field.assigned;
        let target = &action.target[..];
        let mut found = self.fields.meant_by(target, &is_result);
        if found.is_empty() && target.ends(&[C::Charge]) {
            // "No travel allowance is paid", where the text has only "the allowance".
            found.extend(
                target
                    .last()
                    .and_then(|head| self.fields.named(&head.text))
                    .filter(|at| is_result(&self.fields[*at]) && !self.fields[*at].words.has(C::Price)),
            );
        }
        let delivery = || {
            only(
                self.fields
                    .with_stem(self.words("shipping")[0].detail(C::Same)?)
                    .filter(|at| is_result(&self.fields[*at])),
            )
        };
        // "Exempt from this penalty", where the rules before it call that something else.
        if found.is_empty()
            && target.len() == 2
            && target.starts(&[C::Determiner])
            && target.ends(&[C::Charge])
            && clause.body.starts(&[C::Pay])
        {
            found.extend(self.latest_number(None));
        }
        if found.is_empty() && target.ends(&[C::Charge]) && !target.ends(&[C::Price]) && clause.body.starts(&[C::Get]) {
            found.extend(self.fields.named("payout").filter(|at| is_result(&self.fields[*at])));
        }
        let is_free = (clause.body.has(C::Free)
            || clause.negated && clause.body.starts(&[C::Pay]) && !clause.helpers.has(C::Can))
            && (target.is_empty()
                || target.is_just(&[C::Gerund])
                || clause.body.starts(&[C::Cost])
                || is_entity(target)
                || target.ends(&[C::Price, C::Plural, C::Input]));
        let named =
            self.text.results.iter().rev().take(RECENT).find(|at| found.contains(at)).or(found.first()).copied();
        if target.ends(&[C::Delivery]) {
            named.or_else(delivery)
        } else {
            let charge = || {
                self.latest_number(None).filter(|at| {
                    self.fields[*at].words.has(C::Charge) && clause.body.starts(&[C::Pay]) && target.is_empty()
                })
            };
            named.or_else(|| {
                self.price()
                    .filter(|at| !self.fields[*at].occasional || !clause.helpers.has(C::Can))
                    .or_else(charge)
                    .filter(|_| is_free)
            })
        }
    }

    /// The result that "pays 5" or "is free" is about.
    pub(super) fn price(&self) -> Option<usize> {
        let is_price =
            |at: &usize| self.fields[*at].words.has(C::Price) && is_number(&self.fields[*at]) && self.fields[*at].based;
        let recent = self.text.results.iter().rev().take(RECENT).copied().find(is_price);
        recent.or_else(|| only(self.prices.iter().take(RECENT).copied()))
    }

    pub(super) fn latest_number(&self, unit: Option<Unit>) -> Option<usize> {
        let suits = |at: &usize| {
            let field = &self.fields[*at];
            is_number(field)
                && field
                    .unit
                    .zip(unit.filter(|unit| *unit != Unit::PERCENT))
                    .is_none_or(|(own, unit)| own.dimension == unit.dimension)
        };
        self.text.results.iter().rev().take(RECENT).copied().find(suits)
    }

    /// `granted` is set if the result is nothing where no rule gives it.
    pub(super) fn number_effect(&mut self, action: &Action, clause: &Clause, granted: &mut bool) -> Option<Effect> {
        if let Some(each) = self.for_each(action, clause) {
            return self.number_effect(&each, &Clause { subject: Vec::new(), ..clause.clone() }, granted);
        }
        let mut change = action.change;
        // A subject that is not the result must say nothing that would be lost.
        let subject = clause.subject.skipping(&[C::Determiner]);
        let holds_amount = action.target.span().start >= clause.subject.span().start
            && action.target.span().end <= clause.subject.span().end
            && !action.target.is_empty();
        if !holds_amount && !subject.starts(&[C::Number]) && subject.len() > 1 {
            if subject.has_digits() && !clause.body.starts(&[C::Add, C::Subtract, C::Get, C::Pay])
                || subject.has_any(&RELATIONS)
                || subject.has_any(&[C::Relative, C::Without])
            {
                return None;
            }
            if !subject.has_digits() && !subject.ends(&[C::System, C::Charge, C::Price]) && !clause.helpers.has(C::Be) {
                self.distrust(
                    format!("The rule was not limited to “{}”.", subject.text()),
                    "State who or what it is for as a condition, with “if”.",
                );
            }
        }
        if change == Change::Cancel {
            let at = self.cancelled(action, clause)?;
            self.text.waivers.insert(self.here);
            return Some(self.record(at, None, number(0)));
        }
        let (at, op) = match self.folded_into_price(action) {
            Some(found) => found,
            None => (self.target(action, clause)?, if let Change::Adjust(op) = change { Some(op) } else { None }),
        };
        if op.is_some() {
            change = Change::Set;
        }
        self.text.own = Some(at);
        let value = self.calculate(&action.amount, self.fields[at].unit);
        self.text.own = None;
        let mut value = value?;
        let is_limited = |name: &&str| self.fields.named(name).is_some_and(|base| self.text.causes.contains(&base));
        if clause.body.starts(&[C::Levy])
            && !is_entity(&clause.subject)
            && clause.subject.len() == 1
            && names(&value.expr).iter().any(is_limited)
        {
            let message = "This rate can be for the whole amount, or only for the part past the limit.".to_owned();
            self.distrust(message, "Write “the tax is 20% of the income”, or “… of the income above 10,000”.");
        }
        let is_relative = value.is_share()
            && self.fields[at].unit != Some(Unit::PERCENT)
            && (self.fields[at].based || !self.fields[at].words.ends(&[C::Reduction, C::Surcharge]));
        // "An extra markup of 2%", where nothing else speaks of a markup, is its value.
        let field = &self.fields[at];
        let is_new = !field.declared && !field.tested && !field.used && !self.stated.contains(&at);
        if op == Some(Arith::Add) && value.is_share() && is_new && field.words.ends(&[C::Surcharge]) {
            self.adopt(at, &value, true);
            *granted = true;
            return Some(self.record(at, None, value.expr));
        }
        let reads_itself = names(&value.expr).contains(&self.fields[at].name.as_str());
        let scales = matches!(op, Some(Arith::Multiply | Arith::Divide)) || op.is_some() && is_relative || reads_itself;
        let at = if op.is_some() || reads_itself { self.adjustable(at, scales)? } else { at };
        *granted |= matches!(change, Change::Grant | Change::Charge)
            && !action.target.is_empty()
            && action.target.span() != clause.subject.span()
            || clause.subject.starts(&[C::Indefinite]) && change != Change::Set && !is_entity(&clause.subject);
        let field = &mut self.fields[at];
        field.occasional |= *granted && !field.based && field.words.len() > 1 && !field.words.has(C::Delivery);
        Some(match op {
            Some(op @ (Arith::Add | Arith::Subtract)) if is_relative => {
                self.record(at, Some(Arith::Multiply), growth(op, value.expr))
            }
            Some(Arith::Divide) => self.record(at, None, arith(self.name(at), Arith::Divide, value.expr)),
            Some(Arith::Multiply) => {
                value.expr = if value.is_share() { arith(value.expr, Arith::Divide, number(100)) } else { value.expr };
                self.record(at, op, value.expr)
            }
            _ => {
                self.adopt(at, &value, matches!(action.amount, Amount::Quantity(..)));
                self.record(at, op, value.expr)
            }
        })
    }

    pub(super) fn record(&mut self, at: usize, op: Option<Arith>, value: super::Expr) -> Effect {
        let field = &mut self.fields[at];
        let sets = op.is_none() && !names(&value).contains(&field.name.as_str());
        if sets && !field.based && field.words.has(C::Price) {
            self.prices.push(at);
        }
        (field.assigned, field.based) = (true, field.based || sets);
        self.text.results.push(at);
        effect(&field.name, op, value)
    }
}

pub fn operands<'a>(amount: &'a Amount, found: &mut Vec<&'a [Word]>) {
    match amount {
        Amount::Quantity(..) => {}
        Amount::Bands(bands) => bands.iter().for_each(|band| operands(&band.price, found)),
        Amount::Name(words) => found.push(words),
        Amount::Arith(_, left, right) => [left, right].into_iter().for_each(|part| operands(part, found)),
        Amount::Call(_, parts) | Amount::Gather(_, parts) => parts.iter().for_each(|part| operands(part, found)),
        Amount::Rate(rate) => operands(&rate.price, found),
    }
}
