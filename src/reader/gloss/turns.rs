//! Applies a lexicon's turns of phrase to the terms of a sentence.

use super::term::{Term, Terms};
use crate::reader::language::{Lexicon, Slot, SlotKind as Kind, SlotTest, Trait as T, Traits, Turn};
use crate::text::Span;
use rustc_hash::FxHashSet;

/// The most terms that one slot takes.
const LONGEST_RUN: usize = 30;
/// How many steps the search for one turn in one sentence may take.
const MOST_STEPS: usize = 4000;

pub fn turned(lexicon: &Lexicon, turns: &[Turn], mut terms: Vec<Term>) -> Vec<Term> {
    let mut present = spellings(&terms);
    for turn in turns {
        let is_absent = |Slot { wanted, .. }: &Slot| {
            let is_spelled = wanted.kinds.is_empty() && wanted.endings.is_empty() && wanted.starts.is_empty();
            is_spelled && !wanted.words.iter().chain(&wanted.glosses).any(|word| present.contains(word))
        };
        let mut needed = turn.slots.iter().filter(|slot| !slot.optional);
        if needed.clone().any(is_absent) || !needed.all(|slot| terms.iter().any(|term| fits(slot, term))) {
            continue;
        }
        let mut search = Search { lengths: Vec::new(), steps: MOST_STEPS };
        let mut at = 0;
        while at < terms.len() {
            search.lengths.clear();
            let found = search.matches(&turn.slots, &terms, at);
            at += if found { apply(lexicon, turn, &search.lengths, &mut terms, at) } else { 1 };
            if found {
                present.extend(spellings(&terms));
            }
        }
    }
    terms
}

/// All that a slot can ask for by name.
fn spellings(terms: &[Term]) -> FxHashSet<String> {
    terms.iter().flat_map(|term| [term.lower.clone(), term.lemma.to_ascii_lowercase(), term.gloss.clone()]).collect()
}

fn fits(slot: &Slot, term: &Term) -> bool {
    passes(&slot.wanted, term) && !passes(&slot.unwanted, term)
}

fn passes(test: &SlotTest, term: &Term) -> bool {
    let suits = |kind: &Traits| {
        let runs = [(T::Any, &[T::Comma, T::Finite][..]), (T::Listed, &[T::Finite]), (T::Within, &[T::Comma])];
        match runs.into_iter().find(|(run, _)| kind.is(*run)) {
            Some((_, ends)) => !term.is_any(ends) && !term.is_any(&[T::Break, T::Subjunction]),
            None if kind.is(T::All) => !term.is(T::Break),
            None => {
                term.traits.covers(*kind) && (term.gloss != "-" || kind.is_any(&[T::Subject, T::Conditional, T::First]))
            }
        }
    };
    let is_word = |word: &String| {
        *word == term.lower && (!term.is(T::Verb) || term.is(T::Fixed)) || word.eq_ignore_ascii_case(&term.lemma)
    };
    test.kinds.iter().any(suits)
        || test.words.iter().any(is_word)
        || test.glosses.contains(&term.gloss)
        || test
            .endings
            .iter()
            .any(|ending| [&term.lower, &term.lemma, &term.gloss].iter().any(|it| it.ends_with(ending)))
        || test.starts.iter().any(|start| term.lower.starts_with(start))
}

struct Search {
    /// How many terms each slot takes.
    lengths: Vec<usize>,
    steps: usize,
}

