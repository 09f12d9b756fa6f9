//! Compares a file's pieces with those of the features that they go to, and merges them in.

use super::pieces::{Piece, Slot, pieces, rewritten};
use super::{Imported, Row, State, Target};
use rustc_hash::{FxHashMap, FxHashSet};

/// Tells the records of older copies of a file. Ids such as R1 are in every file, so they alone show nothing.
pub fn is_copy<'a>(own: &'a Imported, incoming: &'a [Piece]) -> impl Fn(&Imported) -> bool + 'a {
    let sums: FxHashMap<&str, &Piece> = incoming.iter().map(|piece| (piece.key.as_str(), piece)).collect();
    move |record| {
        let shared = || record.requirements.iter().filter_map(|(key, sum)| Some((*sums.get(key.as_str())?, sum)));
        let same = shared().filter(|(piece, sum)| piece.sum == **sum && piece.heading.is_none()).count();
        let has_name = record.file == own.file && record.sheet == own.sheet && !own.file.is_empty();
        let ids = shared().filter(|(piece, _)| piece.heading.is_none()).count();
        ids > 0 && (has_name || same > 0 && ids * 2 >= record.requirements.len().min(sums.len()).div_ceil(2))
    }
}

/// A piece of a feature: the index of the one, and of the other.
type Place = (usize, usize);

pub struct Update<'a> {
    incoming: &'a [Piece<'a>],
    targets: &'a [&'a Target],
    /// Each target's pieces, and what follows them.
    present: Vec<(Vec<Piece<'a>>, &'a str)>,
    /// The index of each target's record of an older copy.
    records: Vec<Option<usize>>,
    places: FxHashMap<String, Place>,
    /// The checksum that each piece had in the older copy.
    known: FxHashMap<&'a str, &'a str>,
    /// What came with the older copy, is still there, and is not in this one.
    gone: Vec<Place>,
}

