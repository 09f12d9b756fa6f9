//! Rewrites sentences whose conditions stand in unusual places as plain steps and refusals.

use super::super::Meaning;
use super::super::fields::{Sort, only};
use super::chunks::chunks;
use super::memory::can_name_a_state;
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, Word, Words};

fn is_changing_verb(words: &[Word]) -> bool {
    words.starts(&[C::Plural]) && (words.starts(&[C::Increase, C::Decrease, C::Add]) || words.opens(Cue::Move))
}

impl Meaning<'_> {
    pub(super) fn paraphrased(&self, words: Vec<Word>) -> Vec<Word> {
        let ways = [
            Self::closing_otherwise,
            Self::inner_condition,
            Self::narrowed_subject,
            Self::exception,
            Self::shortfall,
            Self::toggle,
        ];
        ways.iter().fold(self.plain_phrases(words), |words, way| way(self, &words).unwrap_or(words))
    }

    /// "Nobody can" is "someone cannot", and "stands at" is "is".
    fn plain_phrases(&self, words: Vec<Word>) -> Vec<Word> {
        [(Cue::Nobody, "someone cannot"), (Cue::Stands, "is")].into_iter().fold(words, |words, (cue, plain)| {
            let replaced = words.split_by(cue).map(|(before, after)| [before, &self.words(plain), after].concat());
            replaced.unwrap_or(words)
        })
    }

    /// "It becomes won if …, and lost otherwise" is "…; otherwise it becomes lost".
    fn closing_otherwise(&self, words: &[Word]) -> Option<Vec<Word>> {
        let and = words.iter().rposition(|word| word.is(C::And)).filter(|_| words.ends(&[C::Otherwise]))?;
        let (step, state) = (words[..and].dropping(&[C::Comma]), words[and + 1..].dropping(&[C::Otherwise]));
        let marker = step.iter().rposition(|word| word.is(C::If))?;
        let (subject, _) = chunks(&step[..marker]).last()?.words.split_by(Cue::Move)?;
        (can_name_a_state(state) && self.memory(subject, Sort::Choice).is_some())
            .then(|| [step, &self.words("; otherwise"), subject, &self.words("changes to"), state].concat())
    }

    /// "Tapping it when it is off turns it on" is "tapping it turns it on when it is off".
    fn inner_condition(&self, words: &[Word]) -> Option<Vec<Word>> {
        let marker = words.find(&[C::If]).filter(|_| words.starts(&[C::Gerund]) && !words.has(C::Comma))?;
        let verb = (1..words.len()).find(|at| is_changing_verb(&words[*at..])).filter(|at| *at > marker)?;
        let (deed, condition) = words[..verb].split_at(marker);
        (self.in_state(&condition[1..], None).is_some() && !deed.has_any(&AUXILIARIES))
            .then(|| [deed, &words[verb..], condition].concat())
    }

    /// "A file that is locked cannot be moved" is "a file cannot be moved when a file is locked".
    fn narrowed_subject(&self, words: &[Word]) -> Option<Vec<Word>> {
        let modal = words.find(&[C::Can]).filter(|_| !words.has_any(&[C::If, C::Unless, C::Comma, C::Only]))?;
        let (subject, state) = words[..modal].around(&[C::Relative])?;
        let condition = [subject, state].concat();
        self.in_state(&condition, None)?;
        Some([subject, &words[modal..], &self.words("when"), &condition].concat())
    }

    /// "…, except that it closes if …" is a further passage.
    fn exception(&self, words: &[Word]) -> Option<Vec<Word>> {
        let (rule, exception) = words.split_by(Cue::Exception)?;
        let (effect, _) = exception.around(&[C::If])?;
        // A later state replaces an earlier one, whereas two updates would add up.
        self.choice_with(&effect[effect.len().checked_sub(1)?..])?;
        Some([rule.dropping(&[C::Comma]), &self.words(";"), exception].concat())
    }

    /// "Is refused if there are not enough credits" is "… if the credits would be below 0".
    fn shortfall(&self, words: &[Word]) -> Option<Vec<Word>> {
        let (ruling, lack) = words.around(&[C::If]).filter(|(ruling, _)| super::unread::forbids(ruling))?;
        if !lack.mentions(Cue::Shortfall) || lack.has_digits() || chunks(lack).len() > 1 {
            return None;
        }
        let memory = only(
            lack.chunks(1).filter(|word| !word.has(C::Pronoun)).filter_map(|word| self.memory(word, Sort::Number)),
        )?;
        Some([ruling, &self.words("if the"), &self.field_of(memory).words, &self.words("would be below 0")].concat())
    }

    /// "Tapping changes a dark lamp to lit, and a lit lamp to dark" is a passage for each pair of states.
    fn toggle(&self, words: &[Word]) -> Option<Vec<Word>> {
        let main = self.main_state().filter(|_| !words.has_any(&[C::If, C::Unless]))?;
        let verb = (1..words.len()).find(|at| words[*at].is(C::Plural) && words[*at..].opens(Cue::Move))?;
        let pair = |words: &[Word]| {
            let (origin, target) = words.around(&[C::To])?;
            let is_state = |word: &&[Word]| self.value(main, word).is_some();
            let is_plain = |word: &[Word]| {
                is_state(&word)
                    || word.starts(&[C::Determiner, C::AtLeast])
                    || self.memory(word, Sort::Choice) == Some(main)
            };
            let state =
                origin.chunks(1).find(is_state).filter(|_| origin.chunks(1).all(is_plain) && is_state(&target))?;
            Some([&self.words("it from"), state, &self.words("to"), target].concat())
        };
        let passage =
            |words_of_pair: &[Word]| Some([&words[..=verb], &pair(words_of_pair)?, &self.words(";")].concat());
        let all: Vec<_> = chunks(&words[verb + 1..]).iter().map(|part| passage(part.words)).collect::<Option<_>>()?;
        (all.len() > 1).then(|| all.concat().dropping(&[C::Semicolon]).to_vec())
    }
}
