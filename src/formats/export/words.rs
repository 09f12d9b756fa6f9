//! The fixed words of documents, in the language of the requirements.

use crate::suite::Value;
use crate::views::graph::{Node, NodeKind};
use rustc_hash::FxHashMap;
use std::fmt::Display;
use std::sync::LazyLock;

static GERMAN: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| include_str!("german.txt").lines().filter_map(|line| line.split_once(" ⇒ ")).collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Words {
    #[default]
    English,
    German,
}

impl Words {
    pub fn of_model(model: &str) -> Self {
        if crate::runs::Words::of_model(model).code == "de" { Self::German } else { Self::English }
    }

    pub fn code(self) -> &'static str {
        ["en", "de"][self as usize]
    }

    /// Those of procedures and results, which the page has too.
    pub fn of_runs(self) -> &'static crate::runs::Words {
        crate::runs::Words::of(self.code())
    }

    pub fn say(self, english: &'static str) -> &'static str {
        if self == Self::English {
            return english;
        }
        let german = GERMAN.get(english).copied();
        debug_assert!(german.is_some(), "src/formats/export/german.txt lacks “{english}”");
        german.unwrap_or(english)
    }

    /// With each `{}` filled in.
    pub fn fill(self, english: &'static str, parts: &[&dyn Display]) -> String {
        let parts = parts.iter().map(ToString::to_string).chain([String::new()]);
        self.say(english).split("{}").zip(parts).map(|(fixed, part)| format!("{fixed}{part}")).collect()
    }

    pub fn count(self, count: usize, [one, several]: [&'static str; 2]) -> String {
        format!("{count} {}", self.say(if count == 1 { one } else { several }))
    }

    pub fn value(self, value: &Value) -> &str {
        match value {
            Value::Flag(flag) => self.say(if *flag { "yes" } else { "no" }),
            Value::Text(text) => text,
        }
    }

    /// The name of a field or an action, of which the engine gives a few itself.
    pub fn name(self, name: &str) -> &str {
        let own = [crate::data::MESSAGE, crate::data::KEPT, crate::suite::ACTION];
        own.into_iter().find(|own| *own == name).map_or(name, |own| self.say(own))
    }

    /// A node's caption, which may also be the ids of requirements, and its label.
    pub fn node(self, node: &Node) -> [&str; 2] {
        let label = if node.kind == NodeKind::Validity { self.if_known(&node.label) } else { &node.label };
        [self.if_known(&node.caption), label]
    }

    fn if_known(self, text: &str) -> &str {
        GERMAN.get(text).filter(|_| self == Self::German).map_or(text, |german| german)
    }

    /// As `Suite::exhaustive` has it.
    pub fn amount(self, text: &str) -> String {
        let word = |word: &str| match GERMAN.get(word).filter(|_| self == Self::German) {
            Some(german) => (*german).to_owned(),
            None if self == Self::German => word.replace('.', "'").replace(',', ".").replace('\'', ","),
            None => word.to_owned(),
        };
        text.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }
}
