//! The verifier: what finished tests cover, by evaluation alone. It does not rely on the packer or the solver.

use super::aims::Aims;
use crate::logic::{Evaluator, Point};
use crate::model::ConstraintKind;
use crate::techniques::Design;
use fixedbitset::FixedBitSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A test's input, and what the verifier found.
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

pub struct Verifier<'a, 'm> {
    pub design: &'a Design<'m>,
    pub aims: &'a Aims,
    pub at: Evaluator,
}

impl<'a, 'm> Verifier<'a, 'm> {
    pub fn new(design: &'a Design<'m>, aims: &'a Aims) -> Self {
        Self { design, aims, at: Evaluator::default() }
    }

    /// `sees` says which results the test checks. Fails, with the reason, for input that cannot be tested.
    pub fn case(&mut self, id: String, point: Point, sees: &dyn Fn(usize) -> bool) -> Result<Case, String> {
        let (design, at) = (self.design, &mut self.at);
        let (logic, terms) = (&design.logic, &design.logic.terms);
        at.go_to(&point);
        let mut broken = Vec::new();
        for (index, constraint) in design.model.constraints.iter().enumerate() {
            let tested = self.aims.groups[logic.groups.of_constraint[index]].ordinary.is_some();
            if !tested || constraint.kind == ConstraintKind::Test || at.holds(terms, logic.kept[index]) {
                continue;
            }
            if constraint.kind == ConstraintKind::Never {
                return Err(format!(
                    "The requirements say that {} never occurs.",
                    design.model.show(&constraint.condition)
                ));
            }
            broken.push(index);
        }
        let mut covers = FixedBitSet::with_capacity(design.goals.len());
        let mut meets = FixedBitSet::with_capacity(self.aims.groups.iter().map(|group| group.aims.len()).sum());
        let mut first_aim = 0;
        for (number, group) in self.aims.groups.iter().enumerate() {
            // Input that is rejected for one group's sake shows nothing about the others.
            if group.ordinary.is_some() && broken.iter().all(|each| logic.groups.of_constraint[*each] == number) {
                covers.extend(group.goals.iter().copied().filter(|goal| {
                    let goal = &design.goals[*goal];
                    at.holds(terms, goal.given)
                        && at.holds(terms, goal.wanted)
                        && goal.ways.as_ref().is_none_or(|ways| {
                            ways.iter().any(|(result, shows)| result.is_none_or(sees) && at.holds(terms, *shows))
                        })
                }));
                let met = (0..group.aims.len()).filter(|aim| at.holds(terms, group.aims[*aim].lit));
                meets.extend(met.map(|aim| first_aim + aim));
            }
            first_aim += group.aims.len();
        }
        if at.overflowed {
            return Err("Its numbers are too large to calculate with.".to_owned());
        }
        Ok(Case { id, point, broken, covers, meets })
    }

    /// For each group, the aims that none of `cases` meets.
    pub fn open_aims(&self, cases: &[Case]) -> Vec<FixedBitSet> {
        let mut met = FixedBitSet::new();
        cases.iter().for_each(|case| met.union_with(&case.meets));
        let mut next = 0..;
        let open =
            |size: usize| (0..size).zip(&mut next).filter(|(_, at)| !met.contains(*at)).map(|(aim, _)| aim).collect();
        self.aims.groups.iter().map(|group| group.aims.len()).map(open).collect()
    }
}

/// Puts first, again and again, the case that covers most of what is still open.
pub fn best_first(cases: Vec<Case>) -> Vec<Case> {
    let mut queue: BinaryHeap<_> =
        cases.iter().enumerate().map(|(at, case)| (case.covers.count_ones(..), Reverse(at))).collect();
    let mut cases: Vec<Option<Case>> = cases.into_iter().map(Some).collect();
    let (mut covered, mut ordered) = (FixedBitSet::new(), Vec::new());
    while let Some((promised, Reverse(at))) = queue.pop() {
        let gain = cases[at].as_ref().map_or(0, |case| case.covers.difference_count(&covered));
        if gain < promised {
            queue.push((gain, Reverse(at)));
        } else if let Some(case) = cases[at].take() {
            covered.union_with(&case.covers);
            ordered.push(case);
        }
    }
    ordered
}

/// For each goal, the first case that covers it.
pub fn first_covers(cases: &[Case], goals: usize) -> Vec<Option<usize>> {
    let mut first = vec![None; goals];
    let mut covered = FixedBitSet::with_capacity(goals);
    for (at, case) in cases.iter().enumerate() {
        case.covers.difference(&covered).for_each(|goal| first[goal] = Some(at));
        covered.union_with(&case.covers);
    }
    first
}
