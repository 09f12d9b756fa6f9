//! Turns a text and overlapping marks on it into lines of plain pieces.

use casewright::text::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub span: Span,
    pub class: &'static str,
    /// Shown in the margin beside its start.
    pub tag: Option<String>,
}

impl Mark {
    pub fn new(span: Span, class: &'static str) -> Self {
        Self { span, class, tag: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub text: String,
    pub class: String,
    pub tag: Option<String>,
}

pub fn lines(text: &str, mut marks: Vec<Mark>) -> Vec<Vec<Piece>> {
    marks.retain(|mark| text.get(mark.span.range()).is_some_and(|marked| !marked.is_empty()));
    marks.sort_by_key(|mark| mark.span.start);
    let breaks = text.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
    let mut cuts: Vec<usize> = marks.iter().flat_map(|mark| [mark.span.start, mark.span.end]).chain(breaks).collect();
    cuts.extend([0, text.len()]);
    cuts.sort_unstable();
    cuts.dedup();

    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let (mut coming, mut open) = (marks.iter().peekable(), Vec::<&Mark>::new());
    for cut in cuts.windows(2) {
        open.retain(|mark| mark.span.end > cut[0]);
        open.extend(std::iter::from_fn(|| coming.next_if(|mark| mark.span.start == cut[0])));
        match &text[cut[0]..cut[1]] {
            "\n" => lines.push(std::mem::take(&mut line)),
            piece => line.push(Piece {
                text: piece.to_owned(),
                class: open.iter().map(|mark| mark.class).collect::<Vec<_>>().join(" "),
                tag: open.iter().filter(|mark| mark.span.start == cut[0]).find_map(|mark| mark.tag.clone()),
            }),
        }
    }
    lines.push(line);
    lines
}

/// The one stretch in which two texts differ. It carries marks over the keys typed since they were made.
#[derive(Clone, Copy)]
pub struct Change {
    start: usize,
    old_end: usize,
    pub new_end: usize,
}

impl Change {
    pub fn between(old: &str, new: &str) -> Self {
        let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
        let tail: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(same).sum();
        Self { start, old_end: old.len() - tail, new_end: new.len() - tail }
    }

    /// Where a span of the old text is now, unless the change touches it.
    pub fn carry(self, span: Span) -> Option<Span> {
        let moved = |at: usize| at - self.old_end + self.new_end;
        if span.end <= self.start {
            Some(span)
        } else {
            (span.start >= self.old_end).then(|| Span::new(moved(span.start), moved(span.end)))
        }
    }
}
