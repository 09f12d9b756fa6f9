//! Access to an XML document by local names, which are the same in all versions.

use crate::limits::{MAX_IMPORT_BYTES, MAX_NESTING};
use roxmltree::{Document, Node};

pub type Element<'a> = Node<'a, 'a>;

pub fn document(xml: &str) -> Result<Document<'_>, String> {
    if xml.len() > MAX_IMPORT_BYTES {
        return Err(format!("An XML file can have {} MB at most.", MAX_IMPORT_BYTES / 1_000_000));
    }
    if depth(xml) > MAX_NESTING {
        return Err(format!("The elements of this file are nested more than {MAX_NESTING} deep."));
    }
    let xml = xml.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    Document::parse(xml).map_err(|error| format!("This is not well-formed XML: {error}."))
}

/// Roughly how deep elements are nested: the XML parser recurses, and has no limit of its own.
fn depth(xml: &str) -> usize {
    let (mut open, mut deepest) = (0_usize, 0);
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && tag_end(tag).is_some_and(|end| !tag[..end].ends_with('/')) {
            open += 1;
            deepest = deepest.max(open);
        }
    }
    deepest
}

/// Where the `>` is that ends the tag.
pub fn tag_end(tag: &str) -> Option<usize> {
    let mut quote = None;
    tag.find(|letter| {
        if "\"'".contains(letter) && quote.is_none_or(|open| open == letter) {
            quote = quote.xor(Some(letter));
        }
        letter == '>' && quote.is_none()
    })
}

pub fn children<'a>(parent: Element<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

pub fn child<'a>(parent: Element<'a>, name: &'a str) -> Option<Element<'a>> {
    children(parent, name).next()
}

/// The text within the child called `name`; empty if there is none.
pub fn content(parent: Element, name: &str) -> String {
    let parts = child(parent, name).into_iter().flat_map(|element| element.children());
    parts.filter(Node::is_text).filter_map(|part| part.text()).collect::<String>().trim().to_owned()
}

/// The FEEL text of the child called `name`, unless it is empty.
pub fn feel(parent: Element, name: &str) -> Option<String> {
    child(parent, name).map(|element| content(element, "text")).filter(|text| !text.is_empty())
}

/// An attribute that is not blank, on one line.
pub fn attribute(element: Element, name: &str) -> Option<String> {
    element.attribute(name).map(one_line).filter(|value| !value.is_empty())
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
