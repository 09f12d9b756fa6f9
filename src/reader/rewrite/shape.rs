//! The kinds of phrase that a pattern can ask for. The grammar decides what is one.

use crate::data::Calendar;
use crate::reader::grammar::{Amount, amount, is_entity, is_group, is_qualified, predicate, restriction_at, verb_at};
use crate::reader::language::Class as C;
use crate::reader::typed::spelled;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};

#[derive(Clone, Copy)]
pub struct Shape(Fits);

type Fits = fn(&[Word]) -> bool;

const SHAPES: [(&str, Fits); 18] = [
    ("noun", is_noun),
    ("clause", |words| verb_at(words).is_some_and(|verb| verb > 0)),
    ("entity", |words| is_entity(words) && is_noun(words) && restriction_at(words).is_none()),
    ("group", |words| is_group(words) && is_noun(words) && restriction_at(words).is_none()),
    ("narrowed", is_narrowed),
    ("short", |words| words.len() <= 9 && verb_at(words).is_some_and(|verb| verb > 0)),
    ("limited", |words| words.has_digits() && is_noun(words) && restriction_at(words).is_some()),
    ("verbal", |words| verb_at(words).is_some() || words.has(C::Timing)),
    ("reading", |words| words.has_digits() && words.has_any(&RELATIONS) && verb_at(words).is_some()),
    ("kind", is_kind),
    ("name", |words| matches!(amount(words), Some(Amount::Name(_))) && is_noun(words)),
    ("quantity", |words| matches!(amount(words), Some(Amount::Name(_))) && is_noun(words) && !is_entity(words)),
    ("id", |words| words.has_digits() && !words.has(C::Number)),
    ("hours", |words| {
        words
            .iter()
            .flat_map(|word| &word.phrase)
            .any(|word| matches!(spelled(&word.text), Some(Ok((Calendar::Time, _)))))
    }),
    ("term", is_term),
    ("amount", |words| amount(words).is_some()),
    ("value", |words| words.has_any(&[C::Number, C::Factor]) && amount(words).is_some()),
    ("limit", |words| words.has_digits() && predicate(words).is_some_and(|found| found.value().is_none())),
];

fn is_noun(words: &[Word]) -> bool {
    verb_at(words).is_none() && !words.ends(&[C::Determiner, C::Relative]) || words.is_just(&[C::Anyone])
}

/// An operand with words after its noun, which the grammar of amounts has no place for: "the callers in the queue".
fn is_term(words: &[Word]) -> bool {
    let core = words.skipping(&[C::Determiner]);
    amount(words).is_none()
        && core.len() > 1
        && !core.starts(&[C::Preposition, C::Past])
        && !words.ends(&[C::Determiner, C::Of, C::To, C::By])
}

/// A group with words that pick some of it: "customers who have left".
fn is_narrowed(words: &[Word]) -> bool {
    let picks = |at: usize| {
        let (head, rest) = words.split_at(at);
        let is_any = !head.starts(&[C::Determiner]) || head.starts(&[C::Indefinite, C::Some, C::Each, C::Anyone]);
        is_group(head)
            && is_any
            && (rest.has_digits()
                || rest.starts(&[C::Relative, C::With, C::Without])
                || rest.starts(&[C::Past, C::Gerund]) && head.starts(&[C::Some, C::Each])
                || head.ends(&PEOPLE)
                    && rest.starts(&[C::Preposition])
                    && !rest.has_any(&[C::Determiner, C::By, C::To]))
    };
    is_noun(words) && restriction_at(words).is_some_and(picks)
}

/// Some of a group: "corporate customers", "students".
fn is_kind(words: &[Word]) -> bool {
    let is_some = is_qualified(words) || words.ends(&[C::Role, C::AgeGroup]);
    is_group(words)
        && words.ends(&[C::Plural])
        && is_some
        && is_noun(words)
        && !words.has_any(&[C::Determiner, C::Other])
}

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES.iter().find(|(known, _)| *known == name).map(|(_, fits)| Self(*fits))
    }

    pub fn fits(self, words: &[Word]) -> bool {
        self.0(words)
    }
}
