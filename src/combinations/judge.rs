//! Tells whether levels go together, and finds exact values for them.

use super::plan::{Bundle, Plan};
use super::trial::Trial;
use crate::covering::{Cell, Rules, Value};
use crate::logic::{Evaluator, Lit, Point};
use crate::solver::{Answer, Solver};
use std::rc::Rc;

/// The fault of a row that a wide bundle rules out; any other is the index of a constraint in the model.
pub const SOME_CONSTRAINT: u16 = u16::MAX;

/// Groups of up to this many parameters are tried value by value before the solver is asked.
const MAX_TRIED: usize = 40;

pub struct Judge<'p> {
    plan: &'p Plan<'p>,
    /// For each parameter, the levels that the values of rows stand for.
    levels: Rc<[Vec<Value>]>,
    solver: Option<Solver>,
    evaluator: Evaluator,
    point: Point,
}

impl<'p> Judge<'p> {
    pub fn new(plan: &'p Plan<'p>, levels: Rc<[Vec<Value>]>) -> Self {
        let point = vec![0; plan.logic.model.fields.len()];
        Self { plan, levels, solver: None, evaluator: Evaluator::default(), point }
    }

    /// Finds input that keeps to `bundles` and meets `conditions`. It is then the solver's point.
    fn ask(&mut self, bundles: &[&Bundle], conditions: impl Iterator<Item = Lit>) -> Option<Option<&Point>> {
        let Plan { logic, options, prover, .. } = self.plan;
        let solver = self.solver.get_or_insert_with(|| Solver::new(&logic.terms, options.seed));
        solver.forget(&logic.terms);
        let constraints = bundles.iter().flat_map(|bundle| &bundle.constraints).map(|(_, lit)| *lit);
        conditions.chain(constraints).for_each(|lit| solver.assume(&logic.terms, lit));
        match solver.ask(&logic.terms, Lit::TRUE, prover.budget) {
            Answer::Yes => Some(Some(solver.point())),
            Answer::No => Some(None),
            Answer::Unknown => None,
        }
    }

    /// Input for a row of the plan's levels. Where it agrees with `from`, that input's exact values stay.
    pub fn point_for(&mut self, row: &[Value], from: Option<&Point>) -> Option<Point> {
        let plan = self.plan;
        let old = from.and_then(|point| plan.row_of(point)).unwrap_or_default();
        let has_changed = |at: &usize| old.get(*at) != Some(&row[*at]);
        let mut point = from.cloned().unwrap_or_else(|| vec![0; self.point.len()]);
        for at in (0..row.len()).filter(has_changed) {
            point[plan.parameters[at].field] = plan.level(at, row[at]).position;
        }
        for bundle in plan.bundles.iter().filter(|bundle| bundle.wide && bundle.scope.iter().any(has_changed)) {
            let found = self.ask(&[bundle], bundle.scope.iter().map(|at| plan.level(*at, row[*at]).lit))??;
            bundle.scope.iter().map(|at| plan.parameters[*at].field).for_each(|field| point[field] = found[field]);
        }
        Some(point)
    }
}

impl Rules for Judge<'_> {
    fn fault(&mut self, bundle: usize, row: &[Value]) -> Option<u16> {
        let (plan, levels) = (self.plan, self.levels.clone());
        let bundle = &plan.bundles[bundle];
        let own = bundle.scope.iter().map(|at| (*at, plan.level(*at, levels[*at][usize::from(row[*at])])));
        if bundle.wide {
            let found = self.ask(&[bundle], own.map(|(_, level)| level.lit));
            return found.flatten().is_none().then_some(SOME_CONSTRAINT);
        }
        own.for_each(|(at, level)| self.point[plan.parameters[at].field] = level.position);
        self.evaluator.go_to(&self.point);
        let broken = bundle.constraints.iter().find(|(_, lit)| !self.evaluator.holds(&plan.logic.terms, *lit));
        broken.map(|(constraint, _)| *constraint as u16)
    }

    fn solve(&mut self, bundles: &[usize], cells: &[Cell], row: &mut [Value]) -> Option<bool> {
        let (plan, levels) = (self.plan, self.levels.clone());
        let bundles: Vec<&Bundle> = bundles.iter().map(|at| &plan.bundles[*at]).collect();
        let mut scope: Vec<usize> = bundles.iter().flat_map(|bundle| bundle.scope.clone()).collect();
        scope.sort_unstable();
        scope.dedup();
        if scope.len() <= MAX_TRIED && bundles.iter().all(|bundle| !bundle.wide) {
            let mut trial = Trial::new(plan, &levels, &bundles, &scope, cells, row);
            if let answer @ Some(_) = trial.extend(0) {
                trial.choices.iter().filter(|_| answer == Some(true)).for_each(|(at, values)| row[*at] = values[0]);
                return answer;
            }
        }
        let lit = |at: usize, value: Value| plan.level(at, levels[at][usize::from(value)]).lit;
        // What a parameter may be is some valid level, one invalid level, or anything.
        let domains = scope.iter().map(|at| match levels[*at][..] {
            [_] => lit(*at, 0),
            _ if levels[*at].iter().all(|level| plan.level(*at, *level).valid) => plan.parameters[*at].valid,
            _ => plan.parameters[*at].any,
        });
        let Some(point) = self.ask(&bundles, cells.iter().map(|cell| lit(cell.0, cell.1)).chain(domains))? else {
            return Some(false);
        };
        let mut evaluator = Evaluator::at(point);
        let mut value =
            |at: &usize| (0..levels[*at].len() as Value).find(|v| evaluator.holds(&plan.logic.terms, lit(*at, *v)));
        let values: Vec<Value> = scope.iter().map(&mut value).collect::<Option<_>>()?;
        scope.iter().zip(values).for_each(|(at, value)| row[*at] = value);
        Some(true)
    }
}
