//! An LLM's answer, taken out of whatever it or a chat window has put around it.

use super::Note;
use super::lines::{Line, append, untagged};
use super::passages::Passages;
use crate::model::behaviour::syntax::Behaviour;
use crate::model::lexer::{TokenKind, tokens};
use crate::model::syntax::StatementKind;

/// The last line of an answer. Without it there is no telling whether the rest is missing.
pub const END: &str = "@end";
/// Characters of a note that are kept.
const LONGEST_NOTE: usize = 400;

#[derive(Default)]
pub struct Answer {
    pub lines: Vec<Line>,
    pub notes: Vec<(usize, Note, String)>,
    /// Lines that belong to no requirement, or that an LLM may not write. The answer is of no use with them.
    pub strays: Vec<String>,
}

/// The reply without the thinking that local models put in front.
pub fn spoken(reply: &str) -> &str {
    reply.rsplit("</think>").next().unwrap_or_default().trim()
}

/// The lines of the last complete answer, or `None` if there is none.
pub fn block(reply: &str) -> Option<Vec<&str>> {
    let all = spoken(reply).split(['\n', '\r']).map(|line| line.trim().trim_start_matches('\u{feff}'));
    let mut all: Vec<&str> = all.filter(|line| !line.is_empty()).collect();
    let is_end = |line: &&str| untagged(line).1.trim_matches(['`', '*', '.', ' ']).eq_ignore_ascii_case(END);
    let is_fence = |line: &&str| line.starts_with("```") || line.starts_with("~~~");
    all.truncate(all.iter().rposition(is_end)?);
    let earlier = all.iter().rposition(is_end).map(|end| end + 1 + usize::from(all.get(end + 1).is_some_and(is_fence)));
    all.drain(..earlier.unwrap_or(0));
    // An answer can be in several blocks, and a rendered one has lost its fences.
    let mut inside = !all.iter().any(is_fence);
    all.retain(|line| {
        inside ^= is_fence(line);
        inside && !is_fence(line)
    });
    Some(all)
}

impl Answer {
    pub fn read(reply: &str, passages: &Passages) -> Option<Self> {
        let mut answer = Self::default();
        for written in block(reply)? {
            let plain = plain(written);
            let (ids, text) = untagged(&plain);
            let cites: Vec<usize> = ids.iter().filter_map(|id| passages.place(id)).collect();
            let is_statement = tokens(text).first().is_some_and(|first| first.kind == TokenKind::Keyword)
                && Line::new(Vec::new(), text).is_some_and(|line| !matches!(line.kind, StatementKind::Broken(_)));
            if cites.is_empty()
                && !is_statement
                && answer.lines.is_empty()
                && answer.notes.is_empty()
                && !text.contains('=')
            {
                // A greeting, or the label of a rendered block.
                continue;
            }
            if let Some(id) = ids.iter().find(|id| passages.place(id).is_none()) {
                answer.strays.push(format!("`{written}`: there is no requirement {id}."));
            } else if let Some(note) = text.strip_prefix('@') {
                answer.note(&cites, note, written);
            } else {
                append(
                    &mut answer.lines,
                    cites.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect(),
                    text,
                );
            }
        }
        for line in &answer.lines {
            let problem = match line.kind {
                StatementKind::Behaviour(Behaviour::Before { .. } | Behaviour::Carry(..)) => {
                    "test steps and values are not yours to write"
                }
                _ if line.cites.is_empty() && line.declared().is_none() => "it must start with the id of a requirement",
                _ => continue,
            };
            answer.strays.push(format!("`{}`: {problem}.", line.text));
        }
        Some(answer)
    }

    fn note(&mut self, cites: &[usize], note: &str, written: &str) {
        let (name, words) = note.split_at(note.find(|letter: char| !letter.is_alphabetic()).unwrap_or(note.len()));
        let words: String = words.trim_start_matches([' ', ':', '-']).chars().take(LONGEST_NOTE).collect();
        let stop = if words.ends_with(char::is_alphanumeric) { "." } else { "" };
        match Note::named(name) {
            Some(note) => self.notes.extend(cites.iter().map(|at| (*at, note, format!("{words}{stop}")))),
            None => self.strays.push(format!("`{written}`: the notes are @none, @doubt and @unread.")),
        }
    }
}

/// A line without the bullets, brackets and curly quotes that chat windows and LLMs add.
fn plain(line: &str) -> String {
    let line = line.trim_start_matches(['-', '*', '•', ' ']).trim_matches('`');
    let line = match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ids, rest)) => format!("{ids}: {}", rest.trim_start_matches([':', ' '])),
        None => line.to_owned(),
    };
    if line.contains(['"', '@']) { line } else { line.replace(['“', '”', '„'], "\"") }
}
