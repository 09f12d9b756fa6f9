//! Finds where a sentence's conditions and effects start and end.

use super::clause::{clause, starts_with_verb, verb_at};
use super::coordination::VALUES;
use super::nominal::{is_group, restriction_at};
use super::predicate::{predicate, starts_predicate};
use super::tree::Opening;
use crate::reader::language::Class as C;
use crate::reader::words::{CONNECTORS, RELATIONS, Word, Words};

pub const MARKERS: [C; 7] = [C::If, C::OnlyIf, C::IfNoun, C::Unless, C::UnlessNoun, C::Regardless, C::Timing];
const ELSE: [C; 2] = [C::Otherwise, C::Remaining];

/// The words of one rule. Each condition starts with its marker, if it has one.
#[derive(Default)]
pub struct Cut<'a> {
    pub opening: Opening,
    pub conditions: Vec<&'a [Word]>,
    /// How many of them stand before the effect.
    pub leading: usize,
    pub effect: &'a [Word],
}

/// The first rule of `words`, and the words after it.
pub fn next_rule(words: &[Word], has_topic: bool) -> (Cut<'_>, &[Word]) {
    let mut cut = Cut::default();
    let mut words = opened(words, &mut cut.opening);
    while let Some(end) = leading_condition(words) {
        cut.conditions.push(words[..end].trimmed());
        words = words[end..].trimmed();
        words = words.after(&[C::Then]).unwrap_or(words);
        if words.starts(&[C::However]) {
            words = opened(words, &mut cut.opening);
        }
    }
    cut.leading = cut.conditions.len();
    let all = words;
    let mut end = rule_end(all);
    let mut words = &all[..end];
    if let Some((last, before)) =
        words.trimmed().split_last().filter(|(last, _)| last.is_any(&ELSE) || last.is(C::Default))
    {
        cut.opening = opening_of(last).unwrap_or_default();
        words = before.dropping(&[C::For]);
    }
    let subject = narrowed_subject(words).unwrap_or(1);
    let marker = words.outer().find(|at| *at >= subject && is_marker(words, *at, has_topic)).unwrap_or(words.len());
    let next_rule_leads = words[..marker].ends(&[C::And, C::Or]) && !words.is_at(marker, &[C::OnlyIf])
        || words[..marker].ends(&[C::Comma])
            && words.is_at(marker, &[C::If])
            && !cut.conditions.is_empty()
            && (words[marker..].has_any(&[C::Comma, C::Then]) || leading_condition(&words[marker..]).is_some());
    let stop = if next_rule_leads { marker } else { marker + condition_end(&words[marker..]) };
    if stop < words.len() {
        end = stop;
    }
    cut.effect = words[..marker].dropping(&CONNECTORS).trimmed();
    cut.conditions.extend(Some(words[marker..stop].dropping(&CONNECTORS).trimmed()).filter(|words| !words.is_empty()));
    (cut, &all[end..])
}

/// The length of a subject that narrows a group down, in which no condition of the sentence can start.
fn narrowed_subject(words: &[Word]) -> Option<usize> {
    let subject = &words[..verb_at(words)?];
    let is_plain = !subject.has_any(&[C::If, C::OnlyIf, C::Unless, C::UnlessNoun]);
    restriction_at(subject).filter(|at| is_plain && is_group(&subject[..*at])).map(|_| subject.len())
}

fn opening_of(word: &Word) -> Option<Opening> {
    let openings = [
        (C::Otherwise, Opening::Otherwise),
        (C::Remaining, Opening::Remaining),
        (C::However, Opening::However),
        (C::Default, Opening::Default),
        (C::InWhichCase, Opening::Same),
        (C::Relative, Opening::Same),
    ];
    openings.into_iter().find(|(class, _)| word.is(*class)).map(|(_, opening)| opening)
}

/// The words after those that only link the rule to the one before.
pub fn opened<'a>(mut words: &'a [Word], opening: &mut Opening) -> &'a [Word] {
    while let Some((first, rest)) = words.split_first() {
        match opening_of(first).filter(|_| !first.is(C::Determiner)) {
            Some(found) => *opening = found,
            None if first.is_any(&[C::Moreover, C::Then, C::Semicolon, C::Colon, C::Stop, C::But])
                || first.is_any(&CONNECTORS) => {}
            None => break,
        }
        words = rest;
    }
    words
}

