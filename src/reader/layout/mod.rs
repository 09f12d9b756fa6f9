//! The first stage: a text to its headings, sentences, list items and table rows, each with an id.

mod blocks;
mod lines;
mod stretches;

pub use lines::identifier;
pub use stretches::{Stretch, stretches};

use super::language::Language;
use super::scan::{Shape, pieces};
use crate::text::Span;
use blocks::{Block, blocks};
use lines::Kind;
use rustc_hash::FxHashSet;

#[derive(Clone, Debug)]
pub struct Item {
    pub shape: Form,
    pub span: Span,
    /// Empty for a heading.
    pub id: String,
    /// Whether the text gives the id.
    pub named: bool,
    /// The sentence that introduces its list or table.
    pub parent: Option<usize>,
    pub paragraph: usize,
    /// Whether it is the first sentence of its line or list item.
    pub opens_block: bool,
    /// Whether it is the first sentence of a text that has more.
    pub opens_text: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Heading,
    Sentence,
    /// The first row of a table; the others follow it.
    Header(Vec<Span>),
    Row(Vec<Span>),
}

pub fn items(language: &Language, text: &str) -> Vec<Item> {
    let mut all: Vec<Item> = Vec::new();
    // The open lead-ins, with their depths.
    let mut leads: Vec<(usize, usize)> = Vec::new();
    for block in blocks(language, text) {
        let depth = block.depth();
        while leads.last().is_some_and(|(open, _)| *open >= depth) {
            leads.pop();
        }
        let parent = leads.last().map(|(_, lead)| *lead);
        let inherited = parent.map(|lead| &all[lead]).filter(|lead| lead.named).map(|lead| lead.id.clone());
        let id = block.line.id.clone().or(inherited);
        let item = |shape, span: Span| Item {
            shape,
            span,
            named: id.is_some(),
            id: id.clone().unwrap_or_default(),
            parent,
            paragraph: block.paragraph,
            opens_text: false,
            opens_block: span.start == block.line.span.start,
        };
        match &block.line.kind {
            Kind::Heading => all.push(item(Form::Heading, block.line.span)),
            Kind::Row(cells) if block.opens_table => all.push(item(Form::Header(cells.clone()), block.line.span)),
            Kind::Row(cells) => all.push(row(text, cells, item(Form::Row(cells.clone()), block.line.span))),
            _ => all.extend(sentences(language, text, &block).into_iter().map(|span| item(Form::Sentence, span))),
        }
        let is_open = !text[block.line.span.range()].ends_with(['.', '!', '?']);
        if is_open && !matches!(block.line.kind, Kind::Row(_)) && !all.is_empty() {
            leads.push((depth, all.len() - 1));
        }
    }
    let mut body = all.iter_mut().filter(|item| item.shape != Form::Heading);
    if let (Some(first), Some(_)) = (body.next(), body.next()) {
        first.opens_text = true;
    }
    number(&mut all);
    all
}

/// A row takes its id from its first cell, if that is one.
fn row(text: &str, cells: &[Span], mut item: Item) -> Item {
    let found = cells.first().and_then(|cell| lines::identifier(&text[cell.range()]));
    if let Some((id, "")) = found {
        (item.id, item.named) = (id, true);
    }
    item
}

fn sentences(language: &Language, text: &str, block: &Block) -> Vec<Span> {
    let Span { start: offset, end } = block.line.span;
    let parts = pieces(&text[offset..end]);
    let (mut all, mut start, mut depth) = (Vec::new(), offset, 0_usize);
    for (at, pair) in parts.windows(2).enumerate() {
        let (piece, next) = (pair[0], pair[1]);
        let stop = piece.start + piece.text.len();
        depth = (depth + usize::from(piece.text == "(")).saturating_sub(usize::from(piece.text == ")"));
        let word = || text[start..offset + piece.start].rsplit([' ', '(', '\n']).next().unwrap_or_default();
        let capital = next.text.starts_with(char::is_uppercase);
        let ends = match piece.shape {
            Shape::Quoted => capital && piece.text.trim_end_matches(['"', '”']).ends_with('.'),
            _ if [".", "!", "?"].contains(&piece.text) => {
                let shortened = language.is_abbreviation(word())
                    && !(capital
                        && language.lexicon.is_none()
                        && at > 1
                        && (matches!(parts[at - 2].shape, Shape::Number(_)) || parts[at - 2].text == "or"));
                let is_ordinal = at > 1 && language.is_ordinal(parts[at - 2].text, parts[at - 1].text);
                // "9 a.m. UTC", "6 p.m. Friday".
                let goes_on = !capital
                    || next.text.ends_with("day")
                    || next.text.len() > 1 && !next.text.contains(char::is_lowercase);
                let is_clock = goes_on && ["a.m", "p.m"].iter().any(|half| word().to_lowercase().ends_with(half));
                (depth == 0 || capital) && !shortened && !is_clock && !is_ordinal
            }
            _ => false,
        };
        if ends && next.start > stop {
            all.push(Span::new(start, offset + stop));
            (start, depth) = (offset + next.start, 0);
        }
    }
    all.push(Span::new(start, end));
    all
}

/// Numbers the items that have no id: R1, R2, ..., or S1, S2, ... where the text has R-numbers of its own.
fn number(all: &mut [Item]) {
    let given: FxHashSet<String> = all.iter().map(|item| item.id.to_uppercase()).collect();
    let is_r_number = |id: &String| id.strip_prefix('R').is_some_and(|rest| rest.parse::<u32>().is_ok());
    let letter = if given.iter().any(is_r_number) { 'S' } else { 'R' };
    let mut free = (1_u32..).map(|count| format!("{letter}{count}")).filter(|id| !given.contains(id));
    for item in all.iter_mut().filter(|item| !item.named && item.shape != Form::Heading) {
        item.id = free.next().unwrap_or_default();
    }
}
