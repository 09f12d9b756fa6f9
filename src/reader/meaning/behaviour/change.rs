//! What a step does: refuses, moves to a state, updates a value, or responds.

use super::super::Meaning;
use super::super::fields::Sort;
use super::super::logic::{effect, name};
use super::super::names::written;
use super::Response;
use super::chunks::chunks;
use super::event::Event;
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::ExprKind;
use crate::reader::grammar::{clause, clause_at, verb_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, CONNECTORS, PEOPLE, Word, Words};

const HOW_TO_CHANGE: &str = "Write “the count increases by 1”, “the count is set to 0” or “the door becomes closed”.";

/// The subject and the message of a clause that refuses something.
pub fn refusal(words: &[Word]) -> Option<(&[Word], &[Word])> {
    let passive = words
        .split_by(Cue::Refused)
        .filter(|(subject, _)| subject.is_empty() || subject.dropping(&[C::Filler, C::Only]).ends(&[C::Be]));
    let passive = passive.map(|(subject, rest)| (subject.dropping(&[C::Filler]).dropping(&AUXILIARIES), rest));
    let active = || {
        let (_, rest) = words
            .split_by(Cue::Refuse)
            .filter(|(actor, _)| actor.is_empty() || actor.dropping(&AUXILIARIES).ends(&[C::System, C::Pronoun]))?;
        Some(rest.split_at(rest.split_by(Cue::Saying).map_or(rest.len(), |(object, _)| object.len())))
    };
    passive.or_else(active)
}

pub fn is_message(words: &[Word]) -> bool {
    words.has(C::Quoted) || words.mentions(Cue::Message)
}

pub fn message(words: &[Word]) -> Option<String> {
    let text = words.beyond(Cue::Saying).trimmed();
    let text = text.bracketed().unwrap_or(text);
    (!text.is_empty()).then(|| written(text))
}

