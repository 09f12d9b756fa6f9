//! Rewrites a sentence into the plainer words that the rest of this module reads.

use super::super::fields::Sort;
use super::super::logic::not_if;
use super::super::{Entry, Expr, Meaning};
use crate::reader::grammar::{Clause, verb_at};
use crate::reader::language::{Class as C, Cue, Cued, ENGLISH};
use crate::reader::rewrite::Stage;
use crate::reader::words::{AUXILIARIES, Token, Word, Words};

impl Meaning<'_> {
    /// The entry's words, after the conditions or the action that introduce its list.
    pub(super) fn sentence_of(&self, entry: &Entry) -> Vec<Word> {
        let first_own = self.entries.partition_point(|entry| entry.context.is_some());
        let lead = entry.item.parent.map(|parent| &self.entries[first_own + parent]);
        let is_condition = |lead: &&Entry| lead.words.starts(&[C::If]) || lead.words.opens(Cue::While);
        let rewritings = [Self::with_point_as_condition, Self::with_need_as_refusal, Self::with_list_first];
        let own = rewritings
            .iter()
            .fold(self.with_nouns_restored(entry.words.trimmed()), |words, rewrite| rewrite(self, words));
        let own = self.paraphrased(ENGLISH.rewritten(Stage::Steps, &self.with_states_marked(own)));
        match lead.filter(is_condition) {
            Some(lead) => [self.sentence_of(lead), self.words(","), own].concat(),
            None => self.with_birth_as_start(own),
        }
    }

    /// "A can", and the nouns in "the amount to" and "a count of 0", which the rules read as other things.
    fn with_nouns_restored(&self, words: &[Word]) -> Vec<Word> {
        let is_noun = |at: usize| at > 0 && words.is_at(at, &[C::Can]) && words[at - 1..at].says(Cue::Article);
        let each = |(at, word): (usize, &Word)| {
            let parts = || word.gloss().split(' ').flat_map(|part| self.words(part));
            let starts_with_noun =
                word.is(C::Equal) && !word.is(C::Comparing) && parts().next().is_some_and(|first| first.is(C::Size));
            let mut token = Token::clone(word);
            if starts_with_noun || word.is(C::Counted) && words.is_at(at + 1, &[C::Number]) {
                return parts().map(|part| Word::new(Token::clone(&part).placed(word.span))).collect();
            } else if is_noun(at) {
                token.only(None);
            } else if is_noun(at + 1) {
                token.mark((C::Determiner, ""));
                token.mark((C::Indefinite, ""));
            }
            vec![Word::new(token)]
        };
        words.iter().enumerate().flat_map(each).collect()
    }

    /// "It is refused at 0" is "it is refused when it is 0".
    fn with_point_as_condition(&self, words: Vec<Word>) -> Vec<Word> {
        match words.split_by(Cue::Refused).map(|(_, rest)| rest) {
            Some(rest @ [at, value])
                if at.is(C::Scope) && !at.is_any(&[C::With, C::To, C::For]) && value.is(C::Number) =>
            {
                [&words[..words.len() - rest.len()], &self.words("when it is"), &rest[1..]].concat()
            }
            _ => words,
        }
    }

    /// "… and requires at least 20 points" is "…; it is refused unless there are at least 20 points".
    fn with_need_as_refusal(&self, words: Vec<Word>) -> Vec<Word> {
        match words.split_by(Cue::Require) {
            Some((step, need)) if step.ends(&[C::And]) && need.starts(&[C::AtLeast]) && self.names_a_number(need) => {
                [step.dropping(&[C::And, C::Comma]), &self.words("; it is refused unless there are"), need].concat()
            }
            _ => words,
        }
    }

    /// "It starts as new, and can be new or paid" is "it can be new or paid; starts as new".
    fn with_list_first(&self, words: Vec<Word>) -> Vec<Word> {
        let reordered = words.find(&[C::Can]).and_then(|at| {
            let (start, list) = (words[..at].dropping(&[C::Pronoun, C::And, C::Comma, C::Semicolon]), &words[at..]);
            let (subject, _) = start
                .split_by(Cue::Start)
                .filter(|_| list.has(C::Or) && list.is_at(1, &[C::Be]) && !words.has_digits() && !words.has(C::If))?;
            Some([subject, list, &self.words(";"), &start[subject.len()..]].concat())
        });
        reordered.unwrap_or(words)
    }

    /// "It has 4 spaces when it opens" and "when an account is created, its balance is 0" give starts.
    fn with_birth_as_start(&self, words: Vec<Word>) -> Vec<Word> {
        let Some((before, after)) = words.around(&[C::If]) else { return words };
        let (birth, later) = after.around(&[C::Comma]).unwrap_or((after, &[]));
        let main = [before, later].concat();
        let is_birth = birth.before(Cue::Born).is_some_and(|subject| subject.dropping(&AUXILIARIES).len() <= 3);
        let is_stative = verb_at(&main).is_some_and(|at| {
            main.is_at(at, &[C::Be, C::Have]) && !main.is_at(at + 1, &[C::Past]) && !main[at..].opens(Cue::Move)
        });
        let is_first = birth.starts(&[C::Pronoun])
            || main.has_digits()
            || main.starts(&[C::Pronoun]) && birth.starts(&[C::Indefinite]);
        if is_birth && is_stative && is_first && !main.has(C::If) {
            [self.words("initially"), main].concat()
        } else {
            words
        }
    }

    /// For a rule's condition: "no seats are left", where seats are remembered.
    pub(in crate::reader::meaning) fn remembered_cause(&mut self, clause: &Clause) -> Option<Expr> {
        let words = clause.words();
        let test = self.machine.is_on.then(|| self.emptiness(&words).or_else(|| self.count_test(&words)))??;
        Some(not_if(clause.negated, test))
    }

    /// For a rule's effect: a sign that shows one of several texts is a result with those values.
    pub(in crate::reader::meaning) fn as_display(&self, clause: &Clause) -> Option<Clause> {
        let [verb, text] = &clause.body[..] else { return None };
        let displays = self.machine.is_on && verb.is(C::Same) && verb.is(C::Pole) && text.is(C::Quoted);
        let is_remembered = self.memory(&clause.subject, Sort::Choice).is_some();
        let has_others =
            self.entries.iter().flat_map(|entry| &entry.words).any(|word| word.is(C::Quoted) && word.stem != text.stem);
        (displays && has_others && !is_remembered && !clause.subject.is_empty() && !clause.subject.ends(&[C::System]))
            .then(|| Clause { helpers: self.words("is"), body: vec![text.clone()], ..clause.clone() })
    }
}
