//! Which language a text is in, going by the small words that only one of them has.

use super::traits::Trait as T;
use super::{ENGLISH, GLOSSED, Language};

/// How many words at the start of a text decide.
const SAMPLE: usize = 600;

impl Language {
    /// English, unless another language has more of the words, and at least a fifth of them.
    pub fn of(text: &str) -> &'static Self {
        let lead = |language: &'static Self| {
            let (own, english, all) = language.tally(text);
            (own > english && own * 5 >= all).then_some((own, language))
        };
        GLOSSED.iter().filter_map(lead).max_by_key(|(own, _)| *own).map_or(&ENGLISH, |(_, language)| language)
    }

    /// Whether a sentence of a text in this language is an English one.
    pub fn is_left_in(&self, sentence: &str) -> bool {
        let (own, english, _) = self.tally(sentence);
        english > 2 * own + 1
    }

    /// How many words outside quotations are only this language's, how many only English, and how many there are.
    fn tally(&self, text: &str) -> (usize, usize, usize) {
        let Some(lexicon) = self.lexicon else { return (0, 0, 0) };
        let unquoted = text.split(['"', '„', '“', '”']).step_by(2);
        let words = unquoted.flat_map(|part| part.split(|letter: char| !letter.is_alphabetic()));
        let (mut own, mut english, mut all) = (0, 0, 0);
        for word in words.filter(|word| word.len() > 1).take(SAMPLE) {
            let lower = word.to_lowercase();
            let is_noun = || word.starts_with(char::is_uppercase) && lexicon.noun(word).is_some();
            let is_verb = || lower.len() < 30 && lexicon.verb(&lower).is_some_and(|verb| verb.is(T::Known));
            let is_small = lexicon.small.word(&lower).is_some();
            let is_english = ENGLISH.is_native(&lower);
            own +=
                usize::from(!is_english && (is_small || is_noun() || lexicon.adjective(&lower).is_some() || is_verb()));
            english += usize::from(is_english && !is_small && !is_noun());
            all += 1;
        }
        (own, english, all)
    }

    /// Whether a point after these two words makes an ordinal, and ends no sentence: "ab dem 3. Tag".
    pub fn is_ordinal(&self, before: &str, digits: &str) -> bool {
        let article = self.lexicon.and_then(|lexicon| lexicon.small.word(&before.to_lowercase()));
        article.is_some_and(|entry| entry.traits.is_any(&[T::Definite, T::Dative, T::Accusative]))
            && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_native(&self, lower: &str) -> bool {
        let phrases = self.phrases.get(&self.stem(lower));
        phrases.is_some_and(|phrases| phrases.iter().all(|phrase| phrase.sense.0 != super::Class::Foreign))
    }
}
