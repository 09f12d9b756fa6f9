//! Maps the situations that a machine can reach, nearest first.

use super::moves::Menu;
use super::program::Program;
use super::record::{Move, Reaction, Record, Situation};
use super::run::Runner;
use crate::limits::MAX_SEQUENCE;
use crate::options::Effort;
use crate::techniques::Design;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::mem::Discriminant;
use std::ops::Range;

/// At normal effort every move is followed until there are this many, and a few for each step and state.
const THOROUGH_ARCS: usize = 5_000;
/// From then on only moves that make progress are followed, until there are this many times as many.
const GUIDED_FACTOR: usize = 5;
const MAX_ARCS: usize = 400_000;
/// How many moves are followed after something has happened for the first time.
const AFTERMATH: u8 = 3;

/// Situation 0 is the start.
pub struct Map {
    pub situations: IndexSet<Situation, FxBuildHasher>,
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
    /// The first of each kind of move whose outcome is not stated, with the situation that it was tried in.
    pub unstated: Vec<(usize, Move, Reaction)>,
    /// The flows that are taken before the first action.
    pub opening: Vec<usize>,
    /// Whether the search stopped with situations left to follow.
    pub bounded: bool,
    /// Whether the map has every situation and every valid move, so that what is not in it is impossible.
    pub complete: bool,
}

pub struct Node {
    pub depth: usize,
    /// The last arc of a shortest way here.
    pub reached_by: Option<usize>,
    pub arcs: Range<usize>,
}

pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub made: Move,
    pub record: Record,
}

impl Map {
    pub fn new(design: &mut Design, program: &Program) -> Self {
        let menu = Menu::new(design, program);
        let runner = Runner::new(program, &design.logic.terms);
        let start = runner.start();
        let mut map = Self {
            situations: IndexSet::from_iter([start.after]),
            nodes: vec![Node { depth: 0, reached_by: None, arcs: 0..0 }],
            arcs: Vec::new(),
            unstated: Vec::new(),
            opening: start.fired,
            bounded: false,
            complete: menu.complete,
        };
        let thorough = thorough_arcs(program, design.options.effort);
        let mut search = Search {
            menu,
            runner,
            progress: Progress::default(),
            credits: vec![AFTERMATH],
            kinds: FxHashSet::default(),
        };
        for from in 0.. {
            let Some(node) = map.nodes.get(from) else { break };
            let size = map.arcs.len();
            let spent =
                size >= (GUIDED_FACTOR * thorough).min(MAX_ARCS) || size >= thorough && search.credits[from] == 0;
            if spent || node.depth >= MAX_SEQUENCE {
                map.bounded = true;
            } else {
                search.follow(&mut map, from);
            }
        }
        map.complete &= !map.bounded;
        map
    }

    /// The arcs of a shortest way from the start.
    pub fn way_to(&self, node: usize) -> Vec<usize> {
        let back =
            std::iter::successors(self.nodes[node].reached_by, |arc| self.nodes[self.arcs[*arc].from].reached_by);
        let mut way: Vec<usize> = back.collect();
        way.reverse();
        way
    }

    /// For each situation, those with a move that leads to it.
    pub fn entering(&self) -> Vec<Vec<usize>> {
        let mut entering = vec![Vec::new(); self.nodes.len()];
        self.arcs.iter().filter(|arc| arc.from != arc.to).for_each(|arc| entering[arc.to].push(arc.from));
        entering
    }

    /// For each situation, whether a move that is `wanted` lies ahead of it. Takes what `entering` gives.
    pub fn ahead_of(&self, wanted: impl Fn(usize) -> bool, entering: &[Vec<usize>]) -> Vec<bool> {
        reaching(self.nodes.iter().map(|node| node.arcs.clone().any(&wanted)).collect(), entering)
    }
}

/// For each node of a graph, whether one that is marked in `reaches` can be reached from it.
pub fn reaching(mut reaches: Vec<bool>, entering: &[Vec<usize>]) -> Vec<bool> {
    let mut pending: Vec<usize> = (0..reaches.len()).filter(|node| reaches[*node]).collect();
    while let Some(node) = pending.pop() {
        pending.extend(entering[node].iter().copied().filter(|from| !std::mem::replace(&mut reaches[*from], true)));
    }
    reaches
}