impl Search {
    /// A slot that repeats takes as few terms as it can.
    fn matches(&mut self, slots: &[Slot], terms: &[Term], at: usize) -> bool {
        let Some((slot, rest)) = slots.split_first() else { return true };
        let is_placed = match slot.kind {
            Kind::SentenceStart => at == 0,
            Kind::ClauseStart => at == 0 || terms.is_at(at - 1, &[T::Break, T::Opener, T::Then]),
            Kind::PhraseEnd => at == terms.len() || terms.is_at(at, &[T::First, T::Break, T::Comma, T::Subjunction]),
            Kind::ClauseEnd => {
                at == terms.len() || terms.is_at(at, &[T::Break, T::Comma, T::Subjunction, T::Conjunction])
            }
            Kind::RunEnd => at == terms.len() || terms.is_at(at, &[T::Break]),
            _ => true,
        };
        if !is_placed || self.steps == 0 {
            return false;
        }
        self.steps -= 1;
        let longest = if slot.repeated { LONGEST_RUN } else { 1 };
        let most = terms[at..].iter().take(longest).take_while(|term| fits(slot, term)).count();
        let least = usize::from(!slot.optional);
        (least..=most).any(|step| {
            let length = if slot.repeated { step } else { least + most - step };
            self.lengths.push(length);
            let found = self.matches(rest, terms, at + length);
            if !found {
                self.lengths.pop();
            }
            found
        })
    }
}

/// Gives the number of terms that it leaves in their place.
fn apply(lexicon: &Lexicon, turn: &Turn, lengths: &[usize], terms: &mut Vec<Term>, at: usize) -> usize {
    let (mut runs, mut end): (Vec<Vec<Term>>, usize) = (Vec::new(), at);
    for (slot, length) in turn.slots.iter().zip(lengths) {
        let mut run = terms[end..end + length].to_vec();
        if slot.kind == Kind::Implied {
            let kind = if slot.gloss.as_deref() == Some(",") { T::Comma } else { T::Known };
            run.push(Term::implied("", kind, &terms[end.min(terms.len() - 1)]));
        }
        change(lexicon, slot, &mut run);
        runs.push(run);
        end += length;
    }
    let labelled = |label| {
        let own = turn.slots.iter().zip(&runs).filter(move |(slot, _)| slot.label == Some(label));
        own.flat_map(|(_, run)| run.iter().cloned())
    };
    let mut new: Vec<Term> = Vec::new();
    for (slot, run) in turn.order.iter().map(|at| (&turn.slots[*at], &runs[*at])) {
        let mut own: Vec<Term> = match slot.kind {
            Kind::Moved(label) => labelled(label).collect(),
            Kind::Copied(label) => {
                let place = new.last().map_or(terms[at].span.start, |last| last.span.end);
                labelled(label).map(|term| Term { span: Span::new(place, place), ..term }).collect()
            }
            _ if slot.label.is_some_and(|label| turn.slots.iter().any(|it| it.kind == Kind::Moved(label))) => continue,
            _ => {
                new.extend_from_slice(run);
                continue;
            }
        };
        change(lexicon, slot, &mut own);
        new.append(&mut own);
    }
    let count = new.len();
    terms.splice(at..end, new);
    count.max(1)
}

fn change(lexicon: &Lexicon, slot: &Slot, run: &mut Vec<Term>) {
    if slot.repeated && slot.gloss.as_deref() == Some("-") {
        run.clear();
    }
    for (at, term) in run.iter_mut().enumerate() {
        match slot.gloss.as_deref() {
            Some("&") => term.seal(lexicon),
            Some(gloss) if at == 0 && !term.is(T::Settled) => regloss(term, gloss),
            _ => {}
        }
        if slot.lost.is(T::Attributive) && term.is(T::Attributive) {
            term.text = lexicon.predicative(&term.text).to_owned();
            term.plain.clear();
        }
        term.traits = term.traits.less(slot.lost).and(slot.gained);
        term.text = slot.text.clone().unwrap_or_else(|| std::mem::take(&mut term.text));
    }
}

fn regloss(term: &mut Term, gloss: &str) {
    match gloss {
        "" => term.unmark(&[T::Doubtful]),
        "!" => term.mark(&[T::Doubtful]),
        "-" if term.is_any(&[T::Verb, T::Adjective, T::Noun, T::Comma, T::Rate]) => {
            term.say("-");
            (term.text, term.tail, term.modifier) = (String::new(), String::new(), None);
        }
        _ if term.is_any(&[T::Verb, T::Noun]) && !term.is(T::Fixed) => {
            gloss.clone_into(&mut term.gloss);
            term.unmark(&[T::Like]);
        }
        _ => term.say(gloss),
    }
    term.traits = term.traits.with(&[T::Settled]).without(&[T::Genitive]);
}
