//! Keeps tests away from the actions that unread or doubtful words could be about.

use super::super::{Meaning, Remark};
use super::memory::gist;
use super::{Draft, is_own};
use crate::model::syntax::ExprKind;
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{Word, Words};
use std::collections::{BTreeMap, BTreeSet};

pub fn forbids(words: &[Word]) -> bool {
    words.has(C::Can) && words.has_any(&[C::Not, C::No]) || words.mentions(Cue::Refused) || words.mentions(Cue::Refuse)
}

impl Meaning<'_> {
    /// Replaces the steps of each sentence that was not read in full by one unknown step for each action at risk.
    pub(super) fn block_unread(&self, drafts: &mut Vec<Draft>) {
        let unread = self.unread_words();
        let mut blocked = BTreeMap::new();
        for (entry, words) in &unread {
            for action in self.actions_at_risk(*entry, words, drafts) {
                blocked.entry(action).or_insert(*entry);
            }
        }
        drafts.retain(|draft| !unread.contains_key(&draft.entry));
        let guard = Some(ExprKind::Unknown.into());
        let unknown = |(action, entry)| Draft { entry, action, guard: guard.clone(), ..Draft::default() };
        drafts.extend(blocked.into_iter().map(unknown));
    }

    fn unread_words(&self) -> BTreeMap<usize, Vec<Word>> {
        let mut unread: BTreeMap<_, _> =
            self.text.unsure.iter().map(|entry| (*entry, self.entries[*entry].words.clone())).collect();
        for (entry, remark) in &self.text.remarks {
            if let Remark::Unread(words) | Remark::Reword(words, _) = remark {
                unread.entry(*entry).or_default().extend_from_slice(words);
            }
        }
        unread.retain(|entry, _| self.entries[*entry].context.is_none());
        unread
    }

    /// Those that the sentence names; else those that touch a value that it names; else all, if it refuses something.
    fn actions_at_risk(&self, entry: usize, unread: &[Word], drafts: &[Draft]) -> BTreeSet<usize> {
        let actions = |fits: &dyn Fn(&Draft) -> bool| -> BTreeSet<usize> {
            drafts.iter().filter(|draft| fits(draft)).map(|draft| draft.action).collect()
        };
        let is_start = self.machine.declaring.contains(&entry);
        let sentence = &self.entries[entry];
        let words = if is_start || !is_own(sentence) { unread } else { &sentence.words[..] };
        let named = actions(&|draft| draft.entry == entry || !is_start && self.names_action_in(draft.action, words));
        if !named.is_empty() {
            return named;
        }
        if forbids(words) && !is_start {
            return actions(&|_| true);
        }
        // A rule that only works out a result has withheld that result, and changes nothing remembered.
        let is_remembered = |name: &str| self.memory_named(name).is_some();
        if self.text.lines.iter().any(|line| line.entry == entry && line.targets().any(|name| !is_remembered(name))) {
            return named;
        }
        let is_named = |at: usize| self.machine.memories[at].entry == entry || self.is_said(at, words);
        let names_state = words.chunks(1).any(|word| self.choice_with(word).is_some());
        actions(&|draft| {
            names_state && draft.response.target.is_some()
                || draft.response.updates.iter().any(|update| self.memory_named(&update.target).is_some_and(is_named))
        })
    }

    pub(super) fn is_said(&self, memory: usize, words: &[Word]) -> bool {
        let name = &self.field_of(memory).words;
        let head = gist(name).last().copied().or(name.last().map(|word| word.stem.as_str()));
        words.iter().any(|word| Some(word.stem.as_str()) == head)
    }

    /// By its verb, or by a noun that is not the name of something remembered.
    fn names_action_in(&self, action: usize, words: &[Word]) -> bool {
        let action = &self.machine.actions[action];
        let is_held =
            |stem: &str| (0..self.machine.memories.len()).any(|at| gist(&self.field_of(at).words).contains(&stem));
        let noun = gist(&action.object).last().copied().filter(|stem| !is_held(stem));
        words.iter().any(|word| action.has_verb(word) && !word.is(C::Be) || Some(word.stem.as_str()) == noun)
    }
}
