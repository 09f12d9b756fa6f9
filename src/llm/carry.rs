//! Carries an LLM's reading over to the text as it is now. A requirement is known by its words, not by its id.

use super::lines::{Line, untagged, written};
use super::numbers::Stated;
use super::passages::Passages;
use super::{Entry, Translation};
use crate::data::{Details, Format};
use crate::model::syntax::{StatementKind, Type};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, VecDeque};

#[derive(Clone)]
pub struct Carried<'a> {
    pub passages: &'a Passages,
    /// By passage: what the LLM made of these same words.
    pub entries: Vec<Option<&'a Entry>>,
    /// The passages that it has not read, and those that shared a statement with one that is gone.
    pub waiting: BTreeSet<usize>,
    slots: Vec<Slot>,
}

#[derive(Clone)]
struct Slot {
    line: Line,
    /// A rule that rested on words that are gone. It keeps its place for its successor, as order matters.
    gone: bool,
    /// Whether it came after the reading was carried over.
    new: bool,
}

impl<'a> Carried<'a> {
    pub fn new(translation: &'a Translation, passages: &'a Passages) -> Self {
        let places = places(translation, passages);
        let mut entries = vec![None; passages.all.len()];
        places.iter().zip(&translation.entries).for_each(|(at, entry)| _ = at.map(|at| entries[at] = Some(entry)));
        let waiting = (0..entries.len()).filter(|at| entries[*at].is_none()).collect();
        let mut carried = Self { passages, entries, waiting, slots: Vec::new() };
        let earlier = translation.entries.iter().zip(places);
        let earlier: FxHashMap<_, _> = earlier.map(|(entry, at)| (entry.id.to_lowercase(), (entry, at))).collect();
        for (ids, text) in translation.model.lines().map(untagged) {
            let cited = ids.iter().filter_map(|id| earlier.get(&id.to_lowercase()));
            let lost: Vec<&Entry> = cited.clone().filter(|(_, at)| at.is_none()).map(|(entry, _)| *entry).collect();
            let renumbered = with_ids(text, |id| Some(&passages.all[earlier.get(&id.to_lowercase())?.1?].id));
            if let Some(line) =
                Line::new(cited.filter_map(|(_, at)| *at).collect(), renumbered.as_deref().unwrap_or(text))
            {
                carried.keep(line, &lost, renumbered.is_none());
            }
        }
        carried
    }

    fn keep(&mut self, mut line: Line, lost: &[&Entry], refers_to_lost: bool) {
        let gone = line.declared().is_none() && (refers_to_lost || !lost.is_empty());
        if gone {
            // A list's lead-in has lost nothing when one of its items goes.
            let leads =
                |at: &usize| !lost.is_empty() && lost.iter().all(|entry| entry.lead == self.passages.all[*at].sums().0);
            self.waiting.extend(line.cites.iter().filter(|at| !leads(at) && !self.passages.all[**at].is_context));
        } else if !lost.is_empty() {
            // There is no telling which of its requirements gave a field its form, so the others are read again.
            let form = |line: &Line| {
                if let StatementKind::Field(field) = &line.kind { Some(field.details.clone()) } else { None }
            };
            let before = form(&line);
            line = without_lost_limits(line, self.passages);
            if form(&line) != before || before.is_some_and(|details| is_moment(&details)) {
                self.waiting.extend(&line.cites);
            }
        }
        self.slots.push(Slot { line, gone, new: false });
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.slots.iter().filter(|slot| !slot.gone).map(|slot| &slot.line)
    }

    pub fn gone(&self) -> impl Iterator<Item = &Line> {
        self.slots.iter().filter(|slot| slot.gone).map(|slot| &slot.line)
    }

    pub fn model(&self) -> String {
        written(self.lines(), self.passages)
    }

    /// Forgets what rests on these passages alone, as they are about to be read again.
    pub fn reopen(&mut self, asked: &BTreeSet<usize>) {
        for slot in self.slots.iter_mut().filter(|slot| slot.line.cites.iter().all(|at| asked.contains(at))) {
            slot.gone = slot.line.declared().is_none();
            slot.line.cites.clear();
        }
    }

