//! Checks that what a sentence was read as makes sense beside the rest of the text. Where the reader has had to guess which
//! field is meant, or has made something that nobody would write, it asks.

use super::account::Account;
use super::fields::{Field, Sort};
use super::overrides::{are_akin, telling};
use super::{Meaning, Remark};
use crate::reader::grammar::{Statement, verb_at};
use crate::reader::language::Class as C;
use crate::reader::layout::Form;
use crate::reader::words::{MODALS, PEOPLE, RELATIONS, Word, Words};

/// The nouns that say of a name that it is a number's.
const MEASURED: [C; 9] =
    [C::Quantity, C::Size, C::Charge, C::Price, C::Countable, C::Counted, C::Distinct, C::Length, C::Maximum];
/// A name of more words is too particular for another sentence to mean it without naming it.
const LONGEST_UNNAMED: usize = 4;
/// How many fields of other sentences a word is compared with.
const MOST_NEIGHBOURS: usize = 12;

/// A sentence's account, and those around it.
pub struct Place<'p> {
    pub own: &'p Account,
    pub earlier: &'p [Account],
    /// How many sentences set each field.
    pub setters: &'p [usize],
    /// The first sentence that has each field.
    pub first: &'p [usize],
}

fn doubt(message: String, suggestion: &str) -> Remark {
    Remark::Doubt { message, suggestion: suggestion.to_owned() }
}

fn is_measured(field: &Field) -> bool {
    field.declared || field.words.has_any(&MEASURED) || field.typed.details.calendar().is_some()
}

