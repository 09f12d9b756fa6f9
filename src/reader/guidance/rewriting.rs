//! The text that the reader gets once the user's choices stand in it, and the way back to the user's own.

use super::{Guidance, Taken, key};
use crate::reader::{Reading, Status};
use crate::text::{Span, TextEdit};
use rustc_hash::FxHashMap;

pub struct Rewritten {
    pub text: String,
    /// Where the sentences start that are to be background, in order.
    pub muted: Vec<usize>,
    /// Each chosen sentence's place in the user's text and in this one.
    places: Vec<(Span, Span)>,
}

impl Rewritten {
    pub fn new(original: &str, sentences: impl FnOnce() -> Vec<Span>, guidance: &Guidance) -> Self {
        let chosen: FxHashMap<String, &Taken> =
            guidance.choices.iter().map(|choice| (key(&choice.sentence), &choice.taken)).collect();
        let mut new = Self { text: String::new(), muted: Vec::new(), places: Vec::new() };
        let mut done = 0;
        for span in if chosen.is_empty() { Vec::new() } else { sentences() } {
            let own = &original[span.range()];
            let Some(taken) = chosen.get(&key(own)) else { continue };
            new.text += &original[done..span.start];
            let start = new.text.len();
            match taken {
                Taken::As(words) => {
                    let words = words.trim().replace(['\n', '\r'], " ");
                    let is_open = own.ends_with(['.', '!', '?']) && !words.ends_with(['.', '!', '?']);
                    new.text.extend([words.as_str(), if is_open { "." } else { "" }]);
                }
                Taken::Background => {
                    new.muted.push(start);
                    new.text += own;
                }
            }
            new.places.push((span, Span::new(start, new.text.len())));
            done = span.end;
        }
        new.text += &original[done..];
        new
    }

    /// Moves the reading's places back into the user's text.
    pub fn restore(&self, mut reading: Reading) -> Reading {
        for sentence in &mut reading.sentences {
            if self.muted.binary_search(&sentence.span.start).is_ok() {
                (sentence.status, sentence.explanation) = (Status::Background, "Nothing tests it.".to_owned());
            }
            sentence.span = self.original(sentence.span).0;
        }
        for finding in &mut reading.findings {
            finding.fixes.retain_mut(|fix| {
                let Some(TextEdit::Replace(span, _)) = &mut fix.requirements else { return true };
                let is_chosen;
                (*span, is_chosen) = self.original(*span);
                !is_chosen
            });
        }
        reading
    }

    /// The span in the user's text, and whether it ends in a chosen sentence, of which it then takes in the whole.
    fn original(&self, span: Span) -> (Span, bool) {
        let at = |offset: usize| {
            let before = self.places.partition_point(|(_, new)| new.start <= offset);
            match before.checked_sub(1).map(|last| self.places[last]) {
                Some((old, new)) if offset <= new.end => (old, true),
                Some((old, new)) => (Span::new(offset - new.end + old.end, offset - new.end + old.end), false),
                None => (Span::new(offset, offset), false),
            }
        };
        let (start, end) = (at(span.start), at(span.end));
        (start.0.to(end.0), start.1 || end.1)
    }
}
