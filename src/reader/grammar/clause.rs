//! One clause: its subject, its auxiliaries and the rest.

use super::tree::Clause;
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, CONNECTORS, PEOPLE, RELATIONS, Word, Words};

const OBJECT_STARTS: [C; 7] = [C::Determiner, C::Number, C::Quoted, C::Pronoun, C::No, C::Free, C::Between];

/// The position of the verb that ends the subject.
pub fn verb_at(words: &[Word]) -> Option<usize> {
    let places = main_clause(words);
    let first = |test: &dyn Fn(usize) -> bool| places.iter().copied().find(|at| test(*at));
    first(&|at| is_surely_verb(words, at))
        .or_else(|| first(&|at| is_likely_verb(words, at) && (!words[at].is(C::Noun) || words[at].is(C::Plural))))
        .or_else(|| first(&|at| is_likely_verb(words, at)))
        .or_else(|| first(&|at| words[at].is(C::Colon)))
        .or_else(|| {
            first(&|at| {
                words[at].is(C::Verb)
                    && words[at].is(C::Past)
                    && follows_noun(words, at)
                    && !words.is_at(at + 1, &[C::Preposition])
                    && !words[..at].ends(&[C::Number])
                    && !(at == 1 && words[0].is_only(&[C::Verb]) && words.len() > 2)
            })
        })
}

/// The positions that are not the verbs of a relative clause.
fn main_clause(words: &[Word]) -> Vec<usize> {
    let (mut relative, mut awaited, mut in_verb) = (false, false, false);
    let mut places = Vec::new();
    for at in words.outer() {
        let word = &words[at];
        let is_helper = word.is_any(&AUXILIARIES) || word.is_any(&[C::Not, C::Filler]) || word.is(C::Adverb);
        // "Orders placed after the shop has closed".
        let opens_clause = word.is(C::Timing)
            && words[..at].ends(&[C::Past])
            && has_two_verbs(&words[at..])
            && places.iter().all(|at| !words.is_at(*at, &AUXILIARIES));
        // "Reject messages sent before the delay is up".
        let is_order =
            words[0].is(C::Verb) && !words[0].is_any(&[C::Noun, C::Plural, C::Past, C::Gerund, C::Adjective]);
        let opens_clause = opens_clause
            || is_order && at > 1 && word.is(C::Timing) && words[at..].has(C::Be) && !words[..at].has_any(&AUXILIARIES);
        if at > 0 && word.is(C::Relative) || opens_clause {
            (relative, awaited) = (true, true);
        } else if relative && word.is_any(&[C::And, C::Or]) {
            in_verb = true;
        } else if in_verb
            || awaited && (is_helper || word.is(C::Comparing) || word.is(C::Verb) && !is_in_name(words, at))
        {
            (awaited, in_verb) = (false, is_helper);
        } else if !(awaited && words[..at].has(C::Whose)) {
            places.push(at);
        }
    }
    places
}

fn has_two_verbs(words: &[Word]) -> bool {
    let is_finite =
        |word: &Word| word.is_any(&AUXILIARIES) || word.is(C::Verb) && word.is(C::Plural) && !word.is(C::Noun);
    words.chunk_by(|first, second| is_finite(first) == is_finite(second)).filter(|run| is_finite(&run[0])).count() > 1
}

/// Whether a word that could be a relative clause's verb is a part of its subject: "whose credit score is …".
fn is_in_name(words: &[Word], at: usize) -> bool {
    let is_owned = words[..at].has(C::Whose) && words[at].is(C::Noun);
    words[..at].ends(&[C::Determiner, C::Whose]) || is_owned
}

fn is_surely_verb(words: &[Word], at: usize) -> bool {
    let word = &words[at];
    if word.is(C::Conjugated) {
        return true;
    }
    let after_to = at > 0 && words[at - 1].is_any(&[C::To, C::Determiner]);
    if word.is_any(&AUXILIARIES) || word.is(C::Comparing) {
        return !after_to && (!word.is(C::Gerund) || at == 0);
    }
    let has_object = words.is_at(at + 1, &OBJECT_STARTS)
        || word.is(C::Verb)
            && words.is_at(at + 1, &[C::Relative])
            && word.is(C::Plural)
            && !words[at + 1..].is_at(1, &AUXILIARIES)
            && at > 1;
    let unknown_verb = word.is(C::Plural)
        && words.is_at(at + 1, &[C::Determiner])
        && !word.is_any(&[C::Times, C::Plus, C::Minus, C::Unit])
        && !word.is_any(&PEOPLE);
    // Only a verb can follow "a player".
    let follows_person = word.is(C::Plural)
        && words[..at].ends(&PEOPLE)
        && words[..at].starts(&[C::Indefinite])
        && at <= 3
        && !word.is(C::Unit);
    (has_object && (word.is(C::Verb) || unknown_verb) || follows_person) && agrees(words, at)
}

