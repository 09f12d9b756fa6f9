//! The conditions of a step.

use super::super::fields::Sort;
use super::super::logic::{all, any, compare, name, names, not_if, number};
use super::super::{Expr, Meaning};
use super::chunks::{Chunk, joined};
use super::memory::gist;
use crate::model::syntax::{ExprKind, Relation};
use crate::reader::grammar::{Logic, Use, amount, clause, clause_at, logic, verb_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, RELATIONS, Word, Words};

/// That a remembered choice has a value, or has not.
pub struct InState {
    pub memory: usize,
    pub value: String,
    pub negated: bool,
}

impl Meaning<'_> {
    /// "The door is not open", "in the open state", or only "open" after a test of the same choice.
    pub(super) fn in_state(&self, words: &[Word], previous: Option<&InState>) -> Option<InState> {
        let words = words.skipping(&[C::Filler, C::Either]);
        let verb = words.find(&[C::Be, C::Have]).filter(|at| words[*at..].has(C::Be));
        let clause = clause_at(words, verb.unwrap_or(0));
        let body = clause.body.skipping(&[C::Either]);
        let named = self.memory(&clause.subject, Sort::Choice).and_then(|at| Some((at, self.value(at, body)?)));
        let is_general = clause.subject.is_empty() || clause.subject.ends(&[C::System, C::Pronoun, C::Anyone]);
        let continued = previous.filter(|_| clause.subject.is_empty());
        let (memory, value) = named
            .or_else(|| continued.and_then(|before| Some((before.memory, self.value(before.memory, body)?))))
            .or_else(|| self.choice_with(body).filter(|_| is_general))?;
        let inherits = verb.is_none() && continued.is_some_and(|before| before.negated);
        Some(InState { memory, value, negated: clause.negated || inherits })
    }

    /// Whether the clause is surely about how things are, and not about what happens.
    pub(super) fn is_test(&self, words: &[Word]) -> bool {
        let clause = clause(words);
        let body = &clause.body[..];
        let is_passive = clause.helpers.has(C::Be)
            && body.starts(&[C::Past])
            && !body.opens(Cue::Left)
            && !body.opens(Cue::Reach)
            && !body.starts(&RELATIONS);
        let about_number = self.leading_memory(words, Sort::Number).is_some_and(|(_, rest)| {
            !is_passive
                && (rest.starts(&AUXILIARIES) || rest.has_digits() || rest.has_any(&RELATIONS) || rest.opens(Cue::Left))
        });
        let compares = body.starts(&[C::Comparing])
            || clause.helpers.has(C::Be) && !is_passive && (body.has_digits() || body.has_any(&RELATIONS));
        let is_flag = self.known_flag(&self.positive_words(&clause)).is_some_and(|at| self.fields[at].declared);
        let holds = body.opens(Cue::Holds)
            && (body.has_digits() || clause.negated || !body.is_at(1, &[C::Determiner]) || body.starts(&[C::Have]));
        about_number
            || compares
            || is_flag && !is_passive
            || holds
            || clause.negated
            || clause.subject.is_just(&[C::There])
            || words.starts(&RELATIONS)
            || words.has(C::Shall)
            || body.says(Cue::Empty)
            || words.before(Cue::Left).is_some() && self.names_a_number(words)
    }

    /// The clauses as one condition.
    pub(super) fn test_of(&mut self, chunks: &[Chunk]) -> Expr {
        // Each part, and whether "or" precedes it.
        let mut parts: Vec<(bool, Expr)> = Vec::new();
        let mut at = 0;
        while let Some(chunk) = chunks.get(at) {
            let is_or = at > 0 && chunk.link.has(C::Or);
            let (test, length) = self.state_test(&chunks[at..]).unwrap_or_else(|| {
                // A clause keeps those after it that lean on its subject.
                let leans = |next: &&Chunk| {
                    verb_at(next.words).is_none_or(|verb| verb == 0) && self.in_state(next.words, None).is_none()
                };
                let waits =
                    usize::from(verb_at(chunk.words).is_none() && at + 1 < chunks.len() && !leans(&&chunks[at + 1]));
                let length = 1 + waits + chunks[at + 1 + waits..].iter().take_while(leans).count();
                (self.value_test(&joined(&chunks[at..at + length])), length)
            });
            parts.push((is_or, test));
            at += length;
        }
        let options: Vec<Expr> =
            parts.chunk_by(|_, next| !next.0).map(|run| all(run.iter().map(|part| part.1.clone()))).collect();
        if options.len() > 1 && options.len() < parts.len() {
            let message =
                "“And” and “or” stand side by side with nothing to group them. “And” was taken to bind first.";
            self.doubt(message.to_owned(), "Give each alternative a sentence of its own.");
        }
        any(options)
    }

    /// A run of values of one choice, and how many chunks it takes.
    fn state_test(&mut self, chunks: &[Chunk]) -> Option<(Expr, usize)> {
        let mut run = vec![self.in_state(chunks[0].words, None)?];
        for chunk in &chunks[1..] {
            let last = &run[run.len() - 1];
            run.extend(match self.in_state(chunk.words, Some(last)) {
                Some(next) if next.memory == last.memory && next.negated == last.negated => Some(next),
                _ => break,
            });
        }
        self.text.steps.topic = Some(run[0].memory);
        let field = self.name(self.machine.memories[run[0].memory].field);
        let listed = any(run.iter().map(|each| compare(field.clone(), Relation::Equal, name(&each.value))));
        Some((not_if(run[0].negated, listed), run.len()))
    }

    fn value_test(&mut self, words: &[Word]) -> Expr {
        let words = words.split_by(Cue::Afterwards).map_or(words.to_vec(), |(before, after)| [before, after].concat());
        // "It would take the total over 5" is "the total would be over 5".
        let caused = words
            .around(&[C::Shall])
            .and_then(|(_, rest)| rest.past(Cue::Make))
            .and_then(|rest| self.leading_memory(rest, Sort::Number));
        let words = match caused {
            Some((memory, rest)) => [&self.field_of(memory).words, &self.words("is")[..], rest].concat(),
            None => self.with_parameter(&words),
        };
        let emptied = words
            .before(Cue::Left)
            .unwrap_or(&words)
            .iter()
            .rposition(|word| word.is(C::No))
            .and_then(|at| self.memory(&words[at + 1..], Sort::Number));
        self.text.steps.topic = emptied.or(self.text.steps.topic);
        let test = self
            .emptiness(&words)
            .or_else(|| self.number_test(&words))
            .or_else(|| self.count_test(&words))
            .unwrap_or_else(|| self.condition(&logic(&words, None, Use::Condition)));
        self.doubt_inputs(&test, &words);
        test
    }

    /// "No seats are left", "there are no seats", "the basket is empty", "seats are left".
    pub(super) fn emptiness(&self, words: &[Word]) -> Option<Expr> {
        let clause = clause(words);
        let is_elided = words.starts(&[C::There]) && words.len() <= 4 && words.ends(&[C::Some, C::Free])
            || words.before(Cue::Left).is_some_and(|rest| rest.dropping(&[C::Be]).is_just(&[C::Some, C::Any, C::Free]));
        let (memory, is_empty) = if is_elided {
            (
                self.text.steps.topic.filter(|at| self.field_of(*at).sort == Sort::Number)?,
                words.has_any(&[C::Not, C::Free]),
            )
        } else if clause.body.says(Cue::Empty) {
            (self.memory(&clause.subject, Sort::Number).or_else(|| self.content_of(&clause.subject))?, !clause.negated)
        } else {
            let stock = words.before(Cue::Left).unwrap_or(words);
            let counted = stock
                .iter()
                .rposition(|word| word.is_any(&[C::No, C::Without, C::Have, C::Be]))
                .map_or(stock, |at| &stock[at + 1..]);
            let is_plain = !words.has_digits()
                && (stock.len() < words.len() || words.has_any(&[C::No, C::Without]) || words.starts(&[C::There]));
            (
                self.memory(counted, Sort::Number).filter(|_| is_plain && !words.has_any(&RELATIONS))?,
                words.has_any(&[C::No, C::Not, C::Without]),
            )
        };
        let relation = if is_empty { Relation::AtMost } else { Relation::Greater };
        Some(compare(self.name(self.machine.memories[memory].field), relation, number(0)))
    }

    /// "There are at least 3 items", "the basket holds 3 items", "2 seats are left", "reaching 5 stamps".
    pub(super) fn count_test(&mut self, words: &[Word]) -> Option<Expr> {
        let is_left = words.before(Cue::Left).is_some();
        let words = words.before(Cue::Left).unwrap_or(words);
        let verb = (0..words.len().min(5))
            .find(|at| words[*at].is(C::Be) && words.starts(&[C::There]) || words[*at..].opens(Cue::Holds));
        let stated = verb.map_or(words, |at| &words[at + 1..]).skipping(&[C::Filler]);
        let number = stated.iter().rposition(|word| word.is_any(&[C::Number, C::OrMore, C::OrLess]))?;
        let (limit, noun) = stated.split_at(number + 1);
        let is_limit = limit.starts(&[C::Number, C::Between]) || limit.starts(&RELATIONS);
        let memory = if noun.is_empty() {
            self.text
                .steps
                .topic
                .filter(|at| self.field_of(*at).sort == Sort::Number && (words.starts(&[C::There]) || is_left))
        } else {
            self.memory(noun, Sort::Number)
        };
        let plain =
            [&self.field_of(memory.filter(|_| is_limit && !words.has(C::Not))?).words, &self.words("is")[..], limit]
                .concat();
        self.number_test(&plain)
    }

    fn number_test(&mut self, words: &[Word]) -> Option<Expr> {
        let (memory, rest) = self.leading_memory(words, Sort::Number).filter(|_| !words.has_any(&[C::And, C::Or]))?;
        let field = self.machine.memories[memory].field;
        let clause = clause_at(&[&self.fields[field].words, rest].concat(), self.fields[field].words.len());
        let body = &clause.body[..];
        self.text.steps.topic = Some(memory);
        let reached =
            [Cue::Reach, Cue::Sink, Cue::Climb].into_iter().find_map(|cue| Some((cue, amount(body.past(cue)?)?)));
        let Some((cue, goal)) = reached else {
            return (!clause.helpers.is_empty() || body.starts(&RELATIONS))
                .then(|| self.condition(&Logic::Clause(clause)));
        };
        let goal = self.value_for(field, &goal)?;
        // A value reaches from above what lies below its start.
        let start = self.machine.memories[memory].number()?;
        let is_below = matches!(goal.kind, ExprKind::Number(goal) if goal < start || goal.is_zero() && start.is_zero());
        let relation =
            if cue == Cue::Sink || cue == Cue::Reach && is_below { Relation::AtMost } else { Relation::AtLeast };
        Some(not_if(clause.negated, compare(self.name(field), relation, goal)))
    }

    /// "That amount", "the amount withdrawn" and "its value" as the plain names of the action's parameter.
    pub(super) fn with_parameter(&self, words: &[Word]) -> Vec<Word> {
        let Some(action) = self.text.steps.action.map(|at| &self.machine.actions[at]) else { return words.to_vec() };
        let mut plain = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let before = &words[..at];
            let beside_noun = before.ends(&[C::Size, C::Countable])
                || before.ends(&[C::Determiner]) && words.is_at(at + 1, &[C::Size, C::Countable]);
            if word.is(C::Relative)
                && at + 1 < words.len()
                && (before.is_empty() || before.ends(&[C::Preposition, C::Be]) || before.ends(&RELATIONS))
            {
                plain.extend(self.words("the"));
            } else if word.is(C::Determiner)
                && word.stem == self.words("its")[0].stem
                && words.is_at(at + 1, &[C::Size])
            {
                plain.extend(action.object.iter().cloned());
            } else if !(word.is(C::Past) && beside_noun && action.has_verb(word)) {
                plain.push(word.clone());
            }
        }
        plain
    }

    /// A step may read what its action is given, or what the text declares. Anything else may be a slip.
    pub(super) fn doubt_inputs(&mut self, read: &Expr, words: &[Word]) {
        let object = self.text.steps.action.map(|at| self.machine.actions[at].object.clone()).unwrap_or_default();
        for at in names(read).into_iter().filter_map(|name| self.fields.named(name)).collect::<Vec<_>>() {
            let field = &self.fields[at];
            let is_given = field
                .words
                .iter()
                .any(|word| !word.is(C::Determiner) && object.iter().any(|own| own.stem == word.stem))
                || gist(&field.words).is_empty();
            let about_memory = self.names_a_number(words)
                || self.leading_memory(words, Sort::Choice).is_some_and(|(_, rest)| rest.starts(&[C::Be]));
            if !field.declared
                && !field.assigned
                && if field.sort == Sort::Number { !is_given } else { about_memory || !is_given }
            {
                let message = format!(
                    "“{}” is neither a state nor a remembered value, so it was read as an input that is given with the action.",
                    field.name
                );
                // Such a name is more likely a misread test of what is remembered than an input.
                let is_misread = (0..self.machine.memories.len())
                    .any(|at| self.field_of(at).sort == Sort::Number && self.is_said(at, &field.words))
                    || field.sort == Sort::Flag && (about_memory || field.words.before(Cue::Left).is_some());
                if !is_misread && !about_memory && !self.names_a_number(&field.words) && !field.words.has(C::Named) {
                    self.remark(super::Remark::Assumed(message));
                    continue;
                }
                self.text.unsure.extend(is_misread.then_some(self.here));
                self.doubt(message, "If it is remembered, say how it starts. If it is an input, give its values in a sentence of its own.");
            }
        }
    }
}
