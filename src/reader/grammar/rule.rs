//! A sentence as a row of parts, each a condition with its effects.

use super::action::{Change, action};
use super::clause::{clause_at, verb_at};
use super::coordination::{Use, logic};
use super::cuts::{Cut, MARKERS, is_count, next_rule};
use super::list::glue;
use super::nominal::is_entity;
use super::subject::{by_subject, subject_condition};
use super::tree::{Clause, Frame, Logic, Opening, Part};
use crate::reader::language::Class as C;
use crate::reader::words::{CONNECTORS, Word, Words};

pub fn parts(words: &[Word], frame: &Frame) -> Option<Vec<Part>> {
    capped(words, frame).or_else(|| row(words, frame))
}

/// "5% for members and 3% for guests, up to a maximum of 50": the limits and the rounding at the end hold for each value.
fn capped(words: &[Word], frame: &Frame) -> Option<Vec<Part>> {
    let opens = |at: &usize| {
        words[*at].is(C::Comma) && words.is_at(at + 1, &[C::Cap])
            || words[*at].is(C::Joiner) && words.is_at(at + 1, &[C::Rounded])
    };
    let (rules, tail) = words.split_at(words.outer().find(opens)?);
    let caps = tail.without(&[C::Comma, C::And, C::Filler]);
    let mut all = row(rules, frame)?;
    let target = |part: &Part| Some(action(part.effect.clauses().first()?)?.target).filter(|target| !is_entity(target));
    let targets: Vec<String> = all
        .iter()
        .filter_map(target)
        .map(|target| target.text().to_lowercase())
        .filter(|name| !name.is_empty())
        .collect();
    if targets.windows(2).any(|pair| pair[0] != pair[1]) {
        return None;
    }
    for part in &mut all {
        let Logic::Clause(clause) = &mut part.effect else { return None };
        if !action(clause).is_some_and(|found| found.change == Change::Cancel) {
            clause.body.extend_from_slice(&caps);
            action(clause)?;
        }
    }
    Some(all)
}

fn row(mut words: &[Word], frame: &Frame) -> Option<Vec<Part>> {
    let mut all: Vec<Part> = Vec::new();
    let mut topic = frame.topic.clone();
    let mut exception = None;
    // What narrows a rule that also has a condition of its own narrows the alternatives to it as well.
    let mut scope: Option<Logic> = None;
    let mut leading: Option<Logic> = None;
    while !words.trimmed().is_empty() {
        let (cut, rest) = next_rule(words, topic.is_some());
        if cut.effect.is_empty() || cut.effect.starts(&MARKERS) || rest.len() >= words.len() {
            return None;
        }
        if let Some(topic) = topic.as_mut().filter(|_| matches!(cut.opening, Opening::Otherwise | Opening::Remaining))
            && subject_condition(topic, true, false).is_some()
        {
            topic.subject.clear();
        }
        let mut part = part(&cut, topic.as_ref(), frame);
        if part.opening == Opening::Same
            && let Some(Logic::Not(excepted)) = exception.take()
        {
            (part.opening, part.condition) = (Opening::Plain, Logic::all([Some(*excepted), part.condition]));
        }
        let continues = verb_at(cut.effect).is_none_or(|verb| verb == 0) || cut.effect.starts(&[C::Pronoun]);
        if continues && (cut.leading == 0 || cut.opening == Opening::Otherwise) {
            part.condition = Logic::all([scope.clone(), part.condition]);
        } else {
            scope = scope_of(&cut, &part, frame);
        }
        // "If A, X goes to B and Y happens": the scope of the first effect does not end the sentence's condition.
        if words.starts(&[C::And]) && part.condition.is_none() && part.opening == Opening::Plain {
            part.condition.clone_from(&leading);
        } else {
            let stated = cut.conditions[..cut.leading].iter().filter(|_| rest.starts(&[C::And]));
            leading = Logic::all(stated.map(|words| conditions(words, frame).0));
        }
        if all.is_empty() {
            scope = scope_of(&cut, &part, frame);
        }
        let adds = rest.trimmed().first().is_some_and(|verb| verb.is(C::Add) && verb.span.start == verb.span.end);
        if adds {
            scope = Logic::all(cut.conditions[..cut.leading].iter().map(|words| conditions(words, frame).0));
        }
        exception = cut.conditions.last().filter(|_| !rest.is_empty()).and_then(|words| conditions(words, frame).0);
        topic = part.effect.clauses().last().map(|clause| Clause { negated: false, ..(*clause).clone() });
        if part.opening == Opening::Plain {
            part.opening = frame.opening;
        }
        part.condition = Logic::all([frame.condition.clone(), part.condition]);
        all.extend(by_subject(part));
        words = rest;
    }
    Some(all)
}

