//! Which tests trace to which requirements, and what came of running them.

use super::file::Content;
use super::table::{Cell, Kind, Table};
use super::words::Words;
use super::{Chapter, DOCUMENTS, File, Format};
use crate::runs::{Blames, Counts, Standing, Status};
use indexmap::{IndexMap, IndexSet};

/// A sheet has a column for each test, if there are no more.
pub const COLUMNS: usize = 1_000;

pub const FORMAT: Format = Format {
    name: "matrix",
    label: "Traceability matrix",
    group: DOCUMENTS,
    hint: "A row for each requirement, with its tests and their results, as CSV.",
    write: |export| {
        let content = Content::Csv(table(&export.chapters, export.words(), COLUMNS));
        Ok(vec![File { name: export.file_name("-traceability.csv"), content }])
    },
};

/// Features share the columns of tests that have the same id.
pub fn table(chapters: &[&Chapter], words: Words, most_columns: usize) -> Table {
    let ids: IndexSet<&str> = chapters.iter().flat_map(|chapter| chapter.tests()).map(|test| &*test.id).collect();
    let ids = if ids.len() <= most_columns { ids } else { IndexSet::new() };
    let (is_project, has_run) = (chapters.len() > 1, chapters.iter().any(|chapter| chapter.run().is_some()));
    let mut headings = Vec::from_iter(is_project.then_some("Feature"));
    headings.extend(["Requirement", "Text", "Number of tests", "Tests"]);
    headings.extend(["Result", "Tests by result"].into_iter().filter(|_| has_run));
    let mut table = Table::new(words, "Traceability", &headings);
    table.rows[0].extend(ids.iter().map(|id| Cell::from(*id)));
    for chapter in chapters {
        let mut traces: IndexMap<&str, Vec<(&str, Standing)>> =
            chapter.requirements.keys().map(|id| (&**id, Vec::new())).collect();
        let blames = chapter.run().map(|run| Blames::new(&chapter.suite, &run.failures(&chapter.suite.tests)));
        for (test, now) in chapter.results() {
            for id in &test.requirements {
                let status = blames.as_ref().map_or(now.status, |blames| blames.status(test, now.status, id));
                traces
                    .entry(id)
                    .or_default()
                    .push((&test.id, Standing { status, was: now.was, ..Standing::default() }));
            }
        }
        let tested: IndexSet<&str> =
            chapter.suite.tests.iter().flat_map(|test| &test.requirements).map(|id| &**id).collect();
        for (requirement, tests) in traces {
            let mut row = Vec::from_iter(is_project.then(|| chapter.name.as_str().into()));
            let text = chapter.requirements.get(requirement).cloned().unwrap_or_default();
            let listed = match tests.is_empty() {
                false => ranges(tests.iter().map(|(id, _)| *id)).into(),
                true if tested.contains(requirement) => words.say("not selected").into(),
                true => Cell { kind: Kind::Doubtful, ..words.say("no test").into() },
            };
            row.extend([requirement.into(), text.into(), Cell::count(tests.len()), listed]);
            if has_run && !tests.is_empty() {
                let counts: Counts = tests.iter().map(|(_, now)| now.status).collect();
                row.extend([Cell::status(counts.status(), words), told(counts, words).into()]);
            }
            row.resize(table.rows[0].len(), Cell::default());
            for (at, now) in tests.iter().filter_map(|(id, now)| Some((ids.get_index_of(id)?, now))) {
                row[headings.len() + at] =
                    if now.status == Status::NotRun { "x".into() } else { Cell::standing(now, words) };
            }
            table.rows.push(row);
        }
    }
    table
}

/// "3 passed, 1 failed".
pub fn told(counts: Counts, words: Words) -> String {
    let each = |status: Status| format!("{} {}", counts.get(status), words.of_runs().status(status).to_lowercase());
    Status::ALL.into_iter().filter(|status| counts.get(*status) > 0).map(each).collect::<Vec<_>>().join(", ")
}

/// "T1, T2, T5–T9".
fn ranges<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    let number = |id: &str| id.strip_prefix('T')?.parse::<u32>().ok().map(u64::from);
    let mut all: Vec<(Option<u64>, &str)> = ids.map(|id| (number(id), id)).collect();
    all.sort_unstable();
    let runs = all.chunk_by(|a, b| a.0.is_some_and(|number| b.0 == Some(number + 1))).map(|run| match run {
        [first, _, .., last] => format!("{}–{}", first.1, last.1),
        _ => run.iter().map(|(_, id)| *id).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
