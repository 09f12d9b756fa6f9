//! A text as the pieces that an import adds, changes or removes one by one.

use crate::reader::stretches;
use crate::text::spaced;
use rustc_hash::FxHashMap;

pub struct Piece<'a> {
    /// The white space before it.
    pub gap: &'a str,
    pub text: &'a str,
    pub id: Option<String>,
    pub heading: Option<&'a str>,
    /// Its id, or for a piece that has none of its own, its checksum. No two in a text have the same.
    pub key: String,
    /// It does not depend on white space.
    pub sum: String,
}

/// The pieces, and what follows the last.
pub fn pieces(text: &str) -> (Vec<Piece<'_>>, &str) {
    let (mut all, mut done) = (Vec::new(), 0);
    let mut seen = FxHashMap::<String, usize>::default();
    for stretch in stretches(text) {
        let own = &text[stretch.span.range()];
        let sum = format!("{:08x}", rawzip::crc32(spaced(own).as_bytes()));
        let name = stretch.id.clone().filter(|id| !seen.contains_key(id)).unwrap_or_else(|| format!("#{sum}"));
        let count = seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = if *count == 1 { name } else { format!("{name}-{count}") };
        let heading = stretch.heading.map(|span| &text[span.range()]);
        all.push(Piece { gap: &text[done..stretch.span.start], text: own, id: stretch.id, heading, key, sum });
        done = stretch.span.end;
    }
    (all, &text[done..])
}

/// For each piece, the section that it is in, and the sections' names.
/// They are cut at the highest headings of which there are several, or else at each id.
pub fn sections(pieces: &[Piece]) -> (Vec<usize>, Vec<String>) {
    let level =
        |piece: &Piece| piece.heading.map(|_| piece.text.trim_start().bytes().take_while(|byte| *byte == b'#').count());
    let cut = [1, 2, 3, 4, 5, 6, 0]
        .into_iter()
        .find(|own| pieces.iter().filter(|piece| level(piece) == Some(*own)).count() > 1);
    let (mut of, mut names) = (Vec::new(), Vec::<String>::new());
    let mut last_id = "";
    for piece in pieces {
        let is_part =
            |id: &&String| id.strip_prefix(last_id).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let name = match (cut, piece.id.as_ref().filter(|id| !is_part(id))) {
            (Some(_), _) => piece.heading.filter(|_| level(piece) == cut).map(str::to_owned),
            (None, Some(id)) => {
                last_id = id;
                let title = piece.text.strip_prefix("###").and_then(|rest| rest.lines().next());
                Some(format!("{id}{}", title.unwrap_or_default()))
            }
            (None, None) => None,
        };
        names.extend(name);
        // What stands before the first section goes with it.
        of.push(names.len().saturating_sub(1));
    }
    (of, names)
}

/// What becomes of one piece of a feature's text, and what is put round it.
#[derive(Clone, Default)]
pub struct Slot<'a> {
    pub before: Vec<&'a Piece<'a>>,
    /// `Some(None)` removes it.
    pub instead: Option<Option<&'a Piece<'a>>>,
    pub after: Vec<&'a Piece<'a>>,
}

/// The text with its slots filled; there is one for each piece, and a last for the end.
pub fn rewritten(pieces: &[Piece], rest: &str, slots: &[Slot]) -> String {
    let mut text = String::new();
    // Whether a blank line must come next, so that the reader does not take two pieces for one.
    let mut apart = false;
    let write = |text: &mut String, apart: bool, gap: &str, own: &str| {
        let is_close = gap.matches('\n').count() < 2;
        text.push_str(if text.is_empty() {
            ""
        } else if apart && is_close || !gap.contains('\n') {
            "\n\n"
        } else {
            gap
        });
        text.push_str(own);
    };
    let is_block = |piece: &Piece| piece.text.contains('\n') || piece.heading.is_some();
    for (at, slot) in slots.iter().enumerate() {
        let old = pieces.get(at);
        let mut gap = old.map(|old| old.gap).or((at > 0).then_some("\n\n"));
        for new in &slot.before {
            write(&mut text, apart, gap.take().unwrap_or(new.gap), new.text);
            apart = false;
        }
        let gap = gap.unwrap_or(if slot.before.last().is_some_and(|last| is_block(last)) { "\n\n" } else { "\n" });
        match (old, slot.instead) {
            (Some(old), None) => write(&mut text, std::mem::take(&mut apart) && old.id.is_none(), gap, old.text),
            (_, Some(Some(new))) => {
                write(&mut text, apart, gap, new.text);
                apart = is_block(new);
            }
            _ => apart |= gap.matches('\n').count() > 1,
        }
        for new in &slot.after {
            write(&mut text, apart && new.id.is_none(), new.gap, new.text);
            apart = is_block(new);
        }
    }
    if pieces.is_empty() { format!("{rest}{text}\n").trim_start_matches('\n').to_owned() } else { text + rest }
}
