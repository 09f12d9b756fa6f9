//! Splits a model text into tokens, for the parser and for highlighting.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A requirement id at the start of a line.
    Tag,
    Keyword,
    Word,
    Quoted,
    Number,
    /// A date or a time.
    Moment,
    Symbol,
    Comment,
    LineBreak,
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

/// Keywords wherever they stand.
const RESERVED: [&str; 8] = ["and", "or", "not", "if", "then", "else", "mod", "while"];
/// Keywords only as the first word of a statement.
const OPENERS: [&str; 25] = [
    "input",
    "output",
    "hidden",
    "require",
    "never",
    "test",
    "option",
    "otherwise",
    "except",
    "state",
    "initially",
    "action",
    "once",
    "on",
    "node",
    "flow",
    "publish",
    "unpublish",
    "given",
    "before",
    "carry",
    "combine",
    "prefer",
    "alias",
    "seed",
];
const SYMBOLS: [&str; 28] = [
    "=>", "->", "..", "<=", ">=", "!=", "<>", "==", "+=", "-=", "*=", "≤", "≥", "≠", "=", "<", ">", "+", "-", "*", "/",
    "%", "(", ")", ",", ":", "|", "?",
];

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Every token, in order; only white space lies between them.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut all = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        lex_line(line, start, &mut all);
        start += line.len();
    }
    all
}

fn lex_line<'a>(line: &'a str, offset: usize, all: &mut Vec<Token<'a>>) {
    let tags_end = tags_end(line);
    let mut at = 0;
    let mut opening = true;
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        if first != '\n' && (first.is_whitespace() || first == '\u{feff}') {
            at += first.len_utf8();
            continue;
        }
        let (mut kind, length) = if at < tags_end && is_tag_letter(first) {
            (TokenKind::Tag, run(rest, is_tag_letter))
        } else {
            scan(rest, first)
        };
        let text = &rest[..length];
        if kind == TokenKind::Word && (is_one_of(text, &RESERVED) || opening && is_one_of(text, &OPENERS)) {
            kind = TokenKind::Keyword;
        }
        opening &= at < tags_end;
        all.push(Token { kind, text, span: Span::new(offset + at, offset + at + length) });
        at += length;
    }
}

fn scan(rest: &str, first: char) -> (TokenKind, usize) {
    match first {
        '\n' => (TokenKind::LineBreak, 1),
        '#' => (TokenKind::Comment, rest.trim_end().len()),
        '"' => quoted_length(rest).map_or((TokenKind::Invalid, rest.trim_end().len()), |n| (TokenKind::Quoted, n)),
        '0'..='9' => moment_length(rest).map_or((TokenKind::Number, number_length(rest)), |n| (TokenKind::Moment, n)),
        _ if is_word_letter(first) => (TokenKind::Word, word_length(rest)),
        _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => (TokenKind::Symbol, symbol.len()),
            None => (TokenKind::Invalid, first.len_utf8()),
        },
    }
}

pub fn is_tag_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "-_.§".contains(letter)
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The end of a leading `R1:` or `R1, R2:`, or 0.
fn tags_end(line: &str) -> usize {
    let is_tag = |tag: &str| !tag.is_empty() && tag.chars().all(is_tag_letter);
    match line.split_once(':') {
        Some((head, _)) if head.trim_start_matches('\u{feff}').split(',').map(str::trim).all(is_tag) => head.len() + 1,
        _ => 0,
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let whole = run(text, |c| c.is_ascii_digit());
    match text[whole..].strip_prefix('.').map(|rest| run(rest, |c| c.is_ascii_digit())) {
        Some(places) if places > 0 => whole + 1 + places,
        _ => whole,
    }
}

/// In these shapes, 0 stands for any digit. A month must be one, since `2000-50` is a difference.
fn moment_length(text: &str) -> Option<usize> {
    let shapes =
        ["0000-00-00 00:00", "0000-00-00T00:00", "0000-00-00", "0000-W00", "1900-00", "2000-00", "00:00", "0:00"];
    let fits = |shape: &&str| {
        let same = |(wanted, byte): (u8, u8)| wanted == byte || wanted == b'0' && byte.is_ascii_digit();
        let rest = text.get(shape.len()..).filter(|_| shape.bytes().zip(text.bytes()).all(same));
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            && (shape.len() != 7 || ("01"..="12").contains(&&text[5..7]))
    };
    shapes.into_iter().find(fits).map(str::len)
}

fn word_length(text: &str) -> usize {
    let mut length = run(text, is_word_letter);
    while let Some(rest) = text[length..].strip_prefix(['-', '\'', '’']) {
        if !rest.starts_with(char::is_alphabetic) {
            break;
        }
        length = text.len() - rest.len() + run(rest, is_word_letter);
    }
    length
}

pub fn quoted_length(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += text[at..].find('"')? + 1;
        if !text[at..].starts_with('"') {
            return Some(at);
        }
        at += 1;
    }
}
