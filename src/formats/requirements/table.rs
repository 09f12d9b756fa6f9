//! A table, and the text that it gives: a requirement for each row, or the table as one rule.

use super::columns::{Layout, guess};
use super::grid::Rows;
use super::{Body, Sheet, wiki};
use crate::formats::import::xml::one_line;
use crate::reader::identifier;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// None of them is empty.
    pub rows: Rows,
    pub guessed: Layout,
}

#[derive(Default)]
struct Requirement<'a> {
    id: &'a str,
    title: &'a str,
    texts: Vec<&'a str>,
}

impl Table {
    pub(super) fn new(mut rows: Rows, is_embedded: bool) -> Self {
        let guessed = guess(&rows, is_embedded);
        let is_jira = |heading: &String| ["issue key", "vorgangsschlüssel"].contains(&heading.to_lowercase().as_str());
        if rows[..guessed.start].last().is_some_and(|header| header.iter().any(is_jira)) {
            rows[guessed.start..].iter_mut().flatten().for_each(|cell| *cell = wiki::plain(cell));
        }
        Self { rows, guessed }
    }

    pub(super) fn sheet(self, name: &str) -> Sheet {
        Sheet { name: name.to_owned(), body: Body::Table(self) }
    }

    /// The greater, the likelier it is to hold the requirements.
    pub(super) fn merit(&self) -> (bool, bool, usize) {
        let is_list = !self.guessed.whole;
        (is_list && self.guessed.id.is_some(), self.guessed.start > 0, self.rows.len())
    }

    pub(super) fn text(&self, layout: &Layout) -> String {
        let start = layout.start.min(self.rows.len());
        if layout.whole {
            return drawn(&self.rows[start.saturating_sub(1)..]);
        }
        let mut text = String::new();
        for (group, requirements) in self.grouped(layout, start) {
            let is_headed = requirements.iter().any(|each| !each.title.is_empty() && !each.texts.is_empty());
            let mut all: Vec<String> = requirements.iter().map(|each| each.text(is_headed)).collect();
            all.retain(|text| !text.is_empty());
            let gap = if all.iter().any(|text| text.contains('\n')) || layout.id.is_none() { "\n\n" } else { "\n" };
            text.extend((!group.is_empty()).then(|| format!("## {}\n\n", heading(group))));
            text.extend((!all.is_empty()).then(|| all.join(gap) + "\n\n"));
        }
        format!("{}\n", text.trim_end())
    }

    fn grouped(&self, layout: &Layout, start: usize) -> Vec<(&str, Vec<Requirement<'_>>)> {
        fn cell(row: &[String], column: Option<usize>) -> &str {
            column.and_then(|at| row.get(at)).map_or("", String::as_str)
        }
        // A header that is printed again on each page is no row.
        let rows = || self.rows[start..].iter().filter(|row| self.rows[..start].last() != Some(row));
        let has_text =
            |row: &[String]| layout.texts.iter().copied().chain(layout.title).any(|at| !cell(row, Some(at)).is_empty());
        // A group's name stands on each of its rows, or else only where it starts.
        let mut seen = FxHashSet::default();
        let names = rows().filter(|row| has_text(row)).map(|row| cell(row, layout.group));
        let is_on_each = names.filter(|name| !name.is_empty()).any(|name| !seen.insert(name));
        let mut groups: IndexMap<(&str, usize), Vec<Requirement>, FxBuildHasher> = IndexMap::default();
        let mut group = ("", 0);
        groups.insert(group, Vec::new());
        for (at, row) in rows().enumerate() {
            let (id, named) = (cell(row, layout.id), cell(row, layout.group));
            let mut filled = row.iter().filter(|cell| !cell.is_empty());
            let alone = filled.next().filter(|_| filled.next().is_none() && layout.id.is_some());
            let is_title =
                |cell: &&String| cell.len() < 80 && !cell.ends_with(['.', ':']) && identifier(cell).is_none();
            if let Some(title) = alone.filter(is_title).filter(|_| !has_text(row)) {
                group = (title, at);
            } else if is_on_each {
                group = (named, 0);
            } else if !named.is_empty() {
                group = (named, at);
            }
            let all = groups.entry(group).or_default();
            if !has_text(row) {
                continue;
            }
            if all.last().is_none_or(|last| id.is_empty() || last.id != id) {
                all.push(Requirement { id, title: cell(row, layout.title), texts: Vec::new() });
            }
            let own = all.last_mut().map(|last| &mut last.texts).expect("one was just added");
            for text in layout.texts.iter().map(|at| cell(row, Some(*at))).filter(|text| !text.is_empty()) {
                // A merged cell comes again in each of its rows.
                own.extend(
                    (!own.iter().rev().take(layout.texts.len() + 1).any(|known| *known == text)).then_some(text),
                );
            }
        }
        groups.into_iter().map(|((name, _), all)| (name, all)).collect()
    }
}