/// Where the next rule starts, going by the words that can only start one.
fn rule_end(words: &[Word]) -> usize {
    let starts_rule = |at: &usize| {
        let (word, after) = (&words[*at], &words[at + 1..]);
        let contrasts = word.is_any(&[C::However, C::But])
            && !after.starts(&[C::OnlyIf])
            && !(starts_predicate(after) && verb_at(&words[..*at]).is_none())
            && (after.has_any(&MARKERS) && !words[..*at].has_any(&MARKERS)
                || after.starts(&MARKERS)
                || after.starts(&VALUES) && after.has(C::Scope)
                || verb_at(after).is_some_and(|verb| verb > 0) && !words[..*at].has_any(&MARKERS));
        let relates = word.is(C::Relative) && words[..*at].ends(&[C::Comma]) && words[..*at].has(C::UnlessNoun);
        word.is_any(&[C::Semicolon, C::InWhichCase]) || word.is_any(&ELSE) || contrasts || relates
    };
    let Some(at) = words.outer().skip(1).find(starts_rule) else { return words.len() };
    let closes = words[at].is_any(&ELSE) && (at + 1 == words.len() || words.is_at(at + 1, &[C::Stop, C::Semicolon]));
    // In "5 if A and 0 otherwise", the last rule starts at the conjunction.
    if closes {
        words[..at].dropping(&[C::Comma]).iter().rposition(|word| word.is_any(&CONNECTORS)).unwrap_or(at + 1)
    } else {
        at
    }
}

/// The end of the condition that `words` start with, if an effect follows it.
fn leading_condition(words: &[Word]) -> Option<usize> {
    let marked = words.starts(&MARKERS) || words.starts(&[C::LeadingIf]);
    let scoped = words.starts(&[C::Scope, C::Between])
        || words.starts(&RELATIONS)
            && words.is_at(1, &[C::Number])
            && (words.has(C::Comma) || !words.is_at(2, &[C::Plural]));
    let limit = words.find(&[C::Semicolon, C::Otherwise]).filter(|at| *at > 0).unwrap_or(words.len());
    let words = &words[..limit];
    let explicit = words.find(&[C::Then]).filter(|at| *at > 0 && (words[*at].is(C::Symbol) || marked));
    let first_comma = words.find(&[C::Comma]).filter(|at| {
        explicit.is_some_and(|then| {
            at + 1 < then && words[..then].ends(&[C::And])
                || words.get(*at..then).is_some_and(|between| between.has(C::If))
                    && !words.is_at(at + 1, &MARKERS)
                    && !words.is_at(at + 1, &CONNECTORS)
        })
    });
    if explicit.is_some() && first_comma.is_none() {
        return explicit;
    }
    if !marked && !scoped {
        return None;
    }
    words
        .find(&[C::Colon])
        .or_else(|| closing_comma(words))
        .or_else(|| unmarked_end(words).filter(|_| marked || words.starts(&[C::For]) || words.has_digits()))
}

/// The comma between a condition and its effect: the first that is not inside a list.
fn closing_comma(words: &[Word]) -> Option<usize> {
    let commas: Vec<usize> =
        words.outer().filter(|at| words[*at].is(C::Comma) && !words.is_at(at + 1, &[C::And, C::Or, C::Nor])).collect();
    let opens_effect = |at: usize| {
        let next = &words[at + 1..];
        let first = &next[..next.find(&CONNECTORS).unwrap_or(next.len())];
        starts_with_verb(first, None) && !first.starts(&[C::Be, C::Have, C::Comparing, C::Do])
            || verb_at(first).is_some_and(|verb| verb > 0)
            || next.starts(&[C::If])
    };
    // "If A, B and C, D": a list of conditions that a conjunction closes.
    let closes_list = |pair: &&[usize]| {
        let last = &words[pair[0] + 1..pair[1]];
        last.has_any(&[C::And, C::Or, C::Nor])
            && !words[1..pair[1]].has_any(&[C::Must, C::Shall])
            && !words[pair[0]..=pair[1] + 1].has_any(&MARKERS)
            && opens_effect(pair[1])
    };
    let listed = commas.windows(2).filter(|pair| pair[1] + 1 < words.len()).find(closes_list).map(|pair| pair[1]);
    let whole_effect = |at: &usize| verb_at(&words[at + 1..]).is_some() && words[at + 1..].starts(&[C::Determiner]);
    let value = |at: &usize| at == commas.last().unwrap_or(at) && unmarked_end(words).is_none_or(|end| end > *at);
    listed.or_else(|| commas.iter().copied().find(|at| opens_effect(*at) || whole_effect(at) || value(at)))
}