impl<'a> Update<'a> {
    pub fn new(incoming: &'a [Piece<'a>], targets: &'a [&'a Target], is_earlier: &dyn Fn(&Imported) -> bool) -> Self {
        let present: Vec<_> = targets.iter().map(|target| pieces(&target.requirements)).collect();
        let records: Vec<_> = targets.iter().map(|target| target.imports.iter().position(is_earlier)).collect();
        let wanted: FxHashSet<&str> = incoming.iter().map(|piece| piece.key.as_str()).collect();
        let (mut places, mut known, mut gone) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        for (target, (own, _)) in present.iter().enumerate() {
            let record = records[target].into_iter().flat_map(|at| &targets[target].imports[at].requirements);
            let record: Vec<(&str, &str)> = record.map(|(key, sum)| (key.as_str(), sum.as_str())).collect();
            let offered: FxHashSet<&str> = record.iter().map(|(key, _)| *key).collect();
            for (at, piece) in own.iter().enumerate() {
                if !wanted.contains(piece.key.as_str()) {
                    gone.extend(offered.contains(piece.key.as_str()).then_some((target, at)));
                } else if offered.contains(piece.key.as_str()) || targets.len() == 1 {
                    places.entry(piece.key.clone()).or_insert((target, at));
                }
            }
            known.extend(record);
        }
        Self { incoming, targets, present, records, places, known, gone }
    }

    fn piece(&self, (target, at): Place) -> &Piece<'a> {
        &self.present[target].0[at]
    }

    /// One for each incoming piece, then one for each that is gone. Nothing is ticked that would lose the user's work.
    pub fn rows(&self) -> Vec<Row> {
        let row = |piece: &Piece, state, text: &str, old: &str, ticked| Row {
            id: piece.id.clone(),
            is_heading: piece.heading.is_some(),
            state,
            text: text.to_owned(),
            old: old.to_owned(),
            ticked,
        };
        let arriving = self.incoming.iter().map(|new| {
            let old = self.places.get(&new.key).map(|place| self.piece(*place));
            let state = match (old, self.known.get(new.key.as_str())) {
                (None, None) => State::New,
                (None, Some(_)) => State::LeftOut,
                (Some(old), _) if old.sum == new.sum => State::Same,
                (Some(_), Some(sum)) if *sum == new.sum => State::Edited,
                (Some(old), Some(sum)) if *sum == old.sum => State::Changed,
                (Some(old), None) if strsim::sorensen_dice(old.text, new.text) >= 0.7 => State::Changed,
                (Some(_), _) => State::Clash,
            };
            let old = old.filter(|_| state != State::Same).map_or("", |old| old.text);
            row(new, state, new.text, old, matches!(state, State::New | State::Changed))
        });
        // A file that lacks most of the older copy is more likely an excerpt than a newer copy.
        let is_whole = self.gone.len() <= self.places.len().max(self.incoming.len());
        let leaving = self.gone.iter().map(|place| self.piece(*place)).map(|old| {
            row(
                old,
                State::Removed,
                "",
                old.text,
                is_whole && self.known.get(old.key.as_str()) == Some(&old.sum.as_str()),
            )
        });
        arriving.chain(leaving).collect()
    }

    /// The features that change, and the new ones. `sections` is there if each section has a feature of its own.
    pub fn carried_out(
        &self,
        rows: &[Row],
        record: &Imported,
        sections: Option<(&Vec<usize>, &Vec<String>)>,
    ) -> Vec<Target> {
        let mut all: Vec<Target> = self.targets.iter().map(|target| (*target).clone()).collect();
        let mut slots: Vec<Vec<Slot>> =
            self.present.iter().map(|(own, _)| vec![Slot::default(); own.len() + 1]).collect();
        let mut offered: Vec<Vec<(String, String)>> = vec![Vec::new(); all.len()];
        let section = |at: &usize| sections.map_or(0, |(of, _)| of[*at]);
        let indices: Vec<usize> = (0..self.incoming.len()).collect();
        let mut homeless = Vec::new();
        for run in indices.chunk_by(|a, b| section(a) == section(b)) {
            let place = |at: &usize| self.places.get(&self.incoming[*at].key).copied();
            let entry = |at: &usize| (self.incoming[*at].key.clone(), self.incoming[*at].sum.clone());
            let has_content = run.iter().any(|at| rows[*at].ticked && (!rows[*at].is_heading || sections.is_none()));
            // New pieces go before the first that is there already, or else at the end of a feature.
            let (mut home, mut is_after) = match run.iter().find_map(place) {
                Some(first) => (first, false),
                None if sections.is_none() && !all.is_empty() => ((0, slots[0].len() - 1), false),
                None if has_content => {
                    let name = sections.and_then(|(_, names)| names.get(section(&run[0]))).cloned().unwrap_or_default();
                    all.push(Target { name, ..Target::default() });
                    slots.push(vec![Slot::default()]);
                    offered.push(Vec::new());
                    ((all.len() - 1, 0), false)
                }
                None => {
                    homeless.extend(run.iter().map(entry));
                    continue;
                }
            };
            for at in run {
                let (new, row, mut entry) = (&self.incoming[*at], &rows[*at], entry(at));
                if let Some(own) = place(at) {
                    (home, is_after) = (own, true);
                    if row.ticked && row.state != State::Same {
                        slots[own.0][own.1].instead = Some(Some(new));
                    } else if matches!(row.state, State::Changed | State::Clash) {
                        // A change that was not taken is offered again.
                        let Some(sum) = self.known.get(new.key.as_str()) else { continue };
                        (*sum).clone_into(&mut entry.1);
                    }
                } else if row.ticked {
                    let slot = &mut slots[home.0][home.1];
                    if is_after { &mut slot.after } else { &mut slot.before }.push(new);
                }
                offered[home.0].push(entry);
            }
        }
        for (place, row) in self.gone.iter().zip(&rows[self.incoming.len()..]) {
            let key = &self.piece(*place).key;
            if row.ticked {
                slots[place.0][place.1].instead = Some(None);
            } else {
                offered[place.0].push((key.clone(), self.known[key.as_str()].to_owned()));
            }
        }
        offered.first_mut().into_iter().for_each(|first| first.append(&mut homeless));
        for (at, (feature, requirements)) in all.iter_mut().zip(offered).enumerate() {
            let (own, rest) = self.present.get(at).map_or((&[][..], ""), |(own, rest)| (&own[..], *rest));
            if slots[at].iter().any(|slot| slot.instead.is_some() || slot.before.len() + slot.after.len() > 0) {
                feature.requirements = rewritten(own, rest, &slots[at]);
            }
            self.records.get(at).copied().flatten().map(|old| feature.imports.remove(old));
            feature.imports.push(Imported { requirements, ..record.clone() });
        }
        all
    }
}
