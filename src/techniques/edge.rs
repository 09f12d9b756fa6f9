//! A comparison of numbers, seen as an edge with points on either side of it.

use super::design::Design;
use super::goal::{Goal, Limit, Measure};
use super::sites::Site;
use crate::logic::{Evaluator, Lit, Num, decimal};
use crate::model::syntax::{ExprKind, Relation};
use crate::solver::Proof;
use crate::technique::Technique;
use rust_decimal::Decimal;

pub struct Edge<'m> {
    site: Site<'m>,
    /// Between the measure and the threshold.
    pub relation: Relation,
    /// The side that varies, or the difference where both do.
    pub measure: Measure,
    threshold: Num,
    step: Num,
    /// The condition as written.
    pub text: String,
}

/// One side of an edge, cut in two.
pub struct Side {
    relation: Relation,
    /// How many steps from the edge the nearest usable value lies, counting from 1.
    steps: i128,
    /// The values within those steps.
    pub near: Lit,
    /// The values past them.
    pub far: Lit,
}

/// Narrowing down the nearest value takes at most this many questions.
const MAX_PROBES: usize = 40;
/// Each probe gets this fraction of a question's budget: a probe that fails only moves the point outward.
const PROBE_SHARE: i64 = 10;

impl<'m> Edge<'m> {
    pub fn at(design: &mut Design<'m>, site: &Site<'m>) -> Option<Self> {
        let model = design.model;
        let ExprKind::Compare(relation, left, right) = &site.expr.kind else { return None };
        if model.compared_choice(*relation, left, right).is_some() {
            return None;
        }
        let logic = &mut design.logic;
        let (a, b) = (logic.number(left).number(), logic.number(right).number());
        let (relation, label, number, threshold) = match (a.is_constant(), b.is_constant()) {
            (true, true) => return None,
            (false, true) => (*relation, model.show(left), a, b),
            (true, false) => (relation.mirrored(), model.show(right), b, a),
            (false, false) => {
                let difference = ExprKind::Arith(crate::model::syntax::Arith::Subtract, left.clone(), right.clone());
                (*relation, model.show(&difference.into()), logic.terms.add(a, b, -1), Num::ZERO)
            }
        };
        let mut step = logic.terms.step(number);
        // A remembered decimal is kept to more places than anyone would move a boundary by.
        if step.bottom.offset >= 10_000 * step.top.offset
            && model.fields_in(site.expr).iter().any(|field| !model.fields[*field].is_input())
            && model.has_behaviour()
        {
            step = Num::ratio(1, 100);
        }
        let places = as_decimal(step).map_or(0, |step| step.scale().min(4));
        let calendar = model.calendar_of(left);
        let moment = calendar.filter(|_| !a.is_constant() && !b.is_constant()).map(|_| a);
        let label = if moment.is_some() { model.show(left) } else { label };
        let is_bound = (a.is_constant() || b.is_constant()) && !relation.is_equality();
        let sides = (!is_bound)
            .then(|| if a.is_constant() { [right, left] } else { [left, right] }.map(|side| model.show(side)));
        let limit = as_decimal(threshold).zip(as_decimal(step)).map(|(at, step)| Limit { at, step, sides });
        let measure = Measure { label, number, places, calendar, moment, limit };
        Some(Self { site: *site, relation, measure, threshold, step, text: model.show(site.expr) })
    }

    pub fn step(&self) -> Option<Decimal> {
        as_decimal(self.step)
    }

    /// How far the measure lies above the threshold.
    pub fn excess(&self, design: &mut Design) -> Num {
        design.logic.terms.add(self.measure.number, self.threshold, -1)
    }

    /// That the measure stands in `relation` to the threshold moved by `steps`.
    pub fn stands(&self, design: &mut Design, relation: Relation, steps: i128) -> Lit {
        let terms = &mut design.logic.terms;
        let moved = terms.add(self.threshold, self.step, steps);
        let known = terms.or([self.site.truth.yes, self.site.truth.no]);
        let stands = terms.compare(relation, self.measure.number, moved);
        terms.and([stands, known])
    }

    /// The values in `relation` to the threshold that lie within `steps` of it.
    pub fn within(&self, design: &mut Design, relation: Relation, steps: i128) -> Lit {
        let ends =
            [self.stands(design, relation, 0), self.stands(design, relation.negated(), direction(relation) * steps)];
        design.logic.terms.and(ends)
    }

