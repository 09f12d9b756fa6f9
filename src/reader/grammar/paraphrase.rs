//! Rewrites a sentence into the plainer one that says the same, before it is parsed.

use super::nominal::is_group;
use crate::reader::language::Class as C;
use crate::reader::tokens::own_words;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};
use crate::text::Span;
use std::rc::Rc;

pub fn plainer(words: &[Word], is_first: bool) -> Vec<Word> {
    let words = with_shared_type(spelled_out(words));
    super::declaration::declaration(&words, is_first).unwrap_or_else(|| super::gaps::with_verbs(&words))
}

/// "Length and width are from 1 to 200, both in whole cm": the type joins the range, and so holds for each.
fn with_shared_type(words: Vec<Word>) -> Vec<Word> {
    let Some(comma) = words.iter().rposition(|word| word.is(C::Comma)) else { return words };
    let (range, kind) = (&words[..comma], words[comma + 1..].skipping(&[C::Each]));
    let is_type = super::predicate(kind).is_some_and(|found| found.amounts().count() == 0);
    let is_shared = range.ends(&[C::Number])
        && range.has_any(&[C::And, C::To])
        && range.iter().filter(|word| word.is(C::Be)).count() == 1;
    if is_type && is_shared && !range.has(C::Supply) { [range, kind].concat() } else { words }
}

/// Words that the text implies where `place` stands.
pub fn implied(text: &str, place: &Word) -> Vec<Word> {
    let span = Span::new(place.span.start, place.span.start);
    let placed = |mut word: Word| {
        Rc::make_mut(&mut word).span = span;
        word
    };
    own_words(place.origin.as_ref().map(|origin| origin.lexicon), text).into_iter().map(placed).collect()
}

/// The runs of words between the separators, each with the separators before it.
pub fn pieces<'a>(words: &'a [Word], separators: &[C]) -> Vec<(&'a [Word], &'a [Word])> {
    let mut all = Vec::new();
    let (mut link, mut start) = (0, 0);
    for at in words.outer().filter(|at| words[*at].is_any(separators)).chain([words.len()]) {
        if at > start {
            all.push((&words[link..start], &words[start..at]));
            link = at;
        }
        start = at + 1;
    }
    all
}

/// The number and the unit of "12-month".
fn sized(word: &Word) -> Option<(&str, &str)> {
    let is_length = |unit: &str| implied(unit, word).is_just(&[C::Period]);
    word.text.split_once('-').filter(|(count, unit)| count.parse::<u32>().is_ok() && is_length(unit))
}

/// Replaces "nobody else", "those" and "a 12-month plan" by what they stand for.
fn spelled_out(words: &[Word]) -> Vec<Word> {
    let mut all: Vec<Word> = Vec::new();
    let mut done = 0;
    for (at, word) in words.iter().enumerate() {
        let follows = [C::Relative, C::With, C::Without, C::Past, C::Preposition, C::Measure];
        let stands_in = word.is(C::Anyone)
            && word.is(C::Determiner)
            && (words.is_at(at + 1, &follows) || words.is_at(at + 1, &RELATIONS));
        if at < done {
            continue;
        } else if let Some(((count, unit), noun)) =
            sized(word).zip(words.get(at + 1).filter(|noun| !noun.is(C::Symbol)))
        {
            all.extend([noun.clone()].into_iter().chain(implied(&format!("of {count} {unit}"), noun)));
            done = at + 2;
        } else if stands_in {
            let mut groups =
                words[..at].iter().filter(|other| other.is(C::Plural) && is_group(std::slice::from_ref(other)));
            let is_personal = words[at + 1].gloss() == "who";
            all.extend(implied(
                groups.find(|group| !is_personal || group.is_any(&PEOPLE)).map_or("people", |group| &group.text),
                word,
            ));
        } else if let Some(plain) = word.detail(C::Paraphrase) {
            all.extend(implied(plain, word));
        } else {
            all.push(word.clone());
        }
    }
    all
}
