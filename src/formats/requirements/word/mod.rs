//! Word documents, as they read once all tracked changes are accepted.

mod numbering;
mod styles;

use super::archive::{Archive, attribute, is_on, value};
use super::blocks::{self, Block};
use super::grid::{Budget, Grid};
use super::{PICTURES, STRUCK, Sheet, note};
use crate::formats::import::xml::{self, Element, child};
use numbering::Numbering;
use styles::Styles;

const TRACKED: &str = "It has tracked changes, and was read as if all of them were accepted.";
/// The signs of the Symbol font that requirements use, by their codes.
const SYMBOLS: [(&str, char); 8] =
    [("A3", '≤'), ("B3", '≥'), ("B9", '≠'), ("B1", '±'), ("B4", '×'), ("B0", '°'), ("3C", '<'), ("3E", '>')];

pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Sheet>, String> {
    let mut archive = Archive::open(bytes)?;
    let (main, links) = archive.main_part()?;
    let (styles, numbering) = (archive.linked(&links, "styles")?, archive.linked(&links, "numbering")?);
    let (main, styles, numbering) = (xml::document(&main)?, xml::document(&styles)?, xml::document(&numbering)?);
    let body = child(main.root_element(), "body").ok_or("It is not a Word document, though its name says so.")?;
    let (styles, numbering) = (Styles::new(styles.root_element()), Numbering::new(numbering.root_element()));
    let mut reader = Reader { styles, numbering, notes, budget: Budget::default(), carried: String::new() };
    let mut all = Vec::new();
    reader.blocks(body, &mut all)?;
    blocks::sheets(all)
}

struct Reader<'a, 'n> {
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    notes: &'n mut Vec<String>,
    budget: Budget,
    /// The text of a paragraph whose end was deleted, which joins the next.
    carried: String,
}

fn is_deleted(properties: Option<Element>) -> bool {
    properties.is_some_and(|own| child(own, "del").or(child(own, "moveFrom")).is_some())
}

/// The children of this name, also from within content controls.
fn within<'a>(parent: Element<'a>, name: &str) -> Vec<Element<'a>> {
    let inner = |own: Element<'a>| match own.tag_name().name() {
        "sdt" | "sdtContent" | "customXml" => within(own, name),
        found => Vec::from_iter((found == name).then_some(own)),
    };
    parent.children().flat_map(inner).collect()
}

