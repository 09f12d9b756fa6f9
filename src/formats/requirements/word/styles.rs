//! What a paragraph is, by its own properties and those of its styles.

use crate::formats::import::xml::{Element, child, children};
use crate::formats::requirements::archive::{attribute, value};
use rustc_hash::FxHashMap;

/// Styles that are based on each other.
const LONGEST_CHAIN: usize = 20;

pub struct Styles<'a>(FxHashMap<&'a str, Element<'a>>);

pub struct Style<'a> {
    pub id: Option<&'a str>,
    /// Counted from 1.
    pub heading: Option<usize>,
    /// It belongs to a table of contents.
    pub is_contents: bool,
    pub list: Option<&'a str>,
    /// Its level within that list.
    pub depth: Option<usize>,
    /// How deep a style such as "List Bullet 2" stands, though it starts a list of its own.
    pub nesting: usize,
}

impl<'a> Styles<'a> {
    pub fn new(root: Element<'a>) -> Self {
        Self(children(root, "style").filter_map(|style| Some((attribute(style, "styleId")?, style))).collect())
    }

    pub fn of(&self, properties: Option<Element<'a>>) -> Style<'a> {
        let id = properties.and_then(|own| value(own, "pStyle"));
        let find = |id: Option<&str>| self.0.get(id?).copied();
        let chain = || std::iter::successors(find(id), |style| find(value(*style, "basedOn"))).take(LONGEST_CHAIN);
        let all = || properties.into_iter().chain(chain().filter_map(|style| child(style, "pPr")));
        let numbered = |name| all().find_map(|own| value(child(own, "numPr")?, name));
        // The names of Word's own styles are English in every language.
        let name = find(id).and_then(|style| value(style, "name")).unwrap_or_default().to_lowercase();
        let number = name.rsplit(' ').next().and_then(|number| number.parse::<u8>().ok()).map(usize::from);
        let outline = all().find_map(|own| value(own, "outlineLvl")?.parse::<u8>().ok()).filter(|level| *level < 9);
        let named = number.filter(|_| name.starts_with("heading ")).or((name == "title").then_some(1));
        Style {
            id,
            heading: outline.map(|level| usize::from(level) + 1).or(named),
            is_contents: name.starts_with("toc ") || name == "table of figures",
            list: numbered("numId"),
            depth: numbered("ilvl").and_then(|level| level.parse().ok()),
            nesting: number.filter(|_| name.starts_with("list ")).map_or(0, |number| number.saturating_sub(1)),
        }
    }
}
