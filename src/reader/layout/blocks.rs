//! Joins wrapped lines, and settles what a line is where that depends on its neighbours.

use super::lines::{Kind, Line, lines};
use crate::reader::grammar::{instruction, verb_at};
use crate::reader::language::{Class as C, Language};
use crate::reader::tokens::tokens;
use crate::reader::words::{AUXILIARIES, CONNECTORS, RELATIONS, Word, Words};
use rustc_hash::FxHashSet;

/// A line of this many bytes may have been wrapped.
const FULL_LINE: usize = 60;
const LONGEST_PARAGRAPH: usize = 8;
const LONGEST_TITLE: usize = 7;

pub struct Block {
    pub line: Line,
    pub paragraph: usize,
    pub opens_table: bool,
}

impl Block {
    /// A block belongs to the open one before it that is less deep.
    pub fn depth(&self) -> usize {
        let indent = 4 * self.line.indent;
        match self.line.kind {
            Kind::Heading => 0,
            Kind::Row(_) => usize::MAX,
            Kind::Bullet => indent + 3,
            Kind::Numbered => indent + 2,
            _ => indent + 1,
        }
    }
}

pub fn blocks(language: &Language, text: &str) -> Vec<Block> {
    let words = |line: &Line| match language.lexicon {
        Some(lexicon) => crate::reader::gloss::line(lexicon, &text[line.span.range()]),
        None => tokens(language, &text[line.span.range()], 0),
    };
    let mut all: Vec<Block> = Vec::new();
    let mut numbers = FxHashSet::default();
    let (mut paragraph, mut in_table) = (0, false);
    // An id that stood alone, and whether text has followed it.
    let mut standing: Option<(String, bool)> = None;
    let mut previous: Option<Line> = None;
    // The last "§ 5", whose numbered paragraphs are §5.1, §5.2, ….
    let mut section: Option<String> = None;
    for mut line in lines(text) {
        if line.kind == Kind::Blank {
            standing = standing.filter(|(_, used)| !used);
            (paragraph, previous, in_table) = (paragraph + 1, None, false);
            continue;
        }
        if line.kind == Kind::Heading || line.id.as_ref().is_some_and(|id| id.starts_with('§')) {
            section = line.id.clone().filter(|id| id.starts_with('§') && !id.contains('.'));
        } else if let Some(section) = section.as_ref().filter(|_| line.kind == Kind::Numbered) {
            line.id = line.id.map(|id| format!("{section}.{}", &id[1..]));
        }
        if line.kind == Kind::Numbered && !numbers.insert(line.id.clone()) {
            line.id = None;
        }
        if line.id.is_some() || line.kind == Kind::Heading {
            let alone = line.span.start == line.span.end || line.kind == Kind::Heading;
            standing = line.id.clone().filter(|_| alone).map(|id| (id, false));
        }
        if line.kind == Kind::Ruler || line.span.start == line.span.end {
            previous = None;
            continue;
        }
        let plain = line.kind == Kind::Text && line.id.is_none();
        let before = previous
            .replace(line.clone())
            .filter(|before| plain && !matches!(before.kind, Kind::Heading | Kind::Row(_)));
        if let (Some(before), Some(last)) = (before, all.last_mut()) {
            let ended = text[before.span.range()].ends_with(['.', '!', '?']);
            let hangs = (last.line.kind != Kind::Text || last.line.id.is_some()) && line.indent > last.line.indent;
            // An item that ends in its verb is complete, so a capital on the margin starts a sentence.
            let opens = text[line.span.range()]
                .trim_start_matches(|mark: char| !mark.is_alphanumeric())
                .starts_with(char::is_uppercase);
            let leaves_list = language.lexicon.is_some() && last.line.kind == Kind::Bullet && opens;
            if if ended || leaves_list {
                hangs
            } else {
                wraps(&words(&before), &words(&line), before.span.range().len(), is_closed(&text[line.span.start..]))
            } {
                last.line.span.end = line.span.end;
                continue;
            }
        }
        if let Some((id, used)) = standing.as_mut().filter(|_| line.id.is_none()) {
            (line.id, *used) = (Some(id.clone()), true);
        }
        let is_row = matches!(line.kind, Kind::Row(_));
        all.push(Block { line, paragraph, opens_table: is_row && !in_table });
        in_table = is_row;
    }
    for block in all.iter_mut().filter(|block| block.line.kind == Kind::Text && block.line.indent == 0) {
        if !text[block.line.span.range()].ends_with('.') && is_title(&words(&block.line)) {
            block.line.kind = Kind::Heading;
        }
    }
    all
}

/// Whether the second line goes on with the first, which has no full stop.
fn wraps(first: &[Word], second: &[Word], length: usize, is_closed: bool) -> bool {
    let dangling = first.ends(&[C::Determiner, C::Preposition, C::If, C::Then, C::Relative, C::Plus, C::Minus, C::Not])
        || first.ends(&CONNECTORS)
        || first.ends(&AUXILIARIES)
        || first.ends(&RELATIONS);
    let scenario = first.starts(&[C::LeadingIf, C::And]) && second.starts(&[C::If]) && !first.has(C::Then);
    // Where every noun has a capital, only a full line before it and a stop after it show that it goes on.
    let is_noun = |word: &Word| {
        word.origin.as_ref().is_some_and(|origin| origin.is_noun) && length >= FULL_LINE * 3 / 4 && is_closed
    };
    let lower = second.first().is_some_and(|word| !word.text.starts_with(char::is_uppercase) || is_noun(word));
    let alike = first.starts(&[C::If]) && second.starts(&[C::If]) || first.has(C::Colon) && second.has(C::Colon);
    let runs_on = lower
        && !alike
        && (length >= FULL_LINE
            || second.first().is_some_and(is_noun)
            || second.has(C::Stop)
            || first.starts(&[C::If]) && !first.has(C::Then));
    let story = first.starts(&[C::Story, C::Wish]) && second.starts(&[C::Wish, C::Reason]);
    // A full line in which a sentence has ended is running text.
    let is_prose = length >= FULL_LINE && first.has(C::Stop) && is_closed && !second.starts(&[C::If]);
    !first.ends(&[C::Colon])
        && (dangling || scenario || story || runs_on || is_prose || second.starts(&[C::And, C::Or, C::Then]))
}

/// Whether one of the next few lines ends in a full stop.
fn is_closed(text: &str) -> bool {
    text.lines()
        .take(LONGEST_PARAGRAPH)
        .map(str::trim_end)
        .take_while(|line| !line.is_empty())
        .any(|line| line.ends_with('.'))
}

fn is_title(words: &[Word]) -> bool {
    let states_something = words.has_digits()
        || words.has_any(&[C::Colon, C::If, C::Otherwise, C::Stop, C::Free, C::Testing])
        || words.has(C::Open) && words.has(C::Comma)
        || verb_at(words).is_some_and(|at| at + 1 < words.len());
    words.len() <= LONGEST_TITLE && !states_something && instruction(words).is_none()
}
