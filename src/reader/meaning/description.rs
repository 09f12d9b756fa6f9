//! Sentences that describe a field: its type, range, values and limits.

use super::choice::{is_plain_value, value_words};
use super::fields::{Field, Sort};
use super::logic::{all, any, not_if};
use super::measure::Subject;
use super::{Effect, Expr, Meaning, Pass, Remark};
use crate::model::syntax::{Bound, ExprKind, Function, Relation};
use crate::reader::grammar::{Amount, Clause, Facet, Logic, Part, Predicate, amount, clause_at, is_entity, predicate};
use crate::reader::language::Class as C;
use crate::reader::words::{MODALS, PEOPLE, Token, Word, Words};
use rust_decimal::Decimal;

/// What a description asks for besides the facts that the field keeps.
#[derive(Default)]
pub struct Demands {
    pub checks: Vec<Expr>,
    pub caps: Vec<Effect>,
}

/// The facets of a clause that limits or types its subject, rather than sets it.
pub fn description(clause: &Clause) -> Option<Predicate> {
    let obliges = clause.helpers.has_any(&[C::Must, C::Can]) || clause.negated;
    let body = clause.body.skipping(&[C::Only]);
    let body = if body.starts(&[C::Have, C::Contain])
        && (obliges || body.iter().any(|word| word.unit().is_some_and(|unit| unit.dimension == "length")))
    {
        &body[1..]
    } else {
        body
    };
    let found = predicate(body)?;
    let is_length = found.unit().is_some_and(|unit| unit.dimension == "length");
    let is_name = matches!(found.value(), Some(Amount::Name(_)));
    let is_plain = found.value().is_some() && !is_length && (!clause.negated || is_name && !obliges);
    let is_deed =
        is_name && (body.starts(&[C::Past]) || clause.subject.ends(&[C::Personal]) || clause.subject.ends(&PEOPLE));
    (!is_plain && !is_deed && !clause.subject.is_empty()).then_some(found)
}

