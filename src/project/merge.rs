//! Carries hand edits to a model over to a new reading of the requirements.
//!
//! A three-way merge, line by line. It knows that a line is still the same statement when only its
//! requirement was renumbered or moved, so that inserting a sentence collides with nothing.

use crate::finding::{Finding, Kind, Severity};
use crate::model::lexer::{TokenKind, tokens};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// How far ahead a changed line looks for its new form, and how alike the two must be.
const LOOK_AHEAD: usize = 30;
const LIKENESS: f64 = 0.6;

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
        let [base, edited, read] = [&self.base, &self.text, reading].map(lines);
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

fn lines(text: &str) -> Vec<&str> {
    text.split_terminator('\n').collect()
}

fn tags(line: &str) -> Vec<&str> {
    tokens(line).into_iter().filter(|token| token.kind == TokenKind::Tag).map(|token| token.text).collect()
}

/// The line without the requirement ids in front.
fn statement(line: &str) -> &str {
    line.split_once(':').filter(|_| !tags(line).is_empty()).map_or(line, |(_, rest)| rest).trim()
}

fn statements<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| statement(line)).collect()
}

/// For each old line, the new line that it is or has become.
fn follow(old: &[&str], new: &[&str], may_move: bool) -> Vec<Option<usize>> {
    let changes = capture_diff_slices(Algorithm::Patience, old, new);
    let mut fate = vec![None; old.len()];
    let mut taken = vec![false; new.len()];
    for change in changes.iter().filter(|change| matches!(change, DiffOp::Equal { .. })) {
        for (from, to) in change.old_range().zip(change.new_range()) {
            (fate[from], taken[to]) = (Some(to), true);
        }
    }
    if may_move {
        let mut free: FxHashMap<&str, usize> =
            (0..new.len()).filter(|&to| !taken[to]).map(|to| (new[to], to)).collect();
        for (line, fate) in old.iter().zip(&mut fate).filter(|(_, fate)| fate.is_none()) {
            *fate = free.remove(line).inspect(|&to| taken[to] = true);
        }
    }
    for change in changes.iter().filter(|change| matches!(change, DiffOp::Replace { .. })) {
        let from: Vec<usize> = change.old_range().filter(|&from| fate[from].is_none()).collect();
        let to: Vec<usize> = change.new_range().filter(|&to| !taken[to]).collect();
        let likeness = |a: usize, b: usize| strsim::sorensen_dice(old[from[a]], new[to[b]]);
        for (a, b) in pair(from.len(), to.len(), likeness) {
            fate[from[a]] = Some(to[b]);
        }
    }
    fate
}

/// Pairs the old lines of a changed block with its new ones, in order.
fn pair(old: usize, new: usize, likeness: impl Fn(usize, usize) -> f64) -> Vec<(usize, usize)> {
    if (old, new) == (1, 1) {
        return vec![(0, 0)];
    }
    let mut pairs = Vec::new();
    let mut next = 0;
    for from in 0..old {
        let candidates = (next..new.min(next + LOOK_AHEAD)).rev().map(|to| (likeness(from, to), to));
        let Some((score, to)) = candidates.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        if score >= LIKENESS && (from + 1..old.min(from + LOOK_AHEAD)).all(|later| likeness(later, to) <= score) {
            pairs.push((from, to));
            next = to + 1;
        }
    }
    pairs
}

/// The new id of each requirement that has a line in both readings.
fn renumbering<'a>(base: &[&'a str], read: &[&'a str], fate: &[Option<usize>]) -> FxHashMap<&'a str, &'a str> {
    let pairs = base.iter().zip(fate).filter_map(|(old, fate)| Some((tags(old), tags(read[(*fate)?]))));
    pairs.filter(|(old, new)| old.len() == new.len()).flat_map(|(old, new)| old.into_iter().zip(new)).collect()
}

/// The line with new requirement ids, in front and in `applies(…)`.
fn retag(line: &str, renumbered: &FxHashMap<&str, &str>) -> String {
    let all = tokens(line);
    let mut line = line.to_owned();
    for (index, token) in all.iter().enumerate().rev() {
        let cited = index >= 2 && all[index - 2].text.eq_ignore_ascii_case("applies") && all[index - 1].text == "(";
        if let Some(new) = renumbered.get(token.text).filter(|_| cited || token.kind == TokenKind::Tag) {
            line.replace_range(token.span.range(), new);
        }
    }
    line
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

/// Lines as (in the base, in the reading), in the reading's order. A line that the reading has lost
/// follows the one that it followed before.
fn order(fate: &[Option<usize>], read: usize) -> Vec<(Option<usize>, Option<usize>)> {
    let mut origin = vec![None; read];
    let mut lost = vec![Vec::new(); read + 1];
    let mut anchor = 0;
    for (line, fate) in fate.iter().enumerate() {
        match *fate {
            Some(to) => (origin[to], anchor) = (Some(line), to + 1),
            None => lost[anchor].push((Some(line), None)),
        }
    }
    let kept = |to: usize| origin.get(to).map(|&line| (line, Some(to)));
    lost.into_iter().enumerate().flat_map(|(to, lost)| lost.into_iter().chain(kept(to))).collect()
}
