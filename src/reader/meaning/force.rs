//! What a clause does that sets no number and no choice: it demands valid input, states a result, hides a rule that the
//! grammar has missed, or is background.

use super::fields::Sort;
use super::{Meaning, Pass};
use crate::reader::grammar::{Clause, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{MODALS, PEOPLE, RELATIONS, Word, Words};

impl Meaning<'_> {
    /// "The password must contain a digit" and "the payment must be card" say what valid input is.
    pub(super) fn is_precondition(&self, clause: &Clause) -> bool {
        let obliges = clause.helpers.has(C::Must) || clause.negated && clause.helpers.has(C::Can);
        let is_input = self.fields.meant_by(&clause.subject, &|field| !field.assigned && field.declared).len() == 1
            && !is_entity(&clause.subject)
            || clause.subject.ends(&[C::Category]) && self.values_in(&clause.body).is_some();
        let agrees = clause.helpers.has(C::Must)
            && clause.body.starts(&[C::Assent])
            && (clause.subject.ends(&PEOPLE) || !clause.body.starts(&[C::Pole]))
            && !clause.helpers.has(C::Be)
            && !clause.subject.ends(&[C::System]);
        agrees || obliges && is_input && !(clause.helpers.has(C::Be) && clause.body.starts(&[C::Past]))
    }

    /// Whether a yes/no reading would bury what the clause does to a number.
    pub(super) fn hides_a_calculation(&self, clause: &Clause) -> bool {
        let words = clause.words();
        let is_number = |words: &[Word]| {
            !is_entity(words) && !self.fields.meant_by(words, &|field| field.sort == Sort::Number).is_empty()
        };
        let arithmetic = [
            C::Plus,
            C::Times,
            C::Divided,
            C::Per,
            C::Factor,
            C::Scale,
            C::Increase,
            C::Decrease,
            C::Rounded,
            C::Sum,
            C::Average,
        ];
        let about_number = is_number(&clause.subject) || clause.subject.ends(&[C::Charge]);
        let is_value = clause.helpers.has(C::Be)
            && !clause.body.starts(&[C::Past, C::Gerund, C::Pole, C::Antipole, C::Quality, C::Free])
            && !(clause.body.starts(&[C::Indefinite])
                && clause.body.last().zip(clause.subject.last()).is_some_and(|(kind, own)| kind.stem == own.stem))
            || clause.body.starts(&[C::Stated]);
        let priced = words
            .iter()
            .any(|word| word.value.is_some() && word.unit().is_some_and(|unit| unit.is_money() || unit.name == "%"));
        clause.subject.has_digits() && clause.subject.has_any(&RELATIONS)
            || about_number
                && (words.has_digits()
                    || clause.body.has_any(&arithmetic) && !clause.body.is_just(&[C::Past])
                    || is_value && is_number(&clause.subject))
            || (words.has_digits() || words.has_any(&[C::Levy, C::Free, C::Scale, C::Factor]))
                && !self.mentioned_results(&words).is_empty()
            || words.has_digits() && clause.body.starts(&[C::Pay, C::Levy]) && !clause.body.has_any(&RELATIONS)
            || clause.body.starts(&[C::Get, C::Pay, C::Be])
                && clause.body.iter().any(|word| {
                    word.is_any(&[C::Plus, C::Minus, C::Divided])
                        && !word.is_any(&[C::Dash, C::Fewer, C::Symbol, C::Capital])
                })
            || clause.body.starts(&[C::Compute]) && clause.body.has_any(&arithmetic)
            || priced && clause.body.has(C::Off)
            || clause.body.starts(&[C::Get]) && clause.body.is_at(1, &PEOPLE) && clause.body.has_digits()
            || priced && clause.body.starts(&[C::Get, C::Pay, C::Add, C::Subtract, C::Increase, C::Decrease])
            || words.has_digits()
                && (clause.body.starts(&[C::Number])
                    || clause.body.starts(&RELATIONS)
                    || clause.body.starts(&[C::Between, C::Roughly])
                    || clause.subject.starts(&[C::Number]) && priced)
    }

    /// Whether the clause says no to some yes/no result in a way that the grammar has not taken apart.
    pub(super) fn hides_a_denial(&self, clause: &Clause) -> bool {
        let words = clause.words();
        words.has_any(&[C::No, C::Not]) && !words.ends(&[C::False]) && self.mentioned_effect(&words).is_some()
    }

    /// Whether a statement with no condition demands something, or is only background.
    pub(super) fn is_requirement(&self, clause: &Clause) -> bool {
        let entry = &self.entries[self.here];
        let is_result = self.known_flag(&self.positive_words(clause)).is_some_and(|at| self.fields[at].assigned)
            && self.pass == Pass::Final;
        let has_verb = !clause.is_noun() && !clause.subject.is_empty();
        clause.helpers.has_any(&[C::Shall, C::Must])
            || is_result
            || self.exactly_named(clause)
            || has_verb && (entry.item.named || clause.helpers.has(C::Can) && clause.subject.ends(&PEOPLE))
    }

    /// Whether a statement with no "shall" tells of the past, explains a word or sets the scene.
    /// Where requirements have ids, so does all else.
    pub(super) fn is_background(&self, clause: &Clause) -> bool {
        let (entry, Clause { subject, helpers, body, .. }) = (&self.entries[self.here], clause);
        let is_past = helpers.has(C::Have)
            || subject.windows(2).any(|pair| {
                pair[0].is(C::Past)
                    && pair[0].is(C::Verb)
                    && pair[1].is_any(&[C::Determiner, C::Vague, C::Relative, C::Number])
            })
            || helpers.is_empty() && body.starts(&[C::Past])
            || helpers.iter().any(|helper| ["was", "were"].contains(&helper.gloss()));
        let defines = helpers.has(C::Be) && body.starts(&[C::Determiner, C::Relative])
            || body.starts(&[C::Means])
            || helpers.has(C::Colon);
        let describes = body.starts(&[C::Have, C::Contain, C::Get])
            || helpers.has(C::Be) && !body.starts(&[C::Past, C::Pole, C::Antipole, C::Quality]);
        let introduces = entry.item.opens_text
            && (subject.starts(&[C::Indefinite, C::There])
                || subject.first().is_some_and(|first| ["this", "thes"].contains(&first.stem.as_str()))
                || describes);
        let is_impersonal = subject.is_just(&[C::Pronoun])
            && !subject.is_glossed()
            && !subject.has(C::Personal)
            && !body.starts(&[C::Verb]);
        let demands = clause.negated || helpers.has_any(&MODALS) && !helpers.has(C::Maybe) || entry.item.named;
        !demands
            && (clause.is_noun()
                || subject.is_empty() && (body.len() < 2 || !body.starts(&[C::Verb]))
                || is_impersonal
                || is_past
                || defines
                || introduces
                || self.has_ids)
    }

    /// Whether a statement with no "shall" says what the product does, and no more.
    pub(super) fn is_plain_statement(&self, clause: &Clause) -> bool {
        let (entry, words) = (&self.entries[self.here], clause.words());
        let hides_more = words.has_any(&[C::Free, C::Only, C::Scale, C::Factor, C::Rounded, C::Levy, C::If, C::Unless])
            || words.iter().any(|word| word.unit().is_some_and(|unit| unit.is_money() || unit.name == "%"))
            || !self.mentioned_results(&words).is_empty()
            || entry.words.starts(&[C::However, C::Otherwise, C::Remaining]);
        !self.is_background(clause)
            && (!clause.subject.is_empty() || clause.body.starts(&[C::Verb]))
            && !hides_more
            && entry.context.is_none()
    }

    pub(super) fn may_be_a_rule(&self, clause: &Clause) -> bool {
        let (entry, words) = (&self.entries[self.here], clause.words());
        let is_title = clause.subject.is_empty()
            && entry.words.len() <= 4
            && !entry.words.ends(&[C::Stop])
            && !entry.words.has(C::Verb);
        words.iter().any(|word| word.value != Some(1.into()) && std::slice::from_ref(word).has_digits())
            || words.has_any(&[
                C::If,
                C::Unless,
                C::Free,
                C::Only,
                C::Scale,
                C::Factor,
                C::Integer,
                C::Rounded,
                C::Levy,
            ])
            || words.iter().any(|word| {
                word.is_any(&[C::Plus, C::Minus, C::Divided, C::Sum, C::Counted, C::Percentage])
                    && !word.is_any(&[C::Symbol, C::Fewer, C::Capital])
            })
            // "Less the fees" subtracts, where "less than" compares.
            || words.windows(2).any(|pair| pair[0].is(C::Minus) && pair[0].is(C::Fewer) && pair[1].is_any(&[C::Determiner, C::Each]))
            || words.has(C::Presence) && entry.words.ends(&[C::Stop]) && entry.item.opens_text
            || !self.mentioned_results(&words).is_empty()
            || clause.subject.is_empty()
                && words.len() > 3
                && entry.words.ends(&[C::Stop])
                && !self.has_ids
                && !entry.item.opens_text
                && entry.item.parent.is_none()
            || entry.item.named && !is_title
            || self.text.lines.last().is_some_and(|line| line.entry == self.here && line.when.is_some())
            || self.entries[self.here].words.starts(&[C::However, C::Otherwise, C::Remaining])
            || self.mentioned_effect(&words).is_some()
    }
}
