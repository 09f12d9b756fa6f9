//! Requirements from documents, spreadsheets and other tools.
//!
//! Each format gives text in the layout that the reader knows, or tables, which give such text once their columns
//! are chosen. `project::importing` takes it from there.

mod archive;
mod blocks;
mod columns;
mod delimited;
mod excel;
mod gherkin;
mod grid;
mod html;
mod markdown;
mod reqif;
mod table;
mod wiki;
mod word;

pub use columns::Layout;
pub use table::Table;

use crate::limits::MAX_IMPORT_BYTES;
use crate::text::with_plain_line_breaks;
use serde::{Deserialize, Serialize};

/// The endings of the files that [`read`] takes.
const EXTENSIONS: &str = ".txt,.md,.markdown,.docx,.xlsx,.xlsm,.csv,.tsv,.feature,.reqif,.reqifz,.html,.htm";
/// Endings for which it says what to save the file as.
const OTHERS: [(&str, &str); 7] = [
    ("doc", "Save it as a Word document (.docx) first."),
    ("rtf", "Save it as a Word document (.docx) first."),
    ("odt", "Save it as a Word document (.docx) first."),
    ("xls", "Save it as an Excel workbook (.xlsx) first."),
    ("xlsb", "Save it as an Excel workbook (.xlsx) first."),
    ("ods", "Save it as an Excel workbook (.xlsx) first."),
    ("pdf", "Casewright does not read PDF. Copy its text, and paste that."),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// What to call a feature that is made of it.
    pub name: String,
    /// At least one.
    pub sheets: Vec<Sheet>,
    /// The sheet that most likely holds the requirements.
    pub likeliest: usize,
    /// What was left out or assumed, as sentences for the user.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Text(String),
    Table(Table),
}

impl Sheet {
    fn text(text: String) -> Self {
        Self { name: "Whole document".to_owned(), body: Body::Text(text) }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Body::Table(table) = &self.body { Some(table) } else { None }
    }

    /// Its requirements as text. With no layout, a table has the one that was guessed.
    pub fn requirements(&self, layout: Option<&Layout>) -> String {
        match &self.body {
            Body::Text(text) => text.clone(),
            Body::Table(table) => table.text(layout.unwrap_or(&table.guessed)),
        }
    }
}

fn parts(file: &str) -> (&str, String) {
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, "txt"));
    (stem, extension.to_lowercase())
}

/// Whether the file is one for [`read`], going by its name and its first bytes.
pub fn is_document(file: &str, bytes: &[u8]) -> bool {
    let extension = parts(file).1;
    EXTENSIONS.split(',').any(|known| known[1..] == extension)
        || OTHERS.iter().any(|(known, _)| *known == extension)
        || extension == "xml" && bytes.windows(7).take(2_000).any(|window| window == b"<REQ-IF")
}

/// Goes by the file's ending. The error is a sentence for the user.
pub fn read(file: &str, bytes: &[u8]) -> Result<Document, String> {
    let (stem, extension) = parts(file);
    if let Some((_, advice)) = OTHERS.iter().find(|(known, _)| *known == extension) {
        return Err((*advice).to_owned());
    }
    let mut notes = Vec::new();
    let mut sheets = match extension.as_str() {
        "docx" => word::read(bytes, &mut notes)?,
        "xlsx" | "xlsm" => excel::read(bytes, &mut notes)?,
        "reqifz" => reqif::read_archive(bytes, &mut notes)?,
        "reqif" | "xml" => reqif::read(&decoded(bytes, &mut notes)?, &mut notes)?,
        "csv" | "tsv" => delimited::read(&decoded(bytes, &mut notes)?)?,
        "feature" => vec![Sheet::text(gherkin::read(&decoded(bytes, &mut notes)?, &mut notes)?)],
        "html" | "htm" => blocks::sheets(html::blocks(&decoded(bytes, &mut notes)?, &mut notes)?)?,
        _ => markdown::read(&decoded(bytes, &mut notes)?)?,
    };
    sheets.retain(|sheet| match &sheet.body {
        Body::Text(text) => !text.trim().is_empty(),
        Body::Table(table) => table.rows.iter().flatten().any(|cell| cell.contains(char::is_alphanumeric)),
    });
    let merit = |sheet: &Sheet| sheet.table().map_or((true, true, usize::MAX), Table::merit);
    let likeliest = (0..sheets.len()).rev().max_by_key(|at| merit(&sheets[*at])).ok_or("It holds no text.")?;
    Ok(Document { name: stem.to_owned(), sheets, likeliest, notes })
}

fn note(notes: &mut Vec<String>, text: &str) {
    notes.extend(notes.iter().all(|known| known != text).then(|| text.to_owned()));
}

const STRUCK: &str = "Text that is struck through or hidden was left out.";
const PICTURES: &str = "Pictures and embedded objects were left out.";

/// The encodings that Excel and Notepad save in.
pub fn decoded(bytes: &[u8], notes: &mut Vec<String>) -> Result<String, String> {
    const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(format!("A file of this kind can have {} MB at most.", MAX_IMPORT_BYTES / 1_000_000));
    }
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes[2..].as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match (bytes, str::from_utf8(bytes)) {
        (_, Ok(text)) => text.to_owned(),
        ([0xff, 0xfe, ..], _) => wide(u16::from_le_bytes),
        ([0xfe, 0xff, ..], _) => wide(u16::from_be_bytes),
        _ => {
            note(
                notes,
                "It is not UTF-8, so it was read as Western European text. If letters look wrong, save it as UTF-8.",
            );
            let special = |byte: u8| WINDOWS_1252.chars().nth(usize::from(byte.checked_sub(0x80)?));
            bytes.iter().map(|byte| special(*byte).unwrap_or(char::from(*byte))).collect()
        }
    };
    if text.contains('\0') {
        return Err("It is not a text file, though its name says so.".to_owned());
    }
    Ok(with_plain_line_breaks(text.trim_start_matches('\u{feff}')))
}
