//! Word's automatic numbers, which are not in the text but follow from `numbering.xml`.

use crate::formats::import::xml::{Element, child, children};
use crate::formats::requirements::archive::{attribute, value};
use rustc_hash::{FxHashMap, FxHashSet};

const LEVELS: usize = 9;

pub struct Numbering<'a> {
    lists: FxHashMap<&'a str, Element<'a>>,
    definitions: FxHashMap<&'a str, Element<'a>>,
    /// The id of the definition that holds each list style.
    styled: FxHashMap<&'a str, &'a str>,
    /// By definition: lists that share one go on with each other's numbers.
    counters: FxHashMap<&'a str, [Option<u32>; LEVELS]>,
    begun: FxHashSet<(&'a str, usize)>,
}

fn at_level<'a>(parent: Element<'a>, name: &'a str, level: usize) -> Option<Element<'a>> {
    children(parent, name)
        .take(LEVELS)
        .find(|own| attribute(*own, "ilvl").and_then(|own| own.parse().ok()) == Some(level))
}

impl<'a> Numbering<'a> {
    pub fn new(root: Element<'a>) -> Self {
        let by = |name, key| children(root, name).filter_map(move |own| Some((attribute(own, key)?, own)));
        let definitions = || by("abstractNum", "abstractNumId");
        Self {
            lists: by("num", "numId").collect(),
            definitions: definitions().collect(),
            styled: definitions().filter_map(|(id, own)| Some((value(own, "styleLink")?, id))).collect(),
            counters: FxHashMap::default(),
            begun: FxHashSet::default(),
        }
    }

    /// Counts a paragraph of the list, and gives its level and its mark, which is empty for a bullet.
    pub fn next(&mut self, id: &'a str, level: Option<usize>, style: Option<&str>) -> Option<(usize, String)> {
        let list = *self.lists.get(id)?;
        let own = value(list, "abstractNumId")?;
        let linked = value(*self.definitions.get(own)?, "numStyleLink").and_then(|style| self.styled.get(style));
        let key = linked.copied().unwrap_or(own);
        let definition = *self.definitions.get(key)?;
        let format = |level| {
            let replaced = at_level(list, "lvlOverride", level).and_then(|own| child(own, "lvl"));
            replaced.or_else(|| at_level(definition, "lvl", level))
        };
        let of_style = || {
            (0..LEVELS).find(|level| style.is_some() && format(*level).and_then(|own| value(own, "pStyle")) == style)
        };
        let level = level.or_else(of_style).unwrap_or(0).min(LEVELS - 1);
        let start = |level| format(level).and_then(|own| value(own, "start")?.parse().ok()).unwrap_or(0);
        let restart = at_level(list, "lvlOverride", level).and_then(|own| value(own, "startOverride")?.parse().ok());
        let restart = restart.filter(|_| self.begun.insert((id, level)));
        let counters = self.counters.entry(key).or_default();
        (0..level).for_each(|above| _ = counters[above].get_or_insert_with(|| start(above)));
        counters[level] = restart.or(counters[level].map(|last| last.saturating_add(1))).or(Some(start(level)));
        for (below, counter) in counters.iter_mut().enumerate().skip(level + 1) {
            // A level can be set to count on through the whole document.
            *counter = counter.filter(|_| format(below).and_then(|own| value(own, "lvlRestart")) == Some("0"));
        }
        let kind = |level| format(level).and_then(|own| value(own, "numFmt")).unwrap_or("decimal");
        let pattern = format(level)
            .and_then(|own| value(own, "lvlText"))
            .filter(|own| own.len() < 200 && kind(level) != "bullet");
        let put = |mark: String, at: usize| {
            mark.replace(&format!("%{}", at + 1), &written(counters[at].unwrap_or(0), kind(at)))
        };
        Some((level, (0..=level).fold(pattern.unwrap_or_default().to_owned(), put)))
    }
}

fn written(number: u32, kind: &str) -> String {
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let lower = match kind.trim_start_matches("lower").trim_start_matches("upper") {
        "none" => String::new(),
        "decimalZero" => format!("{number:02}"),
        "Letter" if (1..=26).contains(&number) => char::from(b'a' + number as u8 - 1).to_string(),
        "Roman" if number < 40 => "x".repeat(number as usize / 10) + ONES[number as usize % 10],
        _ => number.to_string(),
    };
    if kind.starts_with("upper") { lower.to_uppercase() } else { lower }
}
