//! The operands of a calculation: numbers with what they count, and names.

use super::amount::{Amount, Cursor};
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, CONNECTORS, RELATIONS, Unit, Word, Words};

const NO_NAME: [C; 36] = [
    C::Fraction,
    C::Needless,
    C::Rest,
    C::Remaining,
    C::To,
    C::Symbol,
    C::Number,
    C::Preposition,
    C::Plus,
    C::Minus,
    C::Times,
    C::Divided,
    C::Modulo,
    C::Joiner,
    C::Not,
    C::No,
    C::Rounded,
    C::OrMore,
    C::OrLess,
    C::Per,
    C::If,
    C::Unless,
    C::Only,
    C::Relative,
    C::Squared,
    C::Inclusive,
    C::Excluding,
    C::Step,
    C::WhicheverLess,
    C::WhicheverMore,
    C::Determiner,
    C::Between,
    C::UnlessNoun,
    C::Multiple,
    C::Off,
    C::Roughly,
];

pub fn is_name_word(word: &Word) -> bool {
    let lists: [&[C]; 4] = [&NO_NAME, &RELATIONS, &AUXILIARIES, &CONNECTORS];
    !lists.iter().any(|classes| word.is_any(classes)) && !word.text.starts_with(|c: char| c.is_ascii_digit())
}

impl Cursor<'_> {
    pub fn quantity(&mut self) -> Option<Amount> {
        let number = self.eat(&[C::Number])?;
        if self.rest.starts(&[C::Times]) && self.rest.ends(&[C::Plural]) && self.rest.len() == 1 {
            return Some(Amount::Quantity(number.value?, None, self.take(1)));
        }
        let is_noun = |word: &&Word| is_name_word(word) && !word.is_any(&[C::Measure, C::Places, C::Stated]);
        let is_type = self.rest.starts(&[C::Integer]) && self.rest.is_at(1, &[C::Unit, C::Decimal])
            || self.rest.starts(&[C::Integer]) && !self.rest.starts(&[C::Full]);
        let mut length = if is_type { 0 } else { self.rest.iter().take_while(is_noun).count() };
        if length == 0 && number.unit().is_some_and(|unit| unit != Unit::PERCENT) && self.rest.starts(&[C::Of]) {
            let owner = self.rest[1..].skipping(&[C::Determiner]);
            length = Some(owner.iter().take_while(|word| is_name_word(word)).count())
                .filter(|count| *count > 0)
                .map_or(0, |count| count + self.rest.len() - owner.len());
        }
        Some(Amount::Quantity(number.value?, number.unit(), self.take(length)))
    }

    pub fn name(&mut self) -> Option<Vec<Word>> {
        let rest = self.rest;
        let mut length = rest.len() - rest.skipping(&[C::Determiner]).len();
        if rest[length..].starts(&[C::Number]) && rest.is_at(length + 1, &[C::Plural]) {
            length += 1;
        }
        let start = length;
        loop {
            length += rest[length..].iter().take_while(|word| is_name_word(word)).count();
            let links = length > start
                && (rest.is_at(length, &[C::Of])
                    || rest.is_at(length, &[C::Per]) && rest.is_at(length, &[C::Preposition]));
            let next = rest.get(length + 1..).unwrap_or_default().skipping(&[C::Determiner]);
            if !links || !next.first().is_some_and(is_name_word) {
                return (length > start).then(|| self.take(length));
            }
            length = rest.len() - next.len();
        }
    }
}
