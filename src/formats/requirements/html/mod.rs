//! The HTML that Word, Excel, Confluence and browsers put on the clipboard, and the XHTML in ReqIF.

mod tags;

use super::blocks::{self, Block};
use super::grid::{Budget, Grid};
use super::{PICTURES, STRUCK, note};
use crate::limits::MAX_NESTING;
use tags::{Piece, Tag, pieces};

const BREAKING: [&str; 15] = [
    "p",
    "div",
    "li",
    "dt",
    "dd",
    "pre",
    "blockquote",
    "section",
    "article",
    "caption",
    "hr",
    "ul",
    "ol",
    "table",
    "body",
];

/// The document itself, or a cell.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    text: String,
    heading: Option<usize>,
    /// The depth and the mark of the list item that the text belongs to.
    item: Option<(usize, String)>,
    /// For each open list, the last number if it has numbers.
    lists: Vec<Option<i64>>,
}

#[derive(Default)]
struct OpenTable {
    grid: Grid,
    row: usize,
    column: usize,
    /// For each column, the row in which it is free again.
    free_in: Vec<usize>,
    merges: Vec<([usize; 2], [usize; 2])>,
    cell: Option<Flow>,
}

#[derive(Default)]
struct Reader {
    document: Flow,
    tables: Vec<OpenTable>,
    budget: Budget,
    /// Word writes the mark of a list item as text, between two comments.
    in_mark: bool,
    in_pre: bool,
    /// Whether the next text is the first of a superscript.
    is_raised: bool,
}

/// The elements that can be struck through or hidden by their style.
const STYLED: [&str; 12] = ["span", "font", "a", "b", "i", "p", "div", "li", "tr", "td", "th", "table"];

pub fn blocks(html: &str, notes: &mut Vec<String>) -> Result<Vec<Block>, String> {
    let mut reader = Reader::default();
    // The element that is being left out, and how many of its name are open.
    let mut skipped: Option<(String, usize)> = None;
    for piece in pieces(html) {
        skipped = skipped.filter(|(name, depth)| *depth > 1 || !ends_unclosed(name, &piece));
        match (piece, &mut skipped) {
            (Piece::Open(tag), Some((name, depth))) if tag.name == *name => *depth += 1,
            (Piece::Close(own), Some((name, depth))) if own == *name => {
                *depth -= 1;
                skipped = skipped.filter(|(_, depth)| *depth > 0);
            }
            (_, Some(_)) => {}
            (Piece::Open(tag), _) if is_struck(&tag) || ["head", "svg", "button", "xml"].contains(&&*tag.name) => {
                if is_struck(&tag) {
                    note(notes, STRUCK);
                }
                // An empty cell keeps the others in their columns.
                if ["td", "th"].contains(&&*tag.name) {
                    reader.open(&tag)?;
                }
                skipped = (!tag.is_empty).then_some((tag.name, 1));
            }
            (Piece::Open(tag), _) if ["img", "object"].contains(&&*tag.name) => note(notes, PICTURES),
            (Piece::Open(tag), _) => reader.open(&tag)?,
            (Piece::Close(name), _) => reader.close(&name)?,
            (Piece::Comment(text), _) => reader.in_mark = text.starts_with("[if !supportLists"),
            (Piece::Text(text), _) => reader.write(&text),
        }
    }
    while !reader.tables.is_empty() {
        reader.close("table")?;
    }
    reader.document.end();
    Ok(reader.document.blocks)
}

/// Whether a piece ends an element that may go without its closing tag.
fn ends_unclosed(name: &str, piece: &Piece) -> bool {
    let (openers, closers): (&[&str], &[&str]) = match name {
        "p" => (&["p", "div", "ul", "ol", "table", "h1", "h2", "h3"], &["div", "td", "li", "body"]),
        "td" | "th" => (&["td", "th", "tr"], &["tr", "table"]),
        "tr" => (&["tr"], &["table"]),
        "li" => (&["li"], &["ul", "ol"]),
        _ => return false,
    };
    match piece {
        Piece::Open(tag) => openers.contains(&&*tag.name),
        Piece::Close(own) => closers.contains(&&**own),
        _ => false,
    }
}

fn is_struck(tag: &Tag) -> bool {
    let style = tag.attribute("style").unwrap_or_default().to_lowercase().replace(' ', "");
    let is_styled = ["line-through", "display:none"].iter().any(|hiding| style.contains(hiding));
    ["del", "s", "strike"].contains(&&*tag.name) || is_styled && STYLED.contains(&&*tag.name)
}

fn heading_level(name: &str) -> Option<usize> {
    name.strip_prefix('h')?.parse().ok()
}

impl Flow {
    fn end(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.blocks.push(match (self.heading, self.item.take()) {
                (Some(level), item) => Block::Heading(level, format!("{} {text}", item.unwrap_or_default().1)),
                (None, Some((depth, mark))) => Block::Item { depth, mark, text },
                (None, None) => Block::Paragraph(text),
            });
        }
    }
}

