//! The verifier for sequences: replays a test in the model and in its faulty copies, and notes what it shows.

use super::Study;
use super::catalogue::Catalogue;
use super::faults::Planted;
use super::record::{Move, Patch, Record, Situation};
use super::run::Runner;
use crate::options::Criterion;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct Walk {
    /// Empty for a test that is new.
    pub id: String,
    pub moves: Vec<Move>,
    pub records: Vec<Record>,
    /// The catalogue's goals, and after them the planted faults.
    pub covers: FixedBitSet,
    /// For each of those, the step at which it is shown. For a fault, also the step at which it takes hold.
    pub steps: FxHashMap<usize, (usize, usize)>,
}

pub struct Walker<'a> {
    pub study: &'a Study<'a>,
    pub catalogue: &'a Catalogue,
    pub faults: &'a [Planted],
    pub runner: Runner<'a>,
    /// For each transition its faults, and last those that can take hold anywhere.
    faults_of: Vec<Vec<usize>>,
}

/// A faulty copy on its way through a test.
pub struct Shadow {
    /// Where it is, if not where the model is, and since which step.
    pub astray: Option<(Situation, usize)>,
}

impl<'a> Walker<'a> {
    pub fn new(study: &'a Study<'a>, catalogue: &'a Catalogue, faults: &'a [Planted]) -> Self {
        let mut faults_of = vec![Vec::new(); study.program.transitions.len() + 1];
        for (at, fault) in faults.iter().enumerate().filter(|(_, fault)| !fault.harmless) {
            faults_of[fault.transition.unwrap_or(study.program.transitions.len())].push(at);
        }
        Self { study, catalogue, faults, runner: study.runner(), faults_of }
    }

    pub fn size(&self) -> usize {
        self.catalogue.goals.len() + self.faults.len()
    }

    pub fn before<'w>(&'w self, records: &'w [Record], step: usize) -> &'w Situation {
        step.checked_sub(1).map_or(&self.study.map.situations[0], |last| &records[last].after)
    }

    /// Replays `moves` for as long as the requirements say what happens, looking only for the faults in `sought`.
    pub fn walk(&mut self, id: String, mut moves: Vec<Move>, sought: Option<&FixedBitSet>) -> Walk {
        let (study, catalogue) = (self.study, self.catalogue);
        let (mut records, mut changes): (Vec<Record>, Vec<_>) = (Vec::new(), Vec::new());
        let mut steps = FxHashMap::default();
        let mut exposed = self.faults_of[self.faults_of.len() - 1].clone();
        for (step, made) in moves.iter().enumerate() {
            let before = records.last().map_or(&study.map.situations[0], |record| &record.after);
            let record = self.runner.patched(&Patch::None).run(before, made);
            if !record.is_stated() || !self.runner.repeats_what_was_given(before, made) {
                break;
            }
            let shown = catalogue.shown(study, &mut self.runner, before, made, &record);
            let following = catalogue.following(
                &changes,
                shown.change,
                study.design.options.criterion == Criterion::TransitionStatePairs,
            );
            shown.goals.into_iter().chain(following).for_each(|goal| _ = steps.entry(goal).or_insert((step, step)));
            let concerned =
                study.program.actions[made.action].transitions.iter().filter(|at| self.runner.concerns(**at, before));
            exposed.extend(concerned.flat_map(|at| &self.faults_of[*at]));
            changes.push(shown.change);
            records.push(record);
        }
        moves.truncate(records.len());
        exposed.sort_unstable();
        exposed.dedup();
        for fault in
            exposed.into_iter().filter(|fault| sought.is_none_or(|sought| sought[catalogue.goals.len() + fault]))
        {
            if let Err(shown) = self.shadow(fault, &moves, &records) {
                steps.insert(catalogue.goals.len() + fault, shown);
            }
        }
        let mut covers = FixedBitSet::with_capacity(self.size());
        covers.extend(steps.keys().copied());
        Walk { id, moves, records, covers, steps }
    }

    /// Where a faulty copy is after `moves`, or as `Err` the steps at which it shows and at which it took hold.
    pub fn shadow(&mut self, fault: usize, moves: &[Move], records: &[Record]) -> Result<Shadow, (usize, usize)> {
        let start = self.runner.patched(&self.faults[fault].patch).start().after;
        let mut astray = (start != self.study.map.situations[0]).then_some((start, 0));
        for (step, (made, record)) in moves.iter().zip(records).enumerate() {
            let before = step.checked_sub(1).map_or(&self.study.map.situations[0], |last| &records[last].after);
            let since = astray.as_ref().map_or(step, |(_, since)| *since);
            let next =
                self.follow(fault, astray.as_ref().map(|(own, _)| own), (before, made, record)).ok_or((step, since))?;
            astray = next.map(|own| (own, since));
        }
        Ok(Shadow { astray })
    }

    /// Makes a move of the model in a faulty copy too, which is `astray` or else where the model is.
    /// Gives where the copy is astray after it, or `None` if the tester would notice the fault.
    pub fn follow(
        &mut self,
        fault: usize,
        astray: Option<&Situation>,
        (before, made, right): (&Situation, &Move, &Record),
    ) -> Option<Option<Situation>> {
        let fault = &self.faults[fault];
        let touched = |at: usize| {
            self.study.program.transitions[at].action == Some(made.action) && self.runner.concerns(at, before)
        };
        if astray.is_none()
            && (matches!(fault.patch, Patch::Start(..)) || fault.transition.is_some_and(|at| !touched(at)))
        {
            return Some(None);
        }
        let faulty = self.runner.patched(&fault.patch).run(astray.unwrap_or(before), made);
        (!self.runner.tells_apart(right, &faulty)).then(|| (faulty.after != right.after).then_some(faulty.after))
    }
}
