//! Noun phrases that state a condition: "members over 65", "a sum of 76-100", "orders with a coupon".

use super::clause::clause_at;
use super::coordination::{Use, logic};
use super::paraphrase::implied;
use super::predicate::{predicate, starts_predicate};
use super::tree::{Clause, Logic};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};

/// Whether the words name someone or something that has quantities, rather than a quantity.
pub fn is_entity(words: &[Word]) -> bool {
    (words.ends(&PEOPLE) || words.ends(&[C::Thing, C::Pronoun])) && !words.has_any(&[C::Counted, C::Of, C::Per])
}

/// Whether the words name some of a kind, which a condition could narrow down.
pub fn is_group(words: &[Word]) -> bool {
    let is_many = words.ends(&[C::Plural]) && !words.ends(&[C::Unit, C::Number, C::Countable, C::Times]);
    is_entity(words) || is_many && !words.has_any(&[C::Counted, C::Preposition, C::Number])
}

/// Whether a word before the noun sets a kind apart, as in "fragile items" but not in "bank transfers".
pub fn is_qualified(words: &[Word]) -> bool {
    let qualifies = |word: &Word| word.is_any(&[C::Adjective, C::Past, C::Pole, C::Antipole, C::Quality]);
    words.split_last().is_some_and(|(_, before)| before.iter().any(qualifies) || before.is_just(&[C::Capital]))
}

/// Where the words that narrow down the noun start.
pub fn restriction_at(words: &[Word]) -> Option<usize> {
    words.outer().skip(1).find(|at| {
        let (head, rest) = words.split_at(*at);
        let is_origin =
            rest.starts(&[C::AtLeast]) && rest.starts(&[C::Preposition]) && !rest.is_at(1, &[C::Number, C::Measure]);
        let measures =
            !is_origin && starts_predicate(rest.skipping(&[C::Of])) && rest.has_digits() && !rest.starts(&[C::Number]);
        let rest = if is_group(head) && rest.len() > 2 { rest.skipping(&[C::Filler, C::Adverb]) } else { rest };
        let is_many = is_group(head) && head.ends(&[C::Plural]);
        let place = rest.len() > 1
            && rest.starts(&[C::Preposition])
            && !rest.starts(&[C::Of])
            && (is_entity(head)
                || is_many
                    && (is_origin
                        || rest.starts(&[C::Outside, C::Scope])
                            && !head.ends(&[C::Input, C::Charge, C::Price, C::Size, C::Quantity, C::Category])
                            && (rest.starts(&[C::Outside])
                                || !rest.has_digits()
                                    && !head.starts(&[C::Determiner])
                                    && (!rest.is_at(1, &[C::Determiner]) || rest.is_at(1, &[C::Indefinite])))));
        let place = place
            || is_many
                && !head.ends(&[C::Charge, C::Quantity])
                && rest.starts(&[C::Of])
                && rest.is_at(1, &[C::Indefinite])
                && !rest.has_digits();
        let numbered = rest.starts(&[C::Number]) && predicate(rest).is_some();
        let is_measured = head.starts(&[C::Indefinite, C::Some]) && rest.ends(&[C::Distinct, C::Quantity, C::Size]);
        let compares =
            (is_group(head) || is_measured) && rest.starts(&RELATIONS) && !is_origin && rest.is_at(1, &[C::Determiner]);
        let is_one = head.starts(&[C::Indefinite, C::Some, C::Each])
            && !head.ends(&[C::Adjective, C::Past, C::Filler])
            && (is_entity(head) && rest.starts(&[C::Verb, C::Rated]) && rest.starts(&[C::Past]) || leads_on(rest));
        let describes = rest.starts(&[C::Gerund, C::Adjective, C::Quality, C::Pole, C::Antipole]) && leads_on(rest)
            || is_many && rest.starts(&[C::Gerund]) && rest.starts(&[C::Verb]) && !rest.is_at(1, &[C::Of]);
        let participle = (is_many || is_one) && rest.len() > 1 && (rest.starts(&[C::Past]) || describes);
        let named = !head.skipping(&[C::Determiner]).is_empty() && !head.is_just(&RELATIONS);
        named
            && (measures
                || compares
                || participle
                || place
                || numbered
                || rest.len() > 1 && rest.starts(&[C::Relative, C::With, C::Without]))
    })
}

