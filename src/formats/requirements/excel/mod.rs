//! Excel workbooks: a table for each sheet, with the values that Excel last worked out.

mod numbers;

use super::archive::{Archive, attribute, is_on};
use super::grid::{Budget, Grid};
use super::table::Table;
use super::{STRUCK, Sheet, note};
use crate::formats::import::xml::{self, Element, child, children};
use rustc_hash::FxHashMap;

struct Format {
    /// Such as `0.00%`.
    number: String,
    is_struck: bool,
}

struct Workbook {
    /// The strings that cells refer to, each with whether a part of it was struck through.
    strings: Vec<(String, bool)>,
    formats: Vec<Format>,
    from_1904: bool,
}

fn listed<'a>(root: Element<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    child(root, name).into_iter().flat_map(|list| list.children()).filter(Element::is_element)
}

pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Sheet>, String> {
    let mut archive = Archive::open(bytes)?;
    let (main, links) = archive.main_part()?;
    let main = xml::document(&main)?;
    let root = Some(main.root_element()).filter(|root| root.tag_name().name() == "workbook");
    let root = root.ok_or("It is not an Excel workbook, though its name says so.")?;
    let workbook = Workbook {
        strings: children(xml::document(&archive.linked(&links, "sharedStrings")?)?.root_element(), "si")
            .map(string)
            .collect(),
        formats: formats(xml::document(&archive.linked(&links, "styles")?)?.root_element()),
        from_1904: matches!(child(root, "workbookPr").and_then(|own| own.attribute("date1904")), Some("1" | "true")),
    };
    let parts: FxHashMap<&str, &str> =
        links.iter().filter(|link| link.kind == "worksheet").map(|link| (&*link.id, &*link.target)).collect();
    let (mut all, mut budget) = (Vec::new(), Budget::default());
    for sheet in listed(root, "sheets") {
        let Some(part) = attribute(sheet, "id").and_then(|id| parts.get(id)) else { continue };
        let name = sheet.attribute("name").unwrap_or_default();
        if sheet.attribute("state").is_some_and(|state| state != "visible") {
            note(notes, "Hidden sheets were left out.");
            continue;
        }
        let grid = workbook.grid(xml::document(&archive.text(part)?)?.root_element(), &mut budget, notes)?;
        all.push(Table::new(grid.rows(), false).sheet(name));
    }
    Ok(all)
}

fn formats(styles: Element) -> Vec<Format> {
    let own: FxHashMap<&str, &str> = listed(styles, "numFmts")
        .filter_map(|own| own.attribute("numFmtId").zip(own.attribute("formatCode")))
        .collect();
    let struck: Vec<bool> = listed(styles, "fonts").map(|font| is_on(font, "strike")).collect();
    let format = |format: Element| {
        let id = format.attribute("numFmtId").unwrap_or_default();
        let font = format.attribute("fontId").and_then(|at| struck.get(at.parse::<usize>().ok()?));
        let number = own.get(id).copied().filter(|code| code.len() < 256).unwrap_or(numbers::built_in(id));
        Format { number: number.to_owned(), is_struck: font == Some(&true) }
    };
    listed(styles, "cellXfs").map(format).collect()
}

/// A string without its struck parts and its phonetic guides, and whether it had struck parts.
fn string(string: Element) -> (String, bool) {
    let is_struck = |run: &Element| child(*run, "rPr").is_some_and(|own| is_on(own, "strike"));
    let runs = [string].into_iter().chain(children(string, "r").filter(|run| !is_struck(run)));
    let text: String = runs.filter_map(|run| child(run, "t")?.text()).collect();
    (text.replace("_x000D_", "").replace("_x000A_", "\n"), children(string, "r").any(|run| is_struck(&run)))
}

/// The row and the column of `B7`, counted from 1 and from 0.
fn place(name: &str) -> Option<[usize; 2]> {
    let (letters, row) = name.split_at(name.find(|letter: char| !letter.is_ascii_uppercase()).filter(|at| *at <= 3)?);
    let column = letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1);
    Some([row.parse::<u32>().ok()? as usize, column.checked_sub(1)?])
}

impl Workbook {
    fn grid(&self, sheet: Element, budget: &mut Budget, notes: &mut Vec<String>) -> Result<Grid, String> {
        let (mut grid, mut row) = (Grid::default(), 0_usize);
        for cells in listed(sheet, "sheetData") {
            row = cells.attribute("r").and_then(|row| row.parse().ok()).unwrap_or(row.saturating_add(1));
            if matches!(cells.attribute("hidden"), Some("1" | "true")) {
                note(notes, "Rows that are hidden or filtered out in Excel are included.");
            }
            let mut next = 0;
            for cell in children(cells, "c") {
                let column = cell.attribute("r").and_then(place).map_or(next, |[_, column]| column);
                grid.put(row, column, &self.value(cell, notes), budget)?;
                next = column + 1;
            }
        }
        for range in listed(sheet, "mergeCells").filter_map(|merge| merge.attribute("ref")?.split_once(':')) {
            place(range.0).zip(place(range.1)).map(|(first, last)| grid.merge(first, last, budget)).transpose()?;
        }
        Ok(grid)
    }

    fn value(&self, cell: Element, notes: &mut Vec<String>) -> String {
        let format = self.formats.get(cell.attribute("s").and_then(|at| at.parse().ok()).unwrap_or(0_usize));
        let stored = child(cell, "v").and_then(|value| value.text()).unwrap_or_default();
        if stored.is_empty() && child(cell, "f").is_some() && cell.attribute("t") != Some("str") {
            note(notes, "Some formulas have no value yet, and were left out. Open the file in Excel and save it.");
        }
        let (text, is_partly_struck) = match cell.attribute("t") {
            Some("s") => stored.parse().ok().and_then(|at: usize| self.strings.get(at)).cloned().unwrap_or_default(),
            Some("inlineStr") => child(cell, "is").map(string).unwrap_or_default(),
            Some("b") => ((if stored == "1" { "yes" } else { "no" }).to_owned(), false),
            Some("str" | "e" | "d") => (stored.to_owned(), false),
            _ => (numbers::shown(stored, format.map_or("", |own| &own.number), self.from_1904), false),
        };
        // A cell's own font is that of its first run.
        let is_struck = !is_partly_struck && !text.is_empty() && format.is_some_and(|own| own.is_struck);
        if is_struck || is_partly_struck {
            note(notes, STRUCK);
        }
        if is_struck { String::new() } else { text }
    }
}