impl Meaning<'_> {
    pub(super) fn implausible(&self, place: &Place) -> Option<Remark> {
        let checks = [
            Self::torn,
            Self::mere_opening,
            Self::idle_exception,
            Self::bare_threshold,
            Self::unnamed_quantity,
            Self::odd_result,
            Self::odd_comparison,
            Self::loose_pronoun,
        ];
        checks.into_iter().find_map(|check| check(self, place))
    }

    fn sentence(&self) -> &[Word] {
        &self.entries[self.here].words
    }

    /// The first result of the sentence, if no other sentence has any of them.
    fn lone_result(&self, place: &Place) -> Option<&Field> {
        let is_lone = |at: &usize| place.setters[*at] == 1;
        place.own.set.first().filter(|_| place.own.set.iter().all(is_lone)).map(|at| &self.fields[*at])
    }

    /// Unlike things were given one verb, or limits one quantity that cannot meet them all.
    fn torn(&self, place: &Place) -> Option<Remark> {
        let Statement::Rules(parts) = &self.entries[self.here].statement else { return None };
        let logics = parts.iter().flat_map(|part| part.condition.iter().chain([&part.effect]));
        let is_strained = logics.flat_map(|logic| logic.clauses()).any(|clause| clause.body.has(C::Strained));
        let message = "It is not certain which parts of this sentence belong together.";
        (is_strained && !place.own.set.is_empty() || place.own.is_impossible)
            .then(|| doubt(message.to_owned(), "Split it into shorter sentences."))
    }

    /// A first sentence that demands nothing may only introduce the rules.
    fn mere_opening(&self, place: &Place) -> Option<Remark> {
        let (words, item) = (self.sentence(), &self.entries[self.here].item);
        let demands = item.named
            || words.has_digits()
            || words.has_any(&MODALS)
            || words.has_any(&[C::If, C::Unless, C::Wish, C::Get, C::Not]);
        let is_hinted =
            words.iter().take(4).any(|word| word.is(C::Scene) && (word.detail(C::Scene).is_some() || word.is(C::Past)));
        let message = "This was read as a rule, but may only say how things are today.";
        (item.opens_text
            && is_hinted
            && !demands
            && place.own.fields.iter().all(|at| self.fields[*at].sort == Sort::Flag))
        .then(|| doubt(message.to_owned(), "If it is a rule, write it with “shall”."))
    }

    /// "At 15 days, the gate is locked" hardly means that day alone.
    fn bare_threshold(&self, place: &Place) -> Option<Remark> {
        let [at, number, ..] = self.sentence() else { return None };
        let is_bare =
            at.text.eq_ignore_ascii_case("at") && number.is(C::Number) && number.is(C::Unit) && place.own.has_equality;
        let message = format!("“At {}” was read as exactly that.", number.text);
        is_bare.then(|| {
            Remark::Either(message, at.span, ["At or above", "At or below", "At exactly"].map(str::to_owned).into())
        })
    }

    /// The sentence speaks of other rules, but changes none of their results.
    fn idle_exception(&self, place: &Place) -> Option<Remark> {
        let (words, is_lone) = (self.sentence(), self.lone_result(place).is_some());
        let field = &self.fields[*place.own.set.iter().rfind(|at| place.setters[**at] == 1)?];
        let known = || place.earlier.iter().rev().flat_map(|account| &account.fields).take(MOST_NEIGHBOURS);
        let is_known = |word: &Word| known().any(|at| self.fields[*at].words.iter().any(|other| are_akin(word, other)));
        let defied = words.find(&[C::Regardless]).map(|at| &words[at + 1..]).unwrap_or_default();
        let defied = &defied[..defied.find(&[C::Comma]).unwrap_or(defied.len())];
        let is_denial = field.sort == Sort::Flag && words.has_any(&[C::Not, C::No]);
        let discounts = is_denial && words.windows(2).any(|pair| pair[0].stem == "count" && pair[1].is(C::Towards));
        let refers = field
            .words
            .iter()
            .any(|word| word.value.is_none() && !word.text.is_empty() && self.ids.contains(word.text.as_str()))
            || is_denial && field.words.starts(&[C::Pointing]) && known().next().is_some()
            || field.sort == Sort::Flag && field.words.starts(&[C::Waiver]) && field.words.ends(&[C::Pronoun]);
        // "No reduction is made for …", after a rule that lowers something.
        let follows_number = place
            .earlier
            .last()
            .is_some_and(|before| before.set.iter().any(|at| self.fields[*at].sort == Sort::Number));
        let spares = is_denial && follows_number && field.words.has_any(&[C::Reduction, C::Surcharge])
            || field.sort == Sort::Flag && field.words.has(C::Waiver) && !words.has(C::Can) && known().next().is_some();
        let is_exception = is_lone && self.is_exception(self.here)
            || spares
            || is_lone && telling(defied, None).into_iter().any(|word| word.is(C::Norm) || is_known(word))
            || discounts
            || refers;
        let message = format!("This seems to be an exception, but no other rule is about “{}”.", field.name);
        (is_exception && !self.fields.aliases.is_apart(&field.words))
            .then(|| doubt(message, "Name the result as the rule that it overrides does."))
    }

    /// A limit was put on a quantity for no better reason than its unit, or that it was compared last.
    fn unnamed_quantity(&self, place: &Place) -> Option<Remark> {
        let (words, entry) = (self.sentence(), &self.entries[self.here]);
        let is_named = |own: &Word| {
            let is_its_unit = |word: &Word| word.unit().is_some() && word.unit() == own.unit();
            let is_its_measure = |word: &Word| word.detail(C::Measure) == Some(own.gloss());
            words.iter().any(|word| {
                are_akin(word, own)
                    || own.stem.split(' ').any(|stem| stem.len() > 4 && stem == word.stem)
                    || is_its_unit(word)
                    || is_its_measure(word)
            })
        };
        // "Up to 18 credits" and "may take up to 21" are no ages.
        let is_no_age = |at: usize| {
            let (before, after) = (&words[..at], &words[at + 1..]);
            let counts = after.starts(&[C::Plural]) && after.is_at(1, &[C::Per, C::Stop]);
            let is_object =
                before.ends(&RELATIONS) && before.dropping(&RELATIONS).ends(&[C::Verb]) && before.has(C::Can);
            words[at].is(C::Number) && !words[at].is(C::Unit) && (counts || is_object || after.starts(&PEOPLE))
        };
        let is_guess = |at: &&usize| {
            let field = &self.fields[**at];
            let is_particular = !field.words.has_any(&MEASURED) || field.words.len() > LONGEST_UNNAMED;
            let goes_on = place.earlier.last().is_some_and(|account| account.fields.contains(at));
            field.sort == Sort::Number
                && !field.assigned
                && if field.name == "age" {
                    (0..words.len()).any(is_no_age)
                } else {
                    is_particular && !goes_on && place.first[**at] < self.here
                }
                && !field.words.iter().filter(|word| !word.is_any(&[C::Determiner, C::Preposition])).any(is_named)
        };
        let is_whole = entry.item.shape == Form::Sentence
            && entry.item.parent.is_none_or(|lead| self.is_heading(lead))
            && words.has_digits();
        let field = &self.fields[*place.own.limited.iter().filter(|_| is_whole).find(is_guess)?];
        let message = format!("The limit was taken to be one of “{}”, which the sentence does not name.", field.name);
        Some(doubt(message, "Name the quantity for each limit."))
    }

    fn is_heading(&self, lead: usize) -> bool {
        self.entries[self.first_of_text() + lead].item.shape == Form::Heading
    }

    /// A number is worked out for something that is no quantity, or that the sentence has just asked about.
    fn odd_result(&self, place: &Place) -> Option<Remark> {
        let entry = &self.entries[self.here];
        let is_odd = |at: &&usize| {
            let field = &self.fields[**at];
            let is_label = entry.item.parent.is_some() && entry.words.has(C::Colon) && !place.own.has_condition;
            let is_no_noun = field.words.ends(&PEOPLE)
                || field.words.starts(&[C::Ordinal, C::Pronoun, C::Comparative])
                || field.words.ends(&[C::Possessive])
                || field.words.is_just(&[C::Verb]) && !field.words.has_any(&[C::Noun, C::Gerund])
                || field.words.is_just(&[C::Unit]) && !field.words.has(C::Plural);
            let is_asked = place.own.limited.contains(at) && !field.words.has_any(&MEASURED);
            field.sort == Sort::Number
                && place.setters[**at] == 1
                && (is_asked || !field.used && !field.tested && !is_measured(field) && (is_label || is_no_noun))
        };
        let field = &self.fields[*place.own.set.iter().find(is_odd)?];
        let message = format!("“{}” was read as a number that this sentence works out.", field.name);
        Some(doubt(message, "Name the result, as in “If …, the fee is 5.”"))
    }

    /// Two things were compared that nothing shows to be numbers: "the mower runs between sunset and sunrise".
    fn odd_comparison(&self, place: &Place) -> Option<Remark> {
        let says_than = self.sentence().iter().any(|word| {
            word.is(C::Comparing) && (word.is(C::Symbol) || !word.is(C::AtLeast)) || word.gloss().ends_with("than")
        });
        let is_thing = |field: &Field| {
            !is_measured(field) && !field.assigned && !field.words.ends(&[C::Plural, C::Unit]) && field.name.len() > 2
        };
        let is_odd = |[one, other]: &[&Field; 2]| {
            let is_clause =
                !other.declared && other.words.has(C::Be) || other.words.len() == 1 && other.name.contains(" a ");
            is_clause || is_thing(one) && is_thing(other) && !says_than
        };
        let [one, other] = place.own.compared.iter().map(|pair| pair.map(|at| &self.fields[at])).find(is_odd)?;
        let message = format!("“{}” and “{}” were read as numbers to compare.", one.name, other.name);
        Some(doubt(message, "Give each condition and each result a clause of its own: “If …, then …”."))
    }

    /// "It" opens the sentence, and the one before has many subjects.
    fn loose_pronoun(&self, place: &Place) -> Option<Remark> {
        let field = self.lone_result(place).filter(|field| field.sort == Sort::Flag)?;
        self.sentence().first().filter(|first| first.gloss().eq_ignore_ascii_case("it"))?;
        let Statement::Rules(parts) = &self.entries[self.here.checked_sub(1)?].statement else { return None };
        let logics = parts.iter().flat_map(|part| part.condition.iter().chain([&part.effect]));
        let heads = logics.flat_map(|logic| logic.clauses()).filter_map(|clause| Some(&clause.subject.last()?.stem));
        let subject = &field.words[..verb_at(&field.words)?];
        let message = format!("A pronoun was taken to stand for “{}”, but could mean something else.", subject.text());
        let is_crowded = heads.collect::<rustc_hash::FxHashSet<_>>().len() > 2;
        (is_crowded && !subject.has(C::Pronoun)).then(|| doubt(message, "Write the full name."))
    }
}
