//! The quantity that a number is about where the text names none: "customers over 65".

use super::Meaning;
use super::fields::{Sort, only};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, Unit, Word, Words};

impl Meaning<'_> {
    /// The age or weight of the subject.
    pub(super) fn property(&mut self, subject: &[Word], measure: &str) -> Option<usize> {
        let owner = subject.last().filter(|word| !word.is_any(&PEOPLE) && !word.is(C::Pronoun));
        let name = self
            .words(&format!("{} {measure}", owner.map_or_else(String::new, |word| self.language.singular(&word.text))));
        self.number(&name)
    }

    /// What a unit measures of things named in the plural: the "shift duration" of "shifts over 6 hours".
    pub(super) fn quantity_of(&mut self, things: &[Word], unit: Unit) -> Option<usize> {
        let (last, kind) = things.split_last().filter(|_| !things.is_glossed()).unwrap_or((things.last()?, &[]));
        let is_measured = ["weight", "duration", "size"].contains(&unit.dimension);
        let measure = if is_measured { unit.dimension } else { "" };
        let name = self.words(&format!("{} {measure}", self.language.singular(&last.text)));
        self.number(&[kind, &name].concat())
    }

    /// The quantity that a bare number is about, going by its unit and by whose it is.
    pub(super) fn implied(&mut self, subject: &[Word], unit: Option<Unit>) -> Option<usize> {
        if subject.ends(&PEOPLE) && unit.is_none_or(|unit| unit.dimension == "period") {
            return self.property(subject, "age");
        }
        let suits = |at: &usize| {
            let field = &self.fields[*at];
            field.sort == Sort::Number
                && field.unit.zip(unit).is_none_or(|(own, unit)| own.dimension == unit.dimension)
                && !field.words.ends(&[C::Reduction, C::Surcharge, C::Countable])
        };
        let is_input = |at: &usize| !self.fields[*at].assigned;
        let is_worth = |at: &usize| {
            unit.is_none_or(Unit::is_money)
                && self.fields[*at].words.ends(&[C::Size, C::Price])
                && !self.fields[*at].words.ends(&[C::Same])
                || self.fields[*at].words.ends(&[C::Size])
                || unit.is_some() && self.fields[*at].unit.is_some()
        };
        let owned = subject.last().and_then(|owner| {
            only(
                self.fields
                    .with_stem(owner.detail(C::Same).unwrap_or(&owner.stem))
                    .filter(suits)
                    .filter(is_worth)
                    .filter(|at| is_input(at) || self.fields[*at].used),
            )
        });
        // A unit alone does not make it a field that is named after a whole clause, or is of quite another size.
        let is_theirs = |at: &usize| {
            let field = &self.fields[*at];
            let size = unit.zip(field.unit).and_then(|(unit, own)| unit.convert(1.into(), own));
            let is_particular = !field.declared
                && field.words.len() > 3
                && subject.last().is_some_and(|owner| !field.key.has(&owner.stem));
            (subject.is_empty() || !field.is_setting() && !is_particular)
                && size.is_none_or(|size| size <= 10_000.into())
        };
        let by_unit = || {
            unit.and_then(|unit| {
                only(self.fields.measuring(unit).filter(is_input).filter(is_theirs))
                    .or_else(|| only(self.fields.with_stem(&self.words(unit.name).first()?.stem).filter(is_input)))
            })
        };
        let recent = self.text.compared.filter(|at| {
            // A quantity with no unit is meant by a number with one only if that sentence or the one before compared it.
            let is_near = self.text.compared_in + 1 >= self.here || self.entries[self.here].item.parent.is_some();
            subject.is_empty()
                && match (self.fields[*at].unit, unit) {
                    (Some(own), Some(unit)) => own.dimension == unit.dimension,
                    (None, Some(_)) => is_near,
                    _ => true,
                }
        });
        let total = || {
            let totals = ["total", "value"].map(|word| self.words(word));
            let found =
                totals.iter().flat_map(|word| self.fields.with_stem(word[0].detail(C::Same).unwrap_or(&word[0].stem)));
            only(found.filter(suits).filter(is_input)).filter(|_| unit.is_none_or(Unit::is_money))
        };
        if let Some(at) = recent
            .filter(|at| self.fields[*at].unit.is_some() || by_unit().is_none())
            .or(owned)
            .or_else(by_unit)
            .or_else(total)
        {
            return Some(at);
        }
        let owner = subject.last().filter(|word| word.is(C::Thing)).map(|word| self.language.singular(&word.text));
        let name = match (unit.filter(|unit| !unit.is_money() && *unit != Unit::PERCENT), owner) {
            (Some(unit), _) if ["weight", "distance", "temperature", "speed"].contains(&unit.dimension) => {
                unit.dimension.to_owned()
            }
            (Some(unit), owner) => format!("{} {}", owner.unwrap_or_default(), unit.name),
            (None, Some(_)) if subject.ends(&[C::Plural]) && self.is_declaration() => subject.text(),
            (None, Some(owner)) => format!("{owner} value"),
            (None, None) => unit.filter(|unit| unit.is_money()).map(|_| "amount".to_owned())?,
        };
        self.number(&self.words(&name))
    }

    pub(super) fn is_declaration(&self) -> bool {
        self.pass == super::Pass::Declarations
    }
}
