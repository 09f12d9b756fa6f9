//! A limit anywhere in a phrase, and the words around it. This asks nothing of the phrase's grammar.

use super::amount::Amount;
use super::predicate::{Facet, Predicate, predicate};
use crate::model::syntax::Relation;
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, RELATIONS, Word, Words};

/// How many words can stand between a number and its "or more".
const LONGEST_NOUN: usize = 3;

pub struct Threshold<'a> {
    pub before: &'a [Word],
    pub limits: Predicate,
    pub after: Vec<Word>,
}

/// The first comparison with a number, or the first range.
pub fn threshold(words: &[Word]) -> Option<Threshold<'_>> {
    (0..words.len()).find_map(|at| {
        let (limits, after) = stated(&words[at..])?;
        Some(Threshold { before: &words[..at], limits, after })
    })
}

/// The first count or time, which a condition means as the least: "three failed attempts", "idle for 5 minutes".
pub fn count(words: &[Word]) -> Option<Threshold<'_>> {
    (0..words.len()).find_map(|at| {
        let (before, word, after) = (&words[..at], &words[at], &words[at + 1..]);
        let ordinal = word
            .detail(C::Ordinal)
            .and_then(|place| place.parse().ok())
            .filter(|_| (1..=LONGEST_NOUN).contains(&after.len()) && !after.has_any(&AUXILIARIES));
        let is_time = word.unit().is_some_and(|unit| unit.is_time());
        let counts = !word.is(C::Unit) && after.iter().take(LONGEST_NOUN).any(|noun| noun.is(C::Plural));
        let is_least = is_time && (before.is_empty() || before.ends(&[C::For, C::Timing]))
            || counts && !before.ends(&[C::Determiner, C::Capital, C::Noun, C::Category, C::First, C::Next]);
        let least = Amount::Quantity(ordinal.or(word.value.filter(|_| is_least))?, word.unit(), Vec::new());
        let limits = Predicate { facets: vec![Facet::Compare(Relation::AtLeast, least)], measure: None };
        Some(Threshold { before, limits, after: after.to_vec() })
    })
}

/// The limit that the words start with, and the words that are left.
fn stated(words: &[Word]) -> Option<(Predicate, Vec<Word>)> {
    const PARTS: [C; 6] = [C::Number, C::Between, C::Outside, C::Maximum, C::Minimum, C::Inclusive];
    const LINKS: [C; 7] = [C::Joiner, C::To, C::And, C::Of, C::OrMore, C::OrLess, C::Not];
    let is_part = |word: &Word| word.is_any(&PARTS) || word.is_any(&RELATIONS);
    words.first().filter(|first| is_part(first))?;
    let (run, rest) = words.split_at(words.iter().take_while(|word| is_part(word) || word.is_any(&LINKS)).count());
    let postfix = rest.iter().take(LONGEST_NOUN + 1).position(|word| word.is_any(&[C::OrMore, C::OrLess]));
    let postfix = postfix.filter(|at| run.is_just(&[C::Number]) && !rest[..*at].has_digits());
    let whole = postfix.map_or(words.to_vec(), |at| [run, &rest[at..=at], &rest[..at], &rest[at + 1..]].concat());
    (2..=run.len() + usize::from(postfix.is_some())).rev().find_map(|end| {
        let limit = whole[..end].without(&[C::And, C::Of]);
        // "From 3 suppliers" says where from.
        let is_origin = limit.len() == 2 && limit[0].is(C::AtLeast) && limit[0].is(C::Preposition);
        let is_closed = whole[..end].ends(&[C::Number, C::OrMore, C::OrLess, C::Inclusive])
            && !whole.is_at(end, &[C::OrMore, C::OrLess]);
        let is_plain = |found: &Predicate| found.amounts().all(|amount| matches!(amount, Amount::Quantity(..)));
        let found =
            predicate(&limit).filter(|found| is_closed && !is_origin && found.value().is_none() && is_plain(found))?;
        Some((found, whole[end..].to_vec()))
    })
}
