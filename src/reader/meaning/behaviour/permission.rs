//! Sentences that say when an action is refused or allowed.

use super::super::logic::not;
use super::super::{Entry, Meaning, Pass, Remark};
use super::change::{is_message, message, refusal};
use super::chunks::{Passage, chunks, joined};
use super::event::Event;
use super::step::Thread;
use super::trigger::{Conditions, shared};
use super::{Draft, Response};
use crate::model::behaviour::syntax::Verdict;
use crate::reader::grammar::{clause_at, verb_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, MODALS, RELATIONS, Word, Words};

/// What a main clause forbids or allows.
struct Ruling {
    events: Vec<Event>,
    forbids: bool,
    /// "In the locked state", where it ends the clause.
    place: Vec<Word>,
    /// The message, and whatever else the sentence says.
    rest: Vec<Word>,
}

impl Meaning<'_> {
    pub(super) fn permission(&mut self, passage: &Passage, is_attached: bool) -> bool {
        let Some(ruling) = self.titled_ruling(passage).or_else(|| self.ruling(passage.effect)) else { return false };
        let pieces = [&passage.leading[..], &passage.trailing, &[&ruling.place]].concat();
        // "When the user …, the withdrawal is refused" is a step.
        if !ruling.events.iter().all(|event| !event.actor.is_empty() || !event.is_noun()) && self.names_action(&pieces)
        {
            return false;
        }
        let found: Vec<_> = ruling.events.iter().map(|event| self.without_state(event)).collect();
        let is_known = found.iter().all(|(event, _)| !self.known_actions(event, true).is_empty());
        let is_modal = (passage.effect.has_any(&MODALS) || passage.effect.starts(&[C::Gerund]))
            && ruling.events.iter().all(|event| !event.is_weak && !event.is_noun());
        let is_bare = pieces.iter().all(|piece| piece.is_empty());
        // What names no step, state or remembered value is a rule like any other.
        let words = [passage.effect, &pieces.concat()].concat();
        let is_apart = !words.has(C::Named) && !self.names_a_number(&words) && !words.has_any(&[C::Pronoun, C::Owned]);
        if !is_known
            && self.text.steps.title.is_none()
            && (!is_modal || is_apart || is_attached && ruling.forbids || self.names_action(&pieces))
            || passage.otherwise && is_bare && ruling.events.iter().all(Event::is_noun)
        {
            return false;
        }
        if self.pass != Pass::Final && ruling.forbids {
            return true;
        }
        self.text.steps.title = None;
        let trigger = self.trigger(&pieces, true);
        for (event, state) in found {
            let known = self.known_actions(&event, ruling.forbids);
            for action in if known.is_empty() { self.actions(&event) } else { known } {
                self.text.steps.action = Some(action);
                let mut conditions = self.conditions(&trigger, Some(&event));
                conditions.sources = shared(&conditions.sources, &state);
                let mut response = self.reaction(&ruling.rest);
                if !ruling.forbids {
                    response.target = response.target.or_else(|| self.state_reached(&event, passage.effect));
                    self.allow(action, &conditions, response, trigger.says_only() || passage.effect.has(C::Only));
                    continue;
                }
                response.verdict = Verdict::Refused;
                match self.text.steps.thread.clone().filter(|_| passage.otherwise) {
                    Some(thread) => self.continue_thread(thread, passage, &conditions, response),
                    None => self.begin_thread(action, conditions, response),
                }
            }
        }
        true
    }

    /// What "can be cancelled" is cancelled afterwards, if that is a state.
    fn state_reached(&mut self, event: &Event, words: &[Word]) -> Option<String> {
        let main = self.main_state()?;
        let is_deed = |pair: &&[Word]| pair[0].is(C::Be) && pair[1].is(C::State) && event.has_verb(&pair[1]);
        let is_told = |entry: &Entry| {
            entry.words.has(C::If) && entry.words.iter().any(|word| !word.is(C::Past) && event.has_verb(word))
        };
        let state = &words.windows(2).find(is_deed).filter(|_| !self.entries.iter().any(is_told))?[1..];
        self.value_or_new(main, state)
    }

    /// The message of a ruling, and the effects that follow it.
    fn reaction(&mut self, words: &[Word]) -> Response {
        let parts = chunks(words);
        let said = parts.first().filter(|first| first.words.opens(Cue::Saying) && is_message(first.words));
        let mut response = self.response(&joined(&parts[usize::from(said.is_some())..]));
        response.texts.extend(said.and_then(|said| message(said.words)));
        response
    }

    fn names_action(&mut self, pieces: &[&[Word]]) -> bool {
        let trigger = self.trigger(pieces, false);
        trigger.is_timed && trigger.events.iter().any(|event| !event.is_weak && !event.actor.is_empty())
    }

    fn begin_thread(&mut self, action: usize, conditions: Conditions, response: Response) {
        let draft = self.drafted(action, &conditions, response.clone());
        self.text.steps.drafts.push(draft);
        let Conditions { sources, test, .. } = conditions;
        let branches = Vec::from_iter(test);
        self.text.steps.thread = Some(Thread {
            entry: self.here,
            actions: vec![action],
            sources,
            guard: None,
            branches,
            is_afterwards: false,
            response,
        });
    }

    /// Accepts the action where the conditions hold, and refuses it elsewhere.
    fn allow(&mut self, action: usize, conditions: &Conditions, response: Response, says_only: bool) {
        let refused = Response { verdict: Verdict::Refused, ..Response::default() };
        if !says_only && (conditions.sources.is_some() || conditions.test.is_some()) {
            let name = &self.machine.actions[action].name;
            self.remark(Remark::Assumed(format!("“{name}” was taken to be refused where nothing allows it.")));
        }
        let others = conditions
            .sources
            .as_ref()
            .map(|allowed| self.all_states().into_iter().filter(|state| !allowed.contains(state)).collect::<Vec<_>>());
        let elsewhere = others
            .filter(|others| !others.is_empty())
            .map(|others| Conditions { sources: Some(others), ..Conditions::default() });
        let failing = conditions.test.clone().map(|test| Conditions { test: Some(not(test)), ..conditions.clone() });
        for conditions in elsewhere.iter().chain(&failing) {
            let draft = Draft { is_permit: !says_only, ..self.drafted(action, conditions, refused.clone()) };
            self.text.steps.drafts.push(draft);
        }
        self.machine.is_evident |= response.changes();
        let is_permit = !response.changes() && response.texts.is_empty();
        self.begin_thread(
            action,
            Conditions { sources: conditions.sources.clone(), ..Conditions::default() },
            response,
        );
        self.text.steps.drafts.last_mut().into_iter().for_each(|draft| draft.is_permit = is_permit);
        self.remark(Remark::Implied);
    }

    /// "Borrow: allowed only when …".
    fn titled_ruling(&self, passage: &Passage) -> Option<Ruling> {
        let (events, words) = (vec![self.text.steps.title.clone()?], passage.effect.without(&[C::Only]));
        let rest = words.past(Cue::Allowed).or(words.past(Cue::Refused)).or(words.is_empty().then_some(&[]))?;
        let (place, rest) = if is_message(rest) { (&[][..], rest) } else { (rest, &[][..]) };
        Some(Ruling { events, forbids: words.opens(Cue::Refused), place: place.to_vec(), rest: rest.to_vec() })
    }

    fn ruling(&self, words: &[Word]) -> Option<Ruling> {
        let parts = chunks(words);
        // "The order is rejected", where that is one of its states.
        if parts.first().is_some_and(|first| {
            self.in_state(first.words, None).is_some() && first.words.has(C::Be) && !first.words.has_any(&MODALS)
        }) {
            return None;
        }
        let verb =
            parts.iter().position(|part| part.words.has_any(&AUXILIARIES) || part.words.mentions(Cue::Refuse))?;
        if parts[..verb].iter().any(|part| verb_at(part.words).is_some_and(|at| at > 0)) {
            return None;
        }
        let end = verb
            + 1
            + parts[verb + 1..]
                .iter()
                .take_while(|part| {
                    part.link.has_any(&[C::Or, C::Nor]) || part.link.is_just(&[C::Comma]) && part.words.len() == 1
                })
                .count();
        let (main, mut rest) = (joined(&parts[..end]), joined(&parts[end..]));
        let is_place = |at: &usize| {
            main[*at..].opens(Cue::While)
                && chunks(&main[*at..]).iter().all(|part| self.choice_with(part.words).is_some())
        };
        // "With 0 vouchers".
        let is_count = |at: &usize| {
            main[*at].is_any(&[C::With, C::Without]) && !is_message(&main[*at..]) && self.names_a_number(&main[*at..])
        };
        // "A member with no loans cannot …".
        let narrowed = main.find(&[C::With, C::Without]).zip(main.find(&MODALS)).filter(|(start, end)| start < end);
        if let Some((start, end)) = narrowed {
            let ruling =
                self.ruling(&[&words[..start], &words[end..]].concat()).filter(|ruling| ruling.place.is_empty())?;
            return Some(Ruling { place: main[start..end].to_vec(), ..ruling });
        }
        let (main, place) =
            main.split_at((1..main.len()).find(|at| is_place(at) || is_count(at)).unwrap_or(main.len()));
        let main = main.before(Cue::Anywhere).unwrap_or(main).dropping(&[C::Only]);
        let allowed = || {
            main.before(Cue::Allowed)
                .map(|subject| subject.dropping(&[C::Only]))
                .filter(|subject| subject.ends(&[C::Be]))
                .map(|subject| (subject.dropping(&AUXILIARIES), &[][..]))
        };
        let (mut events, forbids) = if let Some((subject, said)) = refusal(main).or_else(allowed) {
            let forbids = refusal(main).is_some();
            // "It is refused" continues the step before.
            if subject.is_just(&[C::Pronoun]) && !said.starts(&[C::To]) {
                return None;
            }
            if !said.is_empty() && !said.starts(&[C::To]) && !is_message(said) {
                return None;
            }
            if let Some(deed) = said.after(&[C::To]) {
                (
                    chunks(deed).iter().map(|part| Event::doing(subject, part.words)).collect::<Option<Vec<_>>>()?,
                    forbids,
                )
            } else {
                rest = [said, &self.words(if said.is_empty() || rest.is_empty() { "" } else { "," }), &rest].concat();
                let named = |words: &[Word]| {
                    if words.starts(&[C::Gerund]) || words.opens(Cue::Try) {
                        Event::of(words, None)
                    } else {
                        Event::noun(words)
                    }
                };
                (chunks(subject).iter().map(|part| named(part.words)).collect::<Option<Vec<_>>>()?, forbids)
            }
        } else {
            let modal =
                main.find(&MODALS).filter(|at| main[*at].is(C::Can) || main.is_at(at + 1, &[C::Not, C::Only]))?;
            let clause = clause_at(&main.without(&[C::Only]), main[..modal].without(&[C::Only]).len());
            if clause.body.starts(&RELATIONS)
                || clause.body.opens(Cue::Holds)
                || !clause.helpers.has(C::Be)
                    && self.memory(&clause.subject, super::super::fields::Sort::Number).is_some()
                    && clause.body.has_digits()
            {
                return None;
            }
            let each = |words: &[Word]| Event::of_parts(&clause.subject, &clause.helpers, words.skipping(&[C::Be]));
            (chunks(&clause.body).iter().map(|part| each(part.words)).collect::<Option<Vec<_>>>()?, clause.negated)
        };
        self.share_object(&mut events);
        (!events.is_empty()).then(|| Ruling { events, forbids, place: place.to_vec(), rest })
    }
}