/// "If it rains the roof closes": the first place where a whole clause ends and another starts.
fn unmarked_end(words: &[Word]) -> Option<usize> {
    let splits = |at: usize, clearly: bool| {
        let (before, after) = (&words[1..at], &words[at..]);
        let last = &before[before.iter().rposition(|word| word.is_any(&CONNECTORS)).map_or(0, |link| link + 1)..];
        let next = &after[..after.find(&CONNECTORS).unwrap_or(after.len())];
        let dangles = [
            C::Preposition,
            C::Determiner,
            C::Be,
            C::Not,
            C::Relative,
            C::Have,
            C::Plus,
            C::Minus,
            C::Times,
            C::If,
            C::Joiner,
            C::Filler,
        ];
        let ended = !last.is_empty()
            && !last.ends(&dangles)
            && !last.ends(&RELATIONS)
            && (verb_at(before).is_some() || before.starts(&[C::Gerund]) || !words.starts(&[C::If, C::Unless]));
        let subject = verb_at(next).filter(|verb| *verb > 0).map(|verb| &next[..verb]);
        let one_phrase = |subject: &[Word]| {
            !subject
                .windows(2)
                .any(|pair| pair[1].is_any(&[C::Determiner, C::Pronoun, C::There]) && !pair[0].is(C::Preposition))
                && !subject.has_any(&MARKERS)
        };
        let fresh = next.starts(&[C::Determiner, C::Pronoun, C::There, C::No])
            || last.ends(&[C::Number, C::Quoted, C::OrMore, C::OrLess])
                && !next.starts(&[C::Preposition, C::OrMore, C::OrLess, C::Measure])
                && !next.has(C::Determiner);
        let order = next.starts(&[C::Add, C::Subtract, C::Set, C::Get, C::Pay, C::Increase, C::Decrease, C::Same])
            && starts_with_verb(next, None)
            && next.is_at(1, &[C::Determiner, C::Number, C::Quoted])
            && verb_at(last).is_some();
        ended
            && (order
                || subject.is_some_and(|subject| {
                    one_phrase(subject)
                        && if clearly {
                            fresh
                        } else {
                            subject.len() == 1 || last.ends(&[C::Past, C::Quality, C::Pole])
                        }
                }))
    };
    let places: Vec<usize> = words.outer().skip(2).collect();
    [true, false].into_iter().find_map(|clearly| places.iter().copied().find(|at| splits(*at, clearly)))
}

/// "After 3 failed attempts".
pub fn is_count(words: &[Word]) -> bool {
    let counts = words.is_at(1, &[C::Number]) && !words.is_at(1, &[C::Unit]) && words.ends(&[C::Plural]);
    counts && words.starts(&[C::Timing]) && !words.starts(&[C::KeptIf])
}

/// Whether a condition starts at `at`, after an effect.
fn is_marker(words: &[Word], at: usize, has_topic: bool) -> bool {
    let (before, word, after) = (&words[..at], &words[at], &words[at + 1..]);
    if after.is_empty() {
        return false;
    }
    if word.is(C::Timing) {
        let demands = |word: &Word| word.is(C::Must) || word.detail(C::Same) == Some("require");
        return is_count(&words[at..])
            || verb_at(after).is_some_and(|verb| verb > 0)
                && verb_at(before).is_some_and(|verb| !before[verb].is(C::Past))
                && !(word.is(C::KeptIf) && before.iter().any(demands) && !before.has(C::Not))
                && !after.starts(&[C::Number]);
    }
    if word.is_any(&MARKERS) {
        let is_adverb = word.is(C::Participial) && verb_at(after).is_none() && !after.starts(&[C::Pronoun]);
        return !(is_adverb || word.is(C::IfNoun) && word.is(C::Preposition));
    }
    let last = &before[before.iter().rposition(|word| word.is_any(&CONNECTORS)).map_or(0, |link| link + 1)..];
    (word.is_any(&[C::Scope, C::Between]) || word.is_any(&RELATIONS)) && scope_follows(last, &words[at..], has_topic)
}

