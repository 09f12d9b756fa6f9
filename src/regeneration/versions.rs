//! The earlier versions of a feature, each kept as what sets it apart from the next.

use super::Generated;
use crate::limits::{MAX_VERSION_BYTES, MAX_VERSIONS};
use crate::options::Options;
use crate::suite::{Test, last_number};
use rustc_hash::FxHashMap;

/// The versions of even a small feature may take this many bytes.
const LEAST_ROOM: usize = 3_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// When it was replaced, in seconds since 1970.
    pub until: u64,
    pub requirements: Vec<Piece<String>>,
    pub model: Vec<Piece<String>>,
    pub options: Options,
    pub tests: Vec<Piece<Test>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece<T> {
    /// These of the next version, the end excluded.
    Same(usize, usize),
    Own(T),
}

impl Generated {
    /// `next` with this one's earlier versions, and its record of ids. With a time, this becomes a version too.
    pub fn followed_by(&self, next: Self, time: Option<u64>) -> Self {
        let mut earlier = self.earlier.clone();
        let differs = (&self.requirements, &self.model, &self.tests) != (&next.requirements, &next.model, &next.tests);
        match time.filter(|_| differs && !self.tests.is_empty()) {
            Some(until) => earlier.insert(0, Version::of(self, &next, until)),
            None if differs => {
                earlier.iter_mut().take(1).for_each(|last| *last = Version::of(&last.before(self), &next, last.until))
            }
            None => {}
        }
        let own = next.requirements.len() + next.model.len() + next.tests.iter().map(size).sum::<usize>();
        // The last version matters most where most was deleted.
        let mut room = own.max(earlier.first().map_or(0, Version::size)).clamp(LEAST_ROOM, MAX_VERSION_BYTES);
        let fitting = earlier
            .iter()
            .take(MAX_VERSIONS)
            .take_while(|each| room.checked_sub(each.size()).inspect(|left| room = *left).is_some());
        earlier.truncate(fitting.count());
        let issued = Some(self.last_number().max(next.last_number())).filter(|last| *last > last_number(&next.tests));
        Self { earlier, issued: issued.unwrap_or(0), ..next }
    }

    /// The earlier versions in full, the latest first, each with the time at which it was replaced.
    pub fn versions(&self) -> Vec<(u64, Self)> {
        let mut all: Vec<(u64, Self)> = Vec::new();
        for version in &self.earlier {
            all.push((version.until, version.before(all.last().map_or(self, |(_, next)| next))));
        }
        all
    }
}

fn lines(text: &str) -> Vec<String> {
    text.split('\n').map(str::to_owned).collect()
}

/// About what a test takes in storage.
fn size(test: &Test) -> usize {
    let values = test.steps.iter().flat_map(|step| step.inputs.values().chain(step.expected.values()));
    let words = test.hand.title.len() + test.hand.note.len();
    20 + words + test.steps.len() * 50 + values.map(|value| value.to_string().len() + 3).sum::<usize>()
}

impl Version {
    fn of(own: &Generated, next: &Generated, until: u64) -> Self {
        let text = |own, next| pieces(&lines(own), &lines(next), |line| line);
        Self {
            until,
            requirements: text(&own.requirements, &next.requirements),
            model: text(&own.model, &next.model),
            options: own.options.clone(),
            tests: pieces(&own.tests, &next.tests, |test| &test.id),
        }
    }

    fn before(&self, next: &Generated) -> Generated {
        Generated {
            requirements: joined(&self.requirements, lines(&next.requirements)).join("\n"),
            model: joined(&self.model, lines(&next.model)).join("\n"),
            options: self.options.clone(),
            tests: joined(&self.tests, next.tests.clone()),
            ..Generated::default()
        }
    }

    fn size(&self) -> usize {
        fn sum<T>(pieces: &[Piece<T>], size: fn(&T) -> usize) -> usize {
            pieces.iter().map(|piece| if let Piece::Own(own) = piece { size(own) } else { 10 }).sum()
        }
        100 + sum(&self.requirements, String::len) + sum(&self.model, String::len) + sum(&self.tests, size)
    }
}

/// Each of `next` is used at most once.
fn pieces<T: Clone + PartialEq>(own: &[T], next: &[T], name: fn(&T) -> &String) -> Vec<Piece<T>> {
    let mut places: FxHashMap<&String, Vec<usize>> = FxHashMap::default();
    next.iter().enumerate().rev().for_each(|(at, each)| places.entry(name(each)).or_default().push(at));
    let mut pieces = Vec::new();
    for each in own {
        match (places.get_mut(name(each)).and_then(Vec::pop).filter(|at| next[*at] == *each), pieces.last_mut()) {
            (Some(at), Some(Piece::Same(_, end))) if *end == at => *end += 1,
            (Some(at), _) => pieces.push(Piece::Same(at, at + 1)),
            (None, _) => pieces.push(Piece::Own(each.clone())),
        }
    }
    pieces
}

/// Takes nothing twice, so that no file can make its versions grow beyond its own size.
fn joined<T: Clone>(pieces: &[Piece<T>], next: Vec<T>) -> Vec<T> {
    let (mut next, mut all): (Vec<Option<T>>, _) = (next.into_iter().map(Some).collect(), Vec::new());
    for piece in pieces {
        match piece {
            Piece::Same(from, to) => all.extend(next.get_mut(*from..*to).into_iter().flatten().map_while(Option::take)),
            Piece::Own(own) => all.push(own.clone()),
        }
    }
    all
}
