//! Replaces a pronoun by the noun of its sentence that has its gender.

use super::term::{Term, Terms};
use crate::reader::language::Trait as T;
use crate::text::Span;

const GENDERS: [T; 3] = [T::Masculine, T::Feminine, T::Neuter];
/// The most words between a determiner and its noun.
const MOST_ATTRIBUTES: usize = 3;

/// The terms are in their final order, in which a subject precedes its verb.
pub fn resolved(terms: Vec<Term>) -> Vec<Term> {
    let mut all: Vec<Term> = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let is_subject =
            term.is(T::Pronoun) && term.is(T::Nominative) && term.is_any(&GENDERS) && is_verb_next(&terms[at + 1..]);
        let fitting = || nouns(&all).filter(|(noun, _)| agrees(term, noun));
        let subject = || fitting().find(|(_, is_subject)| *is_subject && !term.is(T::Near));
        let is_empty = term.is(T::Expletive)
            && terms[at + 1..].iter().find(|it| !it.is(T::Filler)).is_some_and(|verb| verb.is(T::Expletive));
        match is_subject.then(|| subject().or_else(|| fitting().next())).flatten().filter(|_| !is_empty) {
            Some((noun, _)) => {
                let place = Span::new(term.span.start, term.span.start);
                let mut copy: Vec<Term> = noun.iter().map(|word| Term { span: place, ..word.clone() }).collect();
                if copy.len() > 1 && !copy.starts(&[T::Nominative]) {
                    copy[0].text.clear();
                }
                all.extend(copy);
            }
            None => all.push(term.clone()),
        }
    }
    all
}

fn is_verb_next(rest: &[Term]) -> bool {
    rest.iter().find(|term| !term.is(T::Filler)).is_some_and(|term| term.is(T::Verb))
}

/// Each noun with its determiner, the last first, and whether it starts a clause.
fn nouns(terms: &[Term]) -> impl Iterator<Item = (&[Term], bool)> {
    (0..terms.len()).rev().filter(|at| terms[*at].is_any(&[T::Noun, T::Unit]) && !terms[*at].is(T::Number)).map(|at| {
        let attributes =
            terms[..at].iter().rev().take(MOST_ATTRIBUTES).take_while(|term| term.is(T::Attributive)).count();
        let start = at - attributes - usize::from(terms[..at - attributes].ends(&[T::Determiner]));
        let opens = start == 0
            || terms[..start].ends(&[T::Subjunction, T::Conjunction, T::Comma, T::Then, T::Opener, T::Break]);
        (&terms[start..=at], opens)
    })
}

fn agrees(pronoun: &Term, noun: &[Term]) -> bool {
    if noun.ends(&[T::Plural]) || pronoun.gloss == "they" {
        return noun.ends(&[T::Plural]) && pronoun.gloss == "they";
    }
    // An article that can be a genitive says little of gender, unless it opens a subject.
    let is_clear = noun.starts(&[T::Determiner]) && !noun.starts(&[T::Genitive, T::Not]);
    is_clear && GENDERS.iter().any(|gender| pronoun.is(*gender) && noun[0].is(*gender))
}