impl Meaning<'_> {
    pub(super) fn response(&mut self, words: &[Word]) -> Response {
        let mut made = Response::default();
        let mut subject: Vec<Word> = Vec::new();
        // Nouns that wait for the verb of a later clause.
        let mut waiting: Vec<&[Word]> = Vec::new();
        let words = self.with_bounds_joined(words);
        let parts = chunks(&words);
        for (at, chunk) in parts.iter().enumerate() {
            let own = chunk.words.skipping(&[C::Filler, C::Relative]).dropping(&[C::Filler]);
            if own.says(Cue::Anywhere) || own.starts(&[C::Regardless]) && own.mentions(Cue::States) {
                continue;
            }
            if chunk.link.has(C::Or) {
                self.reword(&words, "Say when each of the alternatives happens, in a sentence of its own.");
            }
            if at + 1 < parts.len() && !own.has(C::Pronoun) && self.memory(own, Sort::Number).is_some() {
                waiting.push(own);
                continue;
            }
            let own_subject =
                self.leading_memory(own, Sort::Number).map(|(_, rest)| own.len() - rest.len()).or(verb_at(own));
            let is_verb_first = own.starts(&AUXILIARIES)
                || own.starts(&[C::Plural]) && own.starts(&[C::Verb]) && own_subject.is_none_or(|verb| verb == 0)
                || own.opens(Cue::Move) && own.starts(&[C::Plural]);
            let whole = if is_verb_first { [&subject, own].concat() } else { own.to_vec() };
            if let Some(verb) = own_subject.filter(|_| !is_verb_first) {
                subject = own[..verb].to_vec();
            }
            for noun in waiting.drain(..) {
                self.outcome(&[noun, own[own_subject.unwrap_or(0)..].skipping(&[C::Both])].concat(), &mut made);
            }
            self.outcome(&whole, &mut made);
        }
        made
    }

    /// Keeps "but not below 0" with the change that it limits.
    fn with_bounds_joined(&self, words: &[Word]) -> Vec<Word> {
        let bounds = |at: usize| {
            [Cue::Ceiling, Cue::Floor].into_iter().any(|cue| {
                words[at..].past(cue).is_some_and(|rest| rest.skipping(&[C::Determiner]).starts(&[C::Number]))
            })
        };
        let each =
            words.iter().enumerate().filter(|(at, word)| !(word.is(C::Comma) && bounds(at + 1))).map(|(at, word)| {
                let mut token = (**word).clone();
                if word.is_any(&CONNECTORS) && bounds(at) {
                    token.only(Some(C::Joiner));
                }
                Word::new(token)
            });
        each.collect()
    }

    fn outcome(&mut self, words: &[Word], made: &mut Response) {
        if self.passage_between(words, made).or_else(|| self.choice_change(words, made)).is_some()
            || self.is_no_change(words)
        {
            return;
        }
        if let Some((_, rest)) = refusal(words).filter(|(subject, _)| self.is_the_action(subject)) {
            made.verdict = Verdict::Refused;
            if !rest.is_empty() && !is_message(rest) {
                self.reword(rest, "Put a message in quotation marks, and a condition after “when”.");
            }
            return made.texts.extend(message(rest));
        }
        if let Some(update) = self.number_change(words).or_else(|| self.flag_change(words)) {
            return made.updates.push(update);
        }
        // "Costs 2, which is taken from the balance" says one thing twice.
        let source = words.skipping(&[C::Be]).past(Cue::Taken).and_then(|rest| self.memory(rest, Sort::Number));
        if source.zip(made.updates.last()).is_some_and(|(at, last)| last.target == self.field_of(at).name) {
            return;
        }
        let clause = clause(words);
        let shows = words.iter().any(|word| word.is(C::Pole) && word.is(C::Same) || word.is(C::Quoted))
            || words.mentions(Cue::Shown);
        let adjusts = words.has_any(&[C::Increase, C::Decrease, C::Add, C::Subtract, C::Scale, C::Set])
            || words.mentions(Cue::Reset)
            || words
                .split_by(Cue::Move)
                .and_then(|(_, rest)| rest.past(Cue::Link))
                .is_some_and(|rest| rest.is_just(&[C::Number]));
        let about_number = self.leading_memory(words, Sort::Number).is_some_and(|(_, rest)| {
            !rest.starts(&[C::Be])
                || !rest.is_at(1, &[C::Past])
                || rest.is_at(1, &[C::Get, C::Pay])
                || rest.has_digits()
        });
        let about_state = self.memory(&clause.subject, Sort::Choice).is_some()
            && (clause.body.opens(Cue::Move) && clause.body.beyond(Cue::Move).opens(Cue::Link)
                || clause.helpers.mentions(Cue::Move));
        if !shows
            && (about_number
                || about_state
                || (adjusts || words.has_digits()) && self.names_a_number(words)
                || adjusts && words.has_digits())
        {
            // Tests state nothing for a value that may have changed.
            let named = (0..words.len()).find_map(|at| self.leading_memory(&words[at..], Sort::Number));
            made.updates
                .extend(named.map(|(memory, _)| effect(&self.field_of(memory).name, None, ExprKind::Unknown.into())));
            return self.reword(words, format!("{HOW_TO_CHANGE} Say how each value starts, and list every state."));
        }
        let holder =
            self.memory(&clause.subject, Sort::Choice).filter(|_| clause.helpers.has(C::Be) && clause.body.len() == 1);
        let is_refusal = !is_message(words) && words.has(C::Be) && words.before(Cue::Refused).is_some();
        if is_refusal && made.verdict != Verdict::Refused && made.target.is_none()
            || !shows && words.mentions(Cue::Exception)
        {
            return self.reword(
                words,
                "Give this a sentence of its own that names the action, as in “The user cannot … when ….”",
            );
        }
        if clause.helpers.has(C::Can)
            || holder.is_some_and(|_| made.target.is_none())
            || refusal(words).is_some()
            || !shows
                && (words.has_any(&[C::Increase, C::Decrease])
                    || words.has(C::Get) && words.has_any(&[C::Extra, C::Number]))
            || words.has_any(&[C::If, C::Unless])
        {
            let message =
                format!("“{}” was read as a response to check, which changes and refuses nothing.", words.text());
            self.doubt(message, "To change the state, write “… becomes …”. To refuse, write “the action is refused”, or “The user cannot … while …”.");
        }
        made.texts.push(written(words));
    }

    fn is_the_action(&self, subject: &[Word]) -> bool {
        let core = subject.skipping(&[C::Determiner]);
        let Some(at) = self.text.steps.action else { return true };
        let own = &self.machine.actions[at];
        core.is_empty()
            || core.before(Cue::Attempt).is_some()
            || core.iter().any(|word| {
                own.has_verb(word) || own.object.iter().chain(&own.actor).any(|noun| noun.stem == word.stem)
            })
            || Event::of(subject, None).is_some_and(|event| self.known_actions(&event, true).contains(&at))
            || core.len() == 1 && self.memory(core, Sort::Choice).is_none()
    }

    fn is_no_change(&self, words: &[Word]) -> bool {
        let unchanged = words.before(Cue::Unchanged).map(|subject| subject.dropping(&AUXILIARIES));
        let is_remembered =
            |subject: &[Word]| self.memory(subject, Sort::Number).or(self.memory(subject, Sort::Choice)).is_some();
        unchanged.is_some_and(is_remembered)
            || words.before(Cue::Nothing).is_some_and(|subject| {
                subject.is_empty()
                    || subject.skipping(&[C::Determiner]).says(Cue::Attempt)
                    || !words.has(C::Be) && subject.len() + 1 < words.len() && self.is_the_action(subject)
            })
    }

    /// "The door becomes open", "it goes back to idle", "the door opens", "the system locks the door".
    fn choice_change(&mut self, words: &[Word], made: &mut Response) -> Option<()> {
        let unsaid = words
            .iter()
            .position(|word| word.is(C::System))
            .filter(|at| *at < 2)
            .map_or(words, |at| &words[at + 1..])
            .skipping(&[C::Shall, C::Must]);
        let (memory, value) = self.moved_to(words).or_else(|| self.entered(words)).or_else(|| {
            let (verb, object) = unsaid.split_first()?;
            let (memory, rest) = self.leading_memory(object, Sort::Choice)?;
            let value =
                if unsaid.opens(Cue::Move) && !rest.is_empty() { self.value_or_new(memory, rest) } else { None };
            Some((memory, value.or_else(|| self.value(memory, &[std::slice::from_ref(verb), rest].concat()))?))
        })?;
        self.text.steps.topic = Some(memory);
        if Some(memory) == self.main_state() {
            made.target = Some(value);
        } else {
            made.updates.push(effect(&self.field_of(memory).name, None, name(&value)));
        }
        Some(())
    }

    /// Any move that ends in the name of a state: "its status is set to Open".
    fn moved_to(&self, words: &[Word]) -> Option<(usize, String)> {
        let words = words.before(Cue::States).unwrap_or(words);
        let (state, before) = words.split_last().filter(|(state, _)| {
            state.is(C::Named) && state.is_any(&[C::Capital, C::Quoted])
                || state.is(C::Named) && state.text.contains(' ')
        })?;
        let is_plain = !before.has_any(&[C::Not, C::No, C::Can, C::Named, C::Only]) && !before.has_digits();
        self.choice_with(std::slice::from_ref(state))
            .filter(|_| is_plain && (before.mentions(Cue::Move) || before.mentions(Cue::Back)))
    }

    /// "Moves it from review back to draft", "it goes from idle to busy", "moves a draft to review".
    fn passage_between(&mut self, words: &[Word], made: &mut Response) -> Option<()> {
        let main = self.main_state()?;
        let (subject, rest) = words.split_by(Cue::Move)?;
        let (object, origin, target) = (1..rest.len()).find_map(|at| {
            let target = self.value(main, rest[at..].past(Cue::Link).filter(|_| !rest[at..].opens(Cue::While))?)?;
            let (object, origin) = rest[..at].around(&[C::AtLeast]).unwrap_or((&[], &rest[..at]));
            Some((object, self.value(main, origin)?, target))
        })?;
        let is_holder = |words: &[Word]| {
            words.is_empty() || words.ends(&[C::System]) || self.memory(words, Sort::Choice) == Some(main)
        };
        (is_holder(subject.dropping(&AUXILIARIES)) && is_holder(object))
            .then(|| (made.origins, made.target) = (Some(vec![origin]), Some(target)))
    }

    fn entered(&mut self, words: &[Word]) -> Option<(usize, String)> {
        let named = self.leading_memory(words, Sort::Choice);
        let general = || {
            let verb = (0..words.len()).find(|at| words[*at..].opens(Cue::Move) || words[*at].is_any(&AUXILIARIES))?;
            let subject = &words[..verb];
            (subject.is_empty() || subject.ends(&[C::System, C::Anyone]))
                .then_some((self.main_state()?, &words[verb..]))
        };
        let (memory, rest) = named.or_else(general)?;
        let clause = clause_at(rest, 0);
        // In "becomes placed", the verb of a move is the state.
        let moved = clause.body.past(Cue::Move).or(clause.body.past(Cue::Stay));
        let moved = moved.filter(|rest| !rest.is_empty() || !clause.helpers.mentions(Cue::Move));
        let wordings = [Some(&clause.body[..]), moved, moved.map(|rest| rest.beyond(Cue::Link))];
        if clause.negated {
            let values = &self.field_of(memory).values;
            let denied = self.value(memory, &clause.body).filter(|_| {
                values.len() == 2 && rest.iter().any(|word| word.is(C::Not) && word.gloss().contains(' '))
            })?;
            return Some((memory, values.iter().find(|value| **value != denied)?.clone()));
        }
        let known = wordings.into_iter().flatten().find_map(|value| {
            let other = || self.choice_with(value).filter(|_| named.is_none() || words.starts(&[C::Pronoun]));
            self.value(memory, value).map(|value| (memory, value)).or_else(other)
        });
        known.or_else(|| {
            let is_move = clause.helpers.mentions(Cue::Move)
                || moved.is_some_and(|rest| {
                    rest.opens(Cue::Link) || rest.mentions(Cue::States) || rest.is_just(&[C::Pole, C::Antipole])
                });
            let is_refusal = words.starts(&[C::Pronoun]) && clause.body.says(Cue::Refused);
            // "Logged in", where another state is "logged out".
            let has_particle = matches!(&clause.body[..], [verb, _] if self.field_of(memory).values.iter().any(|it| it.starts_with(&format!("{} ", verb.text))));
            let is_state = named.is_some() && !is_refusal && clause.helpers.has(C::Be) && (clause.body.len() == 1 || has_particle);
            let value =
                moved.map_or(&clause.body[..], |rest| if rest.len() > 1 { rest.beyond(Cue::Link) } else { rest });
            let is_pronoun_for_number = words.starts(&[C::Pronoun]) && value.has_digits();
            Some((
                memory,
                ((is_move && (named.is_some() || !words.has_any(&PEOPLE)) || is_state) && !is_pronoun_for_number)
                    .then(|| self.value_or_new(memory, value))??,
            ))
        })
    }
}
