//! Lays an LLM's reading over the built-in reader's, and flags what a person should check.

use super::Note;
use super::align::aligned;
use super::carry::Carried;
use super::compare::disagreements;
use super::lines::{Line, lines_of};
use super::numbers::Stated;
use super::passages::Passages;
use super::takeover::{Takeover, take_over};
use crate::finding::{Finding, Kind, Severity};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::syntax::{Range, StatementKind, Type};
use crate::model::{Model, parse};
use crate::project::Source;
use crate::reader::{Reading, Sentence, Status, aids};
use crate::text::{capitalised, listing};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Ids that a message spells out.
const NAMED: usize = 8;

/// The reading of a feature, given the built-in reader's. It makes no call.
pub fn read(source: &Source, built_in: Reading) -> Reading {
    if source.translation.entries.is_empty() {
        return built_in;
    }
    let passages = Passages::of(source);
    let mut carried = Carried::new(&source.translation, &passages);
    let waiting = passages.ids(carried.waiting.iter().copied());
    if passages.all.iter().zip(&carried.entries).all(|(passage, entry)| passage.is_context || entry.is_none()) {
        return Reading { waiting, ..built_in };
    }
    let own = aligned(
        passages.vocabulary,
        &lines_of(&built_in.model, &passages),
        &carried.lines().chain(carried.gone()).collect::<Vec<_>>(),
    );
    let having = |wanted: fn(Status) -> bool| -> BTreeSet<usize> {
        let sentences = built_in.sentences.iter().filter(|sentence| wanted(sentence.status));
        sentences.filter_map(|sentence| passages.place(&sentence.requirement)).collect()
    };
    let unsure = having(|status| matches!(status, Status::Doubt | Status::Unread));
    let takeover = take_over(&mut carried, &own, &unsure);
    let model = carried.model();
    let by_llm = |at: &usize| carried.entries[*at].is_some() && !takeover.open.contains(at);

    let mut findings = flags(&carried, &takeover, &own, &unsure);
    findings.extend(disagreements(&model, &own, &passages));
    let sentences = sentences(&built_in.sentences, &carried, &takeover, &[&findings[..], &errors(&model)].concat());
    findings.extend((!waiting.is_empty()).then(|| waits(&waiting)));
    let is_taken = |id: &String| passages.place(id).is_some_and(|at| !by_llm(&at) && !takeover.misfits.contains(&at));
    for mut finding in built_in.findings {
        if matches!(finding.kind, Kind::Vague) || finding.requirements.iter().all(is_taken) {
            finding.span = None;
            finding.fixes.retain(|fix| fix.requirements.is_some());
            findings.push(finding);
        }
    }
    let language = (!built_in.language.is_empty()).then(|| format!("option language {}\n", built_in.language));
    let reading = Reading {
        model: model + language.as_deref().unwrap_or_default(),
        flagged: sentences.iter().any(|sentence| matches!(sentence.status, Status::Doubt | Status::Unread)),
        sentences,
        findings,
        by_llm: passages.ids((0..passages.all.len()).filter(by_llm)),
        waiting,
        names: Vec::new(),
        causes: Vec::new(),
        effects: Vec::new(),
        ..built_in
    };
    crate::messages::translated(reading, &language.unwrap_or_default())
}

/// The checker's errors. A model that starts from another feature's state has names that cannot be checked here.
fn errors(model: &str) -> Vec<Finding> {
    let (statements, malformed) = parse(model);
    let is_linked =
        statements.iter().any(|each| matches!(each.kind, StatementKind::Behaviour(Behaviour::Given { .. })));
    let mut all = if is_linked { malformed } else { Model::new(model).findings };
    all.retain(|finding| finding.severity == Severity::Error);
    all
}

/// "R1, R2 and 7 more".
pub fn named(ids: &[String]) -> String {
    let more = ids.len().checked_sub(NAMED).filter(|more| *more > 0).map(|more| format!("{more} more"));
    listing(&ids.iter().take(NAMED).cloned().chain(more).collect::<Vec<_>>(), "and")
}

fn waits(ids: &[String]) -> Finding {
    let message = format!("The LLM's reading does not cover {}: it was left out, or has changed since.", named(ids));
    Finding::new(Kind::Unread, Severity::Warning, message)
        .about(&ids[..ids.len().min(NAMED)])
        .suggest("The built-in reader stands in as far as it can. Have the LLM read what is missing, or go back to the built-in reader.")
}

