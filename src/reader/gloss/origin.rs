//! What a word of another language keeps of itself, and how such words are written as a name.

use crate::reader::language::{Class as C, Lexicon};
use crate::reader::words::{Word, Words};
use crate::text::capitalised;

#[derive(Debug)]
pub struct Origin {
    pub lexicon: &'static Lexicon,
    /// The engine's words for it.
    pub gloss: String,
    /// The infinitive of a verb, and a singular noun without the ending of its case.
    pub lemma: String,
    pub is_noun: bool,
    /// Words of a higher rank end their clause.
    pub late: u8,
    /// What follows all other words of its clause.
    pub tail: String,
}

/// The words in the order of their own language, with the verbs that close a clause at its end.
pub fn natural(words: &[Word]) -> String {
    let mut text = String::new();
    let mut waiting: Vec<(u8, &str)> = Vec::new();
    let mut end = usize::MAX;
    let close = |text: &mut String, waiting: &mut Vec<(u8, &str)>| {
        waiting.sort_by_key(|(rank, _)| *rank);
        waiting.drain(..).for_each(|(_, word)| text.extend([if text.is_empty() { "" } else { " " }, word]));
    };
    for (at, word) in words.iter().enumerate() {
        let is_verb = |word: &Word| word.is(C::Conjugated);
        let is_link =
            word.is_any(&[C::And, C::Or, C::Nor, C::Comma, C::Relative]) && words[at + 1..].iter().any(is_verb);
        if is_link || is_verb(word) || word.is_any(&[C::If, C::OnlyIf, C::Unless, C::Semicolon, C::Stop]) {
            close(&mut text, &mut waiting);
        }
        let origin = word.origin.as_deref();
        waiting.extend(origin.filter(|origin| !origin.tail.is_empty()).map(|origin| (u8::MAX, &*origin.tail)));
        if let Some(origin) = origin.filter(|origin| origin.late > 0) {
            waiting.extend(Some((origin.late, &*word.text)).filter(|_| !word.text.is_empty()));
        } else if !word.text.is_empty() {
            let touches = !word.spaced && (word.span.start == end || word.text.starts_with([',', '.', ':', ';', ')']));
            text.push_str(if text.is_empty() || touches { "" } else { " " });
            // The end of a compound can stand alone.
            let noun = origin.filter(|origin| origin.is_noun);
            let is_governed = words[..at].has_any(&[C::Determiner, C::Preposition]);
            let plain = origin.map(|origin| &origin.lemma).filter(|lemma| !lemma.is_empty() && !is_governed);
            let own = plain.filter(|_| noun.is_some()).unwrap_or(&word.text);
            text.push_str(&match noun {
                Some(_) if !touches => capitalised(own),
                Some(_) if text.ends_with(char::is_lowercase) => own.to_lowercase(),
                _ => own.clone(),
            });
            end = word.span.end;
        }
    }
    close(&mut text, &mut waiting);
    text
}
