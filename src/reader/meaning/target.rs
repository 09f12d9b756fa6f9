//! Which result an effect on a number changes.

use super::fields::{Field, Sort, only};
use super::number::{is_number, operands};
use super::priority::Rule;
use super::{Meaning, Pass, Remark};
use crate::model::syntax::Arith;
use crate::reader::grammar::{Action, Amount, Change, Clause, Opening, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, Unit, Word, Words};

impl Meaning<'_> {
    /// "Members get a 10% discount" lowers the price, where no calculation uses the discount.
    pub(super) fn folded_into_price(&mut self, action: &Action) -> Option<(usize, Option<Arith>)> {
        let ops = [(C::Reduction, Arith::Subtract), (C::Off, Arith::Subtract), (C::Surcharge, Arith::Add)];
        let is_extra = matches!(action.change, Change::Adjust(Arith::Add)) && action.target.ends(&[C::Charge]);
        let op = ops
            .into_iter()
            .find(|(class, _)| action.target.ends(&[*class]))
            .map(|(_, op)| op)
            .or(is_extra.then_some(Arith::Add))?;
        let name = if action.target.is_just(&[C::Off]) { self.words("discount") } else { action.target.clone() };
        let own = self.fields.meant_by(&name, &is_number);
        let stands_alone = own.iter().any(|at| {
            self.fields[*at].used || self.fields[*at].declared || self.fields[*at].tested || self.stated.contains(at)
        });
        let price = self.price().filter(|at| {
            action.change != Change::Set
                && !stands_alone
                && !own.contains(at)
                && !self.fields[*at].occasional
                && (op == Arith::Add || !self.fields[*at].words.has(C::Delivery))
        })?;
        if self.pass == Pass::Final {
            self.remark(Remark::Assumed(format!(
                "The {} was taken to change “{}”.",
                if action.target.ends(&[C::Off]) {
                    "discount".to_owned()
                } else {
                    action.target.skipping(&[C::Determiner]).text()
                },
                self.fields[price].name
            )));
        }
        (self.pass == Pass::Final).then_some((price, Some(op)))
    }

    pub(super) fn target(&mut self, action: &Action, clause: &Clause) -> Option<usize> {
        let unit = if let Amount::Quantity(_, unit, _) = action.amount.first() { *unit } else { None };
        let mut words = action.target.clone();
        if is_entity(&words)
            && matches!(action.change, Change::Adjust(_))
            && self.fields.named(&words.text()).is_none_or(|at| !self.fields[at].based)
            && clause.subject.span() == words.span()
        {
            // "Long stays are discounted by 15%" is about their price.
            return self.price();
        } else if words.is_just(&[C::Off]) {
            words = self.words("discount");
        } else if words.is_empty()
            && action.change == Change::Charge
            && clause.subject.ends(&[C::System])
            && clause.body[0].stem == "pay"
        {
            words = self.words("payout");
        } else if words.is_empty() && action.change == Change::Charge {
            let thing = clause.subject.last().filter(|word| {
                !word.is_any(&PEOPLE) && !word.is_any(&[C::Pronoun, C::System]) && clause.body.starts(&[C::Cost])
            });
            let is_free =
                |noun: &&&Word| self.fields.meant_by(std::slice::from_ref(noun), &|field| field.declared).is_empty();
            let noun =
                self.price_words.iter().find(is_free).map_or("price".to_owned(), |noun| noun.text.to_lowercase());
            let name = self.words(&format!(
                "{} {noun}",
                thing.map_or_else(String::new, |word| self.language.singular(&word.text))
            ));
            let shared = self.price().filter(|at| thing.is_none() || self.fields[*at].key.owners.is_empty());
            return only(self.fields.meant_by(&name, &|field| field.based).into_iter())
                .or(shared)
                .or_else(|| self.result(&name, action));
        } else if words.is_empty() {
            let named =
                unit.filter(|unit| !unit.is_money() && *unit != Unit::PERCENT).map(|unit| self.words(unit.name));
            let by_name = named.as_ref().and_then(|name| {
                only(self.fields.with_stem(&name.first()?.stem).filter(|at| self.fields[*at].assigned))
            });
            let is_money = unit.is_some_and(Unit::is_money);
            let extra = (is_money && action.change == Change::Adjust(Arith::Add)).then(|| self.words("surcharge"));
            // What someone gets is not what they pay.
            let is_given = (is_money || matches!(action.amount, Amount::Arith(..)))
                && action.change == Change::Grant
                && (clause.subject.ends(&PEOPLE)
                    || clause.subject.ends(&[C::Plural]) && matches!(action.amount, Amount::Arith(..)));
            let latest = self.latest_number(unit).filter(|at| !(is_given && self.fields[*at].words.has(C::Price)));
            let payment = is_given.then(|| self.words("payout"));
            return by_name.or(latest).or_else(|| self.number(&named.or(extra).or(payment)?));
        }
        // "3 extra days" are added to the result that is in days, and "5 extra points" to the score.
        if matches!(action.change, Change::Adjust(_))
            && let [noun] = &words[..]
            && self.fields.meant_by(&words, &|field| field.based || field.used).is_empty()
            && let Some(at) = self.latest_number(None).filter(|at| {
                let field = &self.fields[*at];
                noun.unit().is_some() && noun.unit() == field.unit || noun.stem == "point" && field.key.has("scor")
            })
        {
            return Some(self.named_by(&words, at));
        }
        // In "parking costs 2", the subject is what is paid for.
        let is_input = !self.fields.meant_by(&words, &|field| field.declared).is_empty();
        if matches!(action.amount, Amount::Bands(_)) && is_input {
            let charge = Action { target: Vec::new(), change: Change::Charge, amount: action.amount.clone() };
            return self.target(&charge, &Clause::default());
        }
        if action.change == Change::Charge
            && words.is_just(&[C::Gerund])
            && !words.has(C::Charge)
            && words.span() == clause.subject.span()
        {
            return self.target(
                &Action { target: Vec::new(), ..action.clone() },
                &Clause { subject: Vec::new(), ..clause.clone() },
            );
        }
        let kept = self
            .fields
            .named(&super::names::written(words.skipping(&[C::Determiner])))
            .is_some_and(|at| self.fields[at].used || self.fields[at].declared);
        if !kept
            && words.skipping(&[C::Determiner]).len() > 1
            && words.skipping(&[C::Determiner]).starts(&[C::Base])
            && !self.names_a_value(&words)
        {
            words = words.without(&[C::Base]);
        }
        let at = self.result(&words, action)?;
        if action.change == Change::Set {
            self.stated.insert(at);
        }
        Some(at)
    }

    /// "Standard delivery" is no base value where there is also "express delivery".
    fn names_a_value(&self, words: &[Word]) -> bool {
        words.ends(&[C::Delivery])
            && words.iter().any(|word| word.is(C::Base) && self.values_in(std::slice::from_ref(word)).is_some())
    }

    /// The result with this name. A name that only resembles that of an input, or of an operand, is another field.
    fn result(&mut self, words: &[Word], action: &Action) -> Option<usize> {
        let name = super::names::written(words.skipping(&[C::Determiner])).to_lowercase();
        let mut read = Vec::new();
        operands(&action.amount, &mut read);
        let read: Vec<String> = read
            .into_iter()
            .map(|words| super::names::written(words.skipping(&[C::Determiner])).to_lowercase())
            .collect();
        let adjusts = matches!(action.change, Change::Adjust(_)) || read.iter().any(String::is_empty);
        let causes: Vec<String> = self.text.causes.iter().map(|at| self.fields[*at].name.to_lowercase()).collect();
        let fits = |field: &Field| {
            let own = field.name.to_lowercase();
            is_number(field)
                && (own == name
                    || !read.contains(&own)
                        && (adjusts || field.assigned || !field.declared && !field.tested && !causes.contains(&own)))
        };
        self.find(words, &fits).or_else(|| self.create(words, Sort::Number))
    }

    /// The field to adjust. An input is not changed: a result that starts as its copy is.
    pub(super) fn adjustable(&mut self, at: usize, scales: bool) -> Option<usize> {
        if let Some(copy) = self.text.adjusted.get(&at) {
            return Some(*copy);
        }
        let field = &self.fields[at];
        if self.pass != Pass::Final
            || field.based
            || !(scales
                || field.declared
                || field.tested
                || field.words.ends(&[C::Price]) && !field.words.ends(&[C::Same]))
        {
            return Some(at);
        }
        let name = format!("final {}", field.name);
        let name = self.words(&name);
        let copy = self.fields.named(&name.text()).or_else(|| self.create(&name, Sort::Number))?;
        self.fields[at].assigned = false;
        self.fields[at].unit.into_iter().for_each(|unit| self.fields.set_unit(copy, unit));
        self.text.adjusted.insert(at, copy);
        let effects = vec![self.record(copy, None, self.name(at))];
        self.place(Rule { opening: Opening::Default, condition: None, effects, granted: false });
        Some(copy)
    }
}
