//! Carries hand edits to a model over to a new reading of the requirements.
//!
//! A three-way merge, line by line. It knows that a line is still the same statement when only its
//! requirement was renumbered or moved, or a field renamed, so that inserting a sentence collides with nothing.

use crate::changes::Renames;
use crate::finding::{Finding, Kind, Severity};
use crate::model::lines::{follow, lines, order, renumbering, retag, statement, statements, tags};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    /// The reader's model that the edits were made to.
    pub base: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Merged {
    /// The model to use. Where the two collide it has the hand edit.
    pub text: String,
    pub collisions: Vec<Collision>,
    /// The new reading, but for the old form of each colliding line, so that it still collides after
    /// further edits.
    base: String,
}

/// A line that was changed both by hand and by the requirements; `None` is deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    pub edited: Option<String>,
    pub read: Option<String>,
    /// In the base.
    line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Edited,
    Read,
}

impl Edits {
    pub fn merge(edits: Option<&Self>, reading: &str) -> Merged {
        match edits {
            Some(edits) if edits.base != reading => edits.carry_over(reading, None),
            _ => {
                let text = edits.map_or(reading, |edits| &edits.text).to_owned();
                Merged { text, collisions: Vec::new(), base: reading.to_owned() }
            }
        }
    }

    /// The edits with one collision of `merge` settled.
    pub fn resolve(&self, reading: &str, collision: &Collision, side: Side) -> Option<Self> {
        let merged = self.carry_over(reading, Some((collision.line, side)));
        merged.edited(merged.text.clone())
    }

    fn carry_over(&self, reading: &str, decision: Option<(usize, Side)>) -> Merged {
        let renames = Renames::between(&self.base, reading);
        let [base, edited] = [&self.base, &self.text].map(|text| renames.in_text(text));
        let [base, edited, read] = [&base, &edited, reading].map(lines);
        let in_reading = follow(&statements(&base), &statements(&read), true);
        let renumbered = renumbering(&base, &read, &in_reading);
        let in_edits = follow(&base, &edited, false);
        let added = additions(&edited, &in_edits);
        let known: FxHashSet<&str> = in_reading.iter().flatten().map(|&line| statement(read[line])).collect();
        let new: FxHashSet<&str> = statements(&read).into_iter().filter(|line| !known.contains(line)).collect();
        // A line that was added by hand, and then to the requirements too, is kept once.
        let by_hand = |lines: &[&str]| -> Vec<String> {
            let own = lines.iter().filter(|line| statement(line).is_empty() || !new.contains(statement(line)));
            own.map(|line| retag(line, &renumbered)).collect()
        };

        let (mut text, mut new_base, mut collisions) = (Vec::new(), Vec::new(), Vec::new());
        for (origin, theirs) in order(&in_reading, read.len()) {
            let theirs = theirs.map(|line| read[line].to_owned());
            let Some(line) = origin else {
                new_base.extend(theirs.clone());
                text.extend(theirs);
                continue;
            };
            let mine = in_edits[line].map(|line| retag(edited[line], &renumbered));
            let untouched = in_edits[line].is_some_and(|at| edited[at] == base[line]);
            let meaning = theirs.as_deref().map(statement);
            let side = if untouched {
                Some(Side::Read)
            } else if meaning == Some(statement(base[line])) {
                Some(Side::Edited)
            } else if meaning == mine.as_deref().map(statement) {
                Some(Side::Read)
            } else {
                decision.filter(|(decided, _)| *decided == line).map(|(_, side)| side)
            };
            if side.is_none() {
                collisions.push(Collision { edited: mine.clone(), read: theirs.clone(), line });
            }
            new_base.extend(if side.is_some() { theirs.clone() } else { Some(retag(base[line], &renumbered)) });
            text.extend(by_hand(&added[line].before));
            text.extend(if side == Some(Side::Read) { theirs } else { mine });
            text.extend(by_hand(&added[line].after));
        }
        text.extend(by_hand(&added[base.len()].before));
        let joined = |lines: Vec<String>, like: &str| {
            let closed = !lines.is_empty() && (like.is_empty() || like.ends_with('\n'));
            lines.join("\n") + if closed { "\n" } else { "" }
        };
        Merged { text: joined(text, &self.text), collisions, base: joined(new_base, reading) }
    }
}

impl Merged {
    /// The edits to keep when the user changes this model to `text`.
    pub fn edited(&self, text: String) -> Option<Edits> {
        (text != self.base).then(|| Edits { base: self.base.clone(), text })
    }
}

impl Collision {
    pub fn finding(&self) -> Finding {
        let quoted =
            |line: &Option<String>| line.as_ref().map_or("nothing".to_owned(), |line| format!("“{}”", statement(line)));
        let message = format!(
            "The requirements changed where the model was edited by hand. They now give {}; the edit, which tests follow, has {}.",
            quoted(&self.read),
            quoted(&self.edited)
        );
        let requirements = self.read.as_ref().or(self.edited.as_ref()).map(|line| tags(line)).unwrap_or_default();
        Finding::new(Kind::Conflict, Severity::Error, message)
            .about(&requirements.into_iter().map(str::to_owned).collect::<Vec<_>>())
            .suggest("Choose between the two in the Model tab.")
    }
}

/// Lines that were added by hand around a line of the base.
#[derive(Clone, Default)]
struct Added<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
}

/// One for each line of the base, and one for its end. An `else` stays with the rule that it continues.
fn additions<'a>(edited: &[&'a str], fate: &[Option<usize>]) -> Vec<Added<'a>> {
    let mut added = vec![Added::default(); fate.len() + 1];
    let kept = fate.iter().enumerate().filter_map(|(line, at)| Some((line, (*at)?)));
    let (mut previous, mut next) = (None::<usize>, 0);
    for (line, at) in kept.chain([(fate.len(), edited.len())]) {
        let mut run = &edited[next..at];
        if let Some(previous) = previous {
            let continuing = run.iter().take_while(|line| statement(line).to_lowercase().starts_with("else ")).count();
            added[previous].after = run[..continuing].to_vec();
            run = &run[continuing..];
        }
        added[line].before = run.to_vec();
        (previous, next) = (Some(line), at + 1);
    }
    added
}