/// A word that can also be a noun needs a subject that looks complete.
fn is_likely_verb(words: &[Word], at: usize) -> bool {
    let (word, subject, rest) = (&words[at], words[..at].dropping(&[C::Filler]), &words[at + 1..]);
    let is_complete = || {
        let has_object = !rest.is_empty() && !rest.starts(&[C::Preposition, C::Relative]) && !rest.starts(&RELATIONS);
        if word.is(C::Plural) {
            (!subject.ends(&[C::Adjective, C::Past, C::Pole, C::Antipole])
                || subject.has(C::Relative)
                || subject.len() == 2 && subject.ends(&[C::Noun]) && rest.is_empty())
                && (subject.starts(&[C::Determiner, C::Pronoun]) && !subject.starts(&[C::Each, C::Some])
                    || subject.ends(&[C::System])
                    || has_object && !rest.starts(&[C::Past, C::Verb]) && !rest.starts(&CONNECTORS))
        } else {
            subject.ends(&[C::Plural, C::Pronoun, C::Number, C::OrMore, C::OrLess]) || has_object
        }
    };
    word.is(C::Verb) && agrees(words, at) && (!word.is(C::Noun) || is_complete())
}

fn follows_noun(words: &[Word], at: usize) -> bool {
    let no_noun = [
        C::Determiner,
        C::Preposition,
        C::Possessive,
        C::Counted,
        C::No,
        C::Plus,
        C::Minus,
        C::Times,
        C::Per,
        C::Other,
        C::Extra,
        C::Joiner,
    ];
    words[..at]
        .dropping(&[C::Filler, C::Not])
        .last()
        .is_some_and(|word| !word.is_any(&no_noun) && !word.is_any(&CONNECTORS) && !word.is_any(&RELATIONS))
}

/// Whether a verb in the present tense here would agree with the words before it.
fn agrees(words: &[Word], at: usize) -> bool {
    let (word, subject) = (&words[at], words[..at].dropping(&[C::Filler, C::Adverb]));
    let (has_object, at) = (words.is_at(at + 1, &OBJECT_STARTS), subject.len());
    let narrows = |end: &usize| {
        subject[*end].is_any(&[C::Preposition, C::Relative, C::Measure])
            || subject[..*end].ends(&[C::Plural])
                && (subject[*end].is_any(&RELATIONS)
                    || subject[*end].is(C::Gerund)
                    || subject[*end].is(C::Past) && end + 1 < at)
    };
    let head = &subject[..subject.outer().find(narrows).filter(|end| *end > 0).unwrap_or(at)];
    let plural = head.ends(&[C::Plural]) || subject.has(C::And) || subject.ends(&[C::Plural]) && !word.is(C::Plural);
    let counts_it = subject.last().is_some_and(|last| last.is(C::Number))
        && !subject.has_any(&[C::Preposition, C::Measure])
        && !subject.has_any(&RELATIONS);
    let counts_it = counts_it
        || subject.ends(&[C::Number])
            && !subject.ends(&[C::Unit])
            && word.is(C::Plural)
            && word.is(C::Noun)
            && !has_object;
    let in_number = if word.is(C::Plural) { !plural || head.len() < at } else { plural || subject.ends(&[C::Pronoun]) };
    follows_noun(words, at) && !word.is_any(&[C::Past, C::Gerund]) && !counts_it && in_number
}

