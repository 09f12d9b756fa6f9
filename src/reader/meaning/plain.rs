//! The plainest faithful reading, for words that the closer one fails on: a limit becomes a comparison, and all else stays
//! in the sentence's own words.

use super::logic::{all, conjuncts, not_if, simplified};
use super::measure::Subject;
use super::{Effect, Expr, Meaning, Pass};
use crate::model::syntax::{ExprKind, Relation};
use crate::reader::grammar::{Clause, Logic, Part, Threshold, count, threshold, verb_at};
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, MODALS, PEOPLE, RELATIONS, Token, Word, Words};

const ARITHMETIC: [C; 7] = [C::Plus, C::Times, C::Divided, C::Minus, C::Sum, C::Average, C::Product];

/// "Resolution" in "pictures with a resolution of".
fn named_quantity(before: &[Word]) -> Option<&[Word]> {
    let links = [C::Of, C::Be, C::Relative, C::Comma, C::Open, C::Colon, C::Must, C::Can, C::Shall, C::Not];
    let words = before.dropping(&links);
    let start = words.iter().rposition(|word| word.is_any(&[C::Determiner, C::Whose]))?;
    let name = &words[start + 1..];
    let is_noun =
        |word: &Word| !word.is_any(&[C::Preposition, C::Relative, C::Not, C::Symbol]) && !word.is_any(&AUXILIARIES);
    let is_quantity = before.ends(&[C::Of, C::Be, C::Open]) && !name.ends(&[C::Thing])
        || words[..start].ends(&[C::With, C::Have])
        || name.ends(&[C::Quantity, C::Size, C::Distinct]);
    let is_plain = !name.is_empty()
        && name.iter().all(is_noun)
        && !name.ends(&PEOPLE)
        && !name.ends(&[C::Past])
        && verb_at(&words[start..]).is_none();
    (is_plain && is_quantity).then_some(name)
}

