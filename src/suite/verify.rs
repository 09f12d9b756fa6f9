//! The verifier: what finished tests cover, by evaluation alone. It does not rely on the packer or the solver.

use super::aims::Aims;
use crate::logic::{Evaluator, LANES, Lanes, Lit, Point, Trace, each_lane};
use crate::model::ConstraintKind;
use crate::techniques::Design;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

/// A test's input, and what the verifier found.
#[derive(Clone)]
pub struct Case {
    /// Empty for a test that is new.
    pub id: String,
    pub point: Point,
    /// The limits and validity rules that it breaks.
    pub broken: Vec<usize>,
    /// By index into the design's goals.
    pub covers: FixedBitSet,
    /// For each group in turn, the aims that it meets.
    pub meets: FixedBitSet,
}

impl Case {
    /// A goal or an aim that rests on a value which the test leaves free is not shown by it.
    pub fn forget_what_rests_on(&mut self, inputs: &[usize], design: &Design, aims: &Aims) {
        if inputs.is_empty() {
            return;
        }
        let mut at = Evaluator::at(&self.point);
        let mut rests = |wanted: Lit| {
            let mut trace = Trace::new(&design.logic.terms, &mut at);
            trace.condition(wanted);
            inputs.iter().any(|input| trace.reaches(*input))
        };
        let (goals, aims) =
            (design.goals.iter().map(|goal| goal.wanted), aims.groups.iter().flat_map(|group| group.wanted.clone()));
        for (shown, wanted) in [(&mut self.covers, Vec::from_iter(goals)), (&mut self.meets, Vec::from_iter(aims))] {
            shown.clone().ones().for_each(|at| shown.set(at, !rests(wanted[at])));
        }
    }
}

pub struct Verifier<'a, 'm> {
    pub design: &'a Design<'m>,
    pub aims: &'a Aims,
    at: Evaluator,
}

impl<'a, 'm> Verifier<'a, 'm> {
    pub fn new(design: &'a Design<'m>, aims: &'a Aims) -> Self {
        Self { design, aims, at: Evaluator::default() }
    }

    /// Judges each id and point. `sees` says whether the test at an index checks a result.
    /// Input that cannot be tested gives the reason instead.
    pub fn cases(
        &mut self,
        tests: Vec<(String, Point)>,
        sees: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Result<Case, String>> {
        let aims = self.aims.groups.iter().map(|group| group.aims.len()).sum();
        let case = |(id, point)| Case {
            id,
            point,
            broken: Vec::new(),
            covers: FixedBitSet::with_capacity(self.design.goals.len()),
            meets: FixedBitSet::with_capacity(aims),
        };
        let mut cases: Vec<Case> = tests.into_iter().map(case).collect();
        let mut failed = FxHashMap::default();
        for (number, batch) in cases.chunks_mut(LANES).enumerate() {
            let all = self.at.go_to_all(batch.iter().map(|case| &case.point[..]));
            let unsettled = self.find_broken(batch, all);
            self.find_covered(batch, &|lane, result| sees(number * LANES + lane, result));
            for (lanes, reason) in [
                (unsettled, "The requirements do not say whether its input is valid."),
                (self.at.overflows(), "Its numbers are too large to calculate with."),
            ] {
                failed.extend(each_lane(lanes).map(|lane| (number * LANES + lane, reason)));
            }
        }
        let model = self.design.model;
        let usable = |(at, case): (usize, Case)| match case
            .broken
            .iter()
            .map(|each| &model.constraints[*each])
            .find(|each| each.kind == ConstraintKind::Never)
        {
            Some(never) => Err(format!("The requirements say that {} never occurs.", model.show(&never.condition))),
            None => failed.get(&at).map_or(Ok(case), |reason| Err((*reason).to_owned())),
        };
        cases.into_iter().enumerate().map(usable).collect()
    }

    /// Gives the cases that break nothing, and yet are not known to be valid.
    fn find_broken(&mut self, batch: &mut [Case], all: Lanes) -> Lanes {
        let logic = &self.design.logic;
        let (mut rejected, mut unsettled) = (0, 0);
        for (index, constraint) in self.design.model.constraints.iter().enumerate() {
            let tested = self.aims.groups[logic.groups.of_constraint[index]].ordinary.is_some();
            if tested && constraint.kind != ConstraintKind::Test {
                let breaking = self.at.holds_in(&logic.terms, !logic.kept[index], all);
                each_lane(breaking).for_each(|lane| batch[lane].broken.push(index));
                rejected |= breaking;
                unsettled |= self.at.holds_in(&logic.terms, !logic.settled[index], all);
            }
        }
        unsettled & !rejected
    }

    fn find_covered(&mut self, batch: &mut [Case], sees: &dyn Fn(usize, usize) -> bool) {
        let (logic, at) = (&self.design.logic, &mut self.at);
        let mut first_aim = 0;
        for (number, group) in self.aims.groups.iter().enumerate().filter(|(_, group)| group.ordinary.is_some()) {
            // Input that is rejected for one group's sake shows nothing about the others.
            let counts = |case: &Case| case.broken.iter().all(|each| logic.groups.of_constraint[*each] == number);
            let lanes =
                batch.iter().enumerate().fold(0, |lanes, (lane, case)| lanes | Lanes::from(counts(case)) << lane);
            for &index in &group.goals {
                let goal = &self.design.goals[index];
                let met = at.holds_in(&logic.terms, goal.given, lanes);
                let met = at.holds_in(&logic.terms, goal.wanted, met);
                for &(result, shows) in goal.ways.as_deref().unwrap_or(&[(None, Lit::TRUE)]) {
                    let seen = each_lane(at.holds_in(&logic.terms, shows, met))
                        .filter(|lane| result.is_none_or(|result| sees(*lane, result)));
                    seen.for_each(|lane| batch[lane].covers.insert(index));
                }
            }
            for (index, aim) in (first_aim..).zip(&group.aims) {
                each_lane(at.holds_in(&logic.terms, aim.lit, lanes)).for_each(|lane| batch[lane].meets.insert(index));
            }
            first_aim += group.aims.len();
        }
    }

    /// For each group, the aims that none of `cases` meets.
    pub fn open_aims<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> Vec<FixedBitSet> {
        let mut met = FixedBitSet::new();
        cases.into_iter().for_each(|case| met.union_with(&case.meets));
        let mut next = 0..;
        let open =
            |size: usize| (0..size).zip(&mut next).filter(|(_, at)| !met.contains(*at)).map(|(aim, _)| aim).collect();
        self.aims.groups.iter().map(|group| group.aims.len()).map(open).collect()
    }
}
