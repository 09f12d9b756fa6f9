//! Splits a model file into parameters, sub-models and constraints, which may come in any order.

use super::constraint::{self, Constraint};

pub enum Item<'a> {
    Blank,
    Comment(&'a str),
    Parameter(&'a str),
    Group(&'a str),
    Constraint(Constraint),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Blank,
    Comment,
    Parameter,
    Group,
    /// The first line of one.
    Constraint,
}

/// The words that a constraint can start with.
const OPENERS: [&str; 4] = ["if", "not", "isnegative", "ispositive"];

impl Line {
    /// `line` is trimmed.
    pub fn of(line: &str) -> Self {
        let word = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        let is_opener = crate::model::lexer::is_one_of(word, &OPENERS);
        match line.chars().next() {
            None => Self::Blank,
            Some('#') => Self::Comment,
            Some('{') if line.contains('}') && !has_bare_colon(line) => Self::Group,
            _ if has_bare_colon(line) => Self::Parameter,
            Some('[' | '(') => Self::Constraint,
            _ if is_opener || line.contains('[') && line.ends_with(';') => Self::Constraint,
            _ => Self::Parameter,
        }
    }
}

/// Whether a colon stands outside the brackets, quotes and comments of a constraint.
fn has_bare_colon(line: &str) -> bool {
    let (mut closer, mut letters) = (None, line.chars());
    while let Some(letter) = letters.next() {
        match (closer, letter) {
            (None, ':') => return true,
            (None, ';') => return false,
            (None, _) => closer = constraint::closer(letter),
            (Some(_), '\\') => _ = letters.next(),
            (Some(_), _) => closer = closer.filter(|closer| *closer != letter),
        }
    }
    false
}

/// Each with the number of its first line.
pub fn items(text: &str) -> Result<Vec<(usize, Item<'_>)>, String> {
    let (mut rest, mut number, mut items) = (text.trim_end(), 1, Vec::new());
    let mut line_is_used = false;
    while !rest.is_empty() {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let line = line.trim();
        let item = match Line::of(line) {
            Line::Blank => Item::Blank,
            Line::Comment => Item::Comment(line),
            Line::Parameter => Item::Parameter(line),
            Line::Group => Item::Group(line),
            Line::Constraint => {
                let (constraint, length) = constraint::parse(rest, number)?;
                items.push((number, Item::Constraint(constraint)));
                number += rest[..length].matches('\n').count();
                (rest, line_is_used) = (&rest[length..], true);
                continue;
            }
        };
        let is_needless = matches!((&item, items.last()), (Item::Blank, None | Some((_, Item::Blank))));
        if !(is_needless || line_is_used && line.is_empty()) {
            items.push((number, item));
        }
        (rest, number, line_is_used) = (after, number + 1, false);
    }
    Ok(items)
}
