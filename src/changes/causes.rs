//! Names the edit behind each change to the model and to the tests.

use super::cells::{has_same_steps, rows};
use super::lines::{lines, statement, statements};
use super::{Changes, Fate, Line, TestChange, renames};
use crate::formats::steps::precondition;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

/// An edit is quoted up to this many letters.
const GIST: usize = 40;
/// A change names up to this many edits.
const MAX_CAUSES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    /// Such as "R3: 30 → 45".
    pub text: String,
    /// The line of the requirements, if it is an edit to those.
    pub line: Option<usize>,
}

impl Cause {
    fn other(text: impl Into<String>) -> Self {
        Self { text: text.into(), line: None }
    }
}

/// "R3 added", or "R3: 30 → 45" where one run of words changed.
fn gist(line: &Line) -> String {
    let label = Some(line.label()).filter(|label| !label.is_empty()).unwrap_or_else(|| "A line".to_owned());
    let bare = |line: &Option<String>| statement(line.as_deref().unwrap_or_default()).trim_end_matches('.').to_owned();
    let mut runs = super::words(&bare(&line.old), &bare(&line.new));
    runs.retain(|(fate, _)| *fate != Fate::Same);
    let is_short = runs.iter().map(|(_, words)| words.chars().count()).sum::<usize>() <= GIST;
    match (line.fate, &runs[..]) {
        (Fate::New, _) => format!("{label} added"),
        (Fate::Removed, _) => format!("{label} removed"),
        (_, [(Fate::Removed, old), (Fate::New, new)]) if is_short => format!("{label}: {old} → {new}"),
        (_, [(Fate::New, new)]) if is_short => format!("{label}: “{new}” added"),
        (_, [(Fate::Removed, old)]) if is_short => format!("{label}: “{old}” removed"),
        _ => format!("{label} changed"),
    }
}

fn changed(lines: &[Line]) -> impl Iterator<Item = (usize, &Line)> {
    lines.iter().enumerate().filter(|(_, line)| line.fate != Fate::Same)
}

impl Changes {
    pub(super) fn find_causes(&mut self) {
        for (at, causes) in self.of_model() {
            self.model[at].causes = causes;
        }
        let index = Index::new(self);
        let causes: Vec<Vec<Cause>> = self.tests.iter().map(|change| self.of_test(change, &index)).collect();
        self.tests.iter_mut().zip(causes).for_each(|(change, causes)| change.causes = causes);
    }

    fn of_model(&self) -> Vec<(usize, Vec<Cause>)> {
        let edits: Vec<(&Line, Cause)> =
            changed(&self.requirements).map(|(at, line)| (line, Cause { text: gist(line), line: Some(at) })).collect();
        let (before, after) = (&self.before.text, &self.after.text);
        let read: FxHashSet<&str> = statements(&lines(&after.reading)).into_iter().collect();
        let stated: FxHashSet<&String> = before.sentences.iter().chain(&after.sentences).map(|(id, _)| id).collect();
        let causes = |line: &Line| -> Vec<Cause> {
            let is_read = |line: &Option<String>| line.as_deref().map(|line| read.contains(statement(line)));
            let is_about = |edit: &Line| (0..2).any(|side| line.ids[side].iter().any(|id| edit.ids[side].contains(id)));
            let own: Vec<Cause> =
                edits.iter().filter(|(edit, _)| is_about(edit)).map(|(_, cause)| cause.clone()).collect();
            let context = line.ids.iter().flatten().find(|id| !stated.contains(id));
            match context {
                _ if stated.is_empty() && line.label().is_empty() => vec![Cause::other("The model")],
                _ if stated.is_empty() => vec![Cause::other(gist(line))],
                _ if is_read(&line.new) == Some(false) || is_read(&line.old) == Some(true) => {
                    vec![Cause::other("Model edited by hand")]
                }
                _ if !own.is_empty() => own,
                Some(name) => vec![Cause::other(format!("Context {name}"))],
                // How a sentence is read can depend on its neighbours.
                None if !edits.is_empty() => edits.iter().take(MAX_CAUSES).map(|(_, cause)| cause.clone()).collect(),
                None => vec![Cause::other(gist(line))],
            }
        };
        changed(&self.model).map(|(at, line)| (at, causes(line))).collect()
    }

    /// The causes of the changed lines that have most to do with the test: by its requirements and by its values.
    fn of_test(&self, change: &TestChange, index: &Index) -> Vec<Cause> {
        let (old, new) = self.pair(change);
        let both = old.zip(new);
        if both.is_some_and(|(old, new)| has_same_steps(old, new)) {
            return vec![Cause::other("Edited by hand")];
        }
        let mut scores: FxHashMap<usize, usize> = FxHashMap::default();
        let mut score = |lines: Option<&Vec<usize>>, weight| {
            lines.into_iter().flatten().for_each(|at| *scores.entry(*at).or_default() |= weight);
        };
        for (side, test) in [old, new].into_iter().enumerate() {
            test.iter().flat_map(|test| &test.requirements).for_each(|id| score(index.by_id[side].get(id), 1));
        }
        for row in (index.all.len() > 1).then(|| rows(old, new)).into_iter().flatten() {
            let cells = row.cells.iter().filter(|cell| cell.fate() != Fate::Same);
            cells.for_each(|cell| score(index.by_name.get(&cell.name), if both.is_some() { 2 } else { 0 }));
        }
        let best = scores.values().max().copied();
        let lines = index.all.iter().filter(|at| scores.get(at).copied() == best);
        let mut causes: IndexSet<Cause> = IndexSet::new();
        if both.is_some_and(|(old, new)| {
            precondition(old).len() != precondition(new).len()
                || !precondition(old)
                    .iter()
                    .zip(precondition(new))
                    .all(|(old, new)| super::cells::is_same_step(old, new))
        }) {
            causes.insert(Cause::other("The state that it starts from"));
        }
        causes.extend(lines.flat_map(|at| &self.model[*at].causes).take(8 * MAX_CAUSES).cloned());
        causes.extend((!self.options.is_empty()).then(|| Cause::other("Options")));
        causes.into_iter().take(MAX_CAUSES).collect()
    }
}

/// The changed lines of the model.
#[derive(Default)]
struct Index {
    all: Vec<usize>,
    /// By their old requirement ids, and by their new ones.
    by_id: [FxHashMap<String, Vec<usize>>; 2],
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Index {
    fn new(changes: &Changes) -> Self {
        let mut index = Self { all: changed(&changes.model).map(|(at, _)| at).collect(), ..Self::default() };
        let texts =
            changed(&changes.model).map(|(_, line)| line.new.as_ref().or(line.old.as_ref()).map_or("", |text| text));
        for ((at, line), names) in changed(&changes.model).zip(renames::mentions(&changes.after.text.model, texts)) {
            names.into_iter().for_each(|name| index.by_name.entry(name).or_default().push(at));
            for (side, ids) in line.ids.iter().enumerate() {
                ids.iter().for_each(|id| index.by_id[side].entry(id.clone()).or_default().push(at));
            }
        }
        index
    }
}