impl Meaning<'_> {
    /// The comparison in a condition, in positive form.
    pub(super) fn plain_test(&mut self, clause: &Clause) -> Option<Expr> {
        let words = self.positive_words(clause);
        let found = threshold(&words).or_else(|| count(&words))?;
        // "Is not used for 5 days" says how long it is unused, and does not deny the limit.
        let is_since = self.lasts_since(found.before);
        let is_lasting = clause.negated && (is_since || found.before.ends(&[C::For, C::Scope, C::Timing]));
        let told =
            clause.subject.len() + clause.helpers.without(&[C::Do]).len()..found.before.len() - usize::from(is_since);
        let denied = [&clause.subject[..], &self.words("not"), found.before.get(told).unwrap_or_default()].concat();
        let subject = self.limited(&Threshold {
            before: if is_lasting { &denied } else { found.before },
            limits: found.limits.clone(),
            after: found.after.clone(),
        })?;
        Some(not_if(is_lasting, self.test(&subject, &found.limits)?))
    }

    /// "Can be returned within 30 days": the time is what the permission depends on.
    pub(super) fn by_window(&self, part: &Part) -> Option<Part> {
        let Logic::Clause(clause) = &part.effect else { return None };
        let found = threshold(&clause.body).filter(|_| clause.helpers.has(C::Can))?;
        let is_time = found.limits.unit().is_some_and(|unit| unit.is_time());
        let limit = &clause.body[found.before.len()..];
        let is_window = is_time
            && (found.after.starts(&[C::Of, C::Timing])
                || limit[0].is(C::Preposition) && limit[0].is(C::AtMost) && found.after.is_empty())
            && !found.before.ends(&[C::For]);
        let effect = Clause { body: found.before.without(&[C::Only]), ..clause.clone() };
        (is_window && !effect.body.is_empty()).then(|| Part {
            condition: Logic::all([part.condition.clone(), Some(Logic::Clause(Clause::noun(limit)))]),
            necessary: part.necessary || !clause.negated && part.condition.is_none(),
            effect_words: effect.words(),
            effect: Logic::Clause(effect),
            ..part.clone()
        })
    }

    /// The quantity that a limit is about, named by the words around it.
    fn limited(&mut self, found: &Threshold) -> Option<Subject> {
        let Threshold { before, limits, after } = found;
        let after = after.trimmed().skipping(&[C::Close]);
        let is_tangled =
            |words: &[Word]| words.has_any(&[C::If, C::Unless, C::Or, C::Roughly]) || threshold(words).is_some();
        if before.ends(&[C::No, C::Not]) && !before.has_any(&MODALS)
            || is_tangled(before)
            || before.starts(&[C::Relative])
            || before.has(C::Numeral)
            || is_tangled(after)
            || before.ends(&[C::Plus, C::Minus, C::Times])
            || after.starts(&[C::Of]) && limits.unit().is_some_and(|unit| unit.name == "%") && before.ends(&[C::Be])
        {
            return None;
        }
        let unit = limits.unit();
        if unit.is_some_and(|unit| unit.dimension == "length") {
            return self.measured(named_quantity(before).or(Some(&before[..verb_at(before)?]))?, limits, false);
        }
        let (counted, rest) = after.split_at(
            after.find(&[C::Preposition, C::Per, C::Determiner, C::Comma, C::Relative]).unwrap_or(after.len()),
        );
        let owned = named_quantity(before)
            .filter(|_| unit.is_some() || !counted.ends(&[C::Plural]) || before.ends(&[C::Of, C::Be]));
        let name = match owned {
            Some(name) => [name, rest].concat(),
            None => {
                let measure = unit.map(|unit| {
                    if unit.is_money() {
                        "amount"
                    } else if unit.name == "%" {
                        "percentage"
                    } else {
                        unit.name
                    }
                });
                let measure = self.words(measure.unwrap_or_default());
                let lead = before.dropping(&[C::Preposition, C::Determiner, C::Be, C::Have, C::Relative, C::Comma]);
                let lead: Vec<Word> = lead.iter().map(|word| word.uncapitalised()).collect();
                let is_time = unit.is_some_and(|unit| unit.is_time());
                match (lead.find(&MODALS), rest.after(&[C::Of])) {
                    (_, Some(event)) if is_time => [&measure[..], counted, &self.words("since"), event].concat(),
                    _ if is_time && rest.starts(&[C::Timing]) && lead.has_any(&MODALS) => {
                        [&measure, counted, rest].concat()
                    }
                    (Some(_), _)
                        if counted.len() == 1 && unit.is_none() && !rest.has_any(&[C::Per, C::Indefinite, C::Each]) =>
                    {
                        let noun = &counted[0];
                        self.words(&format!(
                            "number of {}",
                            if noun.is(C::Plural) { noun.text.clone() } else { self.language.plural(&noun.text) }
                        ))
                    }
                    (Some(_), _) if !counted.is_empty() => [&measure, counted, rest].concat(),
                    (Some(modal), _) => {
                        [&measure[..], &self.words("to"), lead[modal..].skipping(&MODALS).skipping(&[C::Only]), rest]
                            .concat()
                    }
                    _ if !counted.is_empty() && before.ends(&[C::With]) => [&measure, counted, rest].concat(),
                    _ => [&measure, counted, lead.skipping(&[C::Determiner]), rest].concat(),
                }
            }
        };
        name.first()?;
        let at = self.number(&name).or_else(|| self.number(&[Token::joined(&name)]))?;
        self.fields[at].counted |= unit.is_none() && counted.ends(&[C::Plural]);
        self.text.resolved.push((self.here, [before, after].concat()));
        (self.text.compared, self.text.compared_in) = (Some(at), self.here);
        Some(self.subject(at))
    }

    /// What a clause that allows or demands an amount asks for: "a team may run at most five servers".
    /// It is unknown where the range of the field says it all.
    pub(super) fn plain_limit(&mut self, clause: &Clause, conditional: bool) -> Option<Expr> {
        let words = clause.words();
        let found = threshold(&words)?;
        let is_time = found.limits.unit().is_some_and(|unit| unit.is_time());
        let is_range = found.limits.amounts().count() > 1;
        let is_product = clause.subject.ends(&[C::System]) && !clause.body.starts(&[C::Supply, C::Pole]);
        let is_duty = clause.helpers.has(C::Must)
            && !is_product
            && !(is_time && !is_range && !clause.subject.ends(&PEOPLE) && !found.after.starts(&[C::Timing, C::Of]));
        let holds =
            clause.body.starts(&[C::Supply, C::Have, C::Contain, C::Set]) && !conditional && (!is_time || is_range);
        let limits = clause.helpers.has(C::Can)
            || is_duty
            || holds
            || !conditional
                && (words.has(C::Cap)
                    || clause.body.starts(&[C::Pole]) && clause.helpers.has(C::Be) && found.before.is_empty());
        let is_in_subject = !found.before.is_empty() && found.before.len() < clause.subject.len();
        if !limits || is_in_subject || !self.mentioned_results(&words).is_empty() {
            return None;
        }
        // "The photo must be a JPEG file of at most 5 MB" asks for two things.
        let kind = found.before.get(clause.subject.len() + clause.helpers.len()..).unwrap_or_default().dropping(&[
            C::Of,
            C::Comma,
            C::With,
        ]);
        let (subject, kind) = match found
            .limits
            .unit()
            .filter(|_| clause.helpers.has(C::Be) && kind.starts(&[C::Indefinite]) && !clause.negated)
        {
            Some(unit) if unit.dimension != "length" => {
                let at = self.number(&[&clause.subject[..], &self.words(unit.dimension)].concat())?;
                (
                    self.subject(at),
                    self.flag_cause(&Clause { helpers: self.words("is"), body: kind.to_vec(), ..clause.clone() }),
                )
            }
            _ => (self.limited(&found)?, None),
        };
        let test = simplified(not_if(clause.negated, self.test(&subject, &found.limits)?));
        let bound = |part: Expr| match part.kind {
            ExprKind::Compare(relation, _, limit) if let ExprKind::Number(value) = limit.kind => {
                Some((relation, value))
            }
            _ => None,
        };
        let bounds: Option<Vec<(Relation, _)>> = conjuncts(test.clone()).into_iter().map(bound).collect();
        let Some((bounds, at)) = bounds.zip(subject.field).filter(|_| !conditional) else {
            return Some(all(kind.into_iter().chain([test])));
        };
        bounds.into_iter().for_each(|(relation, value)| self.bound(at, relation, value));
        if self.pass == Pass::Final {
            self.note_declared(at);
        }
        Some(kind.unwrap_or(ExprKind::Unknown.into()))
    }

    /// The clause as one yes/no result, unless that would bury a calculation or what it does to another result.
    pub(super) fn plain_effect(&mut self, clause: &Clause, conditional: bool) -> Option<Effect> {
        let words = clause.words();
        let is_money = |word: &Word| word.unit().is_some_and(|unit| unit.is_money() || unit.name == "%");
        let is_priced = words.iter().any(is_money)
            || words.has_any(&[C::Free, C::Factor, C::Scale])
            || words
                .iter()
                .filter_map(|word| word.detail(C::Levy))
                .any(|result| words.has_digits() || self.fields.named(result).is_some());
        let has_prices = self.latest_number(self.words("euros")[0].unit()).is_some() || self.price().is_some();
        let calculates =
            words.has_any(&ARITHMETIC) || words.has_any(&[C::Per, C::Rounded]) && (words.has_digits() || has_prices);
        let is_field = !self.fields.meant_by(&clause.subject, &|field| field.declared || field.assigned).is_empty();
        let is_whole = !clause.subject.is_empty() && !clause.is_noun() && !self.is_background(clause)
            || conditional && words.len() > 1;
        let is_faithful = is_whole
            && !(is_priced && (has_prices || words.has(C::Or)))
            && !(is_field && words.has_digits())
            && !(!conditional
                && (calculates
                    || is_priced && words.has_digits()
                    || words.has_any(&RELATIONS) && words.has_digits() && !clause.helpers.has(C::Shall)))
            && threshold(&clause.subject).is_none()
            && !clause.subject.starts(&[C::Relative])
            && !words.has_any(&[C::If, C::Unless, C::Only, C::Otherwise, C::Colon])
            && (self.mentioned_results(&words).is_empty()
                || !(words.has_digits()
                    || is_priced
                    || calculates
                    || words.has_any(&[C::Increase, C::Decrease, C::Subtract, C::Set, C::Compute])
                    || clause.negated && words.has(C::Charge)
                    || is_field && clause.helpers.has(C::Be) && !clause.body.starts(&[C::Past])))
            && !self.hides_a_denial(clause);
        is_faithful.then(|| self.flag_effect(clause))?
    }
}
