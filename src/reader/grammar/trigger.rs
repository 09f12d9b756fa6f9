//! Subjects that are events: "pulling the lever stops the belt", "a failed check blocks the release".

use super::clause::clause_at;
use super::coordination::{Use, logic};
use super::nominal::restriction_at;
use super::paraphrase::implied;
use super::tree::{Clause, Logic, Part};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, Word, Words};

/// The part with its subject as a condition, if that is an event.
pub fn by_trigger(part: &Part) -> Option<Part> {
    let words = &part.effect_words[..];
    let clauses = part.effect.clauses();
    let first = clauses.first().filter(|first| is_triggered(first, part.condition.is_some()))?;
    let verb = first.helpers.first().or(first.body.first())?;
    let (subject, rest) =
        words.split_at(words.iter().position(|word| word.span == verb.span && word.text == verb.text)?);
    let subject = subject.dropping(&[C::Filler]);
    if subject.is_empty() || subject.ends(&[C::Not]) || subject.starts(&[C::No, C::Only]) {
        return None;
    }
    let event = match subject.starts(&[C::Gerund, C::Number]) && !subject.has_any(&[C::Or, C::Comma]) {
        true => Logic::Clause(Clause::noun(subject)),
        false => logic(subject, None, Use::Condition),
    };
    let is_plural = !verb.is_any(&[C::Plural, C::Shall, C::Do]) && !verb.text.contains(' ');
    let agent = implied(if is_plural { "the system shall" } else { "the system" }, verb);
    let effect_words = match rest.split_first().filter(|_| verb.detail(C::Same) == Some("require")) {
        Some((_, needed)) => [
            needed,
            &implied(
                if needed.ends(&[C::Plural]) || needed.has(C::And) { "are required" } else { "is required" },
                verb,
            ),
        ]
        .concat(),
        None => [&agent, rest].concat(),
    };
    let effect = match clauses.len() {
        1 if effect_words.ends(&[C::Presence]) => Logic::Clause(clause_at(&effect_words, effect_words.len() - 2)),
        1 => Logic::Clause(clause_at(&effect_words, agent.len() - usize::from(is_plural))),
        _ => logic(&effect_words, None, Use::Effect),
    };
    let condition = match part.condition.clone() {
        Some(needed) if part.necessary => Some(Logic::All(vec![event, needed])),
        stated => Logic::all([Some(event), stated]),
    };
    Some(Part { condition, effect, effect_words, ..part.clone() })
}

fn is_event_noun(noun: &Word) -> bool {
    let singular = noun.gloss().trim_end_matches('s');
    let is_derived = ["tion", "sion", "ment", "ure", "ivity", "ing"].iter().any(|ending| singular.ends_with(ending));
    noun.is(C::Happening) || is_derived && !noun.is_any(&[C::System, C::Thing])
}

fn is_triggered(clause: &Clause, is_conditional: bool) -> bool {
    let (subject, body) = (&clause.subject[..], &clause.body[..]);
    let head = &subject[..restriction_at(subject).or(subject.find(&[C::Preposition])).unwrap_or(subject.len())];
    let acts = body.len() > 1
        && body.starts(&[C::Verb])
        && !body.starts(&[C::Past, C::Pay, C::Add, C::Subtract, C::Increase, C::Decrease, C::Scale])
        && !clause.helpers.has_any(&[C::Be, C::Can, C::Have]);
    let has_object = !body.is_at(1, &[C::Preposition, C::Filler, C::Number, C::Quality])
        || body.is_at(2, &[C::Determiner]) && body.is_at(1, &[C::Pole]);
    let is_deed = subject.starts(&[C::Gerund])
        && !subject.starts(&[C::Charge, C::Delivery])
        && (subject.len() == 1 && body.starts(&[C::Brings]) && has_object || is_done_to(&subject[1..], body));
    let happens = head.last().is_some_and(is_event_noun);
    let is_picked = restriction_at(subject).is_some()
        && body.first().is_none_or(|verb| verb.detail(C::Same) != Some("require"))
        || head.has_any(&[C::Past, C::Antipole, C::Number]);
    let is_any = !head.starts(&[C::Determiner, C::Pronoun]) || head.starts(&[C::Indefinite, C::Some, C::Each]);
    let is_event = is_any
        && (happens
            || is_picked
                && !is_conditional
                && !head.ends(&PEOPLE)
                && !head.ends(&[C::System])
                && (head.starts(&[C::Determiner, C::Number]) || body.is_at(1, &[C::Determiner])))
        && body.starts(&[C::Brings])
        && has_object
        && !(head.ends(&[C::Plural]) && body[0].detail(C::Same) == Some("require"));
    acts && (is_deed || is_event && !clause.negated && !clause.helpers.has(C::Must))
}

/// Whether the words after a gerund are its object, rather than the noun that it describes: "existing users".
fn is_done_to(words: &[Word], body: &[Word]) -> bool {
    words.starts(&[C::Determiner, C::Quoted, C::Capital, C::Preposition, C::Number, C::Up, C::Off])
        || !words.is_empty() && body.starts(&[C::Plural]) && (words.ends(&[C::Plural]) || body.starts(&[C::Brings]))
}
