//! The parts of a formatted document, and their text.

use super::Sheet;
use super::grid::{self, Budget, Rows};
use super::table::{Table, drawn, heading, label};
use crate::formats::import::xml::one_line;
use crate::limits::MAX_LIST_DEPTH;
use crate::reader::identifier;

pub enum Block {
    /// Its level counts from 1.
    Heading(usize, String),
    Paragraph(String),
    /// Its depth counts from 0. The mark is its bullet or number.
    Item {
        depth: usize,
        mark: String,
        text: String,
    },
    Table(Rows),
}

/// The whole text, and each list of requirements in it as a sheet of its own, whose columns can be chosen.
pub fn sheets(mut blocks: Vec<Block>) -> Result<Vec<Sheet>, String> {
    if let [Block::Table(rows)] = &mut blocks[..] {
        let table = card(rows).unwrap_or_else(|| Table::new(std::mem::take(rows), false));
        return Ok(vec![table.sheet("Table")]);
    }
    let mut lists = Vec::new();
    let whole = Sheet::text(written(blocks, &mut lists));
    let named = |(at, table): (usize, Table)| table.sheet(&format!("Table of requirements {}", at + 1));
    Ok([whole].into_iter().chain(lists.into_iter().enumerate().map(named)).collect())
}

/// The text of a cell or an attribute.
pub fn text(blocks: Vec<Block>) -> String {
    written(blocks, &mut Vec::new()).replace("\n\n", "\n").trim_end().to_owned()
}

fn written(blocks: Vec<Block>, lists: &mut Vec<Table>) -> String {
    let mut all = String::new();
    for block in blocks {
        let is_item = matches!(block, Block::Item { .. });
        let text = match block {
            Block::Heading(_, text) | Block::Paragraph(text) | Block::Item { text, .. } if text.trim().is_empty() => {
                continue;
            }
            Block::Heading(level, text) => format!("{} {}", "#".repeat(level.clamp(1, 6)), heading(&text)),
            Block::Paragraph(text) => {
                text.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
            }
            Block::Item { depth, mark, text } => item(depth.min(MAX_LIST_DEPTH), mark.trim(), &one_line(&text)),
            Block::Table(rows) if rows.is_empty() => continue,
            Block::Table(rows) => embedded(rows, lists),
        };
        let follows =
            is_item && !all.ends_with('|') && !all.rsplit('\n').next().is_some_and(|last| last.starts_with('#'));
        all.extend([
            if all.is_empty() {
                ""
            } else if follows {
                "\n"
            } else {
                "\n\n"
            },
            text.trim_end(),
        ]);
    }
    all + "\n"
}

fn item(depth: usize, mark: &str, text: &str) -> String {
    let indent = "  ".repeat(depth);
    let bare = mark.trim_matches(['(', ')', '[', ']', '.', ':']);
    let is_number = !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let has_id = identifier(text).is_some();
    if is_number && (depth == 0 || bare.contains('.')) && !has_id {
        format!("{indent}{bare}. {text}")
    } else if let Some(label) =
        label(bare).filter(|_| !is_number && bare.contains(|letter: char| letter.is_ascii_digit()))
    {
        format!("{indent}{label} {text}")
    } else if bare.len() == 1 && bare.len() < mark.len() && bare.as_bytes()[0].is_ascii_lowercase() {
        format!("{indent}{bare}) {text}")
    } else {
        format!("{indent}- {text}")
    }
}

/// A table in a document: a list of requirements, one requirement with its attributes, a frame round some text, or a rule.
fn embedded(rows: Rows, lists: &mut Vec<Table>) -> String {
    if rows.iter().all(|row| row.len() == 1) {
        return rows.concat().join("\n\n");
    }
    if let Some(card) = card(&rows) {
        return card.text(&card.guessed);
    }
    let table = Table::new(rows, true);
    if table.guessed.whole {
        let titles =
            table.rows[..table.guessed.start.saturating_sub(1)].iter().map(|row| one_line(&row.join(" ")) + "\n\n");
        return titles.collect::<String>() + &drawn(&table.rows[table.guessed.start.saturating_sub(1)..]);
    }
    let text = table.text(&table.guessed);
    lists.push(table);
    text
}

/// One requirement, with the headings down the left.
fn card(rows: &Rows) -> Option<Table> {
    let side = |at: usize| rows.iter().map(move |row| row.get(at).map_or("", String::as_str));
    let turned =
        rows.iter().all(|row| row.len() <= 2).then(|| grid::rows([side(0), side(1)], &mut Budget::default()))?;
    let table = Table::new(turned.ok()?, true);
    (table.guessed.start == 1 && !table.guessed.whole && table.guessed.id.is_some()).then_some(table)
}