/// The conditions before the effect and in its subject, if another follows the effect.
fn scope_of(cut: &Cut, part: &Part, frame: &Frame) -> Option<Logic> {
    (cut.conditions.len() > cut.leading).then_some(())?;
    let leading = cut.conditions[..cut.leading].iter().map(|words| conditions(words, frame).0);
    let subject = part.effect.clauses().last().and_then(|clause| subject_condition(clause, false, false)?.0);
    Logic::all(leading.chain([subject]))
}

fn part(cut: &Cut, topic: Option<&Clause>, frame: &Frame) -> Part {
    let mut opening = cut.opening;
    let mut necessary = cut.conditions.len() > cut.leading
        && cut.effect.has(C::Only)
        && !(cut.effect.starts(&[C::Only]) && cut.effect.has(C::Can));
    let (mut all, mut scopes) = (Vec::new(), Vec::new());
    for (at, words) in cut.conditions.iter().enumerate() {
        if words.skipping(&[C::Scope]).skipping(&[C::Determiner]).starts(&[C::Other, C::Comparative])
            && words.len() <= 4
            && !words.has_digits()
        {
            opening = Opening::Remaining;
            continue;
        }
        let (condition, only) = conditions(words, frame);
        necessary |= only;
        let list = if at < cut.leading && !only { &mut scopes } else { &mut all };
        list.push(condition);
        if words.has(C::Regardless) && opening == Opening::Plain {
            opening = Opening::However;
        }
    }
    let effect_words = if necessary { cut.effect.without(&[C::Only]) } else { cut.effect.to_vec() };
    if effect_words.has(C::DefaultsTo) {
        opening = Opening::Default;
    }
    let is_order =
        effect_words.starts(&[C::Verb]) && effect_words.is_at(1, &[C::Determiner]) && !effect_words.has_digits();
    let is_value =
        verb_at(&effect_words).is_none_or(|verb| verb == 0) && !(is_order && topic.is_some_and(Clause::is_noun));
    let effect = logic(&effect_words, topic.filter(|_| is_value), Use::Effect);
    let waives = |clause: &&Clause| {
        if clause.negated {
            clause.body.is_just(&[C::Apply]) && clause.subject.ends(&[C::Charge])
        } else {
            clause.body.starts(&[C::Waiver])
        }
    };
    if opening == Opening::Plain && (effect.clauses().iter().all(waives) || effect_words.has(C::Instead)) {
        opening = Opening::However;
    }
    // In "if A, B only if C", it is where A holds that C is needed.
    let condition = match (Logic::all(scopes), Logic::all(all)) {
        (Some(scope), Some(needed)) if necessary && !effect_words.has_digits() => {
            Some(Logic::Any(vec![scope.negated_if(true), needed]))
        }
        (scope, other) => Logic::all([scope, other]),
    };
    Part { opening, condition, necessary, effect, effect_words }
}

/// "If A, or if B, unless C", and whether it says "only".
pub fn conditions(words: &[Word], frame: &Frame) -> (Option<Logic>, bool) {
    let opens = |at: &usize| {
        *at == 0
            || words[*at].is_any(&MARKERS) && !words[*at].is_any(&[C::Timing, C::Preposition]) && at + 1 < words.len()
    };
    let starts: Vec<usize> = words.outer().filter(opens).chain([words.len()]).collect();
    let (mut whole, mut only): (Option<Logic>, bool) = (None, false);
    for pair in starts.windows(2) {
        let piece = words[pair[0]..pair[1]].dropping(&CONNECTORS);
        let Some(marker) = piece.first().filter(|marker| !marker.is(C::Regardless)) else { continue };
        let dropped = (marker.is_any(&MARKERS) || marker.is_any(&[C::LeadingIf, C::Scope]))
            && !marker.is_any(&[C::KeptIf, C::Without]);
        let previous = whole
            .as_ref()
            .and_then(|logic| logic.clauses().last().copied().cloned())
            .filter(|_| verb_at(&piece[1..]) == Some(0));
        let inner = piece[usize::from(dropped)..].skipping(&[C::Colon]);
        let inner = if marker.is(C::UnlessNoun) { inner.skipping(&[C::Scope]) } else { inner };
        let counted = is_count(piece).then(|| [&[glue(C::AtLeast, false)], inner].concat());
        let found =
            logic(counted.as_deref().unwrap_or(inner), previous.as_ref().or(frame.measured.as_ref()), Use::Condition)
                .negated_if(marker.is_any(&[C::Unless, C::UnlessNoun]));
        only |= marker.is(C::OnlyIf);
        whole = match whole {
            Some(before) if words[..pair[0]].ends(&[C::Or]) => Some(Logic::Any(vec![before, found])),
            before => Logic::all([before, Some(found)]),
        };
    }
    (whole, only)
}

/// A bare value as the effect of a rule about `subject`.
pub fn about(subject: &[Word], value: &[Word]) -> Clause {
    Clause { subject: subject.to_vec(), ..clause_at(value, 0) }
}
