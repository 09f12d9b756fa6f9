//! Effects on numbers: which result they change, and how.

use super::calculation::growth;
use super::fields::{Field, Sort, only};
use super::logic::{arith, effect, names, number};
use super::priority::Rule;
use super::{Effect, Meaning, Pass, Remark};
use crate::model::syntax::Arith;
use crate::reader::grammar::{Action, Amount, Change, Clause, Opening, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Unit, Word, Words};

/// How many of the latest results a sentence that names none can mean.
const RECENT: usize = 8;

fn is_number(field: &Field) -> bool {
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
                    && (known(name)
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
        let found = self.fields.meant_by(target, &is_result);
        let delivery = || {
            only(
                self.fields
                    .with_stem(self.words("shipping")[0].detail(C::Same)?)
                    .filter(|at| is_result(&self.fields[*at])),
            )
        };
        let is_free = (clause.body.has(C::Free) || clause.negated && clause.body.starts(&[C::Pay]))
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
            named.or_else(|| self.price().or_else(charge).filter(|_| is_free))
        }
    }

    /// The result that "pays 5" or "is free" is about.
    pub(super) fn price(&self) -> Option<usize> {
        let is_price =
            |at: &usize| self.fields[*at].words.has(C::Price) && is_number(&self.fields[*at]) && self.fields[*at].based;
        let recent = self.text.results.iter().rev().take(RECENT).copied().find(is_price);
        recent.or_else(|| only(self.prices.iter().take(RECENT).copied()))
    }

    fn latest_number(&self, unit: Option<Unit>) -> Option<usize> {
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
        let reads_itself = names(&value.expr).contains(&self.fields[at].name.as_str());
        let scales = matches!(op, Some(Arith::Multiply | Arith::Divide)) || op.is_some() && is_relative || reads_itself;
        let at = if op.is_some() || reads_itself { self.adjustable(at, scales)? } else { at };
        *granted |= matches!(change, Change::Grant | Change::Charge)
            && !action.target.is_empty()
            && action.target.span() != clause.subject.span()
            || clause.subject.starts(&[C::Indefinite]) && change != Change::Set && !is_entity(&clause.subject);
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

    /// "Members get a 10% discount" lowers the price, where no calculation uses the discount.
    fn folded_into_price(&mut self, action: &Action) -> Option<(usize, Option<Arith>)> {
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

    fn target(&mut self, action: &Action, clause: &Clause) -> Option<usize> {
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
            return by_name.or_else(|| self.latest_number(unit)).or_else(|| self.create(&named?, Sort::Number));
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
    fn adjustable(&mut self, at: usize, scales: bool) -> Option<usize> {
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
        let copy = self.fields.named(&name).or_else(|| self.create(&self.words(&name), Sort::Number))?;
        self.fields[at].assigned = false;
        self.fields[at].unit.into_iter().for_each(|unit| self.fields.set_unit(copy, unit));
        self.text.adjusted.insert(at, copy);
        let effects = vec![self.record(copy, None, self.name(at))];
        self.place(Rule { opening: Opening::Default, condition: None, effects, granted: false });
        Some(copy)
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
