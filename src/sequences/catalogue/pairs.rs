//! Goals about one transition after another.

use super::{Catalogue, Phase, Want};
use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_COMBINATIONS;
use crate::options::Criterion;
use crate::sequences::Study;
use crate::suite::Technique;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

impl Catalogue {
    /// Reversals, and the pairs that the criterion asks for. `changes` has that of each arc.
    pub(super) fn add_sequences(&mut self, study: &Study, changes: &[Option<usize>]) {
        let (map, criterion) = (&study.map, study.design.options.criterion);
        let mut reversed = rustc_hash::FxHashSet::default();
        let mut wanted: IndexSet<(Want, Technique), FxBuildHasher> = IndexSet::default();
        for (arc, first) in map.arcs.iter().zip(changes).filter_map(|(arc, change)| Some((arc, (*change)?))) {
            for (next, second) in
                map.nodes[arc.to].arcs.clone().filter_map(|next| Some((&map.arcs[next], changes[next]?)))
            {
                if next.to == arc.from && arc.from != arc.to && reversed.insert((arc.made.action, next.made.action)) {
                    wanted.insert((Want::Pair(first, second), Technique::Completeness));
                }
                if criterion == Criterion::TransitionPairs && wanted.len() <= MAX_COMBINATIONS {
                    wanted.insert((Want::Pair(first, second), Technique::Sequence));
                }
            }
        }
        let entering = map.entering();
        for state in (0..self.states.names.len()).filter(|_| criterion == Criterion::TransitionStatePairs) {
            let arriving = |arc: &usize| changes[*arc].is_some_and(|change| self.changes[change].to == state);
            let ahead = map.ahead_of(|arc| arriving(&arc), &entering);
            let leading = (0..map.arcs.len())
                .filter(|arc| ahead[map.arcs[*arc].to] || arriving(arc))
                .filter_map(|arc| changes[arc]);
            wanted.extend(leading.map(|change| (Want::Onward(change, state), Technique::Sequence)));
            if wanted.len() > MAX_COMBINATIONS {
                break;
            }
        }
        if wanted.len() > MAX_COMBINATIONS {
            let message =
                format!("“{}” has over {MAX_COMBINATIONS} goals here. They were left out.", criterion.label());
            self.findings
                .push(Finding::new(Kind::Limit, Severity::Error, message).suggest("Choose another criterion."));
            wanted.retain(|(_, technique)| *technique != Technique::Sequence);
        }
        for (want, technique) in wanted {
            let (first, rest) = match want {
                Want::Pair(first, second) if technique == Technique::Completeness => {
                    (first, format!("“{}” undoes that", study.program.actions[self.changes[second].action].name))
                }
                Want::Pair(first, second) => (first, format!("next {}", self.describe(study, second))),
                Want::Onward(first, state) => (first, format!("the test goes on to {}", self.states.names[state])),
                _ => continue,
            };
            let requirements =
                self.find(Want::Change(first)).map_or_else(Vec::new, |goal| self.goals[goal].requirements.clone());
            self.add(
                want,
                (technique, Phase::C),
                format!("{}, and {rest}", self.describe(study, first)),
                &requirements,
            );
        }
    }

    /// The goals that `next` covers because of the changes made before it, the latest last.
    pub fn following(&self, earlier: &[Option<usize>], next: Option<usize>, onward: bool) -> Vec<usize> {
        let Some(next) = next else { return Vec::new() };
        let pair = earlier.last().copied().flatten().map(|last| Want::Pair(last, next));
        let all = earlier.iter().flatten().chain([&next]).take(if onward { usize::MAX } else { 0 });
        pair.into_iter()
            .chain(all.map(|change| Want::Onward(*change, self.changes[next].to)))
            .flat_map(|want| self.goals_of(want))
            .collect()
    }
}
