//! Walks the map from goal to nearest goal, starting a new test before one gets too long for a person to run.

use super::Study;
use super::catalogue::{Catalogue, Want};
use crate::model::behaviour::syntax::NodeKind;
use crate::options::Criterion;
use fixedbitset::FixedBitSet;
use std::collections::VecDeque;

/// A test may be this many steps longer than the shortest way to its last goal.
pub const SLACK: usize = 10;

struct Tour<'a> {
    study: &'a Study<'a>,
    catalogue: &'a Catalogue,
    open: FixedBitSet,
    onward: bool,
    /// For each change, the goals that begin with it.
    begun_by: Vec<Vec<usize>>,
    /// For each state that an onward goal names: from which situations it can be reached.
    ahead: Vec<Vec<bool>>,
    /// The arcs of the test in hand, and their changes.
    arcs: Vec<usize>,
    changes: Vec<Option<usize>>,
}

/// Sequences of arcs that together cover the goals in `open` that the map has.
pub fn tour(
    study: &Study,
    catalogue: &Catalogue,
    open: FixedBitSet,
    progress: &mut dyn FnMut(usize),
) -> Vec<Vec<usize>> {
    let (map, onward) = (&study.map, study.design.options.criterion == Criterion::TransitionStatePairs);
    let mut begun_by = vec![Vec::new(); catalogue.changes.len()];
    for at in open.ones() {
        if let Want::Pair(change, _) | Want::Onward(change, _) = catalogue.goals[at].want {
            begun_by[change].push(at);
        }
    }
    let entering = map.entering();
    let ahead = (0..catalogue.states.names.len()).filter(|_| onward).map(|state| {
        let arriving =
            |arc: usize| catalogue.arcs[arc].change.is_some_and(|change| catalogue.changes[change].to == state);
        map.ahead_of(arriving, &entering)
    });
    let mut tour = Tour {
        study,
        catalogue,
        open,
        onward,
        begun_by,
        ahead: ahead.collect(),
        arcs: Vec::new(),
        changes: Vec::new(),
    };
    let mut tests = Vec::new();
    loop {
        while tour.extend() {}
        if tour.arcs.is_empty() {
            return tests;
        }
        to_the_end(study, tour.end()).into_iter().for_each(|arc| tour.take(arc));
        tests.push(std::mem::take(&mut tour.arcs));
        tour.changes.clear();
        progress(tour.open.count_ones(..));
    }
}

impl Tour<'_> {
    fn end(&self) -> usize {
        self.arcs.last().map_or(0, |arc| self.study.map.arcs[*arc].to)
    }

    fn take(&mut self, arc: usize) {
        let shown = &self.catalogue.arcs[arc];
        let following = self.catalogue.following(&self.changes, shown.change, self.onward);
        shown.goals.iter().chain(&following).for_each(|goal| self.open.remove(*goal));
        self.arcs.push(arc);
        self.changes.push(shown.change);
    }

    /// How many open goals an arc covers, if it is taken next (`at_once`) or after some others.
    fn gain(&self, arc: usize, at_once: bool) -> usize {
        let shown = &self.catalogue.arcs[arc];
        let following = if at_once || self.onward {
            self.catalogue.following(&self.changes, shown.change, self.onward)
        } else {
            Vec::new()
        };
        let counts = |goal: &&usize| at_once || !matches!(self.catalogue.goals[**goal].want, Want::Pair(..));
        shown.goals.iter().chain(following.iter().filter(counts)).filter(|goal| self.open[**goal]).count()
    }

    /// Whether an arc is the first half of an open goal whose second half can follow.
    fn begins(&self, arc: usize) -> bool {
        let (map, to) = (&self.study.map, self.study.map.arcs[arc].to);
        let begun = self.catalogue.arcs[arc].change.iter().flat_map(|change| &self.begun_by[*change]);
        begun.filter(|goal| self.open[**goal]).any(|goal| match self.catalogue.goals[*goal].want {
            Want::Pair(_, second) => {
                map.nodes[to].arcs.clone().any(|next| self.catalogue.arcs[next].change == Some(second))
            }
            Want::Onward(_, state) => self.ahead[state][to],
            _ => false,
        })
    }

    /// Goes on to the nearest open goal, and says whether there was one.
    fn extend(&mut self) -> bool {
        let (map, length) = (&self.study.map, self.arcs.len());
        let process = self.study.program.machine.is_process();
        let short =
            |arc: usize, distance: usize| process || length + distance <= map.nodes[map.arcs[arc].from].depth + SLACK;
        // Refusals lead nowhere, so of two equal arcs the one that stays is taken first.
        let worth = |arc: usize, distance: usize| match short(arc, distance) {
            true => {
                (2 * self.gain(arc, distance == 0)).max(usize::from(self.begins(arc)))
                    * (1 + usize::from(map.arcs[arc].from == map.arcs[arc].to) * 100)
            }
            false => 0,
        };
        let Some(way) = nearest(self.study, self.end(), worth) else { return false };
        let open = self.open.count_ones(..);
        way.into_iter().for_each(|arc| self.take(arc));
        if self.open.count_ones(..) == open {
            let rest = nearest(self.study, self.end(), |arc, distance| self.gain(arc, distance == 0));
            rest.into_iter().flatten().for_each(|arc| self.take(arc));
        }
        if self.open.count_ones(..) == open {
            self.arcs.truncate(length);
            self.changes.truncate(length);
        }
        self.arcs.len() > length
    }
}

/// The way to the arc of greatest `worth` among the nearest that have any. `worth` is also told the distance.
pub fn nearest(study: &Study, from: usize, worth: impl Fn(usize, usize) -> usize) -> Option<Vec<usize>> {
    let map = &study.map;
    let mut reached_by = rustc_hash::FxHashMap::from_iter([(from, None)]);
    let mut queue = VecDeque::from([(from, 0)]);
    let mut best: Option<(usize, usize, usize)> = None;
    while let Some((node, distance)) =
        queue.pop_front().filter(|(_, distance)| best.is_none_or(|best| best.0 == *distance))
    {
        for arc in map.nodes[node].arcs.clone() {
            let worth = worth(arc, distance);
            if worth > best.map_or(0, |best| best.1) {
                best = Some((distance, worth, arc));
            }
            reached_by.entry(map.arcs[arc].to).or_insert_with(|| {
                queue.push_back((map.arcs[arc].to, distance + 1));
                Some(arc)
            });
        }
    }
    let mut way: Vec<usize> = std::iter::successors(Some(best?.2), |arc| reached_by[&map.arcs[*arc].from]).collect();
    way.reverse();
    Some(way)
}

/// Whether every path of a process has ended there.
pub fn has_ended(study: &Study, places: &[usize]) -> bool {
    let machine = study.program.machine;
    machine.is_process() && places.iter().all(|place| machine.places[*place].kind == Some(NodeKind::End))
}

/// The arcs that bring a process to its end; none if it cannot get there, or is no process.
pub fn to_the_end(study: &Study, from: usize) -> Vec<usize> {
    let ended = |node: usize| has_ended(study, &study.map.situations[node].places);
    if !study.program.machine.is_process() || ended(from) {
        return Vec::new();
    }
    nearest(study, from, |arc, _| usize::from(ended(study.map.arcs[arc].to))).unwrap_or_default()
}
