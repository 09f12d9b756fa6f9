//! The built-in reader takes over the requirements that an LLM has not read as they stand.

use super::carry::Carried;
use super::lines::Line;
use super::numbers::Numbers;
use crate::finding::Severity;
use crate::model::Model;
use crate::model::syntax::{Declaration, StatementKind, Type};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::mem::discriminant;

/// All are sets of passages.
#[derive(Default)]
pub struct Takeover {
    /// Those that wait, and have no rule of the LLM's left.
    pub open: BTreeSet<usize>,
    /// The open ones whose built-in reading does not fit the rest of the model, and is left out.
    pub misfits: BTreeSet<usize>,
    /// The open ones that bring names of their own, which could mean what others already mean.
    pub strangers: BTreeSet<usize>,
}

/// `built_in` has the LLM's names. `unread` are the passages that the built-in reader could not read either.
pub fn take_over(carried: &mut Carried, built_in: &[Line], unread: &BTreeSet<usize>) -> Takeover {
    let mut takeover = Takeover { open: carried.waiting.clone(), ..Takeover::default() };
    for at in carried.lines().filter(|line| line.declared().is_none()).flat_map(|line| &line.cites) {
        takeover.open.remove(at);
    }
    let gone: Vec<Line> = carried.gone().cloned().collect();
    let mut settled = FxHashSet::default();
    if !takeover.open.is_empty() {
        let joint = built_in
            .iter()
            .filter(|line| line.declared().is_none() && !line.cites.iter().all(|at| takeover.open.contains(at)));
        takeover.misfits =
            joint.flat_map(|line| &line.cites).copied().filter(|at| takeover.open.contains(at)).collect();
        settled = adopt_what_fits(carried, built_in, &mut takeover);
    }
    if !carried.waiting.is_empty() {
        // What the old words decided stays open, unless the new ones are all read and decide it too.
        let is_whole =
            takeover.open == carried.waiting && takeover.misfits.is_empty() && takeover.open.is_disjoint(unread);
        settled.retain(|_| is_whole);
        for (subject, text) in gone.iter().flat_map(Line::withheld) {
            if settled.insert(subject) {
                Line::new(carried.waiting.iter().copied().collect(), &text)
                    .into_iter()
                    .for_each(|line| carried.append(line));
            }
        }
    }
    carried.settle();
    takeover
}

/// Tries all open passages, and then all but those with errors. Gives the subjects of what it has added.
fn adopt_what_fits(carried: &mut Carried, built_in: &[Line], takeover: &mut Takeover) -> FxHashSet<String> {
    let errors = |carried: &Carried| {
        let findings = Model::new(&carried.model()).findings.into_iter();
        findings.filter(|finding| finding.severity == Severity::Error).map(|error| (error.message, error.requirements))
    };
    let known: FxHashSet<String> = errors(carried).map(|(message, _)| message).collect();
    for _ in 0..2 {
        let (mut trial, chosen) = (carried.clone(), &takeover.open - &takeover.misfits);
        let (subjects, strangers) = adopt(&mut trial, built_in, &chosen);
        let new: Vec<Vec<String>> =
            errors(&trial).filter(|error| !known.contains(&error.0)).map(|error| error.1).collect();
        if new.is_empty() {
            (*carried, takeover.strangers) = (trial, strangers);
            return subjects;
        }
        takeover
            .misfits
            .extend(new.iter().flatten().filter_map(|id| carried.passages.place(id)).filter(|at| chosen.contains(at)));
    }
    takeover.misfits.clone_from(&takeover.open);
    FxHashSet::default()
}

fn adopt(carried: &mut Carried, built_in: &[Line], chosen: &BTreeSet<usize>) -> (FxHashSet<String>, BTreeSet<usize>) {
    let is_own = |line: &&Line| !line.cites.is_empty() && line.cites.iter().all(|at| chosen.contains(at));
    let rules: Vec<&Line> = built_in.iter().filter(|line| line.declared().is_none()).filter(is_own).collect();
    let mut strangers = BTreeSet::new();
    for (name, line) in built_in.iter().filter_map(|line| Some((line.declared()?, line))) {
        let mut cites: Vec<usize> = line.cites.iter().copied().filter(|at| chosen.contains(at)).collect();
        let theirs = carried.lines().find(|other| other.declared().is_some_and(|own| own == name)).cloned();
        if let Some(theirs) = theirs {
            widened(&theirs, line, cites, carried).into_iter().for_each(|line| carried.add(line));
        } else {
            let users: Vec<usize> =
                rules.iter().filter(|rule| rule.uses(&name)).flat_map(|rule| rule.cites.clone()).collect();
            strangers.extend(users.iter().chain(&cites));
            cites.extend(users.first().filter(|_| cites.is_empty()));
            if !cites.is_empty() {
                carried.add(Line { cites, ..line.clone() });
            }
        }
    }
    rules.iter().for_each(|rule| carried.add((*rule).clone()));
    (rules.iter().flat_map(|rule| rule.subjects()).collect(), strangers)
}

/// The LLM's declaration with the limits and values that the passages in `cites` give the same field.
fn widened(theirs: &Line, own: &Line, cites: Vec<usize>, carried: &Carried) -> Option<Line> {
    let (StatementKind::Field(mut field), StatementKind::Field(read)) = (theirs.kind.clone(), &own.kind) else {
        return None;
    };
    let stated: Vec<Numbers> =
        cites.iter().map(|at| Numbers::of(carried.passages.vocabulary, &carried.passages.all[*at].text)).collect();
    // Where nothing of the LLM's is left of it, the built-in reader says all about the field.
    if theirs.cites.is_empty() && !cites.is_empty() && discriminant(&field.kind) == discriminant(&read.kind) {
        return Some(Line::of(cites, StatementKind::Field(Declaration { role: field.role, ..read.clone() })));
    }
    match (&mut field.kind, &read.kind) {
        _ if cites.is_empty() => return None,
        (Type::Number { range, .. }, Type::Number { range: new, .. }) | (Type::Text(range), Type::Text(new)) => {
            for (end, new) in [(&mut range.low, new.low), (&mut range.high, new.high)] {
                *end = new.filter(|new| stated.iter().any(|numbers| numbers.has(new.value))).or(*end);
            }
        }
        (Type::Choice(values), Type::Choice(new)) => {
            values.extend(new.iter().filter(|value| !values.contains(value)).cloned().collect::<Vec<_>>());
        }
        _ => {}
    }
    Some(Line::of(cites, StatementKind::Field(field)))
}