struct Search<'a> {
    menu: Menu,
    runner: Runner<'a>,
    progress: Progress,
    /// For each situation, how many moves ahead it is worth following once the search is guided.
    credits: Vec<u8>,
    /// The kinds of unstated move that are noted already.
    kinds: FxHashSet<(usize, usize, Discriminant<Reaction>)>,
}

impl Search<'_> {
    /// Adds the moves from a situation. The parallel paths of a process do not affect each other, so only
    /// the first that leads somewhere new is followed; the others have their turn from there.
    fn follow(&mut self, map: &mut Map, from: usize) {
        let (situation, first_arc, first_node) = (map.situations[from].clone(), map.arcs.len(), map.nodes.len());
        let mut places = if situation.places.is_empty() { vec![0] } else { situation.places.clone() };
        places.dedup();
        for place in places {
            for made in self.menu.moves(&mut self.runner, &situation, place) {
                let record = self.runner.run(&situation, &made);
                if record.is_stated() {
                    let to = self.arrive(map, from, &record);
                    map.arcs.push(Arc { from, to, made, record });
                } else if self.kinds.insert((place, made.action, std::mem::discriminant(&record.reaction))) {
                    map.complete &= !matches!(record.reaction, Reaction::Open(_));
                    map.unstated.push((from, made, record.reaction));
                }
            }
            if map.nodes.len() > first_node {
                // One way on is always followed in a process, so that its tests can reach an end.
                self.credits[first_node] =
                    self.credits[first_node].max(self.runner.program.machine.is_process().into());
                break;
            }
        }
        map.nodes[from].arcs = first_arc..map.arcs.len();
    }

    fn arrive(&mut self, map: &mut Map, from: usize, record: &Record) -> usize {
        map.situations.get_index_of(&record.after).unwrap_or_else(|| {
            map.nodes.push(Node { depth: map.nodes[from].depth + 1, reached_by: Some(map.arcs.len()), arcs: 0..0 });
            self.credits.push(self.progress.credit(&mut self.runner, record).max(self.credits[from].saturating_sub(1)));
            map.situations.insert_full(record.after.clone()).0
        })
    }
}

fn thorough_arcs(program: &Program, effort: Effort) -> usize {
    let refusals =
        program.machine.otherwise_refused.as_ref().map_or(0, |_| program.machine.places.len() * program.actions.len());
    let size = THOROUGH_ARCS + 3 * (program.transitions.len() + refusals);
    match effort {
        Effort::Quick => size / 2,
        Effort::Normal => size,
        Effort::Thorough => size * 15,
    }
}

/// What has been seen so far, to tell which new situations lead somewhere.
#[derive(Default)]
struct Progress {
    fired: FxHashSet<usize>,
    /// By place, probe and truth value: the least distance from the probe's edge.
    nearest: FxHashMap<(Option<usize>, usize, bool), i128>,
}

impl Progress {
    /// How many moves ahead the situation after `record` is worth following.
    fn credit(&mut self, runner: &mut Runner, record: &Record) -> u8 {
        let mut credit =
            if record.fired.iter().filter(|at| self.fired.insert(**at)).count() > 0 { AFTERMATH } else { 0 };
        runner.look_at(&record.after, None);
        let mut seen = FxHashSet::default();
        for (at, probe) in runner
            .program
            .probes
            .iter()
            .enumerate()
            .filter(|(_, probe)| probe.of_memory && seen.insert(probe.site.truth))
        {
            let distance = probe.edge.as_ref().and_then(|(_, excess)| runner.excess(*excess)).map_or(0, i128::abs);
            let key = (record.after.places.first().copied(), at, runner.holds(probe.site.truth.yes));
            match self.nearest.get(&key) {
                Some(nearest) if *nearest <= distance => continue,
                known => credit = credit.max(if known.is_some() { 1 } else { AFTERMATH }),
            }
            self.nearest.insert(key, distance);
        }
        credit
    }
}