fn flags(carried: &Carried, takeover: &Takeover, built_in: &[Line], unsure: &BTreeSet<usize>) -> Vec<Finding> {
    let (passages, mut all) = (carried.passages, Vec::new());
    let mut flag = |cites: &[usize], kind, message: String, suggestion: &str| {
        all.push(
            Finding::new(kind, Severity::Warning, message)
                .about(&passages.ids(cites.iter().copied()))
                .suggest(suggestion),
        );
    };
    let stated = Stated::new(passages);
    for line in carried.lines().filter(|line| !line.cites.iter().any(|at| takeover.open.contains(at))) {
        let numbers: Vec<String> = stated.invented(line).iter().map(ToString::to_string).collect();
        if !numbers.is_empty() {
            let (numbers, ids) = (listing(&numbers, "and"), named(&passages.ids(line.cites.iter().copied())));
            let message = format!("The LLM wrote {numbers} in “{}”, and that was not found in {ids}.", line.text);
            flag(&line.cites, Kind::Ambiguous, message, "Check the number. If it is wrong, correct the model.");
        }
    }
    let cited =
        |lines: &mut dyn Iterator<Item = &Line>| lines.flat_map(|line| line.cites.clone()).collect::<BTreeSet<_>>();
    let ruling = cited(&mut built_in.iter().filter(|line| !line.subjects().is_empty() && conditional(line)));
    let (stating, wishing) = (
        cited(&mut carried.lines().filter(|line| says_something(line))),
        cited(&mut built_in.iter().filter(|line| is_wish(line))),
    );
    for (at, entry) in carried.entries.iter().enumerate().filter(|(at, _)| !takeover.open.contains(at)) {
        let Some(entry) = entry else { continue };
        for (note, words) in &entry.notes {
            match note {
                Note::Doubt => flag(
                    &[at],
                    Kind::Ambiguous,
                    format!("The LLM is in doubt: {words}"),
                    "Reword it so that it has one meaning.",
                ),
                Note::Unread => flag(
                    &[at],
                    Kind::Unread,
                    format!("The LLM could not put this into the model: {words}"),
                    "Reword it, or test it by hand.",
                ),
                Note::NoRule => {}
            }
        }
        let is_missed =
            (ruling.contains(&at) || wishing.contains(&at)) && !unsure.contains(&at) && !stating.contains(&at);
        if is_missed && entry.notes.iter().all(|(note, _)| *note == Note::NoRule) {
            let message = "The built-in reader sees a rule or an instruction here, and the LLM wrote none.".to_owned();
            flag(
                &[at],
                Kind::Ambiguous,
                message,
                "If it is one, write it in the Model tab, or have everything read again.",
            );
        }
        if carried.waiting.contains(&at) {
            flag(
                &[at],
                Kind::Ambiguous,
                "It shared a rule with a requirement that has changed.".to_owned(),
                "Have the LLM read it again.",
            );
        }
    }
    for at in &takeover.misfits {
        let message = "The built-in reading of this does not fit the LLM's model, so nothing tests it.".to_owned();
        flag(&[*at], Kind::Unread, message, "Have the LLM read it.");
    }
    for at in &takeover.strangers {
        let message =
            "It brings names that the LLM's model does not have. They could mean the same as others.".to_owned();
        flag(&[*at], Kind::Ambiguous, message, "Have the LLM read it.");
    }
    all
}

/// Whether it has a condition, or is a step. The built-in reader also makes a rule of any bare "shall".
fn conditional(line: &Line) -> bool {
    !matches!(&line.kind, StatementKind::Rule(rule) if rule.branches.iter().all(|branch| branch.condition.is_none()))
}

fn is_wish(line: &Line) -> bool {
    matches!(line.kind, StatementKind::Option(_) | StatementKind::Test(_))
}

/// Whether it is more than a name and its kind.
fn says_something(line: &Line) -> bool {
    let StatementKind::Field(field) = &line.kind else { return true };
    match &field.kind {
        Type::Number { range, .. } | Type::Text(range) => *range != Range::default(),
        kind => *kind != Type::Flag,
    }
}

/// What is said beside each sentence. The words for a statement are the engine's, so they say what the model does.
fn sentences(built_in: &[Sentence], carried: &Carried, takeover: &Takeover, findings: &[Finding]) -> Vec<Sentence> {
    let passages = carried.passages;
    let mut lines: Vec<Vec<&Line>> = vec![Vec::new(); passages.all.len()];
    carried.lines().for_each(|line| line.cites.iter().for_each(|at| lines[*at].push(line)));
    let mut found: Vec<Vec<&Finding>> = vec![Vec::new(); passages.all.len()];
    for finding in findings {
        finding.requirements.iter().filter_map(|id| passages.place(id)).for_each(|at| found[at].push(finding));
    }
    let places: FxHashMap<usize, usize> =
        passages.parts.iter().filter_map(|part| Some((part.span.start, passages.place(&part.id)?))).collect();
    let mut told = BTreeSet::new();
    let sentence = |own: &Sentence| {
        let Some(&at) = places.get(&own.span.start) else { return own.clone() };
        let (mut status, mut said) = match carried.entries[at].filter(|_| !takeover.open.contains(&at)) {
            Some(entry) if lines[at].is_empty() => {
                let why = entry.notes.iter().filter(|(note, _)| *note == Note::NoRule).map(|(_, why)| why.clone());
                (Status::Background, ["The LLM saw no rule here.".to_owned()].into_iter().chain(why).collect())
            }
            Some(_) => (Status::Read, in_words(&lines[at])),
            None if takeover.misfits.contains(&at) => (Status::Unread, Vec::new()),
            None if found[at].is_empty() => return own.clone(),
            None => (own.status, vec![own.explanation.clone()]),
        };
        if !found[at].is_empty() {
            let is_unread = status == Status::Unread || found[at].iter().any(|finding| finding.kind == Kind::Unread);
            said.retain(|_| status != Status::Background);
            said.extend(found[at].iter().map(|finding| finding.message.clone()));
            status = if is_unread { Status::Unread } else { Status::Doubt };
        }
        let requirement = passages.all[at].id.clone();
        let explanation =
            if told.insert(at) { said.join(" ") } else { format!("Read with the rest of {requirement}.") };
        Sentence { requirement, status, explanation, readings: Vec::new(), ..own.clone() }
    };
    built_in.iter().map(sentence).collect()
}

fn in_words(lines: &[&Line]) -> Vec<String> {
    let has_more = lines.iter().any(|line| says_something(line));
    let words = |line: &&Line| match &line.kind {
        StatementKind::Broken(_) => format!("“{}”.", line.text),
        kind => format!("{}.", capitalised(&aids::in_words(kind))),
    };
    lines.iter().filter(|line| !has_more || says_something(line)).map(words).collect()
}
