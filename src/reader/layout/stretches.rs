//! A text in stretches of whole lines that belong together, such as a requirement with its list.

use super::{Form, Item, items};
use crate::reader::language::Language;
use crate::text::Span;

pub struct Stretch {
    /// Only white space lies between one stretch and the next.
    pub span: Span,
    /// The id that the text gives it.
    pub id: Option<String>,
    /// The words of a heading that has no id, and so stands alone.
    pub heading: Option<Span>,
}

pub fn stretches(text: &str) -> Vec<Stretch> {
    let items = items(Language::of(text), text);
    let mut all: Vec<Stretch> = Vec::new();
    // The first item of the last stretch.
    let mut first = 0;
    for (at, item) in items.iter().enumerate() {
        let done = all.last().map_or(0, |last| last.span.end);
        if item.span.end <= done {
            continue;
        }
        let end = line_end(text, item.span.end);
        if let Some(last) = all.last_mut().filter(|_| item.span.start < done || goes_on(&items[first..=at], first)) {
            last.span.end = end;
            continue;
        }
        // A third-level heading straight above an id is that requirement's title.
        let is_title = |last: &&mut Stretch| last.heading.is_some() && text[last.span.range()].starts_with("### ");
        if let Some(last) =
            all.last_mut().filter(is_title).filter(|_| item.named && item.paragraph == items[first].paragraph)
        {
            *last = Stretch { span: Span::new(last.span.start, end), id: Some(item.id.clone()), heading: None };
            first = at;
            continue;
        }
        let gap = &text[done..item.span.start];
        let blank = &gap[..gap.len() - gap.trim_start().len()];
        all.push(Stretch {
            span: Span::new(done + blank.rfind('\n').map_or(0, |at| at + 1), end),
            id: item
                .named
                .then(|| item.id.clone())
                .filter(|_| !matches!(item.shape, Form::Header(_)) || item.parent.is_none()),
            heading: (item.shape == Form::Heading && !item.named).then_some(item.span),
        });
        first = at;
    }
    all
}

/// Whether the last of the items belongs with the others, the first of which has the index `first`.
fn goes_on(items: &[Item], first: usize) -> bool {
    let [opening, .., item] = items else { return false };
    let previous = &items[items.len() - 2];
    let lead = item.parent.and_then(|parent| items.get(parent.checked_sub(first)?));
    let has_same_id = item.named && opening.named && item.id == opening.id;
    matches!(item.shape, Form::Row(_))
        || has_same_id && (item.paragraph == previous.paragraph || previous.shape == Form::Heading)
        || (has_same_id || !item.named) && lead.is_some_and(|lead| lead.shape != Form::Heading)
}

/// The end of the line, and of any underline after it.
fn line_end(text: &str, at: usize) -> usize {
    let mut lines = text[at..].split('\n');
    let end = at + lines.next().unwrap_or_default().len();
    let is_ruler = |line: &&str| !line.trim().is_empty() && line.chars().all(|letter| "-=_*|:+ \t".contains(letter));
    end + lines.take_while(is_ruler).map(|line| line.len() + 1).sum::<usize>()
}
