//! Judges an LLM's reading of the requirements: what to keep, and what to send back for repair.

use super::answer::{Answer, END};
use super::carry::Carried;
use super::numbers::Stated;
use super::passages::{Passage, Passages};
use super::prompt::briefing;
use super::reading::named;
use super::{Entry, Note, Translation};
use crate::finding::{Finding, Severity};
use crate::model::Model;
use crate::model::syntax::StatementKind;
use crate::project::Source;
use crate::project::links::{Memory, link};
use std::collections::BTreeSet;

pub struct Judgement {
    /// `Err` says why nothing of the answer can be used.
    pub translation: Result<Translation, String>,
    /// For the LLM to put right.
    pub problems: Vec<String>,
}

/// The reading so far, with the passages that are to be read taken out of it.
fn opened<'a>(source: &'a Source, passages: &'a Passages, everything: bool) -> (Carried<'a>, BTreeSet<usize>) {
    let mut carried = Carried::new(&source.translation, passages);
    let asked = if everything { (0..passages.all.len()).collect() } else { carried.waiting.clone() };
    if asked.len() < passages.all.len() {
        carried.reopen(&asked);
    }
    (carried, asked)
}

/// The first message, and what it discloses.
pub fn request(source: &Source, everything: bool) -> Result<(String, Vec<String>), String> {
    let passages = Passages::of(source);
    let (carried, asked) = opened(source, &passages, everything);
    if passages.all.iter().all(|passage| passage.is_context) {
        return Err("There are no requirements to read yet.".to_owned());
    }
    if asked.is_empty() {
        return Err("The LLM has read all of these requirements already.".to_owned());
    }
    Ok(briefing(source, &carried, &asked))
}

pub fn judge(source: &Source, everything: bool, reply: &str, by: &str) -> Judgement {
    let passages = Passages::of(source);
    let Some(answer) = Answer::read(reply, &passages) else {
        return Judgement {
            translation: Err(format!("The answer does not end with “{END}”, so a part of it may be missing.")),
            problems: vec![format!("The answer must be one code block of statements whose last line is `{END}`.")],
        };
    };
    let (mut carried, asked) = opened(source, &passages, everything);
    let (is_whole, none) = (asked.len() == passages.all.len(), Translation::default());
    if is_whole {
        carried = Carried::new(&none, &passages);
    }
    let Answer { lines, notes, strays } = answer;
    let (mut problems, stated) = (strays.clone(), Stated::new(&passages));
    let mut covered: BTreeSet<usize> = notes.iter().map(|(at, ..)| *at).collect();
    for line in lines.into_iter().filter(|line| line.cites.is_empty() || line.cites.iter().any(|at| asked.contains(at)))
    {
        if matches!(line.kind, StatementKind::Test(_)) && !stated.invented(&line).is_empty() {
            problems.push(format!("`{}`: the text asks for no test with these values.", line.text));
            continue;
        }
        covered.extend(&line.cites);
        if is_whole { carried.append(line) } else { carried.add(line) }
    }
    carried.settle();
    let model = carried.model();
    let mut faulty = BTreeSet::new();
    for (problem, ids) in errors(source, &model) {
        let cites: Vec<usize> = ids.iter().filter_map(|id| passages.place(id)).collect();
        faulty.extend(cites.iter().copied());
        problems.push(problem);
    }
    let stating: BTreeSet<usize> = carried.lines().flat_map(|line| line.cites.clone()).collect();
    // A doubt goes with a reading, and is none by itself.
    covered.retain(|at| stating.contains(at) || notes.iter().any(|(own, note, _)| own == at && *note != Note::Doubt));
    let is_due =
        |at: &usize| !passages.all[*at].is_context && (carried.entries[*at].is_none() || !stating.contains(at));
    let due: BTreeSet<usize> = asked.iter().copied().filter(is_due).collect();
    let left_out = &due - &covered;
    if !left_out.is_empty() {
        let ids = passages.ids(left_out.iter().copied()).join(", ");
        problems.push(format!("There is no statement, @none or @unread for {ids}."));
    }
    let unsound = due.iter().filter(|at| left_out.contains(at) || faulty.contains(at)).count();
    let translation = if !strays.is_empty() {
        Err("The answer has lines that belong to no requirement.".to_owned())
    } else if is_whole && stating.is_disjoint(&due) {
        problems.push("There is no statement at all.".to_owned());
        Err("The answer has no statement for any requirement.".to_owned())
    } else if 2 * unsound > due.len() {
        let ids = passages.ids(due.iter().copied().filter(|at| left_out.contains(at) || faulty.contains(at)));
        Err(format!("The answer leaves out or has errors in most of the requirements: {}.", named(&ids)))
    } else {
        let entry = |(at, passage): (usize, &Passage)| {
            let own = notes.iter().filter(|(own, ..)| *own == at).map(|(_, note, words)| (*note, words.clone()));
            let (by, notes) = match carried.entries[at] {
                _ if left_out.contains(&at) => return None,
                Some(earlier) if !asked.contains(&at) => (earlier.by.clone(), earlier.notes.clone()),
                _ => (by.to_owned(), own.collect()),
            };
            let (text, lead) = passage.sums();
            Some(Entry { id: passage.id.clone(), text, lead, by, notes })
        };
        Ok(Translation { entries: passages.all.iter().enumerate().filter_map(entry).collect(), model })
    };
    Judgement { translation, problems }
}

/// Errors of syntax, names and types, each with its line and its requirements. Gaps and conflicts are not sent
/// back: they are the text's, and an LLM would close them by inventing rules.
fn errors(source: &Source, model: &str) -> Vec<(String, Vec<String>)> {
    let link = link(source, model, &mut Memory::default());
    let findings = link.findings.into_iter().chain(Model::new(&format!("{model}{}", link.precondition)).findings);
    let told = |finding: Finding| {
        let start = finding
            .span
            .and_then(|span| model.get(..span.start))
            .map(|before| before.rfind('\n').map_or(0, |end| end + 1));
        let line = start
            .and_then(|start| model[start..].lines().next())
            .map_or_else(String::new, |line| format!("`{line}`: "));
        let suggestion = finding.suggestion.map_or_else(String::new, |suggestion| format!(" {suggestion}"));
        (format!("{line}{}{suggestion}", finding.message), finding.requirements)
    };
    findings.filter(|finding| finding.severity == Severity::Error).map(told).collect()
}
