//! Zip files, within the limits on what is unpacked.

use crate::formats::import::xml::{self, Element};
use crate::limits::{MAX_IMPORT_BYTES, MAX_UNPACKED_BYTES};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::collections::BTreeMap;

const DAMAGED: &str = "It is damaged, or is not the kind of file that its name says.";
const LOCKED: &str = "It has a password, or is in an older format. Save a copy without a password first.";

pub struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    /// By their names in lower case.
    entries: BTreeMap<String, (ZipArchiveEntryWayfinder, CompressionMethod)>,
    /// How many more bytes may be unpacked.
    room: usize,
}

/// A link from one part of a Word or Excel file to another.
pub struct Relationship {
    pub id: String,
    /// The last word of its type.
    pub kind: String,
    pub target: String,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        // Office wraps a file that has a password in its older container.
        if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
            return Err(LOCKED.to_owned());
        }
        let zip = ZipArchive::from_slice(bytes).map_err(|_| DAMAGED)?;
        let (mut listed, mut entries) = (zip.entries(), BTreeMap::new());
        while let Some(entry) = listed.next_entry().map_err(|_| DAMAGED)? {
            if entry.flags().is_encrypted() {
                return Err(LOCKED.to_owned());
            }
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/").to_lowercase();
            entries.insert(name, (entry.wayfinder(), entry.compression_method()));
        }
        Ok(Self { zip, entries, room: MAX_UNPACKED_BYTES })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.entries.keys()
    }

    pub fn text(&mut self, name: &str) -> Result<String, String> {
        let (place, method) = *self.entries.get(&name.to_lowercase()).ok_or(DAMAGED)?;
        let entry = self.zip.get_entry(place).map_err(|_| DAMAGED)?;
        let limit = self.room.min(MAX_IMPORT_BYTES);
        let too_large = || {
            let [part, all] = [MAX_IMPORT_BYTES, MAX_UNPACKED_BYTES].map(|bytes| bytes / 1_000_000);
            format!(
                "Unpacked, a part of it can have {part} MB at most, and all parts {all} MB. Split it into several files."
            )
        };
        let bytes = if method == CompressionMethod::STORE {
            Some(entry.data()).filter(|data| data.len() <= limit).ok_or_else(too_large)?.to_vec()
        } else {
            decompress_to_vec_with_limit(entry.data(), limit).map_err(|error| {
                if error.status == TINFLStatus::HasMoreOutput { too_large() } else { DAMAGED.into() }
            })?
        };
        if rawzip::crc32(&bytes) != entry.claim_verifier().crc {
            return Err(DAMAGED.to_owned());
        }
        self.room -= bytes.len();
        super::decoded(&bytes, &mut Vec::new())
    }

    /// The links of a part; those of the whole file for `""`.
    pub fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, String> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let name = format!("{folder}_rels/{file}.rels").to_lowercase();
        if !self.entries.contains_key(&name) {
            return Ok(Vec::new());
        }
        let text = self.text(&name)?;
        let link = |link: Element| {
            let target = link.attribute("Target")?;
            Some(Relationship {
                id: link.attribute("Id")?.to_owned(),
                kind: link.attribute("Type")?.rsplit('/').next()?.to_owned(),
                target: target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned),
            })
        };
        Ok(xml::document(&text)?.root_element().children().filter_map(link).collect())
    }

    /// The text and the links of the document or workbook itself.
    pub fn main_part(&mut self) -> Result<(String, Vec<Relationship>), String> {
        let main = self.relationships("")?.into_iter().find(|link| link.kind == "officeDocument").ok_or(DAMAGED)?;
        Ok((self.text(&main.target)?, self.relationships(&main.target)?))
    }

    /// The part of this kind, or an empty element.
    pub fn linked(&mut self, links: &[Relationship], kind: &str) -> Result<String, String> {
        links.iter().find(|link| link.kind == kind).map_or(Ok("<none/>".to_owned()), |link| self.text(&link.target))
    }
}

/// An attribute in any namespace.
pub fn attribute<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The `val` of a child.
pub fn value<'a>(parent: Element<'a>, name: &'a str) -> Option<&'a str> {
    attribute(xml::child(parent, name)?, "val")
}

/// Whether a child such as `<strike/>` is there, and not switched off.
pub fn is_on(parent: Element, name: &str) -> bool {
    xml::child(parent, name).is_some_and(|flag| !matches!(attribute(flag, "val"), Some("0" | "false" | "off")))
}
