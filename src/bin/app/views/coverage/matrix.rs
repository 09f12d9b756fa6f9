//! Which tests trace to which requirements.

use crate::state::{FeatureState, Selection};
use crate::widgets::{Cell, Heading, Sheet, SheetData};
use casewright::model::lexer::{TokenKind, tokens};
use casewright::reader::Status;
use casewright::suite::Suite;
use indexmap::IndexMap;
use leptos::prelude::*;
use std::sync::Arc;

/// The columns before the tests' own.
const LEADING: usize = 3;

#[derive(Clone, Default, PartialEq)]
struct Row {
    text: String,
    /// Their places in the suite, ascending.
    tests: Vec<usize>,
}

struct Traces {
    feature: FeatureState,
    headings: Vec<Heading>,
    rows: IndexMap<String, Row>,
}

#[component]
pub fn Matrix(suite: Arc<Suite>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let heading = |text: &str, group, class, width| Heading { text: text.to_owned(), group, class, width };
    let mut headings = vec![
        heading("Id", "", "id", 76),
        heading("Text", "Requirement", "", 220),
        heading("Tests", "Requirement", "number", 68),
    ];
    headings.extend(suite.tests.iter().map(|test| heading(&test.id, "Tests", "mark", 14 + 7 * test.id.len().max(3))));
    let rows = Memo::new(move |_| rows(feature, &suite));
    move || {
        let rows = Some(rows.get()).filter(|rows| !rows.is_empty())?;
        let untested = rows.values().filter(|row| row.tests.is_empty()).count();
        let data = Arc::new(Traces { feature, headings: headings.clone(), rows });
        let section = view! {
            <section class="matrix">
                <h3>
                    "Requirements by test "
                    {(untested > 0).then(|| view! { <span class="badge is-warning">{format!("{untested} with no test")}</span> })}
                </h3>
                <div class="card is-flush"><Sheet label="Requirements by test" data /></div>
            </section>
        };
        Some(crate::widgets::afresh(section.into_any()))
    }
}

/// Every requirement of the text or the model, whether or not a test has it.
fn rows(feature: FeatureState, suite: &Suite) -> IndexMap<String, Row> {
    let (source, analysis) = &**feature.analysis.read();
    let mut rows: IndexMap<String, Row> = IndexMap::new();
    for sentence in analysis.reading.sentences.iter().filter(|sentence| sentence.status != Status::Background) {
        let row = rows.entry(sentence.requirement.clone()).or_default();
        row.text = format!("{} {}", row.text, source.requirements.get(sentence.span.range()).unwrap_or_default())
            .trim()
            .into();
    }
    for line in analysis.model.lines() {
        for tag in tokens(line).iter().filter(|token| token.kind == TokenKind::Tag) {
            let text = line.split_once(':').map_or(line, |(_, statement)| statement.trim());
            rows.entry(tag.text.to_owned()).or_insert_with(|| Row { text: text.to_owned(), tests: Vec::new() });
        }
    }
    for (at, test) in suite.tests.iter().enumerate() {
        test.requirements.iter().for_each(|id| rows.entry(id.clone()).or_default().tests.push(at));
    }
    rows
}

impl Traces {
    fn id(&self, row: usize) -> &str {
        self.rows.get_index(row).map_or("", |(id, _)| id)
    }
}

impl SheetData for Traces {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        let Row { text, tests } = &self.rows[row];
        match column {
            0 => Cell::new(self.id(row), ""),
            1 => Cell::new(text, ""),
            2 if tests.is_empty() => Cell::new("no test", "is-rejected"),
            2 => Cell::new(tests.len().to_string(), ""),
            _ if tests.binary_search(&(column - LEADING)).is_ok() => Cell {
                title: Some(format!("{} tests {}", self.headings[column].text, self.id(row))),
                ..Cell::new("✓", "")
            },
            _ => Cell::default(),
        }
    }

    fn select(&self, row: usize) {
        self.feature.selection.set(Selection::Requirement(self.id(row).to_owned()));
    }

    fn selected(&self) -> Option<usize> {
        match &*self.feature.selection.read() {
            Selection::Requirement(id) => self.rows.get_index_of(id),
            _ => None,
        }
    }

    fn is_related(&self, row: usize) -> bool {
        self.feature.related.read().requirements.contains(self.id(row))
    }
}
