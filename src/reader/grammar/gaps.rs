//! Lists whose later items leave out the verb.

use super::amount::{Amount, amount};
use super::clause::{clause, starts_with_verb, verb_at};
use super::coordination::VALUES;
use super::cuts::MARKERS;
use super::nominal::{is_entity, restriction_at};
use super::paraphrase::{implied, pieces};
use super::predicate::{predicate, starts_predicate};
use crate::reader::language::Class as C;
use crate::reader::words::{CONNECTORS, RELATIONS, Word, Words};

/// "A single room costs 80, a double room 120": gives each item of the list the verb of the first.
pub fn with_verbs(words: &[Word]) -> Vec<Word> {
    let mut all = Vec::new();
    let mut pattern: Option<Vec<Word>> = None;
    for (link, piece) in pieces(words, &[C::Comma, C::And, C::Semicolon]) {
        let piece = &type_last(piece);
        let filled = pattern.as_deref().and_then(|pattern| {
            described(piece, pattern).or_else(|| another(piece, pattern)).or_else(|| valued(piece, pattern))
        });
        all.extend_from_slice(link);
        all.extend_from_slice(filled.as_deref().unwrap_or(piece));
        if filled.is_none() {
            let has_value = |verb: usize| verb > 0 && piece.has_any(&VALUES) && !piece[verb].is(C::Colon);
            pattern = (verb_at(piece).is_some_and(has_value) && !piece.has_any(&MARKERS)).then(|| piece.clone());
        }
    }
    all
}

/// "The age (whole years) is ...": a type in brackets after a name moves to the end.
fn type_last(piece: &[Word]) -> Vec<Word> {
    let brackets = piece.find(&[C::Open]).zip(piece.iter().position(|word| word.is(C::Close)));
    let is_type = |(open, close): &(usize, usize)| {
        (1..*close).contains(open)
            && verb_at(&piece[..*open]).is_none()
            && piece[*close..].has_digits()
            && predicate(&piece[*open..=*close]).is_some_and(|found| found.amounts().count() == 0)
    };
    match brackets.filter(is_type) {
        Some((open, close)) => [&piece[..open], &piece[close + 1..], &piece[open..=close]].concat(),
        None => piece.to_vec(),
    }
}

/// "The age must be from 1 to 99 and the weight from 30 to 200".
fn described(piece: &[Word], pattern: &[Word]) -> Option<Vec<Word>> {
    let is_range = |words: &[Word]| predicate(words).is_some_and(|found| found.amounts().count() == 2);
    let first = clause(pattern);
    let at = (1..piece.len()).find(|at| is_range(&piece[*at..]))?;
    let is_name = matches!(amount(&piece[..at]), Some(Amount::Name(_))) && predicate(piece).is_none();
    (is_name && is_range(&first.body) && verb_at(piece).is_none() && !first.negated)
        .then(|| [&piece[..at], &first.helpers, &piece[at..]].concat())
}

/// "A fee of 5 applies to members and one of 9 to guests".
fn another(piece: &[Word], pattern: &[Word]) -> Option<Vec<Word>> {
    let (number, scope) = piece.after(&[C::OneOf])?.split_first().filter(|(number, _)| number.is(C::Number))?;
    let (name, rest) = pattern.around(&[C::Number]).filter(|(name, _)| name.ends(&[C::Of]))?;
    let verbs = &rest[..rest.find(&[C::Scope]).filter(|_| scope.starts(&[C::Scope]))?];
    Some([name, std::slice::from_ref(number), verbs, scope].concat())
}

fn valued(piece: &[Word], pattern: &[Word]) -> Option<Vec<Word>> {
    const LEADS_ON: [C; 14] = [
        C::Preposition,
        C::Per,
        C::Determiner,
        C::Extra,
        C::Plus,
        C::Minus,
        C::Times,
        C::Joiner,
        C::Symbol,
        C::Not,
        C::Filler,
        C::Between,
        C::Maximum,
        C::Minimum,
    ];
    let opens_value =
        |at: &usize| piece[*at].is_any(&VALUES) && !piece[..*at].ends(&LEADS_ON) && !piece[..*at].ends(&RELATIONS);
    let (subject, value) = piece.split_at(piece.outer().skip(1).find(opens_value)?);
    let (model, body) = pattern.split_at(verb_at(pattern)?);
    let (verbs, model_value) = body.split_at(body.find(&VALUES)?);
    if verb_at(piece).is_some()
        || starts_with_verb(piece, None)
        || piece.has_any(&MARKERS)
        || subject.has_any(&CONNECTORS)
        || subject.has_any(&[C::Otherwise, C::Remaining, C::Rounded, C::Step, C::Past, C::Cap])
            && !subject.has(C::Measure)
        || subject.starts(&[C::Preposition]) && !starts_predicate(subject)
        || verbs.has_any(&RELATIONS) && !verbs.ends(&[C::Equal])
        || verbs.has(C::Between)
    {
        return None;
    }
    let head = &model[..restriction_at(model).unwrap_or(model.len())];
    let kind = head.skipping(&[C::Determiner]);
    let subject = if starts_predicate(subject) {
        (head.len() < model.len()).then(|| [head, subject].concat())?
    } else if kind.len() == 2 && subject.skipping(&[C::Determiner]).len() == 1 && is_kind(kind, subject) {
        [subject, &kind[1..]].concat()
    } else {
        subject.to_vec()
    };
    let tail = &model_value[1..];
    let shares_tail = value.len() == 1 && !tail.has_digits() && !tail.has_any(&[C::Scope]);
    let value = if value.is_just(&[C::Free]) && !tail.is_empty() { implied("0", &value[0]) } else { value.to_vec() };
    Some([&subject[..], verbs, &value, if shares_tail { tail } else { &[] }].concat())
}

/// Whether one word stands for another kind of the same thing: "gold customers ..., silver ...".
fn is_kind(first: &[Word], other: &[Word]) -> bool {
    !other.ends(&[C::Plural, C::Charge]) && (is_entity(first) || first.ends(&[C::Delivery, C::Category]))
}