impl Meaning<'_> {
    /// "The zone is A, B or C", "the term is 12, 24 or 36 months".
    pub(super) fn list_of_values(&mut self, part: &Part) -> Option<()> {
        let clauses = part.effect.clauses();
        let first = clauses
            .first()
            .filter(|first| clauses.len() > 1 && !first.subject.is_empty() && first.subject.len() <= 5)?;
        let alike = clauses.iter().all(|clause| clause.subject.span() == first.subject.span() && !clause.negated);
        let offered = first.helpers.has(C::Colon)
            || first.body.starts(&[C::OneOf])
            || first.helpers.is_empty()
            || first.subject.ends(&[C::Plural]) && first.subject.ends(&[C::Category]);
        let says_is = first.helpers.has_any(&[C::Be, C::Colon])
            || first.helpers.is_empty() && !first.body.starts(&[C::Verb, C::Have]);
        let values: Vec<&[Word]> =
            clauses.iter().map(|clause| value_words(clause).skipping(&[C::Indefinite, C::By])).collect();
        if !alike || !says_is || !(offered || matches!(part.effect, Logic::Any(_))) {
            return None;
        }
        if values.iter().all(|value| value.is_just(&[C::Number])) {
            return self.list_of_numbers(&first.subject, &values);
        }
        if values.len() == 2 && values.iter().all(|value| value.is_just(&[C::True, C::False])) {
            return self.declare_flag(&first.subject);
        }
        let are_events = values.iter().all(|value| value.starts(&[C::Past]))
            && !first.subject.ends(&[C::Category])
            && first.helpers.has_any(&MODALS);
        if are_events
            || !values
                .iter()
                .all(|value| is_plain_value(value) && predicate(value).is_none_or(|found| found.value().is_some()))
        {
            return None;
        }
        let subject = self.singular(&first.subject);
        let at = self
            .find(&subject, &|field| field.sort == Sort::Choice && field.key == super::names::Key::of_noun(&subject))
            .or_else(|| self.create(&subject, Sort::Choice))?;
        values.into_iter().for_each(|value| drop(self.add_value(at, value)));
        self.note_declared(at);
        Some(())
    }

    pub(super) fn singular(&self, noun: &[Word]) -> Vec<Word> {
        match noun.split_last().filter(|(last, _)| last.is(C::Plural) && last.is(C::Category)) {
            Some((last, rest)) => {
                [rest.without(&[C::Pole]), vec![last.respelled(&self.language.singular(&last.text))]].concat()
            }
            None => noun.to_vec(),
        }
    }

    fn list_of_numbers(&mut self, subject: &[Word], values: &[&[Word]]) -> Option<()> {
        let at = self.number(subject)?;
        let subject = self.subject(at);
        let tests = values
            .iter()
            .map(|value| self.facet_test(&subject, &Facet::Compare(Relation::Equal, amount(value)?)))
            .collect::<Option<Vec<_>>>()?;
        let numbers = || values.iter().filter_map(|value| value[0].value);
        self.bound(at, Relation::AtLeast, numbers().min()?);
        self.bound(at, Relation::AtMost, numbers().max()?);
        self.fields[at].integer = Some(numbers().all(|value| value.is_integer()));
        self.note_declared(at);
        // The range says it all where no whole number in it is left out.
        let distinct: std::collections::BTreeSet<Decimal> = numbers().collect();
        let span = distinct.last()? - distinct.first()? + Decimal::ONE;
        if self.fields[at].integer != Some(true) || span != distinct.len().into() {
            self.add(crate::model::syntax::StatementKind::Require(any(tests)));
        }
        Some(())
    }

    pub(super) fn declare_flag(&mut self, subject: &[Word]) -> Option<()> {
        let (at, _) = self.flag(subject.skipping(&[C::Determiner, C::If]))?;
        self.note_declared(at);
        Some(())
    }

    pub(super) fn note_declared(&mut self, at: usize) {
        self.fields[at].declared = true;
        if self.pass == Pass::Final && self.fields[at].described_in.last() != Some(&self.here) {
            self.fields[at].described_in.push(self.here);
        }
    }

    /// Whether the clause surely declares an input, whatever the rest of the text says.
    pub(super) fn is_firm(found: &Predicate, part: &Part) -> bool {
        let limits =
            part.effect.clauses().into_iter().filter_map(description).map(|each| each.amounts().count()).sum::<usize>();
        let plain = found.amounts().all(|amount| matches!(amount, Amount::Quantity(..)));
        let sets = part.effect.clauses().into_iter().any(|clause| description(clause).is_none());
        plain && !sets && (found.states_type() || limits > 1)
    }

    /// "Hours since payment is a whole number": a quantity under its full name, which the grammar would take apart.
    pub(super) fn describe_by_name(&mut self, words: &[Word]) -> Option<()> {
        let (name, rest) = words.split_at(words.iter().rposition(|word| word.is(C::Be))?);
        let name = name.skipping(&[C::Determiner]);
        let at = self.fields.named(&(name.len() > 2 && !name.is_glossed()).then(|| name.text())?)?;
        let clause = clause_at(&[&[Token::joined(name)][..], rest].concat(), 1);
        let is_input = self.fields[at].sort == Sort::Number && !self.fields[at].assigned;
        // A name that is one word to the grammar is never found by it, whatever is said.
        let is_sealed = self.fields[at].words.len() == 1;
        let is_type = |found: &Predicate| found.states_type() && found.amounts().count() == 0;
        let found = description(&clause).filter(|found| is_input && (is_sealed || is_type(found)))?;
        self.describe(&clause, &found, false).map(drop)
    }

    pub(super) fn describe(&mut self, clause: &Clause, found: &Predicate, conditional: bool) -> Option<Demands> {
        if found.facets.iter().any(|facet| matches!(facet, Facet::Flag)) {
            return self.declare_flag(&clause.subject).map(|()| Demands::default());
        }
        let subjects = match self.quantified(&clause.subject).filter(|(_, every)| *every) {
            Some((members, _)) => members.into_iter().map(|at| self.subject(at)).collect(),
            None => vec![self.described(clause, found)?],
        };
        let mut demands = Demands::default();
        for subject in subjects {
            if let Some(at) = subject.field.filter(|_| found.noun().ends(&[C::Plural]) && found.unit().is_none()) {
                self.fields[at].counted = true;
            }
            if clause.negated && found.facets.len() > 1 {
                demands.checks.push(not_if(true, self.test(&subject, found)?));
                continue;
            }
            for facet in &found.facets {
                self.apply(&subject, facet, clause, found, conditional, &mut demands)?;
            }
        }
        Some(demands)
    }

    fn described(&mut self, clause: &Clause, found: &Predicate) -> Option<Subject> {
        let subject = &clause.subject[..];
        let holds = clause.body.starts(&[C::Have, C::Contain])
            || clause.body.starts(&[C::Verb])
                && clause.helpers.is_just(&[C::Can])
                && found.noun().ends(&[C::Plural])
                && !clause.body.starts(&[C::Comparing]);
        let is_name = matches!(amount(subject), Some(Amount::Name(_)))
            && !holds
            && found.measure.is_none()
            && found.unit().is_none_or(|unit| unit.dimension != "length")
            && !found.facets.iter().any(|facet| matches!(facet, Facet::Text));
        // A second full range belongs to a second field, however alike the names.
        let own = super::names::Key::of_noun(subject);
        let rival = |field: &Field| field.declared && field.key != own;
        let is_another = found.amounts().count() > 1
            && self.pass == Pass::Declarations
            && self.fields.meant_by(subject, &|_| true).iter().all(|at| rival(&self.fields[*at]));
        let is_counted = subject.ends(&[C::Thing])
            && (found.states_type()
                || clause.helpers.has(C::Colon)
                || subject.ends(&[C::Plural]) && found.unit().is_none());
        if is_name
            && (is_another && !is_entity(subject) || is_counted)
            && let Some(at) = self.create(subject, Sort::Number)
        {
            return Some(self.subject(at));
        }
        // "There is a minimum charge of 15" limits the price, whatever that is called.
        let is_new = self.fields.meant_by(subject, &|_| true).is_empty();
        let limits_price = subject.skipping(&[C::Determiner]).is_just(&[C::Price])
            && found.facets.len() == 1
            && !subject.ends(&[C::Stated]);
        match self.price().filter(|_| is_name && is_new && limits_price) {
            Some(at) => Some(self.subject(at)),
            None => self.measured(subject, found, holds),
        }
    }

    fn apply(
        &mut self,
        subject: &Subject,
        facet: &Facet,
        clause: &Clause,
        whole: &Predicate,
        conditional: bool,
        demands: &mut Demands,
    ) -> Option<()> {
        let field = subject.field;
        let is_result = field.is_some_and(|at| self.fields[at].is_result());
        let keeps = field.filter(|_| !conditional);
        match (facet, keeps.filter(|_| !clause.negated)) {
            (Facet::Integer, Some(at)) => self.fields[at].integer = Some(true),
            (Facet::Decimal, Some(at)) => self.fields[at].integer = self.fields[at].integer.or(Some(false)),
            (Facet::Text, Some(_)) => {}
            (Facet::Unit(unit), Some(at)) => self.fields.set_unit(at, *unit),
            (Facet::Step(step), Some(at)) => self.fields[at].step = Some(*step),
            (Facet::Remainder(Amount::Quantity(step, ..), 0), Some(at))
                if !step.is_integer() && step.is_sign_positive() =>
            {
                self.fields[at].step = Some(*step)
            }
            (Facet::Compare(relation, other), _) => {
                let relation = if clause.negated { relation.negated() } else { *relation };
                let limit = self.operand(subject, other)?;
                let is_bound = !matches!(relation, Relation::Unequal)
                    && (relation != Relation::Equal || field.is_some_and(|at| self.fields[at].sort == Sort::Text));
                match (field, &limit.kind) {
                    (Some(_), _) if is_result && !conditional && whole.states_type() => {}
                    (Some(at), _)
                        if is_result
                            && matches!(relation, Relation::AtMost | Relation::AtLeast)
                            && self.is_cap(at, clause) =>
                    {
                        let function = if relation == Relation::AtMost { Function::Min } else { Function::Max };
                        let capped = ExprKind::Call(function, vec![self.name(at), limit]).into();
                        demands.caps.push(self.record(at, None, capped));
                        return Some(());
                    }
                    (Some(at), ExprKind::Number(value)) if !conditional && !is_result && is_bound => {
                        self.bound(at, relation, *value)
                    }
                    _ => {
                        demands.checks.push(super::logic::compare(subject.value.expr.clone(), relation, limit));
                        return Some(());
                    }
                }
            }
            _ => {
                if let (Facet::Remainder(..), Some(at)) = (facet, field)
                    && !self.fields[at].fractional
                    && subject.value.unit.is_none_or(|unit| !unit.is_money())
                {
                    self.fields[at].integer = self.fields[at].integer.or(Some(true));
                }
                demands.checks.push(all([not_if(clause.negated, self.facet_test(subject, facet)?)]));
                return Some(());
            }
        }
        // One limit alone may turn out to be the cap of a result.
        if self.pass != Pass::Survey {
            field.into_iter().for_each(|at| self.note_declared(at));
        }
        Some(())
    }

    /// Whether a limit on a result changes the result, or rejects the input that would pass it.
    fn is_cap(&mut self, at: usize, clause: &Clause) -> bool {
        let field = &self.fields[at];
        let obliges = clause.helpers.has(C::Must) && !clause.body.has(C::Cap);
        if obliges && !field.words.has_any(&[C::Charge, C::Unit]) {
            let message = format!("Input that takes “{}” past this limit was taken to be rejected.", field.name);
            let suggestion = format!("Write “{} is capped at …” or “The input is rejected if {0} …”.", field.name);
            self.doubt(message, suggestion);
            return false;
        }
        if obliges {
            self.remark(Remark::Assumed(format!(
                "“{}” is held at this limit; no input is rejected for it.",
                field.name
            )));
        }
        true
    }

    /// Narrows the range of the field.
    pub(super) fn bound(&mut self, at: usize, relation: Relation, value: Decimal) {
        if self.pass != Pass::Final {
            return;
        }
        self.text.bounds.push((self.here, (at, relation, value)));
        let range = &mut self.fields[at].range;
        let new = Bound { value, excluded: matches!(relation, Relation::Less | Relation::Greater) };
        if !matches!(relation, Relation::Less | Relation::AtMost)
            && range.low.is_none_or(|low| (low.value, low.excluded) < (value, new.excluded))
        {
            range.low = Some(new);
        }
        if !matches!(relation, Relation::Greater | Relation::AtLeast)
            && range.high.is_none_or(|high| (high.value, !high.excluded) > (value, !new.excluded))
        {
            range.high = Some(new);
        }
    }

    /// "The maximum fee is 50" as "the fee is at most 50", unless the text uses a maximum fee of its own.
    pub(super) fn as_limit(&self, clause: &Clause, conditional: bool) -> Option<Clause> {
        // "We reimburse at most 500 per claim".
        if let Some(limit) =
            clause.body.after(&[C::Levy, C::Pay]).filter(|limit| limit.starts(&[C::AtMost, C::AtLeast]))
        {
            let name = clause.body[0]
                .detail(C::Levy)
                .map(str::to_owned)
                .or_else(|| Some(self.fields[self.price()?].name.clone()))?;
            let is_whole = limit.len() == 2 || limit.len() == 4 && limit.is_at(2, &[C::Per]) && limit.ends(&[C::Thing]);
            let made =
                is_whole.then(|| Clause { subject: self.words(&name), body: limit[..2].to_vec(), ..Clause::default() });
            return made.filter(|_| !clause.negated);
        }
        let (subject, body) = match clause
            .subject
            .around(&[C::Of])
            .filter(|_| clause.body.len() == 1 && clause.body.starts(&[C::Get, C::Pay]))
        {
            Some(found) => found,
            None if clause.subject.is_just(&[C::There]) || clause.subject.is_empty() => clause.body.around(&[C::Of])?,
            None => (&clause.subject[..], &clause.body[..]),
        };
        let (extreme, name) = subject
            .skipping(&[C::Determiner])
            .split_first()
            .filter(|(first, _)| first.is_any(&[C::Maximum, C::Minimum]))?;
        let name = name.skipping(&[C::Pole]);
        let is_used =
            self.fields.named(&subject.skipping(&[C::Determiner]).text()).is_some_and(|at| self.fields[at].used);
        let is_known = name.is_empty()
            || !self.fields.meant_by(name, &|field| field.sort != Sort::Choice).is_empty()
            || name.ends(&[C::Length])
            || name.is_just(&[C::Price]) && self.price().is_some();
        let relation = self.words(if extreme.is(C::Maximum) { "at most" } else { "at least" });
        let subject = if name.is_empty() { self.text.result_subject.clone() } else { name.to_vec() };
        (amount(body).is_some()
            && !is_used
            && !clause.negated
            && (is_known || !conditional && self.pass == Pass::Final && body.is_just(&[C::Number])))
        .then(|| Clause { subject, helpers: Vec::new(), body: [&relation, body].concat(), negated: false })
    }
}
