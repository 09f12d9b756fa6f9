//! Tells from its neighbours that a word which is in no list is a verb, and from its ending that it names a person.

use super::language::Class as C;
use super::words::{AUXILIARIES, MODALS, Token};

const NO_PEOPLE: [&str; 5] = ["guarantee", "coffee", "committee", "marquee", "scree"];

pub fn tag(all: &mut [Token], at: usize) {
    let word = &all[at];
    // "Parcels left at the door are …".
    let is_participle = ["left", "set", "put", "cut", "shut", "read", "hit", "run"].contains(&word.text.as_str())
        && at > 0
        && (all[at - 1].is(C::Plural) || word.text == "left" && all[at - 1].is(C::Pronoun))
        && all.get(at + 1).is_some_and(|next| {
            next.is_any(&[C::Preposition, C::Adjective, C::Quality, C::Pole, C::Antipole])
                || word.text == "left" && next.is(C::Determiner)
        })
        && (all[at - 1].is(C::Pronoun)
            || all[at..].iter().take_while(|word| !word.is(C::Comma)).any(|word| word.is_any(&AUXILIARIES)));
    if is_participle {
        return [C::Verb, C::Past].into_iter().for_each(|class| all[at].mark((class, "")));
    }
    let is_unknown = word.is_only(&[C::Plural, C::Past, C::Gerund]) && word.text.chars().all(char::is_alphabetic);
    if !is_unknown {
        return;
    }
    if word.text.len() > 5 && word.text.ends_with("ly") && !word.text.ends_with("bly") {
        return all[at].mark((C::Adverb, ""));
    }
    let noun = word.text.trim_end_matches('s');
    let has_ending = |endings: &[&str]| noun.len() > 4 && endings.iter().any(|ending| noun.ends_with(ending));
    // Only a person earns or pays.
    let is_paid = all.get(at + 1).is_some_and(|verb| ["get", "earn", "pay", "owe"].contains(&verb.stem.as_str()));
    if has_ending(&["ee", "ician", "ologist"]) && !NO_PEOPLE.contains(&noun)
        || is_paid && has_ending(&["er", "or"]) && !word.is(C::Plural)
    {
        return all[at].mark((C::Anyone, ""));
    }
    let previous = all[..at].iter().rfind(|word| !word.is_any(&[C::Not, C::Filler, C::Only, C::Adverb]));
    let follows = |classes: &[C]| previous.is_some_and(|word| word.is_any(classes));
    let has_object = all.get(at + 1).is_some_and(|next| {
        next.is(C::Determiner) && !next.is(C::Per) && !all.get(at + 2).is_some_and(|noun| noun.is(C::Unit))
    });
    let is_verb = if word.is(C::Past) {
        follows(&[C::Be, C::Have]) || has_object
    } else if word.is(C::Gerund) {
        has_object
    } else if word.is(C::Plural) {
        // "For domestic routes the fee is …".
        let is_scope = all[0].is(C::Scope) && !all[..at].iter().any(|word| word.is_any(&[C::Comma, C::Determiner]));
        has_object
            && !is_scope
            && previous.is_some()
            && !follows(&[C::Determiner, C::Preposition, C::Number, C::Verb, C::Symbol])
    } else {
        (follows(&MODALS) || follows(&[C::Do])) || follows(&[C::To]) && has_object && all[at + 1].is(C::Owned)
    };
    if is_verb {
        all[at].mark((C::Verb, ""));
    }
}
