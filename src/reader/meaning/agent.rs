//! Subjects that turn out to be conditions or counts once the fields are known:
//! "express delivery doubles the price", "each claim adds 60".

use super::Meaning;
use super::fields::{Sort, only};
use crate::reader::grammar::{Action, Amount, Change, Clause, Logic, Opening, Part, action, amount, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};

impl Meaning<'_> {
    /// A part for each effect, if some subject names what brings the effect about.
    pub(super) fn by_agent(&self, part: &Part) -> Option<Vec<Part>> {
        let clauses = part.effect.clauses();
        let each = |clause: &&Clause| {
            let (condition, subject) = match self.agent(clause) {
                Some(rest) => (Some(Logic::Clause(Clause::noun(&clause.subject))), rest),
                None => (None, clause.subject.clone()),
            };
            let effect = Clause { subject, ..(*clause).clone() };
            Part {
                condition: Logic::all([part.condition.clone(), condition]),
                effect_words: effect.words(),
                effect: Logic::Clause(effect),
                ..part.clone()
            }
        };
        let is_plain = matches!(part.effect, Logic::Clause(_) | Logic::All(_));
        (is_plain && clauses.iter().any(|clause| self.agent(clause).is_some()))
            .then(|| clauses.iter().map(each).collect())
    }

    /// "Compensation is due only if ..." sets the amount aside elsewhere.
    pub(super) fn withheld_elsewhere(&self, part: &Part) -> Option<Part> {
        let Logic::Clause(clause) = &part.effect else { return None };
        let denial = Clause { negated: true, ..clause.clone() };
        let cancels = action(&denial).is_some_and(|found| self.changes_number(&found, &denial));
        (part.necessary && !clause.negated && cancels).then(|| Part {
            opening: Opening::However,
            condition: part.condition.clone().map(|condition| condition.negated_if(true)),
            necessary: false,
            effect: Logic::Clause(denial),
            effect_words: part.effect_words.clone(),
        })
    }

    /// What is left of the subject, if it is a condition.
    fn agent(&self, clause: &Clause) -> Option<Vec<Word>> {
        let subject = clause.subject.skipping(&[C::Determiner]);
        if subject.is_empty()
            || subject.iter().any(|word| word.is(C::Number) && (subject.len() == 1 || subject[1].spaced))
            || subject.ends(&[C::System, C::Pronoun, C::There])
        {
            return None;
        }
        let found = action(&Clause { subject: Vec::new(), ..clause.clone() });
        let has_value = clause.body.has_any(&[C::Number, C::Free, C::Scale, C::Factor]);
        let is_field = self
            .fields
            .named(&subject.text())
            .is_some_and(|at| self.fields[at].sort != Sort::Flag && (self.fields[at].declared || self.fields[at].used));
        let is_cause =
            self.values_in(subject).is_some() || self.known_flag(subject).is_some_and(|at| self.fields[at].declared);
        let acts = !clause.helpers.has(C::Be)
            && clause.body.len() > 1
            && clause.body.starts(&[C::Scale, C::Add, C::Subtract, C::Increase, C::Decrease, C::Multiply, C::Cost])
            && !clause.body.is_at(1, &[C::By, C::To])
            && !clause.subject.starts(&[C::Each])
            && !subject.is_just(&[C::Anyone, C::Thing])
            && self.fields.meant_by(subject, &|field| field.sort == Sort::Number).is_empty();
        let adjusts = found.as_ref().is_some_and(|found| matches!(found.change, Change::Adjust(_)));
        let brings_about = if adjusts { is_cause || acts } else { is_cause && action(clause).is_some() };
        if is_field || !has_value || !brings_about {
            return None;
        }
        let names_result = subject.len() > 1 && subject.ends(&[C::Charge, C::Delivery]) && !adjusts;
        Some(if names_result { subject[subject.len() - 1..].to_vec() } else { Vec::new() })
    }

    /// The action with its amount taken once for each of what the subject counts, if it counts anything.
    pub(super) fn for_each(&self, action: &Action, clause: &Clause) -> Option<Action> {
        let counted =
            clause.subject.after(&[C::Each]).filter(|_| !clause.helpers.has(C::Be) || clause.body.starts(&[C::Pay]))?;
        let Amount::Rate(mut rate) = amount(&[&self.words("1 per"), counted].concat())? else { return None };
        let counts = self.rate_counter(&rate).is_some()
            || rate.above.is_some()
            || clause.body.starts(&[C::Add, C::Increase, C::Decrease]);
        rate.price = action.amount.clone();
        let is_own = action.target.span() == clause.subject.span();
        let target = if is_own { Vec::new() } else { action.target.clone() };
        let change = if rate.above.is_some() && action.change == Change::Charge {
            Change::Adjust(crate::model::syntax::Arith::Add)
        } else {
            action.change
        };
        counts.then_some(Action { target, change, amount: Amount::Rate(rate) })
    }

    /// In "the fee is 3% of the sales if they are high", the pronoun stands for the operand.
    pub(super) fn operand_of(&self, effect: &Logic) -> Option<Vec<Word>> {
        let found =
            action(effect.clauses().first()?).filter(|found| !is_entity(&found.target) && !found.target.is_empty())?;
        let mut read = Vec::new();
        super::number::operands(&found.amount, &mut read);
        only(read.into_iter())
            .filter(|name| !name.is_empty() && !matches!(found.amount, Amount::Name(_)))
            .map(<[Word]>::to_vec)
    }
}