/// As a Markdown table.
pub fn drawn(rows: &[Vec<String>]) -> String {
    let width = rows.first().map_or(0, Vec::len);
    let line = |row: &Vec<String>| {
        let cells = (0..width.max(row.len())).map(|at| row.get(at).map(|cell| one_line(cell).replace('|', "/")));
        format!("| {} |\n", cells.map(Option::unwrap_or_default).collect::<Vec<_>>().join(" | "))
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.insert(lines.len().min(1), format!("|{}\n", "---|".repeat(width)));
    lines.concat()
}

pub fn heading(text: &str) -> String {
    one_line(text).replace('|', "/")
}

/// The source's id in a form that the reader and the model take, with its colon. A bare number gets an R.
pub fn label(id: &str) -> Option<String> {
    let parts = id.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter));
    let id = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    let id = id.trim_matches(['-', '_', '.']);
    let id = if id.chars().next()?.is_alphabetic() { id.to_owned() } else { format!("R{id}") };
    let is_plain = identifier(&format!("{id}: text")).is_some_and(|(read, _)| read == id);
    Some(if is_plain { format!("{id}:") } else { format!("[{id}]:") })
}

/// One requirement, laid out so that the reader gives all of it the id.
pub fn requirement(id: &str, title: &str, text: &str) -> String {
    Requirement { id, title, texts: vec![text] }.text(false)
}

impl Requirement<'_> {
    /// With `is_headed`, a title that is all of it is a heading too, so that it does not stand under the one before.
    fn text(&self, is_headed: bool) -> String {
        let all = self.texts.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
        let mut lines: Vec<String> = all.map(inner).collect();
        let title = heading(self.title);
        let is_bare = lines.is_empty() || lines == [title.as_str()];
        if is_bare {
            lines = Vec::from_iter((!title.is_empty()).then(|| title.clone()));
        }
        if let Some(label) = label(self.id).filter(|_| !lines.is_empty()) {
            labelled(&label, &mut lines);
        }
        lines.splice(0..0, (!title.is_empty() && (is_headed || !is_bare)).then(|| format!("### {title}")));
        lines.join("\n")
    }
}

fn labelled(label: &str, lines: &mut Vec<String>) {
    let is_part = |line: &String| line.starts_with([' ', '-', '|']);
    if !is_part(&lines[0]) && (lines.len() == 1 || lines[0].ends_with(':') && lines[1..].iter().all(is_part)) {
        return lines[0].insert_str(0, &format!("{label} "));
    }
    // An id within it, such as AC1, would clash with those of other requirements, and end this one's.
    let (id, mut has_ended) = (label.trim_matches(['[', ']', ':']), false);
    for line in lines.iter_mut() {
        let body = line.trim_start().strip_prefix("- ").unwrap_or(line);
        if let Some((own, rest)) = identifier(body) {
            *line = format!("{} {rest}", self::label(&format!("{id}.{own}")).unwrap_or_default());
            has_ended = true;
        } else if has_ended && !is_part(line) {
            *line = format!("{label} {line}");
        }
    }
    // On a line of its own, an id holds for the lines under it.
    if identifier(&lines[0]).is_none() {
        lines.insert(0, label.to_owned());
    }
}

/// A line within a requirement, where a heading or a number would start another.
fn inner(line: &str) -> String {
    let line = line.replace('\t', "  ").replace('\u{a0}', " ");
    let body = line.trim();
    let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
    let (mark, rest) = body.split_once(' ').unwrap_or_default();
    let number = mark.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or("x");
    if ["*", "•", "+", "–"].contains(&mark) || number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        format!("{indent}- {}", rest.trim_start())
    } else if mark == "#" && rest.starts_with("of ") {
        format!("{indent}Number {}", one_line(rest))
    } else if !mark.is_empty() && mark.bytes().all(|byte| byte == b'#') {
        format!("{}:", rest.trim_end_matches(':'))
    } else {
        format!("{indent}{}", one_line(body))
    }
}