/// Whether the words start with a verb, and so have no subject of their own.
pub fn starts_with_verb(words: &[Word], previous: Option<&Clause>) -> bool {
    let words = words.skipping(&[C::Filler, C::Not]);
    let Some(first) = words.first() else { return false };
    if first.is_any(&AUXILIARIES) || first.is_any(&[C::Comparing, C::Conjugated]) {
        return true;
    }
    if words.len() == 1 && previous.is_some_and(|list| list.helpers.has(C::Be) && list.subject.ends(&[C::Category])) {
        return false;
    }
    // "Has signed the form and paid the fee".
    if first.is(C::Verb)
        && first.is(C::Past)
        && words.len() > 1
        && previous.is_some_and(|clause| clause.helpers.has(C::Have) && !clause.helpers.has(C::Be))
        && verb_at(words).is_none()
    {
        return true;
    }
    let alike = previous.is_some_and(|clause| {
        let verb = clause.body.first().filter(|verb| verb.is(C::Verb) && !clause.helpers.has(C::Be));
        let third_person =
            clause.helpers.is_empty() && verb.is_some_and(|verb| verb.is(C::Plural)) || !clause.helpers.is_empty();
        if first.is(C::Plural) { third_person } else { verb.is_some_and(|verb| !verb.is(C::Plural)) }
    });
    let is_order =
        previous.is_none() && !first.is(C::Plural) && !first.is_any(&[C::Thing, C::Charge]) && words.len() > 1;
    let has_object = words.is_at(1, &[C::Determiner, C::Pronoun, C::Quoted])
        || words.is_at(1, &RELATIONS) && words.is_at(2, &[C::Number]) && first.is(C::Measure)
        || words.is_at(1, &[C::Number, C::Free, C::No]) && (!first.is(C::Plural) || first.is_any(&[C::Get, C::Pay]));
    let own_verb = || verb_at(words).is_some_and(|at| at > 0);
    let is_verb = first.is_any(&[C::Verb, C::Scale]) && !first.is_any(&[C::Past, C::Gerund]);
    let goes_on = previous.is_some_and(|clause| clause.subject.ends(&[C::Plural]) && words.len() > 1)
        && first.is_only(&[C::Verb, C::Supply, C::Contain, C::Get, C::Same, C::Measure, C::Chosen]);
    is_verb && (has_object || (alike || is_order || goes_on) && !own_verb())
        || alike && (first.is(C::Plural) || first.is_only(&[])) && words.is_at(1, &[C::Determiner])
        // "… and note it", "… and point the arrays at the sun".
        || alike
            && first.is_any(&[C::Noun, C::Label, C::Quantity, C::Charge])
            && words.get(1).is_some_and(|object| ["the", "it", "them"].contains(&object.gloss()))
            && !own_verb()
}

/// The words as one clause; a noun phrase if they have no verb.
pub fn clause(words: &[Word]) -> Clause {
    clause_at(words, verb_at(words).unwrap_or(words.len()))
}

/// The clause whose verbs start at `verb`.
pub fn clause_at(words: &[Word], verb: usize) -> Clause {
    let subject = words[..verb].dropping(&[C::Filler, C::Not]);
    let mut clause = Clause::default();
    let mut rest = &words[subject.len()..];
    while let Some((word, after)) = rest.split_first() {
        let perfect = after.skipping(&[C::Not, C::Filler]).starts(&[C::Past, C::Be]) && !after.is_at(1, &[C::Plural])
            || after.starts(&[C::Not]);
        if word.is(C::Not) {
            clause.negated ^= true;
        } else if word.is_any(&AUXILIARIES) && (perfect || !word.is(C::Have)) || word.is(C::Colon) {
            clause.helpers.push(word.clone());
        } else if !(word.is(C::Filler)
            || word.is(C::Each) && clause.helpers.has(C::Be) && super::predicate::starts_predicate(after))
        {
            break;
        }
        rest = after;
    }
    clause.subject = subject.trimmed().skipping(&[C::Filler]).to_vec();
    clause.body = rest.to_vec();
    if clause.subject.len() > 1 && clause.subject.starts(&[C::No, C::Not]) {
        clause.subject.remove(0);
        clause.negated ^= true;
    }
    if let Some(without) = rest.first().filter(|word| word.is(C::Without) && rest.len() > 1) {
        clause.body.splice(..1, super::paraphrase::implied("with", without));
        clause.negated ^= true;
    }
    let neither = rest.iter().position(|word| word.is(C::No) && word.is(C::Not));
    let object = neither.unwrap_or(usize::from(rest.starts(&[C::Verb, C::Have, C::With, C::Get])));
    if rest.len() > object + 1 && rest.is_at(object, &[C::No]) {
        clause.body.remove(object);
        clause.negated ^= true;
    }
    clause
}