    pub fn goal(&self, design: &mut Design, technique: Technique, text: String, point: Lit) -> Goal {
        let input = design.input_of(&self.site);
        design.goal_at(&self.site, technique, text, point).explaining(input).measuring(self.measure.clone())
    }

    fn probe(&self, design: &mut Design, point: Lit, share: i64) -> Proof {
        let goal = design.goal_at(&self.site, Technique::Domain, String::new(), point);
        design.prover.ask_within(&design.logic.terms, goal.given, goal.wanted, design.prover.budget / share)
    }

    /// The side on which `relation`, an inequality, holds. Its near part is the value next to the edge or,
    /// where precision or other rules keep the outcome from depending on that, the nearest where it does.
    pub fn side(&self, design: &mut Design, relation: Relation) -> Side {
        let steps = self.nearest(design, relation).unwrap_or(1);
        let far = self.stands(design, relation, direction(relation) * steps);
        Side { relation, steps, near: self.within(design, relation, steps), far }
    }

    fn nearest(&self, design: &mut Design, relation: Relation) -> Option<i128> {
        let next = self.within(design, relation, 1);
        if self.probe(design, next, PROBE_SHARE).point().is_some() {
            return None;
        }
        let anywhere = self.stands(design, relation, 0);
        let witness = self.probe(design, anywhere, 1);
        let (mut too_near, mut enough) = (1, self.steps_at(design, relation, witness.point()?)?);
        for _ in 0..MAX_PROBES {
            if too_near + 1 >= enough {
                break;
            }
            let steps = (4 * too_near).min(too_near + (enough - too_near) / 2);
            let window = self.within(design, relation, steps);
            match self.probe(design, window, PROBE_SHARE).point() {
                Some(point) => enough = self.steps_at(design, relation, point)?.min(steps),
                None => too_near = steps,
            }
        }
        Some(enough)
    }

    /// The fewest steps that `within` needs to take in `point`.
    fn steps_at(&self, design: &mut Design, relation: Relation, point: &[i128]) -> Option<i128> {
        let (distance, terms) = (self.excess(design), &mut design.logic.terms);
        let per_step = Num::ratio(direction(relation) * self.step.bottom.offset, self.step.top.offset);
        let steps = terms.multiply(distance, per_step);
        let mut at = Evaluator::at(point);
        let (top, bottom) = (at.int(terms, steps.top)?, at.int(terms, steps.bottom)?);
        Some(crate::logic::floor_div(top - i128::from(is_strict(relation)), bottom.max(1)) + 1)
    }

    /// The threshold, as a value of the measure.
    pub fn threshold(&self) -> String {
        as_decimal(self.threshold).map_or_else(String::new, |number| self.measure.written(number))
    }

    /// The values of a side's near and far parts, such as "9.99" and "≤ 9.98".
    pub fn values(&self, design: &mut Design, side: &Side) -> Option<[String; 2]> {
        let sign = Decimal::from(direction(side.relation));
        let step = self.step()?.checked_mul(sign)?;
        let next =
            as_decimal(self.threshold)?.checked_add(if is_strict(side.relation) { step } else { Decimal::ZERO })?;
        let near = match self.probe(design, side.near, PROBE_SHARE).point() {
            Some(point) => Evaluator::at(point).number(&design.logic.terms, self.measure.number)?.0,
            None => next,
        };
        let far = self.measure.written(near.checked_add(step)?);
        Some([
            self.measure.written(if side.is_adjacent() { near } else { next }),
            format!("{} {far}", if sign > Decimal::ZERO { "≥" } else { "≤" }),
        ])
    }
}

impl Side {
    /// Whether the near part is the value next to the edge.
    pub fn is_adjacent(&self) -> bool {
        self.steps == 1
    }

    /// The value one step past the near part.
    pub fn next(&self, edge: &Edge, design: &mut Design) -> Lit {
        let ends = [self.far, edge.within(design, self.relation, self.steps + 1)];
        design.logic.terms.and(ends)
    }
}

fn direction(relation: Relation) -> i128 {
    if matches!(relation, Relation::Greater | Relation::AtLeast) { 1 } else { -1 }
}

pub fn is_strict(relation: Relation) -> bool {
    matches!(relation, Relation::Greater | Relation::Less)
}

fn as_decimal(constant: Num) -> Option<Decimal> {
    decimal(constant.top.offset, constant.bottom.offset).map(|(number, _)| number)
}