    /// Adds a statement. A declaration replaces an earlier one of its name, and a rule takes the place of the one
    /// that it is most like; else it goes where its requirement stands in the text.
    pub fn add(&mut self, mut line: Line) {
        let is_old = |slot: &Slot| !slot.new && !slot.gone;
        let at = if let Some(name) = line.declared() {
            let same = |slot: &&mut Slot| is_old(slot) && slot.line.declared().is_some_and(|own| own == name);
            if let Some(slot) = self.slots.iter_mut().find(same) {
                let others: Vec<usize> =
                    slot.line.cites.iter().copied().filter(|at| !line.cites.contains(at)).collect();
                line.cites.splice(0..0, others);
                return *slot = Slot { line, gone: false, new: true };
            }
            self.slots.iter().rposition(|slot| slot.line.declared().is_some()).map_or(0, |last| last + 1)
        } else if self
            .slots
            .iter()
            .any(|slot| is_old(slot) && slot.line.text == line.text && slot.line.cites == line.cites)
        {
            return;
        } else {
            self.place_for(&line)
        };
        self.slots.insert(at, Slot { line, gone: false, new: true });
    }

    /// Adds a statement after all others.
    pub fn append(&mut self, line: Line) {
        self.slots.push(Slot { line, gone: false, new: true });
    }

    fn place_for(&self, line: &Line) -> usize {
        let subjects = line.subjects();
        let is_akin = |slot: &Slot| slot.line.subjects().iter().any(|subject| subjects.contains(subject));
        let likeness = |at: &usize| (1000.0 * strsim::sorensen_dice(&self.slots[*at].line.text, &line.text)) as u32;
        let vacant =
            (0..self.slots.len()).filter(|at| self.slots[*at].gone && is_akin(&self.slots[*at])).max_by_key(likeness);
        let later = |slot: &Slot| {
            !slot.new
                && !slot.gone
                && slot.line.declared().is_none()
                && slot.line.cites.iter().max() > line.cites.iter().max()
        };
        let wanted = vacant.or_else(|| self.slots.iter().position(later)).unwrap_or(self.slots.len());
        // New statements about one thing keep their own order.
        wanted.max(self.slots.iter().rposition(|slot| slot.new && is_akin(slot)).map_or(0, |last| last + 1))
    }

    /// Gives each declaration that has lost its requirements to the first statement that needs it, or drops it.
    pub fn settle(&mut self) {
        for at in 0..self.slots.len() {
            let line = &self.slots[at].line;
            if let Some(name) = line.declared().filter(|_| line.cites.is_empty()) {
                let user = self.lines().find(|other| other.declared().is_none() && other.uses(&name));
                let cites = user.map(|user| user.cites.clone());
                self.slots[at].gone = cites.is_none();
                self.slots[at].line.cites = cites.unwrap_or_default();
            }
        }
    }
}

/// Where each entry's words now stand. Of several passages with the same words, it takes the first that is free.
fn places(translation: &Translation, passages: &Passages) -> Vec<Option<usize>> {
    let mut free: FxHashMap<(String, String), VecDeque<usize>> = FxHashMap::default();
    for (at, passage) in passages.all.iter().enumerate() {
        free.entry(passage.sums()).or_default().push_back(at);
    }
    translation
        .entries
        .iter()
        .map(|entry| free.get_mut(&(entry.text.clone(), entry.lead.clone()))?.pop_front())
        .collect()
}

/// The text with each `applies(ID)` renumbered, if all of them can be.
fn with_ids<'a>(text: &str, new_id: impl Fn(&str) -> Option<&'a String>) -> Option<String> {
    let mut parts = text.split("applies(");
    let mut new = parts.next()?.to_owned();
    for part in parts {
        let (id, rest) = part.split_once(')')?;
        new.extend(["applies(", new_id(id.trim())?, ")", rest]);
    }
    Some(new)
}

fn is_moment(details: &Details) -> bool {
    matches!(details.format, Some(Format::Moment(_)))
}

/// Other statements still need a declaration, but no test may rest on a limit whose words are gone.
fn without_lost_limits(line: Line, passages: &Passages) -> Line {
    let mut kind = line.kind.clone();
    let StatementKind::Field(field) = &mut kind else { return line };
    let Details { format, options, classes, .. } = std::mem::take(&mut field.details);
    field.details = Details { format, options, classes, ..Details::default() };
    let (Type::Number { range, .. } | Type::Text(range)) = &mut field.kind else { return Line::of(line.cites, kind) };
    let unfounded = Stated::new(passages).invented(&line);
    for bound in [&mut range.low, &mut range.high] {
        bound.take_if(|bound| {
            line.cites.is_empty() || is_moment(&field.details) || unfounded.contains(&bound.value.abs())
        });
    }
    Line::of(line.cites, kind)
}
