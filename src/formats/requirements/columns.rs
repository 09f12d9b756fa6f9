//! Which row of a table is its header, and which columns hold the requirements.

use super::grid::Rows;
use crate::reader::identifier;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// Titles and notes above the header can take this many rows.
pub const HEADER_WITHIN: usize = 60;
/// The rows that a guess looks at.
const SAMPLE: usize = 300;
/// The usual headings of each part, the surest first.
const HEADINGS: &str = include_str!("columns.txt");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The first row under the header; 0 if there is no header.
    pub start: usize,
    /// It is one rule, such as a decision table, and the columns play no part.
    pub whole: bool,
    pub id: Option<usize>,
    pub title: Option<usize>,
    pub group: Option<usize>,
    pub texts: Vec<usize>,
}

/// The part that a heading names, and its rank among those of that part.
fn part(heading: &str) -> Option<(&'static str, usize)> {
    let lower = (heading.len() <= 60).then(|| heading.to_lowercase())?;
    let lower = ["custom field", "benutzerdefiniertes feld", "reqif."]
        .iter()
        .fold(lower.as_str(), |rest, prefix| rest.strip_prefix(prefix).unwrap_or(rest));
    let words = lower.split(|letter: char| !letter.is_alphanumeric() && letter != '#').filter(|word| !word.is_empty());
    let plain = words.collect::<Vec<_>>().join(" ");
    HEADINGS
        .lines()
        .filter_map(|line| line.split_once(": "))
        .find_map(|(part, known)| Some((part, known.split(" | ").position(|known| known == plain)?)))
}

/// How many different parts the cells name.
pub fn named_parts<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells.filter_map(part).map(|(part, _)| part).collect::<FxHashSet<_>>().len()
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn words(cell: &str) -> usize {
    cell.split_whitespace().count()
}

fn is_id(cell: &str) -> bool {
    identifier(cell).is_some_and(|(_, rest)| rest.is_empty())
}

fn start(rows: &Rows) -> usize {
    let top = &rows[..rows.len().min(HEADER_WITHIN)];
    let named = |at: &usize| named_parts(top[*at].iter().map(String::as_str));
    let width = top.iter().map(|row| filled(row)).max().unwrap_or(0);
    let best = (0..top.len()).rev().max_by_key(named).filter(|at| named(at) >= width.clamp(1, 2));
    let is_heading = |cell: &String| words(cell) <= 5 && !(cell.ends_with('.') && words(cell) > 2);
    let first = top.iter().position(|row| filled(row) >= 2 && filled(row) * 5 >= width * 3);
    let first = first.filter(|at| top[*at].iter().all(is_heading) && !is_id(&top[*at][0]) && at + 1 < rows.len());
    best.filter(|at| top[*at].iter().all(|cell| !cell.contains('\n') || words(cell) < 12))
        .or(first)
        .map_or(0, |at| at + 1)
}

struct Column<'a> {
    at: usize,
    part: Option<(&'static str, usize)>,
    cells: Vec<&'a str>,
}

impl Column<'_> {
    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.cells.iter().filter(|cell| test(cell)).count() * 5 >= self.cells.len() * 3
    }

    fn length(&self) -> usize {
        self.cells.iter().map(|cell| words(cell)).sum::<usize>() / self.cells.len()
    }

    fn is_distinct(&self) -> bool {
        let mut cells = self.cells.clone();
        cells.dedup();
        cells.iter().collect::<FxHashSet<_>>().len() * 5 >= cells.len() * 4
    }

    fn plays(&self, wanted: &str) -> Option<usize> {
        self.part.filter(|(part, _)| *part == wanted).map(|(_, rank)| rank)
    }
}