/// Whether `scope`, which starts with a preposition, limits the value that `effect` ends in.
fn scope_follows(effect: &[Word], scope: &[Word], has_topic: bool) -> bool {
    let made = clause(effect);
    let value = if made.is_noun() || starts_with_verb(effect, None) { effect } else { &made.body[..] };
    let next = &scope[1..];
    if !scope.starts(&[C::Scope]) {
        let is_due = value.is_just(&[C::Get, C::Pay, C::Scale])
            && (made.negated || made.subject.has_digits() || value.has(C::Scale));
        return (value.is_just(&[C::Quoted, C::Free]) || is_due)
            && next.starts(&[C::Number])
            && !scope.starts(&[C::Cap])
            || value.is_just(&[C::Number])
                && next.starts(&[C::Number])
                && !scope.starts(&[C::Cap])
                && predicate(&[value, &scope[..2]].concat()).is_none_or(|_| {
                    let is_price = made.subject.ends(&[C::Charge]) || has_topic && made.is_noun();
                    is_price
                        && !value.has(C::Unit)
                        && next[0].unit().is_some_and(|unit| unit.dimension != "share" && !unit.is_money())
                        || effect.last().and_then(|word| word.unit()).is_some_and(|unit| Some(unit) != next[0].unit())
                });
    }
    let cancelled = made.negated
        && (made.subject.has(C::Charge) || value.has(C::Charge))
        && value.ends(&[C::Charge, C::Get, C::Pay]);
    let names_result = value.ends(&[C::Charge, C::Off, C::More, C::Scale])
        || value.ends(&[C::Plural]) && value.starts(&[C::Get, C::Add]);
    let calculated =
        value.has_digits() && value.has_any(&[C::Of, C::Per, C::Times, C::Plus]) && scope.starts(&[C::For]);
    let chosen = scope.starts(&[C::For])
        && value.len() == 1
        && !value.ends(&[C::Past, C::Quality, C::Pole, C::Antipole])
        && (has_topic && made.is_noun() || made.subject.ends(&[C::Category]));
    let valued = value.ends(&VALUES)
        || names_result && (value.has_any(&VALUES) || value.has(C::Scale))
        || calculated
        || cancelled
        || chosen;
    let for_people = scope.starts(&[C::For])
        && next.ends(&[C::Role, C::AgeGroup])
        && next.ends(&[C::Plural])
        && !value.is_empty()
        && !made.is_noun();
    let object = &next[..next.find(&CONNECTORS).unwrap_or(next.len())];
    // "60 euros for Premium" names a tier, though the word can be a charge.
    let is_name = !scope.starts(&[C::To]) && object.trimmed().is_just(&[C::Capital]) && !object.is_glossed();
    let is_target = scope.starts(&[C::To]) && !(cancelled || value.starts(&[C::Get]))
        || object.ends(&[C::Charge])
            && !is_name
            && !object.ends(&[C::Category])
            && !object.has_digits()
            && (object.len() == 1 || !object.ends(&[C::Delivery]));
    let is_measure = object.is_just(&[C::Number, C::Unit])
        || object.has(C::Places)
        || object.ends(&[C::Stated]) && object.len() == 1;
    let declares = value.has_any(&[C::Integer, C::Between, C::Step])
        || starts_predicate(value)
            && predicate(value).is_some_and(|found| found.value().is_none())
            && !scope.starts(&[C::For]);
    let is_event = verb_at(effect).is_some() && value.ends(&[C::Past]);
    let at_level = is_event && object.len() == 2 && object.starts(&[C::Unit]) && object.ends(&[C::OrMore, C::OrLess]);
    let to_those = is_event && next.starts(&[C::Anyone, C::Role]) && next.is_at(1, &[C::Relative]);
    let limited = restriction_at(object).is_some_and(|at| object[at..].has_digits() && !object.is_at(at, &[C::Number]));
    let for_limit = scope.starts(&[C::For]) && limited && is_event && made.helpers.has(C::Be);
    let applies_to = made.subject.has_digits()
        && value.is_just(&[C::Get, C::Pay])
        && !object.ends(&[C::Charge, C::Price, C::Size])
        && object.ends(&[C::Plural]);
    at_level || to_those || for_limit || applies_to || (valued || for_people) && !is_target && !is_measure && !declares
}

/// The length of a trailing condition: it ends where the next value or effect starts.
fn condition_end(words: &[Word]) -> usize {
    let weak = !words.starts(&MARKERS);
    let links: Vec<usize> =
        words.outer().filter(|at| words[*at].is_any(&CONNECTORS) && !words.is_at(at + 1, &CONNECTORS)).collect();
    let starts_effect = |link: &usize| {
        let next = &words[link + 1..];
        let piece = &next[..next.find(&CONNECTORS).unwrap_or(next.len())];
        let own_condition = |at: usize| {
            !piece[at].is_any(&[C::Unless, C::UnlessNoun, C::Regardless])
                && (weak
                    || piece.starts(&VALUES)
                    || piece.starts(&[C::No]) && words[..*link].ends(&[C::Comma])
                    || piece[at].is(C::If))
                && is_marker(piece, at, true)
        };
        let is_priced = piece.starts(&[C::Pay, C::Get, C::Be]) && piece.is_at(1, &VALUES) && !piece.starts(&[C::Past]);
        piece.outer().skip(1).any(own_condition)
            || weak && is_priced && !words[..*link].has(C::Relative)
            || weak
                && !piece.starts(&MARKERS)
                && !words[..*link].has(C::Relative)
                && verb_at(piece).is_some_and(|verb| verb > 0)
    };
    links.into_iter().find(starts_effect).unwrap_or(words.len())
}
