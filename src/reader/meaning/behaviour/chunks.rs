//! Cuts a sentence into its conditions and effects, and those at their conjunctions.

use crate::reader::grammar::verb_at;
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{CONNECTORS, Word, Words};

const MARKERS: [C; 3] = [C::If, C::Unless, C::OnlyIf];

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    /// The conjunctions and commas before it.
    pub link: &'a [Word],
    pub words: &'a [Word],
}

pub fn chunks(words: &[Word]) -> Vec<Chunk<'_>> {
    let mut all = Vec::new();
    let (mut link, mut start) = (0, 0);
    for at in words.outer().filter(|at| words[*at].is_any(&CONNECTORS)).chain([words.len()]) {
        if at > start {
            all.push(Chunk { link: &words[link..start], words: &words[start..at] });
            link = at;
        }
        start = at + 1;
    }
    all
}

pub fn joined(chunks: &[Chunk]) -> Vec<Word> {
    let each = chunks.iter().enumerate().flat_map(|(at, chunk)| [if at == 0 { &[] } else { chunk.link }, chunk.words]);
    each.flatten().cloned().collect()
}

/// Conditions with their effects.
#[derive(Default)]
pub struct Passage<'a> {
    pub otherwise: bool,
    /// "In any other state".
    pub elsewhere: bool,
    /// Each with the word that opens it.
    pub leading: Vec<&'a [Word]>,
    pub effect: &'a [Word],
    pub trailing: Vec<&'a [Word]>,
}

fn is_marker(words: &[Word], at: usize) -> bool {
    let is_participle = words[at].is(C::Participial) && !words.is_at(at + 1, &[C::Determiner, C::Pronoun, C::Past]);
    let is_timing = words[at..=at].says(Cue::When) && words[at].is(C::Timing) && verb_at(&words[at + 1..]).is_some();
    (words[at].is_any(&MARKERS) && !words[at].is(C::IfNoun) && !is_participle || is_timing) && at + 1 < words.len()
}

fn opens_condition(words: &[Word]) -> bool {
    !words.is_empty()
        && (is_marker(words, 0) || words.opens(Cue::When) || words.opens(Cue::While) || words.opens(Cue::Anywhere))
}

fn at_markers(words: &[Word]) -> Vec<&[Word]> {
    let starts: Vec<usize> =
        words.outer().filter(|at| *at == 0 || is_marker(words, *at)).chain([words.len()]).collect();
    starts.windows(2).map(|pair| words[pair[0]..pair[1]].dropping(&[C::And, C::Comma])).collect()
}

/// `continues` says whether the words after a comma carry on a list of states.
pub fn passages<'a>(mut words: &'a [Word], continues: &dyn Fn(&[Word]) -> bool) -> Vec<Passage<'a>> {
    const BREAKS: [C; 4] = [C::Comma, C::Then, C::Colon, C::Semicolon];
    let mut all = Vec::new();
    while !words.is_empty() {
        let mut passage = Passage::default();
        words = words.skipping(&[C::Semicolon, C::Comma, C::And, C::However, C::Moreover]);
        if let Some(rest) = words.after(&[C::InWhichCase]) {
            passage.otherwise =
                all.last().is_some_and(|last: &Passage| last.trailing.iter().any(|piece| piece.starts(&[C::Unless])));
            words = rest.skipping(&BREAKS);
        }
        if let Some(rest) = words.past(Cue::Elsewhere).or(words.after(&[C::Otherwise, C::Remaining])) {
            (passage.otherwise, passage.elsewhere) = (true, words.opens(Cue::Elsewhere));
            words = rest.skipping(&BREAKS);
        }
        while opens_condition(words) {
            let ends = |at: &usize| {
                let next = &words[at + 1..];
                // "Then" is an adverb in "if the count is then 0".
                let is_adverb = words[*at].is(C::Filler)
                    && next.has(C::Comma)
                    && verb_at(&next[..next.find(&[C::Comma]).unwrap_or(0)]).is_none()
                    || words[*at].is(C::Filler) && (words[..*at].ends(&[C::Be]) || next.starts(&[C::Comparing, C::Be]));
                words[*at].is_any(&BREAKS) && !is_adverb && !next.starts(&[C::And, C::Or]) && !continues(next)
            };
            let Some(end) = words.outer().find(ends) else { break };
            passage.leading.extend(at_markers(&words[..end]));
            words = words[end..].skipping(&BREAKS);
        }
        let starts_next = |at: &usize| {
            let (word, rest) = (&words[*at], words[*at..].skipping(&CONNECTORS));
            let has_effect = || {
                rest.around(&[C::Comma, C::Then]).is_some_and(|(_, effect)| {
                    !effect.starts(&[C::InWhichCase, C::Otherwise]) && !rest.starts(&[C::Unless])
                })
            };
            // "… when it is full, and cannot leave when it is empty".
            let next = &rest[..rest.find(&CONNECTORS).unwrap_or(rest.len())];
            let has_marker = |words: &[Word]| (1..words.len()).any(|at| is_marker(words, at));
            word.is_any(&[C::Semicolon, C::Otherwise, C::Remaining, C::InWhichCase])
                || word.is_any(&CONNECTORS) && has_marker(&words[..*at]) && has_marker(next) && next.has(C::Can)
                || word.is_any(&CONNECTORS)
                    && has_marker(next)
                    && next.skipping(&[C::Pronoun, C::Be]).opens(Cue::Refused)
                    && !words[..*at].mentions(Cue::Refused)
                || rest.opens(Cue::Elsewhere)
                || word.is_any(&CONNECTORS) && !rest.is_empty() && is_marker(rest, 0) && has_effect()
        };
        let end = words.outer().skip(1).find(starts_next).unwrap_or(words.len());
        let own = words[..end].dropping(&CONNECTORS);
        let marker = own.outer().skip(1).find(|at| is_marker(own, *at)).unwrap_or(own.len());
        passage.effect = own[..marker].dropping(&CONNECTORS);
        passage.trailing = at_markers(&own[marker..]);
        all.push(passage);
        words = &words[end..];
    }
    all
}
