//! A row of a table of fields, as the sentence that says the same.

use super::lexicon::Phrases;
use super::message::Message;
use super::{Described, Reader, named_type};
use crate::data::Format;
use crate::reader::grammar::implied;
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};
use crate::text::Span;

impl Reader<'_> {
    fn cell(&self, span: Span) -> Vec<Word> {
        crate::reader::tokens::words_at(self.language, self.text, span)
    }

    /// Whether a table is one of fields, and says what only this part of the reader knows.
    pub(super) fn is_typed_table(&self, header: &[Span], rows: &[&Vec<Span>]) -> bool {
        let titles: Vec<Vec<Word>> = header.iter().map(|title| self.cell(*title)).collect();
        let is_own = |(column, title): (usize, &Vec<Word>)| match title.being("Column") {
            Some("low" | "high") => false,
            Some(kind) if kind != "facts" => true,
            kind => {
                (kind.is_some() || title.starts(&[C::FactColumn]))
                    && rows.iter().filter_map(|row| row.get(column)).any(|cell| {
                        let cell = self.cell(*cell);
                        cell.past("Type").is_some() || cell.has(C::Presence)
                    })
            }
        };
        titles.iter().any(|title| title.is_just(&[C::NameColumn])) && titles.iter().enumerate().any(is_own)
    }

    pub(super) fn row(&self, header: &[Span], row: &[Span]) -> Option<Described> {
        let cells: Vec<(Vec<Word>, Span)> =
            header.iter().zip(row).map(|(title, cell)| (self.cell(*title), *cell)).collect();
        let name = self.cell(cells.iter().find(|(title, _)| title.is_just(&[C::NameColumn]))?.1);
        name.trimmed().first()?;
        let stated = cells.iter().filter(|(title, _)| title.starts(&[C::FactColumn])).find_map(|(_, cell)| {
            let cell = self.cell(*cell);
            cell.opening("Type").or(cell.opening("TypeName")).map(|(word, _)| word).or(cell.first().map(|_| ""))
        });
        let is_text = stated
            .or(named_type(&name))
            .is_some_and(|word| word == "text" || Format::named(word).is_some_and(Format::is_text));
        let (mut facts, mut message, mut pattern) = (Vec::new(), None, None);
        for (title, span) in &cells {
            let (cell, written) = (self.cell(*span), self.text[span.range()].trim());
            let limit = |relation: &str, is_length: bool| {
                let unit = if is_length && !cell.has(C::Unit) { " characters" } else { "" };
                implied(&format!("{relation} {written}{unit}"), &cell[0])
            };
            let words = match title.being("Column") {
                _ if cell.is_empty() || cell.is_just(&[C::Any]) && title.being("Column") != Some("required") => {
                    continue;
                }
                Some(column @ ("required" | "optional")) if cell.is_just(&[C::True, C::False, C::Times, C::Any]) => {
                    let is_required = cell.has_any(&[C::True, C::Times]) == (column == "required");
                    implied(if is_required { "required" } else { "optional" }, &cell[0])
                }
                Some("message") => {
                    let text = if cell.is_just(&[C::Quoted]) { cell[0].unquoted() } else { written };
                    message = Some(Message { text: text.to_owned(), is_otherwise: true, is_error: true });
                    continue;
                }
                Some("pattern") => {
                    pattern = Some(written.trim_matches('`').replace("\\|", "|"));
                    continue;
                }
                Some(column @ ("low" | "shortest")) => limit("at least", is_text || column == "shortest"),
                Some(column @ ("high" | "longest")) => limit("at most", is_text || column == "longest"),
                Some("length") => limit(if cell.len() == 1 { "at most" } else { "" }, true),
                Some(_) => cell,
                None if title.starts(&[C::FactColumn]) => cell,
                None if title.is_just(&[C::NameColumn, C::NoteColumn, C::IdColumn]) => continue,
                None => [title.trimmed(), &cell].concat(),
            };
            facts.extend(implied(";", &name[0]).into_iter().chain(words));
        }
        let mut described = self.described(name.trimmed(), &facts, true);
        described.facts.details.pattern = pattern.or(described.facts.details.pattern);
        Some(Described { message, is_whole: true, ..described })
    }
}
