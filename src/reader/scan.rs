//! Cuts text into words, numbers, quotations and symbols, by their shape alone.

use crate::limits::{MAX_DIGITS, MAX_PLACES};
use rust_decimal::Decimal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Also dates, times and codes: whatever holds digits but is no number.
    Word,
    Number(Decimal),
    Quoted,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
    pub shape: Shape,
}

const SYMBOLS: [&str; 9] = ["<=", ">=", "!=", "<>", "==", "->", "=>", "&&", ".."];
const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’'), ('„', '“')];
/// A quotation mark with no partner within this many characters is a stray one.
const LONGEST_QUOTATION: usize = 300;

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut all = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let (before, rest) = (text[..start].chars().next_back(), &text[start..]);
        if let Some(length) = link_marks(rest) {
            start += length;
            continue;
        }
        if first.is_whitespace() || is_markup(before, first, rest) {
            start += first.len_utf8();
            continue;
        }
        let (shape, length) = if let Some(length) = quotation(before, rest) {
            (Shape::Quoted, length)
        } else if starts_number(before, rest) {
            number(rest)
        } else if first.is_alphanumeric() {
            (Shape::Word, word_length(rest))
        } else {
            (
                Shape::Symbol,
                SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(first.len_utf8(), |s| s.len()),
            )
        };
        all.push(Piece { text: &rest[..length], start, shape });
        start += length;
    }
    all
}

/// The length of what opens a Markdown link, or of what closes it with its address.
fn link_marks(rest: &str) -> Option<usize> {
    let end = |text: &str, mark: char| {
        text.char_indices().take(LONGEST_QUOTATION).find(|(_, letter)| *letter == mark).map(|(at, _)| at)
    };
    let address = |text: &str| end(text, ')').filter(|end| text.starts_with("](") && !text[..*end].contains(' '));
    match rest.as_bytes()[0] {
        b'[' => address(&rest[end(rest, ']')?..]).map(|_| 1),
        b']' => address(rest).map(|end| end + 1),
        _ => None,
    }
}

/// Markdown's emphasis, and invisible marks. A star between two operands is a product.
fn is_markup(before: Option<char>, first: char, rest: &str) -> bool {
    let after = rest.chars().nth(1);
    let is_gap = |letter: Option<char>| letter.is_none_or(char::is_whitespace);
    match first {
        '`' | '_' | '\u{feff}' | '\u{200b}' => true,
        // A quotation that goes on in the next line.
        '>' => before == Some('\n') && after == Some(' '),
        '*' => {
            before == Some('*') || after.is_some_and(|next| "*.,:".contains(next)) || is_gap(before) != is_gap(after)
        }
        _ => false,
    }
}

fn quotation(before: Option<char>, rest: &str) -> Option<usize> {
    let (open, close) = QUOTES.iter().find(|(open, _)| rest.starts_with(*open))?;
    if before.is_some_and(char::is_alphanumeric) {
        return None;
    }
    let letters = rest.char_indices().skip(1).take(LONGEST_QUOTATION);
    let mut ends = letters.filter(|(_, letter)| letter == close).map(|(at, _)| at + close.len_utf8());
    // A quotation can hold others.
    let mut depth = 0_usize;
    ends.find(|end| {
        let is_followed = rest[*end..].starts_with(char::is_alphanumeric);
        let opens = is_followed && *open == '"' && rest[..end - 1].ends_with([' ', '"']);
        let closes = !is_followed && depth == 0 && *end > 2 * open.len_utf8();
        depth = if opens { depth + 1 } else { depth.saturating_sub(usize::from(!is_followed)) };
        closes
    })
}

fn starts_digit(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
}

fn starts_number(before: Option<char>, rest: &str) -> bool {
    let free = before.is_none_or(|letter| letter.is_whitespace() || "([=<>$€£".contains(letter));
    let signed = rest.strip_prefix(['-', '−']).filter(|_| free || before == Some('.'));
    starts_digit(rest) || signed.or(rest.strip_prefix('.').filter(|_| free)).is_some_and(starts_digit)
}

fn number(text: &str) -> (Shape, usize) {
    let digits =
        |from: usize| text[from..].find(|letter: char| !letter.is_ascii_digit()).map_or(text.len(), |n| from + n);
    let mut end = digits(text.chars().next().map_or(0, char::len_utf8));
    let is_date = end == 4 && text[end..].starts_with('-') && digits(5) == 7 && text[7..].starts_with('-');
    while let Some(rest) = text[end..].strip_prefix(['.', ',', ':', '-', '/', ' ', '\u{a0}', '\u{202f}']) {
        let next = text.len() - rest.len();
        let joins = match &text[end..next] {
            "." | "," | ":" => true,
            "-" => is_date,
            "/" => text[..end].contains('/') || text[digits(next)..].starts_with('/'),
            _ => rest.starts_with("000") && digits(next) == next + 3,
        };
        if !joins || !starts_digit(rest) {
            break;
        }
        end = digits(next);
    }
    if text[end..].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
        return (Shape::Word, end + 1 + word_length(&text[end + 1..]));
    }
    (value(&text[..end]).map_or(Shape::Word, Shape::Number), end)
}

/// The value of digits grouped in threes, or not at all.
fn value(written: &str) -> Option<Decimal> {
    let written = written.replace('−', "-");
    let (whole, places) = written.split_once('.').unwrap_or((&written, ""));
    let groups: Vec<&str> = whole.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let grouped = groups.len() == 1 || groups[0] != "0" && groups[1..].iter().all(|group| group.len() == 3);
    let whole = groups.concat();
    let fits =
        whole.len() <= MAX_DIGITS && places.len() <= MAX_PLACES && places.bytes().all(|byte| byte.is_ascii_digit());
    let plain = if places.is_empty() { whole } else { format!("{whole}.{places}") };
    plain.parse().ok().filter(|_| grouped && fits)
}

fn word_length(text: &str) -> usize {
    let letters =
        |from: usize| text[from..].find(|letter: char| !letter.is_alphanumeric()).map_or(text.len(), |n| from + n);
    let mut end = letters(0);
    while let Some(rest) = text[end..].strip_prefix(['-', '\'', '’', '_', '.']) {
        let is_code = starts_digit(rest) && end > 1 && !text[..end].contains(char::is_lowercase);
        if !is_code && (text[end..].starts_with('.') || !rest.starts_with(char::is_alphabetic)) {
            break;
        }
        end = letters(text.len() - rest.len());
    }
    end
}
