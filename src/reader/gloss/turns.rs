//! Applies a lexicon's turns of phrase to terms that are in their final order.

use super::term::Term;
use crate::reader::language::{Lexicon, Slot, Trait as T, Traits, Turn};

/// The most terms that one slot takes.
const LONGEST_RUN: usize = 14;

pub fn turned(lexicon: &Lexicon, mut terms: Vec<Term>) -> Vec<Term> {
    let mut lengths = Vec::new();
    for turn in &lexicon.turns {
        let mut at = 0;
        while at < terms.len() {
            lengths.clear();
            at +=
                if matches(&turn.slots, &terms, at, &mut lengths) { apply(turn, &lengths, &mut terms, at) } else { 1 };
        }
    }
    terms
}

fn fits(slot: &Slot, term: &Term) -> bool {
    let suits = |kind: &Traits| {
        let ends = [(T::Any, &[T::Comma, T::Finite][..]), (T::Listed, &[T::Finite]), (T::Within, &[T::Comma])];
        match ends.into_iter().find(|(run, _)| kind.is(*run)) {
            Some((_, ends)) => !term.is_any(ends) && !term.is_any(&[T::Break, T::Subjunction]),
            None => term.traits.covers(*kind) && term.gloss != "-",
        }
    };
    slot.words.iter().any(|word| {
        *word == term.lower && (!term.is(T::Verb) || term.is(T::Fixed))
            || word.eq_ignore_ascii_case(&term.lemma)
            || word.strip_prefix('@') == Some(&term.gloss)
    }) || slot.kinds.iter().any(suits)
}

/// Finds how many terms each slot takes; one that repeats takes as few as it can.
fn matches(slots: &[Slot], terms: &[Term], at: usize, lengths: &mut Vec<usize>) -> bool {
    let Some((slot, rest)) = slots.split_first() else { return true };
    let edge = match slot.words.first().map(String::as_str) {
        Some("^") => Some(at == 0 || terms[at - 1].is_any(&[T::Break, T::Opener, T::Then])),
        Some("^^") => Some(at == 0),
        Some("$") => {
            Some(terms.get(at).is_none_or(|term| term.is_any(&[T::Break, T::Comma, T::Subjunction, T::Conjunction])))
        }
        _ => None,
    };
    let most =
        terms[at..].iter().take(if slot.repeated { LONGEST_RUN } else { 1 }).take_while(|it| fits(slot, it)).count();
    let least = usize::from(!slot.optional && edge.is_none());
    edge != Some(false)
        && (least..=most).any(|step| {
            let length = if slot.repeated { step } else { least + most - step };
            lengths.push(length);
            let found = matches(rest, terms, at + length, lengths);
            if !found {
                lengths.pop();
            }
            found
        })
}

/// Gives the number of terms that it leaves in their place.
fn apply(turn: &Turn, lengths: &[usize], terms: &mut Vec<Term>, at: usize) -> usize {
    let (mut runs, mut end): (Vec<Vec<Term>>, usize) = (Vec::new(), at);
    for (slot, length) in turn.slots.iter().zip(lengths) {
        let mut run = terms[end..end + length].to_vec();
        if slot.repeated && slot.gloss.as_deref() == Some("-") {
            run.clear();
        }
        match (slot.gloss.as_deref(), run.first_mut()) {
            (_, Some(first)) if first.is(T::Settled) => {}
            (Some(""), Some(first)) => first.unmark(&[T::Doubtful]),
            (Some("!"), Some(first)) => first.mark(&[T::Doubtful]),
            (Some("-"), Some(first)) if first.is_any(&[T::Verb, T::Adjective, T::Noun, T::Comma, T::Rate]) => {
                first.say("-");
                first.text.clear();
            }
            (Some(gloss), Some(first)) if first.is_any(&[T::Verb, T::Noun]) && !first.is(T::Fixed) => {
                gloss.clone_into(&mut first.gloss);
                first.unmark(&[T::Like]);
            }
            (Some(gloss), Some(first)) => first.say(gloss),
            (Some(gloss), None) if slot.words.is_empty() && slot.kinds.is_empty() => {
                run.push(Term::implied(gloss, T::Known, &terms[end.min(terms.len() - 1)]));
            }
            _ => {}
        }
        for first in run.iter_mut().take(usize::from(slot.gloss.is_some())) {
            first.traits = first.traits.with(&[T::Settled]).without(&[T::Genitive]);
        }
        runs.push(run);
        end += length;
    }
    let new: Vec<Term> = turn.order.iter().flat_map(|slot| std::mem::take(&mut runs[*slot])).collect();
    let count = new.len();
    terms.splice(at..end, new);
    count.max(1)
}
