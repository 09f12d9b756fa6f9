//! Names the edit behind each change to the model and to the tests.

use super::cells::{Cell, has_same_steps, is_same_step, rows};
use super::lines::{lines, statement, statements};
use super::{Changes, Fate, Line, TestChange};
use crate::messages::Labels;
use crate::regeneration::mentions;
use crate::suite::Test;
use crate::suite::steps::precondition;
use indexmap::IndexSet;
use rust_decimal::Decimal;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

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
fn gist(line: &Line, labels: Labels) -> String {
    let label = Some(line.label()).filter(|label| !label.is_empty()).unwrap_or_else(|| labels.get("A line").to_owned());
    let [added, removed, changed] = ["added", "removed", "changed"].map(|word| labels.get(word));
    let bare = |line: &Option<String>| statement(line.as_deref().unwrap_or_default()).to_owned();
    let mut runs = super::words(&bare(&line.old), &bare(&line.new));
    runs.retain(|(fate, _)| *fate != Fate::Same);
    let is_short = runs.iter().map(|(_, words)| words.chars().count()).sum::<usize>() <= GIST;
    match (line.fate, &runs[..]) {
        (Fate::New, _) => format!("{label} {added}"),
        (Fate::Removed, _) => format!("{label} {removed}"),
        (_, [(Fate::Removed, old), (Fate::New, new)]) if is_short => format!("{label}: {old} → {new}"),
        (_, [(Fate::New, new)]) if is_short => format!("{label}: “{new}” {added}"),
        (_, [(Fate::Removed, old)]) if is_short => format!("{label}: “{old}” {removed}"),
        _ => format!("{label} {changed}"),
    }
}

fn changed(lines: &[Line]) -> impl Iterator<Item = (usize, &Line)> {
    lines.iter().enumerate().filter(|(_, line)| line.fate != Fate::Same)
}

impl Changes {
    pub(super) fn find_causes(&mut self) {
        let labels = Labels::of_model(&self.after.text.model);
        for (at, causes) in self.of_model(labels) {
            self.model[at].causes = causes;
        }
        let index = Index::new(self);
        let causes: Vec<Vec<Cause>> = self.tests.iter().map(|change| self.of_test(change, &index, labels)).collect();
        self.tests.iter_mut().zip(causes).for_each(|(change, causes)| change.causes = causes);
    }

    fn of_model(&self, labels: Labels) -> Vec<(usize, Vec<Cause>)> {
        let edits: Vec<(&Line, Cause)> = changed(&self.requirements)
            .map(|(at, line)| (line, Cause { text: gist(line, labels), line: Some(at) }))
            .collect();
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
                _ if stated.is_empty() => vec![Cause::other(gist(line, labels))],
                _ if is_read(&line.new) == Some(false) || is_read(&line.old) == Some(true) => {
                    vec![Cause::other(labels.get("Model edited by hand"))]
                }
                _ if !own.is_empty() => own,
                Some(name) => vec![Cause::other(format!("{} {name}", labels.get("Context")))],
                // How a sentence is read can depend on its neighbours.
                None if !edits.is_empty() => edits.iter().take(MAX_CAUSES).map(|(_, cause)| cause.clone()).collect(),
                None => vec![Cause::other(gist(line, labels))],
            }
        };
        changed(&self.model).map(|(at, line)| (at, causes(line))).collect()
    }

    fn of_test(&self, change: &TestChange, index: &Index, labels: Labels) -> Vec<Cause> {
        let (old, new) = self.pair(change);
        let mut causes: IndexSet<Cause> = IndexSet::new();
        if let Some((old, new)) = old.zip(new) {
            if has_same_steps(old, new) {
                return vec![Cause::other(labels.get("Edited by hand"))];
            }
            let (from, to) = (precondition(old), precondition(new));
            if from.len() != to.len() || !from.iter().zip(to).all(|(old, new)| is_same_step(old, new)) {
                causes.insert(Cause::other(labels.get("The state that it starts from")));
            }
        }
        let lines = index.nearest(old, new).into_iter();
        causes.extend(lines.flat_map(|at| &self.model[at].causes).take(8 * MAX_CAUSES).cloned());
        causes.extend((!self.options.is_empty()).then(|| Cause::other(labels.get("Options"))));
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
    /// By the numbers that changed in them.
    by_number: BTreeMap<Decimal, Vec<usize>>,
}

impl Index {
    fn new(changes: &Changes) -> Self {
        let mut index = Self { all: changed(&changes.model).map(|(at, _)| at).collect(), ..Self::default() };
        let texts =
            changed(&changes.model).map(|(_, line)| line.new.as_ref().or(line.old.as_ref()).map_or("", |text| text));
        for ((at, line), names) in changed(&changes.model).zip(mentions(&changes.after.text.model, texts)) {
            names.into_iter().for_each(|name| index.by_name.entry(name).or_default().push(at));
            let words = line.words().into_iter().filter(|(fate, _)| *fate != Fate::Same);
            let numbers =
                words.flat_map(|(_, run)| Vec::from_iter(run.split(' ').filter_map(|word| word.parse().ok())));
            numbers.for_each(|number| index.by_number.entry(number).or_default().push(at));
            for (side, ids) in line.ids.iter().enumerate() {
                ids.iter().for_each(|id| index.by_id[side].entry(id.clone()).or_default().push(at));
            }
        }
        index
    }

    /// The lines that have most to do with a change to a test. From the strongest sign to the weakest: an input
    /// moved from or to the edge of a number that changed in the line; or else the line's requirement began or
    /// ceased to apply; the line names a value that changed; the test is about its requirement.
    fn nearest(&self, old: Option<&Test>, new: Option<&Test>) -> Vec<usize> {
        if self.all.len() <= 1 {
            return self.all.clone();
        }
        let mut scores: FxHashMap<usize, u8> = FxHashMap::default();
        let mut score = |lines: &mut dyn Iterator<Item = &usize>, sign| {
            lines.for_each(|at| *scores.entry(*at).or_default() |= sign)
        };
        let cells: Vec<Cell> =
            rows(old, new).into_iter().flat_map(|row| row.cells).filter(|cell| cell.fate() != Fate::Same).collect();
        let [was, is] = [(0, old), (1, new)].map(|(side, test)| -> FxHashSet<usize> {
            let ids = test.iter().flat_map(|test| &test.requirements);
            ids.filter_map(|id| self.by_id[side].get(id)).flatten().copied().collect()
        });
        score(&mut was.union(&is), 1);
        if old.is_some() && new.is_some() {
            score(&mut cells.iter().filter_map(|cell| self.by_name.get(&cell.name)).flatten(), 2);
        }
        if cells.iter().all(|cell| cell.is_result) {
            score(&mut was.symmetric_difference(&is), 4);
        }
        for cell in cells.iter().filter(|cell| !cell.is_result) {
            for value in [&cell.old, &cell.new].into_iter().filter_map(|value| value.as_ref()?.parse::<Decimal>().ok())
            {
                let step = Decimal::new(1, value.scale());
                let lines = self
                    .by_number
                    .range(value.saturating_sub(step)..=value.saturating_add(step))
                    .flat_map(|(_, lines)| lines);
                score(&mut lines.filter(|at| self.by_name.get(&cell.name).is_some_and(|named| named.contains(at))), 8);
            }
        }
        let best = scores.values().max();
        self.all.iter().copied().filter(|at| scores.get(at) == best).collect()
    }
}