/// Whether the first word has a complement, and so stands after its noun: "idle for an hour".
fn leads_on(words: &[Word]) -> bool {
    (words.is_at(1, &[C::Preposition, C::Determiner, C::Number]) || words.is_at(1, &RELATIONS))
        && !words.is_at(1, &[C::Of])
}

pub fn nominal(words: &[Word]) -> Logic {
    let words = words.skipping(&[C::Filler]);
    let words = words.after(&[C::For]).filter(|rest| !rest.is_empty()).unwrap_or(words);
    if let Some(rest) = words.after(&[C::No, C::Not, C::Without]).filter(|rest| !rest.is_empty()) {
        return nominal(rest).negated_if(true);
    }
    if starts_predicate(words) && words.has_digits() {
        return Logic::Clause(clause_at(words, 0));
    }
    let Some(at) = restriction_at(words) else { return Logic::Clause(Clause::noun(words)) };
    let (head, rest) = words.split_at(at);
    let rest = rest.skipping(&[C::Filler]);
    // "Children under 2 with a fever" are narrowed twice.
    let narrows_again = |next: &usize| {
        let (before, after) = rest.split_at(*next);
        after.len() > 1
            && after.starts(&[C::Relative, C::With, C::Without])
            && (before.ends(&[C::Number, C::OrMore, C::OrLess])
                || before.dropping(&[C::Quality, C::Measure, C::Inclusive]).ends(&[C::Number]))
    };
    if let Some(next) = rest.outer().skip(1).find(narrows_again).filter(|_| is_group(head)) {
        let noun = if head.ends(&[C::AgeGroup]) { implied("people", &head[0]) } else { head.to_vec() };
        return Logic::All(vec![
            nominal(&words[..words.len() - rest.len() + next]),
            nominal(&[&noun, &rest[next..]].concat()),
        ]);
    }
    let entity = is_entity(head);
    let owner = Clause::noun(if entity { &head[at - 1..] } else { head });
    let restriction = if rest.starts(&[C::Whose]) {
        logic(&rest[1..], None, Use::Condition)
    } else if rest.starts(&[C::Relative, C::With, C::Without]) {
        if !entity && !head.ends(&[C::Plural]) && !rest.starts(&[C::Relative]) && !rest.starts(&[C::Without]) {
            return Logic::Clause(Clause::noun(words));
        }
        let verb_phrase = rest.skipping(&[C::Relative]);
        let start =
            Clause { body: verb_phrase.iter().take(1).filter(|word| word.is(C::Verb)).cloned().collect(), ..owner };
        logic(verb_phrase, Some(&start), Use::Condition)
    } else if rest.starts(&[C::Preposition]) && rest.has_any(&PEOPLE) && !rest.is_at(1, &[C::Number]) {
        nominal(&rest[1..])
    } else if rest.starts(&[C::Gerund]) && rest.has_any(&[C::And, C::Or]) && !rest.has_digits() {
        logic(&[&implied("are", &rest[0]), rest].concat(), Some(&owner), Use::Condition)
    } else if rest.has_any(&[C::And, C::Or]) {
        logic(rest.skipping(&[C::Of]), Some(&owner), Use::Condition)
    } else {
        Logic::Clause(Clause { body: rest.to_vec(), ..owner })
    };
    // In "children under 12", the age says who counts as a child.
    let only_age = head.skipping(&[C::Determiner]).is_just(&[C::AgeGroup]) && rest.has_digits();
    let is_compound = head.ends(&[C::Thing])
        && head.len() > 1
        && !is_qualified(head)
        && head.is_at(head.len() - 2, &[C::Noun, C::Thing]);
    if entity && !only_age && !is_compound {
        Logic::All(vec![Logic::Clause(Clause::noun(head)), restriction])
    } else {
        restriction
    }
}