impl<'a> Reader<'a, '_> {
    fn blocks(&mut self, parent: Element<'a>, all: &mut Vec<Block>) -> Result<(), String> {
        for element in parent.children() {
            match element.tag_name().name() {
                "p" => self.paragraph(element, all)?,
                "tbl" => all.push(self.table(element)?),
                "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo" => self.blocks(element, all)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn paragraph(&mut self, paragraph: Element<'a>, all: &mut Vec<Block>) -> Result<(), String> {
        let (mut text, mut boxes) = (std::mem::take(&mut self.carried), Vec::new());
        self.inline(paragraph, &mut text, &mut boxes);
        let properties = child(paragraph, "pPr");
        if is_deleted(properties.and_then(|own| child(own, "rPr"))) {
            self.carried = text;
            return Ok(());
        }
        let style = self.styles.of(properties);
        let mark = style.list.and_then(|list| self.numbering.next(list, style.depth, style.id));
        self.budget.spend(mark.as_ref().map_or(0, |(_, mark)| mark.len()))?;
        all.extend(match (style.heading, mark) {
            // A cell that holds nothing but its automatic number gives an id.
            (_, Some((_, mark)))
                if text.trim().is_empty() && paragraph.parent().is_some_and(|own| own.tag_name().name() == "tc") =>
            {
                Some(Block::Paragraph(mark))
            }
            _ if style.is_contents || text.trim().is_empty() => None,
            (Some(level), mark) => Some(Block::Heading(level, format!("{} {text}", mark.unwrap_or_default().1))),
            (None, Some((depth, mark))) => Some(Block::Item { depth: depth.max(style.nesting), mark, text }),
            (None, None) => Some(Block::Paragraph(text)),
        });
        boxes.into_iter().try_for_each(|inner| self.blocks(inner, all))
    }

    fn inline(&mut self, parent: Element<'a>, text: &mut String, boxes: &mut Vec<Element<'a>>) {
        for element in parent.children() {
            let format = child(element, "rPr").filter(|_| element.tag_name().name() == "r");
            match element.tag_name().name() {
                "t" => *text += element.text().unwrap_or_default(),
                "tab" | "ptab" => text.push(' '),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "sym" => {
                    let code = attribute(element, "char").unwrap_or_default().to_uppercase();
                    let is_symbol = attribute(element, "font").is_some_and(|font| font.eq_ignore_ascii_case("symbol"));
                    let known = SYMBOLS.iter().find(|(known, _)| is_symbol && code.ends_with(known));
                    text.push(known.map_or('\u{fffd}', |(_, sign)| *sign));
                }
                "del" | "moveFrom" => note(self.notes, TRACKED),
                "footnoteReference" | "endnoteReference" => note(self.notes, "Footnotes were left out."),
                "pPr" | "rPr" | "sdtPr" | "Fallback" => {}
                "drawing" | "pict" | "object" => {
                    match element.descendants().find(|inner| inner.tag_name().name() == "txbxContent") {
                        Some(inner) => boxes.push(inner),
                        None => note(self.notes, PICTURES),
                    }
                }
                _ if format.is_some_and(|own| ["strike", "dstrike", "vanish"].iter().any(|name| is_on(own, name))) => {
                    note(self.notes, STRUCK);
                }
                // An equation's fractions and powers, and raised digits, must not run together.
                name @ ("den" | "sup") => {
                    text.push_str(if name == "den" { " / (" } else { "^(" });
                    self.inline(element, text, boxes);
                    text.push(')');
                }
                name @ ("num" | "d") => {
                    let is_bracketed = name == "d" || element.children().count() > 1;
                    text.extend(is_bracketed.then_some('('));
                    self.inline(element, text, boxes);
                    text.extend(is_bracketed.then_some(')'));
                }
                name => {
                    if name == "ins" {
                        note(self.notes, TRACKED);
                    }
                    let is_raised = format.and_then(|own| value(own, "vertAlign")) == Some("superscript");
                    let digits = child(element, "t")
                        .and_then(|own| own.text())
                        .is_some_and(|own| own.starts_with(char::is_numeric));
                    text.extend((is_raised && digits).then_some('^'));
                    self.inline(element, text, boxes);
                }
            }
        }
    }

    fn table(&mut self, table: Element<'a>) -> Result<Block, String> {
        let (mut grid, mut merges) = (Grid::default(), Vec::<([usize; 2], [usize; 2])>::new());
        // For each column, the merge that a cell under it would go on with.
        let mut open = rustc_hash::FxHashMap::<usize, usize>::default();
        let count =
            |own: Option<Element>, name| own.and_then(|own| value(own, name)?.parse::<u16>().ok()).map(usize::from);
        for (row, cells) in within(table, "tr").into_iter().enumerate() {
            if is_deleted(child(cells, "trPr")) {
                note(self.notes, TRACKED);
                continue;
            }
            let mut column = count(child(cells, "trPr"), "gridBefore").unwrap_or(0);
            for cell in within(cells, "tc") {
                let (properties, mut inner) = (child(cell, "tcPr"), Vec::new());
                self.blocks(cell, &mut inner)?;
                grid.put(row, column, &blocks::text(inner), &mut self.budget)?;
                let last = [row, column + count(properties, "gridSpan").unwrap_or(1).max(1) - 1];
                let merged = properties.and_then(|own| child(own, "vMerge"));
                match open.get(&column).filter(|_| merged.is_some_and(|own| attribute(own, "val") != Some("restart"))) {
                    Some(at) => merges[*at].1 = last,
                    None if merged.is_some() || last[1] > column => {
                        open.insert(column, merges.len());
                        merges.push(([row, column], last));
                    }
                    None => _ = open.remove(&column),
                }
                column = last[1] + 1;
            }
        }
        merges.into_iter().try_for_each(|(first, last)| grid.merge(first, last, &mut self.budget))?;
        Ok(Block::Table(grid.rows()))
    }
}
