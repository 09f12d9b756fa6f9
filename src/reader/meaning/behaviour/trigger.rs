//! What sets a step off: its action, the states that it starts from, and its other conditions.

use super::super::fields::{Sort, only};
use super::super::logic::{all, conjuncts, names, not_if, truth};
use super::super::{Expr, Meaning};
use super::chunks::{Chunk, chunks};
use super::event::Event;
use super::memory::gist;
use crate::model::syntax::{ExprKind, Relation};
use crate::reader::grammar::{clause, verb_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{PEOPLE, Word, Words};

/// One condition of a sentence, without the clauses that are its action.
pub struct Premise<'a> {
    marker: &'a [Word],
    chunks: Vec<Chunk<'a>>,
}

#[derive(Default)]
pub struct Trigger<'a> {
    pub events: Vec<Event>,
    /// Whether "when", rather than "if", opens the action or else a condition.
    pub is_timed: bool,
    premises: Vec<Premise<'a>>,
}

#[derive(Clone, Default)]
pub struct Conditions {
    pub sources: Option<Vec<String>>,
    pub test: Option<Expr>,
    /// Whether it says "reaches" or "then", and so speaks of the values after the action.
    pub is_afterwards: bool,
    /// Whether it says "would".
    pub is_forecast: bool,
}

impl Trigger<'_> {
    pub fn has_conditions(&self) -> bool {
        !self.premises.is_empty()
    }

    pub fn says_only(&self) -> bool {
        self.premises.iter().any(|premise| premise.marker.has(C::OnlyIf))
    }
}

pub fn shared(first: &Option<Vec<String>>, second: &Option<Vec<String>>) -> Option<Vec<String>> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.iter().filter(|state| second.contains(state)).cloned().collect()),
        _ => first.clone().or(second.clone()),
    }
}

pub fn both(first: &Option<Expr>, second: &Option<Expr>) -> Option<Expr> {
    Some(all(first.iter().chain(second).cloned())).filter(|whole| *whole != truth(true))
}

/// Whether a condition on one choice holds for this value of it.
fn holds_in(test: &Expr, choice: &str, value: &str) -> Option<bool> {
    let each = |parts: &[Expr]| parts.iter().map(|part| holds_in(part, choice, value)).collect::<Option<Vec<_>>>();
    match &test.kind {
        ExprKind::Compare(Relation::Equal, ..) => {
            if let [field, own] = names(test)[..] {
                (field == choice).then_some(own == value)
            } else {
                None
            }
        }
        ExprKind::Not(inner) => holds_in(inner, choice, value).map(|holds| !holds),
        ExprKind::And(parts) => Some(!each(parts)?.contains(&false)),
        ExprKind::Or(parts) => Some(each(parts)?.contains(&true)),
        _ => None,
    }
}

