//! Searches for the shortest sequence that tells a faulty copy from the model.

use super::record::Situation;
use super::walk::Walker;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub enum Search {
    /// These arcs.
    Found(Vec<usize>),
    /// No sequence on the map does.
    Exhausted,
    Stopped,
}

/// Where the model is, and where the faulty copy is if elsewhere.
pub type Pair = (usize, Option<Situation>);

/// The pair and the arc that a pair was reached by, and its distance.
type Way = (Option<(usize, usize)>, usize);

/// Breadth first over pairs of situations, for at most `max_steps` steps and `budget` moves of the faulty copy.
pub fn distinguish(walker: &mut Walker, fault: usize, from: Pair, max_steps: usize, budget: usize) -> Search {
    let map = &walker.study.map;
    let mut pairs: IndexMap<Pair, Way, FxBuildHasher> = IndexMap::from_iter([(from, (None, 0))]);
    let stop = walker.runner.work + budget;
    for at in 0.. {
        let Some(((node, astray), &(_, distance))) = pairs.get_index(at).map(|(pair, way)| (pair.clone(), way)) else {
            break;
        };
        if distance >= max_steps || walker.runner.work > stop {
            return Search::Stopped;
        }
        for index in map.nodes[node].arcs.clone() {
            let arc = &map.arcs[index];
            let Some(next) = walker.follow(fault, astray.as_ref(), (&map.situations[node], &arc.made, &arc.record))
            else {
                let back = std::iter::successors(Some((at, index)), |(pair, _)| pairs[*pair].0);
                let mut way: Vec<usize> = back.map(|(_, arc)| arc).collect();
                way.reverse();
                return Search::Found(way);
            };
            pairs.entry((arc.to, next)).or_insert((Some((at, index)), distance + 1));
        }
    }
    Search::Exhausted
}
