//! Sentences about the behaviour as a whole: other actions and published states.

use super::super::names::written;
use super::super::{Meaning, Pass};
use super::change::refusal;
use super::chunks::chunks;
use super::memory::state_words;
use crate::model::behaviour::syntax::Behaviour;
use crate::reader::grammar::clause;
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, PEOPLE, Word, Words};

/// "Any other action", "everything else", "an action that is not listed above".
fn is_every_other(subject: &[Word]) -> bool {
    let unlisted = subject
        .split_by(Cue::Unlisted)
        .filter(|(_, rest)| rest.is_empty() || rest.says(Cue::Above) || rest.mentions(Cue::States));
    let noun = unlisted
        .map(|(noun, _)| noun.dropping(&[C::Be, C::Relative]).skipping(&[C::Determiner]))
        .or(subject.after(&[C::Other]));
    subject.is_just(&[C::Remaining])
        || subject
            .before(Cue::Elsewhere)
            .is_some_and(|all| all.ends(&[C::Plural]) && all.skipping(&[C::Determiner]).says(Cue::Attempt))
        || noun.is_some_and(|noun| {
            noun.before(Cue::Anywhere).unwrap_or(noun).before(Cue::Attempt).is_some_and(|kind| kind.len() < 2)
        })
}

impl Meaning<'_> {
    pub(super) fn instruction(&mut self, words: &[Word]) -> bool {
        // "A refused action changes nothing."
        let subject = words.before(Cue::Nothing).map(|subject| subject.skipping(&[C::Determiner]));
        if subject.is_some_and(|subject| subject.opens(Cue::Refused)) {
            self.remark(super::Remark::Implied);
            return true;
        }
        self.other_actions(words).or_else(|| self.given(words)).or_else(|| self.publication(words)).is_some()
    }

    fn other_actions(&mut self, words: &[Word]) -> Option<()> {
        if words.past(Cue::NoOther).is_some_and(|rest| rest.skipping(&AUXILIARIES).says(Cue::Allowed)) {
            self.text.steps.others = Some((self.here, true));
            return Some(());
        }
        // "In all other cases the action is refused."
        let rest = words.past(Cue::OtherCases).or(words.after(&[C::Remaining])).unwrap_or_default().trimmed();
        let is_rest = rest.skipping(&[C::Determiner]).opens(Cue::Attempt)
            && !rest.starts(&[C::Pronoun])
            && self.entries[self.here].item.opens_block;
        let parts = chunks(if is_rest { rest } else { words });
        let (first, others) = parts.split_first()?;
        let refused = refusal(first.words).filter(|(subject, _)| is_rest || is_every_other(subject));
        let ignored = first.words.before(Cue::Nothing).filter(|subject| is_every_other(subject));
        let rest = refused.map(|(_, rest)| rest).or(ignored.map(|_| &[][..]))?;
        self.text.steps.others = Some((self.here, refused.is_some()));
        let unsaid = others.iter().map(|part| part.words).chain([rest]).filter(|words| {
            !words.is_empty()
                && !words.says(Cue::Nothing)
                && !words.says(Cue::Anywhere)
                && words.before(Cue::Unchanged).is_none()
        });
        for words in unsaid {
            self.doubt(
                format!("The tests do not check “{}”.", words.text()),
                "Name each action that is refused in this way, in a sentence of its own.",
            );
        }
        Some(())
    }

    /// "Given the user is logged in", alone in its sentence.
    fn given(&mut self, words: &[Word]) -> Option<()> {
        let rest = words.past(Cue::Given).filter(|rest| {
            !rest.is_empty() && !rest.has_any(&[C::Comma, C::If, C::Then, C::And]) && !rest.has_digits()
        })?;
        let (rest, feature) = match rest.find(&[C::Open]) {
            Some(at) => (&rest[..at], Some(rest[at..].bracketed()?.beyond(Cue::While).text())),
            None => (rest, None),
        };
        let clause = clause(rest);
        let is_plain =
            clause.helpers.has(C::Be) && !clause.negated && (clause.subject.ends(&PEOPLE) || !clause.body.is_empty());
        let state = written(state_words(if is_plain { &clause.body } else { rest }));
        self.machine.has_given = true;
        self.state(Behaviour::Given { state, feature });
        Some(())
    }

    /// "Publish the state logged in", "Publish "basket filled" when items are at least 1".
    fn publication(&mut self, words: &[Word]) -> Option<()> {
        let words = words.skipping(&[C::Moreover]);
        let rest = words.past(Cue::Unpublish).or(words.past(Cue::Publish))?;
        let (rest, condition) = rest.around(&[C::If]).unwrap_or((rest, &[]));
        let described = rest.split_last().filter(|(last, name)| {
            last.is(C::Quoted) && name.len() > 1 && (name.ends(&[C::Colon]) || name.before(Cue::Link).is_some())
        });
        let name = state_words(described.map_or(rest, |(_, name)| &name[..name.len() - 1]).trimmed());
        let state = self.choice_with(name).map_or_else(|| written(name), |(_, value)| value);
        if name.is_empty() || self.pass != Pass::Final {
            return (!name.is_empty()).then_some(());
        }
        self.text.steps.action = None;
        let condition = (!condition.is_empty()).then(|| self.test_of(&chunks(condition)));
        let description = described.map(|(text, _)| text.unquoted().to_owned());
        self.state(if words.opens(Cue::Unpublish) {
            Behaviour::Unpublish(state)
        } else {
            Behaviour::Publish { state, condition, description }
        });
        Some(())
    }
}
