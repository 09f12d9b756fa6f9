//! Clauses that give a remembered number or yes/no value a new value.

use super::super::fields::Sort;
use super::super::logic::{arith, effect, names, truth};
use super::super::{Effect, Meaning, Remark};
use super::memory::gist;
use crate::model::syntax::{Arith, ExprKind, Function};
use crate::reader::grammar::{Amount, Change, action, amount, clause, clause_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, Word, Words};

impl Meaning<'_> {
    pub(super) fn flag_change(&mut self, words: &[Word]) -> Option<Effect> {
        let clause = clause(words);
        let plain = clause.body.beyond(Cue::Move).beyond(Cue::Link);
        let is_literal = plain.is_just(&[C::True, C::False]);
        let field = self.known_flag(&if is_literal { clause.subject.clone() } else { self.positive_words(&clause) })?;
        self.memory_named(&self.fields[field].name)?;
        let body = if is_literal { plain.to_vec() } else { clause.body.clone() };
        let test = self.flag_cause(&crate::reader::grammar::Clause { body, ..clause.clone() })?;
        Some(effect(&self.fields[field].name, None, truth(matches!(test.kind, ExprKind::Name(_)) != clause.negated)))
    }

    pub(super) fn number_change(&mut self, words: &[Word]) -> Option<Effect> {
        let words = self.with_parameter(words);
        let bound =
            [(Cue::Ceiling, Function::Min), (Cue::Floor, Function::Max)].into_iter().find_map(|(cue, function)| {
                let (change, limit) =
                    words.split_by(cue).filter(|(change, _)| change.has(C::By) || change.has_digits())?;
                Some((change, function, amount(limit)?))
            });
        let (memory, op, by) = self.change_of(bound.as_ref().map_or(&words, |(change, ..)| change))?;
        let field = self.machine.memories[memory].field;
        self.text.own = Some(field);
        let value = self.calculate(&by, self.fields[field].unit);
        self.text.own = None;
        let (mut op, value) = (op, value?);
        let mut expr = value.expr.clone();
        if value.is_share() && op.is_some() && self.fields[field].unit.is_none_or(|unit| Some(unit) != value.unit) {
            expr = arith(expr, Arith::PercentOf, self.name(field));
        } else {
            self.adopt(field, &value, matches!(by, Amount::Quantity(..)));
        }
        self.doubt_inputs(&expr, &words);
        if let Some(divide) = op.take_if(|op| *op == Arith::Divide || bound.is_some()) {
            expr = arith(self.name(field), divide, expr);
        }
        if let Some((_, function, limit)) = bound {
            expr = ExprKind::Call(function, vec![expr, self.value_for(field, &limit)?]).into();
        }
        let is_whole = |name: &&str| {
            self.fields.named(name).is_some_and(|at| {
                self.fields[at].integer == Some(true)
                    || at == field
                    || self.memory_named(name).is_some() && !self.fields[at].fractional
            })
        };
        let mut fractional = !names(&expr).iter().all(is_whole);
        expr.walk(&mut |part| {
            fractional |= matches!(part.kind, ExprKind::Arith(Arith::Divide | Arith::PercentOf, ..))
                || matches!(part.kind, ExprKind::Number(value) if !value.is_integer())
        });
        self.fields[field].fractional |= fractional;
        self.text.steps.topic = Some(memory);
        Some(effect(&self.fields[field].name, op, expr))
    }

    /// The remembered number that a clause changes, how, and by or to what.
    fn change_of(&mut self, words: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let words = words.dropping(&[C::Filler]);
        // "Resets the count" is "the count resets".
        let object = (0..words.len().min(4))
            .filter(|at| {
                words[*at].is_any(&[C::Increase, C::Decrease, C::Set, C::Scale])
                    || words[*at..].opens(Cue::Reset)
                    || words[*at..].opens(Cue::Lessen)
            })
            .find_map(|at| {
                let (memory, rest) = self.leading_memory(&words[at + 1..], Sort::Number)?;
                Some((memory, [&words[at..=at], rest].concat()))
            });
        let subject = self.leading_memory(words, Sort::Number).map(|(memory, rest)| (memory, rest.to_vec()));
        let emptied = || {
            let (owner, _) = words.split_by(Cue::Reset).filter(|(_, rest)| rest.is_empty())?;
            Some((self.content_of(owner.dropping(&AUXILIARIES))?, words[owner.len()..].to_vec()))
        };
        let own = object.or(subject).or_else(emptied).and_then(|(memory, rest)| self.own_change(memory, &rest));
        own.or_else(|| self.transfer(words))
    }

    /// `rest` starts with the verb.
    fn own_change(&mut self, memory: usize, rest: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let clause = Some(clause_at(rest, 0)).filter(|clause| !clause.negated)?;
        let body = &clause.body[..];
        let start = self.machine.memories[memory].number()?;
        if body.says(Cue::Reset) {
            return Some((memory, None, Amount::number(if body.says(Cue::Clear) { 0.into() } else { start })));
        }
        let op = [(C::Increase, Arith::Add), (C::Decrease, Arith::Subtract)]
            .into_iter()
            .find(|(class, _)| body.starts(&[*class]))
            .map(|(_, op)| op)
            .or(body.opens(Cue::Lessen).then_some(Arith::Subtract));
        if op.is_some() && body.len() == 1 {
            self.remark(Remark::Assumed(format!(
                "The text does not say by how much “{}” changes, so 1 was taken.",
                self.field_of(memory).name
            )));
            return Some((memory, op, Amount::number(1)));
        }
        if let Some(by) = body.get(1..)?.after(&[C::By]).filter(|_| op.is_some()) {
            return Some((memory, op, self.amount_of(by)?));
        }
        let moved = body
            .past(Cue::Reset)
            .or(body.past(Cue::Move))
            .or(body.past(Cue::Sink))
            .or(body.past(Cue::Climb))
            .or(op.map(|_| &body[1..]).filter(|rest| rest.starts(&[C::To])));
        if let Some(value) = moved
            .or(clause.helpers.has(C::Be).then_some(body).filter(|body| !body.starts(&[C::Past])))
            .or(body.after(&[C::Equal]))
        {
            let value = value.beyond(Cue::Link);
            let is_start =
                value.skipping(&[C::Determiner]).past(Cue::Initial).is_some_and(|rest| rest.is_just(&[C::Size]));
            let found = if is_start { Amount::number(start) } else { self.amount_of(value)? };
            let is_adjective = matches!(&found, Amount::Name(name) if moved.is_none() && !value.starts(&[C::Determiner]) && self.fields.meant_by(name, &|_| true).is_empty());
            return (!is_adjective).then_some((memory, None, found));
        }
        if let [op, equal, by @ ..] = body
            && equal.is(C::Equal)
            && op.is_any(&[C::Plus, C::Minus])
        {
            return Some((
                memory,
                Some(if op.is(C::Plus) { Arith::Add } else { Arith::Subtract }),
                self.amount_of(by)?,
            ));
        }
        if body.starts(&[C::Add, C::Subtract]) {
            return None;
        }
        let found =
            action(&crate::reader::grammar::Clause { subject: self.field_of(memory).words.clone(), ..clause.clone() })?;
        let Change::Adjust(op) = found.change else { return None };
        (self.memory(&found.target, Sort::Number) == Some(memory)).then_some((memory, Some(op), found.amount))
    }

    fn amount_of(&self, words: &[Word]) -> Option<Amount> {
        let object = self.text.steps.action.map(|at| &self.machine.actions[at].object[..]);
        match words {
            [one, noun @ ..] if one.is(C::Number) && !noun.is_empty() && self.memory(noun, Sort::Number).is_some() => {
                amount(&words[..1])
            }
            _ => amount(object.filter(|_| words.is_just(&[C::Pronoun])).unwrap_or(words)),
        }
    }

    /// "The amount is added to the balance", "the player loses one life", "2 points are deducted".
    fn transfer(&mut self, words: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let is_verb = |at: &usize| {
            words[*at].is_any(&[C::Add, C::Subtract, C::Get])
                || (words[*at..].opens(Cue::Take) || words[*at..].opens(Cue::Give))
                    && !words[..*at].ends(&[C::Determiner])
        };
        let verb = (0..words.len()).find(is_verb)?;
        let (subject, rest) =
            (words[..verb].dropping(&AUXILIARIES), words[verb..].past(Cue::Take).unwrap_or(&words[verb + 1..]));
        let op = Some(if words[verb].is(C::Subtract) || words[verb..].opens(Cue::Take) {
            Arith::Subtract
        } else {
            Arith::Add
        });
        let place = rest
            .iter()
            .rposition(|word| word.is(C::Preposition) && word.is_any(&[C::To, C::AtLeast]) || word.is(C::Off));
        let object = &rest[..place.unwrap_or(rest.len())];
        let given = if object.is_empty() { subject } else { object };
        // "Sells a quantity, which is deducted from the stock".
        let handled = self.text.steps.action.map(|at| self.machine.actions[at].object.clone()).filter(|object| {
            let is_input = |field: &super::super::fields::Field| field.sort == Sort::Number && !field.assigned;
            given.is_empty() && words.starts(&[C::Be]) && !self.fields.meant_by(object, &is_input).is_empty()
        });
        let given = handled.as_deref().unwrap_or(given);
        let given = given
            .around(&[C::Of])
            .filter(|(name, value)| name.ends(&[C::Charge]) && value.starts(&[C::Number]))
            .map_or(given, |(_, value)| value);
        let counted = given.after(&[C::Number, C::Indefinite]).map(|noun| noun.skipping(&[C::Extra]));
        let by_noun = counted.and_then(|noun| self.memory(noun, Sort::Number));
        // "Adds 30 minutes" can only mean the one number that the text remembers.
        let sole = self.sole_number().filter(|_| place.is_none() && subject.is_empty() && given.is_just(&[C::Number]));
        let target = place.map(|at| &rest[at + 1..]).or((!object.is_empty()).then_some(subject));
        let by_place = target.and_then(|target| {
            self.memory(target, Sort::Number).filter(|_| !gist(target).is_empty() || place.is_some())
        });
        if words.has_any(&[C::Not, C::No]) || words[verb].is(C::Get) && words[verb].is(C::Apply) {
            return None;
        }
        match (by_place.or(sole), by_noun) {
            (place, Some(memory)) => Some((
                place.unwrap_or(memory),
                op,
                amount(&given[..1]).filter(|_| given.has_digits()).unwrap_or(Amount::number(1)),
            )),
            (Some(memory), None) => Some((memory, op, self.amount_of(given)?)),
            _ => None,
        }
    }
}
