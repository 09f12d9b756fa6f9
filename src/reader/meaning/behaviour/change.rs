//! What a step does: refuses, moves to a state, updates a value, or responds.

use super::super::fields::Sort;
use super::super::logic::{arith, effect, name, names, truth};
use super::super::names::written;
use super::super::{Effect, Meaning, Remark};
use super::Response;
use super::chunks::chunks;
use super::event::Event;
use super::memory::gist;
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::{Arith, ExprKind, Function};
use crate::reader::grammar::{Amount, Change, action, amount, clause, clause_at, verb_at};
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
            return self.reword(words, format!("{HOW_TO_CHANGE} Say how each value starts, and list every state."));
        }
        let holder =
            self.memory(&clause.subject, Sort::Choice).filter(|_| clause.helpers.has(C::Be) && clause.body.len() == 1);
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
        let (memory, value) = self.entered(words).or_else(|| {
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
        let moved = clause.body.past(Cue::Move).or(clause.body.past(Cue::Stay));
        let wordings = [Some(&clause.body[..]), moved, moved.map(|rest| rest.beyond(Cue::Link))];
        if clause.negated {
            let values = &self.field_of(memory).values;
            let denied = self
                .value(memory, &clause.body)
                .filter(|_| values.len() == 2 && rest.iter().any(|word| word.is(C::Not) && word.text.contains(' ')))?;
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
            let is_state = named.is_some() && clause.helpers.has(C::Be) && clause.body.len() == 1;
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

    fn flag_change(&mut self, words: &[Word]) -> Option<Effect> {
        let clause = clause(words);
        let plain = clause.body.beyond(Cue::Move).beyond(Cue::Link);
        let is_literal = plain.is_just(&[C::True, C::False]);
        let field = self.known_flag(&if is_literal { clause.subject.clone() } else { self.positive_words(&clause) })?;
        self.memory_named(&self.fields[field].name)?;
        let body = if is_literal { plain.to_vec() } else { clause.body.clone() };
        let test = self.flag_cause(&crate::reader::grammar::Clause { body, ..clause.clone() })?;
        Some(effect(&self.fields[field].name, None, truth(matches!(test.kind, ExprKind::Name(_)) != clause.negated)))
    }

    fn number_change(&mut self, words: &[Word]) -> Option<Effect> {
        let words = self.with_parameter(words);
        let bound =
            [(Cue::Ceiling, Function::Min), (Cue::Floor, Function::Max)].into_iter().find_map(|(cue, function)| {
                let (change, limit) =
                    words.split_by(cue).filter(|(change, _)| change.has(C::By) || change.has_digits())?;
                Some((change, function, amount(limit)?))
            });
        let (memory, op, by) = self.change_of(bound.as_ref().map_or(&words, |(change, ..)| change))?;
        let field = self.machine.memories[memory].field;
        self.text.own = Some(field);
        let value = self.calculate(&by, self.fields[field].unit);
        self.text.own = None;
        let (mut op, value) = (op, value?);
        let mut expr = value.expr.clone();
        if value.is_share() && op.is_some() && self.fields[field].unit.is_none_or(|unit| Some(unit) != value.unit) {
            expr = arith(expr, Arith::PercentOf, self.name(field));
        } else {
            self.adopt(field, &value, matches!(by, Amount::Quantity(..)));
        }
        self.doubt_inputs(&expr, &words);
        if let Some(divide) = op.take_if(|op| *op == Arith::Divide || bound.is_some()) {
            expr = arith(self.name(field), divide, expr);
        }
        if let Some((_, function, limit)) = bound {
            expr = ExprKind::Call(function, vec![expr, self.value_for(field, &limit)?]).into();
        }
        let is_whole = |name: &&str| {
            self.fields.named(name).is_some_and(|at| {
                self.fields[at].integer == Some(true)
                    || at == field
                    || self.memory_named(name).is_some() && !self.fields[at].fractional
            })
        };
        let mut fractional = !names(&expr).iter().all(is_whole);
        expr.walk(&mut |part| {
            fractional |= matches!(part.kind, ExprKind::Arith(Arith::Divide | Arith::PercentOf, ..))
                || matches!(part.kind, ExprKind::Number(value) if !value.is_integer())
        });
        self.fields[field].fractional |= fractional;
        self.text.steps.topic = Some(memory);
        Some(effect(&self.fields[field].name, op, expr))
    }

    /// The remembered number that a clause changes, how, and by or to what.
    fn change_of(&mut self, words: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let words = words.dropping(&[C::Filler]);
        // "Resets the count" is "the count resets".
        let object = (0..words.len().min(4))
            .filter(|at| {
                words[*at].is_any(&[C::Increase, C::Decrease, C::Set, C::Scale])
                    || words[*at..].opens(Cue::Reset)
                    || words[*at..].opens(Cue::Lessen)
            })
            .find_map(|at| {
                let (memory, rest) = self.leading_memory(&words[at + 1..], Sort::Number)?;
                Some((memory, [&words[at..=at], rest].concat()))
            });
        let subject = self.leading_memory(words, Sort::Number).map(|(memory, rest)| (memory, rest.to_vec()));
        let emptied = || {
            let (owner, _) = words.split_by(Cue::Reset).filter(|(_, rest)| rest.is_empty())?;
            Some((self.content_of(owner.dropping(&AUXILIARIES))?, words[owner.len()..].to_vec()))
        };
        let own = object.or(subject).or_else(emptied).and_then(|(memory, rest)| self.own_change(memory, &rest));
        own.or_else(|| self.transfer(words))
    }

    /// `rest` starts with the verb.
    fn own_change(&mut self, memory: usize, rest: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let clause = Some(clause_at(rest, 0)).filter(|clause| !clause.negated)?;
        let body = &clause.body[..];
        let start = self.machine.memories[memory].number()?;
        if body.says(Cue::Reset) {
            return Some((memory, None, Amount::number(if body.says(Cue::Clear) { 0.into() } else { start })));
        }
        let op = [(C::Increase, Arith::Add), (C::Decrease, Arith::Subtract)]
            .into_iter()
            .find(|(class, _)| body.starts(&[*class]))
            .map(|(_, op)| op)
            .or(body.opens(Cue::Lessen).then_some(Arith::Subtract));
        if op.is_some() && body.len() == 1 {
            self.remark(Remark::Assumed(format!(
                "The text does not say by how much “{}” changes, so 1 was taken.",
                self.field_of(memory).name
            )));
            return Some((memory, op, Amount::number(1)));
        }
        if let Some(by) = body.get(1..)?.after(&[C::By]).filter(|_| op.is_some()) {
            return Some((memory, op, self.amount_of(by)?));
        }
        let moved = body
            .past(Cue::Reset)
            .or(body.past(Cue::Move))
            .or(body.past(Cue::Sink))
            .or(body.past(Cue::Climb))
            .or(op.map(|_| &body[1..]).filter(|rest| rest.starts(&[C::To])));
        if let Some(value) = moved
            .or(clause.helpers.has(C::Be).then_some(body).filter(|body| !body.starts(&[C::Past])))
            .or(body.after(&[C::Equal]))
        {
            let value = value.beyond(Cue::Link);
            let is_start =
                value.skipping(&[C::Determiner]).past(Cue::Initial).is_some_and(|rest| rest.is_just(&[C::Size]));
            let found = if is_start { Amount::number(start) } else { self.amount_of(value)? };
            let is_adjective = matches!(&found, Amount::Name(name) if moved.is_none() && !value.starts(&[C::Determiner]) && self.fields.meant_by(name, &|_| true).is_empty());
            return (!is_adjective).then_some((memory, None, found));
        }
        if let [op, equal, by @ ..] = body
            && equal.is(C::Equal)
            && op.is_any(&[C::Plus, C::Minus])
        {
            return Some((
                memory,
                Some(if op.is(C::Plus) { Arith::Add } else { Arith::Subtract }),
                self.amount_of(by)?,
            ));
        }
        if body.starts(&[C::Add, C::Subtract]) {
            return None;
        }
        let found =
            action(&crate::reader::grammar::Clause { subject: self.field_of(memory).words.clone(), ..clause.clone() })?;
        let Change::Adjust(op) = found.change else { return None };
        (self.memory(&found.target, Sort::Number) == Some(memory)).then_some((memory, Some(op), found.amount))
    }

    fn amount_of(&self, words: &[Word]) -> Option<Amount> {
        let object = self.text.steps.action.map(|at| &self.machine.actions[at].object[..]);
        match words {
            [one, noun @ ..] if one.is(C::Number) && !noun.is_empty() && self.memory(noun, Sort::Number).is_some() => {
                amount(&words[..1])
            }
            _ => amount(object.filter(|_| words.is_just(&[C::Pronoun])).unwrap_or(words)),
        }
    }

    /// "The amount is added to the balance", "the player loses one life", "2 points are deducted".
    fn transfer(&mut self, words: &[Word]) -> Option<(usize, Option<Arith>, Amount)> {
        let is_verb = |at: &usize| {
            words[*at].is_any(&[C::Add, C::Subtract, C::Get])
                || (words[*at..].opens(Cue::Take) || words[*at..].opens(Cue::Give))
                    && !words[..*at].ends(&[C::Determiner])
        };
        let verb = (0..words.len()).find(is_verb)?;
        let (subject, rest) = (words[..verb].dropping(&AUXILIARIES), &words[verb + 1..]);
        let op = Some(if words[verb].is(C::Subtract) || words[verb..].opens(Cue::Take) {
            Arith::Subtract
        } else {
            Arith::Add
        });
        let place = rest
            .iter()
            .rposition(|word| word.is(C::Preposition) && word.is_any(&[C::To, C::AtLeast]) || word.is(C::Off));
        let object = &rest[..place.unwrap_or(rest.len())];
        let given = if object.is_empty() { subject } else { object };
        let given = given
            .around(&[C::Of])
            .filter(|(name, value)| name.ends(&[C::Charge]) && value.starts(&[C::Number]))
            .map_or(given, |(_, value)| value);
        let counted = given.after(&[C::Number, C::Indefinite]).map(|noun| noun.skipping(&[C::Extra]));
        let by_noun = counted.and_then(|noun| self.memory(noun, Sort::Number));
        // "Adds 30 minutes" can only mean the one number that the text remembers.
        let sole = self.sole_number().filter(|_| place.is_none() && subject.is_empty() && given.is_just(&[C::Number]));
        let target = place.map(|at| &rest[at + 1..]).or((!object.is_empty()).then_some(subject));
        let by_place = target.and_then(|target| {
            self.memory(target, Sort::Number).filter(|_| !gist(target).is_empty() || place.is_some())
        });
        if words.has_any(&[C::Not, C::No]) || words[verb].is(C::Get) && words[verb].is(C::Apply) {
            return None;
        }
        match (by_place.or(sole), by_noun) {
            (place, Some(memory)) => Some((
                place.unwrap_or(memory),
                op,
                amount(&given[..1]).filter(|_| given.has_digits()).unwrap_or(Amount::number(1)),
            )),
            (Some(memory), None) => Some((memory, op, self.amount_of(given)?)),
            _ => None,
        }
    }
}
