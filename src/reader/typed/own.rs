//! Data classes of the user's own, as a line of text: `Valid email (plus sign): "a+b@example.com".`

use super::lexicon::meaning;
use crate::data::OwnClass;
use crate::model::in_quotes;

impl OwnClass {
    /// The line that [`OwnClass::read`] reads.
    pub fn sentence(&self) -> String {
        let values: Vec<String> = self.values.iter().map(|value| in_quotes(value)).collect();
        format!(
            "{} {} ({}): {}.",
            if self.valid { "Valid" } else { "Invalid" },
            self.target,
            self.name,
            values.join(", ")
        )
    }

    /// Its values are taken letter for letter, with `""` for a quote.
    pub fn read(line: &str) -> Option<Self> {
        let (verdict, rest) = line.trim().trim_start_matches(['-', '*', ' ']).split_once(' ')?;
        let valid = meaning(verdict, "Verdict")? == "valid";
        let (head, mut rest) = rest.split_once("): ")?;
        let (target, name) = head.split_once(" (")?;
        let mut values = Vec::new();
        while let Some(length) = rest.starts_with('"').then(|| crate::model::lexer::quoted_length(rest)).flatten() {
            values.push(rest[1..length - 1].replace("\"\"", "\""));
            rest = rest[length..].trim_start_matches([',', ' ']);
        }
        let word = ["TypeName", "Type", "Amount"].into_iter().find_map(|kind| meaning(target, kind));
        let class = Self { name: name.to_owned(), target: word.unwrap_or(target).to_owned(), valid, values };
        (!class.values.is_empty() && matches!(rest, "" | ".")).then_some(class)
    }
}
