//! The tests to run, each with its status.

use super::state::Filter;
use super::{RunState, status_cell};
use crate::widgets::{Cell, Heading, Sheet, SheetData, afresh, picker};
use casewright::runs::Status;
use casewright::suite::Suite;
use leptos::prelude::*;
use std::sync::Arc;

struct Listed {
    run: RunState,
    suite: Arc<Suite>,
    rows: Arc<Vec<usize>>,
    headings: [Heading; 3],
}

#[component]
pub fn TestList() -> impl IntoView {
    let run: RunState = expect_context();
    let requirement = Memo::new(move |_| if let Filter::Requirement(id) = run.filter.get() { Some(id) } else { None });
    let filter = move || {
        let mut choices = vec![(Filter::All, "All tests".to_owned()), (Filter::Open, "Still to run".to_owned())];
        choices.extend(Status::ALL[..4].iter().map(|status| (Filter::Is(*status), status.label().to_owned())));
        choices.extend(requirement.get().map(|id| (Filter::Requirement(id.clone()), format!("Tests of {id}"))));
        afresh(picker("List", choices, run.filter.into(), move |filter| run.list(filter)))
    };
    let sheet = move || {
        let (suite, rows) = (run.feature.suite.get()?, run.listed.get());
        if rows.is_empty() {
            return Some(afresh(view! { <p class="empty">"There is no such test."</p> }.into_any()));
        }
        let heading = |text: &str, class, width| Heading { text: text.to_owned(), group: "", class, width };
        let id = suite.tests.iter().map(|test| test.id.len()).max().unwrap_or(0).clamp(3, 8) * 8 + 22;
        let headings = [heading("Test", "id", id), heading("Result", "status", 72), heading("Purpose", "purpose", 80)];
        let data = Arc::new(Listed { run, suite, rows, headings });
        Some(afresh(view! { <Sheet label="Tests to run" data /> }.into_any()))
    };
    view! { <div class="run-list"><div class="toolbar">{filter}</div>{sheet}</div> }
}

impl SheetData for Listed {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        let test = &self.suite.tests[self.rows[row]];
        match column {
            0 => Cell::new(&test.id, ""),
            1 => status_cell(untrack(|| self.run.board.status(self.rows[row]))),
            _ => Cell::new(&test.title, ""),
        }
    }

    fn select(&self, row: usize) {
        self.run.show(self.rows[row]);
    }

    fn selected(&self) -> Option<usize> {
        self.rows.binary_search(&self.run.at.get()).ok()
    }

    fn is_related(&self, row: usize) -> bool {
        self.run.feature.related.read().tests.contains(&self.suite.tests[self.rows[row]].id)
    }

    fn revision(&self, row: usize) -> usize {
        self.run.board.status(self.rows[row]) as usize
    }
}