/// `is_embedded` says that the table stands in a document, where most tables are rules and not lists of requirements.
pub fn guess(rows: &Rows, is_embedded: bool) -> Layout {
    let start = start(rows);
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column = |at: usize| {
        let cells = rows[start..].iter().filter_map(|row| row.get(at)).filter(|cell| !cell.is_empty());
        let heading = start.checked_sub(1).and_then(|header| rows[header].get(at));
        Column {
            at,
            part: heading.and_then(|heading| part(heading)),
            cells: cells.take(SAMPLE).map(String::as_str).collect(),
        }
    };
    let all: Vec<Column> = (0..width).map(column).filter(|column| !column.cells.is_empty()).collect();
    let named = |part: &str, fits: &dyn Fn(&Column) -> bool| {
        let ranked =
            all.iter().filter(|column| fits(column)).filter_map(|column| Some((column.plays(part)?, column.at)));
        ranked.min().map(|(_, at)| at)
    };
    let is_number = |cell: &str| cell.split('.').all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let id = named("id", &|column| column.mostly(|cell| words(cell) <= 2)).or_else(|| {
        let is_count = |column: &Column| start == 0 && column.at == 0 && column.mostly(is_number);
        all.iter()
            .find(|column| (column.mostly(is_id) || is_count(column)) && column.is_distinct())
            .map(|column| column.at)
    });
    let others = || all.iter().filter(|column| Some(column.at) != id);
    let mut texts: Vec<usize> = others()
        .filter(|column| column.plays("text").is_some() && column.length() >= 3)
        .map(|column| column.at)
        .collect();
    let title = named("title", &|column| Some(column.at) != id);
    let is_named = !texts.is_empty() || id.is_some() && named("title", &|column| column.length() >= 3).is_some();
    if !is_named {
        let is_prose =
            |column: &&Column| column.length() >= 6 || column.mostly(|cell| cell.ends_with('.') && words(cell) > 2);
        texts.extend(others().filter(is_prose).max_by_key(|column| column.length()).map(|column| column.at));
    }
    // A column that plays no part may hold the results of rules, and must not be lost.
    let is_used = |column: &Column| column.part.is_some() || Some(column.at) == id || texts.contains(&column.at);
    let is_list = match (is_embedded, id) {
        _ if all.len() == 1 => true,
        (true, Some(_)) => is_named || !texts.is_empty() && all.len() <= 3 && all.iter().all(is_used),
        (true, None) => false,
        (false, _) => {
            is_named || !texts.is_empty() && (id.is_some() || all.len() == 2 || start == 0 || title.is_some())
        }
    };
    if texts.is_empty() && !is_named {
        texts.extend(others().max_by_key(|column| column.length()).map(|column| column.at));
    }
    let title = title.filter(|at| !texts.contains(at));
    let group = named("group", &|column| Some(column.at) != id && !texts.contains(&column.at));
    Layout { start, whole: !is_list, id, title, group, texts }
}

impl Layout {
    /// The part and the heading of each column in use, to be remembered.
    pub fn columns(&self, rows: &Rows) -> Vec<(String, String)> {
        let Some(header) = self.start.checked_sub(1).and_then(|at| rows.get(at)).filter(|_| !self.whole) else {
            return Vec::new();
        };
        let single = [("id", self.id), ("title", self.title), ("group", self.group)];
        let all = single.into_iter().chain(self.texts.iter().map(|at| ("text", Some(*at))));
        all.filter_map(|(part, at)| Some((part.to_owned(), header.get(at?)?.clone()))).collect()
    }

    /// The layout with remembered columns, if some row has all their headings.
    pub fn recalled(columns: &[(String, String)], rows: &Rows) -> Option<Self> {
        let has_all =
            |row: &Vec<String>| !columns.is_empty() && columns.iter().all(|(_, heading)| row.contains(heading));
        let at = rows.iter().take(HEADER_WITHIN).position(has_all)?;
        let playing = |wanted: &'static str| {
            let plays = move |heading: &String| columns.iter().any(|(part, own)| part == wanted && own == heading);
            rows[at].iter().enumerate().filter(move |(_, heading)| plays(heading)).map(|(column, _)| column)
        };
        let [id, title, group] = ["id", "title", "group"].map(|part| playing(part).next());
        Some(Self { start: at + 1, whole: false, id, title, group, texts: playing("text").collect() })
    }
}
