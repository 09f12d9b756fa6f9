//! ReqIF: a table for each specification, with a column for each attribute.

use super::archive::Archive;
use super::grid::{Budget, Grid};
use super::table::Table;
use super::{Sheet, blocks, html};
use crate::formats::import::xml::{self, Element, child};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub fn read_archive(bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Sheet>, String> {
    let mut archive = Archive::open(bytes)?;
    let is_own = |name: &&String| name.ends_with(".reqif") && !name.starts_with("__macosx");
    let names: Vec<String> = archive.names().filter(is_own).cloned().collect();
    if names.is_empty() {
        return Err("It holds no .reqif file.".to_owned());
    }
    let (mut all, mut budget) = (Vec::new(), Budget::default());
    for name in names {
        all.extend(sheets(&archive.text(&name)?, &mut budget, notes)?);
    }
    Ok(all)
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Vec<Sheet>, String> {
    sheets(text, &mut Budget::default(), notes)
}

fn named<'a>(parent: Element<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    parent.descendants().filter(move |element| element.tag_name().name() == name)
}

type Index<'a> = FxHashMap<&'a str, Element<'a>>;

/// The elements that the references within a child point to.
fn referred<'a>(parent: Element<'a>, name: &'a str, index: &'a Index) -> impl Iterator<Item = Element<'a>> {
    let references = child(parent, name).into_iter().flat_map(|list| list.children());
    references.filter_map(|reference| index.get(reference.text()?.trim()).copied())
}

fn long_name<'a>(element: Element<'a>) -> &'a str {
    element.attribute("LONG-NAME").or(element.attribute("IDENTIFIER")).unwrap_or_default()
}

fn sheets(text: &str, budget: &mut Budget, notes: &mut Vec<String>) -> Result<Vec<Sheet>, String> {
    let document = xml::document(text)?;
    let root = Some(document.root_element()).filter(|root| root.tag_name().name() == "REQ-IF");
    let root = root.ok_or("It is XML, but not ReqIF.")?;
    let index: Index =
        root.descendants().filter_map(|element| Some((element.attribute("IDENTIFIER")?, element))).collect();
    let objects =
        |specification| named(specification, "SPEC-HIERARCHY").flat_map(|place| referred(place, "OBJECT", &index));
    let mut lists: Vec<(&str, Vec<Element>)> =
        named(root, "SPECIFICATION").map(|each| (long_name(each), objects(each).collect())).collect();
    let placed: rustc_hash::FxHashSet<_> = lists.iter().flat_map(|(_, objects)| objects).map(Element::id).collect();
    let loose = named(root, "SPEC-OBJECT").filter(|object| !placed.contains(&object.id())).collect();
    lists.push(("In no specification", loose));
    lists.retain(|(_, objects)| !objects.is_empty());
    lists.iter().map(|(name, objects)| Ok(table(objects, &index, budget, notes)?.sheet(name))).collect()
}

fn table(objects: &[Element], index: &Index, budget: &mut Budget, notes: &mut Vec<String>) -> Result<Table, String> {
    let (mut grid, mut headings) = (Grid::default(), IndexSet::<&str, FxBuildHasher>::default());
    for (row, object) in (1..).zip(objects) {
        budget.spend(object.range().len() / 4)?;
        let mut cells = Vec::new();
        for value in child(*object, "VALUES").into_iter().flat_map(|values| values.children()) {
            let Some(definition) = referred(value, "DEFINITION", index).next() else { continue };
            let text = match (value.attribute("THE-VALUE"), child(value, "THE-VALUE")) {
                (Some(text), _) => text.to_owned(),
                (_, Some(formatted)) => {
                    blocks::text(html::blocks(&value.document().input_text()[formatted.range()], notes)?)
                }
                _ => referred(value, "VALUES", index).map(long_name).collect::<Vec<_>>().join(", "),
            };
            cells.push((long_name(definition), text));
        }
        // A tool's own key for the object serves where no attribute holds an id.
        cells.extend(object.attribute("IDENTIFIER").map(|key| ("Identifier", key.to_owned())));
        for (heading, text) in cells.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
            let (column, is_new) = headings.insert_full(heading);
            grid.put(0, column, if is_new { heading } else { "" }, budget)?;
            grid.put(row, column, &text, budget)?;
        }
    }
    Ok(Table::new(grid.rows(), false))
}
