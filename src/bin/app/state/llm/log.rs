//! The generation log: what was sent, what came back, and what was done about it.

use super::Subject;
use casewright::llm::wire::Usage;
use leptos::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;

const KEPT: usize = 200;

pub struct Entry {
    pub time: String,
    pub feature: String,
    pub text: String,
    /// A whole message, or a list of problems.
    pub detail: String,
    pub is_problem: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Log {
    pub entries: RwSignal<VecDeque<Arc<Entry>>>,
    /// Of all calls from this tab.
    pub usage: RwSignal<Usage>,
}

impl Log {
    pub fn note(self, subject: &Subject, text: &str, detail: &str) {
        self.add(subject, text, detail, false);
    }

    pub fn problem(self, subject: &Subject, text: &str, detail: &str) {
        self.add(subject, text, detail, true);
    }

    fn add(self, subject: &Subject, text: &str, detail: &str, is_problem: bool) {
        let now = js_sys::Date::new_0();
        let time = format!("{:02}:{:02}:{:02}", now.get_hours(), now.get_minutes(), now.get_seconds());
        let mut all = self.entries.write();
        if all.len() == KEPT {
            all.pop_front();
        }
        all.push_back(Arc::new(Entry {
            time,
            feature: subject.name.clone(),
            text: text.to_owned(),
            detail: detail.to_owned(),
            is_problem,
        }));
    }

    pub fn text(self) -> String {
        let line = |entry: &Arc<Entry>| format!("{} {}: {}\n{}", entry.time, entry.feature, entry.text, entry.detail);
        self.entries.read().iter().map(|entry| line(entry).trim_end().to_owned() + "\n\n").collect()
    }
}