impl Meaning<'_> {
    /// Tells the action from the conditions. With `has_action`, the sentence names its action elsewhere.
    pub(super) fn trigger<'w>(&mut self, pieces: &[&'w [Word]], has_action: bool) -> Trigger<'w> {
        let mut premises: Vec<Premise> = Vec::new();
        for piece in pieces.iter().filter(|piece| !piece.says(Cue::Anywhere) && !piece.is_empty()) {
            let is_place = !piece.starts(&[C::If])
                && piece.opens(Cue::While)
                && self.in_state(chunks(piece)[0].words, None).is_some();
            let marked = piece.starts(&[C::If, C::Unless, C::OnlyIf, C::With])
                || piece.opens(Cue::When)
                || piece.opens(Cue::While);
            let (marker, rest) = piece.split_at(usize::from(marked && !is_place));
            premises.push(Premise { marker, chunks: chunks(rest.dropping(&[C::Or])) });
            if marker.says(Cue::While) {
                self.learn_states(rest);
            }
        }
        let mut trigger =
            Trigger { is_timed: premises.iter().any(|premise| premise.marker.says(Cue::When)), ..Trigger::default() };
        let places = premises
            .iter()
            .enumerate()
            .flat_map(|(at, premise)| (0..premise.chunks.len()).map(move |chunk| (at, chunk)));
        let ranked = places.filter_map(|(at, chunk)| Some((self.rank(&premises[at], chunk)?, at, chunk)));
        if let Some((_, at, first)) = ranked.min().filter(|_| !has_action) {
            let own = &mut premises[at];
            trigger.is_timed = own.marker.says(Cue::When);
            let mut end = first;
            while let Some(chunk) = own
                .chunks
                .get(end)
                .filter(|chunk| end == first || !chunk.link.has(C::And) && !self.is_test(chunk.words))
            {
                let actor = trigger.events.last().map(|event| event.actor.clone());
                let Some(event) = self
                    .alternative(chunk.words, trigger.events.last())
                    .or_else(|| Event::of(chunk.words, actor.as_deref()))
                else {
                    break;
                };
                trigger.events.push(event);
                end += 1;
            }
            own.chunks.drain(first..end);
            self.share_object(&mut trigger.events);
        }
        premises.retain(|premise| !premise.chunks.is_empty());
        Trigger { premises, ..trigger }
    }

    /// "A bike" in "adds a car or a bike".
    fn alternative(&self, words: &[Word], before: Option<&Event>) -> Option<Event> {
        let before = before.filter(|before| !before.is_noun() && !before.object.is_empty())?;
        let verb = self.words(before.name.split(' ').next()?);
        (verb_at(words).is_none() && !words.starts(&[C::Plural]))
            .then(|| Event::doing(&before.actor, &[&verb, words].concat()))?
    }

    pub(super) fn share_object(&self, events: &mut [Event]) {
        let Some((last, others)) = events.split_last_mut() else { return };
        for event in others.iter_mut().filter(|event| event.object.is_empty() && !last.object.is_empty()) {
            if self.known_actions(event, false).is_empty() && last.object.starts(&[C::Determiner]) {
                *event = event.with_object_of(last);
            }
        }
    }

    /// Where the text lists no states, "while the door is open" names one.
    fn learn_states(&mut self, words: &[Word]) {
        let parts = chunks(words);
        let Some(first) = parts.first().map(|first| clause(first.words)).filter(|first| first.helpers.has(C::Be))
        else {
            return;
        };
        let Some(memory) = self.memory(&first.subject, Sort::Choice) else { return };
        let others = parts[1..].iter().take_while(|part| !part.link.has(C::And) && verb_at(part.words).is_none());
        [&first.body[..]]
            .into_iter()
            .chain(others.map(|part| part.words))
            .for_each(|value| drop(self.value_or_new(memory, value)));
    }

    /// How likely a clause is to be the action, the likeliest lowest; `None` if it is a condition.
    fn rank(&self, premise: &Premise, at: usize) -> Option<u8> {
        let words = premise.chunks[at].words;
        let is_timed = premise.marker.says(Cue::When);
        if premise.marker.is_empty()
            || words.opens(Cue::Reach)
            || premise.marker.says(Cue::While)
            || premise.marker.has(C::Unless)
            || self.is_test(words)
        {
            return None;
        }
        let event = Event::of(words, None).filter(|event| !event.is_noun() || at == 0 && is_timed)?;
        if self.in_state(words, None).is_some() {
            // "When the order is shipped" is what ships it, if nothing else happens.
            let is_passive = !event.is_weak && words.has(C::Be) && !words.mentions(Cue::Move);
            return (is_timed && is_passive && at == 0).then_some(4);
        }
        let is_known = !self.known_actions(&event, false).is_empty();
        let is_personal = event.actor.ends(&PEOPLE) || event.actor.ends(&[C::Personal]);
        match event.is_weak {
            true => (is_known || is_personal).then_some(3),
            false if at > 0 && verb_at(words).is_none() => None,
            false => Some(u8::from(!is_timed) + u8::from(words.has(C::Be))),
        }
    }

    pub(super) fn conditions(&mut self, trigger: &Trigger, event: Option<&Event>) -> Conditions {
        let is_forecast = event.is_some_and(|event| event.limit.has(C::Shall));
        let mut made = Conditions { is_forecast, ..Conditions::default() };
        let mut tests = Vec::from_iter(event.and_then(|event| self.limit_of(event)));
        for premise in &trigger.premises {
            let words = super::chunks::joined(&premise.chunks);
            let cues = [Cue::Reach, Cue::Sink, Cue::Climb, Cue::Moving, Cue::Afterwards];
            let is_perfect = words.windows(2).any(|pair| pair.starts(&[C::Have]) && pair.ends(&[C::Past]));
            made.is_forecast |= words.has(C::Shall);
            made.is_afterwards |=
                cues.into_iter().any(|cue| words.mentions(cue)) && !is_perfect && !words.has(C::Shall);
            // "When the user leaves and has no ticket".
            let actor = event.map(|event| &event.actor[..]).filter(|_| words.opens(Cue::Holds)).unwrap_or_default();
            let words = [actor, &words].concat();
            let test = self.test_of(&chunks(&words));
            tests.push(not_if(premise.marker.has(C::Unless), test));
        }
        let choice = self.main_state().map(|main| self.field_of(main).name.clone()).unwrap_or_default();
        for test in conjuncts(all(tests)) {
            let holding = |state: String| Some(holds_in(&test, &choice, &state)?.then_some(state));
            match self
                .all_states()
                .into_iter()
                .map(holding)
                .collect::<Option<Vec<_>>>()
                .filter(|states| !states.is_empty())
            {
                Some(states) => made.sources = shared(&made.sources, &Some(states.into_iter().flatten().collect())),
                None => made.test = both(&made.test, &Some(test)),
            }
        }
        made
    }

    /// "An amount over 100" as "the amount is over 100".
    fn limit_of(&mut self, event: &Event) -> Option<Expr> {
        if self.parameter(event).is_some() {
            return None;
        }

        let limit = Some(event.limit.skipping(&[C::Of, C::Relative, C::Be, C::Do]).without(&[C::Open, C::Close]))
            .filter(|limit| !limit.is_empty())?;
        let own = event.object.skipping(&[C::Determiner]);
        let known = self.text.steps.action.map(|at| self.machine.actions[at].object.skipping(&[C::Determiner]));
        let is_input = |words: &&[Word]| {
            only(self.fields.meant_by(words, &|field| field.sort == Sort::Number && !field.assigned).into_iter())
                .is_some()
        };
        let fallback = self.words("amount");
        let noun = [Some(own), known].into_iter().flatten().find(is_input);
        if noun.is_none() && !event.is_noun() && own.is_empty() && self.names_a_number(&limit) && limit.has_digits() {
            self.reword(
                &limit,
                "Say when the action is refused, as in “The user cannot add an item when items are 5.”",
            );
            return Some(ExprKind::Unknown.into());
        }
        let noun = noun.unwrap_or(if event.is_noun() || gist(own).is_empty() { &fallback } else { own });
        let verb = self.words(if limit.starts(&[C::Comparing, C::Shall]) { "" } else { "is" });
        let words = [&self.words("the"), noun, &verb, &limit].concat();
        Some(self.test_of(&chunks(&words)))
    }
}
