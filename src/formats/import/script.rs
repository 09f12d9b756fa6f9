//! Expressions in JavaScript, JUEL and XPath. Their tokens are respelled, and then read as FEEL.

use super::feel::{self, Feel};
use crate::limits::MAX_SCRIPT_LENGTH;

const OPERATORS: [&str; 16] =
    ["===", "!==", "==", "!=", "<=", ">=", "<>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%="];
/// Functions that give the variable that their argument names.
const GETTERS: [&str; 4] = ["getVariable", "getVariableData", "getDataObject", "getDataInput"];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    JavaScript,
    /// FEEL, JUEL or XPath, which files rarely tell apart. Here `=` compares.
    Condition,
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_alphanumeric() || "_$".contains(letter))
}

pub fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\''])
}

pub fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// Strings, comments, words with their dots, operators and single characters. Together they are the whole text.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = if is_string(text) {
            let mut escaped = false;
            let closes = |letter: char| {
                let closes = letter == first && !escaped;
                escaped = letter == '\\' && !escaped;
                closes
            };
            text[1..].find(closes).map(|at| at + 2)
        } else if text.starts_with("//") {
            text.find('\n')
        } else if let Some(comment) = text.strip_prefix("/*") {
            comment.find("*/").map(|at| at + 4)
        } else if is_word(text) {
            text.find(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter))
        } else {
            Some(OPERATORS.iter().find(|sign| text.starts_with(**sign)).map_or(first.len_utf8(), |sign| sign.len()))
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    })
}

/// The error names what cannot be read.
pub fn expression(text: &str, dialect: Dialect) -> Result<Feel, String> {
    if text.chars().count() > MAX_SCRIPT_LENGTH {
        return Err(format!("more than {MAX_SCRIPT_LENGTH} characters"));
    }
    let all: Vec<&str> = tokens(text.trim_end().trim_end_matches(';')).filter(|token| !is_comment(token)).collect();
    let (mut rest, mut respelled) = (all.as_slice(), String::new());
    while !rest.is_empty() {
        let (text, taken) = respell(rest, dialect)?;
        respelled += &text;
        rest = &rest[taken..];
    }
    feel::expression(&respelled, &[])
}

/// The FEEL for the first tokens, and how many they are.
fn respell(tokens: &[&str], dialect: Dialect) -> Result<(String, usize), String> {
    let method = tokens[0].rsplit('.').next().unwrap_or_default();
    Ok(match *tokens {
        [_, ":", getter, "(", name, ")", ..] if GETTERS.contains(&getter) && is_string(name) => (inside(name), 6),
        [_, "(", name, ")", ..] if GETTERS.contains(&method) && is_string(name) => (inside(name), 4),
        [call, "(", value, ")", ..] if call.ends_with(".equals") => {
            (format!("({} = {})", call.trim_end_matches(".equals"), respell(&[value], dialect)?.0), 4)
        }
        [flag @ ("true" | "false"), "(", ")", ..] => (flag.to_owned(), 3),
        ["not", "(", ..] => ("not".to_owned(), 1),
        _ if is_string(tokens[0]) && tokens[0].len() > 1 && tokens[0].ends_with('\'') => {
            (format!("\"{}\"", inside(tokens[0]).replace("\\'", "'").replace('"', "\\\"")), 1)
        }
        _ => (spelling(tokens[0], dialect)?.to_owned(), 1),
    })
}

fn inside(string: &str) -> String {
    let mut letters = string.chars();
    letters.next();
    letters.next_back();
    letters.collect()
}

fn spelling(token: &str, dialect: Dialect) -> Result<&str, String> {
    Ok(match (token, dialect) {
        ("++" | "--", _) | ("=", Dialect::JavaScript) => return Err("an assignment within an expression".to_owned()),
        ("undefined" | "NaN" | "Infinity", _) => return Err(token.to_owned()),
        ("&&", _) => " and ",
        ("||", _) => " or ",
        ("==" | "===", _) | ("eq", Dialect::Condition) => "=",
        ("!==" | "<>", _) | ("ne", Dialect::Condition) => "!=",
        ("Math.ceil", _) => "ceiling",
        ("Math.floor" | "Math.abs" | "Math.min" | "Math.max", _) => &token["Math.".len()..],
        (_, Dialect::JavaScript) => token,
        ("not", _) => "!",
        ("lt", _) => "<",
        ("le", _) => "<=",
        ("gt", _) => ">",
        ("ge", _) => ">=",
        ("div", _) => "/",
        ("mod", _) => "%",
        _ => token.strip_prefix('$').unwrap_or(token),
    })
}
