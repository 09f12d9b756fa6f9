//! The last stage: the model text, and what the user is told about each sentence.

mod behaviour;
mod causes;
mod findings;
mod instructions;
mod names;
pub(super) mod wording;

use super::grammar::Statement as Tree;
use super::layout::Form;
use super::meaning::{Entry, Outcome, Remark, simplified};
use super::{Reading, Role, Sentence, Status};
use crate::finding::Severity;
use crate::model::syntax::{Statement, StatementKind};
use crate::text::{TextEdit, capitalised};
use std::fmt::Write;

pub fn reading(text: &str, entries: &[Entry], mut outcome: Outcome) -> Reading {
    let (causes, effects) = causes::causes_and_effects(entries, &outcome);
    outcome.lines.iter_mut().for_each(|line| simplify(&mut line.kind));
    let mut said: Vec<Vec<String>> = vec![Vec::new(); entries.len()];
    for ((declaration, _), described) in outcome.fields.iter().zip(&outcome.described) {
        described.iter().for_each(|entry| said[*entry].push(wording::field(declaration)));
    }
    outcome.lines.iter().for_each(|line| said[line.entry].push(wording::statement(&line.kind)));
    for (entry, remark) in &outcome.remarks {
        said[*entry].extend(if let Remark::Said(text) = remark { Some(text.clone()) } else { None });
    }
    for (entry, said) in entries.iter().zip(&mut said) {
        if let Tree::Instruction(Some(requests)) = &entry.statement {
            said.extend(requests.iter().flat_map(|request| instructions::said(*request, &outcome.lines)));
        }
    }
    let mut remarks: Vec<Vec<&Remark>> = vec![Vec::new(); entries.len()];
    outcome.remarks.iter().for_each(|(entry, remark)| remarks[*entry].push(remark));

    let mut reading = Reading { model: model(entries, &outcome), causes, effects, ..Reading::default() };
    reading.names = names::names(entries, &outcome);
    for (at, entry) in entries.iter().enumerate() {
        let found = findings::of_entry(text, entry, &remarks[at], !said[at].is_empty());
        if entry.context.is_none() {
            let sentence = match entry.statement {
                Tree::Joined(lead) => Sentence {
                    span: entry.item.span,
                    explanation: "Read with the sentence that starts its list or its tiers.".to_owned(),
                    role: Role::Part,
                    readings: Vec::new(),
                    ..reading.sentences[lead].clone()
                },
                _ => sentence(text, entry, &said[at], &remarks[at], &found),
            };
            reading.sentences.push(sentence);
        } else if role(entry) == Role::Instruction && !(said[at].is_empty() && found.is_empty()) {
            reading.inherited.push(sentence(text, entry, &said[at], &remarks[at], &found));
        }
        // A context's own faults matter here only where the feature uses it, or it may hold an instruction.
        let matters = entry.context.is_none()
            || !said[at].is_empty()
            || matches!(entry.statement, Tree::Unknown | Tree::Foreign | Tree::Instruction(_));
        reading.findings.extend(found.into_iter().filter(|_| matters));
    }
    reading.flagged =
        reading.sentences.iter().any(|sentence| matches!(sentence.status, Status::Doubt | Status::Unread));
    reading
}

fn simplify(kind: &mut StatementKind) {
    let conditions = match kind {
        StatementKind::Require(condition) | StatementKind::Never(condition) | StatementKind::Test(condition) => {
            vec![condition]
        }
        StatementKind::Rule(rule) => rule
            .branches
            .iter_mut()
            .flat_map(|branch| {
                branch.condition.iter_mut().chain(branch.effects.iter_mut().map(|effect| &mut effect.value))
            })
            .collect(),
        _ => Vec::new(),
    };
    conditions.into_iter().for_each(|condition| *condition = simplified(condition.clone()));
}

/// Inputs, then results, then the rules in the order of the text.
fn model(entries: &[Entry], outcome: &Outcome) -> String {
    let mut text = String::new();
    let mut write = |sources: &[usize], kind: StatementKind| {
        let mut requirements: Vec<String> =
            sources.iter().map(|entry| entries[*entry].item.id.clone()).filter(|id| !id.is_empty()).collect();
        requirements.dedup();
        let message = sources.first().and_then(|entry| outcome.messages.get(entry)).cloned();
        let _ = writeln!(text, "{}", Statement { message, ..Statement::new(requirements, kind) });
    };
    let mut fields: Vec<_> = outcome.fields.iter().collect();
    fields.sort_by_key(|(declaration, sources)| (declaration.role as usize, sources.first().copied()));
    fields.into_iter().for_each(|(declaration, sources)| write(sources, StatementKind::Field(declaration.clone())));
    outcome.lines.iter().for_each(|line| write(&[line.entry], line.kind.clone()));
    text
}

fn role(entry: &Entry) -> Role {
    match (&entry.statement, &entry.item.shape) {
        (Tree::Instruction(_) | Tree::Test(_), _) => Role::Instruction,
        (_, Form::Heading) => Role::Heading,
        (_, Form::Sentence) => Role::Statement,
        _ => Role::Part,
    }
}

fn sentence(
    text: &str,
    entry: &Entry,
    said: &[String],
    remarks: &[&Remark],
    found: &[crate::finding::Finding],
) -> Sentence {
    use crate::finding::Kind;
    let problem = |kinds: &[Kind]| {
        found.iter().find(|finding| kinds.contains(&finding.kind) && finding.severity != Severity::Note)
    };
    let read = said.iter().map(|each| format!("{}.", capitalised(each))).collect::<Vec<_>>().join(" ");
    let (status, explanation) = if let Some(finding) = problem(&[Kind::Unread, Kind::Limit]) {
        (Status::Unread, finding.message.clone())
    } else if let Some(finding) = problem(&[Kind::Ambiguous]) {
        (Status::Doubt, format!("{read} {}", finding.message).trim().to_owned())
    } else if !said.is_empty() {
        (Status::Read, read)
    } else if matches!(entry.statement, Tree::LeadIn) {
        (Status::Read, "Read together with the rest of its list or table.".to_owned())
    } else if remarks.iter().any(|remark| matches!(remark, Remark::Implied)) {
        (Status::Read, "This holds already, so it adds nothing to the model.".to_owned())
    } else {
        (Status::Background, "No rule was seen here, so nothing is tested.".to_owned())
    };
    let own = entry.item.span;
    let reworded = |fix: &crate::finding::Fix| match fix.requirements.as_ref()? {
        TextEdit::Replace(span, new) => {
            Some(format!("{}{new}{}", text.get(own.start..span.start)?, text.get(span.end..own.end)?))
        }
        TextEdit::Append(_) => None,
    };
    let doubts = found.iter().filter(|finding| finding.kind == Kind::Ambiguous);
    let readings = doubts.flat_map(|finding| &finding.fixes).filter_map(reworded).collect();
    Sentence { requirement: entry.item.id.clone(), span: own, status, explanation, role: role(entry), readings }
}