impl Reader {
    fn flow(&mut self) -> &mut Flow {
        self.tables.iter_mut().rev().find_map(|table| table.cell.as_mut()).unwrap_or(&mut self.document)
    }

    fn write(&mut self, text: &str) {
        let (in_mark, text) = (self.in_mark, if self.in_pre { text.to_owned() } else { text.replace('\n', " ") });
        let is_power = std::mem::take(&mut self.is_raised)
            && text.starts_with(|first: char| first.is_numeric() || "-−".contains(first));
        let flow = self.flow();
        flow.text.extend(is_power.then_some('^'));
        match &mut flow.item {
            Some((_, mark)) if in_mark => *mark += &text,
            _ => flow.text += &text,
        }
    }

    fn open(&mut self, tag: &Tag) -> Result<(), String> {
        let number = |name| tag.attribute(name).and_then(|value| value.trim().parse::<u16>().ok());
        let (flow, level) = (self.flow(), heading_level(&tag.name));
        if BREAKING.contains(&&*tag.name) || level.is_some() {
            flow.end();
            flow.heading = level.or(flow.heading);
            let style = tag.attribute("style").unwrap_or_default();
            let listed = style
                .split_once("mso-list:")
                .and_then(|(_, rest)| rest.split_once("level")?.1.chars().next()?.to_digit(10));
            if let Some(level) = listed.filter(|_| tag.name != "li") {
                flow.item = Some((level.saturating_sub(1) as usize, String::new()));
            }
        }
        match &*tag.name {
            "br" => flow.text.push('\n'),
            "sup" => self.is_raised = true,
            "ul" => flow.lists.push(None),
            "ol" if tag.attribute("type").is_some_and(|kind| kind != "1") => flow.lists.push(None),
            "ol" => flow.lists.push(Some(i64::from(number("start").unwrap_or(1)) - 1)),
            "li" => {
                let depth = number("aria-level").map_or(flow.lists.len(), usize::from).saturating_sub(1);
                let count = flow.lists.last_mut().and_then(Option::as_mut).map(|count| {
                    *count += 1;
                    format!("{count}.")
                });
                flow.item = Some((depth, count.unwrap_or_default()));
            }
            "pre" => self.in_pre = true,
            "table" if self.tables.len() >= MAX_NESTING => {
                return Err(format!("Its tables are nested more than {MAX_NESTING} deep."));
            }
            "table" => self.tables.push(OpenTable::default()),
            "tr" | "td" | "th" => {
                self.end_cell()?;
                // A range of cells can be copied without its table.
                self.tables.extend(self.tables.is_empty().then(OpenTable::default));
                let table = self.tables.last_mut().expect("there is one now");
                if tag.name == "tr" {
                    (table.row, table.column) = (table.row + 1, 0);
                } else {
                    let [rows, columns] =
                        ["rowspan", "colspan"].map(|name| usize::from(number(name).unwrap_or(1).max(1)));
                    self.budget.spend(8 * columns + table.free_in.len().min(table.column + columns))?;
                    table.start_cell(rows, columns);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), String> {
        let flow = self.flow();
        if BREAKING.contains(&name) || heading_level(name).is_some() {
            flow.end();
            flow.heading = flow.heading.filter(|_| heading_level(name).is_none());
        }
        match name {
            "ul" | "ol" => _ = flow.lists.pop(),
            "li" => flow.item = None,
            "p" if flow.lists.is_empty() => flow.item = None,
            "pre" => self.in_pre = false,
            "td" | "th" => self.end_cell()?,
            "table" => {
                self.end_cell()?;
                let Some(OpenTable { mut grid, merges, .. }) = self.tables.pop() else { return Ok(()) };
                merges.into_iter().try_for_each(|(first, last)| grid.merge(first, last, &mut self.budget))?;
                self.flow().blocks.push(Block::Table(grid.rows()));
            }
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), String> {
        let Some((mut cell, table)) = self.tables.last_mut().and_then(|table| Some((table.cell.take()?, table))) else {
            return Ok(());
        };
        cell.end();
        table.grid.put(table.row, table.column, &blocks::text(cell.blocks), &mut self.budget)
    }
}

impl OpenTable {
    fn start_cell(&mut self, rows: usize, columns: usize) {
        self.column += self.free_in.iter().skip(self.column).take_while(|free| **free > self.row).count();
        let end = self.column + columns;
        self.free_in.resize(self.free_in.len().max(end), 0);
        self.free_in[self.column..end].fill(self.row + rows);
        self.merges.extend((rows * columns > 1).then_some(([self.row, self.column], [self.row + rows - 1, end - 1])));
        self.cell = Some(Flow::default());
    }
}
